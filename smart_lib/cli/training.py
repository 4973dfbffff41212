"""The command that trains a model."""

from pathlib import Path
from typing import Annotated

from typer import Option

from smart_lib.cli import options
from smart_lib.cli.studying import Limit, problems_of
from smart_lib.cli.terminal import show, tell

TRAINED = {"iid": "iid-train", "ood": "ood-train", "fit": "fit", "sample": "sample"}


def train(
    out: Annotated[Path, Option(metavar="DIR", help="The folder for checkpoints and the model.")],
    model: Annotated[
        str, Option(metavar="NAME", help="paper, plus, general, or the Seq2Seq baseline.")
    ] = "general",
    split: Annotated[
        str | None, Option(metavar="NAME", help=f"{', '.join(TRAINED)}. The default is iid.")
    ] = None,
    data: options.Data = None,
    text_column: options.TextColumn = None,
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
    from smart_lib.data import splits

    if model.endswith("-ood") and not data:
        if split not in (None, "ood"):
            raise ValueError(f"{model} is trained on --split ood, not {split}.")
        split = "ood"
    name, problems = problems_of(split, TRAINED, data, text_column)
    if model == "general" and not data and split != "sample":
        problems += splits.load("practice-train") + splits.load("own")
    if model.removesuffix("-ood") in ("plus", "general") and not data:
        problems += splits.composed_from(problems)
    try:
        folder = training.train(
            model,
            problems[:limit],
            split=name if data else split or "iid",
            profile=profile,
            out=out,
            seed=seed,
            parser=parser,
            encoder=encoder,
            workers=workers,
        )
    except KeyboardInterrupt:
        tell("\nInterrupted. Run the same command again to resume.")
        raise
    show(str(folder))
