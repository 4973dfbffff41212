"""A passage as the chart takes it: a mark for each number, and one form for every pause."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from smart_lib.parsing.frames.algebra.chart import Item, Phrase
from smart_lib.text.numerals import NUMBER, value_of
from smart_lib.text.passage import Passage, Quantity

MARK = "\ue000"
_HEADS = {"fraction": "FRACTION", "percent": "PERCENT", "multiple": "MULTIPLE", "number": "NUM"}
_UNIT_HEADS = {"个": "COUNT", "年": "YEARS"}
# In order. Each clause ends up as `,↑…`, where ↑ stands for a subject that it may have left out.
_SPELLINGS = (
    (rf"\([^(){MARK}]*(?:列|算式|方程|简便|保留|精确|解答)[^(){MARK}]*\)|\"", ""),
    (r"\.{3,}|·{3,}", "余"),
    (r"\(\(\(\)\)/\(\(\)\)\)", "几分之几"),
    (r"\(\??\)|_+|^\?|(?<=[-+×*÷/])\?", "_"),
    (rf"\*|(?<=[{MARK})])[xX](?=[{MARK}(])", "×"),
    ("/", "÷"),
    ("(?:[,.;?!]|(?<=[算题式程问知说]):)+|(?=再(?!过)|然后)|(?<=\ue000)后(?=[除乘加减用])", ","),
    ("^,*|,+", ",↑"),
    ("(?:,↑(?:_|多少)?)+$", ""),
)
# Some sources print 3除12 (3 into 12) as 3/12, so "the quotient 3/12" may be either way round.
_EITHER_WAY = re.compile(r"/(?:[0-9.]+|\([0-9/]+\))(?:所得)?的?商")
# Any two or three characters may be a name, but for those that hold a sentence about ages together.
_PERSON = re.compile("(?=([一-鿿]{2,3}))")
_NO_NAME = re.compile(
    "[的是比和与岁年龄今后前倍多少几当时再过他她们俩两共数了问求那说我位]|^[就都也还正]"
)


@dataclass(frozen=True, slots=True)
class Tokens:
    """The text to parse, and the number that each of its marks stands for."""

    text: str
    numbers: tuple[Quantity, ...]
    unit: str  # the one unit that the problem measures in, if any

    def seeds(self, people: bool) -> dict[int, list[Item]]:
        """The leaves of the chart, by where they start."""
        seeds = defaultdict(list)
        for index, mark in enumerate(re.finditer(MARK, self.text)):
            number = self.numbers[index]
            head = _UNIT_HEADS.get(number.unit.name if number.unit else "", _HEADS[number.form])
            seeds[mark.start()].append(Item(head, mark.end(), Phrase(f"#{index}")))
        for run in _PERSON.finditer(self.text) if people else ():
            for name in {run[1][:2], run[1]}:
                if not _NO_NAME.search(name):
                    end = run.start() + len(name)
                    seeds[run.start()].append(Item("PERSON", end, Phrase(name), len(name) - 2))
        return seeds


def tokens_of(passage: Passage) -> Tokens | None:
    """The tokens of a passage, unless it measures in several units or has a rate."""
    text, question = passage.text, passage.questions[-1]
    data = [_without_inside(q) for q in passage.quantities if _is_data(text, q)]
    stated = {q.unit.name for q in data if q.unit} - {*_UNIT_HEADS}
    units = stated | ({question.unit.name} if question.unit else set()) - {*_UNIT_HEADS}
    rated = any(q.each or q.form == "discount" for q in data)
    if len(units) > 1 or rated or _EITHER_WAY.search(text):
        return None
    numbers = tuple({n.span: n for q in data for n in _split(text, q)}.values())
    marks = {number.span: MARK for number in numbers}
    if question.unit and question.unit.name in stated and text[question.span[1] - 1] != "大":
        marks[question.span] = "多少"
    for (start, end), mark in sorted(marks.items(), reverse=True):
        text = text[:start] + mark + text[end:]
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text)
    return Tokens(text, numbers, units.pop() if units else "")


def _without_inside(quantity: Quantity) -> Quantity:
    """The 里 of 96里有几个6 (how many sixes in 96) is "in", and no Chinese mile."""
    if quantity.unit and quantity.unit.name == "里" and not quantity.converted:
        return replace(quantity, unit=None, span=(quantity.span[0], quantity.span[1] - 1))
    return quantity


def _is_data(text: str, quantity: Quantity) -> bool:
    """The 两个 of 两个数 (two numbers) stays a word."""
    start, end = quantity.span
    if quantity.unit and quantity.unit.name == "年":
        return "年" in text[start:end]
    counts_names = re.match("[数因加乘]|自然数", text[end:]) and text[start] in "两三3"
    firm = text[start].isdigit() or text[end : end + 1].isdigit() or not quantity.optional
    return firm and not (counts_names and quantity.unit)


def _split(text: str, quantity: Quantity) -> Iterator[Quantity]:
    """The terms of 3:4 are two numbers, and so are those of a slash that divides: 360/40."""
    start, end = quantity.span
    divides = re.fullmatch(r"[0-9.]+/[0-9.]+", text[start:end]) and (
        quantity.value.denominator == 1
        or "." in text[start:end]
        or text.endswith("/", 0, start)
        or text.startswith(("/", "所得"), end)
    )
    if not (divides or quantity.form == "ratio"):
        yield quantity
        return
    for term in (re.compile("[0-9.]+") if divides else NUMBER).finditer(text, start, end):
        yield Quantity(value_of(term[0]), "number", term.span())
