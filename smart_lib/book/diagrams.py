"""The book's diagrams, as rows of boxes. They are HTML, so they take the page's theme and width."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Literal


@dataclass(frozen=True, slots=True)
class Box:
    """Something that flows ("data"), or a step that is written by "rule" or "learned"."""

    title: str
    note: str = ""
    kind: Literal["data", "rule", "learned"] = "rule"


@dataclass(frozen=True, slots=True)
class Loop:
    """Rows that are gone through again, for as long as `until` says."""

    rows: "Diagram"
    until: str


Diagram = Sequence[Box | tuple[Box, ...] | Loop]  # from the top down; a tuple stands side by side

SMART: Diagram = (
    Box("The story", "A car covers 217 km in 3.5 hours. At this speed…", "data"),
    (
        Box("Tag the nodes", "The route, the car, two drives", "learned"),
        Box("Tag the attributes", "217 km is a total, 3.5 hours an amount", "learned"),
    ),
    Box("Link them", "Which number belongs to which drive, and which drive to whom"),
    (
        Box("Keyword rules", "“At this speed” makes two rates equal"),
        Box("Seq2Seq", "Writes the relations that the keywords miss", "learned"),
    ),
    Box("The parse graph", "Nodes, attributes, relations and a goal", "data"),
    Box("Solve", "The graph's equations, in exact fractions"),
)
NER: Diagram = (
    Box("Characters", "行 · 3 · 小 · 时 (goes for 3 hours)", "data"),
    Box("BERT", "A vector for each character, which knows its context", "learned"),
    Box("Bi-LSTM", "Only where BERT is frozen: it makes up for the lack of fine-tuning", "learned"),
    (
        Box("Attribute tagger", "One row of tags for RATE, AMOUNT and TOTAL", "learned"),
        Box("Node tagger", "A row each for WORLD, AGENT, EVENT and REL, which nest", "learned"),
    ),
    Box("BIOS tags", "O · B-AMOUNT · I-AMOUNT · I-AMOUNT", "data"),
)
SEQ2SEQ: Diagram = (
    (
        Box("One relation's words", "照这样的速度 (at this speed)", "data"),
        Box("The graph so far", "Its nodes and attributes, each with a symbol", "data"),
    ),
    Box("Bi-LSTM encoder", "A vector for each word and each symbol", "learned"),
    Loop(
        (
            Box("LSTM decoder", "Attends to the input, given what it has written", "learned"),
            (
                Box("Write a sign", "= + − × ÷, a bracket or a constant", "learned"),
                Box("Or point at a symbol", "Any that the input has", "learned"),
            ),
        ),
        until="until it ends",
    ),
    Box("One equation", "The second drive's rate = the first's", "data"),
)
LOOP: Diagram = (
    Box("Problems and their answers", "No graphs, and no equations", "data"),
    Box("The initial parser", "Tries every problem. Is its answer the right one?"),
    Loop(
        (
            (
                Box("Success buffer", "Right: the problem, with its graph", "data"),
                Box("Failure buffer", "Wrong: the problem alone", "data"),
            ),
            Box("Train", "The taggers and Seq2Seq learn from the successes' graphs", "learned"),
            Box("Parse the failures again", "Those that are now right move over", "learned"),
        ),
        until="until they settle",
    ),
    Box("The trained parser", "The networks of the last round", "data"),
)
RANKER: Diagram = (
    Box("The story", "With every digit hidden", "data"),
    Box("BERT, frozen", "A vector for each character", "learned"),
    (
        Box("Ranker", "Scores each choice of the search, from the words it connects", "learned"),
        Box("Voter", "Works the problem as plain arithmetic, a step at a time", "learned"),
    ),
    Box("Search", "Builds graphs, best first. The votes reorder their answers"),
    Box("The likeliest graph", "With its answer and a confidence", "data"),
)
WAY: Diagram = (
    Box("Text", "As it was typed or pasted", "data"),
    Box("Read", "Exact numbers with their units, each tied to its characters"),
    Box("Questions", "One part for each thing that is asked"),
    Box("Outline", "Tagged spans, and one statement for each number"),
    (
        Box("Grammar search", "The paper's events and relations, scored by the ranker", "learned"),
        Box("Frames", "Shapes and other situations with laws of their own"),
        Box("Voter", "Plain arithmetic, a step at a time", "learned"),
    ),
    Box("Pool", "One confidence for each answer. Under the threshold, a refusal", "learned"),
    Box("Graph", "The situation model of the likeliest answer", "data"),
    Box("Solve", "The graph's equations, exactly"),
    Box("Working", "The lines that a pupil would write, with their reasons", "data"),
)


def to_html(diagram: Diagram) -> str:
    """The diagram with its style sheet, which a notebook outside the book needs too."""
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return f'<style>{style}</style><div class="flow">{"".join(_rows(diagram))}</div>'


def _rows(diagram: Diagram) -> Iterator[str]:
    for row in diagram:
        if isinstance(row, Loop):
            until = f'<div class="flow-until">{escape(row.until)}</div>'
            yield f'<div class="flow-loop"><div>{"".join(_rows(row.rows))}</div>{until}</div>'
        else:
            boxes = row if isinstance(row, tuple) else (row,)
            yield f'<div class="flow-row">{"".join(map(_box, boxes))}</div>'


def _box(box: Box) -> str:
    badge = " <small>learned</small>" * (box.kind == "learned")
    words = f"<b>{escape(box.title)}</b>{badge} <span>{escape(box.note)}</span>"
    return f'<div class="flow-box flow-{box.kind}">{words}</div>'
