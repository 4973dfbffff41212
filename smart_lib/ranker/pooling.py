"""Answers from the grammar, the frames and the voter, pooled, each with its chance of being right.

The chances come from one softmax over a problem's answers and "none of them", so they put the
answers in order and never add up to more than one.
"""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from smart_lib.parsing import frames, parting, refusals
from smart_lib.parsing.assembly import graph_of
from smart_lib.parsing.outline import Outline
from smart_lib.parsing.plausibility import as_asked, rounded
from smart_lib.parsing.ranking import (
    Candidate,
    Ranking,
    Votes,
    best_readings,
    is_impossible,
    pooled,
)
from smart_lib.parsing.search import Search
from smart_lib.ranker.operands import operands_of
from smart_lib.ranker.operations import Vote, in_tenths
from smart_lib.ranker.traces import Table
from smart_lib.ranker.voted import Implausible, voted_graph
from smart_lib.situation.graph import Graph

_EFFORT = 40  # steps of the search for each statement
_HOPELESS = -10.0  # the log-probability under which a reading adds nothing
_VOTES = 8  # the voter's likeliest workings, which are made into graphs
_TINY = 1e-3
_SHAPES = re.compile("[形圆棱]|[体面]积|周长")  # a shape, a circle, an edge, a volume, ...
_LETTER = re.compile(r"(?<![a-zA-Z\d.])[a-z](?=[元吨个米千岁本人只天])")  # a元 (a yuan)


@dataclass(slots=True)
class Contender:
    """One answer, with how strongly each source backs it."""

    answer: float
    graph: Callable[[], Graph]  # from the frames if they have one, else the grammar, else the voter
    framed: bool = False
    probability: float = 0.0  # of the grammar's readings
    vote: float = 0.0
    rival: float = 0.0  # the vote for other answers
    steps: int = 0  # of the voter's likeliest way to it


def _log(chance: float) -> float:
    """0 for no chance, and 1 for certainty."""
    return 1 - math.log(max(chance, 0) + _TINY) / math.log(_TINY)


def _is_ragged(value: float) -> bool:
    return abs(value - round(value)) > 1e-6


def _digits(value: float) -> int:
    return len(f"{abs(value):.6g}".replace(".", "").strip("0"))


def _remoteness(value: float, outline: Outline) -> float:
    """How far a value is from the size of the problem's numbers."""
    sizes = [math.log(abs(q.value) + _TINY) for q in outline.passage.quantities]
    return abs(math.log(abs(value) + _TINY) - sum(sizes) / len(sizes))


def _unframed(words: re.Pattern[str]) -> Callable[[Contender, Outline], float]:
    return lambda c, outline: not c.framed and bool(words.search(outline.passage.text))


def _asks_for(outline: Outline, dimension: str) -> bool:
    unit = outline.question.unit
    return unit is not None and unit.dimension == dimension


# What the chance of an answer is worked out from, with its weight before any fitting.
SIGNS: dict[str, tuple[float, Callable[[Contender, Outline], float]]] = {
    "bias": (-6.0, lambda c, _: 1.0),
    "framed": (9.0, lambda c, _: c.framed),
    "framed and voted": (0.0, lambda c, _: c.framed * _log(c.vote + c.probability)),
    "probability": (4.0, lambda c, _: _log(c.probability)),
    "vote": (4.0, lambda c, _: _log(c.vote)),
    "both": (0.0, lambda c, _: _log(c.probability) * _log(c.vote)),
    "sure reading": (0.0, lambda c, _: c.probability),
    "sure vote": (0.0, lambda c, _: c.vote),
    "certain reading": (0.0, lambda c, _: 1 - _log(1 - c.probability)),
    "certain vote": (0.0, lambda c, _: 1 - _log(1 - c.vote)),
    "rival vote": (0.0, lambda c, _: 0 if c.framed else c.rival),
    "steps": (0.0, lambda c, _: 0 if c.framed else (c.steps or 2) / 2 - 1),
    "shape with no frame": (0.0, _unframed(_SHAPES)),
    "letter for a number": (-3.0, _unframed(_LETTER)),
    "digits": (0.0, lambda c, _: _digits(c.answer) / 3),
    "remote": (0.0, lambda c, o: _remoteness(c.answer, o) / 3),
    "not whole": (0.0, lambda c, _: _is_ragged(c.answer)),
    "endless": (0.0, lambda c, _: _is_ragged(1000 * c.answer)),
    "part of a thing": (0.0, lambda c, o: _is_ragged(c.answer) and _asks_for(o, "count")),
    "endless size": (0.0, lambda c, o: _is_ragged(1e3 * c.answer) and bool(o.question.unit)),
    "small": (0.0, lambda c, _: c.answer in (0, 1, 2)),
    "stated": (0.0, lambda c, o: any(q.value == c.answer for q in o.passage.quantities)),
    "no unit": (0.0, lambda c, o: not any(s.number.unit for s in o.statements)),
    "numbers": (0.0, lambda c, o: math.log(len(o.statements) / 4)),
}


@dataclass(frozen=True, slots=True)
class Pool:
    """A weight for each of `SIGNS`, by name."""

    weights: Mapping[str, float]

    def chances(self, contenders: Sequence[Contender], outline: Outline) -> list[float]:
        """The chance that each of a problem's answers is right."""
        weights = np.array([self.weights.get(name, 0.0) for name in SIGNS])
        return list(map(float, _softmax(signs_of(contenders, outline) @ weights)))

    @classmethod
    def fitted(cls, signs: Sequence[NDArray[np.float64]], right: Sequence[int | None]) -> "Pool":
        """Fit to which answer of each problem is right, drawn towards the weights in `SIGNS`."""
        weights = start = np.array([weight for weight, _ in SIGNS.values()])
        for _ in range(60):  # Newton's method, in half steps
            gradient, curvature = (weights - start) / 4, np.eye(len(start)) / 4
            for rows, best in zip(signs, right, strict=True):
                chances = _softmax(rows @ weights)
                mean = chances @ rows
                gradient += mean - (0 if best is None else rows[best])
                curvature += (rows.T * chances) @ rows - np.outer(mean, mean)
            step = np.linalg.solve(curvature, gradient)
            weights = weights - step / max(2, np.abs(step).max())
        return cls(dict(zip(SIGNS, weights.round(4).tolist(), strict=True)))


def signs_of(contenders: Sequence[Contender], outline: Outline) -> NDArray[np.float64]:
    """An array of shape (contenders, signs)."""
    rows = [[sign(c, outline) for _, sign in SIGNS.values()] for c in contenders]
    return np.array(rows, float).reshape(-1, len(SIGNS))


def contenders_of(outline: Outline, table: Table) -> tuple[list[Contender], str | None]:
    """Each answer that a source proposes, and the reason to refuse them all if there is one."""
    passage, found = outline.passage, dict[str, Contender]()

    def entry(value: float, graph: Callable[[], Graph]) -> Contender:
        answer = as_asked(outline, value)
        return found.setdefault(f"{answer:.8g}", Contender(answer, graph))

    for proposal in frames.propose(passage):
        entry(float(proposal.answer), partial(replace, proposal.graph)).framed = True
    framed = bool(found)
    search = Search(outline, table.scores(outline), _EFFORT * len(outline.statements), _HOPELESS)
    votes = Votes([(vote.answer, vote.chance) for vote in table.votes])
    readings = best_readings(search, votes=votes)
    for reading, probability in pooled(readings):
        entry(reading.answer, partial(graph_of, outline, reading.draft)).probability += probability
    for answer, vote, graph in _voted(outline, table):
        contender = entry(answer, partial(replace, graph))
        contender.vote += vote.chance
        contender.steps = contender.steps or len(vote.working.steps)
    if parting.is_parting(passage.text):
        senseless = parting.sets_speeds_against_each_other
        found = {answer: c for answer, c in found.items() if not senseless(c.graph())}
    for contender in found.values():
        contender.rival = sum(other.vote for other in found.values()) - contender.vote
    reason = None
    if not framed and is_impossible(search, readings, doubt=5.0):
        reason = refusals.CONTRADICTION
    elif not framed and frames.lacks_fact(passage):
        reason = refusals.MISSING_FACT
    return list(found.values()), reason


def rank(outline: Outline, table: Table, pool: Pool, top: int) -> Ranking:
    """The likeliest answers to one outline."""
    contenders, reason = contenders_of(outline, table)
    chances = zip(pool.chances(contenders, outline), contenders, strict=True)
    best = sorted(chances, key=lambda pair: -pair[0])[:top]
    graphs = ((contender.graph(), chance) for chance, contender in best)
    candidates = (Candidate(replace(g, goal=rounded(outline, g.goal)), p) for g, p in graphs)
    return Ranking(tuple(candidates), reason == refusals.CONTRADICTION, reason)


def _voted(outline: Outline, table: Table) -> Iterator[tuple[float, Vote, Graph]]:
    operands = operands_of(outline, table.names.kinds)
    for vote in sorted(table.votes, key=lambda vote: -vote.chance)[:_VOTES]:
        with suppress(Implausible):
            tenths = 10 if in_tenths(outline) and vote.answer < 1 else 1
            yield vote.answer * tenths, vote, voted_graph(outline, operands, vote.working)


def _softmax(logits: NDArray[np.float64]) -> NDArray[np.float64]:
    """With a zero that stands for "none of these"."""
    odds = np.exp(logits.clip(max=50))
    return np.asarray(odds / (1 + odds.sum()))
