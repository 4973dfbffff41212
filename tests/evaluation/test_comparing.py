from fractions import Fraction

import pytest
from scipy.stats import binomtest, multinomial

from smart_lib.evaluation.comparing import compare
from smart_lib.evaluation.scoring import Prediction, Scorecard


def card(marks, ids=None):
    pairs = zip(ids or map(str, range(len(marks))), marks, strict=True)
    return Scorecard(tuple(Prediction(id, None, "solved", Fraction(1), None, m) for id, m in pairs))


def table(both, only_a, only_b, neither):
    a = [True] * (both + only_a) + [False] * (only_b + neither)
    b = [True] * both + [False] * only_a + [True] * only_b + [False] * neither
    return compare(card(a), card(b))


def test_the_interval_covers_the_true_difference_as_often_as_it_says():
    """Every outcome of 25 problems, weighed by its chance."""
    chances, n = (0.55, 0.2, 0.05, 0.2), 25
    outcomes = [
        (both, a, b, n - both - a - b)
        for both in range(n + 1)
        for a in range(n + 1 - both)
        for b in range(n + 1 - both - a)
    ]
    intervals = (table(*outcome).interval for outcome in outcomes)
    covered = multinomial.pmf(outcomes, n, chances) @ [low <= 15 <= high for low, high in intervals]
    assert 0.94 < covered < 0.98


def test_pairing_finds_a_lead_that_two_separate_intervals_miss():
    found = table(700, 30, 10, 260)
    assert (found.counts, found.difference) == ((700, 30, 10, 260), 2)
    assert 0.5 < found.interval[0] < 2 < found.interval[1] < 3.5
    assert found.p_value == pytest.approx(binomtest(10, 40).pvalue)


@pytest.mark.parametrize("counts", [(5, 0, 0, 0), (0, 0, 0, 1), (3, 0, 0, 3), (0, 4, 4, 0)])
def test_equals_have_no_lead(counts):
    low, high = table(*counts).interval
    assert low == pytest.approx(-high)
    assert (high > 0, table(*counts).p_value) == (True, 1)


def test_problems_are_paired_by_id_and_not_by_order():
    with pytest.warns(UserWarning, match="Only the 2 that they share"):
        found = compare(card([True, False, True], "abc"), card([True, False], "ba"))
    assert (found.ids(a=True, b=False), found.ids(a=False, b=True)) == (["a"], ["b"])


def test_two_files_with_the_same_ids_and_other_texts_share_nothing():
    one, other, bare = (card([True], [id]) for id in ("1#" + "a" * 12, "1#" + "b" * 12, "1"))
    assert len(compare(one, bare).pairs) == 1
    with pytest.raises(ValueError, match="no problem in common"):
        compare(one, other)
