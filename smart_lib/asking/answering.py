"""Answering a problem's parts in order, each in the way that its kind needs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from smart_lib.asking import lists, remainders, times, verdicts
from smart_lib.asking.conditions import settings
from smart_lib.asking.excerpts import joined
from smart_lib.asking.findings import Asker, Finding, Refused, Solved, confirmed
from smart_lib.asking.kinds import Kind, may_ask_more
from smart_lib.asking.parts import CLOCK, Part, Problem, divide
from smart_lib.parsing import refusals
from smart_lib.situation.graph import Span
from smart_lib.text.limits import check_limit
from smart_lib.text.passage import Passage

MAX_QUESTIONS = 12  # a long exercise has five
Answered = tuple[Part, Finding]
_WAYS: dict[Kind, Callable[[Part, Asker], Finding]] = {
    "number": lambda part, asker: asker.ask(part.text),
    "yes-no": verdicts.yes_or_no,
    "time": times.time_of_day,
    "choice": lambda *_: Refused(refusals.CHOICE),
    "echo": lambda *_: Refused(refusals.UNSURE),  # one that could not be spelt out
}


def questions_of(passage: Passage, labels: Sequence[Span] = ()) -> Problem | None:
    """The parts of a passage, or None if it asks for one number and a model can take it whole."""
    if not (labels or may_ask_more(passage)):
        return None
    problem = lists.expanded(divide(passage, labels))
    check_limit("questions", len(problem.parts), MAX_QUESTIONS)
    kinds = [part.kind for part in problem.parts]
    several = any(lists.asks_for_several(part, joined(problem.story)) for part in problem.parts)
    return problem if several or kinds not in ([], ["number"]) else None


def answer_all(problem: Problem, asker: Asker) -> list[Answered]:
    """A finding for each part. One that supposes the other verdict is not asked, so has none."""
    done: list[Answered] = []
    waiting = list(problem.parts)
    while waiting:
        part = waiting.pop(0)
        ways = settings(problem, [earlier for earlier, _ in done], part)
        verdict = next((f for p, f in reversed(done) if p.kind == "yes-no"), None)
        if verdict and (branch := verdicts.branch_of(part)) is not None:
            if isinstance(verdict, Refused):
                done.append((part, verdict))
                continue
            if branch != bool(verdict.answer):
                continue
        if waiting and (pair := _divided(problem, part, waiting[0], ways, asker)):
            done += zip((part, waiting.pop(0)), pair, strict=True)
        elif isinstance(verdict, Solved) and (margin := verdicts.margin(verdict, part)):
            done.append((part, margin))
        else:
            done.append((part, _first_answer(problem, part, ways, asker)))
    return [(part, _spanned(found, part.span)) for part, found in _told_apart(problem, done)]


def _first_answer(problem: Problem, part: Part, ways: Sequence[Part], asker: Asker) -> Finding:
    """The answer under the likeliest conditions that give one, or why the likeliest give none."""
    if lists.asks_for_several(part, joined(problem.story)):
        return Refused(refusals.UNNAMED)
    own = [q for q in problem.numbers_in(*part.conditions, part.question) if q.unit != CLOCK]
    refused = []
    for way in ways:
        found = _WAYS[part.kind](way, asker)
        if isinstance(found, Solved) and (part.kind != "number" or found.uses(own)):
            return found
        refused.append(found if isinstance(found, Refused) else Refused(refusals.UNSURE))
    return refused[0]


def _divided(
    problem: Problem, part: Part, then: Part, ways: Sequence[Part], asker: Asker
) -> tuple[Finding, ...]:
    """A quotient and its remainder, if that is what two parts ask."""
    if not remainders.asks_remainder(problem, part, then):
        return ()
    exact = asker.exactly(ways[0].text)
    if isinstance(exact, Refused):
        return exact, exact
    return remainders.with_remainder(exact, then)


def _told_apart(problem: Problem, done: Sequence[Answered]) -> list[Answered]:
    """A model that gives two things of a list one answer has not told them apart."""
    checked = list(done)
    for place, pair in enumerate(pairwise(done)):
        (_, one), (second, other) = pair
        if second.sibling and _same(one, other) and not joined(problem.story).search(lists.ALIKE):
            checked[place : place + 2] = [(part, Refused(refusals.UNSURE)) for part, _ in pair]
    return checked


def _same(one: Finding, other: Finding) -> bool:
    if isinstance(one, Refused) or isinstance(other, Refused):
        return False
    return one.answer == other.answer and one.graph.goal.term == other.graph.goal.term


def _spanned(found: Finding, span: Span | None) -> Finding:
    """The finding with the words of its part as its goal's."""
    if isinstance(found, Refused):
        return found
    moved = confirmed(
        replace(found.graph, goal=replace(found.graph.goal, span=span)), found.confidence
    )
    return replace(moved, alternatives=found.alternatives)
