from fractions import Fraction

import pytest

from smart_lib.data.problems import Problem
from smart_lib.evaluation import records
from smart_lib.evaluation.scoring import score

PROBLEMS = [Problem(str(i), "秘密", Fraction(1, 3), type="task") for i in range(200)]


def scores(wrong, n=200):
    return score(PROBLEMS[:n], [None] * wrong + [Fraction(1, 3)] * (n - wrong))


@pytest.fixture(autouse=True)
def recorded(tmp_path, monkeypatch):
    monkeypatch.setenv("SMART_RESULTS", str(tmp_path))
    manifest = {"supervision": "answers", "profile": "cpu", "seed": 3, "train_ids": ["x"]}
    values = {"reach": {"dev": 93.5}}
    return records.save("toy", scores(10), values=values, manifest=manifest, split="dev")


def test_a_record_holds_the_protocol_and_no_text(recorded):
    record = records.load("toy")
    assert record.scores == scores(10)
    expected = {"split": "dev", "n": 200, "supervision": "answers", "profile": "cpu", "seed": 3}
    assert expected.items() <= record.about.items()
    assert {"commit", "versions", "hardware"} <= record.about.keys()
    assert "秘密" not in recorded.read_text(encoding="utf-8")


def test_drift_in_either_direction_fails():
    assert "within" in records.check_unchanged(scores(11), "toy")
    for wrong in (8, 12):
        with pytest.raises(records.Drift):
            records.check_unchanged(scores(wrong), "toy")


def test_a_subset_is_held_to_the_same_problems():
    assert "10 of 20" in records.check_unchanged(scores(10, n=20), "toy")
    with pytest.raises(records.Drift, match="not the problems"):
        records.check_unchanged(score([Problem("other", "")], [None]), "toy")


def test_other_figures_are_checked_too():
    assert "within" in records.check_value(93.0, "toy", "reach", "dev", tolerance=1)
    with pytest.raises(records.Drift, match=r"93\.5"):
        records.check_value(92.0, "toy", "reach", "dev", tolerance=1)


@pytest.mark.parametrize(("text", "why"), [('{"format": 3}', "format 3"), ('{"form', "damaged")])
def test_a_bad_record_is_named(recorded, text, why):
    recorded.write_text(text)
    with pytest.raises(ValueError, match=rf"toy\.json.*{why}"):
        records.load("toy")


def test_names_are_plain_and_listed():
    with pytest.raises(ValueError, match="plain name"):
        records.save("../elsewhere")
    with pytest.raises(FileNotFoundError, match="toy"):
        records.load("absent")
