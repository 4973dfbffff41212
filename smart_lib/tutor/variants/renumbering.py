"""Other numbers that a teacher might have written in a number's place, in her own manner.

Each function yields the same words with new figures. Decimals keep their places, round numbers
stay round, fractions stay in lowest terms, and Chinese or full-width figures stay so.
"""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import product

from cn2an import an2cn

from smart_lib.text.numerals import value_of
from smart_lib.text.passage import Form

_ARABIC = r"\d+(?:,\d{3})*(?:[.．]\d+)?"
_CHINESE = "[一二两三四五六七八九十](?:[零一二两三四五六七八九十百]|千(?![米克瓦]))*"
_FIGURE = re.compile(f"{_ARABIC}|{_CHINESE}(?:点[零一二三四五六七八九]+)?")
_PAIR = re.compile(rf"(\d+|{_CHINESE})(\)?[/／]\(?|[:：∶比]|分之)(\d+|{_CHINESE})")
_FULL_WIDTH = str.maketrans("0123456789.", "０１２３４５６７８９．")
_DISCOUNTS = ("6", "65", "7", "75", "8", "85", "9", "95")  # the tenths that shops charge
_DENOMINATORS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12)
_PI = Decimal("3.14")
MOST_CHOICES = 150


@dataclass(frozen=True, slots=True)
class Reach:
    """How far from the teacher's numbers to go."""

    factor: float  # a number may be this many times larger or smaller
    steps: int  # or this many steps away, which matters for a small one
    finer: bool  # whether 60 may become 65, and 1/4 become 2/5


def rewritings(words: str, form: Form, reach: Reach) -> Iterator[str]:
    """`words`, which are one number with its unit, with other figures.

    >>> close = Reach(1.3, 1, finer=False)
    >>> [*rewritings("六十千米", "number", close)], [*rewritings("(1/4)", "fraction", close)]
    (['五十千米', '六十千米', '七十千米'], ['(1/3)', '(1/4)', '(1/5)', '(1/6)'])
    """
    figures = list(_FIGURE.finditer(words))
    others: Iterable[str]
    if pair := _PAIR.search(words):
        found, others = pair, _pairs(pair, reach)
    elif form == "discount" and figures:
        found, others = figures[0], _discounts(figures[0][0])
    elif figure := next((f for f in figures if _value(f[0]) not in (0, 1)), None):
        found, others = figure, _rounds(figure[0], reach) or _numbers(figure, reach)
    else:
        return
    yield from (words[: found.start()] + other + words[found.end() :] for other in others)


def _value(figure: str) -> Fraction:
    return value_of(unicodedata.normalize("NFKC", figure))


def _like(figure: str, number: Decimal | int) -> str:
    """`number` in the script of `figure`."""
    if not figure[0].isdigit():
        return str(an2cn(str(number)))
    plain = format(number, "," if "," in figure else "")
    return plain if figure[0].isascii() else plain.translate(_FULL_WIDTH)


def _numbers(found: re.Match[str], reach: Reach) -> Iterator[str]:
    figure = found[0]
    places = len(re.split("[.．点]", figure + ".")[1])
    old = int(_value(figure) * 10**places)
    counts = not found.string.endswith(("分之", "第"), 0, found.start())
    for new in _near(old, reach):
        if (places and (new % 10 == 0) != (old % 10 == 0)) or new == 10**places:
            continue
        written = _like(figure, Decimal(new).scaleb(-places))
        yield "两" if written == "二" and counts and "成" not in found.string else written


def _rounds(figure: str, reach: Reach) -> list[str]:
    """A girth of 18.84 was chosen as 6 × 3.14, so its variants are multiples of 3.14 too."""
    times = _value(figure) / Fraction(_PI)
    if times.denominator > 1 or _value(figure).denominator == 1:
        return []
    others = _near(int(times), reach)
    return [_like(figure, Decimal(f"{(other * _PI).normalize():f}")) for other in others]


def _near(old: int, reach: Reach) -> range:
    """Whole numbers of about the same size and as round."""
    step = _step(old, reach.finer)
    low = max(min(math.ceil(old / reach.factor / step), old // step - reach.steps), 1)
    high = max(math.floor(old * reach.factor / step), old // step + reach.steps)
    return range(low * step, high * step + 1, ((high - low) // MOST_CHOICES + 1) * step)


def _step(number: int, finer: bool) -> int:
    """How round a number is: the largest of 1, 5, 10, 50, ... that goes into it four times."""
    steps = [lead * 10**power for power in range(len(str(number))) for lead in (1, 5)]
    fitting = [1, *(step for step in steps if number % step == 0 and step * 4 <= number)]
    return fitting[-2 if finer and len(fitting) > 1 else -1]


def _discounts(figure: str) -> Iterator[str]:
    """八折, 8折, 8.5折, 85折 and 打0.8 are all ways to write what share is paid."""
    for digits in _DISCOUNTS:
        if not figure[0].isdigit():
            yield str(an2cn(digits, "direct"))
        elif _value(figure) < 1:
            yield _like(figure, Decimal(f"0.{digits}"))
        else:
            yield _like(
                figure, Decimal(digits).scaleb(0 if _value(figure) > 10 else 1 - len(digits))
            )


def _pairs(pair: re.Match[str], reach: Reach) -> Iterator[str]:
    """Fractions and ratios in lowest terms, of about the same size and the same way up."""
    first, joint, second = pair.groups()
    small, large = sorted(int(_value(figure)) for figure in (first, second))
    if not 0 < small < large:
        return
    larges = _DENOMINATORS if large <= _DENOMINATORS[-1] else range(large - 5, large + 6)
    smalls = range(max(small - 4, 1), small + 5) if small > 1 or reach.finer else (1,)
    for a, b in product(smalls, larges):
        near = 1 / reach.factor**2 <= a * large / (b * small) <= reach.factor**2
        if a < b and math.gcd(a, b) == 1 and near:
            one, other = (a, b) if _value(first) == small else (b, a)
            yield _like(first, one) + joint + _like(second, other)
