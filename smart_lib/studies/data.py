"""Studies of the data: ASP6.6k's counts, its splits, and our own cut of Math23K."""

import re
from statistics import mean
from typing import Any

from smart_lib.data import curation, splits
from smart_lib.data.problems import TYPES, Problem
from smart_lib.evaluation import records

CORPUS, CLUSTERS, SEED = "math23k-fifth", 8, 0
OOD_RUNS = ("rules-ood", "paper-ood", "plus-ood", "baseline-ood")


def tokens(problem: Problem) -> int:
    """A problem's length as the paper counts it: in words, numbers and punctuation."""
    return len((problem.segmented or "").split())


def masked(problem: Problem) -> str:
    """The text with each number hidden."""
    return re.sub(r"\d+(\.\d+)?", "#", problem.text)


def describe(split: str) -> dict[str, Any]:
    """The lengths on each side of `iid` or `ood`, and the test problems that repeat training."""
    train, test = splits.load(f"{split}-train"), splits.load(f"{split}-test")
    texts, templates = {p.text for p in train}, set(map(masked, train))
    return {
        "Split": split,
        "Mean tokens, train": mean(map(tokens, train)),
        "Mean tokens, test": mean(map(tokens, test)),
        "Exact repeats": sum(p.text in texts for p in test),
        "Masked repeats": sum(masked(p) in templates for p in test),
    }


def data_set() -> dict[str, Any]:
    """Table 1's counts and lengths, and both splits."""
    whole = splits.load("all")
    lengths = {k: [tokens(p) for p in whole if k in ("all", p.type)] for k in ("all", *TYPES)}
    values = {
        "problems": {kind: len(found) for kind, found in lengths.items()},
        "mean tokens": {kind: round(mean(found), 2) for kind, found in lengths.items()},
    }
    return {"split": "all", "values": values | {s: describe(s) for s in ("iid", "ood")}}


def curated() -> dict[str, Any]:
    """What clustering and keywords keep of a fifth of Math23K, beside what the authors kept."""
    corpus = splits.load(CORPUS)
    result = curation.curate(corpus, clusters=CLUSTERS, seed=SEED)
    kept, ids = result.kept, {problem.id for problem in corpus}
    released = [problem for problem in splits.load("all") if problem.id in ids]
    agreed = {
        kind: curation.agreement(
            *([p for p in s if kind in (p.type, "all")] for s in (kept, released))
        )
        for kind in (*TYPES, "all")
    }
    values = {
        "motion": next(row for row in result.summary() if row["type"] == "motion"),
        "kept": len(kept),
        "corpus": len(corpus),
        "elbow": curation.elbow(curation.inertias(corpus, range(2, 21), SEED)),
        "both, ours, released": agreed,
    }
    return {"split": CORPUS, "seed": SEED, "clusters": CLUSTERS, "values": values}


def beyond_training() -> dict[str, Any]:
    """Recount the recorded `ood` runs on the problems longer than every training problem.

    `ood` holds out the longest fifth of each type, so most of its test problems are not.
    """
    longest = max(map(tokens, splits.load("ood-train")))
    ids = {problem.id for problem in splits.load("ood-test") if tokens(problem) > longest}
    values = {
        name: [sum(p.right for p in records.load(name).scores.predictions if p.id in ids), len(ids)]
        for name in OOD_RUNS
    }
    return {"split": "ood-test, longer than training", "longest": longest, "values": values}
