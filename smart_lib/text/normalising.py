"""One spelling for every way of typing a problem, with the way back to the original."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from smart_lib.text.typed.pasted import PASTED
from smart_lib.text.typed.rewriting import Rewrite, Traced
from smart_lib.text.typed.spacing import punctuated
from smart_lib.text.typed.spoken import SPOKEN
from smart_lib.text.units import UNIT_AHEAD

# Spellings that Unicode's NFKC form leaves alone or gets wrong for us. The last three are
# traditional characters that GB2312 also holds, so that they never reach OpenCC.
SPELLINGS = {
    **dict.fromkeys("。｡", "."),
    **dict.fromkeys("【〔〖[", "("),
    **dict.fromkeys("】〕〗]", ")"),
    **dict.fromkeys("“”‘’「」『』'", '"'),
    **dict.fromkeys("—–−―‐‑‒➖", "-"),
    **dict.fromkeys("⁄∕", "/"),
    **dict.fromkeys("□◻", "_"),
    **dict.fromkeys("º˚", "°"),
    "\u2062": "×",  # invisible, in copied formulas
    **dict(zip("∶〜〇後於乾", ":~零后于干", strict=True)),
}
ITEM_NUMBER = re.compile(
    r"\s*(?:(?:例题?|练习|题目?)\s*\d{0,3}\s*[.．、:：]|例\s*\d{1,3}\s|第\s*\d{1,3}\s*题\s*[.．、:：]?"
    r"|[(（]\s*\d{1,3}\s*分?\s*[)）](?!\s*[班/])[.．、]?|\d{1,3}\s*[)）]|[①-⒛❶-➓]"
    r"|[(（][^()（）]{2,8}[•·][^()（）]{2,12}[)）]"  # the source of an exam question
    r"|\d{1,3}\s*[.．](?!\d)|\d{1,3}[.．](?=\d{4}年)|\d{1,3}\s*、(?!\d+[、和两月号]))"
)
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u20e3\u2800\u3164\ufe00-\ufe0f]"
)  # besides category Cf
_SYMBOL_FONT = 0xF000  # Word and PDFs keep that font's digits here, in the order of ASCII

# What a mark between two digits means. Dropping a space must never fuse two numbers.
JOINTS = (
    Rewrite("有 1 2 0 元 钱 → 有120元钱", " ", "", "^ *(?:[^ ] +)*[一-鿿] +[一-鿿](?: +[^ ])* *$"),
    Rewrite("长3 1/2米 → 长3又1/2米", "(?<=[0-9]) +(?=[0-9]+/[0-9])", "又"),
    Rewrite(
        "有12 345元 → 有12345元",
        rf"(?<![0-9.])(?<![0-9] )([0-9]{{1,3}}) ([0-9]{{3}})(?= ?{UNIT_AHEAD})",
        r"\1\2",
    ),
    Rewrite(
        "有1 250 000元 → 有1250000元",
        "(?<=[0-9]) (?=(?:[0-9]{3} )?0[0-9]{2}(?![0-9])|[0-9]00(?![0-9]))",
        "",
    ),
    Rewrite("是90 85 70 → 是90、85、70", "(?<=[0-9]) +(?=[0-9])", "、"),
)
_WIDE_THOUSANDS = Rewrite(
    "有12，500元。 → 有12500元.",
    r"(?<=[一-鿿¥￥])\d{1,3}(?:(?:，0\d\d)+(?!\d)|(?:，\d{3})?，\d00(?=[元人米吨]?[元人米吨][，。]))",
    lambda match: match[0].replace("，", ""),
)


def normalise(original: str) -> tuple[str, tuple[int, ...]]:
    """Return the simplified, unspaced text and, for each character, its place in `original`.

    >>> normalise("2. 一輛車，５ km。")
    ('一辆车,5km.', (3, 4, 5, 6, 7, 9, 10, 11))
    """
    typed = Traced(original, tuple(range(len(original)))).rewritten((*PASTED, _WIDE_THOUSANDS))
    item = ITEM_NUMBER.match(typed.text)
    kept = list(zip(map(_spell, typed.text), typed.offsets, strict=True))[
        item.end() if item else 0 :
    ]
    spelt = Traced(
        "".join(spelling for spelling, _ in kept),
        tuple(place for spelling, place in kept for _ in spelling),
    )
    plain = punctuated(spelt.rewritten(JOINTS)).rewritten(SPOKEN)
    return plain.text, plain.offsets


@cache
def _spell(character: str) -> str:
    category = unicodedata.category(character)
    if character in SPELLINGS:
        return SPELLINGS[character]
    if "\uf025" <= character <= "\uf03f":
        return chr(ord(character) - _SYMBOL_FONT)
    if category == "Cf" or _INVISIBLE.match(character):
        return ""
    if character.isspace() or category[0] == "C":
        return " "
    if category == "Nd":
        return str(unicodedata.digit(character))
    if "①" <= character <= "⒛" or "❶" <= character <= "➓":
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
