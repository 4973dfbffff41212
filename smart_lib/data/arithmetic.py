"""Exact reading of gold answers and equations.

`eval` and `sympify` run code, and `Fraction("1e999999999")` hangs, so this is a small
recursive-descent parser with a cap on everything that can grow.
"""

import operator
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction

MAX_CHARACTERS = 500
MAX_DIGITS = 50
MAX_NESTING = 30
MAX_BITS = 2048  # of any numerator or denominator along the way

PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms
PLAIN |= {ord(typed): ord(plain) for typed, plain in zip("×÷−[]{}", "*/-()()", strict=True)}
_THOUSANDS = re.compile(
    r"(?<![\d.,])[1-9]\d{0,2}([, \xa0\u202f]\d{3})+(?![\d,])(?<![ \xa0]\d{3}(?=/))"
)
# A unit after an answer, as in 180页 (pages). A numeral would change its value: 3万 is 30,000.
_UNIT = re.compile(
    r"\s*(?![万亿成多]|[千百](?![米克瓦]))((?![半又一二三四五六七八九十])[一-鿿]){1,4}$"
)
_DATE = re.compile(r"(19|20)\d\d([-/])[01]?\d\2[0-3]?\d\b|\d\d?([-/])\d\d?\3(19|20)\d\d\b")
_TOKEN = re.compile(
    r"""(?P<whole>\d+) (?: \s*又?\s*\((?P<a>\d+)/(?P<b>\d+)\) | [\s又]+(?P<c>\d+)/(?P<d>\d+) )
      | (?P<decimal> (?:\d+\.?\d*|\.\d+) (?:[eE][-+]?\d{1,2})? ) \s*(?P<percent>%)?
      | \S""",
    re.VERBOSE,
)
_PRECEDENCE = ((":",), ("+", "-"), ("*", "/"))  # loosest first; ":" makes a ratio


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        raise ValueError("a power must be a whole number")
    if _bits(base) * abs(exponent) > MAX_BITS:
        raise ValueError("its value is too large")
    return base**exponent.numerator


def _bits(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


OPERATIONS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _power,
}


@dataclass(frozen=True, slots=True)
class Expression:
    """A number (`head`, with no operands), or an operator with its two operands.

    >>> tree = parse_equation("x=(55+35)*42")
    >>> tree.operators, [str(token) for token in tree.tokens]
    (2, ['*', '+', '55', '35', '42'])
    >>> print(tree.evaluate(), tree.evaluate({Fraction(42): Fraction(10)}))
    3780 900
    """

    head: Fraction | str
    operands: tuple["Expression", ...] = ()

    @property
    def tokens(self) -> tuple[Fraction | str, ...]:
        """Operators and numbers in prefix order, which needs no brackets."""
        return (self.head, *(token for operand in self.operands for token in operand.tokens))

    @property
    def numbers(self) -> tuple[Fraction, ...]:
        """The numbers from left to right, repeats included."""
        return tuple(token for token in self.tokens if isinstance(token, Fraction))

    @property
    def operators(self) -> int:
        """How many operations there are."""
        return len(self.numbers) - 1

    def evaluate(self, replace: Mapping[Fraction, Fraction] | None = None) -> Fraction:
        """The exact value, with some numbers replaced. Raises `ValueError` if there is none."""
        if isinstance(self.head, Fraction):
            return (replace or {}).get(self.head, self.head)
        left, right = (operand.evaluate(replace) for operand in self.operands)
        try:
            value = OPERATIONS[self.head](left, right)
        except ZeroDivisionError:
            raise ValueError("it divides by zero") from None
        if _bits(value) > MAX_BITS:
            raise ValueError("its value is too large")
        return value


def parse_equation(text: str, numbers: Collection[Fraction] | None = None) -> Expression:
    """Read an equation such as "x=24/(1-(1/6))". Raises `ValueError` for anything else.

    45% is one number, and so is a bracketed fraction in lowest terms. "(3/8)" may also be a
    division, so if the problem's own `numbers` are given it is one number only when among them.
    """
    try:
        return _Parser(_tokenise(text), numbers).whole()
    except ValueError as error:
        raise ValueError(f"Cannot read {text!r:.40} as an equation: {error}.") from None


def read_number(text: str) -> Fraction:
    """Read an answer in any form that data sets and solvers use, or raise `ValueError`.

    >>> {str(read_number(text)) for text in ("3.5", "7/2", "3 1/2", "3又1/2", "3((1)/(2))", "350%")}
    {'7/2'}
    """
    try:
        if _DATE.match(text):
            raise ValueError("it is a date, which a spreadsheet may have made of a fraction")
        bare = _UNIT.sub("", text.strip()) if len(text) <= MAX_CHARACTERS else text
        return _Parser(_tokenise(bare), None).whole().evaluate()
    except ValueError as error:
        raise ValueError(f"Cannot read {text!r:.40} as a number: {error}.") from None


def _tokenise(text: str) -> list[Fraction | str]:
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"it is over the limit of {MAX_CHARACTERS} characters")
    text = _THOUSANDS.sub(lambda match: re.sub(r"\D", "", match[0]), text.translate(PLAIN))
    if re.search(rf"\d{{{MAX_DIGITS + 1}}}", text):
        raise ValueError(f"a number is over the limit of {MAX_DIGITS} digits")
    text = re.sub(r"\(\((\d+)\)/\((\d+)\)\)", r"(\1/\2)", text)  # Math23K's ((1)/(2))
    text = re.sub(r"^\s*[xX]\s*=", "", text).replace("**", "^")
    return [_token(match) for match in _TOKEN.finditer(text)]


def _token(match: re.Match[str]) -> Fraction | str:
    if match["decimal"]:
        return Fraction(match["decimal"]) / (100 if match["percent"] else 1)
    if not match["whole"]:
        return match[0]
    above, below = int(match["a"] or match["c"]), int(match["b"] or match["d"])
    if not below:
        raise ValueError("it divides by zero")
    return int(match["whole"]) + Fraction(above, below)


class _Parser:
    def __init__(self, tokens: list[Fraction | str], numbers: Collection[Fraction] | None) -> None:
        self.ahead = tokens[::-1]
        self.numbers = numbers

    def whole(self) -> Expression:
        tree = self._chain(0, depth=0)
        if self.ahead:
            raise ValueError(f"{str(self.ahead[-1])!r} is out of place")
        return tree

    def _take(self, *symbols: str) -> str | None:
        return str(self.ahead.pop()) if self.ahead and self.ahead[-1] in symbols else None

    def _chain(self, level: int, depth: int) -> Expression:
        if level == len(_PRECEDENCE):
            return self._factor(depth)
        tree = self._chain(level + 1, depth)
        while symbol := self._take(*_PRECEDENCE[level]):
            tree = Expression(symbol.replace(":", "/"), (tree, self._chain(level + 1, depth)))
        return tree

    def _factor(self, depth: int) -> Expression:
        if depth > MAX_NESTING:
            raise ValueError(f"it nests deeper than the limit of {MAX_NESTING}")
        if sign := self._take("+", "-"):
            return Expression(sign, (Expression(Fraction(0)), self._factor(depth + 1)))
        tree = self._atom(depth)
        if self._take("%"):
            tree = Expression("/", (tree, Expression(Fraction(100))))
        return Expression("^", (tree, self._factor(depth + 1))) if self._take("^") else tree

    def _atom(self, depth: int) -> Expression:
        if not self.ahead:
            raise ValueError("a number is missing")
        token = self.ahead.pop()
        if isinstance(token, Fraction):
            return Expression(token)
        if token != "(":
            raise ValueError(f"{token!r} is out of place")
        tree = self._chain(0, depth + 1)
        if not self._take(")"):
            raise ValueError("a bracket is not closed")
        return self._as_fraction(tree)

    def _as_fraction(self, tree: Expression) -> Expression:
        match tree.tokens:
            case ("/", Fraction() as above, Fraction() as below) if below > 1:
                value = above / below
                in_lowest_terms = value.denominator == below
                if in_lowest_terms if self.numbers is None else value in self.numbers:
                    return Expression(value) if value.denominator > 1 else tree
        return tree
