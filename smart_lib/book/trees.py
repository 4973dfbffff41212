"""A glossed dependency tree that draws itself with a word to each line, so that it fits a phone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from html import escape

from smart_lib.situation.graph import Span
from smart_lib.text.dependencies import Tree, read_conllu

TINTS = {"attribute": "#f59e0b44", "event": "#10a05a44", "agent": "#2b7fff44"}
LINE, LEVEL = 25, 11  # the height of a word's line, and the room that each nested arc takes
WORD, GLOSS, LABEL, ROLE, WIDTH = 62, 108, 168, 316, 320  # where the columns stand

Arc = tuple[int, int]  # a head, and its dependant


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence's tree, in which a phrase is named by its first appearance."""

    english: str
    tree: Tree
    glosses: Sequence[str]
    roles: Mapping[str, str] = field(default_factory=dict)  # the phrases to tint

    @classmethod
    def read(cls, english: str, words: str) -> "Sentence":
        """Words are parted by `|`, and each is `word gloss part-of-speech head label`.

        >>> Sentence.read("Buses go.", "客车 bus NOUN 2 nsubj | 行 go VERB 0 root").gloss("客车")
        '客车 (bus)'
        """
        rows = [word.split() for word in words.split("|")]
        conllu = (
            f"{place}\t{word}\t_\t{pos}\t_\t_\t{head}\t{label}\t_\t_"
            for place, (word, _, pos, head, label) in enumerate(rows, 1)
        )
        (tree,) = read_conllu("\n".join(conllu))
        return cls(english, tree, [row[1] for row in rows])

    def span(self, phrase: str) -> Span:
        start = "".join(token.text for token in self.tree.tokens).index(phrase)
        return start, start + len(phrase)

    def gloss(self, phrase: str) -> str:
        words = sorted(self.tree.within(self.span(phrase)))
        return f"{phrase} ({' '.join(self.glosses[word] for word in words)})"

    def marking(self, **roles: str) -> "Sentence":
        """The same, drawn with these phrases as its attribute, event or agent."""
        return replace(self, roles=roles)

    def _repr_html_(self) -> str:
        tokens = self.tree.tokens
        arcs = [(token.head, word) for word, token in enumerate(tokens) if token.head is not None]
        paths = "".join(_arc(*arc, level) for arc, level in _levels(arcs).items())
        marked = ", ".join(f"{self.gloss(words)} as the {r}" for r, words in self.roles.items())
        alt = escape(f"The dependency tree of “{self.english}”, marking {marked}.")
        return (
            f'<svg role="img" aria-label="{alt}" viewBox="0 0 {WIDTH} {LINE * len(tokens)}" '
            'font-size="13" fill="currentColor" style="display:block;max-width:22rem;margin:auto">'
            f"{''.join(map(self._line, range(len(tokens))))}"
            f'<path d="{paths}" fill="none" stroke="currentColor"/></svg>'
        )

    def _line(self, word: int) -> str:
        token, within = self.tree.tokens[word], self.tree.within
        role = next((r for r, words in self.roles.items() if word in within(self.span(words))), "")
        return (
            f'<g transform="translate(0 {LINE * word})">'
            f'<rect x="{WORD - 4}" width="{WIDTH - WORD + 4}" height="{LINE - 1}" '
            f'fill="{TINTS.get(role, "none")}"/>'
            f'<text x="{WORD}" y="18" font-size="16">{escape(token.text)}</text>'
            f'<text x="{GLOSS}" y="17" font-style="italic">{escape(self.glosses[word])}</text>'
            f'<text x="{LABEL}" y="17">{escape(token.label)}</text>'
            f'<text x="{ROLE}" y="17" text-anchor="end" font-weight="bold">{role}</text></g>'
        )


def _levels(arcs: Sequence[Arc]) -> dict[Arc, int]:
    """Each arc clears the shorter arcs that it spans."""
    levels: dict[Arc, int] = {}
    for arc in sorted(arcs, key=lambda arc: abs(arc[0] - arc[1])):
        inside = (level for other, level in levels.items() if min(arc) <= min(other) < max(arc))
        levels[arc] = max(inside, default=0) + 1
    return levels


def _arc(head: int, word: int, level: int) -> str:
    """A path out from the head's line and back in to the word's, which ends in an arrow."""
    start = LINE * (head + 0.5) + (7 if word > head else -7)
    return f"M{WORD - 7} {start}h{-LEVEL * level}V{LINE * (word + 0.5)}H{WORD - 7}m-4-3l4 3-4 3"
