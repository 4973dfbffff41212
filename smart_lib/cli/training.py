"""The command that trains a model."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from smart_lib.cli import options
from smart_lib.cli.studying import Limit, problems_of
from smart_lib.cli.terminal import show, tell

if TYPE_CHECKING:
    from smart_lib.data.problems import Problem

TRAINED = {name: f"{name}-train" for name in ("textbook", "iid", "ood")} | {
    name: name for name in ("fit", "sample")
}


def train(
    out: Annotated[Path, Option(metavar="DIR", help="The folder for checkpoints and the model.")],
    model: Annotated[
        str, Option(metavar="NAME", help="paper, plus, general, small, or the Seq2Seq baseline.")
    ] = "general",
    split: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help=f"{', '.join(TRAINED)}. The default is textbook for general and small, else iid.",
        ),
    ] = None,
    data: options.Data = None,
    text_column: options.TextColumn = None,
    start: Annotated[
        str | None,
        Option(
            "--from",
            metavar="MODEL",
            help="Continue from plus, general or a trained folder. For small, distil that model.",
        ),
    ] = None,
    profile: options.Profile = "cpu",
    seed: options.Seed = 0,
    parser: options.Parser = None,
    encoder: options.Encoder = None,
    workers: Annotated[
        int | None, Option(min=1, metavar="N", help="Processes for the search.")
    ] = None,
    limit: Limit = None,
) -> None:
    """Train a model. Run the same command again to resume.

    With a split of ASP6.6k, plus and general also learn from problems composed from it, and
    general from Ape210K's practice problems and our own.
    """
    from smart_lib import training
    from smart_lib.data.problems import read_problems
    from smart_lib.neural import manifests

    if data and split:
        raise ValueError("Give --split or --data, not both.")
    if start and model != "small" and not (data or split):
        raise ValueError("--from needs problems to learn from. Name your file with --data.")
    released = manifests.begun_in_format_1(out)  # it goes on with the problems that it had
    if data:
        uses = ("equation", "type", "segmented")
        name, problems = (
            data.name,
            read_problems(
                data, text_column=text_column, need_answers=True, uses=uses, plain_answers=released
            ),
        )
    else:
        like = "general" if model == "small" else model  # it learns from its teacher's problems
        name = _split(like, split, released)
        problems = _with_written(like, name, problems_of(name, TRAINED, None, None)[1])
    try:
        folder = training.train(
            model, problems[:limit], split=name, profile=profile, out=out, seed=seed,
            parser=parser, encoder=encoder, workers=workers, start=start,
        )  # fmt: skip
    except KeyboardInterrupt:
        tell("\nInterrupted. Run the same command again to resume.")
        raise
    show(str(folder))


def _split(model: str, split: str | None, released: bool) -> str:
    if not model.endswith("-ood"):
        return split or ("textbook" if model == "general" and not released else "iid")
    if split not in (None, "ood"):
        raise ValueError(f"{model} is trained on --split ood, not {split}.")
    return "ood"


def _with_written(model: str, split: str, problems: list["Problem"]) -> list["Problem"]:
    """A split of ASP6.6k, and what our own models learn from besides."""
    from smart_lib.data import splits

    if model == "general" and split not in ("sample", "textbook"):
        problems += splits.load("practice-train") + splits.load("own")
    if model.removesuffix("-ood") in ("plus", "general") and split != "textbook":
        problems += splits.composed_from(problems)
    return problems
