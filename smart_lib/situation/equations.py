"""A graph as equations: linear ones from its relations, and total = rate × amount."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from smart_lib.situation.graph import ATTRIBUTES, Attribute, Goal, Relation, Signs, Term

Variable = tuple[str, Attribute]  # a node's id and one of its attributes


class NoSolution(ValueError):
    """The equations give the goal no sensible value."""


class Contradictory(NoSolution):
    """The facts cannot all hold, or only with a quantity that is not positive."""


class Undetermined(NoSolution):
    """The facts leave the goal open."""


def check_signs(values: Iterable[float | Fraction], signs: Signs) -> None:
    """Raise `Contradictory` if a quantity has a value that `signs` rules out."""
    least = min(values, default=1)
    if signs != "any" and (least <= 0 if signs == "positive" else least < 0):
        raise Contradictory("a quantity would be zero or negative")


def signed(term: Term | None) -> list[tuple[Variable, int]]:
    """The variables that `term` adds up, each with its sign.

    >>> signed(Term("total", ("w", "e1"), "Left"))
    [(('w', 'total'), 1), (('e1', 'total'), -1)]
    """
    if term is None:
        return []
    later = -1 if term.function == "Left" else 1
    return [((node, term.attribute), later if i else 1) for i, node in enumerate(term.nodes)]


def weighted(relation: Relation) -> tuple[tuple[Term | None, Fraction | int], ...]:
    """The terms of `base + factor · ref − lhs`, which is zero once the offset is added."""
    return (relation.base, 1), (relation.ref, relation.factor), (relation.lhs, -1)


def terms(relations: Iterable[Relation], goal: Goal) -> Iterator[Term]:
    """Every term that the relations or the goal mention."""
    for relation in relations:
        yield from filter(None, (relation.lhs, relation.base, relation.ref))
    yield from filter(None, (goal.term, goal.minus, goal.over))


def products(variables: Iterable[Variable]) -> list[str]:
    """The nodes for which total = rate × amount matters: those with all three in use."""
    used = dict.fromkeys(variables)
    return [n for n, a in used if a == "rate" and all((n, other) in used for other in ATTRIBUTES)]
