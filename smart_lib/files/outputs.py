"""Where results go: checked before the work starts, and written without harm to any other file."""

import os
import stat
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

from smart_lib.files.atomic import replacing
from smart_lib.files.journal import journal_path
from smart_lib.files.reading import STDIN
from smart_lib.files.rows import YOUR_ANSWER, Row, heading
from smart_lib.files.sources import Source
from smart_lib.files.writing import SHEETS, WRITERS, Rows, Writer


@dataclass(frozen=True, slots=True)
class Output:
    """A file to write, and what writes it."""

    path: Path
    write: Writer

    @classmethod
    def named(cls, path: Path, more: Mapping[str, Writer] | None = None) -> "Output":
        """The output that a name's ending calls for, among `WRITERS` and `more`."""
        writers = {**WRITERS, **(more or {})}
        if path.suffix.lower() not in writers:
            endings = ", ".join(writers)
            raise ValueError(f"Cannot tell how to write {path}. End its name in {endings}.")
        return cls(path, writers[path.suffix.lower()])

    def save(
        self,
        rows: Rows,
        source: Source | None = None,
        cells: Callable[[dict[str, Any]], dict[str, Any]] = dict,
    ) -> None:
        """Write the rows, or leave the old file as it was.

        A sheet gets each row's `cells`, after the columns of the row of `source` that it is for.
        """
        if self.write in SHEETS.values():
            rows = _beside(source, map(cells, rows)) if source else map(cells, rows)
        with replacing(self.path) as draft:
            self.write(rows, draft)


def _beside(source: Source, rows: Rows) -> Iterator[dict[str, Any]]:
    """The user's columns in her order, then ours. One of hers that clashes is renamed."""
    names: dict[str, str] = {}
    for row, ours in zip(source.rows(), rows, strict=True):
        ours = ours | ({"sheet": row.sheet} if source.sheets > 1 else {})
        if row.key_column and row.own:  # her answer is among her columns already
            ours.pop(YOUR_ANSWER, None)
        names = names or _names(source, row, ours)
        yield {name: row.own.get(column) for column, name in names.items()} | ours


def _names(source: Source, first: Row, ours: Iterable[str]) -> dict[str, str]:
    """What each of her columns is called in the output."""
    taken = {*ours} - {YOUR_ANSWER}
    names: dict[str, str] = {}
    for column in source.columns:
        is_text = column == "text" and str(first.own.get(column, "")).strip() == first.text
        is_ours = column in taken and (column == "id" or is_text or first.is_result)
        name = column
        while not is_ours and (heading(name) in taken or name in names.values()):
            name += " (yours)"
        names[column] = name
    return names


def check_outputs(outputs: Iterable[Path], source: Path | None = None) -> None:
    """Refuse an output that is the input or another output, or that cannot be written."""
    paths = list(outputs)
    for path in paths:
        if source and _is_input(path, source):
            raise ValueError(f"The output {path} is the input. Name another file.")
        notes = journal_path(path)
        if (source and _is_input(notes, source)) or any(_same(notes, other) for other in paths):
            raise ValueError(f"The unfinished {path} is kept as {notes.name}. Name another output.")
    for first, second in combinations(paths, 2):
        if _same(first, second) or str(first.resolve()).lower() == str(second.resolve()).lower():
            raise ValueError(f"The outputs {first} and {second} are one file. Name another.")
    for path in paths:
        _check_writable(path)


def _same(first: Path, second: Path) -> bool:
    first, second = first.resolve(), second.resolve()  # nodir/../in.csv is in.csv
    return first == second or (first.exists() and second.exists() and first.samefile(second))


def _is_input(path: Path, source: Path) -> bool:
    if source != STDIN:
        return _same(path, source)
    path = path.resolve()
    return path.exists() and os.path.samestat(os.fstat(sys.stdin.fileno()), path.stat())


def _check_writable(output: Path) -> None:
    path = output.resolve()
    if path.exists() and not path.is_file():
        raise OSError(f"{output} is not an ordinary file. Name a file to write to.")
    # Excel and Word, then LibreOffice, leave these beside a file that they have open.
    for name in (f"~${path.name}", f"~${path.name[2:]}", f".~lock.{path.name}#"):
        if path.exists() and path.with_name(name).exists():
            raise OSError(f"{output} is open in another program. Close it, or delete {name}.")
    if path.exists() and not path.stat().st_mode & stat.S_IWUSR:
        raise OSError(f"{output} is read-only. Name another file.")
    try:
        if path.exists():
            path.open("r+b").close()  # Windows refuses this while Excel has the file
        tempfile.TemporaryFile(dir=next(p for p in path.parents if p.exists())).close()
    except OSError as error:
        raise OSError(
            f"Cannot write {output}: {error.strerror}. Close it if it is open, or name another."
        ) from error
