"""The places that each mention could take in the frames that a text calls for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from smart_lib.parsing.frames.constructions import (
    CONSTRUCTIONS,
    RATED,
    TRIGGERS,
    Construction,
    rate_frame,
)
from smart_lib.parsing.frames.frame import Formula, Frame, Slot
from smart_lib.parsing.frames.measures import fits
from smart_lib.parsing.frames.mentions import Mention, Problem
from smart_lib.parsing.frames.patterns import ASK, GIVEN, NUM, Match, View
from smart_lib.situation.graph import Span

# What may part the sizes of one list, as in 长8米、宽5米 (8 m long, 5 m wide).
LISTING = "[长宽高深厚底面半直径周积是为约都上下棱边内外横截和、,]"
_TO_NOUN = re.compile(
    f"[{GIVEN}{ASK}](?:{LISTING}*{NUM})*[长宽高深厚]?(?:的[^,.;?的{NUM}]{{0,5}})?$"
)


@dataclass(frozen=True, slots=True)
class Cue:
    """A frame that the text calls for, and the words that do."""

    frame: Frame
    names: tuple[Match, ...]
    hints: tuple[Match, ...] = ()


@dataclass(frozen=True, slots=True)
class Place:
    """A mention as one attribute of a frame."""

    mention: Mention
    frame: Frame
    attribute: str
    slot: Slot
    match: Match
    laws: tuple[Formula, ...] = ()  # those of a construction, which brings its own attribute
    cost: int = 0  # how far-fetched it is


def find_cues(view: View, frames: Sequence[Frame]) -> list[Cue]:
    """The frames that the text names or hints at, and those that may be their parts."""
    found = (Cue(f, tuple(view.find(f.cues)), tuple(view.find(f.hints))) for f in frames)
    cues = [c for c in found if (c.names or c.hints) and not any(view.find(c.frame.unless))]
    if any(cue.frame.parts for cue in cues):
        return [Cue(frame, ()) for frame in frames if not frame.cues] + cues
    return cues


def places_of(problem: Problem, mention: Mention, cues: Sequence[Cue]) -> list[Place]:
    """Each frame's best places for `mention`, with their costs."""
    view = problem.view(mention)
    constructed = mention.form != "number" or any(view.find(TRIGGERS))
    places: list[Place] = []
    for frame in (cue.frame for cue in cues):
        found = list(_attributes(view, mention, frame))
        if constructed and frame.sizes:
            found += _constructions(view, mention, frame)
        most = max(map(_precision, found), default=0)
        places += {p.attribute: p for p in found if _precision(p) == most}.values()
    if any(name in cue.frame.attributes for cue in cues for name in RATED):
        places += _rates(problem, mention)
    most = max(map(_precision, places), default=0)
    if most and _is_named(problem, mention, places):
        places = [place for place in places if _precision(place)]
    owner = _owner(view, mention, [c for c in cues if any(p.frame is c.frame for p in places)])
    named = {cue.frame for cue in cues if cue.names}

    def cost(place: Place) -> int:
        if place.attribute == "rate":
            return 3 * (most > 0)  # 每块面积9平方米 (each has an area of 9 m²) is likelier a size
        is_other_shape = place.frame.sizes and place.frame is not owner
        return (_precision(place) < most) + (1 + (place.frame in named) if is_other_shape else 0)

    return [replace(place, cost=cost(place)) for place in places]


def _is_named(problem: Problem, mention: Mention, places: Sequence[Place]) -> bool:
    """A size that has a name, or a question that names what it asks for, is nothing else."""
    if mention.value or mention.per:
        return mention.unit is not None and mention.unit.dimension == "length"
    named = ((place.slot.name, place.match.span[0]) for place in places if place.frame.sizes)
    return any(len(name) > 1 and problem.passage.text.startswith(name, at) for name, at in named)


def _precision(place: Place) -> int:
    return len(place.match.covered)


def _attributes(view: View, mention: Mention, frame: Frame) -> Iterator[Place]:
    """A unit alone can place a mention, but not a rate, nor a number that has no unit."""
    plain = mention.unit and not mention.per
    for attribute, slot in frame.attributes.items():
        if fits(slot.unit, mention) and (mention.unit or not slot.explicit):
            for match in view.find(
                f"{slot.names} ~ # ; {slot.names} 从|由 原来的|原来? # ; {slot.patterns}"
            ):
                if match.covered or plain or mention.form != "number":
                    yield Place(mention, frame, attribute, slot, match)


@cache
def _attributes_by_name(frame: Frame) -> dict[str, str]:
    slots = reversed(list(frame.attributes.items()))
    return {name: attribute for attribute, slot in slots for name in slot.names.split("|")}


def _constructions(view: View, mention: Mention, frame: Frame) -> Iterator[Place]:
    attributes = _attributes_by_name(frame)
    names = "|".join(attributes)
    for row in CONSTRUCTIONS:
        if bool(row.unit) != (mention.form == "number") and (
            not row.unit or fits(row.unit, mention)
        ):
            for match in view.find(row.patterns, names):
                held = {letter: attributes[word] for letter, word in match.named.items()}
                held = held or {"A": mention.unit.dimension if mention.unit else ""}
                if held["A"] not in frame.attributes:
                    continue
                place = _construct(row, mention, frame, match, held)
                if len(set(held.values())) == len(held) and fits(place.slot.unit, mention):
                    yield place


def _construct(
    row: Construction, mention: Mention, frame: Frame, match: Match, held: dict[str, str]
) -> Place:
    attribute, slot = f"{held['A']}_{row.name}", frame.attributes[held["A"]]
    names = {letter: frame.attributes[name].name for letter, name in held.items()}
    laws = tuple(
        Formula(
            law.format(**held, n=attribute, m=f"{held['A']}_multiple"),
            _in_chinese(law.format(**names, n=row.noun, m="倍数")),
        )
        for law in filter(None, row.laws.split(" ; "))
    )
    return Place(mention, frame, attribute, Slot(row.noun, row.unit or slot.unit), match, laws)


def _in_chinese(formula: str) -> str:
    return formula.replace("new.", "现在的").translate(str.maketrans("=+−()", "＝＋－（）", " "))


def _rates(problem: Problem, mention: Mention) -> Iterator[Place]:
    """A rate starts an ordinary event, and any other mention may be its amount or total."""
    for rate in problem.mentions:
        if rate.per and rate.unit and rate.form == "number":
            frame = rate_frame(rate.unit, rate.per, rate.span[0])
            for attribute, slot in frame.attributes.items():
                side = (mention.unit or mention.value is None) and not (
                    mention.per or mention.optional
                )
                if mention is rate if attribute == "rate" else side and fits(slot.unit, mention):
                    yield Place(
                        mention, frame, attribute, slot, Match(mention.span, frozenset(), {})
                    )


def _owner(view: View, mention: Mention, cues: Sequence[Cue]) -> Frame | None:
    """The shape whose name `mention` leads up to with 的, or else the one last named."""
    nouns: list[tuple[Span, Frame]] = sorted(
        ((match.span, cue.frame) for cue in cues if cue.frame.sizes for match in cue.names),
        key=lambda noun: noun[0],
    )
    before = [frame for span, frame in nouns if span[0] < mention.span[0]]
    for span, frame in nouns[len(before) : len(before) + 1]:
        leading = view.text[: sum(start < span[0] for start, _ in view.spans)]
        if _TO_NOUN.search(leading):
            return frame
    return before[-1] if before else None
