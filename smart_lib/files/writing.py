"""Results as JSON Lines, JSON, CSV, TSV or xlsx. Users' text stays text."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

Rows = Iterable[dict[str, Any]]  # results in their JSON form
Writer = Callable[[Rows, Path], None]
COLUMNS = (
    *("id", "text", "status", "answer", "display", "unit", "confidence", "reason"),
    *("equations", "steps", "model", "format"),
)
_WIDTHS = {"B": 60, "H": 30, "I": 40, "J": 60}  # text, reason, equations, steps
_NUMBER = re.compile(r"-?\d{1,15}(\.\d+)?")
_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]")
_DATE_LIKE = re.compile(r"\d+[-/:]\d")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def json_line(row: dict[str, Any]) -> str:
    """One line of JSON, without the characters that some readers take for a line's end."""
    line = json.dumps(row, ensure_ascii=False)
    return re.sub("[\x7f-\x9f\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"


def write_text(parts: Iterable[str], path: Path) -> None:
    """Write UTF-8, a piece at a time."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(parts)


def _json_array(rows: Rows) -> Iterator[str]:
    yield "["
    for index, row in enumerate(rows):
        yield ("," if index else "") + json_line(row)
    yield "]\n"


def _cells(row: dict[str, Any]) -> list[Any]:
    flat = row | {
        "equations": "; ".join(row["equations"]),
        "steps": "; ".join(f"{step['equation']} ({step['why']})" for step in row["steps"]),
    }
    return [flat[column] for column in COLUMNS]


def _for_excel(value: object) -> str:
    """A CSV cell that a spreadsheet will neither run as a formula nor turn into a date."""
    text = "" if value is None else str(value)
    if _FORMULA.match(text) and not _NUMBER.fullmatch(text):
        return f"'{text}"
    return f" {text}" if _DATE_LIKE.match(text) else text


def _write_csv(rows: Rows, path: Path, delimiter: str) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark
        writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_ALL)
        writer.writerow(COLUMNS)
        writer.writerows(map(_for_excel, _cells(row)) for row in rows)


def _write_xlsx(rows: Rows, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def literal(value: object) -> object:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("\ufffd", value))
        cell.data_type, cell.number_format = "s", "@"  # else "=1+1" would be a formula
        return cell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("results")
    sheet.freeze_panes = "A2"
    for letter, width in _WIDTHS.items():
        sheet.column_dimensions[letter].width = width
    sheet.append(COLUMNS)
    for row in rows:
        sheet.append([literal(value) for value in _cells(row)])
    book.save(path)


WRITERS: dict[str, Writer] = {
    ".jsonl": lambda rows, path: write_text(map(json_line, rows), path),
    ".json": lambda rows, path: write_text(_json_array(rows), path),
    ".csv": partial(_write_csv, delimiter=","),
    ".tsv": partial(_write_csv, delimiter="\t"),
    ".xlsx": _write_xlsx,
}


def writer_for(path: Path, writers: Mapping[str, Writer]) -> Writer:
    """The one of `writers` that a file's name calls for."""
    if path.suffix.lower() not in writers:
        raise ValueError(f"Cannot tell how to write {path}. End its name in {', '.join(writers)}.")
    return writers[path.suffix.lower()]
