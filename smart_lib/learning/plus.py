"""The models `plus` and `general`: the shared search, scored by the learned ranker.

Training alternates like the paper's Algorithm 1. Each round searches every problem with the
ranker so far (the rules, at first), then trains on the right and wrong readings that it found.
"""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import filterfalse
from pathlib import Path

import torch

from smart_lib.data.problems import Problem
from smart_lib.learning import confidence, weights
from smart_lib.learning.confidence import Calibration
from smart_lib.learning.encoder import Encoder, Tuning, restore
from smart_lib.learning.evidence import Evidence, evidence_of
from smart_lib.learning.fitting import Schedule, best_device, fit
from smart_lib.learning.ranker import Ranker, loss
from smart_lib.learning.running import Workers, report
from smart_lib.learning.traces import Trace, explore
from smart_lib.parsing import initial, refusals
from smart_lib.parsing.outline import Outline
from smart_lib.parsing.ranking import Ranking
from smart_lib.text.passage import Passage
from smart_lib.text.reader import OverLimit, Unreadable, read


@dataclass(frozen=True, slots=True)
class Settings:
    """How a ranker is built and trained."""

    tuning: Tuning = "frozen"
    layers: int = 6
    rank: int = 16
    heads: int = 1
    width: int = 192
    dropout: float = 0.2
    epochs: Sequence[int] = (3, 5, 1)  # in each round
    rates: Sequence[float] = (1e-3, 1e-3, 2e-4)
    efforts: Sequence[int] = (400, 600, 300)
    digging: Sequence[int] = (0, 3000, 0)  # more effort, where no reading is right
    equations: bool = True  # a right reading must compute the gold equation, where there is one
    contrast: float = 1.0
    tilt: float = 0.5


PROFILES = {
    "quick": Settings(epochs=(2, 1), rates=(1e-3, 3e-4), efforts=(300, 200), digging=(0, 0)),
    "cpu": Settings(),
    "gpu": Settings(
        tuning="adapters",
        heads=3,
        epochs=(3, 4, 4, 1),
        rates=(1e-3, 1e-3, 7e-4, 2e-4),
        efforts=(1500, 1500, 800, 400),
        digging=(4000, 8000, 8000, 0),
    ),
}
# `plus` is scored where a refusal is wrong. `general` meets problems that it cannot solve.
THRESHOLDS = {"plus": 0.0, "general": 0.5}
_HELD_OUT = 8  # one problem in so many calibrates the confidence, and joins only the last round


@dataclass(frozen=True, slots=True)
class RankedModel:
    """A trained ranker, ready to solve."""

    ranker: Ranker
    calibration: Calibration
    threshold: float

    def rank(self, passages: Sequence[Passage], top: int) -> list[Ranking]:
        outlines = [initial.outline(passage) for passage in passages]
        tables = self.ranker.tables([evidence_of(outline) for outline in outlines])
        rank = partial(confidence.rank, calibration=self.calibration, top=top)
        return list(map(rank, outlines, tables))


def load(folder: Path, parser: str | None = None, encoder: str | Path | None = None) -> RankedModel:
    """Load what `train` wrote."""
    _refuse_parser(parser)
    tensors, manifest = weights.load(folder)
    ranker = _ranker(replace(Settings(**manifest["settings"]), tuning="frozen"), encoder)
    ranker.encoder.check(manifest["encoder_checksum"])
    restore(ranker, tensors)
    return RankedModel(ranker, Calibration(manifest["calibration"]), manifest["threshold"])


@dataclass(slots=True, eq=False)
class _Example:
    problem: Problem
    outline: Outline
    evidence: Evidence
    trace: Trace | None = None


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
    """Train a ranker into `out`. A run that resumes repeats its searches, but no training."""
    _refuse_parser(parser)
    started, settings = time.monotonic(), settings or PROFILES[profile]
    torch.manual_seed(seed)
    ranker = _ranker(settings, encoder)
    manifest = weights.describe(
        problems, encoder=ranker.encoder.checksum, model=model, split=split, profile=profile,
        seed=seed, parser=None, settings=asdict(settings),
        supervision="answers and equations" if settings.equations else "answers",
    )  # fmt: skip
    weights.claim(out, manifest)
    examples = [e for problem in problems if (e := _example(problem, settings.equations))]
    ranker.encoder.remember([example.evidence.text for example in examples])
    # `general` is calibrated on real homework, which comes with no type label, where it has some.
    homework = [e for e in examples if e.problem.type is None and model == "general"]
    held_out = (homework or examples)[_HELD_OUT - 1 :: _HELD_OUT]
    rest = list(filterfalse(set(held_out).__contains__, examples))

    rounds = []
    with Workers(workers) as pool:
        for number in range(len(settings.epochs)):
            if last := number == len(settings.epochs) - 1:
                calibration = _calibrate(ranker, held_out, pool)
            chosen = examples if last else rest
            solved = _explore(ranker, chosen, settings, number, pool)
            # Only `general` learns to refuse. In ASP6.6k, every problem has an answer to find.
            taught = [e for e in chosen if e.trace] if model == "general" and number else solved
            losses = _fit(ranker, taught, settings, number, seed, out)
            rounds.append(
                {"problems": len(chosen), "with a right reading": len(solved), "losses": losses}
            )
            report(f"Round {number + 1}: {len(solved)} of {len(chosen)} have a right reading")
    learned = {
        "calibration": calibration.coefficients,
        "threshold": THRESHOLDS[model],
        "rounds": rounds,
    }
    seconds = round(time.monotonic() - started)
    return weights.save(out, weights.learned(ranker), manifest | learned | {"seconds": seconds})


def _ranker(settings: Settings, folder: str | Path | None) -> Ranker:
    encoder = Encoder(folder, settings.layers, settings.tuning, settings.rank)
    return (
        Ranker(encoder, settings.heads, settings.width, settings.dropout).to(best_device()).eval()
    )


def _refuse_parser(parser: str | None) -> None:
    if parser:
        raise ValueError(
            f"The learned ranker uses no dependency trees. Leave out --parser {parser}, "
            "or use it with --model rules or paper."
        )


def _example(problem: Problem, equations: bool) -> _Example | None:
    try:
        passage = read(problem.text)
    except (Unreadable, OverLimit):
        return None
    if refusals.screen(passage):
        return None
    outline = initial.outline(passage)
    return _Example(
        problem if equations else replace(problem, equation=None), outline, evidence_of(outline)
    )


def _explore(
    ranker: Ranker, examples: Sequence[_Example], settings: Settings, number: int, pool: Workers
) -> list[_Example]:
    """Give each example a new trace, and return those that have a right reading."""
    tables = ranker.tables([e.evidence for e in examples]) if number else [None] * len(examples)
    search = partial(explore, effort=settings.efforts[number], digging=settings.digging[number])
    outlines, problems = [e.outline for e in examples], [e.problem for e in examples]
    known = [e.trace.right if e.trace else () for e in examples]
    traces = pool.map(search, outlines, problems, tables, known)
    for example, trace in zip(examples, traces, strict=True):
        example.trace = trace
    return [example for example in examples if example.trace and example.trace.right]


def _fit(
    ranker: Ranker,
    examples: Sequence[_Example],
    settings: Settings,
    number: int,
    seed: int,
    out: Path,
) -> list[float]:
    def batch_loss(batch: list[_Example]) -> torch.Tensor:
        traces = [example.trace for example in batch if example.trace]
        return loss(ranker, [e.evidence for e in batch], traces, settings.contrast, settings.tilt)

    rate = settings.rates[number]
    schedule = Schedule(settings.epochs[number], 32, rate, encoder_rate=rate / 2, decay=0.05)
    return fit(
        ranker, examples, batch_loss, schedule,
        seed=seed + number, size=lambda example: len(example.evidence.text),
        checkpoint=out / f"round-{number + 1}.safetensors", label=f"Round {number + 1}",
    )  # fmt: skip


def _calibrate(ranker: Ranker, examples: Sequence[_Example], pool: Workers) -> Calibration:
    tables = ranker.tables([example.evidence for example in examples])
    answers = pool.map(confidence.best_answer, [example.outline for example in examples], tables)
    answered = [
        (e.problem.answer, *found) for e, found in zip(examples, answers, strict=True) if found
    ]
    right = [gold is not None and abs(answer - gold) <= 1e-4 for gold, answer, _ in answered]
    report(f"Held out: {sum(right)} of {len(examples)} right")
    return Calibration.fitted([weight for _, _, weight in answered], right)
