"""A question that repeats the one before it: 6盒呢 (and six boxes?)."""

import re
from dataclasses import replace

from smart_lib.asking.excerpts import Excerpt
from smart_lib.asking.kinds import clocks_in
from smart_lib.asking.parts import Part
from smart_lib.situation.graph import Span
from smart_lib.text.units import family

_PREDICATE = "[要需应能可够共]|一共|多少|几"


def spelt_out(echo: Part, before: Part) -> Part:
    """The question before, with what the echo names in place of its like."""
    said = echo.question.sub("^(?:那么?|如果|若|要是)|呢$")
    full, question = replace(echo, kind=before.kind), before.question
    if not (marks := _marks(said)):
        verb = question.search(f"(?<=.)(?:{_PREDICATE}|[有是行占每比的])")
        return replace(full, question=said + question[verb.start() :]) if verb else echo
    for measure, (start, end) in marks.items():
        if not (old := _marks(question).get(measure)):  # it restates a condition
            supposed = (*echo.conditions, "如果" + said + "，")
            return replace(full, conditions=supposed, question=before.question)
        verb = re.search(_PREDICATE, question.text[old[1] :])
        if verb and len(marks) == 1 and said.text[end:] not in question.text:  # it names a thing
            old, end = (old[0], old[1] + verb.start()), len(said)
        question = question.splice(old, said[start:end])
    return replace(full, question=question)


def _marks(words: Excerpt) -> dict[str, Span]:
    """Where the numbers of a phrase stand, by what they measure."""
    if clocks := clocks_in(words + "出发"):
        return {"clock": clocks[0].span()}
    return {family(q.unit) if q.unit else q.form: q.span for q in words.quantities()}
