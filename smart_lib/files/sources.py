"""A file of problems that a job reads more than once, and that must not change meanwhile."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from smart_lib.files.reading import on_disk, read_rows
from smart_lib.files.rows import HEADINGS, Row, no_such_column


@dataclass(frozen=True, slots=True)
class Fingerprint:
    """What a file held at one moment."""

    path: Path
    stamp: tuple[int, int]
    digest: str

    @classmethod
    def of(cls, path: Path) -> "Fingerprint":
        """Read the file as it is now."""
        stamp = _stamp(path)
        with path.open("rb") as file:
            return cls(path, stamp, hashlib.file_digest(file, "sha256").hexdigest())

    def check(self) -> "Fingerprint":
        """Raise `ValueError` if the file now holds anything else. Saving it unchanged is fine."""
        now = Fingerprint.of(self.path) if self.path.exists() else None
        if now is None or now.digest != self.digest:
            raise ValueError(f"{self.path} changed during the run. Run the command again.")
        return now


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat() if path.exists() else None
    return (status.st_size, status.st_mtime_ns) if status else (-1, -1)


@dataclass(frozen=True, slots=True)
class Source:
    """A file that has been read through once, so that its size and its columns are known."""

    file: Fingerprint
    text_column: str | None
    total: int
    columns: tuple[str, ...]  # the user's own, in her order
    sheets: int
    has_key: bool  # whether it has a column of her answers

    @classmethod
    def of(cls, path: Path, text_column: str | None = None, needs: Sequence[str] = ()) -> "Source":
        """Read a file through, so that damage stops a job now and not hours in."""
        file, total, has_key = Fingerprint.of(path), 0, False
        columns: dict[str, None] = {}
        sheets, lacking = set(), set(needs)
        for row in read_rows(path, text_column=text_column):
            total, has_key = total + 1, has_key or row.key_column is not None
            columns |= dict.fromkeys(row.own)
            sheets.add(row.sheet)
            lacking = {role for role in lacking if row.cells.keys().isdisjoint(HEADINGS[role])}
        if lacking:
            cause = no_such_column(HEADINGS[min(lacking)], columns)
            raise ValueError(f"Cannot read {path.name}: {cause}")
        return cls(file, text_column, total, tuple(columns), len(sheets), has_key)

    def rows(self) -> Iterator[Row]:
        """Every row again, without the warnings. Raises `ValueError` once the file changes."""
        file = self.file.check()
        try:
            for row in read_rows(file.path, text_column=self.text_column, warn=lambda _: None):
                file = file if _stamp(file.path) == file.stamp else file.check()
                yield row
        except (OSError, ValueError):
            file.check()  # the likelier cause, since the file was sound before
            raise
        file.check()


@contextmanager
def opened(
    path: Path, *, text_column: str | None = None, needs: Sequence[str] = ()
) -> Iterator[Source]:
    """A file or stdin ("-") as a `Source`. `needs` are roles in `HEADINGS` that it must have."""
    with on_disk(path) as file:
        yield Source.of(file, text_column, needs)
