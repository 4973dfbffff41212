"""The numbers that the voter may work with: the text's own, and those that its words call for."""

import re
from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from smart_lib.parsing.outline import Outline
from smart_lib.situation.graph import Span
from smart_lib.text.wording import hide

# Numbers that a working may need though the text has none, and the words that call for each.
CONSTANTS = {
    "three": ("3", "锥|三角|正方体|长方体|三[个人]|、"),
    "four": ("4", "正方|方阵|长方体|四|[腿脚轮]|对折"),
    "six": ("6", "正方体|立方体"),
    "twelve": ("12", "正方体|立方体|年.*月|月.*年"),
    "hours": ("24", "[天日夜].*时|时.*[天日夜]"),
    "ten": ("10", "小数点|十位|个位|两位数|末尾|克.*角"),
    "hundred": ("100", "小数点|百位"),
    "pi": ("3.14", "圆|半径|直径|π"),
    "right angle": ("90", "直角"),
    "straight angle": ("180", "角形|[顶底内平]角"),
    "full turn": ("360", "圆心角|扇形|[时分]针|周角|四边形"),
}
RATIO_TERMS = ("antecedent", "consequent")
KINDS = ("one", "two", "stated", *RATIO_TERMS, *CONSTANTS, "named", "unit factor")
_MOST_NAMED = 4
NUMERAL = re.compile(r"\d+(?:\.\d+)?")
_POWERS = {"length": (1, 1), "area": (2, 1), "volume": (3, 1000)}  # and a cubic metre is 1000 l


class Operand(NamedTuple):
    """A number that a working may use, the statement that it belongs to, and its characters."""

    value: Fraction
    kind: str
    statement: int
    span: Span


def operands_of(outline: Outline, kinds: Collection[str] = KINDS) -> tuple[Operand, ...]:
    """The constants 1 and 2, the text's numbers, then those that its words call for."""
    text, asked = outline.passage.text, len(outline.statements) - 1
    question = outline.question.span
    found = [Operand(Fraction(n), kind, asked, question) for n, kind in ((1, "one"), (2, "two"))]
    for index, quantity in enumerate(outline.passage.quantities):
        found.append(Operand(quantity.value, "stated", index, quantity.span))
        if quantity.form == "ratio":
            terms = zip(NUMERAL.finditer(text, *quantity.span), RATIO_TERMS, strict=False)
            found += [Operand(Fraction(term[0]), kind, index, term.span()) for term, kind in terms]
    for kind, (value, words) in CONSTANTS.items():
        if cue := re.search(words, text):
            found.append(Operand(Fraction(value), kind, asked, cue.span()))
    found += islice(_named(outline), _MOST_NAMED)
    found += [Operand(factor, "unit factor", asked, question) for factor in _unit_factors(outline)]
    return tuple(operand for operand in found if operand.kind in kinds)


def _named(outline: Outline) -> Iterator[Operand]:
    """Numerals that the reader takes for names, and that may count: 第8页 (page 8)."""
    spans = [statement.number.span for statement in outline.statements]
    for numeral in NUMERAL.finditer(hide(outline.passage.text, spans)):
        nearest = min(spans, key=lambda span: abs(span[0] - numeral.start()))
        yield Operand(Fraction(numeral[0]), "named", spans.index(nearest), numeral.span())


def _unit_factors(outline: Outline) -> list[Fraction]:
    """What lengths, multiplied together, are divided by to give the problem's areas or volumes."""
    units = (unit for s in outline.statements for unit in (s.number.unit, s.number.per) if unit)
    sizes = {unit.dimension: unit.size for unit in units if unit.dimension in _POWERS}
    if "length" not in sizes:
        return []
    length = sizes.pop("length")
    factors = (size / length ** _POWERS[d][0] / _POWERS[d][1] for d, size in sizes.items())
    return [max(factor, 1 / factor) for factor in factors if factor != 1]
