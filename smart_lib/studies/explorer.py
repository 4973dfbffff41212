"""Solves again the recorded problems that the explorer opens, and keeps their graphs."""

import random
import warnings
from dataclasses import replace
from functools import lru_cache
from itertools import chain, zip_longest
from typing import Any

from smart_lib import models
from smart_lib.data import splits
from smart_lib.evaluation import kept
from smart_lib.evaluation.records import Record

ROWS = 100  # of a record that is not kept whole

_load = lru_cache(maxsize=1)(models.load)


def keep_graphs() -> dict[str, Any]:
    """Bring the graphs of each record up to date, and count them."""
    runs = sorted(filter(_can_be_rerun, kept.runs()), key=lambda run: run.about["model"])
    for run in runs:
        if not kept.is_current(run):
            try:
                keep(run)
            except (ImportError, OSError, ValueError) as error:
                warnings.warn(f"No graphs were kept for {run.name}. {error}", stacklevel=1)
    return {"values": {"graphs": {run.name: len(kept.load(run)) for run in runs}}}


def keep(run: Record) -> None:
    """Solve a record's `chosen` problems as it did."""
    problems, ids = {p.id: p for p in splits.load(run.about["split"])}, chosen(run)
    solver = _load(run.about["model"], parser=run.about.get("parser"))
    texts = (problems[id].text for id in ids)
    results = solver.solve_many(texts, min_confidence=run.about.get("min_confidence"))
    kept.save(run, (replace(result, id=id) for id, result in zip(ids, results, strict=True)))


def chosen(run: Record) -> list[str]:
    """All of the sample, and of the default model on CMATH. Otherwise each outcome in turn."""
    split, predictions = run.about["split"], list(run.scores.predictions)
    if split == "sample" or (split in kept.LICENSED and run.about["model"] == models.DEFAULT_MODEL):
        return [p.id for p in predictions]
    random.Random(0).shuffle(predictions)
    outcomes: dict[tuple[bool, bool], list[str]] = {}
    for p in predictions:
        outcomes.setdefault((p.right, p.answer is None), []).append(p.id)
    return list(filter(None, chain(*zip_longest(*outcomes.values()))))[:ROWS]


def _can_be_rerun(run: Record) -> bool:
    """Whether a packaged model made it, unchanged, on a set as it is."""
    packaged = run.about["model"] in models.MODELS and not run.values
    return packaged and run.about["split"] in splits.SETS
