"""From readings to proposals: only a reading that accounts for the whole text is solved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from smart_lib.parsing.frames import algebra
from smart_lib.parsing.frames.building import build
from smart_lib.parsing.frames.frame import law_of, variables_in
from smart_lib.parsing.frames.mentions import Mention, Problem, problem_of
from smart_lib.parsing.frames.places import Cue, find_cues
from smart_lib.parsing.frames.readings import Equation, Reading, readings
from smart_lib.parsing.frames.table import FRAMES, SHAPES, STORIES
from smart_lib.situation.equations import NoSolution
from smart_lib.situation.graph import Graph
from smart_lib.situation.laws import evaluate
from smart_lib.situation.solving import Solution, finish, solve_graph
from smart_lib.text.passage import Passage
from smart_lib.text.rounding import asked_places

MAX_CHARACTERS = 200  # a longer text has more in it than a frame can account for
SOLVED_READINGS = 8
_DIVISIBLE = ("度", "圈", "周", "份", "倍", "次")  # counts that need not be whole
_ROUNDED_UP = "至少|最少|需|要 … NUM"  # how many it takes; otherwise, how many it is enough for


@dataclass(frozen=True, slots=True)
class Proposal:
    """A graph that answers a passage's last question."""

    graph: Graph
    frame: str  # the name of the frame that matters most: "tiles", not the floor's "rectangle"
    answer: Fraction


def propose(passage: Passage) -> list[Proposal]:
    """What frames make of a passage: nothing, unless the best readings agree on one answer.

    >>> from smart_lib.text.reader import read
    >>> (found,) = propose(read("一个长方形的面积是36平方米，宽40分米，长是多少米？"))
    >>> found.frame, str(found.answer), [law.statement for law in found.graph.laws]
    ('rectangle', '9', ['1米＝10分米', '面积＝长×宽'])
    """
    if solved := algebra.solve(passage):
        return [Proposal(*solved)]
    found = [proposal for told in _tellings(passage) for proposal in _likeliest(*told)]
    answers = {proposal and proposal.answer for proposal in found}
    return [proposal for proposal in found[:1] if proposal and len(answers) == 1]


def lacks_fact(passage: Passage) -> bool:
    """Whether the text is all about one named shape, and omits a size that the answer needs.

    >>> from smart_lib.text.reader import read
    >>> lacks_fact(read("一个长方形长8米，它的面积是多少平方米？"))
    True
    """
    shaped = [(problem, cues) for problem, cues in _tellings(passage) if cues[0].frame in SHAPES]
    for problem, cues, reading in ((*t, r) for t in shaped for r in islice(readings(*t), 1)):
        named = [cue.frame for cue in cues if cue.names]
        words = {passage.text[slice(*name.span)] for cue in cues for name in cue.names}
        places = reading.filled.values()
        return (
            len(words) == 1
            and not reading.equations
            and len(places) == len(problem.mentions) > 1
            and reading.things == [reading.goal[0]]
            and all(p.frame in named and p.match.covered for p in places)
            and len(places) <= len(reading.goal[0].frame.sizes)
            and not _unexplained(problem, cues, reading)
            and not propose(passage)
        )
    return False


def _tellings(passage: Passage) -> Iterator[tuple[Problem, list[Cue]]]:
    """Shapes combine, so they are tried together. Each kind of story is tried alone."""
    if not passage.questions or len(passage.text) > MAX_CHARACTERS:
        return
    problem = problem_of(passage)
    view = problem.view()
    groups = [[cue] for cue in find_cues(view, STORIES)]
    sized = any(m.unit and m.unit.dimension in ("area", "volume") for m in problem.mentions)
    if sized or find_cues(view, [frame for frame in SHAPES if not frame.parts]):
        groups.append(find_cues(view, SHAPES))
    for cues in filter(None, groups):
        yield problem.as_told([cue.frame for cue in cues]), cues


def _likeliest(problem: Problem, cues: Sequence[Cue]) -> Iterator[Proposal | None]:
    """The least far-fetched readings that account for the text. None is a doubtful answer."""
    best: Reading | None = None
    whole = filter(_uses_every_number, readings(problem, cues))
    explained = (reading for reading in whole if not _unexplained(problem, cues, reading))
    for reading in islice(explained, SOLVED_READINGS):
        if best and reading.cost > best.cost:
            break
        if best and reading.filled is best.filled:
            continue
        if proposal := _solve(problem, cues, reading):
            best = reading
            yield _rounded(problem, reading, proposal)


def _uses_every_number(reading: Reading) -> bool:
    used = {variable for equation in reading.equations for variable in equation.variables}
    things = {thing for thing, _ in used}
    asked = reading.filled[reading.goal]
    spare = {v for v, place in reading.filled.items() if place.slot.idle and v[0] in things}
    if asked.frame.sizes and asked.match.covered:  # a price has no bearing on a named size
        spare |= {v for v in reading.filled if v[1] == "rate" and v[0] not in things}
    needed = reading.filled.keys() - spare | {reading.goal}
    return any(thing.frame.cues for thing in things) and needed <= used


def _unexplained(problem: Problem, cues: Sequence[Cue], reading: Reading) -> list[str]:
    """The words of which the frames are wary, and for which no pattern in use accounts."""
    view, frames = problem.view(), {thing.frame for thing in reading.things}
    matches = [place.match for place in reading.filled.values()]
    matches += [equation.match for equation in reading.equations if equation.match]
    matches += [m for cue in cues if cue.frame in frames for m in (*cue.names, *cue.hints)]
    matches += [match for frame in frames for match in view.find(frame.explains)]
    covered = {place.mention.span[0] for place in reading.filled.values()}
    covered.update(*(match.covered for match in matches))
    wary = (match for words in {frame.wary for frame in frames} for match in view.find(words))
    return [problem.passage.text[slice(*m.span)] for m in wary if covered.isdisjoint(m.covered)]


def _solve(problem: Problem, cues: Sequence[Cue], reading: Reading) -> Proposal | None:
    graph = build(problem, cues, reading)
    try:
        solution = solve_graph(graph)
    except NoSolution:
        return None
    if not all(_holds(equation, reading, solution) for equation in reading.equations):
        return None
    if any(value.denominator > 1 for value in _counts(reading, solution)):
        return None
    if 0 < solution.answer < 1 and _counts_things(reading.filled[reading.goal].mention):
        return None
    frames = {thing.frame for thing in reading.things}
    return Proposal(graph, next(f.name for f in reversed(FRAMES) if f in frames), solution.answer)


def _rounded(problem: Problem, reading: Reading, exact: Proposal) -> Proposal | None:
    """Things are counted whole, and an endless decimal stands only if the text says "about"."""
    asked = reading.filled[reading.goal]
    question, goal = asked.mention, exact.graph.goal
    if exact.answer.denominator > 1 and _counts_things(question):
        if asked.frame.whole:
            return None
        goal = replace(goal, rounding="up" if _asks(problem, question, _ROUNDED_UP) else "down")
    elif _is_ragged(problem, question, exact.answer):
        if exact.answer < 1 or not _asks(problem, question, "约"):
            return None
        goal = replace(goal, rounding="nearest")
    else:
        return exact
    return Proposal(replace(exact.graph, goal=goal), exact.frame, finish(goal, exact.answer))


def _asks(problem: Problem, question: Mention, patterns: str) -> bool:
    start = problem.clause(question)[0]
    return any(match.span[0] >= start for match in problem.view().find(patterns))


def _is_ragged(problem: Problem, question: Mention, answer: Fraction) -> bool:
    """Whether plain data give a measure that never ends, though no rounding is asked for."""
    text = problem.passage.text
    plain = question.form == "number" and "/" not in text and asked_places(text) is None
    return plain and question.unit is not None and 10**12 % answer.denominator > 0


def _counts_things(question: Mention) -> bool:
    unit = question.unit
    if unit is None or question.per or question.form != "number":
        return False
    return unit.dimension == "count" and unit.size == 1 and unit.name not in _DIVISIBLE


def _counts(reading: Reading, solution: Solution) -> Iterator[Fraction]:
    """The values that have to be whole."""
    for thing, node in reading.ids.items():
        for name, slot in thing.frame.attributes.items():
            if thing.frame.whole and slot.unit.startswith("count"):
                yield solution.values.get((node, name), Fraction(0))


def _holds(equation: Equation, reading: Reading, solution: Solution) -> bool:
    """Whether a law's proviso is met, as far as the values are known."""
    if not equation.formula.provided:
        return True
    margin, ids = equation.formula.margin, reading.ids
    nodes = {
        (part, name): (ids[equation.things[part]], name) for part, name in variables_in(margin)[1:]
    }
    values = {v: solution.values[node] for v, node in nodes.items() if node in solution.values}
    return len(values) < len(nodes) or evaluate(law_of(margin).rhs, values) >= 0
