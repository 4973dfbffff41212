"""`smart solve` and `smart score` on people's own files, those of tests/cases/files among them."""

import csv
import json
import shutil
from fractions import Fraction as F
from pathlib import Path
from types import SimpleNamespace

import pytest
from openpyxl import Workbook, load_workbook

from smart_lib.cli import main
from smart_lib.files.reading import read_rows

CASES = Path(__file__).parents[1] / "cases/files"
PENS, HAWS = (
    "每盒彩笔15元，买4盒要多少元？",
    "每千克山楂7.4元，奶奶买6千克山楂要付多少元？",
)  # 60, 44.4
ANSWERS = {  # None for a row that is flagged
    "wrap_decimal.txt": [15, 60],
    "section_restart.txt": [60, None],
    "pagenum.txt": [None, 60],
    "stacked.txt": [None, 60],
    "sections.txt": [60, "44.4", 180, 60],
    "answerline.txt": [60, "44.4", 180],
    "oneline.txt": [60, "44.4", 180],
    "tab.txt": [60, "44.4"],
    "items.jsonl": [60, "44.4", 180],
    "pages.jsonl": [60, "44.4"] * 3,
    "total2.csv": [60, "44.4"],
    "hdr2.csv": [60],
    "cr.xlsx": [60, 300, 17, "44.4"],
    "fill.xlsx": [60, 300, 17, "44.4"],
    "date58.xlsx": [60, 24, "0.75"],
    "formula.xlsx": [60, None],
}


@pytest.fixture
def smart(capsys, tmp_path, monkeypatch):
    """Runs the command, with the model that needs no download, in a copy of the cases."""
    shutil.copytree(CASES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SMART_DEBUG", raising=False)

    def run(command):
        with pytest.raises(SystemExit) as stopped:
            main(command.split() + ["--model", "rules"] * command.startswith("solve"))
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stopped.value.code or 0, out=out, err=err)

    return run


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def table(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", ANSWERS)
def test_a_case_gives_its_answers(smart, name):
    rows = list(map(json.loads, smart(f"solve --input {name}").out.splitlines()))
    assert [row["answer"] for row in rows] == [a and str(F(a)) for a in ANSWERS[name]]
    assert all(row["reason"].startswith("At ") for row in rows if row["answer"] is None)


def test_a_huge_row_number_is_refused(smart):
    run = smart("solve --input gap2e9.xlsx")
    assert (run.status, "row number" in run.err) == (2, True)


@pytest.mark.parametrize("form", ["jsonl", "json", "csv", "tsv", "xlsx"])
def test_a_long_id_is_kept(smart, form):
    smart(f"solve --input longid.jsonl --output out.{form} --html out.html")
    assert [str(row.id) for row in read_rows(Path(f"out.{form}"))] == ["1234567890123456789"]
    assert "1234567890123456789" in Path("out.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "right"), [("comma", "(1/1)"), ("blank", "(3/4)")])
def test_a_case_is_scored(smart, name, right):
    assert right in smart(f"score {name}_pred.csv {name}_gold.csv").out


def test_a_date_is_named_and_the_columns_too(smart):
    smart("solve --input date58.xlsx --output out.xlsx")
    run = smart("score out.xlsx date58.xlsx")
    assert "(2/2)" in run.out
    assert all(part in run.err for part in ("row 4", "a date", "'answer' of out", "'答案' of date"))


def test_a_title_is_named_once_and_one_row_is_singular(smart):
    write("in.txt", f"三年级练习\n{PENS}")
    run = smart("solve --input in.txt --output out.csv --html out.html")
    assert (run.err.count("三年级练习"), "1 row: 1 solved" in run.err) == (1, True)


def test_a_teacher_gets_her_sheet_back(smart):
    rows = [f"甲,{PENS},60元,easy,1,x", f"乙,{HAWS},45,,2,y", f"丙,{PENS},,,3,", "丁,hello,7,,4,"]
    write("in.csv", "\n".join(["备注,题目,answer,Status,prediction,备注", *rows]))
    assert (
        "1 the same, 1 different, 1 not compared"
        in smart("solve --input in.csv --output o.csv").err
    )
    back = table("o.csv")
    hers = ["备注", "题目", "answer (yours)", "Status (yours)", "prediction", "备注 (2)"]
    assert list(back[0])[:10] == [*hers, "id", "text", "status", "answer"]
    assert [",".join(row[name] for name in hers) for row in back] == rows
    assert [row["agrees"] for row in back] == ["yes", "no", "", ""]
    assert "(1/3)" in smart("score o.csv in.csv").out
    assert "(1/3)" in smart("score o.csv o.csv").out
    smart("solve --input o.csv --output again.csv")
    assert table("again.csv") == back


def test_a_workbook_keeps_its_numbers_and_names_its_sheets(smart):
    book = Workbook(write_only=True)
    for title, text in (("一班", PENS), ("二班", HAWS)):
        sheet = book.create_sheet(title)
        sheet.append(["id", "text", "答案（元）"])
        sheet.append([1, text, 44.4])
    book.save("in.xlsx")
    smart("solve --input in.xlsx --output out.xlsx")
    header, *rows = load_workbook("out.xlsx").active.values
    assert header[:4] == ("id", "text", "答案（元）", "status")
    assert [(row[2], *row[-2:]) for row in rows] == [(44.4, "no", "一班"), (44.4, "yes", "二班")]


def test_json_results_say_whether_they_agree(smart):
    result = json.loads(smart("solve --input hdr2.csv").out)
    assert (result["answer (yours)"], result["agrees"]) == ("60", True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--input hdr2.csv --output nodir/../hdr2.csv", "is the input"),
        ("--input hdr2.csv --output link.csv", "is the input"),
        ("--input o.csv.partial --output o.csv", "o.csv.partial"),
        ("--input hdr2.csv --output o.csv", "o.csv.partial is in the way"),
        ("--input hdr2.csv --output x.csv --html x.csv.partial", "x.csv.partial"),
        ("--input hdr2.csv --output x.xlsx --html x.xlsx", "one file"),
        (f"{PENS} --output x.xlsx --html ./x.xlsx", "one file"),
        (f"{PENS} --html fill.xlsx", "web page"),
        ("--input hdr2.csv --output cr.xlsx", "open in another program"),
        ("--input hdr2.csv --output total2.csv", "read-only"),
        ("--input hdr2.csv --output tab.txt/o.csv", "Cannot write"),
    ],
)
def test_no_output_destroys_another_file(smart, arguments, message):
    shutil.copy("hdr2.csv", "o.csv.partial")
    Path("link.csv").symlink_to("hdr2.csv")
    Path("~$cr.xlsx").touch()
    Path("total2.csv").chmod(0o444)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    run = smart(f"solve {arguments}")
    assert (run.status, run.out, message in run.err) == (2, "", True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
