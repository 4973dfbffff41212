"""What a clause asks for, if anything: a number, a yes or no, a time of day or a choice."""

import re
from collections.abc import Sequence
from typing import Literal

from smart_lib.asking.excerpts import Excerpt, joined
from smart_lib.text.clocks import find_clocks
from smart_lib.text.passage import Passage
from smart_lib.text.questions import BLANK, question_words

Kind = Literal["number", "echo", "yes-no", "time", "choice"]

_SOME = f"(?:几|多少|{BLANK})"
WHEN = (  # what time?
    f"什么时[候间刻]|何时|{_SOME}点(?:{_SOME}分)?钟?|{_SOME}时(?![间后])(?:{_SOME}分)?"
    f"|(?<=时刻是)多少|(?<=时刻是){BLANK}"
)
_HOW_LONG = f"(?:[用需过了共=]|需要|花){_SOME}时(?!.*(?:出发|开始))"  # how many hours?
_YES_NO = r"[吗嘛]$|(?<![什怎多])么$|(.)不\1|能否|是否|可否|[够对]否|有没有|了没有?$"
_CAN = "(?<![功性节才就])能(?!量)|够|(?<![才就])可以"  # before a question mark, these need no 吗
_OPEN = "多[少长远大高久重]|几|什么|如何|怎|哪|何"  # but not in a sentence that asks how, or what
_POLITE = "知道|求|算出|猜|算一算|算算|解答|解决|列式|[会能]算|帮|提出?.*问题|告诉"  # can you tell?
_DECIDES = "(?<!能)够|来得及|超[载重速]|迟到|得[对下]|对[吗不]|能.*[完到下][吗呢]?$"
_CHOICE = (
    "(?:谁|哪(?!个数)).*(?:[快慢多少高大小长短重轻先远近贵好省]|便宜|[合划]算|[优实]惠)"  # which?
)
_IMPERATIVE = "^(?:请你?|试|再|并|分别)?(?:求|计算|算出)(?!出?结果).{2}"  # find ...
# Blanks for the method, and for the same answer in another form.
_ASIDE = "[列算]式|多少法|[先再后]算|关系式|几何|看[作做]|写作|[*×]多少|用小数表示|^[填(].*几分之几"
_IN_A_SUM = r"[-+*×÷=<>]|_[里中内/0-9_]|[0-9/]_|\(\)\)?/[0-9]|/\(\(?\)"  # a box to be found
# A few, or however many.
_A_FEW = "[这那前后好的]几(?!分之|倍)|几.{1,3}后|[无不]论|只要.*几|想知道|按.*多少|问.*多少"
_MAY_ASK_MORE = re.compile(
    r"[吗么嘛呢各谁哪否]|(.)不\1|分别|有没有|了没|(?:[能够]|可以)[^,.?多几]*[?]|几[时点]|时[候刻]"
    "|何时|来得及|[)_少]时|求.*[和与、]|[和与、].{1,3}积"
)


def may_ask_more(passage: Passage) -> bool:
    """A quick look. Where it says no, the passage asks for one number at most."""
    return len(question_words(passage.text)) > 1 or bool(_MAY_ASK_MORE.search(passage.text))


def clocks_in(text: Excerpt) -> list[re.Match[str]]:
    """The times of day. Where one is asked for, 9:15 is no ratio, and a bare 8时 no duration."""
    if not text.search(f"{WHEN}|迟到|来得及") or text.search(_HOW_LONG):
        return find_clocks(text.plain)
    cued = text.plain.replace("比赛", "竞赛") + ",开始"  # the same places, and a reason for a clock
    spelt = re.sub("(?<![用了过行要需0-9.])([0-9]{1,2})时(?![行走后])", r"\1点", cued)
    return find_clocks(cued) or find_clocks(spelt)


def kinds_of(clauses: Sequence[Excerpt], items: Sequence[int]) -> list[Kind | None]:
    """The kind of each clause. `items` are the numbered items that they stand in."""
    kinds: list[Kind | None] = []
    timed = bool(clocks_in(joined(clauses)))
    said = ""  # the sentence so far
    for place, clause in enumerate(clauses):
        last = items[place + 1 : place + 2] != items[place : place + 1]
        kind = _kind(clause, asked=any(kinds), last=last, timed=timed)
        goes_on = kind == "yes-no" and not clause.bare.search(_YES_NO)
        quoted = joined(clauses[: place + 1]).text.count('"') % 2 and not last
        kinds.append(None if quoted or (goes_on and re.search(_OPEN, said + clause.text)) else kind)
        said = said + clause.text if clause.stop in "，：" else ""
    for place in reversed(range(len(clauses) - 1)):  # a question before a comma is in a row of them
        if kinds[place] and clauses[place].stop in "，：" and not kinds[place + 1]:
            end = sentence_end(clauses, place)
            if clauses[end].stop != "？" or any(kinds[place + 1 : end + 1]):
                kinds[place] = None
    return kinds


def _kind(clause: Excerpt, *, asked: bool, last: bool, timed: bool) -> Kind | None:
    words, closed = clause.bare, last or clause.stop == "？"
    if words.search(WHEN) and not words.search(f"{_HOW_LONG}|敲"):
        dated = words.search(f"{_SOME}点|时{_SOME}分|时[候间刻].*(?:到达|出发|结束|开始)")
        if timed or (dated and closed):
            return "time"
    if found := question_words(words.plain):
        word = words.text[found[-1].span[0]]
        few = not closed and (words.search(_A_FEW) or (word == "几" and clause.stop == "。"))
        lone = asked and found[0].span == (0, len(words))
        boxed = word in "(_" and words.search(_IN_A_SUM) and found[0].form != "fraction"
        return None if few or lone or boxed or words.search(_ASIDE) else "number"
    if words.search(_IMPERATIVE) and not words.search(_YES_NO):
        return "number" if closed or clause.stop in "。；" else None
    if words.search(_CHOICE) and not words.search("情况|一样|相[同等]|起$"):
        return "choice" if closed or clause.stop == "，" else None
    polar = words.search(_YES_NO) or (clause.stop == "？" and words.search(f"(?:{_CAN}).*[^呢]$"))
    if polar and (closed or words.search(_DECIDES)):
        return None if words.search(_POLITE) and not words.search(_DECIDES) else "yes-no"
    return "echo" if asked and closed and clause.stop != "。" and words.search(".呢$") else None


def sentence_end(clauses: Sequence[Excerpt], start: int) -> int:
    """The place of the clause that ends a sentence."""
    ends = (i for i in range(start, len(clauses)) if clauses[i].stop not in ("，", "："))
    return next(ends, len(clauses) - 1)
