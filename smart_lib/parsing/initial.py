"""The paper's initial parser: rule tagging, keyword relations, and linking by distance."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from smart_lib.parsing import relations, tagging
from smart_lib.parsing.outline import Outline, outline_of
from smart_lib.parsing.ranking import Ranking, ranking_of
from smart_lib.parsing.scoring import Link, rule_scores
from smart_lib.parsing.search import EFFORT, Search
from smart_lib.text.passage import Passage

_DOUBT = 3.0


def outline(passage: Passage) -> Outline:
    """Outline a passage by rule alone."""
    return outline_of(passage, tagging.tag, relations.propose)


@dataclass(frozen=True, slots=True)
class InitialParser:
    """The model `rules`. A `linker` adds the evidence of dependency trees."""

    linker: Callable[[Outline], Link] | None = None
    threshold: float = 0.0

    def search(self, passage: Passage, effort: int = EFFORT) -> Search:
        """The readings of a passage that has a question, best first."""
        found = outline(passage)
        return Search(found, rule_scores(found, self.linker and self.linker(found)), effort)

    def rank(self, passages: Sequence[Passage], top: int) -> list[Ranking]:
        return [ranking_of(self.search(p), top, _DOUBT, attrgetter("share")) for p in passages]
