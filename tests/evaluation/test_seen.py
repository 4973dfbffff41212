"""A model is not scored on what it was trained on."""

from types import SimpleNamespace

import pytest

from smart_lib.data.overlaps import digest, without_copies
from smart_lib.data.problems import Problem
from smart_lib.evaluation.seen import unseen

PENS = Problem("1", "每盒彩笔15元，王老师给美术小组买了4盒，一共要付多少元？", type="price")
SAME = Problem("2", "每盒彩笔8.5元,王老师给美术小组买了12盒,一共要付多少元", type="price")
OTHER = Problem("1", "一辆车每小时行60千米，3小时行多少千米？")


def trained(split):
    manifest = {"split": split, "train_ids": ["1"], "train_wordings": [digest(PENS.text)]}
    return SimpleNamespace(name="toy", manifest=manifest)


def test_a_problem_is_known_by_its_wording_and_not_its_id():
    with pytest.warns(UserWarning, match="Left out 1 of 2"):
        assert unseen(trained("textbook"), [SAME, OTHER]) == [OTHER]


def test_a_set_that_was_mostly_seen_is_refused():
    with pytest.raises(ValueError, match="trained on 2 of these"):
        unseen(trained("textbook"), [PENS, SAME, OTHER])


def test_a_model_of_the_papers_split_is_scored_on_its_test_set_whole():
    assert unseen(trained("iid"), [SAME]) == [SAME]


def test_copies_and_near_copies_are_dropped():
    near = Problem("3", "每盒彩笔9元，李老师给美术小组买了5盒，一共要付多少元？")
    assert without_copies([SAME, near, OTHER], [PENS]) == [OTHER]
