"""Training `plus` and `general`.

Training alternates like the paper's Algorithm 1. Each round searches the problems with the ranker
so far (the rules, at first), then trains on the right and wrong readings that it found.
"""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from operator import attrgetter
from pathlib import Path

import torch

from smart_lib.data.problems import Problem
from smart_lib.neural import manifests, weights
from smart_lib.neural.fitting import Schedule, fit
from smart_lib.neural.gold import agrees
from smart_lib.neural.running import Workers, report
from smart_lib.parsing import initial, refusals
from smart_lib.parsing.outline import Outline
from smart_lib.parsing.scope import FORMAT_1, Grammar
from smart_lib.ranker import confidence
from smart_lib.ranker.confidence import Calibration
from smart_lib.ranker.evidence import Evidence, evidence_of
from smart_lib.ranker.model import PROFILES, Settings, untrained
from smart_lib.ranker.names import Names
from smart_lib.ranker.network import Ranker, loss
from smart_lib.ranker.operations import Operation, operations_of
from smart_lib.ranker.traces import Trace, explore
from smart_lib.text.reader import OverLimit, Unreadable, read

PRECISION = 0.88  # what `general` aims for. `plus` has no threshold: there a refusal is wrong
_CALIBRATING = 400  # problems are held out until the last round, or an eighth if that is fewer
_SEARCHED_AT_ONCE = 2048  # the tables of a whole training set would fill gigabytes


@dataclass(slots=True, eq=False)
class Example:
    """A training problem, with what the last search of it found."""

    problem: Problem
    outline: Outline
    evidence: Evidence
    working: tuple[Operation, ...]
    trace: Trace | None = None

    @classmethod
    def of(cls, problem: Problem, grammar: Grammar, names: Names) -> "Example | None":
        """None for a problem that is refused before any search."""
        try:
            passage = read(problem.text)
        except (Unreadable, OverLimit):
            return None
        if refusals.screen(passage, grammar):
            return None
        outline = initial.outline(passage, grammar)
        evidence = evidence_of(outline, names)
        return cls(
            problem, outline, evidence, operations_of(outline, evidence.operands, problem.equation)
        )

    @property
    def solved(self) -> bool:
        return bool(self.trace and self.trace.right)

    @property
    def size(self) -> int:
        """Roughly what it costs in a batch."""
        return len(self.evidence.text) + 6 * len(self.evidence.marks)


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
) -> Path:
    """Train a ranker into `out`. A run that was begun there goes on with its own settings."""
    started = time.monotonic()
    plan = manifests.begun(out) or {
        "settings": asdict(settings or PROFILES[profile]),
        "grammar": asdict(FORMAT_1),
        "names": asdict(Names(features=FORMAT_1.features)),
    }
    settings, grammar = Settings.from_json(plan["settings"]), Grammar.from_json(plan["grammar"])
    torch.manual_seed(seed)
    ranker = untrained(settings, Names.from_json(plan["names"]), parser, encoder)
    labelled = ", and model-labelled graphs" * any(problem.reading for problem in problems)
    manifest = weights.describe(
        problems, encoder=ranker.encoder.checksum, model=model, split=split, profile=profile,
        seed=seed, parser=None, **{part: plan[part] for part in ("settings", "grammar", "names")},
        supervision=f"answers and equations{labelled}",
    )  # fmt: skip
    manifests.claim(out, manifest)
    examples = list(filter(None, (Example.of(p, grammar, ranker.names) for p in problems)))
    ranker.encoder.remember([example.evidence.text for example in examples])
    held_out, early, late = _parted(examples, model)

    last = len(settings.epochs) - 1
    with Workers(workers) as pool:
        run = _Run(ranker, settings, model == "general", pool, seed, out)
        rounds = [run.round(number, early, early) for number in range(last)]
        calibration, threshold = run.calibrate(held_out)
        rounds.append(run.round(last, late if last else examples, examples))
    learned = {"calibration": calibration.coefficients, "threshold": threshold, "rounds": rounds}
    seconds = round(time.monotonic() - started)
    return weights.save(out, weights.learned(ranker), manifest | learned | {"seconds": seconds})


def _parted(examples: list[Example], model: str) -> tuple[list[Example], ...]:
    """The examples that calibrate, those that train from the start, and all the others.

    `general` is calibrated on real homework, which comes with no type label, where it has some.
    What was composed from a held-out problem waits with it.
    """
    originals = [e for e in examples if not e.problem.sources]
    homework = [e for e in originals if e.problem.type is None and model == "general"]
    stride = max(8, len(homework or originals) // _CALIBRATING)
    held_out = (homework or originals)[stride - 1 :: stride]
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
    pool: Workers
    seed: int
    out: Path

    def round(
        self, number: int, searched: Sequence[Example], taught: Sequence[Example]
    ) -> dict[str, object]:
        """Search some examples, train on some, and say how it went."""
        for at in range(0, len(searched), _SEARCHED_AT_ONCE):
            self._explore(number, searched[at : at + _SEARCHED_AT_ONCE])
        solved, rate = sum(example.solved for example in taught), self.settings.rates[number]
        report(f"Round {number + 1}: {solved} of {len(taught)} have a right reading")
        # It is too early to give up on a problem while a later round may dig out its reading.
        refusing = self.refuses and number > 0 and not any(self.settings.deep_efforts[number + 1 :])
        schedule = Schedule(
            self.settings.epochs[number], self.settings.batch, rate, encoder_rate=rate / 6,
            decay=self.settings.decay, mixed=False, muon=True,
        )  # fmt: skip
        losses = fit(
            self.ranker, taught, partial(self._loss, refusing), schedule,
            seed=self.seed + number, size=attrgetter("size"),
            checkpoint=self.out / f"round-{number + 1}.safetensors", label=f"Round {number + 1}",
        )  # fmt: skip
        return {"problems": len(taught), "with a right reading": solved, "losses": losses}

    def calibrate(self, examples: Sequence[Example]) -> tuple[Calibration, float]:
        """Fit the confidence to problems that the ranker has not seen, and choose a threshold."""
        tables = self.ranker.tables([example.evidence for example in examples])
        answers = self.pool.map(confidence.best_answer, [e.outline for e in examples], tables)
        found = [(e.problem, *a) for e, a in zip(examples, answers, strict=True) if a]
        right = [agrees(answer, problem.answer) for problem, answer, _ in found]
        report(f"Held out: {sum(right)} of {len(examples)} right")
        supports = [weight for *_, weight in found]
        calibration = Calibration.fitted(supports, right)
        threshold = confidence.threshold_for(list(map(calibration, supports)), PRECISION)
        return calibration, threshold if self.refuses else 0.0

    def _explore(self, number: int, examples: Sequence[Example]) -> None:
        evidence = [example.evidence for example in examples]
        tables = self.ranker.tables(evidence, voting=False) if number else [None] * len(examples)
        effort, deep_effort = self.settings.efforts[number], self.settings.deep_efforts[number]
        traces = self.pool.map(
            partial(explore, effort=effort, deep_effort=deep_effort),
            [example.outline for example in examples],
            [example.problem for example in examples],
            tables,
            [example.trace.right if example.trace else () for example in examples],
        )
        for example, trace in zip(examples, traces, strict=True):
            example.trace = trace

    def _loss(self, refusing: bool, batch: list[Example]) -> torch.Tensor:
        """The voter learns from every problem, and the ranker from those with a trace to learn."""
        traced = {e: e.trace for e in batch if e.trace and (e.solved or refusing)}
        ordered = [*traced, *(example for example in batch if example not in traced)]
        padded, mentions = self.ranker([example.evidence for example in ordered])
        total = self.ranker.voter.loss(padded, mentions, [example.working for example in ordered])
        if traces := list(traced.values()):
            scores = self.ranker.log_probabilities(padded, mentions, traces)
            total = total + loss(scores, traces, self.settings.contrast, self.settings.rule_bias)
        return total
