"""Delimited text: finding the delimiter, and splitting lines into cells."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from smart_lib.files.rows import HEADINGS, TOO_LONG, Line
from smart_lib.files.tables.headers import Record, head_of, merit, problem_column

MAX_CELL_LINES = 100
_DELIMITERS = ",\t;|，"
_GUARD = re.compile(r"^'(?=[-=+@])")  # what keeps a cell from being a formula


def find_delimiter(head: Sequence[Line], names: Sequence[str]) -> str | None:
    """The delimiter that makes several columns, with a header from `names` or with problems."""

    def best_header(delimiter: str) -> tuple[bool, int, int]:
        records = head_of(split(head, delimiter))
        return max((merit(r, names) for r in records if len(r.cells) > 1), default=(False, 0, 0))

    best = max(_DELIMITERS, key=best_header)
    if any(best_header(best)):
        return best
    for delimiter in "\t," if names is HEADINGS["text"] else "":
        records = head_of(split(head, delimiter))
        column = problem_column(records, delimiter)
        # A problem with only its number before it is a line of a worksheet.
        if column is not None and records[-1].cells[min(column + 1, 2) :]:
            return delimiter
    return None


def split(lines: Iterable[Line], delimiter: str) -> Iterator[Record]:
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
        yield Record(number, cells, error if text != "" else None)
