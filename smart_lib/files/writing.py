"""Rows as JSON Lines, JSON, CSV, TSV or xlsx. Users' text stays text."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, time
from functools import partial
from pathlib import Path
from typing import Any

from smart_lib.files.rows import HEADINGS, YOUR_ANSWER, heading

Rows = Iterable[dict[str, Any]]
Writer = Callable[[Rows, Path], None]
COLUMNS = (  # of a result in a sheet
    *("id", "text", "status", "answer", "display", "unit", "confidence", "reason"),
    *("equations", "steps", "model", "format", "answers", "working", "expression", "sentence"),
)
_WIDTHS = dict.fromkeys(HEADINGS["text"], 50) | {"equations": 40, "steps": 60}
_WIDTHS |= dict.fromkeys(("reason", "working", "expression", "sentence", "hint"), 30)
_WRAPPED = {*HEADINGS["text"], "working", "reason", "hint"}
_NUMBER = re.compile(r"-?\d{1,15}(\.\d+)?")
_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]")
_DATE_LIKE = re.compile(r"\d+[-/:]\d")
_ESCAPED = "[\x7f-\x9f\u2028\u2029\ud800-\udfff]"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def json_line(row: object) -> str:
    """One line of JSON, without the characters that some readers take for a line's end."""
    line = json.dumps(row, ensure_ascii=False)
    return re.sub(_ESCAPED, lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"


def in_xml(text: str) -> str:
    """The text with U+FFFD for each character that Excel and Word cannot store."""
    return _NOT_IN_XML.sub("\ufffd", text)


def write_text(parts: Iterable[str], path: Path) -> None:
    """Write UTF-8, a piece at a time."""
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        file.writelines(parts)


def _json_array(rows: Rows) -> Iterator[str]:
    yield "["
    for index, row in enumerate(rows):
        yield ("," if index else "") + json_line(row)
    yield "]\n"


def result_cells(result: dict[str, Any]) -> dict[str, Any]:
    """A result's JSON as one row of a sheet."""
    answers = (f"{a['display'] or '?'}{a['unit'] or ''}" for a in result.get("answers", ()))
    flat = result | {
        "equations": "; ".join(result["equations"]),
        "steps": "; ".join(f"{step['equation']} ({step['why']})" for step in result["steps"]),
        "answers": "; ".join(answers),
        "working": "\n".join(line["line"] for line in result.get("working", ())),
    }
    cells = {column: flat.get(column) for column in COLUMNS}
    if "agrees" in result:
        agrees = {True: "yes", False: "no"}.get(result["agrees"])
        cells |= {YOUR_ANSWER: result[YOUR_ANSWER], "agrees": agrees}
    return cells


def _table(rows: Rows) -> Iterator[list[Any]]:
    """The first row's keys as a header, then each row's values."""
    header: list[str] = []
    for row in rows:
        if not header:
            yield (header := list(row))
        values = map(row.get, header)
        yield [json_line(v).strip() if isinstance(v, list | dict) else v for v in values]


def _for_excel(value: object) -> str:
    """A CSV cell that a spreadsheet will neither run as a formula nor turn into a date."""
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    text = "" if value is None else str(value)
    if _FORMULA.match(text) and not _NUMBER.fullmatch(text):
        return f"'{text}"
    return f" {text}" if _DATE_LIKE.match(text) else text


def _write_csv(rows: Rows, path: Path, delimiter: str) -> None:
    # Excel needs the byte-order mark.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_ALL)
        writer.writerows(map(_for_excel, values) for values in _table(rows))


def _for_workbook(value: object) -> object:
    if isinstance(value, int) and abs(value) >= 10**15:  # Excel keeps only 15 digits
        return str(value)
    if isinstance(value, datetime) and value.time() == time():
        return value.date()
    return in_xml(value) if isinstance(value, str) else value


def _write_xlsx(rows: Rows, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    def cell(value: object, column: str) -> Any:
        made = WriteOnlyCell(sheet, stored := _for_workbook(value))
        if isinstance(stored, str):
            made.data_type, made.number_format = "s", "@"  # else "=1+1" would be a formula
        if column in _WRAPPED:
            made.alignment = wrapped
        return made

    book, table, wrapped = Workbook(write_only=True), _table(rows), Alignment(wrap_text=True)
    sheet, header = book.create_sheet("results"), next(table, [])
    columns = list(map(heading, header))
    sheet.freeze_panes = "A2"
    for index, column in enumerate(columns, 1):
        width = _WIDTHS.get(column, max(11, len(column) + 3))
        sheet.column_dimensions[get_column_letter(index)].width = width
    titles = list(map(cell, header, columns))
    for title in titles:
        title.font = Font(bold=True)
    sheet.append(titles)
    for values in table:
        sheet.append(list(map(cell, values, columns)))
    book.save(path)


SHEETS: dict[str, Writer] = {
    ".csv": partial(_write_csv, delimiter=","),
    ".tsv": partial(_write_csv, delimiter="\t"),
    ".xlsx": _write_xlsx,
}
WRITERS: dict[str, Writer] = {
    ".jsonl": lambda rows, path: write_text(map(json_line, rows), path),
    ".json": lambda rows, path: write_text(_json_array(rows), path),
    **SHEETS,
}
