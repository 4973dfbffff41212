"""What comes along when a problem is copied from a web page, a PDF or a chat tool."""

import html
import re
import unicodedata

from smart_lib.text.typed.rewriting import Rewrite

_RAISED, _LOWERED = "[⁰¹²³⁴-⁹]", "[₀-₉]"
_ARGUMENT = r"\s*(?:\{((?:[^{}]|\{[^{}]*\})*)\}|([0-9]))"
_TAGS = "p|div|span|b|i|u|em|strong|font|li|ol|ul|h[1-6]|math|mrow|m[nio]|mtext|mstyle"
_SYMBOLS = {
    "times": "×", "cdot": "×", "div": "÷", "pi": "π", "sim": "~", "approx": "≈", "colon": ":",
    "le": "≤", "leq": "≤", "leqslant": "≤", "ge": "≥", "geq": "≥", "geqslant": "≥", "lt": "<",
    "gt": ">", "permil": "‰", "degree": "°", "celsius": "℃", "yen": "¥", "square": "□",
    "Box": "□", "angle": "∠", "triangle": "△", "dots": "…", "cdots": "…", "ldots": "…",
    "quad": " ", "qquad": " ", "left": "", "right": "", "displaystyle": "", "rm": "",
}  # fmt: skip


def _fraction(match: re.Match[str]) -> str:
    """In the brackets that the public data sets use, so that 2(1/2) is a mixed number."""
    above, below = (
        unicodedata.normalize("NFKC", part).strip() for part in filter(None, match.groups())
    )
    return f"({above}/{below})" if (above + below).isdigit() else f"(({above})/({below}))"


WEB = (
    Rewrite("1&#53;元&nbsp; → 15元", "&#?[0-9A-Za-z]{2,8};", lambda match: html.unescape(match[0])),
    Rewrite(
        "<mfrac><mn>1</mn><mn>4</mn></mfrac>米 → (1/4)米",
        r"<mfrac>\s*<mn>([0-9]+)</mn>\s*<mn>([0-9]+)</mn>\s*</mfrac>",
        _fraction,
    ),
    Rewrite(
        "2<sup>1</sup>/<sub>2</sub>米 → 2(1/2)米",
        "<sup>([0-9]+)</sup>[/⁄]<sub>([0-9]+)</sub>",
        _fraction,
    ),
    Rewrite("10<sup>2</sup>米 → 10^2米", "<sup>(-?[0-9]+)</sup>", r"^\1"),
    Rewrite("<b>15</b>元 → 15元", rf"</?(?:{_TAGS})(?:\s+[a-z-]+=[^<>]*)?>", ""),
    Rewrite("\x1b[31m15\x1b[0m元 → 15元", "\x1b\\[[0-9;]*m", ""),  # a terminal's colours
    Rewrite("每盒<br>15元 → 每盒15元", r"<br\s*/?>", "\n"),
)
MARKDOWN = (
    Rewrite("> 有8人 → 有8人", r"(?m)^\s*(?:#{1,6}|[>*•·-])\s+", ""),
    Rewrite("有**8**人 → 有8人", r"(?<![0-9A-Za-z)）米*])\*\*(?!\*)([^*]+)\*\*", r"\1"),
    Rewrite(
        "有*8*人 → 有8人", r"(?<=[一-鿿])(\*|__)([0-9.%/]+[一-鿿]{0,2})\1(?=[一-鿿，。])", r"\2"
    ),
    Rewrite("有`8`人 → 有8人", "`", ""),
)
LATEX = (
    # A formula that is copied from the screen comes three times: spoken, as source, and as drawn.
    Rewrite(
        r"用去14\frac{1}{4}41 → 用去(1/4)",
        r"([0-9]+)\s*([0-9]+)\s*\\[dt]?frac\{\1\}\{\2\}\s*\2\s*\1",
        _fraction,
    ),
    Rewrite(r"用去20%20\%20% → 用去20%", r"(?<![0-9.])([0-9.]+)%\s*\1\\%\s*\1%", r"\1%"),
    Rewrite(
        "有$8$人 → 有8人", r"\$\$?((?:[^$一-鿿]|\{[^{}$]*\}|[一-鿿](?=\$(?![0-9])))+)\$\$?", r"\1"
    ),
    Rewrite(r"有\\(8\\)人 → 有8人", r"\\{1,2}[()\[\]!]|\\(?=\\[a-z%])", ""),
    Rewrite(r"有1\,200人 → 有1200人", r"(?<=[0-9])(?:\\,|\{,\})(?=[0-9]{3}(?![0-9]))", ""),
    Rewrite(r"有\underline{\quad}人 → 有_人", r"\\underline\s*\{(?:\\q?quad|[\\\s~])*\}", "_"),
    Rewrite(r"是30^\circ → 是30°", r"\^\s*(?:\\circ|\{\\circ\})", "°"),
    Rewrite(
        r"是3\times4 → 是3×4",
        rf"\\({'|'.join(_SYMBOLS)})(?![a-z])",
        lambda match: _SYMBOLS[match[1]],
    ),
    Rewrite(r"是20\% → 是20%", r"\\(?=[%_$*\s])|\\[,;:]", ""),
    Rewrite(
        r"长8\text{米} → 长8米",
        r"~?\\(?:text(?:bf|rm|it)?|math(?:rm|bf|it)|mbox|boxed|underline)\s*\{~?((?:[^{}]|\{[^{}]*\})*)\}",
        r"\1",
    ),
    Rewrite("长10^{2}米 → 长10^2米", r"\^\{(-?[0-9]+)\}", r"^\1"),
    # In a string that was not escaped, \f has become a form feed.
    Rewrite(
        r"长2\dfrac12米 → 长2(1/2)米",
        rf"(?:\\[dtc]?f|\f)rac(?!.*\{{\}}){_ARGUMENT}{_ARGUMENT}",
        _fraction,
    ),
    Rewrite(r"长{1\over 2}米 → 长(1/2)米", r"\{\s*([0-9]+)\s*\\over\s*([0-9]+)\s*\}", _fraction),
    Rewrite(r"长eq \f(1,2)米 → 长(1/2)米", r"(?i)(?:eq\s*)?\\f\(([0-9]+),([0-9]+)\)", _fraction),
)
TYPESET = (
    Rewrite("长2¹⁄₂米 → 长2(1/2)米", rf"({_RAISED}+)[/⁄∕]({_LOWERED}+|[0-9]+)", _fraction),
    Rewrite("用去1\n—\n4 → 用去(1/4)", r"([0-9]+)\s*\n\s*[-—–―─_]+\s*\n\s*([0-9]+)", _fraction),
    Rewrite("长3½米 → 长3又1/2米", r"(?<=\d)\s*(?=[¼-¾⅐-⅞])|(?<=\d)\u2064", "又"),
    Rewrite(
        "长10²米 → 长10^2米",
        rf"(?:(?<=[\d)）米])|(?<=[a-ln-z]))(?=[⁻{_RAISED[1:]})(?<!{_RAISED})",
        "^",
    ),
    Rewrite("是101₂ → 是101_2", rf"(?<=\d)(?={_LOWERED})", "_"),
    Rewrite("有1\u2009234人 → 有1234人", r"(?<=\d)[\u2007\u2009\u202f](?=\d{3}(?!\d))", ""),
)
PASTED = (*WEB, *MARKDOWN, *LATEX, *TYPESET)
