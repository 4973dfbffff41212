"""Arithmetic as the voter sees it: steps over operands, from a gold equation or answer."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import permutations
from operator import mod
from typing import Literal, NamedTuple

from smart_lib.data.arithmetic import OPERATIONS, Expression, parse_equation
from smart_lib.neural.gold import is_answer
from smart_lib.parsing.grammar import TENTHS
from smart_lib.parsing.outline import Outline
from smart_lib.ranker.operands import NUMERAL, RATIO_TERMS, Operand

OPERATORS = ("+", "*", "-", "/", "remainder")
COMMUTING = ("+", "*")
ENDINGS = ("go on", "exact", "up", "down", "zero")  # is a result the answer, and how?
MOST_STEPS = 9
Ending = Literal["exact", "up", "down", "zero"]

_APPLY = OPERATIONS | {"remainder": mod}
_CONVERSIONS = dict.fromkeys(map(Fraction, (10, 60, 100, 1000, 3600, 10000, 100000)), Fraction(1))


class Operation(NamedTuple):
    """One operation. Operands are numbered in order, and each result takes the next number."""

    left: int
    right: int
    operator: str


class Arithmetic(NamedTuple):
    """A way to an answer. With no steps, it says that there is none."""

    steps: tuple[Operation, ...] = ()
    ending: Ending = "exact"

    def values(self, operands: Sequence[Operand]) -> list[Fraction]:
        """The operands, then each result."""
        values = [operand.value for operand in operands]
        for left, right, operator in self.steps:
            values.append(_APPLY[operator](values[left], values[right]))
        return values


class Vote(NamedTuple):
    """A working that the voter finds likely, and its last result."""

    value: float
    chance: float
    working: Arithmetic

    @property
    def answer(self) -> float:
        """The result, rounded as the working says."""
        rounding = {"up": math.ceil, "down": math.floor}.get(self.working.ending)
        return rounding(self.value) if rounding else self.value


def arithmetic_of(
    outline: Outline, operands: Sequence[Operand], equation: str | None, answer: Fraction | None
) -> Arithmetic | None:
    """The steps of a gold equation, unless it needs more than the problem's operands."""
    quantities = outline.passage.quantities
    try:
        gold = parse_equation(equation or "", {quantity.value for quantity in quantities})
        exact = gold.evaluate()
    except ValueError:
        return None
    # Of equal operands, a number that is surely data goes first, and then a constant.
    doubt = [
        2 * quantities[o.statement].optional if o.kind in ("stated", *RATIO_TERMS) else 1
        for o in operands
    ]
    order = sorted(range(len(operands)), key=lambda i: doubt[i] + 2 * (operands[i].kind == "named"))
    for renamed in _renamings(outline):
        writer = _Writer([operand.value for operand in operands], order, renamed)
        try:
            last = writer.write(gold)
        except (LookupError, ValueError):
            continue
        if writer.steps and last == len(writer.values) - 1:
            for steps in _rescaled(operands, tuple(writer.steps)):
                value = Arithmetic(steps).values(operands)[-1]
                ending = ending_for(outline, value, exact if answer is None else answer)
                if ending and len(steps) <= MOST_STEPS:
                    return Arithmetic(steps, ending)
    return None


def guessed(outline: Outline, operands: Sequence[Operand], answer: Fraction) -> Arithmetic | None:
    """With no equation: a way to `answer` that uses each of two or three numbers once.

    So few steps seldom hit an answer by luck. Only a count of things is rounded.
    """
    quantities, unit = outline.passage.quantities, outline.question.unit
    firm = [
        at
        for at, operand in enumerate(operands)
        if operand.kind == "stated" and not quantities[operand.statement].optional
    ]
    if len(firm) not in (2, 3) or answer < 2:
        return None
    rounded = None
    for steps, value in _chains([operand.value for operand in operands], firm):
        if abs(value - answer) < 1 and (ending := ending_for(outline, value, answer)):
            if ending == "exact":
                return Arithmetic(steps)
            if steps[-1].operator == "/" and unit and unit.dimension in ("count", "days"):
                rounded = rounded or Arithmetic(steps, ending)
    return rounded


def _chains(
    values: list[Fraction], unused: Sequence[int]
) -> Iterator[tuple[tuple[Operation, ...], Fraction]]:
    """Every way to join the `unused` operands into one, with its value."""
    if len(unused) == 1:
        yield (), values[-1]
    for operator in OPERATORS:
        for left, right in permutations(unused, 2):
            one, other = values[left], values[right]
            whole = one.denominator == other.denominator == 1 and one > other > 1
            if (operator in COMMUTING and left > right) or min(one, other) <= 0:
                continue
            if operator == "remainder" and not (whole and len(unused) == 2 and one > 2 * other):
                continue
            if (result := _APPLY[operator](one, other)) > 0:
                rest = [at for at in unused if at not in (left, right)]
                for steps, value in _chains([*values, result], [*rest, len(values)]):
                    yield (Operation(left, right, operator), *steps), value


def _rescaled(
    operands: Sequence[Operand], steps: tuple[Operation, ...]
) -> Iterator[tuple[Operation, ...]]:
    """The steps as they are, or with a last change of unit."""
    yield steps
    last = len(operands) + len(steps) - 1
    for at, operand in enumerate(operands):
        if operand.kind == "unit factor":
            yield (*steps, Operation(last, at, "/"))
            yield (*steps, Operation(at, last, "*"))


def ending_for(outline: Outline, value: float | Fraction, answer: Fraction) -> Ending | None:
    """The rounding that makes `answer` of `value`, if there is one."""
    if any(is_answer(outline, value * n, answer) for n in (1, 10)[: 1 + in_tenths(outline)]):
        return "exact" if value else "zero"
    if answer.denominator != 1 or answer < 1 or abs(float(value - answer)) >= 1 - 1e-6:
        return None
    return "up" if value < answer else "down"


def in_tenths(outline: Outline) -> bool:
    """Whether the question counts tenths: 打几折 (how many tenths of the price)."""
    unit = outline.question.unit
    return unit is not None and unit.name in TENTHS


def _renamings(outline: Outline) -> Iterator[Mapping[Fraction, Fraction]]:
    """An equation converts units itself, where the reader has done so already."""
    yield {}
    quantities = outline.passage.quantities
    converted = {
        numerals[0]: quantity.value
        for index, quantity in enumerate(quantities)
        if quantity.converted and len(numerals := _numerals(outline, index)) == 1
    }
    stated = {quantity.value for quantity in quantities if not quantity.converted}
    yield {size: one for size, one in _CONVERSIONS.items() if size not in stated} | converted


def _numerals(outline: Outline, index: int) -> list[Fraction]:
    start, end = outline.passage.quantities[index].span
    return [Fraction(numeral) for numeral in NUMERAL.findall(outline.passage.text[start:end])]


def _as_the_voter_writes(tree: Expression) -> tuple[str, tuple[Expression, ...]]:
    """A square or a cube is a product."""
    base, exponent = tree.operands
    if tree.head != "^":
        return str(tree.head), tree.operands
    if exponent.head not in (2, 3):
        raise LookupError("the voter has no powers")
    return "*", (base, base if exponent.head == 2 else Expression("*", (base, base)))


class _Writer:
    """Turns an expression into steps, each distinct one once."""

    def __init__(
        self, values: list[Fraction], order: Sequence[int], renamed: Mapping[Fraction, Fraction]
    ) -> None:
        self.values, self.order, self.renamed = values, list(order), renamed
        self.steps: list[Operation] = []

    def write(self, tree: Expression) -> int:
        """The number of the operand that holds the value of `tree`."""
        value = tree.evaluate(self.renamed)
        if value < 0 or (not value and tree.head != "-"):
            raise LookupError("a working stays above zero")
        unknown = {self.renamed.get(n, n) for n in tree.numbers}.difference(self.values)
        if not tree.operands or (unknown and value in self.values[: len(self.order)]):
            return self._take(value)  # the reader has made one number of 8 a.m. to 11 a.m.
        for idle, rest in (tree.operands[::-1], tree.operands)[: 1 + (tree.head == "*")]:
            if tree.head in ("*", "/") and not idle.operands and idle.evaluate(self.renamed) == 1:
                return self.write(rest)
        operator, operands = _as_the_voter_writes(tree)
        pair = list(map(self.write, operands))
        if not all(self.values[index] for index in pair):
            raise LookupError("only an answer may be zero")
        left, right = sorted(pair) if operator in COMMUTING else pair
        if (step := Operation(left, right, operator)) not in self.steps:
            self.steps.append(step)
            self.values.append(value)
        return len(self.order) + self.steps.index(step)

    def _take(self, value: Fraction) -> int:
        """An operand with this value. Where the text states it twice, they take turns."""
        equal = [index for index in self.order if self.values[index] == value]
        if value > 2 and len(equal) > 1:
            self.order.append(self.order.pop(self.order.index(equal[0])))
        return equal[0]
