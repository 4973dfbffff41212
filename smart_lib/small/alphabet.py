"""The characters that the small encoder knows, and their numbers."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

PADDING, UNKNOWN = 0, 1
RESERVED = 2  # the first character's number
_ONE_DIGIT = str.maketrans("0123456789", "5" * 10)  # as BERT is shown them


class Alphabet:
    """Numbers the characters of a text.

    >>> Alphabet.of(["3个梨", "12个桃"]).ids(["7个枣", "个"])
    array([[2, 3, 1],
           [3, 0, 0]])
    """

    def __init__(self, characters: str) -> None:
        self.characters = characters
        self._ids = {character: id for id, character in enumerate(characters, RESERVED)}

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Alphabet":
        """The characters that occur twice. The others teach what an unknown one is like."""
        counts = Counter(character for text in texts for character in _plain(text))
        return cls("".join(sorted(c for c, count in counts.items() if count > 1 and len(c) == 1)))

    def ids(self, texts: Sequence[str]) -> NDArray[np.int64]:
        """An array of shape (texts, longest text)."""
        ids = np.full((len(texts), max(map(len, texts))), PADDING, np.int64)
        for row, text in zip(ids, texts, strict=True):
            row[: len(text)] = [self._ids.get(character, UNKNOWN) for character in _plain(text)]
        return ids


def _plain(text: str) -> list[str]:
    return [character.lower() for character in text.translate(_ONE_DIGIT)]
