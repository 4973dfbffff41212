"""Between graphs and entities: labels from a solved reading, and evidence from the taggers.

Both look at *stretches*: the part of its clause that belongs to one number. Stretches that run on
about one event make one EVENT span, so an I tag at the start of one means "the same event".
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from smart_lib.neural.notation import Move
from smart_lib.paper.examples import ATTRIBUTE_ROWS, NODE_ROWS, Entity, Labelled
from smart_lib.parsing.draft import Role
from smart_lib.parsing.outline import Feature, Outline, Scorer
from smart_lib.situation.graph import WORLD, Span, Term

WEIGHT = 0.7  # of a tagger's log-probability, beside the rules' scores
_DOUBT = 0.02  # added to each probability: no tag is ruled out
_ROW = {labels[0]: row for row, labels in enumerate(NODE_ROWS)}


@dataclass(frozen=True, slots=True)
class Beliefs:
    """The taggers' probabilities for one text, each of shape (characters, rows, tags)."""

    attributes: NDArray[np.float32]
    nodes: NDArray[np.float32]


def stretches(outline: Outline) -> list[Span]:
    """Each statement's stretch. It ends at its number if another number shares its clause."""
    numbers = [statement.number.span for statement in outline.statements]
    found = []
    for statement, (start, end) in zip(outline.statements, numbers, strict=True):
        first, last = statement.clause.span
        before = [other[1] for other in numbers if first <= other[1] <= start]
        shared = any(end <= other[0] < last for other in numbers)
        found.append((min(start, max([first, *before])), end if shared else max(end, last)))
    return found


def labels(outline: Outline, moves: Sequence[Move]) -> Labelled:
    """The entities of a reading. Its agents are those that the outline was tagged with."""
    found: set[Entity] = {(tag.label, tag.span) for tag in outline.tags if tag.label == "AGENT"}
    events: list[tuple[str, Span]] = []
    last = None
    for statement, span, move in zip(outline.statements, stretches(outline), moves, strict=False):
        role, subject = move[0], move[1] if len(move) > 1 else None
        assert isinstance(role, Role)
        if role.formula == "value":
            found.add((role.subject.upper(), statement.number.span))
        elif role.formula != "unused":
            found.add(("REL", span))
        node = subject.nodes[0] if isinstance(subject, Term) and not subject.function else None
        if node == WORLD:
            found.add(("WORLD", span))
        elif node and node == last and events[-1][1][1] <= span[0]:
            events[-1] = "EVENT", (events[-1][1][0], span[1])
        elif node:
            events.append(("EVENT", span))
        last = node
    return Labelled(outline.passage.text, frozenset(found.union(events)))


def with_beliefs(outline: Outline, scores: Scorer, beliefs: Beliefs) -> Scorer:
    """Add the taggers' evidence to the scores: the paper's p(nodes) and p(attributes)."""
    pairs = zip(outline.statements, stretches(outline), strict=True)
    evidence = [_evidence(beliefs, s.number.span[0], span[0]) for s, span in pairs]

    @cache
    def score(feature: Feature) -> float:
        name, mention, other = feature
        if mention % 2 or mention == outline.world:  # the taggers say nothing of references
            return scores(feature)
        family, *rest = name.split()
        if family == "formula":
            name = {"value": "plain", "unused": ""}.get(rest[0], "REL")
        elif family == "attribute":
            name = rest[0].upper()
        elif name in ("repeats mention", "extends mention") and other == mention - 2:
            name = "same event"
        return scores(feature) + WEIGHT * evidence[mention // 2].get(name, 0.0)

    return score


def _evidence(beliefs: Beliefs, number: int, start: int) -> dict[str, float]:
    """Log-odds against the likeliest rival, by the name of the feature that they bear on."""
    attributes = beliefs.attributes[number, 0, 1:].reshape(-1, 3).sum(1).tolist()
    plain = float(beliefs.nodes[number, _ROW["REL"], 0])
    world = 1 - float(beliefs.nodes[number, _ROW["WORLD"], 0])
    outside, begin, inside, single = beliefs.nodes[start, _ROW["EVENT"]].tolist()
    node = _odds(world=world, new=begin + single, same=inside, sum=max(outside - world, 0))
    return {
        **_odds(**dict(zip(ATTRIBUTE_ROWS[0], attributes, strict=True))),
        **_odds(plain=plain, REL=1 - plain),
        **dict.fromkeys(("new", "repeats", "extends"), node["new"]),
        **dict.fromkeys(("sum", "left"), node["sum"]),
        "world": node["world"],
        "same event": node["same"] - node["new"],
    }


def _odds(**chances: float) -> dict[str, float]:
    best = max(chances.values())
    return {name: math.log((p + _DOUBT) / (best + _DOUBT)) for name, p in chances.items()}
