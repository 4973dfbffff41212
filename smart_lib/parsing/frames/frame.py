"""The form of a frame: one row of data for the parser, the pupil's reasons and the book."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import cast

from smart_lib.situation.graph import Constant, Expression, Law, Operation, Operator, Signs, Term
from smart_lib.situation.laws import variables_of

PI = Constant(Fraction("3.14"), "π")
OWN = ""  # in a formula, the node that has the frame; its parts go by their names
_OPERATORS: dict[type, Operator] = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "÷"}


@dataclass(frozen=True, slots=True)
class Slot:
    """One attribute of a frame. A number that follows one of its names fills it."""

    names: str  # "宽|宽度": the first is what a pupil calls it
    unit: str  # any of: dimensions (length, money/mass), units (圈), count, share, ratio, bare, any
    patterns: str = ""  # other wordings that fill it: see `patterns`
    idle: bool = False  # it may be stated and not needed, like a pool's depth for its floor
    explicit: bool = False  # a question must name its unit: a map does not say which is meant
    of: str = ""  # what it counts: slots agree in their measure word just if they agree in this

    @property
    def name(self) -> str:
        """What a pupil calls it."""
        return self.names.partition("|")[0]


@dataclass(frozen=True, slots=True)
class Formula:
    """A law as a table writes it. One with a condition replaces later ones for its attribute."""

    text: str  # "area = length × width"; `tile.area` is the attribute of a part
    statement: str  # "面积＝长×宽"
    when: str = ""  # patterns, one of which the text must hold
    needs: str = ""  # an attribute that the text must state or ask for
    provided: str = ""  # "height ≥ side": if the values say otherwise, the reading is wrong
    english: str = ""  # the statement in English, where the names of attributes would not say it

    @property
    def margin(self) -> str:
        """The proviso as a formula, whose value must not be negative."""
        return "margin = {} − ({})".format(*self.provided.split(" ≥ "))

    @property
    def gloss(self) -> str:
        """The formula in plain English."""
        words = re.sub(r"\b([a-z_]+)2\b", r"second \1", self.text)
        return self.english or re.sub(r"_|(?<=[a-z])\.", " ", words)


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    """A kind of node with attributes and laws of its own."""

    name: str
    cues: str  # patterns that name it. A frame with none is only ever a part of another.
    attributes: Mapping[str, Slot]
    laws: tuple[Formula, ...]
    example: tuple[str, int | str]  # a problem and its answer, which a test checks
    hints: str = ""  # patterns that suggest it without naming it
    wary: str = ""  # words that change the story: some pattern in use must account for each
    explains: str = ""  # wary words that it accounts for, beside those of its patterns
    parts: Mapping[str, str] = field(default_factory=dict)  # each with its frames; "" for any
    sizes: tuple[str, ...] = ()  # a shape's free attributes, which stay as they are in a change
    signs: Signs = "positive"
    whole: bool = False  # its counts must come out whole: 7.5 hens mean a misreading
    unless: str = ""  # patterns that rule it out, whatever its cues
    wording: str = ""  # patterns whose numerals are no data: 每两棵 (between every two trees)
    about: str = ""  # patterns for the agent of a story, which is otherwise its first person
    parties: bool = False  # it takes a ratio term by term, with the names of those who share


@cache
def law_of(formula: str) -> Law:
    """Read a formula of the tables. Its terms have `OWN`, or a part's name, for their node.

    >>> from smart_lib.situation.laws import write
    >>> write(law_of("area = π × hole.radius²").rhs)
    '3.14 × Radius(hole) × Radius(hole)'
    """
    python = re.sub(r"([\w.]+)²", r"\1 × \1", formula).translate(str.maketrans("−×÷", "-*/"))
    lhs, rhs = (_read(ast.parse(side, mode="eval").body) for side in python.split(" = "))
    return Law(cast(Term, lhs), rhs)


@cache
def variables_in(formula: str) -> tuple[tuple[str, str], ...]:
    """The part and the attribute of each variable in a formula, the left-hand side first."""
    return tuple(variables_of(law_of(formula)))


def _read(tree: ast.expr) -> Expression:
    match tree:
        case ast.Name("π"):
            return PI
        case ast.Name(attribute):
            return Term(attribute, (OWN,))
        case ast.Attribute(ast.Name(part), attribute):
            return Term(attribute, (part,))
        case ast.Constant(number):
            return Constant(Fraction(str(number)))
        case ast.BinOp(left, operator, right):
            return Operation(_OPERATORS[type(operator)], (_read(left), _read(right)))
        case ast.Call(ast.Name(function), arguments):
            return Operation(cast(Operator, function), tuple(map(_read, arguments)))
    raise ValueError(f"A formula cannot hold {ast.unparse(tree)!r}.")


@cache
def follows_from(frame: Frame, stated: frozenset[str]) -> frozenset[str]:
    """The attributes that `stated` fix, one plain law at a time."""
    for formula in frame.laws:
        unknown = {attribute for _, attribute in variables_in(formula.text)} - stated
        if len(unknown) == 1 and not (formula.when or formula.needs or frame.parts):
            return follows_from(frame, stated | unknown)
    return stated
