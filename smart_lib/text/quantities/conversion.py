"""Bringing all the numbers of a problem to one set of units."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from smart_lib.text.passage import Quantity, Question, Unit
from smart_lib.text.questions import ASKED_IN
from smart_lib.text.units import BARE, MARKS, PERIODS, SCALES, UNITS, family

_SCORED = re.compile("成绩|[得扣考总满均评积]了?[0-9多几]*少?分|[考测]试|[竞比]赛|数学|语文")
_INTEREST = re.compile("([年月])利[率息]")  # a yearly rate of interest wants its term in years


def in_common_units(
    text: str, quantities: Sequence[Quantity], questions: Sequence[Question]
) -> tuple[list[Quantity], list[Question]]:
    """Convert every quantity, and give a unit to a question such as 多少钱 (how much)."""
    quantities = [_in_myriads(text, quantity) for quantity in quantities]
    meanings = _meanings(text, quantities, questions)
    quantities = [
        replace(q, unit=meanings[q.unit]) if q.unit in meanings else q for q in quantities
    ]
    questions = [replace(q, unit=meanings[q.unit]) if q.unit in meanings else q for q in questions]
    common = _common_units(text, quantities, questions)
    return [_convert(q, common) for q in quantities], [_asked(text, q, common) for q in questions]


def _in_myriads(text: str, quantity: Quantity) -> Quantity:
    """12万8 is counted as 12.8万 would be, so that it takes the same unit."""
    if quantity.unit or not re.fullmatch("[0-9]+万[0-9]", text[slice(*quantity.span)]):
        return quantity
    myriad = Unit("万", "count", Fraction(SCALES["万"]))
    return replace(quantity, value=quantity.value / myriad.size, unit=myriad, converted=True)


def _meanings(
    text: str, quantities: Sequence[Quantity], questions: Sequence[Question]
) -> dict[Unit | None, Unit]:
    """What 分, 块, 度 and a bare 万 stand for, which only the whole problem can say."""
    mentions: list[Quantity | Question] = [*questions, *quantities]
    units = [unit for m in mentions for unit in (m.unit, m.per) if unit]
    dimensions = {unit.dimension for unit in units if unit != UNITS["分"]}
    meanings: dict[Unit | None, Unit] = {}
    if not re.search("分钟|每分|/分|min", text) and not dimensions & {"time", "length"}:
        if _SCORED.search(text):
            meanings[UNITS["分"]] = MARKS
        elif "money" in dimensions or "钱" in text:
            meanings[UNITS["分"]] = UNITS["分钱"]
    priced = any(q.unit and q.unit.dimension == "money" for q in quantities)
    if not priced and re.search("(?:多少|几)块?[钱元]", text):
        meanings[UNITS["块"]] = UNITS["元"]
    if UNITS["摄氏度"] in units:
        meanings[UNITS["度"]] = UNITS["摄氏度"]
    for unit in units:
        if not family(unit):
            scaled = [other for other in units if other.name[0] in "万亿"]
            like = next((other for other in scaled + units if family(other)), BARE)
            base = UNITS.get(like.name.lstrip("万亿"), BARE)
            meanings[unit] = Unit(unit.name + base.name, base.dimension, unit.size * base.size)
    return meanings


def _common_units(
    text: str, quantities: Sequence[Quantity], questions: Sequence[Question]
) -> dict[str, Unit]:
    """The unit that each family converts to: the question's, else a rate's, else the first."""
    data = sorted(quantities, key=lambda q: q.optional)
    wanted = [
        *(unit for q in reversed(questions) for unit in (q.unit, q.per if q.each else None)),
        *(UNITS[period] for period in _INTEREST.findall(text)),
        *(q.per for q in data if q.each or (q.per and q.per.dimension == "time")),
        *(q.unit for q in data if q.unit == UNITS["元"]),
        *(q.unit for q in data if q.each),
        *(q.unit for q in data),
    ]
    common = {family(unit): unit for unit in reversed(wanted) if unit}
    if "" in common and questions and not questions[-1].unit:
        common[""] = BARE  # 3万比5000多多少: with no unit to ask in, count in ones
    for q in data:
        if not (q.each and q.unit and q.per) or q.unit == q.per or family(q.unit) != family(q.per):
            continue
        if q.unit.dimension in PERIODS or all(asked.unit != q.per for asked in questions):
            common.pop(family(q.unit), None)  # 每周5天: here a week is not seven days
    return common


def _convert(quantity: Quantity, common: dict[str, Unit]) -> Quantity:
    value, unit, per = quantity.value, quantity.unit, quantity.per
    if unit and (target := common.get(family(unit), unit)) != unit:
        value, unit = value * unit.size / target.size, target if target.name else None
    if per and (target := common.get(family(per), per)) != per:
        # 一小时行60千米 keeps its 60, since 一小时 is itself converted, to 60分钟.
        value, per = (value * target.size / per.size, target) if quantity.each else (value, None)
    converted = quantity.converted or value != quantity.value
    return replace(quantity, value=value, unit=unit, per=per, converted=converted)


def _asked(text: str, question: Question, common: dict[str, Unit]) -> Question:
    if (
        question.per
        and not question.each
        and common.get(family(question.per), question.per) != question.per
    ):
        question = replace(question, per=None)
    dimensions = ASKED_IN.get(text[question.span[1] - 1], ())
    units = (common[dimension] for dimension in dimensions if dimension in common)
    return replace(question, unit=question.unit or next(units, None))
