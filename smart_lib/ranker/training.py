"""Training `plus` and `general`.

Training alternates like the paper's Algorithm 1. Each round searches the problems with the ranker
so far (the rules, at first), then trains on the right and wrong readings that it found.
"""

import random
import time
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

import torch

from smart_lib.data.overlaps import digest
from smart_lib.data.problems import Problem
from smart_lib.neural import manifests, weights
from smart_lib.neural.encoder import Encoder, restore
from smart_lib.neural.fitting import Schedule, fit
from smart_lib.neural.running import Workers, report
from smart_lib.parsing.scope import FORMAT_1_LISTS, Grammar
from smart_lib.ranker.calibrating import calibrate
from smart_lib.ranker.examples import Example, restore_findings, save_findings
from smart_lib.ranker.model import untrained
from smart_lib.ranker.names import Names
from smart_lib.ranker.network import Ranker, loss
from smart_lib.ranker.operations import Arithmetic
from smart_lib.ranker.settings import WIDE, Settings, continuing, profile_of
from smart_lib.ranker.traces import explore

_CALIBRATING = 400  # problems are held out until the last round, or an eighth if that is fewer
_ONE_IN = 24  # of a large set, one wording in so many is
_SEARCHED_AT_ONCE = 2048  # the tables of a whole training set would fill gigabytes
_FAINT = 0.001  # the least chance of a working that may still be adopted
_SHARDS = 32  # files of BERT's states
_PLAN = ("settings", "grammar", "names")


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
    settings: Settings | None = None,
    start: Path | None = None,
) -> Path:
    """Train a ranker into `out`, from scratch or from the model in the folder `start`.

    A run that was begun in `out` goes on with its own settings and grammar.
    """
    started = time.monotonic()
    tensors, parent = weights.load(start) if start else ({}, {})
    plan = manifests.begun(out) or _plan(model, settings, profile, parent)
    settings, grammar = Settings.from_json(plan["settings"]), Grammar.from_json(plan["grammar"])
    torch.manual_seed(seed)
    ranker = untrained(settings, Names.from_json(plan["names"]), parser, encoder)
    if parent:
        ranker.encoder.check(parent["encoder_checksum"])
        restore(ranker, tensors)
    labelled = ", and model-labelled graphs" * any(problem.reading for problem in problems)
    manifest = weights.describe(
        problems, encoder=ranker.encoder.checksum, parent=parent, model=model, split=split,
        profile=profile, seed=seed, parser=None, **{part: plan[part] for part in _PLAN},
        supervision=f"answers and equations{labelled}",
    )  # fmt: skip
    manifests.claim(out, manifest)
    examples = list(filter(None, (Example.of(p, grammar, ranker.names) for p in problems)))
    keep_states(ranker.encoder, [example.evidence.text for example in examples], out)
    # A few problems of one's own cannot fit a confidence, so a continued model keeps its parent's.
    held_out, early, late = ([], examples, []) if parent else parted(examples, model)

    last = len(settings.epochs) - 1
    with Workers(workers) as pool:
        run = _Run(ranker, settings, model == "general", bool(parent), pool, seed, out)
        rounds = [run.round(number, early, early) for number in range(last)]
        fitted = parent or calibrate(ranker, grammar, held_out, pool, run.refuses)
        if settings.epochs[last]:
            rounds.append(run.round(last, late if last else examples, examples))
    learned = {key: fitted[key] for key in ("calibration", "threshold")} | {"rounds": rounds}
    seconds = round(time.monotonic() - started)
    return weights.save(out, weights.learned(ranker), manifest | learned | {"seconds": seconds})


def _plan(
    model: str, settings: Settings | None, profile: str, parent: Mapping[str, Any]
) -> dict[str, Any]:
    """The settings, grammar and names of a new run. `plus` keeps those of the paper's topics."""
    if parent:
        settings = settings or continuing(Settings.from_json(parent["settings"]), profile)
    wide = {"grammar": asdict(WIDE), "names": asdict(Names())}
    lists = parent or (wide if model == "general" else FORMAT_1_LISTS)
    return {**lists, "settings": asdict(settings or profile_of(model, profile))}


def keep_states(encoder: Encoder, texts: Sequence[str], out: Path) -> None:
    """BERT's states for a large set take long to make, so they are kept beside the checkpoints."""
    if len(texts) < _SEARCHED_AT_ONCE:
        encoder.remember(texts)
        return
    for shard in range(_SHARDS):
        own = [text for text in texts if zlib.crc32(text.encode()) % _SHARDS == shard]
        encoder.remember(own, out / "states" / f"{shard}.safetensors")


def parted(examples: list[Example], model: str) -> tuple[list[Example], ...]:
    """The examples that calibrate, those that train from the start, and all the others.

    `general` is calibrated on real homework, which comes with no type label, where it has some.
    What was composed from a held-out problem waits with it.
    """
    originals = [e for e in examples if not e.problem.sources]
    homework = [e for e in originals if e.problem.type is None and model == "general"]
    stride = max(8, len(homework or originals) // _CALIBRATING)
    held_out = (homework or originals)[stride - 1 :: stride]
    if stride > _ONE_IN and homework:  # by wording, so that no copy of one is learned
        held_out = [e for e in homework if int(digest(e.problem.text), 16) % _ONE_IN == 0]
    ids = {example.problem.id for example in held_out}
    early, late = list[Example](), list[Example]()
    for e in examples:
        (early if ids.isdisjoint({e.problem.id, *e.problem.sources}) else late).append(e)
    return held_out, early, late


@dataclass(frozen=True, slots=True)
class _Run:
    """A ranker in training. Only one that `refuses` learns from problems that it cannot solve."""

    ranker: Ranker
    settings: Settings
    refuses: bool
    continued: bool  # it searches well from the start, and gives up on no problem with an answer
    pool: Workers
    seed: int
    out: Path

    def round(
        self, number: int, searched: Sequence[Example], taught: Sequence[Example]
    ) -> dict[str, object]:
        """Search some examples, train on some, and say how it went."""
        if not restore_findings(file := self.out / f"readings-{number + 1}.safetensors", taught):
            due = self._due(number, searched)
            for at in range(0, len(due), _SEARCHED_AT_ONCE):
                self._explore(number, due[at : at + _SEARCHED_AT_ONCE])
            save_findings(file, taught)
        solved, rate = sum(example.solved for example in taught), self.settings.rates[number]
        report(f"Round {number + 1}: {solved} of {len(taught)} have a right reading")
        # It is too early to give up on a problem while a later round may dig out its reading.
        settled = number > 0 and not any(self.settings.deep_efforts[number + 1 :])
        schedule = Schedule(
            self.settings.epochs[number], self.settings.batch, rate, encoder_rate=rate / 6,
            decay=self.settings.decay, mixed=False, muon=True,
        )  # fmt: skip
        losses = fit(
            self.ranker, taught, partial(self._loss, settled and not self.continued), schedule,
            seed=self.seed + number, size=attrgetter("size"),
            checkpoint=self.out / f"round-{number + 1}.safetensors", label=f"Round {number + 1}",
        )  # fmt: skip
        return {"problems": len(taught), "with a right reading": solved, "losses": losses}

    def _due(self, number: int, examples: Sequence[Example]) -> list[Example]:
        """The examples that this round searches: a share of the open ones, and of the rest."""
        shares = self.settings.shares[number] if self.settings.shares else (1, 1)
        draw = random.Random(f"{self.seed} {number}").random
        return [e for e in examples if draw() < shares[e.solved and e.working is not None]]

    def _explore(self, number: int, examples: Sequence[Example]) -> None:
        evidence, learned = [example.evidence for example in examples], number or self.continued
        tables = self.ranker.tables(evidence, floor=1) if learned else [None] * len(examples)
        effort, deep_effort = self.settings.efforts[number], self.settings.deep_efforts[number]
        traces = self.pool.map(
            partial(explore, effort=effort, deep_effort=deep_effort, rivals=self.settings.rivals),
            [example.outline for example in examples],
            [example.problem for example in examples],
            tables,
            [example.trace for example in examples],
        )
        for example, trace in zip(examples, traces, strict=True):
            example.trace = trace
        unworked = [example for example in examples if example.working is None and learned]
        tables_of_unworked = self.ranker.tables([e.evidence for e in unworked], _FAINT)
        for example, table in zip(unworked, tables_of_unworked, strict=True):
            example.adopt(table.votes)

    def _loss(self, settled: bool, batch: list[Example]) -> torch.Tensor:
        """The voter learns from every problem, and the ranker from those with a trace to learn.

        Once the searches have `settled`, both learn to doubt where no way to the answer is known.
        """
        traced = {e: e.trace for e in batch if e.trace and (e.solved or (settled and self.refuses))}
        ordered = [*traced, *(example for example in batch if example not in traced)]
        padded, mentions = self.ranker([example.evidence for example in ordered])
        workings = [e.working or (Arithmetic() if settled else None) for e in ordered]
        total = self.ranker.voter.loss(padded, mentions, workings)
        if traces := list(traced.values()):
            scores = self.ranker.log_probabilities(padded, mentions, traces)
            total = total + loss(scores, traces, self.settings.contrast, self.settings.rule_bias)
        return total
