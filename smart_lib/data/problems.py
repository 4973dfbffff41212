"""A story problem with whatever its data set says about it."""

import hashlib
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from smart_lib.data.answers import read_answer
from smart_lib.data.arithmetic import read_number
from smart_lib.files.atomic import replacing
from smart_lib.files.reading import on_disk, read_rows
from smart_lib.files.rows import HEADINGS, Row, heading, summarise
from smart_lib.files.writing import WRITERS

TYPES = ("motion", "task", "relation", "price")  # as the paper's tables name them
DIGEST = re.compile(r"#[0-9a-f]{12}$")  # what `read_problems` adds to an id
_RELEASED_TYPES = {"journey": "motion", "task_completion": "task"}


@dataclass(frozen=True, slots=True)
class Problem:
    """A solver sees `text` alone. The rest is for training and scoring."""

    id: str
    text: str
    answer: Fraction | None = None
    equation: str | None = None
    type: str | None = None
    segmented: str | None = None  # the text with spaces between its words
    sources: tuple[str, ...] = ()  # the ids of the problems that it was composed from
    reading: tuple[str, ...] = ()  # a graph for it, as `neural.notation` writes equations

    @classmethod
    def from_row(cls, row: Row) -> "Problem":
        """The problem in a row of a data set. An answer that cannot be read becomes None."""
        try:
            answer = read_number(row.get("answer") or "")
        except ValueError:
            answer = None
        kind = row.get("type")
        return cls(
            id=row.get("id") or "",
            text=row.get("text") or "",
            answer=answer,
            equation=row.get("equation"),
            type=kind and _RELEASED_TYPES.get(kind, kind),
            segmented=row.get("segmented"),
        )


def read_problems(
    path: Path | str,
    *,
    text_column: str | None = None,
    need_answers: bool = False,
    uses: Sequence[str] | None = None,
    plain_answers: bool = False,
) -> list[Problem]:
    """The problems in someone's own file ("-" is stdin), with a warning for rows left out.

    Math23K's ids are kept. Any other file's may clash with them by chance, so each gains a
    digest of its text, by which a model knows what it was trained on: "7#1f0c…".

    Given `uses`, the roles in `HEADINGS` that the caller reads besides the id, the text and the
    answer, it also warns of every other column. With `plain_answers` an answer is only what
    `read_number` reads, as it was for training runs of format 1.
    """
    problems, left_out, unused = [], [], dict[str, None]()
    with on_disk(Path(path)) as file:
        for row in read_rows(file, text_column=text_column):
            problem = Problem.from_row(row)
            if not plain_answers:
                problem = replace(problem, answer=_key(row))
            if uses is not None:
                unused |= dict.fromkeys(_unused(row, uses))
            if row.error or not problem.text:
                left_out.append(f"{row.place} ({row.error or 'no text'})")
            elif need_answers and problem.answer is None:
                left_out.append(f"{row.place} (no readable answer)")
            elif problem.id and problem.segmented:
                problems.append(problem)
            else:
                digest = hashlib.sha256(problem.text.encode()).hexdigest()[:12]
                problems.append(replace(problem, id=f"{row.id}#{digest}"))
    if not problems:
        raise ValueError(f"{path} has no row that can be used: {summarise(left_out)}.")
    if left_out:
        warnings.warn(f"Left out of {path}: {summarise(left_out)}.", stacklevel=2)
    if unused:
        fields = summarise(list(map(repr, unused)), most=20)
        warnings.warn(f"Ignored in {path}, since they are not used: {fields}.", stacklevel=2)
    return problems


def _key(row: Row) -> Fraction | None:
    try:
        return read_answer((row.key if row.key_column else row.get("answer")) or "", row.text).value
    except ValueError:
        return None


def _unused(row: Row, uses: Sequence[str]) -> list[str]:
    """The columns in which a row has something that no role in use takes."""
    roles = (HEADINGS[role] for role in ("id", *uses))
    taken = {row.key_column, *(next((n for n in names if n in row.cells), None) for names in roles)}
    filled = (name for name in row.cells if row.under([name]) not in (None, row.text))
    typed = {heading(name): name for name in row.own}
    return [typed.get(name, name or "(no heading)") for name in filled if name not in taken]


def write_problems(problems: Iterable[Problem], path: Path) -> None:
    """Write JSON Lines that `read_problems` reads, with the ids that the problems came with."""
    rows = (
        {
            "id": DIGEST.sub("", problem.id),
            "type": problem.type,
            "text": problem.text,
            "equation": problem.equation,
            "answer": None if problem.answer is None else str(problem.answer),
        }
        for problem in problems
    )
    with replacing(path) as draft:
        WRITERS[".jsonl"](rows, draft)
