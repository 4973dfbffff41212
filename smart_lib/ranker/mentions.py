"""From BERT's states to one for each mention, which the ranker and the voter both start from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from smart_lib.ranker.evidence import SPANS, Evidence
from smart_lib.ranker.names import Names

_ATTENTION_HEADS = 4


@dataclass(frozen=True, slots=True)
class Batch:
    """The evidence of several problems, padded."""

    problems: Sequence[Evidence]
    states: Tensor  # (problems, characters, BERT's width)
    lengths: Tensor  # (problems,)
    pooling: Tensor  # (problems, mentions, SPANS, characters): takes the mean over each span
    marks: Tensor  # (problems, mentions, marks)
    pairs: Tensor  # (problems, mentions, mentions, pair marks)
    absent: Tensor  # (problems, mentions)

    @classmethod
    def of(cls, problems: Sequence[Evidence], states: Tensor) -> "Batch":
        spans, marks, pairs = (
            padded([getattr(evidence, name) for evidence in problems]).to(states.device)
            for name in ("spans", "marks", "pairs")
        )
        places = torch.arange(states.shape[1], device=states.device)
        inside = ((places >= spans[..., :1]) & (places < spans[..., 1:])).float()
        pooling = inside / inside.sum(-1, keepdim=True).clamp(min=1)
        lengths = torch.tensor([len(evidence.text) for evidence in problems], device=states.device)
        absent = ~first(marks.shape[1], [len(evidence.marks) for evidence in problems])
        return cls(problems, states, lengths, pooling, marks, pairs, absent.to(states.device))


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
        beyond = torch.arange(characters.shape[1], device=bias.device) >= batch.lengths[:, None]
        for layer in self.layers:
            mentions = layer(
                mentions, characters, bias, memory_key_padding_mask=beyond, tgt_is_causal=False
            )
        states: Tensor = self.norm(mentions)
        return states


def first(width: int, counts: Sequence[int]) -> Tensor:
    """A mask of shape (len(counts), width) that is true for the first so many of each row."""
    return torch.arange(width) < torch.tensor(counts)[:, None]


def padded(arrays: Sequence[np.ndarray]) -> Tensor:
    """Arrays of one rank as one tensor, filled out with zeros."""
    shape = np.max([array.shape for array in arrays], axis=0)
    stacked = np.zeros((len(arrays), *shape), arrays[0].dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(stacked)
