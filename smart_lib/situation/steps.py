"""A solved graph as a worked solution: one line per fact, in the order a pupil would use them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from smart_lib.situation.equations import Variable, signed, weighted
from smart_lib.situation.formulas import Writer, operand, symbol
from smart_lib.situation.graph import ATTRIBUTES, Goal, Graph, Span, Step, spell


@dataclass(frozen=True, slots=True)
class _Equation:
    why: str
    span: Span | None
    variables: frozenset[Variable]
    write: Callable[[Writer], str]


def equations_of(graph: Graph, multiplied: Sequence[str]) -> tuple[str, ...]:
    """The whole system, with `x` for the goal."""
    givens = (
        f"{symbol((node.id, fact.attribute))} = {spell(fact.value)}"
        for node in graph.nodes
        for fact in node.given
    )
    others = (equation.write(Writer()) for equation in _equations(graph, multiplied))
    return (*givens, *others, f"x = {Writer().goal(graph.goal)}")


def steps_of(
    graph: Graph,
    multiplied: Sequence[str],
    values: Mapping[Variable, Fraction],
    exact: Fraction,
    answer: Fraction,
) -> tuple[Step, ...]:
    """The givens, then each equation as soon as it has one unknown, then the answer."""
    known: set[Variable] = set()
    writer = Writer(lambda v: operand(values[v]) if v in known else symbol(v))

    def learn(variable: Variable) -> str:
        known.add(variable)
        return f"{symbol(variable)} = {spell(values[variable])}"

    lines: list[tuple[str, str, Span | None]] = [
        ("given", f"{learn((node.id, fact.attribute))} {fact.unit}".strip(), fact.span)
        for node in graph.nodes
        for fact in node.given
    ]
    waiting = list(_equations(graph, multiplied))
    while ready := next((e for e in waiting if len(e.variables - known) == 1), None):
        waiting.remove(ready)
        (unknown,) = ready.variables - known
        text = ready.write(writer)
        if unknown in values:
            direct = text.startswith(f"{symbol(unknown)} = ") and text.count(symbol(unknown)) == 1
            found = learn(unknown)
            if text != found:
                text += f" = {spell(values[unknown])}" if direct else f", so {found}"
        lines.append((ready.why, text, ready.span))
    lines += [(equation.why, equation.write(writer), equation.span) for equation in waiting]
    if together := [learn(variable) for variable in values if variable not in known]:
        lines.append(("solve together", ", ".join(together), None))
    lines.append(("answer", _answer(graph.goal, writer, exact, answer), graph.goal.span))
    return tuple(Step(why, text, span, graph.words(span)) for why, text, span in lines)


def _equations(graph: Graph, multiplied: Sequence[str]) -> Iterator[_Equation]:
    for relation in graph.relations:
        variables = frozenset(v for term, _ in weighted(relation) for v, _ in signed(term))
        why = str(relation) if relation.span else relation.source
        yield _Equation(why, relation.span, variables, partial(Writer.relation, relation=relation))
    spans = {node.id: node.span for node in graph.nodes}
    for node in multiplied:
        variables = frozenset((node, attribute) for attribute in ATTRIBUTES)
        write = partial(Writer.product, node=node)
        yield _Equation("total = rate × amount", spans[node], variables, write)


def _answer(goal: Goal, writer: Writer, exact: Fraction, answer: Fraction) -> str:
    text = " = ".join(dict.fromkeys(["x", writer.goal(goal), operand(exact)]))
    if answer == exact:
        return text
    how = f"rounded {goal.rounding}" if goal.rounding else "in tenths"
    return f"{text}, {how} {spell(answer)}"
