"""Which numerals are data, and the amounts that they state or that other words imply."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from smart_lib.text.numerals import PLAIN, find_numerals, value_of
from smart_lib.text.passage import Quantity
from smart_lib.text.units import MEASURES, UNITS, unit_at

HIDDEN = "□"  # stands in for a character that is not to be read as a number
_N = "(?:[0-9]+|[一二三四五六七八九十]+)"
_SMALL = "[1-9一二三四五六七八九]"

# Numerals that name something rather than count it.
NAMES = {
    "ordinal": rf"第{_N}(?:[、和,]{_SMALL}(?=[、两天次周]))*",
    "class": rf"{_SMALL}年?级?\({_N}\)|\({_N}\)班|[一二三四五六七八九][1-9]班|[一二三四五六]{{2}}班"
    rf"|(?:{_SMALL}[、,和至到~-]?)*{_SMALL}年级(?:{_N}班)?|[初高][一二三](?![个些点倍])|{_SMALL}年{_N}班",
    "listed": rf"(?<![0-9]){_SMALL}(?:、{_SMALL})+(?=两|[三四]个|[班月队组]|车间|季度|小队|中队)"
    r"|[一二三四五六](?=两)",
    "unit of people": r"(?<![十百])[一二三四五六](?=班|车间|小队|中队|分厂|小区)|(?<![十百])二(?=[队组厂店中小]\b|[队组厂店])",
    "label": rf"{_N}(?:号|路(?=[车公汽电])|等[奖品座]|年级|星级|国道)|(?<![A-Za-z])[A-Z]+[0-9]+(?![0-9.%/元千米个台件])",
    "year": r"(?<![0-9.])(?:1[89]|20)[0-9]{2}(?:[-~至到](?:19|20)[0-9]{2})?(?=年)|[一二][零九][零一二三四五六七八九]{2}年",
    "date": rf"(?<![0-9./]){_N}月(?:{_N}[日号])?|(?<=[至到~-]){_N}日|{_N}世纪|{_N}年代|[一二三四]季度"
    r"|(?<![每一两个0-9])(?:星期|周|礼拜)[一二三四五六](?![共个次])",
    "holiday": r'"[0-9一三五六七八十]{1,2}[.·•、]?[0-9一八四]{1,2}"|[5６6五六十][.·•]?一(?=[节期儿国劳长黄假活前到])'
    r"|[五六七八][.·•]?一(?!折)|双(?:十一|11|十二|12)|三八(?!折)|五四(?!折)|(?<=在)十一(?=[,期])",
    "word": r"[张李王赵][三四五六](?![个天次人十百])|四川|三峡|九寨沟?|三亚|五台山|十堰|八达岭|九江|六安|三明治?"
    r"|[三四五六八][角边]形|三角[板尺]|三轮车?|四驱|三好|五金|二胡|四季|八宝|五花|三国|四则|十字|七巧|五彩|五星|二手|二氧"
    r"|三合板|十分(?![之钟])|四周(?=[,围种栽的有])|四舍五入|[一二两三四五]位(?:小?数)|五颜六色|三叶|四合院|三毛|十万个为什么|一千零一夜"
    r"|[上下前后]半[年场月天]|半[径圆路途岛导]|两[地城港站镇村端边旁侧岸头面者]|一[共些样起直定般律切致同边旁会]|[同这那每某另其任统唯]一(?![半十百千万])",
}  # fmt: skip
_NAME = re.compile("|".join(NAMES.values()))

_CLOCK = re.compile(
    rf"(?P<part>凌晨|清晨|早晨|早上|上午|中午|下午|傍晚|晚上|夜里|[早晚])?(?<![0-9.:/])(?P<hour>{_N}|两)"
    rf"(?::(?P<digital>[0-5][0-9])(?![0-9:])|(?P<word>[时点])(?:(?P<half>半)|零?(?P<minute>{_N})分?)?[整钟]?)"
)
_CLOCK_CUE = re.compile("[从于在到至~-]$")
_CLOCK_EVENT = re.compile("出发|到达|开出|起飞|开始|结束|[上下]班|[上放]学|[开关]门|[从到至~-]")
AFTERNOON = ("下午", "傍晚", "晚上", "夜里", "晚")

# Words that imply a number: the pattern, its value and unit, and what else the text must hold.
IMPLIED = (
    ("往返|来回", 2, None, ""),
    ("[一1]个?(?:星期|周)|[上本这下]个?(?:星期|周)", 7, "天", "[天日]"),
    ("[一1全去今]年", 12, "月", "个月|每月|月[平均产租]"),
    ("[上下]半年", 6, "月", "月"),
    ("[一二三四1-4]个?季度", 3, "月", "月"),
    ("[一1全]年", 4, "季度", "每个?季度"),
    ("[一1全]年", 365, "天", "每天"),
    ("(?<![0-9十])(?:[469四六九]|11|十一)月|[一1]个月", 30, "天", "[每一0-9少]天"),
    ("(?<![0-9十])(?:[13578一三五七八十]|1[02]|十二)月", 31, "天", "[每一0-9少]天"),
    ("一昼夜", 24, "小时", ""),
    ("一打", 12, None, ""),
)


def hide(text: str, spans: list[tuple[int, int]]) -> str:
    """Blank out `spans`, keeping every other character in its place."""
    for start, end in spans:
        text = text[:start] + HIDDEN * (end - start) + text[end:]
    return text


def find_quantities(text: str) -> list[Quantity]:
    """The quantities of a normalised text, in order, in the units that it writes."""
    clocks = [match for match in _CLOCK.finditer(text) if _is_clock(match)]
    data = hide(text, [clock.span() for clock in clocks])
    visible = hide(data, [name.span() for name in _NAME.finditer(data)])
    stated: list[Quantity] = []
    for numeral in find_numerals(visible):
        if stated and numeral.span[0] < stated[-1].span[1] and numeral.form != "ratio":
            continue  # already read as a part of the amount before it
        stated.append(_with_unit(visible, numeral))
    implied = list(_implied(text))
    kept = [q for q in (_weigh(visible, q) for q in stated) if q]
    kept = [q for q in kept if not any(q.span == other.span for other in implied)]
    return sorted([*kept, *implied, *_durations(clocks)], key=lambda q: q.span)


def _with_unit(text: str, numeral: Quantity) -> Quantity:
    start, end = numeral.span
    if numeral.form not in ("number", "fraction"):
        return numeral
    value = numeral.value
    if half := re.compile("个半(?=小时|钟头|月)|倍半").match(text, end):
        value, end = value + Fraction(1, 2), half.end()
    if "倍" in text[numeral.span[1] : end + 1]:
        return Quantity(value, "multiple", (start, max(end, numeral.span[1] + 1)))
    if text[start - 1 : start] in ("¥", "$") and not unit_at(text, end)[0]:
        return Quantity(value, "number", (start - 1, end), UNITS["元"])
    unit, end = unit_at(text, end)
    if unit is None or text[start : numeral.span[1]] == "一半":
        return numeral
    if (
        numeral.form == "fraction"
        and unit.dimension == "count"
        and unit.name in "种下行分发回转提把对"
    ):
        return numeral  # after a share these are verbs: 1/3种菜 (a third grows greens)
    return _compound(text, Quantity(value, "number", (start, end), unit))


_SMALLER_PART = re.compile(rf"[零又]?({PLAIN})")


def _compound(text: str, amount: Quantity) -> Quantity:
    """Add on the smaller parts of 3元5角, 1小时20分, 1米25 or 2圈半."""
    (start, end), unit = amount.span, amount.unit
    assert unit is not None
    if text.startswith("半", end):
        return replace(amount, value=amount.value + Fraction(1, 2), span=(start, end + 1))
    while part := _SMALLER_PART.match(text, end):
        small, after = unit_at(text, part.end())
        if small == UNITS["分"] and unit.dimension == "money":
            small = UNITS["分钱"]
        if small == UNITS["角"] and unit.name == "块":
            unit = UNITS["元"]
        if not small or small.dimension != unit.dimension or small.size >= unit.size:
            break
        extra = value_of(part[1]) * small.size / unit.size
        if extra >= 1 or unit.dimension not in MEASURES:
            break
        end = after
        amount = Quantity(amount.value + extra, "number", (start, end), unit, converted=True)
    return amount


_DATA_VERB = re.compile("(?:[买卖了要需用有做行走坐装成给存期是为多少剩共]|分[成给]|增加|减少)$")


def _weigh(text: str, quantity: Quantity) -> Quantity | None:
    """Drop an article or a stray numeral, and mark as optional what may only be wording."""
    start, end = quantity.span
    words, before, unit = text[start:end], text[max(start - 2, 0) : start], quantity.unit
    if quantity.form != "number":
        return quantity
    if words[0].isascii() or words[0] == "¥":
        return replace(quantity, optional=quantity.value == 1 and unit is not None)
    if unit is None:
        return (
            quantity
            if len(words) > 1 or re.search("[是为多少加减乘以]$", before) and words not in "一两半"
            else None
        )
    if quantity.value == 1:
        wording = unit.dimension == "count" and unit.size == 1
        return None if wording else replace(quantity, optional=True)
    if quantity.value >= 10 or quantity.value.denominator > 1 or unit.size > 3600:
        return quantity
    refers_back = unit.dimension in ("count", "days", "months") and not _DATA_VERB.search(before)
    return replace(quantity, optional=refers_back)


def _implied(text: str) -> Iterator[Quantity]:
    for pattern, value, name, context in IMPLIED:
        match = re.search(f"(?<![0-9.第每])(?:{pattern})(?!级)", text)
        if match and re.search(context, hide(text, [match.span()])):
            unit = UNITS[name] if name else None
            yield Quantity(
                Fraction(value), "number", match.span(), unit, optional=True, converted=True
            )


def _is_clock(match: re.Match[str]) -> bool:
    """8:30 may be a ratio, and 8时 eight hours: a clock time needs a cue."""
    text = match.string
    if not re.fullmatch(
        "[01]?[0-9]|2[0-4]|二?十[一二三四五六七八九]?|[一二两三四五六七八九]", match["hour"]
    ):
        return False
    if match["minute"] and not re.fullmatch(PLAIN, match["minute"]):
        return False
    if match["part"]:
        return True
    if match["digital"]:
        return not re.search("比[^,.]*$|按$", text[: match.start()]) or match["digital"][0] == "0"
    if match["word"] == "点":
        return (
            match["hour"] != "一" and (not match["minute"] or "分" in match[0]) or "半" in match[0]
        )
    cued = _CLOCK_CUE.search(text[: match.start()]) or _CLOCK_EVENT.match(text, match.end())
    return (
        bool(cued)
        and len(re.findall("[0-9][时:点]", text)) > 1
        and bool(re.search("[上下中]午|[早晚]上|从[0-9]+时|[0-9][时分](?:出发|开出|开始|从)", text))
    )


def _durations(clocks: list[re.Match[str]]) -> Iterator[Quantity]:
    """Each pair of clock times is one duration, which stands at the second of them."""
    for first, second in zip(clocks[::2], clocks[1::2], strict=False):
        hours = _hour(second) - _hour(first)
        if re.search("第二天|次日|翌日|明天", first.string[first.end() : second.start()]):
            hours += 24
        elif hours <= 0:
            hours %= (
                24
                if second["part"] or _hour(first) > 12 and _hour(second) + 12 < _hour(first)
                else 12
            )
        yield Quantity(hours, "number", second.span(), UNITS["小时"], converted=True)


def _hour(clock: re.Match[str]) -> Fraction:
    hour = value_of(clock["hour"])
    if hour < 12 and clock["part"] in AFTERNOON or hour < 3 and clock["part"] == "中午":
        hour += 12
    return (
        hour
        + value_of(clock["digital"] or clock["minute"] or ("30" if clock["half"] else "0")) / 60
    )
