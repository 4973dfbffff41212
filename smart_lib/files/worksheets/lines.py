"""What a line of a worksheet is: a title, a blank to fill in, a page number, a problem's start."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from smart_lib.files.rows import ASKS, OBJECT

MAX_TITLE = 60
_ORDINAL = "[一二三四五六七八九十]"
_MARKERS = {  # ways to number a problem
    "(1)": re.compile(r"[(（\[【]\s*(\d{1,6})\s*[)）\]】](?!班(?![级上里]))[.．、]?\s*"),
    "①": re.compile(r"([①-⒇])\s*"),
    "1)": re.compile(r"(\d{1,6})\s*[)）]\s*"),
    "1.": re.compile(r"(\d{1,6})\s*[.．、]\s*|([⒈-⒛])\s*"),
    "第1题": re.compile(r"【?(?:第|例题?|题目?)\s*(\d{1,6})\s*(?:题?[.．、:：】\s]|题$)\s*"),
    "1\t": re.compile(r"(\d{1,6})\t\s*"),
    "一、": re.compile(rf"({_ORDINAL})\s*[、．.](?!{_ORDINAL}年级)\s*"),  # not "years 1 and 2"
}
PART_STYLES = ("(1)", "①", "1)")  # these may also number the parts of one problem

_NUMERAL = re.compile(r"\d+(?:[./]\d+)?|[二两三四五六七八九十百半]+")
_QUESTION = re.compile(r"[?？]|多少|[几幾](?!何)")
_STOP = re.compile(r"(?:[?？。!！)）_=＝…\ufffd]|(?<!\d)[.．])[”\"]?$")
_SENTENCE = re.compile(r"[，,。．!！；]|\.$")
_BRACKETED = r"[(（][^()（）]+[)）]"
_MARKS = r"(?:每小?[题空]|本题|共计?|满分[:：]?|[，,\s])*+\d+\s*分(?!钟)"  # 每题5分: 5 marks each

# The words of a paper's furniture.
_SECTION = re.compile(rf"[(（]?{_ORDINAL}+\s*[、．.)）\s]|第.{{1,3}}(?:部分|单元|课时?|[章节卷])")
_TITLE = re.compile(  # exercises, test, unit, homework, story problems, maths, class, a date
    r"练习|練習|[试試][卷题]|测[试验]|检测|单元|作[业業]|[应應]用[题題]|[思附拓计][考加展算]题"
    r"|解决.{0,2}问题|数学|數學|期[中末]|年级$|班$|第.{1,2}周|\d月\d+日$"
)
_FACT = re.compile(r"[有是了比]\s*(?:\d|$)|\d[人本元个名]")  # has 12, 12 people: no title's words
_FIELD = re.compile(  # name, class, number, score, date, time allowed, ...
    r"(?:姓\s*名|班\s*[级級]|[学考座]\s*号|[得满]\s*分|成\s*绩|分\s*数|日\s*期|学\s*校|时\s*间|家长签."
    r"|(?i:name|class|date|score))"
    r"\s*(?:[:：_(（]|\s|$)"
)
_PAGE = re.compile(
    r"[^，。？?]{0,30}?(?:[第共]\s*\d+\s*[页頁]\W*){2}"
    r"|[-—–·]\s*\d+\s*[-—–·]|(?i:page\s*\d+(?:\s*(?:of|/)\s*\d+)?)"
)
_FIGURE = re.compile(r"\d+(?:[\s./]+\d+)*|第\s*\d+\s*[页頁]")
_RULE = re.compile(r"[-—–_＿=*~·.\s]{3,}|[(（]\s+[)）]|[\W_]*[密装]\W*[封订]\W*线[\W_]*")
_KEY = re.compile(
    r"[^，。？?]{0,20}(?:参考答案|答案[与及]解析)\D{0,10}|答\s*案|(?i:(?:answer )?key)"
)
# 答 (answer), 解 (solution), 列式 (the sum), 解析 (explanation) and the like
_REPLY_WORD = r"(?:(?:参考)?答案?|解[答析]?|[列算]式(?:计算)?|综合算式|分析|详解|点睛|(?i:answer))"
_REPLY = re.compile(rf"{_REPLY_WORD}\s*(?:[:：_]|$)|[【\[]{_REPLY_WORD}[】\]]")

_DECORATION = re.compile(  # bullets, Markdown, and the marks that a problem is worth
    rf"^(?:[•●▪◆*>]|-(?!\s*\d+\s*-$)|#+)\s+|\*\*|[\u200b\ufeff]"
    rf"|(?:^|(?<=[?？。.．、]))\s*[(（](?:{_MARKS})+[)）]"
)
_EMBEDDED = re.compile(r"!\[.{0,99}?\]\(\S{0,999}\)|<img\b.{0,999}?>|EMBED Equation[.\w]*|\[图片\]")
_BEFORE_MARKER = re.compile(rf"(?:[?？。!！_]\s*+|(?<!\s)\s++)(?=[\d(（第①-⒛]|{_ORDINAL}、)")
_BEFORE_REPLY = re.compile(
    rf"(?<=[?？。])\s*+(?={_REPLY.pattern}|__+$"
    rf"|[\d(（][-\d.+×÷*/()（） ]{{2,80}}[=＝]\s*\d|[\d.]+$)"
)


class Kind(Enum):
    """What a line is, as far as can be told from the line alone."""

    BLANK = auto()  # empty, or ruled for writing on
    PAGE = auto()  # 第1页 共4页 (page 1 of 4)
    FIGURE = auto()  # a number alone: a page's, or half of a stacked fraction
    PICTURE = auto()
    HEADING = auto()  # 一、解决问题 (I. Solve), or a line for the pupil's name
    KEY = auto()  # the heading of the answers at the back
    REPLY = auto()  # a solution, or room for one
    TEXT = auto()


@dataclass(frozen=True, slots=True)
class Marker:
    """The number at the start of a problem, or of a part of one."""

    style: str
    number: int
    typed: str
    before_digit: bool  # as in 3、4月 (March and April)
    may_be_decimal: bool  # as in 1.5千克 (1.5 kg)


def marker_at(text: str, at: int = 0) -> Marker | None:
    """The marker that starts at `at`, if there is one.

    >>> marker_at("1.5千克").may_be_decimal, marker_at("1.2.5千克").may_be_decimal
    (True, False)
    """
    for style, pattern in _MARKERS.items():
        if found := pattern.match(text, at):
            figure, rest = found[found.lastindex or 1], text[found.end() : found.end() + 12]
            number = int(figure if len(figure) > 1 else unicodedata.numeric(figure))
            touches = rest[:1].isdecimal() and found[0][-1] in ".．、"
            decimal = touches and found[0][-1] != "、" and not re.match(r"\d+\.\d|\d{4}年", rest)
            return Marker(style, number, found[0], touches, decimal)
    return None


def pieces(line: str) -> Iterator[str]:
    """A line without its decoration, cut where a solution or another problem begins.

    >>> list(pieces("1. 甲有几个？（5分） 2. 乙呢？答：__"))
    ['1. 甲有几个？', '2. 乙呢？', '答：__']
    """
    text = _DECORATION.sub("", _EMBEDDED.sub(OBJECT, line.strip())).strip()
    start, current = 0, marker_at(text)
    for gap in _BEFORE_MARKER.finditer(text):
        marker, before = marker_at(text, gap.end()), text[max(start, gap.end() - 200) : gap.end()]
        if marker and _starts_another(marker, current, before.strip()):
            yield from _cut_at_reply(text[start : gap.end()].strip())
            start, current = gap.end(), marker
    yield from _cut_at_reply(text[start:])


def _cut_at_reply(text: str) -> list[str]:
    found = None if _REPLY.match(text) else _BEFORE_REPLY.search(text)
    if found and not _QUESTION.search(text, found.end()):
        return [text[: found.start()], text[found.end() :]]
    return [text]


def _starts_another(marker: Marker, current: Marker | None, before: str) -> bool:
    same = current is not None and current.style == marker.style
    if current and same and marker.number == current.number + 1 and marker.style != "1\t":
        return not breaks_off(before) and (is_finished(before) or not marker.before_digit)
    if marker.style in (*PART_STYLES, "1\t"):
        return False
    titled = _is_heading(before) or (current is None and is_title(before) and names_a_paper(before))
    return not marker.before_digit and (is_finished(before) or (titled and marker.number == 1))


def kind_of(text: str) -> Kind:
    """Classify one of a line's `pieces`."""
    if not text or _RULE.fullmatch(text):
        return Kind.BLANK
    if not text.strip(OBJECT + " \t"):
        return Kind.PICTURE
    short = len(text) <= 2 * MAX_TITLE
    for kind, pattern in ((Kind.PAGE, _PAGE), (Kind.FIGURE, _FIGURE), (Kind.KEY, _KEY)):
        if short and pattern.fullmatch(text):
            return kind
    if _REPLY.match(text) and not text.endswith(("?", "？")):
        return Kind.REPLY
    return Kind.HEADING if short and _is_heading(text.replace(OBJECT, "")) else Kind.TEXT


def _is_heading(text: str) -> bool:
    if _QUESTION.search(text):
        return False
    fields = _FIELD.findall(text)
    if len(fields) > 1 or (fields and _FIELD.match(text) and not _SENTENCE.search(text)):
        return True
    if section := _SECTION.match(text):
        rest = re.sub(rf"{_BRACKETED}|{_MARKS}", "", text[section.end() :])
        is_fact = _FACT.search(rest) or (count_numbers(rest) and _SENTENCE.search(rest))
        return not is_fact and not rest.endswith(("，", ","))
    return False


def is_title(text: str) -> bool:
    """Whether a line could be a title: short, with no question, and not a sentence."""
    if len(text) > MAX_TITLE or ASKS.search(text):
        return False
    return not _SENTENCE.search(re.sub(_BRACKETED, "", text))


def names_a_paper(text: str) -> bool:
    """Whether a line has a word that titles use, such as 练习 (exercises), and states no fact."""
    return bool(_TITLE.search(text)) and not _FACT.search(text)


def count_numbers(text: str) -> int:
    """Roughly how many numbers a text states."""
    return len(_NUMERAL.findall(text))


def has_stop(text: str) -> bool:
    """Whether a text ends as a sentence does."""
    return bool(_STOP.search(text[-3:]))


def is_finished(text: str) -> bool:
    """Whether a text has asked its question and come to a stop."""
    return has_stop(text) and bool(ASKS.search(text[-100:]))


def breaks_off(text: str) -> bool:
    """Whether Chinese ends in mid-sentence, and not on a question that only lacks its mark."""
    clause = re.split(r"[，,。；;？?]", text[-100:])[-1]
    return not has_stop(text) and not ASKS.search(clause) and not text[-100:].isascii()
