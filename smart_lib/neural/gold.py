"""What a training problem says of its right readings: a gold equation, or a labelled graph."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from smart_lib.data.arithmetic import parse_equation
from smart_lib.neural import notation
from smart_lib.parsing import search
from smart_lib.parsing.outline import Feature, Outline, Scorer
from smart_lib.parsing.plausibility import answer_of, as_asked
from smart_lib.parsing.search import Choice, Reading
from smart_lib.situation.equations import NoSolution
from smart_lib.text.passage import Quantity
from smart_lib.text.reader import read

if TYPE_CHECKING:  # solving must not wait for the readers of files, which a browser lacks
    from smart_lib.data.problems import Problem

_DOUBT = 0.7  # a deep search flattens the scores, since they have just failed

Choices = tuple[Choice, ...]


def agrees(found: float, answer: float | Fraction | None) -> bool:
    """Whether a reading's answer is the problem's, as `evaluation.scoring` judges it."""
    return answer is not None and abs(found - answer) <= 1e-4


def is_answer(outline: Outline, found: float | Fraction, answer: Fraction | None) -> bool:
    """The same, once `found` is rounded as the text asks."""
    return agrees(float(found), answer) or agrees(as_asked(outline, float(found)), answer)


def labelled_reading(outline: Outline, problem: Problem) -> Choices:
    """The choices that `problem.reading` stands for, if the grammar allows it and it is right."""
    draft, choices = search.start(), list[Choice]()

    def offered() -> list[Choice]:
        try:
            return [choice for _, choice in search.options(outline, draft)]
        except NoSolution:
            return []

    for equation in _with_added_numbers(outline, problem.reading):
        ties = offered() if draft.goal else ()
        for choice in notation.move_of(draft, tuple(equation.split()), ties):
            if choice not in offered():
                return ()
            draft = search.advance(outline, draft, choice)
            choices.append(choice)
    for verdict in (choice for choice in offered() if isinstance(choice, str)):
        if agrees(answer_of(search.advance(outline, draft, verdict)), problem.answer):
            return (*choices, verdict)
    return ()


def _with_added_numbers(outline: Outline, reading: Sequence[str]) -> list[str]:
    """Labels have an equation for each number that every model reads, and leave the rest idle."""
    equations = list(reading)
    if equations and outline.grammar.words:
        shared = read(outline.passage.original).quantities
        for at, quantity in enumerate(outline.passage.quantities):
            if quantity not in shared:
                equations.insert(at, "n = n")
    return equations


@dataclass(frozen=True, slots=True)
class Gold:
    """A gold equation, as a test of readings: the two must agree on other numbers too."""

    nudged: Outline
    expected: float
    needed: dict[int, bool]  # whether it uses a statement's number, where that is plain
    within_reach: bool  # it computes something, and brings in no constant such as 3.14

    def is_computed_by(self, reading: Reading) -> bool:
        try:
            answer = answer_of(search.replay(self.nudged, reading.choices[:-1]))  # unrounded
        except NoSolution:
            return False
        return math.isclose(answer, self.expected, rel_tol=1e-7)

    def steer(self, scores: Scorer) -> Scorer:
        """Make a search use just the numbers that the equation uses."""

        def score(feature: Feature) -> float:
            if feature[0] == "formula unused" and feature[1] // 2 in self.needed:
                return -30.0 if self.needed[feature[1] // 2] else 30.0
            return scores(feature) * _DOUBT

        return score


def gold_equation(outline: Outline, problem: Problem) -> Gold | None:
    """The problem's equation, if it has one that can be read."""
    if problem.equation is None:
        return None
    quantities = outline.passage.quantities
    values = {q.value for q in quantities}
    try:
        equation = parse_equation(problem.equation, values)
        written = set(equation.numbers)
        nudged = _nudged(quantities, written)
        expected = float(equation.evaluate(nudged))
    except ValueError:
        return None
    statements = list(outline.statements)
    for index, q in enumerate(quantities):
        if q.value in nudged and not q.optional:
            statements[index] = replace(statements[index], number=replace(q, value=nudged[q.value]))
    constants = written - {1, 2, *values, *(n for v in values for n in v.as_integer_ratio())}
    explained = not constants or any(q.converted for q in quantities)
    return Gold(
        replace(outline, statements=tuple(statements)),
        expected,
        dict(_needed(quantities, written, nudged)),
        equation.operators > 0 and explained,
    )


def _needed(
    quantities: Sequence[Quantity], written: set[Fraction], nudged: Mapping[Fraction, Fraction]
) -> Iterator[tuple[int, bool]]:
    firm = [q.value for q in quantities if not q.optional]
    for index, q in enumerate(quantities):
        if q.value in nudged and firm.count(q.value) == 1:
            yield index, q.value in written and not q.optional
        elif q.optional and q.value not in written and not q.converted:
            yield index, False


def _nudged(quantities: Sequence[Quantity], written: set[Fraction]) -> dict[Fraction, Fraction]:
    """New values for the text's numbers, but for those that the equation writes in another way.

    That leaves out 1, converted numbers, a fraction or ratio that it writes as two integers, and
    wording such as 两车 (both cars), whose 2 may be the equation's own.
    """
    split = {q.value for q in quantities if q.value not in written and q.value.denominator > 1}
    kept = {1, *split, *(part for value in split for part in value.as_integer_ratio())}
    chance = random.Random(0)
    return {
        q.value: q.value * Fraction(chance.randint(10_001, 10_099), 10_000)
        for q in quantities
        if q.value not in kept and q.form != "ratio" and not (q.converted or q.optional)
    }
