"""Every question answered, by `rules` and by the default model."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import smart_lib
from smart_lib.parsing import refusals
from smart_lib.result import Result
from smart_lib.situation.solving import solve_graph
from tests.parsing.test_parsing import cases, each
from tests.test_packaged_models import loaded

ANSWERS = {
    "每本3元。(1)买8本要多少元？(2)45元能买多少本？": "24 15",
    "有47个苹果，每袋装5个，可以装几袋？还剩几个？": "9 2",
    "有36个鸡蛋，每盒装6个，能装几盒还剩几个？": "6 0",
    "一本书有95页，每天看12页，7天能看完吗？": "不能",
    "每盒彩笔15元，买4盒，带60元够不够？": "够",
    "每盒彩笔15元，买4盒，带50元够吗？如果够，还剩多少元？如果不够，还差多少元？": "不够 10",
    "每箱苹果25千克，8箱苹果有没有超过180千克？": "超过",
    "每本6元，小华说买7本要48元，他说得对吗？": "不对",
    "小明7:40从家出发，路上要走25分钟，8:00上课，他会迟到吗？": "会",
    "电影晚上7时30分开始，放映1小时45分钟，什么时候结束？": "21:15",
    "小明7:50到校，路上用了25分钟，他是什么时候从家出发的？": "7:25",
    "小红晚上9时睡觉，睡了10小时，第二天几时起床？": "7:00",
    "列车原定14:35到站，晚点25分钟，什么时候到站？": "15:00",
    "客车6时40分开出，经过4小时30分到达，到达时刻是多少？": "11:10",
    "8:00上第一节课，每节课40分钟，课间休息10分钟，第二节课什么时候下课？": "9:30",
    "8:00出发，走了20分钟到达公园，玩了1小时，几点到达公园？": "8:20",
    "两地相距240千米，汽车每小时行60千米，上午9时出发，什么时候到达？": "13:00",
}
REFUSED = {
    "甲桥长1670米，乙桥长6772米，哪座桥长？": refusals.CHOICE,
    "小明有15个苹果，他高兴吗？": refusals.NO_COMPARISON,
    "两筐苹果共重86千克，相差10千克，两筐各重多少千克？": refusals.UNNAMED,
    "电影放映了90分钟，几点结束？": refusals.MISSING_FACT,
}
CLAUSES = [
    *(clause for text in (*ANSWERS, *REFUSED) for clause in re.findall(".+?[，。？]", text)),
    *("6盒呢？", "那么乙呢？", "甲和乙各多少元？", "(1)", "(2)", "“", "还剩几个？", "够吗？"),
]


def shown(result):
    return [answer.display for answer in result.answers]


@pytest.mark.parametrize("text", ANSWERS)
def test_each_thing_asked_has_an_answer_that_its_graph_gives(text):
    result = smart_lib.solve(text, "rules")
    assert shown(result) == ANSWERS[text].split()
    assert len(result.graph.goals) == len(result.answers)
    assert solve_graph(result.graph).answer == result.answer == result.answers[-1].answer
    assert Result.from_json(result.to_json()) == result


@pytest.mark.parametrize("text", REFUSED)
def test_a_question_that_cannot_be_answered_says_why(text):
    assert smart_lib.solve(text, "rules").reason == REFUSED[text]


def test_a_part_that_is_refused_leaves_the_others_answered():
    text = "每盒彩笔15元。(1)小明今年几岁？(2)买4盒要多少元？"
    result = smart_lib.solve(text, "rules")
    assert shown(result) == [None, "60"]
    assert [text[slice(*answer.span)] for answer in result.answers] == [
        "小明今年几岁",
        "买4盒要多少元",
    ]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.sampled_from(CLAUSES), min_size=2, max_size=6).map("".join))
def test_any_jumble_of_clauses_is_answered_or_refused(text):
    result = smart_lib.solve(text, "rules")
    assert (result.answer is None) != (result.reason is None)


@each(cases("questions"))
def test_general_answers_every_question(case):
    assert shown(loaded("general").solve(case["text"])) == case["answers"]
