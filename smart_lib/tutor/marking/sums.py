"""Tokens as calculations, by a parser with a cap on all that can grow; and an equation's root."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest

from smart_lib.text.units import UNITS
from smart_lib.tutor.marking.tokens import Token
from smart_lib.tutor.values import ONE, Value, operate

MAX_DIGITS = 20
MAX_NESTING = 10
MAX_TOKENS = 80  # on one side of an equals sign
PI = Fraction(314, 100)
_LEVELS = ({":": "÷"}, {"+": "+", "−": "−"}, {"×": "×", "÷": "÷", "/": "÷"})  # loosest first
_Polynomial = list[Value | None]  # the coefficients of 1, x, x², ...; None for zero


class Unparsed(ValueError):
    """The tokens are no calculation, or one that is past a limit."""


def parse(tokens: Sequence[Token], fractions: bool = True) -> Value:
    """One side of an equals sign. With `fractions`, 24÷1/6 divides by a sixth."""
    if len(tokens) > MAX_TOKENS:
        raise Unparsed
    parser = _Parser(tokens, fractions)
    value = parser.chain(0, depth=0)
    if parser.ahead:
        raise Unparsed
    return value


def size_of(unit: str) -> tuple[str, Fraction]:
    """What a unit measures, and its size. A measure word measures nothing that converts."""
    base = UNITS.get(unit.lstrip("万亿"))
    scale = {"万": 10**4, "亿": 10**8}.get(unit[:1], 1)
    return (base.dimension, base.size * scale) if base else ("count", Fraction(scale))


class _Parser:
    def __init__(self, tokens: Sequence[Token], fractions: bool) -> None:
        self.ahead = list(reversed(tokens))
        self._fractions = fractions

    def chain(self, level: int, depth: int) -> Value:
        if level == len(_LEVELS):
            return self._product(depth)
        value = self.chain(level + 1, depth)
        while self.ahead and (operator := _LEVELS[level].get(self.ahead[-1].text)):
            self.ahead.pop()
            value = operate(operator, value, self.chain(level + 1, depth))
        return value

    def _next_is(self, *wanted: str) -> bool:
        """Whether the coming tokens have these kinds or texts."""
        coming = self.ahead[: -len(wanted) - 1 : -1]
        return len(coming) == len(wanted) and all(
            w in t for w, t in zip(wanted, coming, strict=True)
        )

    def _take(self, wanted: str) -> str:
        return self.ahead.pop().text if self._next_is(wanted) else ""

    def _product(self, depth: int) -> Value:
        """Factors with no sign between them: 4x, 2(3+5)."""
        value = self._factor(depth)
        while self._next_is("letter") or self._next_is("(") or self._next_is("π"):
            value = operate("×", value, self._factor(depth))
        return value

    def _factor(self, depth: int) -> Value:
        if depth > MAX_NESTING:
            raise Unparsed
        if self._take("−"):
            inner = self._factor(depth + 1)
            if inner.number is not None and not inner.operands:
                return inner.but(number=-inner.number)
            return operate("−", Value(Fraction(0)), inner)
        value = self._atom(depth)
        if self._take("^"):
            power = {"2": 2, "3": 3}.get(self._take("number"))
            if not power or any(
                len(inner.operands) > len({*inner.operands}) for inner in value.walk()
            ):
                raise Unparsed
            value = operate("×", *[value] * power)
        return self._measured(value)

    def _atom(self, depth: int) -> Value:
        if letter := self._take("letter"):
            return Value(words=letter, variable=letter)
        if self._take("("):
            value = self.chain(0, depth + 1)
            if not self._take(")"):
                raise Unparsed
            return value
        value = self._number()
        if self._take("又"):
            mixed = operate("+", value, self._atom(depth + 1))
            return mixed.but(words=str(mixed.number))
        if (
            self._fractions
            and self._next_is("/", "number")
            and (value.words + self.ahead[-2].text).isdigit()
        ):
            self.ahead.pop()
            below = self._number()
            return operate(
                "÷", value, below, style="fraction", words=f"{value.words}/{below.words}"
            )
        return value

    def _number(self) -> Value:
        words = self._take("number")
        if not 0 < len(words) <= MAX_DIGITS:
            raise Unparsed
        if words.endswith("%"):
            return Value(Fraction(words[:-1]) / 100, style="percent", words=words)
        return Value(PI if words == "π" else Fraction(words), words=words)

    def _measured(self, value: Value) -> Value:
        """The value with its unit, and with the smaller parts of 1小时20分 or 3元5角."""
        unit = self._take("unit")
        while unit and value.number is not None and self._next_is("number", "unit"):
            part = self._number().number or 0
            extra = part * size_of(self._take("unit"))[1] / size_of(unit)[1]
            value = Value(value.number + extra, words=value.words)
        return value.but(unit=unit) if unit else value


def root_of(left: Value, right: Value) -> Value:
    """The calculation of the one letter in `left` = `right`, if that is linear once multiplied out.

    >>> from smart_lib.tutor.marking.tokens import tokens_of
    >>> from smart_lib.tutor.values import written
    >>> written(root_of(parse(tokens_of("4x+60")), parse(tokens_of("180"))), whole=True)
    '(180-60)÷4'
    """
    (a, b), (c, d) = _ratio(left), _ratio(right)
    one, other = _times(a, d), _times(c, b)
    rising, falling = _plus("−", one, other), _plus("−", other, one)
    degrees = [degree for degree, term in enumerate(rising) if term and term.number]
    if degrees == [1]:
        return Value(Fraction(0))
    if len(degrees) != 2 or degrees[1] - degrees[0] != 1:
        raise Unparsed
    constant, slope = falling[degrees[0]], rising[degrees[1]]
    assert constant is not None and slope is not None
    return constant if slope is ONE else operate("÷", constant, slope)


def _ratio(value: Value) -> tuple[_Polynomial, _Polynomial]:
    if value.number is not None:
        return [value], [ONE]
    if not value.operands:
        return [None, ONE], [ONE]
    (a, b), *others = map(_ratio, value.operands)
    for c, d in others:
        if value.operator in "×÷":
            c, d = (c, d) if value.operator == "×" else (d, c)
            a, b = _times(a, c), _times(b, d)
        else:
            a, b = _plus(value.operator, _times(a, d), _times(c, b)), _times(b, d)
    if len(a) + len(b) > MAX_NESTING:
        raise Unparsed
    return a, b


def _plus(sign: str, left: _Polynomial, right: _Polynomial) -> _Polynomial:
    def term(a: Value | None, b: Value | None) -> Value | None:
        if b is None or (a is None and sign == "+"):
            return a or b
        return operate(sign, a or Value(Fraction(0)), b)

    return [term(a, b) for a, b in zip_longest(left, right)]


def _times(left: _Polynomial, right: _Polynomial) -> _Polynomial:
    total: _Polynomial = []
    for degree, a in enumerate(left):
        row = [
            a and b and (a if b is ONE else b if a is ONE else operate("×", a, b)) for b in right
        ]
        total = _plus("+", total, [*[None] * degree, *row])
    return total
