"""Trained models on disk: safetensors files and a manifest. Nothing is ever unpickled."""

import hashlib
import json
import os
import platform
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from smart_lib.data.problems import Problem

FORMAT = 1
MANIFEST = "manifest.json"
WEIGHTS = "weights.safetensors"
PACKAGED = Path(__file__).parents[1] / "weights"
REQUIRED = ("model", "split", "profile", "seed", "supervision", "parser", "settings", "train_ids")
_PURPOSE = ("model", "profile", "seed", "parser", "settings", "data_checksum", "encoder_checksum")

Tensors = dict[str, Tensor]


def checksum(file: Path) -> str:
    """The SHA-256 of a file."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def data_checksum(problems: Iterable[Problem]) -> str:
    """The SHA-256 of some problems' ids, texts and answers."""
    rows = [[problem.id, problem.text, str(problem.answer)] for problem in problems]
    return hashlib.sha256(json.dumps(rows).encode()).hexdigest()


def learned(model: nn.Module) -> Tensors:
    """The parameters that training changes: all but those of a frozen encoder."""
    return {name: p.detach() for name, p in model.named_parameters() if p.requires_grad}


def write_tensors(file: Path, tensors: Mapping[str, Tensor], notes: Any = None) -> None:
    """Write tensors and JSON notes so that a kill leaves the old file or the new one, whole."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(".partial")
    copies = {name: tensor.detach().to("cpu", copy=True) for name, tensor in tensors.items()}
    save_file({n: t.contiguous() for n, t in copies.items()}, draft, {"notes": json.dumps(notes)})
    draft.chmod(0o644)
    draft.replace(file)


def read_tensors(file: Path) -> tuple[Tensors, Any]:
    """Read what `write_tensors` wrote."""
    try:
        with safe_open(file, "pt") as stream:
            names = stream.keys()
            notes = json.loads((stream.metadata() or {})["notes"])
            return {name: stream.get_tensor(name) for name in names}, notes
    except (SafetensorError, KeyError, ValueError) as error:
        raise ValueError(f"{file} is damaged. Delete it and run the command again.") from error


def write_json(file: Path, data: Mapping[str, Any]) -> None:
    """Write an object, one key to a line, as safely as `write_tensors` does."""
    file.parent.mkdir(parents=True, exist_ok=True)
    lines = (f"{json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in data.items())
    draft = file.with_suffix(".partial")
    draft.write_text("{\n " + ",\n ".join(lines) + "\n}\n", encoding="utf-8")
    draft.replace(file)


def read_json(file: Path) -> dict[str, Any]:
    """Read what `write_json` wrote."""
    try:
        return dict(json.loads(file.read_text(encoding="utf-8")))
    except (ValueError, TypeError) as error:
        raise ValueError(f"{file} is damaged. Reinstall it or train it again.") from error


def claim(folder: Path, manifest: Mapping[str, Any]) -> None:
    """Mark `folder` as this run's, refusing one that holds the work of a different run."""
    file, purpose = folder / "run.json", json.loads(json.dumps({k: manifest[k] for k in _PURPOSE}))
    for earlier in (read_json(f) for f in (file, folder / MANIFEST) if f.exists()):
        if changed := [key for key in _PURPOSE if earlier.get(key) != purpose[key]]:
            raise ValueError(
                f"{folder} holds a run with another {changed[0].replace('_', ' ')}. "
                "Choose another folder, or delete this one to start again."
            )
    write_json(file, purpose)


def describe(problems: list[Problem], *, encoder: str | None, **facts: Any) -> dict[str, Any]:
    """A manifest: the `REQUIRED` facts, the data, the encoder's checksum and the hardware."""
    cores = f"{os.cpu_count()} {platform.machine()} cores"
    return facts | {
        "hardware": torch.cuda.get_device_name() if torch.cuda.is_available() else cores,
        "torch": str(torch.__version__),
        "encoder_checksum": encoder,
        "data_checksum": data_checksum(problems),
        "train_ids": [problem.id for problem in problems],
    }


def save(folder: Path, tensors: Mapping[str, Tensor], manifest: Mapping[str, Any]) -> Path:
    """Write a model in half precision. The manifest comes last, and marks it as finished."""
    halves = {name: t.half() if t.is_floating_point() else t for name, t in tensors.items()}
    write_tensors(folder / WEIGHTS, halves)
    files = {WEIGHTS: checksum(folder / WEIGHTS)}
    write_json(folder / MANIFEST, {"format": FORMAT, **manifest, "files": files})
    return folder


def read_manifest(folder: Path) -> dict[str, Any]:
    """Read a model's manifest, refusing one that is damaged or of another format."""
    file = folder / MANIFEST
    if not file.is_file():
        raise FileNotFoundError(
            f"{folder} has no {MANIFEST}, so it is not a finished model. "
            "Run `smart train` with this folder as --out to make or finish one."
        )
    manifest = read_json(file)
    if manifest.get("format") != FORMAT:
        raise ValueError(
            f"{file} has format {manifest.get('format')!r}, and this version of smart_lib reads "
            f"format {FORMAT}. If it is newer, upgrade smart_lib."
        )
    if missing := [key for key in (*REQUIRED, "files") if key not in manifest]:
        raise ValueError(f"{file} is damaged: it has no {missing[0]!r}. Train it again.")
    return manifest


def load(folder: Path) -> tuple[Tensors, dict[str, Any]]:
    """A model's tensors, in single precision, and its manifest. Checks that they match."""
    manifest, file = read_manifest(folder), folder / WEIGHTS
    if not file.is_file() or manifest["files"] != {WEIGHTS: checksum(file)}:
        raise ValueError(
            f"{file} is missing or damaged: its checksum is not the one in {MANIFEST}. "
            "Reinstall it or train it again."
        )
    tensors = read_tensors(file)[0].items()
    return {name: t.float() if t.is_floating_point() else t for name, t in tensors}, manifest
