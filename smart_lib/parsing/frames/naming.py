"""The words that name each node: its frame's cue, and the thing in the story that has it."""

import re
from collections.abc import Sequence

from smart_lib.parsing.frames.constructions import RATE
from smart_lib.parsing.frames.frame import OWN
from smart_lib.parsing.frames.mentions import Problem
from smart_lib.parsing.frames.places import Cue, Place
from smart_lib.parsing.frames.readings import Reading, Thing
from smart_lib.situation.graph import Span

# A noun is a short run of characters, none of which is a numeral, a size or a common verb.
_NOUN = (
    "(?:(?![一二两三四五六七八九十的是为有和与在把将用从中里内上下后个块张根只条间座种这它其"
    "长宽高深底周边棱半直面体容侧表占围铺做剪切削锻熔铸拼装倒放沿绕需要可能每多共跑走成了形状])[一-鿿])"
)
_AFTER = re.compile(f"[形体]?状?的?({_NOUN}{{1,5}})")
_BEFORE = re.compile(f"({_NOUN}{{2,5}})(?:的|是一个|是|,)?$")


def names_of(
    problem: Problem, cues: Sequence[Cue], reading: Reading
) -> dict[Thing, tuple[Span | None, Span | None]]:
    """For each thing, the span of its agent (花坛, the flower bed) and its own (圆形, round)."""
    names: dict[Thing, tuple[Span | None, Span | None]] = {}
    for thing in reading.things:
        places = [place for (t, _), place in reading.filled.items() if t == thing]
        start = places[0].match.span[0] if places else 0
        nouns = [match.span for cue in cues if cue.frame is thing.frame for match in cue.names]
        span = min(nouns, key=lambda noun: abs(noun[0] - start), default=None)
        if thing.frame.name == RATE:
            span = problem.clause(reading.filled[thing, "rate"].mention)
        agent = _agent(problem.passage.text, span, places) if thing.frame.sizes else None
        names[thing] = agent or span if thing.frame.sizes else None, span or agent
    for equation in reading.equations:  # what is done with a shape goes with that shape
        own = equation.things[OWN]
        for other in equation.things.values():
            if other.changed and not own.changed and other.frame is own.frame:
                names[other] = (
                    names[own][0],
                    equation.match.span if equation.match else names[other][1],
                )
            elif names[own][0] is None:
                names[own] = names[other][0], names[own][1]
    return names


def _agent(text: str, cue: Span | None, places: Sequence[Place]) -> Span | None:
    if cue:
        found = _AFTER.match(text, cue[1]) or _BEFORE.search(text, 0, cue[0])
    elif places:
        ends = (
            place.match.span[1] for place in places if text.startswith("的", place.match.span[1])
        )
        found = _AFTER.match(text, next(ends, len(text))) or _BEFORE.search(
            text, 0, places[0].match.span[0]
        )
    else:
        return None
    return found.span(1) if found else None
