"""The voter: a second opinion on the answer, from arithmetic alone.

It works a problem a step at a time, joining two operands into a new one (after Jie et al. 2022).
Its votes say which of the graphs' answers it expects. Where a model's grammar lets it propose,
`voted` turns its steps into a graph of their own.

`open` and `advance` are traced for `small`, so no Python number in them may come from a tensor.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from smart_lib.ranker.arrays import padded
from smart_lib.ranker.mentions import Batch
from smart_lib.ranker.names import Names
from smart_lib.ranker.operations import COMMUTING, MOST_STEPS, Arithmetic

FLOOR = 0.005  # a working less likely than this is not followed
_NEVER = -1e4
_BARRED = -100.0  # a step less likely than this is not allowed, and teaches nothing
_APPLY: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "+": torch.add, "*": torch.mul, "-": torch.sub, "/": torch.div, "remainder": torch.fmod,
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


class Poll(NamedTuple):
    """The workings that are still followed, and the votes of those that have ended."""

    beam: BeamState
    owners: Tensor  # (rows,): the problem that each row works
    scores: Tensor  # (rows,)
    paths: Tensor  # (rows, MOST_STEPS, 4)
    votes: tuple[Tensor, ...]  # owners, results, scores and paths, as in `arrays.Outputs`


class Voter(nn.Module):
    """Scores every next step: two operands, an operator, and whether its result is the answer."""

    def __init__(self, names: Names, inputs: int, width: int, dropout: float) -> None:
        super().__init__()
        self.kinds, self.operators, self.endings = names.kinds, names.operators, names.endings
        # An operand with no statement of its own is known by the characters where it stands.
        self.place = nn.Linear(inputs, width) if "named" in self.kinds else None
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
        self.verdict = nn.Linear(width // 2, len(self.endings) * len(self.operators))
        self.neatness = nn.Parameter(torch.zeros(3, len(self.endings)))
        self.abstain = nn.Linear(width, 1)
        self.operator = nn.Embedding(len(self.operators), width)
        self.join = nn.Sequential(
            nn.Linear(4 * width, width), nn.GELU(), nn.Linear(width, width), nn.LayerNorm(width)
        )
        for table in (self.kind, self.used):
            nn.init.normal_(table.weight, std=0.3)

    def loss(self, batch: Batch, mentions: Tensor, workings: Sequence[Arithmetic | None]) -> Tensor:
        """The mean of −log p(working). One with no steps is to abstain, and None is unknown."""
        beam, device = self._start(batch, mentions), mentions.device
        taught = [self._rows(working or Arithmetic()) for working in workings]
        steps = torch.from_numpy(padded([np.array(r or [(0, 0, 0, 0)]) for r in taught])).to(device)
        lengths = torch.tensor(list(map(len, taught)), device=device)
        fresh = beam.values.shape[1]  # results come after the longest row's operands
        own = batch.sizes[:, 2, None, None]
        steps[..., :2] += (steps[..., :2] >= own) * (fresh - own)
        going = torch.tensor([working is not None for working in workings], device=device)
        beam, steps, lengths = beam.rows(going), steps[going], lengths[going]
        total = 0 * mentions.sum()
        for number in range(steps.shape[1] if len(steps) else 0):
            beam, chances, abstains = self._next(beam)
            taken = chances[torch.arange(len(steps)), *steps[:, number].T]
            total = total - torch.where(lengths > 0, taken.clamp(min=_BARRED), abstains).sum()
            going = lengths > number + 1
            beam, steps, lengths = beam.rows(going), steps[going], lengths[going]
            beam = self._work(beam, *steps[:, number, :3].T)
        return total / len(workings)

    def open(self, batch: Batch, mentions: Tensor) -> Poll:
        """One working with no steps for each problem."""
        beam = self._start(batch, mentions)
        owners = torch.arange(mentions.shape[0], device=mentions.device)
        scores = mentions.new_zeros(mentions.shape[0])
        paths = owners.new_full((mentions.shape[0], MOST_STEPS, 4), -1)
        votes = tuple(column[:0] for column in (owners, beam.values[:, 0], scores, paths))
        return Poll(beam, owners, scores, paths, votes)

    def advance(self, poll: Poll, floor: float = FLOOR) -> Poll:
        """Take every next step that leaves a working likelier than `floor`."""
        beam, chances, _abstains = self._next(poll.beam)
        chances = chances + poll.scores[:, None, None, None, None]
        likely = (chances > math.log(floor)).nonzero()
        row, left, right, operator, ending = likely.unbind(1)
        beam = self._work(beam.rows(row), left, right, operator)
        owners, scores = poll.owners[row], chances[row, left, right, operator, ending]
        paths = torch.cat([poll.paths[row][:, 1:], likely[:, None, 1:]], dim=1)
        done, going = (ending > 0).nonzero()[:, 0], (ending == 0).nonzero()[:, 0]
        cast = zip(poll.votes, (owners, beam.values[:, -1], scores, paths), strict=True)
        votes = tuple(torch.cat([before, now[done]]) for before, now in cast)
        return Poll(beam.rows(going), owners[going], scores[going], paths[going], votes)

    def _rows(self, working: Arithmetic) -> list[tuple[int, int, int, int]]:
        """Each step as a left and a right operand, an operator and an ending."""
        endings = [0] * (len(working.steps) - 1) + [self.endings.index(working.ending)]
        steps = zip(working.steps, endings, strict=False)
        return [(a, b, self.operators.index(operator), end) for (a, b, operator), end in steps]

    def _start(self, batch: Batch, mentions: Tensor) -> BeamState:
        """An operand starts as its statement's subject and reference."""
        kinds, statements, starts, ends = batch.operands.unbind(-1)
        count, _, width = mentions.shape
        problems = torch.arange(count)[:, None]
        pairs = self.dropout(mentions[:, :-1]).reshape(count, -1, 2 * width)
        stated = pairs[problems, statements]
        states = self.operand(stated) + self.kind(kinds)
        if self.place:
            edges = batch.states[problems, starts] + batch.states[problems, ends - 1]
            states = states + self.place(self.dropout(edges / 2))
        return BeamState(states, batch.values, 0 * kinds, self.question(stated[:, 0]))

    def _next(self, beam: BeamState) -> tuple[BeamState, Tensor, Tensor]:
        """Log-probabilities of shape (rows, left, right, operators, endings), and of abstaining."""
        tokens = torch.cat([beam.aim[:, None], beam.states + self.used(beam.uses)], dim=1)
        absent = nn.functional.pad(beam.values == 0, (1, 0))
        tokens = self.norm(self.attend(tokens, src_key_padding_mask=absent))
        aim, states = tokens[:, 0], tokens[:, 1:]
        one, other, left, right = self.sides(states).chunk(4, dim=-1)
        one = one + self.toward(aim)[:, None]
        present = beam.values != 0
        row, i, j = (present[:, :, None] & present[:, None]).nonzero().unbind(1)  # few of all pairs
        mine, theirs = (row * present.shape[1] + index for index in (i, j))
        one, left = (side.flatten(0, 1).index_select(0, mine) for side in (one, left))
        other, right = (side.flatten(0, 1).index_select(0, theirs) for side in (other, right))
        logits = self.verdict(torch.addcmul(one + other, left, right).relu())
        results = self._results(beam.values[row, i], beam.values[row, j])
        ragged = _is_ragged(results).long() + _is_ragged(1000 * results)
        neatness = nn.functional.one_hot(ragged, 3).float() @ self.neatness
        allowed = self._allowed(beam.values, row, i, j, results)
        logits = (logits.view_as(neatness) + neatness).masked_fill(~allowed, _NEVER)
        shape = (*present.shape, present.shape[1], *logits.shape[1:])
        logits = logits.new_full(shape, _NEVER).index_put((row, i, j), logits)
        chances = torch.cat([logits.flatten(1), self.abstain(aim)], dim=1).log_softmax(1)
        return beam._replace(states=states, aim=aim), chances[:, :-1].view(shape), chances[:, -1]

    def _work(self, beam: BeamState, left: Tensor, right: Tensor, operator: Tensor) -> BeamState:
        """Take one step in each row. Its result is a new operand."""
        rows = torch.arange(left.shape[0])
        one, other = beam.states[rows, left], beam.states[rows, right]
        state = self.join(torch.cat([one, other, one * other, self.operator(operator)], dim=-1))
        value = self._results(beam.values[rows, left], beam.values[rows, right])[rows, operator]
        places = torch.arange(beam.uses.shape[1] + 1, device=left.device)
        uses = nn.functional.pad(beam.uses, (0, 1))
        uses = uses + (places == left[:, None]).long() + (places == right[:, None]).long()
        return BeamState(
            torch.cat([beam.states, state[:, None]], dim=1),
            torch.cat([beam.values, value[:, None]], dim=1),
            uses.clamp(max=_USES - 1),
            beam.aim,
        )

    def _results(self, left: Tensor, right: Tensor) -> Tensor:
        """What each operator gives, along a new last axis."""
        return torch.stack([_APPLY[operator](left, right) for operator in self.operators], dim=-1)

    def _allowed(
        self, values: Tensor, row: Tensor, i: Tensor, j: Tensor, results: Tensor
    ) -> Tensor:
        """Which operators and endings each pair may take.

        A result is above zero unless a number of the text is not, and operands that commute are
        taken in order. Only a fraction is rounded, and only a difference is zero.
        """
        left, right = values[row, i], values[row, j]
        divides = ~(_is_ragged(left) | _is_ragged(right)) & (left > right)
        suits = dict.fromkeys(COMMUTING, i <= j) | {"remainder": divides}
        fits = torch.stack([suits.get(name, i >= 0) for name in self.operators], dim=-1)
        signed = (values < 0).any(dim=1)[row, None]
        sound = fits & results.isfinite() & (torch.where(signed, results.abs(), results) > 1e-12)
        minus = torch.tensor([name == "-" for name in self.operators], device=results.device)
        endings = {
            "up": sound & _is_ragged(results),
            "down": sound & _is_ragged(results) & (results > 1),
            "zero": minus & (results.abs() <= 1e-12) & (i != j)[:, None],
        }
        return torch.stack([endings.get(name, sound) for name in self.endings], dim=-1)


def _is_ragged(values: Tensor) -> Tensor:
    return (values - values.round()).abs() > 1e-6
