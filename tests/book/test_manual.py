"""The manual's pages on solving say what the product does."""

import re
from pathlib import Path

import pytest

import smart_lib
from smart_lib.cli import main
from smart_lib.parsing import refusals
from smart_lib.text.doubts import REASONS

BOOK = Path(__file__).parents[2] / "book"


def rows(page, start, end):
    """The cells of each table's rows between two headings, with no header rows."""
    section = (BOOK / page).read_text("utf-8").partition(start)[2].partition(end)[0]
    lines = re.findall(r"(?m)^\|(?!-)(.*)\|$(?!\n\|-)", section)
    return [[cell.strip() for cell in line.split("|")] for line in lines]


def problem(cell):
    """An example without its gloss."""
    return cell.partition(" (")[0]


REFUSALS = rows("limits.md", "## Why a problem is refused", "## Several")


def test_every_reason_for_a_refusal_is_listed():
    named = [value for name, value in vars(refusals).items() if re.fullmatch("[A-Z][A-Z_]+", name)]
    reasons = [*(value for value in named if isinstance(value, str)), *REASONS.values()]
    listed = tuple(row[0] for row in REFUSALS)
    assert [reason for reason in reasons if not reason.startswith(listed)] == []


@pytest.mark.parametrize("row", [row for row in REFUSALS if row[-1]], ids=lambda row: row[0])
def test_each_example_is_refused_for_its_reason(row):
    result = smart_lib.solve(problem(row[-1]), "rules")
    assert result.status == "unsolved"
    assert row[0] in result.reason


@pytest.mark.parametrize(
    "row", rows("solving.md", "### Several", "### Numbers"), ids=lambda r: r[0]
)
def test_each_example_with_several_questions_has_its_answers(row):
    result = smart_lib.solve(problem(row[1]), "rules")
    assert ", ".join(answer.display for answer in result.answers) == row[2]


def test_the_sample_sheet_gives_the_summary_that_is_shown(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    outputs = ["--output", "answers.xlsx", "--html", "solutions.html"]
    with pytest.raises(SystemExit, match="0"):
        main(["solve", "--model", "rules", "--input", str(BOOK / "homework.xlsx"), *outputs])
    summary = capsys.readouterr().err.splitlines()[-1]
    assert summary.startswith("7 rows")
    assert summary in (BOOK / "solving.md").read_text("utf-8")
