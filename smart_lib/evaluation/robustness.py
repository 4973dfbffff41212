"""Evidence that a graph is right, not just its answer: it stays right when the numbers change."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from smart_lib.data.arithmetic import Expression, parse_equation
from smart_lib.data.problems import Problem
from smart_lib.situation.graph import spell
from smart_lib.text.reader import read

_NUMERAL = re.compile(r"\d+(?:\.(\d+))?")
_TRIES = 2000
_CONSTANTS = {2, 3, 4, 6, 10, 60, 100}


def with_other_numbers(problem: Problem, seed: int = 0) -> Problem | None:
    """The same story with new numbers and the gold equation's new answer, if that can be had.

    Every integer and decimal that the equation uses changes, but for 1 and one that may also be a
    constant there, as 4 is in a square's side. Fractions, percentages and discounts stay. Each step
    keeps its sign, stays whole if it was whole, and is no endless decimal unless it was one.
    """
    if problem.equation is None:
        return None
    passage = read(problem.text)
    equation = parse_equation(problem.equation, {q.value for q in passage.quantities})
    uses = Counter(equation.numbers)
    spare = uses - Counter(quantity.value for quantity in passage.quantities)
    changing = uses.keys() - {1} - (_CONSTANTS & spare.keys())
    numerals = {
        match: quantity.value
        for quantity in passage.quantities
        if quantity.form == "number" and quantity.value in changing
        if (match := _NUMERAL.match(problem.text, passage.locate(quantity.span)[0]))
        and Fraction(match[0]) == quantity.value
    }
    places = {value: len(match[1] or "") for match, value in numerals.items()}
    chance = random.Random(f"{seed} {problem.text}")
    for _ in range(_TRIES if numerals else 0):
        new = {value: _near(value, decimals, chance) for value, decimals in places.items()}
        if _alike(equation, new):
            text = problem.text
            for match, value in reversed(numerals.items()):
                text = text[: match.start()] + spell(new[value]) + text[match.end() :]
            return replace(problem, text=text, answer=equation.evaluate(new), equation=None)
    return None


def _near(value: Fraction, decimals: int, chance: random.Random) -> Fraction:
    """Another number with as many decimals, from about half to about twice `value`."""
    digits = int(value * 10**decimals)
    other = chance.randint(max(2, digits // 2), 2 * digits + 2)
    return Fraction(other + (other == digits), 10**decimals)


def _alike(equation: Expression, new: dict[Fraction, Fraction]) -> bool:
    try:
        pairs = [(step.evaluate(), step.evaluate(new)) for step in _steps(equation)]
    except ValueError:  # the new numbers divide by zero
        return False
    return pairs[-1][0] != pairs[-1][1] and all(
        before * after > 0 and _roughness(after) <= _roughness(before) for before, after in pairs
    )


def _roughness(value: Fraction) -> int:
    """0 for a whole number, 1 for a decimal that ends, and 2 for one that does not."""
    return (value.denominator > 1) + (10**12 % value.denominator > 0)


def _steps(expression: Expression) -> Iterator[Expression]:
    for operand in expression.operands:
        yield from _steps(operand)
    yield expression
