"""What a model's ranking comes to: an answer with its graph, or the reason for none."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from smart_lib.asking.editing import relocated, spans_of
from smart_lib.asking.excerpts import Excerpt
from smart_lib.parsing import refusals
from smart_lib.parsing.ranking import Model, Ranking
from smart_lib.situation.equations import NoSolution
from smart_lib.situation.graph import Goal, Graph, spell
from smart_lib.situation.solving import Solution, solve_graph
from smart_lib.text.passage import Quantity
from smart_lib.text.reader import Unreadable, read

_ROUNDINGS = 3  # a quotient may come back as it is, rounded up, and rounded down


@dataclass(frozen=True, slots=True)
class Solved:
    """A graph whose goal has a value."""

    graph: Graph
    solution: Solution
    confidence: float
    alternatives: "tuple[Solved, ...]" = ()

    @property
    def answer(self) -> Fraction:
        return self.solution.answer

    def uses(self, numbers: Sequence[Quantity]) -> bool:
        """Whether the graph draws on all these numbers. One that is told twice counts once."""
        spans = list(spans_of(self.graph))
        used = {q.value for q in numbers if any(a < q.span[1] and q.span[0] < b for a, b in spans)}
        return all(number.value in used for number in numbers)


@dataclass(frozen=True, slots=True)
class Refused:
    """No answer. If that is only for want of confidence, the readings are its `alternatives`."""

    reason: str
    confidence: float | None = None
    alternatives: tuple[Solved, ...] = ()


Finding = Solved | Refused


def confirmed(graph: Graph, confidence: float) -> Finding:
    """The search estimates in floating point. The answer itself is solved exactly."""
    try:
        return Solved(graph, solve_graph(graph), round(confidence, 4))
    except NoSolution:
        return Refused(refusals.MISSING_FACT)


def decide(ranking: Ranking, threshold: float) -> Finding:
    """The best answer of a ranking, if it is sure enough."""
    if ranking.reason:
        return Refused(ranking.reason)
    if ranking.contradictory:
        return Refused(refusals.CONTRADICTION)
    found = solved(confirmed(c.graph, c.confidence) for c in ranking.candidates)
    if not found:
        return Refused(refusals.MISSING_FACT)
    if found[0].confidence < threshold:
        others = found if len(ranking.candidates) > 1 else ()
        return Refused(refusals.UNSURE, found[0].confidence, others)
    return replace(found[0], alternatives=found[1:])


def solved(findings: Iterable[Finding]) -> tuple[Solved, ...]:
    return tuple(finding for finding in findings if isinstance(finding, Solved))


@dataclass(frozen=True, slots=True)
class Asker:
    """Puts rewritten questions to a model, and gives back graphs of the problem as typed."""

    model: Model
    text: str  # as typed
    threshold: float
    top: int = 1

    def ask(self, words: Excerpt) -> Finding:
        """The answer to a problem with one question."""
        try:
            passage = read(words.text)
        except Unreadable as error:
            return Refused(str(error))
        if reason := refusals.screen(passage, self.model.grammar):
            return Refused(reason)
        (ranking,) = self.model.rank([passage], self.top)
        moved = (
            replace(candidate, graph=relocated(candidate.graph, self.text, words.locate))
            for candidate in ranking.candidates
        )
        return decide(replace(ranking, candidates=tuple(moved)), self.threshold)

    def exactly(self, words: Excerpt) -> Finding:
        """The answer before any rounding. Readings that only round apart pool their confidence."""
        found = replace(self, threshold=0.0, top=_ROUNDINGS).ask(words)
        if isinstance(found, Refused):
            return found
        best, *others = solved(map(_unrounded, (found, *found.alternatives)))
        confidence = min(sum(o.confidence for o in (best, *others) if o.answer == best.answer), 1)
        if confidence < self.threshold:
            return Refused(refusals.UNSURE, round(confidence, 4))
        return replace(best, confidence=round(confidence, 4))

    def wholly(self, words: Excerpt) -> Finding:
        """`exactly`, and only from a reading that leaves no number of the problem idle."""
        found = self.exactly(words)
        if isinstance(found, Refused):
            return found
        numbers = [words.typed(number) for number in words.quantities() if not number.optional]
        return found if found.uses(numbers) or "π" in words.text else Refused(refusals.UNSURE)


def _unrounded(found: Solved) -> Finding:
    goal = replace(found.graph.goal, rounding=None, places=0)
    return confirmed(replace(found.graph, goal=goal), found.confidence)


def display(answer: Fraction, goal: Goal) -> str:
    """The answer in the form that the question asks for.

    >>> from smart_lib.situation.graph import Term
    >>> goal = Goal(Term("total", ("e1",)))
    >>> display(Fraction(3, 20), replace(goal, style="percent"))
    '15%'
    >>> display(Fraction(7, 5), replace(goal, rounding="nearest", places=2))
    '1.40'
    """
    if goal.style == "yes-no":
        return goal.words[int(answer)]
    text = spell(answer, goal.style)
    if goal.style == "percent" and not text.endswith("%"):
        return f"≈{spell(round(answer, 3), 'percent')}"
    if goal.rounding and goal.places > 0 and "/" not in text:
        whole, _, decimals = text.removesuffix("%").partition(".")
        return f"{whole}.{decimals:0<{goal.places}}" + "%" * text.endswith("%")
    return text
