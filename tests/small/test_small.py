"""Distilling and exporting `small`, from a teacher on a tiny BERT."""

import shutil
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
import torch

import smart_lib
import smart_lib.training
from smart_lib.data import splits
from smart_lib.evaluation.seen import refuse_if_seen
from smart_lib.neural import manifests
from smart_lib.neural.encoder import Encoder
from smart_lib.parsing.initial import outline
from smart_lib.ranker.evidence import evidence_of
from smart_lib.ranker.names import Names
from smart_lib.ranker.network import Ranker
from smart_lib.ranker.settings import WIDE, Settings
from smart_lib.small import model, training
from smart_lib.small.alphabet import Alphabet
from smart_lib.small.encoder import SmallEncoder
from smart_lib.small.export import export
from smart_lib.small.imitating import Imitator
from smart_lib.text.reader import read
from tests.ranker.test_ranker import SETTINGS, TOY, trails, train
from tests.tiny_bert import tiny_bert

TEXTS = [
    "每箱8个，5箱装多少个？",
    "圆形花坛的半径是3米，面积是多少平方米？",
    "早上是零下3度，中午升高了8度，中午是多少度？",
    "今天天气很好，大家都很高兴，" * 12 + "有38个梨，每盒装7个，还剩几个？",
    *(problem.text for problem in splits.load("sample")[::5]),
]
EVIDENCE = [evidence_of(outline(read(text), WIDE), Names()) for text in TEXTS]


def exported(verdict, abstain):
    """An untrained student, whose voter is more or less decided, and its graph."""
    torch.manual_seed(0)
    student = Ranker(SmallEncoder(Alphabet.of(TEXTS), 32, 2), Names(), 32, 2, 0.1).eval()
    with torch.no_grad():
        student.head.verdict.weight.normal_()
        student.trust.normal_()
        student.voter.verdict.weight *= verdict
        student.voter.abstain.bias += abstain
        for weight in student.parameters():
            weight.copy_(weight.half())
    run = model.runner(export(student, EVIDENCE[:2]))
    return student, model.Exported(run, student.encoder.alphabet, Names())


def votes(table):
    return {vote.working: (vote.value, vote.chance) for vote in table.votes}


def test_the_graph_agrees_with_the_torch_networks_alone_and_in_any_batch():
    student, graph = exported(verdict=15, abstain=0)
    expected = student.tables(EVIDENCE)
    assert {len(vote.working.steps) for table in expected for vote in table.votes} > {1, 2, 3}
    for tables in (graph.tables(EVIDENCE), [graph.tables([one])[0] for one in EVIDENCE]):
        for ours, theirs in zip(tables, expected, strict=True):
            np.testing.assert_allclose(ours.logits, theirs.logits, atol=1e-3)
            assert ours.trust == theirs.trust
            assert votes(ours) == {w: pytest.approx(v, 1e-3) for w, v in votes(theirs).items()}


def test_a_voter_that_abstains_casts_no_vote_in_the_one_call_that_a_batch_takes():
    _, graph = exported(verdict=1, abstain=50)
    calls = []
    counted = replace(graph, run=lambda feeds: calls.append(feeds) or graph.run(feeds))
    assert [table.votes for table in counted.tables(EVIDENCE[:3])] == [[], [], []]
    assert len(calls) == 1


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return tiny_bert(tmp_path_factory.mktemp("bert"), TOY[0].text)


def test_a_student_starts_as_its_teacher_would_be_on_the_imitated_states(bert):
    teacher = Ranker(Encoder(bert, 2), Names(), 32, 1, 0.1).eval()
    imitator = Imitator(teacher.encoder, Alphabet.of(TEXTS), 16, 1)
    student = imitator.student_of(teacher, Settings(width=32, depth=1)).eval()
    text = EVIDENCE[0].text
    teacher.encoder.cache[text] = imitator.widen(imitator.encoder([text]))[0]
    ours, theirs = (r.voter.open(*r(EVIDENCE[:1])).beam.states for r in (student, teacher))
    torch.testing.assert_close(ours, theirs, atol=1e-4, rtol=0)


@pytest.fixture(scope="module")
def teacher(bert, tmp_path_factory):
    folder = train(bert, tmp_path_factory.mktemp("teacher"), model="general", settings=SETTINGS)
    for findings in folder.glob("readings-*"):  # as a packaged model has none
        findings.unlink()
    return folder


def distil(bert, teacher, out):
    options = {"split": "toy", "profile": "quick", "encoder": bert, "workers": 1}
    return smart_lib.training.train("small", TOY, out=out, start=teacher, **options)


@pytest.fixture(scope="module")
def small(bert, teacher, tmp_path_factory):
    return distil(bert, teacher, tmp_path_factory.mktemp("small"))


def test_small_learns_from_its_teacher_a_word_that_the_rules_lack(small, teacher):
    solver, unseen = smart_lib.load(small), trails(90, 14)
    assert solver.solve(unseen.text, min_confidence=0).answer == Fraction(76)
    assert [solver.manifest["parent"]] == list(manifests.read(teacher)["files"].values())
    with pytest.raises(ValueError, match="was trained on"):
        refuse_if_seen(solver, TOY)


def test_a_stopped_run_resumes_to_the_same_graph(bert, teacher, small, tmp_path, monkeypatch):
    taught, loss = [], training._loss

    def interrupted(*arguments):
        taught.extend(example.problem for example in arguments[-1])
        if len(taught) > len(TOY):
            raise KeyboardInterrupt
        return loss(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(training, "_loss", interrupted)
        distil(bert, teacher, tmp_path)
    assert 0 < len(set(taught)) < len(TOY), "some are held out, to fit the confidence"
    assert (
        manifests.read(distil(bert, teacher, tmp_path))["files"] == manifests.read(small)["files"]
    )


def test_a_damaged_graph_and_a_parser_are_refused(small, tmp_path):
    with pytest.raises(ValueError, match="Leave out --parser"):
        smart_lib.load(small, parser="spacy")
    copy = shutil.copytree(small, tmp_path / "copy")
    (copy / model.GRAPH).write_bytes((small / model.GRAPH).read_bytes()[:-9])
    with pytest.raises(ValueError, match="missing or damaged"):
        smart_lib.load(copy)


def test_those_who_part_do_so_at_the_sum_of_their_speeds():
    text = "两车同时从一地{}开出，甲车每小时行40千米，乙车每小时行50千米，3小时后相距多少千米？"
    small = smart_lib.load("small")
    assert small.solve(text.format("向相反的方向"), min_confidence=0).answer == 270
    assert small.solve(text.format("向同一方向"), min_confidence=0).answer == 30


def test_a_decibel_is_no_minute():
    text = "教室里的声音是80分贝，操场上比教室高15分贝，操场上是多少分贝？"
    assert smart_lib.load("small").solve(text).sentence == "答：操场上是95分贝。"
