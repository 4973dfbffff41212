"""Whether what a pupil gives as an answer is the answer, in any form that a teacher would take."""

import re
from fractions import Fraction

from smart_lib.situation.graph import Goal
from smart_lib.text.numerals import find_numerals
from smart_lib.tutor.marking.sums import size_of
from smart_lib.tutor.marking.typed import is_rounding
from smart_lib.tutor.story import Story
from smart_lib.tutor.values import Value

_HALF_A_DAY = 720  # minutes: 5:10 may stand for 17:10
_CLOCK = re.compile("([0-9]+)时([0-9]*)")


def numbers_in(reply: str) -> list[Value]:
    """The numbers of an answering sentence, each with its unit."""
    story = Story("答:" + reply.replace("(", " ").replace(")", " ").replace(";", "，"))
    quantities = story.quantities or list(find_numerals(story.text))[-1:]
    values = []
    for quantity in quantities:
        words = re.findall("^[0-9.]*%?", story.text[quantity.span[0] :])[0]
        negative = story.text.endswith("-", 0, quantity.span[0]) and quantity.value > 0
        number, unit = -quantity.value if negative else quantity.value, quantity.unit
        value = Value(number, unit=unit.name if unit else "", words=words.rstrip("."))
        values.append(value.but(style="percent") if quantity.form == "percent" else value)
    return values


def says(reply: str, goal: Goal, answer: Value) -> bool | None:
    """Whether an answering sentence gives the answer. None if it gives none at all."""
    if goal.words:
        no, yes = goal.words
        if no in reply or re.search("不|没|否", reply):
            return not answer.number
        return bool(answer.number) if yes in reply or re.search("可以|能|是|对", reply) else None
    if goal.style == "clock" and (times := _CLOCK.findall(reply)):
        minutes = (int(hours) * 60 + int(rest or 0) for hours, rest in times)
        return any((time - (answer.number or 0)) % _HALF_A_DAY == 0 for time in minutes)
    numbers = numbers_in(reply)
    return any(is_answer(number, goal, answer) for number in numbers) if numbers else None


def is_answer(given: Value, goal: Goal, answer: Value) -> bool:
    """Whether a number is the answer: 0.15 for 15%, 3.33 for 10/3, or 85% for 8.5折."""
    assert given.number is not None and answer.number is not None
    if goal.style == "clock":
        return given.unit == "小时" and (given.number * 60 - answer.number) % _HALF_A_DAY == 0
    forms = [answer.number * factor for factor in scales(goal)]
    (kind, size), (asked, wanted) = size_of(given.unit), size_of(goal.unit or answer.unit)
    if given.unit and kind == asked and size != wanted:
        forms = [answer.number * wanted / size]
    loosely = (answer.number * 10**4).denominator > 1 and given.style == "percent"
    return any(given.number == form or is_rounding(form, given, loosely) for form in forms)


def scales(goal: Goal) -> list[Fraction]:
    """What the answer may be multiplied by: a pupil may find 15 and then say 15%."""
    others = {"percent": [Fraction(100)], "tenths": [Fraction(1, 10), Fraction(10)]}
    return [Fraction(1), *others.get(goal.style, ())]
