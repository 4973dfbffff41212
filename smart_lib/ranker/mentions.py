"""From BERT's states to one for each mention, which the ranker and the voter both start from."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from smart_lib.ranker.arrays import Inputs
from smart_lib.ranker.evidence import SPANS, Evidence
from smart_lib.ranker.names import Names

_ATTENTION_HEADS = 4


@dataclass(frozen=True, slots=True)
class Batch:
    """The evidence of several problems, padded."""

    states: Tensor  # (problems, characters, the encoder's width)
    spans: Tensor  # this and the rest are those of `arrays.Inputs`
    marks: Tensor
    pairs: Tensor
    values: Tensor
    operands: Tensor
    sizes: Tensor

    @classmethod
    def of(cls, problems: Sequence[Evidence], names: Names, states: Tensor) -> "Batch":
        arrays = Inputs.of(problems, names)
        return cls(states, *(torch.from_numpy(array).to(states.device) for array in arrays))

    @property
    def pooling(self) -> Tensor:
        """Takes the mean over each span. The shape is (problems, mentions, SPANS, characters)."""
        places = torch.arange(self.states.shape[1], device=self.states.device)
        inside = ((places >= self.spans[..., :1]) & (places < self.spans[..., 1:])).float()
        return inside / inside.sum(-1, keepdim=True).clamp(min=1)

    @property
    def beyond(self) -> Tensor:
        """Which characters are padding."""
        return ~first(self.states.shape[1], self.sizes[:, 0])

    @property
    def absent(self) -> Tensor:
        """Which mentions are padding."""
        return ~first(self.marks.shape[1], self.sizes[:, 1])


class MentionEncoder(nn.Module):
    """Pools each mention's characters, then lets mentions attend to each other and to the text."""

    def __init__(self, names: Names, inputs: int, width: int, depth: int, dropout: float) -> None:
        super().__init__()
        self.thin, self.dropout = nn.Dropout(dropout / 2), nn.Dropout(dropout)
        self.narrow = nn.Linear(inputs, width)
        self.mention = nn.Linear(SPANS * width + len(names.marks), width)
        self.affinity = nn.Linear(len(names.pair_marks), _ATTENTION_HEADS)
        self.layers = nn.ModuleList(
            nn.TransformerDecoderLayer(
                width, _ATTENTION_HEADS, 2 * width, dropout / 2, "gelu",
                batch_first=True, norm_first=True,
            )
            for _ in range(depth)
        )  # fmt: skip
        self.norm = nn.LayerNorm(width)

    def forward(self, batch: Batch) -> Tensor:
        """States of shape (problems, mentions, width)."""
        problems, length, inputs = batch.states.shape
        # Dropping whole channels and whole characters takes few random numbers, which are slow.
        channels = self.thin(batch.states.new_ones(problems, 1, inputs))
        kept = self.thin(batch.states.new_ones(problems, length, 1))
        characters = self.dropout(self.narrow(batch.states * channels) * kept)
        spans = torch.einsum("pmsc,pcw->pmsw", batch.pooling, characters).flatten(2)
        mentions = self.mention(torch.cat([spans, self.thin(batch.marks)], dim=-1))
        bias = 4 * self.affinity(batch.pairs).permute(0, 3, 1, 2)
        bias = bias.masked_fill(batch.absent[:, None, None], -torch.inf).flatten(0, 1)
        beyond = batch.beyond
        for layer in self.layers:
            mentions = layer(
                mentions, characters, bias, memory_key_padding_mask=beyond, tgt_is_causal=False
            )
        states: Tensor = self.norm(mentions)
        return states


def first(width: int, counts: Sequence[int] | Tensor) -> Tensor:
    """A mask of shape (len(counts), width) that is true for the first so many of each row."""
    counts = counts if isinstance(counts, Tensor) else torch.tensor(counts)
    return torch.arange(width, device=counts.device) < counts[:, None]
