"""Bounds that stand where a value is needed: 小于50元 (under 50 yuan), 3~5个 (three to five).

A bound is no fault as the threshold of a tariff, or where the answer is itself a bound.
"""

import re
from collections.abc import Iterator

from smart_lib.situation.graph import Span
from smart_lib.text.doubts import uncertain
from smart_lib.text.doubts.vagueness import RIDDLE, clause_to, is_scenery, outside
from smart_lib.text.marks import CLOSED
from smart_lib.text.passage import Passage, Quantity
from smart_lib.text.wording import hide

_BEFORE = re.compile(
    "(?:不?[大小多少高低]于|不[到足满止]|[不没]?超过了?|[最至][多少][是为有要]?|[<>≤≥])$"
)
_AFTER = re.compile("以[上下内]|不到")
_THAN = re.compile(f"[还要]?[多少贵高低]一?[些点]?{CLOSED}")  # 比50元少: less than 50 yuan
_RANGE = re.compile("[~∼至到-]+")
_STATED = re.compile(f"[^,.?;!0-9的■]{{0,3}}{CLOSED}|买")  # not 超过10吨的部分 (the part over 10 t)
_EXTREME = re.compile(  # at most, at least, make sure, is it enough: the answer is a bound too
    "[最至][多少大小高低长短快慢早晚迟]|(?:于|超过)(?:多少|几)|保证|可能|够|吗|[能是]否|有没有|(.)不\\1|不同|几种"
)
_MEASURE = re.compile("(?:[人本只页]数|价[钱格]|单价|年龄)[^,.]{2,3}$")  # then it needs no unit
_OVERTAKES = re.compile("[前后]面|第.{1,2}名|赛跑")  # 超过了3人: he passed three runners
_TARIFF = re.compile("规定|部分|超出|收费|计费|起步|标准|优惠|免")
_CONDITION = re.compile("如果|[若则当凡须使]|不[得能应]|只要")
_CONSEQUENCE = re.compile("[^,]{0,3},[^,.0-9]{0,4}(?:[就则可打按每减送]|一律|享受)")


def check_bounds(passage: Passage, visible: str) -> None:
    """Refuse a bound that stands where the problem needs a value."""
    bounds = list(_bounds(passage, visible))
    rest = hide(passage.text, bounds)
    if _EXTREME.search(rest) or RIDDLE.search(rest):
        return
    for span in bounds:
        if _STATED.match(visible, span[1]) and not (
            _is_threshold(passage, span) or is_scenery(passage, span)
        ):
            raise uncertain(passage, "bound", span)


def _bounds(passage: Passage, visible: str) -> Iterator[Span]:
    for last, quantity in zip((None, *passage.quantities), passage.quantities, strict=False):
        (start, end), is_share = quantity.span, quantity.form != "number"
        if not (quantity.unit or is_share or _MEASURE.search(visible, 0, start)):
            continue
        if before := _BEFORE.search(visible, 0, start):
            if "超过" not in before[0] or not (is_share or _OVERTAKES.search(visible)):
                yield before.start(), end
        elif after := _AFTER.match(visible, end):
            yield start, after.end()
        elif visible.endswith("比", 0, start) and _THAN.match(visible, end):
            yield start - 1, end + 1
        elif last and _is_range(passage, last, quantity):
            yield last.span[0], end


def _is_range(passage: Passage, low: Quantity, high: Quantity) -> bool:
    joined = _RANGE.fullmatch(passage.text, low.span[1], high.span[0])
    moved = re.search("[从由第]", clause_to(passage, low.span[0]))  # from 3 metres to 5
    return (
        bool(joined) and 0 < low.value < high.value and low.unit in (None, high.unit) and not moved
    )


def _is_threshold(passage: Passage, span: Span) -> bool:
    """Whether the bound says when something holds: 超过10吨,每吨3元 (over 10 t, 3 yuan a t)."""
    conditional = _CONDITION.search(clause_to(passage, span[0] + 1))
    cued = conditional or _TARIFF.search(passage.text) or _CONSEQUENCE.match(passage.text, span[1])
    return bool(cued) and len(outside(passage, span)) > 1
