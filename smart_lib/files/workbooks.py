"""Workbooks: .xlsx, .xls and .ods, as Excel, WPS and LibreOffice save them."""

import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from smart_lib.files.rows import HAS_OBJECT, Row, Warn
from smart_lib.files.tables import Record, has_header, table_rows

Flaws = defaultdict[int, dict[int, str]]  # by row, from 1, and then by column, from 0

_NO_VALUE = "the cell's formula has an error or no saved value. Open the workbook and save it"
_VALUELESS = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,7})"(?:[^>]* t="e"|[^>]*><f\b[^<]*(?:</f>)?(?:<v\s*/>|<v></v>)?</c>)'
)
_EXACT = 2**53  # a cell's number is a float, which holds whole numbers up to here


def workbook_rows(path: Path, names: Sequence[str], warn: Warn) -> Iterator[Row]:
    """The rows of every visible sheet that has a column in `names`."""
    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)  # by its content, whatever its name
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        filled = [sheet for sheet in map(book.get_sheet_by_name, visible) if sheet.height]
        flaws = _flaws(path)
    except (CalamineError, zipfile.BadZipFile, ElementTree.ParseError, KeyError) as error:
        raise ValueError(
            f"it cannot be opened as a workbook ({error}). If it is a .doc or .wps, or has a "
            "password, save it as .docx or .xlsx without one."
        ) from error
    headed = [s for s in filled if has_header(_records(s, flaws[s.name]), names)]
    for sheet in filled:
        if sheet in (headed or filled[:1]):
            rows = table_rows(_records(sheet, flaws[sheet.name]), names, None, warn)
            yield from (replace(row, sheet=sheet.name) for row in rows)
        else:
            warn(f"Skipped sheet {sheet.name!r}: it has no such header.")


def _records(sheet: CalamineSheet, flaws: Flaws) -> Iterator[Record]:
    margin = [""] * (sheet.start[1] if sheet.start else 0)  # calamine leaves out empty columns
    line, blanks = 0, 0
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


def _flaws(path: Path) -> defaultdict[str, Flaws]:
    """For each sheet of an .xlsx, the cells that calamine gives as empty or without a picture."""
    found = defaultdict[str, Flaws](lambda: defaultdict(dict))
    if not zipfile.is_zipfile(path):
        return found
    with zipfile.ZipFile(path) as package:
        if "xl/workbook.xml" not in package.namelist():
            return found
        parts = _related(package, "xl/workbook.xml")
        for sheet in ElementTree.fromstring(package.read("xl/workbook.xml")).iterfind(
            ".//{*}sheet"
        ):
            part = next((parts[id] for key, id in sheet.items() if key.endswith("}id")), None)
            for line, column, flaw in _flawed_cells(package, part) if part else ():
                found[sheet.attrib["name"]][line][column] = flaw
    return found


def _flawed_cells(package: zipfile.ZipFile, sheet: str) -> Iterator[tuple[int, int, str]]:
    for cell in _VALUELESS.finditer(package.read(sheet)):
        if b't="str"' not in cell[0] or b"<v" not in cell[0]:  # else its value is the empty text
            column = sum((letter - 64) * 26**power for power, letter in enumerate(cell[1][::-1]))
            yield int(cell[2]), column - 1, _NO_VALUE
    for part in _related(package, sheet).values():
        if re.search(r"/drawing\d*\.xml$", part):
            for corner in ElementTree.fromstring(package.read(part)).iterfind(".//{*}from"):
                row, column = (int(corner.findtext(f"{{*}}{tag}", "0")) for tag in ("row", "col"))
                yield row + 1, column, HAS_OBJECT


def _related(package: zipfile.ZipFile, part: str) -> dict[str, str]:
    """The parts that a part points to, by their ids."""
    folder, name = posixpath.split(part)
    if (index := f"{folder}/_rels/{name}.rels") not in package.namelist():
        return {}
    links = [link.attrib for link in ElementTree.fromstring(package.read(index))]
    targets = {link["Id"]: posixpath.join("/", folder, link["Target"]) for link in links}
    return {id: posixpath.normpath(target).lstrip("/") for id, target in targets.items()}
