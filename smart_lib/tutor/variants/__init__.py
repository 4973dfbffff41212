"""A teacher's problem with new numbers.

The numbers are tried in the problem's graph, which is quick and exact. A set that leaves the
problem as tidy and as possible as it was is written into the text. The model then solves that
text afresh, and the variant is kept only if both ways give the same answers.
"""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from random import Random
from typing import Protocol, TypeVar

from smart_lib.situation.equations import NoSolution
from smart_lib.situation.graph import Graph
from smart_lib.text.normalising import normalise
from smart_lib.text.reader import read
from smart_lib.tutor.proportions import with_unit_whole
from smart_lib.tutor.variants.likeness import Likeness, Outcome, keeps_order, keeps_sums, outcome_of
from smart_lib.tutor.variants.renumbering import Reach
from smart_lib.tutor.variants.slots import (
    Choice,
    Choices,
    Slot,
    choices_for,
    new_graph,
    new_text,
    slots_of,
)

REACHES = (Reach(1.4, 2, finer=False), Reach(1.7, 3, finer=True), Reach(2, 4, finer=True))
PATIENCE = 60  # draws in a row that give nothing new, before reaching further
SCALED = 0.1  # the share of draws that scale the whole problem
NUDGE = Fraction(1, 1000)  # a change too small to make a story impossible
SPARES = 8  # variants that the model may reject, beyond one for each that was asked for

FIXED = "None of its numbers is free to change. 题中的数都不宜改动。"
NO_NUMBERS = "No other numbers keep its answers tidy and its story possible. 没有找到合适的数。"
NOT_CONFIRMED = "With other numbers, the answer could not be confirmed. 换数后答案未能核实。"


class CannotVary(ValueError):
    """A problem has no variant. The message says why."""


class Solved(Protocol):
    """What is needed of a model's result."""

    @property
    def status(self) -> str: ...
    @property
    def graph(self) -> Graph | None: ...


S = TypeVar("S", bound=Solved)


@dataclass(frozen=True, slots=True)
class Variant:
    """A new text, and the answers that the old graph gives with its numbers."""

    text: str
    answers: tuple[Fraction, ...]


def vary(
    graph: Graph,
    solve: Callable[[list[str]], Iterable[S]],
    count: int,
    seed: int = 0,
    avoid: Container[str] = (),
) -> list[S]:
    """The results of up to `count` distinct variants, none with a text in `avoid`.

    Raises `CannotVary` if there is none.
    """
    fresh = (variant for variant in propose(graph, seed) if variant.text not in avoid)
    proposed = islice(fresh, 2 * count + SPARES)
    kept: list[S] = []
    tried = 0
    while batch := list(islice(proposed, count - len(kept))):
        tried += len(batch)
        results = zip(batch, solve([variant.text for variant in batch]), strict=True)
        kept += [result for variant, result in results if _confirms(result, variant)]
    if not kept:
        raise CannotVary(NOT_CONFIRMED if tried else NO_NUMBERS)
    return kept


def _confirms(result: Solved, variant: Variant) -> bool:
    if result.status != "solved" or result.graph is None:
        return False
    return outcome_of(result.graph).answers == variant.answers


def propose(graph: Graph, seed: int) -> Iterator[Variant]:
    """Distinct variants, from the graph alone: first the closest, and those with new answers."""
    random = Random(f"{seed} {graph.text}")  # so that a problem's neighbours make no difference
    texts, answers = {_unnumbered(graph.text)}, {outcome_of(graph).answers}
    draws = (_Draw(graph, reach, random) for reach in REACHES)
    repeats: list[Variant] = []
    for draw in draws:
        misses = 0
        while draw.choices and (misses := misses + 1) <= PATIENCE:
            if (variant := draw()) is None or variant.text in texts:
                continue
            texts.add(variant.text)
            if variant.answers in answers:
                repeats.append(variant)
            else:
                misses = 0
                answers.add(variant.answers)
                yield variant
        if not draw.choices and draw.reach is REACHES[-1]:
            raise CannotVary(FIXED)
    yield from repeats


class _Draw:
    """Draws new numbers for a problem at random, within one reach."""

    def __init__(self, graph: Graph, reach: Reach, random: Random) -> None:
        passage = read(graph.text)
        self.reach, self.random = reach, random
        self.slots = slots_of(passage)
        offered = {slot: choices_for(slot, passage, graph, reach) for slot in self.slots}
        self.choices = {slot: choices for slot, choices in offered.items() if choices}
        self.graph = with_unit_whole(graph)
        decimals = any(re.search(r"\d[.．]\d", slot.words) for slot in self.slots)
        fractions = any(slot.is_fractional_amount for slot in self.slots)
        fractional = self.graph != graph or (fractions and not decimals)
        self.likeness = Likeness(self.graph, outcome_of(self.graph), reach, fractional)

    def __call__(self) -> Variant | None:
        chosen = self._chosen()
        with suppress(NoSolution):
            if not self._states_alike(chosen):
                return None
            new = outcome_of(new_graph(self.graph, chosen))
            if not self.likeness.is_tidy(new):
                chosen = self._tidied(chosen, new)
                new = outcome_of(new_graph(self.graph, chosen))
            if self.likeness.is_tidy(new) and self.likeness.is_possible(new):
                return Variant(_unnumbered(new_text(self.graph.text, chosen)), new.answers)
        return None

    def _chosen(self) -> dict[Slot, Choice]:
        """Any numbers, or now and then numbers that all grow alike, as 3, 4, 5 to 6, 8, 10."""
        shared = set.intersection(*({c.ratio for c in cs} for cs in self.choices.values())) - {1}
        if shared and self.reach.finer and self.random.random() < SCALED:
            ratio = self.random.choice(sorted(shared))
            return {s: next(c for c in cs if c.ratio == ratio) for s, cs in self.choices.items()}
        return {slot: self.random.choice(choices) for slot, choices in self.choices.items()}

    def _states_alike(self, chosen: Choices) -> bool:
        """Whether the numbers of the text, idle ones too, compare with each other as they did."""
        shares = [slot for slot in chosen if not slot.quantity.unit]
        if len({chosen[slot].words for slot in shares}) < len(shares):
            return False
        stated = [slot for slot in self.slots if slot.quantity.unit]
        old = [(slot.kind, slot.quantity.value) for slot in stated]
        new = [(s.kind, s.quantity.value * (chosen[s].ratio if s in chosen else 1)) for s in stated]
        idle = any(slot not in chosen and not slot.quantity.optional for slot in stated)
        exactly = idle or "直角" in self.graph.text  # a right angle
        return keeps_order(old, new) and keeps_sums(old, new, exactly=exactly)

    def _tidied(self, chosen: dict[Slot, Choice], ragged: Outcome) -> dict[Slot, Choice]:
        """Choose one number again so that the divisions come out, as a teacher picks a dividend.

        Results are most often linear in that number, so two solutions foretell all the others.
        """
        (slot,) = self.random.choices(list(self.choices), [len(c) for c in self.choices.values()])
        ratio = chosen[slot].ratio
        nudged = outcome_of(new_graph(self.graph, {**chosen, slot: Choice("", ratio + NUDGE)}))
        for choice in self.random.sample(self.choices[slot], len(self.choices[slot])):
            foretold = _between(ragged, nudged, (choice.ratio - ratio) / NUDGE)
            if self.likeness.is_tidy(foretold) and self._states_alike(chosen | {slot: choice}):
                return chosen | {slot: choice}
        return chosen


def _unnumbered(text: str) -> str:
    """A problem without the 3. or 例2 that its old place gave it."""
    return text[normalise(text)[1][0] :].strip()


def _between(start: Outcome, end: Outcome, way: Fraction) -> Outcome:
    answers = (a + (b - a) * way for a, b in zip(start.answers, end.answers, strict=True))
    values = {v: a + (end.values[v] - a) * way for v, a in start.values.items()}
    return replace(start, answers=tuple(answers), values=values)
