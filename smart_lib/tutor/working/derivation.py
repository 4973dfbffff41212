"""From facts to the calculation of each answer, in the order that a textbook would choose.

A fact with one unknown is turned round to give it. When none is left, one unknown is carried
through the facts until they meet in an equation, which `methods` makes arithmetic if it can.
Failing that, a whole whose size does not matter is taken as 1, or several letters are used.
"""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import cycle

from smart_lib.situation.equations import NoSolution, signed
from smart_lib.situation.graph import ATTRIBUTES, WORLD, Goal, Relation, Term
from smart_lib.situation.laws import PRECEDENCE
from smart_lib.situation.solving import finish, solve_graph
from smart_lib.tutor import reasons
from smart_lib.tutor.story import style_of
from smart_lib.tutor.values import SOLVED, TENTHS, Value, written
from smart_lib.tutor.working.detours import without_detours
from smart_lib.tutor.working.facts import Fact, Facts
from smart_lib.tutor.working.methods import Equation, solve_linear, system_of
from smart_lib.tutor.working.turning import bind, solve_for
from smart_lib.tutor.working.unitary import with_counts_named
from smart_lib.tutor.working.voted import retold

Known = dict[Hashable, Value]
_LETTERS = "xyzuvwabcd"
_ROUNDINGS = {"up": "ceil", "down": "floor", "nearest": "round"}
_ASKS_FOR_AN_EQUATION = re.compile("[用列]方程|方程解")


class Derivation:
    """The `answers` to a graph's goals, and all else that became `known` on the way."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.known: Known = dict(facts.given)
        self._assumed: list[Term] = []
        goals = zip(facts.graph.goals, facts.goals, strict=True)
        self.answers = [
            _finished(goal, without_detours(self._answer(goal, wanted)), facts.graph.text)
            for goal, wanted in goals
        ]

    def _answer(self, goal: Goal, wanted: Value) -> Value:
        """The value of `wanted`, which is the calculation of `goal`, before any rounding."""
        needed = [value.variable for value in wanted.walk() if value.variable is not None]
        if _ASKS_FOR_AN_EQUATION.search(self.facts.story.text):
            self._pivot([v for v in needed if v not in self.known], as_equation=True)
        while missing := self._missing(needed, self.known):
            if not (self._pivot([*missing, *self._unknowns()]) or self._assume(goal)):
                return self._simultaneous(goal, wanted, missing)
        answer = bind(wanted, self.known)
        if wanted.name.asking and answer.operator in PRECEDENCE and not answer.name.asking:
            answer = answer.but(name=wanted.name)  # a law had only passed it on
        asks_for_a_gap = re.search("[相温]差", self.facts.story.question(goal.span)[0])
        if asks_for_a_gap and answer.why in (reasons.LEFT, reasons.turned(reasons.PARTS, 1)):
            answer = answer.but(why=reasons.GAP)
        if self.facts.graph.source == "voter":
            return retold(answer, goal, self.facts)
        return with_counts_named(answer, goal, self.facts.story)

    def _spread(self, known: Known) -> list[Fact]:
        """Add to `known` from each fact with one unknown, and return the facts not used."""
        waiting = list(self.facts.facts)
        while True:
            opened = ((fact, {v for v in fact.variables if v not in known}) for fact in waiting)
            ready = [(fact, missing.pop()) for fact, missing in opened if len(missing) == 1]
            for fact, variable in sorted(
                ready, key=lambda found: _effort(found[0], found[1], known)
            ):
                if value := solve_for(fact, variable, known):
                    known[variable] = value
                    waiting.remove(fact)
                    break
            else:
                return waiting

    def _missing(self, needed: Sequence[Hashable], known: Known) -> list[Hashable]:
        self._spread(known)
        return [variable for variable in needed if variable not in known]

    def _unknowns(self) -> dict[Hashable, Value]:
        return {v: value for v, value in self.facts.unknowns.items() if v not in self.known}

    def _equations(self, letters: Sequence[Value]) -> Iterator[Equation]:
        """Carry `letters` through the facts. The facts that are left over are equations."""
        known = self.known | {letter.variable: letter for letter in letters}
        for fact in self._spread(known):
            values = [known.get(variable) for variable in fact.variables]
            lettered = all(values) and any(value and value.number is None for value in values)
            if lettered and (left := solve_for(fact, fact.subject.variable, known)):
                yield Equation(left, known[fact.subject.variable])

    def _pivot(self, candidates: Sequence[Hashable], as_equation: bool = False) -> bool:
        """Find one of `candidates` from a linear equation, by the simplest way that there is."""
        ways = []
        for variable in dict.fromkeys(candidates):
            letter = self.facts.unknowns[variable].but(words=_LETTERS[0])
            equations = self._equations([letter])
            found = (solve_linear(e, letter, self.facts.names, as_equation) for e in equations)
            if way := next(filter(None, found), None):
                ways.append((way, variable))
        if ways:
            way, variable = min(ways, key=lambda pair: pair[0].cost)
            self.known[variable] = way.value
        return bool(ways)

    def _solution(self, goal: Goal, ones: Sequence[Term]) -> tuple[Fraction, dict[Term, Fraction]]:
        """The goal's exact value, and the quantities that are fixed once `ones` are each 1."""
        graph = self.facts.graph
        relations = (*graph.relations, *(Relation(one, offset=Fraction(1)) for one in ones))
        exact = replace(goal, rounding=None, style="number")
        graph = replace(
            graph, goal=exact, relations=relations, signs="any" if ones else graph.signs
        )
        solution = solve_graph(graph)
        return solution.answer, {
            term: sum((sign * solution.values[v] for v, sign in signed(term)), Fraction(0))
            for term in self.facts.quantities.terms
            if all(v in solution.values for v, _ in signed(term))
        }

    def _assume(self, goal: Goal) -> bool:
        """Take as 1 a whole whose size the answer does not depend on."""
        fixed = self._solution(goal, self._assumed)[1]
        free = [t for t in self.facts.quantities.terms if t in self._unknowns() and t not in fixed]
        if not free:
            return False
        whole = max(free, key=self._wholeness)
        try:
            self._solution(goal, [*self._assumed, whole])
        except NoSolution:  # it was no free choice, but a root with no exact value
            return False
        self._assumed.append(whole)
        one = self.facts.unknowns[whole].but(number=Fraction(1))
        shared = one.but(why=reasons.AS_ONE, style="fraction")
        self.known[whole] = (
            shared if whole.attribute in ATTRIBUTES else one.but(why=reasons.ANY_SIZE)
        )
        return True

    def _wholeness(self, term: Term) -> tuple[bool, ...]:
        """How much a quantity looks like the 单位“1” of its story."""
        equals = self.facts.quantities.equals(term)
        scalings = [relation for relation in self.facts.graph.relations if relation.factor != 1]
        base = any(r.ref in equals for r in scalings) and all(r.lhs not in equals for r in scalings)
        total, shared = term.attribute == "total", len(equals) > 1
        rates = (self.facts.quantities.standing_for(Term("rate", t.nodes)) for t in equals)
        one_of_each = term.attribute == "amount" and shared and any(r in self.known for r in rates)
        world = any(equal.nodes == (WORLD,) for equal in equals)
        derived = any(law.lhs in equals for law in self.facts.graph.laws)
        return (
            not derived,
            one_of_each,
            total and base,
            total and shared,
            base,
            total and world,
            total,
            not term.function,
        )

    def _simultaneous(self, goal: Goal, wanted: Value, missing: Sequence[Hashable]) -> Value:
        """Give letters to enough unknowns, write the equations, and state what they give."""
        exact, fixed = self._solution(goal, self._assumed)
        known, letters, alphabet = dict(self.known), [], cycle(_LETTERS)
        for variable in [*missing, *self._unknowns()]:
            if self._missing([variable], known):
                known[variable] = self.facts.unknowns[variable].but(words=next(alphabet))
                letters.append(known[variable])
        roots = {v: Value(number) for v, number in fixed.items() if v not in missing}
        others = [
            Equation(each, roots[each.variable]) for each in letters if each.variable in roots
        ]
        system = system_of(letters, [*self._equations(letters), *others])
        for letter in letters:
            if isinstance(letter.variable, Term) and letter.variable in fixed:
                solved = letter.but(number=fixed[letter.variable], operator=SOLVED)
                self.known[letter.variable] = solved.but(operands=(system,))
        if not self._missing(missing, self.known):
            return bind(wanted, self.known)
        words = written(bind(wanted, known))
        return wanted.but(number=exact, operator=SOLVED, operands=(system,), words=words)


def _effort(fact: Fact, variable: Hashable, known: Known) -> tuple[bool, bool]:
    """Going forwards comes first, and dividing a letter last, so that equations read naturally."""
    lettered = any(v in known and known[v].number is None for v in fact.variables)
    backwards = variable != fact.subject.variable
    return backwards, backwards and lettered and fact.equals.operator == "×"


def _finished(goal: Goal, value: Value, text: str) -> Value:
    """The value in the form that the question asks for: a percentage, rounded, or in tenths."""
    assert value.number is not None
    style = "percent" if goal.style == "tenths" else style_of(value.number, goal, text)
    if style != value.style and style != "yes-no":
        value = value.but(style=style)
    answer = finish(goal, value.number or Fraction(0))
    if answer == value.number:
        return value
    if goal.rounding:
        return Value(
            answer, _ROUNDINGS[goal.rounding], (value,), value.name, value.unit, style=style
        )
    return Value(answer, TENTHS, (value,), value.name, goal.unit, reasons.TENTHS)
