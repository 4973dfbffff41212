"""Arithmetic as the voter sees it: a problem's operands, and a gold equation as steps over them."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from smart_lib.data.arithmetic import Expression, parse_equation
from smart_lib.parsing.outline import Outline

OPERATORS = ("+", "*", "-", "/")
COMMUTING = ("+", "*")
KINDS = ("one", "two", "stated", "antecedent", "consequent")  # the last two: a ratio's terms
MOST_STEPS = 7
_NUMERAL = re.compile(r"\d+(?:\.\d+)?")
_CONVERSIONS = dict.fromkeys(map(Fraction, (10, 60, 100, 1000, 3600, 10000, 100000)), Fraction(1))


class Operand(NamedTuple):
    """A number that a working may use, and the statement that it comes from."""

    value: Fraction
    kind: str
    statement: int


class Operation(NamedTuple):
    """One operation. Operands are numbered in order, and each result takes the next number."""

    left: int
    right: int
    operator: str


def operands_of(outline: Outline, kinds: Collection[str] = KINDS) -> tuple[Operand, ...]:
    """The constants 1 and 2, then the text's numbers."""
    asked = len(outline.statements) - 1
    found = [Operand(Fraction(1), "one", asked), Operand(Fraction(2), "two", asked)]
    for index, quantity in enumerate(outline.passage.quantities):
        found.append(Operand(quantity.value, "stated", index))
        if quantity.form == "ratio":
            terms = zip(_numerals(outline, index), KINDS[-2:], strict=False)
            found += [Operand(term, kind, index) for term, kind in terms]
    return tuple(operand for operand in found if operand.kind in kinds)


def operations_of(
    outline: Outline, operands: Sequence[Operand], equation: str | None
) -> tuple[Operation, ...]:
    """The steps of a gold equation, or none if it needs more than the problem's operands."""
    quantities = outline.passage.quantities
    try:
        gold = parse_equation(equation or "", {quantity.value for quantity in quantities})
        answer = gold.evaluate()
    except ValueError:
        return ()
    # Of equal operands, a number that is surely data goes first, and then a constant.
    doubt = [1 if o.kind in KINDS[:2] else 2 * quantities[o.statement].optional for o in operands]
    order = sorted(range(len(operands)), key=doubt.__getitem__)
    for renamed in _renamings(outline):
        writer = _Writer([operand.value for operand in operands], order, renamed)
        try:
            if writer.values[writer.write(gold)] == answer == writer.values[-1]:
                return tuple(writer.steps) if len(writer.steps) <= MOST_STEPS else ()
        except (LookupError, ValueError):
            continue
    return ()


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
    return [Fraction(numeral) for numeral in _NUMERAL.findall(outline.passage.text[start:end])]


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
        if value <= 0:
            raise LookupError("a working stays above zero")
        unknown = {self.renamed.get(n, n) for n in tree.numbers}.difference(self.values)
        if not tree.operands or (unknown and value in self.values[: len(self.order)]):
            return self._take(value)  # the reader has made one number of 8 a.m. to 11 a.m.
        for idle, rest in (tree.operands[::-1], tree.operands)[: 1 + (tree.head == "*")]:
            if tree.head in ("*", "/") and not idle.operands and idle.evaluate(self.renamed) == 1:
                return self.write(rest)
        if tree.head not in OPERATORS:
            raise LookupError("the voter has no such operator")
        operator, pair = str(tree.head), list(map(self.write, tree.operands))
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
