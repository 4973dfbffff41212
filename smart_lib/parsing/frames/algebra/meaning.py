"""What a parse says: unknowns and givens, each operation as a law, and which of them is asked."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce

from smart_lib.parsing.frames.algebra.chart import Phrase
from smart_lib.parsing.frames.algebra.numbers import PARTS

Group = tuple[Phrase, ...]  # one quantity, or several: 甲、乙两数 (the numbers A and B)
ASKED = Phrase("asked")
HELPERS = {
    "经过的年数": "年",
    "一份": "",
    "另一份": "",
}  # names that rules make up, with their units
_PAIRS = [(Phrase("这个数"), Phrase("另一个数")), (Phrase("大数"), Phrase("小数"))]
ROLES = {role for roles, _ in PARTS for role in roles} | {"余数", *HELPERS}


class Senseless(ValueError):
    """A parse that refers to something that is not there."""


@dataclass(frozen=True, slots=True)
class Meaning:
    """Equations over names (甲), numbers of the text (#0) and constants, and the goal."""

    equations: tuple[tuple[Phrase, Phrase], ...]
    goal: Phrase


def meaning_of(parse: Phrase) -> Meaning:
    """Resolve what a parse refers to. Raises `Senseless`."""
    return _Discourse(parse).meaning()


def leaves(phrase: Phrase) -> Iterator[Phrase]:
    """The names and numbers of a phrase, from left to right."""
    if not phrase.parts:
        yield phrase
    for part in phrase.parts:
        yield from leaves(part)


def is_name(phrase: Phrase) -> bool:
    """Whether this is a number with a name: 甲, 被除数 (the dividend), 爸爸 (father), X."""
    return not phrase.parts and (not phrase.head.isascii() or phrase.head.isupper())


def _require(condition: object) -> None:
    if not condition:
        raise Senseless


class _Discourse:
    """Reads clause by clause. A head of a phrase is an operator, a leaf, or a method here."""

    def __init__(self, parse: Phrase) -> None:
        self.parse, self.names = parse, [*dict.fromkeys(filter(is_name, leaves(parse)))]
        self.equations: list[tuple[Phrase, Phrase]] = []
        self.changed: dict[Phrase, Phrase] = {}  # what a name has become
        self.earlier: list[Phrase] = []  # the leaves of earlier clauses
        self.current: list[Phrase] = []
        self.subject: Group = ()  # of the clause before
        self.listed: Group = ()
        self.parts = ["一份", "另一份"]
        self.asks = 0
        self.shift: Group | None = None  # years later and years earlier, once a time is named
        self.past_shift: Group | None = None
        self.holds = False  # the time that was named holds for the next clause too

    def meaning(self) -> Meaning:
        last = self.one(self.parse)
        _require(
            self.asks <= 1 and (Phrase("余数") not in self.names or Phrase("除数") in self.names)
        )
        for roles, law in PARTS:
            if all(Phrase(role) in self.names for role in roles):
                self.equations.append(self._law(law, *map(Phrase, roles)))
        if self.asks:
            return Meaning(tuple(self.equations), ASKED)
        if not self.equations:  # 计算(86−41)×23
            return Meaning((), last)
        _require(len(self.names) == 1 and self.names[0].head.isascii())  # 解方程3x＋5＝20
        return Meaning(tuple(self.equations), self.names[0])

    def _law(self, sign: str, result: Phrase, one: Phrase, other: Phrase) -> tuple[Phrase, Phrase]:
        if sign == "÷" and Phrase("余数") in self.names:
            return one, Phrase("+", (Phrase("×", (result, other)), Phrase("余数")))
        return result, Phrase(sign, (one, other))

    def read(self, phrase: Phrase) -> Group:
        head, parts = phrase
        if method := getattr(self, f"do_{head}", None):
            action: Callable[..., Group] = method
            return action(*parts)
        if head in ("gcd", "lcm"):
            return (Phrase(head, self.read(parts[0])),)
        if parts:
            return (Phrase(head, tuple(map(self.one, parts))),)
        self.current.append(self.changed.get(phrase, phrase))
        return (self.current[-1],)

    def one(self, phrase: Phrase) -> Phrase:
        group = self.read(phrase)
        _require(len(group) == 1)
        return group[0]

    # Clauses.

    def do_then(self, *parts: Phrase) -> Group:
        return [self.read(part) for part in parts][-1]

    def do_clause(self, body: Phrase) -> Group:
        self.earlier += self.current
        self.past_shift, self.current = self.shift or self.past_shift, []
        self.shift, self.holds = self.shift if self.holds else None, False
        self.subject = self.read(body)
        return self.subject

    def do_same(self, left: Phrase, right: Phrase) -> Group:
        """Each of a group equals the one value, or its own of as many."""
        ones, others = self.read(left), self.read(right)
        _require(ones and len(others) in (1, len(ones)))
        self.equations += zip(ones, others * len(ones), strict=False)
        return ones

    def do_more(self, subject: Phrase, other: Phrase, gap: Phrase, order: int = 1) -> Group:
        compared = self.one(subject), self.one(other)
        self.equations.append((Phrase("−", compared[::order]), self.one(gap)))
        return compared[:1]

    def do_less(self, subject: Phrase, other: Phrase, gap: Phrase) -> Group:
        return self.do_more(subject, other, gap, order=-1)

    def do_asked(self) -> Group:
        self.asks += 1
        return (ASKED,)

    def do_become(self, name: Phrase, value: Phrase) -> Group:
        self.changed[name] = self.one(value)
        return (self.changed[name],)

    # What words refer to.

    def do_last(self) -> Group:
        return self.subject

    def do_result(self, kind: Phrase | None = None) -> Group:
        """所得的差 (the difference found) must be one."""
        _require(len(self.subject) == 1 and self.subject[0].parts)
        _require(kind is None or self.subject[0].head == _KINDS[kind.head])
        return self.subject

    def do_it(self) -> Group:
        for seen in (self.earlier, self.current):
            if names := {p for p in seen if is_name(p) and p.head not in HELPERS}:
                _require(len(names) == 1)
                return tuple(names)
        _require(self.earlier or self.current)
        return tuple((self.current or self.earlier)[:1])

    def do_them(self, count: Phrase | None = None) -> Group:
        names = tuple(name for name in self.names if name.head not in ROLES)
        fits = self.listed and (count is None or len(self.listed) == int(count.head))
        pair = next((pair for pair in _PAIRS if set(names) <= set(pair)), names)
        group = self.listed if fits else pair
        _require(len(group) == int(count.head) if count else len(group) > 1)
        return group

    def do_into(self, divisor: Phrase, dividend: Phrase) -> Group:
        """3除12 (3 into 12) names the divisor first."""
        return (Phrase("÷", (self.one(divisor), self.one(dividend))[::-1]),)

    # Groups.

    def do_both(self, *parts: Phrase) -> Group:
        self.listed = tuple(member for part in parts for member in self.read(part))
        return self.listed

    def do_pair(self, sign: Phrase, group: Phrase) -> Group:
        """`pair(minus, a)` takes the second of two from the first, and `back` the reverse."""
        members = self.read(group)
        _require(len(members) == 2)
        return (Phrase(_KINDS[sign.head], members[:: -1 if sign.head == "back" else 1]),)

    def do_sum(self, group: Phrase) -> Group:
        return (_added(self.read(group)),)

    def do_mean(self, group: Phrase) -> Group:
        members = self.read(group)
        return (Phrase("÷", (_added(members), Phrase(str(len(members))))),)

    def do_shares(self, group: Phrase, ratio: Phrase) -> Group:
        """Each member is so many of one part."""
        members, terms = self.read(group), self.read(ratio)
        _require(len(members) == len(terms) and self.parts)
        part = Phrase(self.parts.pop(0))
        self.equations += [(m, Phrase("×", (part, t))) for m, t in zip(members, terms, strict=True)]
        return members

    def do_terms(self, *parts: Phrase) -> Group:
        return tuple(term for part in parts for term in self.read(part))

    # Times, in problems about ages.

    def do_now(self) -> Group:
        self.shift, self.past_shift = (), None
        return ()

    def do_later(self, years: Phrase) -> Group:
        self.shift = (Phrase("later"), self.one(years))
        return ()

    def do_ago(self, years: Phrase) -> Group:
        self.shift = (Phrase("ago"), self.one(years))
        return ()

    def do_again(self) -> Group:
        self.shift = self.shift or self.past_shift
        return ()

    def do_hold(self, body: Phrase) -> Group:
        self.read(body)
        self.holds = True
        return ()

    def do_age(self, people: Phrase) -> Group:
        """A clause that names no time is about today, unless another time has been named."""
        _require(self.shift is not None or not self.past_shift)
        group = self.read(people)
        if not self.shift:
            return group
        way, years = self.shift
        return tuple(Phrase(way.head, (person, years)) for person in group)


_KINDS = {"plus": "+", "minus": "−", "back": "−", "times": "×", "over": "÷"}


def _added(members: Group) -> Phrase:
    return reduce(lambda total, member: Phrase("+", (total, member)), members)
