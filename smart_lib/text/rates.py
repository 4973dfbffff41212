"""Rates (每小时71千米, 71 km an hour), and bringing a whole problem to one set of units."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from smart_lib.situation.graph import Span
from smart_lib.text.numerals import NUMBER
from smart_lib.text.passage import Quantity, Question, Unit
from smart_lib.text.units import BARE, MARKS, UNITS, family, unit_at

Mention = TypeVar("Mention", Quantity, Question)

# Words that say 每 (each) without it, and the unit that each is a rate per.
RATE_WORDS = {
    "时速": "小时", "分速": "分钟", "秒速": "秒", "人均": "人", "亩产": "亩",
    "日产": "天", "日均": "天", "日行": "天", "月产": "月", "月均": "月", "月租": "月", "年均": "年",
}  # fmt: skip
_EACH = re.compile(rf"每(?!逢|当)|(?<![0-9第每])(?:{'|'.join(RATE_WORDS)})")
_ONE = re.compile("(?<![第0-9十同这那之期周])一")


def mark_rate(text: str, mention: Mention, clause: Span, others: Sequence[Quantity]) -> Mention:
    """Give `mention` the unit that it is a rate per, if its clause says so."""
    start, end = mention.span
    if (
        mention.form != "number"
        or isinstance(mention, Quantity)
        and mention.optional
        and text[start] != "1"
    ):
        return mention
    if text[end : end + 1] in ("/", "每", "一", "1") and mention.unit:
        per, after = unit_at(text, end + 1)
        if per and (text[end] == "/" or _closes_rate(text, mention.unit, end, after, clause)):
            return replace(mention, span=(start, after), per=per, each=True)
    earlier = [
        q
        for q in others
        if clause[0] <= q.span[0] < start and q.form == "number" and not q.optional
    ]
    for cue in reversed(list(_EACH.finditer(text, clause[0], start))):
        place = cue.end() + (
            text[cue.end() : cue.end() + 1] in "一1"
            and not text[cue.end() + 1 : cue.end() + 2].isdigit()
        )
        if place > start or cue[0] == "每" and NUMBER.match(text, place):
            return mention  # 每100克5元 states a total and an amount
        per = UNITS[RATE_WORDS[cue[0]]] if cue[0] in RATE_WORDS else unit_at(text, place)[0]
        taken = any(q.span[0] >= cue.end() and q.unit != per for q in earlier)
        if not taken and (per is None or mention.unit != per or per.dimension != "count"):
            return replace(mention, per=per, each=True)
        return mention
    for cue in reversed(list(_ONE.finditer(text, clause[0], start))):
        per = unit_at(text, cue.end())[0]
        if per and per != mention.unit and not any(q.span[0] > cue.start() for q in earlier):
            return replace(mention, per=per)
    return mention


def _closes_rate(text: str, unit: Unit, end: int, after: int, clause: Span) -> bool:
    """340元一台 (340 yuan apiece) is a rate, but 8元每支笔2元 begins another phrase."""
    closed = after >= clause[1] or text[after] in "的、和"
    return closed or unit.dimension == "money" and text[end] == "一"


def settle_units(
    text: str, quantities: list[Quantity], questions: list[Question]
) -> tuple[list[Quantity], list[Question]]:
    """Decide what 分, 块 and a bare 万 stand for, which only the whole problem can say."""
    mentions: list[Quantity | Question] = [*questions, *quantities]
    units = [unit for m in mentions for unit in (m.unit, m.per) if unit]
    dimensions = {unit.dimension for unit in units if unit != UNITS["分"]}
    meanings: dict[Unit | None, Unit] = {}
    if not re.search("分钟|每分|/分|min", text) and "time" not in dimensions:
        if (
            re.search("成绩|[得扣考总满均评积]了?[0-9多几]*少?分|[考测]试|[竞比]赛|数学|语文", text)
            and "length" not in dimensions
        ):
            meanings[UNITS["分"]] = MARKS
        elif "money" in dimensions and re.search("角|邮票|硬币", text):
            meanings[UNITS["分"]] = UNITS["分钱"]
    for unit in units:
        if family(unit) == "":
            like = next((u for u in units if u.name[0] in "万亿" and family(u)), None)
            like = like or next((q.unit for q in questions if q.unit and family(q.unit)), BARE)
            base = UNITS.get(like.name.lstrip("万亿"), BARE)
            meanings[unit] = Unit(unit.name + base.name, base.dimension, unit.size * base.size)

    def settle(mention: Mention) -> Mention:
        return replace(mention, unit=meanings.get(mention.unit, mention.unit))

    if not meanings:
        return quantities, questions
    return [settle(q) for q in quantities], [settle(q) for q in questions]


def common_units(quantities: Sequence[Quantity], questions: Sequence[Question]) -> dict[str, Unit]:
    """The unit that each family converts to: the question's, else a rate's, else the first."""
    data = sorted(quantities, key=lambda q: q.optional)
    wanted = [unit for q in reversed(questions) for unit in (q.unit, q.per if q.each else None)]
    wanted += [q.per for q in data if q.each]
    wanted += [q.unit for q in data if q.unit == UNITS["元"]] + [q.unit for q in data]
    common = {family(unit): unit for unit in reversed(wanted) if unit}
    for q in [*quantities, *questions]:
        if q.each and q.unit and q.per and q.unit != q.per and family(q.unit) == family(q.per):
            asked = any(question.unit == q.per for question in questions)
            if not asked or q.unit.dimension in ("time", "days", "months"):
                common.pop(family(q.unit), None)  # 每周5天: here a week is not seven days
    return common


def convert(quantity: Quantity, common: dict[str, Unit]) -> Quantity:
    """The same quantity in the common units."""
    value, unit, per = quantity.value, quantity.unit, quantity.per
    if unit and (target := common.get(family(unit), unit)) != unit:
        value, unit = value * unit.size / target.size, target
    if per and (target := common.get(family(per), per)) != per:
        # 一小时行60千米 keeps its 60, since 一小时 is itself converted to 60分钟.
        value, per = (value * target.size / per.size, target) if quantity.each else (value, None)
    converted = quantity.converted or value != quantity.value
    return replace(quantity, value=value, unit=unit, per=per, converted=converted)
