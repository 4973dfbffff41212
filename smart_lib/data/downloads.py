"""The public data sets, from pinned commits or a local folder, always checked.

`SMART_DATA` names a folder that holds them; nothing is then downloaded. Otherwise they are
fetched once into `SMART_CACHE` (by default the user's cache folder), from GitHub or from the
mirror in `SMART_DATA_URL`. Run this module to fetch them all.
"""

import os
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import pooch

HOST = "https://raw.githubusercontent.com"
STALL_SECONDS = 15.0
TOTAL_SECONDS = 600.0
MAX_BYTES = 100_000_000

SOURCES = pooch.Pooch(Path(), HOST)
SOURCES.load_registry(Path(__file__).with_name("sources.txt"))
pooch.get_logger().setLevel("WARNING")


class Unavailable(OSError):
    """A data file is neither here nor within reach."""


class Damaged(OSError):
    """A data file is not the one that was published."""


def cache_folder() -> Path:
    """Where downloads, and anything else that can be made again, are kept."""
    return Path(os.environ.get("SMART_CACHE") or pooch.os_cache("smart_lib")).expanduser()


def fetch(name: str) -> Path:
    """The checked local copy of one of `SOURCES`. Raises `Unavailable` or `Damaged`."""
    checksum, local = SOURCES.registry[name], os.environ.get("SMART_DATA")
    path = (Path(local).expanduser() if local else cache_folder()) / name
    if path.is_file():
        if pooch.file_hash(str(path)) != checksum:
            remedy = "Replace it with the published file" if local else "Delete it and try again"
            raise Damaged(f"{path} is damaged: its checksum is wrong. {remedy}.")
        return path
    if local or name not in SOURCES.urls:
        raise Unavailable(f"{path} is missing. Put it there, or unset SMART_DATA to download it.")
    url = f"{(os.environ.get('SMART_DATA_URL') or HOST).rstrip('/')}/{SOURCES.urls[name]}"
    print(f"Downloading {name}", file=sys.stderr)
    downloader = pooch.HTTPDownloader(_Allowance(), timeout=STALL_SECONDS)
    try:
        return Path(pooch.retrieve(url, checksum, path.name, path.parent, downloader=downloader))
    except OSError as error:
        raise Unavailable(
            f"Cannot download {url} ({error}). Set SMART_DATA to a folder that holds {name}, "
            "or SMART_DATA_URL to a mirror."
        ) from error
    except ValueError as error:
        raise Damaged(
            f"The download of {url} is damaged: its checksum is wrong. "
            "Try again, or name another mirror in SMART_DATA_URL."
        ) from error


@dataclass
class _Allowance:
    """Stands in for a progress bar, because pooch would let a download run for ever."""

    began: float = field(default_factory=time.monotonic)
    size: int = 0

    def update(self, more: int) -> None:
        self.size += more
        if self.size > MAX_BYTES or time.monotonic() > self.began + TOTAL_SECONDS:
            raise OSError("it is too large, or too slow")

    def reset(self) -> None:
        self.size = 0

    close = reset


if __name__ == "__main__":
    for published in SOURCES.urls:
        fetch(published)
