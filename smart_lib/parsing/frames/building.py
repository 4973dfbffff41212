"""A reading as a graph: named nodes, givens as the text wrote them, and changes of unit as laws."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from smart_lib.parsing.frames.constructions import RATE
from smart_lib.parsing.frames.frame import OWN, PI, law_of
from smart_lib.parsing.frames.measures import per, unit_of, working_unit, working_units
from smart_lib.parsing.frames.mentions import Problem
from smart_lib.parsing.frames.naming import names_of
from smart_lib.parsing.frames.patterns import PARTIES
from smart_lib.parsing.frames.places import Cue
from smart_lib.parsing.frames.readings import Equation, Reading, Thing, Variable, sides
from smart_lib.situation.graph import (
    WORLD,
    Constant,
    Expression,
    Given,
    Goal,
    Graph,
    Label,
    Law,
    Node,
    Operation,
    Relation,
    Span,
    Style,
    Term,
    spell,
)
from smart_lib.text.passage import Unit
from smart_lib.text.units import BARE, UNITS

_STYLES: dict[str, Style] = {
    "percent": "percent",
    "fraction": "fraction",
    "ratio": "fraction",
    "discount": "tenths",
}


def build(problem: Problem, cues: Sequence[Cue], reading: Reading) -> Graph:
    """The graph of a reading, with spans in the text as it was typed."""
    return _Builder(problem, reading).graph(cues)


class _Builder:
    def __init__(self, problem: Problem, reading: Reading) -> None:
        self.problem, self.reading = problem, reading
        self.ids = reading.ids
        framed = [p.mention for p in reading.filled.values() if p.frame.name != RATE]
        self.working = working_units(framed or problem.mentions)

    def graph(self, cues: Sequence[Cue]) -> Graph:
        reading, passage = self.reading, self.problem.passage
        question = reading.filled[reading.goal].mention
        asked = self.written(reading.goal)
        goal = Goal(
            Term(asked.attribute, (self.ids[reading.goal[0]],)),
            unit=question.unit.name if question.unit else asked.unit,
            span=self.locate(passage.questions[-1].span),
            style=_STYLES.get(question.form, "number"),
        )
        ties = [*self.conversions(), *filter(None, map(self.tie, reading.equations))]
        signs = {thing.frame.signs for thing in reading.things} - {"positive"}
        return Graph(
            passage.original,
            self.nodes(cues),
            tuple(tie for tie in ties if isinstance(tie, Relation)),
            goal,
            signs=min(signs, default="positive"),
            source="frames",
            laws=tuple(tie for tie in ties if isinstance(tie, Law)),
        )

    def locate(self, span: Span | None) -> Span | None:
        return self.problem.passage.locate(span) if span and span[0] < span[1] else None

    def nodes(self, cues: Sequence[Cue]) -> tuple[Node, ...]:
        names = names_of(self.problem, cues, self.reading)
        spans = dict.fromkeys(agent for agent, _ in names.values())
        agents = {span: f"a{number}" for number, span in enumerate(spans, 1)}
        return (
            Node(WORLD, "world", None, None),
            *(Node(name, "agent", self.locate(span), WORLD) for span, name in agents.items()),
            *(self.event(thing, agents[agent], span) for thing, (agent, span) in names.items()),
        )

    def event(self, thing: Thing, agent: str, span: Span | None) -> Node:
        reading, passage = self.reading, self.problem.passage
        stated = {v: place.mention for v, place in reading.filled.items() if v[0] == thing}
        given = tuple(
            Given(label.attribute, mention.value, label.unit, passage.locate(mention.span))
            for variable, mention in stated.items()
            if mention.value is not None and (label := self.written(variable))
        )
        used = {name for e in reading.equations for t, name in e.variables if t == thing}
        labels = [self.label((thing, name)) for name in thing.frame.attributes if name in used]
        labels += [label(variable) for variable in stated for label in (self.label, self.written)]
        frame = None if thing.frame.name == RATE else thing.frame.name
        unique = tuple(dict.fromkeys(labels))
        return Node(self.ids[thing], "event", self.locate(span), agent, given, frame, unique)

    def unit(self, variable: Variable) -> Unit:
        """The unit in which the laws take a variable."""
        (thing, attribute), filled = variable, self.reading.filled
        place = filled.get(variable)
        written = unit_of(place.mention) if place else None
        slot = place.slot if place else thing.frame.attributes[attribute]
        kin = {unit_of(p.mention) for p in filled.values() if slot.of and p.slot.of == slot.of}
        if len(shared := [unit for unit in kin if unit]) == 1:
            return shared[0]
        if units := sides(thing, filled):
            unit = units.get(attribute) or per(units["total"], units["amount"])
            written = None if attribute == "rate" else written
        elif written and written.dimension != "count" and written.name not in slot.unit.split():
            fixed = UNITS.get(slot.unit.split()[0], BARE)  # "分钟 time": any time, in minutes
            unit = (
                fixed
                if fixed.dimension == written.dimension
                else working_unit(written.dimension, self.working)
            )
        else:
            own = (p for (t, _), p in filled.items() if t == thing)
            alike = (p for p in own if (p.slot.unit, p.slot.of) == (slot.unit, slot.of))
            unit = written or working_unit(slot.unit.split()[0], self.working)
            if unit == BARE and not place:
                unit = next((p.mention.unit for p in alike if p.mention.unit), BARE)
                unit = self.working.get(unit.dimension, unit)
        return written if written and written.size == unit.size else unit

    def label(self, variable: Variable) -> Label:
        (thing, attribute), place = variable, self.reading.filled.get(variable)
        slot = place.slot if place else thing.frame.attributes[attribute]
        name = self.named("现在的" * thing.changed + slot.name)
        return Label(attribute, name, self.unit(variable).name)

    def named(self, words: str) -> str:
        """Words of a table, with the text's own names for the parties to a ratio."""
        for key, party in zip(PARTIES, self.problem.parties, strict=False):
            words = words.replace(key, party.name)
        return words

    def written(self, variable: Variable) -> Label:
        """The label of a mention in its own unit, which may need an attribute of its own."""
        label, mention = self.label(variable), self.reading.filled[variable].mention
        unit = unit_of(mention)
        if not unit or unit.size == self.unit(variable).size or label.attribute == "rate":
            return label
        prefix = "asked" if mention.value is None else "stated"
        return Label(f"{prefix}_{label.attribute}", label.name, unit.name)

    def conversions(self) -> Iterator[Law]:
        for variable, place in self.reading.filled.items():
            label, unit = self.written(variable), unit_of(place.mention)
            if unit and label.attribute != variable[1]:
                written = Term(label.attribute, (self.ids[variable[0]],)), unit
                worked = self.term(variable), self.unit(variable)
                to, source = (
                    (written, worked) if variable == self.reading.goal else (worked, written)
                )
                yield _conversion(*to, *source)

    def term(self, variable: Variable) -> Term:
        return Term(variable[1], (self.ids[variable[0]],))

    def tie(self, equation: Equation) -> Law | Relation | None:
        """An event's own product is the solver's business, and its ties are relations."""
        formula, things = equation.formula, equation.things
        law, frame = law_of(formula.text), things[OWN].frame

        def placed(expression: Expression) -> Expression:
            if isinstance(expression, Operation):
                return replace(expression, arguments=tuple(map(placed, expression.arguments)))
            if isinstance(expression, Term):
                return self.term((things[expression.nodes[0]], expression.attribute))
            return replace(PI, value=self.problem.pi) if expression == PI else expression

        own = things[law.lhs.nodes[0]], law.lhs.attribute
        if frame.name != RATE:
            span = self.locate(equation.match.span if equation.match else None)
            rhs = placed(law.rhs)
            return Law(self.term(own), rhs, frame.name, formula.statement, formula.gloss, span)
        if not isinstance(law.rhs, Term):
            return None
        other = things[law.rhs.nodes[0]], law.rhs.attribute
        unit, source = self.unit(own), self.unit(other)
        if unit.size == source.size or unit.dimension != source.dimension:
            return Relation(self.term(own), self.term(other), source=f"same {other[1]}")
        return _conversion(self.term(own), unit, self.term(other), source)


def _conversion(term: Term, unit: Unit, source: Term, source_unit: Unit) -> Law:
    small, large = sorted((unit, source_unit), key=lambda u: u.size)
    factor = large.size / small.size
    rhs = Operation("×" if unit == small else "÷", (source, Constant(factor)))
    statement = f"1{large.name}＝{spell(factor)}{small.name}"
    return Law(term, rhs, "units", statement, "change of unit")
