"""The commands behind the book: evaluate, record, curate, benchmark and book."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from typer import Argument, Context, Exit, Option
from typer.core import TyperCommand

from smart_lib.cli import options
from smart_lib.cli.solving import load, show_scores
from smart_lib.cli.terminal import show, show_table, tell
from smart_lib.files.outputs import Output, check_outputs
from smart_lib.files.writing import result_cells
from smart_lib.result import Result

if TYPE_CHECKING:
    from smart_lib.data.problems import Problem
    from smart_lib.evaluation.groups import Labelled
    from smart_lib.evaluation.scoring import Scorecard

Table = list[dict[str, Any]]
Choice = TypeVar("Choice")
TESTED = {
    **{name: f"{name}-test" for name in ("iid", "ood", "cmath", "ape210k", "math23k")},
    "practice": "practice-held-out",
    "contest": "contest-dev",
    **{name: name for name in ("dev", "dev-long", "sample")},
}
CORPORA = {"fifth": "math23k-fifth", "all": "math23k"}
Limit = Annotated[int | None, Option(min=1, metavar="N", help="Use only the first N problems.")]
By = Annotated[
    str | None,
    Option(metavar="NAME", help="Group by length, steps, type, or a column of your file."),
]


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


def labels_of(
    by: str, problems: Sequence["Problem"], data: Path | None, text_column: str | None
) -> "Labelled":
    """The groups that `--by` asks for."""
    from smart_lib.evaluation import groups

    return groups.of_file(by, data, text_column) if data else groups.of_problems(by, problems)


def evaluate(
    context: Context,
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
    by: By = None,
    output: Annotated[
        Path | None, Option(metavar="FILE", help="Write each result; .jsonl keeps its graph.")
    ] = None,
    record: options.Record = None,
    as_json: options.AsJson = False,
) -> None:
    """Score a model by type (for cmath, by grade), with intervals.

    A model is never scored on problems that it was trained on, so for --split ood the default
    model is plus-ood.
    """
    from smart_lib.evaluation import records, scoring, seen
    from smart_lib.files.jobs import progress

    outputs = [Output.named(output)] if output else []
    check_outputs(filter(None, (output, records.path_of(record) if record else None)), data)
    name, whole = problems_of(split, TESTED, data, text_column)
    labelled = labels_of(by, whole, data, text_column) if by else []
    solver = load(model or ("plus-ood" if split == "ood" else None), parser, encoder)
    unseen = seen.unseen(solver, whole)
    problems = unseen[:limit]
    solved = scoring.predict(solver, problems, min_confidence=min_confidence)
    results = list(progress(solved, len(problems)))
    scores = scoring.score(problems, results)
    about: dict[str, Any] = {"split": name, "left_out": len(whole) - len(unseen)}
    tables = _breakdowns(scores, by, labelled)
    if as_json:
        show_scores(scores, name, as_json, model=solver.name, **about, **tables)
    else:
        show(f"{solver.name} on {name}" + (f", first {len(problems)} problems" if limit else ""))
        show_scores(scores, name, as_json)
        for table in filter(None, tables.values()):
            show("")
            show_table(table)
    for each in outputs:
        each.save(_rows(problems, results), cells=result_cells)
    if record:
        about |= {"model": Path(solver.name).name, "min_confidence": min_confidence, "limit": limit}
        about |= {"parser": parser or solver.manifest.get("parser"), "command": _command(context)}
        tell(f"Recorded {records.save(record, scores, manifest=solver.manifest, **about)}.")


def _breakdowns(scores: "Scorecard", by: str | None, labelled: "Labelled") -> dict[str, Table]:
    """The right answers by what proposed their graphs, and in the groups of `--by`."""
    from smart_lib.evaluation.groups import grouped
    from smart_lib.evaluation.scoring import Scorecard

    sources = [
        {"source": source, "answered": share.n, "right": share.count}
        for source, share in scores.by_source.items()
    ]
    if not by:
        return {"by_source": sources}
    groups = grouped(scores.predictions, (p.id for p in scores.predictions), labelled)
    rows = ((label, Scorecard(tuple(group)).table()[0]) for label, group in groups.items())
    table = [{"group": label} | {k: row[k] for k in row if k != "type"} for label, row in rows]
    return {"by_source": sources, "by_group": table}


def _rows(problems: Sequence["Problem"], results: Sequence[Result]) -> Table:
    from smart_lib.data.problems import DIGEST

    pairs = zip(problems, results, strict=True)
    return [replace(result, id=DIGEST.sub("", problem.id)).to_json() for problem, result in pairs]


def _command(context: Context) -> str:
    """The command that is running, less the options that change no figure."""
    words = ["smart", str(context.info_name)]
    for option in context.command.params:
        value = context.params[str(option.name)]
        if value != option.default and option.name not in ("as_json", "by", "encoder", "output"):
            for each in value if isinstance(value, list | tuple) else [value]:
                words += [option.opts[0], str(each)]
    return shlex.join(words)


def record(
    name: Annotated[str | None, Argument(help="A study. Without one, they are listed.")] = None,
) -> None:
    """Make results/NAME.json again, from the table of studies."""
    from smart_lib.evaluation import records
    from smart_lib.studies import table

    if name is None:
        show_table([{"name": n, "takes": study.takes} for n, study in table.STUDIES.items()])
        return
    name = name.removesuffix(".json")
    takes = table.find(name).takes
    check_outputs([records.path_of(name)])
    tell(f"Running {name}. It takes {takes}.")
    tell(f"Recorded {table.record(name)}.")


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
    context: Context,
    only: Annotated[
        list[str] | None,
        Option(
            metavar="PART", help="speed, start or scaling. May be repeated; the default is all."
        ),
    ] = None,
    model: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="A model to time. By default rules, paper, plus, general and small.",
        ),
    ] = None,
    split: Annotated[str, Option(metavar="NAME", help="The problems to time on.")] = "iid",
    limit: Limit = None,
    rows: Annotated[
        int, Option(min=1, metavar="N", help="Scaling compares N rows with ten times as many.")
    ] = 300,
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
        about: dict[str, Any] = {"split": plan.set_name, "limit": limit}
        path = records.save(record, values=values, command=_command(context), **about)
        tell(f"Recorded {path}.")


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
