"""What goes into the networks and what comes out, as NumPy arrays, whatever runs them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from smart_lib.ranker.evidence import Evidence
from smart_lib.ranker.names import Names
from smart_lib.ranker.operations import Arithmetic, Operation, Vote
from smart_lib.ranker.traces import Table

_BATCH = 32


class Inputs(NamedTuple):
    """The evidence of several problems, filled out with zeros."""

    spans: NDArray[np.int64]  # (problems, mentions, SPANS, 2)
    marks: NDArray[np.float32]  # (problems, mentions, marks)
    pairs: NDArray[np.float32]  # (problems, mentions, mentions, pair marks)
    values: NDArray[np.float64]  # (problems, operands)
    operands: NDArray[np.int64]  # (problems, operands, 4): kind, statement, start and end
    sizes: NDArray[np.int64]  # (problems, 3): how many characters, mentions and operands

    @classmethod
    def of(cls, problems: Sequence[Evidence], names: Names) -> "Inputs":
        own = [
            (
                e.spans,
                e.marks,
                e.pairs,
                np.array([o.value for o in e.operands], float),
                np.array([(names.kinds.index(o.kind), o.statement, *o.span) for o in e.operands]),
                np.array([len(e.text), len(e.marks), len(e.operands)]),
            )
            for e in problems
        ]
        arrays: list[Any] = list(map(padded, zip(*own, strict=True)))
        # NumPy's own integer has 32 bits in a browser.
        return cls(*(a.astype(np.int64) if a.dtype.kind == "i" else a for a in arrays))


class Outputs(NamedTuple):
    """What the ranker and the voter make of them."""

    logits: NDArray[np.float32]  # (pairs of mentions, features), a problem after another
    trust: NDArray[np.float32]  # (features,)
    owners: NDArray[np.int64]  # (votes,): the problem that each vote is on
    results: NDArray[np.float64]  # (votes,)
    scores: NDArray[np.float32]  # (votes,): log-probabilities
    paths: NDArray[np.int64]  # (votes, MOST_STEPS, 4), where steps of -1 come before the first


def tables_of(
    problems: Sequence[Evidence], names: Names, judge: Callable[[list[Evidence]], Outputs]
) -> list[Table]:
    """The table of each problem, from one call of `judge` for each batch of like lengths."""
    found: dict[int, Table] = {}
    order = sorted(range(len(problems)), key=lambda i: len(problems[i].text))
    for at in range(0, len(order), _BATCH):
        batch = [problems[i] for i in order[at : at + _BATCH]]
        found.update(zip(order[at : at + _BATCH], _tables(batch, names, judge(batch)), strict=True))
    return [found[i] for i in range(len(problems))]


def padded(arrays: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """Arrays of one rank as one, filled out with zeros."""
    shape = np.max([array.shape for array in arrays], axis=0)
    stacked = np.zeros((len(arrays), *shape), arrays[0].dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return stacked


def _tables(batch: Sequence[Evidence], names: Names, outputs: Outputs) -> list[Table]:
    votes: list[list[Vote]] = [[] for _ in batch]
    fresh = max(len(evidence.operands) for evidence in batch)
    columns = outputs.owners, outputs.results, np.exp(outputs.scores), outputs.paths
    for owner, result, chance, path in zip(*(c.tolist() for c in columns), strict=True):
        working = _arithmetic(path, names, len(batch[owner].operands), fresh)
        votes[owner].append(Vote(result, chance, working))
    counts, trust = [len(evidence.marks) for evidence in batch], outputs.trust.tolist()
    logits = np.split(outputs.logits, np.cumsum(np.square(counts))[:-1])
    return [
        Table(scored.reshape(n, n, -1), names, trust, voted)
        for n, scored, voted in zip(counts, logits, votes, strict=True)
    ]


def _arithmetic(path: Sequence[Sequence[int]], names: Names, own: int, fresh: int) -> Arithmetic:
    """The working of a problem whose `own` operands were padded to `fresh`."""

    def unpadded(operand: int) -> int:
        return operand - (fresh - own) * (operand >= fresh)

    steps = (
        Operation(unpadded(left), unpadded(right), names.operators[operator])
        for left, right, operator, _ in path
        if operator >= 0
    )
    ending: Any = names.endings[path[-1][-1]]
    return Arithmetic(tuple(steps), ending)
