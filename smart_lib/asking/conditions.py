"""Which of a problem's conditions hold for one of its parts.

A later part may build on an earlier one (then he buys two more), replace one of its conditions
(what if he read 20 pages a day?), or have nothing to do with it. Its words say which is likeliest.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from smart_lib.asking.excerpts import Excerpt, joined
from smart_lib.asking.parts import SUPPOSE, WHEN, Part, Problem
from smart_lib.asking.topics import relevant
from smart_lib.text.passage import Quantity
from smart_lib.text.questions import question_words
from smart_lib.text.units import family

_BUILDS_ON = "[剩余]下的|剩余的|找回的|[再又]|这时|此时|这些|接着|然后"  # the rest, again, by then
_MAY_BUILD_ON = "剩|余|找|还|提前|节[省约]|共|比"  # left, change, still, sooner, in all, than
_COMPARES = "比|提前|[多少][用看行走修做要需花]|节[省约]|实际"  # it needs the old condition too
_ASKING = "(?:一?共|至少|最多|大约|[需要应可以能付花用是有])*$"


def settings(problem: Problem, earlier: Sequence[Part], part: Part) -> list[Part]:
    """The part with all that it is told among its `conditions`, in each way worth trying."""
    earlier = [
        other for other in earlier if other.conditions != part.conditions or not _kin(other, part)
    ]
    if len(problem.parts) == 1:
        return [replace(part, conditions=(*problem.story, *part.conditions))]
    story = [c for c in problem.story if not (earlier and _is_restated(problem, c, part))]
    standing, lapsed = _inherited(problem, earlier, part)
    orders = (lapsed, standing) if _leans(problem, part, lapsed) else (standing, lapsed)
    tried: list[Sequence[Excerpt]] = []
    for inherited in orders:
        widened = replace(part, conditions=(*inherited, *part.conditions))
        tried.append((*relevant(problem, story, widened), *inherited))
    tried.append((*story, *orders[0]))
    if len(problem.numbers_in(part.text)) > 1 and not part.text.search(_BUILDS_ON):
        tried.append(())
    notes = [n for other in problem.parts for n in other.after if "π" in n.text and other != part]
    whole = (
        replace(part, conditions=(*t, *part.conditions), after=(*part.after, *notes)) for t in tried
    )
    return list(dict.fromkeys(whole))


def _kin(one: Part, other: Part) -> bool:
    """Whether two parts come from one question about a list of things."""
    return other.sibling and one.question.places[-1] == other.question.places[-1]


def _inherited(
    problem: Problem, earlier: Sequence[Part], part: Part
) -> tuple[list[Excerpt], list[Excerpt]]:
    """The earlier parts' conditions: those that plainly still stand, and all that may."""
    standing: list[Excerpt] = []
    possible: list[Excerpt] = []
    for place, other in enumerate(earlier):
        later = [*earlier[place + 1 :], part]
        supposed = False
        for clause in _told_by(problem, other):
            supposed = supposed or bool(clause.search(SUPPOSE))
            if clause in possible or any(_replaces(problem, p, clause) for p in later):
                continue
            possible.append(clause)
            told = clause in other.conditions or other.kind == "choice"
            follows = not problem.numbers_in(part.text) and other is earlier[-1]
            if other.item == part.item and ((told and not supposed) or (told and follows)):
                standing.append(clause)
    return standing, possible


def _told_by(problem: Problem, part: Part) -> Iterator[Excerpt]:
    """What a part tells, with its question taken out: 买4盒 (buy four) of 买4盒要多少元."""
    yield from part.conditions
    question, asked = part.question, question_words(part.question.plain)
    if part.kind == "choice":
        yield question + "？"
    elif problem.numbers_in(question):
        rest = question.sub(
            f"{WHEN}|[能够]不[能够]|是否|能否|[够能吗]" if part.kind != "number" else "$^"
        )
        if asked and part.kind == "number":
            start, end = asked[-1].span
            rest = question[:start].sub(_ASKING) + question[end:]
        yield rest + "，"
    yield from (clause.bare + "，" for clause in part.after if not clause.search(r"^\("))


def _replaces(problem: Problem, part: Part, clause: Excerpt) -> bool:
    """Whether a part gives a number of its own for what an earlier part's clause measures."""
    old = {_measure(q) for q in problem.numbers_in(clause)}
    new = {_measure(q) for q in problem.numbers_in(part.text)}
    return bool(old & new) and not part.text.search(f"{_BUILDS_ON}|{_COMPARES}")


def _measure(number: Quantity) -> tuple[str, ...]:
    units = (number.unit, number.per if number.each else None)
    return (number.form, *(family(unit) if unit else "" for unit in units))


def _is_restated(problem: Problem, clause: Excerpt, part: Part) -> bool:
    """Whether a part says a clause of the story again, with another number or with a question."""
    numbers = problem.numbers_in(clause)
    if len(numbers) != 1 or part.text.search(f"{_BUILDS_ON}|{_COMPARES}"):
        return False
    old, supposed = _wording(clause), part.text.search(SUPPOSE)
    said = [_wording(own) for own in (*part.conditions, *[part.question] * numbers[0].each)]
    if supposed and numbers[0].unit and numbers[0].unit.dimension == "clock":
        return any(q.unit == numbers[0].unit for q in problem.numbers_in(part.text))
    alike = any("#" in new and len(new) > 2 and (old.endswith(new) or old in new) for new in said)
    return (
        alike
        and bool(problem.numbers_in(part.text))
        and bool(supposed or numbers[0].each or old in said)
    )


def _wording(clause: Excerpt) -> str:
    """A clause with # for its number."""
    return re.sub("[0-9.]+|多少|几", "#", clause.bare.sub(f"{SUPPOSE}|平均|改[为成]|需?要|应").text)


def _leans(problem: Problem, part: Part, inherited: Sequence[Excerpt]) -> bool:
    """Whether a part's words say that it goes on from the earlier ones."""
    if part.text.search(_BUILDS_ON):
        return True
    fresh = len(problem.numbers_in(part.text)) > 1 or part.text.search("买")
    supposed = any(clause.search(SUPPOSE) for clause in inherited) and not part.text.search(
        _COMPARES
    )
    return (
        bool(part.text.search(_MAY_BUILD_ON))
        and not fresh
        and not supposed
        and bool(joined(inherited))
    )
