"""The public sets that have a layout of their own. Ids clash between sets, so each has a prefix."""

import csv
import json
from collections.abc import Iterator
from contextlib import suppress

from smart_lib.data.arithmetic import read_number
from smart_lib.data.downloads import fetch
from smart_lib.data.problems import Problem

_BY_PEOPLE = 32  # the length of an id in UnbiasedMWP. The file's other rows are machine-made


def cmath() -> Iterator[Problem]:
    """CMATH's test set (Wei et al. 2023). A problem's type is its grade."""
    for number, row in enumerate(map(json.loads, _text("cmath/test.jsonl").splitlines()), 1):
        grade = f"grade {row['grade']}"
        yield _problem(f"cmath-{number}", row["question"], row["golden"], kind=grade)


def contest() -> Iterator[Problem]:
    """12,000 problems of a public contest, with answers and no equations."""
    for number, text, answer in csv.reader(_text("contest/train.csv").splitlines()):
        yield _problem(f"contest-{number}", text, answer)


def cm17k() -> Iterator[Problem]:
    """CM17K's problems with one answer (Qin et al. 2021). Only arithmetic keeps its equation."""
    for part in ("valid", "test"):
        for row in json.loads(_text(f"cm17k/{part}.json")):
            if len(row["ans"]) == 1:
                equation = row["equation"] if row["type"] == 0 else None
                yield _problem(f"cm17k-{row['id']}", row["raw_text"], row["ans"][0], equation)


def unbiased() -> Iterator[Problem]:
    """UnbiasedMWP (Yang et al. 2022), which asks several questions of each story."""
    for row in json.loads(_text("unbiased/Unbiased-DQGF.json")):
        if len(row["id"]) == _BY_PEOPLE:
            text, equation = row["original_text"], row["output_original"]
            yield _problem(f"unbiased-{row['id']}", text, row["ans"], equation)


def _text(name: str) -> str:
    return fetch(name).read_text(encoding="utf-8")


def _problem(
    id: str, text: str, answer: object, equation: str | None = None, kind: str | None = None
) -> Problem:
    with suppress(ValueError):
        return Problem(id, text, read_number(str(answer)), equation, kind)
    return Problem(id, text, None, equation, kind)
