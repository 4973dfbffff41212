"""A value with the calculation that gives it. A working is a graph of these, written out."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple, cast

from smart_lib.situation.graph import Operator, Span, Style, spell
from smart_lib.situation.laws import PRECEDENCE, apply
from smart_lib.tutor.reasons import AS_ONE

ROUNDINGS = ("floor", "ceil", "round")
SOLVED = "solved"  # the operator of an unknown that equations gave
TENTHS = "tenths"  # the operator that makes 85% into 8.5折


class Name(NamedTuple):
    """What a value is called: 第一天 看 的 页数 (the pages read on the first day)."""

    measure: str
    subject: str = ""
    verb: str = ""
    asking: str = ""  # the question, where that heads a line better than the name would

    def __str__(self) -> str:
        owner = self.subject + self.verb
        if owner.endswith(self.measure):  # 工人数 (the number of workers) has its measure already
            return owner
        return f"{owner}的{self.measure}" if owner else self.measure

    @property
    def heading(self) -> str:
        """What a line that gives this value finds."""
        return self.asking or str(self)

    @property
    def brief(self) -> str:
        """The name without its measure, where the rest can stand alone: 第一天看的."""
        return f"{self.subject}{self.verb}的" if self.verb else self.subject or self.measure


@dataclass(frozen=True, slots=True, eq=False)
class Value:
    """A number, an unknown, or an operation on other values."""

    number: Fraction | None = None  # None while it depends on an unknown
    operator: str = ""
    operands: tuple["Value", ...] = ()
    name: Name = Name("")  # noqa: RUF009  (a tuple)
    unit: str = ""
    why: str = ""
    style: Style = "number"
    variable: Hashable = None  # the quantity of the graph that it is, if any
    span: Span | None = None  # where the text states it
    words: str = ""  # an unknown's letter, or the text's words if they differ: 3/6, 3元5角
    converts: bool = False  # it is its operand, or its `words`, in another unit

    @property
    def assumed(self) -> bool:
        """Whether this is a whole that was taken as 1, since its size does not matter."""
        return self.why == AS_ONE

    def but(self, **changes: Any) -> "Value":
        """A copy with other fields."""
        return replace(self, **changes)

    def walk(self, seen: set["Value"] | None = None) -> Iterator["Value"]:
        """Every value that this one rests on and then itself, each once and none of `seen`."""
        seen = set() if seen is None else seen
        if self not in seen:
            seen.add(self)
            for operand in self.operands:
                yield from operand.walk(seen)
            yield self


ONE = Value(Fraction(1))
PORTIONS = Name("份数")  # the 4 and the 3 of 4:3
GAP = Name("相差的数")  # the 5 of "5 more than"


def calculate(operator: str, *numbers: Fraction) -> Fraction:
    """One operation, exactly. A sum or a product may have any number of operands."""
    named = cast(Operator, operator)
    if operator in PRECEDENCE:
        return reduce(lambda left, right: apply(named, left, right), numbers)
    return apply(named, *numbers)


def operate(operator: str, *operands: Value, **about: Any) -> Value:
    """The value of an operation. Its number is worked out if those of its operands are known."""
    numbers = [operand.number for operand in operands if operand.number is not None]
    number = calculate(operator, *numbers) if len(numbers) == len(operands) else None
    about.setdefault("style", _style(operands, bool(about.get("unit"))))
    return Value(number, operator, operands, **about)


def _style(operands: tuple[Value, ...], measured: bool) -> Style:
    """A pupil stays with the problem's fractions or percentages, until a measure has decimals."""
    styles = {operand.style for operand in operands}
    if "fraction" in styles:
        plain = [o.number for o in operands if o.style == "number" and o.number is not None]
        decimals = any(number.denominator > 1 or measured for number in plain)
        return "number" if decimals else "fraction"
    shares = all(operand.style == "percent" or operand.number == 1 for operand in operands)
    return "percent" if shares and "percent" in styles and not measured else "number"


def numeral(value: Value) -> str:
    """The number as it is written, or an unknown's letter."""
    if value.number is None or (value.words and not (value.converts or value.operator)):
        return value.words
    return spell(value.number, value.style)


def in_units(value: Value) -> str:
    """The result of a line, with its unit in brackets: 120（米）."""
    return numeral(value) + (f"（{value.unit}）" if value.unit else "")


def written(value: Value, *, whole: bool = False) -> str:
    """The operation on the numbers of its operands or, if `whole`, on those of the problem.

    >>> left = operate("−", Value(Fraction(180)), Value(Fraction(60)))
    >>> each = operate("÷", left, Value(Fraction(4)))
    >>> written(each), written(each, whole=True)
    ('120÷4', '(180-60)÷4')
    """
    if value.operator not in PRECEDENCE:
        return numeral(value)
    parts = [_operand(value, place, whole) for place in range(len(value.operands))]
    if value.operator == "×" and value.number is None and len(parts) == 2:
        number, unknown = sorted(parts, key=lambda part: not part[0].isdigit())
        if number.replace(".", "").isdigit() and (unknown.isalpha() or unknown[0] == "("):
            return number + unknown  # 4x, and 2(x+5)
    return value.operator.replace("−", "-").join(parts)


def _operand(parent: Value, place: int, whole: bool) -> str:
    operand = parent.operands[place]
    converted = operand.converts and not any(inner.operands for inner in operand.operands)
    if operand.operator not in PRECEDENCE or (
        operand.number is not None and (not whole or converted)
    ):
        text = numeral(operand) + operand.unit * (parent.style == "clock")
        return f"({text})" if text.startswith("-") else text
    text = written(operand, whole=whole)
    later = place > 0 and parent.operator in "−÷"
    looser = PRECEDENCE[operand.operator] < PRECEDENCE[parent.operator] + later
    grouped = place > 0 and (parent.operator, operand.operator) == ("×", "÷")
    return f"({text})" if looser or grouped else text
