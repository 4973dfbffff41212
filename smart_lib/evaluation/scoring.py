"""Answer accuracy, as the paper measures it, with 95% intervals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Any

from smart_lib.data.problems import TYPES, Problem
from smart_lib.evaluation import quoted
from smart_lib.evaluation.seen import refuse_if_seen
from smart_lib.result import Result
from smart_lib.solver import Solver

TOLERANCE = Fraction(1, 10_000)
_Z = 1.959964  # leaves 2.5% of the normal distribution in each tail


def is_right(answer: Fraction | None, gold: Fraction | None) -> bool:
    """Whether an answer is within 1e-4 of the gold value, and within 1% of one under 0.01.

    A refusal is wrong.
    """
    if answer is None or gold is None:
        return False
    return abs(answer - gold) <= min(TOLERANCE, abs(gold) / 100)


@dataclass(frozen=True, slots=True)
class Share:
    """So many out of `n`.

    >>> print(Share(81, 263))
    30.8% (25.5 to 36.6)
    """

    count: int
    n: int

    @property
    def percent(self) -> float:
        """The share in per cent, or 0 of nothing."""
        return 100 * self.count / self.n if self.n else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% score interval, in per cent."""
        if not self.n:
            return 0.0, 100.0
        centre, size = self.count + _Z**2 / 2, self.n + _Z**2
        spread = _Z * sqrt(self.count * (self.n - self.count) / self.n + _Z**2 / 4)
        return max(0.0, 100 * (centre - spread) / size), min(100.0, 100 * (centre + spread) / size)

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.percent:.1f}% ({low:.1f} to {high:.1f})"


@dataclass(frozen=True, slots=True)
class Prediction:
    """What became of one problem. It holds no text, so it may be published."""

    id: str
    type: str | None
    status: str
    answer: Fraction | None
    confidence: float | None
    right: bool
    source: str | None = None  # what proposed its graph: "grammar", "frames" or "voter"


@dataclass(frozen=True, slots=True)
class Scorecard:
    """The predictions for a set of problems, and what they add up to."""

    predictions: tuple[Prediction, ...]

    @property
    def accuracy(self) -> Share:
        """Right answers among all the problems."""
        return Share(sum(p.right for p in self.predictions), len(self.predictions))

    @property
    def answered(self) -> Share:
        """Problems that were not refused."""
        return Share(sum(p.answer is not None for p in self.predictions), len(self.predictions))

    @property
    def precision(self) -> Share:
        """Right answers among those given."""
        return Share(self.accuracy.count, self.answered.count)

    @property
    def by_type(self) -> dict[str, Share]:
        """Accuracy on "all", then on each type that occurs, in the paper's order."""
        found = {p.type for p in self.predictions if p.type}
        kinds = [kind for kind in TYPES if kind in found] + sorted(found - set(TYPES))
        return {"all": self.accuracy} | {
            kind: Scorecard(tuple(p for p in self.predictions if p.type == kind)).accuracy
            for kind in kinds
        }

    @property
    def by_source(self) -> dict[str, Share]:
        """Right answers among those given, for each thing that proposed a graph."""
        return {
            source: Scorecard(tuple(p for p in self.predictions if p.source == source)).precision
            for source in sorted({p.source for p in self.predictions if p.source})
        }

    def table(self, set_name: str | None = None) -> list[dict[str, Any]]:
        """One row a type. For a test set, the paper's figure has a column of its own."""
        theirs = quoted.ACCURACY.get(set_name or "", {}).get("SMART")
        return [
            {
                "type": kind,
                "n": share.n,
                "right": share.count,
                "measured %": round(share.percent, 1),
                "95% interval": "{:.1f} to {:.1f}".format(*share.interval),
            }
            | ({"paper % (quoted)": theirs.get(kind)} if theirs else {})
            for kind, share in self.by_type.items()
        ]


def score(problems: Iterable[Problem], outcomes: Iterable[Result | Fraction | None]) -> Scorecard:
    """Mark a result, or a bare answer, for each problem in turn."""
    return Scorecard(tuple(_mark(*pair) for pair in zip(problems, outcomes, strict=True)))


def _mark(problem: Problem, outcome: Result | Fraction | None) -> Prediction:
    if not isinstance(outcome, Result):
        outcome = Result("", "", "unsolved" if outcome is None else "solved", answer=outcome)
    found = outcome.status, outcome.answer, outcome.confidence
    right = is_right(outcome.answer, problem.answer)
    source = outcome.graph.source if outcome.graph and outcome.answer is not None else None
    return Prediction(problem.id, problem.type, *found, right, source)


def predict(
    model: Solver, problems: Sequence[Problem], *, min_confidence: float | None = None
) -> Iterator[Result]:
    """Solve problems that the model has not seen, from their raw text alone."""
    refuse_if_seen(model, problems)
    return model.solve_many((problem.text for problem in problems), min_confidence=min_confidence)


def evaluate(
    model: Solver, problems: Sequence[Problem], *, min_confidence: float | None = None
) -> Scorecard:
    """`predict`, then `score`."""
    return score(problems, predict(model, problems, min_confidence=min_confidence))
