"""One line of a pupil's working as tokens, however it was typed. Nothing is ever evaluated."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from smart_lib.text.units import unit_at

Kind = Literal["number", "unit", "letter", "sign", "words"]

# Applied before Unicode's NFKC form, which would make 3² into 32 and ①5 into 15.
_BEFORE = {"²": "^2", "³": "^3", "…": "...", "⋯": "...", "。": ";"}
_BEFORE |= dict.fromkeys(map(chr, range(ord("①"), ord("⒛") + 1)), " ; ")
_SPELLINGS = {
    "+": "加上 加 ➕ ﹢",
    "−": "- — – ― ➖ 减去 减",
    "×": "* ✕ ✖ ⨯ ╳ · • ∙ ⋅ 乘以 乘 \\times \\cdot",
    "÷": "➗ 除以 \\div",
    "/": "⁄ ∕",
    ":": "∶",
    "=": "等于 ═ ==",
    "≈": "约等于 ≒",
    "(": "[ { 【 〔",
    ")": "] } 】 〕",
    "<": "≤ <=",
    ">": "≥ >=",
    "^": "**",
}
_SIGNS = {typed: sign for sign, others in _SPELLINGS.items() for typed in (sign, *others.split())}
_ANY_SIGN = "|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True)))
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9]|\.?[-+×÷*/][^=,]*=)|[0-9]+)(?:\.[0-9]+)?%?|π)"
    r"|(?P<dots>(?:[.·•]{2,}|;{2,}|余数?[是为]?)(?=\s*[0-9]))"
    r"|\(\s*(?P<unit>(?:[一-鿿℃°/]|(?:[kdcm]?m\^?[23]?|[km]?g|m?l|min|[ths])(?![a-z]))+)\s*\)"
    rf"|(?P<sign>{_ANY_SIGN}|又(?=[0-9]+/))|(?P<letter>[a-z])|(?P<space>\s+)|.",
    re.IGNORECASE,
)
_SPACED = re.compile(r"(?<=[0-9]) ([0-9]{1,3})/([0-9]{1,3})(?![0-9.]|\s*=)")  # 3 1/2
_LABEL = re.compile(r"^\s*(?:\([0-9]\)(?!\s*[-+×÷*/=])|[0-9][)、]|[0-9][.:]\s+(?=[0-9(一-鿿]))")


class Token(NamedTuple):
    """A number, a unit, a letter, a sign, or other words, which part one sum from the next."""

    kind: Kind
    text: str


def plain(line: str) -> str:
    """The line in half-width characters, less any number that only labels it."""
    line = re.sub("(?<=[0-9])([¼-¾⅐-⅞])", r"又\1", line)
    line = re.sub("(?<=[0-9])，(?=[0-9])", ";", line)  # never a separator of thousands
    line = unicodedata.normalize("NFKC", "".join(_BEFORE.get(c, c) for c in line))
    line = "".join(c for c in line if c.isspace() or unicodedata.category(c) not in ("Cf", "Mn"))
    line = _SPACED.sub(
        lambda mixed: mixed[0].replace(" ", "又" if int(mixed[1]) < int(mixed[2]) else " "), line
    )
    return _LABEL.sub(
        "", re.sub(r"\\d?frac\{([0-9]+)\}\{([0-9]+)\}", r"(\1/\2)", line).replace("$", "")
    )


def tokens_of(line: str, unknowns: str = "") -> list[Token]:
    """The tokens of a `plain` line. An x between two numbers multiplies.

    >>> " ".join(token.text for token in tokens_of("共 3x4=12(米)"))
    '共 3 × 4 = 12 米'
    """
    tokens = list(_scan(line))
    for place, token in enumerate(tokens[1:-1], 1):
        before, after = tokens[place - 1], tokens[place + 1]
        ends = before.kind in ("number", "unit") or before.text == ")"
        starts = after.kind == "number" or (after.text == "(" and "x" not in unknowns)
        if token == ("letter", "x") and ends and starts:
            tokens[place] = Token("sign", "×")
    return tokens


def _scan(line: str) -> Iterator[Token]:
    place, measurable = 0, False
    while match := _TOKEN.match(line, place):
        unit, end = unit_at(line, place) if measurable and not match["dots"] else (None, place)
        if unit:
            per, after = unit_at(line, end + 1) if line.startswith("/", end) else (None, end)
            yield Token("unit", unit.name)
            place, measurable = after if per else end, False
            continue
        place = match.end()
        if match["number"]:
            yield Token("number", match[0].replace(",", ""))
        elif match["unit"]:
            unit = unit_at(match["unit"], 0)[0]
            yield Token("unit", unit.name if unit else match["unit"])
        elif match["sign"] or match["dots"]:
            yield Token("sign", "……" if match["dots"] else _SIGNS.get(match[0].lower(), match[0]))
        elif not match["space"]:
            yield Token("letter" if match["letter"] else "words", match[0].lower())
        measurable = bool(match["number"] or (match["space"] and measurable))
