"""Finding one problem in several data sets, where its numbers and its id may differ."""

import hashlib
import unicodedata
from collections.abc import Sequence

from smart_lib.data.problems import Problem

NEAR = 0.7  # near-copies share this much of all their runs of three characters
_AT_ONCE = 2000


def wording(text: str) -> str:
    """A text without its digits and punctuation.

    >>> wording("每盒15元，买(1/2)盒要多少元？")
    '每盒元买盒要多少元'
    """
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKC", text)))


def digest(text: str) -> str:
    """What a manifest keeps of a training problem's wording."""
    return hashlib.sha256(wording(text).encode()).hexdigest()[:12]


def without_copies(problems: Sequence[Problem], others: Sequence[Problem]) -> list[Problem]:
    """The problems that are no copy or near-copy of any of `others`."""
    from sklearn.feature_extraction.text import CountVectorizer

    runs = CountVectorizer(analyzer="char", ngram_range=(3, 3), binary=True)
    counts = runs.fit_transform(f"^{wording(p.text)}$." for p in (*others, *problems))
    sizes, known = counts.getnnz(axis=1), counts[: len(others)].T.tocsr()
    copies: set[int] = set()
    for start in range(len(others), len(sizes), _AT_ONCE):
        shared = (counts[start : start + _AT_ONCE] @ known).tocoo()
        either = sizes[start + shared.row] + sizes[shared.col] - shared.data
        copies.update((start + shared.row[shared.data >= NEAR * either]).tolist())
    return [problem for at, problem in enumerate(problems, len(others)) if at not in copies]
