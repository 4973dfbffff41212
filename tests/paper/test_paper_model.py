"""The paper's model end to end, on the packaged sample and a tiny BERT."""

import subprocess
import sys
import time
from dataclasses import replace
from fractions import Fraction

import pytest

import smart_lib
from smart_lib.data import splits
from smart_lib.evaluation import records, scoring
from smart_lib.neural import manifests, weights
from smart_lib.neural.encoder import Encoder
from smart_lib.paper import iterative
from smart_lib.paper import model as paper
from smart_lib.paper.profiles import PROFILES
from smart_lib.paper.proposals import Proposed, Task, lesson, propose
from smart_lib.parsing.initial import outline
from smart_lib.studies import paper as studies
from smart_lib.text.reader import read
from smart_lib.training import train
from tests.tiny_bert import tiny_bert

SAMPLE = splits.load("sample")
TRAINING, UNSEEN = SAMPLE[::2], SAMPLE[1::8]
CAR = "一辆汽车3小时行了180千米，照这样的速度，5小时行多少千米？"  # 180 km in 3 hours; in 5?
PEARS = "桃有20个，梨是桃的3倍，梨有多少个？"  # 20 peaches and 3 times as many pears


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return tiny_bert(tmp_path_factory.mktemp("bert"), "".join(p.text for p in SAMPLE))


def run(problems, out, bert, **options):
    return train(
        "paper", problems, split="toy", profile="quick", out=out, encoder=bert, workers=1, **options
    )


@pytest.fixture(scope="module")
def trained(tmp_path_factory, bert):
    return run(TRAINING, tmp_path_factory.mktemp("paper"), bert)


def digest(folder):
    return manifests.checksum(folder / weights.WEIGHTS)


def test_every_reading_can_be_read_back_from_its_equations():
    checked = 0
    for exercise in iterative.exercises(SAMPLE[::5]).values():
        task = Task(outline(exercise.passage))
        for path in propose(task, most=4).derivations:
            again = lesson(task, path.equations)
            assert [pair[1] for pair in again.pairs] == [pair[1] for pair in path.pairs]
            checked += 1
    assert checked > 50


def test_a_lesson_has_labels_and_the_inputs_of_table_s3():
    task = Task(outline(read(PEARS)))
    found = lesson(task, ["e1.total = n", "e2.total = n * e1.total", "e2.total = n"])
    words = {(label, found.labelled.text[a:b]) for label, (a, b) in found.labelled.entities}
    assert {("TOTAL", "20个"), ("EVENT", "桃有20个"), ("REL", "梨是桃的3倍")} <= words
    source = str(found.pairs[1][0])
    assert source.index("梨是桃的 [n]") < source.index("<event>桃有") < source.index("[e1.total]")


@pytest.mark.parametrize("equation", ["n = n * n", "e1.total = e1.total + n", "e9.total = n"])
def test_an_equation_outside_the_grammar_is_not_read_back(equation):
    assert lesson(Task(outline(read(PEARS))), [equation]) is None


def test_every_network_learns_and_each_round_is_kept(trained):
    manifest = manifests.read(trained)
    sizes = manifest["successes"]
    assert len(TRAINING) / 2 < sizes[0] <= sizes[-1] <= len(TRAINING)
    assert manifest["supervision"] == "answers"
    assert digest(trained) == digest(trained / f"round-{len(sizes) - 1}")
    assert all(losses[-1] < 0.8 * losses[0] for losses in manifest["losses"].values())


def test_a_trained_folder_solves(trained, bert):
    result = smart_lib.load(trained, encoder=bert).solve(CAR)
    assert (result.answer, len(result.graph.nodes) > 2) == (300, True)


def test_seq2seq_solves_failures_by_itself(trained, bert):
    model = paper.load(trained, encoder=bert)
    model.propose = lambda tasks: [Proposed([], 0.0) for _ in tasks]  # the search finds nothing
    assert len(iterative.later_successes(iterative.exercises(TRAINING[:30]), model)) >= 5


def test_training_never_sees_the_gold_equations(trained, bert, tmp_path):
    bare = [replace(p, equation=None, type=None, segmented=None) for p in TRAINING]
    assert any(p.equation for p in TRAINING)
    assert digest(run(bare, tmp_path, bert)) == digest(trained)


def test_a_killed_run_resumes_to_the_same_weights(trained, bert, tmp_path):
    script = (
        "import sys; from smart_lib.data import splits; from smart_lib.training import train;"
        "train('paper', splits.load('sample')[::2], split='toy', profile='quick', out=sys.argv[1],"
        " encoder=sys.argv[2], workers=1)"
    )
    with subprocess.Popen([sys.executable, "-c", script, tmp_path, bert]) as process:
        while not (tmp_path / "round-1/fitting/relations.safetensors").exists():
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    assert not (tmp_path / manifests.MANIFEST).exists()
    assert digest(run(TRAINING, tmp_path, bert)) == digest(trained)


def test_a_fine_tuned_bert_is_saved_and_loaded(monkeypatch, bert, tmp_path):
    gpu, quick = PROFILES["gpu"], PROFILES["quick"]
    small = replace(gpu, layers=2, shape=quick.shape, seq2seq=quick.seq2seq, rounds=1)
    monkeypatch.setitem(PROFILES, "quick", small)
    networks = paper.load(run(TRAINING[:10], tmp_path, bert), encoder=bert).networks
    encoders = [Encoder(bert, 2), *(tagger.encoder for tagger in networks.taggers)]
    assert len({encoder([CAR])[0, 0, 0].item() for encoder in encoders}) == 3


def test_a_folder_keeps_to_its_own_run(trained, bert):
    with pytest.raises(ValueError, match="another seed"):
        run(TRAINING, trained, bert, seed=1)
    with pytest.raises(ValueError, match="another data"):
        run(TRAINING[1:], trained, bert)


def test_nothing_to_learn_from_is_said_plainly(bert, tmp_path):
    with pytest.raises(ValueError, match="solves none"):
        run([replace(TRAINING[0], answer=Fraction(-1))], tmp_path, bert)


def test_another_encoder_is_refused(trained, tmp_path):
    with pytest.raises(ValueError, match="not the one that this model was trained with"):
        paper.load(trained, encoder=tiny_bert(tmp_path, "多少"))


def test_each_switch_changes_the_predictions(trained, bert, monkeypatch):
    monkeypatch.setenv("SMART_ENCODER", str(bert))
    texts = [problem.text for problem in SAMPLE[1::4]]
    full, *others = (
        [result.answer for result in studies.ablated(trained, ablation).solve_many(texts)]
        for ablation in (studies.FULL, "RE + Seq2Seq", "NER + Seq2Seq", "NER + RE")
    )
    assert [other != full for other in others] == [True] * 3


def test_the_studies_are_recorded(trained, bert, monkeypatch, tmp_path):
    monkeypatch.setenv("SMART_ENCODER", str(bert))
    monkeypatch.setenv("SMART_RESULTS", str(tmp_path))
    monkeypatch.setenv("SMART_WORKERS", "1")
    monkeypatch.setattr(splits, "load", lambda _: UNSEEN[:8])
    monkeypatch.setattr(studies, "train", lambda *_, **__: trained)
    records.save("figure-4", **studies.rounds_and_ablations())
    records.save("table-1", **studies.graph_sizes(trained))
    records.save("ner", **studies.tagger_agreement(trained))
    marks = scoring.evaluate(smart_lib.load(trained), UNSEEN[:8]).predictions
    right = [mark.right for mark in marks]
    assert records.load("figure-4").values[studies.FULL][-1] == [sum(right[::5]), 2]
    assert records.load("table-1").values["graphs"]["all"] == sum(right) > 0
    assert records.load("ner").values["TOTAL"]["spans"] > 0
