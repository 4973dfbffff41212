"""`smart compare`, `smart record`, and what `smart evaluate` groups, writes and records."""

import json
import shlex
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest

from smart_lib import Result, models
from smart_lib.cli import main, studying
from smart_lib.data import splits
from smart_lib.data.overlaps import digest
from smart_lib.data.problems import Problem
from smart_lib.evaluation import records

# Boxes of pens at 15 yuan. The key of the third is wrong, and the fourth asks nothing.
OWN = """\
题号,题目,答案,算式,单元
a,每盒彩笔15元，买4盒要多少元？,60,x=15*4,第10单元
b,每盒彩笔15元，买3盒，付100元，应找回多少元？,55,x=100-15*3,第2单元
c,每盒彩笔15元，买2盒要多少元？,31,x=15*2,第2单元
d,每盒彩笔15元。,15,,
"""


@pytest.fixture
def smart(capsys, tmp_path, monkeypatch):
    """Runs a command beside own.csv, and returns what it prints: its error, if it must fail."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SMART_RESULTS", "results")
    Path("own.csv").write_text(OWN, encoding="utf-8")
    Path("hers.csv").write_text("id,prediction\nd,15\nc,31\nb,1\na,60\n")

    def run(command, status=0):
        with pytest.raises(SystemExit) as stopped:
            main(shlex.split(command))
        out, err = capsys.readouterr()
        assert (stopped.value.code or 0) == status, err
        return err if status else json.loads(out) if "--json" in command else out

    return run


@pytest.mark.parametrize(
    ("by", "groups"),
    [
        ("单元", [("第2单元", 2, 1), ("第10单元", 1, 1), ("(none)", 1, 0)]),
        ("steps", [("1", 2, 1), ("2", 1, 1), ("(none)", 1, 0)]),
        ("length", [("1 to 30", 4, 2)]),
    ],
)
def test_accuracy_is_grouped(smart, by, groups):
    printed = smart(f"evaluate --data own.csv --model rules --by {by} --json")
    assert [(row["group"], row["n"], row["right"]) for row in printed["by_group"]] == groups
    assert printed["by_source"] == [{"source": "grammar", "answered": 3, "right": 2}]


def test_cmath_is_scored_by_grade_with_the_voter_apart_and_seen_problems_left_out(
    smart, monkeypatch
):
    texts = [f"每盒{thing}15元，买4盒要多少元？" for thing in ("彩笔", "粉笔", "饼干", "牛奶")]
    problems = [
        Problem(f"cmath-{at}", text, Fraction(60 + at // 3), type=f"grade {1 + at // 2}")
        for at, text in enumerate(texts)
    ]
    rules = models.load("rules")
    solved = {text: rules.solve(text) for text in texts}
    voted = solved[texts[3]]
    solved[texts[3]] = replace(voted, graph=replace(voted.graph, source="voter"))
    model = SimpleNamespace(
        name="theirs",
        manifest={"train_wordings": [digest(texts[0])]},
        solve_many=lambda texts, **_: map(solved.get, texts),
    )
    monkeypatch.setitem(splits.SETS, "cmath-test", lambda: problems)
    monkeypatch.setattr(studying, "load", lambda *_: model)
    printed = smart("evaluate --split cmath --json --record theirs")
    grades = [(row["type"], row["n"], row["right"]) for row in printed["by_type"]]
    assert grades == [("all", 3, 2), ("grade 1", 1, 1), ("grade 2", 2, 1)]
    assert [tuple(row.values()) for row in printed["by_source"]] == [
        ("grammar", 2, 2),
        ("voter", 1, 0),
    ]
    assert printed["left_out"] == records.load("theirs").about["left_out"] == 1


def test_the_graphs_of_a_split_are_exported(smart):
    smart("evaluate --split sample --limit 2 --model rules --output graphs.jsonl")
    lines = Path("graphs.jsonl").read_text(encoding="utf-8").splitlines()
    results = [Result.from_json(json.loads(line)) for line in lines]
    assert [bool(result.id and result.graph.nodes) for result in results] == [True, True]


def test_a_record_names_its_sources_and_the_command_that_makes_it_again(smart):
    smart("evaluate --data own.csv --model rules --min-confidence 0 --json --record mine")
    first = records.load("mine")
    assert [p.source for p in first.scores.predictions] == ["grammar"] * 3 + [None]
    records.path_of("mine").unlink()
    smart(first.about["command"].removeprefix("smart "))
    assert records.load("mine") == first
    assert first.about["min_confidence"] == 0


@pytest.mark.parametrize("ours", ["mine", "results/mine.json", "solved.xlsx", "rules"])
def test_a_record_a_file_or_a_model_is_compared_with_anyones_predictions(smart, ours):
    smart("evaluate --data own.csv --model rules --record mine --output solved.xlsx")
    found = smart(f"compare {ours} hers.csv --gold own.csv --by 单元 --json")
    assert [id[0] for id in found["only_a"] + found["only_b"]] == ["b", "c", "d"]
    assert (found["n"], found["both"], found["difference"]) == (4, 1, -0.25)
    assert [row["only B"] for row in found["by_group"]] == [2, 1, 0, 1]


def test_two_records_need_nothing_else(smart):
    smart("evaluate --split sample --limit 8 --model rules --record bold")
    smart("evaluate --split sample --limit 8 --model rules --record shy --min-confidence 1")
    printed = smart("compare bold shy --by steps")
    assert "A − B is +" in printed and "Only B is right on: none" in printed


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("compare hers.csv mine", "--gold FILE"),
        ("compare mine gone.csv --gold own.csv", "no file gone.csv"),
        ("compare mine gone", "no record 'gone'"),
        ("compare mine other", "Compare runs on one set"),
        ("compare mine figures", "holds no predictions"),
        ("compare mine mine --by length", "needs the problems"),
        ("evaluate --data own.csv --model rules --by 年级", "no column '年级'"),
        ("evaluate --data own.csv --model rules --output own.csv", "is the input"),
        ("evaluate --split sample --model rules --by grade", "type, length, steps"),
        ("record ../elsewhere", "no study"),
    ],
)
def test_misuse_names_the_remedy(smart, command, message):
    smart("evaluate --data own.csv --model rules --record mine")
    smart("evaluate --split sample --limit 1 --model rules --record other")
    records.save("figures", values={"reach": 1})
    assert message in smart(command, status=2)


def test_a_study_is_recorded_under_its_command(smart):
    assert all(name in smart("record") for name in ("figure-4", "a GPU"))
    smart("record graph-audit")
    audit = records.load("graph-audit")
    assert (audit.about["command"], len(audit.values["read"])) == ("smart record graph-audit", 100)


def test_a_records_command_is_shown_and_never_run(smart):
    records.save("theirs", command="smart record graph-audit")
    assert "was made by: smart record graph-audit" in smart("record theirs", status=2)
    assert records.names() == ["theirs"]
