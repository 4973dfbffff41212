"""Assembles a named model into a `Solver`."""

from importlib import import_module
from pathlib import Path

from smart_lib.parsing.constraints import linker
from smart_lib.parsing.initial import InitialParser
from smart_lib.solver import Solver

__all__ = ["DEFAULT_MODEL", "MODELS", "Solver", "load"]

MODELS = ("rules", "paper", "paper-ood", "plus", "plus-ood", "general", "small")
DEFAULT_MODEL = "general"
_PACKAGES = {"paper": "paper", "plus": "ranker", "general": "ranker", "small": "small"}


def load(
    model: str | Path = DEFAULT_MODEL,
    *,
    parser: str | None = None,
    encoder: str | Path | None = None,
) -> Solver:
    """Load a model by name, or from a folder that `smart train` wrote.

    `parser` ("stanza" or "spacy") adds dependency trees to linking. `encoder` is a local copy
    of bert-base-chinese, for machines that cannot download it.
    """
    name = str(model)
    if name == "rules":
        return Solver(name, InitialParser(linker(parser) if parser else None))
    from smart_lib.neural import manifests

    folder = manifests.folder_of(name)
    if not folder.is_dir():
        raise ValueError(
            f"There is no model {name!r}. Choose one of {', '.join(MODELS)}, "
            "or a folder that `smart train` wrote."
        )
    manifest = manifests.read(folder)
    if manifest["model"] not in _PACKAGES:
        raise ValueError(f"{folder} holds a {manifest['model']} model, which builds no graphs.")
    family = import_module(f"smart_lib.{_PACKAGES[manifest['model']]}.model")  # most import torch
    return Solver(name, family.load(folder, parser=parser, encoder=encoder), manifest)
