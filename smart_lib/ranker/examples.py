"""Training problems, what the searches have found in them, and how that is kept on disk."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
import torch

from smart_lib.data.problems import Problem
from smart_lib.neural.weights import read_tensors, write_tensors
from smart_lib.parsing import initial, refusals
from smart_lib.parsing.outline import Outline
from smart_lib.parsing.scope import Grammar
from smart_lib.ranker.evidence import Evidence, evidence_of
from smart_lib.ranker.names import Names
from smart_lib.ranker.operations import (
    Arithmetic,
    Operation,
    Vote,
    arithmetic_of,
    ending_for,
    guessed,
)
from smart_lib.ranker.traces import Trace
from smart_lib.text.reader import OverLimit, Unreadable, read

_ARRAYS = [part.name for part in fields(Trace)][2:]


@dataclass(slots=True, eq=False)
class Example:
    """A training problem, with what the last search of it found."""

    problem: Problem
    outline: Outline
    evidence: Evidence
    working: Arithmetic | None  # None while no way to its answer is known
    trace: Trace | None = None

    @classmethod
    def of(cls, problem: Problem, grammar: Grammar, names: Names) -> "Example | None":
        """None for a problem that is refused before any search."""
        try:
            passage = read(problem.text)
        except (Unreadable, OverLimit):
            return None
        if refusals.screen(passage, grammar):
            return None
        outline = initial.outline(passage, grammar)
        evidence, answer = evidence_of(outline, names), problem.answer
        if answer is None:
            return cls(problem, outline, evidence, Arithmetic())
        working = arithmetic_of(outline, evidence.operands, problem.equation, answer)
        if "voter" in grammar.sources:
            working = working or guessed(outline, evidence.operands, answer)
        elif not (working and names.fit(working)):
            working = Arithmetic()  # a voter that only votes learns from equations alone
        return cls(problem, outline, evidence, working)

    @property
    def solved(self) -> bool:
        return bool(self.trace and self.trace.right)

    @property
    def size(self) -> int:
        """Roughly what it costs in a batch."""
        return len(self.evidence.text) + 6 * len(self.evidence.marks)

    def adopt(self, votes: Sequence[Vote]) -> None:
        """With no working from an equation, learn the voter's likeliest that gives the answer."""
        for vote in sorted(votes, key=lambda vote: -vote.chance):
            if self.working is None and self.problem.answer is not None:
                ending = ending_for(self.outline, vote.value, self.problem.answer)
                self.working = vote.working if ending == vote.working.ending else None


def save_findings(file: Path, examples: Sequence[Example]) -> None:
    """Keep each example's trace and working, so that a resumed run need not search again."""
    traces = [example.trace for example in examples if example.trace]
    arrays = {
        name: torch.from_numpy(np.concatenate([getattr(trace, name) for trace in traces]))
        for name in _ARRAYS
        if traces
    }
    notes = [(_fingerprint(e), e.working, e.trace and _sizes(e.trace)) for e in examples]
    write_tensors(file, arrays, notes)


def restore_findings(file: Path, examples: Sequence[Example]) -> bool:
    """Take back what was kept, unless there is nothing or the problems are now read otherwise."""
    arrays, notes = read_tensors(file) if file.exists() else ({}, [])
    if not notes or [note[0] for note in notes] != list(map(_fingerprint, examples)):
        return False
    sizes = np.array([counts[2:] for *_, counts in notes if counts])
    columns = [
        np.split(arrays[name].numpy(), lengths.cumsum()[:-1])
        for name, lengths in zip(_ARRAYS, sizes.T, strict=False)
    ]
    rows = zip(*columns, strict=True)
    for example, (_, working, counts) in zip(examples, notes, strict=True):
        example.trace = counts and Trace(counts[0], counts[1], *next(rows))
        example.working = working and Arithmetic(
            tuple(map(Operation._make, working[0])), working[1]
        )
    return True


def _sizes(trace: Trace) -> list[int]:
    return [trace.right, trace.readings, *(len(getattr(trace, name)) for name in _ARRAYS)]


def _fingerprint(example: Example) -> str:
    return " ".join(str(operand.value) for operand in example.evidence.operands)
