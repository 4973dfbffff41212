"""A solved graph as a Chinese textbook sets it out: the lines, the 综合算式 and the 答."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from smart_lib.situation.graph import Goal, Graph, spell
from smart_lib.situation.laws import PRECEDENCE
from smart_lib.situation.solving import finish
from smart_lib.tutor import reasons
from smart_lib.tutor.derivation import Derivation
from smart_lib.tutor.facts import Facts
from smart_lib.tutor.lines import Line, Working
from smart_lib.tutor.sentences import sentence
from smart_lib.tutor.values import ROUNDINGS, SOLVED, Value, in_units, numeral, written

_ROUNDING = {"up": "ceil", "down": "floor", "nearest": "round"}
_TENTHS = "tenths"


def explain(graph: Graph, displays: Sequence[str] = ()) -> Working:
    """The working for all the goals of a graph that `solve_graph` solves.

    `displays` are the answers as the 答 should give them, if they are not just the numbers.
    """
    facts = Facts(graph)
    answers = answers_of(facts)
    seen: set[Value] = set()
    lines = [line for answer in answers for line in _lines(answer, seen)]
    if not lines:
        lines = [Line(in_units(answers[-1]), str(answers[-1].name), reasons.STATED)]
    said = zip(graph.goals, displays or map(numeral, answers), answers, strict=True)
    reply = sentence(facts.story, [(goal, text, answer.name) for goal, text, answer in said])
    expression, summary = _combined(answers[-1])
    lines = (
        list({line.line: line for line in reversed(lines)}.values())[::-1]
        if graph.earlier
        else lines
    )
    return Working(tuple(lines), expression, reply, summary)


def answers_of(facts: Facts) -> list[Value]:
    """The calculation of each goal's answer."""
    derivation = Derivation(facts)
    wanted = zip(facts.graph.goals, facts.goals, strict=True)
    return [_finished(goal, derivation.answer(goal, value)) for goal, value in wanted]


def _finished(goal: Goal, value: Value) -> Value:
    """The value in the form that the question asks for: a percentage, rounded, or in tenths."""
    assert value.number is not None
    if goal.style != "number":
        value = value.but(style="percent" if goal.style == _TENTHS else goal.style)
    elif value.style != "number":
        value = value.but(style="number")
    answer = finish(goal, value.number)
    if answer == value.number:
        return value
    if goal.rounding:
        operator = _ROUNDING[goal.rounding]
        return value.but(number=answer, operator=operator, operands=(value,), words="")
    return Value(answer, _TENTHS, (value,), value.name, goal.unit, reasons.TENTHS)


def _lines(value: Value, seen: set[Value]) -> Iterator[Line]:
    """The lines that lead to `value`, less those of values `seen` before."""
    if value in seen:
        return
    seen.add(value)
    operands, name = value.operands, str(value.name)
    if value.operator in ROUNDINGS and operands[0].operator in PRECEDENCE:
        operands = operands[0].operands  # the calculation and its rounding share a line
    for operand in operands[:1] if value.operator == SOLVED else operands:
        yield from _lines(operand, seen)
    if value.operator == "let":
        yield from _system(value)
    elif value.number is None:
        return
    elif value.operator == SOLVED:
        yield Line(f"{value.words}={numeral(value)}", name, reasons.SOLVE)
    elif value.words:
        yield Line(
            f"{value.words}={numeral(value)}{value.unit}", name or reasons.CONVERT, value.why
        )
    elif value.operator in PRECEDENCE:
        assumed = any(operand.why == reasons.AS_ONE for operand in operands)
        why = f"{reasons.AS_ONE}，{value.why}" if assumed else value.why
        yield Line(f"{written(value)}={in_units(value)}", name, why)
    elif value.operator in ROUNDINGS:
        yield from _rounding(value)
    elif value.operator:
        yield Line(_function(value), name, reasons.FUNCTIONS.get(value.operator, value.why))


def _system(system: Value) -> Iterator[Line]:
    letters = [value for value in system.operands if not value.operands]
    lets = "，".join(f"{letter.name}为{letter.words}{letter.unit}" for letter in letters)
    yield Line(f"解：设{lets}。", "设未知数", reasons.LET)
    for place, equation in enumerate(system.operands[len(letters) :]):
        left, right = equation.operands
        first = place < len(letters)
        finds = str(left.name) if first and left.name.measure else "化简方程"
        yield Line(
            f"{written(left)}={written(right)}", finds, reasons.EQUATE if first else reasons.SOLVE
        )


def _rounding(value: Value) -> Iterator[Line]:
    """Whole things are divided with a remainder; anything else is rounded with ≈."""
    exact, name, how = value.operands[0], str(value.name), reasons.FUNCTIONS[value.operator]
    assert exact.number is not None and value.number is not None
    why = f"{exact.why}，{how}" if exact.operator in PRECEDENCE else how
    if exact.number == value.number:
        yield Line(f"{written(exact)}={in_units(value)}", name, exact.why or how)
    elif value.operator == "round" or not _is_whole_division(exact) or value.number.denominator > 1:
        yield Line(f"{written(exact)}≈{in_units(value)}", name, why)
    elif value.operator == "floor":
        yield Line(_with_remainder(*exact.operands, value.unit), name, why)
    else:
        yield Line(_with_remainder(*exact.operands, value.unit), "商和余数", exact.why)
        yield Line(f"{spell(value.number - 1)}+1={in_units(value)}", name, how)


def _is_whole_division(value: Value) -> bool:
    numbers = [operand.number or Fraction(0) for operand in value.operands]
    return value.operator == "÷" and all(n > 0 and n.denominator == 1 for n in numbers)


def _with_remainder(dividend: Value, divisor: Value, unit: str) -> str:
    assert dividend.number is not None and divisor.number is not None
    times, rest = divmod(dividend.number, divisor.number)
    quotient, left = Value(Fraction(times), unit=unit), Value(rest, unit=dividend.unit)
    return f"{numeral(dividend)}÷{numeral(divisor)}={in_units(quotient)}……{in_units(left)}"


def _function(value: Value) -> str:
    numerals, result = [numeral(operand) for operand in value.operands], numeral(value)
    match value.operator:
        case "remainder":
            return _with_remainder(value.operands[0], value.operands[1], "")
        case "gcd" | "lcm":
            return f"{'和'.join(numerals)}的{reasons.FUNCTIONS[value.operator]}是{result}"
        case "root":
            return f"{'×'.join([result] * int((numerals + ['2'])[1]))}={numerals[0]}"
        case "compare" | "min" | "max":
            return _compared(value.operands)
    return f"{numerals[0]}={result}{value.unit}"


def _compared(values: Sequence[Value]) -> str:
    text = numeral(values[0])
    ordered = values if len(values) == 2 else sorted(values, key=lambda v: v.number or 0)
    text = numeral(ordered[0])
    for left, right in zip(ordered, ordered[1:]):
        gap = (left.number or 0) - (right.number or 0)
        text += ("=" if not gap else "＞" if gap > 0 else "＜") + numeral(right)
    return text


def _combined(answer: Value) -> tuple[str | None, str | None]:
    """The 综合算式, and the same with its result if that says more than one line does."""
    exact = answer.operands[0] if answer.operator in (*ROUNDINGS, _TENTHS) else answer
    steps = [value for value in exact.walk() if value.operator]
    if any(step.operator not in PRECEDENCE for step in steps):
        return None, None
    expression = written(exact, whole=True)
    if expression == written(exact):
        return expression, None
    if answer.operator in ROUNDINGS:
        return expression, f"{expression}≈{in_units(answer)}"
    return expression, f"{expression}={in_units(exact)}"
