"""Turning one fact round, to calculate the quantity in it that is still unknown."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction

from smart_lib.situation.equations import NoSolution
from smart_lib.situation.laws import PRECEDENCE
from smart_lib.tutor import reasons
from smart_lib.tutor.values import Name, Value, operate
from smart_lib.tutor.working.facts import Fact
from smart_lib.tutor.working.joining import described, together
from smart_lib.tutor.working.topics import unit_of

_INVERSES = {"+": "−", "−": "+", "×": "÷", "÷": "×"}


def bind(value: Value, known: Mapping[Hashable, Value]) -> Value:
    """The calculation with what is `known` in place of its unknowns."""
    if value.number is not None:
        return value
    if not value.operands:
        return known[value.variable]
    return _like(value, value.operator, [bind(operand, known) for operand in value.operands])


def solve_for(fact: Fact, variable: Hashable, known: Mapping[Hashable, Value]) -> Value | None:
    """The one unknown of a fact, unless it lies under a function or the way divides by zero."""
    subject, equals = fact.subject, fact.equals
    try:
        if variable != subject.variable:
            return _unwrap(equals, known[subject.variable], variable, known)
        if fact.variables.count(variable) > 1:
            return None
        namesake = equals.name.measure and subject.name in (o.name for o in equals.operands)
        name = equals.name if namesake else subject.name  # two things are never called alike
        named = equals.but(name=name, unit=subject.unit, style=subject.style)
        return bind(named if equals.operands or equals.number is not None else equals, known)
    except NoSolution:
        return None


def _unwrap(
    inner: Value, outer: Value, variable: Hashable, known: Mapping[Hashable, Value]
) -> Value | None:
    """Undo the operations around `variable`. Each result is named for the part that it equals."""
    if not inner.operands:
        return outer
    if inner.operator not in PRECEDENCE:
        return None
    holds = [any(v.variable == variable for v in operand.walk()) for operand in inner.operands]
    place = holds.index(True)
    if sum(holds) > 1:
        return _root(inner, outer, holds, known)
    target = inner.operands[place]
    other, *more = (bind(operand, known) for operand in inner.operands if operand is not target)
    if more and inner.operator == "+":
        name = together([value.name for value in (other, *more)])
        other = operate("+", other, *more, name=name, unit=target.unit, why=inner.why)
    elif more:
        other = operate("×", other, *more, name=described("×", other, *more), why=inner.why)
    like = target.but(why=reasons.turned(inner.why, place), converts=inner.converts)
    if verb := _verb_of_part(target, inner.why, place):
        measure = like.name.measure.removeprefix("总")  # or it would pass for the whole
        like = like.but(name=Name(measure, verb=verb, asking=like.name.asking))
    if place and inner.operator in "−÷":
        return _unwrap(target, _like(like, inner.operator, [other, outer]), variable, known)
    return _unwrap(target, _like(like, _INVERSES[inner.operator], [outer, other]), variable, known)


def _verb_of_part(part: Value, why: str, place: int) -> str:
    """What tells a part with no owner from its whole: 余下 (left over) or 用去 (used)."""
    if part.name.subject or part.operands:
        return ""
    if why == reasons.PARTS and (part.name.verb or part.name.measure.startswith("总")):
        return "余下"
    return "用去" if why in (reasons.LEFT, reasons.CHANGE) and place and not part.name.verb else ""


def _root(
    inner: Value, outer: Value, holds: Sequence[bool], known: Mapping[Hashable, Value]
) -> Value | None:
    """The r of π×r×r. An unknown that comes twice in any other way is left to an equation."""
    repeated = [operand for operand, held in zip(inner.operands, holds, strict=True) if held]
    if inner.operator != "×" or any(o.operands for o in repeated) or outer.number is None:
        return None
    if others := [bind(operand, known) for operand in inner.operands if operand not in repeated]:
        name, unit = described("×", *repeated), unit_of("×", *(o.unit for o in repeated))
        outer = operate("÷", outer, *others, name=name, unit=unit or "", why=inner.why)
    degree = Value(Fraction(len(repeated)))
    return _like(repeated[0].but(why=inner.why), "root", [outer, degree]) if outer.number else None


def _like(like: Value, operator: str, operands: Sequence[Value]) -> Value:
    """An operation with the name, unit and reason of `like`. A whole taken as 1 scales nothing."""
    kept = [o for place, o in enumerate(operands) if not (o.assumed and (place or operator == "×"))]
    if operator in "×÷" and len(kept) == 1 < len(operands):
        renamed = operator == "÷" and kept[0].operands
        return kept[0].but(name=like.name) if renamed else kept[0]
    style = {"style": like.style} if like.style == "clock" else {}
    about = {"name": like.name, "unit": like.unit, "why": like.why, "converts": like.converts}
    return operate(operator, *operands, **about, **style)
