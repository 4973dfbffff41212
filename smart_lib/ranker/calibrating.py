"""Fitting a ranker's confidence to problems that it has not seen, and choosing its threshold."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from smart_lib.neural.gold import agrees
from smart_lib.neural.running import Workers, report
from smart_lib.parsing.scope import Grammar
from smart_lib.ranker import confidence, pooling
from smart_lib.ranker.confidence import Calibration
from smart_lib.ranker.examples import Example
from smart_lib.ranker.network import Ranker
from smart_lib.ranker.pooling import Pool

PRECISION = 0.93  # what `general` aims for. `plus` has no threshold: there a refusal is wrong


def calibrate(
    ranker: Ranker, grammar: Grammar, examples: Sequence[Example], pool: Workers, refuses: bool
) -> dict[str, Any]:
    """The `calibration` and `threshold` of a manifest."""
    fitting = _of_pool if len(grammar.sources) > 1 else _of_grammar
    calibration, chances = fitting(ranker, examples, pool)
    threshold = threshold_for(chances, PRECISION) if refuses else 0.0
    report(f"Held out: about {sum(chances):.0f} of {len(examples)} right")
    return {"calibration": calibration, "threshold": threshold}


def threshold_for(chances: Sequence[float], precision: float) -> float:
    """The lowest confidence to answer at, so that the answers are expected to be this precise.

    >>> threshold_for([0.2, 0.7, 1.0, 0.5, 1.0], 0.85)
    0.7
    """
    falling = np.sort([1.0, *chances])[::-1]
    enough = falling[1:].cumsum() >= precision * np.arange(1, len(falling))
    return round(float(falling[enough.sum()]), 3)


def _of_grammar(
    ranker: Ranker, examples: Sequence[Example], workers: Workers
) -> tuple[Any, list[float]]:
    tables = ranker.tables([example.evidence for example in examples])
    answers = workers.map(confidence.best_answer, [e.outline for e in examples], tables)
    found = [(e.problem, *a) for e, a in zip(examples, answers, strict=True) if a]
    supports = [weight for *_, weight in found]
    fitted = Calibration.fitted(supports, [agrees(x, problem.answer) for problem, x, _ in found])
    return fitted.coefficients, list(map(fitted, supports))


def _of_pool(
    ranker: Ranker, examples: Sequence[Example], workers: Workers
) -> tuple[Any, list[float]]:
    tables = ranker.tables([example.evidence for example in examples])
    proposed = workers.map(pooling.contenders_of, [e.outline for e in examples], tables)
    found = [(e, own) for e, (own, why) in zip(examples, proposed, strict=True) if own and not why]
    right = [
        next((at for at, c in enumerate(own) if agrees(c.answer, e.problem.answer)), None)
        for e, own in found
    ]
    fitted = Pool.fitted([pooling.signs_of(own, e.outline) for e, own in found], right)
    return fitted.weights, [max(fitted.chances(own, e.outline)) for e, own in found]
