"""Ordinals and dates that are data: a place in a queue, a page, a storey, a year of birth.

Most ordinals and dates only name something, so these are all optional.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from fractions import Fraction

from smart_lib.text.numerals import value_of
from smart_lib.text.passage import Quantity
from smart_lib.text.units import UNITS, unit_at

_N = "[0-9]+|[二三四五六七八九]?十[一二三四五六七八九]?|[一二三四五六七八九]"
_IN_A_ROW = "[根棵盏盆面层级节]"
# An example, the ordinal (its number is the group), and what else the text must hold.
PLACES = (
    (
        "从前数她排第6",
        f"第({_N})(?![0-9小]|[天次组车])",
        "[前后左右头尾][^,.]{0,3}[数起]|[顺倒正]着?数|排在?第.*(?:[前后]面|第.*(?:之间|中间))",
    ),
    ("读到第9页", f"第(?![1一]页(?!.?到))({_N})(?=页)", ""),
    (
        "从第1棵到第13棵",
        f"第({_N})(?={_IN_A_ROW})",
        f"到(?:了|达)?第|第(?:{_N}|■+){_IN_A_ROW}.*(?:之间|相距)|住在?第",
    ),
    ("第3次相遇", "第([0-9]+|[三四五六七八九十])(?=次(?:相遇|追上))", ""),
    ("数列的第12个数", "第([0-9]{2,}|[6-9])(?![0-9届中小]|[号路])", ""),
    ("从一楼到三楼", f"(?<![0-9第])(?![0-9])({_N})(?=楼)", "到.{1,3}楼|楼梯|台阶"),
    (
        "2005年出生,2013年几岁",
        "(?<![0-9])((?:1[89]|20)[0-9]{2})(?=年)",
        "出生|(?<!压)岁|诞生|■周年|(?:成立|回归).*■",
    ),
)
_DATE = re.compile(f"(?:([0-9]{{4}})年)?(?:({_N})月)?({_N})[日号]")
_COMMON_YEAR = 2001


def places(text: str) -> Iterator[Quantity]:
    """The ordinals that the problem may count with.

    >>> [int(q.value) for q in places("第2天从第46页看起")]
    [46]
    """
    found: dict[int, Quantity] = {}
    for _, pattern, context in PLACES:
        for place in re.finditer(pattern, text):
            if re.search(context, text):
                unit, end = (
                    unit_at(text, place.end()) if place[0][0] == "第" else (None, place.end())
                )
                span = place.start(1), end
                found[span[0]] = Quantity(value_of(place[1]), "number", span, unit, optional=True)
    yield from found.values()


def periods(text: str) -> Iterator[Quantity]:
    """The time from one date to another: whole months, or else days with both ends counted."""
    dates = list(_DATE.finditer(text))
    if len(dates) != 2 or not dates[0][2]:
        return
    first, second = dates
    if not re.search("[到至~-]|结束|返回|取", text[first.end() :]):
        return
    year, month, day = (int(value_of(part or str(_COMMON_YEAR))) for part in first.groups())
    with suppress(ValueError):  # no such date
        start = date(year, month, day)
        given = zip(second.groups(), (year, month, day), strict=True)
        end = date(*(int(value_of(part)) if part else same for part, same in given))
        months = 12 * (end.year - start.year) + end.month - start.month
        length, unit = (months, "月") if start.day == end.day else ((end - start).days + 1, "天")
        if unit == "月" and months % 12 == 0:
            length, unit = months // 12, "年"
        if end > start:
            span = second.span()
            yield Quantity(
                Fraction(length), "number", span, UNITS[unit], optional=True, converted=True
            )
