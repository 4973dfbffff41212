"""Word's automatic numbers, which it keeps outside the text."""

import re
from typing import Any

from smart_lib.files.word.paragraphs import Element, children, tag, value

_CHINESE = "一二三四五六七八九十"
_OF_A_PART = re.compile("[)）]|Letter|Circle")  # (1), a. and ① number the parts of a problem


class Numbering:
    """Counts a document's numbered paragraphs, which must be given in order."""

    def __init__(self, document: Any) -> None:
        parts = [
            link.target_part
            for link in document.part.rels.values()
            if link.reltype.endswith("/numbering")
        ]
        root = parts[0].element if parts else ()
        self.lists = {_id(e, "numId"): e for e in root if tag(e) == "num"}
        self.designs = {_id(e, "abstractNumId"): e for e in root if tag(e) == "abstractNum"}
        self.styles = {_id(e, "styleId"): e for e in document.styles.element if tag(e) == "style"}
        self.counts: dict[str | None, dict[int, int]] = {}  # lists of one design count together
        self.begun: set[tuple[str | None, int]] = set()

    def label(self, paragraph: Element) -> str:
        """The paragraph's number as someone would have typed it, or "" if it has none."""
        id, depth = self._setting(paragraph, "numId"), int(self._setting(paragraph, "ilvl") or 0)
        if (listed := self.lists.get(id)) is None:
            return ""
        design = value(listed, "abstractNumId")
        override = _at_depth(listed, "lvlOverride", depth)
        level = _at_depth(override, "lvl", depth)
        if level is None:
            level = _at_depth(self.designs.get(design), "lvl", depth)
        form = value(level, "numFmt") or "decimal"
        if level is None or form in ("bullet", "none"):
            return ""
        counts = {d: n for d, n in self.counts.get(design, {}).items() if d <= depth}
        number = counts[depth] + 1 if depth in counts else int(value(level, "start") or 1)
        if (id, depth) not in self.begun:
            number = int(value(override, "startOverride") or number)
        self.counts[design] = counts | {depth: number}
        self.begun.add((id, depth))
        if re.search("Counting|ideograph|chinese|Roman", form):
            return f"{_CHINESE[(number - 1) % 10]}、 "
        is_part = _OF_A_PART.search(f"{form} {value(level, 'lvlText')}")
        return f"({number}) " if is_part else f"{number}. "

    def _setting(self, paragraph: Element, name: str) -> str | None:
        """A paragraph's own setting, or else its style's, or that style's parent's."""
        holder, style = paragraph, value(paragraph, "pPr/pStyle")
        for _ in range(10):
            if (found := value(holder, f"pPr/numPr/{name}")) or style not in self.styles:
                return found
            holder, style = self.styles[style], value(self.styles[style], "basedOn")
        return None


def _id(element: Element, name: str) -> str | None:
    return value(element, ".", name)


def _at_depth(parent: Element, name: str, depth: int) -> Element:
    found = () if parent is None else children(parent, name)
    return next((e for e in found if _id(e, "ilvl") == str(depth)), None)
