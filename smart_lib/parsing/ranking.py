"""From the readings of a search to candidate answers. Readings that agree pool their weight."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from typing import Protocol

from smart_lib.parsing.assembly import graph_of
from smart_lib.parsing.scope import Grammar
from smart_lib.parsing.search import Reading, Search
from smart_lib.situation.graph import Graph
from smart_lib.situation.solving import finish
from smart_lib.text.passage import Passage

MARGIN = 4.0  # a reading this far below the best, in log-probability, is not worth finding
READINGS = 12  # and no more than these are
_HOPELESS = -2.0  # nor is one that has lost about this much on every statement
_UNVOTED = 0.01  # the support of an answer that has no vote
_NATURAL = -4.0  # an impossible reading less likely than this is no sign of a contradiction


@dataclass(frozen=True, slots=True)
class Weight:
    """How strongly a search supports one answer."""

    probability: float  # of all the readings that give it
    share: float  # the same times its support among the votes, as a share of all the answers found
    vote: float = 0.0


@dataclass(frozen=True, slots=True)
class Votes:
    """Another model's chances for some answers. It reorders readings, and adds none."""

    chances: Sequence[tuple[float, float]] = ()  # an answer, and its chance

    def vote(self, reading: Reading) -> float:
        """The chance of a reading's answer."""
        return sum(chance for answer, chance in self.chances if _gives(reading, answer))

    def support(self, reading: Reading) -> float:
        """What a reading's probability is multiplied by."""
        return self.vote(reading) + _UNVOTED

    def without(self, reading: Reading) -> "Votes":
        """The votes for other answers."""
        return Votes([vote for vote in self.chances if not _gives(reading, vote[0])])

    @property
    def most(self) -> float:
        """No reading has more support than this."""
        return sum(chance for _, chance in self.chances) + _UNVOTED


NO_VOTES = Votes()


@dataclass(frozen=True, slots=True)
class Candidate:
    """One answer's best graph, and the chance that the answer is right."""

    graph: Graph
    confidence: float


@dataclass(frozen=True, slots=True)
class Ranking:
    """What a model makes of one passage."""

    candidates: tuple[Candidate, ...]  # best first, each with a different answer
    contradictory: bool = False  # the natural reading is impossible, and no other comes close
    reason: str | None = None  # any other cause to give none of them, from `refusals`


class Model(Protocol):
    """Ranks readings. Every passage that it is given has a question."""

    @property
    def threshold(self) -> float:
        """The confidence under which it refuses, unless the caller sets another."""

    @property
    def grammar(self) -> Grammar: ...

    def rank(self, passages: Sequence[Passage], top: int) -> list[Ranking]: ...


def best_readings(
    search: Search, margin: float = MARGIN, most: int = READINGS, votes: Votes = NO_VOTES
) -> list[Reading]:
    """The readings within `margin` of the best one, and any more that the votes could put first."""
    readings, best, unmet = [], -math.inf, votes
    for reading in islice(search, most):
        readings.append(reading)
        best = max(best, reading.log_probability + math.log(votes.support(reading)))
        unmet = unmet.without(reading)
        floor = min(readings[0].log_probability - margin, best - math.log(unmet.most) - 1)
        search.floor = max(search.floor, floor)
    return readings


def pooled(readings: Iterable[Reading]) -> list[tuple[Reading, float]]:
    """Each answer's best reading and total probability, the likeliest answer first."""
    pools: dict[str, list[Reading]] = {}
    for reading in readings:
        pools.setdefault(f"{reading.answer:.8g}", []).append(reading)
    found = [(pool[0], sum(math.exp(r.log_probability) for r in pool)) for pool in pools.values()]
    return sorted(found, key=lambda pair: -pair[1])


def weighed(readings: Iterable[Reading], votes: Votes = NO_VOTES) -> list[tuple[Reading, Weight]]:
    """`pooled`, in the order of probability times support."""
    pools = [(r, mass, mass * votes.support(r)) for r, mass in pooled(readings)]
    whole = sum(backed for *_, backed in pools)
    found = [(r, Weight(mass, backed / whole, votes.vote(r))) for r, mass, backed in pools]
    return sorted(found, key=lambda pair: -pair[1].share)


def ranking_of(
    search: Search,
    top: int,
    doubt: float,
    confidence: Callable[[Weight], float],
    votes: Votes = NO_VOTES,
) -> Ranking:
    """Rank the answers that a search finds, in order of confidence."""
    search.floor = hopeless = _HOPELESS * (len(search.outline.statements) + 3)
    readings = best_readings(search, votes=votes)
    found = weighed(readings, votes)[:1]
    if top > 1 and found:  # a wider search, so that asking for more never changes the first answer
        more = best_readings(replace(search, floor=hopeless), math.inf, top * READINGS)
        wider = weighed(more, votes)
        found += [pair for pair in wider if not math.isclose(pair[0].answer, found[0][0].answer)]
    chances = [min(confidence(weight), confidence(found[0][1])) for _, weight in found]
    order = sorted(range(len(found)), key=lambda at: -chances[at])[:top]
    candidates = (Candidate(graph_of(search.outline, found[i][0].draft), chances[i]) for i in order)
    return Ranking(tuple(candidates), is_impossible(search, readings, doubt))


def is_impossible(search: Search, readings: Sequence[Reading], doubt: float) -> bool:
    """An impossible reading gives way to the next one, unless it leads by more than `doubt`."""
    best = readings[0].log_probability if readings else -math.inf
    return search.contradiction > max(best + doubt, _NATURAL)


def _gives(reading: Reading, answer: float) -> bool:
    """Whether `answer` is the reading's, or becomes it when rounded as the reading's goal is."""
    goal = reading.draft.goal
    if goal and goal.rounding:
        return finish(goal, Fraction(answer)) == reading.answer
    tenths = goal and goal.style == "tenths" and math.isclose(10 * answer, reading.answer)
    return tenths or math.isclose(answer, reading.answer, rel_tol=1e-7, abs_tol=1e-9)
