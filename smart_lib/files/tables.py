"""Any table, from text, a workbook or Word: finding its header, and naming each row's cells."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, dropwhile, islice
from typing import Any

from smart_lib.files.layout import marker_at
from smart_lib.files.rows import ASKS, HAS_OBJECT, HEADINGS, Row, Warn, heading, no_such_column

HEADER_WITHIN = 30  # rows that are not empty
SHORTEST_PROBLEM = 8  # characters; a shorter cell that asks is a blank in a table of figures
_KNOWN = {name for names in HEADINGS.values() for name in names}
_ANSWERS = {*HEADINGS["answer"], *HEADINGS["prediction"]}
_TOTALS = {"total", "合计", "总计"}  # what a row of sums is called
_REMARK = re.compile(r"_?[(\[【][^(\[【]*[)\]】]$")  # 题目（必填）: problem (required)
_SENTENCE = re.compile(r"[，,？?。]")
_FIGURE = re.compile(r"-?[\d.,\s]+%?")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([.,]\d{3})+%?")  # 1.250 may be 1.25 or 1250


@dataclass(frozen=True, slots=True)
class Record:
    """A row of a table, before its columns have names."""

    line: int
    cells: Sequence[str] = ()
    error: str | None = None
    values: Sequence[Any] = ()  # the same cells, where a workbook has numbers and dates
    flaws: dict[int, str] = field(default_factory=dict)  # what is amiss in a cell, by its column

    def __bool__(self) -> bool:
        return any(self.cells) or bool(self.error or self.flaws)


def head_of(records: Iterable[Record]) -> list[Record]:
    """The first rows that are not empty, among which the header must be."""
    return list(islice(filter(None, records), HEADER_WITHIN))


def merit(record: Record, names: Sequence[str]) -> tuple[bool, int, int]:
    """How much a row looks like the header: an exact name, its known headings, its width."""
    exact = {heading(cell[:100]) for cell in record.cells} - {""}
    bare = {_REMARK.sub("", name) for name in exact}
    if (exact | bare).isdisjoint(names):
        return False, 0, 0
    return not exact.isdisjoint(names), len(bare & (_KNOWN | set(names))), len(exact)


def has_header(records: Iterable[Record], names: Sequence[str]) -> bool:
    """Whether one of the first rows has a heading from `names`."""
    return any(any(merit(record, names)) for record in head_of(records))


def problem_column(head: Sequence[Record], delimiter: str | None) -> int | None:
    """The column of problems in a table with no header, if the others are plainly not text."""
    rows = [record.cells for record in dropwhile(_is_title, head)]
    asking = [i for i, cell in enumerate(rows[0] if rows else ()) if ASKS.search(cell)]
    if len(asking) != 1 or len(first := rows[0][asking[0]]) < SHORTEST_PROBLEM:
        return None
    if delimiter and marker_at(first):  # 1. 每盒… is a line of a worksheet, whatever follows it
        return None
    column = asking[0]
    label = re.compile(r"[-\w./% ]*" if delimiter == "," else r"[^，,。？?]{0,12}", re.ASCII)
    for cells in rows:
        before, after = cells[:column], cells[column + 1 :]
        if len(cells) <= column or any(map(ASKS.search, after)):
            return None
        if not all(map(label.fullmatch, [*before, *(after if delimiter == "," else ())])):
            return None
    return column


def _is_title(record: Record) -> bool:
    filled = [cell for cell in record.cells if cell]
    return len(filled) == 1 and not ASKS.search(filled[0]) and not _SENTENCE.search(filled[0])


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
    header = _header(head_of(head), names, delimiter, warn)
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


def _header(head: list[Record], names: Sequence[str], delimiter: str | None, warn: Warn) -> Record:
    """The header, or for bare rows of problems one made up to stand above them."""
    header = max(head, key=lambda record: merit(record, names))
    if any(merit(header, names)):
        return header
    if names is HEADINGS["text"]:
        if all(len(r.cells) == 1 and _SENTENCE.search(r.cells[0]) for r in head[:3]):
            return Record(0, ["text"])
        if (column := problem_column(head, delimiter)) is not None:
            first, *_ = rows = list(dropwhile(_is_title, head))
            for title in head[: -len(rows)]:
                warn(f"Took row {title.line} for a title: {max(title.cells, key=len)!r}.")
            cells = [""] * max(len(record.cells) for record in rows)
            cells[0] = "id" if re.fullmatch(r"[A-Za-z-]*\d+", first.cells[0]) else ""
            cells[column] = "text"
            return Record(first.line - 1, cells)
    raise no_such_column(names, max(head[:5], key=lambda record: len(record.cells)).cells)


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
        columns = _without_remarks([heading(cell) for cell in header.cells], names)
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


def _without_remarks(columns: list[str], names: Sequence[str]) -> list[str]:
    """Read 答案（元） (answer, in yuan) as 答案, where no other column could have that role."""
    roles = [names, HEADINGS["answer"], HEADINGS["working"]]
    # Stored models know rows by their ids, which in a file with plain headings must not move.
    roles += [HEADINGS["id"], HEADINGS["type"]] if set(names).isdisjoint(columns) else []
    for role in roles:
        found = [
            i for i, name in enumerate(columns) if name in role or _REMARK.sub("", name) in role
        ]
        if len(found) == 1 and columns[found[0]] not in role:
            columns[found[0]] = _REMARK.sub("", columns[found[0]])
    if set(names).isdisjoint(columns):
        raise no_such_column(names, columns)
    return columns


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
    # Outside Europe's own dialect, one stray 12,13 is too little to rescale the others by.
    return set(marks) == {","} and (delimiter == ";" or marks[","] > 1 or not unclear)


def _decimal_marks(cells: Iterable[str]) -> Counter[str]:
    clear = (c for c in cells if _FIGURE.fullmatch(c) and not _GROUPED.fullmatch(c))
    return Counter(mark for cell in clear for mark in re.findall(r"([.,])\d+%?$", cell))
