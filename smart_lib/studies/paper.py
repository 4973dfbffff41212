"""The paper's experiments beyond plain accuracy: its baseline, Figure 4, NER and Table 1."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

from smart_lib.data import splits
from smart_lib.data.problems import TYPES, Problem
from smart_lib.evaluation import scoring
from smart_lib.models import Solver
from smart_lib.neural import manifests
from smart_lib.neural.running import Workers
from smart_lib.paper import baseline, iterative, ner
from smart_lib.paper import model as paper
from smart_lib.result import Result
from smart_lib.situation.graph import Graph
from smart_lib.training import train

PACKAGED, RUNS = manifests.PACKAGED / "paper", Path("runs")
FULL = "NER + RE + Seq2Seq"
ABLATIONS = ("NER", "NER + Seq2Seq", "NER + RE", FULL, "RE + Seq2Seq")  # Figure 4 lacks the last


def ablated(folder: Path, ablation: str = FULL) -> Solver:
    """The paper model in `folder`, with only the parts that `ablation` names switched on."""
    manifest, on = manifests.read(folder), ablation.split(" + ")
    model = paper.load(folder, manifest["parser"])
    switched = replace(model, ner="NER" in on, rules="RE" in on, seq2seq="Seq2Seq" in on)
    return Solver(ablation, switched, manifest)


def figure_4(
    folder: Path, problems: Sequence[Problem], workers: int | None = 1
) -> dict[str, list[tuple[int, int]]]:
    """For each ablation, how many problems are right, and of how many, after each round."""
    rounds = range(1, manifests.read(folder)["round"] + 1)
    jobs = [(folder / f"round-{n}", ablation) for ablation in ABLATIONS for n in rounds]
    with Workers(workers) as pool:
        right = iter(
            pool.map(partial(_right, problems), *zip(*jobs, strict=True), label="Figure 4")
        )
    return {name: [(next(right), len(problems)) for _ in rounds] for name in ABLATIONS}


def ner_agreement(
    model: paper.PaperParser, problems: Sequence[Problem], workers: int | None = 1
) -> dict[str, dict[str, float]]:
    """Span F1 against automatic labels: those of the problems that the initial parser solves."""
    lessons = iterative.first_lessons(iterative.exercises(problems), workers)
    return ner.span_f1(model.networks.taggers, [one.labelled for one in lessons])


def table_1(problems: Sequence[Problem], results: Iterable[Result]) -> dict[str, dict[str, float]]:
    """Mean agents, events and relations by type, in the graphs that give the right answer."""
    graphs: dict[str, list[Graph]] = {kind: [] for kind in ("all", *TYPES)}
    for problem, result in zip(problems, results, strict=True):
        if result.graph and scoring.is_right(result.answer, problem.answer):
            for kind in {"all", problem.type or "all"}:
                graphs[kind].append(result.graph)
    sizes = {kind: [_sizes(graph) for graph in found] for kind, found in graphs.items() if found}
    rows = {"graphs": {kind: float(len(found)) for kind, found in sizes.items()}}
    for row in ("agents", "events", "relations"):
        rows[f"mean {row}"] = {kind: fmean(s[row] for s in found) for kind, found in sizes.items()}
    return rows


def score_baseline(folder: Path, problems: Sequence[Problem]) -> scoring.Scorecard:
    """Score a baseline on problems that it has not seen."""
    model = baseline.load(folder)
    if not {problem.id for problem in problems}.isdisjoint(model.manifest["train_ids"]):
        raise ValueError(f"{folder} was trained on some of these problems. Score it on others.")
    return scoring.score(problems, model.answers([problem.text for problem in problems]))


def trained_baseline(split: str, profile: str = "gpu") -> dict[str, Any]:
    """Train the baseline on one side of a split, and score it on the other."""
    folder = _trained("baseline", split, profile)
    manifest = manifests.read(folder)
    return _about(manifest, f"{split}-test") | {
        "scores": score_baseline(folder, splits.load(f"{split}-test")),
        "seconds": manifest["seconds"],
        "training_hardware": manifest["hardware"],
    }


def rounds_and_ablations(profile: str = "cpu") -> dict[str, Any]:
    """Figure 4. The package holds only the last round, so this trains them all."""
    folder, problems = _trained("paper", "iid", profile), splits.load("iid-test")[::5]
    about = _about(manifests.read(folder), "iid-test, every fifth problem")
    return about | {"n": len(problems), "values": figure_4(folder, problems, None)}


def graph_sizes(folder: Path = PACKAGED) -> dict[str, Any]:
    """Table 1's agents, events and relations."""
    solver, problems = ablated(folder), splits.load("iid-test")
    values = table_1(problems, scoring.predict(solver, problems))
    return _about(solver.manifest, "iid-test") | {"values": values}


def tagger_agreement(folder: Path = PACKAGED) -> dict[str, Any]:
    """The taggers' span scores on the test set."""
    values = ner_agreement(paper.load(folder), splits.load("iid-test"), None)
    return _about(manifests.read(folder), "iid-test") | {"values": values}


def _trained(model: str, split: str, profile: str) -> Path:
    out = RUNS / f"{model}-{split}-{profile}"
    return train(model, splits.load(f"{split}-train"), split=split, profile=profile, out=out)


def _about(manifest: Mapping[str, Any], set_name: str) -> dict[str, Any]:
    return {"manifest": manifest, "model": manifest["model"], "split": set_name}


def _right(problems: Sequence[Problem], folder: Path, ablation: str) -> int:
    return scoring.evaluate(ablated(folder, ablation), problems).accuracy.count


def _sizes(graph: Graph) -> Mapping[str, int]:
    kinds = [node.kind for node in graph.nodes]
    relations = len(graph.relations)
    return {"agents": kinds.count("agent"), "events": kinds.count("event"), "relations": relations}
