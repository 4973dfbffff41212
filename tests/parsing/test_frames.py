"""The engine of frames, the example of every row, other wordings, and what must be left alone."""

import json
from fractions import Fraction

import pytest

from smart_lib.parsing.frames import FRAMES, lacks_fact, propose
from smart_lib.parsing.frames.algebra import AGES, NUMBERS
from smart_lib.parsing.frames.constructions import CONSTRUCTIONS
from smart_lib.situation.equations import signed
from smart_lib.situation.graph import Graph
from smart_lib.situation.laws import terms_of
from smart_lib.situation.serial import from_json, graph_to_json
from smart_lib.situation.solving import solve_graph
from smart_lib.text.reader import read

TOPICS = list(dict.fromkeys([*NUMBERS.topics, *AGES.topics]))


def solved(text, answer):
    """The proposed graph, once it has the answer, a label for every term, and a round trip."""
    (proposal,) = propose(read(text))
    graph = proposal.graph
    assert proposal.answer == solve_graph(graph).answer == Fraction(answer)
    labelled = {(node.id, label.attribute) for node in graph.nodes for label in node.labels}
    assert {v for law in graph.laws for t in terms_of(law) for v, _ in signed(t)} <= labelled
    assert from_json(json.loads(json.dumps(graph_to_json(graph))), Graph) == graph
    return graph


def labels(graph):
    return {(label.name, label.unit) for node in graph.nodes for label in node.labels}


@pytest.mark.parametrize("frame", FRAMES, ids=lambda frame: frame.name)
def test_each_frame_solves_its_example(frame):
    graph = solved(*frame.example)
    assert frame.name in {node.frame for node in graph.nodes} | {law.frame for law in graph.laws}


@pytest.mark.parametrize("row", CONSTRUCTIONS, ids=lambda row: row.name)
def test_each_construction_solves_its_example(row):
    assert row.noun in {name for name, _ in labels(solved(*row.example))}


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.name)
def test_each_topic_of_equations_in_words_solves_its_example(topic):
    assert {law.frame for law in solved(*topic.example).laws} <= {"numbers", "ages"}


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("两座楼相距40米，在它们之间每隔5米种一棵松树，能种多少棵？", 7),
        ("池塘的周长是84米，沿岸每隔6米插一根竹竿，要多少根？", 14),
        ("走廊一侧从头到尾摆了9盆花，每相邻两盆相距3米，走廊长多少米？", 24),
        ("一根绳子剪了4次，每段长6米，绳子原来长多少米？", 30),
        ("小禾住在6楼，每上一层要走14级台阶，她回家要走多少级？", 70),
        ("17个同学站成一行，小舟左边有6人，他右边有几人？", 10),
        ("书法组有14人，围棋组有12人，两组都参加的有5人，两个组一共有多少人？", 21),
        ("鸡兔同笼，鸡比兔多4只，共有38只脚，鸡有多少只？", 9),
        ("同学们搬椅子，每人搬2把还剩8把，每人搬4把正好搬完，有多少名同学？", 4),
        ("同学们排队，每行5人少1人，每行7人也少1人，至少有多少人？", 34),
        ("叔叔把2万元存了3年，年利率是2%，到期可以得到多少钱的利息？", 1200),
        ("打车3千米以内7元，超过3千米每千米2元，不足1千米按1千米算，行5.2千米要付多少元？", 13),
        ("一个零件长4毫米，画在比例尺是20:1的图纸上，长多少厘米？", 8),
        ("一种药水用药粉和水按1:40配成，现有药粉3克，要加水多少克？", 120),
        ("车间男、女工人的人数比是5:3，男工比女工多8人，车间共有多少人？", 32),
        ("车轮的直径是1米，通过一座长100米的桥，车轮大约要转多少圈？", 32),
        ("两个数的和是60，大数是小数的4倍，小数是多少？", 12),
        ("一个数除以7，商是5，余数是最大的，这个数是多少？", 41),
        ("小禾今年8岁，外婆今年61岁，小禾出生那年外婆多少岁？", 53),
    ],
)
def test_other_wordings(text, answer):
    solved(text, answer)


@pytest.mark.parametrize(
    ("why", "text"),
    [
        ("no cue", "小禾有5支笔，又买了3支，现在有几支？"),
        ("a shape that is no geometry", "一包三角形饼干6元，买4包要多少元？"),
        ("a number left over", "一根木料锯成4段，每锯一次3分钟，中途休息了5分钟，共用几分钟？"),
        ("half a rabbit", "笼里有鸡和兔共10只，一共有25条腿，兔有多少只？"),
        ("two people", "从前数小禾排第3，从后数小舟排第4，小禾在小舟的前面，这一队有多少人？"),
        ("a tax with no rate", "把1000元存2年，年利率是3%，到期可得税后利息多少元？"),
        ("no unit to answer in", "在比例尺是1:50000的地图上量得两地相距3厘米，实际距离是多少？"),
        ("a party left out", "梨、桃、杏的质量比是2:3:4，梨有10千克，桃和杏一共多少千克？"),
        ("different remainders", "一堆糖，3个3个地数多1个，5个5个地数多2个，至少有多少个？"),
        ("an endless decimal", "把100吨煤按1:2分给甲、乙两厂，甲厂分到多少吨？"),
        ("even numbers with an odd sum", "三个连续偶数的和是39，最大的数是多少？"),
        ("a number that bears on nothing", "甲数是12，乙数是甲数的3倍，丙数是5，乙数是多少？"),
        ("too long", "天气很好，" * 40 + "一个正方形的边长是3米，面积是多少平方米？"),
    ],
)
def test_nothing_is_proposed_without_a_whole_reading(why, text):
    assert propose(read(text)) == []


def test_a_story_is_named_in_the_words_of_its_text():
    graph = solved("果园里桃树与梨树的棵数比是3:2，桃树有18棵，梨树有多少棵？", 12)
    assert {("桃树的量", "棵"), ("梨树的量", "棵"), ("每份的量", "棵")} <= labels(graph)
    graph = solved("一条小路长20米，每隔4米栽一棵树，两端都不栽，要栽几棵？", 4)
    assert [graph.words(node.span) for node in graph.nodes[1:]] == ["小路", "每隔4米栽一棵树"]
    assert "两端都不栽：棵数＝间隔数－1" in [law.statement for law in graph.laws]


def test_only_a_shape_can_lack_a_fact():
    assert lacks_fact(read("一个平行四边形的高是5厘米，它的面积是多少平方厘米？"))
    assert not lacks_fact(read("一个平行四边形的高是5厘米，底是4厘米，面积是多少平方厘米？"))
    assert not lacks_fact(read("一根木料锯成5段，要用多少分钟？"))
