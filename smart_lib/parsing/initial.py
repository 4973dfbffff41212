"""The paper's initial parser: rule tagging, keyword relations, and linking by distance."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from smart_lib.parsing import relations, tagging
from smart_lib.parsing.outline import Mention, Outline
from smart_lib.parsing.ranking import Ranking, ranking_of
from smart_lib.parsing.scope import FORMAT_1, Grammar
from smart_lib.parsing.scoring import Link, rule_scores
from smart_lib.parsing.search import EFFORT, Search
from smart_lib.situation.graph import Span
from smart_lib.text.implied import with_implied
from smart_lib.text.lexicon import words_of
from smart_lib.text.passage import Passage, Quantity, Question

_DOUBT = 3.0


def outline(passage: Passage, grammar: Grammar = FORMAT_1) -> Outline:
    """Tag `passage`, which must have a question, and make a statement of each of its numbers."""
    passage = with_implied(passage, grammar.words)
    clauses = tuple(Mention(span, words_of(passage, span)) for span in passage.clauses)

    def clause_of(span: Span) -> Mention:
        return next((c for c in reversed(clauses) if c.span[0] <= span[0]), clauses[0])

    numbers: tuple[Quantity | Question, ...] = (*passage.quantities, passage.questions[-1])
    statements = tuple(relations.propose(number, clause_of(number.span)) for number in numbers)
    return Outline(passage, clauses, statements, tuple(tagging.tag(passage, clauses)), grammar)


@dataclass(frozen=True, slots=True)
class InitialParser:
    """The model `rules`. A `linker` adds the evidence of dependency trees."""

    linker: Callable[[Outline], Link] | None = None
    threshold: float = 0.0
    grammar: Grammar = FORMAT_1

    def search(self, passage: Passage, effort: int = EFFORT) -> Search:
        """The readings of a passage that has a question, best first."""
        found = outline(passage, self.grammar)
        return Search(found, rule_scores(found, self.linker and self.linker(found)), effort)

    def rank(self, passages: Sequence[Passage], top: int) -> list[Ranking]:
        return [ranking_of(self.search(p), top, _DOUBT, attrgetter("share")) for p in passages]
