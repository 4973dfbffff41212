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
from smart_lib.tutor.naming import Names, described, together
from smart_lib.tutor.values import ONE, SOLVED, Name, Value, numeral, operate

Signed = list[tuple[int, Value]]
_AS_EQUATION = 100  # any arithmetic method is preferred to an equation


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
        slopes, constants = ([(sign * s, value) for s, value in terms] for terms in other[:2])
        return _Linear(
            self.slopes + slopes, self.constants + constants, self.awkward or other.awkward
        )


class _NotLinear(ValueError):
    """The unknown is multiplied by itself, divides, or lies under a function."""


def system_of(letters: Sequence[Value], equations: Sequence[Equation]) -> Value:
    """The lines that a pupil writes before x=…: the letters, and then the equations."""
    return Value(None, "let", (*letters, *(Value(None, "=", pair) for pair in equations)))


class Methods:
    """Solves an equation that is linear in one letter."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._letter = ONE

    def solve(self, equation: Equation, letter: Value, as_equation: bool) -> Way | None:
        """The way to `letter`, or None if the equation is not linear or does not fix it."""
        self._letter = letter
        try:
            both = self._linear(equation.left).plus(self._linear(equation.right), -1)
        except _NotLinear:
            return None
        if not _total(both.slopes) or not _total(both.constants):
            return None
        known = [value for _, value in both.constants]
        share_of = known[0].name if len(known) == 1 and known[0].name.measure else None
        up, slope = self._gather_slopes(both.slopes, share_of)
        down, constant = self._gather_constants(both.constants, slope)
        if up == down:
            constant = operate("−", Value(_total([])), constant)
        why = reasons.METHODS.get(slope.why) or self._why_divided(slope)
        value = operate("÷", constant, slope, name=letter.name, unit=letter.unit, why=why)
        cost = len([v for v in value.walk() if v.operands]) + 2 * (
            "÷" in [v.operator for v in slope.walk()]
        )
        if not (as_equation or both.awkward or up == down):
            return Way(constant.but(name=letter.name) if slope.number == 1 else value, cost)
        equations = [equation if equation.left.number is None else Equation(*equation[::-1])]
        if slope.number != 1 and len(both.slopes + both.constants) > 2:
            equations.append(Equation(operate("×", slope, letter), constant))
        system = system_of([letter], equations)
        solved = letter.but(number=value.number, operator=SOLVED, operands=(system, value))
        return Way(solved, _AS_EQUATION)

    def _linear(self, value: Value) -> _Linear:
        if value.number is not None:
            return _Linear([], [(1, value)])
        if not value.operands:
            return _Linear([(1, ONE)], [])
        if value.operator in ("+", "−"):
            total, *others = map(self._linear, value.operands)
            for other in others:
                total = total.plus(other, 1 if value.operator == "+" else -1)
            return total
        lettered = [operand for operand in value.operands if operand.number is None]
        divided = value.operator == "÷" and lettered == [value.operands[0]]
        if len(lettered) > 1 or not (divided or value.operator == "×"):
            raise _NotLinear
        inner = self._linear(lettered[0])
        for factor in (operand for operand in value.operands if operand.number is not None):
            inner = self._scale(inner, value, factor, lettered[0])
        return inner

    def _scale(self, inner: _Linear, result: Value, factor: Value, scaled: Value) -> _Linear:
        """`inner`, which is the value `scaled`, times or over `factor`: that is `result`."""
        if not factor.number or not _total(inner.slopes):
            raise _NotLinear
        operator, measured = (
            result.operator,
            bool(factor.name.measure and factor.span and factor.unit),
        )
        sign, slope = self._gather_slopes(inner.slopes, scaled.name)
        if slope is ONE and operator == "×":
            slope = factor
        else:
            name, why = self._share(result.name, factor), reasons.SHARE_OF_SHARE
            if measured or slope.unit:
                name, why = Name(f"每份对应的{result.name.measure}"), result.why
            elif factor.style == slope.style == "number":
                why = reasons.TIMES
            style = {"style": "fraction"} if operator == "÷" else {}
            slope = operate(operator, slope, factor, name=name, why=why, **style)
        if not _total(inner.constants):
            return _Linear([(sign, slope)], [], inner.awkward)
        side, constant = self._gather_constants(inner.constants, ONE)
        supposed = sign < 0 < side and operator == "×" and measured
        name = Name(f"{constant.name}对应的{result.name.measure}")
        if supposed:
            name = Name(f"假设全按{numeral(factor)}{factor.unit}算的{result.name.measure}")
        why = f"{reasons.SUPPOSE}，{result.why}" if supposed else result.why
        constant = operate(operator, constant, factor, name=name, unit=result.unit, why=why)
        return _Linear([(sign, slope)], [(side, constant)], inner.awkward or not supposed)

    def _share(self, part: Name, like: Value) -> Name:
        return self._names.share(part, self._letter.name, like.style)

    def _gather_slopes(self, slopes: Signed, part: Name | None) -> tuple[int, Value]:
        """The sign and the size of a sum of rates, multiples or shares."""
        sign, more, fewer = _sides(slopes)
        like = next((value for value in more + fewer if value is not ONE), ONE)
        variable = self._letter.variable
        if (
            isinstance(variable, Term)
            and variable.attribute == "amount"
            and like.name.measure
            and ONE not in more + fewer
            and like.why not in _SHARE_REASONS
        ):
            topic = self._names.topic(variable.nodes[0])
            add, gap = reasons.RATES_ADD[topic], reasons.RATES_GAP[topic]
            return sign, _net(more, fewer, add, gap, like.unit)
        if like.unit:
            return sign, _net(more, fewer, reasons.PARTS, reasons.GAP, like.unit)
        if all(value.style == "number" and (value.number or 0) >= 1 for value in more + fewer):
            add, gap = reasons.PORTIONS_ADD, reasons.PORTIONS_GAP
            names = Name("一共的份数"), Name("相差的份数")
            return sign, _net(more, fewer, add, gap, "", names)
        gap = reasons.SHARES_LEFT if more == [ONE] else reasons.SHARES_GAP
        share = self._share(part, like) if part else Name("已知数量对应的分率")
        names = Name("这几部分的分率和") if fewer else share, share
        return sign, _net(more, fewer, reasons.SHARES_ADD, gap, "", names)

    def _gather_constants(self, constants: Signed, slope: Value) -> tuple[int, Value]:
        sign, more, fewer = _sides(constants)
        unit = next((value.unit for value in more + fewer if value.unit), "")
        measure = self._names.measure(unit)
        if slope.unit or slope is ONE:
            differs = slope.why in reasons.RATES_GAP.values()
            name = Name(f"{'一共相差' if differs else '余下' if fewer else '一共'}的{measure}")
        else:
            times = "倍" * (slope.style == "number" and (slope.number or 0) > 1)
            name = Name(f"{self._letter.name}的{numeral(slope)}{times}")
        why = (
            reasons.GAP
            if slope.why in reasons.RATES_GAP.values()
            else reasons.turned(reasons.PARTS, 1)
        )
        names = Name(f"已知部分的总{measure}") if fewer else name, name
        return sign, _net(more, fewer, reasons.PARTS, why, unit, names)

    def _why_divided(self, slope: Value) -> str:
        variable = self._letter.variable
        if slope.unit and isinstance(variable, Term):
            product = reasons.PRODUCTS[self._names.topic(variable.nodes[0])]
            return reasons.turned(product, variable.attribute == "amount")
        times = slope.style == "number" and (slope.number or 0) > 1
        return reasons.turned(reasons.TIMES if times else reasons.SHARE, 0)


_SHARE_REASONS = (reasons.UP, reasons.DOWN, reasons.SHARE_OF_SHARE)


def _total(terms: Signed) -> Fraction:
    return sum((sign * (value.number or 0) for sign, value in terms), Fraction(0))


def _sides(terms: Signed) -> tuple[int, list[Value], list[Value]]:
    """The sign of a sum, the terms that have that sign, and the others."""
    sign = 1 if _total(terms) > 0 else -1
    return sign, [v for s, v in terms if s == sign], [v for s, v in terms if s != sign]


def _net(
    more: list[Value],
    fewer: list[Value],
    add: str,
    gap: str,
    unit: str,
    names: tuple[Name, Name] | None = None,
) -> Value:
    """The sum of `more`, less that of `fewer`. `names` are those of a sum and of the difference."""

    def total(values: list[Value]) -> Value:
        if len(values) == 1:
            return values[0]
        name = names[0] if names else together([value.name for value in values])
        return operate("+", *values, name=name, unit=unit, why=add)

    if not fewer:
        return total(more)
    larger, smaller = total(more), total(fewer)
    name = names[1] if names else described("−", larger, smaller)
    return operate("−", larger, smaller, name=name, unit=unit, why=gap)
