"""The packaged weights, on the real encoder."""

import json
import shutil
import subprocess
import sys
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

import smart_lib
from smart_lib.models import MODELS
from smart_lib.neural import manifests
from smart_lib.neural.encoder import find_bert
from tests.parsing.test_parsing import cases, each

TRAINED = [name for name in MODELS if name != "rules"]
SPLITS = {"general": "textbook", "small": "textbook", "paper-ood": "ood", "plus-ood": "ood"}
REASONS = {
    "zero rate": "contradiction",
    "not a problem": "no question",
    "not chinese": "not in chinese",
    "unrelated question": "missing fact",
}
UNSURE = {
    "curriculum-01": "it is unsure of two arrivals in a row",
    "curriculum-05": "it is unsure of a count that only a list of names gives",
    "curriculum-16": "it is unsure of sharing by three stated counts",
}
# The worked example of book/architecture.md. Each goes first, so that all the others move.
ADDED = {
    "text/lexicon.py": ("\nCLASSES = {", '"TRAIL": "逊于",'),
    "parsing/relations.py": (
        "\nRULES = (",
        'Rule("trails", SIZES, "a TRAIL b N", {"less": 5}, "梨逊于桃5个"),',
    ),
}
TRAILS = "桃有20个，梨逊于桃5个，梨有多少个？"  # 20 peaches, and the pears fall short by 5
SOLVE = """
import json, sys, smart_lib
models, texts = json.load(sys.stdin)
print(json.dumps({m: [r.to_json() for r in smart_lib.load(m).solve_many(texts)] for m in models}))
"""


@cache
def loaded(model):
    try:
        find_bert()
    except OSError as error:
        pytest.skip(f"needs bert-base-chinese: {error}")
    return smart_lib.load(model)


@pytest.mark.parametrize("model", TRAINED)
def test_each_model_solves_the_supplements_car_problem_with_a_graph(model):
    case = cases("paper")[1]
    result = loaded(model).solve(case["text"])
    assert result.answer == Fraction(case["answer"])
    assert result.graph.relations


@each(cases("wording"))
def test_general_reads_real_wording(case):
    assert loaded("general").solve(case["text"]).answer == Fraction(case["answer"])


@each(cases("unsolvable"))
def test_general_refuses_what_cannot_be_solved(case):
    result = loaded("general").solve(case["text"])
    assert result.status == "unsolved"
    assert REASONS.get(case["kind"], case["kind"]) in result.reason.lower()


@each(cases("curriculum"), failing=UNSURE)
def test_general_solves_the_curriculum(case):
    assert loaded("general").solve(case["text"]).answer == Fraction(case["answer"])


@pytest.mark.parametrize(
    "text",
    [
        "一个圆锥高5米，体积是多少立方米？",
        "一个三角形的底是8厘米，面积是多少平方厘米？",
        "鱼缸里有金鱼12条，捞走4条，鱼缸里有泥鳅多少条？",
    ],
)
def test_general_names_a_missing_fact(text):
    assert loaded("general").solve(text).reason.startswith("Missing fact")


def test_a_new_rule_and_word_class_change_no_answer_where_they_do_not_fire(tmp_path):
    texts = [*(case["text"] for case in cases("paper")), TRAILS]
    before = {model: [r.to_json() for r in loaded(model).solve_many(texts)] for model in MODELS}
    library = shutil.copytree(Path(smart_lib.__file__).parent, tmp_path / "smart_lib")
    for name, (table, row) in ADDED.items():
        source = (library / name).read_text(encoding="utf-8")
        assert table in source
        (library / name).write_text(source.replace(table, table + row), encoding="utf-8")
    asked = json.dumps([MODELS, texts]).encode()
    printed = subprocess.check_output([sys.executable, "-c", SOLVE], input=asked, cwd=tmp_path)
    after = json.loads(printed)
    assert before["rules"][-1]["answer"] != after["rules"][-1]["answer"] == "15"
    for model in MODELS:
        assert after[model][:-1] == before[model][:-1], model


def test_the_weights_are_whole_and_within_their_budget():
    for name in TRAINED:
        manifest = manifests.read(manifests.PACKAGED / name)
        assert all(
            manifests.verified(manifests.PACKAGED / name / f, manifest) for f in manifest["files"]
        )
        assert manifest["split"] == SPLITS.get(name, "iid")
    assert sum(file.stat().st_size for file in manifests.PACKAGED.glob("*/*")) < 40e6
