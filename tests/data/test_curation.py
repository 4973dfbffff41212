from collections import Counter

import pytest

from smart_lib.data import curation
from smart_lib.data.problems import Problem

TOPICS = {
    "motion": "汽车 从 甲地 开往 乙地 每 小时 行 {} 千米",
    "price": "妈妈 在 商店 买 衣服 花 了 {} 元",
    "arithmetic": "一个 数 除以 {} 商 比 余数 大",
    "geometry": "圆 的 半径 {} 厘米 求 面积",
}
STRAY = Problem("stray", "蜗牛从甲地开往乙地", segmented="蜗牛 从 甲地 开往 乙地")
CORPUS = [STRAY] + [
    Problem(f"{topic}-{n}", text.format(n).replace(" ", ""), segmented=text.format(n))
    for topic, text in TOPICS.items()
    for n in range(10)
]


def test_clusters_get_their_types_and_others_are_left_out():
    kept = curation.curate(CORPUS, clusters=4).kept
    assert Counter((p.id.split("-")[0], p.type) for p in kept) == {
        ("motion", "motion"): 10,
        ("price", "price"): 10,
    }


def test_a_problem_with_no_keyword_is_dropped_from_its_cluster():
    result = curation.curate(CORPUS, clusters=4)
    assert result.clusters[0].dropped == [STRAY]
    motion = {"before": 11, "after": 10, "dropped": 1, "keywords": "小时 汽车 千米 行"}
    assert result.summary()[0] == {"type": "motion", "clusters": 1, **motion}


def test_keywords_can_be_replaced():
    kept = curation.curate(CORPUS, clusters=4, keywords={"task": "半径"}).kept
    assert {p.id for p in kept} == {f"geometry-{n}" for n in range(10)}


def test_raw_text_is_segmented():
    raw = [Problem(p.id, p.text) for p in CORPUS]
    assert len(curation.curate(raw, clusters=4).kept) == 20


def test_the_elbow_is_at_the_number_of_topics():
    assert curation.elbow(curation.inertias(CORPUS, range(1, 6))) == len(TOPICS)


def test_agreement_needs_the_same_type():
    ours = [Problem("1", "", type="task"), Problem("2", "", type="task")]
    theirs = [ours[0], Problem("2", "", type="price"), Problem("3", "", type="task")]
    assert curation.agreement(ours, theirs) == (1, 2, 3)


@pytest.mark.parametrize(
    ("problems", "clusters", "message"),
    [
        (CORPUS[:5], 2, "20 problems or more"),
        (CORPUS, 0, "1 to 41 clusters"),
        (CORPUS, 42, "1 to 41 clusters"),
        ([Problem("1", "no Chinese", segmented="no Chinese")] * 30, 2, "nothing to cluster"),
    ],
)
def test_a_corpus_that_cannot_be_clustered_is_refused(problems, clusters, message):
    with pytest.raises(ValueError, match=message):
        curation.curate(problems, clusters=clusters)


def test_the_motion_cluster_recovers_the_released_motion_problems(real_data):
    corpus = real_data("math23k-fifth")
    ids = {problem.id for problem in corpus}
    both, ours, theirs = curation.agreement(
        (p for p in curation.curate(corpus).kept if p.type == "motion"),
        (p for p in real_data("all") if p.type == "motion" and p.id in ids),
    )
    assert both / ours > 0.85 and both / theirs > 0.95
