"""The models `plus` and `general`: the shared search, scored by the learned ranker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from smart_lib.neural import weights
from smart_lib.neural.encoder import Encoder, Tuning, restore
from smart_lib.neural.fitting import best_device
from smart_lib.parsing import initial
from smart_lib.parsing.agents import with_whole_agents
from smart_lib.parsing.ranking import Ranking
from smart_lib.parsing.scope import Grammar
from smart_lib.ranker import confidence
from smart_lib.ranker.confidence import Calibration
from smart_lib.ranker.evidence import evidence_of
from smart_lib.ranker.names import Names
from smart_lib.ranker.network import Ranker
from smart_lib.text.passage import Passage

_FORMAT_1_KEYS = {"digging": "deep_efforts", "tilt": "rule_bias"}


@dataclass(frozen=True, slots=True)
class Settings:
    """How a ranker is built and trained."""

    tuning: Tuning = "frozen"
    layers: int = 6  # of BERT
    rank: int = 16  # of its adapters
    width: int = 160
    depth: int = 2
    dropout: float = 0.2
    batch: int = 64
    decay: float = 0.15
    epochs: Sequence[int] = (2, 3, 8, 1)  # in each round
    rates: Sequence[float] = (3e-3, 3e-3, 3e-3, 4e-4)
    efforts: Sequence[int] = (150, 300, 400, 400)
    deep_efforts: Sequence[int] = (0, 0, 1500, 0)  # more effort, where no reading is right
    contrast: float = 1.0
    rule_bias: float = 0.5

    @classmethod
    def from_json(cls, settings: Mapping[str, Any]) -> "Settings":
        """Read the `settings` of a manifest."""
        try:
            return cls(**{_FORMAT_1_KEYS.get(key, key): value for key, value in settings.items()})
        except TypeError as error:
            raise ValueError(f"These are not the settings of a ranker: {error}.") from error


PROFILES = {
    "quick": Settings(
        batch=16, epochs=(2, 1), rates=(2e-3, 4e-4), efforts=(200, 200), deep_efforts=(0, 0)
    ),
    "cpu": Settings(),
    "gpu": Settings(
        tuning="adapters",
        width=256,
        epochs=(3, 6, 14, 1),
        efforts=(1000, 1500, 800, 800),
        deep_efforts=(0, 8000, 8000, 0),
    ),
}


@dataclass(frozen=True, slots=True)
class RankedModel:
    """A trained ranker, ready to solve."""

    ranker: Ranker
    calibration: Calibration
    threshold: float
    grammar: Grammar

    def rank(self, passages: Sequence[Passage], top: int) -> list[Ranking]:
        outlines = [
            with_whole_agents(initial.outline(passage, self.grammar)) for passage in passages
        ]
        tables = self.ranker.tables(
            [evidence_of(outline, self.ranker.names) for outline in outlines]
        )
        rank = partial(confidence.rank, calibration=self.calibration, top=top)
        return list(map(rank, outlines, tables))


def untrained(
    settings: Settings, names: Names, parser: str | None, folder: str | Path | None
) -> Ranker:
    """A new ranker on the copy of BERT in `folder`, or on the usual one."""
    if parser:
        raise ValueError(
            f"The learned ranker uses no dependency trees. Leave out --parser {parser}, "
            "or use it with --model rules or paper."
        )
    encoder = Encoder(folder, settings.layers, settings.tuning, settings.rank)
    ranker = Ranker(encoder, names, settings.width, settings.depth, settings.dropout)
    return ranker.to(best_device()).eval()


def load(folder: Path, parser: str | None = None, encoder: str | Path | None = None) -> RankedModel:
    """Load what `training.train` wrote."""
    tensors, manifest = weights.load(folder)
    settings = replace(Settings.from_json(manifest["settings"]), tuning="frozen")
    ranker = untrained(settings, Names.from_json(manifest["names"]), parser, encoder)
    ranker.encoder.check(manifest["encoder_checksum"])
    restore(ranker, tensors)
    return RankedModel(
        ranker,
        Calibration(manifest["calibration"]),
        manifest["threshold"],
        Grammar.from_json(manifest["grammar"]),
    )
