"""The arithmetic methods of a textbook, all from one idea.

Gather an equation into a·x = b without working out a or b, and read it as b ÷ a. Where a adds
speeds, that is 相遇 (meeting); multiples, 和倍 (sum and multiple); shares, 量率对应 (a part and
its share). Where b also multiplies a count by one of two rates, it is 假设法 (false position).
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from smart_lib.situation.graph import Term
from smart_lib.tutor import reasons
from smart_lib.tutor.values import ONE, PORTIONS, SOLVED, Name, Value, numeral, operate
from smart_lib.tutor.working.joining import described, together
from smart_lib.tutor.working.naming import Names

Signed = list[tuple[int, Value]]
_AS_EQUATION = 100  # the cost of an equation, which is more than that of any arithmetic


class Equation(NamedTuple):
    """Two calculations, with letters in them, that are equal."""

    left: Value
    right: Value


class Way(NamedTuple):
    """An unknown's value, and how hard that way to it is to follow."""

    value: Value
    cost: int


class _Linear(NamedTuple):
    """The signed terms of a, and those of b, in a·x + b."""

    slopes: Signed
    constants: Signed
    awkward: bool = False  # a share of a known part was taken, which only an equation shows well

    def plus(self, other: "_Linear", sign: int) -> "_Linear":
        slopes = self.slopes + [(sign * its, value) for its, value in other.slopes]
        constants = self.constants + [(sign * its, value) for its, value in other.constants]
        return _Linear(slopes, constants, self.awkward or other.awkward)


class _NotLinear(ValueError):
    """The unknown is multiplied by itself, divides, or lies under a function."""


def system_of(letters: Sequence[Value], equations: Sequence[Equation]) -> Value:
    """The lines that a pupil writes before x=…: the letters, and then the equations."""
    return Value(None, "let", (*letters, *(Value(None, "=", pair) for pair in equations)))


def solve_linear(equation: Equation, letter: Value, names: Names, as_equation: bool) -> Way | None:
    """The way to `letter`, or None if the equation is not linear in it or does not fix it."""
    gatherer = _Gatherer(letter, names)
    try:
        both = gatherer.linear(equation.left).plus(gatherer.linear(equation.right), -1)
    except _NotLinear:
        return None
    if not _total(both.slopes) or not _total(both.constants):
        return None
    slope, constant = gatherer.sides(both)
    why = reasons.METHODS.get(slope.why) or gatherer.why_divided(slope)
    value = operate("÷", constant, slope, name=letter.name, unit=letter.unit, why=why)
    if not (as_equation or both.awkward or (value.number or 0) < 0):
        cost = sum(1 + 2 * (step.operator == "÷") for step in value.walk() if step.operands)
        return Way(constant.but(name=letter.name) if slope is ONE else value, cost)
    equations = [equation if equation.left.number is None else Equation(*equation[::-1])]
    if slope.number != 1 and len(both.slopes + both.constants) > 2:
        bare = [Value(side.number, style=side.style) for side in (slope, constant)]
        equations.append(Equation(operate("×", bare[0], letter), bare[1]))
    operands = system_of([letter], equations), value
    return Way(letter.but(number=value.number, operator=SOLVED, operands=operands), _AS_EQUATION)


class _Gatherer:
    """Gathers what multiplies one letter, and what does not, and names each step of that."""

    def __init__(self, letter: Value, names: Names) -> None:
        assert isinstance(letter.variable, Term)
        self._letter, self._names = letter, names
        self._counts = letter.variable.attribute == "amount"
        self._paced = letter.variable.attribute == "rate"
        self._topic = names.topic(letter.variable.nodes[0])

    def linear(self, value: Value) -> _Linear:
        if value.number is not None:
            return _Linear([], [(1, value)])
        if not value.operands:
            return _Linear([(1, ONE)], [])
        if value.operator in ("+", "−"):
            total, *others = map(self.linear, value.operands)
            for other in others:
                total = total.plus(other, 1 if value.operator == "+" else -1)
            return total
        lettered = [operand for operand in value.operands if operand.number is None]
        divided = value.operator == "÷" and lettered == [value.operands[0]]
        if len(lettered) > 1 or not (divided or value.operator == "×"):
            raise _NotLinear
        inner = self.linear(lettered[0])
        for factor in (operand for operand in value.operands if operand.number is not None):
            inner = self._scale(inner, lettered[0], factor, value)
        return inner

    def sides(self, both: _Linear) -> tuple[Value, Value]:
        """The a and the b of a·x = b, with a positive."""
        size = abs(_total(both.constants))
        unit = both.constants[0][1].unit
        style = operate("+", *(value for _, value in both.constants), unit=unit).style
        part = numeral(Value(size, style=style)) + unit
        up, slope = self._slope(both.slopes, part)
        down, constant = self._constant(both.constants, slope)
        return slope, constant if up != down else operate("−", Value(Fraction(0)), constant)

    def why_divided(self, slope: Value) -> str:
        if slope.unit:
            return reasons.turned(reasons.PRODUCTS[self._topic], self._counts)
        return reasons.turned(reasons.TIMES if _is_multiple(slope) else reasons.SHARE, 0)

    def _scale(self, inner: _Linear, scaled: Value, factor: Value, result: Value) -> _Linear:
        """`inner` is the value `scaled`. Times or over `factor`, it is the value `result`."""
        if not factor.number or not _total(inner.slopes):
            raise _NotLinear
        operator, measure = result.operator, result.name.measure
        sign, slope = self._slope(inner.slopes, str(scaled.name))
        # A share over some hours, or a share of a speed times them, is nothing that has a name.
        unnamed = bool(factor.unit and not slope.unit) and (
            operator == "÷" or (self._paced and slope is not ONE)
        )
        if slope is ONE and operator == "×":
            slope = factor
        elif factor.unit or slope.unit:
            shares = slope is not ONE and not slope.unit
            name = Name(
                f"{numeral(factor)}{factor.unit}对应的分率" if shares else f"每份对应的{measure}"
            )
            slope = operate(operator, slope, factor, name=name, why=result.why)
        else:
            why = reasons.TIMES if _is_multiple(factor) else reasons.SHARE_OF_SHARE
            name = Name(f"{result.name}对应的" + ("份数" if _is_multiple(factor) else "分率"))
            slope = operate(operator, slope, factor, name=name, why=why)
        if not _total(inner.constants):
            return _Linear([(sign, slope)], [], inner.awkward or unnamed)
        side, constant = self._constant(inner.constants, ONE)
        supposed = sign < 0 < side and operator == "×" and slope is factor and bool(factor.unit)
        name, why = Name(f"{numeral(constant)}{constant.unit}对应的{measure}"), result.why
        if supposed:
            name = Name(f"假设全按{numeral(factor)}{factor.unit}算的{measure}")
            why = f"{reasons.SUPPOSE}，{why}"
        constant = operate(operator, constant, factor, name=name, unit=result.unit, why=why)
        return _Linear([(sign, slope)], [(side, constant)], inner.awkward or not supposed)

    def _slope(self, slopes: Signed, part: str) -> tuple[int, Value]:
        """The sign and the size of a sum of rates, multiples or shares, which gives `part`."""
        sign, more, fewer = _sides(_without_the_whole(slopes))
        values = more + fewer
        like = next((value for value in values if value is not ONE), ONE)
        if like.unit and self._counts:
            whys = reasons.of_rates("+", self._topic), reasons.of_rates("−", self._topic)
            return sign, _net(more, fewer, whys, like.unit)
        if like.unit:
            return sign, _net(more, fewer, (reasons.PARTS, reasons.GAP), like.unit)
        if all(value is ONE or _is_multiple(value) for value in values):
            names = Name("一共的份数"), Name("相差的份数")
            return sign, _net(more, fewer, (reasons.PORTIONS_ADD, reasons.PORTIONS_GAP), "", names)
        gap = reasons.SHARES_LEFT if more == [ONE] else reasons.SHARES_GAP
        share = Name(f"{part}对应的分率")
        added = Name("已知分率的和") if fewer else share
        return sign, _net(more, fewer, (reasons.SHARES_ADD, gap), "", (added, share))

    def _constant(self, constants: Signed, slope: Value) -> tuple[int, Value]:
        """The sign and the size of a sum of known quantities, which `slope` will divide."""
        sign, more, fewer = _sides(constants)
        unit = next((value.unit for value in more + fewer if value.unit), "")
        measure, differs = self._names.measure(unit), slope.why in reasons.RATES_GAP.values()
        if slope.unit or slope is ONE:
            name = Name(measure, verb="一共相差" if differs else "余下" if fewer else "一共")
        elif not fewer and more[1:] and all(value.name.subject for value in more):
            name = together([value.name for value in more])
        elif _is_multiple(slope):
            name = Name(f"{self._letter.name}的{numeral(slope)}倍")
        else:
            name = Name(f"对应的{measure}" if fewer else f"已知部分的总{measure}")
        whys = reasons.PARTS, reasons.GAP if differs else reasons.turned(reasons.PARTS, 1)
        names = Name(f"已知部分的总{measure}") if fewer else name, name
        return sign, _net(more, fewer, whys, unit, names)


def _is_multiple(value: Value) -> bool:
    return value.style == "number" and ((value.number or 0) > 1 or value.name == PORTIONS)


def _without_the_whole(slopes: Signed) -> Signed:
    """A fifth more than the whole, less the whole, is just the fifth."""
    for sign, value in slopes:
        if value.why in reasons.CHANGES.values() and (-sign, ONE) in slopes:
            others = list(slopes)
            others.remove((sign, value))
            others.remove((-sign, ONE))
            return [*others, (sign if value.operator == "+" else -sign, value.operands[1])]
    return slopes


def _total(terms: Signed) -> Fraction:
    return Fraction(sum(sign * (value.number or 0) for sign, value in terms))


def _sides(terms: Signed) -> tuple[int, list[Value], list[Value]]:
    """The sign of a sum, the terms that have that sign with any 1 first, and the others."""
    sign = 1 if _total(terms) > 0 else -1
    terms = sorted(terms, key=lambda term: term[1] is not ONE)
    return sign, [v for s, v in terms if s == sign], [v for s, v in terms if s != sign]


def _net(
    more: list[Value],
    fewer: list[Value],
    whys: tuple[str, str],
    unit: str,
    names: tuple[Name, Name] | None = None,
) -> Value:
    """The sum of `more`, less that of `fewer`. Each pair is for a sum, and for the difference."""

    def total(values: list[Value]) -> Value:
        if len(values) == 1:
            return values[0]
        name = names[0] if names else together([value.name for value in values])
        return operate("+", *values, name=name, unit=unit, why=whys[0])

    if not fewer:
        return total(more)
    larger, smaller = total(more) if more else Value(Fraction(0)), total(fewer)
    name = names[1] if names else described("−", larger, smaller)
    return operate("−", larger, smaller, name=name, unit=unit, why=whys[1])
