"""How well `smart check` marks, measured on gold equations that are written out as steps.

As they stand they should be right. With one fault planted, and carried on as a pupil would
carry it, they should be wrong at that line. Only problems that the solver gets right count.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from smart_lib.data import splits
from smart_lib.data.arithmetic import OPERATIONS, Expression, parse_equation
from smart_lib.data.problems import Problem
from smart_lib.result import Result
from smart_lib.situation.graph import spell
from smart_lib.studies.working import described, solved
from smart_lib.tutor.marking import Marker
from smart_lib.tutor.story import Story

SETS = ("practice-held-out", "dev")
FAULTS = ("slip", "miscopied number", "wrong operation")
_SIGNS = {"+": "+", "-": "-", "*": "×", "/": "÷"}


def planted_faults() -> dict[str, Any]:
    """`measure`, for `general` on `SETS`."""
    problems = [problem for name in SETS for problem in splits.load(name)]
    return described(", ".join(SETS), measure(solved(problems)))


def measure(results: Iterable[tuple[Problem, Result]]) -> dict[str, Any]:
    """The verdicts on gold workings, and what becomes of each kind of planted fault."""
    gold, misjudged = Counter[str](), []
    planted = {fault: Counter[str]() for fault in FAULTS}
    for problem, result in results:
        if result.answer != problem.answer or not (tree := _gold(problem)):
            continue
        marker = Marker(result)
        gold[verdict := marker.mark(as_steps(tree)).verdict] += 1
        misjudged += [problem.id] * (verdict == "wrong")
        for fault, line, working in faulty(tree, random.Random(problem.id)):
            found = marker.mark(working)
            outcome = "found" if found.line == line else "at another line"
            planted[fault][outcome if found.verdict == "wrong" else found.verdict] += 1
    return {"gold": gold, "gold marked wrong": misjudged, "planted": planted}


def _gold(problem: Problem) -> Expression | None:
    """The gold equation, if it is plain arithmetic that gives the gold answer."""
    with suppress(ValueError):
        numbers = {quantity.value for quantity in Story(problem.text).quantities}
        tree = parse_equation(problem.equation or "", numbers)
        if tree.operators and "^" not in tree.tokens and tree.evaluate() == problem.answer:
            return tree
    return None


def as_steps(
    tree: Expression, fault: str = "", at: int = 0, draw: random.Random | None = None
) -> str:
    """A calculation with one operation to a line, and perhaps a `fault` in line `at`.

    >>> as_steps(parse_equation("x=(180-60)/4"))
    '180-60=120\\n120÷4=30'
    """
    lines: list[str] = []

    def work(node: Expression) -> Fraction:
        if isinstance(node.head, Fraction):
            return node.head
        sign, numbers = node.head, [work(operand) for operand in node.operands]
        here = fault if len(lines) + 1 == at else ""
        if draw and here == "wrong operation":
            sign = draw.choice([other for other in _SIGNS if other != sign])
        if draw and here == "miscopied number":
            place = draw.randrange(2)
            numbers[place] = _mistaken(numbers[place], draw)
        value = OPERATIONS[sign](*numbers)
        value = _mistaken(value, draw) if draw and here == "slip" else value
        if fault and value <= 0:
            raise ValueError("no pupil would carry this on")
        lines.append(f"{_SIGNS[sign].join(map(spell, numbers))}={spell(value)}")
        return value

    work(tree)
    return "\n".join(lines)


def faulty(tree: Expression, draw: random.Random) -> Iterator[tuple[str, int, str]]:
    """For each of `FAULTS`, a line and a working with that fault there and a wrong last result."""
    for fault in FAULTS:
        for _ in range(10):
            line = draw.randint(1, tree.operators)
            with suppress(ValueError, ZeroDivisionError):
                working = as_steps(tree, fault, line, draw)
                if working.rpartition("=")[2] != spell(tree.evaluate()):
                    yield fault, line, working
                    break


def _mistaken(number: Fraction, draw: random.Random) -> Fraction:
    """The number with one digit wrong."""
    digits = list(spell(number))
    place = draw.choice([at for at, digit in enumerate(digits) if digit.isdigit()])
    digits[place] = draw.choice([digit for digit in "123456789" if digit != digits[place]])
    return Fraction("".join(digits))
