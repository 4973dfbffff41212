"""A graph as a pupil sees it: known values, and relations that each have a textbook reason."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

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
from smart_lib.situation.laws import PRECEDENCE, write
from smart_lib.tutor import reasons
from smart_lib.tutor.story import Story
from smart_lib.tutor.values import GAP, ONE, Name, Value, numeral, operate
from smart_lib.tutor.working.joining import STEPS, described, together
from smart_lib.tutor.working.naming import Names, is_gain_or_loss
from smart_lib.tutor.working.phrases import base_of, is_discount, parse, sides_of
from smart_lib.tutor.working.quantities import Quantities
from smart_lib.tutor.working.stated import ratio_terms, stated
from smart_lib.tutor.working.topics import each_of, is_time, unit_of

_FULL_WIDTH = str.maketrans("+−()", "＋－（）")
_LONGEST = 14  # characters in a formula that serves as a name
_PORTION = Term("rate", ("portion",))  # one portion of a ratio, which is no node of the graph
# Words for a story in which some is gone, and some left.
_LEAVES = re.compile("[剩余没未再距离差已后借]|还[有需应]|还要[^送给]")
_SPEEDS = {"小时": "时", "分钟": "分"}  # a speed is in 千米/时 or 米/分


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
    """What is `given`, and the `facts` that lead from it to each of the `goals`."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.story = graph, Story(graph.text)
        self.quantities = Quantities(graph)
        self.names = Names(graph, self.story, self.quantities)
        self.unknowns: dict[Hashable, Value] = {}
        self.given: dict[Hashable, Value] = {}
        for node in graph.nodes:
            for fact in node.given:
                self._give(Term(fact.attribute, (node.id,)), fact.value, fact.span)
        compounds = [term for term in self.quantities.terms if term.function]
        # Where two facts give one quantity, the earlier is used.
        self.facts = [
            *filter(None, map(self._factored, compounds)),
            *(fact for relation in graph.relations for fact in self._relation(relation)),
            *map(self._law, graph.laws),
            *map(self._product, self.quantities.multiplied),
            *map(self._compound, compounds),
        ]
        self.goals = [self._goal(goal) for goal in graph.goals]

    def unknown(self, term: Term) -> Value:
        """The stand-in for a quantity, which all its equals share."""
        variable = self.quantities.standing_for(term)
        if variable not in self.unknowns:
            name, unit = self.names.of(variable), self.quantities.unit(variable)
            if "速度" in name.measure and unit and "/" not in unit and (per := self._time(term)):
                unit += "/" + _SPEEDS.get(per, per)
            value = Value(name=name, unit=unit, variable=variable)
            self.unknowns[variable] = value.but(unit="", style="clock") if unit == "时刻" else value
        return self.unknowns[variable]

    def _time(self, term: Term) -> str:
        """The unit of time of a term's own node, or else of any other."""
        nodes = term.nodes[0], *(node.id for node in self.graph.nodes)
        units = (self.quantities.unit(Term("amount", (node,))) for node in nodes)
        return next(filter(is_time, units), "")

    def _give(self, term: Term, number: Fraction, span: Span | None) -> None:
        unknown = self.unknown(term)
        value = stated(self.story, number, span, unknown.unit, unknown.style)
        self.given.setdefault(unknown.variable, value.but(name=unknown.name))

    def _relation(self, relation: Relation) -> list[Fact]:
        if self.quantities.equates(relation):
            return []
        if portions := self._portions(relation):
            return portions
        if relation.ref is None and relation.base is None:
            self._give(relation.lhs, relation.offset, relation.span)
            return []
        subject = self.unknown(relation.lhs)
        value = self._scaled(relation, subject)
        if relation.offset:
            moves = is_gain_or_loss(relation, self.story.masked_words(relation.span))
            more, less = (reasons.GAIN, reasons.LOSS) if moves else (reasons.MORE, reasons.LESS)
            sign, why = ("+", more) if relation.offset > 0 else ("−", less)
            value = operate(sign, value, self._offset(relation), why=why)
        return [Fact(subject, value)]

    def _portions(self, relation: Relation) -> list[Fact]:
        """Sides in the ratio 4:3 are 4 and 3 portions of one size, if the story gives any size."""
        counts = ratio_terms(self.story, relation.factor, relation.span)
        plain = relation.lhs.attribute == "total" and not (relation.base or relation.offset)
        alone = sum(other.factor != 1 for other in self.graph.relations) == 1
        if self.graph.laws or not (counts and plain and alone and relation.ref and self.given):
            return []
        sides, why = map(self.unknown, (relation.lhs, relation.ref)), reasons.PRODUCTS["groups"]
        unit = self.quantities.unit(relation.lhs)
        each = self.unknowns[_PORTION] = Value(name=Name("每份的量"), unit=unit, variable=_PORTION)
        return [
            Fact(side, operate("×", each, count, why=why))
            for side, count in zip(sides, counts, strict=True)
        ]

    def _offset(self, relation: Relation) -> Value:
        unit = self.unknown(relation.lhs).unit
        return stated(self.story, abs(relation.offset), relation.span, unit).but(name=GAP)

    def _factor(self, relation: Relation) -> Value:
        size = abs(relation.factor) if relation.base else relation.factor
        return stated(self.story, size, relation.span, style=relation.style)

    def _scaled(self, relation: Relation, subject: Value) -> Value:
        """`base + factor · ref`, as a textbook writes it: a fifth more is × (1 + 1/5)."""
        base, ref = (self.unknown(t) if t else None for t in (relation.base, relation.ref))
        factor, sign = self._factor(relation), "+" if relation.factor > 0 else "−"
        if ref is None:
            return base or Value(Fraction(0))
        part, why = ref, self._why_scaled(relation, factor)
        if base is ref:
            name = self._share(relation, subject, factor)
            factor = operate(sign, ONE, factor, name=name, why=reasons.CHANGES[sign])
        if factor.number != 1:
            whole = base_of(self.story.masked_words(relation.span)) or ref.name
            name = Name(f"{whole}的{numeral(factor)}" + "倍" * (why == reasons.TIMES))
            part = operate("×", ref, factor, name=name, unit=subject.unit, why=why)
        if base is None or base is ref:
            return part
        why = reasons.MORE if sign == "+" else reasons.LESS
        why = self._why_added(relation.lhs, sign) if part is ref else why
        name = described(sign, base, part)
        return operate(sign, base, part, name=name, unit=subject.unit, why=why)

    def _share(self, relation: Relation, subject: Value, factor: Value) -> Name:
        """The name of 1 ± a share, in the words that compare: 今年是去年的百分之几."""
        words, known = self.story.masked_words(relation.span), self.given.get(subject.variable)
        own, base = sides_of(words) or ("", "")
        once = sum(r.base is not None and r.base == r.ref for r in self.graph.relations) == 1
        if once and parse(words).change and "比" not in words:
            base = "原价" if "价" in self.story.text else "原来"
        if base in ("原价", "原来") and subject.name.measure == "现价":
            own, base = "", "原价"
        own = own or {"原价": "现价", "原来": "现在"}.get(base, "")
        if "每" in own and "速度" in subject.name.measure:
            own = own.partition("每")[0] + "速度"
        own = own or subject.name.subject * bool(base and not known)
        if own:
            how = {"percent": "百分之几", "number": "几倍"}.get(factor.style, "几分之几")
            return Name(f"{own}是{base}的{how}")
        if known:
            return Name(f"{numeral(known)}{known.unit}对应的分率")
        return Name("分率", verb="增加后" if relation.factor > 0 else "减少后")

    def _why_scaled(self, relation: Relation, factor: Value) -> str:
        words = self.graph.words(relation.span)
        if is_discount(words) and not relation.base:
            return reasons.DISCOUNT
        if "利率" in words and relation.lhs.attribute == "rate":
            return reasons.INTEREST
        times = "倍" in words or (factor.style == "number" and abs(relation.factor) > 1)
        return reasons.TIMES if times else reasons.SHARE

    def _why_added(self, term: Term, sign: str) -> str:
        if term.attribute == "rate":
            return reasons.of_rates(sign, self.names.topic(term.nodes[0]))
        if sign == "+":
            return reasons.PARTS
        if re.search("找[回给]", self.story.text):
            return reasons.CHANGE
        return reasons.LEFT if _LEAVES.search(self.story.text) else reasons.turned(reasons.PARTS, 1)

    def _product(self, node: str) -> Fact:
        rate, amount, total = (self.unknown(Term(name, (node,))) for name in ATTRIBUTES)
        return Fact(total, operate("×", rate, amount, why=reasons.PRODUCTS[self.names.topic(node)]))

    def _factored(self, term: Term) -> Fact | None:
        """Totals that share an amount add their rates first, as speeds are added in 相遇."""
        products = set(term.nodes) <= set(self.quantities.multiplied) and len(term.nodes) > 1
        if (term.function, term.attribute) != ("Sum", "total") or not products:
            return None
        rates, amounts = ([self.unknown(Term(a, (n,))) for n in term.nodes] for a in ATTRIBUTES[:2])
        why = reasons.PRODUCTS[self.names.topic(term.nodes[0])]
        if len(set(amounts)) == 1 < len(set(rates)):
            factors = self._sum(Term("rate", term.nodes), rates), amounts[0]
        elif len(set(rates)) == 1 and all(a.variable in self.given for a in amounts):
            factors = rates[0], self._sum(Term("amount", term.nodes), amounts)
        else:
            return None
        return Fact(self.unknown(term), operate("×", *factors, why=why))

    def _compound(self, term: Term) -> Fact:
        """What a `Sum` or a `Left` means. Parts of which one is "the rest" are taken away."""
        subject, nodes = self.unknown(term), list(term.nodes)
        rests = [node for node in nodes if self.names.is_rest(node)]
        shorter = Term(term.attribute, term.nodes[:-1], "Left")
        if term.function == "Left" and shorter in self.quantities.terms:
            whole, nodes = self.unknown(shorter), nodes[-1:]
        elif term.function == "Left":
            whole = self.unknown(Term(term.attribute, (nodes.pop(0),)))
        elif len(rests) == 1 < len(nodes) and term.attribute != "rate":
            whole, subject = subject, self.unknown(Term(term.attribute, (rests[0],)))
            nodes.remove(rests[0])
        else:
            whole = None
        parts = self._sum(term, [self.unknown(Term(term.attribute, (node,))) for node in nodes])
        if whole is None:
            return Fact(subject, parts)
        if parts.operands and not (parts.name.subject or parts.name.verb):
            parts = parts.but(name=parts.name._replace(subject="已知部分"))
        return Fact(subject, operate("−", whole, parts, why=self._why_added(term, "−")))

    def _sum(self, term: Term, parts: list[Value]) -> Value:
        if len(parts) < 2:
            return parts[0] if parts else Value(Fraction(0))
        name, why = together([part.name for part in parts]), self._why_added(term, "+")
        per = self.quantities.unit(Term("amount", term.nodes[:1]))
        if term.attribute == "rate" and per and name.measure[0] == "总" and not name.subject:
            name = name._replace(subject=each_of(per))
        return operate("+", *parts, name=name, unit=parts[0].unit, why=why)

    def _law(self, law: Law) -> Fact:
        subject = self.unknown(law.lhs)
        value = self._expression(law.rhs, law, subject.unit)
        factor = self.given.get(value.operands[-1].variable) if value.operands else None
        if factor and subject.unit and law.statement == reasons.BARE_PRODUCT:
            value = value.but(why=reasons.TIMES if factor.style == "number" else reasons.SHARE)
        if subject.unit and law.statement == reasons.BARE_DIFFERENCE:
            value = value.but(why=reasons.GAP)
        return Fact(subject, value)

    def _expression(self, expression: Expression, law: Law, unit: str) -> Value:
        """A part of a law, which is in `unit` if that is known. It is named by its formula."""
        if isinstance(expression, Term):
            return self.unknown(expression)
        if isinstance(expression, Constant):
            style: Style = "fraction" if expression.value.numerator == 1 else "number"
            name = Name(expression.name or spell(expression.value, style))
            words = expression.name if expression.name[:1].isdigit() else ""  # 24时
            return Value(expression.value, name=name, style=style, words=words)
        operator = expression.operator
        inner = unit * (operator in ("+", "−"))
        operands = [self._expression(argument, law, inner) for argument in expression.arguments]
        if operator in "+×" and operands[0].operator == operator:
            operands[:1] = operands[0].operands  # 长×宽×高 is one line
        name = described(operator, *operands)
        nested = any(operand.operands for operand in operands)
        if operator in PRECEDENCE and nested and name.measure not in STEPS.values():
            formula = write(expression, lambda term: self.unknown(term).name.measure)
            formula = formula.replace(" ", "").translate(_FULL_WIDTH)
            name = Name(formula if len(formula) <= _LONGEST else f"以上结果的{name.measure[-1]}")
        unit = "次" if name.measure.endswith("次数") else unit
        value = operate(operator, *operands, name=name, why=law.statement)
        if operands[0].style == "clock" and self.unknown(law.lhs).style == "clock":
            return value.but(style="clock")
        if operator in PRECEDENCE and not unit:
            unit = unit_of(operator, *(operand.unit for operand in operands)) or ""
        return value.but(unit=unit, converts=law.frame == "units" and len(operands) == 2)

    def _goal(self, goal: Goal) -> Value:
        """The calculation of an answer from the quantities of the graph."""
        value = self.unknown(goal.term)
        if goal.minus:
            value = self._gap(value, self.unknown(goal.minus))
        if goal.over:
            times = goal.style == "number" and "倍" in self.story.text
            why = reasons.TIMES if times else reasons.SHARE
            why = reasons.turned(reasons.DISCOUNT if goal.unit == "折" else why, 1)
            why = reasons.RELATIVE if goal.minus else why
            name = Name(why.rpartition("＝")[2])
            value = operate("÷", value, self.unknown(goal.over), name=name, why=why)
        return value.but(name=self.names.asked(goal, value.name)) if value.operands else value

    def _gap(self, larger: Value, smaller: Value) -> Value:
        """A difference, which the text may state outright or as a share of one side."""
        rate = larger.name.measure in ("速度", "工作效率", "单价")
        name = Name(larger.name.measure if rate else self.names.measure(larger.unit), verb="相差")
        for relation in self.graph.relations:
            sides = relation.ref and (self.unknown(relation.lhs), self.unknown(relation.ref))
            if not sides or {*sides} != {larger, smaller}:
                continue
            sign = 1 if sides[0] is larger else -1
            if relation.factor == 1 and not relation.base and relation.offset * sign > 0:
                return self._offset(relation)
            if relation.base == relation.ref and not relation.offset and relation.factor * sign > 0:
                factor = self._factor(relation)
                why = self._why_scaled(relation, factor)
                return operate("×", sides[1], factor, name=name, unit=larger.unit, why=why)
        return operate("−", larger, smaller, name=name, unit=larger.unit, why=reasons.GAP)
