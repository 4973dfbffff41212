"""Workbooks: .xlsx, .xls and .ods, as Excel, WPS and LibreOffice save them."""

import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from smart_lib.files.rows import Row, Warn
from smart_lib.files.tables import table_rows
from smart_lib.files.tables.headers import Record, has_header
from smart_lib.files.tables.unseen import Unseen, unseen_in

_EXACT = 2**53  # a cell's number is a float, which holds whole numbers up to here


def workbook_rows(path: Path, names: Sequence[str], warn: Warn) -> Iterator[Row]:
    """The rows of every visible sheet that has a column in `names`."""
    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)  # by its content, whatever its name
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        filled = [sheet for sheet in map(book.get_sheet_by_name, visible) if sheet.height]
        unseen = unseen_in(path)
    except (CalamineError, zipfile.BadZipFile, ParseError, KeyError) as error:
        raise ValueError(
            f"it cannot be opened as a workbook ({error}). If it is a .doc or .wps, or has a "
            "password, save it as .docx or .xlsx without one."
        ) from error
    headed = [s for s in filled if has_header(_records(s, unseen[s.name]), names)]
    for sheet in filled:
        if sheet in (headed or filled[:1]):
            rows = table_rows(_records(sheet, unseen[sheet.name]), names, None, warn)
            yield from (replace(row, sheet=sheet.name) for row in rows)
        else:
            warn(f"Skipped sheet {sheet.name!r}: it has no such header.")


def _records(sheet: CalamineSheet, flaws: Unseen) -> Iterator[Record]:
    margin = [""] * (sheet.start[1] if sheet.start else 0)  # calamine leaves out empty columns
    line = blanks = 0
    for line, row in enumerate(sheet.iter_rows(), 1):
        if row.count("") == len(row) and line not in flaws:
            blanks += 1
            yield from [Record(line)] if blanks < 1000 else []  # a stray cell may be far below
            continue
        values, blanks = [*margin, *map(_value, row)], 0
        while values and values[-1] == "":
            values.pop()
        cells = [str(value).strip() for value in values]
        yield Record(line, cells, values=values, flaws=flaws.get(line, {}))
    yield from (Record(below, flaws=flaws[below]) for below in sorted(flaws) if below > line)


def _value(value: Any) -> Any:
    if isinstance(value, float) and value.is_integer() and abs(value) <= _EXACT:
        return int(value)
    return datetime.combine(value, time()) if type(value) is date else value
