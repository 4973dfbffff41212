"""A `Solver` turns text into results, with whichever model ranks the readings."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice
from typing import Any

from smart_lib.parsing import refusals
from smart_lib.parsing.ranking import Candidate, Model, Ranking
from smart_lib.result import Result
from smart_lib.situation.equations import NoSolution
from smart_lib.situation.graph import Goal, spell
from smart_lib.situation.solving import solve_graph
from smart_lib.text.passage import Passage
from smart_lib.text.reader import OverLimit, Unreadable, read

_BATCH = 256  # enough for the encoder to batch problems of like length


@dataclass(frozen=True)
class Solver:
    """A model that is ready to solve. Make one with `load`."""

    name: str
    _model: Model = field(repr=False)
    manifest: Mapping[str, Any] = field(default_factory=dict, repr=False)  # how it was trained

    def solve(self, text: str, *, min_confidence: float | None = None, top: int = 1) -> Result:
        """Solve one problem. Text that cannot be answered gives a result with a reason.

        `min_confidence` replaces the model's own threshold for refusing. With `top` above one,
        the result's `alternatives` are the next likeliest answers.
        """
        return next(self.solve_many([text], min_confidence=min_confidence, top=top))

    def solve_many(
        self, texts: Iterable[str], *, min_confidence: float | None = None, top: int = 1
    ) -> Iterator[Result]:
        """Solve problems in order, a batch at a time, as `solve` would."""
        if isinstance(texts, str):
            raise TypeError("solve_many takes several texts; for one, use solve.")
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise ValueError(f"min_confidence must be between 0 and 1, not {min_confidence}.")
        if top < 1:
            raise ValueError(f"top must be at least 1, not {top}.")
        threshold = self._model.threshold if min_confidence is None else min_confidence
        return self._stream(iter(texts), threshold, top)

    def _stream(self, texts: Iterator[str], threshold: float, top: int) -> Iterator[Result]:
        while batch := [self._read(text) for text in islice(texts, _BATCH)]:
            passages = [item for item in batch if isinstance(item, Passage)]
            rankings = iter(self._model.rank(passages, top) if passages else ())
            for item in batch:
                if isinstance(item, Result):
                    yield item
                else:
                    yield self._decide(item.original, next(rankings), threshold)

    def _read(self, text: str) -> Passage | Result:
        """The passage, or the result of a text that needs no search to be refused."""
        if not isinstance(text, str):
            raise TypeError(f"A problem must be a string, not {type(text).__name__}.")
        try:
            passage = read(text)
        except OverLimit as error:
            return Result(text, self.name, "error", reason=str(error))
        except Unreadable as error:
            return Result(text, self.name, "unsolved", reason=str(error))
        reason = refusals.screen(passage, self._model.grammar)
        return Result(text, self.name, "unsolved", reason=reason) if reason else passage

    def _decide(self, text: str, ranking: Ranking, threshold: float) -> Result:
        found = tuple(filter(None, map(self._confirm, ranking.candidates)))
        refused = Result(text, self.name, "unsolved")
        if ranking.contradictory:
            return replace(refused, reason=refusals.CONTRADICTION)
        if not found:
            return replace(refused, reason=refusals.MISSING_FACT)
        if (confidence := found[0].confidence or 0.0) < threshold:
            others = found if len(ranking.candidates) > 1 else ()
            return replace(
                refused, reason=refusals.UNSURE, confidence=confidence, alternatives=others
            )
        return replace(found[0], alternatives=found[1:])

    def _confirm(self, candidate: Candidate) -> Result | None:
        """The search estimates in floating point. The answer itself is SymPy's."""
        graph = candidate.graph
        try:
            solution = solve_graph(graph)
        except NoSolution:
            return None
        return Result(
            graph.text,
            self.name,
            "solved",
            answer=solution.answer,
            display=_display(solution.answer, graph.goal),
            unit=graph.goal.unit or None,
            confidence=round(candidate.confidence, 4),
            equations=solution.equations,
            steps=solution.steps,
            graph=graph,
        )


def _display(answer: Fraction, goal: Goal) -> str:
    """The answer in the form that the question asks for.

    >>> from smart_lib.situation.graph import Term
    >>> _display(Fraction(3, 20), Goal(Term("total", ("e1",)), style="percent"))
    '15%'
    """
    text = spell(answer, goal.style)
    if goal.style == "percent" and not text.endswith("%"):
        return f"≈{spell(round(answer, 3), 'percent')}"
    return text
