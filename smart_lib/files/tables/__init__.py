"""Any table, from text, a workbook or Word: naming each row's cells."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from smart_lib.files.rows import ASKS, HAS_OBJECT, HEADINGS, Row, Warn, heading
from smart_lib.files.tables.headers import (
    HEADER_WITHIN,
    Record,
    find_header,
    head_of,
    without_remarks,
)

_ANSWERS = {*HEADINGS["answer"], *HEADINGS["prediction"]}
_TOTALS = {"total", "合计", "总计"}  # what a row of sums is called
_FIGURE = re.compile(r"-?[\d.,\s]+%?")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([.,]\d{3})+%?")  # 1.250 may be 1.25 or 1250


def table_rows(
    records: Iterator[Record], names: Sequence[str], delimiter: str | None, warn: Warn
) -> Iterator[Row]:
    """The rows under the header that has one of `names`.

    An empty row is kept, with no cells, only where answers have no ids and so go by their order.
    """
    head, filled = [], 0
    while filled < HEADER_WITHIN and (record := next(records, None)) is not None:
        if record or names is not HEADINGS["text"]:
            head.append(record)
            filled += bool(record)
    if not filled:
        return
    header = find_header(head_of(head), names, delimiter, warn)
    head = [record for record in head if record.line > header.line]
    table = _Table.of(header, head, names, delimiter)
    by_order = names in (HEADINGS["answer"], HEADINGS["prediction"]) and not table.has("id")
    for record in chain(head, records):
        if not any(record.cells) and not table.flaw(record):
            yield from [Row(record.line)] if by_order else []
        elif table.is_total(record):
            warn(f"Took row {record.line} for a total.")
        elif record.cells != header.cells:  # a header may be on every page
            yield table.row(record)


@dataclass(frozen=True, slots=True)
class _Table:
    titles: Sequence[str]  # as typed, and made distinct
    columns: Sequence[str]  # as `heading` spells them
    main: Sequence[int]  # the columns that the reader came for
    delimiter: str | None
    commas: Sequence[int]  # the columns of answers that write 3,5 for 3.5

    @classmethod
    def of(
        cls, header: Record, head: Sequence[Record], names: Sequence[str], delimiter: str | None
    ) -> "_Table":
        columns = without_remarks([heading(cell) for cell in header.cells], names)
        if twice := next((name for name in names if columns.count(name) > 1), None):
            raise ValueError(f"two columns are called {twice!r}. Rename one.")
        seen, titles = Counter[str](), []
        for index, title in enumerate(header.cells):
            seen[title] += 1
            titles.append(f"{title} ({seen[title]})" if title and seen[title] > 1 else title)
            titles[-1] = titles[-1] or _unnamed(index)
        main = [index for index, name in enumerate(columns) if name in names]
        answers = [index for index, name in enumerate(columns) if name in _ANSWERS]
        commas = [i for i in answers if _has_decimal_commas(head, i, delimiter)]
        return cls(titles, columns, main, delimiter, commas)

    def has(self, role: str) -> bool:
        return any(name in self.columns for name in HEADINGS[role])

    def is_total(self, record: Record) -> bool:
        """Whether a row is headed Total, and holds no problem."""
        cells = dict(zip(self.columns, record.cells, strict=False))
        name, first = next(((name, cell) for name, cell in cells.items() if cell), ("", ""))
        if heading(first[:20]) not in _TOTALS or name in HEADINGS["type"]:
            return False
        return not any(ASKS.search(cell) for cell in record.cells)

    def flaw(self, record: Record) -> str | None:
        """Why a row cannot be trusted. A picture may hold its numbers from any column."""
        is_problem = any(record.cells) and _ANSWERS.isdisjoint(self.columns[i] for i in self.main)
        if is_problem and HAS_OBJECT in record.flaws.values():
            return HAS_OBJECT
        return record.error or next(filter(None, map(record.flaws.get, self.main)), None)

    def row(self, record: Record) -> Row:
        cells, width = list(record.cells), len(self.columns)
        error = self.flaw(record)
        if self.delimiter and width == 1:  # with one column, a comma can only be part of the text
            cells = [self.delimiter.join(cells)]
        elif self.delimiter and any(cells[width:]):
            error = error or (
                f"the row has {len(cells)} cells and the header has {width}; "
                f"put quotes around any text that contains {self.delimiter!r}"
            )
        cells += [""] * (width - len(cells))
        own = dict.fromkeys(self.titles, "") | {
            self.titles[index] if index < width else _unnamed(index): value
            for index, value in enumerate(record.values or cells)
            if value != ""
        }
        for index in self.commas:
            if _FIGURE.fullmatch(cells[index]) and "." not in _decimal_marks([cells[index]]):
                cells[index] = cells[index].replace(".", "").replace(",", ".")
        return Row(record.line, dict(zip(self.columns, cells, strict=False)), error, own=own)


def _unnamed(index: int) -> str:
    return f"column {index + 1}"


def _has_decimal_commas(head: Sequence[Record], column: int, delimiter: str | None) -> bool:
    """Whether a column writes 3,5 for 3.5, as much of Europe does. Then its 1.250 is 1250."""
    cells = [cell for record in head for cell in record.cells[column : column + 1]]
    marks, unclear = _decimal_marks(cells), [cell for cell in cells if _GROUPED.fullmatch(cell)]
    elsewhere = _decimal_marks(cell for record in head for cell in record.cells)
    if unclear and not marks and delimiter == ";" and "," in elsewhere:
        raise ValueError(
            f"the answer {unclear[0]} may have thousands or decimals, since another column has "
            "decimal commas. Write the answers with no marks for thousands, or save it as .xlsx."
        )
    # One stray 12,13 is too little to rescale 3.125 by. But nobody writes 2.5 as 2.500.
    round_thousands = all(cell.endswith("0") for cell in unclear)
    return set(marks) == {","} and (delimiter == ";" or marks[","] > 1 or round_thousands)


def _decimal_marks(cells: Iterable[str]) -> Counter[str]:
    clear = (c for c in cells if _FIGURE.fullmatch(c) and not _GROUPED.fullmatch(c))
    return Counter(mark for cell in clear for mark in re.findall(r"([.,])\d+%?$", cell))
