"""The working: its form, the textbook's methods, and that every line of it is true."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

import smart_lib
from smart_lib.data import splits
from smart_lib.parsing import initial
from smart_lib.parsing.frames import FRAMES, propose
from smart_lib.ranker.operands import operands_of
from smart_lib.ranker.operations import arithmetic_of
from smart_lib.ranker.voted import voted_graph
from smart_lib.result import Result
from smart_lib.situation.solving import solve_graph
from smart_lib.studies.proofreading import flaw
from smart_lib.text.reader import read
from smart_lib.tutor.lines import Line
from smart_lib.tutor.reasons import gloss
from smart_lib.tutor.values import Value, operate
from smart_lib.tutor.working import explain
from smart_lib.tutor.working.blackboard import Blackboard
from tests.tutor.graphs import BOATS, CAGE, JOB, MEETING, MONEY, ORCHARD, POLE, ROAD, WIRE


def worked(graph):
    working, answer = explain(graph), solve_graph(graph).answer
    fields = {"graph": graph, "working": working.lines, "expression": working.expression}
    return Result(graph.text, "by hand", "solved", answer=answer, **fields)


def framed(text):
    return propose(read(text))[0].graph


def voted(text, equation):
    outline = initial.outline(read(text))
    operands = operands_of(outline)
    return voted_graph(outline, operands, arithmetic_of(outline, operands, equation, None))


def test_a_working_is_set_out_as_a_textbook_sets_it():
    working = explain(WIRE)
    assert working.lines == (
        Line("180-60=120（米）", "剩下的长度", "总量－用去的＝剩下的"),
        Line("120÷4=30（米）", "每段的长度", "总数÷份数＝每份数"),
    )
    assert (working.expression, working.sentence) == ("(180-60)÷4", "答：每段长30米。")


@pytest.mark.parametrize(
    ("graph", "expression", "why"),
    [
        (MEETING, "360÷(50+40)", "路程÷速度＝时间"),
        (JOB, "1÷(1÷6+1÷3)", "把总量看作单位“1”"),
        (ORCHARD, "120÷(1+3)", "和÷份数和＝一份数"),
        (CAGE, "(44-10×3)÷(5-3)", "假设法"),
        (MONEY, "120÷(1-20%)", "对应量÷分率＝单位“1”的量"),
        (POLE, "300-80", "1米＝100厘米"),
        (BOATS, "26÷6", "进一法"),
    ],
)
def test_arithmetic_is_used_where_a_textbook_would(graph, expression, why):
    working = explain(graph)
    assert working.expression == expression
    assert any(why in line.why for line in working.lines)
    assert flaw(worked(graph)) is None


def test_otherwise_an_equation_is_set_up():
    working = explain(ROAD)
    lines = ["解：设原计划每天修x米。", "20x=15(x+10)", "5x=150", "x=30"]
    assert ([line.line for line in working.lines], working.expression) == (lines, None)


def test_a_law_is_undone_down_to_its_root():
    lines = explain(framed("一个圆的面积是78.5平方米，它的半径是多少米？")).lines
    assert [line.line for line in lines] == ["78.5÷3.14=25（平方米）", "5×5=25"]


def test_a_step_of_the_voter_is_told_from_its_units():
    graph = voted("有6盒乒乓球，每盒12个，卖出30个，还剩多少个？", "12*6-30")
    assert explain(graph).lines[0] == Line(
        "12×6=72（个）", "6盒乒乓球的总个数", "每份数×份数＝总数"
    )


def test_a_step_of_the_voter_that_means_nothing_known_claims_nothing():
    graph = voted("院里有5只羊和3只鹅，羊腿比鹅多多少？", "5*4-3")
    assert explain(graph).lines[0] == Line("5×4=20", "5只与4的积", "因数×因数＝积")


@pytest.mark.parametrize("false", ["180-60=140（米）", "180-60=12O", "3米=30厘米", "26÷6=4……3"])
def test_proofreading_finds_a_false_line(false):
    result = worked(WIRE)
    assert flaw(replace(result, working=(Line(false, "", ""), *result.working)))


def test_proofreading_finds_a_working_or_an_expression_that_misses_the_answer():
    result = worked(WIRE)
    assert flaw(replace(result, working=result.working[:1])) == "180-60=120"
    assert flaw(replace(result, expression="180-60÷4")) == "180-60÷4"


def assert_sound(results):
    solved = [result for result in results if result.status == "solved"]
    assert solved
    assert {result.text: flaw(result) for result in solved if flaw(result)} == {}
    glosses = {gloss(line.why, result.graph) for result in solved for line in result.working}
    assert [english for english in glosses if re.search("[一-鿿]", english)] == []


def test_every_line_for_a_frame_is_true_and_glossed():
    assert_sound(worked(framed(frame.example[0])) for frame in FRAMES)


def test_every_line_for_the_sample_is_true_and_glossed():
    texts = [problem.text for problem in splits.load("sample")[::8]]
    assert_sound(smart_lib.load("rules").solve_many(texts))


@pytest.mark.parametrize("name", ["dev", "dev-long", "practice-held-out"])
def test_every_line_for_a_development_problem_is_true_and_glossed(real_data, name):
    """A slice, and the quickest model. `smart record tutor-working` checks general on them all."""
    texts = [problem.text for problem in real_data(name)[::16]]
    assert_sound(smart_lib.load("rules").solve_many(texts))


def test_the_steps_of_a_cut_solid_have_their_own_names():
    text = "把长2米的圆柱形木料锯成3段，表面积增加了12平方分米，原来的体积是多少立方分米？"
    assert {"切的次数", "增加的切面数"} <= {line.finds for line in explain(framed(text)).lines}


def test_both_sides_of_a_comparison_have_its_verb():
    result = smart_lib.load("rules").solve("甲班捐了60元，比乙班多捐了12元，两班一共捐了多少元？")
    assert result.working[0].finds == "乙班捐的钱数"


def test_a_share_of_shares_does_not_go_by_way_of_the_whole():
    result = smart_lib.load("rules").solve("一根绳子长60米，用去了它的1/4，还剩几分之几？")
    assert [line.line for line in result.working] == ["1-1/4=3/4"]


def rules(text):
    return smart_lib.load("rules").solve(text)


def test_a_ratio_is_shared_out_in_portions():
    result = rules("甲班和乙班共有56人，甲班与乙班人数的比是2:5，乙班有多少人？")
    assert [line.line for line in result.working] == ["2+5=7", "56÷7=8（人）", "8×5=40（人）"]


def test_a_stated_change_is_not_worked_out_again():
    result = rules("一辆自行车现价600元，比原价降低200元，降低了百分之几？")
    assert [line.line for line in result.working] == ["600+200=800（元）", "200÷800=25%"]


def test_a_count_of_one_gets_no_line():
    result = rules("一辆汽车1小时行56千米，照这样的速度，8小时行多少千米？")
    assert [line.line for line in result.working] == ["56×8=448（千米）"]


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("第一天卖出1/4吨米，第二天卖出1/5吨米，两天一共卖出多少吨？", "两天一共卖出9/20吨"),
        ("第一天卖出0.25吨米，第二天卖出1/5吨米，两天一共卖出多少吨？", "两天一共卖出0.45吨"),
        ("一班有男生22人，女生18人，一班一共有多少学生？", "一班一共有40名学生"),
        ("一列火车4小时行驶400千米，它的速度是多少？", "它的速度是100千米/时"),
        ("一列火车4小时行驶400千米，它的速度是多少千米/时？", "它的速度是100千米/时"),
    ],
)
def test_an_answer_has_the_form_and_the_unit_that_its_story_calls_for(text, sentence):
    result = rules(text)
    assert result.sentence == f"答：{sentence}。"
    assert result.display in sentence and result.display in result.working[-1].line


def test_the_size_of_one_is_asked_for_in_the_words_of_the_story():
    result = rules("9箱烟花有45个造型，照这样计算，63箱烟花可以放出多少个造型？")
    assert result.working[0].finds == "每箱烟花有多少个造型"


def test_a_cost_and_a_profit_are_no_old_and_new_price():
    result = rules("商店卖了8个球，每个45元，共赚了160元，每个球的进价是多少元？")
    assert not {"原价", "现价"} & {line.finds for line in result.working}
    assert result.answer == 25


def test_the_unitary_method_says_how_many_of_each_count_a_step_is_for():
    text = "一台收割机8小时收割小麦16公顷，照这样计算，4台收割机3小时收割小麦多少公顷？"
    working = smart_lib.load("small").solve(text).working
    assert working[0].finds == "每台收割机每小时收割小麦多少公顷"


def test_rabbits_are_counted_as_hens_are():
    lines = explain(framed("鸡兔同笼，共有18个头，50只脚。鸡有多少只？")).lines
    assert [line.line for line in lines[-2:]] == ["14÷2=7（只）", "18-7=11（只）"]


def test_a_time_of_arrival_keeps_the_unit_of_its_hours():
    text = "两地相距840千米，汽车早上6:00出发，3小时行了180千米，照这样的速度，什么时间能到达？"
    result = smart_lib.load("small").solve(text, min_confidence=0)
    assert (result.display, flaw(result)) == ("20:00", None)


@pytest.mark.parametrize(
    ("function", "numbers", "line"),
    [
        ("lcm", (1, 4, 6), "4和6的最小公倍数是12"),
        ("lcm", (1, 1, 5), "1、1和5的最小公倍数是5"),
        ("gcd", (1, 4, 6), "1、4和6的最大公因数是1"),
    ],
)
def test_a_one_is_left_out_of_a_list_only_where_the_line_stays_true(function, numbers, line):
    value = operate(function, *(Value(Fraction(number)) for number in numbers))
    assert Blackboard([value]).lines[-1].line == line
