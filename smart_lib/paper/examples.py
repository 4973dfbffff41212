"""What the networks read and write. Search processes make these, so there is no torch here."""

from dataclasses import dataclass

from smart_lib.neural.notation import Equation
from smart_lib.situation.graph import Span

Entity = tuple[str, Span]
Token = tuple[str, ...]  # a word or a marker, then any features: their embeddings are added

# The rows of BIOS tags that each tagger writes, and the labels in each row.
Rows = tuple[tuple[str, ...], ...]
ATTRIBUTE_ROWS: Rows = (("RATE", "AMOUNT", "TOTAL"),)
NODE_ROWS: Rows = (("WORLD",), ("AGENT",), ("EVENT",), ("REL",))


@dataclass(frozen=True, slots=True)
class Labelled:
    """A text with its entities."""

    text: str
    entities: frozenset[Entity]


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """An input to Seq2Seq. Readings that begin alike share one, so identity is its equality."""

    tokens: tuple[Token, ...]
    symbols: tuple[tuple[str, int], ...]  # the name and position of each that may be written

    def __str__(self) -> str:
        names = {position: f" [{name}] " for name, position in self.symbols}
        words = (names.get(at, token[0]) for at, token in enumerate(self.tokens))
        return "".join(words).replace("  ", " ").strip()


Pair = tuple[Source, Equation]


def size(example: Labelled | Pair) -> int:
    """The length of an example's input, by which batches are sorted."""
    return len(example.text if isinstance(example, Labelled) else example[0].tokens)
