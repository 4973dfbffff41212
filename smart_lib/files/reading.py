"""The one reader of people's files. It tells the format from the content, then the name."""

import re
import shutil
import sys
import tempfile
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from smart_lib.files.decoding import lines, open_text
from smart_lib.files.json_rows import json_rows
from smart_lib.files.rows import (
    HAS_OBJECT,
    HEAD,
    HEADINGS,
    OBJECT,
    Row,
    Warn,
    heading,
    no_such_column,
)
from smart_lib.files.tables import table_rows
from smart_lib.files.tables.delimited import find_delimiter, split
from smart_lib.files.worksheets import plain_rows

STDIN = Path("-")
MAX_UNPACKED = 1_000_000_000  # bytes inside an .xlsx, .ods or .docx
_ZIP, _OLD_OFFICE = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_JSON = re.compile(r'[\s\ufeff]*(```\w*\s*)?(\{|\[\s*[{"\]])')
_MARKUP = re.compile(r"\s*(\{\\rtf|%PDF|MIME-Version|<(\?xml|!doctype|html|table))", re.IGNORECASE)
_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_UNDECODED = re.compile("[\ufffd\ud800-\udfff]")
_PICTURE = re.compile(f"{OBJECT}|DISPIMG\\(")  # the second is a picture in a cell, as WPS saves it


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


def read_rows(
    path: Path, role: str = "text", *, text_column: str | None = None, warn: Warn = warnings.warn
) -> Iterator[Row]:
    """Stream the rows of a file that has a column for `role`, one of `HEADINGS`.

    A bad row comes with its `error`. A bad or ambiguous file raises `ValueError`.
    """
    names = (heading(text_column),) if text_column else HEADINGS[role]
    try:
        rows = _rows(path, names, warn)
        head = list(islice(rows, HEAD))
        _check_columns(head, names)
        has_ids = any(row.get("id") for row in head)
        for position, row in enumerate(chain(head, rows), 1):
            row = replace(row, id=_own_id(row) if has_ids else position)
            yield _with_text(row, names) if role == "text" else row
    except ValueError as error:
        raise ValueError(f"Cannot read {path.name}: {error}") from error


def _rows(path: Path, names: Sequence[str], warn: Warn) -> Iterator[Row]:
    with path.open("rb") as file:
        magic = file.read(4)
    if magic == _ZIP and "word/" in _folders(path):
        from smart_lib.files.word import word_rows  # python-docx is slow to import

        return word_rows(path, names, warn)
    if magic in (_ZIP, _OLD_OFFICE):
        from smart_lib.files.tables.workbooks import workbook_rows

        return workbook_rows(path, names, warn)
    return _text_rows(path, names, warn)


def _folders(path: Path) -> set[str]:
    """The folders at the top of a zipped file, which tell a document from a workbook."""
    try:
        with zipfile.ZipFile(path) as package:
            parts = package.infolist()
    except zipfile.BadZipFile as error:
        raise ValueError("it is a workbook or a document that was cut short.") from error
    if sum(part.file_size for part in parts) > MAX_UNPACKED:
        raise ValueError(f"it unpacks to over the limit of {MAX_UNPACKED:,} bytes.")
    return {"".join(part.filename.partition("/")[:2]) for part in parts}


def _text_rows(path: Path, names: Sequence[str], warn: Warn) -> Iterator[Row]:
    suffix = path.suffix.lower()
    with open_text(path) as stream:
        start = stream.read(4096)
        stream.seek(0)
        if _MARKUP.match(start):
            raise ValueError("it is a PDF, RTF or web page. Save it as .docx, .xlsx or text.")
        if _JSON.match(start) or suffix in (".json", ".jsonl", ".ndjson"):
            yield from json_rows(stream, names)
            return
        rest = lines(stream)
        head = list(islice(rest, HEAD))
        delimiter = find_delimiter(head, names) or _DELIMITERS.get(suffix)
        if delimiter or names is not HEADINGS["text"]:
            delimiter = delimiter or ","
            yield from table_rows(split(chain(head, rest), delimiter), names, delimiter, warn)
        else:
            yield from plain_rows(chain(head, rest), head, warn)


def _check_columns(head: list[Row], names: Sequence[str]) -> None:
    sound = [row for row in head if not row.error]
    if not head:
        raise ValueError("it has no rows.")
    if not any(row.cells for row in head) and head[0].error and len(head) < HEAD:
        raise ValueError(f"no row is readable. At {head[0].place}, {head[0].error}.")
    if sound and not any(name in row.cells for row in head for name in names):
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
        error = HAS_OBJECT if _PICTURE.search(text) else error
    return replace(
        row, cells={**row.cells, "original_text": text}, error=row.error or error or None
    )
