import json
import re
from pathlib import Path

import pytest
from docx import Document

from tests.cli import test_cli
from tests.cli.test_cli import PENS, RULES, rows, write

smart = test_cli.smart  # the fixture
NO_QUESTION = "今天天气很好。"


def test_rows_have_their_text_and_its_answer(smart):
    run = smart("worksheet", PENS, "--count", "3", "--seed", "7", "--output", "w.jsonl", *RULES)
    assert (run.status, run.err) == (0, "3 variants. Wrote w.jsonl.\n")
    assert len({row["text"] for row in rows("w.jsonl")} - {PENS}) == 3
    for row in rows("w.jsonl"):
        price, boxes = map(int, re.findall(r"\d+", row["text"]))
        assert row["answer"] == str(price * boxes)
    again = smart("worksheet", PENS, "--count", "3", "--seed", "7", *RULES)
    assert list(map(json.loads, again.out.splitlines())) == rows("w.jsonl")


def test_word_has_room_to_write_and_the_key_on_its_own_page(smart):
    write("in.csv", f"题目,答案\n{PENS},60\n{PENS},61\n{NO_QUESTION},\n")
    run = smart("worksheet", "--input", "in.csv", "--count", "2", "--output", "w.docx", *RULES)
    assert "2 variants; 2 problems left out" in run.err
    paragraphs = Document("w.docx").paragraphs
    (key,) = (i for i, p in enumerate(paragraphs) if p.paragraph_format.page_break_before)
    problems = [p for p in paragraphs[:key] if "彩笔" in p.text]
    assert [p.paragraph_format.space_after.mm >= 25 for p in problems] == [True, True]
    assert not any("=" in p.text for p in paragraphs[:key])
    after = "\n".join(p.text for p in paragraphs[key:])
    assert after.count("=") == 2
    assert "Your answer is 61, and ours is 60" in after
    assert "No question" in after


def test_a_page_keeps_text_as_text(smart):
    smart(
        "worksheet", PENS.replace("彩笔", "“A&B”彩笔"), "--count", "1", "--output", "w.html", *RULES
    )
    problems, key = Path("w.html").read_text(encoding="utf-8").split('class="key"')
    assert "A&amp;B" in problems
    assert "×" in key


def test_a_problem_that_cannot_be_varied_says_why_and_writes_nothing(smart):
    run = smart("worksheet", NO_QUESTION, "--output", "w.docx", *RULES)
    assert run.status == 1
    assert "No question" in run.err
    assert not Path("w.docx").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        (),
        (PENS, "--count", "0"),
        (PENS, "--output", "w.pdf"),
        ("--input", "in.csv", "--output", "in.csv"),
    ],
)
def test_misuse(smart, arguments):
    write("in.csv", f"题目\n{PENS}\n")
    assert smart("worksheet", *arguments, *RULES).status == 2
    assert Path("in.csv").read_text(encoding="utf-8") == f"题目\n{PENS}\n"
