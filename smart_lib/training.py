"""`smart train`: hands the work to the named model's own trainer."""

from importlib import import_module
from pathlib import Path

from smart_lib.data.problems import Problem
from smart_lib.neural import manifests

PROFILES = ("quick", "cpu", "gpu")
TRAINERS = {
    "paper": "paper.iterative",
    "baseline": "paper.baseline",
    "plus": "ranker.training",
    "general": "ranker.training",
    "small": "small.training",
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
    start: str | Path | None = None,
) -> Path:
    """Train `model` into the folder `out`, or finish a run that was interrupted there.

    With `start`, a packaged or stored model, it continues from those weights, as a model of
    their kind. For `small`, it names the teacher, which is otherwise `general`.
    """
    family, further = model.removesuffix("-ood"), {}
    if start:
        kind, further = _family_of(start), {"start": manifests.folder_of(start)}
        family = family if family == "small" else kind
    if family not in TRAINERS:
        raise ValueError(f"Cannot train the model {model!r}. Choose from {', '.join(TRAINERS)}.")
    if profile not in PROFILES:
        raise ValueError(f"There is no profile {profile!r}. Choose from {', '.join(PROFILES)}.")
    if not (answered := [problem for problem in problems if problem.answer is not None]):
        raise ValueError("None of these problems has an answer, and training needs answers.")
    usable = problems if family in ("general", "small") else answered  # the rest teach refusal
    trainer = import_module(f"smart_lib.{TRAINERS[family]}")
    folder: Path = trainer.train(
        family, usable, split=split, profile=profile, out=Path(out), seed=seed, parser=parser,
        encoder=encoder, workers=workers, **further,
    )  # fmt: skip
    return folder


def _family_of(start: str | Path) -> str:
    folder = manifests.folder_of(start)
    family: str = manifests.read(folder)["model"] if folder.is_dir() else ""
    if family not in ("plus", "general"):
        raise ValueError(
            f"Cannot continue from {str(start)!r}. Choose general, plus, or a folder in which "
            "`smart train` made one of those."
        )
    return family
