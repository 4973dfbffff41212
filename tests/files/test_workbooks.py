"""Workbooks. The three named libreoffice.* are one sheet, as LibreOffice saved it in each form."""

from pathlib import Path

import pytest

from smart_lib.data.answers import read_answer
from smart_lib.files.reading import read_rows

CASES = Path(__file__).parents[1] / "cases/files"


@pytest.mark.parametrize("form", ["xlsx", "xls", "ods"])
def test_every_form_gives_the_same_cells(form):
    first, formula, date, time, _ = read_rows(CASES / f"libreoffice.{form}")
    assert (first.id, first.key, first.place) == ("1", "60", "row 4 of sheet Sheet")
    assert (formula.text, formula.key) == ("每盒15元，买4盒要多少元？", "0.45")
    assert read_answer(time.key).value == 510
    with pytest.raises(ValueError, match="a date"):
        read_answer(date.key)


@pytest.mark.parametrize(
    "form",
    ["xlsx", "ods", pytest.param("xls", marks=pytest.mark.xfail(strict=True, reason="not XML"))],
)
def test_an_error_and_a_picture_flag_their_rows(form):
    *sound, error, picture = (row.error or "" for row in read_rows(CASES / f"libreoffice.{form}"))
    assert (any(sound), "formula" in error, "picture" in picture) == (False, True, True)
