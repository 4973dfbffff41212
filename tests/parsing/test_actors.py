"""Who acts in a story."""

import pytest

import smart_lib
from smart_lib.parsing.actors import with_actors
from smart_lib.parsing.initial import outline
from smart_lib.text.reader import read


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("彩带长5米，用去2米，还剩多少米？", {"彩带"}),
        ("一件上衣降价20%后是96元，原价是多少元？", {"上衣"}),
        ("五年级同学捐了165本，六年级同学多捐5本，共多少本？", {"五年级同学", "六年级同学"}),
        ("学校举办美术展览，车费是5元，6元是多少？", {"学校"}),
        ("小明寒假看书9页，图书室新进了8本，新买来的有多少本？", {"小明", "图书室"}),
        ("笑笑有5本，照这样计算，是多少？", {"笑笑"}),
        ("粮店运来大米80袋，运来的面粉是大米的2倍，运来面粉多少袋？", {"粮店"}),
        ("张爷爷买了3把扫帚，每把扫帚9元，要付多少元？", {"张爷爷"}),
        ("小华有贴纸30张，比小军多4张，小军有多少张？", {"小华", "小军"}),
        ("菜场有白菜60筐，比萝卜多8筐，有萝卜多少筐？", {"菜场"}),
        ("修路队修路，已经工作了4天，每天修50米，修了多少米？", {"修路队"}),
        ("同学们参观科技馆，上午去了60人，下午去了75人，一共去了多少人？", {"同学们"}),
        ("某厂要为学校做80套桌椅，每套90元，一共多少元？", {"某厂"}),
        ("四(2)班有40人，四(3)班比四(2)班多2人，一共多少人？", {"四(2)班", "四(3)班"}),
        ("一盏台灯35元，刘老师买了2盏，要付多少元？", {"刘老师"}),
        ("小新做了3朵花，小兰做了6朵花，一共做了几朵？", {"小新", "小兰"}),
        ("一班栽了18棵，二班栽了21棵，一共栽了多少棵？", {"一班", "二班"}),
    ],
)
def test_agents_are_whole_words_for_those_who_act(text, names):
    found = with_actors(outline(read(text)))
    assert {found.passage.text[slice(*t.span)] for t in found.tags if t.label == "AGENT"} == names


def test_work_done_together_belongs_to_neither_worker():
    text = "做一批零件，甲独做要4小时完成，乙独做要6小时完成，两人合作要多少小时？"
    graph = smart_lib.solve(text, "rules").graph
    owners = {node.id: graph.words(node.span) for node in graph.children("w")}
    asked = next(node for node in graph.nodes if node.id == graph.goal.term.nodes[0])
    assert {"甲", "乙"} <= set(owners.values())
    assert owners[asked.parent] == ""
