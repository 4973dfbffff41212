"""A `Solver` turns text into results, with whichever model ranks the readings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from smart_lib.asking.answering import answer_all, questions_of
from smart_lib.asking.findings import Asker, Finding, Refused, Solved, decide, display, solved
from smart_lib.asking.merging import merged
from smart_lib.asking.numbering import read_numbered
from smart_lib.asking.parts import Problem
from smart_lib.parsing import refusals
from smart_lib.parsing.ranking import Model
from smart_lib.result import Answer, Result
from smart_lib.situation.graph import Span
from smart_lib.situation.solving import solve_graph
from smart_lib.text.passage import Passage
from smart_lib.text.reader import OverLimit, Unreadable
from smart_lib.tutor.story import style_of
from smart_lib.tutor.working import explain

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
                if isinstance(item, Passage):
                    yield self._whole(item, decide(next(rankings), threshold))
                elif isinstance(item, Problem):
                    answered = answer_all(item, Asker(self._model, item.text, threshold, top))
                    yield self._result(item.text, [(part.span, found) for part, found in answered])
                else:
                    yield item

    def _read(self, text: str) -> Passage | Problem | Result:
        """A passage that asks for one number, the parts of any other, or a refusal on sight."""
        if not isinstance(text, str):
            raise TypeError(f"A problem must be a string, not {type(text).__name__}.")
        try:
            passage, labels = read_numbered(text)
            if problem := questions_of(passage, labels):
                return problem
        except OverLimit as error:
            return Result(text, self.name, "error", reason=str(error))
        except Unreadable as error:
            return Result(text, self.name, "unsolved", reason=str(error))
        reason = refusals.screen(passage, self._model.grammar)
        return self._whole(passage, Refused(reason)) if reason else passage

    def _whole(self, passage: Passage, found: Finding) -> Result:
        """The result of a passage that was not cut into parts."""
        if not passage.questions:
            return replace(self._result(passage.original, [(None, found)]), answers=())
        return self._result(passage.original, [(passage.locate(passage.questions[-1].span), found)])

    def _result(self, text: str, findings: Sequence[tuple[Span | None, Finding]]) -> Result:
        """One result for all that a problem asks. Its own answer and status are the last's."""
        answers = tuple(_answer(text, span, found) for span, found in findings)
        (span, last), own = findings[-1], answers[-1]
        result = Result(
            text,
            self.name,
            "solved" if isinstance(last, Solved) else "unsolved",
            answer=own.answer,
            display=own.display,
            unit=own.unit,
            confidence=last.confidence,
            reason=own.reason,
            alternatives=tuple(self._result(text, [(span, other)]) for other in last.alternatives),
            answers=answers,
        )
        answered = solved(found for _, found in findings)
        return _worked(result, answered) if answered else result


def _answer(text: str, span: Span | None, found: Finding) -> Answer:
    if isinstance(found, Refused):
        return Answer(span, reason=refusals.explained(found.reason, text))
    goal = found.graph.goal
    written = display(found.answer, replace(goal, style=style_of(found.answer, goal, text)))
    return Answer(goal.span or span, found.answer, written, goal.unit or None)


def _worked(result: Result, answered: Sequence[Solved]) -> Result:
    """Add the one graph of all the answers, and the way from it to them."""
    graph, solution = answered[0].graph, answered[0].solution
    if len(answered) > 1:
        graph = merged([found.graph for found in answered])
        solution = solve_graph(graph)
    working = explain(graph, [answer.display for answer in result.answers if answer.display])
    if result.status == "solved":
        confidence = min(found.confidence for found in answered)
        result = replace(result, confidence=confidence, expression=working.expression)
    return replace(
        result,
        equations=solution.equations,
        steps=solution.steps,
        graph=graph,
        working=working.lines,
        sentence=working.sentence,
    )
