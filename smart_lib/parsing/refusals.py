"""Why a problem gets no answer, in words that a pupil understands, in English and Chinese."""

import re

from smart_lib.parsing.draft import agreement
from smart_lib.parsing.scope import FORMAT_1, Grammar
from smart_lib.text.lexicon import words_of
from smart_lib.text.passage import Passage

NO_QUESTION = "No question: the text does not ask for a number. 题目里没有要求的问题。"
MISSING_FACT = "Missing fact: what the problem tells is not enough to answer it. 已知条件不够。"
CONTRADICTION = "Contradiction: the facts in the problem cannot all be true. 题目的条件互相矛盾。"
OUT_OF_SCOPE = "Out of scope: this is about shapes, and SMART solves story problems. 不能解几何题。"
UNSURE = "Unsure: no way of reading the problem is convincing enough. 没有把握读懂这道题。"
NEEDS_PICTURE = "Needs a picture: the problem points to a figure that is not here. 题目需要看图。"
NO_COMPARISON = (
    "No comparison: no two amounts were found that decide it. 没有找到可以比较的两个量。"
)
CHOICE = "Out of scope: this asks who or which, and not for a number. 不能回答“谁”或“哪个”。"
UNNAMED = "Unnamed: ask for each thing by its name. 请写出要分别求的是哪几个量。"
NEGATIVE = "Out of scope: this model cannot work with negative numbers. 这个模型不能算负数。"
_SPACES = ("area", "volume")
_AKIN = ({"length", *_SPACES}, {"time", "days", "months", "age"})
_PICTURED = ("阴影部分", "涂色部分", "空白部分", "看图")  # the shaded part, see the picture
_POINTS = re.compile(
    "[如见下上左右]图(?![书画片钉案])|图中|图所?示|[如见下]表(?![面演])|表中|统计[图表]"
)
# 花店有百合多少枝 or 花店有几枝百合 (how many lilies has the florist?), as the last clause.
_ASKS_OF = re.compile(
    r"(?<=[,.;?!])(?P<owner>\w{0,6}?(?:有|养|买|种|栽|运来|卖出))了?"
    r"(?:(?P<before>\w{1,4}?)(?:多少|几)\w|(?:多少|几)\w(?P<after>\w{1,4}))\W*$"
)


def explained(reason: str, text: str) -> str:
    """What a refused problem lacks is likely in the figure or table that it points to."""
    lacks = reason in (MISSING_FACT, UNSURE, CONTRADICTION, OUT_OF_SCOPE, NO_COMPARISON)
    return NEEDS_PICTURE if lacks and _POINTS.search(text) else reason


def screen(passage: Passage, grammar: Grammar = FORMAT_1) -> str | None:
    """The reason to refuse a passage without searching it, if there is one."""
    if not passage.questions:
        return NO_QUESTION
    if grammar.signs == "positive" and any(q.value < 0 for q in passage.quantities):
        return NEGATIVE
    reasons = (SCREENS[name](passage) for name in grammar.screens)
    silent = not passage.quantities or _asks_of_another(passage)
    return next(filter(None, reasons), MISSING_FACT if silent else None)


def _asks_of_another(passage: Passage) -> bool:
    """Whether the question repeats a clause, but for a thing of which the story says nothing.

    >>> from smart_lib.text.reader import read
    >>> _asks_of_another(read("爷爷养了12只鸭，卖了5只。爷爷养了几只鹅？"))
    True
    """
    if not (asked := _ASKS_OF.search(passage.text)):
        return False
    story, thing = passage.text[: asked.start()], asked["before"] or asked["after"]
    unit = passage.questions[-1].unit
    counted = unit and unit.dimension == "count" and all(q.unit == unit for q in passage.quantities)
    named = set(thing) & set(story + "了的吗呢") or "共" in passage.text
    return bool(counted and asked["owner"] in story and not named)


def _geometry(passage: Passage) -> str | None:
    words = words_of(passage, (0, len(passage.text)))
    return OUT_OF_SCOPE if any("GEOMETRY" in word.classes for word in words) else None


def _unrelated_unit(passage: Passage) -> str | None:
    """Lengths give an area only by geometry. Sheep and hens never give the captain's age."""
    asked, numbers = passage.questions[-1].unit, passage.quantities
    if not (asked and asked.dimension != "count" and numbers and all(q.unit for q in numbers)):
        return None
    told = [unit for q in numbers for unit in (q.unit, q.per) if unit]
    if any(agreement(asked, unit) for unit in told):
        return None
    shape = asked.dimension in _SPACES and any(unit.dimension == "length" for unit in told)
    return OUT_OF_SCOPE if shape else MISSING_FACT


def _unrelated_measure(passage: Passage) -> str | None:
    """The same, for a model that knows shapes and can turn hours into days."""
    asked = passage.questions[-1].unit
    told = {unit.dimension for q in passage.quantities for unit in (q.unit, q.per) if unit}
    akin = asked and any(asked.dimension in kin and told & kin for kin in _AKIN)
    return None if akin else _unrelated_unit(passage)


def _picture(passage: Passage) -> str | None:
    """Without its picture, nobody can tell which part is shaded."""
    return NEEDS_PICTURE if any(word in passage.text for word in _PICTURED) else None


SCREENS = {
    "geometry": _geometry,
    "unrelated unit": _unrelated_unit,
    "unrelated measure": _unrelated_measure,
    "picture": _picture,
}
