"""From the readings of a search to candidate answers. Readings that agree pool their weight."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Protocol

from smart_lib.parsing.assembly import graph_of
from smart_lib.parsing.search import Reading, Search
from smart_lib.situation.graph import Graph
from smart_lib.text.passage import Passage

MARGIN = 4.0  # a reading this far below the best, in log-probability, is not worth finding
READINGS = 12  # and no more than these are
_HOPELESS = -2.0  # nor is one that has lost about this much on every statement
_NATURAL = -4.0  # an impossible reading less likely than this is no sign of a contradiction


@dataclass(frozen=True, slots=True)
class Weight:
    """How strongly a search supports one answer."""

    probability: float  # of all the readings that give it
    share: float  # the same, as a share of all the readings found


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


class Model(Protocol):
    """Ranks readings. Every passage that it is given has a question."""

    @property
    def threshold(self) -> float:
        """The confidence under which it refuses, unless the caller sets another."""

    def rank(self, passages: Sequence[Passage], top: int) -> list[Ranking]: ...


def best_readings(search: Search, margin: float = MARGIN, most: int = READINGS) -> list[Reading]:
    """The readings within `margin` of the best one."""
    readings = []
    for reading in islice(search, most):
        readings.append(reading)
        search.floor = max(search.floor, readings[0].log_probability - margin)
    return readings


def pooled(readings: Iterable[Reading]) -> list[tuple[Reading, float]]:
    """Each answer's best reading and total probability, the likeliest answer first."""
    pools: dict[str, list[Reading]] = {}
    for reading in readings:
        pools.setdefault(f"{reading.answer:.8g}", []).append(reading)
    found = [(pool[0], sum(math.exp(r.log_probability) for r in pool)) for pool in pools.values()]
    return sorted(found, key=lambda pair: -pair[1])


def weighed(readings: Iterable[Reading]) -> list[tuple[Reading, Weight]]:
    """`pooled`, with each answer's share."""
    pools = pooled(readings)
    whole = sum(mass for _, mass in pools)
    return [(reading, Weight(mass, mass / whole)) for reading, mass in pools]


def ranking_of(
    search: Search, top: int, doubt: float, confidence: Callable[[Weight], float]
) -> Ranking:
    """Rank the answers that a search finds.

    An impossible reading gives way to the next one, unless it leads by more than `doubt`.
    """
    search.floor = hopeless = _HOPELESS * (len(search.outline.statements) + 3)
    readings = best_readings(search)
    best = readings[0].log_probability if readings else -math.inf
    found = weighed(readings)[:1]
    if top > 1 and found:  # a wider search, so that asking for more never changes the first answer
        wider = weighed(best_readings(replace(search, floor=hopeless), math.inf, top * READINGS))
        found += [pair for pair in wider if not math.isclose(pair[0].answer, found[0][0].answer)]
    candidates = (Candidate(graph_of(search.outline, r.draft), confidence(w)) for r, w in found)
    return Ranking(
        tuple(islice(candidates, top)), search.contradiction > max(best + doubt, _NATURAL)
    )
