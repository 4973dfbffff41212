"""The Seq2Seq model (after Wang et al. 2018): a Bi-LSTM encoder and a decoder with attention.

The decoder writes an operator or a constant, or points at a symbol of its input. So it can name
only the symbols that it was given, however many they are.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from smart_lib.neural.notation import Equation
from smart_lib.paper.examples import Pair, Source, Token
from smart_lib.paper.layers import BiLSTM

SIGNS = ("END", "=", "(", ")", "+", "-", "*", "/", "^")
END, EQUALS, OPEN, CLOSE = range(4)
NEVER = -1e9
FEATURES = 8  # of one token, at most

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Dimensions:
    """The sizes of the network. `hidden` counts both directions of the encoder."""

    embedding: int
    hidden: int
    layers: int
    dropout: float


class Memory(NamedTuple):
    """A batch of encoded inputs. The choices are the signs and constants, then the symbols."""

    states: Tensor  # (inputs, tokens, hidden)
    padding: Tensor  # (inputs, tokens): 0 or NEVER
    choices: Tensor  # (inputs, choices, hidden)
    missing: Tensor  # (inputs, choices): 0 or NEVER
    summary: Tensor  # (inputs, hidden)

    def pick(self, rows: Tensor) -> "Memory":
        """The memory of these inputs, which may repeat."""
        return Memory(*(part[rows] for part in self))


def vocabulary(sources: Iterable[Source], least: int = 2, most: int = 2000) -> list[str]:
    """The features that are seen often enough to learn. Any other adds nothing to its token."""
    counts = Counter(feature for source in sources for token in source.tokens for feature in token)
    return sorted(feature for feature, count in counts.most_common(most) if count >= least)


class Seq2Seq(nn.Module):
    """Translates a `Source` into an equation or, with `sides=1`, into an expression."""

    def __init__(
        self, features: Sequence[str], constants: Sequence[str], shape: Dimensions, sides: int = 2
    ) -> None:
        super().__init__()
        self.ids = {feature: index for index, feature in enumerate(features, start=1)}
        self.words, self.sides, hidden = (*SIGNS, *constants), sides, shape.hidden
        self.embedding = nn.Embedding(len(features) + 1, shape.embedding, padding_idx=0)
        self.embedding.weight.data *= 0.3
        self._packed = lru_cache(maxsize=100_000)(self._pack)
        self.encoder = BiLSTM(shape.embedding, hidden // 2, shape.layers, shape.dropout)
        self.word_states = nn.Parameter(torch.randn(len(self.words), hidden) * 0.1)
        self.decoder = nn.ModuleList(
            nn.LSTM(hidden, hidden, batch_first=True) for _ in range(shape.layers)
        )
        self.query = nn.Linear(hidden, hidden, bias=False)
        self.output = nn.Sequential(
            nn.Linear(2 * hidden, hidden), nn.Tanh(), nn.Linear(hidden, hidden)
        )
        self.dropout = nn.Dropout(shape.dropout)

    def loss(self, batch: Sequence[Pair]) -> Tensor:
        """The mean negative log-probability of an equation."""
        return -self.likelihood(batch).mean()

    def likelihood(self, pairs: Sequence[Pair]) -> Tensor:
        """The log-probability of each equation. A source that repeats is encoded once."""
        rows = {source: row for row, source in enumerate(dict.fromkeys(s for s, _ in pairs))}
        memory = self._encode(list(rows)).pick(self._tensor([rows[source] for source, _ in pairs]))
        ids = {s: {name: at for at, name in enumerate(self._names(s))} for s in rows}
        numbered = [[*(ids[source][word] for word in words), END] for source, words in pairs]
        wanted = self._tensor(_padded(numbered, -1))
        before = wanted.roll(1, dims=1).clamp(min=END)  # END also stands before the first word
        scores, _ = self._decode(memory, before, [None] * len(self.decoder))
        return (scores.gather(2, wanted.clamp(min=0)[..., None])[..., 0] * (wanted >= 0)).sum(1)

    @torch.no_grad()
    def score(self, pairs: Iterable[Pair], batch: int = 256) -> dict[Pair, float]:
        """`likelihood` for any number of pairs."""
        grouped: dict[Source, dict[Equation, None]] = {}
        for source, equation in pairs:
            grouped.setdefault(source, {})[equation] = None
        found: dict[Pair, float] = {}
        for sources in _by_length(grouped, batch // 2):
            chunk = [(source, equation) for source in sources for equation in grouped[source]]
            found.update(zip(chunk, self.likelihood(chunk).tolist(), strict=True))
        return found

    @torch.no_grad()
    def translate(
        self, sources: Iterable[Source], beam: int = 3, longest: int = 40, batch: int = 128
    ) -> dict[Source, list[tuple[Equation, float]]]:
        """Each source's best well-formed equations, with their log-probabilities."""
        found: dict[Source, list[tuple[Equation, float]]] = {}
        for chunk in _by_length(dict.fromkeys(sources), batch):
            written, totals = self._search(self._encode(chunk), beam, longest)
            for source, rows, scores in zip(chunk, written.tolist(), totals.tolist(), strict=True):
                names = self._names(source)
                found[source] = [
                    (tuple(names[word] for word in row[: row.index(END)]), score)
                    for row, score in zip(rows, scores, strict=True)
                    if score > NEVER / 2
                ]
        return found

    def _search(self, memory: Memory, beam: int, longest: int) -> tuple[Tensor, Tensor]:
        """Beam search: words of shape (inputs, beam, steps), and their log-probabilities."""
        count, choices = memory.missing.shape
        first = self._tensor(range(count))[:, None]
        memory = memory.pick(first.repeat_interleave(beam))
        totals = memory.summary.new_full((count, beam), NEVER)
        totals[:, 0] = 0
        written = self._tensor([[END]] * (count * beam))
        state: list[tuple[Tensor, Tensor] | None] = [None] * len(self.decoder)
        for room in range(longest, 0, -1):
            scores, after = self._decode(memory, written[:, -1:], state)
            ended = (written[:, 1:] == END).any(1, keepdim=True)
            scores = scores[:, 0].masked_fill(ended, 0)
            scores = scores.masked_fill(~allowed(written[:, 1:], choices, self.sides, room), NEVER)
            totals, best = (totals.view(-1, 1) + scores).view(count, -1).topk(beam)
            parents = (first * beam + best // choices).flatten()
            written = torch.cat([written[parents], (best % choices).view(-1, 1)], dim=1)
            state = [(hidden[:, parents], cell[:, parents]) for hidden, cell in after]
            if ((written[:, -1] == END) | (totals.flatten() < NEVER / 2)).all():
                break
        return written[:, 1:].view(count, beam, -1), totals

    def _encode(self, sources: Sequence[Source]) -> Memory:
        lengths = self._tensor([len(source.tokens) for source in sources])
        states = self.encoder(self.dropout(self._embed(sources)), lengths)
        padding = (self._tensor(range(states.shape[1])) >= lengths[:, None]) * NEVER
        places = self._tensor(_padded([[at for _, at in s.symbols] for s in sources], -1))
        symbols = states[self._tensor(range(len(sources)))[:, None], places]
        choices = torch.cat([self.word_states.expand(len(sources), -1, -1), symbols], dim=1)
        missing = nn.functional.pad((places < 0) * NEVER, (len(self.words), 0))
        return Memory(states, padding, choices, missing, (states + padding[..., None]).amax(1))

    def _embed(self, sources: Sequence[Source]) -> Tensor:
        rows = _padded([source.tokens for source in sources], ())
        packed = np.frombuffer(b"".join([self._packed(t) for row in rows for t in row]), np.int32)
        ids = torch.tensor(packed, device=self.word_states.device).long().view(-1, FEATURES)
        embedded = nn.functional.embedding_bag(
            ids, self.embedding.weight, mode="sum", padding_idx=0
        )
        return embedded.view(len(sources), len(rows[0]), -1)

    def _pack(self, token: Token) -> bytes:
        ids = [self.ids.get(feature, 0) for feature in token] + [0] * FEATURES
        return np.array(ids[:FEATURES], np.int32).tobytes()

    def _decode(
        self, memory: Memory, before: Tensor, state: Sequence[tuple[Tensor, Tensor] | None]
    ) -> tuple[Tensor, list[tuple[Tensor, Tensor]]]:
        """Log-probabilities (inputs, steps, choices) of what follows each word of `before`."""
        rows = self._tensor(range(len(before)))[:, None]
        hidden, after = memory.choices[rows, before] + memory.summary[:, None], []
        for layer, earlier in zip(self.decoder, state, strict=True):
            hidden, later = layer(self.dropout(hidden), earlier)
            after.append(later)
        attention = (self.query(hidden) @ memory.states.mT + memory.padding[:, None]).softmax(-1)
        wish = self.output(self.dropout(torch.cat([hidden, attention @ memory.states], dim=-1)))
        return (wish @ memory.choices.mT + memory.missing[:, None]).log_softmax(-1), after

    def _names(self, source: Source) -> list[str]:
        return [*self.words, *(name for name, _ in source.symbols)]

    def _tensor(self, numbers: Sequence[object]) -> Tensor:
        return torch.tensor(np.array(numbers, np.int64), device=self.word_states.device)


def allowed(written: Tensor, choices: int, sides: int, room: int) -> Tensor:
    """The grammar of equations: which choices (rows, choices) may follow each row of `written`.

    Nothing is begun that could not be finished in `room` more words.
    """
    last = written[:, -1] if written.shape[1] else written.new_full((len(written),), OPEN)
    after_value = (last >= len(SIGNS)) | (last == CLOSE)
    depth = (written == OPEN).sum(1) - (written == CLOSE).sum(1)
    sides_left = sides - 1 - (written == EQUALS).sum(1)
    roomy = depth + 2 * sides_left + 4 <= room
    mask = (~after_value & (last != END))[:, None].repeat(1, choices)  # constants and symbols
    mask[:, OPEN] &= roomy
    mask[:, CLOSE] = after_value & (depth > 0)
    mask[:, CLOSE + 1 : len(SIGNS)] = (after_value & roomy)[:, None]
    mask[:, EQUALS] = after_value & (depth == 0) & (sides_left > 0)
    mask[:, END] = (last == END) | (after_value & (depth == 0) & (sides_left == 0))
    return mask


def _padded(rows: Sequence[Sequence[Item]], filler: Item) -> list[list[Item]]:
    longest = max(map(len, rows))
    return [[*row, *[filler] * (longest - len(row))] for row in rows]


def _by_length(sources: Iterable[Source], batch: int) -> Iterator[list[Source]]:
    order = sorted(sources, key=lambda source: len(source.tokens))
    return (order[at : at + batch] for at in range(0, len(order), batch))
