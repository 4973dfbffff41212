"""Word documents: their paragraphs as lines of a worksheet, and their tables of problems.

python-docx's own `text` leaves out automatic numbers, equations, fields and tracked insertions,
and any of those may hold a problem's numbers. What cannot be read here becomes `OBJECT`.
"""

import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby
from pathlib import Path
from typing import Any

import docx

from smart_lib.files.rows import ASKS, HEAD, OBJECT, Line, Row, Warn
from smart_lib.files.tables import table_rows
from smart_lib.files.tables.headers import (
    SHORTEST_PROBLEM,
    Record,
    has_header,
    head_of,
    problem_column,
)
from smart_lib.files.word.numbering import Numbering
from smart_lib.files.word.paragraphs import Element, children, tag, text_of, value
from smart_lib.files.worksheets import plain_rows

_MARK_BOX = re.compile(r"题\s*号|评卷人|阅卷人")  # the box at the top of a paper, for the marker


def word_rows(path: Path, names: Sequence[str], warn: Warn) -> Iterator[Row]:
    """The problems of a .docx, in the order of the page."""
    try:
        with path.open("rb") as file:
            document = docx.Document(file)
    except (KeyError, ValueError, SyntaxError, zipfile.BadZipFile) as error:
        raise ValueError(f"it cannot be opened as a Word document ({error}).") from error
    blocks = list(_Body(document, names, warn).blocks(document.element.body))
    has_rows = any(isinstance(block, Row) for block in blocks)
    for is_row, group in groupby(blocks, lambda block: isinstance(block, Row)):
        run: list[Any] = list(group)
        if is_row:
            yield from run
        elif not has_rows or any(ASKS.search(text) for _, text in run):
            yield from plain_rows(run, run[:HEAD], warn, "paragraph")
        elif words := " ".join(text for _, text in run).strip():
            warn(f"Took paragraph {run[0][0]} for a title: {words!r:.80}.")


class _Body:
    """Walks a document, counting its paragraphs and tables."""

    def __init__(self, document: Any, names: Sequence[str], warn: Warn) -> None:
        self.names, self.warn = names, warn
        self.numbering = Numbering(document)
        self.paragraphs, self.tables = count(1), count(1)

    def blocks(self, parent: Element) -> Iterator[Line | Row]:
        for block in children(parent, "p", "tbl"):
            yield from self._lines(block) if tag(block) == "p" else self._table(block)

    def _lines(self, paragraph: Element) -> Iterator[tuple[int, str]]:
        number = next(self.paragraphs)
        for line in (self.numbering.label(paragraph) + text_of(paragraph)).split("\n"):
            yield number, line

    def _cell(self, cell: Element) -> list[tuple[int, str]]:
        lines: list[tuple[int, str]] = []
        for block in children(cell, "p", "tbl"):
            lines += self._lines(block) if tag(block) == "p" else self._as_lines(self._grid(block))
        return lines

    def _grid(self, table: Element) -> list[list[list[tuple[int, str]]]]:
        """Each row's cells, each as its lines. A merged cell is followed by empty ones."""
        return [
            [
                lines
                for cell in children(row, "tc")
                for lines in [self._cell(cell), *[[]] * (min(_span(cell), 64) - 1)]
            ]
            for row in children(table, "tr")
        ]

    def _table(self, table: Element) -> Iterator[Line | Row]:
        grid, number = self._grid(table), next(self.tables)
        records = [
            Record(line, ["\n".join(text for _, text in cell).strip() for cell in row])
            for line, row in enumerate(grid, 1)
        ]
        head = head_of(records)
        is_list = problem_column(head, "\t") is not None and len(head[-1].cells) > 1
        if has_header(head, self.names) or is_list:
            records = [
                replace(r, cells=[re.sub(r"^(\d+)\.$", r"\1", c) for c in r.cells]) for r in records
            ]
            rows = table_rows(iter(records), self.names, None, self.warn)
            yield from (replace(row, counted_in=f"table {number}, row") for row in rows)
        else:
            yield from self._as_lines(grid)

    @staticmethod
    def _as_lines(grid: list[list[list[tuple[int, str]]]]) -> list[tuple[int, str]]:
        """A table that only lays problems out gives its lines. One of figures is an object."""
        lines = [line for row in grid for cell in row for line in cell]
        texts = [text for _, text in lines]
        if len(lines) == 1 or any(ASKS.search(t) and len(t) >= SHORTEST_PROBLEM for t in texts):
            return lines
        is_for_marks = any(_MARK_BOX.fullmatch(text.strip()) for text in texts)
        return [] if is_for_marks or not any(texts) else [(lines[0][0], OBJECT)]


def _span(cell: Element) -> int:
    return int(value(cell, "tcPr/gridSpan") or 1)
