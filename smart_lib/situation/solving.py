"""Exact solving of a parse graph.

Most graphs come out one unknown at a time, as a pupil would work them, and fractions are enough
for that. SymPy solves the rest (see `elimination`), and is imported only for them.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from smart_lib.situation.equations import (
    NoSolution,
    Variable,
    check_signs,
    products,
    signed,
    terms,
)
from smart_lib.situation.graph import (
    ATTRIBUTES,
    Constant,
    Expression,
    Goal,
    Graph,
    Law,
    Operation,
    Step,
    Term,
)
from smart_lib.situation.laws import apply, evaluate, isolate, nearest, terms_of, variables_of
from smart_lib.situation.steps import equations_of, steps_of

Values = dict[Variable, Fraction]
_ROUND: dict[str, Callable[[Fraction], Fraction | int]] = {
    "up": math.ceil,
    "down": math.floor,
    "nearest": nearest,
}


@dataclass(frozen=True, slots=True)
class Solution:
    """A graph's answer, with every attribute that the facts determine and the way there."""

    answer: Fraction
    values: Values
    equations: tuple[str, ...]
    steps: tuple[Step, ...]


def solve_graph(graph: Graph) -> Solution:
    """Solve for the goal, which may be determined while other unknowns are not.

    Raises `Contradictory` or `Undetermined`. Quantities must have the graph's `signs`.
    Arithmetic and roots are solved in any direction, and the other functions only forwards.
    """
    given = {(n.id, fact.attribute): fact.value for n in graph.nodes for fact in n.given}
    mentioned = [*terms(graph.relations, graph.goal)]
    mentioned += [term for law in graph.laws for term in terms_of(law)]
    variables = [*dict.fromkeys([*given, *(v for term in mentioned for v, _ in signed(term))])]
    multiplied = products(variables)
    found = _propagated(given, [*_as_laws(graph, multiplied), *graph.laws])
    if len(found) == len(variables):
        values = {variable: found[variable] for variable in variables}
        exact = _goal_value(graph, mentioned, values)
    else:
        from smart_lib.situation.elimination import eliminated

        exact, values = eliminated(graph, given, variables, mentioned)
    answer = finish(graph.goal, exact)
    steps = steps_of(graph, multiplied, values, exact, answer)
    return Solution(answer, values, equations_of(graph, multiplied), steps)


def finish(goal: Goal, value: Fraction) -> Fraction:
    """Turn the goal's value into the answer: round it, or count it in tenths."""
    if goal.rounding:
        scale = Fraction(10) ** (goal.places + 2 * (goal.style == "percent"))
        return _ROUND[goal.rounding](value * scale) / scale
    return value * 10 if goal.style == "tenths" else value


def _as_laws(graph: Graph, multiplied: Sequence[str]) -> Iterator[Law]:
    """The relations and the products, written as laws are."""
    for relation in graph.relations:
        rhs: Expression = Constant(relation.offset)
        if relation.ref:
            rhs = Operation("+", (Operation("×", (Constant(relation.factor), relation.ref)), rhs))
        yield Law(relation.lhs, Operation("+", (relation.base, rhs)) if relation.base else rhs)
    for node in multiplied:
        rate, amount, total = (Term(attribute, (node,)) for attribute in ATTRIBUTES)
        yield Law(total, Operation("×", (rate, amount)))


def _propagated(given: Values, laws: Sequence[Law]) -> Values:
    """Use each law once it has one unknown left. Gives nothing unless that uses them all."""
    values, waiting = dict(given), [(law, set(variables_of(law))) for law in laws]
    while waiting:
        ready = next((entry for entry in waiting if len(entry[1] - values.keys()) == 1), None)
        if ready is None:
            return {}
        waiting.remove(ready)
        law, variables = ready
        (unknown,) = variables - values.keys()
        term, *others = (t for t in terms_of(law) if unknown in dict(signed(t)))
        if others or (isolated := isolate(law, term)) is None:
            return {}
        rest = evaluate(term, values | {unknown: Fraction(0)})  # of a sum, or of what is left
        try:
            sign = sum(sign for variable, sign in signed(term) if variable == unknown)
            values[unknown] = apply("÷", evaluate(isolated, values) - rest, Fraction(sign))
        except NoSolution:  # 0 × x = 0, say
            return {}
    return values


def _goal_value(graph: Graph, mentioned: Sequence[Term], values: Values) -> Fraction:
    goal = graph.goal
    top = evaluate(goal.term, values) - (evaluate(goal.minus, values) if goal.minus else 0)
    check_signs((*values.values(), *(evaluate(t, values) for t in mentioned), top), graph.signs)
    return apply("÷", top, evaluate(goal.over, values)) if goal.over else top
