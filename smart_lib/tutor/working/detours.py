"""Steps that follow from a graph, but that no pupil would write."""

from smart_lib.tutor import reasons
from smart_lib.tutor.values import PORTIONS, Name, Value, operate
from smart_lib.tutor.working.topics import measure_of


def without_detours(answer: Value) -> Value:
    """The same answer, with no count of one multiplied in, and nothing added only to go again."""
    answer = _upright(_shortened(answer, {}))
    direct = _undone(answer)
    return direct.but(name=answer.name) if direct.operands and direct is not answer else answer


def _shortened(value: Value, done: dict[Value, Value]) -> Value:
    """A value that several steps share stays one value, so that it gets one line."""
    if value not in done:
        operands = tuple(
            _scaled(_undone(_upright(_shortened(each, done)))) for each in value.operands
        )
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


def _upright(value: Value) -> Value:
    """25 minutes at 1/112 of a minute a word are 112 words a minute for 25 minutes."""
    if value.operator != "÷" or value.operands[1].operator != "÷" or value.number is None:
        return value
    count, (few, many) = value.operands[0], value.operands[1].operands
    alike = few.unit and few.unit == count.unit != many.unit == value.unit
    if not (alike and few.number and many.number and many.number % few.number == 0):
        return value
    name, why = Name(measure_of(many.unit, ""), f"每{few.unit}"), reasons.PRODUCTS["groups"]
    rate = operate("÷", many, few, name=name, unit=many.unit, why=reasons.turned(why, 0))
    return value.but(operator="×", operands=(_scaled(rate), count), why=why)


def _scaled(value: Value) -> Value:
    """What a count of one multiplies or divides, or else the value itself."""
    if value.operator not in ("×", "÷") or len(value.operands) != 2 or value.converts:
        return value
    scaled, count = value.operands
    idle = count.number == 1 and not count.operands and (count.unit or count.name == PORTIONS)
    return scaled if idle and value.unit.partition("/")[0] == scaled.unit else value
