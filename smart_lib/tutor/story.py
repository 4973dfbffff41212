"""The words of a problem, as the tutor needs them: its clauses, and its numbers as written."""

import re
from bisect import bisect_left
from contextlib import suppress

from smart_lib.situation.graph import Span
from smart_lib.text.limits import Unreadable
from smart_lib.text.normalising import normalise
from smart_lib.text.passage import Quantity
from smart_lib.text.quantities import find_quantities

_BREAK = re.compile(r"[,?;!#]|\.(?![0-9])|(?<![0-9])[.:]|\([0-9]\)(?![/)班])")


class Story:
    """A text in its normalised spelling. Spans given to it count the text as it was typed."""

    def __init__(self, original: str) -> None:
        self.original = original
        self.text, self._offsets = normalise(original)
        self.quantities: list[Quantity] = []  # in the units that the text writes
        with suppress(Unreadable):
            self.quantities = find_quantities(self.text)
        self._breaks = [match.span() for match in _BREAK.finditer(self.text)]

    def place(self, span: Span) -> Span:
        """The same characters in `text`."""
        return bisect_left(self._offsets, span[0]), bisect_left(self._offsets, span[1])

    def typed(self, place: Span) -> Span:
        """The inverse of `place`."""
        return self._offsets[place[0]], self._offsets[place[1] - 1] + 1

    def clause(self, place: Span) -> Span:
        """The clause of `text` that holds these characters."""
        start = max((end for _, end in self._breaks if end <= place[0]), default=0)
        return start, min((at for at, _ in self._breaks if at >= place[1]), default=len(self.text))

    def numbers(self, span: Span | None) -> list[Quantity]:
        """The quantities that `span` touches."""
        start, end = self.place(span) if span else (0, 0)
        return [q for q in self.quantities if q.span[0] < end and start < q.span[1]]

    def masked(self, start: int, end: int) -> str:
        """A part of `text`, with # for each number that is data: 每小时行# (# an hour)."""
        text = self.text[start:end]
        for quantity in reversed(self.quantities):
            left, right = quantity.span[0] - start, quantity.span[1] - start
            wording = quantity.optional and not self.text[quantity.span[0]].isdigit()
            if left >= 0 and right <= end - start and not wording:
                text = f"{text[:left]}#{text[right:]}"
        return text
