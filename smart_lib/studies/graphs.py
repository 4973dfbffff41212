"""Studies of the graphs: whether the right one is proposed, and whether the chosen one is sound."""

import csv
from collections.abc import Iterable
from itertools import compress, islice
from pathlib import Path
from typing import Any

from smart_lib import models
from smart_lib.data import splits
from smart_lib.data.arithmetic import parse_equation
from smart_lib.data.problems import Problem
from smart_lib.evaluation import scoring
from smart_lib.evaluation.robustness import with_other_numbers
from smart_lib.neural.gold import agrees
from smart_lib.parsing.initial import InitialParser
from smart_lib.text.reader import Unreadable, read

READINGS = 200
TARGETS = {"gold": 0, "gold + 1": 1}  # the second is a control: it can be reached only by luck
AUDITED = "0a89d02"  # the commit whose graphs the labels of graph_audit.tsv judge


def reach(problems: Iterable[Problem]) -> dict[str, dict[int, int]]:
    """For each k, how many problems have each target among the rules' best k readings."""
    counts = {target: dict.fromkeys(range(1, READINGS + 1), 0) for target in TARGETS}
    for problem in problems:
        answers = _answers(problem.text)
        for target, added in TARGETS.items():
            hits = (k for k, x in enumerate(answers, 1) if agrees(x - added, problem.answer))
            for k in range(next(hits, READINGS + 1), READINGS + 1):
                counts[target][k] += 1
    return counts


def reach_in_full() -> dict[str, Any]:
    """Reach on `dev`, and on the problems of the pool that have four or more operators."""
    long = [p for p in splits.load("pool") if parse_equation(p.equation or "").operators >= 4]
    sets = {"dev": splits.load("dev"), "pool, four or more operators": long}
    values = {
        label: {"n": len(members)} | {t: counts[READINGS] for t, counts in reach(members).items()}
        for label, members in sets.items()
    }
    return {"model": "rules", "supervision": "the gold answer, to look for", "values": values}


def changed_numbers(model: str = "plus", set_name: str = "iid-test") -> dict[str, Any]:
    """Write other numbers into the problems that a model solves, and score it on those."""
    solver, problems = models.load(model), splits.load(set_name)
    marks = scoring.evaluate(solver, problems).predictions
    solved = list(compress(problems, (mark.right for mark in marks)))
    return {
        "scores": scoring.evaluate(solver, list(filter(None, map(with_other_numbers, solved)))),
        "manifest": solver.manifest,
        "model": model,
        "split": f"{set_name}, numbers changed",
        "values": {"solved": len(solved)},
    }


def audit() -> dict[str, Any]:
    """Recount a language model's verdicts on the graphs that `plus` gave for 100 problems."""
    with Path(__file__).with_name("graph_audit.tsv").open(encoding="utf-8") as file:
        verdicts = {row["id"]: row["fault"] for row in csv.DictReader(file, delimiter="\t")}
    faults = {
        fault: [id for id in verdicts if verdicts[id] == fault]
        for fault in sorted(set(verdicts.values()) - {"none"})
    }
    about = {"model": "plus", "split": "dev", "labels": "model-labelled", "graphs_of": AUDITED}
    return about | {"values": {"read": list(verdicts), "faults": faults}}


def _answers(text: str) -> list[float]:
    try:
        passage = read(text)
    except Unreadable:
        return []
    readings = InitialParser().search(passage) if passage.questions else ()
    return [reading.answer for reading in islice(readings, READINGS)]
