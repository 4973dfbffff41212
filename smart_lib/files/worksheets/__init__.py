"""Worksheets as teachers type or paste them.

A line that could be read in two ways, with different numbers, spoils its own problem: that row
says why, and the rest go on.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

from smart_lib.files.rows import MAX_ROW, TOO_LONG, Line, Row, Warn
from smart_lib.files.worksheets.gathering import Draft, Gatherer
from smart_lib.files.worksheets.lines import Marker, count_numbers, is_title, names_a_paper
from smart_lib.files.worksheets.style import Style

# Where a stacked fraction stood: a gap, its bar, or a clause that stops short.
_HOLE = re.compile(r"[的了去占]\s*[，,。．]|[一-鿿][-—–―─\s]+[一-鿿，,。]")
_POINTS_TO = re.compile(r"[如下上左右见看][图表]|[图表]中")  # as in the picture, in the table


def plain_rows(
    lines: Iterable[Line], head: Sequence[Line], warn: Warn, unit: str = "line"
) -> Iterator[Row]:
    """The problems in `lines`, whose style is judged from the first few, `head`."""
    style = Style.of(head)
    problems = _only_problems(Gatherer(style, unit).problems(lines, warn), style, unit, warn)
    for problem, following in pairwise(chain(problems, [Draft(0, "")])):
        if len(problem.text) > MAX_ROW:
            yield Row(problem.line, error=TOO_LONG, counted_in=unit)
            continue
        cells = {"id": problem.marker and problem.marker.number, "text": problem.text}
        cells |= {"answer": problem.answer} if problem.answer and not problem.parts else {}
        doubt = problem.doubt or _doubt(problem, following.marker, style, unit)
        yield Row(problem.line, cells, doubt, counted_in=unit)


def _only_problems(
    gathered: Iterable[Draft], style: Style, unit: str, warn: Warn
) -> Iterator[Draft]:
    started = False
    for problem in gathered:
        if _is_furniture(problem, style, started):
            warn(f"Took {unit} {problem.line} for a title: {problem.text!r}.")
        elif problem.asks or not problem.in_key:
            started = True
            yield problem


def _is_furniture(problem: Draft, style: Style, started: bool) -> bool:
    """Whether gathered text is a title or an instruction after all."""
    if problem.marker or problem.asks or not style.asks or len(problem.text) > MAX_ROW:
        return False
    if is_title(problem.text):
        return not started or style.numbered or style.paragraphs or names_a_paper(problem.text)
    return style.numbered and (names_a_paper(problem.text) or not count_numbers(problem.text))


def _doubt(problem: Draft, following: Marker | None, style: Style, unit: str) -> str | None:
    """What may be amiss with a problem, in the light of its neighbours."""
    if problem.stray and (_HOLE.search(problem.text) or _POINTS_TO.search(problem.text)):
        return f"the number or picture at {unit} {problem.stray} may belong to it. Type it in"
    if not (marker := problem.marker) or not marker.may_be_decimal:
        return None
    step = following.number - marker.number if following else None
    if step == 1 or (problem.in_turn and style.tight and step != 0):
        return None
    return (
        f"{marker.typed + problem.text[:4]!r} may start with a decimal or with the problem's "
        f"number. Put a space after the number, as in '{marker.number}. '"
    )
