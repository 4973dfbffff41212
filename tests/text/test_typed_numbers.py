"""Numbers as people say, type and paste them: read exactly, or refused by name."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from smart_lib.text.doubts import REASONS, Uncertain
from smart_lib.text.doubts.flaws import FLAWS
from smart_lib.text.doubts.vagueness import VAGUE
from smart_lib.text.normalising import JOINTS, normalise
from smart_lib.text.quantities.places import PLACES
from smart_lib.text.reader import read
from smart_lib.text.typed.pasted import PASTED
from smart_lib.text.typed.spoken import SPOKEN
from tests.text.test_reading import everything, numbers, table

CASES = (Path(__file__).parents[1] / "cases" / "numbers.jsonl").read_text("utf-8").splitlines()
# How the answer to each case that has one follows from its two numbers.
OPERATIONS = dict.fromkeys((3, 16, 17), lambda a, b: a + b) | {
    4: lambda a, b: a - b,
    9: lambda a, b: a - b,
    10: lambda a, b: a * (1 - b),
    18: lambda a, b: a / (1 - b),
}


@pytest.mark.parametrize(("number", "case"), list(enumerate(map(json.loads, CASES), 1)))
def test_the_numbers_of_each_case_give_its_answer(number, case):
    if case["answer"] is None:
        with pytest.raises(Uncertain):
            read(case["text"])
        return
    operation = OPERATIONS.get(number, lambda a, b: a * b)
    assert operation(*(q.value for q in read(case["text"]).quantities)) == Fraction(case["answer"])


@pytest.mark.parametrize("rule", [*PASTED, *JOINTS, *SPOKEN], ids=lambda rule: rule.example)
def test_each_rewrite_does_what_its_example_shows(rule):
    typed, expected = rule.example.split(" → ")
    assert normalise(typed)[0] == expected
    assert normalise(expected)[0] == expected


@table("""
    有5条鱼，死了一条 | 5条 1条
    吃了一个苹果，还剩4个 | 1个 4个
    经过4小时30分到达 | 9/2小时
    甲车12万8，乙车9万元 | 64/5万元 9万元
    修了5天．余下的3天修完 | 5天 3天
    每支两块五买4支 | 5/2元/支 4支
    苹果两块八毛一斤 | 14/5元/斤
    每本3元零5， | 61/20元/本
    身高一米零八 | 27/25米
    身高一米七十五 | 7/4米
    买两斤三要 | 23/10斤
    每斤80元，买三两 | 80元/斤 3/10斤
    每两8元，买2斤 | 8元/两 20两
    有3斤五仁月饼 | 3斤
    长1丈2尺 | 6/5丈
    每月8元，一年零三个月 | 8元/月 15月
    比赛9:30开始，11:50结束 | 7/3小时
    八点一刻出发，九点三刻到达 | 3/2小时
    有1万2千5百元 | 12500元
    有3百50元 | 350元
    有1千零8元 | 1008元
    有1亿2千万人 | 120000000人
    长一万五千米 | 15000米
    有壹仟零伍拾元整 | 1050元
    有貳萬叄仟圓 | 23000元
    陆家的队伍有5人 | 5人
    有三〇五人 | 305人
    房租三千五一个月，多少元 | 3500元/月
    大米一百一袋，多少元 | 100元/袋
    有一百一元 | 110元
    共有八十一人，多少元 | 81人
    买3打铅笔 | 36
    买3打铅笔，剩多少打 | 3
    提高2个百分点 | 1/50%
    打九五， | 19/20d
    按“0.7”出售 | 7/10d
    存3月，每月5元 | 3月 5元/月
    经过2000年 | 2000年
    到了2000年 |
""")
def test_spoken_and_written_forms(text, expected):
    assert numbers(text) == expected


@table(r"""
    长$1\frac{1}{2}\,\text{km}$ | 3/2千米
    长$3.5米$，单价$12元$ | 7/2米 12元
    每本$12，每支$3 | 12美元/本 3美元/支
    有$1.2\times10^{4}$人 | 12000人
    有1.2×10⁴人 | 12000人
    重10⁻²吨 | 1/100吨
    有1.5e3元 | 1500元
    有5km²和30米² | 5平方千米 3/100000平方千米
    长1 ½米 | 3/2米
    转了30° | 30度
    有1️⃣2️⃣个 | 12个
    有١٢个 | 12个
    有12，500元。 | 12500元
    有120元[1]，用去3元 | 120元 3元
""")
def test_pasted_forms(text, expected):
    assert numbers(text) == expected


def test_digits_in_the_symbol_font_are_digits():
    assert numbers("有\uf031\uf02e\uf035元") == "3/2元"


def test_a_span_leads_back_through_the_markup():
    passage = read(r"长 $2\frac{1}{2}$ 米，多少米")
    assert (
        passage.original[slice(*passage.locate(passage.quantities[0].span))] == r"2\frac{1}{2}$ 米"
    )


@table("""
    小明有12个 吃了3个 还剩几个 | 小明有12个,吃了3个,还剩几个
    甲有 120 元 比乙少 20% 乙有多少元 | 甲有120元,比乙少20%,乙有多少元
    汽车从甲地开往乙地 每小时行60千米 3小时到达 | 汽车从甲地开往乙地,每小时行60千米,3小时到达
    汽车行了2小时 30分才到 | 汽车行了2小时30分才到
    小明 有 120 元 比 小红 少 | 小明有120元比小红少
    小东看一本 96 页的书，看了全 书的一半 | 小东看一本96页的书,看了全书的一半
""")
def test_a_space_is_a_comma_only_where_a_clause_ends(text, expected):
    assert read(text).text == expected


@table("""
    有9人，下去一人，又上来一人 | 9人 1人 1人
    有5个梨，给了妹妹一个梨， | 5个 1个
    有10只鸟，一只飞走了 | 10只 1只
    有10只鸟，飞走一只还剩几只 | 10只 1只
    有一只鸟，又飞来5只， | 1只 5只
    小明有一支笔，小红有3支， | 1支 3支
    长9米，剪去一米， | 9米 1米
    每支一元， | 1元/支
    计划10天，少用一天 | 10天 [1天]
    有一个盒子，里面有3个， | 3个
    有5个球，任意摸出一个， | 5个
    妈妈买来一个蛋糕，分给3个人 | 3人
""")
def test_a_bare_one_counts_or_is_an_article(text, expected):
    assert numbers(text) == expected


@table("""
    是－３℃，升5度，是多少℃ | -3摄氏度 5摄氏度 ?摄氏度
    是零下三点五度 | -7/2度
    从负三度到零度 | -3度 0度
    气温-3℃~5℃ | -3摄氏度 5摄氏度
    海拔−155米 | -155米
    是8-3的差 | 8 3
    一个数的3倍-4是5 | 3x 4 5
    胜3场，负2场 | 3场 2场
    苹果——5元 | 5元
""")
def test_signs(text, expected):
    assert everything(text) == expected


@pytest.mark.parametrize(("example", "pattern"), [place[:2] for place in PLACES])
def test_each_kind_of_place_is_an_optional_number(example, pattern):
    places = [q for q in read(example).quantities if q.optional]
    assert len(places) == len(re.findall(pattern, example)) > 0


@table("""
    第2天从第46页看起 | [1页] [46页]
    第一天看了5页 | 5页
    从7月25日到8月7日 | [14天]
    2016年5月10日存入，2019年5月10日取出 | [3年]
    从2月30日到3月2日 |
""")
def test_ordinals_and_dates(text, expected):
    assert numbers(text) == expected


@pytest.mark.parametrize(("example", "reason"), [flaw[:2] for flaw in FLAWS])
def test_each_flaw_is_refused_with_its_reason(example, reason):
    with pytest.raises(Uncertain, match=REASONS[reason]):
        read(f"{example}，是多少？")


@pytest.mark.parametrize("example", VAGUE)
def test_each_kind_of_vague_number_is_refused(example):
    with pytest.raises(Uncertain, match=re.escape(f"“{example}” {REASONS['vague']}")):
        read(f"用去{example}，还剩多少？")


@table("""
    每根长3米多，4根长多少米 | 3米多
    苹果2元，梨3元，各买三四个要多少元 | 三四个
    有二五元，用去3元 | 二五元
    苹果-5元，梨-3元 | -5元
    每盒1,2500元，买4盒 | 1,2500元
    每个不到５０ 元，买3个应付多少元 | 不到５０ 元
    每个50元以上，如果买3个，打八折，要多少元 | 50元以上
    每个比50元少，买3个要多少元 | 比50元少
    有10个，吃了2到3个，剩几个 | 2到3个
""")
def test_a_refusal_quotes_the_number_as_typed(text, expected):
    with pytest.raises(Uncertain, match=f"^Uncertain number: “{expected}” "):
        read(text)


@table("""
    街上有十多个摊位，小明有9个梨，吃了2个，剩几个 | 9个 2个
    小店开了20多年，每盒8元，3盒多少元 | 8元/盒 3盒
    有8600多种鸟，我国占15%，约有多少种 | 8600种 3/20%
    有40多个蛋，4个一排正好，6个一排也正好，有多少个 | 40个 4个 6个
    不超过10吨，每吨2元，超出的每吨3元，12吨多少元 | 10吨 2元/吨 3元/吨 12吨
    每个至少50元，买3个至少要多少元 | 50元/个 3个
    每个大约50元，买3个要多少元 | 50元/个 3个
    700比250多多少 | 700 250
""")
def test_a_vague_number_that_is_not_needed_as_a_value_costs_nothing(text, expected):
    assert numbers(text) == expected


@pytest.mark.xfail(strict=True, reason="known failures of the reader")
@table("""
    有6个梨，爸爸和妈妈各吃一个 | 6个 1个/
    1.120元买了3本 | 120元 3本
""")
def test_known_failures(text, expected):
    assert numbers(text) == expected
