"""Numerals, Arabic and Chinese, and the forms built on them: fractions, 成, 折, ratios."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise

from smart_lib.text.limits import MAX_DIGITS, Unreadable, check_limit
from smart_lib.text.marks import ANY_DIGIT, CLOSED, DIGIT, ONE_TO_NINE
from smart_lib.text.passage import Form, Quantity

DIGITS = {character: value for value, character in enumerate("零一二三四五六七八九")} | {"两": 2}
PLACES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}

_THOUSAND = (
    "(?:千(?![米克瓦卡焦])|(?<=万.)千)"  # not the kilo- of a unit, but 一万五千米 is 15,000 m
)
_ARABIC = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"
_SECTION = rf"(?:(?:[一二两三四五六七八九](?:百|{_THOUSAND})零?|{DIGIT}?十)+{DIGIT}?|两|{DIGIT})"
_CHINESE = rf"(?:{_SECTION}|零(?=点))(?:点[零一二三四五六七八九]+(?![十刻]))?"
_HUNDREDS = rf"(?:百(?![分货科合])|{_THOUSAND})"
_FIGURES = (  # figures with place words: 2千6百, 4千8, 3百零5, 两千500
    rf"(?:{ANY_DIGIT}{_HUNDREDS}零?)+(?:[0-9]十[0-9]?|[0-9]{{1,3}}(?![0-9./%十百]))"
    rf"|(?:[0-9]{_HUNDREDS}零?)+(?:{_SECTION}(?![共起样]))?(?<!零)|[2-9]十[1-9]?(?![个0-9])"
)
_COUNTING = "一二三|二三四|三四五|四五六|五六七|六七八|七八九"
_SPELT_OUT = rf"(?!{_COUNTING}){DIGIT}[零{ONE_TO_NINE}]{{2,}}(?![十百千万])"  # 一零八
_PART = rf"(?:{_FIGURES}|{_ARABIC}{_HUNDREDS}?|{_SPELT_OUT}|{_CHINESE})"
# A last 万 or 亿 is left to the unit: 3万元 is 3 of 万元, but 3万5千元 is 35,000 of 元.
PLAIN = rf"{_PART}(?:亿零?{_PART}(?:万(?:零?{_PART})?)?|万零?{_PART})?"
_BRACKETED = rf"\(\({_ARABIC}\)/\({_ARABIC}\)\)|\({_ARABIC}/{_ARABIC}\)"
_SLASHED = rf"{_BRACKETED}|{_ARABIC}/{_ARABIC}"
_FRACTION = rf"{_SLASHED}|(?:{PLAIN}|[百千万])分之{_PART}"
_MIXED = rf"{_PART}又(?:{_SLASHED}|{_PART}分之{_PART})|[0-9]+(?:{_BRACKETED})"
_TERM = rf"[0-9]+又(?:{_SLASHED})|[0-9]*(?:{_BRACKETED})|{_ARABIC}(?:/{_ARABIC})?"  # in figures
NUMBER = re.compile(rf"{_MIXED}|{_FRACTION}|{PLAIN}")


def value_of(numeral: str) -> Fraction:
    """The exact value of a whole, decimal, fractional or mixed numeral.

    >>> [str(value_of(n)) for n in ("一百零八", "两千五", "3,200.5", "五分之二", "8((1)/(2))")]
    ['108', '2500', '6401/2', '2/5', '17/2']
    """
    if mixed := re.fullmatch(r"(.+)又(.+)|([0-9]+)(\(.+)", numeral):
        return sum((value_of(part) for part in mixed.groups() if part), Fraction(0))
    if "/" in numeral:
        return _divide(*re.sub("[()]", "", numeral).split("/"))
    if "分之" in numeral:
        return _divide(*reversed(numeral.split("分之")))
    whole, _, decimals = numeral.replace(",", "").partition("点")
    return _place_value(whole) + sum(
        Fraction(DIGITS.get(digit, 0), 10**place) for place, digit in enumerate(decimals, 1)
    )


def _divide(above: str, below: str) -> Fraction:
    if not (divisor := value_of(below)):
        raise Unreadable(f"The text divides {above} by zero, which has no value.")
    return value_of(above) / divisor


def _place_value(numeral: str) -> Fraction:
    """Split at the largest place word; a lone digit after it takes the next place (两千五)."""
    for word, place in reversed(PLACES.items()):
        high, found, low = numeral.partition(word)
        if found:
            step = place // 10 if len(low) == 1 and low not in PLACES else 1
            rest = _place_value(low.lstrip("零")) * step
            return (_place_value(high) if high else 1) * place + rest
    return Fraction(in_figures(numeral) or 0)


def in_figures(digits: str) -> str:
    """Chinese digits as Arabic ones, one for one: 一零八 is 108."""
    return "".join(str(DIGITS.get(digit, digit)) for digit in digits)


def _power(words: str) -> Fraction:
    """The value of 10^2, 3×10^4 or 1.5e3."""
    *factor, base, exponent = re.split(r"\^|\*\*|[×*x]", re.sub("[eE]", "×10^", words))
    check_limit("digits in one number", len(base) * abs(int(exponent)) // 2, MAX_DIGITS)
    power = value_of(base) ** abs(int(exponent))
    scale = value_of(factor[0]) if factor else Fraction(1)
    return _divide(str(scale), str(power)) if "-" in exponent else scale * power


def _tenths(words: str) -> Fraction:
    """The share in 八折, 七五折, 8.5折, 85折, 二成五, 三成半 or 对折."""
    spoken = re.sub("[折成点]", "", words).replace("半", "五").replace("对", "五")
    if spoken in ("十", "10"):
        return Fraction(1)
    figure = Fraction(in_figures(spoken.replace("十", "")))
    return figure / (10 if figure < 10 else 100)


# Tried in order at each place: the form, its pattern, and the value of the words in it.
_SHARE = r"0\.[0-9]+(?![0-9折%元])"
FORMS: tuple[tuple[Form, str, Callable[[str], Fraction]], ...] = (
    (
        "discount",
        rf"(?:{DIGIT}[点十]?{DIGIT}?|[0-9]{{1,2}}(?:\.[0-9]+)?)折|(?<=打)对折",
        _tenths,
    ),
    ("discount", rf"(?<=打)[五六七八九][五八]?{CLOSED}", _tenths),
    ("discount", "半价", lambda _: Fraction(1, 2)),
    ("discount", rf'(?:(?<=打)|(?<=打[了"])){_SHARE}', value_of),
    (
        "discount",
        rf"{_SHARE}(?=\"?的?(?:优惠|出售|销售|卖出|售出|促销|酬宾|付款|收费|卖|后?售|的价|购买))",
        value_of,
    ),
    (
        "percent",
        rf"(?:{DIGIT}|[两十]|[0-9](?:\.[0-9])?)成(?![人年本绩员品])(?:[半1-9](?![0-9])|{DIGIT}(?![共年]))?",
        _tenths,
    ),
    ("percent", rf"(?:{_TERM})%", lambda words: value_of(words[:-1]) / 100),
    ("percent", rf"{_ARABIC}‰", lambda words: value_of(words[:-1]) / 1000),
    ("percent", rf"{_ARABIC}‱", lambda words: value_of(words[:-1]) / 10_000),
    ("percent", rf"{_PART}个百分点", lambda words: value_of(words[:-4]) / 100),
    ("percent", rf"百分之(?:{_PART}|百)", value_of),
    ("number", _MIXED, value_of),
    ("fraction", _FRACTION, value_of),
    ("fraction", "一半", lambda _: Fraction(1, 2)),
    (
        "number",
        rf"(?:{_ARABIC}[×*x](?=10[*^]))?{_ARABIC}(?:\^|\*\*)-?[0-9]+(?![0-9]|\.[0-9])",
        _power,
    ),
    ("number", rf"{_ARABIC}[eE][+-]?[0-9]+", _power),
    (
        "number",
        rf"{PLAIN}|零(?=度(?!以下)|摄氏)",
        value_of,
    ),
    ("number", "半", lambda _: Fraction(1, 2)),
)
_NUMERAL = re.compile(
    "(?=[0-9(零一二两三四五六七八九十百千万半对])(?:"
    + "|".join(f"({pattern})" for _, pattern, _ in FORMS)
    + ")"
)
_RATIO = re.compile(rf"(?:{_TERM})(?::(?:{_TERM}))+|(?<=[是为按]){_PART}比{PLAIN}(?![0-9多少大小])")


def find_numerals(text: str) -> Iterator[Quantity]:
    """Every numeral in `text`, in order, as yet without a unit. a:b:c gives a/b and b/c."""
    place = 0
    while match := _NUMERAL.search(text, place):
        if ratio := _RATIO.match(text, match.start()):
            for a, b in pairwise(NUMBER.finditer(text, *ratio.span())):
                yield Quantity(_divide(a[0], b[0]), "ratio", (a.start(), b.end()))
        else:
            form, _, value = FORMS[(match.lastindex or 1) - 1]
            yield Quantity(value(match[0]), form, match.span())
        place = (ratio or match).end()
