"""Terms, relations and goals as arithmetic: for the steps, the drawing and Seq2Seq alike."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from smart_lib.situation.equations import Variable, signed
from smart_lib.situation.graph import Goal, Relation, Style, Term, spell


def symbol(variable: Variable) -> str:
    """A variable's usual name, such as e1.total."""
    return ".".join(variable)


def operand(value: Fraction, style: Style = "number") -> str:
    """A number that may stand beside × or ÷: a fraction or a negative one is bracketed."""
    text = spell(value, style)
    return f"({text})" if "/" in text or value < 0 else text


@dataclass(frozen=True, slots=True)
class Writer:
    """Writes formulas, with `name` for each variable: its symbol, its value or its words.

    >>> rest, whole = Term("total", ("w", "e1"), "Left"), Term("total", ("w",))
    >>> Writer().relation(Relation(rest, whole, factor=Fraction(1, 3)))
    'w.total − e1.total = (1/3) × w.total'
    """

    name: Callable[[Variable], str] = symbol
    enclose: bool = False  # bracket every `Sum` and `Left`, even where nothing binds tighter

    def term(self, term: Term, bound: bool = False) -> str:
        """`bound` says that the term stands beside an operation that would split it."""
        text = _add([(sign, self.name(variable)) for variable, sign in signed(term)])
        bracket = term.function if self.enclose else bound and len(term.nodes) > 1
        return f"({text})" if bracket else text

    def relation(self, relation: Relation) -> str:
        parts = [(1, self.term(relation.base))] if relation.base else []
        if relation.ref:
            size, ref = abs(relation.factor), self.term(relation.ref, relation.factor != 1)
            scaled = ref if size == 1 else f"{operand(size, relation.style)} × {ref}"
            parts.append((1 if relation.factor > 0 else -1, scaled))
        if relation.offset or not parts:
            parts.append((1 if relation.offset >= 0 else -1, spell(abs(relation.offset))))
        return f"{self.term(relation.lhs)} = {_add(parts)}"

    def product(self, node: str) -> str:
        name = self.name
        return f"{name((node, 'total'))} = {name((node, 'rate'))} × {name((node, 'amount'))}"

    def goal(self, goal: Goal) -> str:
        text = self.term(goal.term)
        if goal.minus:
            text += f" − {self.term(goal.minus, bound=True)}"
        if goal.over:
            text = f"({text})" if goal.minus or goal.term.function else text
            text += f" ÷ {self.term(goal.over, bound=True)}"
        return text


def _add(parts: list[tuple[int, str]]) -> str:
    return " ".join(f"{'+' if sign > 0 else '−'} {text}" for sign, text in parts).removeprefix("+ ")
