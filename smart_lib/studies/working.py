"""Whether the working of `general` is true, and whether it could go on a blackboard."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from smart_lib import models
from smart_lib.data import splits
from smart_lib.data.problems import Problem
from smart_lib.neural import manifests
from smart_lib.result import Result
from smart_lib.studies.proofreading import flaw

MODEL = "general"


def solved(problems: Sequence[Problem]) -> Iterator[tuple[Problem, Result]]:
    """The problems that get an answer, right or wrong, each with its result."""
    results = models.load(MODEL).solve_many(problem.text for problem in problems)
    return (pair for pair in zip(problems, results, strict=True) if pair[1].status == "solved")


def described(split: str, values: dict[str, Any], **about: str) -> dict[str, Any]:
    """Figures about the tutor, as a record takes them."""
    manifest = manifests.read(manifests.folder_of(MODEL))
    return {"manifest": manifest, "model": MODEL, "split": split, "values": values, **about}


def truth() -> dict[str, Any]:
    """Proofread the working of every development problem that gets an answer."""
    problems = [problem for name in splits.DEVELOPMENT for problem in splits.load(name)]
    pairs = list(solved(problems))
    values = {
        "problems": len(problems),
        "workings": Counter(result.graph.source for _, result in pairs if result.graph),
        "lines": sum(len(result.working) for _, result in pairs),
        "flawed": [problem.id for problem, result in pairs if flaw(result)],
    }
    return described(", ".join(splits.DEVELOPMENT), values)


def audit() -> dict[str, Any]:
    """Recount a language model's verdicts on 100 workings with right answers.

    They were drawn at random from development problems that no earlier audit had drawn.
    """
    with Path(__file__).with_name("working_audit.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    fit = [row for row in rows if row["fault"] == "none"]
    values = {
        "read": Counter(row["source"] for row in rows),
        "fit": Counter(row["source"] for row in fit),
        "faults": Counter(row["fault"] for row in rows if row not in fit),
    }
    return described(", ".join(splits.DEVELOPMENT), values, labels="model-labelled")
