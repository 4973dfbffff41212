"""The expressions of laws: their terms, their values, their spelling, and turning them round."""

import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from smart_lib.situation.equations import Contradictory, Undetermined, Variable, signed
from smart_lib.situation.graph import Constant, Expression, Law, Operation, Operator, Term, spell

PRECEDENCE = {"+": 1, "−": 1, "×": 2, "÷": 2}  # every other operator is written as a function
_INVERSES: dict[str, Operator] = {"+": "−", "−": "+", "×": "÷", "÷": "×"}


def nearest(value: Fraction, places: Fraction | int = 0) -> Fraction:
    """Round as schools do (四舍五入): a half goes away from zero.

    >>> spell(nearest(Fraction(5, 2))), spell(nearest(Fraction(-1, 8), 2))
    ('3', '-0.13')
    """
    scale = Fraction(10) ** int(places)
    size = math.floor(abs(value) * scale + Fraction(1, 2)) / scale
    return size if value >= 0 else -size


def _root(value: Fraction, degree: Fraction | int = 2) -> Fraction:
    above, below = (round(abs(part) ** (1 / int(degree))) for part in value.as_integer_ratio())
    if Fraction(above, below) ** int(degree) != value:
        raise Undetermined("a root has no exact value")
    return Fraction(above, below)


def _gcd(*values: Fraction) -> Fraction:
    above, below = zip(*(value.as_integer_ratio() for value in values), strict=True)
    return Fraction(math.gcd(*above), math.lcm(*below))


_FUNCTIONS: dict[Operator, Callable[..., Fraction | int]] = {
    "+": lambda a, b: a + b,
    "−": lambda a, b: a - b,
    "×": lambda a, b: a * b,
    "÷": lambda a, b: a / b,
    "root": _root,
    "gcd": _gcd,
    "lcm": lambda *values: 1 / _gcd(*(1 / value for value in values)),
    "floor": math.floor,
    "ceil": math.ceil,
    "remainder": lambda a, b: a % b,
    "min": min,
    "max": max,
    "compare": lambda a, b: a >= b,
    "round": nearest,
}


def apply(operator: Operator, *values: Fraction) -> Fraction:
    """One operation, exactly.

    >>> spell(apply("lcm", Fraction(4), Fraction(6))), spell(apply("root", Fraction(9, 4)))
    ('12', '1.5')
    """
    try:
        return Fraction(_FUNCTIONS[operator](*values))
    except ZeroDivisionError:
        raise Contradictory("a quantity would be divided by zero") from None


def evaluate(expression: Expression, values: Mapping[Variable, Fraction]) -> Fraction:
    """The value of an expression whose variables are all in `values`."""
    if isinstance(expression, Operation):
        return apply(expression.operator, *(evaluate(a, values) for a in expression.arguments))
    if isinstance(expression, Term):
        return sum((sign * values[variable] for variable, sign in signed(expression)), Fraction(0))
    return expression.value


def parts(expression: Expression) -> Iterator[Expression]:
    """The expression and all that is inside it, innermost first."""
    if isinstance(expression, Operation):
        for argument in expression.arguments:
            yield from parts(argument)
    yield expression


def terms_of(law: Law) -> list[Term]:
    """The terms that a law mentions, from left to right, with repeats."""
    return [law.lhs, *(part for part in parts(law.rhs) if isinstance(part, Term))]


def variables_of(law: Law) -> list[Variable]:
    """The variables that a law mentions, from left to right, each once."""
    return list(dict.fromkeys(v for term in terms_of(law) for v, _ in signed(term)))


def isolate(law: Law, term: Term) -> Expression | None:
    """What `term` equals by `law`, or None unless it occurs once, under + − × ÷ alone.

    >>> area, length, width = (Term(name, ("e1",)) for name in ("area", "length", "width"))
    >>> write(isolate(Law(area, Operation("×", (length, width))), width))
    'Area(e1) ÷ Length(e1)'
    """
    if terms_of(law).count(term) != 1:
        return None
    if law.lhs == term:
        return law.rhs
    return _unwrap(law.rhs, law.lhs, term)


def _unwrap(inner: Expression, outer: Expression, term: Term) -> Expression | None:
    if not isinstance(inner, Operation):
        return outer
    if inner.operator not in _INVERSES:
        return None
    (left, right), inverse = inner.arguments, _INVERSES[inner.operator]
    if term in parts(left):
        return _unwrap(left, Operation(inverse, (outer, right)), term)
    if inner.operator in "+×":
        return _unwrap(right, Operation(inverse, (outer, left)), term)
    return _unwrap(right, Operation(inner.operator, (left, outer)), term)


def write(expression: Expression, name: Callable[[Term], str] = str) -> str:
    """Spell an expression with as few brackets as it needs. `name` spells its terms."""
    if isinstance(expression, Term):
        return name(expression)
    if isinstance(expression, Constant):
        text = spell(expression.value)
        return f"({text})" if "/" in text or expression.value < 0 else text
    written = [write(argument, name) for argument in expression.arguments]
    if not (level := PRECEDENCE.get(expression.operator)):
        return f"{expression.operator}({', '.join(written)})"
    for place, argument in enumerate(expression.arguments):
        if isinstance(argument, Operation) and PRECEDENCE.get(argument.operator, 9) < level + place:
            written[place] = f"({written[place]})"
    return f" {expression.operator} ".join(written)
