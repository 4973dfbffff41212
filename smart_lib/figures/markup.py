"""The small pieces of HTML that every page is made of. Text always passes through `escape`."""

import re
from collections.abc import Iterable
from functools import cache
from html import escape
from importlib.resources import files

_NUMBER = re.compile(
    r"(?:[\d零一二两三四五六七八九十百万亿半点又.．,/／:%％()]|千(?![米克瓦])|分之)+"
)
_FRACTION = re.compile(r"\((\d+)/(\d+)\)|(?<![\d./])(\d+)/(\d+)(?![\d./])", re.ASCII)


@cache
def asset(name: str) -> str:
    """The text of a packaged style sheet, script or template."""
    return (files("smart_lib.figures") / "assets" / name).read_text(encoding="utf-8")


def classes(kinds: str) -> str:
    """A `class` attribute. Our classes share a prefix, to keep out of a host page's way."""
    return f'class="{escape(" ".join(f"sm-{kind}" for kind in kinds.split()))}"'


def box(kinds: str, html: str) -> str:
    """A block around `html`, or nothing if there is none."""
    return html and f"<div {classes(kinds)}>{html}</div>"


def span(kinds: str, text: str) -> str:
    """Escaped `text` in the styles of `kinds`, or nothing if there is no text."""
    return text and f"<span {classes(kinds)}>{escape(text)}</span>"


def stacked(text: str) -> str:
    """Escaped `text`, with each fraction set as on a blackboard. Copying one still gives 3/4."""

    def fraction(found: re.Match[str]) -> str:
        above, below = filter(None, found.groups())
        inner = span("above", above) + span("slash", "/") + span("below", below)
        return f"<span {classes('fraction')}>{inner}</span>"

    return _FRACTION.sub(fraction, escape(text))


def shorten(words: str, length: int, whole: Iterable[tuple[int, int]] = ()) -> str:
    """About `length` characters of `words`, never cut inside a number or a span of `whole`.

    >>> shorten("每小时行52.5米的客车", 5), shorten("每小时行50千米的客车", 5, [(4, 8)])
    ('每小时行52.5…', '每小时行50千米…')
    """
    for start, end in sorted([*whole, *(found.span() for found in _NUMBER.finditer(words))]):
        length = end if start < length < end else length
    return words if len(words) <= length + 1 else words[:length] + "…"


def opening(title: str, style: str) -> str:
    """A page that needs no other file, up to the end of its head."""
    return (
        '<!doctype html>\n<html lang="zh-Hans"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{asset('page.css')}{style}</style></head>\n"
    )
