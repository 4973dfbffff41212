import json
from fractions import Fraction as F
from types import SimpleNamespace

import pytest
from scipy.stats import binomtest

from smart_lib.data.problems import Problem, read_problems
from smart_lib.evaluation.matching import score_files
from smart_lib.evaluation.scoring import Share, is_right, refuse_if_seen, score


def test_right_means_within_a_ten_thousandth():
    assert is_right(F("0.3333"), F(1, 3))
    assert not is_right(F("0.333"), F(1, 3))
    assert not is_right(None, F(0))


@pytest.mark.parametrize(("count", "n"), [(0, 10), (10, 10), (3, 7), (1061, 1334)])
def test_the_interval_is_scipys(count, n):
    low, high = binomtest(count, n).proportion_ci(method="wilson")
    assert Share(count, n).interval == pytest.approx((100 * low, 100 * high), abs=1e-4)


def test_the_table_keeps_quoted_figures_apart():
    kinds = ["price", "motion", "motion", "motion"]
    problems = [Problem(str(i), "", F(1), type=kind) for i, kind in enumerate(kinds)]
    scores = score(problems, [F(1), F(1), F(2), None])
    rows = [(r["type"], r["measured %"], r["paper % (quoted)"]) for r in scores.table("ood-test")]
    assert rows == [("all", 50.0, 63.2), ("motion", 33.3, 65.0), ("price", 100.0, 60.8)]
    assert "paper % (quoted)" not in scores.table("dev")[0]
    assert (scores.answered, scores.precision) == (Share(3, 4), Share(2, 3))


def trained_on(*ids):
    return SimpleNamespace(name="toy", manifest={"split": "iid", "train_ids": ids})


def test_a_model_is_not_scored_on_what_it_learnt_from():
    refuse_if_seen(trained_on("1"), [Problem("2", "")])
    with pytest.raises(ValueError, match="toy was trained on 1 of"):
        refuse_if_seen(trained_on("1", "2"), [Problem("2", ""), Problem("3", "")])


def test_problems_of_ones_own_are_known_by_their_text(tmp_path):
    def own(id, text):
        (tmp_path / "own.csv").write_text(f"id,text\n{id},{text}", encoding="utf-8")
        return read_problems(tmp_path / "own.csv")

    model = trained_on("1", own(1, "甲有几个？")[0].id)
    refuse_if_seen(model, own(1, "乙有几个？"))
    with pytest.raises(ValueError, match="trained on"):
        refuse_if_seen(model, own(2, "甲有几个？"))


@pytest.fixture
def scored(tmp_path):
    def run(predictions, gold):
        for name, rows in (("p.jsonl", predictions), ("g.jsonl", gold)):
            rows = [r if isinstance(r, dict) else {"id": r[0], "answer": r[1]} for r in rows]
            (tmp_path / name).write_text("\n".join(map(json.dumps, rows)))
        scores, notes = score_files(tmp_path / "p.jsonl", tmp_path / "g.jsonl")
        return [p.right for p in scores.predictions], "\n".join(notes)

    return run


def test_equal_values_are_right_however_written(scored):
    predictions = [(3, 0.45), ("1", 6.0), (2.0, "3又1/2"), (4, 45)]
    gold = [(1, "6"), (2, "3((1)/(2))"), (3, "45%"), (4, "45%")]
    assert scored(predictions, gold) == ([True, True, True, False], "")


def test_missing_and_stray_ids_are_reported(scored):
    right, notes = scored([("a", 1), ("z", 2), ("c", None)], [("a", 1), ("b", 2), ("c", 3)])
    assert right == [True, False, False]
    assert "counted wrong (1): b" in notes
    assert "ignored (1): z" in notes


def test_a_second_guess_does_not_help(scored):
    right, notes = scored([("a", 5), ("a", 1)], [("a", 1)])
    assert right == [False]
    assert "Duplicate ids" in notes


def test_an_unreadable_gold_answer_is_reported_and_left_out(scored):
    right, notes = scored([(1, 1), (2, 2), (3, "three")], [(1, 1), (2, "9^9^9"), (3, 3)])
    assert right == [True, False]
    assert "left out (1): line 2" in notes
    assert "Unreadable predictions, counted wrong (1): line 3" in notes


def test_a_prediction_is_preferred_to_a_copy_of_the_gold_answer(scored):
    assert scored([{"id": 1, "answer": 1, "prediction": 2}], [(1, 1)])[0] == [False]


def test_predictions_without_ids_go_in_order_or_not_at_all(scored):
    assert scored([{"answer": 1}, {"answer": 2}], [(9, 1), (1, 2)])[0] == [True, True]
    with pytest.raises(ValueError, match="no ids"):
        scored([{"answer": 2}], [(9, 1), (1, 2)])


def test_a_newer_format_is_refused_by_name(scored):
    with pytest.raises(ValueError, match="format 2"):
        scored([{"id": 1, "answer": 1, "format": 2}], [(1, 1)])
