"""Minus signs, told apart from subtraction, ranges and dashes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from smart_lib.text.passage import Quantity

_IN_WORDS = re.compile("(?:零下|零度以下|(?<![胜正欺担抱辜肩背])负)$")
_GAMES = ("场", "局", "盘", "次")  # 负2场 is two games lost
# After these a hyphen subtracts, or is half of a dash.
_OPERAND = re.compile("(?:[0-9A-Za-z)%_■#△○☆倍半-]|的[和差积商]|[个某甲乙丙这]数|[时点分])$")
_LEADS_TO_A_VALUE = re.compile(
    '(?:^|[,.;:、(=+*×÷/~<>"是为作做成得了到至从由在比和与有于加减乘以上去数示着温拔度高低额利入出长分])$'
)


def signed(text: str, quantities: Sequence[Quantity]) -> Iterator[Quantity]:
    """Give each quantity the sign that stands before it: -3℃, 零下3度 (3 below zero), 负3."""
    ends = {quantity.span[1] for quantity in quantities}
    for quantity in quantities:
        start, end = quantity.span
        words = _IN_WORDS.search(text, 0, start)
        if words and not (quantity.unit and quantity.unit.name in _GAMES):
            start = words.start()
        elif start - 1 not in ends and _is_minus(text, quantity):
            start -= 1
        negated = replace(quantity, value=-quantity.value, span=(start, end), optional=False)
        yield quantity if negated.span == quantity.span else negated


def is_doubtful(text: str, quantity: Quantity) -> bool:
    """Whether a minus sign may be a dash after a name: 苹果-5元 (apples - 5 yuan)."""
    start, unit = quantity.span[0], quantity.unit
    if text[start] != "-" or unit is None or unit.name.endswith("度"):
        return False
    return not _LEADS_TO_A_VALUE.search(text[:start])


def _is_minus(text: str, quantity: Quantity) -> bool:
    start = quantity.span[0]
    if not text.endswith("-", 0, start) or quantity.form in ("discount", "ratio"):
        return False
    if quantity.unit and quantity.unit.name.endswith("度"):
        return not re.search("(?<![0-9Cc度])--$", text[:start])
    return not _OPERAND.search(text, 0, start - 1)
