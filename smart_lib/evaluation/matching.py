"""Setting anyone's answers against gold ones: a file of predictions, or a teacher's own key."""

import re
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from pathlib import Path

from smart_lib.data.answers import Written, read_answer
from smart_lib.data.problems import DIGEST, Problem
from smart_lib.evaluation.scoring import Scorecard, is_right, score
from smart_lib.files.reading import on_disk, read_rows
from smart_lib.files.rows import HEADINGS, Row, Warn, heading, summarise
from smart_lib.result import FORMAT, Answer, Result

Notes = defaultdict[str, list[str]]  # a kind of flaw, and where it occurs
_BETWEEN_ANSWERS = re.compile(r"[;；，、\n余]|,\s|…+|\.{3,}|[(（]\d[)）]")  # 余: remainder


@dataclass(frozen=True, slots=True)
class _Entry:
    """A row's answer, with what is needed to match it and to read it."""

    row: Row
    answer: str | None
    id: str | None  # its own

    @property
    def is_blank(self) -> bool:
        return not self.row.cells and not self.row.error


def score_files(
    predictions: Path, gold: Path, say: Warn = lambda _: None
) -> tuple[Scorecard, list[str]]:
    """The scores, and a sentence for each kind of flaw in either file.

    Rows are matched by id, or in order where there are no ids. A repeated id is matched in
    order too, so a second guess never helps. `say` is told which columns were used.
    """
    notes: Notes = defaultdict(list)
    guesses, truths = (
        _read(predictions, "prediction", notes, say),
        _read(gold, "answer", notes, say),
    )
    guesses, truths = _with_ids(guesses, truths, predictions, gold)
    waiting: defaultdict[str | None, deque[_Entry]] = defaultdict(deque)
    for entry in guesses:
        waiting[entry.id].append(entry)
    problems, answers = [], []
    for truth in truths:
        guess = waiting[truth.id].popleft() if waiting[truth.id] else None
        if key := _written(truth, truth.row.text, notes["Unreadable gold answers, left out"]):
            answer, right = _against(_guess(guess, truth, notes), key)
            problems.append(replace(Problem.from_row(truth.row), id=str(truth.id), answer=right))
            answers.append(answer)
    notes["Predictions with no gold row, ignored"] = [
        str(entry.id) for rest in waiting.values() for entry in rest if not entry.row.error
    ]
    found = [f"{flaw} ({len(where)}): {summarise(where)}" for flaw, where in notes.items() if where]
    if not problems:
        raise ValueError(f"{gold} has no answer that can be read. {'. '.join(found)}")
    return score(problems, answers), found


def agrees(result: Result, key: str) -> bool | None:
    """Whether a result is the user's own answer. None if it has none, or hers is unreadable."""
    ours = result.answers or (Answer(None, result.answer, result.display),)
    hers = [part for part in _BETWEEN_ANSWERS.split(key) if part.strip(" 。答：")]
    if len(ours) == 1 or len(hers) != len(ours):
        ours, hers = ours[-1:], [key]
    verdicts = {_agrees(*pair, result.text) for pair in zip(ours, hers, strict=True)}
    return False if False in verdicts else None if None in verdicts else True


def _agrees(ours: Answer, key: str, question: str) -> bool | None:
    if ours.answer is None:
        return None
    try:
        return key.strip() == ours.display or is_right(
            *_against(Written(ours.answer), read_answer(key, question))
        )
    except ValueError:
        return None


def _against(answer: Written | None, key: Written) -> tuple[Fraction | None, Fraction]:
    """The values of an answer and its key, in the reading that makes it right if one does."""
    if answer is None:
        return None, key.value
    pairs = answer.pairs(key)
    return next((pair for pair in pairs if is_right(*pair)), pairs[0])


def _read(path: Path, role: str, notes: Notes, say: Warn) -> list[_Entry]:
    with on_disk(path) as file:
        rows = list(read_rows(file, role))
    for version in {row.get("format") or "" for row in rows}:
        if re.fullmatch(r"[0-9]{1,9}", version) and int(version) > FORMAT:
            raise ValueError(
                f"{path} has results of format {version}, and this version of smart_lib "
                f"reads format {FORMAT}. Upgrade smart_lib."
            )
    columns = _columns(rows, role)
    has_ids = any(row.get("id") for row in rows)
    entries = [
        _Entry(replace(row, own={}), row.under(columns), _id(row) if has_ids else None)
        for row in rows
    ]
    typed = {heading(name): name for row in rows[:100] for name in row.own}
    used = " or ".join(repr(typed.get(name, name)) for name in columns)
    order = next((f"by {typed[name]!r}" for name in HEADINGS["id"] if name in typed), "by id")
    what = "Predictions" if role == "prediction" else "Gold answers"
    say(f"{what}: column {used} of {path}, {order if has_ids else 'in order'}.")
    if role == "prediction":
        notes[f"Unreadable rows in {path}"] = [f"{r.place} ({r.error})" for r in rows if r.error]
    repeats = Counter(entry.id for entry in entries if has_ids and entry.row.id is not None)
    notes[f"Duplicate ids in {path}"] = [str(id) for id, count in repeats.items() if count > 1]
    return entries


def _columns(rows: list[Row], role: str) -> list[str]:
    """Where the answers are. Predictions have one column, so that no gap is filled from a key."""
    if role == "answer":
        return list(dict.fromkeys(filter(None, (row.key_column for row in rows)))) or ["answer"]
    if any(row.is_result for row in rows):
        return ["answer"]
    return [next((n for n in HEADINGS[role] if any(n in row.cells for row in rows)), "answer")]


def _id(row: Row) -> str:
    """The id as text, so that 7, "7", a spreadsheet's 7.0 and a record's 7#1f0c… are one."""
    id = "(no id)" if row.id is None else DIGEST.sub("", str(row.id))
    return re.sub(r"^(\d+)\.0$", r"\1", id)


def _with_ids(
    guesses: list[_Entry], truths: list[_Entry], predictions: Path, gold: Path
) -> tuple[list[_Entry], list[_Entry]]:
    """Both files with an id for each row: its own, its partner's, or its position."""
    guessed, known = guesses[0].id is not None, truths[0].id is not None
    if guessed and known:
        return guesses, truths
    fits = (
        pair
        for pair in product(_spacings(guesses), _spacings(truths))
        if len(pair[0]) == len(pair[1])
    )
    if fit := next(fits, None):
        guesses, truths = fit
    elif known or any(entry.is_blank for entry in (*_spacings(guesses)[0], *_spacings(truths)[0])):
        raise ValueError(
            f"{gold if guessed else predictions} has no ids, and the files' rows do not pair off: "
            f"{len(guesses)} in {predictions} and {len(truths)} in {gold}. Add an id column."
        )
    else:
        guesses, truths = _spacings(guesses)[0], _spacings(truths)[0]
    if not known:
        truths = [replace(entry, id=str(position)) for position, entry in enumerate(truths, 1)]
    if fit and not (guessed and {e.id for e in guesses} == {e.id for e in truths}):
        guesses = [replace(a, id=b.id) for a, b in zip(guesses, truths, strict=True)]
    elif not guessed:
        guesses = [replace(entry, id=str(position)) for position, entry in enumerate(guesses, 1)]
    return guesses, truths


def _spacings(entries: list[_Entry]) -> list[list[_Entry]]:
    """What empty rows may mean: missing answers, with those at the end or not, or mere spacing."""
    end = max((place for place, entry in enumerate(entries, 1) if not entry.is_blank), default=0)
    return [entries[:end], entries, [entry for entry in entries if not entry.is_blank]]


def _written(entry: _Entry, question: str, unreadable: list[str]) -> Written | None:
    try:
        if entry.row.error or not entry.answer:
            raise ValueError(entry.row.error or "empty")
        return read_answer(entry.answer, question)
    except ValueError as error:
        unreadable.append(f"{entry.row.place} ({str(error).rstrip('.')})")
        return None


def _guess(guess: _Entry | None, truth: _Entry, notes: Notes) -> Written | None:
    if guess is None or guess.is_blank:
        notes["Ids with no prediction, counted wrong"].append(str(truth.id))
    elif guess.answer and not guess.row.error:
        return _written(guess, truth.row.text, notes["Unreadable predictions, counted wrong"])
    return None
