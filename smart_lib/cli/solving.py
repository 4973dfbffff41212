"""`smart solve` and `smart score`."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from smart_lib.cli import options
from smart_lib.cli.terminal import show, show_result, show_table, tell, typed
from smart_lib.files.outputs import Output, check_outputs
from smart_lib.files.rows import counted
from smart_lib.files.sources import opened
from smart_lib.files.writing import WRITERS, Rows, json_line, result_cells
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
        Option("--input", metavar="FILE", help="Word, a workbook, CSV, JSON or text; - is stdin."),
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
    outputs = _outputs(output, html, source)
    if (text is None) == (source is None):
        raise ValueError('Give either one problem, as in smart solve "TEXT", or --input FILE.')
    if (resume and not (source and outputs)) or (text_column and not source):
        raise ValueError("--text-column needs --input, and --resume needs --input and --output.")
    if source is None:
        solver = load(model, parser, encoder)
        result = solver.solve(typed(text), min_confidence=min_confidence, top=top)
        raise Exit(_report(result, outputs, as_json))

    from smart_lib.evaluation.matching import agrees
    from smart_lib.files.jobs import Job

    with opened(source, text_column=text_column) as file:  # which fails before a model is loaded
        solver = load(model, parser, encoder)
        solve_many = partial(solver.solve_many, min_confidence=min_confidence, top=top)
        settings = {
            "--model": [solver.name, solver.manifest.get("files")],
            "--parser": parser,
            "--min-confidence": min_confidence,
            "--top": top,
        }
        _run(Job(file, solve_many, solver.name, agrees), outputs, settings, resume)


def _outputs(output: Path | None, html: Path | None, source: Path | None) -> list[Output]:
    """What --output and --html ask for, once it is sure that each can be written."""
    named = [Output.named(output, {".html": _write_page})] if output and str(output) != "-" else []
    outputs = list(dict.fromkeys(named + ([Output(html, _write_page)] if html else [])))
    check_outputs((each.path for each in outputs), source)
    if html and html.suffix.lower() in (*WRITERS, ".xls", ".ods", ".docx"):
        raise ValueError(f"--html writes a web page, not {html}. End its name in .html.")
    return outputs


def _write_page(rows: Rows, path: Path) -> None:
    from smart_lib.figures.solutions import write_solutions

    write_solutions(rows, path)


def _report(result: Result, outputs: Sequence[Output], as_json: bool) -> int:
    for output in outputs:
        output.save([result.to_json()], cells=result_cells)
    if as_json:
        print(json_line(result.to_json()), end="")
    elif result.status == "error":
        tell(f"Error: {result.reason}")
    else:
        show_result(result)
    return EXIT_STATUS[result.status]


def _run(job: "Job", outputs: Sequence[Output], settings: dict[str, Any], resume: bool) -> None:
    try:
        counts = job.write(outputs, settings, resume=resume) if outputs else job.print()
    except KeyboardInterrupt:
        if outputs:
            tell("\nInterrupted. Run the same command with --resume to finish.")
        raise
    written = f" Wrote {' and '.join(str(output.path) for output in outputs)}." if outputs else ""
    tell(_summary(counts) + written)


def _summary(counts: Counter[str]) -> str:
    rows = counted(sum(counts[status] for status in EXIT_STATUS), "row")
    summary = f"{rows}: {', '.join(f'{counts[status]:,} {status}' for status in EXIT_STATUS)}."
    if counts["agree"] or counts["differ"] or counts["unchecked"]:
        unchecked = f", {counts['unchecked']:,} not compared" if counts["unchecked"] else ""
        summary += f" Your answers: {counts['agree']:,} the same, {counts['differ']:,} different"
        summary += f"{unchecked}."
    return summary


def score(
    predictions: Annotated[Path, Argument(help="Rows with an id and an answer.")],
    gold: Annotated[Path, Argument(help="Rows with an id and the right answer.")],
    as_json: options.AsJson = False,
) -> None:
    """Score anyone's predictions. A missing id is wrong."""
    from smart_lib.evaluation.matching import score_files

    scores, notes = score_files(predictions, gold, tell)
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
