"""One graph for a problem with several questions, from a graph for each of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import get_args

from smart_lib.asking.editing import fresh_id, rebuilt, with_event
from smart_lib.situation.equations import NoSolution, Variable, signed, terms
from smart_lib.situation.graph import (
    WORLD,
    Graph,
    Node,
    Signs,
    Source,
    Span,
    Term,
)
from smart_lib.situation.laws import terms_of
from smart_lib.situation.solving import solve_graph

Values = Mapping[Variable, Fraction]


def merged(graphs: Sequence[Graph]) -> Graph:
    """One graph with the goals of all, each of which keeps its answer.

    Nodes that draw on the same words and agree in their values become one. Where a later
    question supposes something else, its nodes stand beside the earlier ones.
    """
    whole = graphs[0]
    answers = [solve_graph(graph).answer for graph in graphs]
    for done, graph in enumerate(graphs[1:], 2):
        shared = _joined(whole, graph, _matches(whole, graph))
        whole = shared if _answers(shared) == answers[:done] else _joined(whole, graph, {})
    return whole


def _answers(graph: Graph) -> list[Fraction] | None:
    try:
        return [solve_graph(replace(graph, goal=goal)).answer for goal in graph.goals]
    except NoSolution:
        return None


def _matches(whole: Graph, graph: Graph) -> dict[str, str]:
    """For each node of `graph` that `whole` has already, its id there."""
    old: dict[Variable, Fraction] = {}
    for goal in whole.goals:
        old |= solve_graph(replace(whole, goal=goal)).values
    new = solve_graph(graph).values
    matches: dict[str, str] = {}
    for node in graph.nodes:
        free = (o for o in whole.nodes if o.id not in matches.values() and o.frame == node.frame)
        for other in (o for o in free if o.kind == node.kind != "agent"):
            alike = _marks(graph, node) & _marks(whole, other) or node.kind == "world"
            if alike and all(
                old.get((other.id, a), v) == v for (n, a), v in new.items() if n == node.id
            ):
                matches[node.id] = other.id
                break
    return matches


def _marks(graph: Graph, node: Node) -> set[object]:
    """What tells a node from others: its words, and its place in each fact that has words."""
    marks: set[object] = {(fact.attribute, fact.span) for fact in node.given}
    facts: list[tuple[Span | None, Sequence[Term | None]]] = [
        *((r.span, (r.lhs, r.ref, r.base)) for r in graph.relations),
        *((law.span, terms_of(law)) for law in graph.laws),
    ]
    for span, sides in facts:
        marks |= {(span, i) for i, t in enumerate(sides) if span and t and t.nodes == (node.id,)}
    return marks | ({node.span} if node.span and not node.given else set())


def _all_nodes(
    whole: Graph, graph: Graph, matches: Mapping[str, str]
) -> tuple[list[Node], dict[str, str]]:
    """The nodes of both graphs, and the ids that those of `graph` have among them."""
    nodes, ids = list(whole.nodes), dict(matches)
    for node in sorted(graph.nodes, key=lambda node: node.kind != "agent"):
        if node.id in matches:
            place = [other.id for other in nodes].index(matches[node.id])
            nodes[place] = _united(nodes[place], node)
        elif node.kind == "agent":
            called = graph.words(node.span)
            same = (n.id for n in nodes if n.kind == "agent" and graph.words(n.span) == called)
            ids[node.id] = next(same, fresh_id(nodes, "a"))
            if all(other.id != ids[node.id] for other in nodes):
                nodes.append(replace(node, id=ids[node.id]))
        elif node.kind == "event":
            ids[node.id] = fresh_id(nodes)
            nodes.append(replace(node, id=ids[node.id], parent=ids.get(node.parent or "", WORLD)))
        elif node.given or WORLD in _mentioned(graph):  # another whole than the first question's
            ids[node.id] = fresh_id(nodes)
            nodes = list(with_event(nodes, replace(node, id=ids[node.id], kind="event")))
    return nodes, ids


def _joined(whole: Graph, graph: Graph, matches: Mapping[str, str]) -> Graph:
    nodes, ids = _all_nodes(whole, graph, matches)
    graph = rebuilt(graph, lambda p: _renamed(p, ids) if isinstance(p, Term) else p)
    parents = {node.parent for node in nodes}
    return Graph(
        whole.text,
        tuple(node for node in nodes if node.kind != "agent" or node.id in parents),
        tuple({replace(r, source=""): r for r in (*whole.relations, *graph.relations)}.values()),
        graph.goal,
        whole.goals,
        max(whole.signs, graph.signs, key=get_args(Signs).index),
        max(whole.source, graph.source, key=get_args(Source).index),  # the least trusted
        tuple(dict.fromkeys((*whole.laws, *graph.laws))),
    )


def _united(node: Node, same: Node) -> Node:
    given = {fact.attribute: fact for fact in (*same.given, *node.given)}
    labels = {label.attribute: label for label in (*same.labels, *node.labels)}
    return replace(
        node, span=node.span or same.span, given=(*given.values(),), labels=(*labels.values(),)
    )


def _mentioned(graph: Graph) -> set[str]:
    used = [*terms(graph.relations, graph.goal), *(t for law in graph.laws for t in terms_of(law))]
    return {node for term in used for (node, _), _ in signed(term)}


def _renamed(term: Term, ids: Mapping[str, str]) -> Term:
    return replace(term, nodes=tuple(ids[node] for node in term.nodes))
