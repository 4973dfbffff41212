"""The graphs behind some of a record's predictions: results/graphs/NAME.json.gz.

They are kept so that building the explorer runs no model. Like a record, they hold no problem's
text: a graph points into it by spans, and gets its words back from the data set.
"""

import gzip
import json
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from smart_lib.evaluation import records
from smart_lib.files.atomic import replacing
from smart_lib.result import Result
from smart_lib.situation.solving import solve_graph

LICENSED = ("cmath-test", "sample")  # the sets whose text may be published


def runs() -> list[records.Record]:
    """The records that hold a model's predictions on a set."""
    everything = map(records.load, records.names())
    return [r for r in everything if r.scores.predictions and {"model", "split"} <= r.about.keys()]


def save(record: records.Record, results: Iterable[Result]) -> None:
    """Keep results, which carry their problems' ids."""
    data = [_without_words(result).to_json() for result in results]
    _path(record).parent.mkdir(parents=True, exist_ok=True)
    with replacing(_path(record)) as draft:
        draft.write_bytes(gzip.compress(json.dumps(data).encode(), mtime=0))


def load(record: records.Record) -> dict[str, Result]:
    """By id, those that give the record's own answer: any other is of another model."""
    answers = {p.id: p.answer for p in record.scores.predictions}
    data = json.loads(gzip.decompress(_path(record).read_bytes())) if _path(record).exists() else []
    results = {str(result.id): result for result in map(Result.from_json, data)}
    return {id: r for id, r in results.items() if id in answers and r.answer == answers[id]}


def with_words(result: Result, text: str) -> Result:
    """A kept result with its steps again, and with its problem's `text`, which may be empty."""
    graph = result.graph and replace(result.graph, text=text)
    return replace(result, text=text, graph=graph, steps=solve_graph(graph).steps if graph else ())


def _without_words(result: Result) -> Result:
    return replace(
        result,
        text="",
        reason=_unquoted(result.reason),
        graph=result.graph and replace(result.graph, text=""),
        answers=tuple(replace(each, reason=_unquoted(each.reason)) for each in result.answers),
        steps=(),
        working=(),
        sentence=None,
    )


def _unquoted(reason: str | None) -> str | None:
    """The English of a reason, less any words of the problem that it quotes.

    >>> _unquoted("Vague: 八十多 is not one number. 读不准“八十多”。")
    'Vague: … is not one number.'
    """
    return reason and re.sub("[^ -~]+", "…", re.split(r"(?<=\.) (?=[^ -~])", reason)[0])


def _path(record: records.Record) -> Path:
    return records.folder() / "graphs" / f"{record.name}.json.gz"
