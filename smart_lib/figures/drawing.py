"""Draw a result as a worked solution that a teacher could follow.

The drawing is HTML and CSS with no script, so it shows in a notebook, in the book and from a
saved file. Whatever comes from a problem or a result passes through `escape`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from html import escape
from importlib.resources import files
from itertools import pairwise

from smart_lib.result import Result
from smart_lib.situation.equations import Variable, signed, terms
from smart_lib.situation.formulas import Writer
from smart_lib.situation.graph import (
    ATTRIBUTES,
    Attribute,
    Graph,
    Node,
    Relation,
    Span,
    Step,
    Term,
    spell,
)
from smart_lib.situation.solving import solve_graph

Values = dict[Variable, Fraction]

KINDS = ("world", "agent", "event", *ATTRIBUTES, "relation", "goal")
LONGEST_TEXT = 2000  # a row that was refused for its length is not worth showing whole
NAME_LENGTH = 5  # characters of a node's words that stand for it in an equation


@dataclass(frozen=True, slots=True)
class Mark:
    """Words of the problem that play a part in its graph."""

    span: Span
    kind: str  # one of KINDS
    tag: str = ""  # the name that the rest of the drawing knows it by: e1, R2


@cache
def asset(name: str) -> str:
    """The text of a packaged style sheet, script or template."""
    return (files("smart_lib.figures") / "assets" / name).read_text(encoding="utf-8")


def result_html(result: Result) -> str:
    """One result as a fragment that brings its own style."""
    return f"<style>{asset('drawing.css')}</style>{unstyled_html(result)}"


def page_html(results: Iterable[Result]) -> str:
    """A whole page of worked solutions."""
    return "".join(page_parts(results))


def page_parts(results: Iterable[Result]) -> Iterator[str]:
    """The same page a piece at a time, holding only one result in memory."""
    yield (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        "<title>Worked solutions</title>"
        f"<style>{asset('page.css')}{asset('drawing.css')}</style></head>"
        "<body><h1>Worked solutions</h1>\n"
    )
    for result in results:
        yield unstyled_html(result) + "\n"
    yield "</body></html>\n"


def unstyled_html(result: Result) -> str:
    """One result, for a page that already has drawing.css."""
    name = "Problem" if result.id is None else f"Problem {result.id}"
    others = "".join(
        f"<details><summary>Reading {rank}: {_answer(other)} {_credit(other)}</summary>"
        f"{_reading(other)}</details>"
        for rank, other in enumerate(result.alternatives, start=2 if result.graph else 1)
    )
    body = _reading(result, name) + _section("Other readings", others)
    # The last two classes keep MathJax away from dollar signs in the text.
    return f'<div class="smart tex2jax_ignore mathjax_ignore">{body}</div>'


def _reading(result: Result, name: str = "Problem") -> str:
    graph = result.graph
    if graph is None:
        text = result.text[:LONGEST_TEXT] + "…" * (len(result.text) > LONGEST_TEXT)
        return _section(name, _passage(text, [])) + _verdict(result)
    stated = [(tag, r) for tag, r in _tagged(graph) if r.span]
    unsaid = [(tag, r) for tag, r in _tagged(graph) if not r.span]
    values = solve_graph(graph).values if result.status == "solved" else {}
    return "".join(
        (
            _section(name, _passage(graph.text, _marks(graph))),
            _verdict(result),
            _section("Situation", _tree(graph, values)),
            _section("Relations stated in the text", _relations(graph, stated)),
            _section("Relations from common sense", _relations(graph, unsaid)),
            _section("Goal", _goal(graph)),
            _section("Steps", _steps(result.steps)),
        )
    )


def _section(title: str, body: str) -> str:
    return body and f'<div class="sm-title">{escape(title)}</div>{body}'


def _span(kinds: str, text: str) -> str:
    """Escaped `text` in the styles of `kinds`, or nothing if there is no text."""
    classes = " ".join(f"sm-{kind}" for kind in kinds.split())
    return text and f'<span class="{escape(classes)}">{escape(text)}</span>'


def _answer(result: Result) -> str:
    return f"<b>{escape(result.display or '')} {escape(result.unit or '')}</b>"


def _credit(result: Result) -> str:
    sure = "" if result.confidence is None else f", confidence {result.confidence:.0%}"
    return _span("note", f"model {result.model}{sure}")


def _verdict(result: Result) -> str:
    if result.status == "solved":
        return f'<div class="sm-verdict">Answer: {_answer(result)} {_credit(result)}</div>'
    verdict = "Not solved." if result.status == "unsolved" else "Could not be read."
    reason = escape(result.reason or "")
    return f'<div class="sm-verdict sm-refused"><b>{verdict}</b> {reason} {_credit(result)}</div>'


def _tagged(graph: Graph) -> list[tuple[str, Relation]]:
    """The relations as R1, R2, ...: first those stated, in the order of the text."""
    ordered = sorted(graph.relations, key=lambda relation: (not relation.span, relation.span))
    return [(f"R{number}", relation) for number, relation in enumerate(ordered, start=1)]


def _marks(graph: Graph) -> list[Mark]:
    marks = [Mark(node.span, node.kind, node.id) for node in graph.nodes if node.span]
    marks += [Mark(given.span, given.attribute) for node in graph.nodes for given in node.given]
    marks += [Mark(graph.goal.span, "goal")] if graph.goal.span else []
    return marks + [Mark(r.span, "relation", tag) for tag, r in _tagged(graph) if r.span]


def _passage(text: str, marks: list[Mark]) -> str:
    """The text, cut wherever a mark starts or ends, because marks nest and overlap.

    Nodes colour the letters, attributes the background and relations the underline,
    so one character can show all three.
    """
    if not text:
        return ""
    pieces = []
    for start, end in pairwise(sorted({0, len(text), *(i for m in marks for i in m.span)})):
        over = [mark for mark in marks if mark.span[0] <= start and end <= mark.span[1]]
        kinds = " ".join(dict.fromkeys(mark.kind for mark in over))
        pieces.append(_span(kinds, text[start:end]) if over else escape(text[start:end]))
        pieces += [_span(f"tag {m.kind}", m.tag) for m in over if m.span[1] == end]
    used = {mark.kind for mark in marks}
    legend = " ".join(_span(kind, kind) for kind in KINDS if kind in used)
    return f'<div class="sm-text" lang="zh-Hans">{"".join(pieces)}</div>' + (
        legend and f'<div class="sm-legend">{legend}</div>'
    )


def _tree(graph: Graph, values: Values) -> str:
    def branch(node: Node) -> str:
        cells = [_cell(graph, values, node, attribute) for attribute in ATTRIBUTES]
        if all(cells):
            cells = [cells[0], _span("sign", "×"), cells[1], _span("sign", "="), cells[2]]
        children = "".join(map(branch, graph.children(node.id)))
        return (
            f'<div class="sm-branch"><div class="sm-card sm-{escape(node.kind)}-card">'
            f"{_span('note', f'{node.kind.title()} {node.id}')} "
            f"{_span(node.kind, graph.words(node.span))}"
            f'<div class="sm-cells">{"".join(cells)}</div></div>'
            + (children and f'<div class="sm-children">{children}</div>')
            + "</div>"
        )

    key = _span("note", "Values in dashed boxes are unknowns; the text gives the others.")
    return f'<div class="sm-tree">{branch(graph.nodes[0])}</div>{key}'


def _cell(graph: Graph, values: Values, node: Node, attribute: Attribute) -> str:
    """One attribute of a node, or nothing if the problem has no use for it."""
    variable = node.id, attribute
    asked = _variables(terms((), graph.goal))
    if given := next((given for given in node.given if given.attribute == attribute), None):
        value = _span(attribute, f"{spell(given.value)} {given.unit}")
    elif variable in _variables(terms(graph.relations, graph.goal)):
        kinds = "found goal" if variable in asked else "found"
        value = _span(kinds, spell(values[variable]) if variable in values else "?")
    else:
        return ""
    role = "goal" if len(asked) == 1 else "for the goal"
    label = f"{attribute} · {role}" if variable in asked else attribute
    return f'<span class="sm-cell">{_span("note", label)}{value}</span>'


def _variables(mentioned: Iterable[Term]) -> set[Variable]:
    return {variable for term in mentioned for variable, _ in signed(term)}


def _name(graph: Graph, node_id: str) -> str:
    """A node by its first words and its id. An event's words can fill several clauses."""
    nodes = {node.id: node for node in graph.nodes}
    node = nodes[node_id]
    words = graph.words(node.span)
    if node.kind == "event" and node.parent:
        words = words.removeprefix(graph.words(nodes[node.parent].span)) or words
    if len(words) > NAME_LENGTH + 1:
        words = words[:NAME_LENGTH] + "…"
    name = _span(node.kind, words or node.kind) + _span(f"tag {node.kind}", node.id)
    return f'<span class="sm-name">{name}</span>'


def _writer(graph: Graph) -> Writer:
    """Writes formulas in the problem's own words: "total of 第一天 (the first day)"."""
    return Writer(lambda variable: f"{escape(variable[1])} of {_name(graph, variable[0])}")


def _row(label: str, origin: str, meaning: str, formally: str) -> str:
    return (
        f'<div class="sm-row"><span class="sm-label">{label}</span><span>{origin}</span>'
        f"<span>{meaning}{_span('formal', formally)}</span></div>"
    )


def _relations(graph: Graph, relations: list[tuple[str, Relation]]) -> str:
    return "".join(
        _row(
            tag,
            _span("relation", graph.words(relation.span)) or escape(relation.source),
            _writer(graph).relation(relation),
            str(relation),
        )
        for tag, relation in relations
    )


def _goal(graph: Graph) -> str:
    goal = graph.goal
    return _row("?", _span("goal", graph.words(goal.span)), _writer(graph).goal(goal), str(goal))


def _steps(steps: Iterable[Step]) -> str:
    return "".join(
        _row(str(number), escape(step.words), escape(step.equation), step.why)
        for number, step in enumerate(steps, start=1)
    )
