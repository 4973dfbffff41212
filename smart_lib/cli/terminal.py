"""Results and tables for a terminal. Users' text is never markup, nor a control sequence."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.table import Table

from smart_lib.result import Answer, Result
from smart_lib.situation.graph import Graph, Node, Step, spell
from smart_lib.situation.laws import write

BY_THE_VOTER = "The voter proposed this arithmetic, and the grammar did not parse it: check it."
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def typed(argument: str | None) -> str:
    """Text from the command line, where bytes that the locale could not decode are likely UTF-8."""
    return (argument or "").encode(errors="surrogateescape").decode(errors="replace")


def show(*lines: str) -> None:
    """Print data, to stdout."""
    for line in lines:
        print(_CONTROL.sub(" ", line).rstrip())


def tell(message: str) -> None:
    """Print progress or a warning, to stderr."""
    for line in message.splitlines():
        print(_CONTROL.sub(" ", line), file=sys.stderr)


def show_table(rows: Sequence[Mapping[str, Any]]) -> None:
    """Print rows that share their keys, under those keys."""
    if rows:
        table = Table(*rows[0], box=None, pad_edge=False)
        for row in rows:
            table.add_row(*("" if v is None else _CONTROL.sub(" ", str(v)) for v in row.values()))
        Console(markup=False, emoji=False, width=1000).print(table)


def show_result(result: Result) -> None:
    """Print the working and every answer, then the steps, the graph and any other readings."""
    graph = result.graph
    if graph and result.working:
        show(*_working(result, graph), "")
    show(*_answers(result))
    if graph:
        show(*[BY_THE_VOTER] * (graph.source == "voter"), "", "Steps", *_steps(result.steps))
        show("", "Situation model", *_graph(graph))
    for rank, other in enumerate(result.alternatives, 1):
        show("", f"Other reading {rank}: {_value(other)}{_credit(other)}")
        show(*(_graph(other.graph) if other.graph else ()))


def _working(result: Result, graph: Graph) -> Iterator[str]:
    """What each line finds, the line, and its reason with the English beneath."""
    from smart_lib.tutor.reasons import gloss
    from smart_lib.tutor.working import explain

    rows = [(line.finds, line.line, line.why) for line in result.working]
    if summary := result.expression and explain(graph).summary:
        rows.append(("综合算式", summary, ""))  # as one expression
    widths = [max(cell_len(row[column]) for row in rows) + 2 for column in (0, 1)]
    for finds, line, why in rows:
        yield set_cell_size(finds, widths[0]) + set_cell_size(line, widths[1]) + why
        if why and (english := gloss(why, graph)) != why:
            yield " " * sum(widths) + english
    yield from [result.sentence] if result.sentence else []


def _answers(result: Result) -> Iterator[str]:
    """One line, or one for each thing asked with the words that ask it."""
    solved = result.status == "solved"
    if len(result.answers) < 2:
        yield (
            f"Answer: {_value(result)}{_credit(result)}" if solved else f"Unsolved: {result.reason}"
        )
        return
    for number, answer in enumerate(result.answers, 1):
        credit = _credit(result) * (solved and number == len(result.answers))
        words = f"  ← {result.text[slice(*answer.span)]}" if answer.span else ""
        yield f"Answer {number}: {_value(answer)}{credit}{words}"


def _value(answer: Answer | Result) -> str:
    if answer.answer is None:
        return f"unsolved. {answer.reason}"
    return f"{answer.display} {answer.unit or ''}".strip()


def _credit(result: Result) -> str:
    sure = "" if result.confidence is None else f", confidence {result.confidence:.2f}"
    return f"  ({result.model}{sure})"


def _steps(steps: Sequence[Step]) -> Iterator[str]:
    for number, step in enumerate(steps, 1):
        yield f"{number:3}. {step.equation}"
        yield f"       {step.why}" + (f"  ← {step.words}" if step.words else "")


def _graph(graph: Graph) -> Iterator[str]:
    yield from _tree(graph, graph.nodes[0], "  ", "  ")
    for relation in graph.relations:
        yield f"  {relation}  ← {graph.words(relation.span) or relation.source}"
    for law in graph.laws:
        yield f"  {law.lhs} = {write(law.rhs)}  ← {law.statement or law.frame}"
    for goal in graph.goals:
        yield f"  Goal: {goal}" + (f"  ← {graph.words(goal.span)}" if goal.span else "")


def _tree(graph: Graph, node: Node, branch: str, stem: str) -> Iterator[str]:
    given = ", ".join(f"{g.attribute} = {spell(g.value)} {g.unit}".strip() for g in node.given)
    label = f"{node.kind} {node.id} {graph.words(node.span)}".strip()
    yield branch + label + (f": {given}" if given else "")
    children = graph.children(node.id)
    for child in children:
        twig, rest = ("└─ ", "   ") if child is children[-1] else ("├─ ", "│  ")
        yield from _tree(graph, child, stem + twig, stem + rest)
