"""Searching with the ranker's scores, and the chance that each answer found is right."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from smart_lib.learning.traces import Table
from smart_lib.parsing.outline import Outline
from smart_lib.parsing.ranking import Ranking, Weight, best_readings, ranking_of, weighed
from smart_lib.parsing.search import Search

_DOUBT = 5.0
_TINY = 1e-4


@dataclass(frozen=True, slots=True)
class Calibration:
    """A logistic regression from an answer's weight in the search to its chance of being right.

    The default passes the weight through as it is.
    """

    coefficients: Sequence[float] = (0.0, 1.0, -1.0, 0.0)

    def __call__(self, weight: Weight) -> float:
        return _sigmoid(float(np.dot(self.coefficients, _inputs(weight))))

    @classmethod
    def fitted(cls, weights: Sequence[Weight], right: Sequence[bool]) -> "Calibration":
        """Fit by Newton's method, drawn towards the default so that a few examples do no harm."""
        start = np.array(cls().coefficients)
        inputs = np.array([_inputs(weight) for weight in weights]).reshape(-1, len(start))
        bound = inputs.T @ inputs / 4 + np.eye(
            len(start)
        )  # on the curvature: steps never overshoot
        coefficients = start
        for _ in range(500):
            errors = 1 / (1 + np.exp(-inputs @ coefficients)) - np.array(right)
            gradient = inputs.T @ errors + coefficients - start
            coefficients = coefficients - np.linalg.solve(bound, gradient)
        return cls(tuple(coefficients.round(4).tolist()))


def rank(outline: Outline, table: Table, calibration: Calibration, top: int) -> Ranking:
    """The best answers to one outline."""
    return ranking_of(Search(outline, table.scores(outline)), top, _DOUBT, calibration)


def best_answer(outline: Outline, table: Table) -> tuple[float, Weight] | None:
    """The likeliest answer to one outline, with its weight."""
    pools = weighed(best_readings(Search(outline, table.scores(outline))))
    return (pools[0][0].answer, pools[0][1]) if pools else None


def _inputs(weight: Weight) -> tuple[float, ...]:
    """The answer's probability, its complement, and the share that rival answers hold."""
    parts = (weight.probability, 1 - weight.probability, 1 - weight.share)
    return (1.0, *(math.log(max(part, 0) + _TINY) for part in parts))


def _sigmoid(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))
