"""Units and measure words, as tables."""

import re
from fractions import Fraction

from smart_lib.text.marks import ONE_TO_NINE
from smart_lib.text.passage import Unit

# For each dimension: the size of a unit, then its name and its other spellings
# (干米 and 干克 are what scanners make of 千米 and 千克).
MEASURES = {
    "length": {
        "1000": "千米 公里 km 干米", "500": "里 华里", "1852": "海里", "1": "米 m 公尺",
        "1/10": "分米 dm", "1/100": "厘米 cm 公分", "1/1000": "毫米 mm",
        "10/3": "丈", "1/3": "尺", "1/30": "寸",
    },
    "area": {
        "1000000": "平方千米 平方公里 km2", "10000": "公顷 hm2", "2000/3": "亩",
        "1": "平方米 平米 平方 m2", "1/100": "平方分米 dm2", "1/10000": "平方厘米 cm2",
        "1/1000000": "平方毫米 mm2",
    },
    "volume": {
        "1000": "立方米 立方 方 m3", "1": "升 公升 l", "1.0": "立方分米 dm3",
        "1/1000": "毫升 ml", "0.001": "立方厘米 cm3",
    },
    "mass": {
        "1000": "吨 t", "1": "千克 公斤 kg 干克", "1/2": "斤",
        "1/1000": "克 g", "1/1000000": "毫克 mg",
    },
    "money": {"1": "元 块钱 元钱 圆", "1/10": "角 毛 角钱 毛钱", "1/100": "分钱"},
    "time": {"3600": "小时 时 钟头 h", "900": "刻钟", "60": "分钟 分 min", "1": "秒 秒钟 s"},
    "days": {"7": "周 星期 礼拜", "1": "天 日"},
    "months": {"12": "年", "3": "季度", "1": "月"},
    "age": {"1": "岁 周岁"},
}  # fmt: skip

# These are never converted into one another: a working day is not 24 hours.
PERIODS = ("time", "days", "months")

MEASURE_WORDS = (
    "个只本箱页人次名位辆台件套支枝张块条根棵株盆朵束把双副对袋包盒瓶桶筐篮篓杯碗盘罐听壶缸"
    "捆堆批份册部篇道题字行排列组队班层级间座栋幢所家户头匹尾艘架节段圈趟场局轮遍下步颗粒枚"
    "片面幅顶盏扇卷串车船桌筒管板封首集期门项种类度票床笼窝群枪发球站勺滴瓦环餐顿处口孔股锅"
    "笔畦垄转格提扎担屉碟炉课章回款句拍晚"
)
LONG_MEASURE_WORDS = (
    "千瓦时 千瓦 人次 美元 港元 欧元 日元 英镑 摄氏度 千卡 千焦 小组 学期 单元 英寸 分贝"
)
SCALES = {"万": 10**4, "亿": 10**8, "万亿": 10**12}


def _table() -> dict[str, Unit]:
    table = {word: Unit(word, "count") for word in [*MEASURE_WORDS, *LONG_MEASURE_WORDS.split()]}
    for dimension, rows in MEASURES.items():
        for size, row in rows.items():
            spellings = row.split()
            table |= dict.fromkeys(spellings, Unit(spellings[0], dimension, Fraction(size)))
    return table | {"°c": table["摄氏度"], "°": table["度"]}


UNITS = _table()
MARKS = Unit("分", "count")  # 分 is also a minute and a cent: the reader decides which
LIANG = Unit("两", "mass", Fraction(1, 20))  # 两 is also "two": the reader decides which
BARE = Unit("", "count")  # what 万 scales when no unit follows it

# Words that only begin like a unit: the 分 of 分给 (share out) is no minute.
FALSE_UNITS = (
    "分[给成别配为得之]|(?<!时[0-9]{2})分到(?!达)|时[间候速]|年[级龄]|方[法案向形]|周[长围]|面[积粉]|行[驶走了完]|日[产用]|"
    "下[降午来去]|对[折应]|包[装括]|组[成装]|部分|里面|节[约省]|比|发[给现放]|种[了植]|转[入给到]|提[高前]|"
    "回[家来到]|则|例如|处理|圆[形柱锥]|毛[衣线巾]|升[高入]|头[上天]|跳绳|把它|人民|人所得|项目|字母|座位|车费|门票|"
    "晚[会上餐饭到点了出]|尺[子寸码]|丈[夫量]"
)
_LATIN = (
    r"(?:[hkdcm]?m(?:\*\*|\^)?2|[dc]?m(?:\*\*|\^)?3)(?![0-9])"
    r"|(?:[kdcm]?m|[km]?g|m?l|min|[ths]|°c?)(?![a-z])"
)
_NAMES = "|".join(
    [_LATIN, *sorted((name for name in UNITS if name[-1] >= "一"), key=len, reverse=True)]
)
UNIT = re.compile(
    rf"(?P<scale>万亿|万|亿)?(?:多|余)?(?:个多?(?=小时|钟头|星期|礼拜|月(?!饼)|季度|人))?"
    "(?:[大小](?=[袋盒箱包瓶桶杯段块份格筐捆堆]))?"  # 3小袋: three small bags
    rf"(?:(?!{FALSE_UNITS})(?P<name>{_NAMES}))?",
    re.IGNORECASE | re.ASCII,
)
UNIT_AHEAD = rf"[万亿]?(?!{FALSE_UNITS})(?i:{_NAMES})"  # for other patterns to look ahead to
_LIANG = re.compile(rf"(?<=[每半几少0-9十{ONE_TO_NINE}])两(?!{UNIT_AHEAD}|[十百千万地点数相之])")
PEOPLE = tuple(UNITS[word] for word in "人名位个")


def unit_at(text: str, start: int) -> tuple[Unit | None, int]:
    """The unit written at `start`, if any, and where it ends.

    >>> unit, end = unit_at("3万册书", 1)
    >>> unit.name, int(unit.size), end
    ('万册', 10000, 3)
    """
    if _LIANG.match(text, start) and re.search("[斤克]|每两", text):
        return LIANG, start + 1
    match = UNIT.match(text, start)
    if match is None or not (match["scale"] or match["name"]):
        return None, start
    unit = UNITS[re.sub("[*^]", "", match["name"].lower())] if match["name"] else BARE
    if scale := match["scale"]:
        unit = Unit(scale + unit.name, unit.dimension, unit.size * SCALES[scale])
    return unit, match.end() if match["name"] else match.end("scale")


def family(unit: Unit) -> str:
    """Units convert within a family: a dimension, or one measure word (册 and 万册)."""
    return unit.name.lstrip("万亿") if unit.dimension == "count" else unit.dimension
