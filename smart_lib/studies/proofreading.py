"""A working read back as text, by the reader of gold equations and none of the tutor's code."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from smart_lib.data.arithmetic import parse_equation
from smart_lib.result import Result
from smart_lib.text.normalising import normalise
from smart_lib.text.quantities import find_quantities

Letters = Mapping[str, str]
_FUNCTIONS = {"最大公因数": math.gcd, "最小公倍数": math.lcm}
_BRACKETED_UNIT = re.compile("（.*?）")
_NUMBER = r"[0-9]+:[0-9]+|-?[0-9][0-9./]*%?"
_ORDER = {"=": 0, "＞": 1, "＜": -1}


def flaw(result: Result) -> str | None:
    """The first line that is false or unreadable, or else what fails to give the answer."""
    lines = [_BRACKETED_UNIT.sub("", each.line) for each in result.working]
    for place, line in enumerate(lines):
        solved = (re.fullmatch(f"([a-z])=({_NUMBER})", later) for later in lines[place:][::-1])
        letters = {found[1]: found[2] for found in solved if found}
        if not (is_true(line, letters) or _is_implied(line, result.text)):
            return line
    assert result.graph is not None and result.answer is not None
    goal, last = result.graph.goal, lines[-1]
    if goal.words:  # a yes or a no follows from a comparison
        return None if re.search("[＞＜=]", last) else last
    results = re.findall(_NUMBER, re.split("[=≈是]", last)[-1])
    if root := re.fullmatch(r"(.+?)(×\1)+=.+", last):  # 5×5=25 also finds the 5
        results.append(root[1])
    if result.answer not in map(value_of, results):
        return last
    exact = value_of(result.expression) if result.expression else result.answer
    rounded = re.search("……|≈", "".join(lines[-2:]))
    right = result.answer in (exact, exact * 10 if goal.style == "tenths" else exact)
    return None if right or (rounded and abs(exact - result.answer) < 1) else result.expression


def is_true(line: str, letters: Letters) -> bool:
    """Whether one line holds, with these values for its letters.

    >>> [is_true(line, {"x": "30"}) for line in ("4x+60=180", "24÷1/6=4", "26÷6=4……2")]
    [True, False, True]
    """
    with suppress(ValueError, KeyError):
        if found := re.fullmatch(f"(.+)的({'|'.join(_FUNCTIONS)})是(.+)", line):
            result, *numbers = map(value_of, (found[3], *re.split("[和、]", found[1])))
            scale = math.lcm(*(number.denominator for number in numbers))  # 0.8 m is 80 cm
            return _FUNCTIONS[found[2]](*(int(n * scale) for n in numbers)) == result * scale
        if found := re.fullmatch("(.+)÷(.+)=(.+)……(.+)", line):
            dividend, divisor, *results = map(value_of, found.groups())
            return [*divmod(dividend, divisor)] == results
        if found := re.fullmatch("(.+)≈(.+)", line):
            step = Fraction(1, 10 ** len(found[2].partition(".")[2].replace("%", "00")))
            return abs(value_of(found[1]) - value_of(found[2])) < step
        return line.startswith(("解：设", "设")) or _in_order(line, letters)
    return False


def _is_implied(line: str, text: str) -> bool:
    """Whether the line, such as 六月有30天, only says what the problem's own words imply."""
    plain = normalise(text)[0]
    implied = (f"{plain[slice(*q.span)]}有{q.value}" for q in find_quantities(plain))
    return "有" in line and re.sub("[^0-9]+$", "", line) in implied


def _in_order(line: str, letters: Letters) -> bool:
    pieces = re.split("([=＞＜])", line)
    measured = pieces[1:] and all(re.search("[一-鿿]", side) for side in pieces[::2])
    values = [_measure(side) if measured else value_of(side, letters) for side in pieces[::2]]
    signs = ((left > right) - (left < right) for left, right in pairwise(values))
    return [*signs] == [_ORDER[sign] for sign in pieces[1::2]]


def _measure(words: str) -> Fraction:
    *_, quantity = find_quantities(words)
    return quantity.value * (quantity.unit.size if quantity.unit else 1)


def value_of(side: str, letters: Letters | None = None) -> Fraction:
    """A time of day is in minutes, and a fraction binds more tightly than ÷."""
    side = re.sub("([0-9]+):([0-9]+)", r"(\1*60+\2)", side)
    side = re.sub(r"([0-9./]+)(?:小时|时)", r"(\1*60)", side).replace("分钟", "")
    side = re.sub(r"(?<=[0-9%)])(?=[a-z(])", "*", side)
    side = re.sub("[a-z]", lambda letter: f"({(letters or {})[letter[0]]})", side)
    return parse_equation(re.sub("[0-9]+/[0-9]+", r"(\g<0>)", side.rstrip("折成"))).evaluate()
