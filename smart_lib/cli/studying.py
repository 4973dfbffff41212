"""The commands behind the book: evaluate, curate, benchmark and book."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from typer import Argument, Exit, Option
from typer.core import TyperCommand

from smart_lib.cli import options
from smart_lib.cli.solving import load, show_scores
from smart_lib.cli.terminal import show, show_table, tell

if TYPE_CHECKING:
    from smart_lib.data.problems import Problem

Choice = TypeVar("Choice")
TESTED = {
    **{name: f"{name}-test" for name in ("iid", "ood", "cmath", "ape210k", "math23k")},
    "practice": "practice-held-out", "contest": "contest-dev",
    **{name: name for name in ("dev", "dev-long", "sample")},
}
CORPORA = {"fifth": "math23k-fifth", "all": "math23k"}
Limit = Annotated[int | None, Option(min=1, metavar="N", help="Use only the first N problems.")]


def _choose(option: str, value: str, choices: dict[str, Choice]) -> Choice:
    if value not in choices:
        raise ValueError(f"{option} cannot be {value!r}. Choose from {', '.join(choices)}.")
    return choices[value]


def problems_of(
    split: str | None, sets: dict[str, str], data: Path | None, text_column: str | None
) -> tuple[str, list["Problem"]]:
    """The name and the problems of `--split` (by default iid) or of `--data`."""
    from smart_lib.data import splits
    from smart_lib.data.problems import read_problems

    if data and split:
        raise ValueError("Give --split or --data, not both.")
    if data:
        return data.name, read_problems(data, text_column=text_column, need_answers=True)
    name = _choose("--split", split or "iid", sets)
    return name, splits.load(name)


def evaluate(
    split: Annotated[
        str | None, Option(metavar="NAME", help=f"{', '.join(TESTED)}. The default is iid.")
    ] = None,
    data: options.Data = None,
    text_column: options.TextColumn = None,
    model: options.Model = None,
    parser: options.Parser = None,
    encoder: options.Encoder = None,
    min_confidence: options.MinConfidence = None,
    limit: Limit = None,
    record: options.Record = None,
    as_json: options.AsJson = False,
) -> None:
    """Score a model by type, with intervals, beside the paper's figures.

    A model is never scored on problems that it was trained on, so for --split ood the default
    model is plus-ood.
    """
    from smart_lib.evaluation import records, scoring
    from smart_lib.files.jobs import progress

    if record:
        records.path_of(record)  # refuse a bad name now, not after the run
    name, whole = problems_of(split, TESTED, data, text_column)
    solver = load(model or ("plus-ood" if split == "ood" else None), parser, encoder)
    scoring.refuse_if_seen(solver, whole)
    problems = whole[:limit]
    results = scoring.predict(solver, problems, min_confidence=min_confidence)
    scores = scoring.score(problems, progress(results, len(problems)))
    if not as_json:
        show(f"{solver.name} on {name}" + (f", first {len(problems)} problems" if limit else ""))
    show_scores(scores, name, as_json, model=solver.name, split=name)
    if record:
        path = records.save(
            record,
            scores,
            manifest=solver.manifest,
            model=Path(solver.name).name,
            split=name,
            parser=parser or solver.manifest.get("parser"),
            min_confidence=min_confidence,
            limit=limit,
        )
        tell(f"Recorded {path}.")


def curate(
    file: Annotated[Path | None, Argument(help="Your own corpus, in place of Math23K.")] = None,
    source: Annotated[Path | None, Option("--input", metavar="FILE", help="The same.")] = None,
    corpus: Annotated[str, Option(metavar="fifth|all", help="How much of Math23K.")] = "fifth",
    output: Annotated[
        Path | None, Option(metavar="FILE", help="Write the kept problems, as .jsonl.")
    ] = None,
    text_column: options.TextColumn = None,
    clusters: Annotated[int, Option(min=1, metavar="K", help="The k of k-means.")] = 8,
    seed: options.Seed = 0,
) -> None:
    """Cut a data set from a corpus by clustering and keywords, as ASP6.6k was cut."""
    from smart_lib.data import curation, splits
    from smart_lib.data.problems import read_problems, write_problems
    from smart_lib.files.outputs import check_outputs

    source = file or source
    if output:
        check_outputs([output], source)
        if output.suffix.lower() != ".jsonl":
            raise ValueError(f"The kept problems are JSON Lines. End {output} in .jsonl.")
    if source:
        problems = read_problems(source, text_column=text_column)
    else:
        problems = splits.load(_choose("--corpus", corpus, CORPORA))
    curated = curation.curate(problems, clusters=clusters, seed=seed)
    show(f"Kept {len(curated.kept):,} of {len(problems):,} problems.", "")
    show_table(curated.summary())
    if output:
        write_problems(curated.kept, output)


def benchmark(
    only: Annotated[
        list[str] | None,
        Option(
            metavar="PART", help="speed, start or scaling. May be repeated; the default is all."
        ),
    ] = None,
    model: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A model to time. By default rules, paper, plus and general."),
    ] = None,
    split: Annotated[str, Option(metavar="NAME", help="The problems to time on.")] = "iid",
    limit: Limit = None,
    rows: Annotated[
        int, Option(min=1, metavar="N", help="Scaling compares N rows with ten times as many.")
    ] = 2000,
    encoder: options.Encoder = None,
    record: options.Record = None,
) -> None:
    """Time the models against a BERT pass, the cold start, and a long job against a short one."""
    from smart_lib.evaluation import records
    from smart_lib.studies import benchmark as bench

    if record:
        records.path_of(record)
    plan = bench.Plan(
        tuple(model or bench.MODELS), _choose("--split", split, TESTED), limit, rows, encoder
    )
    parts = {name: _choose("--only", name, bench.PARTS) for name in only or bench.PARTS}
    values = {}
    for name, measure in parts.items():
        values[name] = measure(plan)
        show(name)
        show_table(values[name])
        show("")
    if record:
        tell(f"Recorded {records.save(record, values=values, split=plan.set_name, limit=limit)}.")


class WithPairs(TyperCommand):
    """Reads -p NAME VALUE as -p NAME=VALUE: typer cannot repeat an option of two values."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        joined: list[str] = []
        for word in args:
            if joined[-2:-1] in (["-p"], ["--parameter"]) and "=" not in joined[-1]:
                joined[-1] += f"={word}"
            else:
                joined.append(word)
        return super().parse_args(ctx, joined)


def book(
    profile: options.Profile = "quick",
    only: Annotated[
        list[str] | None, Option(metavar="CHAPTER", help="Run only this chapter. May be repeated.")
    ] = None,
    parameters: Annotated[
        list[str] | None,
        Option(
            "-p",
            "--parameter",
            metavar="NAME VALUE",
            help="Set a notebook parameter. May be repeated.",
        ),
    ] = None,
    repository: Annotated[
        str | None, Option(metavar="URL", help="The GitHub address for the Colab buttons.")
    ] = None,
    test_text: Annotated[
        bool, Option("--test-text", help="Put the test problems' text in the explorer.")
    ] = False,
) -> None:
    """Run the notebooks with papermill and build the site."""
    from smart_lib.book.build import build
    from smart_lib.book.chapters import BuildFailed

    if lone := [pair for pair in parameters or () if "=" not in pair]:
        raise ValueError(f"-p {lone[0]} has no value. Write -p NAME VALUE.")
    values = dict(pair.split("=", 1) for pair in parameters or ())
    try:
        show(str(build(profile, only or (), values, repository, test_text=test_text)))
    except BuildFailed as error:
        tell(f"Error: {error}")
        raise Exit(1) from error
