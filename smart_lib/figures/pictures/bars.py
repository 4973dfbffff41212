"""A graph as a bar model (线段图): one bar cut into parts, or several bars side by side.

Every length is to scale. A model is offered only if it shows every given, every stated relation
and every goal, since a picture that leaves one out tells another story.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate
from typing import Literal

from smart_lib.figures.pictures.captions import Captions
from smart_lib.situation.graph import WORLD, Graph, Relation, Term
from smart_lib.tutor.proportions import terms_in, variables_in

MOST_BARS, MOST_PARTS, MOST_CUTS = 4, 6, 20
THINNEST = Fraction(1, 50)  # of the longest bar: anything less cannot be seen
REST = ""  # stands among the nodes of the parts for what they leave of the whole
_MEETING = re.compile("相向|相对|迎面|对开")  # towards each other
_NOT_STRAIGHT = re.compile("环|圆|返回|交错|相遇后|第二次")  # round a track, or on past the meeting
ZERO = Fraction(0)

Shade = Literal["first", "second", "rest", "dashed"]  # a dashed piece is what a bar falls short by


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of a bar. `heading` is 1 or -1 for a traveller, who gets an arrow."""

    start: Fraction
    end: Fraction
    shade: Shade
    heading: int = 0


@dataclass(frozen=True, slots=True)
class Brace:
    """Words about a stretch of a bar."""

    start: Fraction
    end: Fraction
    lines: list[str]
    above: bool = False


@dataclass
class Bar:
    """`cuts` divide it into equal shares or groups."""

    name: str
    pieces: list[Piece]
    braces: list[Brace] = field(default_factory=list)
    cuts: list[Fraction] = field(default_factory=list)

    def say(self, start: Fraction, end: Fraction, words: str) -> None:
        """Put words under a stretch, below any that it has already."""
        same = (b for b in self.braces if (b.start, b.end, b.above) == (start, end, False))
        if (brace := next(same, None)) is None:
            self.braces.append(brace := Brace(start, end, []))
        brace.lines.append(words)


@dataclass(frozen=True, slots=True)
class BarModel:
    """The bars, which start level, with words for all of them together and for under them."""

    bars: list[Bar]
    together: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def length(self) -> Fraction:
        """The furthest that any bar reaches."""
        return max(piece.end for bar in self.bars for piece in bar.pieces)


def bar_model(graph: Graph) -> BarModel | None:
    """The model of a solved graph, if it has a faithful one."""
    if graph.laws or not (attribute := _measured(graph)):
        return None
    if attribute == "total":
        graph = replace(graph, relations=tuple(_in_totals(graph)))
    for layout in (_parts, _rows) if _is_about_parts(graph, attribute) else (_rows, _parts):
        captions = Captions(graph)
        if not _is_drawable(captions, attribute):
            return None
        model = layout(captions, attribute)
        if model and _is_legible(model):
            model.notes.extend(captions.asides(attribute))
            if not captions.untold and captions.are_names_clear():
                return model
    return None


def _in_totals(graph: Graph) -> Iterator[Relation]:
    """The relations, where speeds that add up become distances that add up in one time."""
    busy = {node for node, attribute in variables_in(graph) if attribute != "rate"}
    for relation in graph.relations:
        whole, parts = relation.lhs.nodes, relation.ref.nodes if relation.ref else ()
        speeds = Relation(Term("rate", whole), Term("rate", parts, "Sum"), source=relation.source)
        if relation == speeds and busy.isdisjoint(parts):
            yield Relation(Term("total", whole), Term("total", parts, "Sum"))
            yield from (Relation(Term("amount", (part,)), Term("amount", whole)) for part in parts)
        else:
            yield relation


def _measured(graph: Graph) -> str | None:
    """The attribute that lengths will stand for."""
    attributes = {attribute for _, attribute in variables_in(graph)}
    return "total" if "total" in attributes else attributes.pop() if len(attributes) == 1 else None


def _is_drawable(captions: Captions, attribute: str) -> bool:
    """Whether all lengths are known, positive and in one unit, and nothing else is added up."""
    quantities, graph = captions.quantities, captions.graph
    lengths = [term for term in quantities.terms if term.attribute == attribute]
    others = [term for term in quantities.terms if term.attribute != attribute]
    return (
        all((node, attribute) in captions.values for term in lengths for node in term.nodes)
        and all(captions.size(term) > 0 for term in lengths if not term.function)
        and len({quantities.unit(term) for term in lengths} - {""}) <= 1
        and all(r.lhs.attribute == (r.ref or r.lhs).attribute for r in graph.relations)
        and not any(term.function for term in others)
    )


def _is_about_parts(graph: Graph, attribute: str) -> bool:
    """Whether the story takes from a whole, or adds things up without comparing them."""
    refs = [r.ref for r in graph.relations if r.span and r.ref and r.ref.attribute == attribute]
    if any(term.function == "Left" for term in terms_in(graph)):
        return True
    if refs:
        return any(ref.nodes == (WORLD,) for ref in refs)
    return not any(goal.minus for goal in graph.goals)


def _is_legible(model: BarModel) -> bool:
    """Nothing is too thin to see, and there is more than one plain bar."""
    pieces = [piece for bar in model.bars for piece in bar.pieces]
    visible = all(piece.end - piece.start >= model.length * THINNEST for piece in pieces)
    return visible and (len(pieces) > 1 or bool(model.bars[0].cuts))


def _cuts(start: Fraction, end: Fraction, step: Fraction) -> list[Fraction]:
    count = -((start - end) // step)
    return [start + step * place for place in range(1, count)] if count <= MOST_CUTS else []


def _group_cuts(captions: Captions, term: Term, start: Fraction = ZERO) -> list[Fraction]:
    """A cut after each hour of a journey, or each box of a purchase."""
    rate = captions.values.get((term.nodes[0], "rate"))
    if not rate or term.nodes[0] not in captions.quantities.multiplied:
        return []
    return _cuts(start, start + captions.size(term), rate)


def _share_cuts(captions: Captions, relation: Relation, end: Fraction) -> list[Fraction]:
    """Cuts into fifths, for a relation such as "3/5 of". A percentage is not cut."""
    shares = relation.factor.denominator
    if relation.ref is None or (shares > 1 and relation.style != "fraction"):
        return []
    return _cuts(ZERO, end, captions.size(relation.ref) / shares)


def _rows(captions: Captions, attribute: str) -> BarModel | None:
    """A bar for each quantity, those that others are measured by first."""
    graph, quantities = captions.graph, captions.quantities
    terms = [term for term in quantities.terms if term.attribute == attribute]
    world = Term(attribute, (WORLD,))
    rows = [t for t in terms if not t.function and (t != world or len(quantities.equals(t)) == 1)]
    stated = [
        r for r in graph.relations if r in captions.untold and r.lhs in rows and r.ref in rows
    ]
    rows.sort(key=lambda term: (any(r.lhs == term for r in stated), term != world, term.nodes))
    if not 0 < len(rows) <= MOST_BARS:
        return None
    bars = {term: _row(captions, term, world) for term in rows}
    for relation in stated:
        _compare(captions, relation, bars)
    for goal in graph.goals:
        if goal.term in rows and goal.minus in rows and goal.minus:
            short, long = captions.size(goal.minus), captions.size(goal.term)
            _fall_short(bars[goal.minus], short, long, captions.gap(goal))
    sums = [t for t in terms if t.function == "Sum" and {*t.nodes} == {r.nodes[0] for r in rows}]
    together = captions.own(*(equal for term in sums for equal in quantities.equals(term)))
    if len(rows) > 1:
        for term, bar in bars.items():
            bar.name = captions.title(term)
    return BarModel(list(bars.values()), ["一共", *together] if together else [])


def _row(captions: Captions, term: Term, world: Term) -> Bar:
    size, equals = captions.size(term), captions.quantities.equals(term)
    lines = captions.own(term, *[world] * (world in equals))
    braces = [Brace(ZERO, size, lines, above=True)] if lines else []
    return Bar("", [Piece(ZERO, size, "first")], braces, _group_cuts(captions, term))


def _compare(captions: Captions, relation: Relation, bars: dict[Term, Bar]) -> None:
    """Show on a bar how it stands to another: as so many times it, and so much more or less."""
    assert relation.ref is not None
    bar, other = bars[relation.lhs], bars[relation.ref]
    size, unit = captions.size(relation.lhs), captions.size(relation.ref)
    level = unit if relation.base else unit * relation.factor
    multiple, gap = captions.comparison(relation)
    if multiple:
        bar.say(ZERO, level, multiple)
    if gap and size < level:
        _fall_short(bar, size, level, gap)
    elif gap:
        bar.pieces[:1] = Piece(ZERO, level, "first"), Piece(level, size, "second")
        bar.say(level, size, gap)
    if not bar.cuts:
        bar.cuts = _share_cuts(captions, relation, max(size, level) if relation.base else level)
        other.cuts = other.cuts or _share_cuts(captions, relation, unit)


def _fall_short(bar: Bar, size: Fraction, level: Fraction, words: str) -> None:
    if (piece := Piece(size, level, "dashed")) not in bar.pieces:
        bar.pieces.append(piece)
    bar.say(size, level, words)


def _parts(captions: Captions, attribute: str) -> BarModel | None:
    """One bar for the whole, with a piece for each part and for the rest."""
    if not (found := _partition(captions, attribute)):
        return None
    whole, nodes = found
    captions.whole = whole
    sizes = {node: captions.size(Term(attribute, (node,))) for node in nodes}
    rest = captions.size(whole) - sum(sizes.values())
    if rest < 0 or len(nodes) > MOST_PARTS:
        return None
    meeting = _is_meeting(captions, nodes)
    order = [nodes[0], REST, nodes[1]] if meeting else [*nodes, REST]
    edges = list(accumulate((sizes.get(node, rest) for node in order), initial=ZERO))
    bar, extents = Bar("", []), {}
    for place, node in enumerate(order):
        start, end = extents[node] = edges[place], edges[place + 1]
        shade: Shade = "rest" if node == REST else ("first", "second")[nodes.index(node) % 2]
        bar.pieces += [Piece(start, end, shade, meeting * (1 - place))] * (start < end)
        bar.cuts += _group_cuts(captions, Term(attribute, (node,)), start) if node else []
    shares = [r for r in captions.graph.relations if r.ref == whole and r.span]
    if len(shares) == 1 == len(nodes) and not bar.cuts:
        bar.cuts = _share_cuts(captions, shares[0], edges[-1])
    bar.braces += _part_braces(captions, whole, extents)
    return BarModel([bar], notes=list(_differences(captions, attribute)))


def _partition(captions: Captions, attribute: str) -> tuple[Term, list[str]] | None:
    """A whole, and nodes that the graph says lie in it without overlapping."""
    terms = [term for term in captions.quantities.terms if term.attribute == attribute]
    world = Term(attribute, (WORLD,))
    events = [term.nodes[0] for term in terms if not term.function and term != world]
    compounds = [term for term in terms if term.function]
    widest = max(compounds, key=lambda t: len(t.nodes) - (t.function == "Left") / 2, default=None)
    if widest and widest.function == "Left":
        return Term(attribute, widest.nodes[:1]), list(widest.nodes[1:])
    shares = {r.lhs.nodes[0] for r in captions.graph.relations if r.ref == world and not r.base}
    if widest:
        return world if shares & {*widest.nodes} else widest, list(widest.nodes)
    return (world, events) if len(events) == 1 and shares == {*events} else None


def _is_meeting(captions: Captions, nodes: list[str]) -> bool:
    text = captions.graph.text
    travellers = len(nodes) == 2 and set(nodes) <= set(captions.quantities.multiplied)
    return travellers and bool(_MEETING.search(text)) and not _NOT_STRAIGHT.search(text)


def _part_braces(
    captions: Captions, whole: Term, extents: dict[str, tuple[Fraction, Fraction]]
) -> Iterator[Brace]:
    """A brace under each part, and one over each run of parts that the story speaks of."""
    runs: dict[tuple[Fraction, Fraction], list[Term]] = {}
    for term in (t for t in captions.quantities.terms if t.attribute == whole.attribute):
        if whole in captions.quantities.equals(term):
            nodes = set(extents)
        elif term.function == "Left" and term.nodes[:1] == whole.nodes:
            nodes = set(extents) - set(term.nodes)
        else:
            nodes = set(term.nodes)
        if nodes <= set(extents):
            run = min(extents[node][0] for node in nodes), max(extents[node][1] for node in nodes)
            if run[1] - run[0] == captions.size(term) > 0:
                runs.setdefault(run, []).append(term)
    refs = {relation.ref for relation in captions.graph.relations if relation.span}
    refs |= {goal.over for goal in captions.graph.goals}
    for run, terms in sorted(runs.items(), key=lambda item: item[0][1] - item[0][0]):
        related = [r for r in captions.graph.relations if r.lhs in terms and r in captions.untold]
        lines = captions.own(*terms) + [_phrase(captions, r) for r in related if r.ref]
        if run in extents.values():
            yield Brace(*run, [captions.title(terms[0]), *filter(None, lines)])
        elif lines or refs & {*terms}:
            named = refs & {*terms} or whole in terms or terms[0].function != "Sum"
            name = captions.title(terms[0]) if named else "一共"
            yield Brace(*run, [f"{name} {'，'.join(lines)}".strip()], above=True)


def _phrase(captions: Captions, relation: Relation) -> str:
    multiple, gap = captions.comparison(relation)
    return "比" * bool(multiple and gap) + multiple + gap


def _differences(captions: Captions, attribute: str) -> Iterator[str]:
    """Two parts of one bar do not line up, so a question about their difference goes under it."""
    for goal in captions.graph.goals:
        if goal.minus and goal.term.attribute == attribute:
            yield f"{captions.name(goal.term)}和{captions.name(goal.minus)}{captions.gap(goal)}"
