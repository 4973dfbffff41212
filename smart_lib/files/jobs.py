"""Solving a whole file: streamed, in order, one result to a row, and resumable."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, tee
from typing import Any, TypeVar

from tqdm import tqdm

from smart_lib.files.journal import Journal, journal
from smart_lib.files.outputs import Output
from smart_lib.files.rows import YOUR_ANSWER, Row, counted
from smart_lib.files.sources import Source
from smart_lib.files.writing import json_line, result_cells
from smart_lib.result import FORMAT, Result

Item = TypeVar("Item")


def progress(items: Iterable[Item], total: int, done: int = 0) -> Iterable[Item]:
    """A bar on stderr for a job that lasts; in a log, it is drawn only now and then."""
    every = 0.2 if sys.stderr.isatty() else 10
    bar: Iterable[Item] = tqdm(
        items, total=total, initial=done, unit=" problems", delay=2, mininterval=every
    )
    return bar


@dataclass(frozen=True, slots=True)
class Job:
    """A file of problems, how to solve them, and how to compare a result with the user's answer."""

    source: Source
    solve: Callable[[Iterable[str]], Iterator[Result]]
    model: str
    agrees: Callable[[Result, str], bool | None] = lambda *_: None

    def print(self) -> Counter[str]:
        """Write JSON Lines to stdout, and return the `tally`."""
        counts = Counter[str]()
        for row, result in zip(self.source.rows(), self._results(skip=0), strict=True):
            data = self.compared(row, result.to_json())
            print(json_line(data), end="", flush=True)
            counts += tally([data])
        return counts

    def write(
        self, outputs: Sequence[Output], settings: Mapping[str, Any], *, resume: bool = False
    ) -> Counter[str]:
        """Write each output once all is solved, and return the `tally`.

        A job is resumed only with the same input and `settings`.
        """
        job = {"input": self.source.file.digest, "--text-column": self.source.text_column}
        with journal(outputs[0].path, job | dict(settings), resume=resume) as kept:
            finished = _Finished(self, kept)
            if kept.done:
                tally(finished)  # finds now, and not hours in, results that fit other rows
                print(f"Resuming after {counted(kept.done, 'row')}.", file=sys.stderr)
            for result in self._results(skip=kept.done):
                kept.add(result.to_json())
            for output in outputs:
                output.save(finished, self.source, result_cells)
            return tally(finished)

    def compared(self, row: Row, result: dict[str, Any]) -> dict[str, Any]:
        """A result's JSON, with the user's answer and whether it agrees if her file has a key."""
        if not self.source.has_key:
            return result
        agrees = self.agrees(Result.from_json(result), row.key) if row.key else None
        return result | {YOUR_ANSWER: row.key, "agrees": agrees}

    def _results(self, skip: int) -> Iterator[Result]:
        rows, ahead = tee(islice(self.source.rows(), skip, None))  # the solver reads ahead
        answers = self.solve("" if row.error else row.text for row in ahead)
        for row, result in progress(zip(rows, answers, strict=True), self.source.total, skip):
            if row.error:
                result = Result(row.text, self.model, "error", reason=f"{row.error}.")
            if result.status == "error":
                result = replace(result, reason=f"At {row.place}: {result.reason}")
            yield replace(result, id=row.id)


@dataclass(frozen=True, slots=True)
class _Finished:
    """The results in a journal, as the writers take them. It may be iterated again and again."""

    job: Job
    kept: Journal

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for result, row in zip(self.kept, self.job.source.rows(), strict=False):
            if result["format"] < FORMAT:  # an earlier release began the job
                if result["text"] != row.text:
                    raise ValueError(f"{row.place} is now read differently. Run without --resume.")
                result = Result.from_json(result).to_json()
            yield self.job.compared(row, result)


def tally(rows: Iterable[Mapping[str, Any]]) -> Counter[str]:
    """How many results have each status, and how many "agree", "differ" or are "unchecked"."""
    counts = Counter[str]()
    for row in rows:
        counts[row["status"]] += 1
        if row.get(YOUR_ANSWER):
            counts[{True: "agree", False: "differ", None: "unchecked"}[row["agrees"]]] += 1
    return counts
