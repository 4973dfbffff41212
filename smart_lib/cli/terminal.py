"""Results and tables for a terminal. Users' text is never markup, nor a control sequence."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich.console import Console
from rich.table import Table

from smart_lib.result import Result
from smart_lib.situation.graph import Graph, Node, Step, spell

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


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
    """Print the answer, the steps and the graph, then any other readings."""
    if result.graph is None or result.status != "solved":
        show(f"Unsolved: {result.reason}")
    else:
        show(f"Answer: {_answer(result)}", "", "Steps")
        show(*_steps(result.steps), "", "Situation model")
        show(*(f"  {line}" for line in _graph(result.graph)))
    for rank, other in enumerate(result.alternatives, 1):
        show("", f"Other reading {rank}: {_answer(other)}")
        show(*(f"  {line}" for line in (_graph(other.graph) if other.graph else ())))


def _answer(result: Result) -> str:
    sure = "" if result.confidence is None else f", confidence {result.confidence:.2f}"
    return f"{result.display} {result.unit or ''}".strip() + f"  ({result.model}{sure})"


def _steps(steps: Sequence[Step]) -> Iterator[str]:
    for number, step in enumerate(steps, 1):
        yield f"{number:3}. {step.equation}"
        yield f"       {step.why}" + (f"  ← {step.words}" if step.words else "")


def _graph(graph: Graph) -> Iterator[str]:
    yield from _tree(graph, graph.nodes[0], "", "")
    for relation in graph.relations:
        yield f"{relation}  ← {graph.words(relation.span) or relation.source}"
    yield f"Goal: {graph.goal}" + (f"  ← {graph.words(graph.goal.span)}" if graph.goal.span else "")


def _tree(graph: Graph, node: Node, branch: str, stem: str) -> Iterator[str]:
    given = ", ".join(f"{g.attribute} = {spell(g.value)} {g.unit}".strip() for g in node.given)
    label = f"{node.kind} {node.id} {graph.words(node.span)}".strip()
    yield branch + label + (f": {given}" if given else "")
    children = graph.children(node.id)
    for child in children:
        twig, rest = ("└─ ", "   ") if child is children[-1] else ("├─ ", "│  ")
        yield from _tree(graph, child, stem + twig, stem + rest)
