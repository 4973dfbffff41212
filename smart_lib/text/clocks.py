"""Times of day, which matter to a problem only as the durations between them."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from smart_lib.text.numerals import value_of
from smart_lib.text.passage import Quantity
from smart_lib.text.units import UNITS

AFTERNOON = ("下午", "傍晚", "晚上", "夜里", "晚")
_NIGHT = ("晚上", "夜里", "凌晨")
_PARTS = ("凌晨", "清晨", "早晨", "早上", "上午", "中午", "正午", "当天", "当日", *AFTERNOON[:-1])
_HOUR = "[01]?[0-9]|2[0-4]|二?十[一二三四五六七八九]?|[一二两三四五六七八九]"
_MINUTE = "[0-5]?[0-9](?![0-9.])|[二三四五]?十[一二三四五六七八九]?|[一二三四五六七八九](?=分)"
_CLOCK = re.compile(
    rf"(?P<part>{'|'.join(_PARTS)}|[早晚](?=[0-9]+[:点]))?"
    rf"(?<![0-9:/十百千零第])(?<![0-9]\.)(?P<hour>{_HOUR})"
    rf"(?::(?P<digital>[0-5][0-9])(?![0-9:])|(?P<word>[时点])(?![间速])"
    rf"(?:(?P<quarters>半|[一三13]刻)|零?(?P<minute>{_MINUTE})分?)?[整钟]?)"
)
_QUARTERS = {"一刻": "15", "1刻": "15", "半": "30", "三刻": "45", "3刻": "45"}
_EVENT = "出发|到|开出|发车|起飞|开始|结束|[上下]班|[上放]学|[开关]门|营业|[从至~-]"
_WORK = re.compile("[一共]*(?:行|走|加工|生产|做)")
_ASKS_THE_TIME = re.compile("几点|几时到|什么时[间候]|何时")


def find_clocks(text: str) -> list[re.Match[str]]:
    """Times of day such as 8:30, 上午8时 (8 a.m.) and 九点半 (half past nine)."""
    candidates = [clock for clock in _CLOCK.finditer(text) if not _is_duration(clock)]
    anchored = any(_is_certain(clock) for clock in candidates)
    return [clock for clock in candidates if _is_certain(clock) or (anchored and _is_cued(clock))]


def _is_duration(clock: re.Match[str]) -> bool:
    """上午3时行了90千米 is three hours of driving, unless it is "from" or "until" that time."""
    worked = clock[0].endswith("时") and _WORK.match(clock.string, clock.end())
    return bool(worked) and not clock.string.endswith(("从", "到", "至"), 0, clock.start())


def _is_certain(clock: re.Match[str]) -> bool:
    """8:30 may be a ratio, 8时 eight hours and 八点五 a decimal, so each needs its evidence."""
    before, after = clock.string[: clock.start()], clock.string[clock.end() :]
    if clock["part"] or (clock["digital"] or "").startswith("0"):
        return True
    if clock["digital"]:
        return bool(re.search(_EVENT, clock.string)) and not re.search(
            "比(?!赛)[^,.]*$|按照?$", before
        )
    if clock["word"] == "点":
        if re.match("[零一二三四五六七八九](?!起)", after):
            return False
        return (clock["hour"] != "一" and not clock["minute"]) or clock[0][-1] in "分半钟刻"
    return before.endswith("从") or bool(
        re.match("出发|开出|发车|起飞|开始|从|[-~至到][0-9]+时", after)
    )


def _is_cued(clock: re.Match[str]) -> bool:
    before = clock.string[: clock.start()]
    return before.endswith(tuple("于在到至~-")) or bool(
        re.match(_EVENT, clock.string[clock.end() :])
    )


def durations(clocks: Sequence[re.Match[str]]) -> Iterator[Quantity]:
    """One duration for each start and end, standing at the end."""
    if len(clocks) == 1 and _ASKS_THE_TIME.search(clocks[0].string):
        yield Quantity(
            hours_of(clocks[0]), "number", clocks[0].span(), UNITS["小时"], optional=True
        )
    pairs = list(pairwise(clocks))
    for first, second in pairs if len(clocks) % 2 else pairs[::2]:
        start, end = hours_of(first), hours_of(second)
        if re.search("第二天|次日|翌日|明天", first.string[first.end() : second.start()]):
            end += 24
        elif end <= start:  # from 9:00 to 3:00 is six hours, and from 22:00 to 6:00 eight
            end += 24 if second["part"] or end + 12 <= start else 12
        yield Quantity(end - start, "number", second.span(), UNITS["小时"], converted=True)


def hours_of(clock: re.Match[str]) -> Fraction:
    """The hours since midnight."""
    hour = value_of(clock["hour"])
    if clock["part"] in _NIGHT and hour in (12, 1, 2, 3, 4):  # 晚上12时 ends the day
        hour = Fraction(0 if clock["part"] == "凌晨" else 24) if hour == 12 else hour
    elif (hour < 12 and clock["part"] in AFTERNOON) or (hour < 3 and clock["part"] == "中午"):
        hour += 12
    minutes = clock["digital"] or clock["minute"] or _QUARTERS.get(clock["quarters"], "0")
    return hour + value_of(minutes) / 60
