"""Which of a problem's conditions hold for one of its parts.

A later part may build on an earlier one (then he buys two more), replace one of its conditions
(what if he read 20 pages a day?), or have nothing to do with it. Its words say which is likeliest.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from smart_lib.asking.excerpts import Excerpt
from smart_lib.asking.parts import CLOCK, SUPPOSE, WHEN, Part, Problem
from smart_lib.asking.topics import names_in, relevant
from smart_lib.text.passage import Quantity
from smart_lib.text.questions import question_words
from smart_lib.text.units import family

_BUILDS_ON = "[剩余]下的|剩余的|找回的|[再又]|这时|此时|这些|接着|然后"  # the rest, again, by then
_MAY_BUILD_ON = "剩|余|找|还|提前|节[省约]|共|比"  # left, change, still, sooner, in all, than
_COMPARES = "比|提前|[多少][用看行走修做要需花]|节[省约]|实际"  # it needs the old condition too
_TOGETHER = "合|一起|同时|[两二][人队车]|相[遇向]|追"
_RATE_ASKED = re.compile("^(?:[他她它]|.{2})?平均每(天|小时|分钟|秒)")
_ASKING = "(?:一?共|至少|最多|大约|[需要应可以能付花用是有])*$"


def settings(problem: Problem, earlier: Sequence[Part], part: Part) -> list[Part]:
    """The part with all that it is told among its `conditions`, in each way worth trying."""
    notes = [n for other in problem.parts for n in other.after if "π" in n.text and other != part]
    earlier = [other for other in earlier if not _kin(other, part)]
    return [
        replace(part, conditions=(*told, *part.conditions), after=(*part.after, *notes))
        for told in dict.fromkeys(_backgrounds(problem, earlier, part))
    ]


def _kin(earlier: Part, part: Part) -> bool:
    """Whether two parts come from one question about a list of things."""
    return part.sibling and (earlier.item, earlier.conditions) == (part.item, part.conditions)


def _backgrounds(
    problem: Problem, earlier: Sequence[Part], part: Part
) -> Iterator[tuple[Excerpt, ...]]:
    """What the story and the earlier parts may tell this one, likeliest first."""
    if len(problem.parts) == 1:
        yield problem.story
        return
    varied = any(_is_varied(problem, other, part) for other in earlier)
    story = [c for c in problem.story if not (varied and _is_restated(problem, c, part))]
    standing, possible = _inherited(problem, earlier, part)
    orders = (possible, standing) if _leans(problem, part, possible) else (standing, possible)
    for inherited in orders:
        widened = replace(part, conditions=(*inherited, *part.conditions))
        yield (*relevant(problem, story, widened), *inherited)
    yield (*story, *orders[0])
    if (per := _RATE_ASKED.search(part.question.text)) and not problem.numbers_in(part.text):
        paced = [
            c for c in story if any(q.unit and q.unit.name == per[1] for q in problem.numbers_in(c))
        ]
        if len(paced) == 1 and len(problem.numbers_in(*paced)) == 2:
            yield tuple(paced)  # 4天看了64页 (64 pages in 4 days) is all that a daily rate needs
    apart = not (_names(part.text.clauses()) & _names(story) or part.text.search(_BUILDS_ON))
    if apart and len(problem.numbers_in(part.text)) > 1:
        yield ()


def _names(clauses: Sequence[Excerpt]) -> set[str]:
    return {name for clause in clauses for name in names_in(clause)}


def _is_varied(problem: Problem, earlier: Part, part: Part) -> bool:
    """Whether a part asks an earlier question again, or gives what that question asked for."""
    old, new = (_asked(p) for p in (earlier, part))
    told = {(family(q.unit), q.each) for q in problem.numbers_in(part.text) if q.unit}
    return old == new or old in told


def _asked(part: Part) -> tuple[str, bool]:
    """What a question measures, and whether it is a rate."""
    units = [q.unit for q in question_words(part.question.plain) if q.unit]
    measure = family(units[-1]) if units and part.kind == "number" else part.kind
    return measure, bool(part.question.search("每[^0-9]*$"))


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
    elif problem.numbers_in(question) and part.kind == "number" and asked:
        start, end = asked[-1].span
        yield question[:start].sub(_ASKING) + question[end:] + "，"
    elif problem.numbers_in(question):
        yield question.sub(f"{WHEN}|是否|能否|[能够]不|[够能吗]") + "，"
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
    numbers, own = problem.numbers_in(clause), problem.numbers_in(part.text)
    if len(numbers) != 1 or not own or part.text.search(f"{_BUILDS_ON}|{_COMPARES}"):
        return False
    (number,), old, supposed = numbers, _wording(clause), part.text.search(SUPPOSE)
    if number.unit == CLOCK:
        return bool(supposed) and any(q.unit == CLOCK for q in own)
    if number.each:
        rates = [q for q in problem.numbers_in(*problem.story) if _measure(q) == _measure(number)]
        anew = rates == [number] and _measure(number) in map(_measure, own)
        return (anew and not part.text.search(_TOGETHER)) or old[old.find("每") :] in _wording(
            part.question
        )
    if number.unit and (family(number.unit), False) == _asked(part):  # it is now the unknown
        return not part.text.search(f"{_MAY_BUILD_ON}|照这样") and any(
            q.each for q in problem.numbers
        )
    said = [new for new in map(_wording, part.conditions) if "#" in new and "每" not in old + new]
    return any(old == new or (supposed and len(new) > 2 and old.endswith(new)) for new in said)


def _wording(clause: Excerpt) -> str:
    """A clause with # for its number."""
    words = clause.bare.sub(f"{SUPPOSE}|平均|改[为成]|需?要|应")
    return re.sub("[0-9.]+|多少|几", "#", words.text)


def _leans(problem: Problem, part: Part, inherited: Sequence[Excerpt]) -> bool:
    """Whether a part's words say that it goes on from the earlier ones."""
    words = part.text
    if words.search(_BUILDS_ON):
        return True
    if any(clause.search(SUPPOSE) for clause in inherited):
        return bool(words.search(_COMPARES))
    if (_names(words.clauses()) & _names(inherited)) - _names(problem.story):
        return True  # it speaks of something that only an earlier part has brought in
    fresh = len(problem.numbers_in(words)) > 1 or words.search("买")
    return bool(words.search(_MAY_BUILD_ON)) and not fresh
