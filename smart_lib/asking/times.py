"""A time of day: a clock that the text tells, and the time that passes after it or before."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from smart_lib.asking.editing import blank, expression_of, fresh_id, with_event
from smart_lib.asking.excerpts import Excerpt, joined
from smart_lib.asking.findings import Asker, Finding, Refused, Solved, confirmed
from smart_lib.asking.kinds import WHEN, clocks_in
from smart_lib.asking.parts import CLOCK, Part
from smart_lib.asking.stretches import END, TURN, Stretch, pauses, stage_at, told_stretches
from smart_lib.parsing import refusals
from smart_lib.situation.graph import (
    Constant,
    Expression,
    Given,
    Goal,
    Graph,
    Label,
    Law,
    Node,
    Operation,
    Operator,
    Term,
)
from smart_lib.text.clocks import AFTERNOON, hours_of
from smart_lib.text.units import UNITS

DAY = 1440  # minutes
_ONWARD = "再过|[等玩]|离开|返回|回"  # whatever the stages, the time asked for comes later
_LABELS = (Label("start", "开始时刻", CLOCK.name), Label("end", "结束时刻", CLOCK.name))
# For the clock that is told: the one that is found, which way it lies, and the law in words.
_LAWS = {
    "start": ("end", 1, "结束时刻＝开始时刻＋经过时间", "end = start + time taken"),
    "end": ("start", -1, "开始时刻＝结束时刻－经过时间", "start = end − time taken"),
}
_TO_MINUTES: dict[str, tuple[Operator, str, str, str]] = {
    "小时": ("×", "units", "1小时＝60分钟", "1 hour = 60 minutes"),
    "分钟": ("×", "clock", "经过时间", "the time taken"),
    "秒": ("÷", "units", "1分钟＝60秒", "1 minute = 60 seconds"),
}


def time_of_day(part: Part, asker: Asker, *, onward: int = 0, wrap: bool = True) -> Finding:
    """The time that a part asks for.

    `onward` is 1 or −1 where that is known to come after the clock or before it. With `wrap`, a
    time past midnight starts again from 0:00.
    """
    text = part.text
    clocks = clocks_in(text)
    if len(clocks) != 1:
        return Refused(refusals.UNSURE if clocks else refusals.MISSING_FACT)
    if not (onward := onward or _direction(text, clocks[0], part.question)):
        return Refused(refusals.UNSURE)
    found: Finding | None = None
    stretches = told_stretches(text, clocks[0], part.question, onward)
    if stretches is None:
        stretches = pauses(text, clocks, part.question, onward)
        found = _elapsed(part, clocks[0], stretches, onward, asker)
    if isinstance(found, Refused) or not (found or stretches):
        return found or Refused(refusals.MISSING_FACT)
    minutes, place = minutes_of(text, clocks[0]), text.place_of(clocks[0].span())
    known = Given("start" if onward > 0 else "end", minutes, CLOCK.name, place)
    steps = [replace(stretch, number=text.typed(stretch.number)) for stretch in stretches]
    graph = _clock(found.graph if found else blank(asker.text), known, steps, found, wrap)
    return confirmed(graph, found.confidence if found else 1.0)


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
    if question.search(f"{TURN}|离开|返回|下一?[次班]|再次") or text.search("再过|等了?[0-9]"):
        return 1
    if asked is None or told is None:
        ago = text.search("已经") and asked is not None and asked < END
        after = text.search("[分钟时][以之]?后") or told != END
        return -1 if ago else int(bool(after))
    return -1 if asked < told and not question.search(_ONWARD) else 1


def _elapsed(
    part: Part,
    clock: re.Match[str],
    stops: Sequence[Stretch],
    onward: int,
    asker: Asker,
) -> Finding:
    """Ask the model how long the journey or the work takes, without its clock and its pauses."""
    text = part.text
    gone = [text.place_of(stop.number.span) for stop in stops]
    *conditions, question = (
        clause.hiding(text.place_of(clock.span())).sub("[于在是]?■[以之]?前?")
        for clause in (*part.conditions, part.question)
        if not any(map(clause.covers, gone)) or clause is part.question
    )
    rest = joined(conditions).quantities()
    unit = next(
        (u.name for q in rest for u in (q.per, q.unit) if u and u.name in _TO_MINUTES), "小时"
    )
    question = question.sub("最[晚迟早快]|[上中下]午|晚上|的时[刻间]是|[应该能可以要才是]")
    if question.search("相遇|追上|同时"):
        question = question.sub(WHEN, f"经过多少{unit}")
    else:
        question = question.sub(WHEN if onward > 0 else f"(?:{WHEN}).*") + f"需要多少{unit}"
    found = asker.wholly(replace(part, conditions=tuple(conditions)).asking(question))
    measured = isinstance(found, Refused) or found.graph.goal.unit == unit
    return found if measured else Refused(refusals.UNSURE)


def _clock(
    base: Graph, known: Given, stretches: Sequence[Stretch], found: Solved | None, wrap: bool
) -> Graph:
    """Add the clock to a graph, with the law that moves it on or back."""
    name, (asked, sign, *statement) = fresh_id(base.nodes), _LAWS[known.attribute]
    told = [
        Given(f"time{place}", stretch.minutes, "分钟", stretch.number.span)
        for place, stretch in enumerate(stretches, 1)
    ]
    steps = {fact.attribute: (s.times, fact.value) for fact, s in zip(told, stretches, strict=True)}
    laws = list(base.laws)
    if found:
        operator, *why = _TO_MINUTES[base.goal.unit]
        spent, size = expression_of(base.goal), UNITS[base.goal.unit].size / 60
        spent = spent if size == 1 else Operation(operator, (spent, Constant(Fraction(60))))
        laws.append(Law(Term("duration", (name,)), spent, why[0], why[1], why[2]))
        steps = {"duration": (sign, found.answer * size)} | steps
    clock: Expression = Term(known.attribute, (name,))
    for attribute, (times, _) in steps.items():
        clock = _moved(clock, Term(attribute, (name,)), times)
    days = (known.value + sum(times * minutes for times, minutes in steps.values())) // DAY
    clock = _moved(clock, Constant(Fraction(DAY), "24时"), -days) if days and wrap else clock
    goal = Goal(Term(asked, (name,)), style="clock")
    laws.append(Law(goal.term, clock, "clock", statement[0], statement[1]))
    labels = (*_LABELS, *(Label(attribute, "经过时间", "分钟") for attribute in steps))
    node = Node(name, "event", known.span, None, (known, *told), "clock", labels)
    nodes = with_event(base.nodes, node)
    return replace(base, nodes=nodes, goal=goal, laws=tuple(laws), signs="not negative")


def _moved(clock: Expression, step: Expression, times: int) -> Expression:
    step = step if abs(times) == 1 else Operation("×", (step, Constant(Fraction(abs(times)))))
    return Operation("+" if times > 0 else "−", (clock, step))
