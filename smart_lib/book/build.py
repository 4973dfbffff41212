"""`smart book`: run the chapters, then build the site."""

import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from smart_lib.book import chapters, site, twins
from smart_lib.data import splits
from smart_lib.training import PROFILES


def build(
    profile: str = "quick",
    only: Sequence[str] = (),
    parameters: Mapping[str, str] | None = None,
    repository: str | None = None,
    *,
    test_text: bool = False,
    root: Path | None = None,
) -> Path:
    """Run every chapter, or those in `only`, and return the folder that holds the site.

    Chapters that are left out keep the outputs of their last run. `test_text` puts the text of
    ASP6.6k's test problems in the explorer. Raises `ValueError` for misuse, before anything has
    run, and `chapters.BuildFailed` when a cell fails, a figure drifts or Sphinx warns.
    """
    if profile not in PROFILES:
        raise ValueError(f"There is no profile {profile!r}. Choose from: {', '.join(PROFILES)}.")
    root = (root or _checkout()).resolve()
    everything = chapters.find(root / "notebooks")
    chosen = chapters.choose(everything, only) if only else everything
    values = {name: chapters.read_value(text) for name, text in (parameters or {}).items()}
    chapters.check_parameters(chosen, list(values))
    address = twins.choose_repository(root, repository)
    if address != twins.stamped(root):
        twins.update(root, address)
        _report(f"Stamped {address} into notebooks/*.ipynb. Commit them: Colab opens those files.")
    if not splits.available():
        _report("ASP6.6k could not be had, so the book runs on the sample. Set SMART_DATA to fix.")
    for chapter in [*chosen, *chapters.find(root / "book")]:
        _report(f"Running {chapter.name} ...", end=" ")
        start = time.monotonic()
        chapter.run({"profile": profile} | values)
        _report(f"{time.monotonic() - start:.0f} s")
    _report("Building the site ...")
    return site.render(root, address, test_text=test_text)


def _checkout() -> Path:
    """The checkout that we are in, or else the one that this package is installed from."""
    for folder in (Path.cwd(), *Path.cwd().parents, Path(__file__).parents[2]):
        if (folder / "_toc.yml").is_file() and (folder / "notebooks").is_dir():
            return folder
    raise ValueError("The chapters are not installed. Run `smart book` in a clone of the project.")


def _report(message: str, end: str = "\n") -> None:
    print(message, end=end, file=sys.stderr, flush=True)
