"""What the ranker learns from: right and wrong readings, with every option passed on the way.

This runs in the search processes, so it uses NumPy and not torch.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from smart_lib.neural.gold import Choices, gold_equation, is_answer, labelled_reading
from smart_lib.parsing import search
from smart_lib.parsing.draft import Draft
from smart_lib.parsing.outline import Feature, Outline, Scorer
from smart_lib.parsing.scoring import rule_scores
from smart_lib.parsing.search import Choice, Option, Search
from smart_lib.ranker.names import Names
from smart_lib.ranker.operations import Vote

if TYPE_CHECKING:  # it brings the readers of files, which solving does without
    from smart_lib.data.problems import Problem

_RIGHT, _WRONG = 6, 12  # the most readings of each kind that a problem keeps
_MARGIN = 3.5  # how far past the first right reading to go on looking, in log-probability
_SEEN = 200
_BELIEVED = 3  # a right answer with the wrong equation counts only among the first few readings

Array = NDArray[np.int32]


@dataclass(frozen=True, slots=True)
class Table:
    """The ranker's verdict on one outline."""

    logits: NDArray[np.float32]  # (mentions, mentions, features)
    names: Names
    trust: Sequence[float]  # for each feature, how much of the rules' score is added
    votes: Sequence[Vote]

    def scores(self, outline: Outline) -> Scorer:
        by_rule, known = rule_scores(outline), self.names.feature_index

        def score(feature: Feature) -> float:
            name, i, j = feature
            if (index := known.get(name)) is None:
                return -math.inf
            return self.logits.item(i, j, index) + self.trust[index] * by_rule(feature)

        return cache(score)


@dataclass(frozen=True, slots=True)
class Trace:
    """Some readings of one problem as index arrays, so that a batch is scored in a few steps."""

    right: int  # how many of the readings are right. They come first
    readings: int
    features: Array  # (features, 3): name, mention, mention
    by_rule: NDArray[np.float32]  # (features,)
    option_features: Array  # (links, 2): an option, and one of its features
    option_step: Array  # (options,): the choice at which each option stood
    reading_options: Array  # (links, 2): a reading, and an option that it took

    def right_readings(self, outline: Outline) -> Iterator[Choices]:
        """The choices of each right reading, found again among the outline's options."""
        for reading in range(self.right):
            draft, choices = search.start(), list[Choice]()
            for option in self.reading_options[self.reading_options[:, 0] == reading, 1]:
                first = np.searchsorted(self.option_step, self.option_step[option])
                choices.append(_offered(outline, draft)[option - first][1])
                draft = search.advance(outline, draft, choices[-1])
            yield tuple(choices)


def explore(
    outline: Outline,
    problem: "Problem",
    table: Table | None,
    known: Trace | None,
    effort: int,
    deep_effort: int = 0,
    rivals: int = _WRONG,
) -> Trace | None:
    """Search with `table`, or by rule, and sort the readings into right and wrong.

    If none is right, those `known` from before serve, or else those that `deep_effort` steps find.
    A problem that comes with a reading has no other right one. `rivals` wrong ones are kept.
    """
    scores = table.scores(outline) if table else rule_scores(outline)
    found, gold = Search(outline, scores, effort), gold_equation(outline, problem)
    labelled = labelled_reading(outline, problem)
    right: list[Choices] = []
    lucky: list[Choices] = []
    wrong: list[Choices] = []
    most = _SEEN if problem.answer is not None and not labelled else rivals
    for rank, reading in enumerate(islice(found, most)):
        if not is_answer(outline, reading.answer, problem.answer):
            wrong.append(reading.choices)
        elif gold is None or gold.is_computed_by(reading):
            right.append(reading.choices)
            found.floor = max(found.floor, reading.log_probability - _MARGIN)
        elif rank < _BELIEVED:
            lucky.append(reading.choices)
        if len(right) == _RIGHT:
            break
    right = (
        [labelled] if labelled else right or list(known.right_readings(outline) if known else ())
    )
    right = right or lucky
    if not right and gold and gold.within_reach:
        deep = Search(outline, gold.steer(scores), deep_effort)
        answered = (r for r in deep if is_answer(outline, r.answer, problem.answer))
        hits = (reading.choices for reading in answered if gold.is_computed_by(reading))
        right = list(islice(hits, 2))
    return _trace(outline, right, wrong[:rivals]) if right or wrong else None


def _trace(outline: Outline, right: Sequence[Choices], wrong: Sequence[Choices]) -> Trace:
    features: dict[Feature, int] = {}
    option_features: list[tuple[int, int]] = []
    option_step: list[int] = []
    reading_options: list[tuple[int, int]] = []
    # Readings share their beginnings, so each step is listed once, under the option before it.
    index = {name: at for at, name in enumerate(outline.grammar.features)}
    drafts = {-1: search.start()}
    steps: dict[int, dict[Choice, int]] = {}
    for reading, path in enumerate((*right, *wrong)):
        taken = -1
        for choice in path:
            if taken not in steps:
                steps[taken] = {}
                for own, offered in _offered(outline, drafts[taken]):
                    option = steps[taken][offered] = len(option_step)
                    option_features += [
                        (option, features.setdefault(f, len(features))) for f in own
                    ]
                    option_step.append(len(steps) - 1)
            before, taken = taken, steps[taken][choice]
            if taken not in drafts:
                drafts[taken] = search.advance(outline, drafts[before], choice)
            reading_options.append((reading, taken))
    return Trace(
        len(right),
        len(right) + len(wrong),
        np.array([(index[name], i, j) for name, i, j in features], np.int32),
        np.array(list(map(rule_scores(outline), features)), np.float32),
        *(np.array(links, np.int32) for links in (option_features, option_step, reading_options)),
    )


def _offered(outline: Outline, draft: Draft) -> list[Option]:
    """The options that the outline's grammar has all the features of."""
    known = outline.grammar.offered
    return [o for o in search.options(outline, draft) if all(f[0] in known for f in o[0])]
