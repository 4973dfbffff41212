"""Best-first search over readings, which every model shares.

At each choice the scores of the options go through a softmax, together with a zero that stands
for "none of these". A reading's probability is the product over its choices, so readings come
out in order of probability. Effort is a count of steps, never a time, so results repeat.
"""

import heapq
import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial, reduce
from itertools import count
from operator import itemgetter

from smart_lib.parsing import common_sense, grammar
from smart_lib.parsing.draft import Draft, DraftNode, Role
from smart_lib.parsing.outline import Feature, Outline, Scorer
from smart_lib.parsing.plausibility import Verdict, answer_of, verdicts
from smart_lib.situation.equations import Contradictory, Undetermined
from smart_lib.situation.graph import WORLD, Relation, Term

EFFORT = 3000  # steps for one problem, by default
_SLACK = 1e-9  # for rounding errors, since a reading may lie exactly on the floor
Choice = Role | Term | Relation | Verdict
Option = tuple[tuple[Feature, ...], Choice]
Ranked = list[tuple[float, Choice]]


@dataclass(frozen=True, slots=True)
class Reading:
    """A complete draft that has a plausible answer."""

    draft: Draft
    choices: tuple[Choice, ...]
    answer: float
    log_probability: float


@dataclass
class Search:
    """Iterates over the plausible readings of one outline, best first."""

    outline: Outline
    scores: Scorer
    effort: int = EFFORT
    floor: float = -math.inf  # stop below this log-probability; may be raised while iterating
    contradiction: float = field(default=-math.inf, init=False)  # of the best impossible reading

    def __iter__(self) -> Iterator[Reading]:
        # An entry is the best option not yet tried at some choice. Its siblings wait behind it.
        heap: list[tuple[float, int, float, Draft, tuple[Choice, ...], Ranked]] = []
        order, seen = count(), set()

        def offer(score: float, draft: Draft, past: tuple[Choice, ...], ranked: Ranked) -> None:
            if ranked:
                cost = -score - ranked[-1][0]
                heapq.heappush(heap, (cost, next(order), score, draft, past, ranked))

        offer(0.0, start(), (), self.rank(options(self.outline, start())))
        for _ in range(self.effort):
            if not heap or -heap[0][0] < self.floor:
                return
            cost, _, score, draft, past, ranked = heapq.heappop(heap)
            _, choice = ranked.pop()
            offer(score, draft, past, ranked)
            draft, past = advance(self.outline, draft, choice), (*past, choice)
            if isinstance(choice, str):
                yield Reading(draft, past, answer_of(draft), -cost)
                continue
            if isinstance(choice, Relation):  # the same ties may be reached in another order
                if (key := _unordered(past)) in seen:
                    continue
                seen.add(key)
            try:
                offer(-cost, draft, past, self.rank(options(self.outline, draft), -cost))
            except Contradictory:
                self.contradiction = max(self.contradiction, -cost)
            except Undetermined:
                continue

    def rank(self, found: Sequence[Option], so_far: float = 0.0) -> Ranked:
        """Log-probabilities of the options that could stay above the floor, the best last."""
        logits = list(map(self._logit, map(itemgetter(0), found)))
        top = max([0.0, *logits])
        total = top + math.log(sum([math.exp(logit - top) for logit in (0.0, *logits)]))
        scored, least = zip(logits, found, strict=True), self.floor - so_far + total - _SLACK
        ranked = [(logit - total, choice) for logit, (_, choice) in scored if logit > least]
        ranked.reverse()  # of equals, the first offered is tried first
        return sorted(ranked, key=itemgetter(0))

    @cached_property
    def _logit(self) -> Callable[[tuple[Feature, ...]], float]:
        scores = self.scores
        return cache(lambda features: sum(map(scores, features)))


def start() -> Draft:
    """The draft before any choice: a default world."""
    return Draft({WORLD: DraftNode()}, {})


def options(outline: Outline, draft: Draft) -> Sequence[Option]:
    """What may come next. Raises `NoSolution` for a complete draft with no plausible answer."""
    if draft.goal is None:
        return list(grammar.options(outline, draft))
    if (idle := common_sense.wanting(draft)) is None:
        return verdicts(outline, draft)
    tied = sum(relation.span is None for relation in draft.relations)
    return list(common_sense.ties(outline, draft, *idle)) if tied <= len(draft.nodes) else []


def advance(outline: Outline, draft: Draft, choice: Choice) -> Draft:
    """The draft after one of its `options`."""
    if isinstance(choice, Relation):
        return common_sense.tie(draft, choice)
    if not isinstance(choice, str):
        return grammar.advance(outline, draft, choice)
    assert draft.goal is not None
    return draft if choice == "exact" else draft._replace(goal=replace(draft.goal, rounding=choice))


def replay(outline: Outline, choices: Sequence[Choice]) -> Draft:
    """The draft that these choices lead to."""
    return reduce(partial(advance, outline), choices, start())


def _unordered(choices: tuple[Choice, ...]) -> Hashable:
    ties = frozenset((c.lhs, c.base, c.ref) for c in choices if isinstance(c, Relation))
    return choices[: -len(ties)], ties
