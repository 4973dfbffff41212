"""Whether a number is data, may only refer back, or is no more than an article."""

import re
from collections.abc import Sequence
from dataclasses import replace

from smart_lib.text.marks import CLOSED, ONE_TO_NINE
from smart_lib.text.passage import Quantity, Unit
from smart_lib.text.units import PEOPLE, PERIODS

# What stands before a numeral that is data: "buy", "need", "split into", "ahead by", ...
_DATA_VERB = re.compile("(?:[买卖了要需做行走坐装成给存期各多少剩共早晚迟先]|增加|提前|休息|经过)$")
_ARITHMETIC = re.compile("[是为多少加减乘以负]$")
_SPENT = re.compile("(?:[多少]用|请假|推迟|再过|第)$")

# A 一 counts where it comes or goes ("took away", "ate", "gave him", "one burst", ...),
_CHANGE_BEFORE = re.compile(
    "(?:[走掉去来出进坏破死碎烂飞丢吃喝用送借卖买剩多少]|[上下]车?|增加|加上|给[^,.]{1,3})[了下]?(?:其中的?)?$"
)
_CHANGE_AFTER = re.compile(
    "[^,.0-9]{0,2}(?:[飞跑游开拿借][走]|[破坏死丢碎走]掉?|下车|离开|回家|被..)了|没[来到]|请假"
)
_BARE = re.compile(f"[^,.?;!0-9的■]{{0,3}}(?:{CLOSED}|还剩|还有|现在|[又再后])")
_LEFT = re.compile("[^,.0-9的]{0,3}后?,?(?:现在)?还[剩有]下?")
# but not where it is any one of a kind.
_ANY_ONE = re.compile("[每各另]|任意|随[便意机]|[摸抽]|小数点|平均分|元买")


def weigh(text: str, quantity: Quantity, stated: Sequence[Quantity]) -> Quantity | None:
    """Drop an article or a stray numeral, and mark as optional what may only refer back."""
    (start, end), value, unit = quantity.span, quantity.value, quantity.unit
    words, before = text[start:end], text[max(start - 2, 0) : start]
    arabic = words[0] in "0123456789(¥"
    if quantity.form != "number" or before in ("零下", "零上") or value == 0:
        return quantity
    if unit is None:
        counts = len(words) > 1 or (_ARITHMETIC.search(before) and words not in "一两半")
        return quantity if arabic or counts else None
    if value == 1 and unit.name[0] not in "万亿" and not words.startswith("一千"):
        if words[0] == "一" and _counts(text, quantity, unit, stated):
            return quantity
        article = unit.dimension == "count" and not arabic
        return None if article else replace(quantity, optional=True)
    if value >= 10 or value.denominator > 1 or unit.name[0] in "万亿":
        return quantity
    return replace(quantity, optional=_refers_back(text, quantity, unit))


def is_article(text: str, quantity: Quantity) -> bool:
    """一小时 (an hour) is wording, unless it was converted or is a stay: 先走一小时."""
    start, end = quantity.span
    if text[start] != "一" or quantity.value != 1 or not quantity.optional:
        return False
    before = text[:start]
    return not (
        _DATA_VERB.search(before) or _SPENT.search(before) or text.startswith(("后", "楼"), end)
    )


def _counts(text: str, one: Quantity, unit: Unit, stated: Sequence[Quantity]) -> bool:
    """Whether 一 is a number and no article: of nine books, 拿走一本 (one is taken away)."""
    start, end = one.span
    before, after = re.split("[,.?;!]", text[:start])[-1], text[end:]
    if unit.dimension in PERIODS or any(q.span[1] == start for q in stated):
        return False  # 8元一米 (8 yuan a metre)
    if unit.dimension != "count":
        priced = unit.dimension == "money" and re.match("/|一(?!次)", after)
        return bool(priced or re.match(f"{CLOSED}|后", after)) and not re.search(
            "[每加过]$", before
        )
    kin = PEOPLE if unit in PEOPLE[:3] else [unit]
    other = next((q for q in stated if q.unit in kin and q.value != 1), None)
    if other is None or _ANY_ONE.search(before):
        return False
    if other.span < one.span:
        return bool(
            _CHANGE_AFTER.match(after) or (_CHANGE_BEFORE.search(before) and _BARE.match(after))
        )
    if _CHANGE_BEFORE.search(before) and _LEFT.fullmatch(text, end, other.span[0]):
        return True  # 吃了一个,还剩4个 (ate one, and four are left)
    return before.endswith(("有", "了")) and _is_parallel(text, one, other)


def _is_parallel(text: str, one: Quantity, other: Quantity) -> bool:
    """Whether the next clause goes on counting: 有一只鸟,又飞来5只 (one bird, then five more)."""
    between = re.fullmatch("([^,.0-9]{0,4}),([^,.0-9里中装]*)", text[one.span[1] : other.span[0]])
    if not between:
        return False
    noun, lead = between.groups()
    same_things = re.match(f"(?:{re.escape(noun)})?{CLOSED}", text[other.span[1] :])
    same_verb = lead.endswith(text[one.span[0] - 1]) and len(lead) > 2
    return not noun or bool(same_things and (same_verb or re.search("[又再]", lead)))


def _refers_back(text: str, quantity: Quantity, unit: Unit) -> bool:
    """Whether a small number may only count what was already told: 两车 (both cars)."""
    (start, end), count = quantity.span, int(quantity.value)
    ordinal = f"第[{count}{('零' + ONE_TO_NINE)[count]}]个?小?{re.escape(text[end - 1])}"
    if text.endswith("这", 0, start) or re.search(ordinal, text):
        return True  # after 第一天…第二天… (on day one..., on day two...), 两天 sums them up
    if text[start].isascii() or text[start] == "¥" or _DATA_VERB.search(text, 0, start):
        return False
    if count > 2 and not re.search("[0-9]", text):
        return False  # this problem writes all its data in words
    if unit.dimension == "count" or unit.name == "天":
        return True
    return unit.dimension in ("days", "months") and text.startswith(("共", "一共", "总"), end)
