"""Opening a text file whose encoding nobody has told us."""

import codecs
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from smart_lib.files.rows import MAX_ROW, Line

_BLOCK = 1 << 16
_MARKS = {  # UTF-32 first: its mark begins with UTF-16's
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
    (codecs.BOM_UTF8,): "utf-8-sig",
}
_UNMARKED = ("utf-8", "gb18030", "utf-16-le", "utf-16-be", "cp950")  # cp950 is Big5
_COMMON = '，。？的了一是有多少每题題答\n,"'  # no file of problems goes far without these
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as .xlsx or CSV",
    b"\x1f\x8b": "compressed. Unpack it first",
    b"%PDF": "a PDF. Copy its problems into a text file",
}


def open_text(path: Path) -> TextIO:
    """The file as text, with every line ending as "\\n" and every bad byte as U+FFFD."""
    with path.open("rb") as file:
        sample = file.read(_BLOCK)
        for magic, what in _NOT_TEXT.items():
            if sample.startswith(magic):
                raise ValueError(f"it is {what}.")
        while sample.isascii() and b"\0" not in sample and (more := file.read(_BLOCK)):
            sample = more
    return path.open(encoding=_encoding(sample), errors="replace")


def _encoding(sample: bytes) -> str:
    for marks, encoding in _MARKS.items():
        if sample.startswith(marks):
            return encoding

    def sense(encoding: str) -> int:
        text = codecs.getincrementaldecoder(encoding)("replace").decode(sample)
        flawless = "\ufffd" not in text and "\0" not in text
        if flawless and encoding == "utf-8":
            return _BLOCK
        return sum(map(text.count, _COMMON)) + flawless - text.count("\0")

    best = max(_UNMARKED, key=sense)
    text = sample.decode(best, "replace")
    if text.count("\ufffd") + text.count("\0") > 2 + len(text) / 10:
        raise ValueError("it is not text in UTF-8, UTF-16, GB18030 or Big5. Save it as UTF-8.")
    return best


def lines(stream: TextIO) -> Iterator[Line]:
    """Numbered lines. One that is too long is passed over without being held in memory."""
    for number, line in enumerate(iter(lambda: stream.readline(MAX_ROW + 1), ""), 1):
        too_long = len(line) > MAX_ROW
        while too_long and line and not line.endswith("\n"):
            line = stream.readline(MAX_ROW)
        if not line.startswith("```"):  # the fence around what was copied from a chat
            yield number, None if too_long else line.strip("\ufeff\x1a")
