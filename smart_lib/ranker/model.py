"""The models `plus` and `general`: the shared search, scored by the learned ranker."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from smart_lib.neural import weights
from smart_lib.neural.encoder import Encoder, restore
from smart_lib.neural.fitting import best_device
from smart_lib.parsing.actors import with_actors
from smart_lib.ranker.names import Names
from smart_lib.ranker.network import Ranker
from smart_lib.ranker.ranked import RankedModel, refuse_parser
from smart_lib.ranker.settings import Settings

__all__ = ["RankedModel", "load", "trained", "untrained"]


def untrained(
    settings: Settings, names: Names, parser: str | None, folder: str | Path | None
) -> Ranker:
    """A new ranker on the copy of BERT in `folder`, or on the usual one."""
    refuse_parser(parser)
    encoder = Encoder(folder, settings.layers, settings.tuning, settings.rank, settings.mixed)
    ranker = Ranker(encoder, names, settings.width, settings.depth, settings.dropout)
    return ranker.to(best_device()).eval()


def trained(
    folder: Path, parser: str | None, encoder: str | Path | None
) -> tuple[Ranker, dict[str, Any]]:
    """The ranker that `training.train` wrote, and its manifest."""
    tensors, manifest = weights.load(folder)
    settings = replace(Settings.from_json(manifest["settings"]), tuning="frozen")
    ranker = untrained(settings, Names.from_json(manifest["names"]), parser, encoder)
    ranker.encoder.check(manifest["encoder_checksum"])
    restore(ranker, tensors)
    return ranker, manifest


def load(folder: Path, parser: str | None = None, encoder: str | Path | None = None) -> RankedModel:
    """The model in a folder, ready to solve."""
    return replace(RankedModel.of(*trained(folder, parser, encoder)), renaming=with_actors)
