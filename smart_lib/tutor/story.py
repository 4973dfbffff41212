"""The words of a problem, as the tutor needs them: its clauses, and its numbers as written."""

import re
from bisect import bisect_left
from contextlib import suppress
from fractions import Fraction

from smart_lib.situation.graph import Goal, Span, Style
from smart_lib.text.limits import Unreadable
from smart_lib.text.normalising import normalise
from smart_lib.text.passage import Quantity
from smart_lib.text.quantities import find_quantities
from smart_lib.text.questions import question_words

_BREAK = re.compile(r"[,?;!#]|\.(?![0-9])|(?<![0-9])[.:]|(?<![(/])\([0-9]\)(?![/)班])")
_BRACKETED_FRACTION = re.compile(r"\(\(?([0-9]+)\)?/\(?([0-9]+)\)?\)")
# What only joins a question to the last clause, or turns to the reader: "then", "do you know".
_ADDRESS = re.compile(
    "^(?:那么|那|则|请问|问(?!题)|试?求|你知道|请你|你能|帮.{1,3}(?=算)|算一?[算下出]|计算一下|照这样计算|\\))+"
)

_WANTS_A_FRACTION = re.compile("最简分数|[化写][成为作]分数|用分数")
_WANTS_A_DECIMAL = re.compile(r"小数|[0-9]\.[0-9]|[元%]")


class Story:
    """A text in its normalised spelling. A span counts the text as typed, and a place `text`."""

    def __init__(self, original: str) -> None:
        self.text, self._offsets = normalise(original)
        self.quantities: list[Quantity] = []  # in the units that the text writes
        with suppress(Unreadable):
            self.quantities = find_quantities(self.text)
        self._asking = [question.span for question in question_words(self.text)]
        self._breaks = [match.span() for match in _BREAK.finditer(self.text)]

    def place(self, span: Span) -> Span:
        """The same characters in `text`."""
        return bisect_left(self._offsets, span[0]), bisect_left(self._offsets, span[1])

    def span(self, place: Span) -> Span:
        """The inverse of `place`."""
        return self._offsets[place[0]], self._offsets[place[1] - 1] + 1

    def clause(self, place: int) -> Span:
        """The place of the clause that holds this character."""
        start = max((end for _, end in self._breaks if end <= place), default=0)
        return start, min((at for at, _ in self._breaks if at >= place), default=len(self.text))

    def question(self, span: Span | None) -> tuple[str, str, str]:
        """The clause that asks: what comes before the words of `span`, those words, and after."""
        if span is None:
            return "", "", ""
        left, right = self.place(span)
        within = [asking for asking in self._asking if left <= asking[0] < right]
        left, right = within[-1] if within else (left, right)
        start, end = self.clause(left)[0], self.clause(max(left, right - 1))[1]
        if self.text.endswith(
            ("后,", "时,"), right, end + 1
        ):  # 几年后，… (after how many years, …)
            end = self.clause(end + 1)[1]
        before = _ADDRESS.sub("", self.text[start:left].rpartition("请问")[2])
        return unbracketed(before), self.text[left:right], unbracketed(self.text[right:end])

    def numbers(self, span: Span | None) -> list[Quantity]:
        """The quantities that `span` touches."""
        start, end = self.place(span) if span else (0, 0)
        return [q for q in self.quantities if q.span[0] < end and start < q.span[1]]

    def masked(self, place: Span) -> str:
        """A part of `text`, with # for each number that is data and each word that asks."""
        data = [q.span for q in self.quantities if not q.optional or self.text[q.span[0]].isdigit()]
        characters = list(self.text)
        for start, end in (*data, *self._asking):
            characters[start:end] = ["#", *[""] * (end - start - 1)][: end - start]
        return _ADDRESS.sub("", "".join(characters[slice(*place)]))

    def masked_words(self, span: Span | None) -> str:
        """The same for a span."""
        return self.masked(self.place(span)) if span else ""


def style_of(answer: Fraction, goal: Goal, text: str) -> Style:
    """How an answer is written. A story told in fractions gives 9/20, and not 0.45."""
    if goal.style != "number" or goal.rounding or answer.denominator == 1:
        return goal.style
    text = normalise(text)[0]
    if not goal.unit and re.search("的多少(?![倍钱])", text) and abs(answer) < 1:  # a share
        return "percent" if "%" in text and (1000 * answer).denominator == 1 else "fraction"
    in_fractions = re.search(r"[0-9)]/[0-9(]|分之", text) and not _WANTS_A_DECIMAL.search(text)
    wanted = _WANTS_A_FRACTION.search(text) or (in_fractions and abs(answer) < 1)
    return "fraction" if wanted else "number"


def unbracketed(words: str) -> str:
    """Words as a working quotes them, with no brackets round a fraction."""
    return _BRACKETED_FRACTION.sub(r"\1/\2", words).replace('"', "").replace(",", "，")
