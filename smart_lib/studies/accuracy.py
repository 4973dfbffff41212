"""A packaged model's accuracy on a whole set."""

from typing import Any

from smart_lib import models
from smart_lib.data import splits
from smart_lib.evaluation import scoring, seen


def measure(model: str, set_name: str, parser: str | None = None) -> dict[str, Any]:
    """What `smart evaluate` would record."""
    solver, whole = models.load(model, parser=parser), splits.load(set_name)
    scores = scoring.evaluate(solver, seen.unseen(solver, whole))
    left_out = len(whole) - scores.accuracy.n
    options = {"parser": parser, "min_confidence": None, "limit": None, "left_out": left_out}
    return dict(scores=scores, manifest=solver.manifest, model=model, split=set_name, **options)
