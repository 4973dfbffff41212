"""Equations as Seq2Seq writes them, to and from the choices of the shared search.

`n` is the number in hand or, in the question, the unknown. Naming the next event that the graph
lacks brings it in. An equation is read back only if writing it out again gives the same words.
"""

import re
from collections.abc import Iterable
from typing import cast

from smart_lib.parsing.draft import Draft, Role
from smart_lib.parsing.grammar import FORMULAS
from smart_lib.situation.formulas import Writer
from smart_lib.situation.graph import WORLD, Attribute, Relation, Term

# The sides of the equation before, as in 3倍多5个 (3 times, and 5 more), and the count of events.
CONSTANTS = ("lhs", "rhs", "count")
Equation = tuple[str, ...]
Move = tuple[Role | Term, ...] | tuple[Relation]  # the choices that make one equation

_WITHOUT_TERMS = {"plus": "lhs = rhs + n", "minus": "lhs = rhs - n", "unused": "n = n"}
_TEMPLATES = {
    name: _WITHOUT_TERMS.get(name, formula.text).replace("−", "-").replace("×", "*").split()
    for name, formula in FORMULAS.items()
}
_WRITER = Writer(enclose=True)
_SYMBOL = re.compile(r"(\w+)\.(rate|amount|total)")
_TERM = re.compile(r"\( \w+\.\w+(?: [-+] \w+\.\w+)+ \)|\w+\.\w+")


def fresh_events(draft: Draft) -> tuple[str, str]:
    """The names that stand for a new subject and for a new reference."""
    return f"e{len(draft.nodes)}", f"e{len(draft.nodes) + 1}"


def write(draft: Draft, move: Move) -> Equation:
    """The equation of a move.

    >>> pears, peaches = Term("total", ("e1",)), Term("total", ("e2",))
    >>> " ".join(write(Draft({"w": None}, {}), (Role("up"), pears, peaches)))
    'e1.total = e2.total + n * e2.total'
    """
    first, *terms = move
    if isinstance(first, Relation):
        return _words(_WRITER.relation(first))
    assert isinstance(first, Role)
    named = dict(zip("AB", cast(list[Term], terms), strict=False))
    if "B" in named and named["B"].nodes[0] not in (*draft.nodes, named["A"].nodes[0]):
        named["B"] = Term(named["B"].attribute, fresh_events(draft)[1:])
    named["World"] = Term(first.subject, (WORLD,))
    parts = (_WRITER.term(named[p]) if p in named else p for p in _TEMPLATES[first.formula])
    return _words(" ".join(parts))


def read(draft: Draft, equation: Equation) -> list[Move]:
    """The moves for a statement that `equation` may stand for. The grammar may yet refuse them."""
    terms = list(dict.fromkeys(map(_term, _TERM.findall(" ".join(equation)))))[:2]
    subject, reference = fresh_events(draft)
    if len(terms) == 2 and terms[1].nodes == (reference,) and terms[0].nodes != (subject,):
        terms[1] = Term(terms[1].attribute, (subject,))
    moves: list[Move] = []
    for name, template in _TEMPLATES.items():
        used = terms[: ("A" in template) + ("B" in template)]
        if len(used) == ("A" in template) + ("B" in template):
            moves.append((Role(name, *[term.attribute for term in (used * 2)[:2]]), *used))
    return [move for move in moves if write(draft, move) == equation]


def move_of(draft: Draft, equation: Equation, offered: Iterable[object]) -> Move:
    """The move that `equation` stands for, or none. Common sense must be among the `offered`."""
    moves = read(draft, equation)
    if draft.goal:
        ties = (choice for choice in offered if isinstance(choice, Relation))
        moves = [(tie,) for tie in ties if write(draft, (tie,)) == equation]
    return moves[0] if moves else ()


def _words(formula: str) -> Equation:
    """The only bare number that common sense states is the count of events."""
    words = formula.replace("(", "( ").replace(")", " )").replace("−", "-").split()
    return tuple("count" if word.isdecimal() else word for word in words)


def _term(words: str) -> Term:
    nodes, attributes = zip(*_SYMBOL.findall(words), strict=True)
    attribute: Attribute = attributes[0]
    return Term(attribute, nodes, None if len(nodes) == 1 else "Left" if "-" in words else "Sum")
