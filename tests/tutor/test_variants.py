"""New numbers for a problem, on graphs built by hand and on the frames' own."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import islice

import pytest

from smart_lib.parsing import frames
from smart_lib.result import Result
from smart_lib.text.reader import read
from smart_lib.tutor.variants import FIXED, NOT_CONFIRMED, CannotVary, propose, vary
from tests.tutor.graphs import BOATS, BOOK, MEETING, MONEY, RIBBON, WIRE, Builder

CHANGE = (
    Builder("一支钢笔18元，付了50元，应找回多少元？")
    .node("w", "付了50元", total=("50元", 50, "元"))
    .node("e1", "一支钢笔18元", total=("18元", 18, "元"))
    .ask("w-e1.total", "多少元", "元")
)


def some(graph, seed=0):
    return list(islice(propose(graph, seed), 6))


def numbers(text):
    return list(map(Fraction, re.findall(r"\d[\d./]*", text)))


def framed(text):
    return frames.propose(read(text))[0].graph


@pytest.mark.parametrize(
    ("graph", "answer"),
    [
        (WIRE, lambda whole, used, parts: (whole - used) / parts),
        (MEETING, lambda way, one, other: way / (one + other)),
        (BOOK, lambda pages, share: pages * (1 - share)),
        (MONEY, lambda his, less: his / (1 - less / 100)),
        (BOATS, lambda people, seats: people // seats + 1),
    ],
)
def test_variants_differ_only_in_numbers_of_like_size_and_keep_a_whole_answer_whole(graph, answer):
    variants = some(graph)
    assert len({variant.text for variant in variants} - {graph.text}) == 6
    for variant in variants:
        assert re.sub(r"\d+", "", variant.text) == re.sub(r"\d+", "", graph.text)
        assert variant.answers == (answer(*numbers(variant.text)),)
        assert variant.answers[0] > 0 and variant.answers[0].denominator == 1
        sizes = zip(numbers(variant.text), numbers(graph.text), strict=True)
        assert all(1 / 4 <= new / old <= 4 for new, old in sizes)


def test_the_seed_decides():
    assert some(WIRE, 1) == some(WIRE, 1) != some(WIRE, 2)


def test_a_banknote_stays_and_still_pays():
    assert all(price < paid == 50 for price, paid in (numbers(v.text) for v in some(CHANGE)))


def test_a_length_stays_longer_than_its_width():
    variants = some(framed("一个长方形长9米，宽8米，周长是多少米？"))
    assert all(length > width for length, width in (numbers(v.text) for v in variants))


def test_a_girth_stays_a_multiple_of_pi():
    variants = some(framed("一个圆的周长是18.84米，面积是多少平方米？"))
    assert {(numbers(v.text)[0] / Fraction("3.14")).denominator for v in variants} == {1}


@pytest.mark.parametrize(
    ("text", "is_possible"),
    [
        ("三个连续偶数的和是72，最小的数是多少？", lambda total: total % 6 == 0),
        ("有1元和5元的纸币共12张，一共40元，5元的有几张？", lambda a, b, *_: (a, b) == (1, 5)),
        ("时钟3时敲3下，4秒敲完，9时敲9下，几秒敲完？", lambda a, b, _, c, d: (a, c) == (b, d)),
        (
            "一个直角三角形的三条边分别是3米、4米和5米，面积是多少平方米？",
            lambda a, b, c: a**2 + b**2 == c**2,
        ),
    ],
)
def test_what_a_story_takes_for_granted_still_holds(text, is_possible):
    assert {is_possible(*numbers(variant.text)) for variant in some(framed(text))} == {True}


def test_a_variant_is_kept_only_if_the_model_gives_it_the_same_answer():
    graph = framed("一个长方形长9米，宽4米，面积是多少平方米？")

    def solve(texts):
        return [Result(text, "frames", "solved", graph=framed(text)) for text in texts]

    assert len(vary(graph, solve, 3)) == 3
    with pytest.raises(CannotVary, match=NOT_CONFIRMED):
        vary(graph, lambda texts: [replace(r, graph=RIBBON) for r in solve(texts)], 3)


def test_facts_of_the_world_are_not_varied():
    graph = (
        Builder("地球的赤道长4万千米，地球半圈是多少万千米？")
        .node("e1", "地球的赤道长4万千米", total=("4万千米", 4, "万千米"))
        .node("e2", "半圈")
        .relate("e2.total", "e1.total", "1/2")
        .ask("e2.total", "多少万千米", "万千米")
    )
    with pytest.raises(CannotVary, match=FIXED):
        some(graph)
