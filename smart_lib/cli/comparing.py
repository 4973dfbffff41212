"""`smart compare`."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from smart_lib.cli import options
from smart_lib.cli.solving import load
from smart_lib.cli.studying import TESTED, By, Limit, labels_of, problems_of
from smart_lib.cli.terminal import show, show_table, tell
from smart_lib.files.rows import summarise

if TYPE_CHECKING:
    from smart_lib.evaluation.comparing import Comparison
    from smart_lib.evaluation.groups import Labelled
    from smart_lib.evaluation.scoring import Scorecard

_SIDE = "A record, a file of predictions or, with --split or --data, a model."


@dataclass(frozen=True, slots=True)
class _Gold:
    """What the options say of the problems, and so of how to score a side."""

    split: str | None
    data: Path | None
    text_column: str | None
    limit: int | None
    encoder: Path | None

    def scores(self, side: str) -> tuple["Scorecard", str | None]:
        """One side's predictions, with the name of their set if that is known."""
        from smart_lib.evaluation import records
        from smart_lib.models import MODELS

        if Path(side).is_file():
            if not _is_record(Path(side)):
                return self._marked(Path(side)), None
            run = records.read(Path(side))
        elif Path(side).suffix and not Path(side).is_dir() and side not in records.names():
            raise FileNotFoundError(f"There is no file {side}.")
        elif (self.split or self.data) and (side in MODELS or side not in records.names()):
            return self._solved(side)
        else:
            run = records.load(side)
        if not run.scores.predictions:
            raise ValueError(f"The record {side} holds no predictions, so it cannot be compared.")
        return run.scores, run.about.get("split")

    def _marked(self, predictions: Path) -> "Scorecard":
        from smart_lib.evaluation.matching import score_files

        if self.data is None:
            raise ValueError(f"Name the right answers to {predictions} with --gold FILE.")
        scores, notes = score_files(predictions, self.data)
        for note in notes:
            tell(f"Warning: {predictions}: {note}")
        return scores

    def _solved(self, model: str) -> tuple["Scorecard", str]:
        from smart_lib.evaluation import scoring, seen
        from smart_lib.files.jobs import progress

        name, whole = problems_of(self.split, TESTED, self.data, self.text_column)
        solver = load(model, None, self.encoder)
        problems = seen.unseen(solver, whole)[: self.limit]
        results = scoring.predict(solver, problems)
        return scoring.score(problems, progress(results, len(problems))), name

    def labels(self, by: str, set_name: str | None) -> "Labelled":
        """The groups of `--by`, from the gold file or else from the set that was scored."""
        from smart_lib.data import splits

        if not self.data and set_name not in splits.SETS:
            raise ValueError(f"--by {by} needs the problems. Name their file with --gold FILE.")
        problems = [] if self.data else splits.load(str(set_name))
        return labels_of(by, problems, self.data, self.text_column)


def compare(
    a: Annotated[str, Argument(help=_SIDE)],
    b: Annotated[str, Argument(help="The same.")],
    split: Annotated[
        str | None, Option(metavar="NAME", help=f"Run the models on {', '.join(TESTED)}.")
    ] = None,
    data: Annotated[
        Path | None,
        Option("--gold", "--data", metavar="FILE", help="Your own problems, with their answers."),
    ] = None,
    text_column: options.TextColumn = None,
    by: By = None,
    limit: Limit = None,
    encoder: options.Encoder = None,
    as_json: options.AsJson = False,
) -> None:
    """Compare two runs on the same problems: who wins which, with a paired interval."""
    from smart_lib.evaluation import comparing, groups

    gold = _Gold(split, data, text_column, limit, encoder)
    (first, one), (second, other) = gold.scores(a), gold.scores(b)
    if one and other and one != other and not _are_files(first, second):
        raise ValueError(f"{a} was scored on {one}, and {b} on {other}. Compare runs on one set.")
    whole = comparing.compare(first, second)
    whole = comparing.Comparison(whole.pairs[:limit])
    typed = [(p.id, p.type or q.type) for p, q in whole.pairs]
    labelled = typed if by in (None, "type") else gold.labels(str(by), one or other)
    parts = groups.grouped(whole.pairs, (id for id, _ in typed), labelled)
    table = [{"group": "all"} | whole.row()]
    if list(parts) != [groups.UNKNOWN]:
        table += [{"group": k} | comparing.Comparison(tuple(v)).row() for k, v in parts.items()]
    if as_json:
        print(json.dumps({"a": a, "b": b} | _summary(whole) | {"by_group": table}))
        return
    show(f"A is {a}, and B is {b}.", _verdict(whole), "")
    show_table(table)
    for side, ids in (("A", whole.ids(a=True, b=False)), ("B", whole.ids(a=False, b=True))):
        show("", f"Only {side} is right on: {summarise(ids, most=10) or 'none'}")


def _is_record(path: Path) -> bool:
    with suppress(ValueError, RecursionError):
        top = json.loads(path.read_bytes()) if path.suffix.lower() == ".json" else None
        return isinstance(top, dict) and {"format", "values", "predictions"} <= top.keys()
    return False


def _are_files(*sides: "Scorecard") -> bool:
    """Digests tell whether two files hold the same problems, whatever the files are called."""
    from smart_lib.data.problems import DIGEST

    return all(DIGEST.search(scores.predictions[0].id) for scores in sides)


def _summary(whole: "Comparison") -> dict[str, object]:
    """Shares run from 0 to 1, as in `smart score --json`."""
    both, _, _, neither = whole.counts
    return {
        "n": len(whole.pairs),
        "both": both,
        "neither": neither,
        "only_a": whole.ids(a=True, b=False),
        "only_b": whole.ids(a=False, b=True),
        "difference": whole.difference / 100,
        "interval": [end / 100 for end in whole.interval],
        "p": whole.p_value,
    }


def _verdict(whole: "Comparison") -> str:
    low, high = whole.interval
    return (
        f"A's accuracy is {whole.verdict}: A − B is {whole.difference:+.1f} points on "
        f"{len(whole.pairs):,} problems (paired 95% interval {low:.1f} to {high:.1f}; "
        f"McNemar's p = {whole.p_value:.2g})."
    )
