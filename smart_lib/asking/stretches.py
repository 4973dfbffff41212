"""The stretches of time that a text tells, between a clock and the time that it asks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from smart_lib.asking.excerpts import Excerpt
from smart_lib.asking.kinds import WHEN
from smart_lib.text.numerals import value_of
from smart_lib.text.passage import Quantity
from smart_lib.text.quantities import find_quantities

# What happens at a time of day, in the order in which such things happen.
STAGES = (
    "睡",  # go to sleep
    "起床|醒",  # get up
    "出发|离家|从.{1,4}[走去]|出门|动身|开出|发车|起飞|启航|开[车船]",  # set out
    "开始|上[课班学映]|开[演场门幕会播赛工]|放映|检票",  # begin
    "到(?![0-9])|抵达|结束|下[课班]|放学|关门|散[场会]|闭[馆幕]|完|停止|降落|相遇|追上",  # end
)
END = len(STAGES) - 1
_EARLY, _LATE = "提[前早]|早[到了]|少用", "晚[点到了]|推迟|延[误迟长]|迟到|耽[误搁]|多用"
_PAUSE = "休息|课间|间隔|隔|停[留车靠了]|堵车"
_AS_PLANNED = "原定|原计划|正点|本应|本来|准点"
_NOT_A_SUM = "比(?!赛)|倍|[快慢]|时差|往返|来回|已经.*[，。].*[0-9]|[0-9].*[，。].*已经.*[0-9]"
_UNCLEAR = "每隔|每[节场]|[，。].*返回.*[0-9]"  # how many times each stretch counts
TURN = "第([一二三四五六七八九十]|[0-9]+)[节场班趟次辆]"
_TURNS = ("节", "场")


@dataclass(frozen=True, slots=True)
class Stretch:
    """A length of time that the text tells, and how many times it is added to the clock."""

    number: Quantity
    times: int

    @property
    def minutes(self) -> Fraction:
        assert self.number.unit is not None
        return self.number.value * self.number.unit.size / 60


def stage_of(words: str) -> int | None:
    """The place in `STAGES` of the first thing that happens in `words`."""
    found = [(m.start(), stage) for stage, p in enumerate(STAGES) if (m := re.search(p, words))]
    return min(found)[1] if found else None


def stage_at(text: Excerpt, span: tuple[int, int]) -> int | None:
    """What happens at a clock: the words after it say, or else those before."""
    before, after = text.around(span)
    stage = stage_of(after)
    return stage_of(before) if stage is None else stage


def pauses(
    text: Excerpt, clocks: Sequence[re.Match[str]], question: Excerpt, onward: int
) -> list[Stretch]:
    """The rests and delays of a journey. Where two meet, one's rest is not simply added."""
    told = [] if text.search("相遇|追") else _durations(text, clocks, _PAUSE, _EARLY, _LATE)
    return [Stretch(number, _sign(text, number, question, onward)) for number in told]


def _durations(text: Excerpt, clocks: Sequence[re.Match[str]], *cues: str) -> list[Quantity]:
    """The lengths of time in the text, or those that follow one of `cues`."""
    timed = [q for q in _numbers(text, clocks) if q.unit and q.unit.dimension == "time"]
    return [q for q in timed if re.search("|".join(cues), text.around(q.span)[0][-6:])]


def _numbers(text: Excerpt, clocks: Sequence[re.Match[str]]) -> list[Quantity]:
    hidden = text
    for match in (*clocks, *re.finditer(WHEN, text.text)):
        hidden = hidden.splice(match.span(), "■" * len(match[0]))
    return find_quantities(hidden.plain)


def told_stretches(
    text: Excerpt, clock: re.Match[str], question: Excerpt, onward: int
) -> list[Stretch] | None:
    """The stretches between the clock and the time asked for, if the text simply tells them."""
    durations = _durations(text, [clock])
    others = [q for q in _numbers(text, [clock]) if q not in durations and not q.optional]
    turns = [q for q in _numbers(text, [clock]) if q.unit and q.unit.name in _TURNS]
    unclocked = text.splice(clock.span(), "■")
    if any(q not in turns for q in others) or unclocked.search(_NOT_A_SUM):
        return None
    if turns or question.search(TURN):
        return _in_turns(text, clock, question, durations, turns) if onward > 0 else []
    if len(durations) > 1 and text.search(_UNCLEAR) and not question.search("回"):
        return []
    counted = [q for q in _until(text, question, durations) if "其中" not in text.around(q.span)[0]]
    halves = [q for q in counted if re.search("半场.{0,3}[各都]|每个?半场", text.around(q.span)[0])]
    if text.search("各") and not halves:
        return []
    return [Stretch(q, _sign(text, q, question, onward) * (1 + (q in halves))) for q in counted]


def _until(text: Excerpt, question: Excerpt, durations: list[Quantity]) -> list[Quantity]:
    """Leave out what is spent after the arrival that is asked about."""
    goal = question.search("到达?(.{2})")
    arrival = goal and text.search(f"[0-9].*?到[达了]?{re.escape(goal[1])}(?:(?=后)|[^，。；]*)")
    if not arrival or not durations or arrival.end() <= durations[0].span[0]:
        return durations
    on_the_way = f"途中|中途|路上|{_EARLY}|{_LATE}"
    return [
        q
        for q in durations
        if q.span[0] < arrival.end() or re.search(on_the_way, text.around(q.span)[0])
    ]


def _in_turns(
    text: Excerpt,
    clock: re.Match[str],
    question: Excerpt,
    durations: Sequence[Quantity],
    turns: Sequence[Quantity],
) -> list[Stretch]:
    """Lessons or buses, one after another: n lessons have n − 1 breaks."""
    asked, told = question.search(TURN), re.search(TURN, "".join(text.around(clock.span())))
    last = value_of(asked[1]) if asked else turns[0].value
    gaps = int(last - (value_of(told[1]) if told else 1))
    ends = stage_of(question.text) == END
    ended = stage_at(text, clock.span()) == END
    pauses = _durations(text, [clock], _PAUSE)
    lengths = [q for q in durations if q not in pauses]
    whole = not asked and lengths and not re.search("每|一[节场]", text.around(lengths[0].span)[0])
    if gaps < 0 or len(pauses) > 1 or len(lengths) > 1 or whole:
        return []
    stretches = [Stretch(q, gaps + ends - ended) for q in lengths]
    return [s for s in (*stretches, *(Stretch(q, gaps) for q in pauses)) if s.times]


def _sign(text: Excerpt, duration: Quantity, question: Excerpt, onward: int) -> int:
    before = text.around(duration.span)[0][-6:]
    planned = -1 if question.search(_AS_PLANNED) else 1
    if re.search(_EARLY, before) or before.endswith("早"):
        wanted = text.search("[要需须想应].{0,3}提[前早]") or question.search("最[晚迟]|应")
        return -planned if onward > 0 or wanted else 1
    late = re.search(_LATE, before) or before.endswith(("晚", "迟"))
    return planned if late and onward > 0 else onward
