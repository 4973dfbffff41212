"""The shared search, scored by a learned ranker, whether torch or ONNX Runtime runs that."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from smart_lib.parsing import initial
from smart_lib.parsing.outline import Outline
from smart_lib.parsing.ranking import Ranking
from smart_lib.parsing.scope import Grammar
from smart_lib.ranker import confidence, pooling
from smart_lib.ranker.confidence import Calibration
from smart_lib.ranker.evidence import Evidence, evidence_of
from smart_lib.ranker.names import Names
from smart_lib.ranker.pooling import Pool
from smart_lib.ranker.traces import Table
from smart_lib.text.passage import Passage


class Networks(Protocol):
    """A ranker and its voter."""

    @property
    def names(self) -> Names: ...

    def tables(self, problems: Sequence[Evidence]) -> list[Table]: ...


@dataclass(frozen=True, slots=True)
class RankedModel:
    """A trained ranker, ready to solve."""

    ranker: Networks
    calibration: Calibration | Pool  # a pool, where the grammar is not the only source of graphs
    threshold: float
    grammar: Grammar
    renaming: Callable[[Outline], Outline] = lambda outline: outline  # of its agents

    @classmethod
    def of(cls, ranker: Networks, manifest: Mapping[str, Any]) -> "RankedModel":
        """With the grammar and the confidence that a manifest gives."""
        grammar, fitted = Grammar.from_json(manifest["grammar"]), manifest["calibration"]
        calibration = Pool(fitted) if len(grammar.sources) > 1 else Calibration(fitted)
        return cls(ranker, calibration, manifest["threshold"], grammar)

    def rank(self, passages: Sequence[Passage], top: int) -> list[Ranking]:
        outlines = [self.renaming(initial.outline(passage, self.grammar)) for passage in passages]
        tables = self.ranker.tables(
            [evidence_of(outline, self.ranker.names) for outline in outlines]
        )
        pairs, fitted = zip(outlines, tables, strict=True), self.calibration
        if isinstance(fitted, Pool):
            return [pooling.rank(outline, table, fitted, top) for outline, table in pairs]
        return [confidence.rank(outline, table, fitted, top) for outline, table in pairs]


def refuse_parser(parser: str | None) -> None:
    """Raise `ValueError` if a dependency parser is named."""
    if parser:
        raise ValueError(
            f"The learned ranker uses no dependency trees. Leave out --parser {parser}, "
            "or use it with --model rules or paper."
        )
