"""What each part of `general` gives on textbook problems, and where its errors come from."""

import csv
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from smart_lib.data import splits
from smart_lib.data.problems import Problem
from smart_lib.neural import manifests
from smart_lib.neural.gold import agrees
from smart_lib.parsing.outline import Outline
from smart_lib.ranker.examples import Example
from smart_lib.ranker.model import RankedModel, load
from smart_lib.ranker.pooling import Contender, Pool, contenders_of

SET = "contest-dev"
Chooser = Callable[[Sequence[Contender], Outline, Pool], Sequence[float]]


def _without_frames(found: Sequence[Contender], outline: Outline, pool: Pool) -> list[float]:
    chances = pool.chances([replace(c, framed=False) for c in found], outline)
    return [
        chance * bool(c.probability or c.vote) for c, chance in zip(found, chances, strict=True)
    ]


# Each way of scoring a problem's answers has one part more than the way before. 0 is no answer.
PARTS: dict[str, Chooser] = {
    "The grammar and its ranker": lambda found, *_: [c.probability for c in found],
    "The voter reorders": lambda found, *_: [c.probability * (c.vote + 0.01) for c in found],
    "The voter proposes": _without_frames,
    "Frames": lambda found, outline, pool: pool.chances(found, outline),
}


def parts() -> dict[str, Any]:
    """Right answers as the parts add up, with no threshold, and what becomes of each problem."""
    folder, problems = manifests.folder_of("general"), splits.load(SET)
    model = load(folder)
    pool = model.calibration
    assert isinstance(pool, Pool)
    right, fates = Counter[str](), Counter[str]()
    for problem, outline, found, reason in _contested(model, problems):
        hits = [agrees(contender.answer, problem.answer) for contender in found]
        for part, chooser in PARTS.items():
            best, hit = max(
                zip(chooser(found, outline, pool), hits, strict=True), default=(0, False)
            )
            right[part] += bool(best and hit)
        refused = reason or best < model.threshold
        fate = "right, but refused" if refused else "right"
        fates[fate if hit else "a wrong reading first" if any(hits) else "no right reading"] += 1
    fates["no right reading"] += len(problems) - fates.total()
    values = {"n": len(problems), "right": dict(right), "outcomes": dict(fates)}
    return {"manifest": manifests.read(folder), "model": "general", "split": SET, "values": values}


def audit() -> dict[str, Any]:
    """Recount a language model's verdicts on the graphs of 100 answers that `general` gave."""
    with Path(__file__).with_name("textbook_audit.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    sensible = [row for row in rows if row["fault"] == "none"]
    values = {
        "read": Counter(row["source"] for row in rows),
        "sensible": Counter(row["source"] for row in sensible),
        "faults": Counter(row["fault"] for row in rows if row not in sensible),
    }
    return {"model": "general", "split": SET, "labels": "model-labelled", "values": values}


def _contested(
    model: RankedModel, problems: Sequence[Problem]
) -> Iterator[tuple[Problem, Outline, list[Contender], str | None]]:
    examples = list(
        filter(None, (Example.of(p, model.grammar, model.ranker.names) for p in problems))
    )
    tables = model.ranker.tables([example.evidence for example in examples])
    for example, table in zip(examples, tables, strict=True):
        yield example.problem, example.outline, *contenders_of(example.outline, table)
