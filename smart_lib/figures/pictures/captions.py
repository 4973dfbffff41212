"""The words on a bar model, and the count of what it has yet to show."""

import re
from fractions import Fraction

from smart_lib.figures.pictures.canvas import ASKED
from smart_lib.situation.graph import WORLD, Goal, Graph, Relation, Term, spell
from smart_lib.situation.laws import evaluate
from smart_lib.tutor.proportions import values_of, with_unit_whole
from smart_lib.tutor.working.facts import Facts

_SHARES = {"percent": "百分之几", "tenths": "十分之几"}  # what percentage, how many tenths
_WHOLES = re.compile("全[程长书班校]|总[数量]")  # the whole way, length, book, class, ...
# More, fewer, dearer, cheaper, up, down: without one, "30 got on" is a change and no comparison.
_COMPARES = re.compile("[比多少差贵增减降提涨节]|便宜")
_ASKS = re.compile("多少|几")
# A question, a comparison, a part called a whole, or too long.
_NO_NAME = re.compile("多少|几|比|同样|一样|^总[^数量]|.{11}")


class Captions:
    """Each method that words a fact or a goal strikes it off `untold`."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.facts = graph, Facts(graph)
        self.quantities = self.facts.quantities
        self.values = values_of(with_unit_whole(graph))
        self.givens = {
            Term(fact.attribute, (node.id,)): fact for node in graph.nodes for fact in node.given
        }
        self.whole: Term | None = None  # that of a bar which is cut into parts
        self.titles: list[str] = []
        self.referred: set[str] = set()
        relations = (r for r in graph.relations if r.span or not self.quantities.equates(r))
        self.untold: set[Term | Relation | Goal] = {*self.givens, *relations, *graph.goals}

    def size(self, term: Term) -> Fraction:
        """The true value, in wholes where the story has no number for its whole."""
        return evaluate(term, self.values)

    def name(self, term: Term) -> str:
        """What the working calls the quantity, in short."""
        if self.whole in self.quantities.equals(term):
            plain = {"路程": "全程", "长度": "全长"}.get(
                self.facts.names.measure(self.quantities.unit(term)), "总数"
            )
            return next(iter(_WHOLES.findall(self.graph.text)), plain)
        events = [equal for equal in self.quantities.equals(term) if equal.nodes != (WORLD,)]
        if len(events) > 1 and not any(event.function for event in events):
            return self.facts.names.alone(term).brief  # each has a bar, so each needs a name
        name = self.facts.unknown(term).name.brief
        asks = _ASKS.search(name) and not term.function  # the working may quote the question
        return self.facts.names.alone(term).brief if asks else name

    def title(self, term: Term) -> str:
        """The name that a bar or a part of one will carry."""
        self.titles.append(self.name(term))
        return self.titles[-1]

    def are_names_clear(self) -> bool:
        """Whether the titles differ, and include each name that a caption refers to."""
        distinct = len(set(self.titles)) == len(self.titles)
        plain = not any(map(_NO_NAME.search, self.titles))
        return distinct and plain and self.referred <= set(self.titles)

    def asides(self, attribute: str) -> list[str]:
        """Relations that no length can show, such as one between speeds, in the text's words."""
        others = [r for r in self.graph.relations if r.lhs.attribute != attribute and r.span]
        asides = [relation for relation in others if relation in self.untold and relation.ref]
        self.untold -= {*asides}
        return [self.graph.words(relation.span) for relation in asides]

    def own(self, *terms: Term) -> list[str]:
        """What is given of one quantity, however many terms stand for it, and what is asked."""
        lines = [line for term in terms for line in (*self._stated(term), self._groups(term))]
        for goal in self.graph.goals:
            if goal.term in terms and goal.over and not goal.minus:
                lines.append(f"是{self._share(goal, goal.over)}")
        return list(dict.fromkeys(filter(None, lines)))

    def comparison(self, relation: Relation) -> tuple[str, str]:
        """A relation as a multiple (桃树的3倍) and a difference (少8棵). Either may be empty."""
        adds = relation.base and (relation.base != relation.ref or relation.offset)
        changes = relation.offset and not _COMPARES.search(self.graph.words(relation.span))
        if not relation.ref or adds or changes:
            return "", ""
        self.untold.discard(relation)
        ref, change = self._owner(relation.ref), relation.offset or relation.factor
        way = "多" if change > 0 else "少"  # more, less
        if relation.base:
            return "", f"比{ref}{way}{self._factor(relation)}"
        gap = way + self._amount(abs(change), relation.lhs) if relation.offset else ""
        if relation.factor != 1:
            return f"{ref}的{self._factor(relation)}", gap
        return ("", f"比{ref}{gap}") if gap else (f"和{ref}同样多", "")

    def gap(self, goal: Goal) -> str:
        """A question about a difference."""
        self.untold.discard(goal)
        return "相差" + (self._share(goal, goal.over) if goal.over else ASKED + goal.unit)

    def _owner(self, term: Term) -> str:
        self.referred.add(self.name(term))
        return self.name(term).removesuffix("的")

    def _stated(self, term: Term) -> list[str]:
        lines = []
        if term in self.givens:
            self.untold.discard(term)
            lines.append(self._amount(self.givens[term].value, term))
        for relation in self.graph.relations:
            if relation.lhs == term and not (relation.ref or relation.base):
                self.untold.discard(relation)
                lines.append(self._amount(relation.offset, term))
        for goal in self.graph.goals:
            if goal.term == term and not (goal.minus or goal.over):
                self.untold.discard(goal)
                lines.append(ASKED + self._unit(term))
        return lines

    def _groups(self, term: Term) -> str:
        """The rate and the amount that make up a total: 每小时50千米，4小时."""
        if (
            term.attribute != "total"
            or term.function
            or term.nodes[0] not in self.quantities.multiplied
        ):
            return ""
        rate, amount = (Term(attribute, term.nodes) for attribute in ("rate", "amount"))
        rates, amounts = (
            [line for equal in self.quantities.equals(each) for line in self._stated(equal)]
            for each in (rate, amount)
        )
        unit = self.quantities.unit(amount)
        shares = [line + "份" * (not unit) for line in amounts[:1]]
        return "，".join([f"每{unit or '份'}{line}" for line in rates[:1]] + shares)

    def _share(self, goal: Goal, whole: Term) -> str:
        self.untold.discard(goal)
        times = goal.style == "number" and self.size(goal.term) >= self.size(whole)
        words = "几倍" if times and not goal.minus else _SHARES.get(goal.style, "几分之几")
        return f"{self._owner(whole)}的{words}{ASKED}"

    def _factor(self, relation: Relation) -> str:
        size = abs(relation.factor)
        if relation.style != "number":
            return spell(size, relation.style)
        if size < 1:
            return spell(size, "fraction" if "比" in self.graph.words(relation.span) else "percent")
        return self._number(size) + "倍"

    def _amount(self, value: Fraction, term: Term) -> str:
        return self._number(value) + self._unit(term)

    def _unit(self, term: Term) -> str:
        unit = self.quantities.unit(term)
        return "个月" if unit == "月" else unit  # 6月 is June

    def _number(self, value: Fraction) -> str:
        """As a fraction if the text has it so."""
        return str(value) if str(value) in self.graph.text else spell(value)
