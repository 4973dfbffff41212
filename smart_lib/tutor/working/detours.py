"""Steps that follow from a graph, but that no pupil would write."""

from smart_lib.tutor import reasons
from smart_lib.tutor.values import PORTIONS, Value, operate


def without_detours(answer: Value) -> Value:
    """The same answer, with no count of one multiplied in, and nothing added only to go again."""
    answer = _shortened(answer, {})
    direct = _undone(answer)
    return direct.but(name=answer.name) if direct.operands and direct is not answer else answer


def _shortened(value: Value, done: dict[Value, Value]) -> Value:
    """A value that several steps share stays one value, so that it gets one line."""
    if value not in done:
        operands = tuple(_scaled(_undone(_shortened(each, done))) for each in value.operands)
        done[value] = value if operands == value.operands else value.but(operands=operands)
    return done[value]


def _undone(value: Value) -> Value:
    """The b of (a + b) − a and of a − (a − b), or else the value itself."""
    if value.operator != "−" or value.number is None:
        return value
    larger, smaller = value.operands
    if smaller.operator == "−" and smaller.operands[0] is larger:
        return smaller.operands[1]
    if larger.operator != "+" or larger.operands.count(smaller) != 1:
        return value
    first, *more = (part for part in larger.operands if part is not smaller)
    about = {"name": value.name, "unit": value.unit, "why": reasons.PARTS}
    return operate("+", first, *more, **about) if more else first


def _scaled(value: Value) -> Value:
    """What a count of one multiplies or divides, or else the value itself."""
    if value.operator not in ("×", "÷") or len(value.operands) != 2 or value.converts:
        return value
    scaled, count = value.operands
    idle = count.number == 1 and not count.operands and (count.unit or count.name == PORTIONS)
    return scaled if idle and value.unit.partition("/")[0] == scaled.unit else value
