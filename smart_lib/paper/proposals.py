"""Readings of one problem, each with the equations that Seq2Seq learns from or scores.

There is no torch here, so this is what the search processes run.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial, reduce
from itertools import islice, pairwise
from typing import NamedTuple, cast

from smart_lib.neural import notation
from smart_lib.neural.gold import agrees
from smart_lib.neural.notation import Equation, Move
from smart_lib.paper import entities
from smart_lib.paper.examples import Labelled, Pair, Source
from smart_lib.paper.sources import Sources
from smart_lib.parsing import constraints, search
from smart_lib.parsing.common_sense import wanting
from smart_lib.parsing.draft import Draft, Role
from smart_lib.parsing.outline import Feature, Outline, Scorer
from smart_lib.parsing.plausibility import answer_of
from smart_lib.parsing.ranking import best_readings
from smart_lib.parsing.scoring import rule_scores
from smart_lib.parsing.search import Choice, Reading, Search
from smart_lib.situation.equations import NoSolution
from smart_lib.situation.graph import Relation

READINGS = 12  # that the search hands to Seq2Seq, at most
MARGIN = 7.0  # and how far below the best they may be, in log-probability
_BARRED = -40.0
_linker = cache(constraints.linker)  # each process loads a dependency parser once


class Derivation(NamedTuple):
    """A reading, whole or begun. `prior` is its log-probability under the rules and taggers."""

    draft: Draft
    choices: tuple[Choice, ...] = ()
    moves: tuple[Move, ...] = ()
    pairs: tuple[Pair, ...] = ()  # an input and an equation for each move
    prior: float = 0.0
    answer: float = math.nan  # until it is whole

    @property
    def whole(self) -> bool:
        return not math.isnan(self.answer)

    @property
    def equations(self) -> list[str]:
        return [" ".join(equation) for _, equation in self.pairs]


@dataclass(frozen=True)
class Task:
    """One problem, with the evidence and the switches that its search runs under."""

    outline: Outline
    beliefs: entities.Beliefs | None = None
    rules: bool = True  # the keyword rules for relations, the paper's RE
    parser: str | None = None


class Proposer:
    """Follows the readings of one task, whether the search or Seq2Seq makes the choices."""

    def __init__(self, task: Task) -> None:
        self.task, self.outline = task, task.outline
        link = _linker(task.parser)(self.outline) if task.parser else None
        self.links = rule_scores(self.outline, link)
        self.written: dict[tuple[Choice, ...], Source] = {}
        self.followed: dict[tuple[Choice, ...], Derivation] = {}

    @cached_property
    def sources(self) -> Sources:
        return Sources(self.outline, self.links)

    @cached_property
    def scores(self) -> Scorer:
        """The rules' scores, less the keyword rules if they are off, plus the taggers'."""

        def unruled(feature: Feature) -> float:
            is_formula = feature[0].startswith("formula") and feature[0] != "formula unused"
            return 4.0 if is_formula else self.links(feature)

        scores, beliefs = self.links if self.task.rules else unruled, self.task.beliefs
        return entities.with_beliefs(self.outline, scores, beliefs) if beliefs else scores

    def search(self) -> Search:
        """The shared search. With the keyword rules off, it can propose no stated relation."""

        def values_only(feature: Feature) -> float:
            family, _, formula = feature[0].partition(" ")
            barred = family == "formula" and formula not in ("value", "unused")
            return 2 * _BARRED if barred else self.scores(feature)

        return Search(self.outline, self.scores if self.task.rules else values_only, floor=_BARRED)

    def source(self, derivation: Derivation) -> Source:
        """Seq2Seq's input for the move after `derivation`."""
        if derivation.choices not in self.written:
            self.written[derivation.choices] = self.sources(derivation.draft)
        return self.written[derivation.choices]

    def follow(self, reading: Reading) -> Derivation:
        """The derivation of a reading that the search found."""
        derivation = Derivation(search.start())
        for move in _moves(reading.choices):
            if (key := (*derivation.choices, *move)) not in self.followed:
                self.followed[key] = self._after(derivation, move, 0.0)
            derivation = self.followed[key]
        return derivation._replace(
            draft=reading.draft, choices=reading.choices, prior=reading.log_probability,
            answer=reading.answer,
        )  # fmt: skip

    def extend(self, derivation: Derivation, equation: Equation) -> Iterator[Derivation]:
        """Read an equation back and add it, if the grammar allows. A whole one gets an answer."""
        offered = self._options(derivation.draft) if derivation.draft.goal else ()
        if move := notation.move_of(derivation.draft, equation, offered):
            draft, prior = derivation.draft, 0.0
            for choice in move:
                if choice not in (chances := self._options(draft)):
                    return
                draft, prior = search.advance(self.outline, draft, choice), prior + chances[choice]
            yield from self._settled(self._after(derivation, move, prior))

    def _after(self, before: Derivation, move: Move, prior: float) -> Derivation:
        draft = reduce(partial(search.advance, self.outline), move, before.draft)
        pairs = (*before.pairs, (self.source(before), notation.write(before.draft, move)))
        choices, moves = (*before.choices, *move), (*before.moves, move)
        return Derivation(draft, choices, moves, pairs, before.prior + prior)

    def _settled(self, derivation: Derivation) -> Iterator[Derivation]:
        if derivation.draft.goal is None or wanting(derivation.draft):
            yield derivation
            return
        for verdict, chance in self._options(derivation.draft).items():
            draft = search.advance(self.outline, derivation.draft, verdict)
            yield derivation._replace(
                draft=draft, choices=(*derivation.choices, verdict),
                prior=derivation.prior + chance,
                answer=answer_of(draft),
            )  # fmt: skip

    def _options(self, draft: Draft) -> dict[Choice, float]:
        try:
            ranked = Search(self.outline, self.scores).rank(search.options(self.outline, draft))
        except NoSolution:
            return {}
        return {choice: chance for chance, choice in ranked}


class Proposed(NamedTuple):
    """The search's best readings, and the log-probability of its best impossible one."""

    derivations: list[Derivation]
    contradiction: float


class Lesson(NamedTuple):
    """What the networks learn from one problem of the success buffer."""

    labelled: Labelled
    pairs: tuple[Pair, ...]


def propose(task: Task, most: int = READINGS) -> Proposed:
    """Search for readings."""
    proposer = Proposer(task)
    found = proposer.search()
    return Proposed(
        [proposer.follow(r) for r in best_readings(found, MARGIN, most)], found.contradiction
    )


def first_right(task: Task, answer: float, most: int) -> list[str] | None:
    """The equations of the first of the search's best `most` readings that gives `answer`."""
    proposer = Proposer(task)
    found = proposer.search()
    for reading in islice(found, most):
        if agrees(reading.answer, answer):
            return proposer.follow(reading).equations
        found.floor = max(found.floor, reading.log_probability - MARGIN)
    return None


def lesson(task: Task, equations: Sequence[str]) -> Lesson | None:
    """Rebuild a reading from its equations, or None if the grammar no longer allows them."""
    proposer = Proposer(task)
    derivation: Derivation | None = Derivation(search.start())
    for equation in equations:
        derivation = derivation and next(proposer.extend(derivation, tuple(equation.split())), None)
    return derivation and Lesson(entities.labels(task.outline, derivation.moves), derivation.pairs)


def _moves(choices: Sequence[Choice]) -> list[Move]:
    starts = [at for at, choice in enumerate(choices) if isinstance(choice, Role | Relation | str)]
    return [cast(Move, tuple(choices[start:end])) for start, end in pairwise(starts)]
