"""Finding a table's header, which may stand under a title or be missing."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, islice
from typing import Any

from smart_lib.files.rows import ASKS, HEADINGS, Warn, heading, no_such_column
from smart_lib.files.worksheets.lines import marker_at

HEADER_WITHIN = 30  # rows that are not empty
SHORTEST_PROBLEM = 8  # characters; a shorter cell that asks is a blank in a table of figures
_KNOWN = {name for names in HEADINGS.values() for name in names}
_REMARK = re.compile(r"_?[(\[【][^(\[【]*[)\]】]$")  # 题目（必填）: problem (required)
_SENTENCE = re.compile(r"[，,？?。]")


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


def find_header(
    head: list[Record], names: Sequence[str], delimiter: str | None, warn: Warn
) -> Record:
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


def without_remarks(columns: list[str], names: Sequence[str]) -> list[str]:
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
