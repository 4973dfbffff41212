"""The size of every quantity of a graph, even where the story never says how big its whole is."""

from dataclasses import replace
from fractions import Fraction

from smart_lib.situation.equations import Variable, signed, terms
from smart_lib.situation.graph import Given, Graph, Term
from smart_lib.situation.laws import terms_of
from smart_lib.situation.solving import solve_graph

Values = dict[Variable, Fraction]


def terms_in(graph: Graph) -> list[Term]:
    """Every given, and every term of a relation, a law or a goal, each once."""
    given = (Term(fact.attribute, (node.id,)) for node in graph.nodes for fact in node.given)
    related = (term for goal in graph.goals for term in terms(graph.relations, goal))
    lawful = (term for law in graph.laws for term in terms_of(law))
    return list(dict.fromkeys([*given, *related, *lawful]))


def variables_in(graph: Graph) -> list[Variable]:
    """The attributes that the graph has a use for."""
    return list(dict.fromkeys(variable for term in terms_in(graph) for variable, _ in signed(term)))


def values_of(graph: Graph) -> Values:
    """All that the facts determine, for every goal. Raises `NoSolution`."""
    solutions = [solve_graph(replace(graph, goal=goal, earlier=())) for goal in graph.goals]
    return {variable: value for found in solutions for variable, value in found.values.items()}


def with_unit_whole(graph: Graph) -> Graph:
    """The graph with a whole that it leaves open taken as 1, as a pupil takes it (单位"1")."""
    known = values_of(graph)
    bases = [v for relation in graph.relations for v, _ in signed(relation.ref)]
    free = [v for v in (*bases, *variables_in(graph)) if v not in known]
    if not free:
        return graph
    owner, attribute = min(free, key=lambda v: (v[1] != "total", v[0] != graph.nodes[0].id))
    one = Given(attribute, Fraction(1), "", (0, 0))
    nodes = (replace(n, given=(*n.given, one)) if n.id == owner else n for n in graph.nodes)
    return replace(graph, nodes=tuple(nodes))
