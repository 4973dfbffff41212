"""Distilling `small` from `general`, its teacher.

A small encoder first imitates BERT. It then takes BERT's place in a copy of the teacher, and the
whole is tuned on the teacher's findings and towards the teacher's states of the mentions.
"""

import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from operator import attrgetter
from pathlib import Path

import torch
from torch import Tensor, nn

from smart_lib.data.problems import Problem
from smart_lib.files.atomic import replacing
from smart_lib.neural import manifests, weights
from smart_lib.neural.fitting import Schedule, fit
from smart_lib.neural.running import Workers, progress
from smart_lib.parsing.scope import Grammar
from smart_lib.ranker import network
from smart_lib.ranker.calibrating import calibrate
from smart_lib.ranker.examples import Example, restore_findings, save_findings
from smart_lib.ranker.mentions import Batch
from smart_lib.ranker.model import trained
from smart_lib.ranker.network import Ranker
from smart_lib.ranker.operations import Arithmetic
from smart_lib.ranker.settings import Settings
from smart_lib.ranker.traces import explore
from smart_lib.ranker.training import keep_states, parted
from smart_lib.small.alphabet import Alphabet
from smart_lib.small.export import export
from smart_lib.small.imitating import Imitator
from smart_lib.small.model import GRAPH

_AT_ONCE = 256  # problems that the teacher reads
_EFFORT = 150  # steps of its search


@dataclass(frozen=True, slots=True)
class Recipe:
    """How the small encoder is built and trained."""

    width: int
    layers: int
    imitating: Schedule
    tuning: Schedule
    likeness: float = 4.0  # the weight of the squared distance from the teacher's mentions


def _recipe(width: int, layers: int, epochs: tuple[int, int], batch: int, mixed: bool) -> Recipe:
    schedule = partial(Schedule, batch=batch, decay=0.01, warmup=0.03, muon=True)
    imitating = schedule(epochs[0], rate=3e-3, mixed=mixed)
    return Recipe(width, layers, imitating, tuning=schedule(epochs[1], rate=7e-4))


PROFILES = {
    "quick": _recipe(64, 1, epochs=(2, 2), batch=16, mixed=False),
    "cpu": _recipe(256, 3, epochs=(3, 2), batch=64, mixed=True),
    "gpu": _recipe(256, 3, epochs=(30, 12), batch=64, mixed=False),
}


def train(
    model: str,
    problems: list[Problem],
    *,
    split: str,
    profile: str,
    out: Path,
    seed: int = 0,
    parser: str | None = None,
    encoder: str | Path | None = None,
    workers: int | None = None,
    start: Path = manifests.PACKAGED / "general",
) -> Path:
    """Distil the model in the folder `start` into `out`, or finish a run that was begun there."""
    started, recipe = time.monotonic(), PROFILES[profile]
    teacher, parent = trained(start, parser, encoder)
    settings, grammar = Settings.from_json(parent["settings"]), Grammar.from_json(parent["grammar"])
    manifest = weights.describe(
        problems, encoder=teacher.encoder.checksum, parent=parent, model=model, split=split,
        profile=profile, seed=seed, parser=None, settings=asdict(recipe),
        grammar=parent["grammar"], names=parent["names"],
        supervision=f"{parent['supervision']}, and the states of BERT and of its parent",
    )  # fmt: skip
    manifests.claim(out, manifest)
    examples = list(filter(None, (Example.of(p, grammar, teacher.names) for p in problems)))
    held_out, taught, _ = parted(examples, "general")
    texts = [example.evidence.text for example in taught]
    keep_states(teacher.encoder, texts, out)

    torch.manual_seed(seed)
    imitator = Imitator(teacher.encoder, Alphabet.of(texts), recipe.width, recipe.layers)
    file = out / "imitating.safetensors"
    losses = {"imitating": imitator.imitate(teacher.encoder, texts, recipe.imitating, seed, file)}
    student = imitator.student_of(teacher, settings)
    with Workers(workers) as pool:
        _find(teacher, settings, taught, pool, start, out)
        losses["tuning"] = fit(
            student, taught, partial(_loss, student, _mentions(teacher, taught), recipe, settings),
            recipe.tuning, seed=seed, size=attrgetter("size"),
            checkpoint=out / "tuning.safetensors", label="Tuning",
        )  # fmt: skip
        manifest |= calibrate(student, grammar, held_out, pool, refuses=True)
    with replacing(out / GRAPH) as draft:
        draft.write_bytes(export(student, [example.evidence for example in taught[:2]]))
    manifest |= {"alphabet": imitator.encoder.alphabet.characters, "losses": losses}
    return manifests.finish(out / GRAPH, manifest | {"seconds": round(time.monotonic() - started)})


def _find(
    teacher: Ranker,
    settings: Settings,
    examples: Sequence[Example],
    pool: Workers,
    start: Path,
    out: Path,
) -> None:
    """Give each example the teacher's findings: those of its own training, if it kept them."""
    file = out / "readings.safetensors"
    kept = [file, *sorted(start.glob("readings-*.safetensors"))[-1:]]
    if any(restore_findings(findings, examples) for findings in kept):
        return
    search = partial(explore, known=None, effort=_EFFORT, rivals=settings.rivals)
    for at in progress(range(0, len(examples), _AT_ONCE), "Searching"):
        some = examples[at : at + _AT_ONCE]
        tables = teacher.tables([example.evidence for example in some])
        traces = pool.map(search, [e.outline for e in some], [e.problem for e in some], tables)
        for example, table, trace in zip(some, tables, traces, strict=True):
            example.trace = trace
            example.adopt(table.votes)
    save_findings(file, examples)


@torch.no_grad()
def _mentions(teacher: Ranker, examples: Sequence[Example]) -> dict[Example, Tensor]:
    """The teacher's states of each example's mentions."""
    order, found = sorted(examples, key=attrgetter("size")), dict[Example, Tensor]()
    for at in range(0, len(order), _AT_ONCE):
        some = order[at : at + _AT_ONCE]
        batch, mentions = teacher([example.evidence for example in some])
        states = mentions[~batch.absent].half().split(batch.sizes[:, 1].tolist())
        found.update(zip(some, states, strict=True))
    return found


def _loss(
    student: Ranker,
    targets: Mapping[Example, Tensor],
    recipe: Recipe,
    settings: Settings,
    examples: list[Example],
) -> Tensor:
    """What the teacher learned from in its last round, and the distance from its mentions."""
    examples = sorted(examples, key=lambda example: example.trace is None)
    problems = [example.evidence for example in examples]
    # Only the encoder takes half precision: the voter's chances are too fine for it.
    with torch.autocast(student.trust.device.type, torch.bfloat16, recipe.imitating.mixed):
        states = student.encoder([evidence.text for evidence in problems])
    batch = Batch.of(problems, student.names, states)
    mentions = student.story(batch)
    wanted = torch.cat([targets[example] for example in examples]).float()
    total = recipe.likeness * nn.functional.mse_loss(mentions[~batch.absent], wanted)
    total += student.voter.loss(batch, mentions, [e.working or Arithmetic() for e in examples])
    if traces := [example.trace for example in examples if example.trace]:
        scores = student.log_probabilities(batch, mentions, traces)
        total += network.loss(scores, traces, settings.contrast, settings.rule_bias)
    return total
