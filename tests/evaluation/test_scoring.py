import json
from fractions import Fraction as F
from types import SimpleNamespace

import pytest
from scipy.stats import binomtest

from smart_lib.data.problems import Problem, read_problems
from smart_lib.evaluation import records
from smart_lib.evaluation.matching import agrees, score_files
from smart_lib.evaluation.scoring import Share, is_right, score
from smart_lib.evaluation.seen import refuse_if_seen
from smart_lib.result import Answer, Result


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
    with pytest.raises(ValueError, match="format 99"):
        scored([{"id": 1, "answer": 1, "format": 99}], [(1, 1)])


def test_a_small_gold_value_needs_one_per_cent():
    assert not is_right(F(1, 50_000), F(1, 20_000))
    assert is_right(F("0.00333"), F(1, 300))
    assert not is_right(F("0.00005"), F(0))


@pytest.mark.parametrize(
    ("prediction", "gold", "right"),
    [
        ("4:15", "8:30", False),
        ("8:30", "4:15", False),
        ("4/15", "8:30", False),
        ("1:50000", "1:20000", False),
        ("3元", "3万元", False),
        ("3亿", "3万", False),
        ("510", "8:30", True),
        ("8时30分", "08:30", True),
        ("0.45", "9:20", True),
        ("4:6", "2:3", True),
        ("30000", "3万元", True),
        ("3万元", "3", True),
    ],
)
def test_times_ratios_and_ten_thousands(scored, prediction, gold, right):
    assert scored([(1, prediction)], [{"id": 1, "golden": gold}]) == ([right], "")


def test_a_missing_prediction_is_not_filled_from_the_key(scored):
    predictions = [{"id": 1, "answer": 1, "prediction": 1}, {"id": 2, "answer": 2}]
    assert scored(predictions, [(1, 1), (2, 2)])[0] == [True, False]


def test_a_record_is_taken_for_predictions(tmp_path, monkeypatch):
    monkeypatch.setenv("SMART_RESULTS", str(tmp_path))
    (tmp_path / "own.csv").write_text(
        "id,text,answer\n7,甲有几个？,1\n9,乙呢？,2", encoding="utf-8"
    )
    scores = score(read_problems(tmp_path / "own.csv"), [F(1), F(3)])
    record = records.save("mine", scores, values={"losses": [[1, 2]]})
    again, notes = score_files(record, tmp_path / "own.csv")
    assert ([p.right for p in again.predictions], notes) == ([True, False], [])


@pytest.mark.parametrize(
    ("predictions", "gold", "right"),
    [
        ("1\n\n3", "1\n2\n3", [1, 0, 1]),
        ("1\n\n2\n\n3\n\n", "1\n2\n3", [1, 1, 1]),
        ('""\n2\n""', "1\n2\n3", [0, 1, 0]),
        ("1\n2\n\n4", "1\n\n3\n4", [1, 0, 1]),
        ("1\n2", "1\n2\n3", [1, 1, 0]),
        ("1.125\n2", '1.125\n"12,13"', [1]),
        ("3.5\n2", '"3,5"\n2', [1, 1]),
    ],
)
def test_rows_without_ids_stay_in_step(tmp_path, predictions, gold, right):
    (tmp_path / "p.csv").write_text(f"prediction\n{predictions}")
    (tmp_path / "g.csv").write_text(f"answer\n{gold}")
    scores, _ = score_files(tmp_path / "p.csv", tmp_path / "g.csv")
    assert [p.right for p in scores.predictions] == right


@pytest.mark.parametrize(
    ("key", "verdict"),
    [("6盒，2个", True), ("6……2", True), ("(1)6 (2)3", False), ("2", True), ("见课本", None)],
)
def test_a_key_may_hold_every_answer(key, verdict):
    answers = (Answer(None, F(6), "6"), Answer(None, F(2), "2"))
    assert agrees(Result("", "toy", "solved", answer=F(2), answers=answers), key) is verdict


def test_columns_that_are_not_used_are_named(tmp_path):
    rows = "id,题目,answer,Equation,难度,empty\n1,甲长几厘米？,58cm,x=58,1,"
    (tmp_path / "own.csv").write_text(rows, encoding="utf-8")
    with pytest.warns(UserWarning, match="not used: '难度'.$"):
        assert read_problems(tmp_path / "own.csv", uses=["equation"])[0].answer == 58
    assert read_problems(tmp_path / "own.csv", plain_answers=True)[0].answer is None
