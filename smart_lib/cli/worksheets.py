"""`smart worksheet`."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from smart_lib.cli import options
from smart_lib.cli.solving import load
from smart_lib.cli.terminal import tell, typed
from smart_lib.files.outputs import Output, check_outputs
from smart_lib.files.rows import Row, counted
from smart_lib.files.sources import opened
from smart_lib.files.writing import json_line

if TYPE_CHECKING:
    from smart_lib.solver import Solver

MOST_VARIANTS = 100
GLIMPSE = 20  # characters of a problem that name it in a warning


def worksheet(
    text: Annotated[str | None, Argument(help="One problem, in Chinese.")] = None,
    source: Annotated[
        Path | None,
        Option("--input", metavar="FILE", help="Word, a workbook, CSV, JSON or text; - is stdin."),
    ] = None,
    count: Annotated[
        int, Option(min=1, max=MOST_VARIANTS, metavar="N", help="Variants of each problem.")
    ] = 5,
    seed: options.Seed = 0,
    output: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write .docx or .html to print, or .jsonl, .csv or .xlsx."),
    ] = None,
    text_column: options.TextColumn = None,
    model: options.Model = None,
    encoder: options.Encoder = None,
    min_confidence: options.MinConfidence = None,
) -> None:
    """Make a worksheet of your problems with new numbers, and its key.

    Exits with 0 if there is a worksheet, 1 if no problem could be varied, and 2 for misuse.
    """
    from smart_lib.figures.worksheets import write_html, write_word

    if (text is None) == (source is None):
        raise ValueError('Give either one problem, as in smart worksheet "TEXT", or --input FILE.')
    if text_column and not source:
        raise ValueError("--text-column needs --input.")
    left_out: list[str] = []
    writers = {".docx": write_word, ".html": write_html}
    printing = {end: partial(write, left_out=left_out) for end, write in writers.items()}
    target = Output.named(output, printing) if output and str(output) != "-" else None
    check_outputs([target.path] if target else [], source)
    sheet = partial(_Sheet, count=count, seed=seed, threshold=min_confidence, left_out=left_out)
    if source is None:
        rows = sheet(load(model, None, encoder)).of([Row(1, {"text": typed(text)}, id=1)], 1)
    else:
        with opened(source, text_column=text_column) as file:
            rows = sheet(load(model, None, encoder)).of(file.rows(), file.total)
    if not rows:
        tell("No problem could be varied, so nothing was written.")
        raise Exit(1)
    if target:
        target.save(rows)
    else:
        print(*map(json_line, rows), sep="", end="")
    missing = f"; {counted(len(left_out), 'problem')} left out" * bool(left_out)
    tell(
        f"{counted(len(rows), 'variant')}{missing}." + (f" Wrote {target.path}." if target else "")
    )


class _Sheet:
    """Varies one problem after another. One that fails is named, and costs no other."""

    def __init__(
        self, solver: "Solver", count: int, seed: int, threshold: float | None, left_out: list[str]
    ) -> None:
        self.solve = partial(solver.solve_many, min_confidence=threshold)
        self.count, self.seed, self.left_out = count, seed, left_out
        self.printed: set[str] = set()

    def of(self, problems: Iterable[Row], total: int) -> list[dict[str, Any]]:
        from smart_lib.figures.markup import shorten
        from smart_lib.files.jobs import progress
        from smart_lib.tutor.variants import CannotVary

        rows = []
        for problem in progress(problems, total):
            name = f"Problem {problem.id or problem.place} ({shorten(problem.text[:200], GLIMPSE)})"
            try:
                rows += self._variants(problem, name)
            except CannotVary as error:
                self.left_out.append(f"{name}: {error}")
                tell(f"Warning: {name} is left out. {error}")
        return rows

    def _variants(self, problem: Row, name: str) -> list[dict[str, Any]]:
        from smart_lib.evaluation.matching import agrees
        from smart_lib.figures.drawing import answer_of
        from smart_lib.figures.worksheets import worksheet_row
        from smart_lib.tutor.variants import CannotVary, vary

        if problem.error:
            raise CannotVary(problem.error)
        (result,) = self.solve([problem.text])
        if reason := result.reason or next((a.reason for a in result.answers if a.reason), None):
            raise CannotVary(reason)
        assert result.graph is not None
        checked = agrees(result, problem.key) if problem.key else None
        if checked is False:
            raise CannotVary(
                f"Your answer is {problem.key}, and ours is {answer_of(result)}. 两个答案不一致。"
            )
        variants = vary(result.graph, self.solve, self.count, self.seed, avoid=self.printed)
        self.printed |= {variant.text for variant in variants}
        if len(variants) < self.count:
            tell(f"Warning: {name} has only {counted(len(variants), 'good variant')}.")
        if result.graph.source == "voter" and not checked:
            tell(f"Warning: {name} was solved by the voter alone. Check its key.")
        label = problem.place if problem.id is None else problem.id
        return [worksheet_row(label, number, each) for number, each in enumerate(variants, 1)]
