"""The words and blanks that ask for the goal."""

import re

from smart_lib.text.passage import Form, Question, Unit
from smart_lib.text.units import unit_at

BLANK = r"(?:\(\??\)|_+|(?<==)\?)"
_HOW_MANY = rf"(?:多少|几|{BLANK})"

# Tried in order at each place: the form of answer, the wording, and the unit that it implies.
WORDINGS: tuple[tuple[Form, str, Unit | None], ...] = (
    ("percent", rf"百分之{_HOW_MANY}|{_HOW_MANY}%|多少个?百分点", None),
    ("percent", rf"{_HOW_MANY}成(?![人本品])", Unit("成", "count")),
    ("discount", rf"{_HOW_MANY}折", Unit("折", "count")),
    ("fraction", rf"几分之几|\(\(\(\)\)/\(\(\)\)\)|\({BLANK}/{BLANK}\)|{BLANK}(?:/|分之){BLANK}", None),
    ("multiple", rf"{_HOW_MANY}倍", None),
    ("ratio", rf"几比几|{BLANK}:{BLANK}", None),
    ("number", r"多长时间|多少时间|多久|多[远长重高大宽深厚快](?=[?.,!;呢吗啊]|$|[^,.]*\?)", None),
    ("number", rf"多少|(?<![十好这那前近茶])几(?![何乎十百])|{BLANK}", None),
)  # fmt: skip
_QUESTION = re.compile("|".join(f"({wording})" for _, wording, _ in WORDINGS))
_IMPERATIVE = re.compile(r"(?<![要需追请供力])求|计算|算一算|算出")
_TRAILING = re.compile(r"(?<=[是为有=])[?.]?$|\?$")
# A goal that is one of these is asked for as a share, however the question is put.
_SHARES: tuple[tuple[Form, re.Pattern[str]], ...] = (
    (
        "percent",
        re.compile(r"(?:(?<![效速频心功])率|浓度|百分比)(?:大?约|应|各|分别)?[是为=]?[*]?[?.]?$"),
    ),
    ("ratio", re.compile(r"[的之数度量间积]比值?[是为=]?[*]?[?.]?$")),
)


def find_questions(text: str) -> list[Question]:
    """The questions of a normalised text: its question words, or else its 求 (find) or ?."""
    found = [_question(text, match) for match in _QUESTION.finditer(text)]
    asking = [q for q in found if not _is_idle(text, q, last=q is found[-1])]
    if asking:
        return asking
    if imperatives := list(_IMPERATIVE.finditer(text)):
        return [Question(_form(text), imperatives[-1].span())]
    if trailing := _TRAILING.search(text):
        start = trailing.start() - (trailing[0] != "?")
        return [Question(_form(text), (start, start + 1))]
    return []


def _question(text: str, match: re.Match[str]) -> Question:
    form, _, unit = WORDINGS[(match.lastindex or 1) - 1]
    end = match.end()
    if form == "number":
        unit, end = unit_at(text, end)
        if unit is None:
            form = _form(text[: match.start()])
            end += text.startswith("钱", end)
    return Question(form, (match.start(), end), unit)


def _form(before: str) -> Form:
    return next((form for form, goal in _SHARES if goal.search(before[-12:])), "number")


def _is_idle(text: str, question: Question, *, last: bool) -> bool:
    """几 also means "a few": in 几天后他们… (some days later they…) it asks nothing."""
    start, end = question.span
    if text[start] != "几" or question.form != "number":
        return False
    if last:
        return bool(_IMPERATIVE.search(text, end))
    closing = re.search(r"[,.?;!]", text[end:])
    return not (
        closing
        and closing[0] == "?"
        or closing
        and closing.start() == 0
        and re.search("[各要需用有是]$", text[:start])
    )
