"""The supplement's own settings, on as much data as a CPU allows.

Each study trains one part twice on the same lessons, with the supplement's settings and with ours,
and puts each in the packaged `paper` model. So the settings are all that differs between the two.
An interrupted study goes on from its checkpoints in runs/.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch
from torch import nn

from smart_lib.data import splits
from smart_lib.data.downloads import fetch
from smart_lib.data.problems import Problem
from smart_lib.evaluation import scoring
from smart_lib.evaluation.comparing import compare
from smart_lib.evaluation.records import Record
from smart_lib.models import Solver
from smart_lib.neural import manifests
from smart_lib.neural.encoder import Encoder
from smart_lib.neural.fitting import Schedule, best_device, fit
from smart_lib.neural.notation import CONSTANTS
from smart_lib.paper import iterative, ner
from smart_lib.paper import model as paper
from smart_lib.paper.examples import ATTRIBUTE_ROWS, NODE_ROWS, Entity, size
from smart_lib.paper.profiles import PROFILES
from smart_lib.paper.seq2seq import Seq2Seq, vocabulary
from smart_lib.studies.paper import PACKAGED, RUNS
from smart_lib.text.passage import Passage

_GPU = PROFILES["gpu"]
SETTINGS = {
    "supplement": replace(_GPU, seq2seq=replace(_GPU.seq2seq, mixed=True)),
    "ours": PROFILES["cpu"],
}
SEQ2SEQ_PROBLEMS = 2000  # 100 epochs of them take one core between one and two hours
AUTHORS_LABELS = {"agent": "AGENT", "speed": "RATE", "time": "AMOUNT", "distance": "TOTAL"}
_NUMERAL = re.compile(r"[0-9(][0-9./()%]*")

Parts = Mapping[str, nn.Module]  # by their names in `paper.Networks`


def taggers(folder: Path = RUNS / "ner-supplement") -> dict[str, Any]:
    """Both taggers on all of BERT, from the motion problems of `iid` train."""
    training, test = _motion("iid-train"), _motion("iid-test")
    taught = [one.labelled for one in iterative.first_lessons(iterative.exercises(training), None)]
    frozen = Encoder(layers=SETTINGS["ours"].layers).to(best_device())
    parts: dict[str, dict[str, nn.Module]] = {name: {} for name in SETTINGS}
    losses = {}
    for name, settings in SETTINGS.items():
        for part, rows in {"attributes": ATTRIBUTE_ROWS, "nodes": NODE_ROWS}.items():
            tuned = settings.tuning == "full"
            encoder = Encoder(layers=settings.layers, tuning="full") if tuned else frozen
            encoder.remember([one.text for one in taught])
            torch.manual_seed(0)
            parts[name][part] = tagger = ner.Tagger(encoder, rows, settings.ner_hidden)
            losses[f"{name} {part}"] = _fit(tagger, taught, settings.ner, folder / name / part)
    models = _models(parts, frozen, test)
    values = {"problems": len(training), "examples": len(taught), "losses": losses}
    values |= {"schedule": asdict(SETTINGS["supplement"].ner), "spans": span_scores(models, test)}
    return _scored(models, test, "iid-test, motion", values)


def translator(
    folder: Path = RUNS / "seq2seq-supplement", problems: int = SEQ2SEQ_PROBLEMS
) -> dict[str, Any]:
    """Seq2Seq with 512 units for 100 epochs, from a seeded sample of `iid` train."""
    training = replace(SETTINGS["ours"], problems=problems).sample(splits.load("iid-train"))
    lessons = iterative.first_lessons(iterative.exercises(training), None)
    pairs = [pair for one in lessons for pair in one.pairs]
    features, parts, losses = vocabulary(source for source, _ in pairs), {}, {}
    for name, settings in SETTINGS.items():
        torch.manual_seed(0)
        network = Seq2Seq(features, CONSTANTS, settings.shape)
        losses[name] = _fit(network, pairs, settings.seq2seq, folder / name)
        parts[name] = {"relations": network}
    test, ours, theirs = splits.load("iid-test"), SETTINGS["ours"], SETTINGS["supplement"]
    models = _models(parts, Encoder(layers=ours.layers).to(best_device()), test)
    values = {"problems": len(training), "examples": len(pairs), "losses": losses}
    values |= {"schedule": asdict(theirs.seq2seq), "shape": asdict(theirs.shape)}
    return _scored(models, test, "iid-test", values)


def span_scores(
    models: Mapping[str, paper.PaperParser], problems: Sequence[Problem]
) -> dict[str, dict[str, ner.Scores]]:
    """Each model's taggers against the initial parser's labels, and against the authors'."""
    theirs, given = authors_labels(), iterative.exercises(problems)
    passages = {one.passage.text: one.passage for one in given.values()}
    automatic = {
        one.labelled.text: ner.taggable(one.labelled, ATTRIBUTE_ROWS + NODE_ROWS)
        for one in iterative.first_lessons(given, None)
    }
    found = {name: ner.tag(one.networks.taggers, list(passages)) for name, one in models.items()}
    authors = {text: theirs[p.original] for text, p in passages.items() if p.original in theirs}
    comparable = {
        name: {text: as_the_authors_mark(passages[text], spans) for text, spans in tags.items()}
        for name, tags in (found | {"parser": automatic}).items()
    }
    return {
        "parser": {name: ner.agreement(automatic, tags) for name, tags in found.items()},
        "authors": {name: ner.agreement(authors, tags) for name, tags in comparable.items()},
    }


def authors_labels() -> dict[str, set[Entity]]:
    """The authors' own spans for their motion problems, by text and under our names."""
    rows = map(json.loads, fetch("smart-ner/motion.jsonl").read_bytes().splitlines())
    return {
        row["text"]: {
            (AUTHORS_LABELS[label], (first, last + 1))
            for label, words in row["label"].items()
            for places in words.values()
            for first, last in places
        }
        for row in rows
    }


def as_the_authors_mark(passage: Passage, entities: set[Entity]) -> set[Entity]:
    """They mark agents, and the bare numeral of a given number: no unit, and no unknown."""
    marked = set()
    for label, (start, end) in entities:
        if label == "AGENT":
            marked.add((label, passage.locate((start, end))))
        elif label in ATTRIBUTE_ROWS[0] and (bare := _NUMERAL.match(passage.text, start, end)):
            marked.add((label, passage.locate(bare.span())))
    return marked


def accuracy_rows(record: Record) -> list[dict[str, object]]:
    """A table of the three models in either study's record."""
    accuracy = record.scores.accuracy
    names = {"ours": "Ours, on the same data", "packaged": "Ours, on all the data (packaged)"}
    return [{"Settings": "The supplement's", "Answers right": accuracy}] + [
        {
            "Settings": names[name],
            "Answers right": scoring.Share(row["right"], accuracy.n),
            "Gain": "{:+.1f} ({:.1f} to {:.1f})".format(row["difference"], *row["interval"]),
        }
        for name, row in record.values["against"].items()
    ]


def _motion(set_name: str) -> list[Problem]:
    return [problem for problem in splits.load(set_name) if problem.type == "motion"]


def _fit(
    network: ner.Tagger | Seq2Seq, examples: Sequence[Any], schedule: Schedule, stem: Path
) -> list[float]:
    file = stem.with_suffix(".safetensors")
    network.to(best_device())
    return fit(network, examples, network.loss, schedule, size=size, checkpoint=file)


def _models(
    parts: Mapping[str, Parts], frozen: Encoder, test: Sequence[Problem]
) -> dict[str, paper.PaperParser]:
    """The packaged model with each set of parts in place of its own, and as it is."""
    frozen.remember([one.passage.text for one in iterative.exercises(test).values()])
    models = {name: paper.load(PACKAGED, encoder=frozen) for name in (*parts, "packaged")}
    for name, replacements in parts.items():
        for part, network in replacements.items():
            setattr(models[name].networks, part, network)
    return models


def _scored(
    models: Mapping[str, paper.PaperParser], test: Sequence[Problem], split: str,
    values: Mapping[str, Any],
) -> dict[str, Any]:  # fmt: skip
    """The record: the supplement's predictions, paired with those of the other models."""
    manifest = manifests.read(PACKAGED)
    cards = {n: scoring.evaluate(Solver(n, one, manifest), test) for n, one in models.items()}
    scores = cards.pop("supplement")
    pairs = {name: compare(scores, card) for name, card in cards.items()}
    against = {
        name: {"right": cards[name].accuracy.count, "difference": c.difference}
        | {"interval": c.interval, "verdict": c.verdict}
        for name, c in pairs.items()
    }
    return {
        "scores": scores, "manifest": manifest | {"profile": "gpu"}, "model": "paper",
        "split": split, "precision": "mixed: bfloat16 products in training, float32 weights",
        "values": {**values, "against": against},
    }  # fmt: skip
