"""The studies at the supplement's settings, shrunk to a few problems and a tiny BERT."""

from dataclasses import replace

import pytest

from smart_lib.data import splits
from smart_lib.evaluation import records
from smart_lib.paper.profiles import PROFILES
from smart_lib.studies import supplement
from smart_lib.text.reader import read
from smart_lib.training import train
from tests.tiny_bert import tiny_bert

MOTION = [problem for problem in splits.load("sample") if problem.type == "motion"]
SETS = {"iid-train": MOTION[:8], "iid-test": MOTION[8:11]}
QUICK = PROFILES["quick"]
TINY = replace(QUICK, ner=replace(QUICK.ner, epochs=2), rounds=1)


@pytest.fixture
def shrunk(monkeypatch, tmp_path):
    bert = tiny_bert(tmp_path / "bert", "".join(problem.text for problem in MOTION))
    monkeypatch.setenv("SMART_ENCODER", str(bert))
    monkeypatch.setenv("SMART_RESULTS", str(tmp_path))
    monkeypatch.setenv("SMART_WORKERS", "1")
    monkeypatch.setitem(PROFILES, "quick", TINY)
    model = train("paper", SETS["iid-train"], split="toy", profile="quick", out=tmp_path / "paper")
    tuned = replace(TINY, tuning="full", ner_hidden=0, ner=replace(TINY.ner, mixed=True))
    monkeypatch.setattr(supplement, "PACKAGED", model)
    monkeypatch.setattr(supplement, "SETTINGS", {"supplement": tuned, "ours": TINY})
    monkeypatch.setattr(splits, "load", SETS.get)
    labels = {problem.text: {("AGENT", (0, 2))} for problem in SETS["iid-test"][:2]}
    monkeypatch.setattr(supplement, "authors_labels", lambda: labels)


@pytest.mark.parametrize("study", [supplement.taggers, supplement.translator])
def test_a_study_compares_three_models_and_resumes_to_the_same_record(shrunk, tmp_path, study):
    records.save("first", **study(tmp_path / "run"))
    written = {file: file.stat().st_mtime_ns for file in (tmp_path / "run").rglob("*.safetensors")}
    records.save("again", **study(tmp_path / "run"))
    first = records.load("first")
    assert (first.about["n"], set(first.values["against"])) == (3, {"ours", "packaged"})
    assert supplement.accuracy_rows(first)[2]["Answers right"].n == 3
    assert records.load("again").values == first.values
    assert written and all(file.stat().st_mtime_ns == then for file, then in written.items())


def test_our_spans_are_cut_to_the_numeral_before_they_meet_the_authors():
    passage = read("汽车 (1/2)小时行３０千米，每小时行多少千米？")  # 30 km in half an hour
    ours = {("AGENT", (0, 2)), ("EVENT", (0, 9)), ("RATE", passage.questions[0].span)}
    ours |= {(k, q.span) for k, q in zip(("AMOUNT", "TOTAL"), passage.quantities, strict=True)}
    marked = supplement.as_the_authors_mark(passage, ours)
    words = {label: passage.original[start:end] for label, (start, end) in marked}
    assert words == {"AGENT": "汽车", "AMOUNT": "(1/2)", "TOTAL": "３０"}
