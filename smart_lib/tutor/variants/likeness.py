"""Whether a problem with new numbers is still the teacher's problem: as tidy, and as possible."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

from smart_lib.situation.equations import Variable, signed
from smart_lib.situation.graph import Graph, Term, spell
from smart_lib.situation.laws import evaluate
from smart_lib.situation.solving import solve_graph
from smart_lib.tutor.proportions import Values, terms_in
from smart_lib.tutor.variants.renumbering import Reach

# A value in one of these units stays on its side of each landmark: full marks, a right angle,
# the hours of a day, the days of a week or a month.
LANDMARKS = {
    "分": (100,),
    "度": (90, 180, 360),
    "小时/天": (12, 24),
    "天/周": (7,),
    "天/月": (31,),
    "月/年": (12,),
}
# How many times larger or smaller anything may become in a story with this word:
# body temperature, height, weight, age.
BODILY = {"体温": 1.02, "身高": 1.08, "体重": 1.25, "岁": 1.25}
RATE_FACTOR = 1.5  # and likewise a price or a speed
_SPACES = ("平方", "立方")  # areas and volumes follow from lengths, whose order is kept
_PARITY = re.compile("[奇偶单双]数")  # odd and even numbers stay so
FEW = 4  # numbers of a kind that all keep their order; among more, only the largest keeps its place


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a set of numbers leads to."""

    answers: tuple[Fraction, ...]  # one for each goal
    rounded: tuple[bool, ...]  # whether rounding changed it
    values: Values


def outcome_of(graph: Graph) -> Outcome:
    """Solve a graph for each of its goals. Raises `NoSolution`."""
    answers, rounded, values = [], [], dict[Variable, Fraction]()
    for goal in graph.goals:
        exact = solution = solve_graph(replace(graph, goal=goal, earlier=()))
        if goal.rounding:
            exact = solve_graph(replace(graph, goal=replace(goal, rounding=None), earlier=()))
        answers.append(solution.answer)
        rounded.append(solution.answer != exact.answer)
        values |= solution.values
    return Outcome(tuple(answers), tuple(rounded), values)


@dataclass(frozen=True, slots=True)
class Likeness:
    """The teacher's problem, as the standard that its variants are held to."""

    graph: Graph
    old: Outcome
    reach: Reach
    fractional: bool  # whether her amounts are fractions, so that results may be

    def is_tidy(self, new: Outcome) -> bool:
        """Whole numbers are still whole, and no decimal or fraction is much longer."""
        for goal, was, now in zip(self.graph.goals, self.old.answers, new.answers, strict=True):
            scale = 100 if goal.style == "percent" else 1
            fractional = self.fractional or goal.style == "fraction" or _places(was * scale) is None
            if not self._as_tidy(was * scale, now * scale, fractional):
                return False
        return all(
            _places(was) is None or self._as_tidy(was, new.values[variable], self.fractional)
            for variable, was in self.old.values.items()
        )

    def is_possible(self, new: Outcome) -> bool:
        """Sizes are of the same order, and whatever was the smaller still is."""
        if new.rounded != self.old.rounded or new.values.keys() != self.old.values.keys():
            return False
        sensible = all(self._is_sensible(v, new.values[v]) for v in self.old.values)
        return sensible and keeps_order(self._sizes(self.old.values), self._sizes(new.values))

    def _as_tidy(self, was: Fraction, now: Fraction, fractional: bool) -> bool:
        if was.denominator == 1:
            return now.denominator == 1
        if fractional:
            return now.denominator <= max(2 * was.denominator, 20)
        allowed = max(_places(was) or 0, 2 if self.graph.laws else 1)  # π has two places
        return bool(10**allowed % now.denominator == 0)

    def _is_sensible(self, variable: Variable, now: Fraction) -> bool:
        was, unit = self.old.values[variable], self._unit(variable)
        marks = LANDMARKS.get(unit) or LANDMARKS.get(unit.partition("/")[0], ())
        if any(_sign(was - mark) != _sign(now - mark) for mark in marks):
            return False
        if (was - now) % 2 and _PARITY.search(self.graph.text):
            return False
        usual = (2 * self.reach.factor) ** (2 if unit.startswith(_SPACES) else 1)
        factors = [usual, *(f for w, f in BODILY.items() if w in self.graph.text)]
        factor = min(factors + [RATE_FACTOR] * (variable[1] == "rate"))
        small = was.denominator == 1 and abs(was) < 10 and abs(now - was) <= self.reach.steps
        return small or (was != 0 and 1 / factor <= now / was <= factor)

    def _unit(self, variable: Variable) -> str:
        node = next(node for node in self.graph.nodes if node.id == variable[0])
        units = [given.unit for given in node.given if given.attribute == variable[1]]
        units += [label.unit for label in node.labels if label.attribute == variable[1]]
        units += [goal.unit for goal in self.graph.goals if (variable, 1) in signed(goal.term)]
        return next(iter(units), "")

    def _sizes(self, values: Values) -> Iterator[tuple[str, Fraction]]:
        """Each quantity with its kind. All the events together are one, to stay under the whole."""
        units = {
            (n.id, label.attribute): label.unit for n in self.graph.nodes for label in n.labels
        }
        events = {node.id for node in self.graph.nodes if node.kind == "event"}
        mentioned = [term for term in terms_in(self.graph) if term.function]
        if len(parts := tuple(n for n, a in values if a == "total" and n in events)) > 1:
            mentioned.append(Term("total", parts, "Sum"))
        kinds = ((units.get(v) or v[1], values[v]) for v in self.old.values)
        yield from (each for each in kinds if not each[0].startswith(_SPACES))
        for term in dict.fromkeys(mentioned):
            if all(variable in values for variable, _ in signed(term)):
                yield term.attribute, evaluate(term, values)


Sizes = Iterable[tuple[str, Fraction]]


def keeps_order(old: Sizes, new: Sizes) -> bool:
    """Whether, among quantities of one kind, what was the smaller still is."""
    for kind in _kinds(old, new).values():
        pairs = combinations(kind, 2) if len(kind) <= FEW else ((a, kind[-1]) for a in kind)
        if any(a < b and not new_a < new_b for (a, new_a), (b, new_b) in pairs):
            return False
    return True


def keeps_sums(old: Sizes, new: Sizes, *, exactly: bool) -> bool:
    """Whether any two stated numbers still add up to more than a third, or less, as they did.

    That keeps two parts under their whole, and a triangle closed. `exactly` is for a story with
    a right triangle, or with an idle number, which may be the sum of two others.
    """
    for kind in _kinds(old, new).values():
        for (a, new_a), (b, new_b), (c, new_c) in combinations(kind, 3):
            for power in (1, 2) if exactly else (1,):
                was = _sign(a**power + b**power - c**power)
                matters = exactly if was == 0 else power == 1 and len(kind) <= FEW
                if matters and was != _sign(new_a**power + new_b**power - new_c**power):
                    return False
    return True


def _kinds(old: Sizes, new: Sizes) -> Mapping[str, list[tuple[Fraction, Fraction]]]:
    """Old and new values in pairs, by kind, from the smallest old one up."""
    kinds = defaultdict(list)
    for (kind, was), (_, now) in sorted(zip(old, new, strict=True)):
        kinds[kind].append((was, now))
    return kinds


def _places(value: Fraction) -> int | None:
    written = spell(value)
    return None if "/" in written else len(written.partition(".")[2])


def _sign(value: Fraction) -> int:
    return (value > 0) - (value < 0)
