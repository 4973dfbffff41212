"""How ASP6.6k was cut from Math23K: TF-IDF, k-means, then keyword filtering.

The authors chose clusters and keywords by hand. Here `KEYWORDS` stands for that judgement, so
that any corpus can be curated. Two settings depart from their notebook, because on a fifth of
Math23K its own leave most problems in one cluster: words of one character, such as 元 (yuan),
count as words, and k-means is run in full rather than on mini-batches.
"""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import jieba
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer

from smart_lib.data.problems import TYPES, Problem

FREQUENT = 50  # a cluster's keywords are chosen among this many of its words
MIN_PROBLEMS = 20
MIN_COVER = 0.4  # a cluster has no type unless some type's keywords occur in this much of it

# Model-chosen among the frequent words of Math23K's clusters. The supplement names only the first
# six for motion. "arithmetic" catches sums with no story, which would pass for relations.
# A tie goes to the earlier list.
KEYWORDS = {
    "arithmetic": "数 个数 除以 商 等于 余数 积",
    "motion": "小时 城 行驶 汽车 千米 速度 行 车 客车 货车 火车 相距 相遇 两地 全程",
    "task": "全长 全书 第一天 第一次 剩下 剩 修 修路 看 读 运走 完",
    "relation": "比 倍 占 多 少 人数 体重",
    "price": "元 钱 原价 售价 现价 价格 降价 便宜 出售 利息",
}


@dataclass(frozen=True, slots=True)
class Cluster:
    """Problems that k-means put together. One with no `type` is left out whole."""

    problems: tuple[Problem, ...]
    frequent: tuple[str, ...]
    type: str | None = None
    keywords: tuple[str, ...] = ()

    @property
    def kept(self) -> list[Problem]:
        return [replace(p, type=self.type) for p in self.problems if self._has_keyword(p)]

    @property
    def dropped(self) -> list[Problem]:
        return [problem for problem in self.problems if not self._has_keyword(problem)]

    def _has_keyword(self, problem: Problem) -> bool:
        return not set(self.keywords).isdisjoint(words(problem))


@dataclass(frozen=True, slots=True)
class Curation:
    """Every cluster of a corpus, largest first."""

    clusters: tuple[Cluster, ...]

    @property
    def kept(self) -> list[Problem]:
        """The curated data set, each problem with the type of its cluster."""
        return [problem for cluster in self.clusters for problem in cluster.kept]

    def summary(self) -> list[dict[str, Any]]:
        """For each type, its keywords and its size before and after they are applied."""
        rows = []
        for kind in TYPES:
            chosen = [cluster for cluster in self.clusters if cluster.type == kind]
            before = sum(len(cluster.problems) for cluster in chosen)
            after = sum(len(cluster.kept) for cluster in chosen)
            keywords = dict.fromkeys(word for cluster in chosen for word in cluster.keywords)
            rows.append(
                {"type": kind, "clusters": len(chosen), "before": before, "after": after}
                | {"dropped": before - after, "keywords": " ".join(keywords)}
            )
        return rows


def curate(
    problems: Sequence[Problem],
    *,
    clusters: int = 8,
    seed: int = 0,
    keywords: Mapping[str, str] = KEYWORDS,
) -> Curation:
    """Cluster a corpus, give types to the clusters, and filter each by its keywords."""
    problems = [segment(problem) for problem in problems]
    labels = _kmeans(_vectors(problems), clusters, seed).labels_
    groups: dict[int, list[Problem]] = {}
    for problem, label in zip(problems, labels, strict=True):
        groups.setdefault(label, []).append(problem)
    largest_first = sorted(groups.values(), key=len, reverse=True)
    return Curation(tuple(_name(tuple(group), keywords) for group in largest_first))


def inertias(problems: Sequence[Problem], sizes: Iterable[int], seed: int = 0) -> dict[int, float]:
    """For each number of clusters, the sum of squared distances to their centres."""
    vectors = _vectors(problems)
    return {k: float(_kmeans(vectors, k, seed).inertia_) for k in sizes}


def elbow(curve: Mapping[int, float]) -> int:
    """The point of a falling curve that lies farthest below the line between its ends.

    >>> elbow({2: 100, 3: 60, 4: 30, 5: 27, 6: 25})
    4
    """
    first, last = min(curve), max(curve)
    slope = (curve[last] - curve[first]) / max(last - first, 1)
    return min(curve, key=lambda k: curve[k] - slope * k)


def segment(problem: Problem) -> Problem:
    """Split the text into words with jieba, unless its data set has done so."""
    if problem.segmented:
        return problem
    jieba.setLogLevel(logging.WARNING)
    return replace(problem, segmented=" ".join(jieba.cut(problem.text)))


def words(problem: Problem) -> list[str]:
    """The Chinese words of a problem, without its numbers and punctuation."""
    return re.findall(r"[\u4e00-\u9fff]+", segment(problem).segmented or "")


def word_counts(problems: Iterable[Problem]) -> Counter[str]:
    return Counter(word for problem in problems for word in words(problem))


def agreement(kept: Iterable[Problem], released: Iterable[Problem]) -> tuple[int, int, int]:
    """How many problems are in both sets with the same type, in `kept`, and in `released`."""
    ours, theirs = ({(p.id, p.type) for p in problems} for problems in (kept, released))
    return len(ours & theirs), len(ours), len(theirs)


def _vectors(problems: Sequence[Problem]) -> Any:
    if len(problems) < MIN_PROBLEMS:
        raise ValueError(f"Clustering needs {MIN_PROBLEMS} problems or more, not {len(problems)}.")
    tfidf = TfidfVectorizer(analyzer=words, min_df=5, max_df=0.95, max_features=8000)
    try:
        return tfidf.fit_transform(problems)
    except ValueError as error:
        raise ValueError(
            "There is nothing to cluster by: no Chinese word is in five problems without being "
            "in nearly all of them. Use a larger or more varied corpus."
        ) from error


def _kmeans(vectors: Any, clusters: int, seed: int) -> Any:
    if not 1 <= clusters <= vectors.shape[0]:
        raise ValueError(f"Ask for 1 to {vectors.shape[0]} clusters, not {clusters}.")
    return KMeans(clusters, n_init=10, random_state=seed).fit(vectors)


def _name(problems: tuple[Problem, ...], keywords: Mapping[str, str]) -> Cluster:
    """Give a cluster the type whose keywords occur in most of its problems."""
    frequent = tuple(word for word, _ in word_counts(problems).most_common(FREQUENT))
    candidates = [
        Cluster(problems, frequent, kind, tuple(w for w in listed.split() if w in frequent))
        for kind, listed in keywords.items()
    ]
    best = min(candidates, key=lambda cluster: len(cluster.dropped))
    if best.type in TYPES and len(best.kept) >= MIN_COVER * len(problems):
        return best
    return Cluster(problems, frequent)
