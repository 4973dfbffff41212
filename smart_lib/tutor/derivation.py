"""From facts to the calculation of each answer, in the order that a textbook would choose.

A fact with one unknown is turned round to give it. When none is left, one unknown is carried
through the facts until they meet in an equation, which `methods` makes arithmetic if it can.
"""

import re
from collections.abc import Hashable, Iterator
from dataclasses import replace
from fractions import Fraction

from smart_lib.situation.equations import NoSolution, signed
from smart_lib.situation.graph import WORLD, Goal, Relation, Term
from smart_lib.situation.laws import PRECEDENCE
from smart_lib.situation.solving import solve_graph
from smart_lib.tutor import reasons
from smart_lib.tutor.facts import Fact, Facts
from smart_lib.tutor.methods import Equation, Methods, system_of
from smart_lib.tutor.naming import described, together
from smart_lib.tutor.values import SOLVED, Value, numeral, operate, written

Known = dict[Hashable, Value]
_INVERSES = {"+": "−", "−": "+", "×": "÷", "÷": "×"}
_LETTERS = "xyzuvwabcdefghijklmnpqrst"


class Derivation:
    """The values that are `known` so far, each with its calculation."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.known: Known = dict(facts.given)
        self.assumed: list[Value] = []  # each taken as 1, since its size does not matter
        self._methods = Methods(facts.names)
        self._by_equation = bool(re.search("[用列]方程|方程解", facts.story.text))

    def answer(self, goal: Goal, wanted: Value) -> Value:
        """The value of `wanted`, which is the calculation of `goal`, before any rounding."""
        needed = [value.variable for value in wanted.walk() if value.variable is not None]
        if self._by_equation and (missing := [v for v in needed if v not in self.known]):
            self._pivot(missing[:1])
        while missing := self._missing(needed, self.known):
            if not (self._pivot(self._candidates(missing)) or self._assume(goal)):
                return self._simultaneous(goal, wanted)
        return _bind(wanted, self.known)

    def _spread(self, known: Known) -> list[Fact]:
        """Add to `known` from each fact with one unknown, and return the facts not used."""
        waiting = list(self.facts.facts)
        while True:
            opened = ((fact, [v for v in fact.variables if v not in known]) for fact in waiting)
            ready = [(fact, missing[0]) for fact, missing in opened if len(missing) == 1]
            for fact, variable in sorted(ready, key=lambda found: _effort(*found, known)):
                if value := _solve(fact, variable, known):
                    known[variable] = value
                    waiting.remove(fact)
                    break
            else:
                return waiting

    def _missing(self, needed: list[Hashable], known: Known) -> list[Hashable]:
        self._spread(known)
        return [variable for variable in needed if variable not in known]

    def _unknowns(self) -> dict[Hashable, Value]:
        sides = (side for fact in self.facts.facts for side in (fact.subject, fact.equals))
        values = (value for side in (*sides, *self.facts.goals) for value in side.walk())
        return {v.variable: v for v in values if v.variable and v.variable not in self.known}

    def _candidates(self, missing: list[Hashable]) -> list[Hashable]:
        return list(dict.fromkeys([*missing, *self._unknowns()]))

    def _equations(self, known: Known) -> Iterator[Equation]:
        """Carry the letters in `known` through the facts. Those left over are equations."""
        for fact in self._spread(known):
            variables = fact.variables
            if all(v in known for v in variables) and any(
                known[v].number is None for v in variables
            ):
                if left := _solve(fact, fact.subject.variable, known):
                    yield Equation(left, known[fact.subject.variable])

    def _pivot(self, candidates: list[Hashable]) -> bool:
        """Find one of `candidates` from a linear equation, by the simplest way that there is."""
        unknowns, found = self._unknowns(), []
        for place, variable in enumerate(candidates):
            letter = unknowns[variable].but(words="x")
            for equation in self._equations(self.known | {variable: letter}):
                if way := self._methods.solve(equation, letter, self._by_equation):
                    found.append((way.cost, place, variable, way.value))
                    break
        if found:
            *_, variable, value = min(found)
            self.known[variable] = value
        return bool(found)

    def _solution(self, goal: Goal) -> tuple[Fraction, dict[Hashable, Fraction]]:
        """The goal's exact value, and the quantities that the graph and the assumptions fix."""
        graph, exact = self.facts.graph, replace(goal, rounding=None, style="number")
        ones = [
            Relation(v.variable, offset=Fraction(1))
            for v in self.assumed
            if isinstance(v.variable, Term)
        ]
        solution = solve_graph(
            replace(
                graph,
                goal=exact,
                relations=(*graph.relations, *ones),
                signs="any" if ones else graph.signs,
            )
        )
        values = solution.values
        return solution.answer, {
            term: sum((sign * values[v] for v, sign in signed(term)), Fraction(0))
            for term in self.facts.quantities.terms
            if all(v in values for v, _ in signed(term))
        }

    def _assume(self, goal: Goal) -> bool:
        """Take as 1 a whole whose size the answer does not depend on."""
        fixed = self._solution(goal)[1]
        free = [value for variable, value in self._unknowns().items() if variable not in fixed]
        if not free:
            return False
        whole = max(free, key=self._wholeness)
        self.assumed.append(whole)
        try:
            self._solution(goal)
        except NoSolution:  # it was no free choice, but a root with no exact value
            self.assumed.pop()
            return False
        self.known[whole.variable] = whole.but(
            number=Fraction(1), why=reasons.AS_ONE, style="fraction"
        )
        return True

    def _wholeness(self, value: Value) -> tuple[bool, ...]:
        assert isinstance(value.variable, Term)
        equals = self.facts.quantities.equals(value.variable)
        relations = [r for r in self.facts.graph.relations if r.factor != 1]
        base = any(r.ref in equals for r in relations) and all(
            r.lhs not in equals for r in relations
        )
        total = value.variable.attribute == "total"
        world = any(term.nodes == (WORLD,) for term in equals)
        return total and len(equals) > 1, base, total and world, total, not value.variable.function

    def _simultaneous(self, goal: Goal, wanted: Value) -> Value:
        """Give letters to enough unknowns, write the equations, and state what they give."""
        exact, fixed = self._solution(goal)
        known, letters = dict(self.known), []
        unknowns = self._unknowns()
        needed = [v.variable for v in wanted.walk() if v.variable in unknowns]
        for variable in self._candidates(needed):
            if self._missing([variable], known):
                letters.append(unknowns[variable].but(words=_LETTERS[len(letters) % len(_LETTERS)]))
                known[variable] = letters[-1]
        equations = self._equations(self.known | {letter.variable: letter for letter in letters})
        system = system_of(letters, list(equations))
        for letter in letters:
            if letter.variable in fixed:
                solved = letter.but(number=fixed[letter.variable], operator=SOLVED)
                self.known[letter.variable] = solved.but(operands=(system,))
        if not self._missing(needed, self.known):
            return _bind(wanted, self.known)
        shown = _bind(wanted, known)
        return wanted.but(number=exact, operator=SOLVED, operands=(system,), words=written(shown))


def _effort(fact: Fact, variable: Hashable, known: Known) -> tuple[bool, bool, bool]:
    lettered = any(v in known and known[v].number is None for v in fact.variables)
    backwards = lettered and variable != fact.subject.variable
    return lettered, backwards and fact.equals.operator == "×", backwards


def _bind(value: Value, known: Known) -> Value:
    """The calculation with what is `known` in place of its unknowns."""
    if not value.operands or value.number is not None:
        return known[value.variable] if value.number is None else value
    operands = [_bind(operand, known) for operand in value.operands]
    return _operate(value.operator, operands, value)


def _operate(operator: str, operands: list[Value], like: Value, why: str | None = None) -> Value:
    """An operation, with the name and the unit of `like`."""
    if operator == "×" and len(operands) == 2 and operands[0].why == reasons.AS_ONE:
        return operands[1]
    words = like.words and like.operator and numeral(operands[0]) + operands[0].unit
    return operate(
        operator, *operands, name=like.name, unit=like.unit, why=why or like.why, words=words
    )


def _solve(fact: Fact, variable: Hashable, known: Known) -> Value | None:
    """The one unknown of a fact, unless it lies under a function or the way divides by zero."""
    try:
        if variable == fact.subject.variable:
            named = fact.equals.but(name=fact.subject.name, unit=fact.subject.unit)
            value = _bind(named if named.operands else fact.equals, known)
        else:
            value = _unwrap(fact.equals, known[fact.subject.variable], variable, known)
    except NoSolution:
        return None
    return value


def _unwrap(inner: Value, outer: Value, variable: Hashable, known: Known) -> Value | None:
    """Undo the operations around `variable`. Each result is named for the part that it equals."""
    if not inner.operands:
        return outer
    if inner.operator not in PRECEDENCE:
        return None
    holds = [any(v.variable == variable for v in operand.walk()) for operand in inner.operands]
    place = holds.index(True)
    target = inner.operands[place]
    others = [_bind(operand, known) for operand in inner.operands if operand is not target]
    other = others[0]
    if len(others) > 1:
        adds = inner.operator == "+"
        name = together([o.name for o in others]) if adds else described("×", *others)
        other = operate(inner.operator, *others, name=name, unit=target.unit * adds, why=inner.why)
    why = reasons.turned(inner.why, place)
    like = target.but(words=inner.words, operator=inner.operator)
    if place and inner.operator in "−÷":
        value = _operate(inner.operator, [other, outer], like, why)
    else:
        value = _operate(_INVERSES[inner.operator], [outer, other], like, why)
    return _unwrap(target, value, variable, known)
