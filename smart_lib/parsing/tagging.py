"""The initial parser's tagger: attributes from 每 (each) and units, agents from subjects."""

from collections.abc import Iterator, Sequence

from smart_lib.parsing import agents
from smart_lib.parsing.outline import Label, Mention, Tag
from smart_lib.text.passage import Passage, Quantity, Question, Unit

# Where no rate says otherwise, the dimension listed first is the total: yuan for so many kilos.
_TOTAL_FIRST = ("money", "length", "area", "mass", "volume", "count", "months", "days", "time")
_JOB = Unit("", "count")  # what people do alone or together is a total, though it has no unit


def tag(passage: Passage, clauses: Sequence[Mention]) -> list[Tag]:
    """Tag the attribute of each number that the rules can place, and each clause's agent."""
    return [*_attributes(passage, clauses), *agents.tag(clauses)]


def _attributes(passage: Passage, clauses: Sequence[Mention]) -> Iterator[Tag]:
    """A number near 每 is a rate. Its two units then tell amounts from totals (Table 4)."""
    numbers: list[Quantity | Question] = [
        *(q for q in passage.quantities if q.form == "number"),
        *(q for q in passage.questions if q.form == "number"),
    ]
    paces = [c.span for c in clauses if c.has("PACE") and not c.has("SAME")]
    units = [n.unit for n in numbers if n.unit and not n.optional]
    marked = any(number.each for number in numbers)
    # 一箱有24瓶 (a box holds 24 bottles) is a rate only if the problem goes on to count boxes.
    rates = [
        n
        for n in numbers
        if n.each or (n.per and (marked or n.per in units)) or _ends_one_of(paces, n, numbers)
    ]
    if any(clause.has("ALONE", "TOGETHER") for clause in clauses):
        units.append(_JOB)
    for number in numbers:
        label = "RATE" if number in rates else _role(number.unit, rates, units)
        if label:
            yield Tag(label, number.span)


def _ends_one_of(
    clauses: Sequence[tuple[int, int]],
    number: Quantity | Question,
    numbers: Sequence[Quantity | Question],
) -> bool:
    """Whether `number` is the last in one of these clauses, and is not a time."""
    start = number.span[0]
    timed = number.unit is not None and number.unit.dimension in ("time", "days")
    return not timed and any(
        first <= start < end and not any(start < other.span[0] < end for other in numbers)
        for first, end in clauses
    )


def _role(
    unit: Unit | None, rates: Sequence[Quantity | Question], units: Sequence[Unit]
) -> Label | None:
    if unit is None:
        return None
    above = any(rate.unit and rate.unit.name == unit.name for rate in rates)
    below = any(rate.per and rate.per.name == unit.name for rate in rates)
    if above or below:
        return None if above and below else "TOTAL" if above else "AMOUNT"
    first = min(units or [unit], key=_rank)
    if _rank(unit) > _rank(first):
        return "AMOUNT"
    return (
        "TOTAL" if all(u.name in (unit.name, "") or _rank(u) > _rank(unit) for u in units) else None
    )


def _rank(unit: Unit) -> int:
    return _TOTAL_FIRST.index(unit.dimension) if unit.dimension in _TOTAL_FIRST else 0
