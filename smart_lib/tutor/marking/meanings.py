"""What a calculation means: its value in the problem, and in the problem with other numbers.

Two routes that agree whatever the numbers are find the same thing. So 180÷4-60÷4 means what
(180-60)÷4 means, and 60÷2 does not, though all three make 30.
"""

import math
import operator
import random
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property, reduce
from itertools import permutations

from smart_lib.situation.graph import Span
from smart_lib.text.numerals import NUMBER, value_of
from smart_lib.text.passage import Quantity
from smart_lib.text.units import UNITS
from smart_lib.tutor.reasons import CHANGES
from smart_lib.tutor.values import SOLVED, TENTHS, Value
from smart_lib.tutor.working.derivation import Derivation

Meaning = tuple[float, ...]  # the first is the value in the problem as it stands
WORLDS = 4
ARITHMETIC = ("+", "−", "×", "÷")
OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": lambda a, b: a / b if b else math.nan,
    "floor": lambda a, _: (a + 1e-9) // 1,
    "ceil": lambda a, _: -((1e-9 - a) // 1),
    "remainder": lambda a, b: a % b if b else math.nan,
}


def combine(name: str, *meanings: Meaning) -> Meaning:
    """The meaning of an operation."""
    operation = OPERATIONS[name]
    operands = meanings if meanings[1:] else meanings * 2
    return reduce(lambda left, right: tuple(map(operation, left, right)), operands)


def same(one: Meaning, other: Meaning) -> bool:
    """Whether two meanings agree in every world."""
    return all(
        math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-12) for a, b in zip(one, other, strict=True)
    )


def key(number: float | Fraction) -> str:
    """A number as a key, the same however rounding errors fell."""
    return f"{float(number):.9g}"


class Worlds:
    """The meanings of a problem's numbers, and of all that our own working finds from them.

    Where an answer rests on a function such as a common multiple, other numbers tell nothing.
    Then `blind` is true, and every world is the problem as it stands.
    """

    def __init__(self, derivation: Derivation) -> None:
        self._story = derivation.facts.story
        self._random = random.Random(0)
        self._numerals: dict[Span, Meaning] = {}
        self._meanings: dict[Value, Meaning] = {}
        self.blind = not all(_follows(v) for answer in derivation.answers for v in answer.walk())
        self._texts = {self._story.span(q.span): self._quantity(q) for q in self._story.quantities}
        seen: set[Value] = set()
        values = [
            v for top in (*derivation.answers, *derivation.known.values()) for v in top.walk(seen)
        ]
        self.ours = [(value, self.of(value)) for value in values if value.number is not None]
        self.stated = [
            *self._texts.values(),
            *(m for v, m in self.ours if v.span and not v.operands),
        ]
        self.shares = [
            self._texts[self._story.span(q.span)]
            for q in self._story.quantities
            if q.form in ("fraction", "percent", "discount")
        ]

    def constant(self, number: Fraction | float) -> Meaning:
        """The meaning of a number that is the same in every world."""
        return (float(number),) * WORLDS

    def of(self, value: Value) -> Meaning:
        """The meaning of a value of our own working."""
        if value not in self._meanings:
            self._meanings[value] = self._of(value)
        return self._meanings[value]

    def _of(self, value: Value) -> Meaning:
        number = value.number or 0
        if self.blind or not _follows(value):
            return self.constant(number)
        if not value.operands:
            text = self._texts.get(value.span) if value.span else None
            scale = self.constant(number / text[0] if text and text[0] else 0)
            return combine("×", text, scale) if text and text[0] else self.constant(number)
        if value.operator in (SOLVED, "round"):
            return self.of(value.operands[value.operator == SOLVED])
        if value.operator == TENTHS:
            return combine("×", self.of(value.operands[0]), self.constant(10))
        return combine(value.operator, *map(self.of, value.operands))

    def _quantity(self, quantity: Quantity) -> Meaning:
        """A number that the text spells varies. The terms of a fraction or a ratio vary apart."""
        start, words = quantity.span[0], self._story.text[slice(*quantity.span)]
        terms = list(NUMBER.finditer(words.translate(str.maketrans("/()分之", "     "))))
        numbers = [value_of(term[0]) for term in terms]
        places = [(start + term.start(), start + term.end()) for term in terms]
        for (above, here), (below, there) in permutations(zip(numbers, places, strict=True), 2):
            if len(terms) == 2 and below and above / below == quantity.value:
                return combine("÷", self._numeral(above, here), self._numeral(below, there))
        spelt = quantity.form != "number" or quantity.value in numbers
        if not terms or not spelt or words == "一半":  # a word implies it, or two clocks give it
            return self.constant(quantity.value)
        return self._numeral(quantity.value, quantity.span)

    def _numeral(self, number: Fraction, place: Span) -> Meaning:
        if self.blind or number == 1:  # nobody writes ×1
            return self.constant(number)
        others = (float(number) * self._random.uniform(1.2, 2.9) for _ in range(WORLDS - 1))
        return self._numerals.setdefault(place, (float(number), *others))

    @cached_property
    def respelt(self) -> list[Meaning]:
        """What a pupil may write for a part of a number: the 3 of 3/5, and 80% as 80 or ÷5×4."""
        numbers = [Fraction(share[0]).limit_denominator(100) for share in self.shares]
        shares = [*zip(numbers, self.shares, strict=True)]
        shares += [(v.number, m) for v, m in self.ours if v.number and v.why in CHANGES.values()]
        scaled = (
            combine("×", meaning, self.constant(below))
            for number, meaning in shares
            for below in (number.denominator, 10, 100)
        )
        inverted = (combine("÷", self.constant(1), share) for share in self.shares)
        denominators = (self.constant(number.denominator) for number, _ in shares)
        return [*self._numerals.values(), *scaled, *inverted, *denominators]

    @cached_property
    def factors(self) -> list[Fraction]:
        """What changes one unit of the problem into another."""
        text = self._story.text
        kinds = {q.unit.dimension for q in self._story.quantities if q.unit} - {"count"}
        units = {u for word, u in UNITS.items() if u.dimension in kinds and word in text}
        ratios = {a.size / b.size for a, b in permutations(units, 2) if a.dimension == b.dimension}
        if "万" in text:
            ratios |= {Fraction(10**4), Fraction(1, 10**4)}
        return sorted(ratios - {1})

    def converted(self, meanings: Iterable[Meaning]) -> Iterator[Meaning]:
        """Each meaning in each of the problem's other units."""
        return (combine("×", m, self.constant(factor)) for m in meanings for factor in self.factors)


def _follows(value: Value) -> bool:
    """Whether the value can be worked out again from other numbers."""
    if value.operator == SOLVED:
        return len(value.operands) > 1
    known = value.operator in ("", "round", TENTHS, *OPERATIONS) and value.style != "clock"
    return known or value.number is None
