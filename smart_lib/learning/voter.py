"""The voter: a second opinion on the answer, from arithmetic alone.

It works a problem a step at a time, joining two operands into a new one (after Jie et al. 2022).
It builds no graph, so it never answers. It only says which of the graphs' answers it expects.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from smart_lib.learning.story import Batch, padded
from smart_lib.learning.workings import KINDS, MOST_STEPS, OPERATORS, Step

FLOOR = 0.005  # a working less likely than this is not followed
_NEVER = -1e4
_USES = 3  # an operand has been used never, once, or more often


class Desk(NamedTuple):
    """Workings under way, one to a row."""

    states: Tensor  # (rows, operands, width)
    values: Tensor  # (rows, operands), and 0 where there is none
    uses: Tensor  # (rows, operands)
    aim: Tensor  # (rows, width): the question, and the steps so far

    def rows(self, kept: Tensor) -> "Desk":
        return Desk(*(part[kept] for part in self))


class Voter(nn.Module):
    """Scores every next step: two operands, an operator, and whether its result is the answer."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.operand = nn.Linear(2 * width, width)
        self.kind, self.used = nn.Embedding(len(KINDS), width), nn.Embedding(_USES, width)
        self.question = nn.Linear(2 * width, width)
        self.attend = nn.TransformerEncoderLayer(
            width, 4, width, 0.0, "gelu", batch_first=True, norm_first=True
        )
        self.norm = nn.LayerNorm(width)
        self.sides = nn.Linear(width, 2 * width)
        self.toward = nn.Linear(width, width // 2)
        self.verdict = nn.Linear(width // 2, 2 * len(OPERATORS))
        self.neatness = nn.Parameter(torch.zeros(3, 2))
        self.abstain = nn.Linear(width, 1)
        self.operator = nn.Embedding(len(OPERATORS), width)
        self.join = nn.Sequential(
            nn.Linear(4 * width, width), nn.GELU(), nn.Linear(width, width), nn.LayerNorm(width)
        )
        for table in (self.kind, self.used):
            nn.init.normal_(table.weight, std=0.3)

    def loss(self, batch: Batch, mentions: Tensor, workings: Sequence[Sequence[Step]]) -> Tensor:
        """The mean of −log p(working). Where there is none, the voter should abstain."""
        desk, device = self._desk(batch, mentions), mentions.device
        steps = padded([np.array(w or [Step(0, 0, 0)]) for w in workings]).to(device)
        lengths = torch.tensor(list(map(len, workings)), device=device)
        fresh = desk.values.shape[1]  # results come after the longest row's operands
        own = torch.tensor([len(e.operands) for e in batch.problems], device=device)[:, None, None]
        steps[..., :2] += (steps[..., :2] >= own) * (fresh - own)
        total = mentions.new_zeros(())
        for number in range(steps.shape[1]):
            desk, chances, abstains = self._next(desk)
            left, right, operator = steps[:, number].T
            last = (lengths == number + 1).long()
            taken = chances[torch.arange(len(steps)), left, right, operator, last]
            total = total - torch.where(lengths > 0, taken, abstains).sum()
            going = lengths > number + 1
            desk, steps, lengths = desk.rows(going), steps[going], lengths[going]
            desk = self._work(desk, *steps[:, number].T)
        return total / len(workings)

    def votes(self, batch: Batch, mentions: Tensor) -> list[list[tuple[float, float]]]:
        """For each problem, the answer and the probability of every working above `FLOOR`."""
        desk, device = self._desk(batch, mentions), mentions.device
        owners = torch.arange(len(mentions), device=device)
        scores = mentions.new_zeros(len(mentions))
        found: list[list[tuple[float, float]]] = [[] for _ in batch.problems]
        for _ in range(MOST_STEPS):
            desk, chances, _abstains = self._next(desk)
            chances = chances + scores[:, None, None, None, None]
            row, left, right, operator, last = likely = (chances > math.log(FLOOR)).nonzero().T
            desk = self._work(desk.rows(row), left, right, operator)
            owners, scores, done = owners[row], chances[tuple(likely)], last == 1
            columns = owners[done], desk.values[done, -1], scores[done].exp()
            for owner, value, chance in zip(*(column.tolist() for column in columns), strict=True):
                found[owner].append((value, chance))
            desk, owners, scores = desk.rows(~done), owners[~done], scores[~done]
            if not len(owners):
                break
        return found

    def _desk(self, batch: Batch, mentions: Tensor) -> Desk:
        """An operand starts as its statement's subject and reference."""
        operands = [
            np.array([(o.value, KINDS.index(o.kind), o.statement) for o in e.operands], float)
            for e in batch.problems
        ]
        values, kinds, statements = padded(operands).to(mentions.device).unbind(-1)
        pairs = self.dropout(mentions[:, :-1]).reshape(len(mentions), -1, 2 * mentions.shape[2])
        stated = pairs[torch.arange(len(pairs))[:, None], statements.long()]
        states = self.operand(stated) + self.kind(kinds.long())
        return Desk(states, values, torch.zeros_like(kinds).long(), self.question(stated[:, 0]))

    def _next(self, desk: Desk) -> tuple[Desk, Tensor, Tensor]:
        """Log-probabilities of shape (rows, left, right, operators, 2), and of abstaining."""
        tokens = torch.cat([desk.aim[:, None], desk.states + self.used(desk.uses)], dim=1)
        absent = nn.functional.pad(desk.values <= 0, (1, 0))
        tokens = self.norm(self.attend(tokens, src_key_padding_mask=absent))
        aim, states = tokens[:, 0], tokens[:, 1:]
        one, other, left, right = self.sides(states).chunk(4, dim=-1)
        one = one + self.toward(aim)[:, None]
        pairs = torch.addcmul(one[:, :, None] + other[:, None], left[:, :, None], right[:, None])
        logits = self.verdict(pairs.relu()).unflatten(-1, (len(OPERATORS), 2))
        results = _results(desk.values[:, :, None], desk.values[:, None])
        ragged = _is_ragged(results).long() + _is_ragged(1000 * results)
        logits = logits + nn.functional.one_hot(ragged, 3).float() @ self.neatness
        logits = logits.masked_fill(~_allowed(desk.values, results)[..., None], _NEVER)
        chances = torch.cat([logits.flatten(1), self.abstain(aim)], dim=1).log_softmax(1)
        return (
            desk._replace(states=states, aim=aim),
            chances[:, :-1].view_as(logits),
            chances[:, -1],
        )

    def _work(self, desk: Desk, left: Tensor, right: Tensor, operator: Tensor) -> Desk:
        """Take one step in each row. Its result is a new operand."""
        rows = torch.arange(len(left))
        one, other = desk.states[rows, left], desk.states[rows, right]
        state = self.join(torch.cat([one, other, one * other, self.operator(operator)], dim=-1))
        value = _results(desk.values[rows, left], desk.values[rows, right])[rows, operator]
        uses = nn.functional.pad(desk.uses, (0, 1))
        uses[rows, left] += 1
        uses[rows, right] += 1
        return Desk(
            torch.cat([desk.states, state[:, None]], dim=1),
            torch.cat([desk.values, value[:, None]], dim=1),
            uses.clamp(max=_USES - 1),
            desk.aim,
        )


def _results(left: Tensor, right: Tensor) -> Tensor:
    """What each of `OPERATORS` gives, along a new last axis."""
    return torch.stack([left + right, left * right, left - right, left / right], dim=-1)


def _is_ragged(values: Tensor) -> Tensor:
    return (values - values.round()).abs() > 1e-6


def _allowed(values: Tensor, results: Tensor) -> Tensor:
    """A result is above zero, and operands that commute are taken in order."""
    present = values > 0
    allowed = (present[:, :, None] & present[:, None])[..., None] & (results > 0)
    allowed &= results.isfinite()
    allowed[..., :2] &= torch.ones_like(allowed[0, :, :, 0]).triu()[..., None]
    return allowed
