"""Calculations written out as lines: one operation to a line, and no line twice."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from smart_lib.situation.graph import spell
from smart_lib.situation.laws import PRECEDENCE
from smart_lib.tutor import reasons
from smart_lib.tutor.lines import Line
from smart_lib.tutor.values import ROUNDINGS, SOLVED, Name, Value, in_units, numeral, written


class Blackboard:
    """The `lines` that lead to each of some answers in turn."""

    def __init__(self, answers: Sequence[Value]) -> None:
        self._answers = answers
        self._seen: set[Value] = set()
        self._divisions: set[tuple[Value, ...]] = set()  # those written with their remainder
        self._announced: set[Value] = set()  # the wholes that a reason has said are taken as 1
        self.lines: list[Line] = []
        for answer in answers:
            earlier = {line.line for line in self.lines}
            fresh = {(line.line, line.finds): line for line in self._lines(answer)}
            self.lines += [line for line in fresh.values() if line.line not in earlier]

    def _lines(self, value: Value) -> Iterator[Line]:
        if value in self._seen:
            return
        self._seen.add(value)
        operands = value.operands
        if verdict := next((o for o in operands if o.operator == "compare"), None):
            yield from self._lines(verdict)  # what follows only turns it into a yes or a no
            return
        if value.operator in ROUNDINGS and operands[0].operator in PRECEDENCE:
            operands = operands[0].operands  # the calculation and its rounding share a line
        for operand in operands[:1] if value.operator == SOLVED else operands:
            yield from self._lines(operand)
        if value.operator == "let":
            yield from _system(value)
        elif value.number is not None:
            yield from self._own(value)

    def _own(self, value: Value) -> Iterator[Line]:
        name = value.name.heading
        if value.operator == SOLVED:
            result = spell(value.number or Fraction(0), value.style)
            yield Line(f"{value.words}={result}", name, reasons.SOLVE)
        elif value.converts and value.why == reasons.CONVERT and value.unit == "人":
            return  # a teacher is one person, which needs no line
        elif value.converts:
            finds = "经过的时间" if value.why == reasons.ELAPSED else "统一单位"
            asked = value in self._answers and not name.endswith(("的商", "的积"))
            yield Line(_conversion(value), name if asked else finds, value.why)
        elif value.operator in PRECEDENCE:
            yield self._operation(value)
        elif value.operator in ROUNDINGS:
            yield from self._rounding(value)
        elif value.operator == "remainder":
            if value.operands not in self._divisions:
                yield Line(self._division(value, ""), name, reasons.FUNCTIONS["remainder"])
        elif value.why == reasons.ANY_SIZE:
            yield Line(f"设{value.name}为1", "设数", value.why)
        elif value.operator:
            name = "确定" * (value.operator in ("min", "max")) + name
            yield Line(_function(value), name, reasons.FUNCTIONS.get(value.operator, value.why))

    def _operation(self, value: Value) -> Line:
        """The first use of a whole taken as 1 says so, and the shares of it have no unit."""
        name, result, why = value.name, in_units(value), value.why
        wholes = {inner for inner in value.walk() if inner.assumed}
        if value.unit.partition("/")[0] in {w.unit for w in wholes} and value not in self._answers:
            result = numeral(value)
        if wholes - self._announced:
            why = f"{reasons.AS_ONE}，{why}"
        self._announced |= wholes
        if name.measure.endswith("数量") and value.style != "number" and not value.unit:
            bare = value.operator == "+" and not (name.subject or name.verb)
            name = name._replace(measure="分率和" if bare else "分率")
        if value.why == reasons.RATES_GAP["journey"] and value not in self._answers:
            name = Name("速度差")
        return Line(f"{written(value)}={result}", name.heading, why)

    def _rounding(self, value: Value) -> Iterator[Line]:
        """Whole things are divided with a remainder; anything else is rounded with ≈."""
        exact, name, how = value.operands[0], value.name.heading, reasons.FUNCTIONS[value.operator]
        assert value.number is not None
        why = "，".join(filter(None, (exact.why * (exact.operator in PRECEDENCE), how)))
        numbers = [value.number, *(operand.number or Fraction(0) for operand in exact.operands)]
        whole = exact.operator == "÷" and all(n >= 0 and n.denominator == 1 for n in numbers)
        if exact.number == value.number:
            yield Line(f"{written(exact)}={in_units(value)}", name, exact.why or how)
        elif value.operator == "round" or not whole or abs(value.number - (exact.number or 0)) > 1:
            yield Line(f"{written(exact)}≈{in_units(value)}", name, why)
        elif value.operator == "floor":
            yield Line(self._division(exact, value.unit), name, why)
        else:
            yield Line(self._division(exact, value.unit), "商和余数", exact.why)
            yield Line(f"{spell(value.number - 1)}+1={in_units(value)}", name, how)

    def _division(self, value: Value, unit: str) -> str:
        dividend, divisor = value.operands
        self._divisions.add(value.operands)
        assert dividend.number is not None and divisor.number is not None
        times, rest = divmod(dividend.number, divisor.number)
        quotient, left = Value(Fraction(times), unit=unit), Value(rest, unit=dividend.unit)
        return f"{numeral(dividend)}÷{numeral(divisor)}={in_units(quotient)}……{in_units(left)}"


def _conversion(value: Value) -> str:
    """3米=300厘米, or what a word implies: 六月有30天."""
    before = value.words or numeral(value.operands[0]) + value.operands[0].unit
    implied = value.why == reasons.CONVERT and re.search("[月年周期]", before)
    unit = value.unit.partition("/")[0].replace("月", "个月")
    return f"{before}{'有' if implied else '='}{numeral(value)}{unit}"


def _system(system: Value) -> Iterator[Line]:
    letters = [value for value in system.operands if not value.operands]
    lets = "，".join(map(_let, letters))
    yield Line(f"解：设{lets}。", "设未知数", reasons.LET)
    for place, equation in enumerate(system.operands[len(letters) :]):
        line = "=".join(written(s) if s.number is None else numeral(s) for s in equation.operands)
        if place < len(letters):
            yield Line(line, "列方程", reasons.EQUATE)
        else:
            yield Line(line, "解方程", reasons.SOLVE)


def _let(letter: Value) -> str:
    said, count = re.subn("多少(?!钱)|几(?!分之|折)", letter.words, letter.name.asking, count=1)
    return said if count and letter.unit else f"{letter.name}为{letter.words}{letter.unit}"


def _function(value: Value) -> str:
    numerals, result = [numeral(operand) for operand in value.operands], numeral(value)
    match value.operator:
        case "gcd" | "lcm":
            telling = [each for each in numerals if each != "1"]  # a 1 changes no multiple
            numerals = telling if value.operator == "lcm" and telling[1:] else numerals
            listed = f"{'、'.join(numerals[:-1])}和{numerals[-1]}"
            return f"{listed}的{reasons.FUNCTIONS[value.operator]}是{result}"
        case "root":
            degree = int(numerals[1]) if numerals[1:] else 2
            return f"{'×'.join([result] * degree)}={numerals[0]}"
        case "compare":
            return _compared(sorted(value.operands, key=lambda operand: operand.span is not None))
        case "min" | "max":
            ordered = sorted(value.operands, key=lambda operand: operand.number or 0)
            return _compared(ordered[::-1] if value.operator == "min" else ordered)
    return f"{numerals[0]}={result}{value.unit}"


def _compared(values: Sequence[Value]) -> str:
    gaps = ((left.number or 0) - (right.number or 0) for left, right in pairwise(values))
    signs = ["", *("=" if not gap else "＞" if gap > 0 else "＜" for gap in gaps)]
    return "".join(sign + numeral(value) for sign, value in zip(signs, values, strict=True))
