"""A static page for browsing every recorded prediction, and opening the graphs that were kept.

The page needs no server. Its data are scripts, because a browser will not fetch from file://:
one index of all rows, and the drawings in batches that load when a row is opened.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from smart_lib.data import splits
from smart_lib.data.downloads import Unavailable
from smart_lib.data.problems import Problem
from smart_lib.evaluation import kept, records
from smart_lib.evaluation.scoring import Prediction
from smart_lib.figures.drawing import stylesheet, unstyled_html
from smart_lib.figures.markup import asset
from smart_lib.models import DEFAULT_MODEL
from smart_lib.result import Result
from smart_lib.situation.graph import spell

BATCH = 25  # drawings in one script

Data = dict[str, Any]


def write_explorer(out: Path, *, test_text: bool = False) -> Path:
    """Write the explorer of all the records, and return its page.

    Problems whose set has no licence appear without their words, unless `test_text` is set.
    """
    out.mkdir(parents=True, exist_ok=True)
    for stale in out.glob("drawings-*.js"):  # they may hold text that is now to be left out
        stale.unlink()
    runs = sorted(kept.runs(), key=_precedence)
    sets = {name: _problems(name, test_text) for name in {run.about["split"] for run in runs}}
    index = {
        "batch": BATCH,
        "sets": {name: {p.id: _gold(p) for p in sets[name].values()} for name in sorted(sets)},
        "runs": [_run(run, sets[run.about["split"]], out) for run in runs],
    }
    _write_call(out / "rows.js", "receiveRows", index)
    style = asset("page.css") + stylesheet() + asset("explorer.css")
    (out / "explorer.css").write_text(style, encoding="utf-8")
    (out / "explorer.js").write_text(asset("explorer.js"), encoding="utf-8")
    (out / "index.html").write_text(asset("explorer.html"), encoding="utf-8")
    return out / "index.html"


def _precedence(run: records.Record) -> tuple[bool, str, bool, str]:
    """The page opens on the first run that has its text: the default model's, on CMATH."""
    split = run.about["split"]
    return split not in kept.LICENSED, split, run.about["model"] != DEFAULT_MODEL, run.name


def _problems(split: str, test_text: bool) -> dict[str, Problem]:
    """By id. There are none where the data cannot be had, or the run changed their numbers."""
    try:
        problems = splits.load(split) if split in splits.SETS else []
    except Unavailable:
        return {}
    worded = test_text or split in kept.LICENSED
    return {problem.id: replace(problem, text=problem.text * worded) for problem in problems}


def _gold(problem: Problem) -> list[str | None]:
    return [
        problem.text,
        None if problem.answer is None else spell(problem.answer),
        problem.equation,
    ]


def _run(record: records.Record, problems: Mapping[str, Problem], out: Path) -> Data:
    """Write a record's drawings, and return its part of the index. Rows that have one lead."""
    results = kept.load(record)
    predictions = sorted(record.scores.predictions, key=lambda p: p.id not in results)
    drawings = [
        unstyled_html(
            kept.with_words(results[p.id], problems[p.id].text if p.id in problems else "")
        )
        for p in predictions
        if p.id in results
    ]
    for start in range(0, len(drawings), BATCH):
        name = f"drawings-{record.name}-{start // BATCH}.js"
        _write_call(out / name, "receiveDrawings", name, drawings[start : start + BATCH])
    changed = record.about.get("parser") or record.values  # it is not just the packaged model
    return {
        "record": record.name,
        "set": record.about["split"],
        "model": record.name if changed else record.about["model"],
        "rows": [list(_row(p, results.get(p.id))) for p in predictions],
    }


def _row(p: Prediction, result: Result | None) -> Iterator[object]:
    """The fields in the order that explorer.js reads them."""
    outcome = "right" if p.right else "refused" if p.answer is None else "wrong"
    yield from (p.id, p.type or "none", outcome, p.answer is not None and spell(p.answer))
    yield p.confidence and round(p.confidence, 2)
    if result:
        yield from (result.expression or "; ".join(result.equations), result.reason)


def _write_call(path: Path, function: str, *arguments: object) -> None:
    """Write a script that hands `arguments` to a function of explorer.js."""
    data = json.dumps(arguments, ensure_ascii=False, separators=(",", ":"))
    path.write_text(f"{function}(...{data});\n", encoding="utf-8")
