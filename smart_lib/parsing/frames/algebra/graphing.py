"""A meaning as a graph: one attribute for each quantity, and one law for each operation."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count
from typing import cast

from smart_lib.parsing.frames.algebra.chart import Phrase
from smart_lib.parsing.frames.algebra.meaning import HELPERS, ROLES, Meaning, Senseless, is_name
from smart_lib.parsing.frames.algebra.tokens import Tokens
from smart_lib.situation.graph import (
    WORLD,
    Constant,
    Given,
    Goal,
    Graph,
    Label,
    Law,
    Node,
    Operation,
    Operator,
    Style,
    Term,
)
from smart_lib.text.passage import Passage, Quantity

# For each operation: its operator, its result in English, how that is named, and its law.
_OPERATIONS = {
    "+": ("+", "sum", "{}与{}的和", "和＝加数＋加数"),
    "−": ("−", "difference", "{}与{}的差", "差＝被减数－减数"),
    "×": ("×", "product", "{}与{}的积", "积＝因数×因数"),
    "÷": ("÷", "quotient", "{}除以{}的商", "商＝被除数÷除数"),
    "gcd": ("gcd", "greatest_common_divisor", "最大公因数", "求最大公因数"),
    "lcm": ("lcm", "least_common_multiple", "最小公倍数", "求最小公倍数"),
    "remainder": ("remainder", "remainder", "余数", "余数＝被除数－商×除数"),
    "rewritten": ("", "rewritten", "改写后的数", "改写后大小不变"),
    "known": ("", "known", "{}", ""),
    "later": ("+", "later_age", "{}那时的年龄", "那时的年龄＝今年的年龄＋经过的年数"),
    "ago": ("−", "earlier_age", "{}那时的年龄", "那时的年龄＝今年的年龄－经过的年数"),
}
_STYLES: dict[str, Style] = {"percent": "percent", "fraction": "fraction"}
_REWRITTEN: dict[str, Style] = {"成百分数": "percent", "成小数": "number", "成分数": "fraction"}
_LONGEST_NAME = 14


def graph_of(passage: Passage, tokens: Tokens, meaning: Meaning, frame: str) -> Graph:
    """Raises `Senseless` if a number of the text has no bearing on the goal."""
    return _Builder(passage, tokens, meaning, frame).graph()


def _within(phrase: Phrase) -> Iterator[Phrase]:
    for part in phrase.parts:
        yield from _within(part)
    if not phrase.head.isdigit():
        yield phrase


class _Builder:
    def __init__(self, passage: Passage, tokens: Tokens, meaning: Meaning, frame: str) -> None:
        self.passage, self.tokens, self.meaning, self.frame = passage, tokens, meaning, frame
        sides = [side for equation in meaning.equations for side in equation] + [meaning.goal]
        self.equals = {phrase: [phrase] for side in sides for phrase in _within(side)}
        for left, right in meaning.equations:
            self._merge(left, right)
        self.owners = [p for p in self.equals if is_name(p) and p.head not in HELPERS]
        self.terms: dict[Phrase, Term] = {}
        for phrase in self.equals:
            if self.best(phrase) not in self.terms:
                self.terms[self.best(phrase)] = self._new_term(self.best(phrase))

    def _merge(self, left: Phrase, right: Phrase) -> None:
        if left not in self.equals or right not in self.equals:
            raise Senseless
        merged = [*dict.fromkeys([*self.equals[left], *self.equals[right]])]
        self.equals |= dict.fromkeys(merged, merged)

    def best(self, phrase: Phrase) -> Phrase:
        """Of a quantity's equals, the one that names it: a name, or else an operation."""
        return max(self.equals[phrase], key=lambda p: (is_name(p), bool(p.parts), p.head[0] == "#"))

    def _new_term(self, phrase: Phrase) -> Term:
        owner = phrase.parts[0] if phrase.head in ("later", "ago") else phrase
        node = f"e{self.owners.index(owner) + 2 if owner in self.owners else 1}"
        stem = _OPERATIONS[phrase.head][1] if phrase.parts else "number"
        stem = "age" if self.frame == "ages" and phrase in self.owners else stem
        terms = (Term(stem + str(n) * (n > 1), (node,)) for n in count(1))
        return next(term for term in terms if term not in self.terms.values())

    def numbers(self, phrase: Phrase) -> list[Quantity]:
        stated = (p.head for p in self.equals.get(phrase, ()) if p.head[0] == "#")
        return [self.tokens.numbers[int(head[1:])] for head in stated]

    def name(self, phrase: Phrase) -> str:
        """What a pupil calls a quantity: 甲数, 这个数的3倍, 15与9的和."""
        if phrase.head[0] == "#":
            span = self.tokens.numbers[int(phrase.head[1:])].span
            return self.passage.text[slice(*span)].removesuffix("个")
        if not phrase.parts:
            return "所求的数" if phrase.head == "asked" else phrase.head
        form, parts = _OPERATIONS[phrase.head][2], [self.name(part) for part in phrase.parts]
        if phrase.head == "×" and any(n.form != "number" for n in self.numbers(phrase.parts[1])):
            form = "{}的{}"
        name = form.format(*parts)
        plain = len(name) <= _LONGEST_NAME and name.count("与") < 2
        return name if plain else _OPERATIONS[phrase.head][2].split("的")[-1]

    def unit(self, phrase: Phrase) -> str:
        if stated := self.numbers(phrase):
            return stated[0].unit.name if stated[0].unit else ""
        if phrase.head == "asked" and (unit := self.passage.questions[-1].unit):
            return unit.name
        if not phrase.parts:
            return HELPERS.get(phrase.head) or self.tokens.unit * is_name(phrase)
        measured = [self.tokens.unit == self.unit(part) for part in phrase.parts]
        return self.tokens.unit * (any(measured) and not (phrase.head == "÷" and measured[1]))

    def law(self, phrase: Phrase) -> Law:
        operator, result, _, statement = _OPERATIONS[phrase.head]
        arguments = tuple(
            Constant(Fraction(part.head)) if part.head.isdigit() else self.terms[self.best(part)]
            for part in phrase.parts
        )
        rhs = Operation(cast(Operator, operator), arguments) if operator else arguments[0]
        gloss = result.replace("_", " ")
        return Law(self.terms[self.best(phrase)], rhs, self.frame, statement, f"the {gloss}")

    def nodes(self) -> Iterator[Node]:
        yield Node(WORLD, "world", None, None)
        for number, owner in enumerate([None, *self.owners], 1):
            held = {p: t.attribute for p, t in self.terms.items() if t.nodes == (f"e{number}",)}
            start = self.passage.text.find(owner.head) if owner else -1
            span = (
                self.passage.locate((start, start + len(owner.head)))
                if owner and start >= 0
                else None
            )
            given = tuple(
                Given(attribute, stated.value, self.unit(p), self.passage.locate(stated.span))
                for p, attribute in held.items()
                for stated in self.numbers(p)[:1]
            )
            labels = tuple(Label(a, self._label(p), self.unit(p)) for p, a in held.items())
            if held:
                yield Node(f"a{number}", "agent", span, WORLD)
                yield Node(f"e{number}", "event", span, f"a{number}", given, self.frame, labels)

    def _label(self, phrase: Phrase) -> str:
        return self.name(phrase) + "今年的年龄" * (self.frame == "ages" and phrase in self.owners)

    def graph(self) -> Graph:
        self._check()
        question, goal = self.passage.questions[-1], self.best(self.meaning.goal)
        numbers = self.tokens.numbers
        fractional = any(n.form == "fraction" for n in numbers) and not question.unit
        style = _STYLES.get(question.form, "fraction" if fractional else "number")
        style = next((s for word, s in _REWRITTEN.items() if word in self.passage.text), style)
        unit = question.unit.name if question.unit else self.unit(goal)
        return Graph(
            self.passage.original,
            tuple(self.nodes()),
            (),
            Goal(self.terms[goal], unit=unit, span=self.passage.locate(question.span), style=style),
            signs="any" if any(number.value < 0 for number in numbers) else "not negative",
            source="frames",
            laws=tuple(self.law(phrase) for phrase in self.equals if phrase.parts),
        )

    def _check(self) -> None:
        """A bare number must be tied to the goal. A story may tell an age that is not needed."""
        reached, grown = set[Phrase](), {self.meaning.goal}
        while grown != reached:
            reached = grown
            tied = (p for p in self.equals if p in reached or not reached.isdisjoint(p.parts))
            grown = {q for p in tied for q in (*self.equals[p], *p.parts) if q in self.equals}
        stated = {Phrase(f"#{index}") for index in range(len(self.tokens.numbers))}
        if self.frame != "ages" and not reached.issuperset([*stated, *self.equals]):
            raise Senseless
        if any(len({n.value for n in self.numbers(p)}) > 1 for p in self.equals):
            raise Senseless
        if any(map(self._misreads_fraction, self.equals)):
            raise Senseless

    def _misreads_fraction(self, phrase: Phrase) -> bool:
        """甲比乙多1/4 (A is ¼ more than B) may mean no share, if A and B are fractions."""
        if phrase.head == "−" and all(is_name(p) and p.head not in ROLES for p in phrase.parts):
            return self._is_fraction(phrase)
        is_share = phrase.parts[:1] == (Phrase("1"),) and phrase.head in "+−"
        return (
            is_share
            and self._is_fraction(phrase.parts[1])
            and any(map(self._is_fraction, self.owners))
        )

    def _is_fraction(self, phrase: Phrase) -> bool:
        return any(number.form == "fraction" for number in self.numbers(phrase))
