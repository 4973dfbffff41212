"""The voter: a second opinion on the answer, from arithmetic alone.

It works a problem a step at a time, joining two operands into a new one (after Jie et al. 2022).
It builds no graph, so it never answers. It only says which of the graphs' answers it expects.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from smart_lib.ranker.mentions import Batch, padded
from smart_lib.ranker.names import Names
from smart_lib.ranker.operations import COMMUTING, MOST_STEPS, Operation

FLOOR = 0.005  # a working less likely than this is not followed
_NEVER = -1e4
_APPLY: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "+": torch.add, "*": torch.mul, "-": torch.sub, "/": torch.div,
}  # fmt: skip
_USES = 3  # an operand has been used never, once, or more often


class BeamState(NamedTuple):
    """Workings under way, one to a row."""

    states: Tensor  # (rows, operands, width)
    values: Tensor  # (rows, operands), and 0 where there is none
    uses: Tensor  # (rows, operands)
    aim: Tensor  # (rows, width): the question, and the steps so far

    def rows(self, kept: Tensor) -> "BeamState":
        return BeamState(*(part[kept] for part in self))


class Voter(nn.Module):
    """Scores every next step: two operands, an operator, and whether its result is the answer."""

    def __init__(self, names: Names, width: int, dropout: float) -> None:
        super().__init__()
        self.kinds, self.operators = names.kinds, names.operators
        self.dropout = nn.Dropout(dropout)
        self.operand = nn.Linear(2 * width, width)
        self.kind, self.used = nn.Embedding(len(self.kinds), width), nn.Embedding(_USES, width)
        self.question = nn.Linear(2 * width, width)
        self.attend = nn.TransformerEncoderLayer(
            width, 4, width, 0.0, "gelu", batch_first=True, norm_first=True
        )
        self.norm = nn.LayerNorm(width)
        self.sides = nn.Linear(width, 2 * width)
        self.toward = nn.Linear(width, width // 2)
        self.verdict = nn.Linear(width // 2, 2 * len(self.operators))
        self.neatness = nn.Parameter(torch.zeros(3, 2))
        self.abstain = nn.Linear(width, 1)
        self.operator = nn.Embedding(len(self.operators), width)
        self.join = nn.Sequential(
            nn.Linear(4 * width, width), nn.GELU(), nn.Linear(width, width), nn.LayerNorm(width)
        )
        for table in (self.kind, self.used):
            nn.init.normal_(table.weight, std=0.3)

    def loss(
        self, batch: Batch, mentions: Tensor, workings: Sequence[Sequence[Operation]]
    ) -> Tensor:
        """The mean of −log p(working). Where there is none, the voter should abstain."""
        beam, device = self._start(batch, mentions), mentions.device
        rows = ([(*o[:2], self.operators.index(o.operator)) for o in w] for w in workings)
        steps = padded([np.array(row or [(0, 0, 0)]) for row in rows]).to(device)
        lengths = torch.tensor(list(map(len, workings)), device=device)
        fresh = beam.values.shape[1]  # results come after the longest row's operands
        own = torch.tensor([len(e.operands) for e in batch.problems], device=device)[:, None, None]
        steps[..., :2] += (steps[..., :2] >= own) * (fresh - own)
        total = mentions.new_zeros(())
        for number in range(steps.shape[1]):
            beam, chances, abstains = self._next(beam)
            left, right, operator = steps[:, number].T
            last = (lengths == number + 1).long()
            taken = chances[torch.arange(len(steps)), left, right, operator, last]
            total = total - torch.where(lengths > 0, taken, abstains).sum()
            going = lengths > number + 1
            beam, steps, lengths = beam.rows(going), steps[going], lengths[going]
            beam = self._work(beam, *steps[:, number].T)
        return total / len(workings)

    def votes(self, batch: Batch, mentions: Tensor) -> list[list[tuple[float, float]]]:
        """For each problem, the answer and the probability of every working above `FLOOR`."""
        beam, device = self._start(batch, mentions), mentions.device
        owners = torch.arange(len(mentions), device=device)
        scores = mentions.new_zeros(len(mentions))
        found: list[list[tuple[float, float]]] = [[] for _ in batch.problems]
        for _ in range(MOST_STEPS):
            beam, chances, _abstains = self._next(beam)
            chances = chances + scores[:, None, None, None, None]
            row, left, right, operator, last = likely = (chances > math.log(FLOOR)).nonzero().T
            beam = self._work(beam.rows(row), left, right, operator)
            owners, scores, done = owners[row], chances[tuple(likely)], last == 1
            columns = owners[done], beam.values[done, -1], scores[done].exp()
            for owner, value, chance in zip(*(column.tolist() for column in columns), strict=True):
                found[owner].append((value, chance))
            beam, owners, scores = beam.rows(~done), owners[~done], scores[~done]
            if not len(owners):
                break
        return found

    def _start(self, batch: Batch, mentions: Tensor) -> BeamState:
        """An operand starts as its statement's subject and reference."""
        operands = [
            np.array([(o.value, self.kinds.index(o.kind), o.statement) for o in e.operands], float)
            for e in batch.problems
        ]
        values, kinds, statements = padded(operands).to(mentions.device).unbind(-1)
        pairs = self.dropout(mentions[:, :-1]).reshape(len(mentions), -1, 2 * mentions.shape[2])
        stated = pairs[torch.arange(len(pairs))[:, None], statements.long()]
        states = self.operand(stated) + self.kind(kinds.long())
        return BeamState(
            states, values, torch.zeros_like(kinds).long(), self.question(stated[:, 0])
        )

    def _next(self, beam: BeamState) -> tuple[BeamState, Tensor, Tensor]:
        """Log-probabilities of shape (rows, left, right, operators, 2), and of abstaining."""
        tokens = torch.cat([beam.aim[:, None], beam.states + self.used(beam.uses)], dim=1)
        absent = nn.functional.pad(beam.values <= 0, (1, 0))
        tokens = self.norm(self.attend(tokens, src_key_padding_mask=absent))
        aim, states = tokens[:, 0], tokens[:, 1:]
        one, other, left, right = self.sides(states).chunk(4, dim=-1)
        one = one + self.toward(aim)[:, None]
        pairs = torch.addcmul(one[:, :, None] + other[:, None], left[:, :, None], right[:, None])
        logits = self.verdict(pairs.relu()).unflatten(-1, (len(self.operators), 2))
        results = self._results(beam.values[:, :, None], beam.values[:, None])
        ragged = _is_ragged(results).long() + _is_ragged(1000 * results)
        logits = logits + nn.functional.one_hot(ragged, 3).float() @ self.neatness
        logits = logits.masked_fill(~self._allowed(beam.values, results)[..., None], _NEVER)
        chances = torch.cat([logits.flatten(1), self.abstain(aim)], dim=1).log_softmax(1)
        return (
            beam._replace(states=states, aim=aim),
            chances[:, :-1].view_as(logits),
            chances[:, -1],
        )

    def _work(self, beam: BeamState, left: Tensor, right: Tensor, operator: Tensor) -> BeamState:
        """Take one step in each row. Its result is a new operand."""
        rows = torch.arange(len(left))
        one, other = beam.states[rows, left], beam.states[rows, right]
        state = self.join(torch.cat([one, other, one * other, self.operator(operator)], dim=-1))
        value = self._results(beam.values[rows, left], beam.values[rows, right])[rows, operator]
        uses = nn.functional.pad(beam.uses, (0, 1))
        uses[rows, left] += 1
        uses[rows, right] += 1
        return BeamState(
            torch.cat([beam.states, state[:, None]], dim=1),
            torch.cat([beam.values, value[:, None]], dim=1),
            uses.clamp(max=_USES - 1),
            beam.aim,
        )

    def _results(self, left: Tensor, right: Tensor) -> Tensor:
        """What each operator gives, along a new last axis."""
        return torch.stack([_APPLY[operator](left, right) for operator in self.operators], dim=-1)

    def _allowed(self, values: Tensor, results: Tensor) -> Tensor:
        """A result is above zero, and operands that commute are taken in order."""
        present = values > 0
        allowed = (present[:, :, None] & present[:, None])[..., None] & (results > 0)
        allowed &= results.isfinite()
        commuting = [at for at, operator in enumerate(self.operators) if operator in COMMUTING]
        allowed[..., commuting] &= torch.ones_like(allowed[0, :, :, 0]).triu()[..., None]
        return allowed


def _is_ragged(values: Tensor) -> Tensor:
    return (values - values.round()).abs() > 1e-6
