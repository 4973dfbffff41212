"""JSON arrays, JSON Lines and Math23K's back-to-back objects, read one row at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from smart_lib.files.rows import MAX_ROW, TOO_LONG, Row, heading

_DECODER = json.JSONDecoder(parse_float=str, parse_constant=str, strict=False)  # 0.1 stays exact
_GAP = re.compile(r"(?:[\s,\ufeff\x1a\x1e]+|(?://|#|```).*)*+")  # comments and Markdown fences too
_WRAPPER = re.compile(  # {"version": 1, "data": [ ...
    r'\{[^\[]{0,2000}?"(data|problems|questions|items|rows|records|examples|predictions|results)"'
    r'\s*:\s*(?=\[\s*[{"])',
    re.IGNORECASE,
)
_NEXT_LINE = re.compile(r"\n")
_NEXT_OBJECT = re.compile(r"\n(?=\{)")
_NEXT_ITEM = re.compile(r"[}\n]\s{0,80},?\s{0,80}(?=\{)")


class _Window:
    """The next stretch of a stream: always more than one row's worth, never the whole file."""

    def __init__(self, stream: TextIO) -> None:
        self.stream, self.text, self.at, self.line = stream, "", 0, 1
        self.move(0)

    def move(self, to: int) -> None:
        self.line += self.text.count("\n", self.at, to)
        self.at = to
        if len(self.text) - to <= MAX_ROW and (more := self.stream.read(MAX_ROW + 1)):
            self.text, self.at = self.text[to:] + more, 0

    def peek(self) -> str:
        """The first character after any spaces and commas, or "" at the end."""
        while (gap := _GAP.match(self.text, self.at)) and gap[0]:
            self.move(gap.end())
        return self.text[self.at : self.at + 1]

    def skip_past(self, pattern: re.Pattern[str]) -> None:
        while not (found := pattern.search(self.text, self.at)) and self.at < len(self.text):
            self.move(min(len(self.text), self.at + MAX_ROW // 2))
        self.move(found.end() if found else self.at)


def json_rows(stream: TextIO) -> Iterator[Row]:
    """Every row in order. One that is broken becomes an error, and the next is looked for."""
    window = _Window(stream)
    window.peek()
    if wrapped := _WRAPPER.match(window.text, window.at):
        window.move(wrapped.end())
    in_array = bare = broken = False
    while first := window.peek():
        if first == ("]" if in_array else "[") and not bare:
            if in_array and wrapped:
                return
            in_array = not in_array
            window.move(window.at + 1)
        else:
            row = _next_row(window, in_array)
            broken = row.error is not None
            bare |= not (in_array or broken)  # from here on, a list is only a bad row
            yield row
    if in_array and not broken:
        yield Row(window.line, error="the file ends before its list does, so it was cut short")


def _next_row(window: _Window, in_array: bool) -> Row:
    line, start = window.line, window.at
    try:
        value, end = _decode(window.text, start)
    except (ValueError, RecursionError) as error:
        reason = _explain(error, window)
        spread = re.match(r"\{\s*\n", window.text[start : start + 80])
        window.skip_past(_NEXT_ITEM if in_array else _NEXT_OBJECT if spread else _NEXT_LINE)
        return Row(line, error=reason)
    window.move(end)
    return Row(line, error=TOO_LONG) if end - start > MAX_ROW else _row(line, value)


def _decode(text: str, start: int) -> tuple[Any, int]:
    """Forgives a comma after an object's last value, which editing by hand often leaves."""
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        if not (closing := re.compile(r",?\s*\}").match(text, error.pos)):
            raise
        mended = text[start : closing.end() - 1].rstrip().removesuffix(",") + "}"
        return _DECODER.decode(mended), closing.end()


def _explain(error: Exception, window: _Window) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return "the row nests too deeply, or holds a number with thousands of digits"
    runs_on = error.msg.startswith("Unterminated") or error.pos - window.at >= MAX_ROW
    if runs_on and len(window.text) - window.at > MAX_ROW:
        return TOO_LONG
    return f"the row is not valid JSON ({error.msg.removesuffix(' at')})"


def _row(line: int, value: Any) -> Row:
    if isinstance(value, dict):
        return Row(line, {heading(name): cell for name, cell in value.items()})
    if isinstance(value, str):
        return Row(line, {"text": value})
    return Row(line, error="the row is neither a JSON object nor a string")
