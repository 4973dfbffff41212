"""The one reader of people's files. It tells the format from the content, then the name."""

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from smart_lib.files.decoding import lines, open_text
from smart_lib.files.json_rows import json_rows
from smart_lib.files.plain import plain_rows
from smart_lib.files.rows import HEADINGS, Row, heading, no_such_column
from smart_lib.files.tables import csv_rows, find_delimiter, workbook_rows

STDIN = Path("-")
_HEAD = 100  # the rows or lines from which a file's layout is judged
_JSON = re.compile(r'[\s\ufeff]*(```\w*\s*)?(\{|\[\s*[{"\]])')
_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_UNDECODED = re.compile("[\ufffd\ud800-\udfff]")


@contextmanager
def on_disk(path: Path) -> Iterator[Path]:
    """`path` itself, or for stdin and pipes a temporary copy that can be read twice."""
    if path.is_file() and path != STDIN:
        yield path
        return
    with (
        nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as stream,
        tempfile.TemporaryDirectory() as folder,
    ):
        copy = Path(folder, "stdin" if path == STDIN else path.name)
        with copy.open("wb") as file:
            shutil.copyfileobj(stream, file)
        yield copy


def read_rows(path: Path, role: str = "text", *, text_column: str | None = None) -> Iterator[Row]:
    """Stream the rows of a file that has a column for `role`, one of `HEADINGS`.

    A bad row comes with its `error`. A bad or ambiguous file raises `ValueError`.
    """
    names = (heading(text_column),) if text_column else HEADINGS[role]
    try:
        rows = _rows(path, names)
        head = list(islice(rows, _HEAD))
        _check_columns(head, names)
        has_ids = any(row.get("id") for row in head)
        for position, row in enumerate(chain(head, rows), 1):
            row = replace(row, id=_own_id(row) if has_ids else position)
            yield _with_text(row, names) if role == "text" else row
    except ValueError as error:
        raise ValueError(f"Cannot read {path.name}: {error}") from error


def _rows(path: Path, names: Sequence[str]) -> Iterator[Row]:
    suffix = path.suffix.lower()
    with path.open("rb") as file:
        if file.read(4) == b"PK\3\4":
            yield from workbook_rows(path, names)
            return
    with open_text(path) as stream:
        is_json = _JSON.match(stream.read(4096)) or suffix in (".json", ".jsonl", ".ndjson")
        stream.seek(0)
        if is_json:
            yield from json_rows(stream)
            return
        rest = lines(stream)
        head = list(islice(rest, _HEAD))
        delimiter = find_delimiter(head, names) or _DELIMITERS.get(suffix)
        if delimiter or names is not HEADINGS["text"]:
            yield from csv_rows(chain(head, rest), delimiter or ",", names)
        else:
            yield from plain_rows(chain(head, rest), head)


def _check_columns(head: list[Row], names: Sequence[str]) -> None:
    sound = [row for row in head if not row.error]
    if not head:
        raise ValueError("it has no rows.")
    if not sound and len(head) < _HEAD:
        raise ValueError(f"no row is readable. At {head[0].place}, {head[0].error}.")
    if sound and not any(name in row.cells for row in sound for name in names):
        raise no_such_column(names, sound[0].cells)
    for row in sound if names is HEADINGS["text"] else ():
        texts = {str(row.cells[name]): name for name in names if row.cells.get(name)}
        if len(texts) > 1 and "original_text" not in texts.values():
            raise ValueError(
                f"both {' and '.join(texts.values())} could be the problem's text. "
                "Choose one with --text-column."
            )


def _own_id(row: Row) -> str | int | None:
    id, text = row.find(HEADINGS["id"]), row.get("id")
    return id if isinstance(id, int) else text and _UNDECODED.sub("\ufffd", text)


def _with_text(row: Row, names: Sequence[str]) -> Row:
    """The row with its text under the surest heading, or with the reason why it has none."""
    text = next(filter(None, map(row.cells.get, names)), row.find(names))
    if not isinstance(text, str):
        text, error = "", "the row has no text" if text is None else "the row's text is no string"
    else:
        text, flaws = _UNDECODED.subn("\ufffd", text.strip())
        error = "the text has bytes that are not in the file's encoding" if flaws else ""
    return replace(
        row, cells={**row.cells, "original_text": text}, error=row.error or error or None
    )
