"""A problem as a story and the parts that ask something of it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from smart_lib.asking.excerpts import STOPS, Excerpt, joined
from smart_lib.asking.kinds import Kind, clocks_in, kinds_of, sentence_end
from smart_lib.situation.graph import Span
from smart_lib.text.passage import Passage, Quantity, Unit
from smart_lib.text.questions import question_words

CLOCK = Unit("时刻", "clock")  # of a time of day

SUPPOSE = "^(?:如果?|若|假如|假设|要是)"
# The line for the pupil's answer, and "what other questions can you ask?"
_FOR_THE_PUPIL = "(?<=？)(?:答：|[^0-9？]*提[^0-9？]*问题)[^0-9]*$"
_RUN_ON = f"(?:几|多少)[^{STOPS}后]{{1,4}}?(?=还[剩余](?:多少|几))"  # two questions with no comma


@dataclass(frozen=True, slots=True)
class Part:
    """One thing that a problem asks, with the clauses that belong to it alone."""

    kind: Kind  # an "echo" repeats the question before it: 6盒呢 (and six boxes?)
    conditions: tuple[Excerpt, ...]
    question: Excerpt  # the clause that asks, without its stop
    after: tuple[Excerpt, ...]
    span: Span | None  # the typed words that ask
    item: int = 0  # the numbered item that it stands in, if any
    sibling: bool = False  # a further thing in the same list: the 球 of 球拍和球各多少元

    @property
    def text(self) -> Excerpt:
        """The part as a problem of its own."""
        return self.asking(self.question)

    def asking(self, question: Excerpt) -> Excerpt:
        """The same problem with another question."""
        goes_on = self.after and not self.after[0].search(r"^\(") and self.after[-1].stop == "？"
        return joined((*self.conditions, question + ("，" if goes_on else "？"), *self.after))


@dataclass(frozen=True, slots=True)
class Problem:
    """What is told to all the parts, and the parts in order."""

    text: str  # as typed
    story: tuple[Excerpt, ...]
    parts: tuple[Part, ...]
    numbers: tuple[Quantity, ...]  # those that are surely data, and clocks, with typed spans

    def numbers_in(self, *excerpts: Excerpt) -> list[Quantity]:
        return [q for q in self.numbers if any(excerpt.covers(q.span) for excerpt in excerpts)]


def divide(passage: Passage, labels: Sequence[Span] = ()) -> Problem:
    """Cut a passage into its story and its parts. `labels` are those of its numbered items."""
    whole = Excerpt.of(passage).sub(_FOR_THE_PUPIL)
    if first := whole.search(_RUN_ON):
        whole = whole.splice((first.end(), first.end()), "，")
    clauses = whole.clauses()
    items = [bisect_right(labels, clause.span or (0, 0)) for clause in clauses]
    clauses = _with_shared_verb(clauses, items)
    kinds = kinds_of(clauses, items)
    asking = {item for item, kind in zip(items, kinds, strict=True) if kind}
    story: list[Excerpt] = []
    waiting: list[Excerpt] = []
    parts: list[Part] = []
    for place, (clause, item, kind) in enumerate(zip(clauses, items, kinds, strict=True)):
        if kind and (parts or kind != "echo"):
            shared = 0 if parts or item else _first_supposition(waiting)
            story += waiting[:shared]
            question = clause.bare
            parts.append(Part(kind, (*waiting[shared:],), question, (), question.span, item))
            waiting = []
        elif item not in asking:
            story.append(clause)
        elif not (parts and parts[-1].item == item and _trails(clauses, items, kinds, place)):
            waiting.append(clause)
        elif not question_words(clause.plain):
            parts[-1] = replace(parts[-1], after=(*parts[-1].after, clause))
    return Problem(passage.original, tuple(story), tuple(parts), _numbers(passage, whole))


def _with_shared_verb(clauses: list[Excerpt], items: Sequence[int]) -> list[Excerpt]:
    """In 求：(1)它的周长；(2)它的面积 (find its perimeter, its area), each item asks."""
    lead = [clause for clause, item in zip(clauses, items, strict=True) if not item]
    if not (lead and any(items) and lead[-1].bare.search("(?:求|计算)$")):
        return clauses
    lasts = {item: place for place, item in enumerate(items) if item}.values()
    return [
        "求" + clause if place in lasts and not question_words(clause.plain) else clause
        for place, clause in enumerate(clauses)
    ]


def _trails(
    clauses: Sequence[Excerpt], items: Sequence[int], kinds: Sequence[Kind | None], place: int
) -> bool:
    """Whether a clause goes with the question before it, and not with one to come."""
    coming = [i for i in range(place, len(clauses)) if kinds[i] and items[i] == items[place]]
    asked = max(i for i in range(place) if kinds[i])
    note = clauses[place].bare.search(r"^\(.*\)$")
    return not coming or bool(note) or place <= sentence_end(clauses, asked)


def _first_supposition(clauses: Sequence[Excerpt]) -> int:
    """Where the story ends, and an "if" for the first question alone begins."""
    opens = max((i + 1 for i, c in enumerate(clauses) if c.stop not in ("，", "：")), default=0)
    ifs = (i for i in range(max(opens, 1), len(clauses)) if clauses[i].search(SUPPOSE))
    return next(ifs, len(clauses))


def _numbers(passage: Passage, whole: Excerpt) -> tuple[Quantity, ...]:
    clocks = [span for clock in clocks_in(whole) if (span := whole.locate(clock.span()))]
    firm = [replace(q, span=passage.locate(q.span)) for q in passage.quantities if not q.optional]
    apart = [q for q in firm if all(q.span[1] <= a or b <= q.span[0] for a, b in clocks)]
    return (*apart, *(Quantity(Fraction(0), "number", span, CLOCK) for span in clocks))
