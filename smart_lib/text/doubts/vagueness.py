"""Numbers that are not exact: 80多元 (80-odd yuan), 三四个 (three or four).

A problem that needs one as a value is refused. Many need none: the number is scenery, or the
range within which a riddle has just one answer.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from smart_lib.situation.graph import Span
from smart_lib.text.doubts import uncertain
from smart_lib.text.marks import ANY_DIGIT, CLOSED, DIGIT, ONE_TO_NINE
from smart_lib.text.passage import Passage, Quantity, Question, Unit
from smart_lib.text.units import PEOPLE, UNIT_AHEAD, family, unit_at
from smart_lib.text.wording import hide

_UNIT = f"(?={UNIT_AHEAD})"
_NEIGHBOURS = "一[两二]|[两二]三|三[四五]|四五|五六|六七|七八|八九"
# An example of each kind of vague number, and its pattern.
VAGUE = {
    "80多个": rf"(?:(?<![0-9/])[0-9]+(?:\.[0-9]+)?万?|(?:{ANY_DIGIT}*[十百千万])+)"
    rf"[多余来几][十百千万亿]?{_UNIT}",
    "100+个": rf"(?<![0-9./])[0-9]+\+{_UNIT}",
    "两个多小时": rf"{ANY_DIGIT}+个多(?=小时|钟头|月|星期)",
    "几十个": rf"(?:好?几|[数上])(?:[十百万]|千(?![米克瓦]))(?!分|[^,.]{{0,3}}[?■]){_UNIT}",
    "十五六个": rf"(?<![零百千点之第{ONE_TO_NINE}])(?:{DIGIT}?[十百千])?"
    rf"(?:{_NEIGHBOURS})[十百千万]?{_UNIT}",
    "2或3个": rf"(?<![0-9、,.])(?:[0-9]+或者?[0-9]+"
    rf"|(?:1、2|2、3|3、4|4、5|5、6|7、8)(?=.{CLOSED})){_UNIT}",
    "百分之三十多": rf"百分之{DIGIT}?十[多几]{CLOSED}",
    "一大半": rf"一?[大小多]半{CLOSED}",
}  # fmt: skip
_VAGUE = re.compile("|".join(VAGUE.values()))
_AND_MORE = re.compile(f"(?:多(?:一?[点些]儿?|钱)?|出头|有余){CLOSED}")

_ESTIMATE = re.compile("约|估|大概")
RIDDLE = re.compile(
    "(?:(?:[正刚恰]好|[多少余剩][0-9一]).*){2}|(?:都|总是)[正刚恰多少余剩能]|倍数|整除|[无不]论|之间"
)
_AGO = re.compile("年(?:的?历史|以?前)")
_COUNTED = re.compile("[每各买卖用分]")


def without_scenery(passage: Passage, visible: str) -> tuple[Passage, str]:
    """The passage and its `visible` text, less their vague numbers. Refuses one that is needed."""
    asked = clause_to(passage, passage.questions[-1].span[0]) if passage.questions else ""
    for span in list(_vague(passage, visible)):
        if _ESTIMATE.search(asked) and re.search("[多余来]", visible[slice(*span)]):
            continue  # 8600多种 stands for 8,600 where the question is "about how many"
        if RIDDLE.search(visible, span[1]) and _is_asked(passage, span):
            continue  # 40多个, which fill boxes of 4 and of 6, are exactly 48
        if not is_scenery(passage, span):
            raise uncertain(passage, "vague", span)
        passage = replace(passage, quantities=tuple(outside(passage, span)))
        visible = hide(visible, [span])
    return passage, visible


def _vague(passage: Passage, visible: str) -> Iterator[Span]:
    for vague in _VAGUE.finditer(visible):
        if not any(q.span[0] < vague.start() < q.span[1] for q in passage.quantities):
            yield vague.start(), unit_at(visible, vague.end())[1]
    for quantity in passage.quantities:  # 3米多 (over 3 metres), but not 比3米多 (more than it)
        start, end = quantity.span
        more = _AND_MORE.match(visible, end)
        if more and not re.search("比|还是", clause_to(passage, start)):
            yield start, more.end()


def is_scenery(passage: Passage, span: Span) -> bool:
    """Whether the rest of the problem has numbers enough, and never comes back to this one."""
    text, others, unit = passage.text, outside(passage, span), _unit_in(passage, span)
    if unit and unit.name == "年" and _AGO.search(text, span[0]) and not _is_asked(passage, span):
        return True
    enough = sum(not other.optional for other in others) > 1
    if unit is None or not enough or _COUNTED.search(clause_to(passage, span[0])):
        return False
    if any(not question.unit and question.form == "number" for question in passage.questions):
        return unit.name == "年" and "年" not in text[span[1] :]
    kin = {family(other) for other in (PEOPLE if unit in PEOPLE else [unit])}
    mentions: list[Quantity | Question] = [*others, *passage.questions]
    if any(family(m.per) in kin for m in mentions if m.per):
        return False
    noun = re.match("[一-鿿]{2}", text[span[1] :])
    if noun and unit.name == "个" and text.count(noun[0]) == 1:  # 十多个摊位, and no more of stalls
        return all(m.unit not in PEOPLE[:3] for m in mentions)
    sized = any(other.unit for other in others)  # else they are shares of it
    return sized and all(family(m.unit) not in kin for m in mentions if m.unit)


def _is_asked(passage: Passage, span: Span) -> bool:
    unit = _unit_in(passage, span)
    return any(q.unit in (PEOPLE if unit in PEOPLE else [unit]) for q in passage.questions)


def _unit_in(passage: Passage, span: Span) -> Unit | None:
    """The unit that ends `span`."""
    found = (unit_at(passage.text, at) for at in range(*span))
    return next((unit for unit, end in found if unit and end >= span[1] - 2), None)


def outside(passage: Passage, span: Span) -> list[Quantity]:
    """The quantities that `span` does not touch."""
    return [q for q in passage.quantities if q.span[1] <= span[0] or q.span[0] >= span[1]]


def clause_to(passage: Passage, place: int) -> str:
    """The words of a clause that stand before `place`."""
    start = max((start for start, _ in passage.clauses if start <= place), default=0)
    return passage.text[start:place]
