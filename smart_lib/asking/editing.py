"""Changing the graph that a model gave, so that it answers the question that was typed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from itertools import count
from typing import Any, TypeVar, cast

from smart_lib.situation.graph import (
    WORLD,
    Expression,
    Goal,
    Graph,
    Node,
    Operation,
    Span,
    Term,
)

Piece = TypeVar("Piece")


def relocated(graph: Graph, text: str, locate: Callable[[Span | None], Span | None]) -> Graph:
    """The graph of a rewritten problem, with its spans moved to `text`, which it was made from."""
    asked = locate(graph.goal.span) or (0, len(text))

    def move(piece: Any) -> Any:
        if not getattr(piece, "span", None):
            return piece
        return replace(
            piece, span=locate(piece.span) or (None if isinstance(piece, Node) else asked)
        )

    return replace(rebuilt(graph, move), text=text)


def spans_of(graph: Graph) -> Iterator[Span]:
    """The words behind each of a graph's facts."""
    yield from (fact.span for node in graph.nodes for fact in node.given)
    yield from filter(None, [r.span for r in graph.relations] + [law.span for law in graph.laws])


def expression_of(goal: Goal) -> Expression:
    """What a goal asks for, before any rounding."""
    top = Operation("−", (goal.term, goal.minus)) if goal.minus else goal.term
    return Operation("÷", (top, goal.over)) if goal.over else top


def blank(text: str) -> Graph:
    """A graph to build on, for a question that no model has to read."""
    world = Node(WORLD, "world", None, None)
    return Graph(text, (world,), (), Goal(Term("total", (WORLD,))), source="frames")


def fresh_id(nodes: Sequence[Node], letter: str = "e") -> str:
    """The first id of an event, or with "a" of an agent, that is not taken."""
    taken = {node.id for node in nodes}
    return next(name for n in count(1) if (name := f"{letter}{n}") not in taken)


def with_event(nodes: Sequence[Node], event: Node) -> tuple[Node, ...]:
    """Add an event that the text gives no agent for."""
    unnamed = (node for node in nodes if node.kind == "agent" and not node.span)
    agent = next(unnamed, Node(fresh_id(nodes, "a"), "agent", None, WORLD))
    return tuple(dict.fromkeys((*nodes, agent, replace(event, parent=agent.id))))


def rebuilt(piece: Piece, change: Callable[[Any], Any]) -> Piece:
    """Apply `change` to every dataclass in a graph, innermost first."""
    made: Any = piece
    if isinstance(piece, tuple):
        made = tuple(rebuilt(item, change) for item in piece)
    elif is_dataclass(piece) and not isinstance(piece, type):
        inner = {f.name: rebuilt(getattr(piece, f.name), change) for f in fields(piece)}
        made = change(replace(piece, **inner))
    return cast(Piece, made)
