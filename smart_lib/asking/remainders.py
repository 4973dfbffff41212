"""A quotient with its remainder: 可以装满几盒？还剩几个？ (how many boxes, and how many over?)"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from smart_lib.asking.editing import expression_of, fresh_id, with_event
from smart_lib.asking.findings import Solved, confirmed, solved
from smart_lib.asking.parts import Part, Problem
from smart_lib.situation.graph import (
    Constant,
    Expression,
    Goal,
    Graph,
    Label,
    Law,
    Node,
    Operation,
    Term,
)
from smart_lib.situation.laws import evaluate, isolate, terms_of
from smart_lib.text.questions import question_words
from smart_lib.text.units import UNITS

_LEFT_OVER = "^(?![剩余]下的).{0,6}(?:剩|余|多出|还多|找回|还有(?=多少|几))"
_DIVIDES = "可|能|最多|至多|够|满|商|成(?:多少|几)|平均分|分[得到给]?(?:多少|几)|几个?星期"
_QUOTIENTS = {"amount": "rate", "rate": "amount"}  # each is the total divided by the other


def asks_remainder(problem: Problem, part: Part, then: Part) -> bool:
    """Whether `then` may ask what is left over once `part` has taken all the whole shares."""
    if {part.kind, then.kind} != {"number"} or problem.numbers_in(then.text):
        return False
    plain = all(q.form == "number" for p in (part, then) for q in question_words(p.question.plain))
    shares = part.question.search(_DIVIDES) or any("平均分" in c.text for c in problem.story)
    return plain and bool(shares and then.question.search(_LEFT_OVER))


def with_remainder(exact: Solved, then: Part) -> tuple[Solved, ...]:
    """The whole quotient and the remainder, or nothing if `exact` is no division."""
    graph, values = exact.graph, exact.solution.values
    for dividend, divisor in _divisions(graph, graph.goal):
        try:
            divides = evaluate(dividend, values) == exact.answer * evaluate(divisor, values)
        except KeyError:  # one of the two is not determined
            continue
        if divides and (scale := _scale(graph, (dividend, divisor), then)):
            whole = replace(graph, goal=replace(graph.goal, rounding="down"), signs="not negative")
            rest = _remainder(whole, Operation("remainder", (dividend, divisor)), scale, then)
            found = solved(confirmed(g, exact.confidence) for g in (whole, rest))
            return found if len(found) == 2 else ()
    return ()


def _divisions(graph: Graph, goal: Goal) -> Iterator[tuple[Expression, Expression]]:
    """The pairs whose quotient the goal may be."""
    equal = [(r.lhs, r.ref) for r in graph.relations if r.predicate == "Equal" and r.ref]
    same = [goal.term, *(b for pair in equal for a, b in (pair, pair[::-1]) if a == goal.term)]
    ways = [isolate(law, t) for law in graph.laws for t in same if t in terms_of(law)]
    for way in (expression_of(goal), *ways):
        if isinstance(way, Operation) and way.operator == "÷":
            yield way.arguments[0], way.arguments[1]
    for term in same:
        if term.attribute in _QUOTIENTS and not term.function:
            yield Term("total", term.nodes), Term(_QUOTIENTS[term.attribute], term.nodes)


def _scale(graph: Graph, terms: tuple[Expression, ...], then: Part) -> tuple[str, Fraction] | None:
    """The remainder's unit, and the factor that turns the dividend's into it."""
    asked = next((q.unit for q in question_words(then.question.plain)), None)
    names = (name for term in terms if isinstance(term, Term) for name in _units(graph, term))
    told = UNITS.get(next(names, ""))
    if not (asked and told):
        return (unit.name if (unit := asked or told) else ""), Fraction(1)
    return (asked.name, told.size / asked.size) if asked.dimension == told.dimension else None


def _units(graph: Graph, term: Term) -> Iterator[str]:
    """The unit of a term, as far as its node tells."""
    for node in (node for node in graph.nodes if node.id in term.nodes):
        yield from (x.unit for x in node.labels if x.attribute == term.attribute and x.unit)
        told = (fact for fact in node.given if fact.attribute == term.attribute != "amount")
        yield from (fact.unit.partition("/")[0] for fact in told if fact.unit)


def _remainder(graph: Graph, rest: Expression, scale: tuple[str, Fraction], then: Part) -> Graph:
    (unit, factor), name = scale, fresh_id(graph.nodes)
    left = Term("remainder", (name,))
    labels = (Label("remainder", "剩下的", unit),)
    law = Law(
        left,
        rest if factor == 1 else Operation("×", (rest, Constant(factor))),
        "division",
        "被除数÷除数＝商……余数",
        "dividend ÷ divisor = quotient and remainder",
        then.span,
    )
    nodes = with_event(graph.nodes, Node(name, "event", then.span, None, (), "division", labels))
    goal = Goal(left, unit=unit, span=then.span)
    return replace(graph, nodes=nodes, goal=goal, laws=(*graph.laws, law))
