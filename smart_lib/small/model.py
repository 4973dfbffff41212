"""`small`, ready to solve. It needs NumPy and something to run its graph, and never torch."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from smart_lib.neural import manifests
from smart_lib.ranker.arrays import Inputs, Outputs, tables_of
from smart_lib.ranker.evidence import Evidence
from smart_lib.ranker.names import Names
from smart_lib.ranker.ranked import RankedModel, refuse_parser
from smart_lib.ranker.traces import Table
from smart_lib.small.alphabet import Alphabet

GRAPH = "model.onnx"

Feeds = dict[str, NDArray[Any]]
Run = Callable[[Feeds], Sequence[NDArray[Any]]]  # from the graph's inputs to its outputs, in order


@dataclass(frozen=True, slots=True)
class Exported:
    """The encoder, the ranker and the voter, as one graph."""

    run: Run
    alphabet: Alphabet
    names: Names

    def tables(self, problems: Sequence[Evidence]) -> list[Table]:
        """Score outlines for the search."""

        def judge(batch: list[Evidence]) -> Outputs:
            return Outputs(*self.run(feeds_of(batch, self.alphabet, self.names)))

        return tables_of(problems, self.names, judge)


def feeds_of(problems: Sequence[Evidence], alphabet: Alphabet, names: Names) -> Feeds:
    """The graph's inputs."""
    ids = alphabet.ids([evidence.text for evidence in problems])
    return {"ids": ids, **Inputs.of(problems, names)._asdict()}


def runner(graph: bytes) -> Run:
    """Run a graph with ONNX Runtime."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # else it reports its use to its makers
    import onnxruntime  # a browser has its own

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the networks are too small to gain from more
    session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    return partial(session.run, None)


def load(
    folder: Path,
    run: Run | None = None,
    *,
    parser: str | None = None,
    encoder: str | Path | None = None,
) -> RankedModel:
    """Load what `training.train` wrote, with `run` in place of ONNX Runtime if it is given.

    It has no use for `encoder`, which a caller may name for all the models alike.
    """
    refuse_parser(parser)
    manifest = manifests.read(folder)
    run = run or runner(manifests.verified(folder / GRAPH, manifest).read_bytes())
    networks = Exported(run, Alphabet(manifest["alphabet"]), Names.from_json(manifest["names"]))
    return RankedModel.of(networks, manifest)
