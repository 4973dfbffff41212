"""A solved graph as a worked solution: one line per fact, in the order a pupil would use them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from smart_lib.situation.equations import Variable, signed, weighted
from smart_lib.situation.graph import (
    ATTRIBUTES,
    Goal,
    Graph,
    Law,
    Relation,
    Span,
    Step,
    Style,
    Term,
    spell,
)
from smart_lib.situation.laws import variables_of, write

Namer = Callable[[Variable], str]  # writes a variable: by its name, or by its value once known


@dataclass(frozen=True, slots=True)
class _Equation:
    why: str
    span: Span | None
    variables: frozenset[Variable]
    write: Callable[[Namer], str]


def equations_of(graph: Graph, multiplied: Sequence[str]) -> tuple[str, ...]:
    """The whole system, with `x` for the goal."""
    givens = (
        f"{_name((node.id, fact.attribute))} = {spell(fact.value)}"
        for node in graph.nodes
        for fact in node.given
    )
    others = (equation.write(_name) for equation in _equations(graph, multiplied))
    return (*givens, *others, f"x = {_goal(graph.goal, _name)}")


def steps_of(
    graph: Graph,
    multiplied: Sequence[str],
    values: Mapping[Variable, Fraction],
    exact: Fraction,
    answer: Fraction,
) -> tuple[Step, ...]:
    """The givens, then each equation as soon as it has one unknown, then the answer."""
    known: set[Variable] = set()

    def show(variable: Variable) -> str:
        return _number(values[variable]) if variable in known else _name(variable)

    def learn(variable: Variable) -> str:
        known.add(variable)
        return f"{_name(variable)} = {spell(values[variable])}"

    lines: list[tuple[str, str, Span | None]] = [
        ("given", f"{learn((node.id, fact.attribute))} {fact.unit}".strip(), fact.span)
        for node in graph.nodes
        for fact in node.given
    ]
    waiting = list(_equations(graph, multiplied))
    while ready := next((e for e in waiting if len(e.variables - known) == 1), None):
        waiting.remove(ready)
        (unknown,) = ready.variables - known
        text = ready.write(show)
        if unknown in values:
            left, _, right = text.partition(" = ")
            direct = left == _name(unknown) and left not in right
            found = learn(unknown)
            if text != found:
                text += f" = {spell(values[unknown])}" if direct else f", so {found}"
        lines.append((ready.why, text, ready.span))
    lines += [(equation.why, equation.write(show), equation.span) for equation in waiting]
    if together := [learn(variable) for variable in values if variable not in known]:
        lines.append(("solve together", ", ".join(together), None))
    lines.append(("answer", _answer(graph.goal, show, exact, answer), graph.goal.span))
    return tuple(Step(why, text, span, graph.words(span)) for why, text, span in lines)


def _equations(graph: Graph, multiplied: Sequence[str]) -> Iterator[_Equation]:
    for relation in graph.relations:
        variables = frozenset(v for term, _ in weighted(relation) for v, _ in signed(term))
        why = str(relation) if relation.span else relation.source
        yield _Equation(why, relation.span, variables, partial(_relation, relation))
    for law in graph.laws:
        yield _Equation(law.gloss, law.span, frozenset(variables_of(law)), partial(_law, law))
    spans = {node.id: node.span for node in graph.nodes}
    for node in multiplied:
        variables = frozenset((node, attribute) for attribute in ATTRIBUTES)
        yield _Equation("total = rate × amount", spans[node], variables, partial(_product, node))


def _product(node: str, name: Namer) -> str:
    return f"{name((node, 'total'))} = {name((node, 'rate'))} × {name((node, 'amount'))}"


def _law(law: Law, name: Namer) -> str:
    return f"{_term(law.lhs, name)} = {write(law.rhs, partial(_term, name=name, bracket=True))}"


def _relation(relation: Relation, name: Namer) -> str:
    parts = [(1, _term(relation.base, name))] if relation.base else []
    if relation.ref:
        size = abs(relation.factor)
        ref = _term(relation.ref, name, bracket=relation.factor != 1)
        parts.append(
            (
                1 if relation.factor > 0 else -1,
                ref if size == 1 else f"{_number(size, relation.style)} × {ref}",
            )
        )
    if relation.offset or not parts:
        parts.append((1 if relation.offset >= 0 else -1, spell(abs(relation.offset))))
    return f"{_term(relation.lhs, name)} = {_add(parts)}"


def _goal(goal: Goal, name: Namer) -> str:
    text = _term(goal.term, name)
    if goal.minus:
        text += f" − {_term(goal.minus, name, bracket=True)}"
    if goal.over:
        text = f"({text})" if goal.minus or goal.term.function else text
        text += f" ÷ {_term(goal.over, name, bracket=True)}"
    return text


def _answer(goal: Goal, name: Namer, exact: Fraction, answer: Fraction) -> str:
    worked = _goal(goal, name)
    if exact < 0 and worked == _number(exact):
        worked = spell(exact)
    text = " = ".join(dict.fromkeys(["x", worked, spell(exact) if exact < 0 else _number(exact)]))
    if answer == exact:
        return text
    how = f"rounded {goal.rounding}" if goal.rounding else "in tenths"
    return f"{text}, {how} {spell(answer)}"


def _term(term: Term, name: Namer, bracket: bool = False) -> str:
    text = _add([(sign, name(variable)) for variable, sign in signed(term)])
    return f"({text})" if bracket and len(term.nodes) > 1 else text


def _add(parts: list[tuple[int, str]]) -> str:
    return " ".join(f"{'+' if sign > 0 else '−'} {text}" for sign, text in parts).removeprefix("+ ")


def _name(variable: Variable) -> str:
    return ".".join(variable)


def _number(value: Fraction, style: Style = "number") -> str:
    text = spell(value, style)
    return f"({text})" if "/" in text or value < 0 else text
