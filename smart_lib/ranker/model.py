"""The models `plus` and `general`: the shared search, scored by the learned ranker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from smart_lib.neural import weights
from smart_lib.neural.encoder import Encoder, restore
from smart_lib.neural.fitting import best_device
from smart_lib.parsing import initial
from smart_lib.parsing.actors import with_actors
from smart_lib.parsing.ranking import Ranking
from smart_lib.parsing.scope import Grammar
from smart_lib.ranker import confidence, pooling
from smart_lib.ranker.confidence import Calibration
from smart_lib.ranker.evidence import evidence_of
from smart_lib.ranker.names import Names
from smart_lib.ranker.network import Ranker
from smart_lib.ranker.pooling import Pool
from smart_lib.ranker.settings import Settings
from smart_lib.text.passage import Passage


@dataclass(frozen=True, slots=True)
class RankedModel:
    """A trained ranker, ready to solve."""

    ranker: Ranker
    calibration: Calibration | Pool  # a pool, where the grammar is not the only source of graphs
    threshold: float
    grammar: Grammar

    def rank(self, passages: Sequence[Passage], top: int) -> list[Ranking]:
        outlines = [with_actors(initial.outline(passage, self.grammar)) for passage in passages]
        tables = self.ranker.tables(
            [evidence_of(outline, self.ranker.names) for outline in outlines]
        )
        pairs, fitted = zip(outlines, tables, strict=True), self.calibration
        if isinstance(fitted, Pool):
            return [pooling.rank(outline, table, fitted, top) for outline, table in pairs]
        return [confidence.rank(outline, table, fitted, top) for outline, table in pairs]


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
    grammar, fitted = Grammar.from_json(manifest["grammar"]), manifest["calibration"]
    calibration = Pool(fitted) if len(grammar.sources) > 1 else Calibration(fitted)
    return RankedModel(ranker, calibration, manifest["threshold"], grammar)
