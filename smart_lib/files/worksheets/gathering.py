"""Gathering the lines of a worksheet into problems."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from smart_lib.files.rows import ASKS, MAX_ROW, Line, Warn
from smart_lib.files.worksheets.lines import (
    PART_STYLES,
    Kind,
    Marker,
    breaks_off,
    count_numbers,
    has_stop,
    is_finished,
    is_title,
    kind_of,
    marker_at,
    names_a_paper,
    pieces,
)
from smart_lib.files.worksheets.style import Style

# What no problem starts with.
_TAIL = re.compile(r"[，,。？?、；)）”%/的].*|[.．]\d*.?|[(（][^()（）]*[)）]。?")
_FOLLOW_UP = re.compile(r"如果|若|那么|照这样|其中|这时|[还再又]")  # if, then, at this rate, ...
_WORKED = re.compile(r"[^，？?]{0,80}[\d)）%xX]\s*[=＝≈]\s*\d[^？?]*(?<![，,])")  # 60×3=180（千米）
_ANSWER = re.compile(r"[【\[]?(?:参考)?答案?[】\]:：]+\s*(.*\d.*)")


@dataclass(slots=True)
class Draft:
    """A problem whose lines are still being gathered."""

    line: int
    text: str
    marker: Marker | None = None
    in_turn: bool = False  # whether its number is the one that was due
    in_key: bool = False  # whether it stands among the answers at the back
    parts: int = 0
    doubt: str | None = None
    stray: int | None = None  # the line of a lone number or a picture just outside it
    answer: str | None = None
    replied: bool = False  # whether its solution has begun
    gap: bool = False  # whether a blank line follows it

    @property
    def asks(self) -> bool:
        return bool(ASKS.search(self.text[-1000:]))

    @property
    def is_title(self) -> bool:
        if self.marker or not is_title(self.text):
            return False
        return names_a_paper(self.text) or self.text.isascii()

    @property
    def is_midway(self) -> bool:
        return breaks_off(self.text) and not self.is_title and not self.replied


class Gatherer:
    """Takes a worksheet a line at a time, and gives up each problem once the next has begun."""

    def __init__(self, style: Style, unit: str) -> None:
        self.style, self.unit = style, unit
        self.open: Draft | None = None
        self.number = 0  # of the last problem
        self.stray: int | None = None
        self.in_key = self.started = False
        self.top: set[str] = set()  # the lines above the first problem, which each page may repeat
        self.width = 0  # of the last line
        self.hangs = False  # whether this line is indented, as a wrapped one is
        self.notes: list[str] = []

    def problems(self, lines: Iterable[Line], warn: Warn) -> Iterator[Draft]:
        for line, raw in lines:
            for text in ["…" * (MAX_ROW + 1)] if raw is None else pieces(raw):
                before, self.hangs = self.open, (raw or "").startswith((" ", "\u3000"))
                self._take(line, text)
                if before and before is not self.open:
                    yield before
                while self.notes:  # after what came before, so that warnings are in order
                    warn(self.notes.pop())
        yield from [self.open] if self.open else []

    def _take(self, line: int, text: str) -> None:
        kind, problem = kind_of(text), self.open
        if kind is Kind.BLANK:
            if problem:
                problem.gap = True
        elif len(text) > MAX_ROW or (not self.style.asks and kind is Kind.FIGURE):
            self.open = Draft(line, text)
        elif kind is Kind.PAGE or (self.started and text in self.top):
            self.notes.append(f"Took {self.unit} {line} for a page's header or footer: {text!r}.")
        elif kind in (Kind.FIGURE, Kind.PICTURE):
            self._take_stray(line, text, kind)
        elif kind is Kind.REPLY:
            if problem:
                found = None if ASKS.search(text) else _ANSWER.fullmatch(text)
                problem.replied, problem.answer = True, found[1] if found else problem.answer
        elif kind is Kind.TEXT or (problem and problem.is_midway and not names_a_paper(text)):
            self._take_text(line, text)
        else:
            self.open, self.in_key = None, self.in_key or (kind is Kind.KEY and self.started)
            what = "the start of the answers" if kind is Kind.KEY and self.started else "a title"
            self.notes.append(f"Took {self.unit} {line} for {what}: {text!r}.")
        if not self.started and (kind is Kind.HEADING or (self.open and self.open.is_title)):
            self.top.add(text)

    def _take_stray(self, line: int, text: str, kind: Kind) -> None:
        problem = self.open
        inside = problem and not problem.is_title and not problem.replied
        if problem and inside and kind is Kind.PICTURE:
            problem.text += text
        elif problem and inside and (problem.is_midway or not problem.asks):
            problem.doubt = problem.doubt or (
                f"{self.unit} {line} holds only {text!r}, which may be a page number or part of a "
                "stacked fraction. Delete it, or write the fraction as 1/4"
            )
            problem.text += f" {text} "
            return
        else:
            what = f"a page number: {text!r}" if kind is Kind.FIGURE else "a decoration"
            self.notes.append(f"Took {self.unit} {line} for {what}.")
        self.stray = line
        if problem:
            problem.stray = line

    def _take_text(self, line: int, text: str) -> None:
        problem, marker = self.open, marker_at(text)
        if problem and self._is_solution(problem, text, marker):
            problem.replied = True
        elif problem and marker and _is_part(problem, marker):
            problem.parts = marker.number
            self._add(problem, line, text)
        elif marker and self._is_number(marker, text):
            follows = marker.number == self.number + 1 and bool(problem and problem.asks)
            self._begin(line, text.removeprefix(marker.typed), marker).in_turn = follows
            self.number = marker.number
        elif problem and self._continues(problem, text):
            self._add(problem, line, text)
        else:
            begun = self._begin(line, text, None)
            if problem and problem.is_midway and not problem.gap and not is_title(problem.text):
                begun.doubt = (
                    f"{self.unit} {problem.line} has no end, so this may be the rest of it. "
                    "Join the lines, or number the problems"
                )
        self.started |= bool(self.open and (self.open.marker or self.open.asks))
        self.width, self.stray = len(text), None

    def _begin(self, line: int, text: str, marker: Marker | None) -> Draft:
        self.in_key &= not (self.open and self.open.asks)
        self.open = Draft(line, text, marker, in_key=self.in_key, stray=self.stray)
        return self.open

    def _add(self, problem: Draft, line: int, text: str) -> None:
        if problem.text[-1:].isdecimal() and text[0].isdecimal() and not self.hangs:
            problem.doubt = problem.doubt or (
                f"a break before {self.unit} {line} falls between two digits, which may be one "
                "number, two numbers or a stacked fraction. Join the lines"
            )
        problem.text += text
        problem.replied = problem.gap = False

    def _is_solution(self, problem: Draft, text: str, marker: Marker | None) -> bool:
        same = marker and problem.marker and marker.style == problem.marker.style
        if marker and same and not marker.may_be_decimal:
            return False
        if _WORKED.fullmatch(text) and not _TAIL.fullmatch(text) and not ASKS.search(text):
            return problem.replied or is_finished(problem.text)
        if same or problem.gap or text.endswith(("?", "？")) or (marker and problem.parts):
            return False
        return problem.replied and problem.marker is not None

    def _is_number(self, marker: Marker, text: str) -> bool:
        """Whether a line starts with a problem's number, and not with 2.5元 (2.5 yuan)."""
        problem, is_due = self.open, marker.number == self.number + 1
        if not self.style.numbered:
            return False
        if problem and (problem.is_midway or not problem.text):
            is_foreign = problem.marker and problem.marker.style != marker.style
            if marker.before_digit or (not is_due and (is_foreign or text == marker.typed)):
                return False
        if marker.may_be_decimal and problem and problem.marker and not problem.asks:
            return is_due and self.style.tight
        return not marker.may_be_decimal or is_due or self.style.tight

    def _continues(self, problem: Draft, text: str) -> bool:
        """Whether a line with no number of its own belongs to the problem in hand."""
        if len(problem.text) > MAX_ROW or problem.replied or problem.is_title:
            return False
        if not problem.text or _TAIL.fullmatch(text) or problem.text.endswith(tuple("，,、；")):
            return True
        if problem.gap:
            return bool(problem.marker) and (problem.is_midway or not problem.asks)
        held = problem.marker is not None or self.style.paragraphs
        was_cut = self.width >= self.style.full
        if problem.is_midway:
            return held or was_cut or _completes(problem.text, text)
        if not problem.asks:
            return held or (was_cut if self.style.wrapped else self.style.sentences)
        if is_title(text) and (has_stop(problem.text) or names_a_paper(text)):
            return False
        if has_stop(problem.text):
            was_cut &= self.style.wrapped
            return (was_cut or _leans(text)) if held else was_cut and bool(_FOLLOW_UP.match(text))
        # The question may only lack its mark, or may go on: 多少 / 元？ (how many / yuan?)
        is_tail = len(text) < self.style.full and not count_numbers(text)
        if was_cut:
            return held or is_tail or (self.style.wrapped and self.style.punctuated)
        return (
            problem.marker is not None
            or (held and _leans(text))
            or (is_tail and not is_title(text))
        )


def _leans(text: str) -> bool:
    """Whether a line could not be a problem by itself."""
    return bool(_FOLLOW_UP.match(text)) or count_numbers(text) < 2


def _completes(start: str, text: str) -> bool:
    """Whether a line finishes the sentence that a short line began."""
    if is_title(start) and not count_numbers(start):
        return (_leans(text) or text[0].isdecimal()) and not is_title(text)
    return _leans(text) or is_title(start) or start[-1].isdecimal() or text[0].isdecimal()


def _is_part(problem: Draft, marker: Marker) -> bool:
    """Whether (2) is the second question of the problem in hand, and not problem 2."""
    if marker.style not in PART_STYLES or problem.is_title:
        return False
    if problem.marker:
        return marker.style != problem.marker.style and marker.number <= problem.parts + 1
    is_stem = not problem.asks and count_numbers(problem.text) > 0
    return marker.number == problem.parts + 1 and (is_stem or problem.parts > 0)
