"""Further numbers that only a word implies, in tables that a model's grammar may name.

`wording.IMPLIED` is read for every model. These are added for a model that was trained with them.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from smart_lib.text.passage import Passage, Quantity

_NAME = "[^,.?;、和与0-9]{1,3}"
# For each table: the words, their number, and what else the text must hold. A list counts itself.
TABLES: dict[str, tuple[tuple[str, int | None, str], ...]] = {
    "sides": (("两[侧旁边面]|双面|正反", 2, ""), ("对折", 2, ""), ("早晚", 2, "各")),
    "legs": (
        ("[鸡鸭鹅]|自行车", 2, "[腿脚轮]"),
        ("三轮车", 3, "轮子|车轮"),
        ("[兔狗猫羊牛马]|青蛙|汽车", 4, "[腿脚]|轮子|车轮"),
    ),
    "names": ((f"(?:{_NAME}、)+{_NAME}[和与]{_NAME}", None, "平均分|平分|每人"),),
}


def with_implied(passage: Passage, tables: Iterable[str]) -> Passage:
    """The passage with the numbers that `tables` find, each optional.

    >>> from smart_lib.text.reader import read
    >>> sweets = with_implied(read("27颗糖平均分给小东、小南和小西，每人几颗？"), ["names"])
    >>> [int(quantity.value) for quantity in sweets.quantities]
    [27, 3]
    """
    quantities = list(passage.quantities)
    for found in (q for table in tables for q in _implied(passage.text, table)):
        taken = [q.span for q in quantities] + [q.span for q in passage.questions]
        if not any(start < found.span[1] and found.span[0] < end for start, end in taken):
            quantities.append(found)
    return replace(passage, quantities=tuple(sorted(quantities, key=lambda q: q.span)))


def _implied(text: str, table: str) -> Iterator[Quantity]:
    for words, number, context in TABLES[table]:
        if re.search(context, text) and (match := re.search(words, text)):
            value = number or len(re.split("[、和与]", match[0]))
            yield Quantity(Fraction(value), "number", match.span(), optional=True, converted=True)
