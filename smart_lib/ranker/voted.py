"""The voter's arithmetic as a graph: a product is an event, and a sum or a share is a relation.

Such a graph holds by construction, so solving cannot refute it. It must still pass the checks
of units and plausibility, and it names the voter as its source.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from smart_lib.parsing.assembly import graph_of
from smart_lib.parsing.draft import Draft, DraftNode, agreement
from smart_lib.parsing.grammar import STYLES
from smart_lib.parsing.outline import Outline
from smart_lib.ranker.operands import CONSTANTS, Operand
from smart_lib.ranker.operations import Arithmetic, in_tenths
from smart_lib.situation import graph
from smart_lib.situation.equations import Variable
from smart_lib.situation.graph import WORLD, Attribute, Goal, Graph, Law, Relation, Term
from smart_lib.text.passage import Quantity, Unit

_CONSTANT = ("one", "two", "unit factor", *CONSTANTS)
_REMAINDER = "division", "被除数－除数×商＝余数", "dividend − divisor × quotient = remainder"


class Implausible(ValueError):
    """The arithmetic adds yuan to hours, or takes a step that leads nowhere."""


@dataclass(slots=True)
class _Part:
    """An operand or a result: a number of the text, a node's attribute, or a plain factor."""

    statement: int
    stated: Quantity | None = None
    term: Term | None = None  # where it stands in the graph, once it does
    factor: Fraction | None = None  # a share or a constant
    of_one: bool = False  # the part is 1 + factor: 增加1/4 (a quarter more)
    unit: Unit | None = None

    @property
    def is_rate(self) -> bool:
        return bool(self.stated.per or self.stated.each) if self.stated else self.role == "rate"

    @property
    def role(self) -> Attribute:
        return self.term.attribute if self.term else "total"


def voted_graph(outline: Outline, operands: Sequence[Operand], working: Arithmetic) -> Graph:
    """The graph of a working. Raises `Implausible`."""
    results = range(len(operands), len(operands) + len(working.steps) - 1)
    if not {index for step in working.steps for index in step[:2]}.issuperset(results):
        raise Implausible("a step leads nowhere")
    builder, parts = _Builder(outline), [_part(outline, operand) for operand in operands]
    for left, right, operator in working.steps:
        parts.append(builder.join(parts[left], parts[right], operator))
    question, answer = outline.question, parts[-1]
    if not agreement(question.unit, answer.unit) and question.form == "number":
        raise Implausible("the answer is in another kind of unit than the question")
    goal = Goal(
        builder.term(answer),
        unit=question.unit.name if question.unit else "",
        span=question.span,
        style=STYLES.get(question.form, "number"),
        rounding=working.ending if working.ending in ("up", "down") else None,
    )
    tenths = in_tenths(outline) and working.values(operands)[-1] < 1
    return builder.graph(replace(goal, style="tenths") if tenths else goal)


def _part(outline: Outline, operand: Operand) -> _Part:
    if operand.kind in _CONSTANT:
        return _Part(operand.statement, factor=operand.value)
    if operand.kind != "stated":
        return _Part(operand.statement, Quantity(operand.value, "number", operand.span))
    stated = outline.passage.quantities[operand.statement]
    share = None if stated.form == "number" else stated.value
    return _Part(operand.statement, stated, factor=share, unit=stated.unit)


@dataclass
class _Builder:
    outline: Outline
    nodes: dict[str, DraftNode] = field(default_factory=lambda: {WORLD: DraftNode()})
    given: dict[Variable, Quantity] = field(default_factory=dict)
    relations: list[Relation] = field(default_factory=list)
    laws: list[Law] = field(default_factory=list)

    def join(self, left: _Part, right: _Part, operator: str) -> _Part:
        """The result of one step."""
        result = _Part(max(part.statement for part in (left, right)))
        if operator in ("+", "*") and left.factor and not right.factor:
            left, right = right, left
        if operator in ("+", "-"):
            return self._add(left, right, 1 if operator == "+" else -1, result)
        if operator == "remainder":
            rest = graph.Operation("remainder", (self.term(left), self.term(right)))
            self.laws.append(Law(self.term(result), rest, *_REMAINDER))
        elif right.factor:
            self._scale(left, right, result, operator)
        elif operator == "*":
            rate, amount = (right, left) if right.is_rate and not left.is_rate else (left, right)
            result.unit = rate.unit if rate.stated and rate.stated.each else None
            self._event(rate=rate, amount=amount, total=result)
        elif right.is_rate:
            self._event(total=left, rate=right, amount=result)
        else:
            self._event(total=left, amount=right, rate=result)
        return result

    def term(self, part: _Part, role: Attribute = "total") -> Term:
        """Where a part stands, on a node of its own if it has no place yet."""
        role = "rate" if part.is_rate else role
        return part.term or self._place(part, Term(role, (self._node(part),)))

    def graph(self, goal: Goal) -> Graph:
        """The finished graph. A result that is not the answer has no words."""
        asked, nodes = goal.term.nodes[0], dict(self.nodes)
        named = {node for node, _ in self.given}
        if asked not in named:
            nodes[asked] = DraftNode((self.outline.world - 2,))
        found = graph_of(self.outline, Draft(nodes, self.given, tuple(self.relations), goal))
        wordless = nodes.keys() - named - {asked}
        events = (replace(n, span=None) if n.id in wordless else n for n in found.nodes)
        return replace(found, nodes=tuple(events), laws=tuple(self.laws), source="voter")

    def _add(self, left: _Part, right: _Part, sign: int, result: _Part) -> _Part:
        if not agreement(left.unit, right.unit):
            raise Implausible("it adds unlike units")
        one, share = (right, left) if sign > 0 and left.stated else (left, right)
        if (
            one.factor == 1
            and not one.stated
            and share.stated
            and share.factor
            and not share.of_one
        ):
            return replace(share, factor=sign * share.factor, of_one=True, term=None)
        result.unit, base = left.unit or right.unit, self.term(left, right.role)
        lhs = self.term(result, base.attribute)
        if right.factor and not right.stated:
            self._relate(lhs, base, offset=sign * right.factor)
        else:
            self._relate(lhs, self.term(right, base.attribute), Fraction(sign), base=base)
        return result

    def _scale(self, part: _Part, share: _Part, result: _Part, operator: str) -> None:
        assert share.factor is not None
        result.unit = part.unit if share.stated else None  # a constant may change the unit
        whole, scaled = self.term(part), self.term(result, part.role)
        if operator == "/":
            whole, scaled = scaled, whole
        self._relate(scaled, whole, share.factor, base=whole if share.of_one else None, by=share)

    def _event(self, **parts: _Part) -> None:
        fresh = [part for part in parts.values() if part.stated and not part.term]
        node = self._node(min(fresh or parts.values(), key=lambda part: part.statement))
        for attribute, part in parts.items():
            if part.term:
                self._relate(Term(attribute, (node,)), part.term)
            else:
                self._place(part, Term(attribute, (node,)))

    def _node(self, part: _Part) -> str:
        self.nodes[name := f"e{len(self.nodes)}"] = DraftNode((2 * part.statement,))
        return name

    def _place(self, part: _Part, term: Term) -> Term:
        if part.factor and (part.of_one or not part.stated):
            self._relate(term, None, offset=part.factor + part.of_one, by=part)
        elif part.stated:
            self.given[term.nodes[0], term.attribute] = part.stated
        part.term = term
        return term

    def _relate(
        self,
        lhs: Term,
        ref: Term | None,
        factor: Fraction = Fraction(1),
        offset: Fraction = Fraction(0),
        base: Term | None = None,
        by: _Part | None = None,
    ) -> None:
        relation = Relation(lhs, ref, factor, offset, base, "voter")
        if by and by.stated:
            span = self.outline.statements[by.statement].clause.span
            relation = replace(relation, span=span, style=STYLES.get(by.stated.form, "number"))
        self.relations.append(relation)
