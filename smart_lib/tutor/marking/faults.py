"""Where a route that misses the answer first goes wrong, and how.

The best evidence is a repair: one small change to one line, after which the pupil's own later
lines reach the answer. What had to change says what kind of mistake it was.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Literal, NamedTuple

from smart_lib.situation.equations import NoSolution
from smart_lib.tutor.marking.meanings import ARITHMETIC, key
from smart_lib.tutor.marking.routes import FAMILIAR, Results, Routes, Sense
from smart_lib.tutor.marking.sums import Unparsed
from smart_lib.tutor.marking.typed import Step, is_literal
from smart_lib.tutor.values import Value, operate

Kind = Literal[
    "slip",
    "miscopied number",
    "wrong operation",
    "wrong base",
    "wrong conversion",
    "wrong rounding",
    "wrong answer",  # with no working to show why
]
_MOST_REPAIRS = 300  # tried on one working


class Fault(NamedTuple):
    """The first faulty line, counted from 1."""

    line: int
    kind: Kind


class Diagnosis:
    """Examines steps that do not end at `goal`. `arrives` says whether senses are the answer."""

    def __init__(
        self,
        routes: Routes,
        steps: Sequence[Step],
        goal: Value,
        arrives: Callable[[list[Sense]], bool],
    ) -> None:
        self._routes, self._steps, self._goal, self._arrives = routes, steps, goal, arrives
        self._followed = list(routes.follow(steps))
        self._tries = _MOST_REPAIRS

    def fault(self) -> Fault | None:
        """The first faulty step, or None if each is on a way to the answer."""
        senses = [its for its, _ in self._followed]
        strange = [at for at, its in enumerate(senses) if not self._routes.is_ours(its)]
        if fault := self._first_repair(strange):
            return fault
        lost = next(
            (at for at in strange if not self._routes.leads_on(senses[at], self._goal)), None
        )
        if lost is None:
            return None
        earlier = self._first_repair([at for at in range(lost) if at not in strange])
        return earlier or Fault(self._steps[lost].line, self._guess(lost))

    def _first_repair(self, suspects: Sequence[int]) -> Fault | None:
        kinds = ((at, kind) for at in suspects if (kind := self._repair(at)))
        return next((Fault(self._steps[at].line, kind) for at, kind in kinds), None)

    def _repair(self, at: int) -> Kind | None:
        step = self._steps[at]
        for meant, kind in islice(
            self._changes(step.meant, self._followed[at][1]), max(self._tries, 0)
        ):
            self._tries -= 1
            steps = [*self._steps[:at], replace(step, meant=meant), *self._steps[at + 1 :]]
            try:
                followed = [senses for senses, _ in self._routes.follow(steps)]
            except (NoSolution, Unparsed):
                continue
            if self._arrives(followed[-1]):
                return kind
        return None

    def _changes(self, value: Value, results: Results) -> Iterator[tuple[Value, Kind]]:
        """The calculation with one number or one sign changed."""
        if is_literal(value):
            yield from self._other_numbers(value, results)
            return
        if value.operator in ARITHMETIC and len(value.operands) == 2:
            yield from self._other_operations(value)
        for place, operand in enumerate(value.operands):
            for changed, kind in self._changes(operand, results):
                based = kind == "miscopied number" and self._takes_a_share(value, place)
                if based and is_literal(operand) and not self._is_foreign(operand, results):
                    kind = "wrong base"
                operands = (*value.operands[:place], changed, *value.operands[place + 1 :])
                yield Value(_number(value.operator, operands), value.operator, operands), kind

    def _other_numbers(self, value: Value, results: Results) -> Iterator[tuple[Value, Kind]]:
        if value.number is None or not value.words:
            return
        worlds = self._routes.worlds
        for factor in worlds.factors:
            yield operate("×", value, Value(factor)), "wrong conversion"
        numbers = [*results, *(key(meaning[0]) for meaning in worlds.stated), "1"]
        for number in dict.fromkeys(numbers):
            yield Value(Fraction(number), words=number), "miscopied number"
        for factor in worlds.factors:
            if value.number in (10, 60, 100, 1000):
                yield Value(factor), "wrong conversion"
            for meaning in worlds.stated:
                number = key(meaning[0] * factor)
                yield Value(Fraction(number), words=number), "wrong conversion"

    def _other_operations(self, value: Value) -> Iterator[tuple[Value, Kind]]:
        left, right = value.operands
        shared = self._takes_a_share(value, 0) or self._takes_a_share(value, 1)
        for operator in ARITHMETIC:
            kind: Kind = "wrong base" if shared and operator in "×÷" else "wrong operation"
            for operands in ((left, right), (right, left))[: 1 + (operator in "−÷")]:
                if (operator, *operands) != (value.operator, left, right):
                    yield Value(_number(operator, operands), operator, operands), kind

    def _takes_a_share(self, value: Value, place: int) -> bool:
        """Whether the operand at `place` stands as the base (单位“1”) of a share."""
        if value.operator not in ("×", "÷") or len(value.operands) != 2:
            return False
        relative = (
            self._goal.style in ("percent", "fraction") and value.operator == "÷" and place == 1
        )
        return relative or self._has_a_share(value.operands[1 - place])

    def _has_a_share(self, value: Value) -> bool:
        shares = [share[0] for share in self._routes.worlds.shares]
        numbers = {key(number) for share in shares for number in (share, 1 + share, 1 - share)}
        return any(key(v.number or 0) in numbers for v in value.walk() if is_literal(v))

    def _is_foreign(self, value: Value, results: Results) -> bool:
        if is_literal(value) and value.number is None:
            return False
        if is_literal(value) and min(self._routes.literal(value, results)).doubt <= FAMILIAR:
            return False
        if is_literal(value) and key(value.number or 0) in results:
            return False
        return not value.operands or any(self._is_foreign(o, results) for o in value.operands)

    def _guess(self, at: int) -> Kind:
        """The kind of a mistake that no one change mends."""
        meant = self._steps[at].meant
        if self._is_foreign(meant, self._followed[at][1]):
            return "miscopied number"
        unconverted = {v.operands[0].number for v in self._goal.walk() if v.converts and v.operands}
        if any(value.number in unconverted for value in meant.walk()):
            return "wrong conversion"
        return "wrong base" if self._has_a_share(meant) else "wrong operation"


def _number(operator: str, operands: Sequence[Value]) -> Fraction | None:
    try:
        return None if operator == "=" else operate(operator, *operands).number
    except NoSolution:
        return Fraction(0)
