"""`smart check`, on one working and on a class's file."""

import csv
import json

import pytest

import smart_lib
from smart_lib.cli import main

PENS = "每盒彩笔15元，买4盒要多少元？"
PEARS = "桃有12个，梨比桃多5个，梨有多少个？"


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stopped:
        main(["check", "--model", "rules", *map(str, arguments)])
    return stopped.value.code, *capsys.readouterr()


def test_one_working_exits_with_its_verdict(capsys):
    assert run(capsys, PENS, "--working", "15x4=60（元）")[0] == 0
    status, out, _ = run(capsys, PENS, "--working", "15×4=50")
    assert (status, out.splitlines()[0]) == (1, "Wrong at line 1: slip")


def test_json_is_what_the_library_returns(capsys):
    found = smart_lib.check(PENS, "15+4=19", model="rules")
    assert isinstance(found, smart_lib.Mark)
    printed = json.loads(run(capsys, PENS, "--working", "15+4=19", "--json")[1])
    assert printed == found.to_json()
    assert list(printed) == ["id", "verdict", "line", "kind", "reason", "hint"]


@pytest.mark.parametrize(
    "arguments", [[], [PENS], ["--working", "60"], [PENS, "--working", "60", "--input", "a.csv"]]
)
def test_misuse_names_the_two_forms(capsys, arguments):
    status, _, error = run(capsys, *arguments)
    assert status == 2
    assert "--working" in error


def test_a_class_gets_its_sheet_back_with_a_summary(capsys, tmp_path):
    source, output, summary = (tmp_path / name for name in ("in.csv", "out.csv", "summary.json"))
    rows = [
        ["甲", PENS, "15×4=60\n答：要60元。", "60"],
        ["乙", PENS, "15+4=19", "60"],
        ["丙", PENS, "15×(4=60", "60"],
        ["丁", PEARS, "17", ""],
        ["戊", PEARS, "", ""],
    ]
    with source.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["姓名", "题目", "解答", "答案"], *rows])
    status, out, error = run(capsys, "--input", source, "--output", output, "--summary", summary)
    with output.open(encoding="utf-8-sig", newline="") as file:
        marked = [(row["姓名"], row["verdict"]) for row in csv.DictReader(file)]
    assert status == 0
    assert marked == [
        *zip("甲乙丙丁戊", ["right", "wrong", "unsure", "right", "incomplete"], strict=True)
    ]
    assert "By kind of mistake" in out
    assert "5 rows: 2 right, 1 wrong, 1 incomplete, 1 unsure." in error
    counts = {"right": 1, "wrong": 1, "incomplete": 0, "unsure": 1, "wrong operation": 1}
    assert json.loads(summary.read_text("utf-8"))[0] == {"text": PENS, **counts}


def test_a_damaged_row_costs_no_other(capsys, tmp_path):
    source = tmp_path / "in.jsonl"
    good = json.dumps({"id": "a", "text": PENS, "working": 60})
    source.write_text(f'{good}\n{{"text": \n{good}\n', encoding="utf-8")
    lines = run(capsys, "--input", source)[1].splitlines()
    assert [json.loads(line)["verdict"] for line in lines] == ["right", "unsure", "right"]


def test_a_file_without_workings_is_refused(capsys, tmp_path):
    source = tmp_path / "in.jsonl"
    source.write_text(json.dumps({"text": PENS, "answer": 60}), encoding="utf-8")
    status, _, error = run(capsys, "--input", source)
    assert status == 2
    assert "working" in error
