"""What the ranker learns from: right and wrong readings, with every option passed on the way.

This runs in the search processes, so it uses NumPy and not torch.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from smart_lib.data.arithmetic import parse_equation
from smart_lib.data.problems import Problem
from smart_lib.learning import notation
from smart_lib.parsing import search
from smart_lib.parsing.features import FEATURES
from smart_lib.parsing.outline import Feature, Outline, Scores
from smart_lib.parsing.plausibility import answer_of
from smart_lib.parsing.scoring import rule_scores
from smart_lib.parsing.search import Choice, Reading, Search
from smart_lib.situation.equations import NoSolution
from smart_lib.text.passage import Quantity

INDEX = {name: index for index, name in enumerate(FEATURES)}
_RIGHT, _WRONG = 6, 12  # the most readings of each kind that a problem keeps
_MARGIN = 3.5  # how far past the first right reading to go on looking, in log-probability
_SEEN = 200
_DOUBT = 0.7  # digging flattens the scores, since they have just failed
_BELIEVED = 3  # a right answer with the wrong equation counts only among the first few readings

Path = tuple[Choice, ...]
Array = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Table:
    """The ranker's verdict on one outline."""

    logits: NDArray[np.float32]  # (mentions, mentions, features)
    trust: Sequence[float]  # for each feature, how much of the rules' score is added
    votes: Sequence[tuple[float, float]]  # answers that the voter expects, with their chances

    def scores(self, outline: Outline) -> Scores:
        by_rule = rule_scores(outline)

        def score(feature: Feature) -> float:
            name, i, j = feature
            index = INDEX[name]
            return self.logits.item(i, j, index) + self.trust[index] * by_rule(feature)

        return cache(score)


@dataclass(frozen=True, slots=True)
class Trace:
    """Some readings of one problem as index arrays, so that a batch is scored in a few steps."""

    right: tuple[Path, ...]  # the right readings, which come first in the arrays
    features: Array  # (features, 3): name, mention, mention
    by_rule: NDArray[np.float32]  # (features,)
    option_features: Array  # (links, 2): an option, and one of its features
    option_step: Array  # (options,): the choice at which each option stood
    reading_options: Array  # (links, 2): a reading, and an option that it took
    readings: int


def explore(
    outline: Outline,
    problem: Problem,
    table: Table | None,
    known: Sequence[Path],
    effort: int,
    digging: int = 0,
) -> Trace | None:
    """Search with `table`, or by rule, and sort the readings into right and wrong.

    If none is right, those `known` from before serve, or else those that `digging` steps find.
    A problem that comes with a reading has no other right one.
    """
    scores = table.scores(outline) if table else rule_scores(outline)
    found, gold = Search(outline, scores, effort), _gold_equation(outline, problem)
    labelled = labelled_reading(outline, problem)
    right: list[Path] = []
    lucky: list[Path] = []
    wrong: list[Path] = []
    for rank, reading in enumerate(
        islice(found, _SEEN if problem.answer and not labelled else _WRONG)
    ):
        if not _answers(reading, problem):
            wrong.append(reading.choices)
        elif gold is None or gold.is_computed_by(reading):
            right.append(reading.choices)
            found.floor = max(found.floor, reading.log_probability - _MARGIN)
        elif rank < _BELIEVED:
            lucky.append(reading.choices)
        if len(right) == _RIGHT:
            break
    right = [labelled] if labelled else right or list(known) or lucky
    if not right and gold and gold.within_reach:
        deep = Search(outline, gold.steer(scores), digging)
        hits = (r.choices for r in deep if _answers(r, problem) and gold.is_computed_by(r))
        right = list(islice(hits, 2))
    return _trace(outline, right, wrong[:_WRONG]) if right or wrong else None


def labelled_reading(outline: Outline, problem: Problem) -> Path:
    """The choices that `problem.reading` stands for, if the grammar allows it and it is right."""
    draft, choices = search.start(), list[Choice]()

    def offered() -> list[Choice]:
        try:
            return [choice for _, choice in search.options(outline, draft)]
        except NoSolution:
            return []

    for equation in problem.reading:
        for choice in notation.move_of(draft, tuple(equation.split()), offered()):
            if choice not in offered():
                return ()
            draft = search.advance(outline, draft, choice)
            choices.append(choice)
    for verdict in (choice for choice in offered() if isinstance(choice, str)):
        answer = answer_of(search.advance(outline, draft, verdict))
        if problem.answer is not None and abs(answer - problem.answer) <= 1e-4:
            return (*choices, verdict)
    return ()


def _answers(reading: Reading, problem: Problem) -> bool:
    return problem.answer is not None and abs(reading.answer - problem.answer) <= 1e-4


@dataclass(frozen=True, slots=True)
class _Gold:
    """A gold equation, as a test of readings: the two must agree on other numbers too."""

    nudged: Outline
    expected: float
    needed: dict[int, bool]  # whether it uses a statement's number, where that is plain
    within_reach: bool  # it computes something, and brings in no constant such as 3.14

    def is_computed_by(self, reading: Reading) -> bool:
        try:
            answer = answer_of(search.replay(self.nudged, reading.choices))
        except NoSolution:
            return False
        return math.isclose(answer, self.expected, rel_tol=1e-7)

    def steer(self, scores: Scores) -> Scores:
        """Make a search use just the numbers that the equation uses."""

        def score(feature: Feature) -> float:
            if feature[0] == "shape unused" and feature[1] // 2 in self.needed:
                return -30.0 if self.needed[feature[1] // 2] else 30.0
            return scores(feature) * _DOUBT

        return score


def _gold_equation(outline: Outline, problem: Problem) -> _Gold | None:
    if problem.equation is None:
        return None
    quantities = outline.passage.quantities
    try:
        equation = parse_equation(problem.equation, {q.value for q in quantities})
        written = set(equation.numbers)
        nudged = _nudged(quantities, written)
        expected = float(equation.evaluate(nudged))
    except ValueError:
        return None
    stated = (
        statement
        if q.optional
        else replace(statement, number=replace(q, value=nudged.get(q.value, q.value)))
        for statement, q in zip(outline.statements, quantities, strict=False)
    )
    values, firm = [q.value for q in quantities], [q.value for q in quantities if not q.optional]
    needed = {
        i: q.value in written and not q.optional
        for i, q in enumerate(quantities)
        if (q.value in nudged and firm.count(q.value) == 1)
        or (q.optional and q.value not in written and not q.converted)
    }
    constants = written - {1, 2, *values, *(n for v in values for n in v.as_integer_ratio())}
    within_reach = equation.operators > 0 and (
        not constants or any(q.converted for q in quantities)
    )
    changed = replace(outline, statements=(*stated, outline.statements[-1]))
    return _Gold(changed, expected, needed, within_reach)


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


def _trace(outline: Outline, right: Sequence[Path], wrong: Sequence[Path]) -> Trace:
    features: dict[Feature, int] = {}
    option_features: list[tuple[int, int]] = []
    option_step: list[int] = []
    reading_options: list[tuple[int, int]] = []
    # Readings share their beginnings, so each step is listed once, under the option before it.
    drafts = {-1: search.start()}
    steps: dict[int, dict[Choice, int]] = {}
    for reading, path in enumerate((*right, *wrong)):
        taken = -1
        for choice in path:
            if taken not in steps:
                steps[taken] = {}
                for own, offered in search.options(outline, drafts[taken]):
                    option = steps[taken][offered] = len(option_step)
                    option_features += [
                        (option, features.setdefault(f, len(features))) for f in own
                    ]
                    option_step.append(len(steps) - 1)
            before, taken = taken, steps[taken][choice]
            if taken not in drafts:
                drafts[taken] = search.advance(outline, drafts[before], choice)
            reading_options.append((reading, taken))
    return Trace(
        tuple(right),
        np.array([(INDEX[name], i, j) for name, i, j in features]),
        np.array(list(map(rule_scores(outline), features)), dtype=np.float32),
        np.array(option_features),
        np.array(option_step),
        np.array(reading_options),
        len(right) + len(wrong),
    )
