"""One spelling for every way of typing a problem, with the way back to the original."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from smart_lib.text.spacing import pauses

# Spellings that Unicode's NFKC form leaves alone or gets wrong for us. The last three are
# traditional characters that GB2312 also holds, so that they never reach OpenCC.
SPELLINGS = {
    **dict.fromkeys("。｡", "."),
    **dict.fromkeys("【〔〖[", "("),
    **dict.fromkeys("】〕〗]", ")"),
    **dict.fromkeys("“”‘’「」『』'", '"'),
    **dict.fromkeys("—–−―", "-"),
    **dict.fromkeys("⁄∕", "/"),
    **dict.fromkeys("□◻", "_"),
    **dict(zip("∶〜〇後於乾", ":~零后于干", strict=True)),
}
ITEM_NUMBER = re.compile(
    r"\s*(?:(?:例题?|练习|题目?)\s*\d{0,3}\s*[.．、:：]|例\s*\d{1,3}\s|第\s*\d{1,3}\s*题\s*[.．、:：]?"
    r"|[(（]\s*\d{1,3}\s*分?\s*[)）](?!\s*[班/])[.．、]?|\d{1,3}\s*[)）]|[①-⒛]"
    r"|[(（][^()（）]{2,8}[•·][^()（）]{2,12}[)）]"  # the source of an exam question
    r"|\d{1,3}\s*[.．](?!\d)|\d{1,3}[.．](?=\d{4}年)|\d{1,3}\s*、(?!\d+[、和两月号]))"
)
MIXED_NUMBER_TAIL = re.compile(r"\d+[/／]\d")


def normalise(original: str) -> tuple[str, tuple[int, ...]]:
    """Return the simplified, unspaced text and, for each character, its place in `original`.

    >>> normalise("2. 一輛車，５ km。")
    ('一辆车,5km.', (3, 4, 5, 6, 7, 9, 10, 11))
    """
    item = ITEM_NUMBER.match(original)
    characters: list[str] = []
    offsets: list[int] = []
    for place in range(item.end() if item else 0, len(original)):
        spelt = _spell(original[place])
        if spelt[:1].isdigit() and characters and characters[-1].isdigit():
            spelt = _joint(original, offsets[-1], place) + spelt
        characters += spelt
        offsets += [place] * len(spelt)
    gaps = [
        at for at in range(1, len(offsets)) if original[offsets[at - 1] + 1 : offsets[at]].isspace()
    ]
    for at in reversed(pauses("".join(characters), gaps)):
        characters.insert(at, ",")
        offsets.insert(at, offsets[at] - 1)
    return "".join(characters), tuple(offsets)


def _joint(original: str, last: int, place: int) -> str:
    """What must stand between two digits so that dropping a space does not fuse two numbers."""
    apart = any(map(str.isspace, original[last:place]))
    if "/" in _spell(original[place]) or (apart and MIXED_NUMBER_TAIL.match(original, place)):
        return "又"  # 3½ and 3 1/2 are both 3又1/2
    thousands = re.match(r"\d00(?!\d)", original[place : place + 4])
    return "、" if apart and not thousands else ""


@cache
def _spell(character: str) -> str:
    if character in SPELLINGS:
        return SPELLINGS[character]
    if character.isspace() or unicodedata.category(character)[0] == "C":
        return ""
    if "①" <= character <= "⒛":
        return "#"  # a label, never a number
    if "一" <= character <= "鿿":
        return character if character.encode("gb2312", "ignore") else _simplifier()(character)
    plain = unicodedata.normalize("NFKC", character).replace(" ", "")
    return plain if plain == character else "".join(map(_spell, plain))


@cache
def _simplifier() -> Callable[[str], str]:
    """OpenCC, loaded only once a character outside the simplified set turns up."""
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert
