"""A graph as a pupil sees it: known values, and relations that each have a textbook reason."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from smart_lib.situation.graph import (
    ATTRIBUTES,
    Constant,
    Expression,
    Goal,
    Graph,
    Law,
    Relation,
    Span,
    Style,
    Term,
    spell,
)
from smart_lib.tutor import reasons
from smart_lib.tutor.naming import Names, described, together
from smart_lib.tutor.quantities import Quantities
from smart_lib.tutor.stated import stated
from smart_lib.tutor.story import Story
from smart_lib.tutor.values import ONE, Name, Value, operate


@dataclass(frozen=True, eq=False)
class Fact:
    """A quantity, and a calculation that equals it."""

    subject: Value
    equals: Value

    @cached_property
    def variables(self) -> list[Hashable]:
        """The quantities on both sides, with repeats."""
        return [self.subject.variable, *_variables(self.equals)]


def _variables(value: Value) -> Iterator[Hashable]:
    if value.variable is not None:
        yield value.variable
    for operand in value.operands:
        yield from _variables(operand)


class Facts:
    """What is `given`, and the `facts` that lead from it to each goal."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.story = graph, Story(graph.text)
        self.quantities = Quantities(graph)
        self.names = Names(graph, self.story, self.quantities)
        self.given: dict[Hashable, Value] = {}
        self.facts: list[Fact] = []
        self._unknowns: dict[Hashable, Value] = {}
        for node in graph.nodes:
            for fact in node.given:
                self._give(Term(fact.attribute, (node.id,)), fact.value, fact.span)
        for relation in graph.relations:
            self._relate(relation)
        for law in graph.laws:
            self.facts.append(Fact(self.unknown(law.lhs), self._expression(law.rhs, law)))
        for node_id in self.quantities.multiplied:
            rate, amount, total = (self.unknown(Term(name, (node_id,))) for name in ATTRIBUTES)
            why = reasons.PRODUCTS[self.names.topic(node_id)]
            self.facts.append(Fact(total, operate("×", rate, amount, why=why)))
        for term in self.quantities.terms:
            if term.function:
                self.facts.append(self._compound(term))
        self.goals = [self._goal(goal) for goal in graph.goals]

    def unknown(self, term: Term) -> Value:
        """The stand-in for a quantity, which all its equals share."""
        variable = self.quantities.standing_for(term)
        if variable not in self._unknowns:
            name, unit = self.names.of(variable), self.quantities.unit(variable)
            self._unknowns[variable] = Value(name=name, unit=unit, variable=variable)
        return self._unknowns[variable]

    def _give(self, term: Term, number: Fraction, span: Span | None) -> None:
        unknown = self.unknown(term)
        value = stated(self.story, number, span, unknown.unit)
        self.given.setdefault(unknown.variable, value.but(name=unknown.name))

    def _relate(self, relation: Relation) -> None:
        if self.quantities.equates(relation):
            return None
        if relation.ref is None and relation.base is None:
            return self._give(relation.lhs, relation.offset, relation.span)
        subject = self.unknown(relation.lhs)
        value = self._scaled(relation, subject.unit)
        if relation.offset:
            gap = stated(self.story, abs(relation.offset), relation.span, subject.unit)
            sign, why = ("+", reasons.MORE) if relation.offset > 0 else ("−", reasons.LESS)
            value = operate(sign, value, gap.but(name=Name("相差的数")), why=why)
        self.facts.append(Fact(subject, value))

    def _scaled(self, relation: Relation, unit: str) -> Value:
        """`base + factor · ref`, as a textbook writes it: a fifth more is × (1 + 1/5)."""
        base = relation.base and self.unknown(relation.base)
        if relation.ref is None:
            assert base is not None
            return base
        part, sign = self.unknown(relation.ref), "+" if relation.factor > 0 else "−"
        size = abs(relation.factor) if base else relation.factor
        if size != 1 or relation.base == relation.ref:
            factor = stated(self.story, size, relation.span, style=relation.style)
            why = self._why_scaled(relation, factor)
            name = Name(f"{part.name}的{spell(size, factor.style)}" + "倍" * (why == reasons.TIMES))
            if base is part:
                share = self.names.share(self.unknown(relation.lhs).name, part.name, factor.style)
                why_share = reasons.UP if sign == "+" else reasons.DOWN
                factor = operate(sign, ONE, factor, name=share, why=why_share)
            part, whole = operate("×", part, factor, name=name, unit=unit, why=why), part
            if base is whole:
                return part
        if base is None:
            return part
        why = self._why_added(relation.lhs, sign) if size == 1 else None
        why = why or (reasons.MORE if sign == "+" else reasons.LESS)
        return operate(sign, base, part, name=described(sign, base, part), unit=unit, why=why)

    def _why_scaled(self, relation: Relation, factor: Value) -> str:
        words = self.graph.words(relation.span)
        if "折" in words and not relation.base:
            return reasons.DISCOUNT
        if "利率" in words and relation.lhs.attribute == "rate":
            return reasons.INTEREST
        times = "倍" in words or (factor.style == "number" and abs(relation.factor) > 1)
        return reasons.TIMES if times else reasons.SHARE

    def _why_added(self, term: Term, sign: str) -> str:
        if term.attribute == "rate":
            table = reasons.RATES_ADD if sign == "+" else reasons.RATES_GAP
            return table[self.names.topic(term.nodes[0])]
        if sign == "+":
            return reasons.PARTS
        return reasons.CHANGE if "找回" in self.story.text else reasons.LEFT

    def _compound(self, term: Term) -> Fact:
        """What a `Sum` or a `Left` means. Parts of which one is "the rest" are taken away."""
        subject = self.unknown(term)
        parts = [self.unknown(Term(term.attribute, (node,))) for node in term.nodes]
        rests = [part for part in parts if self.names.is_rest(part.name)]
        if term.function == "Left":
            whole, *parts = parts
        elif len(rests) == 1 and len(parts) > 1 and term.attribute != "rate":
            whole, subject = subject, rests[0]
            parts.remove(subject)
        else:
            return Fact(subject, self._sum(term, parts))
        why = self._why_added(term, "−")
        return Fact(subject, operate("−", whole, self._sum(term, parts), why=why))

    def _sum(self, term: Term, parts: list[Value]) -> Value:
        if len(parts) < 2:
            return parts[0] if parts else Value(Fraction(0))
        name, why = together([part.name for part in parts]), self._why_added(term, "+")
        return operate("+", *parts, name=name, unit=parts[0].unit, why=why)

    def _expression(self, expression: Expression, law: Law) -> Value:
        if isinstance(expression, Term):
            return self.unknown(expression)
        if isinstance(expression, Constant):
            style: Style = "fraction" if expression.value.numerator == 1 else "number"
            name = Name(expression.name or spell(expression.value))
            return Value(expression.value, name=name, style=style)
        operator = expression.operator
        operands = [self._expression(argument, law) for argument in expression.arguments]
        if operator in "+×" and operands[0].operator == operator:
            operands[:1] = operands[0].operands  # 长×宽×高 is one line
        units = {operand.unit for operand in operands}
        about: dict[str, Any] = {"name": described(operator, *operands), "why": law.statement}
        about["unit"] = units.pop() if operator in "+−" and len(units) == 1 else ""
        return operate(operator, *operands, words="=" * (law.frame == "units"), **about)

    def _goal(self, goal: Goal) -> Value:
        """The calculation of an answer from the quantities of the graph."""
        value, asked = self.unknown(goal.term), self.names.asked(goal)
        if goal.minus:
            other = self.unknown(goal.minus)
            name = self.names.gap(value.name, other.name) if goal.over else asked
            unit = value.unit if goal.over else goal.unit or value.unit
            value = operate("−", value, other, name=name, unit=unit, why=reasons.GAP)
        if goal.over:
            why = reasons.TIMES if goal.style == "number" else reasons.SHARE
            why = reasons.DISCOUNT if goal.unit == "折" else why
            why = reasons.RELATIVE if goal.minus else reasons.turned(why, 1)
            value = operate("÷", value, self.unknown(goal.over), name=asked, why=why)
        return value
