"""Draw a parse graph under its text, so that a part and its words light each other.

A part and its words share a class, and `LIGHTING` lights all of a class when the pointer, a tap
or the keyboard reaches one of them. That needs no script, so it works in a notebook as well.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from itertools import pairwise

from smart_lib.figures.markup import box, classes, shorten, span
from smart_lib.situation.equations import NoSolution, Variable, signed, terms
from smart_lib.situation.formulas import Writer
from smart_lib.situation.graph import (
    ATTRIBUTES,
    Attribute,
    Given,
    Goal,
    Graph,
    Law,
    Node,
    Relation,
    Span,
    Step,
    spell,
)
from smart_lib.situation.laws import write
from smart_lib.tutor.proportions import Values, values_of, variables_in

KINDS = ("world", "agent", "event", *ATTRIBUTES, "given", "relation", "law", "goal")
NAME_LENGTH = 5  # characters of a node's words that stand for it in an equation
SOURCES = {
    "frames": "Read with frames: each kind of thing brings its own attributes and laws.",
    "voter": "Proposed by the voter, not parsed by the grammar. Its nodes are steps of "
    "arithmetic, and may not be things in the story.",
}


def _lighting(prefix: str, count: int, style: str) -> str:
    keys = (f".sm-{prefix}{number}" for number in range(count))
    return ",".join(f".sm-graph:has({k}:is(:hover,:focus)) {k}" for k in keys) + f"{{{style}}}\n"


# A node's words are tinted, and those of a number, a relation or a goal are outlined. The
# counts allow for more parts than a text within the reader's limits can have.
LIGHTING = _lighting("n", 48, "box-shadow:var(--tint)") + _lighting("p", 64, "outline:var(--lit)")

Part = Node | Given | Relation | Law | Goal


@dataclass(frozen=True, slots=True)
class Mark:
    """Words of the problem that play a part in its graph."""

    span: Span
    kind: str  # one of KINDS
    key: str  # the class that it shares with its part
    tag: str = ""  # the name that the rest of the drawing knows it by: e1, R2


def graph_html(graph: Graph, steps: Iterable[Step] = ()) -> str:
    """The marked text, the tree of nodes, the relations, laws and goals, and the steps."""
    drawing = _Drawing(graph)
    origin = "the voter" if graph.source == "voter" else "common sense"
    sections = {
        "Situation": drawing.tree(),
        "Relations stated in the text": drawing.relations(stated=True),
        f"Relations from {origin}": drawing.relations(stated=False),
        "Laws": "".join(map(drawing.law, graph.laws)),
        "Goals" if graph.earlier else "Goal": "".join(map(drawing.goal, graph.goals)),
        "Equations, step by step": drawing.steps(steps),
    }
    body = "".join(html and box("title", title) + html for title, html in sections.items())
    source = box("source", SOURCES.get(graph.source, ""))
    return f'<div {classes("graph")} lang="en">{source}{drawing.passage()}{body}</div>'


class _Drawing:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.nodes = {node.id: node for node in graph.nodes}
        self.used = variables_in(graph)
        self.asked = {variable: goal for goal in graph.goals for variable in _variables(goal)}
        self.values: Values = {}
        with suppress(NoSolution):
            self.values = values_of(graph)
        self.writer = Writer(self._variable)
        ordered = sorted(graph.relations, key=lambda relation: (not relation.span, relation.span))
        self.tags: dict[Part, str] = {node: node.id for node in graph.nodes}
        self.tags |= {relation: f"R{number}" for number, relation in enumerate(ordered, 1)}
        self.tags |= {law: f"L{number}" for number, law in enumerate(graph.laws, 1)}
        self.tags |= {g: f"?{number}" for number, g in enumerate(graph.goals, 1) if graph.earlier}
        self.marks = dict(self._marks())

    def _marks(self) -> Iterator[tuple[Part, Mark]]:
        graph = self.graph
        for number, node in enumerate(graph.nodes):
            if node.span:
                yield node, Mark(node.span, node.kind, f"n{number}", node.id)
        parts: dict[Part, str] = {fact: _kind(fact) for node in graph.nodes for fact in node.given}
        parts |= dict.fromkeys(graph.goals, "goal") | dict.fromkeys(graph.laws, "law")
        parts |= dict.fromkeys(graph.relations, "relation")
        for number, (part, kind) in enumerate(parts.items()):
            if part.span:
                yield part, Mark(part.span, kind, f"p{number}", self.tags.get(part, ""))

    def _reachable(self, kinds: str, part: Part | None) -> str:
        """The attributes of an element that lights the words of `part`, if it has any."""
        mark = self.marks.get(part) if part else None
        return f'{classes(f"{kinds} {mark.key}")} tabindex="0"' if mark else classes(kinds)

    def passage(self) -> str:
        """The text, cut wherever a mark starts or ends, because marks nest and overlap.

        Nodes colour the letters, attributes the background and relations the underline,
        so one character can show all three.
        """
        text, marks, pieces = self.graph.text, self.marks.values(), []
        if not text:
            return ""
        for start, end in pairwise(sorted({0, len(text), *(i for m in marks for i in m.span)})):
            over = [mark for mark in marks if mark.span[0] <= start and end <= mark.span[1]]
            kinds = classes(" ".join(f"{mark.kind} {mark.key}" for mark in over))
            stop = 0 if any(mark.span[0] == start for mark in over) else -1  # one stop for a mark
            words = escape(text[start:end])
            pieces.append(f'<span {kinds} tabindex="{stop}">{words}</span>' if over else words)
            pieces += [span(f"tag {m.kind}", m.tag) for m in over if m.span[1] == end]
        legend = (span(kind, kind) for kind in KINDS if any(m.kind == kind for m in marks))
        hint = span("note", "Point at, tap or tab to a part or its words to light both.")
        marked = f'<div {classes("text")} lang="zh-Hans">{"".join(pieces)}</div>'
        return marked + box("legend", " ".join([*legend, hint]))

    def tree(self) -> str:
        key = span("note", "Values in dashed boxes are unknowns; the text gives the others.")
        return box("tree", self._branch(self.graph.nodes[0])) + key

    def _branch(self, node: Node) -> str:
        used = [attribute for owner, attribute in self.used if owner == node.id]
        order = dict.fromkeys([*ATTRIBUTES, *(label.attribute for label in node.labels), *used])
        cells = [self._cell(node, attribute) for attribute in order if attribute in used]
        if set(used) >= set(ATTRIBUTES):
            cells[:3] = cells[0], span("sign", "×"), cells[1], span("sign", "="), cells[2]
        title = f"{node.kind.title()} {node.id}" + (f" · {node.frame}" if node.frame else "")
        card = (
            f"<div {self._reachable(f'card {node.kind}-card', node)}>{span('note', title)} "
            f"{span(node.kind, self.graph.words(node.span))}{box('cells', ''.join(cells))}</div>"
        )
        children = "".join(map(self._branch, self.graph.children(node.id)))
        return box("branch", card + box("children", children))

    def _cell(self, node: Node, attribute: Attribute) -> str:
        variable = node.id, attribute
        label = next((label for label in node.labels if label.attribute == attribute), None)
        part: Part | None = next((fact for fact in node.given if fact.attribute == attribute), None)
        title = f"{label.name if label else ''} {attribute.replace('_', ' ')}".strip()
        if isinstance(part, Given):
            value = span(_kind(part), self._amount(variable, part.unit, part))
        else:
            found = self._amount(variable, label.unit if label else "")
            value = span("found goal" if variable in self.asked else "found", found)
        if goal := self.asked.get(variable):
            title += " · goal" if len(_variables(goal)) == 1 else " · for the goal"
            part = part or goal
        return f"<span {self._reachable('cell', part)}>{span('note', title)}{value}</span>"

    def _amount(self, variable: Variable, unit: str, given: Given | None = None) -> str:
        if (value := given.value if given else self.values.get(variable)) is None:
            return "?"
        return spell(value, "clock") if unit == "时刻" else f"{spell(value)} {unit}".strip()

    def _variable(self, variable: Variable) -> str:
        """A variable in the problem's own words: "total of 第一天 (the first day)"."""
        node = self.nodes[variable[0]]
        words, start = self.graph.words(node.span), node.span[0] if node.span else 0
        if node.kind == "event" and node.parent:  # its words may begin with its agent's
            own = words.removeprefix(self.graph.words(self.nodes[node.parent].span)) or words
            words, start = own, start + len(words) - len(own)
        whole = [(fact.span[0] - start, fact.span[1] - start) for fact in node.given]
        name = span(node.kind, shorten(words, NAME_LENGTH, whole) or node.kind) + span(
            "tag", node.id
        )
        key = self.marks[node].key if node in self.marks else ""
        attribute = escape(variable[1].replace("_", " "))
        return f"{attribute} of <span {classes(f'name {key}')}>{name}</span>"

    def _row(self, label: str, part: Part | None, origin: str, meaning: str, formally: str) -> str:
        return (
            f"<div {self._reachable('row', part)}>{span('label', label)}<span>{origin}</span>"
            f"<span>{meaning}{span('formal', formally)}</span></div>"
        )

    def relations(self, stated: bool) -> str:
        rows = []
        for part, tag in self.tags.items():
            if isinstance(part, Relation) and bool(part.span) == stated:
                origin = span("relation", self.graph.words(part.span)) or escape(part.source)
                rows.append(self._row(tag, part, origin, self.writer.relation(part), str(part)))
        return "".join(rows)

    def law(self, law: Law) -> str:
        origin = escape(law.statement) + " " + span("law", self.graph.words(law.span))
        formula = write(law.rhs, lambda term: self.writer.term(term, bound=True))
        meaning = f"{self.writer.term(law.lhs)} = {formula}"
        return self._row(self.tags[law], law, origin, meaning, f"{law.frame}: {law.gloss}")

    def goal(self, goal: Goal) -> str:
        origin = span("goal", self.graph.words(goal.span))
        return self._row(self.tags.get(goal, "?"), goal, origin, self.writer.goal(goal), str(goal))

    def steps(self, steps: Iterable[Step]) -> str:
        parts = {mark.span: part for part, mark in self.marks.items()}
        return "".join(
            self._row(
                str(n), s.span and parts.get(s.span), escape(s.words), escape(s.equation), s.why
            )
            for n, s in enumerate(steps, start=1)
        )


def _kind(fact: Given) -> str:
    return fact.attribute if fact.attribute in ATTRIBUTES else "given"


def _variables(goal: Goal) -> set[Variable]:
    return {variable for term in terms((), goal) for variable, _ in signed(term)}
