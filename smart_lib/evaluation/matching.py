"""Scoring anyone's file of predictions against a file of gold answers."""

import re
from collections import Counter, defaultdict, deque
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from smart_lib.data.arithmetic import read_number
from smart_lib.data.problems import Problem
from smart_lib.evaluation.scoring import Scorecard, score
from smart_lib.files.reading import on_disk, read_rows
from smart_lib.files.rows import HEADINGS, Row, summarise
from smart_lib.result import FORMAT

Notes = defaultdict[str, list[str]]  # a kind of flaw, and where it occurs
_KEPT = {name for role in ("id", "answer", "prediction", "type") for name in HEADINGS[role]}


def score_files(predictions: Path, gold: Path) -> tuple[Scorecard, list[str]]:
    """The scores, and a sentence for each kind of flaw in either file.

    Rows are matched by id, or in order where there are no ids. A repeated id is matched in
    order too, so a second guess never helps.
    """
    notes: Notes = defaultdict(list)
    guesses, truths = _read(predictions, "prediction", notes), _read(gold, "answer", notes)
    if _has_ids(truths) and not _has_ids(guesses):
        if len(guesses) != len(truths):
            raise ValueError(
                f"{predictions} has no ids, and has {len(guesses)} rows to the {len(truths)} of "
                f"{gold}. Add an id column."
            )
        guesses = [replace(a, id=b.id) for a, b in zip(guesses, truths, strict=True)]
    waiting: defaultdict[str, deque[Row]] = defaultdict(deque)
    for row in guesses:
        waiting[_key(row)].append(row)
    problems, answers = [], []
    for row in truths:
        guess = waiting[_key(row)].popleft() if waiting[_key(row)] else None
        if _number(row, "answer", notes["Unreadable gold answers, left out"]) is not None:
            problems.append(replace(Problem.from_row(row), id=_key(row)))
            answers.append(_answer(guess, row, notes))
    notes["Predictions with no gold row, ignored"] = [
        _key(row) for rows in waiting.values() for row in rows if not row.error
    ]
    found = [f"{flaw} ({len(where)}): {summarise(where)}" for flaw, where in notes.items() if where]
    if not problems:
        raise ValueError(f"{gold} has no answer that can be read. {'. '.join(found)}")
    return score(problems, answers), found


def _read(path: Path, role: str, notes: Notes) -> list[Row]:
    rows = []
    with on_disk(path) as file:
        for row in read_rows(file, role):
            version = row.get("format") or ""
            if re.fullmatch(r"[0-9]{1,9}", version) and int(version) > FORMAT:
                raise ValueError(
                    f"{path} has results of format {version}, and this version of smart_lib "
                    f"reads format {FORMAT}. Upgrade smart_lib."
                )
            rows.append(replace(row, cells={k: v for k, v in row.cells.items() if k in _KEPT}))
    if role == "prediction":
        notes[f"Unreadable rows in {path}"] = [f"{r.place} ({r.error})" for r in rows if r.error]
    repeats = Counter(_key(row) for row in rows if row.id is not None)
    notes[f"Duplicate ids in {path}"] = [id for id, count in repeats.items() if count > 1]
    return rows


def _has_ids(rows: list[Row]) -> bool:
    return any(row.get("id") for row in rows)


def _key(row: Row) -> str:
    """The id as text, so that 7, "7" and a spreadsheet's 7.0 are one."""
    return re.sub(r"^(\d+)\.0$", r"\1", "(no id)" if row.id is None else str(row.id))


def _number(row: Row, role: str, unreadable: list[str]) -> Fraction | None:
    try:
        if row.error or not (text := row.get(role)):
            raise ValueError(row.error or "empty")
        return read_number(text)
    except ValueError as error:
        unreadable.append(f"{row.place} ({str(error).rstrip('.')})")
        return None


def _answer(guess: Row | None, truth: Row, notes: Notes) -> Fraction | None:
    if guess is None:
        notes["Ids with no prediction, counted wrong"].append(_key(truth))
    elif guess.get("prediction") and not guess.error:
        return _number(guess, "prediction", notes["Unreadable predictions, counted wrong"])
    return None
