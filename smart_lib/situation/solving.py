"""Exact solving of a parse graph with SymPy.

The equations live in a polynomial ring over the rationals. Eliminating one unknown at a time
there takes about a millisecond, where `sympy.solve` takes up to a hundred.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from sympy import QQ, ring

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
from smart_lib.situation.graph import ATTRIBUTES, Goal, Graph, Step, Term
from smart_lib.situation.steps import equations_of, steps_of

Polynomial = Any  # SymPy's PolyElement, which carries no types
_ROUND: dict[str, Callable[[Fraction], int]] = {
    "up": math.ceil,
    "down": math.floor,
    "nearest": lambda value: math.floor(value + Fraction(1, 2)),  # 四舍五入: a half goes up
}


@dataclass(frozen=True, slots=True)
class Solution:
    """A graph's answer, with every attribute that the facts determine and the way there."""

    answer: Fraction
    values: dict[Variable, Fraction]
    equations: tuple[str, ...]
    steps: tuple[Step, ...]


def solve_graph(graph: Graph) -> Solution:
    """Solve for the goal, which may be determined while other unknowns are not.

    Raises `Contradictory` or `Undetermined`. Quantities must have the graph's `signs`.
    """
    given = {(n.id, fact.attribute): fact.value for n in graph.nodes for fact in n.given}
    mentioned = list(terms(graph.relations, graph.goal))
    variables = list(dict.fromkeys([*given, *(v for t in mentioned for v, _ in signed(t))]))
    polynomials, *symbols = ring(f"x:{len(variables)}", QQ)
    forms = dict(zip(variables, symbols, strict=True))
    forms |= {variable: polynomials(QQ(value)) for variable, value in given.items()}

    def expand(term: Term | None) -> Polynomial:
        return sum((sign * forms[variable] for variable, sign in signed(term)), polynomials.zero)

    zeros = [
        sum(expand(term) * QQ(k) for term, k in weighted(relation)) + QQ(relation.offset)
        for relation in graph.relations
    ]
    multiplied = products(variables)
    for node in multiplied:
        rate, amount, total = (forms[node, attribute] for attribute in ATTRIBUTES)
        zeros.append(rate * amount - total)
    forms = _eliminate(zeros, forms)

    goal = graph.goal
    top = expand(goal.term) - expand(goal.minus)
    quantities = (*forms.values(), *map(expand, mentioned), top)
    check_signs((max(form.coeffs(), default=0) for form in quantities), graph.signs)
    bottom = expand(goal.over) if goal.over else polynomials.one
    if top * bottom.LC != bottom * top.LC:
        raise Undetermined("the facts do not fix the answer")
    exact = _fraction(top.LC / bottom.LC)
    answer = finish(goal, exact)
    values = {variable: _fraction(form.LC) for variable, form in forms.items() if form.is_ground}
    steps = steps_of(graph, multiplied, values, exact, answer)
    return Solution(answer, values, equations_of(graph, multiplied), steps)


def finish(goal: Goal, value: Fraction) -> Fraction:
    """Turn the goal's value into the answer: round it, or count it in tenths."""
    if goal.rounding:
        scale = 10 ** (goal.places + 2 * (goal.style == "percent"))
        return Fraction(_ROUND[goal.rounding](value * scale), scale)
    return value * 10 if goal.style == "tenths" else value


def _eliminate(
    zeros: list[Polynomial], forms: dict[Variable, Polynomial]
) -> dict[Variable, Polynomial]:
    """Solve the equations `zeros` = 0 one by one, and substitute into `forms`."""
    while True:
        zeros = sorted((_cancel(zero) for zero in zeros if zero), key=lambda p: not p.is_linear)
        if any(zero.is_ground for zero in zeros):
            raise Contradictory("two facts disagree")
        pivots = ((z, x) for z in zeros for x in z.ring.gens if z.coeff(x) and z.diff(x).is_ground)
        if (pivot := next(pivots, None)) is None:
            return forms
        zero, symbol = pivot
        solved = symbol - zero / zero.coeff(symbol)
        zeros = [other.compose(symbol, solved) for other in zeros if other is not zero]
        forms = {v: f if f.is_ground else f.compose(symbol, solved) for v, f in forms.items()}


def _cancel(zero: Polynomial) -> Polynomial:
    """Divide out the unknowns that every term shares, since none of them is zero."""
    shared = tuple(map(min, zip(*zero.monoms(), strict=True)))
    return zero.quo_term((shared, QQ.one)) if any(shared) else zero


def _fraction(number: Any) -> Fraction:
    return Fraction(int(number.numerator), int(number.denominator))
