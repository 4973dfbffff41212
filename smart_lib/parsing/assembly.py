"""From a finished draft to a `Graph`: events get their words and their agents."""

from collections.abc import Sequence
from dataclasses import replace

from smart_lib.parsing.draft import Draft
from smart_lib.parsing.outline import Outline
from smart_lib.situation.graph import WORLD, Given, Graph, Node, Span
from smart_lib.text.passage import Quantity
from smart_lib.text.rates import VEHICLES

_BEFORE_NON_AGENTS = ("从", "到", "距", "离", "往")  # from, to, away from
_AFTER_NON_AGENTS = ("时", "后", "到", "、", "两地", "两城")  # when, after, to, and the like
_PLACES = ("地", "城", "港", "站", "镇")  # after a label or 两 (both), these end a route
_LABELS = frozenset("甲乙丙丁ABCD")


def graph_of(outline: Outline, draft: Draft) -> Graph:
    """The graph of a complete draft, with its spans in the text as it was typed."""
    assert draft.goal is not None
    passage = outline.passage

    def locate(span: Span | None) -> Span | None:
        return span and passage.locate(span)

    def node(name: str, span: Span | None, parent: str | None) -> Node:
        given = tuple(
            Given(attribute, quantity.value, _unit_name(quantity), passage.locate(quantity.span))
            for (owner, attribute), quantity in draft.given.items()
            if owner == name
        )
        return Node(name, "event" if parent else "world", locate(span), parent, given)

    agents: dict[str, Node] = {}  # by name, so that an agent met twice is one node
    events = []
    for name in draft.events:
        mentions = draft.nodes[name].mentions
        span = _agent(outline, mentions, bool(draft.nodes[WORLD].uses))
        called = passage.text[span[0] : span[1]] if span else ""
        agent = agents.setdefault(called, Node(f"a{len(agents) + 1}", "agent", locate(span), WORLD))
        events.append(node(name, _event_span(outline, mentions), agent.id))
    world = node(WORLD, _world_span(outline, draft.nodes[WORLD].mentions), None)
    return Graph(
        passage.original,
        (world, *agents.values(), *events),
        tuple(replace(relation, span=locate(relation.span)) for relation in draft.relations),
        replace(draft.goal, span=locate(draft.goal.span)),
    )


def _unit_name(quantity: Quantity) -> str:
    name = quantity.unit.name if quantity.unit else ""
    return f"{name}/{quantity.per.name}" if name and quantity.per else name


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


def _agent(outline: Outline, mentions: Sequence[int], has_world: bool) -> Span | None:
    """The agent that the event's own mentions name, or else the nearest one before it."""
    agents = [t.span for t in outline.tags if t.label == "AGENT" and _is_agent(outline, t.span)]
    # A reference names the event by what sets it apart, so it is the better witness.
    for index in sorted(mentions, key=lambda i: i % 2 == 0):
        starts = {word.span[0] for word in outline.mention(index).words}
        if named := next((span for span in agents if span[0] in starts), None):
            return _whole_name(outline.passage.text, named, agents)
    start = outline.statements[mentions[0] // 2].number.span[0]
    # What a subject is compared with is never its agent.
    rival = {word.span[0] for word in outline.mention(mentions[0] | 1).words}
    before = [span for span in reversed(agents) if span[1] <= start and span[0] not in rival]
    # In "a rope is 10 m long", the rope does nothing: it is the world, if there is one.
    idle = None if has_world or not before else before[0]
    return next((span for span in before if _acts(outline, span)), idle)


def _whole_name(text: str, span: Span, agents: Sequence[Span]) -> Span:
    """A name cut short by a listed word, as 火车 (train) is in 火车速度, is whole elsewhere."""
    whole = (other for other in agents if text.startswith(text[other[0] : other[1]], span[0]))
    return max(whole, key=lambda other: other[1] - other[0])


def _is_agent(outline: Outline, span: Span) -> bool:
    """Whether a tagged noun is an agent, and not a place, a time or a stray character."""
    text = outline.passage.text
    before, name, after = text[: span[0]], text[span[0] : span[1]], text[span[1] :]
    if before.endswith(_BEFORE_NON_AGENTS) or after.startswith(_AFTER_NON_AGENTS):
        return False
    place = name.endswith(_PLACES) and name[-2:-1] in _LABELS | {"两"}
    if place or not name[-1].isalpha() or any(span == q.span for q in outline.passage.quantities):
        return False
    return len(name) > 1 or name in _LABELS or text.count(name) > 1


def _acts(outline: Outline, agent: Span) -> bool:
    """Whether a verb or a route follows in its clause, or it is a vehicle that opens the story."""
    clause = next(c for c in reversed(outline.clauses) if c.span[0] <= agent[0])
    after = [word for word in clause.words if word.span[0] >= agent[1]]
    if not after:
        return clause is outline.clauses[0] and clause.words[0].text.endswith(VEHICLES)
    return any(word.classes & {"VERB", "FROM", "GAIN", "LOSS"} for word in after)
