"""A number of the graph beside the words that state it, which may be in another unit."""

import re
from fractions import Fraction

from smart_lib.situation.graph import Span, Style, spell
from smart_lib.text.clocks import find_clocks
from smart_lib.text.passage import Quantity, Unit
from smart_lib.text.units import UNITS, unit_at
from smart_lib.tutor import reasons
from smart_lib.tutor.story import Story
from smart_lib.tutor.values import ONE, PORTIONS, Value, operate

_STYLES: dict[str, Style] = {
    "fraction": "fraction",
    "ratio": "fraction",
    "percent": "percent",
    "discount": "percent",
}


def stated(
    story: Story, number: Fraction, span: Span | None, unit: str = "", style: Style = "number"
) -> Value:
    """`number` as a value that knows where the text has it, and how it came from those words."""
    written = story.numbers(span) if style != "clock" else []
    for quantity in written:
        if quantity.value == number and not quantity.converted:
            words = story.text[slice(*quantity.span)]
            fraction = re.fullmatch(r"\(?([0-9]+/[0-9]+)\)?[^0-9%]*", words)
            style = _STYLES.get(
                quantity.form, "fraction" if re.search("/[0-9(]|分之", words) else style
            )
            span, words = story.span(quantity.span), fraction[1] if fraction else ""
            return Value(number, unit=unit, style=style, span=span, words=words)
    changes = (_changed(story, quantity, number, unit) for quantity in written if quantity.value)
    return next(filter(None, changes), Value(number, unit=unit, style=style, span=span))


def ratio_terms(story: Story, factor: Fraction, span: Span | None) -> list[Value]:
    """The 4 and the 3 of a factor that the text writes as its only ratio, 4:3. Else nothing."""
    written = re.findall(r"(?<![0-9.:])([1-9][0-9]*):([1-9][0-9]*)(?![0-9.]*:|\.[0-9])", story.text)
    if len(written) != 1 or all(quantity.form != "ratio" for quantity in story.numbers(span)):
        return []
    first, second = map(Fraction, written[0])
    terms = {first / second: (first, second), second / first: (second, first)}.get(factor, ())
    return [Value(term, name=PORTIONS) for term in terms]


def _changed(story: Story, quantity: Quantity, number: Fraction, unit: str) -> Value | None:
    """The step from `quantity` to `number`, if one leads there."""
    old, new, span = quantity.unit, unit_at(unit, 0)[0], story.span(quantity.span)
    if quantity.form in _STYLES and abs(number - 1) == quantity.value != number:
        sign, share = "+" if number > 1 else "−", stated(story, quantity.value, span)
        return operate(sign, ONE, share, why=reasons.CHANGES[sign])
    if not (old and number):
        return None
    before = Value(quantity.value, unit=old.name, span=span)
    if new and quantity.value * old.size == number * new.size:
        why = _equivalence(old, new) if old.size != new.size else reasons.CONVERT
        words = story.text[slice(*quantity.span)]
        if not quantity.converted:
            return _scale(
                before, number, unit=unit, why=why, converts=True, words=words * ("半" in words)
            )
        clocks = [c[0] for c in find_clocks(story.text) if c.end() <= quantity.span[1]]
        if len(clocks) > 1 and words == clocks[-1]:
            words, why = f"从{clocks[-2]}到{words}", reasons.ELAPSED
        return Value(number, unit=unit, span=span, words=words, why=why, converts=True)
    if quantity.value * 2 == number:  # what one gives another counts twice in the gap
        return operate("×", before, Value(Fraction(2)), unit=unit, why=reasons.TIMES)
    ratio = number / quantity.value / (old.size / new.size if new else 1)
    if pair := _units_in_ratio(story.text, max(ratio, 1 / ratio)):  # 每分钟75米 is 每小时4500米
        return _scale(before, number, unit=unit, why=_equivalence(*pair))
    return None


def _scale(before: Value, number: Fraction, **about: str | bool) -> Value:
    assert before.number is not None
    ratio = number / before.number
    operator, size = ("×", ratio) if ratio >= 1 else ("÷", 1 / ratio)
    return operate(operator, before, Value(size), **about)


def _equivalence(one: Unit, other: Unit) -> str:
    small, large = sorted((one, other), key=lambda unit: unit.size)
    return f"1{large.name}＝{spell(large.size / small.size)}{small.name}".replace("月", "个月")


def _units_in_ratio(text: str, ratio: Fraction) -> tuple[Unit, Unit] | None:
    units = list(dict.fromkeys(unit for word, unit in UNITS.items() if word in text))
    pairs = ((a, b) for a in units for b in units if a.dimension == b.dimension != "count")
    return next(((a, b) for a, b in pairs if a.size == b.size * ratio and a != b), None)
