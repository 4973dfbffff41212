"""The learned ranker: a score for every feature of every pair of mentions, from their spans."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from smart_lib.learning.encoder import Encoder
from smart_lib.learning.evidence import MARKS, PAIR_MARKS, SPANS, Evidence
from smart_lib.learning.traces import Table, Trace
from smart_lib.parsing.features import FEATURES

_BATCH = 32
_NEVER = -1e4  # the log-probability of a reading that is not there


@dataclass(frozen=True, slots=True)
class Batch:
    """The evidence of several problems, padded."""

    states: Tensor  # (problems, characters, BERT's width)
    lengths: Tensor  # (problems,)
    pooling: Tensor  # (problems, mentions, SPANS, characters): takes the mean over each span
    marks: Tensor  # (problems, mentions, MARKS)
    pairs: Tensor  # (problems, mentions, mentions, PAIR_MARKS)
    absent: Tensor  # (problems, mentions)

    @classmethod
    def of(cls, problems: Sequence[Evidence], states: Tensor) -> "Batch":
        spans, marks, pairs = (
            _padded([getattr(evidence, name) for evidence in problems]).to(states.device)
            for name in ("spans", "marks", "pairs")
        )
        places = torch.arange(states.shape[1], device=states.device)
        inside = ((places >= spans[..., :1]) & (places < spans[..., 1:])).float()
        pooling = inside / inside.sum(-1, keepdim=True).clamp(min=1)
        lengths = torch.tensor([len(evidence.text) for evidence in problems])
        absent = ~_first(marks.shape[1], [len(evidence.marks) for evidence in problems])
        return cls(states, lengths, pooling, marks, pairs, absent.to(states.device))


class Head(nn.Module):
    """Adds to the rules' scores. It starts at zero, so an untrained ranker is the rules."""

    def __init__(self, inputs: int, width: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.narrow = nn.Linear(inputs, width)
        self.context = nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)
        self.mention = nn.Linear(SPANS * width + MARKS, width)
        layer = nn.TransformerEncoderLayer(
            width, 4, 2 * width, dropout / 2, "gelu", batch_first=True, norm_first=True
        )
        self.story = nn.TransformerEncoder(layer, 2, nn.LayerNorm(width), False)
        self.sides = nn.Linear(width, 4 * width)
        self.noticed = nn.Linear(PAIR_MARKS, width)
        self.verdict = nn.Linear(width, len(FEATURES))
        nn.init.zeros_(self.verdict.weight)
        nn.init.zeros_(self.verdict.bias)

    def forward(self, batch: Batch) -> Tensor:
        """Logits of shape (problems, mentions, mentions, features)."""
        characters = self.narrow(self.dropout(batch.states))
        packed = pack_padded_sequence(characters, batch.lengths, True, enforce_sorted=False)
        characters = characters + pad_packed_sequence(self.context(packed)[0], True)[0]
        spans = torch.einsum("pmsc,pcw->pmsw", batch.pooling, characters).flatten(2)
        mentions = self.mention(torch.cat([self.dropout(spans), batch.marks], dim=-1))
        mentions = self.story(mentions, src_key_padding_mask=batch.absent)
        one, other, left, right = self.sides(mentions).chunk(4, dim=-1)
        pairs = one[:, :, None] + other[:, None] + left[:, :, None] * right[:, None]
        pairs = nn.functional.gelu(pairs + self.noticed(batch.pairs))
        logits: Tensor = self.verdict(self.dropout(pairs))
        return logits


class Ranker(nn.Module):
    """Several heads on one encoder. Each learns alone, and the search takes their mean."""

    def __init__(self, encoder: Encoder, heads: int, width: int, dropout: float) -> None:
        super().__init__()
        self.encoder = encoder
        self.heads = nn.ModuleList(Head(encoder.width, width, dropout) for _ in range(heads))
        self.trust = nn.Parameter(torch.ones(len(FEATURES)))  # in the rules, feature by feature

    def forward(self, problems: Sequence[Evidence]) -> Tensor:
        """Logits of shape (problems, mentions, mentions, features, heads)."""
        states = self.encoder([evidence.text for evidence in problems])
        batch = Batch.of(problems, states)
        with torch.autocast(states.device.type, enabled=False):
            return torch.stack([head(batch) for head in self.heads], dim=-1)

    @torch.no_grad()
    def tables(self, problems: Sequence[Evidence]) -> list[Table]:
        """Score outlines for the search. Texts of like length are batched together."""
        trust, found = self.trust.tolist(), {}
        order = sorted(range(len(problems)), key=lambda i: len(problems[i].text))
        for at in range(0, len(order), _BATCH):
            chunk = order[at : at + _BATCH]
            for i, logits in zip(
                chunk, self([problems[i] for i in chunk]).mean(-1).cpu().numpy(), strict=True
            ):
                count = len(problems[i].marks)
                found[i] = Table(logits[:count, :count].copy(), trust)
        return [found[i] for i in range(len(problems))]

    def log_probabilities(self, batch: Sequence[Evidence], traces: Sequence[Trace]) -> Tensor:
        """Each reading's log-probability by each head, and last by the rules alone.

        The shape is (problems, most readings, heads + 1).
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
        learned = self(batch)[problem, i, j, name] + (self.trust[name] * by_rule)[:, None]
        scores = torch.cat([learned, by_rule[:, None]], dim=1)
        logits = _add(scores[links[:, 1]], links[:, 0], len(steps)).double()
        totals = 1 + _add(logits.exp(), steps, int(starts[-1, 2]))  # the 1 is "none of these"
        options = (logits - totals.log()[steps]).float()
        readings = _add(options[taken[:, 1]], taken[:, 0], len(traces) * most)
        present = _first(most, [trace.readings for trace in traces]).to(readings.device)
        return readings.view(len(traces), most, -1).masked_fill(~present[..., None], _NEVER)


def loss(
    ranker: Ranker, batch: Sequence[Evidence], traces: Sequence[Trace], contrast: float, tilt: float
) -> Tensor:
    """Make the right readings likely, outright and in `contrast` with the wrong ones.

    Several graphs may compute one equation. `tilt` favours those that the rules find natural,
    which keeps the graphs sensible. Where no reading is right, all are made unlikely.
    """
    scores = ranker.log_probabilities(batch, traces)
    learned, by_rule = scores[..., :-1], scores[..., -1:]
    right = _first(scores.shape[1], [len(t.right) for t in traces]).to(scores.device)[..., None]
    natural = by_rule.detach().masked_fill(~right, _NEVER)
    natural = natural - natural.max(dim=1, keepdim=True).values
    good = learned.masked_fill(~right, _NEVER)
    found = learned.logsumexp(1)
    solvable = -(good + tilt * natural).logsumexp(1) + contrast * (found - good.logsumexp(1))
    unsolvable = -torch.log1p(-0.999 * found.exp())
    return torch.where(right.any(1), solvable, unsolvable).mean()


def _first(width: int, counts: Sequence[int]) -> Tensor:
    """A mask of shape (len(counts), width) that is true for the first so many of each row."""
    return torch.arange(width) < torch.tensor(counts)[:, None]


def _add(values: Tensor, groups: Tensor, count: int) -> Tensor:
    return values.new_zeros(count, values.shape[1]).index_add(0, groups, values)


def _padded(arrays: Sequence[np.ndarray]) -> Tensor:
    shape = np.max([array.shape for array in arrays], axis=0)
    stacked = np.zeros((len(arrays), *shape), arrays[0].dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(stacked)
