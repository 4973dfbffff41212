"""Other numbers for a problem, with the gold equation's new answer."""

import re
from fractions import Fraction

import pytest

from smart_lib.data.problems import Problem
from smart_lib.evaluation.robustness import with_other_numbers


@pytest.mark.parametrize("seed", range(5))
def test_a_number_that_is_also_a_constant_stays(seed):
    text = "长10米、宽4米的长方形篱笆改围成正方形，边长是多少米？"
    changed = with_other_numbers(Problem("1", text, Fraction(7), equation="x=(10+4)*2/4"), seed)
    length, width = map(int, re.findall(r"\d+", changed.text))
    assert (length != 10, width, changed.answer) == (True, 4, Fraction(length + width, 2))


@pytest.mark.parametrize("seed", range(5))
def test_a_decimal_that_ends_still_ends(seed):
    text = "8千克苹果卖18元，每千克多少元？"
    changed = with_other_numbers(Problem("1", text, Fraction(9, 4), equation="x=18/8"), seed)
    assert changed.text != text
    assert (changed.answer * 10**6).denominator == 1
