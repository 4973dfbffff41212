"""The quantities of a graph: which of its terms are one and the same, and in what unit."""

from smart_lib.situation.equations import products, signed, terms
from smart_lib.situation.graph import Graph, Relation, Term
from smart_lib.situation.laws import terms_of


class Quantities:
    """Terms that the graph equates are one quantity to a pupil, with no line between them."""

    def __init__(self, graph: Graph) -> None:
        mentioned = [Term(g.attribute, (node.id,)) for node in graph.nodes for g in node.given]
        mentioned += [term for goal in graph.goals for term in terms(graph.relations, goal)]
        mentioned += [term for law in graph.laws for term in terms_of(law)]
        variables = [variable for term in mentioned for variable, _ in signed(term)]
        singles = [Term(attribute, (node,)) for node, attribute in variables]
        self.terms = list(dict.fromkeys(singles + mentioned))
        self.multiplied = products(variables)
        self._equals = {term: [term] for term in self.terms}
        for relation in filter(self.equates, graph.relations):
            assert relation.ref is not None
            both = list(dict.fromkeys(self._equals[relation.lhs] + self._equals[relation.ref]))
            self._equals |= dict.fromkeys(both, both)
        self._units: dict[Term, str] = {}
        self._find_units(graph)

    @staticmethod
    def equates(relation: Relation) -> bool:
        """Whether the relation only says that two terms are equal."""
        return bool(
            relation.ref and relation.factor == 1 and not (relation.base or relation.offset)
        )

    def equals(self, term: Term) -> list[Term]:
        """The term and all that equal it."""
        return self._equals.get(term, [term])

    def standing_for(self, term: Term) -> Term:
        """The one term that stands for all its equals."""
        return self.equals(term)[0]

    def unit(self, term: Term) -> str:
        """The unit of a quantity, or of a rate's numerator. Empty if nothing gives it away."""
        return self._units.get(self.standing_for(term), "")

    def _find_units(self, graph: Graph) -> None:
        known = [(goal.term, goal.unit) for goal in graph.goals if not goal.over]
        for node in graph.nodes:
            known += [(Term(label.attribute, (node.id,)), label.unit) for label in node.labels]
            for given in node.given:
                unit, _, per = given.unit.partition("/")
                known.append((Term(given.attribute, (node.id,)), unit))
                known.append((Term("amount", (node.id,)), per if given.attribute == "rate" else ""))
        self._units = {self.standing_for(term): unit for term, unit in reversed(known) if unit}
        alike = [[Term("rate", (node,)), Term("total", (node,))] for node in self.multiplied]
        alike += [
            [t, *(Term(t.attribute, (n,)) for n in t.nodes)] for t in self.terms if t.function
        ]
        alike += [[term for term in (r.lhs, r.base, r.ref) if term] for r in graph.relations]
        alike += [[term for term in (g.term, g.minus, g.over) if term] for g in graph.goals]
        rates = (self.equals(Term("rate", (node,))) for node in self.multiplied)
        alike += [[Term("amount", t.nodes) for t in equals if not t.function] for equals in rates]
        labelled = {Term(label.attribute, (n.id,)) for n in graph.nodes for label in n.labels}
        size = -1
        while size < (size := len(self._units)):
            for group in alike:
                if unit := next(filter(None, map(self.unit, group)), ""):
                    for term in (term for term in group if term not in labelled):
                        self._units.setdefault(self.standing_for(term), unit)
