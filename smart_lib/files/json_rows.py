"""JSON arrays, JSON Lines and Math23K's back-to-back objects, read one row at a time."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TextIO

from smart_lib.files.rows import ASKS, HEADINGS, MAX_ROW, TOO_LONG, Row, heading

_DECODER = json.JSONDecoder(parse_float=str, parse_constant=str, strict=False)  # 0.1 stays exact
_GAP = re.compile(r"(?:[\s,\ufeff\x1a\x1e]+|(?://|#|```).*)*+")  # comments and Markdown fences too
_MEMBER = re.compile(r'\s*[{,]\s*"([^"]{0,100})"\s*:\s*')
_LIST = re.compile(r'\[\s*(?=[{"\[])')
_LISTS = {  # where an object keeps its rows: {"version": 1, "data": [...]}
    *("data", "problems", "questions", "items", "rows", "records", "examples"),
    *("predictions", "results"),
}
_RECORDED = ("id", "type", "status", "answer", "confidence", "right")  # a record's prediction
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


def json_rows(stream: TextIO, names: Sequence[str] = HEADINGS["text"]) -> Iterator[Row]:
    """Every row in order. One that is broken becomes an error, and the next is looked for.

    An object with a field in `names` is a row, whatever lists it also holds.
    """
    window, bare = _Window(stream), False
    while first := window.peek():
        if first == "[" and not bare:
            yield from _listed(window, {})
        elif first == "{" and _wraps_rows(window, names):
            yield from _wrapped(window, names)
        else:
            row = _next_row(window, None)
            bare |= not row.error  # from here on, a list is only a bad row
            yield row


def _wraps_rows(window: _Window, names: Sequence[str]) -> bool:
    try:
        members, end = _decode(window.text, window.at)
    except (ValueError, RecursionError):  # longer than the window, or with a broken row inside
        members, end = None, None
    if members is not None and not any(isinstance(value, list) for value in members.values()):
        return False
    before, at, found = _next_list(window.text, window.at, names)
    own = _row(0, members or before).cells
    texts = [own[name] for name in (*names, *HEADINGS["text"]) if name in own]
    if not found or (end and at > end) or any(isinstance(t, str) and ASKS.search(t) for t in texts):
        return False
    return all(isinstance(t, list) for t in texts) or _starts_with_row(window.text, at, names)


def _next_list(text: str, at: int, names: Sequence[str]) -> tuple[dict[str, Any], int, bool]:
    """An object's members up to its next list of rows, where they end, and if there is one."""
    members: dict[str, Any] = {}
    while member := _MEMBER.match(text, at):
        at, named = member.end(), heading(member[1]) in _LISTS
        if _LIST.match(text, at) and (named or _starts_with_row(text, at, names)):
            return members, at, True
        try:
            members[member[1]], at = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError):
            break
    return members, at, False


def _starts_with_row(text: str, at: int, names: Sequence[str]) -> bool:
    try:
        first, _ = _decode(text, opening.end() if (opening := _LIST.match(text, at)) else at)
    except (ValueError, RecursionError):
        return False
    return isinstance(first, dict) and any(heading(name) in names for name in first)


def _wrapped(window: _Window, names: Sequence[str]) -> Iterator[Row]:
    found = True
    while found:
        members, at, found = _next_list(window.text, window.at, names)
        window.move(at)
        if found:
            yield from _listed(window, members)
    if window.peek() == "}":
        window.move(window.at + 1)


def _listed(window: _Window, about: Mapping[str, Any]) -> Iterator[Row]:
    """The rows of a list. `about` is what the object around it has said so far."""
    window.move(window.at + 1)
    broken = False
    while (first := window.peek()) and first != "]":
        row = _next_row(window, about)
        broken = row.error is not None
        yield row
    if first:
        window.move(window.at + 1)
    elif not broken:
        yield Row(window.line, error="the file ends before its list does, so it was cut short")


def _next_row(window: _Window, about: Mapping[str, Any] | None) -> Row:
    line, start, in_list = window.line, window.at, about is not None
    try:
        value, end = _decode(window.text, start)
    except (ValueError, RecursionError) as error:
        reason = _explain(error, window)
        spread = re.match(r"\{\s*\n", window.text[start : start + 80])
        window.skip_past(_NEXT_ITEM if in_list else _NEXT_OBJECT if spread else _NEXT_LINE)
        return Row(line, error=reason)
    window.move(end)
    if about and "format" in about and isinstance(value, list):
        value = dict(zip(_RECORDED, value, strict=False), format=about["format"])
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
        return Row(line, {heading(name): cell for name, cell in value.items()}, own=value)
    if isinstance(value, str):
        return Row(line, {"text": value})
    return Row(line, error="the row is neither a JSON object nor a string")
