"""How a worksheet is laid out, as far as its first lines tell."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from smart_lib.files.rows import ASKS, Line
from smart_lib.files.worksheets.lines import (
    Kind,
    breaks_off,
    count_numbers,
    has_stop,
    kind_of,
    marker_at,
    pieces,
)


@dataclass(frozen=True, slots=True)
class Style:
    """What the first lines say of the whole file."""

    asks: bool  # whether there are problems to tell a title from
    numbered: bool
    tight: bool  # whether a problem may follow its number with no space, as in 1.每盒
    paragraphs: bool  # whether blank lines part problems of several lines
    sentences: bool  # whether a problem's sentences have a line each
    full: float  # the length from which a line may have been cut to fit
    wrapped: bool  # whether several lines were
    punctuated: bool  # whether every problem that plainly ends does so with a stop

    @classmethod
    def of(cls, head: Sequence[Line]) -> "Style":
        """Judge the style from the first lines."""
        lines = [piece for _, text in head for piece in pieces(text or "")]
        texts = [text for text in lines if kind_of(text) is Kind.TEXT]
        markers = list(filter(None, map(marker_at, texts)))
        sure = [marker.typed for marker in markers if not marker.may_be_decimal]
        counted = [marker.number for marker in markers] == list(range(1, len(markers) + 1))
        asking = sum(bool(ASKS.search(text)) for text in texts)
        groups = [list(group) for filled, group in groupby(lines, bool) if filled]
        paragraphs = sum(bool(ASKS.search("".join(group[-2:]))) for group in groups)
        bare_question = any(
            has_stop(first) and not ASKS.search(first) and not count_numbers(second)
            for first, second in pairwise(texts)
            if ASKS.search(second) and not second.isascii()
        )
        full = max(20, 0.8 * max(map(len, texts), default=0))
        return cls(
            asks=asking > 0,
            numbered=2 * len(markers) >= asking if sure else counted and len(markers) > 2,
            tight=not sure or not all(typed[-1].isspace() for typed in sure),
            paragraphs=paragraphs > 1 and asking <= 0.9 * len(texts) and asking < 2 * len(groups),
            sentences=bare_question,
            full=full,
            wrapped=sum(len(text) >= full and breaks_off(text) for text in texts) > 1,
            punctuated=all(len(t) >= full or has_stop(t) or not ASKS.search(t) for t in texts),
        )
