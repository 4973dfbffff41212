"""The results of a long job so far, kept beside its output so that it can be resumed."""

import json
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from smart_lib.files.writing import json_line
from smart_lib.result import FORMAT, Result

_OPENING = b'{"format": '


class Journal:
    """JSON Lines: what the job is, then one result a line, each flushed as it is made."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.done = 0

    def add(self, row: dict[str, Any]) -> None:
        """Keep one more result."""
        self._file.write(json_line(row).encode())
        self._file.flush()
        self.done += 1

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """Every result so far, in order."""
        self._file.seek(0)
        self._file.readline()
        return map(json.loads, self._file)


def journal_path(output: Path) -> Path:
    """Where the job that writes `output` keeps its journal."""
    return output.parent.resolve() / f"{output.name}.partial"


@contextmanager
def journal(output: Path, job: Mapping[str, Any], *, resume: bool) -> Iterator[Journal]:
    """Open the journal of `job`, which is deleted only once the block has run to its end."""
    path = journal_path(output)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        _lock(file, output)
        file.seek(0)
        kept, started = Journal(file), file.readline()
        if not _OPENING.startswith(started[: len(_OPENING)]):
            raise OSError(f"{path} is in the way of this run's notes. Move it, or rename it.")
        if resume and started.endswith(b"\n"):
            _check_same(path, started, job)
            kept.done = _keep_whole_rows(file)
        else:
            if started and not resume:
                warnings.warn("Starting again: --resume would have gone on instead.", stacklevel=1)
            file.truncate(0)
            file.write(json_line({"format": FORMAT, **job}).encode())
        yield kept
    path.unlink()


def _lock(file: BinaryIO, output: Path) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise OSError(f"Another run is writing {output}. Wait for it, or stop it.") from None
        except OSError:  # some network drives have no locks
            return


def _check_same(path: Path, started: bytes, job: Mapping[str, Any]) -> None:
    try:
        before = dict(json.loads(started))
    except (ValueError, TypeError):
        raise ValueError(f"{path} is damaged. Run without --resume to start again.") from None
    if before.get("format") not in range(1, FORMAT + 1):
        raise ValueError(f"{path} has format {before.get('format')!r}. Upgrade smart_lib.")
    if changed := [key for key in job if before.get(key) != job[key]]:
        raise ValueError(
            f"{path} was begun with another {' and '.join(changed)}. "
            "Resume with the same, or run without --resume to start again."
        )


def _keep_whole_rows(file: BinaryIO) -> int:
    """Count the results, and cut off the first that a kill left unfinished, with all after it."""
    count, end = 0, file.tell()
    for line in file:
        try:
            Result.from_json(json.loads(line[: line.rindex(b"\n")]))
        except ValueError:
            break
        count, end = count + 1, end + len(line)
    file.truncate(end)
    return count
