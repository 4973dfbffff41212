"""The packaged model-written problems: the sample, our own, and the composed ones."""

import math
import re
from collections import Counter

import pytest

from smart_lib.data import splits
from smart_lib.data.arithmetic import parse_equation
from smart_lib.data.problems import TYPES, Problem
from smart_lib.neural.gold import labelled_reading
from smart_lib.parsing.initial import outline
from smart_lib.text.reader import read


@pytest.mark.parametrize("name", ["sample", "own", "composed"])
def test_every_equation_gives_its_answer(name):
    problems = [problem for problem in splits.load(name) if problem.equation]
    wrong = [p.id for p in problems if parse_equation(p.equation).evaluate() != p.answer]
    assert len(problems) >= 160
    assert wrong == []


def test_a_curriculum_problem_has_its_equations_answer_or_that_rounded_to_whole_things():
    problems = [problem for problem in splits.load("curriculum") if problem.equation]
    values = {p.id: parse_equation(p.equation).evaluate() for p in problems}
    assert len(problems) >= 4000
    for problem in problems:
        value = values[problem.id]
        assert problem.answer in (value, math.ceil(value), math.floor(value))


def test_the_sample_has_forty_problems_of_each_type_short_and_long():
    sample = splits.load("sample")
    assert Counter(problem.type for problem in sample) == dict.fromkeys(TYPES, 40)
    assert {parse_equation(problem.equation).operators for problem in sample} >= {1, 2, 3, 4, 5}


def test_no_problem_is_another_with_new_numbers():
    problems = splits.load("sample") + splits.load("own") + splits.load("composed")
    wordings = Counter(re.sub(r"[\d.]+", "#", problem.text) for problem in problems)
    assert [wording for wording, count in wordings.items() if count > 1] == []
    assert len({problem.id for problem in problems}) == len(problems)


def test_only_the_unsolvable_problems_lack_a_type_and_an_answer():
    own = splits.load("own")
    assert all(p.type in TYPES if p.answer else p.type is None for p in own)
    assert sum(problem.answer is None for problem in own) >= 60


@pytest.mark.parametrize("name", ["own", "composed", "practice-train"])
def test_every_labelled_reading_is_a_graph_that_gives_its_answer(name):
    if not splits.available(name):
        pytest.skip("needs Ape210K")
    problems = [problem for problem in splits.load(name) if problem.reading]
    assert len(problems) >= 500
    assert [p.id for p in problems if not labelled_reading(outline(read(p.text)), p)] == []


def test_a_composed_problem_joins_only_a_set_that_has_all_its_sources():
    composed = next(p for p in splits.load("composed") if len(set(p.sources)) == 2)
    sources = [Problem(id, "") for id in composed.sources]
    assert composed in splits.composed_from(sources)
    assert composed not in splits.composed_from(sources[:1])
    assert splits.composed_from([]) == []


def test_no_problem_was_composed_from_one_that_may_not_be_read():
    if not (splits.available() and splits.available("practice-train")):
        pytest.skip("needs ASP6.6k and Ape210K")
    readable = splits.load("pool") + splits.load("practice-train")
    assert splits.composed_from(readable) == splits.load("composed")
