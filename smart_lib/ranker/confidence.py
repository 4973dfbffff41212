"""Searching with the ranker's scores, and the chance that each answer found is right."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from smart_lib.parsing.outline import Outline
from smart_lib.parsing.ranking import Ranking, Votes, Weight, best_readings, ranking_of, weighed
from smart_lib.parsing.search import Search
from smart_lib.ranker.traces import Table

EFFORT = 800  # steps: a trained ranker needs fewer than the rules do
_DOUBT = 5.0
_TINY = 1e-4


@dataclass(frozen=True, slots=True)
class Calibration:
    """A logistic regression from an answer's weight in the search to its chance of being right.

    The default passes the probability through as it is.
    """

    coefficients: Sequence[float] = (0.0, 1.0, -1.0, 0.0, 0.0, 0.0)

    def __call__(self, weight: Weight) -> float:
        return _sigmoid(float(np.dot(self.coefficients, _inputs(weight))))

    @classmethod
    def fitted(cls, weights: Sequence[Weight], right: Sequence[bool]) -> "Calibration":
        """Fit by Newton's method, drawn towards the default so that a few examples do no harm."""
        start = np.array(cls().coefficients)
        inputs = np.array([_inputs(weight) for weight in weights]).reshape(-1, len(start))
        # A bound on the curvature, so that steps never overshoot.
        bound = inputs.T @ inputs / 4 + np.eye(len(start))
        coefficients = start
        for _ in range(500):
            errors = 1 / (1 + np.exp(-inputs @ coefficients)) - np.array(right)
            gradient = inputs.T @ errors + coefficients - start
            coefficients = coefficients - np.linalg.solve(bound, gradient)
        return cls(tuple(coefficients.round(4).tolist()))


def rank(outline: Outline, table: Table, calibration: Calibration, top: int) -> Ranking:
    """The best answers to one outline."""
    search = Search(outline, table.scores(outline), EFFORT)
    return ranking_of(search, top, _DOUBT, calibration, _votes(table))


def best_answer(outline: Outline, table: Table) -> tuple[float, Weight] | None:
    """The likeliest answer to one outline, with its weight."""
    search, votes = Search(outline, table.scores(outline), EFFORT), _votes(table)
    pools = weighed(best_readings(search, votes=votes), votes)
    return (pools[0][0].answer, pools[0][1]) if pools else None


def _votes(table: Table) -> Votes:
    return Votes([(vote.answer, vote.chance) for vote in table.votes])


def _inputs(weight: Weight) -> tuple[float, ...]:
    """The answer's probability and its vote, their complements, and its rivals' share."""
    probability, vote = weight.probability, weight.vote
    parts = (probability, 1 - probability, 1 - weight.share, vote, 1 - vote)
    return (1.0, *(math.log(max(part, 0) + _TINY) for part in parts))


def _sigmoid(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))
