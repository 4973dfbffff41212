from contextlib import suppress
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smart_lib.data.arithmetic import Expression, parse_equation, read_number

seeded = settings(derandomize=True, deadline=None, max_examples=300)

FORMS = {
    F(7, 2): ["3.5", "7/2", "3 1/2", "3又1/2", "3((1)/(2))", "3(1/2)", "(7/2)", "350%", "３．５"],
    F(6): ["6", "6.0", " +6 ", "x=6", "6页", "6 千米", "0.6e1", "2*3"],
    F(9, 20): ["45%", ".45", "((9)/(20))", "9:20"],
    F(1250): ["1,250", "1 250", "1.25E+03"],
    F(-7, 2): ["-3 1/2", "−3.5"],
    F(301, 200): ["1 101/200"],
}


@pytest.mark.parametrize(("value", "text"), [(v, t) for v, texts in FORMS.items() for t in texts])
def test_answer_forms(value, text):
    assert read_number(text) == value


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("9^9^9", "too large"),
        ("9**9**9", "too large"),
        ("1e999999999", "out of place"),
        pytest.param("7" * 5000, "limit", id="5,000 digits"),
        ("7" * 51, "50 digits"),
        pytest.param("(" * 1000 + "1" + ")" * 1000, "limit", id="1,000 brackets"),
        ("(" * 40 + "1" + ")" * 40, "nests"),
        ("1/0", "zero"),
        ("2^0.5", "whole"),
        ("(1+2", "not closed"),
        ("", "missing"),
        ("2024-03-20 00:00:00", "date"),
        ("3/20/2024", "date"),
        *[(text, "out of place") for text in ("3万", "3米半", "3²", "3½", "nan", "3,5", "abs(1)")],
    ],
)
def test_refusals_say_why(text, why):
    with pytest.raises(ValueError, match=why):
        read_number(text)


@pytest.mark.parametrize(
    ("text", "value"),
    [("x=50%+3", F(7, 2)), ("x=[8-(2+1)]*2", 10), ("8-2-1", 5), ("2^3^2", 512), ("-2^2", -4)],
)
def test_precedence(text, value):
    assert parse_equation(text).evaluate() == value


def test_a_bracketed_fraction_is_one_number_unless_the_text_lacks_it():
    assert parse_equation("x=24/(1-(3/8))").numbers == (24, 1, F(3, 8))
    assert parse_equation("x=(120/4)*2").numbers == (120, 4, 2)
    assert parse_equation("x=24*(3/8)", numbers={F(24), F(3), F(8)}).operators == 2


def test_numbers_are_replaced_all_at_once():
    assert parse_equation("x=6-2").evaluate({F(6): F(2), F(2): F(6)}) == -4


trees = st.recursive(
    st.integers(1, 999).map(lambda n: Expression(F(n))),
    lambda tree: st.builds(Expression, st.sampled_from("+-*"), st.tuples(tree, tree)),
    max_leaves=12,
)


def written(tree):
    return f"({tree.head.join(map(written, tree.operands))})" if tree.operands else str(tree.head)


@seeded
@given(trees)
def test_a_tree_is_read_back(tree):
    assert parse_equation(f"x={written(tree)}") == tree


@seeded
@given(st.fractions(0, 10**9, max_denominator=999))
def test_every_spelling_of_a_number_agrees(value):
    whole, rest = divmod(value.numerator, value.denominator)
    below = value.denominator
    for text in (str(value), f"{whole} {rest}/{below}", f"{whole}(({rest})/({below}))"):
        assert read_number(text) == value


@seeded
@given(st.text("0123456789999.,/()[]+-*^%: ex=又米", max_size=40) | st.text(max_size=20))
def test_any_text_gives_an_exact_number_or_a_value_error(text):
    with suppress(ValueError):
        assert isinstance(read_number(text), F)


def test_the_pools_equations_equal_their_answers(real_data):
    assert all(parse_equation(p.equation).evaluate() == p.answer for p in real_data("pool"))
