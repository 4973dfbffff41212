"""Rewriting a text by rules, without losing the way back to what was typed."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

Replacement = str | Callable[[re.Match[str]], str]


@dataclass(frozen=True, slots=True)
class Rewrite:
    """One way of writing something, and what it becomes."""

    example: str  # "typed → normalised", which runs as a test
    pattern: str
    replacement: Replacement
    context: str = ""  # what else the text must hold


@dataclass(frozen=True, slots=True)
class Traced:
    """A text and, for each of its characters, a place in the original."""

    text: str
    offsets: tuple[int, ...]

    def sub(self, pattern: str, replacement: Replacement) -> "Traced":
        """As `re.sub`. New characters lead back to those that they replace or follow.

        >>> Traced("3仨", (0, 1)).sub("仨", "三个")
        Traced(text='3三个', offsets=(0, 1, 1))
        """
        text, offsets, done = "", list[int](), 0
        for match in re.finditer(pattern, self.text):
            new = replacement(match) if callable(replacement) else match.expand(replacement)
            start, end = match.span()
            text += self.text[done:start] + new
            offsets += [*self.offsets[done:start], *self._places(new, start, end)]
            done = end
        return Traced(text + self.text[done:], (*offsets, *self.offsets[done:]))

    def rewritten(self, rules: Iterable[Rewrite]) -> "Traced":
        """The text after each rule in turn."""
        traced = self
        for rule in rules:
            if re.search(rule.pattern, traced.text) and re.search(rule.context, traced.text):
                traced = traced.sub(rule.pattern, rule.replacement)
        return traced

    def _places(self, new: str, start: int, end: int) -> tuple[int, ...]:
        """What is kept of a span keeps its own places. Anything else is spread over the span."""
        if (kept := self.text.find(new, start, end)) >= 0:
            return self.offsets[kept : kept + len(new)]
        old = self.offsets[start:end] or (self.offsets[max(start - 1, 0)],)
        stretch = (len(old) - 1) / max(len(new) - 1, 1)
        return tuple(old[round(index * stretch)] for index in range(len(new)))
