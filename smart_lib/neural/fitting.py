"""The one training loop: seeded, checkpointed, and the same after a kill as without one."""

import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

from smart_lib.neural import drive, muon
from smart_lib.neural.encoder import Encoder
from smart_lib.neural.running import progress
from smart_lib.neural.weights import learned, read_tensors, write_tensors

Example = TypeVar("Example")


@dataclass(frozen=True, slots=True)
class Schedule:
    """How one network is trained, with AdamW (which is Adam while `decay` is 0)."""

    epochs: int
    batch: int
    rate: float
    encoder_rate: float | None = None  # for BERT's weights or adapters; by default `rate`
    betas: tuple[float, float] = (0.9, 0.999)
    decay: float = 0.0
    warmup: float | None = 0.1  # the rate rises for this share, then falls to 0; None: constant
    clip: float = 1.0
    mixed: bool = False  # half-precision arithmetic, which is slow on a CPU that lacks bfloat16
    muon: bool = False  # Muon for the matrices outside BERT, at the same rate

    def factor(self, done: float) -> float:
        """What the rates are multiplied by once the share `done` of training has passed."""
        if self.warmup is None:
            return 1.0
        return done / self.warmup if done < self.warmup else (1 - done) / (1 - self.warmup)


def best_device() -> torch.device:
    """CUDA when there is one."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fit(
    model: nn.Module,
    examples: Sequence[Example],
    loss: Callable[[list[Example]], Tensor],
    schedule: Schedule,
    *,
    seed: int = 0,
    size: Callable[[Example], int] | None = None,
    checkpoint: Path | None = None,
    label: str = "Training",
) -> list[float]:
    """Minimise `loss` of a batch on the model's own device, and return each epoch's mean.

    Examples of like `size` are batched together. Every epoch is seeded afresh, so a run that
    resumes from `checkpoint` ends with the same weights.
    """
    if not examples:
        raise ValueError(f"{label} has no examples to learn from. Train on more problems.")
    run = _Run(model, schedule, f"{asdict(schedule)}, {len(examples)} examples, seed {seed}")
    if checkpoint:
        drive.check_mounted(checkpoint)
        drive.promote(checkpoint)
        if checkpoint.exists():
            run.resume(checkpoint)
    for epoch in progress(range(len(run.losses), schedule.epochs), label):
        torch.manual_seed(seed * 100_003 + epoch)
        plan = batches(examples, schedule.batch, size, random.Random(f"{seed} {epoch}"))
        model.train()
        losses = [
            run.step(loss, batch, done=(epoch + (at + 0.5) / len(plan)) / schedule.epochs)
            for at, batch in enumerate(progress(plan, f"Epoch {epoch + 1}"))
        ]
        run.losses.append(torch.stack(losses).mean().item())
        if checkpoint:
            run.save(checkpoint)
    model.eval()
    return run.losses


def batches(
    examples: Sequence[Example],
    count: int,
    size: Callable[[Example], int] | None,
    chance: random.Random,
) -> list[list[Example]]:
    """Shuffle into batches of `count`. Sorting 20 batches at a time by `size` saves padding."""
    order = chance.sample(list(examples), len(examples))
    if size:
        runs = (order[at : at + 20 * count] for at in range(0, len(order), 20 * count))
        order = [example for run in runs for example in sorted(run, key=size)]
    plan = [order[at : at + count] for at in range(0, len(order), count)]
    return chance.sample(plan, len(plan))


class _Run:
    """A model in training, with its optimiser and what a checkpoint must hold."""

    def __init__(self, model: nn.Module, schedule: Schedule, purpose: str) -> None:
        self.model, self.schedule, self.purpose = model, schedule, purpose
        self.losses: list[float] = []
        self.next_save = -math.inf
        self.parameters = [p for p in model.parameters() if p.requires_grad]
        bert = {id(p) for m in model.modules() if isinstance(m, Encoder) for p in m.parameters()}
        own = [p for p in self.parameters if id(p) not in bert]
        matrices = {id(p) for p in own if schedule.muon and muon.suits(p)}
        groups: list[dict[str, Any]] = [
            {"params": [p for p in own if id(p) not in matrices]},
            {"params": [p for p in self.parameters if id(p) in bert]},
            {"params": [p for p in own if id(p) in matrices], "muon": True},
        ]
        self.rates = (schedule.rate, schedule.encoder_rate or schedule.rate, schedule.rate)
        self.optimiser = muon.MuonAdamW(
            groups, betas=schedule.betas, weight_decay=schedule.decay, fused=True
        )
        self.device = self.parameters[0].device.type
        on_card = schedule.mixed and self.device == "cuda"
        old_card = on_card and torch.cuda.get_device_capability() < (8, 0)  # has no bfloat16
        self.precision = torch.float16 if old_card else torch.bfloat16
        self.scaler = torch.GradScaler(self.device, enabled=old_card)

    def step(self, loss: Callable[[Any], Tensor], batch: Any, done: float) -> Tensor:
        for group, rate in zip(self.optimiser.param_groups, self.rates, strict=True):
            group["lr"] = rate * self.schedule.factor(done)
        with torch.autocast(self.device, self.precision, enabled=self.schedule.mixed):
            value = loss(batch)
        self.optimiser.zero_grad()
        torch.autograd.backward(self.scaler.scale(value))
        self.scaler.unscale_(self.optimiser)
        nn.utils.clip_grad_norm_(self.parameters, self.schedule.clip)
        self.scaler.step(self.optimiser)
        self.scaler.update()
        return value.detach().float()

    def save(self, file: Path) -> None:
        """Write a checkpoint, as often as takes a twentieth of the time, and at the end."""
        started, finished = time.monotonic(), len(self.losses) == self.schedule.epochs
        if started < self.next_save and not finished:
            return
        tensors = {f"model/{name}": p for name, p in learned(self.model).items()}
        if not finished:
            for index, moments in self.optimiser.state_dict()["state"].items():
                tensors |= {f"{index}/{name}": moment for name, moment in moments.items()}
        notes = {"purpose": self.purpose, "losses": self.losses, "scaler": self.scaler.state_dict()}
        write_tensors(drive.successor(file), tensors, notes)
        drive.promote(file)
        self.next_save = started + 20 * (time.monotonic() - started)

    def resume(self, file: Path) -> None:
        tensors, notes = read_tensors(file)
        if notes["purpose"] != self.purpose:
            raise ValueError(
                f"{file} belongs to a run with other settings or data. "
                "Choose another folder, or delete this one to start again."
            )
        parts: dict[str, dict[str, Tensor]] = {}
        for key, tensor in tensors.items():
            owner, name = key.split("/")
            parts.setdefault(owner, {})[name] = tensor.clone()
        self.model.load_state_dict(parts.pop("model"), strict=False)
        moments = {int(index): part for index, part in parts.items()}
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": moments})
        if notes["scaler"]:
            self.scaler.load_state_dict(notes["scaler"])
        self.losses = notes["losses"]
