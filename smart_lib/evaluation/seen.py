"""Keeping a model from being scored on problems that it was trained on."""

import warnings
from collections.abc import Sequence

from smart_lib.data.overlaps import digest
from smart_lib.data.problems import TYPES, Problem
from smart_lib.solver import Solver


def unseen(model: Solver, problems: Sequence[Problem]) -> list[Problem]:
    """The problems that the model has not seen, with a warning that counts the others.

    Raises `ValueError` if it has seen most of them.
    """
    kept = _unseen(model, problems)
    if 2 * len(kept) < len(problems):
        refuse_if_seen(model, problems)
    if left_out := len(problems) - len(kept):
        warnings.warn(
            f"Left out {left_out:,} of {len(problems):,} problems: {model.name} was trained on "
            "their wording.",
            stacklevel=2,
        )
    return kept


def refuse_if_seen(model: Solver, problems: Sequence[Problem]) -> None:
    """Raise `ValueError` if the model was trained on any of the problems."""
    if seen := len(problems) - len(_unseen(model, problems)):
        raise ValueError(
            f"The model {model.name} was trained on {seen:,} of these problems, so its score "
            f"would mean nothing. It learnt from {model.manifest.get('split')!r}: score it on "
            "problems outside that set, or use the model of this split (such as plus-ood for ood)."
        )


def _unseen(model: Solver, problems: Sequence[Problem]) -> list[Problem]:
    # A problem from someone's own file has the digest of its text in its id, after the "#".
    ids = {str(id).rpartition("#")[2] for id in model.manifest.get("train_ids", ())}
    wordings = set(model.manifest.get("train_wordings", ()))
    # ASP6.6k's splits share a few wordings. A model of one is scored on its test set whole.
    keeps_split = model.manifest.get("split") in ("iid", "ood", "fit")

    def is_seen(problem: Problem) -> bool:
        listed = problem.id.rpartition("#")[2] in ids
        if not wordings:
            return listed
        whole = keeps_split and problem.type in TYPES and "#" not in problem.id
        return digest(problem.text) in wordings and (listed or not whole)

    return [problem for problem in problems if not is_seen(problem)]
