"""From numerals to quantities: each with its unit, and weighed as data or as mere wording."""

import re
from dataclasses import replace
from fractions import Fraction

from smart_lib.text.clocks import durations, find_clocks
from smart_lib.text.numerals import PLAIN, find_numerals, in_figures, value_of
from smart_lib.text.passage import Quantity, Unit
from smart_lib.text.places import periods, places
from smart_lib.text.signs import signed
from smart_lib.text.units import LIANG, PEOPLE, PERIODS, UNITS, unit_at
from smart_lib.text.wording import hide, hide_names, implied_quantities

HALF = Fraction(1, 2)
_TIMES = re.compile("倍半?")
_DOZENS = re.compile("打(?=[铅钢毛圆彩鸡啤乒羽袜手笔,.?]|$)")
_IN_DOZENS = re.compile("■打|打[^,.]{0,5}12")  # the problem counts in dozens, or says what one is
_AND_A_HALF = re.compile("个半(?=小时|钟头|月)")
_SMALLER_PART = re.compile(rf"[零又]?({PLAIN})")
_SPOKEN_DECIMALS = re.compile(
    "[0-9]{1,2}(?=[,?;的高长]|[.](?![0-9])|$)|(?:[零一二三四五六七八九]|[二三四五六七八九]?十)?[一二三四五六七八九](?=[,.?;的高长]|$)"
    "|[0-9零一二三四五六七八九]?[1-9一二三四五六七八九](?=[一每][个只本支斤张瓶包盒袋根米千公块件份])"
)
# What stands before a 一 that counts: "took away", "ate", "gave him", "left over", ...
_CHANGE = re.compile(
    "(?:[走掉去来出进坏破丢吃喝用送借卖买剩多少]|[上下]车?|增加|加上|给[^,.]{1,3})[了下]?$"
)
_ANY_ONE = re.compile(
    "每|各|任意|随[便意机]|[摸抽]|小数点|平均分|元买"
)  # one of a kind, and no count
# What stands before a numeral that is data: "buy", "need", "split into", "ahead by", ...
_DATA_VERB = re.compile("(?:[买卖了要需做行走坐装成给存期各多少剩共早晚迟先]|增加|提前|休息|经过)$")
_ARITHMETIC = re.compile("[是为多少加减乘以负]$")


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
    weighed = [
        q if _counts_one(text, q, stated) else _weigh(text, q)
        for q in stated
        if all(q.span != i.span for i in implied)
    ]
    data = list(signed(visible, list(filter(None, weighed))))
    taken = {at for q in (*data, *implied) for at in range(*q.span)}
    placed = [q for q in (*periods(text), *places(text)) if taken.isdisjoint(range(*q.span))]
    return sorted([*data, *implied, *placed, *durations(find_clocks(text))], key=lambda q: q.span)


def without_names(text: str) -> str:
    """The text with its clock times blanked out, and the numerals that are only names."""
    return hide_names(hide(text, [clock.span() for clock in find_clocks(text)]))


def is_article(text: str, quantity: Quantity) -> bool:
    """一小时 (an hour) is wording, unless it was converted or is a stay: 先走一小时."""
    start, end = quantity.span
    if text[start] != "一" or quantity.value != 1 or not quantity.optional:
        return False
    if text.endswith("第", 0, start) or text.startswith("楼", end):
        return False
    return not (_DATA_VERB.search(text[:start]) or text.startswith("后", end))


def _counts_one(text: str, one: Quantity, stated: list[Quantity]) -> bool:
    """Whether 一 is a number and no article: of nine books, 拿走一本 (one is taken away)."""
    (start, end), unit = one.span, one.unit
    if text[start] != "一" or one.value != 1 or unit is None or unit.dimension in PERIODS:
        return False
    before, after = re.split("[,.?;!]", text[:start])[-1], text[end:]
    closed = re.match("[,.?;!后]|$", after)
    if any(q.span[1] == start for q in stated):
        return False  # 8元一米 (8 yuan a metre)
    if unit.dimension != "count":
        priced = unit.dimension == "money" and re.match("/|一(?!次)", after)
        return bool(closed or priced) and not re.search("[每加过]$", before)
    kin = PEOPLE if unit in PEOPLE[:3] else [unit]
    alike = [q for q in stated if q.unit in kin and q.value != 1]
    if not alike or _ANY_ONE.search(before):
        return False
    if alike[0].span < one.span:
        return bool(_CHANGE.search(before) and re.match("[^,.?;!0-9的■]{0,3}(?:[,.?;!]|$)", after))
    joined = re.fullmatch("[^,.0-9]{0,4},[^,.0-9]*[又再][^,.0-9]*", text[end : alike[0].span[0]])
    return before.endswith(("有", "了")) and bool(closed or joined)


def _with_unit(text: str, numeral: Quantity) -> Quantity:
    (start, end), value = numeral.span, numeral.value
    if numeral.form not in ("number", "fraction") or text[start:end] == "一半":
        return numeral
    if times := _TIMES.match(text, end):
        return Quantity(value + HALF * ("半" in times[0]), "multiple", (start, times.end()))
    if half := _AND_A_HALF.match(text, end):
        value, end = value + HALF, half.end()
    unit, end = unit_at(text, end)
    if unit is None and text.startswith("两", end) and re.search("[斤克]|每两", text):
        unit, end = (None, end) if unit_at(text, end + 1)[0] else (LIANG, end + 1)
    if (
        unit is None
        and _DOZENS.match(text, end)
        and text[start:end] != "一"
        and not _IN_DOZENS.search(text)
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
        if unit.name == "斤" and text.startswith("两", part.end()):
            small, after = LIANG, part.end() + 1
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


def _weigh(text: str, quantity: Quantity) -> Quantity | None:
    """Drop an article or a stray numeral, and mark as optional what may only refer back."""
    (start, end), value, unit = quantity.span, quantity.value, quantity.unit
    words, before = text[start:end], text[max(start - 2, 0) : start]
    arabic = words[0] in "0123456789(¥"
    if quantity.form != "number" or before.endswith(("零下", "零上")) or value == 0:
        return quantity
    if unit is None:
        counts = len(words) > 1 or (_ARITHMETIC.search(before) and words not in "一两半")
        return quantity if arabic or counts else None
    if value == 1 and unit.name[0] not in "万亿" and not words.startswith("一千"):
        article = unit.dimension == "count" and not arabic
        return None if article else replace(quantity, optional=True)
    if value >= 10 or value.denominator > 1 or unit.name[0] in "万亿":
        return quantity
    return replace(quantity, optional=_refers_back(text, quantity, unit))


def _refers_back(text: str, quantity: Quantity, unit: Unit) -> bool:
    """Whether a small number may only count what was already told: 两车 (both cars)."""
    (start, end), count = quantity.span, int(quantity.value)
    ordinal = f"第[{count}{'零一二三四五六七八九'[count]}]个?小?{text[end - 1]}"
    if text.endswith("这", 0, start) or re.search(ordinal, text):
        return True  # after 第一天…第二天… (on day one..., on day two...), 两天 sums them up
    if text[start].isascii() or text[start] == "¥" or _DATA_VERB.search(text, 0, start):
        return False
    if count > 2 and not re.search("[0-9]", text):
        return False  # this problem writes all its data in words
    if unit.dimension == "count" or unit.name == "天":
        return True
    return unit.dimension in ("days", "months") and text.startswith(("共", "一共", "总"), end)
