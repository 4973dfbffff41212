"""Dependency trees with the labels of Universal Dependencies (UD), and where they come from."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from smart_lib.situation.graph import Span


@dataclass(frozen=True, slots=True)
class Token:
    """A word in a tree."""

    text: str
    span: Span
    pos: str  # the part of speech: NOUN, VERB, NUM, ...
    label: str  # its relation to its head: nsubj, obj, nummod, ...
    head: int | None  # the head's place in the tree, or None for the root of a sentence


@dataclass(frozen=True, slots=True)
class Tree:
    """The trees of a text's sentences, as one. A word is named by its place in `tokens`."""

    tokens: tuple[Token, ...]

    def within(self, span: Span) -> list[int]:
        """The words that overlap `span`, the highest in the tree first."""
        found = [
            i for i, t in enumerate(self.tokens) if t.span[0] < span[1] and span[0] < t.span[1]
        ]
        return sorted(found, key=lambda word: len(self.above(word)))

    def above(self, word: int) -> list[int]:
        """The word's head, that word's head, and so on up to the root."""
        heads: list[int] = []
        while (head := self.tokens[heads[-1] if heads else word].head) is not None:
            if head in heads:
                raise ValueError(f"The heads above {self.tokens[word].text!r} form a cycle.")
            heads.append(head)
        return heads

    def below(self, word: int) -> list[int]:
        """The words whose head this is."""
        return [i for i, token in enumerate(self.tokens) if token.head == word]


def read_conllu(conllu: str) -> Iterator[Tree]:
    r"""The trees of a CoNLL-U file, one to a sentence. Spans count the words without spaces.

    >>> rows = "1 车 _ NOUN _ _ 2 nsubj _ _\n2 行驶 _ VERB _ _ 0 root _ _"
    >>> (tree,) = read_conllu(rows.replace(" ", "\t"))
    >>> tree.tokens[0]
    Token(text='车', span=(0, 1), pos='NOUN', label='nsubj', head=1)
    """
    from conllu import parse  # of the `notebooks` extra: solving does without

    for sentence in parse(conllu):
        words = [word for word in sentence if isinstance(word["id"], int)]  # no range, such as 1-2
        spans = pairwise(accumulate((len(word["form"]) for word in words), initial=0))
        tokens = (
            Token(w["form"], span, w["upos"], w["deprel"], w["head"] - 1 if w["head"] else None)
            for w, span in zip(words, spans, strict=True)
        )
        yield Tree(tuple(tokens))
