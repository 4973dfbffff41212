"""What a number is a rate per: the 小时 of 每小时71千米 or 71千米/时 (71 km an hour)."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from smart_lib.situation.graph import Span
from smart_lib.text.numerals import NUMBER
from smart_lib.text.passage import Quantity, Question, Unit
from smart_lib.text.units import PERIODS, UNITS, unit_at

Mention = TypeVar("Mention", Quantity, Question)

# Words that say 每 (each) without it, and the unit that each is a rate per.
RATE_WORDS = {
    "时速": "小时", "分速": "分钟", "秒速": "秒", "人均": "人", "亩产": "亩",
    "日产": "天", "日均": "天", "日行": "天",
    "月产": "月", "月均": "月", "月租": "月", "年均": "年",
}  # fmt: skip
_STEP = "增加|超过|行驶|生产|加工|节约|回收|[行走跑满买卖用]"  # 每行100千米: for every 100 km run
_EACH = re.compile(
    rf"每(?![逢当])(?:(?!行[0-9]+[个件])(?:{_STEP})(?=(?:[0-9]+|一)[千公米元吨个件]))?"
    rf"(?:[一1](?![0-9.十百万]|千(?![米克瓦])))?"
    rf"|(?<![0-9上下本这个一二三四五六七八九十])(?P<word>{'|'.join(RATE_WORDS)})(?!度)"
)
_ONE = re.compile("(?<![第0-9十同这那之期周])一(?![班月]|年级|季度|车间|([队组厂]).*二\\1)")
VEHICLES = ("辆", "列", "艘", "架")  # 一辆车行了4小时 is a journey, and no rate per car


def mark_rate(
    text: str, mention: Mention, clause: Span, mentions: Sequence[Quantity | Question]
) -> Mention:
    """Give `mention` the unit that it is a rate per, if its clause says so."""
    start = mention.span[0]
    if mention.form != "number":
        return mention
    if suffix := _per_after(text, mention, clause):
        return replace(mention, span=(start, suffix[1]), per=suffix[0], each=True)
    firm = [m for m in mentions if clause[0] <= m.span[0] < clause[1] and not _is_wording(text, m)]
    earlier = [m for m in firm if m.span[0] < start and m.form == "number"]
    wording = _is_wording(text, mention)
    if cues := list(_EACH.finditer(text, clause[0], clause[1])):
        cue = next((cue for cue in reversed(cues) if cue.start() < start), None)
        if cue and wording and (text[start] == "一" or any(m.span[0] > start for m in firm)):
            return mention  # the 两人 of 每天两人共做30个 (the two make 30 a day)
        if cue:
            return _each(text, mention, cue, earlier)
    return mention if wording else _per_one(text, mention, clause, earlier)


def _is_wording(text: str, mention: Quantity | Question) -> bool:
    return (
        isinstance(mention, Quantity) and mention.optional and not text[mention.span[0]].isdigit()
    )


def _per_after(text: str, mention: Mention, clause: Span) -> tuple[Unit, int] | None:
    """The unit after 71千米/ or 340元一 (340 yuan a ...), and where it ends."""
    end = mention.span[1]
    if not mention.unit or text[end : end + 1] not in ("/", "每", "一", "1"):
        return None
    per, after = unit_at(text, end + 1)
    closed = after >= clause[1] or text[after] in "的、和"  # 8元每支笔2元 begins another phrase
    priced = mention.unit.dimension == "money" and text[end] == "一"
    return (per, after) if per and (text[end] == "/" or closed or priced) else None


def _each(
    text: str, mention: Mention, cue: re.Match[str], earlier: Sequence[Quantity | Question]
) -> Mention:
    """每 marks the first number after it, but 每100克5元 states an amount and a total."""
    per = UNITS[RATE_WORDS[cue["word"]]] if cue["word"] else unit_at(text, cue.end())[0]
    if cue.end() > mention.span[0] or (not per and NUMBER.match(text, cue.end())):
        return mention
    period = per if per and per.dimension in PERIODS else False  # 每天…5天 is no rate of days
    if mention.unit == period or any(m.span[0] >= cue.end() and m.unit != period for m in earlier):
        return mention
    if isinstance(mention, Quantity):
        return replace(
            mention, per=per, each=True, optional=mention.optional and mention.value == 1
        )
    return replace(mention, per=per, each=True)


def _per_one(
    text: str, mention: Mention, clause: Span, earlier: Sequence[Quantity | Question]
) -> Mention:
    """一箱有24瓶 (a box holds 24 bottles) may be a rate, so it gets `per` without `each`."""
    since = max([clause[0], *(m.span[1] for m in earlier)])
    cues = [cue for cue in _ONE.finditer(text, since) if cue.start() < mention.span[0]]
    for cue in reversed(cues):
        per, unit = unit_at(text, cue.end())[0], mention.unit
        if per is None or per == unit or (unit is None and per.name == "个"):
            continue
        journey = per.name in VEHICLES and unit and unit.dimension in ("length", *PERIODS)
        return mention if journey else replace(mention, per=per)
    return mention
