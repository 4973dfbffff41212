"""The last step of a reading: whether its answer is plausible, and whether to round it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Literal

from smart_lib.parsing.draft import Draft
from smart_lib.parsing.outline import Feature, Outline
from smart_lib.situation.equations import NoSolution, Undetermined, Variable
from smart_lib.situation.estimate import estimate
from smart_lib.situation.graph import WORLD, Goal, Relation, Term
from smart_lib.situation.solving import finish
from smart_lib.text.rounding import asked_places

Verdict = Literal["exact", "up", "down"]
Facts = tuple[Mapping[Variable, Fraction], Sequence[Relation]]
_NUDGE = Fraction(1001, 1000)


def answer_of(draft: Draft) -> float:
    """The answer of a complete draft, in floating point."""
    assert draft.goal is not None
    return float(
        finish(draft.goal, Fraction(round(estimate(*_facts(draft), draft.goal, "any"), 9)))
    )


def rounded(outline: Outline, goal: Goal) -> Goal:
    """The goal with the rounding that the text asks for, unless it counts whole things."""
    places = asked_places(outline.passage.text)
    if places is None or goal.rounding or goal.style == "tenths":
        return goal
    style = "number" if goal.style == "fraction" else goal.style
    return replace(goal, rounding="nearest", places=places, style=style)


def as_asked(outline: Outline, value: float) -> float:
    """An answer in floating point, with the rounding that the text asks for."""
    percent = outline.statements[-1].number.form == "percent"
    goal = rounded(outline, Goal(Term("total", ()), style="percent" if percent else "number"))
    return float(finish(goal, Fraction(f"{value:.9f}"))) if goal.rounding else value


def verdicts(outline: Outline, draft: Draft) -> list[tuple[tuple[Feature, ...], Verdict]]:
    """The ways to finish a complete draft. Raises `NoSolution` if it is implausible.

    Half a bus is suspect: a count that is not whole is rounded, or its reading is doubted.
    """
    assert draft.goal is not None
    facts = _facts(draft)
    value = estimate(*facts, draft.goal, outline.signs)
    cancelled = len(list(islice(_cancelling(facts, draft.goal, value), 2)))
    if cancelled > 1 or _is_trivial(draft, draft.goal, value, cancelled):
        raise Undetermined("the answer does not come from the numbers that the reading uses")
    unit, asked = outline.statements[-1].number.unit, outline.world - 2
    dimension = unit.dimension if unit else None
    kind = "whole" if _is_whole(value) else "decimal" if _is_whole(value * 1000) else "ragged"
    found: dict[Verdict, str] = {
        "exact": f"{kind} {'count' if dimension == 'count' else 'measure'}"
    }
    if not value:
        found["exact"] = "nothing remains"
    elif draft.goal.over:
        found["exact"] = "share above one" if value > 1 else "share"
    elif kind != "whole" and value > 1 and dimension in ("count", "days"):
        found |= {"up": "round up", "down": "round down"}
    doubts = (("a number cancels", asked, asked),) * cancelled
    return [(((name, asked, asked), *doubts), verdict) for verdict, name in found.items()]


def _facts(draft: Draft) -> Facts:
    return {variable: quantity.value for variable, quantity in draft.given.items()}, draft.relations


def _is_trivial(draft: Draft, goal: Goal, value: float, cancelled: int) -> bool:
    """Whether the answer is a number of the text as it stands, or the ratio of two equals."""
    stated = [relation for relation in draft.relations if relation.span]
    if cancelled and len(draft.given) + len(stated) < 3:
        return True
    if goal.minus or goal.over:
        return not goal.minus and math.isclose(value, 1)
    if any(relation.lhs == goal.term and not relation.ref for relation in stated):
        return True
    converted = any(quantity.converted for quantity in draft.given.values())
    return len(draft.given) < 2 and not stated and not converted


def _cancelling(facts: Facts, goal: Goal, value: float) -> Iterator[Facts]:
    """The changes of one number that leave the answer as it is.

    One number may cancel, as the speed does from the time for the rest of a journey.
    """
    for changed in _nudged(*facts):
        try:
            if math.isclose(estimate(*changed, goal), value):
                yield changed
        except NoSolution:
            continue


def _nudged(given: Mapping[Variable, Fraction], relations: Sequence[Relation]) -> Iterator[Facts]:
    for variable, value in given.items():
        if variable != (WORLD, "total"):  # the size of the whole may cancel, and still belongs
            yield {**given, variable: value * _NUDGE}, relations
    for place, relation in enumerate(relations):
        if relation.span:
            other = replace(relation, factor=relation.factor * _NUDGE)
            if relation.offset:
                other = replace(relation, offset=relation.offset * _NUDGE)
            yield given, (*relations[:place], other, *relations[place + 1 :])


def _is_whole(value: float) -> bool:
    return abs(value - round(value)) < 1e-6
