"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Model = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="rules, paper, paper-ood, plus, plus-ood, general (the default), "
        "small (no download), or a folder that `smart train` wrote.",
    ),
]
Parser = Annotated[
    str | None, Option(metavar="stanza|spacy", help="Link with a dependency parser as well.")
]
Encoder = Annotated[
    Path | None,
    Option(metavar="DIR", help="A local copy of bert-base-chinese, in place of the download."),
]
MinConfidence = Annotated[
    float | None,
    Option(min=0, max=1, metavar="P", help="Refuse an answer that is less sure than this."),
]
Data = Annotated[
    Path | None,
    Option(metavar="FILE", help="Your own problems, with answers, in place of a split."),
]
TextColumn = Annotated[
    str | None, Option(metavar="NAME", help="The column or key that holds the problems.")
]
Profile = Annotated[str, Option(metavar="quick|cpu|gpu", help="How much to train.")]
Seed = Annotated[int, Option(min=0, metavar="N", help="Seeds every random choice.")]
Record = Annotated[str | None, Option(metavar="NAME", help="Record the run as results/NAME.json.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
