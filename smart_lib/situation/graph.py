"""The parse graph of the paper's attributed grammar: World → Agents → Events.

Every span counts characters of `Graph.text`, the problem as it was typed, end exclusive.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

Span = tuple[int, int]
Attribute = str  # one of ATTRIBUTES, or one of a frame's own, such as "area"
ATTRIBUTES: tuple[Attribute, ...] = ("rate", "amount", "total")
Style = Literal[
    "number",
    "fraction",
    "percent",
    "tenths",  # an answer of 0.65 is 6.5 tenths
    "clock",  # a time of day, in minutes since midnight
    "yes-no",  # 1 or 0
]
Signs = Literal["positive", "not negative", "any"]  # what a graph's quantities may be
Source = Literal["grammar", "frames", "voter"]
Operator = Literal[
    "+", "−", "×", "÷",  # of two arguments each
    "root",  # the positive root: root(x) of a square, root(x, 3) of a cube
    "gcd", "lcm", "min", "max",  # of two or more
    "floor", "ceil",
    "remainder",  # remainder(a, b), of a ÷ b
    "compare",  # compare(a, b) is 1 if a ≥ b, and otherwise 0
    "round",  # round(x) or round(x, places)
]  # fmt: skip
WORLD = "w"  # the id of the world; agents are a1, a2, ... and events e1, e2, ...


def spell(number: Fraction, style: Style = "number") -> str:
    """Write an exact number in `style`. A plain number is a decimal if that ends soon.

    >>> spell(Fraction(7, 2)), spell(Fraction(1, 6)), spell(Fraction(3, 2), "percent")
    ('3.5', '1/6', '150%')
    >>> spell(Fraction(1030), "clock"), spell(Fraction(1091, 2), "clock")
    ('17:10', '9:05:30')
    """
    if style == "clock":
        minutes, seconds = divmod(round(number * 60), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * bool(seconds)
    if style == "fraction":
        return str(number)
    if style == "percent" and "/" not in (hundredths := spell(number * 100)):
        return f"{hundredths}%"
    millionths = abs(number) * 10**6
    if millionths.denominator != 1:
        return str(number)
    whole, rest = divmod(millionths.numerator, 10**6)
    return f"{'-' if number < 0 else ''}{whole}.{rest:06}".rstrip("0").rstrip(".")


@dataclass(frozen=True, slots=True)
class Given:
    """An attribute whose value the text states. Its `unit` is the one that `value` is in."""

    attribute: Attribute
    value: Fraction
    unit: str
    span: Span


@dataclass(frozen=True, slots=True)
class Label:
    """What a reader calls an attribute, given or not, and the unit that it is in."""

    attribute: Attribute
    name: str  # in the problem's language
    unit: str = ""


@dataclass(frozen=True, slots=True)
class Node:
    """The world, an agent or an event. An attribute that is not given is an unknown.

    An event with a `frame`, such as a rectangle, has that frame's attributes.
    """

    id: str
    kind: Literal["world", "agent", "event"]
    span: Span | None  # None for a default node, which the text does not name
    parent: str | None
    given: tuple[Given, ...] = ()
    frame: str | None = None
    labels: tuple[Label, ...] = ()  # in a graph from frames: one for each attribute in use


@dataclass(frozen=True, slots=True)
class Term:
    """The F of Table S1: one node's attribute, a `Sum` over nodes, or what is `Left`.

    `Left` is the first node's attribute less that of all the others.

    >>> print(Term("total", ("e1",)), Term("total", ("w", "e1"), "Left"))
    Total(e1) Left(Total(w), Total(e1))
    """

    attribute: Attribute
    nodes: tuple[str, ...]
    function: Literal["Sum", "Left"] | None = None

    def __str__(self) -> str:
        parts = ", ".join(f"{self.attribute.capitalize()}({node})" for node in self.nodes)
        return f"{self.function}({parts})" if self.function else parts


@dataclass(frozen=True, slots=True)
class Relation:
    """`lhs = base + factor · ref + offset`, where `base` and `ref` may be absent.

    Printing one gives the paper's predicates, nested where one is not enough.

    >>> pears, peaches = Term("total", ("e2",)), Term("total", ("e1",))
    >>> print(Relation(pears, peaches, factor=Fraction(3)))
    Times_of(Total(e2), Total(e1), 3)
    >>> print(Relation(pears, peaches, factor=Fraction(3), offset=Fraction(-8)))
    Less_than(Total(e2), 3 × Total(e1), 8)
    """

    lhs: Term
    ref: Term | None = None
    factor: Fraction = Fraction(1)
    offset: Fraction = Fraction(0)
    base: Term | None = None
    source: str = ""  # the rule, model or piece of common sense behind it
    span: Span | None = None  # None for common sense, which the text leaves unsaid
    style: Style = "number"  # how the text writes `factor`

    @property
    def predicate(self) -> str:
        """The name that Table S1 gives to the outermost operation."""
        change = self.offset or (self.factor if self.base else 0)
        if self.ref and change:
            return "More_than" if change > 0 else "Less_than"
        return "Times_of" if self.ref and self.factor != 1 else "Equal"

    def __str__(self) -> str:
        size = spell(abs(self.factor), self.style)
        scaled = str(self.ref) if abs(self.factor) == 1 else f"{size} × {self.ref}"
        if self.ref is None:
            arguments = [spell(self.offset)]
        elif self.offset:
            sign = "+" if self.factor > 0 else "−"
            compared = f"{self.base} {sign} {scaled}" if self.base else scaled
            arguments = [compared, spell(abs(self.offset))]
        elif self.base:
            arguments = [str(self.base), scaled]
        else:
            arguments = [str(self.ref)] + [size] * (self.factor != 1)
        return f"{self.predicate}({', '.join([str(self.lhs), *arguments])})"


@dataclass(frozen=True, slots=True)
class Constant:
    """A number that belongs to a law and not to the text: the 2 of a perimeter, or π."""

    value: Fraction
    name: str = ""  # "π"


@dataclass(frozen=True, slots=True)
class Operation:
    """Arithmetic, or a named exact function, on other expressions."""

    operator: Operator
    arguments: tuple["Expression", ...]


Expression = Term | Constant | Operation


@dataclass(frozen=True, slots=True)
class Law:
    """`lhs = rhs`, by what a pupil knows of a frame. The paper has no such thing."""

    lhs: Term
    rhs: Expression
    frame: str = ""  # the frame's name, or "units" for a change of unit
    statement: str = ""  # as a textbook puts it, in the problem's language
    gloss: str = ""  # the same in English: "area = length × width"
    span: Span | None = None  # the words that call for it


@dataclass(frozen=True, slots=True)
class Goal:
    """What the question asks for: `(term − minus) / over`, where the last two may be absent.

    That covers a value, a difference, a ratio and a relative change.
    """

    term: Term
    minus: Term | None = None
    over: Term | None = None
    unit: str = ""
    span: Span | None = None
    style: Style = "number"
    rounding: Literal["up", "down", "nearest"] | None = None
    places: int = 0  # the decimal places that `rounding` keeps
    words: tuple[str, ...] = ()  # how a "yes-no" question says no, and how it says yes

    def __str__(self) -> str:
        text = f"{self.term} − {self.minus}" if self.minus else str(self.term)
        if self.over:
            text = f"({text}) ÷ {self.over}" if self.minus else f"{text} ÷ {self.over}"
        return f"{text}, rounded {self.rounding}" if self.rounding else text


@dataclass(frozen=True, slots=True)
class Graph:
    """One reading of a problem. The world comes first among the nodes."""

    text: str
    nodes: tuple[Node, ...]
    relations: tuple[Relation, ...]
    goal: Goal  # of the last question
    earlier: tuple[Goal, ...] = ()  # of the questions before it
    signs: Signs = "positive"
    source: Source = "grammar"  # what proposed it
    laws: tuple[Law, ...] = ()

    @property
    def goals(self) -> tuple[Goal, ...]:
        """One for each question that the graph answers, in order."""
        return (*self.earlier, self.goal)

    def words(self, span: Span | None) -> str:
        """The words that `span` covers."""
        return self.text[span[0] : span[1]] if span else ""

    def children(self, parent: str) -> tuple[Node, ...]:
        """The world's agents, or an agent's events."""
        return tuple(node for node in self.nodes if node.parent == parent)


@dataclass(frozen=True, slots=True)
class Step:
    """One line of a worked solution, tied to the words that it came from."""

    why: str  # "given", "Times_of(Total(e1), Total(w), 1/6)", "same rate", "solve", "answer", ...
    equation: str  # "e1.total = 1/6 × w.total"
    span: Span | None = None
    words: str = ""
