"""A teacher's page of solutions: the count, a linked list, then each solution, ready to print."""

from collections import Counter
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from smart_lib.figures.drawing import answer_of, stylesheet, unstyled_html
from smart_lib.figures.markup import asset, classes, opening, shorten, span
from smart_lib.files.rows import YOUR_ANSWER
from smart_lib.files.writing import Rows, write_text
from smart_lib.result import Result

TITLE = "解答 Worked solutions"
AGREES = "agrees"  # beside YOUR_ANSWER, in a row from a file that has the teacher's key
GLIMPSE = 30  # characters of a problem or of her answer in the list
COUNTS = {
    "solved": ("已解出", "solved"),
    "unsolved": ("未解出", "not solved"),
    "agrees": ("与您的答案一致", "agree with yours"),
    "differs": ("与您的答案不一致", "differ from yours"),
}
# The style sheet prints only the solution whose button is chosen, while there is one.
_PRINT = """<button onclick="this.classList.add('sm-chosen'); print()">打印此题 Print</button>"""
_BODY = """<body onafterprint="document.querySelector('.sm-chosen')?.removeAttribute('class')">"""

Row = dict[str, Any]


def write_solutions(rows: Rows, path: Path) -> None:
    """Write the page for results in their JSON form. `rows` is gone through twice."""
    write_text(page_parts(rows), path)


def page_parts(rows: Rows) -> Iterator[str]:
    """The page a piece at a time, holding only the list and one result in memory."""
    counts: Counter[str] = Counter()
    entries = []
    for place, row in enumerate(rows, start=1):
        counts.update(_outcomes(row))
        entries.append(_entry(place, row))
    yield opening(TITLE, stylesheet() + asset("solutions.css"))
    yield f"{_BODY}<header><h1>{TITLE}</h1>{_count(len(entries), counts)}"
    if len(entries) > 1:
        yield f'<nav id="list"><ol>{"".join(entries)}</ol></nav>'
    yield "</header>\n"
    for place, row in enumerate(rows, start=1):
        back = '<a href="#list">目录 List</a>' * (len(entries) > 1)
        heading = f"<span {classes('tools')}>{back}{_PRINT}</span>{_number(place, row)}"
        drawing = unstyled_html(Result.from_json(row), heading=heading, remark=_key(row), fold=True)
        yield f'<article id="problem-{place}">{drawing}</article>\n'
    yield "</body></html>\n"


def _outcomes(row: Row) -> Iterator[str]:
    yield "solved" if row["status"] == "solved" else "unsolved"
    if row.get(AGREES) is not None:
        yield "agrees" if row[AGREES] else "differs"


def _count(total: int, counts: Counter[str]) -> str:
    shown = [(counts[name], *words) for name, words in COUNTS.items() if counts[name]]
    chinese = "，".join(f"{words} {count:,} 题" for count, words, _ in shown)
    english = ", ".join(f"{count:,} {words}" for count, _, words in shown)
    problems = "problem" if total == 1 else "problems"
    return (
        f"<p>共 {total:,} 题：{chinese}。"
        f'<span {classes("gloss")} lang="en">{total:,} {problems}: {english}.</span></p>'
    )


def _number(place: int, row: Row) -> str:
    return span("number", shorten(str(place if row.get("id") is None else row["id"]), GLIMPSE))


def _entry(place: int, row: Row) -> str:
    result = Result.from_json(row | {"graph": None, "steps": [], "alternatives": []})
    answer = answer_of(result) if result.working or result.status == "solved" else ""
    marks = span("answer", answer) + span("flag", "未解出 not solved" * (result.status != "solved"))
    if row.get(AGREES) is not None:
        theirs = f"✗ 您的答案 {shorten(row[YOUR_ANSWER], GLIMPSE)}"
        marks += span("agrees", "✓") if row[AGREES] else span("flag", theirs)
    glimpse = shorten(result.text[: 3 * GLIMPSE], GLIMPSE)
    link = _number(place, row) + span("glimpse", glimpse) + marks
    return f'<li><a href="#problem-{place}">{link}</a></li>'


def _key(row: Row) -> str:
    """The teacher's own answer, and whether ours agrees."""
    if row.get(YOUR_ANSWER) is None:
        return ""
    verdicts = {True: span("agrees", "✓ 一致 agrees"), False: span("flag", "✗ 不一致 differs")}
    theirs = f"您的答案 Yours: <b>{escape(row[YOUR_ANSWER])}</b> {verdicts.get(row[AGREES], '')}"
    return f"<span {classes('yours')}>{theirs}</span>"
