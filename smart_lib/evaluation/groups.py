"""Problems in groups: by type, by length, by number of steps, or by a column of their file."""

import re
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from smart_lib.data.arithmetic import parse_equation
from smart_lib.data.problems import DIGEST, TYPES, Problem
from smart_lib.files.reading import STDIN, read_rows
from smart_lib.files.rows import heading

Item = TypeVar("Item")
Labelled = list[tuple[str, str | None]]  # each problem's id, and the label of its group
UNKNOWN = "(none)"
_LONGEST = (30, 45, 60, 80)  # characters, in each band but the last
_MOST_STEPS = 5


def length(problem: Problem) -> str | None:
    """The band of a problem's length in characters.

    >>> [length(Problem("", "米" * n)) for n in (30, 31, 81)]
    ['1 to 30', '31 to 45', '81 or more']
    """
    if not problem.text:
        return None
    band = bisect_left(_LONGEST, len(problem.text))
    least = (0, *_LONGEST)[band] + 1
    return f"{least} to {_LONGEST[band]}" if band < len(_LONGEST) else f"{least} or more"


def steps(problem: Problem) -> str | None:
    """How many operations the gold equation has, if there is one that can be read.

    >>> steps(Problem("", "", equation="x=(180-60)/4"))
    '2'
    """
    try:
        count = parse_equation(problem.equation or "").operators
    except ValueError:
        return None
    return str(count) if count < _MOST_STEPS else f"{_MOST_STEPS} or more"


MEASURES: dict[str, Callable[[Problem], str | None]] = {
    "type": lambda problem: problem.type,
    "length": length,
    "steps": steps,
}


def of_problems(by: str, problems: Iterable[Problem]) -> Labelled:
    """Label problems by one of `MEASURES`."""
    if by not in MEASURES:
        raise ValueError(f"--by cannot be {by!r} here. Choose from {', '.join(MEASURES)}.")
    return _checked(by, [(problem.id, MEASURES[by](problem)) for problem in problems])


def of_file(by: str, path: Path, text_column: str | None = None) -> Labelled:
    """Label the rows of a file of gold answers by one of `MEASURES`, or by one of its columns."""
    if path == STDIN:
        raise ValueError("--by reads the problems a second time. Name a file, not stdin.")
    role = "text" if text_column else "answer"
    found = read_rows(path, role, text_column=text_column, warn=lambda _: None)  # it was read once
    rows = [row for row in found if row.key and not row.error]
    if by in MEASURES:
        return _checked(by, [(str(row.id), MEASURES[by](Problem.from_row(row))) for row in rows])
    if not any(heading(by) in row.cells for row in rows):
        choices = dict.fromkeys([*MEASURES, *(name for row in rows[:1] for name in row.cells)])
        raise ValueError(f"{path} has no column {by!r}. Choose --by from {', '.join(choices)}.")
    return [(str(row.id), row.under([heading(by)])) for row in rows]


def _checked(by: str, labelled: Labelled) -> Labelled:
    if not any(label for _, label in labelled):
        needed = {"length": "its text", "steps": "an equation"}.get(by, f"a {by}")
        raise ValueError(f"--by {by} needs each problem to have {needed}, and none of these has.")
    return labelled


def grouped(items: Sequence[Item], ids: Iterable[str], labelled: Labelled) -> dict[str, list[Item]]:
    """The items under each label: the paper's types in its order, and 2 before 10.

    >>> grouped("abc", "123", [("1", "unit 10"), ("2", None), ("3", "unit 2")])
    {'unit 2': ['c'], 'unit 10': ['a'], '(none)': ['b']}
    """
    waiting = defaultdict[str, deque[str | None]](deque)  # a repeated id is matched in order
    for id, label in labelled:
        waiting[DIGEST.sub("", id)].append(label)
    groups: dict[str, list[Item]] = {}
    for item, id in zip(items, ids, strict=True):
        labels = waiting[DIGEST.sub("", id)]
        label = labels.popleft() if labels else None
        groups.setdefault(label or UNKNOWN, []).append(item)
    return {label: groups[label] for label in sorted(groups, key=_place)}


def _place(label: str) -> tuple[bool, int, str]:
    padded = re.sub(r"\d+", lambda number: number[0].zfill(20), label)
    return label == UNKNOWN, TYPES.index(label) if label in TYPES else len(TYPES), padded
