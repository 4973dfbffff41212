"""Numbers that cannot be read for certain. Each is refused by name, and never guessed."""

import re
from collections.abc import Iterator
from dataclasses import replace

from smart_lib.situation.graph import Span
from smart_lib.text.limits import Unreadable
from smart_lib.text.passage import Passage, Quantity, Unit
from smart_lib.text.signs import is_doubtful
from smart_lib.text.units import PEOPLE, UNIT_AHEAD, family, unit_at
from smart_lib.text.wording import hide

REASONS = {
    "garbled": ("is not a number that can be read for certain", "这个数看不清，请重新输入"),
    "split": ("may be one number or two", "分不清是一个数还是两个数"),
    "notation": ("is a notation that cannot be read", "读不懂这种写法"),
    "sign": ("may hold a minus sign or a dash", "分不清是负号还是连接号"),
    "vague": ("is not an exact number", "这不是一个确定的数"),
    "bound": ("is a bound, where a value is needed", "这只是一个范围，不是确定的数"),
}
_DIGIT = "[一二三四五六七八九]"
_CLOSED = "(?=[,?;!]|[.](?![0-9])|$)"
_MEASURE = "(?:[千分厘毫]?米|千?克|公?[斤里]|毫?升|小时|[元吨倍折%])"
_UNLISTED = r"(?<![0-9A-Za-z,;、.:/()+*×÷=■-])"

# What is wrong with a numeral as it stands: an example, the reason, and the pattern.
FLAWS = (
    ("l20元", "garbled", rf"(?<![A-Za-z0-9])(?=[.lIOo|]*[0-9])[0-9.]*[lIOo|][0-9.lIOo]*(?:%|{UNIT_AHEAD})"),
    ("是1O0,", "garbled", r"(?<![A-Za-z0-9])[0-9][0-9.]*(?:[Oo]+(?![A-Za-z])[0-9]*|[lI][0-9]+)"),
    ("1\ufffd元", "garbled", rf"[0-9.]*[\ufffc\ufffd]+[0-9.]*|\(cid:[0-9]+\)"),
    ("1?5元", "garbled", rf'{_UNLISTED}[0-9]+(?:[?\\"_#]|~~|\.\.)[0-9]+{_MEASURE}'),
    ("1.2.5元", "garbled", rf"(?<![0-9])[0-9]+\.[0-9]+\.[0-9]+{_MEASURE}{_CLOSED}"),
    ("每支.5元", "garbled", rf"(?<=[一-鿿])\.[0-9]+元{_CLOSED}"),
    ("1 5元", "split", rf"{_UNLISTED}[0-9]+(?:[;、][0-9]+|,(?![0-9]{{3}}(?![0-9]))[0-9]+){_MEASURE}{_CLOSED}"),
    (r"\sqrt{2}", "notation", r"\\[A-Za-z]{2,}(?:\{[^{}]*\})*|</?m[a-z]+>|[√∛][0-9.(]+|根号[0-9二三五]+"),
    (r"1\4", "notation", r"[0-9]+\\[0-9]+"),
    ("0.3̇", "notation", r"[0-9.]+[\u0300-\u036f]|[0-9]\.[0-9]+(?:…|\.\.\.)"),
)  # fmt: skip

_VAGUE = re.compile(
    rf"(?:(?<![0-9./])[0-9]*[1-9]0+|[0-9两{_DIGIT[1:-1]}十百千]*[十百千万])[多余来几][十百千万亿]?(?={UNIT_AHEAD})"
    rf"|(?:[0-9]+|[两{_DIGIT[1:]})个多(?=小时|钟头|月|星期)"
    rf"|(?:好?几|[数上])(?:[十百万]|千(?![米克瓦]))(?!分|[^,.]{{0,3}}[?])(?={UNIT_AHEAD})"
    rf"|(?<![零百千点之第{_DIGIT[1:]})(?:{_DIGIT}?[十百千])?"
    rf"(?:一[两二]|[两二]三|三[四五]|四五|五六|六七|七八|八九)[十百千万]?(?={UNIT_AHEAD})"
    rf"|百分之{_DIGIT}?十[多几]{_CLOSED}|[一]?[大小多]半{_CLOSED}"
)
_AND_MORE = re.compile(f"(?:多(?:一?[点些]儿?)?|出头|有余){_CLOSED}")
_RANGE = re.compile("[~∼至到-]+")
_BOUND_BEFORE = re.compile(
    "(?:不?[大小多少高低]于|不[到足满止]|[不没]?超过了?|[最至][多少][是为有要]?|[<>≤≥])$"
)
_BOUND_AFTER = re.compile("以[上下内]|不到")
# A problem with these words can use a bound: it asks for an extreme, sets a tariff or is a riddle.
_USES_BOUNDS = re.compile(
    "[最至][多少大小高低长短快慢早晚迟]|可能|够|吗|能否|如果|若|则|规定|部分|超出|收费|计费|起步|标准|"
    "优惠|折|按|免|[正刚恰]好|都|倍数|整除|余[0-9]|无论|不论|之间|不[得能]|[应须使当]"
)
_RIDDLE = re.compile("(?:(?:[正刚恰]好|还?[多少余剩][0-9一]).*){2}|(?:都|总是)[正刚恰多少余剩]")
_ESTIMATES = re.compile("约|估|大概")
_COUNTED = re.compile("[每各买卖用分]")


class Uncertain(Unreadable):
    """The text has a number that could be misread."""

    def __init__(self, kind: str, words: str) -> None:
        english, chinese = REASONS[kind]
        words = " ".join(words.split())
        super().__init__(f"Uncertain number: “{words}” {english}. {chinese}。")


def refuse(passage: Passage, kind: str, span: Span) -> Uncertain:
    """The refusal of a span of `passage.text`, quoted as it was typed."""
    return Uncertain(kind, passage.original[slice(*passage.locate(span))])


def certain(passage: Passage, visible: str) -> Passage:
    """The passage, less any vague number that is only scenery. Raises `Uncertain`.

    `visible` is its text with the questions, clock times and names blanked out.
    """
    for kind, span in _flaws(passage, visible):
        raise refuse(passage, kind, span)
    for span in list(_vague(passage, visible)):
        asked = (
            passage.text[_clause(passage, passage.questions[-1].span)[0] :]
            if passage.questions
            else ""
        )
        if _ESTIMATES.search(asked) and re.search("[多余来]", visible[slice(*span)]):
            continue  # 8600多种 stands for 8,600 in a problem that asks "about how many"
        if _RIDDLE.search(visible, span[1]) and _is_asked(passage, span):
            continue  # 40多个, which make full boxes of 4 and of 6, are exactly 48
        if not _is_scenery(passage, span):
            raise refuse(passage, "vague", span)
        passage = replace(passage, quantities=tuple(_outside(passage, span)))
        visible = hide(visible, [span])
    for kind, span in _unsettled(passage, visible):
        raise refuse(passage, kind, span)
    return passage


def _flaws(passage: Passage, visible: str) -> Iterator[tuple[str, Span]]:
    for _, kind, pattern in FLAWS:
        if (flaw := re.search(pattern, visible)) and not (
            kind == "split" and re.search("分别|各|依次", visible)
        ):
            yield kind, flaw.span()


def _vague(passage: Passage, visible: str) -> Iterator[Span]:
    """80多元 (80-odd yuan), 三四个 (three or four), 3米多 (over 3 metres), each with its unit."""
    for vague in _VAGUE.finditer(visible):
        inside = any(q.span[0] < vague.start() < q.span[1] for q in passage.quantities)
        whole = any(
            q.span[0] == vague.start() and q.unit and q.unit.name == "两"
            for q in passage.quantities
        )
        if not inside and not whole:
            yield vague.start(), unit_at(visible, vague.end())[1]
    for quantity in passage.quantities:
        start, end = quantity.span
        compared = re.search("比|还是", visible[_clause(passage, quantity.span)[0] : start])
        if (more := _AND_MORE.match(visible, end)) and not compared and not quantity.optional:
            yield start, more.end()


def _unsettled(passage: Passage, visible: str) -> Iterator[tuple[str, Span]]:
    """Digits that no quantity holds, numerals that run together, and bounds."""
    held = {at for quantity in passage.quantities for at in range(*quantity.span)}
    for numeral in re.finditer(rf"[零两十百千{_DIGIT[1:]}{{2,}}(?={UNIT_AHEAD})", visible):
        start, end = numeral.span()
        if (
            end - 1 in held
            and start not in held
            and numeral[0][0] != "零"
            and numeral[0][-1] != "两"
        ):
            yield "garbled", (start, unit_at(visible, end)[1])
    for numeral in re.finditer("[0-9]+", visible):
        if not held.issuperset(range(*numeral.span())):
            yield "garbled", numeral.span()
    yield from (("sign", q.span) for q in passage.quantities if is_doubtful(visible, q))
    bounds = list(_bounds(passage, visible))
    if len(bounds) == 1:
        start, end = bounds[0]
        stated = re.match(f"[^,.?;!0-9的■]{{0,3}}{_CLOSED}", visible[end:])
        rest = passage.text[:start] + passage.text[end:]
        if stated and not _USES_BOUNDS.search(rest) and not _is_scenery(passage, bounds[0]):
            yield "bound", bounds[0]


def _bounds(passage: Passage, visible: str) -> Iterator[Span]:
    """小于50元 (under 50 yuan), 50元以上 (50 yuan or more) and 3~5个 (three to five)."""
    last: Quantity | None = None
    for quantity in passage.quantities:
        (start, end), sized = quantity.span, quantity.unit or quantity.form != "number"
        if sized and (before := _BOUND_BEFORE.search(visible, 0, start)):
            if quantity.unit or "超过" not in before[0]:  # 超过20% is "exceeds it by 20%"
                yield before.start(), end
        elif sized and (after := _BOUND_AFTER.match(visible, end)):
            yield start, after.end()
        elif sized and last and _RANGE.fullmatch(visible, last.span[1], start):
            moved = re.search("[从由第]", visible[_clause(passage, last.span)[0] : last.span[0]])
            if 0 < last.value < quantity.value and not moved and last.unit in (None, quantity.unit):
                yield last.span[0], end
        last = quantity


def _is_scenery(passage: Passage, span: Span) -> bool:
    """Whether the rest of the problem has numbers enough, and never comes back to this one."""
    text, others = passage.text, _outside(passage, span)
    unit = _unit_in(text, span)
    if unit is None or sum(not other.optional for other in others) < 2:
        return False
    if _COUNTED.search(text, _clause(passage, span)[0], span[0]):
        return False
    if not all(question.unit or question.form != "number" for question in passage.questions):
        return unit.name == "年" and "年" not in text[span[1] :]
    kin = {family(unit), *(person.name for person in PEOPLE if unit in PEOPLE)}
    mentions = [*others, *passage.questions]
    if any(family(m.per) in kin for m in mentions if m.per):
        return False
    noun = re.match("[一-鿿]{2}", text[span[1] :])
    if noun and unit.name == "个" and text.count(noun[0]) == 1:
        return all(m.unit not in PEOPLE[:3] for m in mentions)  # 十多个摊位, and no more of stalls
    shares = any(m.form != "number" for m in mentions) and all(not m.unit for m in others)
    return not shares and all(family(m.unit) not in kin for m in mentions if m.unit)


def _is_asked(passage: Passage, span: Span) -> bool:
    unit = _unit_in(passage.text, span)
    kin = PEOPLE if unit in PEOPLE else [unit]
    return any(question.unit in kin for question in passage.questions)


def _unit_in(text: str, span: Span) -> Unit | None:
    return next(filter(None, (unit_at(text, at)[0] for at in range(*span))), None)


def _outside(passage: Passage, span: Span) -> list[Quantity]:
    return [q for q in passage.quantities if q.span[1] <= span[0] or q.span[0] >= span[1]]


def _clause(passage: Passage, span: Span) -> Span:
    return next((clause for clause in reversed(passage.clauses) if clause[0] <= span[0]), span)
