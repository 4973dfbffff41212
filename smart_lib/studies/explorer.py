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
from smart_lib.evaluation.scoring import Prediction
from smart_lib.result import Result

ROWS = 100  # of a record that is not kept whole

_load = lru_cache(maxsize=1)(models.load)


def keep_graphs() -> dict[str, Any]:
    """Bring the graphs of each record up to date, and count them."""
    runs = sorted(filter(_can_be_rerun, kept.runs()), key=lambda run: run.about["model"])
    for run in runs:
        try:
            keep(run)
        except (ImportError, OSError, ValueError) as error:
            warnings.warn(f"The graphs of {run.name} stay as they were. {error}", stacklevel=1)
    return {"values": {"graphs": {run.name: len(kept.load(run)) for run in runs}}}


def keep(run: Record) -> None:
    """Solve a record's `chosen` problems as it did, but for those whose graphs still hold."""
    wanted, results = chosen(run), kept.load(run)
    if ids := [p.id for p in wanted if not _is_of(p, results.get(p.id))]:
        texts = {problem.id: problem.text for problem in splits.load(run.about["split"])}
        solver = _load(run.about["model"], parser=run.about.get("parser"))
        threshold = run.about.get("min_confidence")
        solved = solver.solve_many((texts[id] for id in ids), min_confidence=threshold)
        results |= {id: replace(result, id=id) for id, result in zip(ids, solved, strict=True)}
    kept.save(run, (results[p.id] for p in wanted))


def _is_of(prediction: Prediction, result: Result | None) -> bool:
    """Other weights may give the same answer, but hardly the same confidence."""
    ours, recorded = result and result.confidence, prediction.confidence
    return bool(ours and recorded and abs(ours - recorded) < 0.001)


def chosen(run: Record) -> list[Prediction]:
    """All of the sample, and of the default model on CMATH. Otherwise each outcome in turn."""
    split, predictions = run.about["split"], list(run.scores.predictions)
    if split == "sample" or (split in kept.LICENSED and run.about["model"] == models.DEFAULT_MODEL):
        return predictions
    random.Random(0).shuffle(predictions)
    outcomes: dict[tuple[bool, bool], list[Prediction]] = {}
    for p in predictions:
        outcomes.setdefault((p.right, p.answer is None), []).append(p)
    return list(filter(None, chain(*zip_longest(*outcomes.values()))))[:ROWS]


def _can_be_rerun(run: Record) -> bool:
    """Whether a packaged model made it, unchanged, on a set as it is."""
    packaged = run.about["model"] in models.MODELS and not run.values
    return packaged and run.about["split"] in splits.SETS
