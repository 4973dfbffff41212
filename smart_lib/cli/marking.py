"""`smart check`: one pupil's working, or a class's file with a summary of its mistakes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from smart_lib.cli import options
from smart_lib.cli.solving import load
from smart_lib.cli.terminal import show, show_table, tell, typed
from smart_lib.files.outputs import Output, check_outputs
from smart_lib.files.rows import Row, counted
from smart_lib.files.sources import Source, opened
from smart_lib.files.writing import json_line

if TYPE_CHECKING:
    from smart_lib.models import Solver

Tally = dict[str, Counter[str]]  # for each problem, how many got each verdict and each kind
_VERDICTS = ("right", "wrong", "incomplete", "unsure")
_SHOWN = 16  # characters of a problem in the summary on a terminal


def check(
    text: Annotated[str | None, Argument(help="One problem, in Chinese.")] = None,
    working: Annotated[
        str | None, Option(metavar="LINES", help="The pupil's working, or a bare answer.")
    ] = None,
    source: Annotated[
        Path | None,
        Option("--input", metavar="FILE", help="Rows with text and working; - is stdin."),
    ] = None,
    output: Annotated[
        Path | None, Option(metavar="FILE", help="Write .jsonl, .json, .csv, .tsv or .xlsx.")
    ] = None,
    summary: Annotated[
        Path | None, Option(metavar="FILE", help="Write the counts for each problem, likewise.")
    ] = None,
    as_json: options.AsJson = False,
    text_column: options.TextColumn = None,
    model: options.Model = None,
    encoder: options.Encoder = None,
) -> None:
    """Mark a pupil's working, or a class's file of them.

    Exits with 0 if the working is right or the file is done, 1 if the working is not right,
    and 2 for misuse or unreadable input.
    """
    if (source is None) != (text is not None) or (text is None) != (working is None):
        raise ValueError('Give either smart check "TEXT" --working "LINES", or --input FILE.')
    if source is None and (summary or text_column):
        raise ValueError("--summary and --text-column need --input.")
    marks, counts = (Output.named(p) if p and str(p) != "-" else None for p in (output, summary))
    check_outputs([each.path for each in (marks, counts) if each], source)
    if source is None:
        raise Exit(
            _check_one(load(model, None, encoder), text or "", working or "", marks, as_json)
        )

    tally: Tally = defaultdict(Counter)
    with opened(source, text_column=text_column, needs=("working",)) as file:
        rows = _marked(file, load(model, None, encoder), tally)
        if marks:
            marks.save(rows, file)
        else:
            print(*map(json_line, rows), sep="", end="")
    if counts:
        counts.save(_by_problem(tally))
    _report(tally, marks, as_json)


def _check_one(
    solver: "Solver", text: str, working: str, output: Output | None, as_json: bool
) -> int:
    from smart_lib.tutor.marking import mark

    result = solver.solve(typed(text))
    if result.status == "error":
        raise ValueError(result.reason)
    found = mark(result, typed(working))
    if output:
        output.save([found.to_json()])
    if as_json:
        print(json_line(found.to_json()), end="")
    else:
        where = f" at line {found.line}: {found.kind}" if found.line else ""
        show(found.verdict.capitalize() + where, found.reason, *filter(None, [found.hint]))
    return int(found.verdict != "right")


def _marked(file: Source, solver: "Solver", tally: Tally) -> Iterator[dict[str, Any]]:
    """Each row's mark, counted in `tally`. A problem is solved once, however many attempt it."""
    from smart_lib.tutor.marking import Mark, Marker

    texts = list(dict.fromkeys(row.text for row in file.rows() if not row.error))
    results = dict(zip(texts, solver.solve_many(texts), strict=True))

    @lru_cache(maxsize=64)
    def marker(text: str, key: Fraction | None) -> Marker:
        return Marker(results[text], key)

    for row in file.rows():
        if row.error:
            found = Mark("unsure", reason=f"Cannot read {row.place}: {row.error}.")
        else:
            found = marker(row.text, _key(row)).mark(row.get("working") or "")
        tally[row.text].update(filter(None, (found.verdict, found.kind)))
        yield replace(found, id=row.id).to_json()


def _key(row: Row) -> Fraction | None:
    from smart_lib.data.answers import read_answer

    try:
        return read_answer(row.key, row.text).value if row.key else None
    except ValueError as error:
        tell(f"Warning: {row.place} is marked without its key. {error}")
        return None


def _kinds(counts: Counter[str]) -> dict[str, int]:
    return {name: count for name, count in counts.most_common() if name not in _VERDICTS}


def _by_problem(tally: Tally) -> list[dict[str, Any]]:
    names = (*_VERDICTS, *_kinds(sum(tally.values(), Counter[str]())))
    return [{"text": text, **{name: its[name] for name in names}} for text, its in tally.items()]


def _report(tally: Tally, output: Output | None, as_json: bool) -> None:
    """The counts, and the summary too unless the marks themselves went to stdout."""
    whole = sum(tally.values(), Counter[str]())
    if output and as_json:
        print(json_line({"by_problem": _by_problem(tally), "by_kind": _kinds(whole)}), end="")
    elif output:
        show("By problem")
        show_table([_brief(text, counts) for text, counts in tally.items()])
        if kinds := _kinds(whole):
            show("", "By kind of mistake")
            show_table([{"kind": kind, "workings": count} for kind, count in kinds.items()])
    rows = counted(sum(whole[verdict] for verdict in _VERDICTS), "row")
    counts = ", ".join(f"{whole[verdict]:,} {verdict}" for verdict in _VERDICTS)
    tell(f"{rows}: {counts}." + (f" Wrote {output.path}." if output else ""))


def _brief(text: str, counts: Counter[str]) -> dict[str, Any]:
    problem = text if len(text) <= _SHOWN else text[:_SHOWN].rstrip("0123456789./") + "…"
    commonest = next(iter(_kinds(counts)), None)
    return {"problem": problem, **{v: counts[v] for v in _VERDICTS}, "commonest mistake": commonest}
