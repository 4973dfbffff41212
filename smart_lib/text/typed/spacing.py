"""Spaces that stand for commas, as in a chat message or dictated text."""

import re

from smart_lib.text.marks import ANY_DIGIT
from smart_lib.text.passage import Unit
from smart_lib.text.typed.rewriting import Traced
from smart_lib.text.units import unit_at

_SHORTEST_CLAUSE = 4  # characters
_LONGEST_WORD = 2.5  # mean length of the pieces of a text that has a space after every word
_NUMERAL = f"{ANY_DIGIT}|[十百半]"
_SHARE_END = re.compile(r"(?:[%倍]|[0-9五六七八九]折|一半|/[0-9]+\)?|分之[一二三四五六七八九十]+)$")
_CONTINUES = re.compile(r"[的时多少半]|后(?!来)|又[0-9(]|以[上下内后]|左右|[^一-鿿0-9A-Za-z]")
_UNFINISHED = re.compile(r"(?:[是为有的了比和与共要需用每第长宽高重约占行走剩下]|多少|几)$")


def punctuated(spaced: Traced) -> Traced:
    """The text without its spaces, but for a comma wherever one ended a clause."""
    spaces = list(re.finditer("(?<=[^ ]) +(?=[^ ])", spaced.text))
    gaps = {len(spaced.text[: space.start()].replace(" ", "")): space.start() for space in spaces}
    commas = {gaps[gap] for gap in pauses(spaced.text.replace(" ", ""), list(gaps))}
    return spaced.sub(" +", lambda space: "," * (space.start() in commas))


def pauses(text: str, gaps: list[int]) -> list[int]:
    """Those of `gaps`, the places where `text` had a space, at which a clause ends.

    Spaces also part words, pad numbers and wrap lines. So one is a pause only after a whole
    quantity, or between two long pieces of a text that has no commas.

    >>> pauses("甲有120元比乙少20%乙有多少元", [2, 5, 6, 12])
    [6, 12]
    """
    if len(text) < _LONGEST_WORD * (len(gaps) + 1):
        return []
    unpunctuated = not re.search(",(?![0-9]{3})", text)
    found: list[int] = []
    for gap in gaps:
        before = re.split(r"[,?;!]|\.(?![0-9])", text[found[-1] if found else 0 : gap])[-1]
        after = re.split(r"[,?;!]|\.(?![0-9])", text[gap:])[0]
        long = min(len(before), len(after) + ("几" in after)) >= _SHORTEST_CLAUSE  # 大几岁 will do
        if long and not _CONTINUES.match(after) and _ends_clause(before, after, unpunctuated):
            found.append(gap)
    return found


def _ends_clause(before: str, after: str, unpunctuated: bool) -> bool:
    if re.match(_NUMERAL, before[-1]) and (after[0].isdigit() or unit_at(after, 0)[0]):
        return False
    if after[0].isdigit() and (not unpunctuated or re.search("[一这那].$", before)):
        return False
    if _SHARE_END.search(before):
        return True
    if unit := _last_unit(before):
        smaller = unit_at(after.lstrip("0123456789"), 0)[0]  # 1小时 20分 is one quantity
        return not (smaller and smaller.dimension == unit.dimension and smaller.size < unit.size)
    if after[0].isdigit() and len(before) < 2 * _SHORTEST_CLAUSE:
        return False
    return unpunctuated and not _UNFINISHED.search(before)


def _last_unit(words: str) -> Unit | None:
    """The unit of the quantity that ends these words, if one does."""
    ends = [numeral.end() for numeral in re.finditer(_NUMERAL, words)]
    unit, end = unit_at(words, ends[-1]) if ends else (None, 0)
    return unit if end == len(words) else None
