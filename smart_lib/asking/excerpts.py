"""Text that can be cut up and rewritten, and still knows where each character was typed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from smart_lib.situation.graph import Span
from smart_lib.text.passage import Passage, Quantity
from smart_lib.text.reader import skim

STOPS = "，。？；！："  # wide, so that no stop looks like a decimal point
_WIDE, _NARROW = str.maketrans(",.?;!:", STOPS), str.maketrans(STOPS, ",.?;!:")
_NOTE = r"\([^()]*(?:[一-鿿]{3}|π)[^()]*\)"  # (得数保留整数): keep no decimals
_CLAUSE = re.compile(rf"(?:{_NOTE}|[^{STOPS}]+)[{STOPS}]*")


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Normalised text. A character that was put in, and never typed, has no place.

    >>> words = Excerpt.of(skim("买 4 盒要多少元"))
    >>> asked = "问：" + words.sub("要.*", "")
    >>> asked.text, asked.span
    ('问：买4盒', (0, 5))
    """

    text: str = ""
    places: tuple[Span | None, ...] = ()

    @classmethod
    def of(cls, passage: Passage) -> "Excerpt":
        """The whole of a passage."""
        text = list(passage.text.translate(_WIDE))
        for start, end in passage.clauses:
            text[start:end] = passage.text[start:end]
        return cls("".join(text), tuple(passage.locate((i, i + 1)) for i in range(len(text))))

    @classmethod
    def written(cls, words: "str | Excerpt", place: Span | None = None) -> "Excerpt":
        """Words of our own."""
        return cls(words, (place,) * len(words)) if isinstance(words, str) else words

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, cut: slice) -> "Excerpt":
        return Excerpt(self.text[cut], self.places[cut])

    def __add__(self, other: "str | Excerpt") -> "Excerpt":
        more = Excerpt.written(other)
        return Excerpt(self.text + more.text, self.places + more.places)

    def __radd__(self, other: str) -> "Excerpt":
        return Excerpt.written(other) + self

    @property
    def span(self) -> Span | None:
        """The typed characters that it came from."""
        typed = [place for place in self.places if place]
        return (min(typed)[0], max(typed)[1]) if typed else None

    @property
    def plain(self) -> str:
        """The text with its stops as `normalise` spells them."""
        return self.text.translate(_NARROW)

    @property
    def bare(self) -> "Excerpt":
        """A clause without its closing stops."""
        return self[: len(self.text.rstrip(STOPS))]

    @property
    def stop(self) -> str:
        """The first of a clause's closing stops, if it has any."""
        return self.text[len(self.bare) :][:1]

    def locate(self, span: Span | None) -> Span | None:
        """The typed characters behind a span of `text`."""
        return span and self[span[0] : span[1]].span

    def place_of(self, span: Span) -> Span:
        """The same, for words that are known to have been typed."""
        return self.locate(span) or (0, 0)

    def typed(self, number: Quantity) -> Quantity:
        """One of `quantities`, with its span in the typed text."""
        return replace(number, span=self.place_of(number.span))

    def hiding(self, typed: Span) -> "Excerpt":
        """The excerpt with one ■ in place of what came from a typed span."""
        inside = [i for i, at in enumerate(self.places) if at and typed[0] <= at[0] < typed[1]]
        return self.splice((inside[0], inside[-1] + 1), "■") if inside else self

    def covers(self, typed: Span) -> bool:
        """Whether the first character of a typed span is still here."""
        return any(place and place[0] <= typed[0] < place[1] for place in self.places)

    def search(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.text)

    def splice(self, span: Span, words: "str | Excerpt" = "") -> "Excerpt":
        """The excerpt with `words` in place of `span`."""
        return self[: span[0]] + words + self[span[1] :]

    def sub(self, pattern: str, words: "str | Excerpt" = "") -> "Excerpt":
        """The excerpt with `words` in place of every match."""
        changed = self
        for match in reversed(list(re.finditer(pattern, self.text))):
            changed = changed.splice(match.span(), words)
        return changed

    def clauses(self) -> list["Excerpt"]:
        """Each clause with its closing stops. A note in brackets is a clause of its own."""
        return [self[match.start() : match.end()] for match in _CLAUSE.finditer(self.text)]

    def quantities(self) -> list[Quantity]:
        """The numbers, read as a problem's are, with their spans in `text`."""
        passage = skim(self.text)
        return [replace(q, span=passage.locate(q.span)) for q in passage.quantities]

    def around(self, span: Span) -> tuple[str, str]:
        """What stands before and after a span, within its clause."""
        before, after = self.text[: span[0]], self.text[span[1] :]
        return re.split(f"[{STOPS}]", before)[-1], re.split(f"[{STOPS}]", after)[0]


def joined(clauses: Iterable[Excerpt]) -> Excerpt:
    """Clauses as one text. Any that has lost its stop gets a comma."""
    kept = [clause for clause in clauses if clause.bare]
    closed = (c if c.stop or c.search(f"^{_NOTE}$") else c + "，" for c in kept)
    return sum(closed, Excerpt())
