"""Leaving out of a story what is only there for its other questions.

Models learn from problems in which every number counts, so an idle one misleads them.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from smart_lib.asking.excerpts import Excerpt, joined
from smart_lib.asking.parts import Part, Problem
from smart_lib.text.lexicon import words_of
from smart_lib.text.passage import Quantity
from smart_lib.text.questions import question_words
from smart_lib.text.reader import read

_COMPARES = "比|[是占].*的|相当于"
# Words by which a story ties all its things together, and by which a question asks of them all.
_TIED = "[两三四和与、].*(?:共|总|和是)|剩|余|相[遇向对等]|合[作做修]|平均(?!每)|正好|追"
_OF_ALL = "剩|余|相遇|合[作做修]|全|总|平均(?!每)|[两三四][种样个人天次车队班]|[这他它][些们]|各|完"
_PURSE = "[带付]"
_SPENDS = "剩|找|够|可以|能"
_APART = ("money", "mass")  # no law of shapes or of time leads into these


@dataclass(frozen=True, slots=True)
class _Topic:
    """A clause that names a thing and gives it a number, with the clauses that go on about it."""

    clauses: tuple[Excerpt, ...]
    names: frozenset[str]  # pairs of characters that no other topic's name has
    numbers: tuple[Quantity, ...]

    @property
    def text(self) -> str:
        return joined(self.clauses).text

    @property
    def relative(self) -> bool:
        return bool(re.search(_COMPARES, self.text)) or self.numbers[0].form != "number"

    @property
    def price(self) -> bool:
        money = all(q.unit and q.unit.dimension == "money" for q in self.numbers)
        return money and not self.relative and not re.search(_PURSE, self.text)

    def named_in(self, text: str) -> bool:
        return any(name in text for name in self.names)


def relevant(problem: Problem, story: Sequence[Excerpt], part: Part) -> list[Excerpt]:
    """The clauses of `story` that `part` may need."""
    topics = _topics(problem, story) if part.kind != "time" or part.text.search("[米里]") else []
    while idle := next((t for t in reversed(topics) if _is_idle(t, topics, part, story)), None):
        topics.remove(idle)
        story = [clause for clause in story if clause not in idle.clauses]
    return [clause for clause in story if not _leads_nowhere(problem, clause, story, part)]


def _topics(problem: Problem, story: Sequence[Excerpt]) -> list[_Topic]:
    runs: list[tuple[list[Excerpt], set[str]]] = []
    for clause in filter(problem.numbers_in, story):
        if (names := names_in(clause)) or not runs or runs[-1][0][-1].stop != "，":
            runs.append(([clause], names))
        else:
            runs[-1][0].append(clause)
    return [
        _Topic(
            tuple(clauses),
            frozenset(names.difference(*(other for _, other in runs if other is not names))),
            tuple(problem.numbers_in(*clauses)),
        )
        for clauses, names in runs
    ]


def names_in(clause: Excerpt) -> set[str]:
    """The pairs of characters in a clause's subject, or its one character."""
    passage = read(clause.sub(f"(?:{_COMPARES}).*").text + "的")
    words = words_of(passage, (0, len(passage.text)))
    naming = groupby(words, lambda w: bool(w.classes & {"NOUN", "WHEN"}) and w.text not in ",.;:")
    runs = ["".join(word.text for word in run) for names, run in naming if names]
    pairs = {run[i : i + 2] for run in runs for i in range(max(len(run) - 1, 1))}
    return pairs | {label for run in runs for label in run if label in "甲乙丙丁"}


def _is_idle(topic: _Topic, topics: Sequence[_Topic], part: Part, story: Sequence[Excerpt]) -> bool:
    """Whether the part names other things than this, and nothing that it names depends on it."""
    asked, others = part.text.text, [other for other in topics if other is not topic]
    named = [other for other in others if other.named_in(asked)]
    if not topic.names or topic.named_in(asked) or any(topic.named_in(o.text) for o in others):
        return False
    if named and all(other.price for other in named) and "买" in asked:
        unpaid = re.search(_SPENDS, asked) and not re.search("[0-9]元", asked)
        return topic.price or (bool(re.search(_PURSE, topic.text)) and not unpaid)
    of_all = re.search(_OF_ALL, asked) or ("共" in asked and len(named) < 2)
    if not named or of_all or any(clause.search(_TIED) for clause in story):
        return False
    if topic.relative:
        return True
    unanchored = (
        o.relative and not any(t.named_in(o.text) for t in others if t != o) for o in others
    )
    kinds = {(other.numbers[0].unit, other.numbers[0].per) for other in others}
    return (topic.numbers[0].unit, topic.numbers[0].per) in kinds and not any(unanchored)


def _leads_nowhere(problem: Problem, clause: Excerpt, story: Sequence[Excerpt], part: Part) -> bool:
    """A price is idle where the question is in other units and no other money is told."""
    mine, asked = problem.numbers_in(clause), question_words(part.question.plain)
    if len(mine) != 1 or not (mine[0].per and mine[0].unit and asked and asked[-1].unit):
        return False
    others = [q for q in problem.numbers_in(*story, part.text) if q != mine[0]]
    told = {u.dimension for q in others for u in (q.unit, q.per) if u} | {asked[-1].unit.dimension}
    return mine[0].unit.dimension in _APART and mine[0].unit.dimension not in told
