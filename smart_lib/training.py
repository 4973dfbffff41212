"""`smart train`: hands the work to the named model's own trainer."""

from importlib import import_module
from pathlib import Path

from smart_lib.data.problems import Problem

PROFILES = ("quick", "cpu", "gpu")
TRAINERS = {
    "paper": "paper.iterative",
    "baseline": "paper.baseline",
    "plus": "ranker.training",
    "general": "ranker.training",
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
) -> Path:
    """Train `model` into the folder `out`, or finish a run that was interrupted there."""
    family = model.removesuffix("-ood")
    if family not in TRAINERS:
        raise ValueError(f"Cannot train the model {model!r}. Choose from {', '.join(TRAINERS)}.")
    if profile not in PROFILES:
        raise ValueError(f"There is no profile {profile!r}. Choose from {', '.join(PROFILES)}.")
    if not (answered := [problem for problem in problems if problem.answer is not None]):
        raise ValueError("None of these problems has an answer, and training needs answers.")
    usable = problems if family == "general" else answered  # the rest teach it to refuse
    trainer = import_module(f"smart_lib.{TRAINERS[family]}")
    folder: Path = trainer.train(
        family, usable, split=split, profile=profile, out=Path(out), seed=seed, parser=parser,
        encoder=encoder, workers=workers,
    )  # fmt: skip
    return folder
