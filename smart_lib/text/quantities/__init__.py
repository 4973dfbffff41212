"""From numerals to quantities: each with its unit, its smaller parts and its sign."""

import re
from dataclasses import replace
from fractions import Fraction

from smart_lib.text.clocks import durations, find_clocks
from smart_lib.text.marks import CLOSED, DIGIT, ONE_TO_NINE
from smart_lib.text.numerals import PLAIN, find_numerals, in_figures, value_of
from smart_lib.text.passage import Quantity, Unit
from smart_lib.text.quantities.places import periods, places
from smart_lib.text.quantities.signs import signed
from smart_lib.text.quantities.weighing import weigh
from smart_lib.text.units import UNIT_AHEAD, UNITS, unit_at
from smart_lib.text.wording import hide, hide_names, implied_quantities

HALF = Fraction(1, 2)
_TIMES = re.compile("倍半?")
_DOZENS = re.compile("打(?=[铅钢毛圆彩鸡啤乒羽袜手笔,.?]|$)")
_IN_DOZENS = re.compile("■打|打[^,.]{0,5}12")  # the problem counts in dozens, or says what one is
_AND_A_HALF = re.compile("个半(?=小时|钟头|月)")
_SMALLER_PART = re.compile(rf"[零又]?({PLAIN})")
# The figures after 块, 米 or 斤 that need no unit of their own: 三块五 (3.5 yuan), 一米二五.
_SPOKEN_DECIMALS = re.compile(
    rf"(?:[0-9]{{1,2}}|零[0-9]|(?:[零{ONE_TO_NINE}]|{DIGIT}?十)?{DIGIT})"
    rf"(?:{CLOSED}|(?=[的高长买卖要需比是钱那现问就能可还用花左]|一共|[一每]{UNIT_AHEAD}))"
)


def find_quantities(text: str) -> list[Quantity]:
    """The quantities of a normalised text, in order, in the units that it writes."""
    visible = without_names(text)
    stated: list[Quantity] = []
    for numeral in find_numerals(visible):
        inside_last = stated and numeral.span[0] < stated[-1].span[1] and numeral.form != "ratio"
        if not inside_last:
            stated.append(_with_unit(visible, numeral))
    longer = {q.span[0] for q in stated if q.value.denominator > 1}  # 一年半 implies no year
    implied = [i for i in implied_quantities(text) if i.span[0] not in longer]
    weighed = [weigh(text, q, stated) for q in stated if all(q.span != i.span for i in implied)]
    data = list(signed(visible, list(filter(None, weighed))))
    taken = {at for q in (*data, *implied) for at in range(*q.span)}
    placed = [q for q in (*periods(text), *places(text)) if taken.isdisjoint(range(*q.span))]
    return sorted([*data, *implied, *placed, *durations(find_clocks(text))], key=lambda q: q.span)


def without_names(text: str) -> str:
    """The text with its clock times blanked out, and the numerals that are only names."""
    return hide_names(hide(text, [clock.span() for clock in find_clocks(text)]))


def _with_unit(text: str, numeral: Quantity) -> Quantity:
    (start, end), value = numeral.span, numeral.value
    if numeral.form not in ("number", "fraction") or text[start:end] == "一半":
        return numeral
    if times := _TIMES.match(text, end):
        return Quantity(value + HALF * ("半" in times[0]), "multiple", (start, times.end()))
    if half := _AND_A_HALF.match(text, end):
        value, end = value + HALF, half.end()
    unit, end = unit_at(text, end)
    if _DOZENS.match(text, end) and not (
        unit or text[start:end] == "一" or _IN_DOZENS.search(text)
    ):
        return Quantity(12 * value, "number", (start, end + 1), converted=True)
    if unit is None and text[start - 1 : start] == "¥":
        return Quantity(value, "number", (start - 1, end), UNITS["元"])
    if unit is None or (numeral.form == "fraction" and _stays_a_share(text, numeral, unit, end)):
        return numeral
    return _compound(text, Quantity(value, "number", (start, end), unit), unit)


def _stays_a_share(text: str, fraction: Quantity, unit: Unit, end: int) -> bool:
    """In 全程的1/3时 (when a third is done) and 1/3种菜 (a third grows greens), no unit follows."""
    before, word = text[: fraction.span[0]], text[fraction.span[1] : end]
    if word == "时" and not before.endswith("的"):
        return text[end : end + 1] in "," and not re.search("(?:[用需要]了?|经过)$", before)
    if unit.dimension == "count" and unit.size == 1:
        return before.endswith(("的", "中", "有", "占")) or word[0] in "多种下行发回转提把对装排处"
    return word[0] in "多时分" and len(word) == 1 + (word[0] == "多") and before.endswith("的")


def _compound(text: str, amount: Quantity, unit: Unit) -> Quantity:
    """Add on the smaller parts of 3元5角, 1小时20分, 1米25 or 2圈半."""
    (start, end), value = amount.span, amount.value
    if text.startswith("半", end) and not text.startswith(("半小时", "半天", "半年"), end):
        return replace(amount, value=value + HALF, span=(start, end + 1))
    cents = re.match(rf"零?{PLAIN}[毛角分]", text[end:]) or _SPOKEN_DECIMALS.match(text, end)
    if unit.name == "块" and cents:
        unit = UNITS["元"]
    last = unit
    while unit.dimension != "count" and (part := _SMALLER_PART.match(text, end)):
        small, after = unit_at(text, part.end())
        if small == UNITS["分"] and unit.dimension == "money":
            small = UNITS["分钱"]
        if not small or small.dimension != unit.dimension:
            break
        if small.size >= unit.size or (extra := value_of(part[1]) * small.size / unit.size) >= 1:
            break
        value, end, last = value + extra, after, small
    if last.name in ("元", "角", "米", "斤") and (spoken := _SPOKEN_DECIMALS.match(text, end)):
        digits = str(value_of(spoken[0])) if "十" in spoken[0] else in_figures(spoken[0])
        value, end = value + Fraction(f"0.{digits}") * last.size / unit.size, spoken.end()
    if end == amount.span[1]:
        return amount
    return Quantity(value, "number", (start, end), unit, converted=True)
