"""A time of day: a clock that the text tells, and the time that passes after it or before."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from smart_lib.asking.excerpts import Excerpt, joined
from smart_lib.asking.findings import Asker, Finding, Refused, Solved, confirmed
from smart_lib.asking.parts import CLOCK, WHEN, Part, clocks_in
from smart_lib.parsing import refusals
from smart_lib.situation.graph import (
    WORLD,
    Constant,
    Expression,
    Given,
    Goal,
    Graph,
    Label,
    Law,
    Node,
    Operation,
    Term,
)
from smart_lib.situation.merging import expression_of, fresh_id, with_event
from smart_lib.text.clocks import AFTERNOON, hours_of
from smart_lib.text.numerals import value_of
from smart_lib.text.passage import Quantity
from smart_lib.text.quantities import find_quantities
from smart_lib.text.units import UNITS

DAY = 1440  # minutes
# What happens at a time of day, in the order in which such things happen.
STAGES = (
    "睡",  # go to sleep
    "起床|醒",  # get up
    "出发|离家|从.{1,4}[走去]|出门|动身|开出|发车|起飞|启航|开[车船]",  # set out
    "开始|[上][课班学映]|开[演场门幕会播赛工]|放映|检票",  # begin
    "到(?![0-9])|抵达|结束|[下][课班]|放学|关门|散[场会]|闭[馆幕]|完|停止|降落|相遇|追上|熟",  # arrive, end
)
_ONWARD = "再过|[等玩]|离开|返回|回"  # whatever the stages, the time asked for comes later
_AGO = "已经|^[以之]?前"
_EARLY, _LATE = "提[前早]|早[到了]|少用", "晚[点到了]|推迟|延[误迟长]|迟到|耽[误搁]|多用"
_PAUSE = "休息|课间|间隔|隔|停[留车靠了]|堵车"
_AS_PLANNED = "原定|原计划|正点|本应|本来|准点"
_NOT_A_SUM = "比(?!赛)|倍|[快慢]|时差|往返|来回|已经.*[，。].*[0-9]|[0-9].*[，。].*已经.*[0-9]"
_TURN = "第([一二三四五六七八九十]|[0-9]+)[节场班趟次辆]"
_TURNS = ("节", "场")


@dataclass(frozen=True, slots=True)
class _Stretch:
    """A length of time that the text tells, and how many times it is added to the clock."""

    number: Quantity
    times: int


def time_of_day(part: Part, asker: Asker, wrap: bool = True, onward: int = 0) -> Finding:
    """The time that a part asks for. With `wrap`, a time past midnight starts again from 0:00."""
    text = part.text
    clocks = clocks_in(text)
    paced = len(clocks) == 2 and text.search("照这样|速度不变")  # 8:00 to 10:00 gives the speed
    if len(clocks) != 1 and not paced:
        return Refused(refusals.UNSURE if clocks else refusals.MISSING_FACT)
    if not (onward := onward or _direction(text, clocks[0], part.question)):
        return Refused(refusals.UNSURE)
    stretches, found = None if paced else _told(text, clocks[0], part.question, onward), None
    if stretches is None:
        pauses = [] if text.search("相遇|追") else _durations(text, clocks, _PAUSE, _EARLY, _LATE)
        stretches = [_Stretch(q, _sign(text, q, part.question, onward)) for q in pauses]
        found = _elapsed(part, [] if paced else clocks, pauses, onward, asker)
        if isinstance(found, Refused):
            return found
    elif not stretches:
        return Refused(refusals.MISSING_FACT)
    known = Given(
        "", minutes_of(text, clocks[0]), CLOCK.name, text.locate(clocks[0].span()) or (0, 0)
    )
    located = [
        replace(s, number=replace(s.number, span=text.locate(s.number.span) or (0, 0)))
        for s in stretches
    ]
    base = (
        found.graph
        if found
        else Graph(
            asker.text, (Node(WORLD, "world", None, None),), (), Goal(Term("", ())), source="frames"
        )
    )
    graph = _clock(base, known, located, found, onward, part, wrap)
    return confirmed(graph, found.confidence if found else 1.0)


def stage_of(words: str) -> int | None:
    """The place in `STAGES` of the first thing that happens in `words`."""
    found = [(m.start(), stage) for stage, p in enumerate(STAGES) if (m := re.search(p, words))]
    return min(found)[1] if found else None


def stage_at(text: Excerpt, span: tuple[int, int]) -> int | None:
    """What happens at a clock: the words after it say, or else those before."""
    before, after = text.around(span)
    stage = stage_of(after)
    return stage_of(before) if stage is None else stage


def minutes_of(text: Excerpt, clock: re.Match[str]) -> Fraction:
    """Minutes since midnight. A bare 2:30 is after noon if the story has said so."""
    hours, afternoon = hours_of(clock), "|".join(AFTERNOON[:-1])
    said = re.findall(f"{afternoon}|[上中]午|早[上晨]|凌晨", text.text[: clock.start()])
    asked = hours < 7 and text.search(f"(?:{afternoon})的?(?:{WHEN})")
    later = not clock["part"] and hours < 12 and (said[-1] in AFTERNOON if said else asked)
    return 60 * (hours + 12 * bool(later))


def _direction(text: Excerpt, clock: re.Match[str], question: Excerpt) -> int:
    """1 if the time asked for comes after the clock, −1 if before, and 0 if there is no telling."""
    when = question.search(WHEN)
    asked, told = stage_at(question, when.span() if when else (0, 0)), stage_at(text, clock.span())
    if question.search("最[晚迟]") or re.search("[分钟时][以之]?前", text.text[clock.end() :]):
        return -1
    if question.search(f"{_TURN}|离开|返回|下一?[次班]|再次") or text.search("再过|等了?[0-9]"):
        return 1
    if asked is None or told is None:
        ago = text.search("已经") and asked is not None and asked < len(STAGES) - 1
        after = text.search("[分钟时][以之]?后") or told != len(STAGES) - 1
        return -1 if ago else int(bool(after))
    return -1 if asked < told and not question.search(_ONWARD) else 1


def _durations(text: Excerpt, clocks: Sequence[re.Match[str]], *cues: str) -> list[Quantity]:
    """The lengths of time in the text, or those that follow one of `cues`."""
    timed = [q for q in _numbers(text, clocks) if q.unit and q.unit.dimension == "time"]
    return [q for q in timed if re.search("|".join(cues), text.around(q.span)[0][-6:])]


def _numbers(text: Excerpt, clocks: Sequence[re.Match[str]]) -> list[Quantity]:
    hidden = text
    for match in (*clocks, *re.finditer(WHEN, text.text)):
        hidden = hidden.splice(match.span(), "■" * len(match[0]))
    return find_quantities(hidden.plain)


def _told(
    text: Excerpt, clock: re.Match[str], question: Excerpt, onward: int
) -> list[_Stretch] | None:
    """The stretches between the clock and the time asked for, if the text simply tells them."""
    durations = _durations(text, [clock])
    others = [q for q in _numbers(text, [clock]) if q not in durations and not q.optional]
    turns = [q for q in _numbers(text, [clock]) if q.unit and q.unit.name in _TURNS]
    unclocked = text.splice(clock.span(), "■")
    if any(q not in turns for q in others) or unclocked.search(_NOT_A_SUM):
        return None
    if turns or question.search(_TURN):
        return _in_turns(text, clock, question, durations, turns) if onward > 0 else []
    if (
        len(durations) > 1
        and text.search("每隔|每[节场]|[，。].*返回.*[0-9]")
        and not question.search("回")
    ):
        return []
    counted = [q for q in _until(text, question, durations) if "其中" not in text.around(q.span)[0]]
    halves = [q for q in counted if re.search("半场.{0,3}[各都]|每个?半场", text.around(q.span)[0])]
    if text.search("各") and not halves:
        return []
    return [_Stretch(q, _sign(text, q, question, onward) * (1 + (q in halves))) for q in counted]


def _until(text: Excerpt, question: Excerpt, durations: list[Quantity]) -> list[Quantity]:
    """Leave out what is spent after the arrival that is asked about."""
    goal = question.search("到达?(.{2})")
    arrivals = (
        re.finditer(f"到[达了]?{re.escape(goal[1])}(?:(?=后)|[^，。；]*)", text.text)
        if goal
        else ()
    )
    ends = [m.end() for m in arrivals if durations and durations[0].span[0] < m.end()]
    on_the_way = f"途中|中途|路上|{_EARLY}|{_LATE}"
    return [
        q for q in durations
        if not ends or q.span[0] < ends[0] or re.search(on_the_way, text.around(q.span)[0])
    ]  # fmt: skip


def _in_turns(
    text: Excerpt,
    clock: re.Match[str],
    question: Excerpt,
    durations: Sequence[Quantity],
    turns: Sequence[Quantity],
) -> list[_Stretch]:
    """Lessons or buses, one after another: n lessons have n − 1 breaks."""
    asked, told = question.search(_TURN), re.search(_TURN, "".join(text.around(clock.span())))
    last = value_of(asked[1]) if asked else turns[0].value
    gaps = int(last - (value_of(told[1]) if told else 1))
    ends = stage_of(question.text) == len(STAGES) - 1
    ended = stage_at(text, clock.span()) == len(STAGES) - 1
    pauses = _durations(text, [clock], _PAUSE)
    lengths = [q for q in durations if q not in pauses]
    whole = not asked and lengths and not re.search("每|一[节场]", text.around(lengths[0].span)[0])
    if gaps < 0 or len(pauses) > 1 or len(lengths) > 1 or whole:
        return []
    stretches = [_Stretch(q, gaps + ends - ended) for q in lengths]
    return [s for s in (*stretches, *(_Stretch(q, gaps) for q in pauses)) if s.times]


def _sign(text: Excerpt, duration: Quantity, question: Excerpt, onward: int) -> int:
    before = text.around(duration.span)[0][-6:]
    planned = -1 if question.search(_AS_PLANNED) else 1
    if re.search(_EARLY, before) or before.endswith("早"):
        wanted = text.search("[要需须想应].{0,3}提[前早]") or question.search("最[晚迟]|应")
        return -planned if onward > 0 or wanted else 1
    late = re.search(_LATE, before) or before.endswith(("晚", "迟"))
    return planned if late and onward > 0 else onward


def _elapsed(
    part: Part,
    clocks: Sequence[re.Match[str]],
    pauses: Sequence[Quantity],
    onward: int,
    asker: Asker,
) -> Finding:
    """Ask the model how long the journey or the work takes, without its clock and its pauses."""
    text = part.text
    units = [u for q in text.quantities() if q not in pauses for u in (q.per, q.unit) if u]
    unit = next((u.name for u in units if u.dimension == "time"), "小时")
    gone = [span for q in pauses if (span := text.locate(q.span))]
    times = [span for clock in clocks if (span := text.locate(clock.span()))]

    def cleared(clause: Excerpt) -> Excerpt:
        kept = [
            i
            for i, p in enumerate(clause.places)
            if not p or all(not a <= p[0] < b for a, b in times)
        ]
        return sum((clause[i : i + 1] for i in kept), Excerpt()).sub(
            "[于在](?=从|出发|开|到)|^[以之]?前"
        )

    conditions = [cleared(c) for c in part.conditions if not any(map(c.covers, gone))]
    question = cleared(part.question).sub(
        "最[晚迟早快]|[上中下]午|晚上|的?时[刻间]是|[应该能可以要才是]"
    )
    if question.search("相遇|追上|同时"):
        question = question.sub(WHEN, f"经过多少{unit}")
    else:
        question = question.sub(WHEN if onward > 0 else f"(?:{WHEN}).*") + f"需要多少{unit}"
    words = replace(part, conditions=tuple(conditions)).asking(question)
    found = asker.exactly(words)
    numbers = [replace(q, span=words.locate(q.span) or (0, 0)) for q in words.quantities()]
    if isinstance(found, Solved) and not found.uses([q for q in numbers if not q.optional]):
        return Refused(refusals.UNSURE)
    return found


def _clock(
    base: Graph,
    known: Given,
    stretches: Sequence[_Stretch],
    found: Solved | None,
    onward: int,
    part: Part,
    wrap: bool,
) -> Graph:
    name = fresh_id(base.nodes)
    told, asked = ("start", "end")[::onward]
    given, laws = [replace(known, attribute=told)], list(base.laws)
    labels = [Label("start", "开始时刻", CLOCK.name), Label("end", "结束时刻", CLOCK.name)]
    steps: list[tuple[str, int, Fraction]] = []
    if found:
        size = UNITS[base.goal.unit].size / 60
        spent = expression_of(base.goal)
        laws.append(
            Law(Term("duration", (name,)), spent, "clock", "经过时间", "the time taken")
            if size == 1
            else Law(
                Term("duration", (name,)),
                Operation("×", (spent, Constant(size)))
                if size > 1
                else Operation("÷", (spent, Constant(1 / size))),
                "units",
                "1小时＝60分钟" if size > 1 else "1分钟＝60秒",
                "a change of unit",
            )
        )
        steps.append(("duration", onward, found.answer * size))
    for place, stretch in enumerate(stretches, 1):
        number = stretch.number
        assert number.unit is not None
        given.append(
            Given(f"time{place}", number.value * number.unit.size / 60, "分钟", number.span)
        )
        steps.append((f"time{place}", stretch.times, given[-1].value))
    labels += [Label(attribute, "经过时间", "分钟") for attribute, _, _ in steps]
    clock: Expression = Term(told, (name,))
    for attribute, times, _ in steps:
        step: Expression = Term(attribute, (name,))
        step = step if abs(times) == 1 else Operation("×", (step, Constant(Fraction(abs(times)))))
        clock = Operation("+" if times > 0 else "−", (clock, step))
    days = (known.value + sum(times * minutes for _, times, minutes in steps)) // DAY
    if days and wrap:
        clock = Operation(
            "−" if days > 0 else "+",
            (clock, Constant(Fraction(abs(days) * DAY), f"{abs(days) * 24}时")),
        )
    statement, gloss = _LAWS[onward]
    laws.append(Law(Term(asked, (name,)), clock, "clock", statement, gloss, part.span))
    node = Node(name, "event", known.span, None, tuple(given), "clock", tuple(labels))
    goal = Goal(Term(asked, (name,)), span=part.span, style="clock")
    return replace(
        base, nodes=with_event(base.nodes, node), goal=goal, laws=tuple(laws), signs="not negative"
    )


_LAWS = {
    1: ("结束时刻＝开始时刻＋经过时间", "end = start + time taken"),
    -1: ("开始时刻＝结束时刻－经过时间", "start = end − time taken"),
}
