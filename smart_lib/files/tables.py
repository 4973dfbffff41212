"""CSV, TSV and xlsx: finding the delimiter and the header, then reading a row at a time."""

import csv
import re
import warnings
import zipfile
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from smart_lib.files.rows import HEADINGS, TOO_LONG, Line, Row, heading, no_such_column

HEADER_WITHIN = 30  # rows that are not empty
MAX_CELL_LINES = 100
MAX_UNPACKED = 1_000_000_000  # bytes inside an .xlsx
_DELIMITERS = ",\t;|，"
_KNOWN = {name for names in HEADINGS.values() for name in names}
_TOTALS = {"total", "合计", "总计"}  # what a row of sums is called
_DECIMAL = re.compile(r"-?\d+([.,])(\d\d?|\d{4,})%?")  # with three digits, it could be thousands
_GUARD = re.compile(r"^'(?=[-=+@])")  # what keeps a cell from being a formula


@dataclass(frozen=True, slots=True)
class _Record:
    line: int
    cells: Sequence[str] = ()
    error: str | None = None


def find_delimiter(head: Sequence[Line], names: Sequence[str]) -> str | None:
    """The delimiter that makes a header of several columns, one of them in `names`."""

    def merit(delimiter: str) -> tuple[int, int]:
        records = islice(_split(head, delimiter), HEADER_WITHIN)
        return max((_merit(r, names) for r in records if len(r.cells) > 1), default=(0, 0))

    best = max(_DELIMITERS, key=merit)
    return best if merit(best)[0] else None


def csv_rows(lines: Iterable[Line], delimiter: str, names: Sequence[str]) -> Iterator[Row]:
    """The rows under the header that has one of `names`."""
    return _under_header(_split(lines, delimiter), names, delimiter)


def workbook_rows(path: Path, names: Sequence[str]) -> Iterator[Row]:
    """The rows of every visible sheet that has a column in `names`."""
    try:
        with path.open("rb") as file:
            if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MAX_UNPACKED:
                raise ValueError(f"it unpacks to over the limit of {MAX_UNPACKED:,} bytes.")
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        filled = [sheet for sheet in map(book.get_sheet_by_name, visible) if sheet.height]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(f"it cannot be opened as a workbook ({error}).") from error
    headed = [s for s in filled if any(_merit(r, names)[0] for r in _head(_records(s)))]
    for sheet in filled:
        if sheet in (headed or filled[:1]):
            rows = _under_header(_records(sheet), names, delimiter=None)
            yield from (replace(row, sheet=sheet.name) for row in rows)
        else:
            warnings.warn(f"Skipped sheet {sheet.name!r}: it has no such header.", stacklevel=1)


def _records(sheet: CalamineSheet) -> Iterator[_Record]:
    for line, values in enumerate(sheet.iter_rows(), 1):
        cells = [str(int(v) if isinstance(v, float) and v % 1 == 0 else v).strip() for v in values]
        if any(cells):
            yield _Record(line, cells)


def _split(lines: Iterable[Line], delimiter: str) -> Iterator[_Record]:
    """Lines as cells. A quote that is never closed spoils its own line and no other."""
    source, ahead = iter(lines), deque[Line]()

    def look_ahead() -> Iterator[str]:
        for index in range(MAX_CELL_LINES):
            if index == len(ahead):
                ahead.extend(islice(source, 1))
            if index == len(ahead) or (text := ahead[index][1]) is None:
                return
            yield text

    while ahead or (ahead := deque(islice(source, 1))):
        number, text = ahead[0]
        reader = csv.reader(look_ahead(), delimiter=delimiter, strict=True, skipinitialspace=True)
        try:
            cells, used, error = next(reader, []), reader.line_num, None if text else TOO_LONG
        except csv.Error:  # quotes that are part of the text, as in "五一"期间 (over May Day)
            cells, used = (text or "").split(delimiter), 1
            error = "a quotation mark is not closed" if (text or "").count('"') % 2 else None
        for _ in range(max(used, 1)):
            ahead.popleft()
        cells = [_GUARD.sub("", cell.strip()) for cell in cells]
        if any(cells) or (error and text != ""):
            yield _Record(number, cells, error)


def _head(records: Iterator[_Record]) -> list[_Record]:
    return list(islice(records, HEADER_WITHIN))


def _merit(record: _Record, names: Sequence[str]) -> tuple[int, int]:
    """How much a row looks like the header: its known headings, then its width."""
    headings = {heading(cell[:100]) for cell in record.cells} - {""}
    if headings.isdisjoint(names):
        return 0, 0
    return len(headings & (_KNOWN | set(names))), len(headings)


def _under_header(
    records: Iterator[_Record], names: Sequence[str], delimiter: str | None
) -> Iterator[Row]:
    if not (head := _head(records)):
        return
    header = max(head, key=lambda record: _merit(record, names))
    if _merit(header, names)[0]:
        head = head[head.index(header) + 1 :]
    elif names is HEADINGS["text"] and all(_lone_problem(record) for record in head[:3]):
        header = _Record(0, ["text"])
    else:
        raise no_such_column(names, max(head[:5], key=lambda record: len(record.cells)).cells)
    columns = [heading(cell) for cell in header.cells]
    if twice := next((name for name in names if columns.count(name) > 1), None):
        raise ValueError(f"two columns are called {twice!r}. Rename one.")
    commas = _has_decimal_commas(head)
    for record in chain(head, records):
        row = _row(_with_points(record) if commas else record, columns, delimiter)
        is_total = any(heading(cell[:20]) in _TOTALS for cell in record.cells[:2])
        if record.cells != header.cells and not is_total:  # a header may be on every page
            yield row


def _has_decimal_commas(head: Sequence[_Record]) -> bool:
    """Whether 3,5 is written for 3.5, as in much of Europe. Then 1.250 is 1250."""
    numbers = (_DECIMAL.fullmatch(cell) for record in head for cell in record.cells)
    return {number[1] for number in numbers if number} == {","}


def _with_points(record: _Record) -> _Record:
    cells = [
        cell.replace(".", "").replace(",", ".") if re.fullmatch(r"-?[\d., ]+%?", cell) else cell
        for cell in record.cells
    ]
    return replace(record, cells=cells)


def _lone_problem(record: _Record) -> bool:
    return len(record.cells) == 1 and bool(re.search(r"[，,？?。]", record.cells[0]))


def _row(record: _Record, columns: Sequence[str], delimiter: str | None) -> Row:
    cells, error = list(record.cells), record.error
    if delimiter and len(columns) == 1:  # with one column, a comma can only be part of the text
        cells = [delimiter.join(cells)]
    elif delimiter and any(cells[len(columns) :]):
        error = error or (
            f"the row has {len(cells)} cells and the header has {len(columns)}; "
            f"put quotes around any text that contains {delimiter!r}"
        )
    return Row(record.line, dict(zip(columns, cells + [""] * len(columns), strict=False)), error)
