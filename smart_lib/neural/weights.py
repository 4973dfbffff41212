"""Trained models on disk: safetensors files and a manifest. Nothing is ever unpickled."""

import json
import os
import platform
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from smart_lib.data.overlaps import digest
from smart_lib.data.problems import Problem
from smart_lib.files.atomic import replacing
from smart_lib.neural import manifests
from smart_lib.neural.manifests import data_checksum
from smart_lib.parsing.scope import FORMAT_1_LISTS

WEIGHTS = "weights.safetensors"

Tensors = dict[str, Tensor]


def learned(model: nn.Module) -> Tensors:
    """The parameters that training changes: all but those of a frozen encoder."""
    return {name: p.detach() for name, p in model.named_parameters() if p.requires_grad}


def write_tensors(file: Path, tensors: Mapping[str, Tensor], notes: Any = None) -> None:
    """Write tensors and JSON notes so that a kill leaves the old file or the new one, whole."""
    copies = {name: tensor.detach().to("cpu", copy=True) for name, tensor in tensors.items()}
    with replacing(file) as draft:
        save_file(
            {n: t.contiguous() for n, t in copies.items()}, draft, {"notes": json.dumps(notes)}
        )
        draft.chmod(0o644)


def read_tensors(file: Path) -> tuple[Tensors, Any]:
    """Read what `write_tensors` wrote."""
    try:
        with safe_open(file, "pt") as stream:
            names = stream.keys()
            notes = json.loads((stream.metadata() or {})["notes"])
            return {name: stream.get_tensor(name) for name in names}, notes
    except (SafetensorError, KeyError, ValueError) as error:
        raise ValueError(f"{file} is damaged. Delete it and run the command again.") from error


def describe(
    problems: list[Problem],
    *,
    encoder: str | None,
    parent: Mapping[str, Any] | None = None,
    **facts: Any,
) -> dict[str, Any]:
    """A manifest: the required facts, the data, the encoder's checksum and the hardware.

    A model that continues from the manifest `parent` has seen all that that one has.
    """
    parent = parent or {}
    wordings = {*parent.get("train_wordings", ()), *(digest(p.text) for p in problems)}
    earlier = dict.fromkeys(parent.get("train_ids", ()))
    cores = f"{os.cpu_count()} {platform.machine()} cores"
    return (
        {"grammar": FORMAT_1_LISTS["grammar"]}
        | facts
        | {
            "hardware": torch.cuda.get_device_name() if torch.cuda.is_available() else cores,
            "torch": str(torch.__version__),
            "encoder_checksum": encoder,
            "data_checksum": data_checksum(problems),
            "train_ids": [*earlier, *(p.id for p in problems if p.id not in earlier)],
            "train_wordings": sorted(wordings),
            "parent": parent["files"][WEIGHTS] if parent else None,
        }
    )


def save(folder: Path, tensors: Mapping[str, Tensor], manifest: Mapping[str, Any]) -> Path:
    """Write a model in half precision. It is finished once it has a manifest."""
    halves = {name: t.half() if t.is_floating_point() else t for name, t in tensors.items()}
    write_tensors(folder / WEIGHTS, halves)
    return manifests.finish(folder / WEIGHTS, manifest)


def load(folder: Path) -> tuple[Tensors, dict[str, Any]]:
    """A model's tensors, in single precision, and its manifest. Checks that they match."""
    manifest = manifests.read(folder)
    tensors = read_tensors(manifests.verified(folder / WEIGHTS, manifest))[0].items()
    return {name: t.float() if t.is_floating_point() else t for name, t in tensors}, manifest
