import csv
import io
import json
import warnings
from contextlib import suppress
from datetime import datetime
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from smart_lib.data.problems import read_problems
from smart_lib.files.reading import read_rows

A, B, C = TEXTS = [
    "每盒彩笔15元，买4盒要多少元？",
    "2.5千克梨9元,1千克多少元?",
    "甲有3个，乙有5个，求总数．",
]
OBJECTS = [{"id": i, "text": text} for i, text in enumerate(TEXTS, 1)]
LINES = [json.dumps(row, ensure_ascii=False) for row in OBJECTS]
FILES = {
    "array.json": json.dumps(OBJECTS),
    "indented.json": json.dumps(OBJECTS, indent=2),
    "wrapped.json": json.dumps({"version": 1, "data": OBJECTS, "more": [1]}),
    "strings.json": json.dumps(TEXTS),
    "math23k.json": "\n".join(json.dumps({"original_text": t}, indent=4) for t in TEXTS),
    "lines.jsonl": "\n\n".join(LINES),
    "edited.jsonl": f"```json\n// mine\n{LINES[0][:-1]},}}\n{LINES[1]}\n{LINES[2]}\n```",
    "commas.csv": f'ID,Question\n1,{A}\n\n,\n2,"{B}"\n3,{C}\nTotal,\n',
    "titled.csv": f"题目\n三年级, 一班\n\n序号;题 目\n1;{A}\n2;{B}\n序号;题 目\n3;{C}",
    "one-column.csv": f"text\n{A}\n{B}\n{C}",
    "headless.csv": f'{A}\n"{B}"\n{C}',
    "tabs.tsv": f"input\tnote\n{A}\n{B}\t\n{C}\tx",
    "excel.txt": f"编号\t问题\n1\t{A}\n2\t{B}\n3\t{C}",
    "lines.txt": f"{A}\n{B}\n\n{C}\n",
    "titled.txt": f"三年级练习\n{A}\n{B}\n{C}",
    "numbered.txt": f"一、应用题\n1.{A}\n2.{B}\n二、思考题\n3、 {C}",
    "bracketed.txt": f"（1）{A[:5]}\n  {A[5:]}\n（2）{B}\n（3）{C}",
    "paragraphs.txt": "\n\n".join(f"{text[:6]}\n{text[6:]}" for text in TEXTS),
}
pytestmark = pytest.mark.filterwarnings("ignore:Took")
seeded = settings(
    derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


@pytest.fixture
def read(tmp_path):
    def run(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_rows(tmp_path / name, **options))

    return run


def texts(rows):
    return [f"error at {row.place}" if row.error else row.get("text") for row in rows]


def workbook(**sheets):
    book, content = Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize("name", FILES)
def test_every_layout_in_every_encoding_reads_alike(read, name):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030"):
        for ending in ("\n", "\r\n", "\r"):
            rows = read(name, FILES[name].replace("\n", ending).encode(encoding))
            assert texts(rows) == TEXTS, (encoding, ending)
            assert [str(row.id) for row in rows] == ["1", "2", "3"]


def test_big5_is_not_taken_for_gb18030(read):
    text = "每盒彩筆15元，買4盒要多少元？"
    assert texts(read("a.txt", text.encode("cp950"))) == [text]


def test_decimals_that_start_lines_are_not_numbering(read):
    lines = ["1.5千克梨9元，1千克多少元？", B]
    assert texts(read("a.txt", "\n".join(lines))) == lines


def test_the_parts_of_a_problem_stay_with_it(read):
    rows = read("a.txt", f"7. 每盒15元。\n(1)4盒多少元？\n(2)5盒呢？\n8. {A}\n9. {B}")
    assert [(row.id, row.line) for row in rows] == [(7, 1), (8, 4), (9, 5)]


def test_every_sheet_with_a_header_is_read(read):
    first, second = [["练习"], [], ["题号", "题目"], [1, A], [], [2, B]], [["题目"], [C]]
    with pytest.warns(UserWarning, match="Skipped sheet 'notes'"):
        rows = read("a.xlsx", workbook(notes=[["read me"]], one=first, two=second))
    assert texts(rows) == TEXTS
    assert rows[1].place == "row 6 of sheet one"


def test_a_fraction_that_excel_made_a_date_is_not_an_answer(tmp_path):
    rows = [["text", "answer"], [A, datetime(2024, 3, 20)], [B, 0.1]]
    (tmp_path / "a.xlsx").write_bytes(workbook(one=rows))
    with pytest.warns(UserWarning, match="row 2 of sheet one"):
        (problem,) = read_problems(tmp_path / "a.xlsx", need_answers=True)
    assert problem.answer == Fraction(1, 10)


@pytest.mark.parametrize(("cell", "read_as"), [("2.500", "2500"), ("3.125", "3.125")])
def test_one_decimal_comma_rescales_only_round_thousands(read, cell, read_as):
    rows = read("a.tsv", f"id\tanswer\n1\t44,4\n2\t{cell}", role="answer")
    assert rows[1].get("answer") == read_as


def test_decimal_commas_change_what_a_point_means(read):
    rows = read("a.csv", "id;answer\n1;3,5\n2;1.250", role="answer")
    assert [row.get("answer") for row in rows] == ["3.5", "1250"]


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(json.dumps({"items": ["笔"], **row}) for row in OBJECTS),
        "\n".join(json.dumps(row | {"data": [{"text": "笔"}]}) for row in OBJECTS),
        json.dumps({"train": OBJECTS[:2], "tags": ["x"], "test": OBJECTS[2:]}),
        json.dumps({"tags": ["x"], "input": "a.txt", "results": OBJECTS}),
        json.dumps({"data": OBJECTS[:1]}) + json.dumps({"data": OBJECTS[1:]}),
    ],
    ids=["list first", "rows inside", "two lists", "a setting", "two wrappers"],
)
def test_no_list_hides_a_row(read, content):
    assert texts(read("a.json", content)) == TEXTS


def test_only_a_row_of_sums_is_a_total(read):
    rows = read("a.csv", f"id,note,text\ntotal,,{A}\n2,合计,{C}\n合计,,2")
    assert texts(rows) == [A, C]


def test_a_point_that_may_be_for_thousands_is_not_guessed(read):
    with pytest.raises(ValueError, match=r"1\.250 may have thousands"):
        read("a.csv", "id;answer;weight\n1;1.250;3,5", role="answer")


def test_the_text_column_can_be_named(read):
    assert texts(read("a.csv", f"text,Body\nx,{A}", text_column="body")) == [A]
    assert texts(read("a.jsonl", json.dumps({"Body": A}), text_column="body")) == [A]


HUGE = "多" * 3_500_000  # 10 MB
BAD_ROWS = {
    "cut": ("a.jsonl", f'{LINES[0]}\n{{"text": "一\n{LINES[2]}'),
    "no text": ("a.jsonl", f'{LINES[0]}\n{{"id": 2}}\n{LINES[2]}'),
    "a list": ("a.jsonl", f"{LINES[0]}\n[1, 2]\n{LINES[2]}"),
    "surrogate": ("a.jsonl", f'{LINES[0]}\n{{"text": "\\ud800"}}\n{LINES[2]}'),
    "nesting": ("a.jsonl", f'{LINES[0]}\n{{"text": {"[" * 9000}}}\n{LINES[2]}'),
    "digits": ("a.jsonl", f'{LINES[0]}\n{{"id": {"7" * 5000}}}\n{LINES[2]}'),
    "huge JSON": ("a.jsonl", f'{LINES[0]}\n{{"text": "{HUGE}"}}\n{LINES[2]}'),
    "in an array": ("a.json", f'[{LINES[0]},\n{{"text": oops}}, {LINES[2]}]'),
    "huge line": ("a.txt", f"{A}\n{HUGE}\n{C}"),
    "bad byte": ("a.txt", f"{A}\n{B}".encode() + b"\xff" + f"\n{C}".encode()),
}


@pytest.mark.parametrize("case", BAD_ROWS)
def test_a_bad_row_names_its_line_and_the_rest_go_on(read, case):
    assert texts(read(*BAD_ROWS[case])) == [A, "error at line 2", C]


@pytest.mark.parametrize("row", [f'2,"{A}', f"2,{B}", f"2,{HUGE}"], ids=["quote", "comma", "huge"])
def test_a_bad_csv_row_spoils_no_other(read, row):
    assert texts(read("a.csv", f'id,text\n{row}\n3,"{C}"')) == ["error at line 2", C]


def test_an_array_that_was_cut_short_is_noticed(read):
    assert "cut short" in read("a.json", f"[{LINES[0]},")[-1].error


def test_rows_are_whole_across_the_readers_buffer(read):
    assert texts(read("a.json", json.dumps(OBJECTS * 3000))) == TEXTS * 3000


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", f"id,body\n1,{A}", "body.*--text-column"),
        ("a.jsonl", '{"body": "x"}', "body.*--text-column"),
        ("a.csv", f"题目,问题\n{A},{C}", "both 题目 and 问题"),
        ("a.csv", f"text,text\n{A},{C}", "two columns"),
        ("a.txt", "\n", "no rows"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "save it as .docx or .xlsx"),
        ("a.xlsx", b"PK\3\4 cut short", "workbook"),
        ("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(500), "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "",
)
def test_a_file_that_cannot_be_read_names_the_cause(read, name, content, cause):
    with pytest.raises(ValueError, match=f"{name}.*{cause}"):
        read(name, content)


@seeded
@given(
    st.lists(st.text('甲乙1 ,;"\t\n，', max_size=12).map(lambda t: f"问{t}？"), min_size=1),
    st.sampled_from(",;\t"),
)
def test_whatever_a_csv_writer_wrote_is_read_back(read, cells, delimiter):
    content = io.StringIO()
    csv.writer(content, delimiter=delimiter).writerows([("id", "text"), *enumerate(cells)])
    assert texts(read("a.csv", content.getvalue())) == cells


@seeded
@given(st.sampled_from(list(FILES)), st.integers(0, 200), st.integers(0, 9), st.binary(max_size=6))
def test_a_mangled_file_gives_rows_or_a_value_error(read, name, at, cut, noise):
    content = FILES[name].encode()
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):
        rows = read(name, content[:at] + noise + content[at + cut :])
        assert all(row.error or isinstance(row.cells["original_text"], str) for row in rows)
