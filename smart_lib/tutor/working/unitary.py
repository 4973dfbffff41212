"""归一, the unitary method: each step is named by the question, with its counts at that step.

4台3小时收多少 (4 machines in 3 hours) → 每台每小时收多少 → 每台3小时收多少
"""

import re

from smart_lib.situation.graph import Goal
from smart_lib.tutor.story import Story
from smart_lib.tutor.values import Value, numeral

_TWO_COUNTS = re.compile("(?:共可?)?#([^#]*)#([^#]*)#([^#(]*)")


def with_counts_named(answer: Value, goal: Goal, story: Story) -> Value:
    """The same answer. Its steps are renamed if they only divide and multiply by two counts."""
    if not goal.span or goal.minus or goal.over:
        return answer
    clause = story.clause(story.place(goal.span)[0])
    units = [q.unit.name for q in story.quantities if q.unit and clause[0] <= q.span[0] < clause[1]]
    words, steps = _TWO_COUNTS.fullmatch(story.masked(clause)), _steps(answer, units)
    if not words or len({*units}) != 2 or not steps[1:]:
        return answer
    counts = dict.fromkeys(units, "每")
    counts |= {s.operands[1].unit: numeral(s.operands[1]) for s in steps if s.operator == "÷"}
    value, asks = steps[0].operands[0], story.question(goal.span)[1]
    for step in steps:
        count = step.operands[1]
        if (counts[count.unit] == "每") != (step.operator == "×"):
            return answer  # it multiplies before it has come down to one
        counts[count.unit] = numeral(count) if step.operator == "×" else "每"
        first, second = (counts[unit] + unit for unit in units)
        asking = first + words[1] + second + words[2].replace("一共", "共") + asks + words[3]
        name = step.name if step is answer else step.name._replace(asking=asking)
        value = step.but(operands=(value, count), name=name)
    return value


def _steps(answer: Value, units: list[str]) -> list[Value]:
    """The chain from a stated number to the answer, if each link is by a stated count."""
    steps: list[Value] = []
    while answer.operands:
        scaled, *counts = answer.operands
        plain = len(counts) == 1 and counts[0].unit in units and not counts[0].operands
        if answer.operator not in ("×", "÷") or not plain:
            return []
        steps, answer = [answer, *steps], scaled
    return steps
