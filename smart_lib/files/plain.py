"""Plain text as teachers type it: a problem to a line or to a paragraph, numbered or not."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from smart_lib.files.rows import MAX_ROW, TOO_LONG, Line, Row

# Ways to number a problem. A file keeps to one, so that "(1)" under "3." is a part of problem 3.
_NUMBERINGS = (
    re.compile(r"(\d{1,6})\s*[.．、)）]\s*"),
    re.compile(r"[(（\[【]\s*(\d{1,6})\s*[)）\]】][.．、]?\s*"),
    re.compile(r"(?:第|例|题目?)\s*(\d{1,6})\s*(?:题[.．、:：\s]|[.．、:：\s])\s*"),  # No., Example
    re.compile(r"(\d{1,6})\t\s*"),
)
_ASKS = re.compile(r"[?？]|多少|几|幾|求|[(（]\s*[)）]|__")  # how many, find, a blank
_STOP = re.compile(r"[?？。．.!！)）_]$")
_SENTENCE = re.compile(r"[，,。．!！]|\.$")
_MAX_TITLE = 60


@dataclass(frozen=True, slots=True)
class _Layout:
    numbering: re.Pattern[str] | None
    wrapped: bool  # whether a problem may run over several lines
    titled: bool  # whether there are problems enough to tell a title from


def plain_rows(lines: Iterable[Line], head: Sequence[Line]) -> Iterator[Row]:
    """The problems in `lines`, whose layout is judged from the first few, `head`."""
    layout, started = _layout([(text or "").strip() for _, text in head]), False
    for line, number, text in _blocks(lines, layout):
        if len(text) > MAX_ROW:
            yield Row(line, error=TOO_LONG)
        elif (
            number is None and layout.titled and _is_title(text) and (layout.wrapped or not started)
        ):
            warnings.warn(f"Took line {line} for a title: {text!r}.", stacklevel=1)
        else:
            started = True
            yield Row(line, {"text": text} | ({"id": number} if layout.numbering else {}))


def _is_title(text: str) -> bool:
    return len(text) <= _MAX_TITLE and not _ASKS.search(text) and not _SENTENCE.search(text)


def _layout(head: list[str]) -> _Layout:
    filled = [text for text in head if text]
    asking = sum(bool(_ASKS.search(text)) for text in filled)
    paragraphs = [list(group) for is_filled, group in groupby(head, bool) if is_filled]
    ends_asking = sum(bool(_ASKS.search("".join(p[-2:]))) for p in paragraphs)
    wrapped = ends_asking > 1 and asking <= 0.75 * len(filled) and asking < 2 * len(paragraphs)
    for index, text in enumerate(filled[:10]):
        for numbering in _NUMBERINGS:
            if numbering.match(text) and _numbers_problems(numbering, filled[index:], asking):
                return _Layout(numbering, wrapped=True, titled=True)
    return _Layout(None, wrapped, titled=asking > 0)


def _numbers_problems(numbering: re.Pattern[str], texts: list[str], asking: int) -> bool:
    """Whether these are numbers, and not the starts of decimals such as 1.5千克 (1.5 kg)."""
    found = [match for text in texts if (match := numbering.match(text))]
    numbers = [int(match[1]) for match in found]
    if not all(map(_may_be_decimal, found)):
        return 2 * len(found) >= asking
    return len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))


def _may_be_decimal(match: re.Match[str]) -> bool:
    return match[0][-1] in ".．" and match.string[match.end() : match.end() + 1].isdigit()


def _blocks(lines: Iterable[Line], layout: _Layout) -> Iterator[tuple[int, int | None, str]]:
    """Each problem's first line, its number and its text."""
    start, number, last, block = 0, None, 0, ""
    for line, raw in lines:
        text = "…" * (MAX_ROW + 1) if raw is None else raw.strip()
        match = layout.numbering.match(text) if layout.numbering else None
        if match and _may_be_decimal(match) and int(match[1]) != last + 1:
            match = None
        if block and (match or raw is None or not _continues(block, text, layout)):
            yield start, number, block
            block = ""
        if not block:
            start, number = line, int(match[1]) if match else None
            last = number or last
        block += text[match.end() :] if match else text
    if block:
        yield start, number, block


def _continues(block: str, text: str, layout: _Layout) -> bool:
    if not text or len(block) > MAX_ROW:
        return False
    if block.endswith(("，", "、", "；")):
        return True
    is_part = layout.numbering and _NUMBERINGS[1].match(text)
    finished = _STOP.search(block[-1:]) and _ASKS.search(block[-100:])
    return layout.wrapped and bool(is_part or not finished)
