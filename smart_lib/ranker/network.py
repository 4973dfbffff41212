"""The learned ranker: a score for every feature of every pair of mentions, from their spans."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from smart_lib.neural.encoder import Encoder
from smart_lib.ranker.arrays import Outputs, tables_of
from smart_lib.ranker.evidence import Evidence
from smart_lib.ranker.mentions import Batch, MentionEncoder, first
from smart_lib.ranker.names import Names
from smart_lib.ranker.operations import MOST_STEPS
from smart_lib.ranker.traces import Table, Trace
from smart_lib.ranker.voter import FLOOR, Voter

_NEVER = -1e4  # the log-probability of a reading that is not there


class Head(nn.Module):
    """Adds to the rules' scores. It starts at zero, so an untrained ranker is the rules."""

    def __init__(self, names: Names, width: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.sides = nn.Linear(width, 4 * width)
        self.noticed = nn.Linear(len(names.pair_marks), width)
        self.verdict = nn.Linear(width, len(names.features))
        nn.init.zeros_(self.verdict.weight)
        nn.init.zeros_(self.verdict.bias)

    def forward(
        self, batch: Batch, mentions: Tensor, problem: Tensor, i: Tensor, j: Tensor
    ) -> Tensor:
        """Logits of shape (pairs, features), for mentions `i` and `j` of each `problem`."""
        mine, theirs = self.sides(self.dropout(mentions)).chunk(2, dim=-1)
        one, left = mine[problem, i].chunk(2, dim=-1)
        other, right = theirs[problem, j].chunk(2, dim=-1)
        pairs = one + other + left * right + self.noticed(batch.pairs[problem, i, j])
        logits: Tensor = self.verdict(nn.functional.gelu(pairs))
        return logits


class Ranker(nn.Module):
    """One reading of the story, and two opinions on it: scores for the search, and votes."""

    def __init__(
        self, encoder: Encoder, names: Names, width: int, depth: int, dropout: float
    ) -> None:
        super().__init__()
        self.encoder, self.names = encoder, names
        self.story = MentionEncoder(names, encoder.width, width, depth, dropout)
        self.head = Head(names, width, dropout)
        self.voter = Voter(names, encoder.width, width, dropout)
        self.trust = nn.Parameter(torch.ones(len(names.features)))  # in the rules, by feature

    def forward(self, problems: Sequence[Evidence]) -> tuple[Batch, Tensor]:
        """The problems as a batch, and states of shape (problems, mentions, width)."""
        batch = Batch.of(problems, self.names, self.encoder([e.text for e in problems]))
        return batch, self.story(batch)

    @torch.no_grad()
    def tables(self, problems: Sequence[Evidence], floor: float = FLOOR) -> list[Table]:
        """Score outlines for the search, with the votes that are likelier than `floor`."""

        def judge(chunk: list[Evidence]) -> Outputs:
            batch, mentions = self(chunk)
            poll = self.voter.open(batch, mentions)
            for _ in range(MOST_STEPS):
                if floor < 1 and len(poll.scores):
                    poll = self.voter.advance(poll, floor)
            outputs = self.logits(batch, mentions), self.trust, *poll.votes
            return Outputs(*(output.numpy(force=True) for output in outputs))

        return tables_of(problems, self.names, judge)

    def logits(self, batch: Batch, mentions: Tensor) -> Tensor:
        """Those of every pair of mentions, of shape (pairs, features)."""
        pairs = (~(batch.absent[:, :, None] | batch.absent[:, None])).nonzero().unbind(1)
        return self.head.forward(batch, mentions, *pairs)

    def log_probabilities(self, batch: Batch, mentions: Tensor, traces: Sequence[Trace]) -> Tensor:
        """Each reading's log-probability by the ranker, and by the rules alone.

        The shape is (problems, most readings, 2).
        """
        most = max(trace.readings for trace in traces)
        sizes = [(len(t.features), len(t.option_step), int(t.option_step[-1]) + 1) for t in traces]
        starts = np.cumsum([(0, 0, 0), *sizes], axis=0)
        rows = [
            (
                np.insert(trace.features.astype(int), 0, n, axis=1),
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
        n = mentions.shape[1]
        pairs, pair = ((problem * n + i) * n + j).unique(return_inverse=True)
        added = self.head(batch, mentions, pairs // n**2, pairs // n % n, pairs % n)[pair, name]
        scores = torch.stack([added + self.trust[name] * by_rule, by_rule], dim=1)
        logits = _add(scores[links[:, 1]], links[:, 0], len(steps)).double()
        totals = 1 + _add(logits.exp(), steps, int(starts[-1, 2]))  # the 1 is "none of these"
        options = (logits - totals.log()[steps]).float()
        readings = _add(options[taken[:, 1]], taken[:, 0], len(traces) * most)
        present = first(most, [trace.readings for trace in traces]).to(readings.device)
        return readings.view(len(traces), most, -1).masked_fill(~present[..., None], _NEVER)


def loss(scores: Tensor, traces: Sequence[Trace], contrast: float, rule_bias: float) -> Tensor:
    """Make the right readings likely, outright and in `contrast` with the wrong ones.

    Several graphs may compute one equation. `rule_bias` favours those that the rules find natural,
    which keeps the graphs sensible. Where no reading is right, all are made unlikely.
    """
    learned, by_rule = scores.unbind(-1)
    right = first(scores.shape[1], [trace.right for trace in traces]).to(scores.device)
    natural = by_rule.detach().masked_fill(~right, _NEVER)
    natural = natural - natural.max(dim=1, keepdim=True).values
    good = learned.masked_fill(~right, _NEVER)
    found = learned.logsumexp(1)
    solvable = -(good + rule_bias * natural).logsumexp(1) + contrast * (found - good.logsumexp(1))
    unsolvable = -torch.log1p(-0.999 * found.exp())
    return torch.where(right.any(1), solvable, unsolvable).mean()


def _add(values: Tensor, groups: Tensor, count: int) -> Tensor:
    return values.new_zeros(count, values.shape[1]).index_add(0, groups, values)
