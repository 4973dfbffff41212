"""The words and blanks that ask for the goal."""

import re

from smart_lib.text.passage import Form, Question, Unit
from smart_lib.text.units import unit_at

BLANK = r"(?:\(\??\)|_+|(?<==)\?)"
_HOW_MANY = rf"(?:多少|几|{BLANK})"
_BLANK_FRACTION = rf"\(\(\(\)\)/\(\(\)\)\)|\({BLANK}/{BLANK}\)|{BLANK}(?:/|分之){BLANK}"

# Tried in order at each place: the form of answer, the wording, and the unit that it implies.
WORDINGS: tuple[tuple[Form, str, Unit | None], ...] = (
    ("percent", rf"百分之{_HOW_MANY}|{_HOW_MANY}%|多少个?百分点", None),
    ("percent", rf"{_HOW_MANY}成(?![人本品])", Unit("成", "count")),
    ("discount", rf"{_HOW_MANY}折", Unit("折", "count")),
    ("fraction", rf"几分之几|{_BLANK_FRACTION}", None),
    ("multiple", rf"{_HOW_MANY}倍", None),
    ("ratio", rf"几比几|{BLANK}:{BLANK}", None),
    ("number", "多[长少]时间|多久|多[远长重高大宽深厚快](?=[.,!;呢]|$|[^,.0-9]*[?])", None),
    ("number", rf"多少|(?<![十好茶])几(?![何乎十百])|{BLANK}", None),
)
# The dimensions that a question asks in, where it names no unit: "how much money", "how far".
ASKED_IN = {
    "钱": ("money",),
    **dict.fromkeys("间久", ("time", "days", "months")),
    **dict.fromkeys("远长高宽深厚", ("length",)),
    "重": ("mass",),
}
_QUESTION = re.compile("|".join(f"({wording})" for _, wording, _ in WORDINGS))
_IMPERATIVE = re.compile(
    "(?<![要需追供力])求|(?<![样此度在])计算(?![,器机时]|一道|[加减乘除]法)|算一算|算出|问(?!题)"
)
_TRAILING = re.compile(r"[是为有=](?=[?.]?$)|\?$")
# A goal that is named as a rate (出勤率, attendance) or a ratio is one, however it is asked for.
_IS = "(?:大?约|应)?[是为=]?[?.]?$"
_SHARES: tuple[tuple[Form, str], ...] = (
    ("percent", f"(?:(?<![效速频心功])率|浓度|百分比){_IS}"),
    ("ratio", f"[的之数度量间积]比{_IS}"),
)


def question_words(text: str) -> list[Question]:
    """Every question word and blank of a normalised text, whether or not it really asks."""
    return [_question(text, match) for match in _QUESTION.finditer(text)]


def find_questions(text: str) -> list[Question]:
    """The questions of a normalised text: its question words, or else its 求 (find) or ?."""
    found = question_words(text)
    firm = [question for question in found if not _is_weak(text, question)]
    imperatives = list(_IMPERATIVE.finditer(text))
    if firm:
        return firm
    if found and not (imperatives and imperatives[-1].start() > found[-1].span[0]):
        return found[-1:]
    last = imperatives[-1] if imperatives else _TRAILING.search(text)
    return [Question(_form(text), last.span())] if last else []


def _question(text: str, match: re.Match[str]) -> Question:
    form, _, unit = WORDINGS[(match.lastindex or 1) - 1]
    end = match.end()
    if form == "number":
        if match[0][-1] not in ASKED_IN:
            unit, end = unit_at(text, end)
        if unit is None:
            form = _form(text[: match.start()])
            end += text.startswith("钱", end)
    return Question(form, (match.start(), end), unit)


def _form(before: str) -> Form:
    return next((form for form, goal in _SHARES if re.search(goal, before[-12:])), "number")


def _is_weak(text: str, question: Question) -> bool:
    """Whether these words ask only if no others do.

    几 also means "a few" (几天后他们…, some days later they…), and a bare blank or 多少 after
    the question (…多少元?列式是多少) is where the pupil was to write.
    """
    start, end = question.span
    before, words, after = text[:start], text[start:end], text[end:]
    if question.form != "number":
        return False
    if words[0] == "几":
        return not re.match(r"[^,.;!]*\?|[.]?$", after) or before.endswith(("这", "那"))
    if question.unit and not after.startswith(("最", "可", "填")):
        return False
    echo = re.search(r"(?:\?|[列算]式[^,.?]*)$", before) and re.fullmatch("[.?]?", after)
    return words[0] in "(_" or bool(echo) or after.startswith("看作")
