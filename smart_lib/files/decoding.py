"""Opening a text file whose encoding nobody has told us."""

from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from smart_lib.files.rows import MAX_ROW, Line

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5")
_AS_WINDOWS = {"Big5": "cp950"}  # Python's plain Big5 has other signs for ／, ～ and ￥


def open_text(path: Path) -> TextIO:
    """The file as text, with every line ending as "\\n" and every bad byte as U+FFFD."""
    import chardet  # slow to import, and a single problem needs no file

    with path.open("rb") as file:
        sample = file.read(chardet.DEFAULT_MAX_BYTES)
    found = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    if not (name := found["encoding"]):
        raise ValueError(f"it is not text but {found['mime_type']}. Save it as text or .xlsx.")
    return path.open(encoding=_AS_WINDOWS.get(name, name), errors="replace")


def lines(stream: TextIO) -> Iterator[Line]:
    """Numbered lines. One that is too long is passed over without being held in memory."""
    for number, line in enumerate(iter(lambda: stream.readline(MAX_ROW + 1), ""), 1):
        too_long = len(line) > MAX_ROW
        while too_long and line and not line.endswith("\n"):
            line = stream.readline(MAX_ROW)
        if not line.startswith("```"):  # the fence around what was copied from a chat
            yield number, None if too_long else line.strip("\ufeff\x1a")
