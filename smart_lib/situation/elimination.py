"""Exact solving with SymPy, for equations that must be solved together.

The equations live in a polynomial ring over the rationals. Eliminating one unknown at a time
there takes about a millisecond, where `sympy.solve` takes up to a hundred.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from sympy import QQ, ring
from sympy.polys.groebnertools import groebner

from smart_lib.situation.equations import (
    Contradictory,
    Undetermined,
    Variable,
    check_signs,
    products,
    signed,
    weighted,
)
from smart_lib.situation.graph import ATTRIBUTES, Constant, Expression, Graph, Operation, Term
from smart_lib.situation.laws import apply, parts

Polynomial = Any  # SymPy's PolyElement, which carries no types
_POLYNOMIAL = ("+", "−", "×")  # any other operation has an unknown to stand for its result


def eliminated(
    graph: Graph,
    given: Mapping[Variable, Fraction],
    variables: Sequence[Variable],
    mentioned: Sequence[Term],
) -> tuple[Fraction, dict[Variable, Fraction]]:
    """The goal's value before rounding, and that of each variable that the facts determine."""
    goal, system = graph.goal, _System(graph, given, variables)
    system.solve()
    forms = {variable: system.forms[variable] for variable in variables}
    top = system.expand(goal.term) - system.expand(goal.minus)
    quantities = (*forms.values(), *map(system.expand, mentioned), top)
    check_signs((max(form.coeffs(), default=0) for form in quantities), graph.signs)
    if not (bottom := system.expand(goal.over or Constant(Fraction(1)))):
        raise Contradictory("a quantity would be divided by zero")
    if top * bottom.LC != bottom * top.LC:
        raise Undetermined("the facts do not fix the answer")
    values = {variable: _fraction(form.LC) for variable, form in forms.items() if form.is_ground}
    return _fraction(top.LC / bottom.LC), values


class _System:
    """Equations `zeros` = 0, and each variable as a form over those that are still free."""

    def __init__(
        self, graph: Graph, given: Mapping[Variable, Fraction], variables: Sequence[Variable]
    ) -> None:
        self.graph = graph
        inner = dict.fromkeys(part for law in graph.laws for part in parts(law.rhs))
        self.calls = [p for p in inner if isinstance(p, Operation) if p.operator not in _POLYNOMIAL]
        unknowns: list[Variable | Operation] = [*variables, *self.calls]
        self.ring, *symbols = ring(f"x:{len(unknowns)}", QQ)
        self.forms: dict[Variable | Operation, Polynomial] = dict(
            zip(unknowns, symbols, strict=True)
        )
        self.forms |= {variable: self.ring(QQ(value)) for variable, value in given.items()}
        self.zeros = [
            sum(self.expand(term) * QQ(k) for term, k in weighted(relation)) + QQ(relation.offset)
            for relation in graph.relations
        ]
        self.zeros += [self.expand(law.rhs) - self.expand(law.lhs) for law in graph.laws]
        for node in products(variables):
            rate, amount, total = (self.forms[node, attribute] for attribute in ATTRIBUTES)
            self.zeros.append(rate * amount - total)

    def expand(self, expression: Expression | None) -> Polynomial:
        """An expression as a polynomial in the unknowns that are still free."""
        if isinstance(expression, Constant):
            return self.ring(QQ(expression.value))
        if not isinstance(expression, Operation):
            return sum((sign * self.forms[v] for v, sign in signed(expression)), self.ring.zero)
        if expression.operator not in _POLYNOMIAL:
            return self.forms[expression]
        left, right = map(self.expand, expression.arguments)
        if expression.operator == "×":
            return left * right
        return left + right if expression.operator == "+" else left - right

    def solve(self) -> None:
        """Go on until no equation tells any more."""
        while self._call() or self._eliminate() or (self.graph.laws and self._untangle()):
            pass
        if self.graph.laws and self.zeros:  # a square may be known, though its root is not exact
            self.forms = {variable: form.rem(self.zeros) for variable, form in self.forms.items()}

    def _call(self) -> bool:
        """Add the equation of one quotient, root or function that can have one by now."""
        for call in self.calls:
            result, (first, *others) = self.forms[call], [self.expand(a) for a in call.arguments]
            if call.operator == "÷":
                self.zeros.append(result * others[0] - first)
            elif call.operator == "root":
                self.zeros.append(result ** int(others[0].LC if others else 2) - first)
            elif all(argument.is_ground for argument in (first, *others)):
                value = apply(call.operator, *(_fraction(a.LC) for a in (first, *others)))
                self.zeros.append(result - QQ(value))
            else:
                continue
            self.calls.remove(call)
            return True
        return False

    def _eliminate(self) -> bool:
        """Solve one equation for an unknown in which it is linear, and substitute."""
        zeros = sorted((self._cancel(z) for z in self.zeros if z), key=lambda p: not p.is_linear)
        if any(zero.is_ground for zero in zeros):
            raise Contradictory("two facts disagree")
        self.zeros = zeros
        pivots = ((z, x) for z in zeros for x in z.ring.gens if z.coeff(x) and z.diff(x).is_ground)
        if (pivot := next(pivots, None)) is None:
            return False
        zero, symbol = pivot
        solved = symbol - zero / zero.coeff(symbol)
        self.zeros = [other.compose(symbol, solved) for other in zeros if other is not zero]
        self.forms = {
            v: f if f.is_ground else f.compose(symbol, solved) for v, f in self.forms.items()
        }
        return True

    def _cancel(self, zero: Polynomial) -> Polynomial:
        """Divide out the unknowns that every term shares, unless one of them has to be zero."""
        shared = tuple(map(min, zip(*zero.monoms(), strict=True)))
        may_vanish = len(zero) == 1 and (self.graph.signs != "positive" or self.graph.laws)
        return zero.quo_term((shared, QQ.one)) if any(shared) and not may_vanish else zero

    def _untangle(self) -> bool:
        """Combine the equations that are not linear, and keep of each its positive roots."""
        simpler = [_positive_part(zero) for zero in groebner(self.zeros, self.ring)]
        changed = {zero.monic() for zero in simpler} != {zero.monic() for zero in self.zeros}
        self.zeros = simpler
        return changed


def _positive_part(zero: Polynomial) -> Polynomial:
    """Drop the factors that no positive values make zero: x² − 9 gives x − 3."""
    factors = [factor for factor, _ in zero.factor_list()[1]]
    possible = [factor for factor in factors if min(factor.coeffs()) < 0 < max(factor.coeffs())]
    return math.prod(possible or factors, start=zero.ring.one)


def _fraction(number: Any) -> Fraction:
    return Fraction(int(number.numerator), int(number.denominator))
