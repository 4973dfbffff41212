"""The route of a pupil's steps: what each may mean, and whether that leads to the answer.

A 4 in a line may be the problem's 4, an earlier result or a constant, so each step has several
senses. The pupil has the benefit of the doubt: one sense that leads to the answer is enough.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from smart_lib.tutor.marking.meanings import (
    ARITHMETIC,
    OPERATIONS,
    Meaning,
    Worlds,
    combine,
    key,
    same,
)
from smart_lib.tutor.marking.sums import root_of
from smart_lib.tutor.marking.typed import Step, is_literal
from smart_lib.tutor.values import Value

# How far-fetched it is to take a number as each of these.
STATED, FAMILIAR, MENTAL, FOREIGN = 0, 1, 2, 10
# Numbers that a pupil knows without being told: days, degrees, π, factors between units.
_CONSTANTS = {
    key(n)
    for n in (0, 0.5, 1, 2, 3, 3.14, 4, 6, 7, 10, 12, 24, 60, 100, 180, 360, 365, 1000, 10**4)
}
_MOST_SENSES = 48  # of one calculation; the least far-fetched are kept
_DEEPEST = 3  # operations tried after a step, in search of the answer


class Sense(NamedTuple):
    """One thing that a calculation may mean."""

    doubt: int
    size: int  # operations since the numbers of the text
    meaning: Meaning


Results = dict[str, list[Sense]]  # by the `key` of the number that the pupil wrote


class Routes:
    """Follows pupils' steps through one problem."""

    def __init__(self, worlds: Worlds) -> None:
        self.worlds = worlds
        stated = [Sense(STATED, 0, meaning) for meaning in worlds.stated]
        copied = (*worlds.respelt, *worlds.converted(worlds.stated))
        ours = [Sense(FAMILIAR, _size(value), meaning) for value, meaning in worlds.ours]
        rounded = [value.operands[0] for value, _ in worlds.ours if value.operator == "ceil"]
        ours += [Sense(FAMILIAR, _size(v), combine("floor", worlds.of(v))) for v in rounded]
        self.atoms = _best([*stated, Sense(STATED, 0, worlds.constant(1))])
        self._ours = _best(ours, len(ours))
        self._given = _by_number([*stated, *(Sense(FAMILIAR, 0, m) for m in copied), *self._ours])

    @cached_property
    def _milestones(self) -> list[Meaning]:
        """What our own working calculates, and it or the text's numbers in other units."""
        found = [sense.meaning for sense in self._ours if sense.size]
        return [*found, *self.worlds.converted([*found, *self.worlds.stated])]

    @cached_property
    def _mental(self) -> list[Sense]:
        """What one operation makes of the text's numbers."""
        pairs = product(ARITHMETIC, self.atoms, self.atoms)
        return [Sense(MENTAL, 1, combine(name, a.meaning, b.meaning)) for name, a, b in pairs]

    @cached_property
    def _in_the_head(self) -> Results:
        """Those, and squares: the 25 of 3.14×25 needs no line where the diameter is 10."""
        squares = (
            Sense(MENTAL, s.size + 1, combine("×", s.meaning, s.meaning)) for s in self._ours
        )
        return _by_number([*self._mental, *squares])

    def follow(self, steps: Sequence[Step]) -> Iterator[tuple[list[Sense], Results]]:
        """The senses of each step, with the results that came before it."""
        results: Results = {}
        for step in steps:
            senses, before = self._senses(step.meant, results, {}), results
            results = dict(results)
            found = [(step.result, senses)]
            if step.remainder and step.meant.operator == "÷":
                parts = [self._senses(operand, before, {}) for operand in step.meant.operands]
                rest = _combined("remainder", parts)
                found = [(step.result, _combined("floor", [senses])), (step.remainder, rest)]
                senses = [*senses, *found[0][1], *rest]
            elif step.result and step.result.number and step.result.number.denominator == 1:
                rounded = [*_combined("floor", [senses]), *_combined("ceil", [senses])]
                if senses and key(senses[0].meaning[0]) != key(step.result.number):
                    near = [s for s in rounded if s.meaning[0] == step.result.number]
                    found = [(step.result, senses + near)]
            for result, its in found:
                if result and result.number is not None:
                    results[key(result.number)] = its + results.get(key(result.number), [])
            yield senses, before

    def literal(self, value: Value, results: Results) -> list[Sense]:
        """The senses of one number as the pupil wrote it."""
        number = key(value.number or 0)
        familiar = number in _CONSTANTS or not value.words
        constant = Sense(
            FAMILIAR if familiar else FOREIGN, 0, self.worlds.constant(value.number or 0)
        )
        if not value.words or value.converts:
            return [constant._replace(doubt=STATED)]
        found = [*results.get(number, ()), *self._given.get(number, ())]
        return _best([*found, *self._in_the_head.get(number, ()), constant])

    def _senses(
        self, value: Value, results: Results, seen: dict[Value, list[Sense]]
    ) -> list[Sense]:
        if value not in seen:
            senses = self.literal(value, results) if is_literal(value) else []
            if value.operator == "=":
                senses = self._senses(root_of(*value.operands), results, seen)
            elif value.operands:
                parts = [self._senses(operand, results, seen) for operand in value.operands]
                senses = _best([*senses, *_combined(value.operator, parts)])
            seen[value] = senses
        return seen[value]

    def is_ours(self, senses: Iterable[Sense]) -> bool:
        """Whether a step finds something that our own working finds, in any of the units."""
        meanings = [sense.meaning for sense in senses if sense.doubt < FOREIGN]
        return any(same(meaning, ours) for meaning in meanings for ours in self._milestones)

    def leads_on(self, senses: Sequence[Sense], goal: Value) -> bool:
        """Whether the answer follows from a step by a route about as short as ours.

        Undoing a wrong operation takes two more than ours, so a route may take one more.
        """
        target, budget = self.worlds.of(goal)[1], _size(goal) + 1
        last = {
            key(s.meaning[1]): s.size
            for s in sorted((*self._mental, *self._ours, *self.atoms), key=lambda s: -s.size)
        }
        ends = [
            (other, size)
            for number, size in last.items()
            for other in _undone(target, float(number))
        ]
        needs = {_roughly(other): size for other, size in sorted(ends, key=lambda end: -end[1])}
        frontier = [(s.meaning[1], s.size) for s in senses[:4] if s.doubt < FOREIGN]
        for depth in range(_DEEPEST):
            if any(
                size + 1 + needs.get(_roughly(number), budget) <= budget
                for number, size in frontier
            ):
                return True
            others = self.atoms if depth else [*self.atoms, *self._ours]
            frontier = [
                (after, size + 1 + other.size)
                for number, size in (frontier if depth + 1 < _DEEPEST else ())
                for other in others
                if size + other.size + 2 <= budget
                for after in _undone(number, other.meaning[1])
            ]
        return False


def _roughly(number: float) -> str:
    """A coarser key, for numbers that were worked out from keys."""
    return f"{number:.6g}"


def _undone(a: float, b: float) -> tuple[float, ...]:
    """All that one operation makes of two numbers. Each is also undone by one operation."""
    return a + b, a - b, b - a, a * b, OPERATIONS["÷"](a, b), OPERATIONS["÷"](b, a)


def _size(value: Value) -> int:
    return sum(
        len(v.operands) - 1
        for v in value.walk()
        if v.operator in ARITHMETIC and v.number is not None and not v.converts
    )


def _combined(name: str, parts: Sequence[Sequence[Sense]]) -> list[Sense]:
    if not parts[1:]:
        return [sense._replace(meaning=combine(name, sense.meaning)) for sense in parts[0]]
    senses = parts[0]
    for others in parts[1:]:
        senses = _best(
            Sense(a.doubt + b.doubt, a.size + b.size + 1, combine(name, a.meaning, b.meaning))
            for a, b in product(senses, others)
        )
    return list(senses)


def _best(senses: Iterable[Sense], most: int = _MOST_SENSES) -> list[Sense]:
    """The least far-fetched, each meaning once."""
    distinct: dict[str, Sense] = {}
    for sense in sorted(senses, key=lambda sense: sense[:2]):
        distinct.setdefault(key(sum(sense.meaning)), sense)
    return list(distinct.values())[:most]


def _by_number(senses: Iterable[Sense]) -> Results:
    table: Results = defaultdict(list)
    for sense in senses:
        table[key(sense.meaning[0])].append(sense)
    return dict(table)
