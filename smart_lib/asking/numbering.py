"""The numbers of a problem's parts, which are labels and never data: (1), ①, 1. and 1、."""

import re
from dataclasses import replace

from smart_lib.situation.graph import Span
from smart_lib.text.limits import MAX_CHARACTERS, Unreadable, check_limit
from smart_lib.text.passage import Passage
from smart_lib.text.reader import read

_SERIES = ("123456789", "１２３４５６７８９", "一二三四五六七八九", "abcdefghi", "①②③④⑤⑥⑦⑧⑨")
_SERIES_OF_SIGNS = ("⑴⑵⑶⑷⑸⑹⑺⑻⑼", "⒈⒉⒊⒋⒌⒍⒎⒏⒐", "❶❷❸❹❺❻❼❽❾", "➀➁➂➃➄➅➆➇➈", "㈠㈡㈢㈣㈤㈥㈦㈧㈨")
_ORDER = {c: n for row in (*_SERIES, *_SERIES_OF_SIGNS) for n, c in enumerate(row, 1)}
_COUNT, _SIGN = f"[{''.join(_SERIES[:3])}]", f"[{_SERIES[-1]}{''.join(_SERIES_OF_SIGNS)}]"
_THEN = r"(?:[、:：]|[.．](?!\d))?"

# An example, its pattern, and whether one such label is a label even with no others in its run.
STYLES = {
    "(1)": (rf"[(（\[【]\s*({_COUNT}|[a-i])\s*[)）\]】](?!\s*[班/=+*×÷(（]){_THEN}", True),
    "①": (rf"({_SIGN})(?![号班]){_THEN}", True),
    "问题1：": (rf"(?:问题?|小题)\s*({_COUNT})\s*[:：、.．]", True),
    "第一问：": (rf"第\s*({_COUNT})\s*(?:小?问|小题|个问题)\s*[:：、.．，,]", True),
    "1)": (rf"(?<![(（\d])({_COUNT}|[a-i])\s*[)）]", False),
    "1、": (rf"(?<!\d)({_COUNT})\s*、(?!\d[、月号班])", False),
    "1.": (r"(?<!\d)(?<!\d[.．])(\d)\s*[.．]", False),
}
_STOP = r"[，。？；！：,.．?;!:]"
_OPENS = re.compile(rf"(?:^|{_STOP}|\s|[问求]|[一-鿿][)）]|(?:多少|几)[一-鿿]{{0,4}})$")
_AMBIGUOUS = (
    "The text has 1. and 2. straight before figures, so they may be decimals or may number its "
    "parts. If they number parts, write (1) and (2)."
)


def read_numbered(text: str) -> tuple[Passage, list[Span]]:
    """Read a problem with the labels of its parts left out, and say where those stood.

    >>> passage, labels = read_numbered("每盒15元。1、4盒多少元？2、6盒呢？")
    >>> passage.text, labels
    ('每盒15元.4盒多少元?6盒呢?', [(6, 8), (14, 16)])
    """
    check_limit("characters", len(text), MAX_CHARACTERS)
    labels, blanked = find_labels(text), text
    for start, end in labels:
        stop = " " if re.search(rf"(?:^|{_STOP})\s*$", blanked[:start]) else "；"
        blanked = blanked[:start] + stop.ljust(end - start) + blanked[end:]
    return replace(read(blanked), original=text), labels


def find_labels(text: str) -> list[Span]:
    """The labels of a typed problem's parts. The number of the problem itself is not one."""
    found: list[Span] = []
    for pattern, alone in STYLES.values():
        matches = [m for m in re.finditer(pattern, text) if m[1] in _ORDER]
        opening = [m for m in matches if _OPENS.search(text[: m.start()][-8:])]
        run = _run(matches if alone else opening, opening)
        if run and all(re.fullmatch(r"\d\.\d", text[m.start() : m.end() + 1]) for m in run):
            if not re.search(r"[?？]\s*$", text[: run[1].start()]):
                continue
            raise Unreadable(_AMBIGUOUS)
        lone = [m for m in opening if alone and re.search(rf"{_STOP}\s*$", text[: m.start()])]
        spans = {match.span() for match in run + lone}
        found += [s for s in spans if all(s[1] <= a or b <= s[0] for a, b in found)]
    return sorted(found)


def _run(matches: list[re.Match[str]], opening: list[re.Match[str]]) -> list[re.Match[str]]:
    """Labels that count up from one. All but the first must open a sentence."""
    run: list[re.Match[str]] = []
    for match in matches:
        order = _ORDER[match[1]]
        if order == 1 and len(run) < 2:
            run = [match]
        elif order == len(run) + 1 and match in opening:
            run.append(match)
    return run if len(run) > 1 else []
