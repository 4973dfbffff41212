"""From a finished draft to a `Graph`: events get their words and their agents."""

from collections.abc import Sequence
from dataclasses import replace

from smart_lib.parsing.agents import agent_of
from smart_lib.parsing.draft import Draft
from smart_lib.parsing.outline import Outline
from smart_lib.situation.graph import WORLD, Given, Graph, Node, Span
from smart_lib.text.passage import Quantity


def graph_of(outline: Outline, draft: Draft) -> Graph:
    """The graph of a complete draft, with its spans in the text as it was typed."""
    assert draft.goal is not None
    passage = outline.passage

    def locate(span: Span | None) -> Span | None:
        return span and passage.locate(span)

    def node(name: str, span: Span | None, parent: str | None) -> Node:
        given = tuple(
            Given(
                attribute,
                quantity.value,
                _unit_name(quantity, attribute),
                passage.locate(quantity.span),
            )
            for (owner, attribute), quantity in draft.given.items()
            if owner == name
        )
        return Node(name, "event" if parent else "world", locate(span), parent, given)

    agents: dict[str, Node] = {}  # by name, so that an agent met twice is one node
    events = []
    for name, span in _agents(outline, draft).items():
        mentions = draft.nodes[name].mentions
        called = passage.text[span[0] : span[1]] if span else ""
        agent = agents.setdefault(called, Node(f"a{len(agents) + 1}", "agent", locate(span), WORLD))
        events.append(node(name, _event_span(outline, mentions), agent.id))
    world = node(WORLD, _world_span(outline, draft.nodes[WORLD].mentions), None)
    return Graph(
        passage.original,
        (world, *agents.values(), *events),
        tuple(replace(relation, span=locate(relation.span)) for relation in draft.relations),
        replace(draft.goal, span=locate(draft.goal.span)),
        signs=outline.signs,
    )


def _agents(outline: Outline, draft: Draft) -> dict[str, Span | None]:
    """Each event's agent. An event at the joint rate of two agents belongs to neither."""
    has_world = bool(draft.nodes[WORLD].uses)
    spans = {e: agent_of(outline, draft.nodes[e].mentions, has_world) for e in draft.events}
    names = {e: outline.passage.text[slice(*span)] for e, span in spans.items() if span}
    sums = (r for r in draft.relations if r.ref and r.ref.function and r.lhs.attribute == "rate")
    joint = {r.lhs.nodes[0] for r in sums if r.ref and len({*map(names.get, r.ref.nodes)}) > 1}
    return {event: None if event in joint else span for event, span in spans.items()}


def _unit_name(quantity: Quantity, attribute: str) -> str:
    """一卷电线长180米 (a roll of wire is 180 m) is metres a roll only where it serves as a rate."""
    name = quantity.unit.name if quantity.unit else ""
    is_rate = attribute == "rate" or quantity.each
    return f"{name}/{quantity.per.name}" if name and quantity.per and is_rate else name


def _world_span(outline: Outline, mentions: Sequence[int]) -> Span | None:
    return next((outline.mention(i).span for i in mentions if outline.mention(i).words), None)


def _event_span(outline: Outline, mentions: Sequence[int]) -> Span:
    """The clause that brings the event in, with the clauses straight after that go on about it."""
    first = next((i for i in mentions if outline.mention(i).words), mentions[0])
    if first % 2:
        return outline.mention(first).span
    start, end = outline.statements[first // 2].clause.span
    for later in range(first + 2, outline.world - 2, 2):
        clause = outline.statements[later // 2].clause.span
        if later not in mentions or outline.passage.text[end : clause[0]] not in ("", ",", "、"):
            break
        end = max(end, clause[1])
    return start, end
