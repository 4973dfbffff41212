"""Recorded runs: results/NAME.json, with what is needed to judge and to repeat each."""

import json
import os
import platform
import re
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib import metadata
from math import ceil
from pathlib import Path
from typing import Any

from smart_lib.evaluation.scoring import Prediction, Scorecard
from smart_lib.files.atomic import replacing
from smart_lib.situation.serial import read_exact

FORMAT = 2
_PACKAGE = Path(__file__).parents[1]
_SHIPPED = _PACKAGE / "results"  # only a wheel has this; a checkout keeps them beside the package
_VERSIONED = ("smart-lib", "sympy", "torch", "transformers", "onnxruntime")
_PARSERS = {"stanza": ("stanza",), "spacy": ("spacy", "zh_core_web_sm")}
_FROM_MANIFEST = {"supervision": "none", "profile": None, "seed": None, "parser": None}


class Drift(AssertionError):
    """A figure computed now is not the one on record."""


@dataclass(frozen=True, slots=True)
class Record:
    """A run: how it was made, any named figures, and any predictions."""

    name: str
    about: dict[str, Any]
    values: dict[str, Any]
    scores: Scorecard  # with no predictions if the run made none


def folder() -> Path:
    """Where records are written: `SMART_RESULTS`, the checkout's results/, or else ./results."""
    usual = Path("results") if _SHIPPED.is_dir() else _PACKAGE.parent / "results"
    return Path(os.environ.get("SMART_RESULTS") or usual)


def names() -> list[str]:
    """The records that there are."""
    return sorted({path.stem for place in (folder(), _SHIPPED) for path in place.glob("*.json")})


def path_of(name: str) -> Path:
    """The file that `save` writes for `name`."""
    if not re.fullmatch(r"\w[\w.+-]{0,100}", name):
        raise ValueError(f"{name!r} cannot name a record. Use a plain name, such as plus-iid.")
    return folder() / f"{name.removesuffix('.json')}.json"


def save(
    name: str,
    scores: Scorecard | None = None,
    *,
    values: Mapping[str, Any] | None = None,
    manifest: Mapping[str, Any] | None = None,
    command: str | None = None,
    **about: Any,
) -> Path:
    """Record predictions, or any figures that JSON can hold, or both.

    `manifest` is the model's, and `command` makes the record again. `about` says what else
    matters, such as `model` and `split`.
    """
    if manifest is not None:
        about = {key: manifest.get(key, blank) for key, blank in _FROM_MANIFEST.items()} | about
        about["trained_on"] = manifest.get("split")
    if scores:
        about |= {"n": scores.accuracy.n, "accuracy": round(scores.accuracy.percent, 2)}
    about |= _circumstances(about.get("parser"))
    head = {"format": FORMAT, "command": command, **about, "values": dict(values or {})}
    rows = ",\n".join(map(_row, scores.predictions if scores else ()))
    opening = json.dumps(head, ensure_ascii=False, indent=1).removesuffix("\n}")
    with replacing(path_of(name)) as draft:  # one prediction a line, so that diffs can be read
        draft.write_text(f'{opening},\n "predictions": [\n{rows}\n]}}\n', encoding="utf-8")
    return path_of(name)


def load(name: str) -> Record:
    """Read a record. Raises `OSError` if it is missing and `ValueError` if it is unreadable."""
    path = path_of(name) if path_of(name).is_file() else _SHIPPED / path_of(name).name
    if not path.is_file():
        raise FileNotFoundError(f"There is no record {name!r} in {folder()}. There are: {names()}.")
    return read(path)


def read(path: Path) -> Record:
    """Read a record from any file."""
    try:
        about = json.loads(path.read_text(encoding="utf-8"))
        if about["format"] in range(1, FORMAT + 1):
            values, rows = about.pop("values"), about.pop("predictions")
            return Record(path.stem, about, values, Scorecard(tuple(map(_prediction, rows))))
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise ValueError(f"{path} is damaged ({error!r}). Record it again.") from error
    raise ValueError(
        f"{path} has format {about['format']!r}, and this version of smart_lib reads up to "
        f"format {FORMAT}. If it is newer, upgrade smart_lib."
    )


def check_unchanged(scores: Scorecard, name: str, *, tolerance: float = 0.5) -> str:
    """Raise `Drift` unless accuracy is within `tolerance` points of the record's, or say it is.

    Both are counted on the problems in `scores`, which may be a part of the recorded set. The
    tolerance is rounded up to a whole problem, since processors differ in their arithmetic.
    """
    recorded = {p.id: p for p in load(name).scores.predictions}
    if not scores.predictions or any(p.id not in recorded for p in scores.predictions):
        raise Drift(f"These are not the problems of the record {name!r}.")
    now, then = (
        scores.accuracy,
        Scorecard(tuple(recorded[p.id] for p in scores.predictions)).accuracy,
    )
    allowed = ceil(tolerance * now.n / 100)
    finding = f"{now.count} of {now.n} right now, {then.count} in the record {name!r}"
    if abs(now.count - then.count) > allowed:
        raise Drift(f"{finding}: they differ by more than {allowed}.")
    return f"{finding}: within the tolerance of {allowed}."


def check_value(value: float, name: str, *keys: str, tolerance: float) -> str:
    """The same check for the figure that `keys` lead to in a record's `values`."""
    recorded: Any = load(name).values
    for key in keys:
        recorded = recorded[key]
    finding = f"{' / '.join(keys)} is {value:g} now, {recorded:g} in the record {name!r}"
    if not abs(value - recorded) <= tolerance:
        raise Drift(f"{finding}: they differ by more than {tolerance:g}.")
    return f"{finding}: within the tolerance of {tolerance:g}."


def _row(p: Prediction) -> str:
    answer = None if p.answer is None else str(p.answer)
    row = [p.id, p.type, p.status, answer, p.confidence and round(p.confidence, 4), int(p.right)]
    return json.dumps([*row, p.source], ensure_ascii=False, separators=(",", ":"))


def _prediction(row: list[Any]) -> Prediction:
    id, kind, status, answer, confidence, right, *source = row  # format 1 names no source
    exact = None if answer is None else read_exact(answer)
    return Prediction(id, kind, status, exact, confidence, bool(right), *source)


def _versions(parser: str | None) -> dict[str, str]:
    """Those of the packages that decide an answer, with any dependency parser and its model."""
    names = (*_VERSIONED, *_PARSERS.get(parser or "", ()))
    found = {name: d.version for name in names for d in metadata.distributions(name=name)}
    described = Path(os.environ.get("SMART_SPACY_MODEL", ""), "meta.json")
    if parser == "spacy" and described.is_file():
        model = json.loads(described.read_bytes())
        found[f"{model['lang']}_{model['name']}"] = model["version"]
    return {"python": platform.python_version()} | found


def _circumstances(parser: str | None) -> dict[str, Any]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text() if cpuinfo.exists() else "")
    return {
        "date": datetime.now(UTC).date().isoformat(),
        "commit": _commit(),
        "versions": _versions(parser),
        "hardware": f"{model[1] if model else platform.machine()}, {cores} cores",
    }


def _commit() -> str | None:
    """The checkout's commit, with "+" if the library has changed since. None without one."""
    if not (_PACKAGE.parent / ".git").exists():
        return None
    try:
        commit, changes = (
            subprocess.check_output(["git", *command], cwd=_PACKAGE, text=True).strip()
            for command in (["rev-parse", "--short", "HEAD"], ["status", "--porcelain", "."])
        )
    except (OSError, subprocess.CalledProcessError):
        return None
    return commit + "+" * bool(changes)
