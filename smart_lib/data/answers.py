"""Answers as people and language models write them: 答：一共48元。, 3万元, \\boxed{48}."""

import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, prod

from smart_lib.data.arithmetic import MAX_CHARACTERS, PLAIN, read_number

_GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"  # braces, up to three deep
_BOXED = re.compile(rf"\\boxed\s*{_GROUP}")
_LEAD_IN = re.compile(r"答案?\**\s*[:：]|答案[是为]|(?i:answer\s*(?:is:?|:))|####")
_REWRITES = (  # LaTeX and Markdown as plain text, in this order
    (r"\\[dtc]?frac\s*(?:\{\s*([\d.]+)\s*\}|(\d))\s*(?:\{\s*([\d.]+)\s*\}|(\d))", r" \1\2/\3\4"),
    (r"\\(?:text|mathrm|mathbf|textbf)\s*\{([^{}]*)\}", r"\1"),
    (r"\\times|\\cdot", "×"),
    (r"\\div", "÷"),
    (r"\\approx", "≈"),
    (r"\\%", "%"),
    (r"\{,\}", ","),
    (r"\\[][(),;! ]|\\left|\\right|[$`¥￥]|(?<![\d)])\*\*|\*\*(?![\d(])", ""),
    (
        r"(?<=[\d)\s])[(（]?(?:[kcdm]?m(?:\^?\{?[23²³]\}?)?|[km]?g|[mM]?[lL]|t|h|min|s)(?:/\w+)?\b[)）]?",
        "个",
    ),
    (r"°C?|℃|\^\{?\\circ\}?", "度"),
    (r"(?:零下|负)\s*(?=\d)|-\s+(?=\d+/)", "-"),  # below zero, minus
    (r"百分之([\d.]+)", r"\1%"),
    (r"^[^a-wz]*[=＝≈](?=\s*-?[\d(])|[\s。.]+$", ""),  # 60×3=180 gives 180
)
_DATE = re.compile(  # as Excel shows the date that it made of 3/4
    r"(\d{4}年)?\d\d?月\d\d?日|\d{4}年\d\d?月|\d\d?-[A-Z][a-z]{2}(-\d+)?|[A-Z][a-z]{2}-\d\d"
    r"|\d{4}([-/])\d\d?\3\d\d?( [\d:]+)?|\d\d?([-/])\d\d?\5\d{4}"
)
_CLOCK = re.compile(  # 下午5:10, 8时30分, 8点半, and 08:30:00 from a workbook
    r"(?P<late>下午|晚上|傍晚)?(?<![\d.:])(?P<hour>2[0-4]|[01]?\d)"
    r"(?::(?P<minute>[0-5]\d)(?P<seconds>:00)?|[时点](?:(?P<spoken>[0-5]?\d)分|(?P<half>半)))(?![\d.:])"
)
_AMOUNT = re.compile(r"-?(?:\d+[又 ](?=\d+/))?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:[/:]\d+)?%?")
_WORDS = re.compile(r"[\s一-鿿,。.;:!、()/]*")
_HEDGE = re.compile(r"不[是到足]|[大小多少]于|超过|以[上下内]|左右|或|分之")  # not, under, or, ...
_MORE_DIGITS = re.compile(r"[多余几成]|.*[半二两三四五六七八九十]")  # 80多 (80-odd), 3米半
_SCALE = re.compile(r"\s*([十百千]?[万亿]|千(?![米克瓦])|百(?!米))")
_PLACES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
_VERDICT = re.compile(r"(不)?(?:够|能|是|对|可以)|(否)")  # enough, can, yes, right; no
_ASKS_RATIO = re.compile(r"比例尺|[之的数]比|比[是为值]|几比几")


@dataclass(frozen=True, slots=True)
class Written:
    """An answer's value, and a second value where only the question could tell between them.

    3万元 is 30,000 in yuan and 3 in 万元. 4:15 is a time (255 minutes) or a ratio.
    """

    value: Fraction
    second: Fraction | None = None
    is_bare: bool = True  # with no unit, so that it may be in either

    def pairs(self, other: "Written") -> list[tuple[Fraction, Fraction]]:
        """The ways to set this against another answer, the plainest first."""
        mine = [self.second] if self.second is not None and other.is_bare else []
        theirs = [other.second] if other.second is not None and self.is_bare else []
        pairs = [(value, other.value) for value in (self.value, *mine)]
        return pairs + [(self.value, value) for value in theirs]


def read_answer(text: str, question: str = "") -> Written:
    """Read an answer, in the light of the problem if there is one, or raise `ValueError`.

    >>> [str(read_answer(t).value) for t in ("答：要付48元。", r"\\boxed{\\dfrac{3}{4}}", "8:30")]
    ['48', '3/4', '510']
    """
    try:
        return _read(_plain(text), question)
    except ValueError as error:
        raise ValueError(f"Cannot read {text!r:.40} as an answer: {error}.") from None


def _plain(text: str) -> str:
    """The last answer that a text gives, without its markup."""
    if _DATE.fullmatch(text.strip()):
        raise ValueError("it is a date, which a spreadsheet may have made of a fraction")
    boxes = _BOXED.findall(text[-10 * MAX_CHARACTERS :])
    text = (boxes[-1] if boxes else _LEAD_IN.split(text)[-1]).strip()
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"it is over the limit of {MAX_CHARACTERS} characters")
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    return text.translate(PLAIN).replace("∶", ":").strip()


def _read(text: str, question: str) -> Written:
    if verdict := _VERDICT.fullmatch(text):
        return Written(Fraction(not verdict.lastindex))
    clock = _CLOCK.search(text)
    if clock and not re.search(r"\d", _CLOCK.sub("", text, 1)) and not _HEDGE.search(text):
        return _time_or_ratio(clock, question)
    if text.count(":") > 1:
        raise ValueError("a ratio of three terms has no one value")
    with suppress(ValueError):
        return Written(read_number(text), is_bare=not text[-1].isalpha())
    return _in_sentence(text, question)


def _time_or_ratio(clock: re.Match[str], question: str) -> Written:
    hour, minute = int(clock["hour"]), int(clock["minute"] or clock["spoken"] or 30)
    time = Fraction(60 * (hour + 12 * bool(clock["late"] and hour < 12)) + minute)
    if not clock["minute"] or clock["late"] or not minute:
        return Written(time, is_bare=False)
    if _ASKS_RATIO.search(question):
        return Written(Fraction(hour, minute))
    # A ratio is given in lowest terms. A workbook pads the 3:4 that it took for a time.
    is_ratio = gcd(hour, minute) == 1 and (clock["seconds"] or minute >= 10)
    open_to_both = is_ratio and not re.search("[时点]", question)
    return Written(time, Fraction(hour, minute) if open_to_both else None, is_bare=False)


def _in_sentence(text: str, question: str) -> Written:
    """The one number of a sentence that the problem has not given already."""
    amounts = list(_AMOUNT.finditer(text))
    if len(amounts) > 1:
        given = set(_AMOUNT.findall(question.translate(PLAIN)))
        amounts = [amount for amount in amounts if amount[0] not in given] or amounts
    if len(amounts) != 1:
        raise ValueError("it has several numbers" if amounts else "it has no number")
    value, after = read_number(amounts[0][0]), text[amounts[0].end() :]
    scale = _SCALE.match(after)
    rest = after[scale.end() :] if scale else after
    if (
        not _WORDS.fullmatch(_AMOUNT.sub("", text))
        or _HEDGE.search(text)
        or _MORE_DIGITS.match(rest)
    ):
        raise ValueError("it is not one exact number")
    if not scale:
        return Written(value, is_bare=False)
    whole = value * prod(_PLACES[place] for place in scale[1])
    if re.search(rf"(?:多少|几|[)）_])\s*{scale[1]}", question):  # 多少万元: how many 10,000 yuan
        return Written(value, whole, is_bare=False)
    return Written(whole, None if question else value, is_bare=False)
