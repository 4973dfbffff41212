"""Numerals that are only wording, and words that are numbers in disguise."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from smart_lib.situation.graph import Span
from smart_lib.text.passage import Quantity
from smart_lib.text.units import UNITS

_CHINESE = "一二三四五六七八九十"
_N = f"(?:[0-9]+|[{_CHINESE}]+)"
_SMALL = f"[1-9{_CHINESE[:-1]}]"
_FIRST = rf"(?<![0-9/{_CHINESE}百千之零点])(?<![0-9]\.)"  # not the tail of a longer numeral

# Numerals that name a thing and count nothing: an example, then the pattern that hides it.
NAMES = {
    # Ordinals, and members of a list: "day 3", "teams one and two".
    "第3天": rf"第{_N}(?:[、和]{_SMALL}(?=[、两天次周季]))*",
    "一、二车间": rf"{_FIRST}{_SMALL}(?:、{_SMALL})+"
    "(?=(?:两|[三四]个)(?!个?数)|[班月队组]|车间|季度|[小中]队)",
    # Grades, classes and teams.
    "五(2)班": rf"{_SMALL}年?级?\({_N}\)|\({_N}\)班|{_SMALL}年?级?{_SMALL}班|[1-9]0[1-9]班",
    "四至六年级": rf"(?:{_SMALL}[、和至到~-]?)*{_SMALL}年级(?:{_N}班)?",
    "初二学生": "初[一二三](?![个共])|高[一二三](?=年级|学生|有|[(班])",
    "三车间": rf"{_FIRST}(?:[一二三四五六](?=班|车间|[小中]队|分厂)|二(?=[队组厂店]))",
    # Labels and titles: "bus 3", "first prize", "train G12", "the whole as 1".
    "3路车": rf"{_N}(?:号|路(?=[车公汽电])|等[奖品座]|星级|国道|届)",
    "H2": r"(?<![A-Za-z0-9])[A-Z][0-9](?![0-9.%/:元千米个台件天小分吨人倍])|[GDKTZ][0-9]+次",
    "《三国演义》": '《[^》]{1,20}》|单位"?1"?|[两三]种(?:不同的?)?方法|两步',
    # The marks that an exam gives for a problem.
    "?(5分)": r"(?<=[?.])\(?[0-9]+分\)",
    # A footnote, or the number of a figure.
    "图[1],": r"(?<=[一-鿿])(?<![是为有得要于])\([1-9]\)(?=[,.])",
    # Dates and holidays.
    "2008年": r"(?<![0-9])(?<![^到]了|距今|已有|经过|长达)"
    r"(?:1[89]|20)[0-9]{2}(?:[-~至到][0-9]{4})?(?=年)"
    rf"|[一二][零九][零{_CHINESE}]{{2}}年",
    "2019.5.1": r"(?<![0-9])(?:19|20)[0-9]{2}(?P<mark>[./-])[01]?[0-9](?P=mark)[0-9]{1,2}",
    "3月5日": rf"{_FIRST}(?!(?<=[存租期])[0-9]+月(?![0-9份]))(?:{_N}|元)月(?:{_N}[日号])?"
    rf"|(?<=[至到~-]){_N}日|{_N}(?:世纪|年代)",
    "星期三": "(?<![每一两个0-9])(?:星期|周|礼拜)[一二三四五六](?![共个次十百千])|[一二三四]季度",
    "“6一”": rf'"(?!0|[0-9]+")[0-9{_CHINESE}]{{1,2}}[.·•、]?[0-9一八四]{{1,2}}"',
    "十一期间": rf"{_FIRST}(?:[56十]|10)[.·•]?一(?=[节期儿国劳小长黄假活前])",
    "双十一": "双(?:十一|十二|11)(?![0-9.元角个])",
    "五一": rf"{_FIRST}(?<![块毛元角])(?:[五六七八][.·•]?一|三八|五四)(?!折)",
    # People, places and things: Zhang San, Sichuan, a triangle, a tricycle.
    "张三": rf"(?<![每两几0-9{_CHINESE}])(?:张三|李[四34]|王五|赵六)(?![个天次十百元角])",
    "四川": "四川|三峡|九寨|三亚|五台山|十堰|八达岭|九江",
    "三角形": "[三四五六八][角边]形|三角[板尺]|五角星|[一二两三四五]位小?数|十分?位|半[径圆]",
    "三轮车": "三轮|三明治|三好|五金|二胡|四季|八宝|五花|十字|七巧|五彩|五星|二手|二氧|四合院",
    # Idioms and articles: "very", "first half-year", "both places", "altogether".
    "十分高兴": rf"{_FIRST}十分(?![之钟,.?])|四周(?=[围种栽的有])|四舍五入|五颜六色",
    "上半年": "[上下前后]半[年场月]|(?<!一)半[路途岛期]",
    "两地": f"{_FIRST}两[地城港站镇村端边旁侧岸者]|(?<=从)两头",
    "这一天": f"{_FIRST}一[共些样起直定般律切同边]|[同这那每某另其任统唯]一(?![半十百千万])",
}
_NAME = re.compile("|".join(NAMES.values()))

# Words that imply a number: the pattern, its value and unit, and what else the text must hold.
_DAILY = "[每一][天日]"
IMPLIED = (
    ("往返|来回|上、?下山", "2", None, ""),  # there and back
    ("[同一]样[多长重高]|相等", "1倍", None, "[与和跟][^,.]*■"),  # as much as
    ("中点", "1/2", None, ""),  # the midpoint
    (f"一打(?![折了字0-9{_CHINESE}])", "12", None, ""),  # a dozen
    (
        "从(?=第?(?:■+|[0-9]+页)(?:[看读]起|开始))",
        "1",
        "页",
        "[页书]",
    ),  # from which page (■: the question)
    ("(?<![位名个男女])老师(?=(?:带|和|与)[^,.]{0,8}[0-9][名个位人])", "1", "人", ""),  # a teacher
    ("一昼夜", "24", "小时", ""),  # a day and a night
    ("[一1上本这下]个?(?:星期|周)(?![一二三四五六日末])", "7", "天", "天|每日"),  # a week
    ("[一1全去今]年(?!级)", "12", "月", "个月|每月|月[平均产租利]|半年.*照这样"),  # a year
    ("[一1全]年(?!级)", "4", "季度", "每个?季度"),
    ("[一1全]年(?!级)", "365", "天", "每天"),
    ("[上下]半年", "6", "月", "个月|每月|月[平均产]|照这样.*年"),  # a half-year
    ("第?[一二三四1-4]季度|[一1]个季度", "3", "月", "个月|每月|月[平均产]"),  # a quarter
    ("(?:[469四六九]|11|十一)月(?![0-9])|[一1]个月", "30", "天", _DAILY),  # a month
    ("(?:[13578一三五七八十]|1[02]|十二)月(?![0-9])", "31", "天", _DAILY),
)


def hide(text: str, spans: Iterable[Span]) -> str:
    """Blank out `spans`, keeping every other character in its place."""
    for start, end in spans:
        text = text[:start] + "■" * (end - start) + text[end:]
    return text


def hide_names(text: str) -> str:
    """Blank out the numerals that are only names.

    >>> hide_names("五(2)班第3组买了9副")
    '■■■■班■■组买了9副'
    """
    return hide(text, [name.span() for name in _NAME.finditer(text)])


def implied_quantities(text: str) -> Iterator[Quantity]:
    """The numbers that words imply. All are optional, since the problem may not need them."""
    for words, value, name, context in IMPLIED:
        match = re.search(f"{_FIRST}(?<![第每])(?:{words})", text)
        if match and re.search(context, hide(text, [match.span()])):
            yield Quantity(
                Fraction(value.removesuffix("倍")),
                "fraction" if "/" in value else "multiple" if "倍" in value else "number",
                match.span(),
                UNITS[name] if name else None,
                optional=True,
                converted=True,
            )
