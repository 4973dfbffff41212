"""The learned ranker: a score for every feature of every pair of mentions, from their spans."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from smart_lib.learning.encoder import Encoder
from smart_lib.learning.evidence import MARKS, PAIR_MARKS, SPANS, Evidence
from smart_lib.learning.traces import Table, Trace
from smart_lib.parsing.scoring import FEATURES

_BATCH = 32
_NEVER = -1e4  # the log-probability of a reading that is not there


class Ranker(nn.Module):
    """Adds to the rules' scores. It starts at zero, so an untrained ranker is the rules."""

    def __init__(self, encoder: Encoder, width: int, dropout: float) -> None:
        super().__init__()
        self.encoder, self.dropout = encoder, nn.Dropout(dropout)
        self.narrow = nn.Linear(encoder.width, width)
        self.context = nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)
        self.mention = nn.Linear(SPANS * width + MARKS, width)
        layer = nn.TransformerEncoderLayer(
            width, 4, 2 * width, dropout / 2, "gelu", batch_first=True, norm_first=True
        )
        self.story = nn.TransformerEncoder(layer, 2, nn.LayerNorm(width), False)
        self.sides = nn.Linear(width, 4 * width)
        self.noticed = nn.Linear(PAIR_MARKS, width)
        self.verdict = nn.Linear(width, len(FEATURES))
        self.trust = nn.Parameter(torch.ones(len(FEATURES)))
        nn.init.zeros_(self.verdict.weight)
        nn.init.zeros_(self.verdict.bias)

    def forward(self, batch: Sequence[Evidence]) -> Tensor:
        """Logits of shape (problems, mentions, mentions, features)."""
        states = self.encoder([evidence.text for evidence in batch])
        with torch.autocast(states.device.type, enabled=False):
            characters = self._read(states, [len(evidence.text) for evidence in batch])
            mentions = self._mentions(characters, batch)  # (problems, mentions, width)
            first, second, left, right = self.sides(mentions).chunk(4, dim=-1)
            pairs = first[:, :, None] + second[:, None] + left[:, :, None] * right[:, None]
            pairs = pairs + self.noticed(self._stack([evidence.pairs for evidence in batch]))
            logits: Tensor = self.verdict(self.dropout(nn.functional.gelu(pairs)))
        return logits

    @torch.no_grad()
    def tables(self, problems: Sequence[Evidence]) -> list[Table]:
        """Score outlines for the search. Texts of like length are batched together."""
        trust, found = self.trust.tolist(), {}
        order = sorted(range(len(problems)), key=lambda i: len(problems[i].text))
        for at in range(0, len(order), _BATCH):
            chunk = order[at : at + _BATCH]
            for i, logits in zip(
                chunk, self([problems[i] for i in chunk]).cpu().numpy(), strict=True
            ):
                count = len(problems[i].marks)
                found[i] = Table(logits[:count, :count].copy(), trust)
        return [found[i] for i in range(len(problems))]

    def log_probabilities(
        self, batch: Sequence[Evidence], traces: Sequence[Trace]
    ) -> tuple[Tensor, Tensor]:
        """Each reading's log-probability, as the search would find it, and by the rules alone.

        Both have shape (problems, most readings).
        """
        most = max(trace.readings for trace in traces)
        sizes = [(len(t.features), len(t.option_step), t.option_step[-1] + 1) for t in traces]
        starts = np.cumsum([(0, 0, 0), *sizes], axis=0)
        rows = [
            (
                np.insert(trace.features, 0, n, axis=1),
                trace.by_rule,
                np.add(trace.option_features, (option, feature)),
                trace.option_step + step,
                np.add(trace.reading_options, (n * most, option)),
            )
            for n, (trace, (feature, option, step)) in enumerate(zip(traces, starts, strict=False))
        ]
        features, by_rule, links, steps, taken = (
            torch.from_numpy(np.concatenate(column)).to(self.trust.device)
            for column in zip(*rows, strict=True)
        )
        problem, name, i, j = features.T
        learned = self(batch)[problem, i, j, name] + self.trust[name] * by_rule
        scores = torch.stack([learned, by_rule], dim=1)
        logits = _add(scores[links[:, 1]], links[:, 0], len(steps)).double()
        totals = 1 + _add(logits.exp(), steps, int(starts[-1, 2]))  # the 1 is "none of these"
        options = (logits - totals.log()[steps]).float()
        readings = _add(options[taken[:, 1]], taken[:, 0], len(traces) * most)
        present = first(most, [trace.readings for trace in traces]).to(readings.device)
        both = readings.view(len(traces), most, 2).masked_fill(~present[..., None], _NEVER)
        return both[..., 0], both[..., 1]

    def _read(self, states: Tensor, lengths: list[int]) -> Tensor:
        narrowed = self.narrow(self.dropout(states))
        packed = pack_padded_sequence(narrowed, torch.tensor(lengths), True, enforce_sorted=False)
        characters: Tensor = narrowed + pad_packed_sequence(self.context(packed)[0], True)[0]
        return characters

    def _mentions(self, characters: Tensor, batch: Sequence[Evidence]) -> Tensor:
        spans = self._stack([evidence.spans for evidence in batch])
        places = torch.arange(characters.shape[1], device=characters.device)
        inside = ((places >= spans[..., :1]) & (places < spans[..., 1:])).float()
        weights = inside / inside.sum(-1, keepdim=True).clamp(min=1)
        pooled = torch.einsum("pmsc,pcw->pmsw", weights, characters).flatten(2)
        marks = self._stack([evidence.marks for evidence in batch])
        mentions = self.mention(torch.cat([self.dropout(pooled), marks], dim=-1))
        absent = ~first(marks.shape[1], [len(e.marks) for e in batch]).to(marks.device)
        told: Tensor = self.story(mentions, src_key_padding_mask=absent)
        return told

    def _stack(self, arrays: Sequence[np.ndarray]) -> Tensor:
        shape = np.max([array.shape for array in arrays], axis=0)
        stacked = np.zeros((len(arrays), *shape), arrays[0].dtype)
        for row, array in zip(stacked, arrays, strict=True):
            row[tuple(map(slice, array.shape))] = array
        return torch.from_numpy(stacked).to(self.trust.device)


def loss(
    ranker: Ranker, batch: Sequence[Evidence], traces: Sequence[Trace], contrast: float, tilt: float
) -> Tensor:
    """Make the right readings likely, outright and in `contrast` with the wrong ones.

    Several graphs may compute one equation. `tilt` favours those that the rules find natural,
    which keeps the graphs sensible. Where no reading is right, all are made unlikely.
    """
    learned, by_rule = ranker.log_probabilities(batch, traces)
    right = first(learned.shape[1], [len(trace.right) for trace in traces]).to(learned.device)
    natural = by_rule.detach().masked_fill(~right, _NEVER)
    natural = natural - natural.max(dim=1, keepdim=True).values
    good = learned.masked_fill(~right, _NEVER)
    found = learned.logsumexp(1)
    solvable = -(good + tilt * natural).logsumexp(1) + contrast * (found - good.logsumexp(1))
    unsolvable = -torch.log1p(-0.999 * found.exp())
    return torch.where(right.any(1), solvable, unsolvable).mean()


def first(width: int, counts: Sequence[int]) -> Tensor:
    """A mask of shape (len(counts), width) that is true for the first so many of each row."""
    return torch.arange(width) < torch.tensor(counts)[:, None]


def _add(values: Tensor, groups: Tensor, count: int) -> Tensor:
    return values.new_zeros(count, values.shape[1]).index_add(0, groups, values)
