"""The packaged model-written problems: sample.jsonl and own.jsonl."""

import re
from collections import Counter

import pytest

from smart_lib.data import splits
from smart_lib.data.arithmetic import parse_equation
from smart_lib.data.problems import TYPES


@pytest.mark.parametrize("name", ["sample", "own"])
def test_every_equation_gives_its_answer(name):
    problems = [problem for problem in splits.load(name) if problem.equation]
    wrong = [p.id for p in problems if parse_equation(p.equation).evaluate() != p.answer]
    assert len(problems) >= 160
    assert wrong == []


def test_the_sample_has_forty_problems_of_each_type_short_and_long():
    sample = splits.load("sample")
    assert Counter(problem.type for problem in sample) == dict.fromkeys(TYPES, 40)
    assert {parse_equation(problem.equation).operators for problem in sample} >= {1, 2, 3, 4, 5}


def test_no_problem_is_another_with_new_numbers():
    problems = splits.load("sample") + splits.load("own")
    wordings = Counter(re.sub(r"[\d.]+", "#", problem.text) for problem in problems)
    assert [wording for wording, count in wordings.items() if count > 1] == []
    assert len({problem.id for problem in problems}) == len(problems)


def test_only_the_unsolvable_problems_lack_a_type_and_an_answer():
    own = splits.load("own")
    assert all(p.type in TYPES if p.answer else p.type is None for p in own)
    assert sum(problem.answer is None for problem in own) >= 60
