"""The learned ranker, on a tiny encoder and model-written problems."""

import math
import random
from dataclasses import replace
from fractions import Fraction
from itertools import islice

import pytest
import torch

import smart_lib
import smart_lib.training
from smart_lib.data.problems import Problem
from smart_lib.evaluation.robustness import with_other_numbers
from smart_lib.neural import manifests
from smart_lib.neural.encoder import Encoder
from smart_lib.neural.gold import labelled_reading
from smart_lib.parsing.initial import outline
from smart_lib.parsing.plausibility import answer_of
from smart_lib.parsing.ranking import Weight
from smart_lib.parsing.search import Search, replay
from smart_lib.ranker import training
from smart_lib.ranker.confidence import Calibration
from smart_lib.ranker.evidence import evidence_of
from smart_lib.ranker.names import Names
from smart_lib.ranker.network import Ranker
from smart_lib.ranker.settings import Settings
from smart_lib.ranker.traces import explore
from smart_lib.text.reader import read
from tests.tiny_bert import tiny_bert

SETTINGS = Settings(
    layers=2, width=80, depth=1, batch=16, epochs=(8, 2), rates=(5e-3, 1e-3), efforts=(400, 400)
)


def problem(text, answer, equation=None):
    return Problem(text, text, answer and Fraction(answer), equation, None, None)


def trails(a, b):
    """逊于 (falls short of) is in no rule, so only learning can read it as Less_than."""
    return problem(f"桃有{a}个，梨逊于桃{b}个，梨有多少个？", a - b, f"x={a}-{b}")


TOY = [trails(a, b) for a in range(20, 32) for b in (3, 7, 11)]


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return tiny_bert(tmp_path_factory.mktemp("bert"), TOY[0].text)


def train(bert, out, problems=TOY, model="plus", settings=SETTINGS):
    options = {"split": "toy", "profile": "quick", "encoder": bert, "workers": 1}
    return training.train(model, problems, out=out, settings=settings, **options)


@pytest.mark.parametrize("tuning", ["frozen", "adapters"])
def test_the_ranker_learns_a_word_that_the_rules_lack(bert, tmp_path, tuning):
    unseen = trails(90, 14)
    assert smart_lib.solve(unseen.text, "rules").answer != unseen.answer
    folder = train(bert, tmp_path, settings=replace(SETTINGS, tuning=tuning))
    result = smart_lib.load(folder, encoder=bert).solve(unseen.text)
    assert result.answer == unseen.answer
    assert result.graph is not None


def test_general_learns_to_refuse(bert, tmp_path):
    riddles = [problem(f"桃有{a}个，梨有{a + 5}个，于有多少个？", None) for a in range(20, 44)]
    settings = replace(SETTINGS, epochs=(4, 14, 1), rates=(5e-3, 5e-3, 1e-4), efforts=(400,) * 3)
    solver = smart_lib.load(train(bert, tmp_path, TOY + riddles, "general", settings), encoder=bert)
    assert solver.solve("桃有60个，梨有75个，于有多少个？").status == "unsolved"
    assert solver.solve(trails(90, 14).text).answer == 76


def test_a_resumed_run_ends_with_the_same_weights(bert, tmp_path):
    whole = manifests.read(train(bert, tmp_path))["files"]
    for name in ("manifest.json", "weights.safetensors", "round-2.safetensors"):
        (tmp_path / name).unlink()
    assert manifests.read(train(bert, tmp_path))["files"] == whole


def test_a_resumed_run_does_not_search_again(bert, tmp_path, monkeypatch):
    whole = manifests.read(train(bert, tmp_path))["files"]
    for name in ("manifest.json", "round-1.safetensors", "round-2.safetensors"):
        (tmp_path / name).unlink()
    monkeypatch.delattr(training, "explore")
    assert manifests.read(train(bert, tmp_path))["files"] == whole


def test_training_continues_from_stored_weights_and_remembers_what_they_saw(bert, tmp_path):
    first = train(bert, tmp_path / "first")
    more = [problem(f"桃有{a}个，梨于桃3个，梨有多少个？", a + 3) for a in range(20, 26)]
    options = {"split": "mine", "profile": "quick", "encoder": bert, "workers": 1}
    second = smart_lib.training.train("general", more, out=tmp_path / "2", start=first, **options)
    before, after = manifests.read(first), manifests.read(second)
    assert after["files"] != before["files"]
    assert after["train_ids"] == before["train_ids"] + [p.id for p in more]
    assert smart_lib.load(second, encoder=bert).solve(trails(90, 14).text).answer == 76
    with pytest.raises(ValueError, match="Cannot continue from 'paper'"):
        smart_lib.training.train("general", more, out=tmp_path / "3", start="paper", **options)


def test_training_scores_readings_as_the_search_does(bert):
    torch.manual_seed(0)
    ranker = Ranker(Encoder(bert, 2), Names(), 32, 1, 0.0).eval()
    torch.nn.init.normal_(ranker.head.verdict.weight, std=0.1)
    texts = ["每箱8个，5箱装多少个？", "一条路长90米，上午修了1/3，下午修了20米，还剩多少米？"]
    outlines = [outline(read(text)) for text in texts]
    evidence = [evidence_of(found, ranker.names) for found in outlines]
    tables = ranker.tables(evidence)
    traces = [
        explore(o, problem("", None), t, None, 500) for o, t in zip(outlines, tables, strict=True)
    ]
    learned = ranker.log_probabilities(*ranker(evidence), traces)[..., 0]
    for row, found, table, trace in zip(learned, outlines, tables, traces, strict=True):
        searched = islice(Search(found, table.scores(found), 500), trace.readings)
        expected = [reading.log_probability for reading in searched]
        assert row[: trace.readings].tolist() == pytest.approx(expected, abs=1e-3)


def test_an_equation_rules_out_a_lucky_answer():
    """4 − 2 and 4 ÷ 2 agree on the answer, and only the equation tells them apart."""
    found, other = (outline(read(f"桃有4个，梨有{n}个，桃比梨多多少？")) for n in (2, 1))

    def answers(equation):
        trace = explore(found, problem("", 2, equation), None, None, 3000)
        return {answer_of(replay(other, path)) for path in trace.right_readings(found)}

    assert answers("x=4-2") == {3}
    assert answers("x=4/2") == {4}


def test_the_two_of_both_shelves_is_not_taken_for_the_equations_two():
    text = "两个书架共有书310本，从甲架搬25本到乙架后两架相等，甲架原有多少本？"
    reading = ("n = n", "w.total = n", "e1.total - n = e2.total + n", "n = n", "e1.total = n")
    labelled = replace(problem(text, 180), reading=(*reading, "w.total = ( e1.total + e2.total )"))
    found = outline(read(text))
    trace = explore(found, problem(text, 180, "x=310/2+25"), None, None, 0, deep_effort=20_000)
    assert labelled_reading(found, labelled) in trace.right_readings(found)


def test_a_labelled_reading_is_the_only_right_one_and_must_give_the_answer():
    text = "桃有9个，梨有4个，桃比梨多多少个？"
    reading = ("e1.total = n", "e2.total = n", "e2.total = e1.total - n")
    found, labelled = outline(read(text)), replace(problem(text, 5, "x=9-4"), reading=reading)
    (right,) = explore(found, labelled, None, None, 500).right_readings(found)
    assert right[-4].formula == "less"
    assert labelled_reading(found, replace(labelled, answer=Fraction(6))) == ()


def test_what_was_composed_from_a_held_out_problem_waits_for_the_last_round(bert, tmp_path):
    composed = [replace(trails(40 + i, 2), sources=(p.id,)) for i, p in enumerate(TOY)]
    settings = replace(SETTINGS, epochs=(1, 1))
    rounds = manifests.read(train(bert, tmp_path, TOY + composed, settings=settings))["rounds"]
    assert [r["problems"] for r in rounds] == [2 * (len(TOY) - len(TOY) // 8), 2 * len(TOY)]


def test_calibration_recovers_the_true_chance():
    chance = random.Random(0)
    masses = [chance.random() for _ in range(3000)]
    right = [chance.random() < mass**3 for mass in masses]  # the search is far too sure
    calibration = Calibration.fitted([Weight(mass, mass) for mass in masses], right)
    assert math.isclose(Calibration()(Weight(0.7, 0.7)), 0.7, abs_tol=1e-3)
    assert math.isclose(calibration(Weight(0.7, 0.7)), 0.7**3, abs_tol=0.05)


def test_other_numbers_keep_a_whole_answer_whole():
    original = problem("84个球，每盒装7个，已装3盒，还要装几盒？", 9, "x=84/7-3")
    changed = with_other_numbers(original)
    balls, per_box, done = (q.value for q in read(changed.text).quantities)
    assert balls != 84 and per_box != 7 and done != 3
    assert changed.answer == balls / per_box - done > 0
    assert changed.answer.denominator == 1
    assert with_other_numbers(problem("用去(1/3)，还剩几分之几？", "2/3", "x=1-(1/3)")) is None
