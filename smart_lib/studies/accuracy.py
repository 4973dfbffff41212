"""A packaged model's accuracy on a whole set."""

from typing import Any

from smart_lib import models
from smart_lib.data import splits
from smart_lib.evaluation import scoring, seen


def measure(model: str, set_name: str, parser: str | None = None) -> dict[str, Any]:
    """What `smart evaluate` would record."""
    solver = models.load(model, parser=parser)
    scores = scoring.evaluate(solver, seen.unseen(solver, splits.load(set_name)))
    options = {"parser": parser, "min_confidence": None, "limit": None}
    return dict(scores=scores, manifest=solver.manifest, model=model, split=set_name, **options)
