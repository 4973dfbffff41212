"""The search: give every mention a place, link the frames, and keep what the goal needs."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, pairwise, permutations, product
from typing import NamedTuple

from smart_lib.parsing.frames.constructions import NEW, RATE, RATED, ROUND_TRIP
from smart_lib.parsing.frames.frame import OWN, Formula, Frame, follows_from, variables_in
from smart_lib.parsing.frames.measures import counted, takes
from smart_lib.parsing.frames.mentions import Mention, Problem
from smart_lib.parsing.frames.patterns import Match, View
from smart_lib.parsing.frames.places import LISTING, Cue, Place, places_of
from smart_lib.text.passage import Unit

MAX_PLACINGS = 4096  # a text with more ways to place its numbers is left to the grammar
TRIED_PLACINGS = 24
TRIED_LINKS = 96
_NOW = re.compile("现在|后|这时|此时|新")
_BEFORE = re.compile("原|已知")  # "originally": the shape as it was before a change


class Thing(NamedTuple):
    """One node to be: the first rectangle, or the second as it is after a change."""

    frame: Frame
    number: int = 0
    changed: bool = False


Variable = tuple[Thing, str]


@dataclass(frozen=True, slots=True)
class Equation:
    """A formula applied to things."""

    formula: Formula
    things: Mapping[str, Thing]  # by the names that the formula has for them
    match: Match | None = None  # the words that call for it
    variables: frozenset[Variable] = field(init=False)

    def __post_init__(self) -> None:
        variables = ((self.things[part], name) for part, name in variables_in(self.formula.text))
        object.__setattr__(self, "variables", frozenset(variables))


@dataclass(frozen=True, slots=True)
class Reading:
    """A place for every number, and the equations that lead from them to the goal."""

    filled: Mapping[Variable, Place]
    goal: Variable
    equations: tuple[Equation, ...]
    cost: int

    @property
    def things(self) -> list[Thing]:
        """Those that the text describes, in its order, and then the others."""
        linked = (thing for equation in self.equations for thing in equation.things.values())
        return list(dict.fromkeys([*(thing for thing, _ in self.filled), *linked]))

    @property
    def ids(self) -> dict[Thing, str]:
        """The id of each thing's node."""
        return {thing: f"e{number}" for number, thing in enumerate(self.things, 1)}


def readings(problem: Problem, cues: Sequence[Cue]) -> Iterator[Reading]:
    """The readings of a problem, the least far-fetched first. They may yet be incomplete."""
    view = problem.view()
    for cost, placing in _placings(problem, cues):
        if not (_words_agree(problem, placing) and (filled := _fill(problem, placing))):
            continue
        goal = next(v for v, place in filled.items() if place.mention.value is None)
        things = _things(filled, cues)
        own = [e for t in things if not t.frame.parts for e in _laws(view, {OWN: t}, filled)]
        own += _constructed(filled)
        choices = [list(_joins(view, t, things, filled)) for t in things if t.frame.parts]
        choices += _ties(view, things, filled)
        tried = []
        for links in islice(product(*choices), TRIED_LINKS):
            equations = _needed([*own, *chain(*links)], filled, goal)
            if equations not in tried:
                tried.append(equations)
                yield Reading(filled, goal, equations, cost)


def _placings(problem: Problem, cues: Sequence[Cue]) -> list[tuple[int, list[Place]]]:
    options: list[list[Place | None]] = []
    for mention in problem.mentions:
        options.append([*places_of(problem, mention, cues), *[None] * mention.optional])
        if not 0 < math.prod(map(len, options)) <= MAX_PLACINGS:
            return []
    listed = [
        re.fullmatch(f"{LISTING}*", problem.passage.text[one.span[1] : other.span[0]])
        for one, other in pairwise(problem.mentions)
    ]
    placings = []
    for placing in product(*options):
        if not any(
            _parts_a_list(*two) for two, on in zip(pairwise(placing), listed, strict=True) if on
        ):
            places = [place for place in placing if place]
            frames = {place.frame for place in places}
            cost = sum(place.cost if place else 4 for place in placing) + len(frames)
            placings.append((cost, places))
    return sorted(placings, key=lambda placing: placing[0])[:TRIED_PLACINGS]


def _parts_a_list(one: Place | None, other: Place | None) -> bool:
    """The sizes of one list belong to one shape."""
    if one is None or other is None:
        return False
    return bool(one.frame.sizes and other.frame.sizes and one.frame is not other.frame)


def _words_agree(problem: Problem, placing: Sequence[Place]) -> bool:
    """Sweets are not counted in the word for the children who share them."""
    text = problem.passage.text
    pairs = {(p.slot.of, counted(text, p.mention)) for p in placing if p.slot.of and p.mention.unit}
    return len(pairs) == len({of for of, _ in pairs}) == len({word for _, word in pairs})


def _fill(problem: Problem, placing: Sequence[Place]) -> dict[Variable, Place]:
    """Share the places out among things. A size that is already fixed starts another shape."""
    filled: dict[Variable, Place] = {}
    latest: dict[Frame, Thing] = {}
    for place in placing:
        thing = latest.get(place.frame, Thing(place.frame))
        if place.laws or _BEFORE.search(problem.passage.text, *problem.clause(place.mention)):
            thing = thing._replace(changed=False)
        if place.frame.sizes or not (place.frame.cues or place.frame.name == RATE):
            if _is_fixed(thing, place, filled):
                thing = Thing(place.frame, thing.number + 1)
        elif taken := filled.get((thing, place.attribute)):
            if free := _next_free(thing, place, filled):
                place = free
            elif _repeats(place.mention, taken.mention):
                continue
            else:
                return {}
        filled[thing, place.attribute] = place
        latest[place.frame] = thing._replace(changed=thing.changed or _moves_on(problem, place))
    rateless = any(t.frame.name == RATE and (t, "rate") not in filled for t, _ in filled)
    return {} if rateless else filled


def _moves_on(problem: Problem, place: Place) -> bool:
    """After a size changes, the text speaks of the new shape. A riddle about what that does to
    the area goes back to the old one, unless it says "now"."""
    changed = _changed(place)
    effect = not {"area", "volume"}.isdisjoint(changed)
    return bool(
        changed and (not effect or _NOW.search(problem.passage.text, place.mention.span[1]))
    )


def _is_fixed(thing: Thing, place: Place, filled: Mapping[Variable, Place]) -> bool:
    """A tank's sizes do not fix its volume, which may yet turn out to be that of the water."""
    stated = frozenset(name for (t, name), p in filled.items() if t == thing and p.mention.value)
    rivalled = {variables_in(law.text)[0][1] for law in thing.frame.laws if law.needs}
    fixed = follows_from(thing.frame, stated) - rivalled if place.mention.value else stated
    return (thing, place.attribute) in filled or place.attribute in fixed


def _next_free(thing: Thing, place: Place, filled: Mapping[Variable, Place]) -> Place | None:
    """A story told twice over has `pieces` and then `pieces2`."""
    for name in (f"{place.attribute}{number}" for number in (2, 3)):
        if name in thing.frame.attributes and (thing, name) not in filled:
            return replace(place, attribute=name, slot=thing.frame.attributes[name])
    return None


def _repeats(one: Mention, other: Mention) -> bool:
    return (one.value, one.unit) == (other.value, other.unit)


def _changed(place: Place) -> list[str]:
    return [name for law in place.laws for part, name in variables_in(law.text) if part == NEW]


def _things(filled: Mapping[Variable, Place], cues: Sequence[Cue]) -> list[Thing]:
    """Shapes in the order of the text, then what is done with them, in that of the table."""
    things = [thing for thing, _ in filled]
    things += [thing._replace(changed=True) for (thing, _), p in filled.items() if _changed(p)]
    things += [
        Thing(cue.frame) for cue in cues if cue.names and (cue.frame.sizes or cue.frame.parts)
    ]
    order = {cue.frame: place for place, cue in enumerate(cues, 1) if cue.frame.parts}
    return sorted(dict.fromkeys(things), key=lambda thing: order.get(thing.frame, 0))


def _laws(
    view: View, things: Mapping[str, Thing], filled: Mapping[Variable, Place]
) -> Iterator[Equation]:
    """The laws of a thing's frame whose conditions hold, and whose attributes its parts have."""
    thing, replaced = things[OWN], set()
    for formula in thing.frame.laws:
        variables = variables_in(formula.text)
        if variables[0] in replaced or (formula.needs and (thing, formula.needs) not in filled):
            continue
        if any(name not in things[part].frame.attributes for part, name in variables):
            continue
        match = next(view.find(formula.when), None)
        if match or not formula.when:
            yield Equation(formula, things, match)
            if formula.when or formula.needs:
                replaced.add(variables[0])


def _constructed(filled: Mapping[Variable, Place]) -> Iterator[Equation]:
    """The laws of comparisons and changes. The sizes that a change spares stay as they were."""
    changes: dict[Thing, list[str]] = {}
    for (thing, _), place in filled.items():
        for formula in place.laws:
            yield Equation(formula, {OWN: thing, NEW: thing._replace(changed=True)}, place.match)
        changes.setdefault(thing, []).extend(_changed(place))
    for thing, changed in changes.items():
        moved = {a for name in changed for a in follows_from(thing.frame, frozenset([name]))}
        moved |= {name for held, name in filled if held == thing._replace(changed=True)}
        for size in (size for size in thing.frame.sizes if changed and size not in moved):
            formula = Formula(f"{NEW}.{size} = {size}", f"{thing.frame.attributes[size].name}不变")
            yield Equation(formula, {OWN: thing, NEW: thing._replace(changed=True)})


def _joins(
    view: View, thing: Thing, things: Sequence[Thing], filled: Mapping[Variable, Place]
) -> Iterator[list[Equation]]:
    """Each way to choose a thing's parts from those before it.

    A thing that holds no number may be left out: first, unless it ties its parts together.
    """
    spare = all(held != thing for held, _ in filled)
    tying = any(variables_in(formula.text)[0][0] != OWN for formula in thing.frame.laws)
    if spare and not tying:
        yield []
    earlier = [t for t in things[: things.index(thing)] if t.frame.name != RATE]
    parts = thing.frame.parts
    for chosen in permutations(earlier, len(parts)):
        kinds = zip(chosen, parts.values(), strict=True)
        if all(not names or part.frame.name in names.split() for part, names in kinds):
            named = {OWN: thing, **dict(zip(parts, chosen, strict=True))}
            if laws := list(_laws(view, named, filled)):
                yield laws
    if spare and tying:
        yield []


def sides(thing: Thing, filled: Mapping[Variable, Place]) -> dict[str, Unit]:
    """The units of an ordinary event's amount and total, which are those of its rate."""
    place = filled.get((thing, "rate")) if thing.frame.name == RATE else None
    if not (place and place.mention.per and place.mention.unit):
        return {}
    return {"amount": place.mention.per, "total": place.mention.unit}


def _ties(
    view: View, things: Sequence[Thing], filled: Mapping[Variable, Place]
) -> Iterator[list[list[Equation]]]:
    """For each amount or total that the text leaves open, all that it could be equal to."""
    for event in things:
        for side, unit in sides(event, filled).items():
            if (event, side) in filled or _is_adrift(event, filled):
                continue
            others = [
                t
                for t in reversed(things)
                if not sides(t, filled) or things.index(t) < things.index(event)
            ]
            ties = [
                [Equation(Formula(f"{side} = other.{name}", ""), {OWN: event, "other": other})]
                for other in others
                for name, slot in other.frame.attributes.items()
                if name in RATED and takes(slot.unit, unit)
                if name != "perimeter" or any(view.find(ROUND_TRIP))
            ]
            yield [*ties, []]


def _is_adrift(event: Thing, filled: Mapping[Variable, Place]) -> bool:
    """A rate that is asked for needs a number of its own, unless it is a speed."""
    rate = filled[event, "rate"].mention
    timed = rate.per and rate.per.dimension == "time"
    return rate.value is None and not timed and sum(thing == event for thing, _ in filled) == 1


def _needed(
    equations: Sequence[Equation], filled: Mapping[Variable, Place], goal: Variable
) -> tuple[Equation, ...]:
    """Drop each equation that has an unknown all of its own, or no bearing on the goal."""
    given = filled.keys() - {goal}
    while True:
        uses = Counter(variable for equation in equations for variable in equation.variables)
        lone = {variable for variable, count in uses.items() if count == 1} - filled.keys()
        if not lone:
            break
        equations = [equation for equation in equations if lone.isdisjoint(equation.variables)]
    reached, grown = set[Variable](), {goal}
    while grown != reached:
        reached = grown
        grown = reached.union(*(e.variables - given for e in equations if e.variables & reached))
    return tuple(equation for equation in equations if equation.variables & reached)
