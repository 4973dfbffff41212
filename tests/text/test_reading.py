"""The reader, on every kind of wording. Each case is a text and a summary of what it holds."""

import json
from pathlib import Path

import pytest

from smart_lib.text.reader import read
from smart_lib.text.wording import NAMES, hide_names

MARKS = {"fraction": "f", "percent": "%", "discount": "d", "multiple": "x", "ratio": "r"}


def summary(mention):
    """Value or ?, form, unit and /per, in brackets if optional: `71千米/小时`, `[2车]`."""
    words = str(getattr(mention, "value", "?")) + MARKS.get(mention.form, "")
    words += mention.unit.name if mention.unit else ""
    words += "/" + (mention.per.name if mention.per else "") if mention.each else ""
    return f"[{words}]" if getattr(mention, "optional", False) else words


def numbers(text):
    return " ".join(map(summary, read(text).quantities))


def everything(text):
    passage = read(text)
    return " ".join(map(summary, passage.quantities + passage.questions))


WORDING = """
48米 5/8f ?米
90吨 2/5f ?吨
240元 3/20% ?元
12千米/小时 7/3小时 ?千米
3米 1/3f 1/3米 ?米
26千克 1/2f ?千克
8千米/小时 5/2小时 ?千米
15元/盒 4盒 ?元
108棵 2x ?棵
65元 4/5d ?元
3/4d 63元 ?元
80元 17/20d ?元
400吨 1/4% ?吨
120只 1/4% ?只
3200元 2450元 ?元
18000元 3000元 ?元
24元/本 5本 ?元
4/5元/支 15支 ?元
56千米/小时 3小时 ?千米
90千米/小时 4小时 ?千米
45元/箱 6箱 ?元
72千米/小时 5小时 ?千米
96页 3/4f ?页
36 3x 8 ?
6小时 162千米 ?
75米/分钟 1500米 ?分钟
60千米/小时 2/3小时 ?千米
5/2小时 80千米/小时 ?千米
11岁 7本 4元/本 ?元
9副 14元/副 ?元
200元 130元 ?d折
12天 24天 [2队] ?天
40个/天 15天 50个/天 ?天
240米 50米/分钟 80米/分钟 ?分钟
18千米/小时 2千米/小时 64千米 ?小时
56人 3/4r ?人
[2筐] 72千克 3x ?千克
50本 8本 [2层] ?本
1/4f 2/5f 27千克 ?千克
80元 68元 ?%
12人/辆 50人 ?辆
900米 110米 130米 1/6f 2x 90米 ?米
3个 2支 4块 5元/个 18元/支 2元/块 100元 ?元
""".strip().splitlines()
CASES = (Path(__file__).parents[1] / "cases" / "wording.jsonl").read_text("utf-8").splitlines()


def table(rows):
    """Parametrise a test over rows of `text | expected`."""
    pairs = [[cell.strip() for cell in row.split("|")] for row in rows.strip().splitlines()]
    return pytest.mark.parametrize(("text", "expected"), pairs)


@pytest.mark.parametrize(("line", "expected"), list(zip(CASES, WORDING, strict=True)))
def test_wording_cases(line, expected):
    assert everything(json.loads(line)["text"]) == expected


@table("""
    有两千五百人 | 2500人
    有一百五 | 150
    有一万零五十本 | 10050本
    有三万五千元 | 35000元
    有3万5千元 | 35000元
    重三点五千克 | 7/2千克
    重零点零五吨 | 1/20吨
    走了五千米 | 5千米
    走了两千千米 | 2000千米
    长8((1)/(2))米 | 17/2米
    长3(1/2)米 | 7/2米
    长3 1/2米 | 7/2米
    长3½米 | 7/2米
    长二又四分之一米 | 9/4米
    用去(1/6) | 1/6f
    用去¾ | 3/4f
    用去千分之三 | 3/1000f
    用去百分之百 | 1%
    用去百分之12.5 | 1/8%
    用去5‰ | 1/200%
    增产三成 | 3/10%
    增产一成半 | 3/20%
    打0.8 | 4/5d
    按0.9出售 | 9/10d
    可以0.85优惠 | 17/20d
    打85折 | 17/20d
    打八点八折 | 22/25d
    打对折 | 1/2d
    儿童半价 | 1/2d
    是它的两倍半 | 5/2x
    比是5：3 | 5/3r
    比是3比4 | 3/4r
    比是2:3:5 | 2/3r 3/5r
    比是8:11，到了 | 8/11r
    有12,345,678人 | 12345678人
    甲是120，240是乙 | 120 240
    甲是12。5人来了 | 12 5人
    重３．５千克 | 7/2千克
    分数是90 85 70 | 90 85 70
    每双120元 | 120元/双
    行了全程的1/3时，停下 | 1/3f
    跑到全程2/3处时，停下 | 2/3f
    1/3时行了4千米 | 1/3小时 4千米
    其中1/3种菜 | 1/3f
    走了一半路程 | 1/2f
""")
def test_numerals(text, expected):
    assert numbers(text) == expected


@table("""
    花了3元5角 | 7/2元
    花了2元零5分 | 41/20元
    花了3块5毛 | 7/2元
    身高1米25， | 5/4米
    用了1小时20分 | 4/3小时
    重2吨50千克 | 41/20吨
    跑了2圈半 | 5/2圈
    走了半小时 | 1/2小时
    用了一个半月 | 3/2月
    3元5支 | 3元 5支
    面积是5m²和3cm**2 | 5平方米 3/10000平方米
    有2万册，借出500册，还剩多少册？ | 20000册 500册 ?册
    有3万，用去5000元，剩多少万元？ | 3万元 1/2万元 ?万元
    每小时行6千米，每分钟行多少米？ | 100米/分钟 ?米/分钟
    每支8角，另有2元，要多少钱？ | 4/5元/支 2元 ?元
    每支3块，买5支要多少钱？ | 3元/支 5支 ?元
    语文90分，数学多8分，数学多少分？ | 90分 8分 ?分
    每周上5天课，3周上多少天？ | 5天/周 3周 ?天
    每天做8小时，3天做多少小时？ | 8小时/天 3天 ?小时
    每千克豆榨油400克，5千克榨多少千克？ | 2/5千克/千克 5千克 ?千克
    存6个月，年利率2%，利息多少元？ | 1/2年 1/50% ?元
    一小时行60千米，90千米要多少分钟？ | [60分钟] 60千米 90千米 ?分钟
    每分钟走60米，一小时走多远？ | 60米/分钟 [60分钟] ?米
""")
def test_units_and_their_conversion(text, expected):
    assert everything(text) == expected


@table("""
    上午8时出发，下午3时到达 | 7小时
    7时从甲地开出，17时到达 | 10小时
    从八点半到十一点 | 5/2小时
    9:40出发，2:10到达 | 9/2小时
    晚上10点出发，第二天早上6点到达 | 8小时
    22:00出发，6:00到达 | 8小时
    上午8:00到11:30，下午2:00到5:00 | 7/2小时 3小时
    8:00出发，每分钟走50米，8:12到校 | 50米/分钟 12分钟
    上午3时行了90千米，下午2时行了70千米 | 3小时 90千米 2小时 70千米
    早上6时出发，走了30千米 | 30千米
    上午9时启航，当天17时抵达 | 8小时
    从上午7时行驶到上午11时 | 4小时
    上午8时发车，到11时行驶了240千米 | 3小时 240千米
""")
def test_clock_times(text, expected):
    assert numbers(text) == expected


@table("""
    苹果5元/千克 | 5元/千克
    340元一台 | 340元/台
    时速80千米 | 80千米/小时
    人均12元 | 12元/人
    每人每天做6个 | 6个/天
    每个盒子装12个 | 12个/个
    每人发两支 | 2支/人
    每天两人共做30个 | [2人] 30个/天
    每小时行60千米行了3小时 | 60千米/小时 3小时
    每100克5元 | 100克 5元
    每行100千米耗油8升 | 100千米 8升
    每行12棵 | 12棵/行
    每增加1千米加收2元 | [1千米] 2元/千米
    每天看全书的1/5 | 1/5f
""")
def test_rates(text, expected):
    assert numbers(text) == expected


def test_one_of_something_suggests_a_rate_without_marking_it():
    (bottles,) = read("一箱有24瓶").quantities
    assert (bottles.per.name, bottles.each) == ("箱", False)
    assert read("一辆车行了4小时").quantities[0].per is None


@table("""
    两车往返 | [2车] [2]
    每天读9页，一周读完 | 9页/天 [7天]
    每月存50元，全年存 | 50元/月 [12月]
    每月存50元，半年存 | 50元/月 6月
    六月份每天用2吨 | [30天] 2吨/天
    一昼夜走 | [24小时]
    买一打铅笔 | [12]
    离中点5千米 | [1/2f] 5千米
    先走一小时 | [1小时]
    第一天和第二天，2天共 | [2天]
    定期三年 | 3年
    看了20页，应从第几页看起 | 20页 [1页]
    王老师带领40名同学 | [1人] 40名
    2位老师带领40名同学 | 2位 40名
    六把椅子共九十元 | 6把 90元
    每天读9页，两个星期读 | 9页/天 14天
    有3个人 | 3人
    买1支 | [1支]
""")
def test_optional_and_implied_numbers(text, expected):
    assert numbers(text) == expected


@pytest.mark.parametrize("example", NAMES)
def test_each_kind_of_name_is_hidden(example):
    plain = read(f"有{example}").text
    assert hide_names(plain) != plain
    assert numbers(f"有{example}") == ""


@pytest.mark.parametrize(
    "text",
    [
        "一辆车一共",
        "同一天",
        "六1班",
        "1号楼",
        "5一节",
        "百货商店",
        "万达广场",
        "千克",
        "五一打折",
        "(3)题",
    ],
)
def test_wording_is_no_quantity(text):
    assert numbers(text) == ""


@table("""
    距离=多少千米 | ?千米
    速度=？ | ?
    体重是 | ?
    多((())/(()))． | ?f
    占几分之几？ | ?f
    降价（  ）% | ?%
    增产几成？ | ?%成
    是它的多少倍？ | ?x
    出勤率是多少？ | ?%
    人数的比是多少？ | ?r
    每小时行多少千米？ | ?千米/小时
    是多少米/秒？ | ?米/秒
    可以提前几天完成． | ?天
    几天后他们走了，还剩多少人？ | ?人
    好些人走了，请求出人数。 | ?
    原价多少元？列式是多少 | ?元
    甲有多少本？乙有几本？ | ?本 ?本
    老师要求大家读书。 |
""")
def test_questions(text, expected):
    assert " ".join(map(summary, read(text).questions)) == expected


@pytest.mark.parametrize(
    "number", ["3.", "12、", "（4）", "5）", "①", "例2：", "第6题 ", "（2019•某县）"]
)
def test_item_numbers_are_dropped(number):
    assert read(f"{number}有8人").text == "有8人"


def test_clauses_break_at_punctuation_but_not_inside_numbers():
    passage = read("已知：甲、乙比是3：4；共3,200.5元！8:30走，11:00到。多少元？")
    clauses = [passage.text[start:end] for start, end in passage.clauses]
    assert clauses == ["已知", "甲、乙比是3:4", "共3,200.5元", "8:30走", "11:00到", "多少元"]


def test_spans_lead_back_to_the_text_as_typed():
    passage = read("2. 一輛車每小時行 ５６ ㎞，後來行了 多少 公里？")
    spans = [passage.locate(m.span) for m in passage.quantities + passage.questions]
    assert [passage.original[start:end] for start, end in spans] == ["５６ ㎞", "多少 公里"]
    assert passage.text == "一辆车每小时行56km,后来行了多少公里?"
