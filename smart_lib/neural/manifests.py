"""What a model's folder says of itself. Reading it needs no torch."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from smart_lib.files.atomic import replacing
from smart_lib.neural.drive import check_mounted
from smart_lib.parsing.scope import FORMAT_1_LISTS

if TYPE_CHECKING:  # solving must not wait for the readers of files, which a browser lacks
    from smart_lib.data.problems import Problem

FORMAT = 2
MANIFEST, RUN = "manifest.json", "run.json"
PACKAGED = Path(__file__).parents[1] / "weights"
REQUIRED = ("model", "split", "profile", "seed", "supervision", "parser", "settings", "train_ids")
_PURPOSE = (
    *("model", "profile", "seed", "parser", "settings", "parent"),
    *("data_checksum", "encoder_checksum"),
)


def read(folder: Path) -> dict[str, Any]:
    """Read a model's manifest, refusing one that is damaged or of another format."""
    file = folder / MANIFEST
    if not file.is_file():
        raise FileNotFoundError(
            f"{folder} has no {MANIFEST}, so it is not a finished model. "
            "Run `smart train` with this folder as --out to make or finish one."
        )
    manifest = read_json(file)
    if manifest.get("format") not in (1, FORMAT):
        raise ValueError(
            f"{file} has format {manifest.get('format')!r}, and this version of smart_lib reads "
            f"up to format {FORMAT}. If it is newer, upgrade smart_lib."
        )
    if missing := [key for key in (*REQUIRED, "files") if key not in manifest]:
        raise ValueError(f"{file} is damaged: it has no {missing[0]!r}. Train it again.")
    return FORMAT_1_LISTS | manifest


def begun(folder: Path) -> dict[str, Any] | None:
    """The settings, grammar and names of the run that was started in `folder`, if one was."""
    return FORMAT_1_LISTS | read_json(folder / RUN) if (folder / RUN).exists() else None


def begun_in_format_1(folder: Path) -> bool:
    """Whether a run was started in `folder` before runs named their grammar."""
    return (folder / RUN).exists() and "grammar" not in read_json(folder / RUN)


def folder_of(model: str | Path) -> Path:
    """Where a packaged model is, or else the folder of this name."""
    packaged = {folder.name: folder for folder in PACKAGED.iterdir() if folder.is_dir()}
    return packaged.get(str(model), Path(model))


def claim(folder: Path, manifest: Mapping[str, Any]) -> None:
    """Mark `folder` as this run's, refusing one that holds the work of a different run."""
    check_mounted(folder)
    kept = {key: manifest[key] for key in (*_PURPOSE, *FORMAT_1_LISTS) if key in manifest}
    file, purpose = folder / RUN, json.loads(json.dumps(kept))
    for earlier in (read_json(f) for f in (file, folder / MANIFEST) if f.exists()):
        if changed := [key for key in _PURPOSE if earlier.get(key) != purpose.get(key)]:
            raise ValueError(
                f"{folder} holds a run with another {changed[0].replace('_', ' ')}. "
                "Choose another folder, or delete this one to start again."
            )
    write_json(file, purpose)


def finish(file: Path, manifest: Mapping[str, Any]) -> Path:
    """Write the manifest of the weights in `file` beside them, and return the model's folder."""
    files = {file.name: checksum(file)}
    write_json(file.with_name(MANIFEST), {"format": FORMAT, **manifest, "files": files})
    return file.parent


def verified(file: Path, manifest: Mapping[str, Any]) -> Path:
    """The file, if it holds the weights that `manifest` describes."""
    if not file.is_file() or manifest["files"] != {file.name: checksum(file)}:
        raise ValueError(
            f"{file} is missing or damaged: its checksum is not the one in {MANIFEST}. "
            "Reinstall it or train it again."
        )
    return file


def checksum(file: Path) -> str:
    """The SHA-256 of a file."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def data_checksum(problems: Iterable["Problem"]) -> str:
    """The SHA-256 of some problems' ids, texts and answers."""
    rows = [[problem.id, problem.text, str(problem.answer)] for problem in problems]
    return hashlib.sha256(json.dumps(rows).encode()).hexdigest()


def write_json(file: Path, data: Mapping[str, Any]) -> None:
    """Write an object, one key to a line, so that a kill leaves the old file or the new one."""
    lines = (f"{json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in data.items())
    with replacing(file) as draft:
        draft.write_text("{\n " + ",\n ".join(lines) + "\n}\n", encoding="utf-8")


def read_json(file: Path) -> dict[str, Any]:
    """Read what `write_json` wrote."""
    try:
        return dict(json.loads(file.read_text(encoding="utf-8")))
    except (ValueError, TypeError) as error:
        raise ValueError(f"{file} is damaged. Reinstall it or train it again.") from error
