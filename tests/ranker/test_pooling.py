"""The wider search, and answers pooled from the grammar, the frames and the voter."""

import random
from fractions import Fraction
from itertools import islice

import numpy as np
import pytest

from smart_lib.parsing import refusals, search
from smart_lib.parsing.draft import Role
from smart_lib.parsing.grammar import TWICE
from smart_lib.parsing.initial import InitialParser, outline
from smart_lib.parsing.plausibility import answer_of
from smart_lib.parsing.scope import FORMAT_1
from smart_lib.ranker import pooling
from smart_lib.ranker.names import Names
from smart_lib.ranker.operands import operands_of
from smart_lib.ranker.operations import Vote, arithmetic_of
from smart_lib.ranker.pooling import SIGNS, Pool
from smart_lib.ranker.settings import WIDE
from smart_lib.ranker.traces import Table
from smart_lib.situation.graph import Term
from smart_lib.situation.solving import solve_graph
from smart_lib.text.reader import read

UNFITTED = Pool({name: weight for name, (weight, _) in SIGNS.items()})


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("篮里有8个梨，吃了8个，还剩几个？", 0),
        ("哥哥有30张卡，弟弟有16张。哥哥给弟弟多少张，两人就一样多？", 7),
        ("把48块糖平均分给小方、小圆和小宁，每人多少块？", 16),
        ("早上气温是-4℃，中午比早上高3℃，中午是多少℃？", -1),
    ],
)
def test_the_wide_grammar_reaches_what_the_papers_cannot(text, answer):
    def reached(grammar):
        readings = islice(InitialParser(grammar=grammar).search(read(text)), 150)
        return any(reading.answer == pytest.approx(answer) for reading in readings)

    assert reached(WIDE)
    assert not reached(FORMAT_1)


def test_a_number_may_be_used_twice():
    passage = read("一件衣服200元，降价10%后又照样降价，现价多少元？")
    found, draft = outline(passage, WIDE), search.start()
    old, cut, new = (Term("total", (f"e{n}",)) for n in (1, 2, 3))
    stated, down = Role("value"), Role("down")
    for choice in (stated, old, TWICE, down, cut, old, down, new, cut, stated, new):
        assert choice in [offered for _, offered in search.options(found, draft)]
        draft = search.advance(found, draft, choice)
    assert answer_of(draft) == 162
    assert TWICE not in [offered for _, offered in search.options(outline(passage), search.start())]


def ranked(text, equation=None, top=1):
    """The ranking by an untrained ranker, which is the rules made surer, and one sure vote."""
    found, names, votes = outline(read(text), WIDE), Names(), []
    operands, mentions = operands_of(found), found.world + 1
    if working := arithmetic_of(found, operands, equation, None):
        votes = [Vote(float(working.values(operands)[-1]), 0.99, working)]
    logits = np.zeros((mentions, mentions, len(names.features)), np.float32)
    return pooling.rank(
        found, Table(logits, names, [2.0] * len(logits[0, 0]), votes), UNFITTED, top
    )


@pytest.mark.parametrize(
    ("text", "equation", "source", "answer"),
    [
        ("每盒彩笔15元，买4盒要多少元？", "x=15*4", "grammar", 60),
        ("长方形长12米，宽5米，周长是多少米？", None, "frames", 34),
        ("甲是9，乙是4，把它们各自乘自己再加起来，得多少？", "x=9*9+4*4", "voter", 97),
    ],
)
def test_an_answer_names_the_source_of_its_graph(text, equation, source, answer):
    (best,) = ranked(text, equation).candidates
    assert (best.graph.source, solve_graph(best.graph).answer) == (source, answer)


def test_an_answer_is_rounded_as_the_text_asks():
    (best,) = ranked("20元买了3千克梨，每千克多少元？（得数保留一位小数）", "x=20/3").candidates
    assert solve_graph(best.graph).answer == Fraction("6.7")


def test_a_vote_does_not_overrule_a_contradiction():
    ranking = ranked("一根绳子长20米，用去了35米，还剩多少米？", "x=35-20")
    assert ranking.reason == refusals.CONTRADICTION


def test_answers_come_in_order_of_chances_that_add_up_to_at_most_one():
    chances = [c.confidence for c in ranked("桃有12个，梨有4个，是多少？", top=5).candidates]
    assert len(chances) > 1
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) <= 1


def test_fitting_recovers_the_true_chance():
    draw, signs = random.Random(0), np.zeros((400, 1, len(SIGNS)))
    signs[..., 0] = 1
    right = [0 if draw.random() < 0.3 else None for _ in signs]
    odds = np.exp(Pool.fitted(signs, right).weights["bias"])
    assert odds / (1 + odds) == pytest.approx(right.count(0) / len(right), abs=0.01)
