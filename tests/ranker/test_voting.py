"""The voter: the workings that it learns, its votes, and what they do to a ranking."""

import math
from dataclasses import replace
from fractions import Fraction
from operator import attrgetter

import pytest
import torch

from smart_lib.neural.encoder import Encoder
from smart_lib.neural.fitting import Schedule, fit
from smart_lib.neural.muon import orthogonal
from smart_lib.parsing.initial import InitialParser, outline
from smart_lib.parsing.ranking import Votes, ranking_of
from smart_lib.ranker.evidence import evidence_of
from smart_lib.ranker.names import Names
from smart_lib.ranker.network import Ranker
from smart_lib.ranker.operands import operands_of
from smart_lib.ranker.operations import Arithmetic, arithmetic_of, guessed
from smart_lib.ranker.settings import WIDE
from smart_lib.ranker.voted import Implausible, voted_graph
from smart_lib.situation.solving import solve_graph
from smart_lib.text.reader import read
from tests.tiny_bert import tiny_bert

LESSONS = {
    "每箱8个，5箱装多少个？": "x=8*5",
    "一条路长90米，上午修了1/3，下午修了20米，还剩多少米？": "x=90*(1-(1/3))-20",
    "桃有9个，梨有4个，船长有多少个？": None,
}


def working_of(found, equation, answer=None):
    return arithmetic_of(found, operands_of(found), equation, answer) or Arithmetic()


def results(text, equation):
    found = outline(read(text))
    return working_of(found, equation).values(operands_of(found))[len(operands_of(found)) :]


@pytest.mark.parametrize(
    ("text", "equation", "expected"),
    [
        ("桃有9个，梨比桃多4个，共有多少个？", "x=9+4+9", [13, 22]),
        ("男女生的比是3：5，共40人，男生有多少人？", "x=40*((3)/(3+5))", [8, Fraction(3, 8), 15]),
        ("每分钟走75米，走1.5千米要多少分钟？", "x=1.5*1000/75", [20]),
        ("上午8时出发，上午11时到达，每小时行60千米，行了多少千米？", "x=60*(11-8)", [180]),
        ("存500元，存1年，年利率是2%，利息是多少元？", "x=500*2%*1", [10]),
        ("长9米，宽4米，差的平方是多少？", "x=(9-4)*(9-4)", [5, 25]),
        ("绳子长10米，一圈是多少米？", "x=2.72*10", []),
        ("桃有9个，梨有4个，是多少？", "x=9^4", []),
        ("桃有9个，梨有4个，是多少？", "x=4-9+9", []),
        ("桃有9个，梨有4个，是多少？", None, []),
        ("圆的半径是10米，面积是多少平方米？", "x=3.14*10^2", [100, 314]),
        ("地长400米，宽50米，是多少公顷？", "x=400*50/10000", [20000, 2]),
    ],
)
def test_an_equation_becomes_steps_over_the_problems_numbers(text, equation, expected):
    assert results(text, equation) == expected


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    torch.manual_seed(0)
    bert = tiny_bert(tmp_path_factory.mktemp("bert"), "".join(LESSONS))
    ranker = Ranker(Encoder(bert, 2), Names(), 32, 1, 0.0)
    outlines = [outline(read(text)) for text in LESSONS]
    evidence = [evidence_of(found, ranker.names) for found in outlines]
    workings = list(map(working_of, outlines, LESSONS.values()))
    schedule = Schedule(epochs=80, batch=1, rate=1e-2)
    fit(ranker, [0], lambda _: ranker.voter.loss(*ranker(evidence), workings), schedule)
    return ranker, evidence, workings


def test_the_voter_learns_workings_and_learns_to_abstain(taught):
    ranker, evidence, _ = taught
    sure = [[v.answer for v in t.votes if v.chance > 0.5] for t in ranker.tables(evidence)]
    assert sure == [[40], [pytest.approx(40)], []]


def test_a_vote_is_the_probability_that_training_raises_whatever_the_batch(taught):
    ranker, evidence, workings = taught
    for one, working, table in zip(evidence[:2], workings, ranker.tables(evidence), strict=False):
        alone = ranker.voter.loss(*ranker([one]), [working]).item()
        assert max(table.votes, key=attrgetter("chance")).working == working
        assert max(vote.chance for vote in table.votes) == pytest.approx(math.exp(-alone), 1e-4)


def answers(text, votes):
    ranking = ranking_of(
        InitialParser().search(read(text)), 1, 3, attrgetter("share"), Votes(votes)
    )
    return [solve_graph(candidate.graph).answer for candidate in ranking.candidates]


def test_where_the_voter_only_votes_it_lifts_a_graph_and_adds_none():
    text = "桃有12个，梨有4个，是多少？"
    (first,) = answers(text, [])
    other = 16 if first != 16 else 8
    assert answers(text, [(other, 0.99)]) == [other]
    assert answers(text, [(777, 0.99)]) == [first]


def test_a_vote_counts_for_the_answer_that_it_rounds_to():
    reading = next(iter(InitialParser().search(read("50人坐船，每条船坐8人，至少要多少条船？"))))
    assert reading.answer == 7
    assert Votes([(6.25, 0.6), (7, 0.1), (5.5, 0.2)]).vote(reading) == pytest.approx(0.7)
    exact = reading.draft._replace(goal=replace(reading.draft.goal, rounding=None))
    assert Votes([(6.25, 0.6)]).vote(replace(reading, draft=exact)) == 0


@pytest.mark.parametrize("shape", [(20, 60), (60, 20)])
def test_muon_evens_out_the_singular_values(shape):
    torch.manual_seed(0)
    values = torch.linalg.svdvals(orthogonal(100 * torch.randn(shape)))
    assert values.min() > 0.6 and values.max() < 1.25


@pytest.mark.parametrize(
    ("text", "equation", "answer"),
    [
        ("每箱8个，买了5箱，吃了7个，还剩多少个？", "x=8*5-7", 33),
        ("鸭有60只，比鸡多1/4，鸡有多少只？", "x=60/(1+(1/4))", 48),
        ("甲单独做要6天，乙单独做要3天，合做要几天？", "x=1/(1/6+1/3)", 2),
        ("圆的半径是10米，面积是多少平方米？", "x=3.14*10*10", 314),
        ("43人过河，每条船坐5人，至少要几条船？", "x=43/5", 9),
        ("原价80元，现价60元，打几折？", "x=60/80", Fraction("7.5")),
        ("有7个梨，吃了7个，还剩几个？", "x=7-7", 0),
        ("有38个梨，每盒装7个，还剩几个？", None, 3),
        ("每盒装7个，装了6盒，还剩5个，原有几个？", None, 47),
    ],
)
def test_a_working_becomes_a_graph_that_gives_its_answer(text, equation, answer):
    found, answer = outline(read(text), WIDE), Fraction(answer)
    operands = operands_of(found)
    working = arithmetic_of(found, operands, equation, answer) or guessed(found, operands, answer)
    graph = voted_graph(found, operands, working)
    assert (solve_graph(graph).answer, graph.source) == (answer, "voter")


def test_a_working_that_adds_yuan_to_kilograms_makes_no_graph():
    found = outline(read("买了5千克梨，花了20元，还剩多少元？"), WIDE)
    with pytest.raises(Implausible, match="unlike units"):
        voted_graph(found, operands_of(found), working_of(found, "x=20-5"))
