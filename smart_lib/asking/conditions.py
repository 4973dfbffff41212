"""Which of a problem's conditions hold for one of its parts.

A later part may build on an earlier one (then he buys two more), replace one of its conditions
(what if he read 20 pages a day?), or have nothing to do with it. Its words say which is likeliest.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from smart_lib.asking.excerpts import Excerpt
from smart_lib.asking.kinds import WHEN
from smart_lib.asking.parts import SUPPOSE, Part, Problem
from smart_lib.asking.topics import names_in, relevant
from smart_lib.text.passage import Quantity
from smart_lib.text.questions import question_words
from smart_lib.text.units import family

_BUILDS_ON = "[剩余]下的|剩余的|找回的|[再又]|这时|此时|接着|然后"  # the rest, again, by then
_MAY_BUILD_ON = "剩|余|找|还|够|提前|节[省约]|共|比"  # left, change, still, sooner, in all, than
_COMPARES = "比|提前|[多少][用看行走修做要需花]|节[省约]|实际"  # it needs the old condition too
_ASKING = "(?:一?共|至少|最多|大约|[需要应可以能付花用是有])*$"


def settings(problem: Problem, earlier: Sequence[Part], part: Part) -> list[Part]:
    """The part with all that it is told among its `conditions`, in each way worth trying."""
    notes = [n for other in problem.parts for n in other.after if "π" in n.text and other != part]
    listed = (part.item, part.conditions) if part.sibling else None  # its own question, in full
    earlier = [other for other in earlier if (other.item, other.conditions) != listed]
    return [
        replace(part, conditions=(*told, *part.conditions), after=(*part.after, *notes))
        for told in dict.fromkeys(_backgrounds(problem, earlier, part))
    ]


def _backgrounds(
    problem: Problem, earlier: Sequence[Part], part: Part
) -> Iterator[tuple[Excerpt, ...]]:
    """What the story and the earlier parts may tell this one, likeliest first."""
    story = [clause for clause in problem.story if not (earlier and _restates(part, clause))]
    standing, possible = _inherited(problem, earlier, part)
    orders = (possible, standing) if _leans(problem, part, possible) else (standing, possible)
    fresh = orders[0] is standing and part.question.search("买")  # a purchase of its own
    for inherited in orders[: 1 if fresh else 2] if len(problem.parts) > 1 else ():
        widened = replace(part, conditions=(*inherited, *part.conditions))
        yield (*relevant(problem, story, widened), *inherited)
    yield (*story, *orders[0])


def _restates(part: Part, clause: Excerpt) -> bool:
    """Whether a part says a clause of the story again, with another number or with a question."""
    if not part.text.search("[0-9]") or part.text.search(f"{_BUILDS_ON}|{_COMPARES}"):
        return False
    old, supposed = _wording(clause), part.text.search(SUPPOSE)
    said = [new for new in map(_wording, part.text.clauses()) if "#" in new and len(new) > 2]
    return any(old == new or (old.endswith(new) and (supposed or new[0] == "每")) for new in said)


def _wording(clause: Excerpt) -> str:
    """A clause with # for its number."""
    words = clause.bare.sub(f"{SUPPOSE}|平均|改[为成]|需?要|应|[他她]")
    return re.sub("[0-9.:]+|多少|几", "#", words.text)


def _inherited(
    problem: Problem, earlier: Sequence[Part], part: Part
) -> tuple[list[Excerpt], list[Excerpt]]:
    """The earlier parts' conditions: those that plainly still stand, and all that may."""
    standing: list[Excerpt] = []
    possible: list[Excerpt] = []
    for place, other in enumerate(earlier):
        later = [*earlier[place + 1 :], part]
        follows = other is earlier[-1] and not problem.numbers_in(part.text)
        stands = other.item == part.item and (follows or not other.text.search(SUPPOSE))
        for clause in _told_by(problem, other):
            if clause not in possible and not any(_replaces(problem, p, clause) for p in later):
                possible.append(clause)
                told = clause in other.conditions or other.kind == "choice"
                standing += [clause] if stands and told else []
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
    old, new = ({*map(_measure, problem.numbers_in(words))} for words in (clause, part.text))
    return bool(old & new) and not part.text.search(f"{_BUILDS_ON}|{_COMPARES}|找")


def _measure(number: Quantity) -> tuple[str, ...]:
    units = (number.unit, number.per if number.each else None)
    return (number.form, *(family(unit) if unit else "" for unit in units))


def _leans(problem: Problem, part: Part, inherited: Sequence[Excerpt]) -> bool:
    """Whether a part's words say that it goes on from the earlier ones."""
    words = part.text
    if words.search(_BUILDS_ON):
        return True
    if any(clause.search(SUPPOSE) for clause in inherited):
        return bool(words.search(_COMPARES))
    if (names_in(*words.clauses()) & names_in(*inherited)) - names_in(*problem.story):
        return True  # it speaks of something that only an earlier part has brought in
    fresh = len(problem.numbers_in(words)) > 1 or words.search("买")
    return bool(words.search(_MAY_BUILD_ON)) and not fresh
