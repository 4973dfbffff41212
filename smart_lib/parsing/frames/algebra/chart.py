"""Rules as lines of text, and the chart parser that applies them.

A rule reads `HEAD → pattern ⇒ meaning`, and may end in a cost such as `[1]`. In a pattern, a
capital name is another head or a class of words, `加|减` is a choice, `的?` may be absent and
`OPENER*` may repeat. In a meaning, a, b, c and d stand for the pattern's heads in order, and
`⇒ a` goes without saying. `meaning.py` says what the other names do.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

KEPT_READINGS = 12  # of one head over one stretch of text
_RULE = re.compile(r"(\w+) +→ (.+?)(?: +⇒ (.+?))?(?: +\[(\d)\])?")
_SIGNS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "÷"}


class Phrase(NamedTuple):
    """A meaning: an operator or a name, and what it applies to."""

    head: str
    parts: tuple["Phrase", ...] = ()


class Words(NamedTuple):
    """A token of a pattern that is no head."""

    choices: tuple[str, ...]
    repeat: str  # "", "?" or "*"


class Rule(NamedTuple):
    """One line of a grammar."""

    head: str
    pattern: tuple[str | Words, ...]
    meaning: Phrase
    cost: int


class Item(NamedTuple):
    """A reading of the text from some place up to `end`."""

    head: str
    end: int
    phrase: Phrase
    cost: int = 0


@dataclass(frozen=True, slots=True)
class Topic:
    """The rules for one way of speaking, with a problem and its answer, which a test checks."""

    name: str
    example: tuple[str, int | str]
    rules: str


@dataclass(frozen=True, eq=False)
class Grammar:
    """Topics, and the classes of words that their rules share."""

    topics: tuple[Topic, ...]
    classes: Mapping[str, str]

    @cached_property
    def rules(self) -> list[Rule]:
        """Those of every topic."""
        lines = (line.strip() for topic in self.topics for line in topic.rules.splitlines())
        return [self._rule(line) for line in lines if line]

    @cached_property
    def alphabet(self) -> frozenset[str]:
        """Every character that some rule spells out."""
        words = (token for rule in self.rules for token in rule.pattern if isinstance(token, Words))
        return frozenset("".join(choice for token in words for choice in token.choices))

    @cached_property
    def starting(self) -> Mapping[str, list[Rule]]:
        """The rules that can start with a head, or with a character."""
        index = defaultdict(list)
        for rule in self.rules:
            for key in dict.fromkeys(_starts(rule.pattern)):
                index[key].append(rule)
        return dict(index)

    def _rule(self, line: str) -> Rule:
        if not (match := _RULE.fullmatch(line)):
            raise ValueError(f"Write the rule {line!r} as HEAD → pattern ⇒ meaning.")
        head, pattern, meaning, cost = match.groups()
        python = (meaning or "a").translate(str.maketrans("−×÷", "-*/")).replace("=", "==")
        phrase = _phrase(ast.parse(python, mode="eval").body)
        return Rule(head, tuple(map(self._token, pattern.split())), phrase, int(cost or 0))

    def _token(self, token: str) -> str | Words:
        name = token.rstrip("?*")
        if name.isascii() and name.isalpha() and name not in self.classes:
            return name
        words = (w for choice in name.split("|") for w in self.classes.get(choice, choice).split())
        return Words(tuple(words), token[len(name) :])


def _starts(pattern: Sequence[str | Words]) -> Iterator[str]:
    for token in pattern:
        yield from [token] if isinstance(token, str) else (word[0] for word in token.choices)
        if isinstance(token, str) or not token.repeat:
            return


def _phrase(tree: ast.expr) -> Phrase:
    match tree:
        case ast.BinOp(left, operator, right):
            return Phrase(_SIGNS[type(operator)], (_phrase(left), _phrase(right)))
        case ast.Compare(left, _, [right]):
            return Phrase("same", (_phrase(left), _phrase(right)))
        case ast.Tuple(parts):
            return Phrase("then", tuple(map(_phrase, parts)))
        case ast.Call(ast.Name(name), parts):
            return Phrase(name, tuple(map(_phrase, parts)))
        case ast.Constant(value):
            return Phrase(str(value))
    return Phrase(ast.unparse(tree))


def parse(grammar: Grammar, text: str, seeds: Mapping[int, Iterable[Item]]) -> list[Item]:
    """The readings of the whole text as a `TEXT`, cheapest first. `seeds` are its leaves."""
    chart = _Chart(grammar, text)
    for start in reversed(range(len(text))):
        chart.fill(start, seeds.get(start, ()))
    return [item for item in chart.items[0, "TEXT"] if item.end == len(text)]


class _Chart:
    """Filled from the right, so that only a rule's first head can be still to come."""

    def __init__(self, grammar: Grammar, text: str) -> None:
        self.starting, self.text = grammar.starting, text
        self.items: dict[tuple[int, str], list[Item]] = defaultdict(list)

    def fill(self, start: int, seeds: Iterable[Item]) -> None:
        agenda = list(seeds)
        for rule in self.starting.get(self.text[start], ()):
            agenda += self._complete(rule, 0, start, ())
        kept: dict[tuple[str, int], set[Phrase]] = defaultdict(set)
        while agenda:
            item = min(agenda, key=lambda item: item.cost)
            agenda.remove(item)
            rivals = kept[item.head, item.end]
            if len(rivals) < KEPT_READINGS and item.phrase not in rivals:
                rivals.add(item.phrase)
                self.items[start, item.head].append(item)
                for rule in self.starting.get(item.head, ()):
                    after = rule.pattern.index(item.head) + 1
                    agenda += self._complete(rule, after, item.end, (item,))

    def _complete(self, rule: Rule, step: int, at: int, parts: tuple[Item, ...]) -> Iterator[Item]:
        if step == len(rule.pattern):
            named = dict(zip("abcd", (part.phrase for part in parts), strict=False))
            cost = rule.cost + sum(part.cost for part in parts)
            yield Item(rule.head, at, _filled(rule.meaning, named), cost)
        elif isinstance(token := rule.pattern[step], str):
            for item in self.items.get((at, token), ()):
                yield from self._complete(rule, step + 1, item.end, (*parts, item))
        else:
            if token.repeat:
                yield from self._complete(rule, step + 1, at, parts)
            if self.text.startswith(token.choices, at):
                for word in (word for word in token.choices if self.text.startswith(word, at)):
                    again = token.repeat == "*"
                    yield from self._complete(rule, step + (not again), at + len(word), parts)


def _filled(meaning: Phrase, named: Mapping[str, Phrase]) -> Phrase:
    if not meaning.parts:
        return named.get(meaning.head, meaning)
    return Phrase(meaning.head, tuple(_filled(part, named) for part in meaning.parts))
