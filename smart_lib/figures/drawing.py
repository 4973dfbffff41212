"""Draw a result: a pupil's working and picture first, then the parse graph behind them.

The drawing is HTML and CSS with no script, so it shows in a notebook, in the book and from a
saved file. Whatever comes from a problem or a result passes through `escape`.
"""

from html import escape

from smart_lib.figures.markup import asset, box, classes, span, stacked
from smart_lib.figures.parse_graph import LIGHTING, graph_html
from smart_lib.figures.pictures import picture
from smart_lib.result import Answer, Result
from smart_lib.situation.graph import Graph
from smart_lib.tutor.lines import Line
from smart_lib.tutor.reasons import gloss
from smart_lib.tutor.working import explain

LONGEST_TEXT = 2000  # a row that was refused for its length is not worth showing whole
BY_THE_VOTER = "算式由模型直接给出，请核对。 Proposed by the voter: check the working."


def stylesheet() -> str:
    """What `unstyled_html` needs."""
    return asset("drawing.css") + LIGHTING


def result_html(result: Result) -> str:
    """One result as a fragment that brings its own style."""
    return f"<style>{stylesheet()}</style>{unstyled_html(result)}"


def unstyled_html(
    result: Result, *, heading: str = "", remark: str = "", fold: bool = False
) -> str:
    """One result. `heading` and `remark` are HTML to go before its text and after its answer."""
    text = result.text[:LONGEST_TEXT] + "…" * (len(result.text) > LONGEST_TEXT)
    heading = heading or span("number", "" if result.id is None else str(result.id))
    parts = [box("problem", heading + stacked(text)), _solution(result), _verdict(result, remark)]
    if result.graph:
        graph = graph_html(result.graph, result.steps)
        parts.append(_details("情境模型 Parse graph", graph, shown=not fold))
    for rank, other in enumerate(result.alternatives, start=2 if result.graph else 1):
        summary = f"Reading {rank}: <b>{escape(answer_of(other))}</b> {_credit(other)}"
        graph = graph_html(other.graph, other.steps) if other.graph else ""
        parts.append(_details(summary, _solution(other) + graph, shown=False))
    # The last two classes keep MathJax away from dollar signs in the text.
    return f'<div class="smart tex2jax_ignore mathjax_ignore" lang="zh-Hans">{"".join(parts)}</div>'


def answer_of(result: Result) -> str:
    """The answers to all that was asked, with their units. A dash stands for one that is not."""
    answers: tuple[Answer | Result, ...] = result.answers or (result,)
    return "；".join(
        f"{each.display} {each.unit or ''}".strip() if each.display else "—" for each in answers
    )


def _details(summary: str, body: str, shown: bool) -> str:
    return f"<details{' open' * shown}><summary>{summary}</summary>{body}</details>"


def _solution(result: Result) -> str:
    """A result that was stored without its working gets one from its graph."""
    graph = result.graph
    if not (graph and graph.text and (result.working or result.status == "solved")):
        return ""
    working = explain(graph)
    rows = [_line(line, graph) for line in result.working or working.lines]
    if working.summary:
        cells = f"<span>综合算式{_gloss('in one expression')}</span>", _cell("sum", working.summary)
        rows.append(box("line combined", "".join(cells)))
    sentence = box("sentence", stacked(result.sentence or working.sentence))
    return box(
        "solution", box("working", "".join(rows) + sentence) + box("picture", picture(graph))
    )


def _line(line: Line, graph: Graph) -> str:
    why = f"<span {classes('why')}>{escape(line.why)}{_gloss(gloss(line.why, graph))}</span>"
    return box("line", _cell("finds", line.finds) + _cell("sum", line.line) + why)


def _cell(kind: str, text: str) -> str:
    return f"<span {classes(kind)}>{stacked(text)}</span>"


def _gloss(english: str) -> str:
    return f'<span {classes("gloss")} lang="en">{escape(english)}</span>'


def _credit(result: Result) -> str:
    sure = "" if result.confidence is None else f", confidence {result.confidence:.0%}"
    return span("note credit", f"model {result.model}{sure}")


def _verdict(result: Result, remark: str) -> str:
    """The answers, then the reason for each that is missing."""
    missing = [each for each in result.answers if each.reason and len(result.answers) > 1]
    reasons = [
        f"{result.text[slice(*each.span)] if each.span else ''}: {each.reason}" for each in missing
    ]
    if result.display or any(each.display for each in result.answers):
        verdict = f"答案 Answer: <b>{escape(answer_of(result))}</b>"
    else:
        said = (
            "未解出 Not solved." if result.status == "unsolved" else "无法读取 Could not be read."
        )
        verdict, reasons = f"<b>{said}</b> {escape(result.reason or '')}", []
    if result.graph and result.graph.source == "voter":
        reasons.append(BY_THE_VOTER)
    notes = "".join(box("caution", escape(reason)) for reason in reasons)
    kinds = "verdict" if result.status == "solved" else "verdict refused"
    return box(kinds, f"{verdict} {remark} {_credit(result)}{notes}")
