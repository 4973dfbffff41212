"""The relations that a story leaves unsaid, added only where a node would otherwise be idle.

An attribute that appears in a single equation tells nothing about the goal. So every use must
meet another, or be one of the three in total = rate × amount.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, permutations

from smart_lib.parsing.draft import Draft, agreement
from smart_lib.parsing.grammar import Events, groups, remembered
from smart_lib.parsing.outline import Feature, Outline
from smart_lib.situation.equations import Variable
from smart_lib.situation.graph import ATTRIBUTES, WORLD, Attribute, Relation, Term

# One node's attribute equals another's.
TIES: dict[tuple[Attribute, Attribute], str] = {
    ("rate", "rate"): "same rate",
    ("amount", "amount"): "same amount",
    ("total", "total"): "same total",
    ("total", "amount"): "total is an amount",  # the bottles in all the boxes, each at a price
    ("rate", "total"): "rate is a total",  # what one lorry moves, in several trips
    ("rate", "amount"): "rate is an amount",  # the bottles in one box, each at a price
}
# One node's attribute is the sum of others'.
SUMS: dict[Attribute, str] = {"rate": "rates add", "amount": "amounts add", "total": "totals add"}
NOTHING_LEFT, RATES_SUBTRACT = "nothing left", "rates subtract"
COUNT = "events are counted"  # an average over days that the story lists, but does not number

Option = tuple[tuple[Feature, ...], Relation]
Names = tuple[str, ...]  # of nodes


def wanting(draft: Draft) -> tuple[str, tuple[Attribute, ...]] | None:
    """A node that is idle, with the attributes that could connect it. None if there is none."""
    idle = [(name, wanted) for name, node in draft.nodes.items() if (wanted := _wanted(node.uses))]
    return min(idle, key=lambda found: len(found[1]), default=None)


def ties(
    outline: Outline, draft: Draft, name: str, wanted: tuple[Attribute, ...]
) -> Iterator[Option]:
    """The relations of common sense that reach a wanted attribute of the node `name`."""
    anchors = {
        n: outline.world if n == WORLD else node.mentions[0] for n, node in draft.nodes.items()
    }
    yield from _equalities(draft, anchors, name, wanted)
    for attribute in wanted:
        yield from _sums(draft, anchors, name, attribute)
    if wanted == ("rate",):  # a leg of a journey needs no speed, if its time and length both count
        lone = tuple(a for a in ATTRIBUTES if draft.nodes[name].uses.count(a) == 1)
        sums = (_sums(draft, anchors, name, attribute) for attribute in lone)
        for features, relation in chain(_equalities(draft, anchors, name, lone), *sums):
            yield (*features, ("needs no rate", anchors[name], anchors[name])), relation
    if "rate" in wanted:
        yield from _differences(draft, anchors, name)
    others = [event for event in draft.events if event != name]
    if "amount" in wanted and len(others) > 1 and outline.has("AVERAGE"):
        counted = Relation(Term("amount", (name,)), offset=Fraction(len(others)), source=COUNT)
        yield ((COUNT, anchors[name], anchors[name]),), counted


def tie(draft: Draft, relation: Relation) -> Draft:
    """The draft with one more relation of common sense."""
    used = [term for term in (relation.lhs, relation.base, relation.ref) if term]
    nodes = draft.using(used, draft.unit(*used))
    return draft._replace(nodes=nodes, relations=(*draft.relations, relation))


@remembered
def _wanted(uses: tuple[Attribute, ...]) -> tuple[Attribute, ...]:
    used = set(uses)
    if len(used) == 3 or all(uses.count(attribute) > 1 for attribute in used):
        return ()
    return ATTRIBUTES if len(used) == 1 else tuple(a for a in ATTRIBUTES if a not in used)


def _equalities(
    draft: Draft, anchors: dict[str, int], name: str, wanted: tuple[Attribute, ...]
) -> Iterator[Option]:
    # A second tie between two nodes would only say that they are one.
    tied = [{*r.lhs.nodes, *r.ref.nodes} for r in draft.relations if r.ref and not r.span]
    # Of attributes that are already equal, one stands for all.
    copies = {
        (r.ref.nodes[0], r.ref.attribute)
        for r in draft.relations
        if r.ref and TIES.get((r.ref.attribute, r.ref.attribute)) == r.source
    }
    for other, node in draft.nodes.items():
        if other == name or not node.uses or {name, other} in tied:
            continue
        for first, second, relation in _candidates(name, other, wanted):
            theirs = second if first[0] == name else first
            if theirs in copies or (first in draft.given and second in draft.given):
                continue
            one, two = draft.nodes[first[0]], draft.nodes[second[0]]
            fit = agreement(one.unit(first[1]), two.unit(second[1]))
            if not fit and first[1] != "amount" == second[1]:
                fit = "unlike"  # 每户每月9元 (9 yuan a home a month) is a rate in two units
            if fit and (second[1] != "rate" or agreement(one.amount_unit, two.amount_unit)):
                i, j = anchors[first[0]], anchors[second[0]]
                fresh = (first[1] not in one.uses) + (second[1] not in two.uses)
                yield _tie_features(relation.source, fit, fresh, i, j), relation


@remembered
def _tie_features(source: str, fit: str, fresh: int, i: int, j: int) -> tuple[Feature, ...]:
    return tuple((name, i, j) for name in (source, f"tie units {fit}", f"opens {fresh}"))


@remembered
def _candidates(
    name: str, other: str, wanted: tuple[Attribute, ...]
) -> list[tuple[Variable, Variable, Relation]]:
    """The equalities between two nodes that reach a wanted attribute of the first."""
    return [
        ((one, a), (two, b), Relation(Term(a, (one,)), Term(b, (two,)), source=source))
        for one, two in ((name, other), (other, name))
        for (a, b), source in TIES.items()
        if (a if one == name else b) in wanted and (a != b or one < two)
    ]


def _sums(
    draft: Draft, anchors: dict[str, int], name: str, attribute: Attribute
) -> Iterator[Option]:
    events = [((e, n.mentions), n.unit(attribute)) for e, n in draft.nodes.items() if e != WORLD]
    rates = attribute == "rate"
    unrated = tuple([e for e, n in draft.nodes.items() if rates and "rate" not in n.uses])
    for parent, node in draft.nodes.items():
        if node.uses:
            unit = node.unit(attribute)
            parts = tuple([e for e, its in events if e[0] != parent and agreement(unit, its)])
            if len(parts) > 1:
                yield from _sums_of(parent, anchors[parent], attribute, parts, unrated, name)


@remembered
def _sums_of(
    parent: str, anchor: int, attribute: Attribute, parts: Events, unrated: Names, name: str
) -> list[Option]:
    """The ways for `parent` to be a sum of `parts` that take in the node `name`."""
    source = NOTHING_LEFT if (parent, attribute) == (WORLD, "total") else SUMS[attribute]
    idle = [(e, ("omits, unrated", anchor, its[0])) for e, its in parts if e in unrated]
    return [
        (
            ((source, anchor, anchor), *members, *[f for e, f in idle if e not in group]),
            _sum(parent, group, attribute, source),
        )
        for group, members in groups(anchor, parts)
        if name == parent or name in group
    ]


@remembered
def _sum(parent: str, group: Names, attribute: Attribute, source: str) -> Relation:
    return Relation(Term(attribute, (parent,)), Term(attribute, group, "Sum"), source=source)


def _differences(draft: Draft, anchors: dict[str, int], name: str) -> Iterator[Option]:
    """Catching up, or rowing against the current: one rate is another less a third."""
    rated = [event for event in draft.events if "rate" in draft.nodes[event].uses]
    for fast, slow in permutations(rated, 2):
        for net, node in draft.nodes.items():
            if node.uses and net not in (fast, slow) and name in (net, fast, slow):
                features = (
                    (RATES_SUBTRACT, anchors[net], anchors[net]),
                    ("outruns", anchors[fast], anchors[slow]),
                )
                yield features, _difference(net, fast, slow)


@remembered
def _difference(net: str, fast: str, slow: str) -> Relation:
    lhs, base, ref = (Term("rate", (name,)) for name in (net, fast, slow))
    return Relation(lhs, ref, Fraction(-1), base=base, source=RATES_SUBTRACT)
