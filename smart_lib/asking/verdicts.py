"""A yes or a no, as a comparison between a number that is told and one that is found."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from smart_lib.asking import pivots, times
from smart_lib.asking.editing import blank, expression_of, fresh_id, with_event
from smart_lib.asking.excerpts import Excerpt
from smart_lib.asking.findings import Asker, Finding, Refused, Solved, confirmed, solved
from smart_lib.asking.kinds import clocks_in
from smart_lib.asking.parts import CLOCK, Part
from smart_lib.asking.pivots import Pivot, Role
from smart_lib.asking.stretches import stage_at
from smart_lib.parsing import refusals
from smart_lib.situation.graph import (
    Constant,
    Expression,
    Given,
    Goal,
    Label,
    Law,
    Node,
    Operation,
    Signs,
    Term,
)
from smart_lib.situation.laws import parts
from smart_lib.text.questions import question_words

_FAR = 20  # nobody asks whether 120 is enough for 7,360: that is a misreading


@dataclass(frozen=True, slots=True)
class Test:
    """What a question's words ask about its numbers."""

    cue: str
    role: Role | None = None  # of the last number. With none, the story says which number it is
    reverse: bool = False  # a yes means that the supply falls short, or the demand is not met


TESTS = (
    Test("(?:不超过|不多于|不高于)(?=[0-9])", "supply"),  # at most
    Test("(?:不少于|不低于|达到)(?=了?[0-9])", "demand"),  # at least
    Test("(?:超过|超出|多于|高于|大于)(?=了?[0-9])", "supply", reverse=True),  # more than
    Test("(?:少于|低于|小于|不到|不足)(?=[0-9])", "demand", reverse=True),  # less than
    Test("超[载重支员]|迟到|误[了点车]", reverse=True),  # overloaded, speeding, late
    Test("对[吗不么否]|正确|同意|算错|(?:是|正好|刚好|恰好)[0-9]", "claim"),  # is that right?
    Test("[够能可]|来得及|[坐装放住赶]得[下上]|[坐装放住]不[坐装放住]"),  # enough, can, in time
)
_FITS = "坐得下 装得下 放得下 住得下 赶得上"
_EXCEEDS = "超载 超重 超支 超员 超过 超出 达到 迟到"
# How a question says yes and no. The first of these that it holds is its own word.
WORDS = {
    "能|可不可能": ("不能", "能"), "可(?!能)": ("不可以", "可以"), "够": ("不够", "够"),
    "来得及": ("来不及", "来得及"), "会": ("不会", "会"), "对": ("不对", "对"),
    "正确": ("不正确", "正确"), "同意": ("不同意", "同意"), "是(?!否)": ("不是", "是"),
    **{word: (word.replace("得", "不"), word) for word in _FITS.split()},
    **{word: (f"没有{word}", word) for word in _EXCEEDS.split()},
}  # fmt: skip
_NOT_A_COMPARISON = "正好|刚好|恰好|整除|平均分完|没有剩余|算错|大约|左右|或"
_LEAD = "^.*(?:请问|算一?算|想一?想|判断|估计|估一估|知道|认为|觉得|看一?看)一?下?|^问|^那么"
_BRANCH = "^(?:如果?|若|要是)?(不)?(?:够|能|可以)的?话?[，]?"  # 如果不够 (if it is not enough)
_MARGIN = "剩|余|差|找回|[多少缺](?=多少|几)|还[需要]"
_STATEMENTS: dict[Role, tuple[str, str]] = {
    "supply": ("比较已有的和需要的", "compare what there is with what is needed"),
    "demand": ("比较能做到的和要求的", "compare what can be done with what is wanted"),
    "claim": ("比较算出的和所说的", "compare what is found with what is said"),
}


def yes_or_no(part: Part, asker: Asker) -> Finding:
    """Decide a part. Every way of asking that gets an answer must give the same one."""
    part = replace(part, question=part.question.sub(_LEAD))
    test = next((test for test in TESTS if part.question.search(test.cue)), None)
    said = [(m.start(), words) for cue, words in WORDS.items() if (m := part.question.search(cue))]
    if not test or not said or (test.role != "claim" and part.question.search(_NOT_A_COMPARISON)):
        return Refused(refusals.NO_COMPARISON)
    goal = Goal(Term("verdict", ()), span=part.span, style="yes-no", words=min(said)[1])
    found = [
        _compared(finding, told, role, test.reverse, goal)
        if isinstance(finding, Solved)
        else finding
        for finding, told, role in _measurements(part, test, asker)
    ]
    verdicts = solved(found)
    if len({verdict.answer for verdict in verdicts}) > 1:
        return Refused(refusals.UNSURE)
    return next(iter((*verdicts, *found)), Refused(refusals.NO_COMPARISON))


def branch_of(part: Part) -> bool | None:
    """The verdict that a part supposes: False for 如果不够，还差多少 (if not, how much short?)."""
    branch = part.text.search(f"{_BRANCH}(?<=[，话])|{_BRANCH}(?=还|应|[剩差])")
    return not (branch[1] or branch[2]) if branch else None


def margin(verdict: Solved, part: Part) -> Finding | None:
    """By how much it is enough or not, if that is what `part` asks."""
    graph, asked = verdict.graph, question_words(part.question.plain)
    calls = (piece for piece in parts(graph.laws[-1].rhs) if isinstance(piece, Operation))
    sides, unit = next(calls).arguments, graph.nodes[-1].labels[0].unit
    same = asked and (asked[-1].unit.name if asked[-1].unit else "元") == unit
    if not (same and part.question.search(_MARGIN)) or part.text.search("[0-9]"):
        return None
    if sides[0] != Term("stated", graph.goal.term.nodes) and unit != "元":
        return None  # what is left of a supply is not what is over of a demand
    short = bool(part.question.search("差|[少缺](?=多少|几)|还[需要]"))
    more, less = (side for side in sides[:: -1 if short else 1] if isinstance(side, Term))
    return confirmed(
        replace(graph, goal=Goal(more, less, unit=unit, span=part.span)), verdict.confidence
    )


def _measurements(part: Part, test: Test, asker: Asker) -> Iterator[tuple[Finding, Given, Role]]:
    """Each number that the question may turn on, with what is found in its place."""
    clocks = clocks_in(part.text)
    if not test.role and len(clocks) == 2 and part.text.search("到|完|赶|来得及"):
        yield _against_the_clock(part, clocks, asker)
        return
    if test.role == "claim" and part.text.search("够|能|[0-9].*[多少]一些|大约"):
        return
    lead = "" if test.role == "claim" else test.cue.partition("(?=")[0]
    ways = pivots.in_place(part, test.role, lead) if test.role else pivots.pivots(part)
    for pivot in ways:
        number = pivot.number
        told = Given("stated", number.value, number.unit.name if number.unit else "", number.span)
        yield _measured(pivot, asker), told, pivot.role


def _measured(pivot: Pivot, asker: Asker) -> Finding:
    """What is found in a pivot's place. A lone amount of its kind needs no model to find."""
    words, told = pivot.words, pivot.number
    numbers = [words.typed(q) for q in words.quantities() if not q.optional]
    lone = [(q.unit, q.each) for q in numbers] == [(told.unit, False)]
    if told.unit and lone and not words.search("[两每各双]|一半|来回|往返"):
        graph = blank(asker.text)
        given = Given("total", numbers[0].value, told.unit.name, numbers[0].span)
        nodes = (replace(graph.nodes[0], given=(given,)),)
        goal = replace(graph.goal, unit=given.unit)
        return confirmed(replace(graph, nodes=nodes, goal=goal), 1.0)
    found = asker.wholly(words)
    near = isinstance(found, Refused) or told.value / _FAR <= found.answer <= told.value * _FAR
    return found if near else Refused(refusals.UNSURE)


def _against_the_clock(
    part: Part, clocks: Sequence[re.Match[str]], asker: Asker
) -> tuple[Finding, Given, Role]:
    """Find when it ends, and compare that with the deadline."""
    start, deadline = _in_order(part, clocks)
    text = part.text
    begun, due = times.minutes_of(text, start), times.minutes_of(text, deadline)
    step = times.DAY if deadline["part"] and start["part"] else times.DAY // 2
    told = Given("stated", begun + (due - begun) % step, CLOCK.name, text.place_of(deadline.span()))
    if text.search("提[前早]"):  # early by whose reckoning?
        return Refused(refusals.UNSURE), told, "supply"
    modal, verb = part.question.search(f"{pivots.MODAL}|迟到"), part.question.search(".完|完成")
    clauses = (*part.conditions, part.question[: modal.start() if modal else 0])
    kept = [clause.hiding(told.span) for clause in clauses]
    conditions = tuple(c.sub("■") for c in kept if c.search("[0-9]") or "■" not in c.text)
    question = Excerpt.written(f"什么时候{verb[0] if verb else '到达'}")
    ending = replace(part, kind="time", conditions=conditions, question=question)
    return times.time_of_day(ending, asker, onward=1, wrap=False), told, "supply"


def _in_order(part: Part, clocks: Sequence[re.Match[str]]) -> Sequence[re.Match[str]]:
    """The start, then the deadline: by what happens at each, or else as the shorter way round."""
    text = part.text
    first, second = (stage_at(text, clock.span()) for clock in clocks)
    if first is not None and second is not None and first != second:
        return clocks if first < second else clocks[::-1]
    early, late = (times.minutes_of(text, clock) for clock in clocks)
    asked = part.question.covers(text.place_of(clocks[1].span()))
    return clocks if asked or (late - early) % 720 < 360 else clocks[::-1]


def _compared(found: Solved, told: Given, role: Role, reverse: bool, goal: Goal) -> Finding:
    graph, name = found.graph, fresh_id(found.graph.nodes)
    stated, value, laws = Term("stated", (name,)), expression_of(graph.goal), graph.laws
    labels = [Label("stated", "题目给出的", told.unit), Label("verdict", "结论")]
    if not isinstance(value, Term):
        laws += (Law(Term("found", (name,)), value, "comparison", "算出的", "what is found"),)
        value = laws[-1].lhs
        labels.append(Label("found", "算出的", told.unit))
    holds: Expression = Operation(
        "compare", (value, stated) if role == "demand" else (stated, value)
    )
    if role == "claim":
        holds = Operation("×", (holds, Operation("compare", (value, stated))))
    elif reverse:
        holds = Operation("−", (Constant(Fraction(1)), holds))
    goal = replace(goal, term=Term("verdict", (name,)))
    laws += (Law(goal.term, holds, "comparison", *_STATEMENTS[role], goal.span),)
    node = Node(name, "event", goal.span, None, (told,), "comparison", tuple(labels))
    signs: Signs = "any" if graph.signs == "any" else "not negative"
    decided = replace(graph, nodes=with_event(graph.nodes, node), goal=goal, laws=laws, signs=signs)
    return confirmed(decided, found.confidence)
