"""Two models on the same problems: who wins which, with an interval for the difference."""

import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import comb, hypot, sqrt
from typing import Any

from smart_lib.data.problems import DIGEST
from smart_lib.evaluation.scoring import Prediction, Scorecard, Share


@dataclass(frozen=True, slots=True)
class Comparison:
    """A's prediction and B's for each problem."""

    pairs: tuple[tuple[Prediction, Prediction], ...]

    def ids(self, *, a: bool, b: bool) -> list[str]:
        """The problems on which A is right or not, and B is right or not."""
        return [one.id for one, other in self.pairs if (one.right, other.right) == (a, b)]

    @property
    def counts(self) -> tuple[int, int, int, int]:
        """How many problems both get right, only A, only B, and neither."""
        found = Counter((one.right, other.right) for one, other in self.pairs)
        return found[True, True], found[True, False], found[False, True], found[False, False]

    @property
    def difference(self) -> float:
        """A's accuracy less B's, in points."""
        _, only_a, only_b, _ = self.counts
        return 100 * (only_a - only_b) / len(self.pairs)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of `difference`: Newcombe's, from the two Wilson intervals.

        It is narrower than those two suggest, by as much as the models err on the same problems.
        """
        (both, only_a, only_b, neither), n = self.counts, len(self.pairs)
        a, b = Share(both + only_a, n), Share(both + only_b, n)
        agreement = both * neither - only_a * only_b
        corrected = max(agreement - n / 2, 0) if agreement > 0 else agreement
        correlation = corrected / (sqrt(a.count * (n - a.count) * b.count * (n - b.count)) or 1)

        def reach(one: float, other: float) -> float:
            return hypot(one - correlation * other, other * sqrt(1 - correlation**2))

        down = reach(a.percent - a.interval[0], b.interval[1] - b.percent)
        up = reach(a.interval[1] - a.percent, b.percent - b.interval[0])
        return self.difference - down, self.difference + up

    @property
    def verdict(self) -> str:
        """What `interval` says of A's accuracy beside B's."""
        low, high = self.interval
        return "higher" if low > 0 else "lower" if high < 0 else "not clearly different"

    @property
    def p_value(self) -> float:
        """McNemar's exact test: the chance of wins this uneven, were the models equally good."""
        _, only_a, only_b, _ = self.counts
        split = only_a + only_b
        return min(
            1.0, 2 * sum(comb(split, k) for k in range(min(only_a, only_b) + 1)) / (1 << split)
        )

    def row(self) -> dict[str, Any]:
        """The comparison as a row of a table."""
        both, only_a, only_b, _ = self.counts
        return {
            "n": len(self.pairs),
            "A right": both + only_a,
            "B right": both + only_b,
            "only A": only_a,
            "only B": only_b,
            "A − B, points": round(self.difference, 1),
            "95% interval": "{:.1f} to {:.1f}".format(*self.interval),
        }


def compare(a: Scorecard, b: Scorecard) -> Comparison:
    """Pair predictions by id, with a warning if some have no partner.

    A record of someone's own file adds a digest to each id. It counts if both sides have one.
    """
    digests = all(DIGEST.search(p.id) for p in (*a.predictions, *b.predictions))
    first, second = _keyed(a.predictions, digests), _keyed(b.predictions, digests)
    pairs = tuple((first[key], second[key]) for key in first if key in second)
    if not pairs:
        raise ValueError("These two have no problem in common. Compare runs on the same set.")
    if len(pairs) < max(len(first), len(second)):
        warnings.warn(
            f"A has {len(first):,} problems and B has {len(second):,}. "
            f"Only the {len(pairs):,} that they share are compared.",
            stacklevel=2,
        )
    return Comparison(pairs)


def _keyed(predictions: Iterable[Prediction], digests: bool) -> dict[tuple[str, int], Prediction]:
    """A repeated id is paired in order."""
    seen, keyed = Counter[str](), {}
    for prediction in predictions:
        id = prediction.id if digests else DIGEST.sub("", prediction.id)
        seen[id] += 1
        keyed[id, seen[id]] = prediction
    return keyed
