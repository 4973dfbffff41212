"""Whose each node is, and what they do: its phrase, completed from the rest of the story."""

import re
from itertools import permutations

from smart_lib.situation.graph import Graph, Node, Span
from smart_lib.tutor.story import Story
from smart_lib.tutor.working.phrases import Phrase, parse

# Times and teams, which have no mass or price of their own: it is of what they do.
_DOER = re.compile("(?:[年月天周次期午级班队组]|月份|季度|车间)$")


def phrases_of(graph: Graph, story: Story) -> dict[str, Phrase]:
    """The phrase of each node, by its id."""
    phrases = {node.id: _phrase(graph, story, node) for node in graph.nodes}
    _borrow(graph, phrases)
    _tell_apart(graph, story, phrases)
    _plan_and_outcome(graph, story, phrases)
    return phrases


def _phrase(graph: Graph, story: Story, node: Node) -> Phrase:
    """The phrase of the clause that gives a node's rate, or else of its first clause."""
    rates, totals = ([g.span for g in node.given if g.attribute == a] for a in ("rate", "total"))
    spans = [span for span in (*rates, node.span) if span and node.kind != "agent"]
    own, first = (_parse(graph, story, node, spans[at]) if spans else Phrase() for at in (0, -1))
    if totals and not (rates or own.subject) and node.kind == "event":
        own = stated if (stated := _parse(graph, story, node, totals[0])).subject else own
    subject = own.subject or first.subject * (not own.thing)
    verb = own.verb or first.verb * (subject == first.subject or not subject)
    verb = re.sub("^已(?!经)", "", verb) if subject else verb
    return own._replace(subject=subject, verb=verb, thing=own.thing or first.thing)


def _parse(graph: Graph, story: Story, node: Node, span: Span) -> Phrase:
    """A clause that holds the numbers of several nodes is cut after the last of another's."""
    left, right = story.place(span)
    start, end = story.clause(left)
    if span == node.span:
        start, end = left, min(end, right)
    own = min((p for g in node.given if (p := story.place(g.span)[0]) >= left), default=0)
    others = (g.span for other in graph.nodes if other is not node for g in other.given)
    earlier = [e for s, e in map(story.place, others) if start <= s and e + 1 < own < end]
    return parse(story.masked((max(earlier, default=start), end)))


def _borrow(graph: Graph, phrases: dict[str, Phrase]) -> None:
    """A comparison leaves out what both sides do: the 采集 of 比五年级少2千克."""
    for relation in graph.relations:
        nodes = relation.lhs.nodes + (relation.ref.nodes if relation.ref else ())
        for node, other in permutations(nodes if len(nodes) == 2 else (), 2):
            own, lent = phrases[node], phrases[other]
            if own.verb or own.trait or not own.subject:
                continue
            verb = re.sub("^已经?", "", lent.verb)
            alike = bool(_DOER.search(own.subject) and _DOER.search(lent.subject))
            does = alike or re.search(f"[多少]{verb[:1]}", graph.words(relation.span))
            trait = lent.trait * (alike or relation.factor == 1) * ("价" not in lent.trait)
            phrases[node] = own._replace(verb=verb * bool(does), trait=trait)


def _tell_apart(graph: Graph, story: Story, phrases: dict[str, Phrase]) -> None:
    """Events with no subject, or with one that others share, are known by their things."""
    events = {n.id: phrases[n.id] for n in graph.nodes if n.kind == "event"}
    scalings = [r.lhs.nodes + r.ref.nodes for r in graph.relations if r.ref and r.factor != 1]
    scaled = {node for nodes in scalings for node in nodes}
    owners = [phrase[:2] for phrase in events.values()]
    for node, phrase in events.items():
        unclear = owners.count(phrase[:2]) > 1 or not any(phrase[:2])
        compared = re.search(f"[比是]{re.escape(phrase.thing)}", story.text)
        if phrase.thing and (unclear or compared):
            to = phrase.verb * phrase.verb.endswith("给")  # 送给小方 (given to Fang)
            phrases[node] = phrase._replace(subject=to + phrase.thing, verb="")
        elif phrase.thing and phrase.verb and not phrase.subject and node in scaled:
            phrases[node] = phrase._replace(subject=phrase.verb + phrase.thing, verb="")
        elif phrase.verb.endswith("给"):
            phrases[node] = phrase._replace(verb="")


def _plan_and_outcome(graph: Graph, story: Story, phrases: dict[str, Phrase]) -> None:
    """Of two events of which one is a plan, the other is what happened."""
    events = [node for node in graph.nodes if node.kind == "event"]
    planned = ["计划" in graph.words(node.span).partition("比")[0] for node in events]
    if sorted(planned) != [False, True] or not re.search("实际|结果", story.text):
        return
    for node, plan in zip(events, planned, strict=True):
        if not phrases[node.id].subject:
            phrases[node.id] = phrases[node.id]._replace(subject="计划" if plan else "实际")
