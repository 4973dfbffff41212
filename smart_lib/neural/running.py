"""Long jobs: progress bars and a pool of search processes. Imports no torch, nor do the workers."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, Self, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
Answer = TypeVar("Answer")


def progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    """Show a bar on a terminal or in a notebook. In a log or the book it would be left behind."""
    disable = _for_the_book() if "ipykernel" in sys.modules else None
    bar: Iterable[Item] = tqdm(items, label, total, leave=False, disable=disable, delay=1)
    return bar


def report(message: str) -> None:
    """Say how a run is going, unless it is for the book: chapters print their own tables."""
    if not _for_the_book():
        print(message, file=sys.stderr, flush=True)


def _for_the_book() -> bool:
    return "ipykernel" in sys.modules and bool(os.environ.get("TQDM_DISABLE"))


class Workers:
    """Maps a module-level function over items, in `count` processes or, for 1, in this one.

    The count defaults to `SMART_WORKERS`, else to the number of cores, up to 8.
    """

    def __init__(self, count: int | None = None) -> None:
        self.count = count or int(os.environ.get("SMART_WORKERS") or min(os.cpu_count() or 1, 8))
        spawn = multiprocessing.get_context("spawn")  # forking is unsafe once CUDA has started
        self._pool = ProcessPoolExecutor(self.count, spawn, _serve) if self.count > 1 else None

    def map(
        self, function: Callable[..., Answer], *columns: Sequence[Any], label: str = "Parsing"
    ) -> list[Answer]:
        """Like the built-in `map`: in order, with one argument from each column."""
        total = len(columns[0])
        if self._pool is None:
            return list(progress(map(function, *columns), label, total))
        chunk = max(1, min(16, total // (4 * self.count)))
        return list(progress(self._pool.map(function, *columns, chunksize=chunk), label, total))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _serve() -> None:
    """Leave Ctrl-C to the parent, and stop with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
