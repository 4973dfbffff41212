"""The packaged weights, on the real encoder."""

from fractions import Fraction
from functools import cache

import pytest

import smart_lib
from smart_lib.models import MODELS
from smart_lib.neural import manifests, weights
from smart_lib.neural.encoder import find_bert
from tests.parsing.test_parsing import cases

TRAINED = [name for name in MODELS if name != "rules"]


@cache
def answers(model, name):
    try:
        find_bert()
    except OSError as error:
        pytest.skip(f"needs bert-base-chinese: {error}")
    results = smart_lib.load(model).solve_many(case["text"] for case in cases(name))
    return list(zip(cases(name), results, strict=True))


def missed(model, name):
    return [case["id"] for case, r in answers(model, name) if r.answer != Fraction(case["answer"])]


@pytest.mark.parametrize("model", TRAINED)
def test_each_model_solves_the_supplements_car_problem_with_a_graph(model):
    case, result = answers(model, "paper")[1]
    assert result.answer == Fraction(case["answer"])
    assert result.graph.relations


def test_general_reads_real_wording():
    assert len(missed("general", "wording")) <= 3


def test_general_refuses_what_cannot_be_solved():
    assert [c["id"] for c, r in answers("general", "unsolvable") if r.status != "unsolved"] == []


def test_the_weights_are_whole_and_within_their_budget():
    for name in TRAINED:
        _, manifest = weights.load(manifests.PACKAGED / name)
        assert manifest["split"] == ("ood" if name.endswith("-ood") else "iid")
    assert sum(file.stat().st_size for file in manifests.PACKAGED.glob("*/*")) < 40e6
