"""A static page for browsing predictions: filter them, search them, open a problem's graph.

The page needs no server. Its data are scripts, because a browser will not fetch from file://:
one small index of all rows, and the drawings in batches that load when a row is opened.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from smart_lib.data.problems import Problem
from smart_lib.evaluation.scoring import is_right
from smart_lib.figures.drawing import asset, unstyled_html
from smart_lib.files.atomic import replacing
from smart_lib.result import Result
from smart_lib.situation.graph import spell

BATCH = 50  # drawings in one script
PUBLIC_SET = "sample"  # the only problems whose text is ours to publish
ASSETS = ("page.css", "drawing.css", "explorer.css", "explorer.js")

Row = dict[str, Any]


def save_predictions(
    folder: Path, set_name: str, problems: Iterable[Problem], results: Iterable[Result]
) -> Path:
    """Keep one model's results on one set for `write_explorer`, replacing any earlier ones.

    The file holds the problems' text, so `folder` should be one that git ignores.
    """
    pairs = list(zip(problems, results, strict=True))
    if not pairs:
        raise ValueError(f"There are no predictions to save for {set_name!r}.")
    model = Path(pairs[0][1].model).name  # a model may be named by the path of its folder
    path = folder / f"{set_name}.{model}.jsonl"
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
        for problem, result in pairs:
            row = {
                "set": set_name,
                "type": problem.type or "none",
                "gold": "" if problem.answer is None else spell(problem.answer),
                "right": is_right(result.answer, problem.answer),
                "result": replace(result, id=problem.id, model=model).to_json(),
            }
            file.write(json.dumps(row, ensure_ascii=False) + "\n")
    return path


def write_explorer(predictions: Path, out: Path, *, test_text: bool = False) -> Path:
    """Write the explorer of everything saved in `predictions`, and return its page.

    ASP6.6k has no licence, so its problems' words are left out unless `test_text` is set.
    """
    out.mkdir(parents=True, exist_ok=True)
    for stale in out.glob("drawings-*.js"):  # they may hold text that is now to be left out
        stale.unlink()
    entries = _entries(predictions, test_text)
    rows: list[Row] = []
    while batch := list(islice(entries, BATCH)):
        number = len(rows) // BATCH
        drawings = [unstyled_html(result) for _, result in batch]
        _write_call(out / f"drawings-{number}.js", "receiveDrawings", number, drawings)
        rows += [row for row, _ in batch]
    _write_call(out / "rows.js", "receiveRows", rows, BATCH)
    for name in ASSETS:
        (out / name).write_text(asset(name), encoding="utf-8")
    page = out / "index.html"
    page.write_text(asset("explorer.html"), encoding="utf-8")
    return page


def _entries(predictions: Path, test_text: bool) -> Iterator[tuple[Row, Result]]:
    """Each saved prediction as a row of the index, with the result that it opens."""
    paths = sorted(predictions.glob("*.jsonl"), key=lambda p: (PUBLIC_SET not in p.name, p.name))
    for path in paths:
        with path.open(encoding="utf-8") as file:
            for saved in map(json.loads, file):
                result = Result.from_json(saved["result"])
                if saved["set"] != PUBLIC_SET and not test_text:
                    result = _without_words(result)
                yield _row(saved, result), result


def _row(saved: Row, result: Result) -> Row:
    return {name: saved[name] for name in ("set", "type", "gold", "right")} | {
        "id": str(result.id),
        "model": result.model,
        "text": result.text,
        "answer": None if result.answer is None else spell(result.answer),
    }


def _without_words(result: Result) -> Result:
    """The same graph, numbers, units and equations, with none of the problem's wording."""
    return replace(
        result,
        text="",
        reason=None,  # it may quote the problem
        graph=result.graph and replace(result.graph, text=""),
        steps=tuple(replace(step, words="") for step in result.steps),
        alternatives=tuple(map(_without_words, result.alternatives)),
    )


def _write_call(path: Path, function: str, *arguments: object) -> None:
    """Write a script that hands `arguments` to a function of explorer.js."""
    data = json.dumps(arguments, ensure_ascii=False, separators=(",", ":"))
    path.write_text(f"{function}(...{data});\n", encoding="utf-8")
