"""Quick solving in floating point, for the thousands of readings that a search weighs.

This is Gauss-Jordan elimination. A product joins in as soon as it is linear. The reading that
wins is solved again, exactly (see `solving`).
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from smart_lib.situation.equations import (
    Contradictory,
    Undetermined,
    Variable,
    check_signs,
    products,
    signed,
    terms,
    weighted,
)
from smart_lib.situation.graph import ATTRIBUTES, Goal, Relation, Signs, Term

Form = dict[Variable | None, float]  # a linear form; None keys the constant
_NOISE = 1e-11  # a sum this much smaller than its parts has cancelled


def estimate(
    given: Mapping[Variable, Fraction],
    relations: Sequence[Relation],
    goal: Goal,
    signs: Signs = "positive",
) -> float:
    """The goal's value before rounding. Raises `NoSolution` if it has no sensible one.

    >>> trip = {("e1", "rate"): Fraction(4), ("e1", "amount"): Fraction(7)}
    >>> estimate(trip, [], Goal(Term("total", ("e1",))))
    28.0
    """
    system = _System(given)
    for relation in relations:
        parts = [(system.term(term), float(k)) for term, k in weighted(relation) if term]
        system.require(_combine([*parts, ({None: 1.0}, float(relation.offset))]))
    mentioned = list(terms(relations, goal))
    waiting = products([*given, *(v for term in mentioned for v, _ in signed(term))])
    while len(rest := [node for node in waiting if not system.multiply(node)]) < len(waiting):
        waiting = rest

    value = _combine([(system.term(goal.term), 1.0), (system.term(goal.minus), -1.0)])
    remainders = [system.term(term) for term in mentioned if term.function == "Left"]
    forms = (*system.known.values(), *remainders, value)
    check_signs([max(form.values(), default=0) for form in forms], signs)
    if not value and not goal.over:
        return 0.0
    answer = _quotient(value, system.term(goal.over) if goal.over else {None: 1.0})
    if answer is None:
        raise Undetermined("the facts do not fix the answer")
    return answer


class _System:
    """The variables solved so far, each as a form over those that are still free."""

    def __init__(self, given: Mapping[Variable, Fraction]) -> None:
        self.known: dict[Variable, Form] = {
            variable: {None: float(value)} if value else {} for variable, value in given.items()
        }

    def form(self, variable: Variable) -> Form:
        return self.known.get(variable, {variable: 1.0})

    def term(self, term: Term | None) -> Form:
        if term and not term.function:
            return self.form((term.nodes[0], term.attribute))
        return _combine((self.form(variable), sign) for variable, sign in signed(term))

    def require(self, zero: Form) -> None:
        """Add the equation `zero` = 0."""
        pivot = next((variable for variable in zero if variable), None)
        if pivot is None:
            raise Contradictory("two facts disagree") if zero else Undetermined("a fact is idle")
        scale = -1 / zero.pop(pivot)
        solved = {variable: k * scale for variable, k in zero.items()}
        for variable, form in self.known.items():
            if pivot in form:
                weight = form.pop(pivot)
                self.known[variable] = _combine([(form, 1.0), (solved, weight)])
        self.known[pivot] = solved

    def multiply(self, node: str) -> bool:
        """Add total = rate × amount for `node`, if that is linear by now."""
        rate, amount, total = (self.form((node, attribute)) for attribute in ATTRIBUTES)
        for one, other in ((rate, amount), (amount, rate)):
            if one.keys() <= {None}:
                self.require(_combine([(other, one.get(None, 0.0)), (total, -1.0)]))
                return True
            if (quotient := _quotient(total, one)) is not None:  # an unknown whole cancels
                self.require(_combine([(other, 1.0), ({None: quotient}, -1.0)]))
                return True
        return False


def _combine(parts: Iterable[tuple[Form, float]]) -> Form:
    total: Form = {}
    for form, weight in parts:
        for variable, k in form.items():
            added = k * weight
            result = total.pop(variable, 0.0) + added
            if abs(result) > _NOISE * abs(added):
                total[variable] = result
    return total


def _quotient(top: Form, bottom: Form) -> float | None:
    """`top / bottom`, if that is a number."""
    if not top or top.keys() != bottom.keys():
        return None
    first, *others = (top[variable] / bottom[variable] for variable in top)
    return first if all(abs(other - first) <= 1e-9 * abs(first) for other in others) else None
