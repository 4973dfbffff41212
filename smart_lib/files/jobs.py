"""Solving a whole file: streamed, in order, one result to a row, and resumable."""

import hashlib
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, tee
from pathlib import Path
from typing import Any, TypeVar

from tqdm import tqdm

from smart_lib.files.atomic import replacing
from smart_lib.files.journal import journal
from smart_lib.files.reading import STDIN, read_rows
from smart_lib.files.rows import Row
from smart_lib.files.writing import Writer, json_line
from smart_lib.result import Result

Item = TypeVar("Item")


def progress(items: Iterable[Item], total: int, done: int = 0) -> Iterable[Item]:
    """A bar on stderr for a job that lasts; in a log, it is drawn only now and then."""
    every = 0.2 if sys.stderr.isatty() else 10
    bar: Iterable[Item] = tqdm(
        items, total=total, initial=done, unit=" problems", delay=2, mininterval=every
    )
    return bar


def check_output(output: Path, source: Path | None) -> None:
    """Refuse, before any work is done, an output that is the input or cannot be written."""
    if output.exists() and not output.is_file():
        raise OSError(f"{output} is not an ordinary file. Name a file to write to.")
    if source and output.exists():
        read = os.fstat(sys.stdin.fileno()) if source == STDIN else source.stat()
        if os.path.samestat(read, output.stat()):
            raise ValueError(f"The output {output} is the input. Name another file.")


@dataclass(frozen=True, slots=True)
class Job:
    """A file on disk, and how to solve its problems."""

    source: Path
    solve: Callable[[Iterable[str]], Iterator[Result]]
    model: str
    text_column: str | None = None

    def results(self, skip: int = 0) -> Iterable[Result]:
        """A result for every row after the first `skip`."""
        total = sum(1 for _ in self._rows())  # so a damaged file also stops us now, not hours in
        return progress(self._solved(islice(self._rows(), skip, None)), total, skip)

    def print(self) -> Counter[str]:
        """Write JSON Lines to stdout, and count the rows by status."""
        statuses = Counter[str]()
        for result in self.results():
            print(json_line(result.to_json()), end="", flush=True)
            statuses[result.status] += 1
        return statuses

    def write(
        self, outputs: Mapping[Path, Writer], settings: Mapping[str, Any], *, resume: bool = False
    ) -> Counter[str]:
        """Write each output with its writer, once all is solved, and count the rows by status.

        A job is resumed only with the same input and `settings`.
        """
        with self.source.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        job = {"input": digest, "--text-column": self.text_column, **settings}
        with journal(next(iter(outputs)), job, resume=resume) as kept:
            if kept.done:
                print(f"Resuming after {kept.done:,} rows.", file=sys.stderr)
            for result in self.results(skip=kept.done):
                kept.add(result.to_json())
            for path, write in outputs.items():
                with replacing(path) as draft:
                    write(kept.rows(), draft)
            return Counter(row["status"] for row in kept.rows())

    def _rows(self) -> Iterator[Row]:
        return read_rows(self.source, text_column=self.text_column)

    def _solved(self, rows: Iterator[Row]) -> Iterator[Result]:
        rows, ahead = tee(rows)  # the solver reads a batch ahead
        answers = self.solve("" if row.error else row.get("text") or "" for row in ahead)
        for row, result in zip(rows, answers, strict=True):
            if row.error:
                result = Result(row.get("text") or "", self.model, "error", reason=f"{row.error}.")
            if result.status == "error":
                result = replace(result, reason=f"At {row.place}: {result.reason}")
            yield replace(result, id=row.id)
