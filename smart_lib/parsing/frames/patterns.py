"""The notation in which frames give their wordings, and its one matcher.

Patterns are parted by ` ; `, and the tokens of one by spaces:

| Token | Matches |
|---|---|
| `长|宽` | One of these words. A name in capitals is a class of `CLASSES` |
| `的?` | The same, or nothing |
| `#` | The number or question being placed, with its unit; `GIVEN` or `ASK` if only one will do |
| `NUM` | Any other number, or the question |
| `FIRST` | The name of the first party to a ratio; likewise `SECOND` and `THIRD` |
| `NUMERAL` | Any number, even one that may be mere wording |
| `~` | Any linking words: 是, 大约为, = |
| `…` | Any words within a clause, but no number and no party |
| `……` | Anything |
| `^`, `$`, `$$` | The start of a clause, its end, and the end of the text |
| `@` | A name, which must be the same at each `@` |
| `!的`, `<!的` | Nothing, provided that this does not come next, or did not come last |
| `{A}` | One of the `names` passed to `find`, which the match then holds under A |
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from smart_lib.situation.graph import Span

GIVEN, ASK, NUM = "\ue000", "\ue001", "\ue002"  # what stands for a number in a `View`
PARTIES = {"FIRST": "\ue003", "SECOND": "\ue004", "THIRD": "\ue005"}
CLASSES = {
    "#": f"{GIVEN} {ASK}",
    "GIVEN": GIVEN,
    "ASK": ASK,
    "NUM": f"{NUM} {ASK}",
    **PARTIES,
    "IS": "是 为 = 等于 占 相当于",
    "AND": "和 与 及 跟 、 ,",
    "MORE": "多 长 大 高 宽",
    "LESS": "少 短 小 矮 低 窄",
    "GROW": "增加 增长 延长 加长 加宽 加高 增高 拓宽 扩宽 增大 伸长 多",
    "SHRINK": "减少 缩短 减小 截短 截去 锯掉 锯去 截掉 降低 少",
}
_LINKS = (
    "是|为|=|:|有|等于|大约|大概|约|都|均|各|也|就|应该|应|该|达到|达|至少|最少|最多|最大|正好"
    "|恰好|刚好|一共|总共|共|则|又|将|会|可以|可|能|要|需|合|原来|取"
)
_STOPS = ",.;?!"
_SPECIAL = {
    "~": f"(?:{_LINKS})*",
    "…": f"([^{_STOPS}{GIVEN}-{PARTIES['THIRD']}]*?)",
    "NUMERAL": f"(?:[0-9.]+|[一二两三四五六七八九十]+|[{ASK}{NUM}])",
    "……": "(.*?)",
    "^": f"(?<![^{_STOPS}:])",
    "$": f"(?![^{_STOPS}(])",
    "$$": rf"(?=[{_STOPS}呢]*(?:\(.*\))?[{_STOPS}]*$)",
    "@": "(?P=same)",
}
_NAME = f"(?P<same>[^{_STOPS}{GIVEN}-{NUM}]{{1,7}})"
# No match begins or ends inside one of these: the 长 (length) of 周长 (perimeter) is not a word.
_COMPOUNDS = re.compile(
    "[长正]方[形体]|[周边棱腰斜弧]长|[底侧表]面积|横?截面积|[上下]底(?!面)|半圆|[内外][半直]径"
    "|圆[柱锥环心珠]|[底顶内锐钝]角|直角边|三角形|比[赛例]|距离|环[境保]"
)


@dataclass(frozen=True, slots=True)
class Match:
    """Where a pattern matched, in characters of the passage."""

    span: Span
    covered: frozenset[int]  # the characters that it spelt out: no numbers, and nothing skipped
    named: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class View:
    """A passage's text with one character for each number, and the way back."""

    text: str
    spans: tuple[Span, ...]  # for each character

    @classmethod
    def of(cls, text: str, marks: Mapping[Span, str]) -> "View":
        """The text with a mark in place of each of these spans."""
        hidden = {place for span in marks for place in range(*span)}
        pieces = [((i, i + 1), character) for i, character in enumerate(text) if i not in hidden]
        spans, characters = zip(*sorted([*pieces, *marks.items()]), strict=True)
        return cls("".join(characters), spans)

    def find(self, patterns: str, names: str = "") -> Iterator[Match]:
        """The matches of each pattern in turn."""
        for pattern in _compile(patterns, names):
            place = 0
            while found := pattern.search(self.text, place):
                place = found.start() + 1
                if found[0] and _inside_words(self.text).isdisjoint(found.span()):
                    yield self._match(found)

    def _match(self, found: re.Match[str]) -> Match:
        named = found.re.groupindex.values()
        skips = [range(*found.span(i)) for i in range(1, found.re.groups + 1) if i not in named]
        spelt = set(range(*found.span())).difference(*skips)
        covered = (self.spans[i][0] for i in spelt if self.text[i] not in (GIVEN, ASK, NUM))
        span = self.spans[found.start()][0], self.spans[found.end() - 1][1]
        return Match(span, frozenset(covered), found.groupdict())


@lru_cache(maxsize=32)
def _inside_words(text: str) -> set[int]:
    return {i for word in _COMPOUNDS.finditer(text) for i in range(word.start() + 1, word.end())}


@cache
def _compile(patterns: str, names: str) -> list[re.Pattern[str]]:
    each = (pattern.split() for pattern in patterns.split(" ; "))
    sources = ("".join(_token(token, names) for token in tokens) for tokens in each if tokens)
    return [re.compile(source.replace(_SPECIAL["@"], _NAME, 1)) for source in sources]


def _token(token: str, names: str) -> str:
    if token in _SPECIAL:
        return _SPECIAL[token]
    if token.startswith("<!"):
        return "".join(f"(?<!{word})" for word in _words(token[2:]))
    if token.startswith("!"):
        return f"(?!{'|'.join(_words(token[1:]))})"
    if token.startswith("{"):
        return f"(?P<{token[1]}>{'|'.join(_words(names))})"
    return f"(?:{'|'.join(_words(token.removesuffix('?')))}){'?' * token.endswith('?')}"


def _words(choices: str) -> list[str]:
    words = (word for choice in choices.split("|") for word in CLASSES.get(choice, choice).split())
    return [re.escape(word) for word in sorted(words, key=len, reverse=True)]
