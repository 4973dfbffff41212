"""`smart solve` and `smart score`."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from smart_lib.cli import options
from smart_lib.cli.terminal import show, show_result, show_table, tell
from smart_lib.files.atomic import replacing
from smart_lib.files.writing import WRITERS, Rows, Writer, json_line, write_text, writer_for
from smart_lib.result import Result

if TYPE_CHECKING:
    from smart_lib.evaluation.scoring import Scorecard
    from smart_lib.files.jobs import Job
    from smart_lib.models import Solver

EXIT_STATUS = {"solved": 0, "unsolved": 1, "error": 2}


def load(model: str | None, parser: str | None, encoder: Path | None) -> "Solver":
    """The solver that the options ask for."""
    from smart_lib import models

    return models.load(model or models.DEFAULT_MODEL, parser=parser, encoder=encoder)


def solve(
    text: Annotated[str | None, Argument(help="One problem, in Chinese.")] = None,
    source: Annotated[
        Path | None,
        Option(
            "--input", metavar="FILE", help="JSON, JSON Lines, CSV, TSV, xlsx, text; - is stdin."
        ),
    ] = None,
    output: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write .jsonl, .json, .csv, .tsv, .xlsx or .html."),
    ] = None,
    as_json: options.AsJson = False,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a page of solutions.")] = None,
    text_column: options.TextColumn = None,
    resume: Annotated[bool, Option("--resume", help="Finish an interrupted run.")] = False,
    model: options.Model = None,
    parser: options.Parser = None,
    encoder: options.Encoder = None,
    min_confidence: options.MinConfidence = None,
    top: Annotated[int, Option(min=1, metavar="K", help="Show up to K readings.")] = 1,
) -> None:
    """Solve one problem, or a file of them.

    Exits with 0 if the problem is solved or the file is done, 1 if the problem is unsolved,
    and 2 for misuse or unreadable input.
    """
    writers = WRITERS | {".html": _write_page}
    outputs = {output: writer_for(output, writers)} if output and str(output) != "-" else {}
    outputs |= {html: _write_page} if html else {}
    if (text is None) == (source is None):
        raise ValueError('Give either one problem, as in smart solve "TEXT", or --input FILE.')
    if (resume and not (source and outputs)) or (text_column and not source):
        raise ValueError("--text-column needs --input, and --resume needs --input and --output.")
    if source is None:
        # Bytes that the locale could not decode arrive escaped, and are most likely UTF-8.
        typed = (text or "").encode(errors="surrogateescape").decode(errors="replace")
        result = load(model, parser, encoder).solve(typed, min_confidence=min_confidence, top=top)
        raise Exit(_report(result, outputs, as_json))

    from smart_lib.files.jobs import Job, check_output
    from smart_lib.files.reading import on_disk, read_rows

    for path in outputs:
        check_output(path, source)
    with on_disk(source) as file:
        next(read_rows(file, text_column=text_column))  # fail before a model is loaded
        solver = load(model, parser, encoder)
        solve_many = partial(solver.solve_many, min_confidence=min_confidence, top=top)
        settings = {
            "--model": [solver.name, solver.manifest.get("files")],
            "--parser": parser,
            "--min-confidence": min_confidence,
            "--top": top,
        }
        _run(Job(file, solve_many, solver.name, text_column), outputs, settings, resume)


def _write_page(rows: Rows, path: Path) -> None:
    from smart_lib.figures.drawing import page_parts

    write_text(page_parts(map(Result.from_json, rows)), path)


def _report(result: Result, outputs: Mapping[Path, Writer], as_json: bool) -> int:
    for path, write in outputs.items():
        with replacing(path) as draft:
            write([result.to_json()], draft)
    if as_json:
        print(json_line(result.to_json()), end="")
    elif result.status == "error":
        tell(f"Error: {result.reason}")
    else:
        show_result(result)
    return EXIT_STATUS[result.status]


def _run(
    job: "Job", outputs: Mapping[Path, Writer], settings: dict[str, Any], resume: bool
) -> None:
    try:
        statuses = job.write(outputs, settings, resume=resume) if outputs else job.print()
    except KeyboardInterrupt:
        if outputs:
            tell("\nInterrupted. Run the same command with --resume to finish.")
        raise
    counts = ", ".join(f"{statuses[status]:,} {status}" for status in EXIT_STATUS)
    written = f" Wrote {' and '.join(map(str, outputs))}." if outputs else ""
    tell(f"{statuses.total():,} rows: {counts}.{written}")


def score(
    predictions: Annotated[Path, Argument(help="Rows with an id and an answer.")],
    gold: Annotated[Path, Argument(help="Rows with an id and the right answer.")],
    as_json: options.AsJson = False,
) -> None:
    """Score anyone's predictions. A missing id is wrong."""
    from smart_lib.evaluation.matching import score_files

    scores, notes = score_files(predictions, gold)
    for note in notes:
        tell(f"Warning: {note}")
    show_scores(scores, None, as_json, warnings=notes)


def show_scores(scores: "Scorecard", set_name: str | None, as_json: bool, **about: Any) -> None:
    """Print accuracy by type, beside the paper's if `set_name` is one of its test sets."""
    whole, table = scores.accuracy, scores.table(set_name)
    if as_json:
        summary = {"n": whole.n, "right": whole.count, "accuracy": whole.count / whole.n}
        print(json.dumps(about | summary | {"answered": scores.answered.count, "by_type": table}))
        return
    show(f"Accuracy: {whole.percent:.1f}% ({whole.count}/{whole.n})", "")
    show_table(table)
    if 0 < scores.answered.count < whole.n:
        show("", f"Answered: {scores.answered}. Right among those: {scores.precision}.")
