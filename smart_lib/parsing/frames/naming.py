"""The words that name each node: its frame's cue, and the thing in the story that has it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from smart_lib.parsing.frames.constructions import NEW, RATE
from smart_lib.parsing.frames.frame import OWN, Frame
from smart_lib.parsing.frames.mentions import Problem
from smart_lib.parsing.frames.places import LISTING, Cue, Place
from smart_lib.parsing.frames.readings import Reading, Thing
from smart_lib.situation.graph import Span

# A noun is a short run of characters with no numeral, no name of a size and no common verb.
_NO_NOUN = (
    "[一二两三四五六七八九十的是为有和与在把将用从这它其长宽高深厚占围铺做剪切削锻熔铸拼倒放沿绕"
    "需要"
    "可能每多共跑了被按给去就如若则时后里内中上向最某]|底面|周长|边长|棱长|半径|直径|[面体容]积"
    "|[侧表]面|[上下]底"
    "|底[边是0-9]|至少|直角|等[腰边]|横截|完全|浸|改|形状|[正方圆梯][方形柱锥]"
)
_CHARACTER = f"(?:(?!{_NO_NOUN})[一-鿿])"
_AFTER = re.compile(
    f"(?:[形体型状]|形状)?的?({_CHARACTER}{{2,6}}?|[地田纸布板桶盒])(?!{_CHARACTER})"
)
_BEFORE = re.compile(
    f"(?:^|[,.;的]|[一某这该每][个块张根只条间座种台辆面本片堆段节])({_CHARACTER}{{2,6}})(?:的"
    "|是一个|是|呈|,)?$"
)
_PERSON = re.compile(
    "(?<![最较大缩])小(?![时数组路于船段的和朋])[一-鿿]|[张王李赵刘陈杨周何]?(?:叔叔|阿姨|爷爷"
    "|奶奶|伯伯|老师|师傅)"
    "|爸爸|妈妈|同学们|小朋友"
)
_BATCH = re.compile(f"(?<=一[袋盒筐箱堆批包笔些]){_CHARACTER}{{1,3}}(?=[,0-9])")  # a bag of sweets
_LIST_END = re.compile(f"(?:{LISTING}|[0-9.a-z]|[分厘毫千]?米)*的")


class Name(NamedTuple):
    """圆形花坛 (a round flower bed): the agent is 花坛, and its event is 圆形."""

    agent: Span | None
    event: Span | None


def names_of(problem: Problem, cues: Sequence[Cue], reading: Reading) -> dict[Thing, Name]:
    """Name each thing. A change, or whatever is done with a shape, has the agent of that shape."""
    names = {thing: _name(problem, cues, reading, thing) for thing in reading.things}
    for equation in reading.equations:
        own = equation.things[OWN]
        for part, other in equation.things.items():
            if part == NEW and other.changed and equation.match:
                names[other] = Name(names[own].agent, equation.match.span)
            elif names[own].agent is None:
                names[own] = names[own]._replace(agent=names[other].agent)
    return names


def _name(problem: Problem, cues: Sequence[Cue], reading: Reading, thing: Thing) -> Name:
    places = [place for (held, _), place in reading.filled.items() if held == thing]
    if thing.frame.name == RATE:
        rate = reading.filled[thing, "rate"].mention
        start, end = problem.clause(rate)
        return Name(None, (max(start, problem.passage.text.find("每", start, end)), end))
    start = places[0].match.span[0] if places else len(problem.passage.text)
    cued = [match.span for cue in cues if cue.frame is thing.frame for match in cue.names]
    cue = min(cued, key=lambda span: abs(span[0] - start), default=None)
    if thing.frame.parts:
        return Name(None, problem.clause(places[0].mention) if places else cue)
    if not thing.frame.sizes:
        return _story(problem, thing.frame, cue, places)
    nouns = [m.span for c in cues if c.frame.sizes for m in c.names if m.span[0] < start]
    text = problem.passage.text
    agent = (
        _beside(text, cue) or _beside_sizes(text, places) or _beside(text, max(nouns, default=None))
    )
    return Name(agent or cue, cue or agent)


def _story(problem: Problem, frame: Frame, cue: Span | None, places: Sequence[Place]) -> Name:
    """The event is the first clause of facts that the cue touches."""
    told = [problem.clause(place.mention) for place in places if place.mention.value is not None]
    cued = (span for span in told if cue and span[0] < cue[1] and cue[0] < span[1])
    about = min((match.span for match in problem.view().find(frame.about)), default=None)
    text = problem.passage.text
    found = frame.cues and (_PERSON.search(text) or _BATCH.search(text))
    return Name(about or (found.span() if found else None), next(cued, told[0] if told else cue))


def _beside(text: str, cue: Span | None) -> Span | None:
    """The noun after a shape's name, or else before it."""
    found = cue and (_AFTER.match(text, cue[1]) or _BEFORE.search(text, 0, cue[0]))
    return found.span(1) if found else None


def _beside_sizes(text: str, places: Sequence[Place]) -> Span | None:
    """The noun that a list of sizes leads up to, or else the one before the list."""
    if not places:
        return None
    sizes = _LIST_END.match(text, places[0].mention.span[1])
    found = _AFTER.match(text, sizes.end()) if sizes else None
    found = found or _BEFORE.search(text, 0, places[0].match.span[0])
    return found.span(1) if found else None
