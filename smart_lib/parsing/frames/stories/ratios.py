"""Maps, sharing in a ratio, and solutions."""

from itertools import permutations

from smart_lib.parsing.frames.frame import Formula, Frame, Slot
from smart_lib.parsing.frames.patterns import PARTIES

_MEASURES = "length area volume mass money time days months"
_DRAWN = "量得|量的|量出|测得|图上|图纸上|画"
MAP = Frame(
    "map scale",
    cues="比例尺 ; 图上 …… 实际 ; 实际 …… 图上",
    attributes={
        "scale": Slot("比例尺", "ratio share", "GIVEN ; 比例尺 ~ ASK"),
        "drawn": Slot(
            "图上距离",
            "厘米 length",
            f"{_DRAWN} … # ; # … 表示|代表 ; 图上|图纸上|地图上 , … # ; 比例尺 … NUM … 上 … #",
            explicit=True,
        ),
        "distance": Slot(
            "实际距离",
            "厘米 length",
            "# ; 实际|实地 … # ; 表示|代表 … 实际? … # ; # … 实际距离 $ ; GIVEN … ,? … 画 在|到",
            explicit=True,
        ),
        "scale2": Slot("另一幅图的比例尺", "ratio share"),
        "drawn2": Slot("另一幅图上的距离", "厘米 length"),
    },
    laws=(
        Formula("distance = drawn ÷ scale", "实际距离＝图上距离÷比例尺", provided="300 ≥ drawn"),
        Formula("drawn2 = distance × scale2", "图上距离＝实际距离×比例尺"),
    ),
    example=("在比例尺是1:3000000的地图上，量得两地相距4厘米，实际距离是多少千米？", 120),
    wary="面积|周长|宽|往返|来回|相遇|相向|相对|还|剩|比",
    unless="画 NUM 长",
    about="地图|图纸|平面图|设计图",
)

_ANY = "|".join(PARTIES)
_NO_SHARING = (
    "平均|时间|效率|周长|角|方形|方体|圆|还|再|又|后|原|剩|余|中点|实际|增加|减少|差|最|追"
)
_TERMS = {2: ("# : NUM", "NUM : #"), 3: ("# : NUM : NUM", "NUM : # : NUM", "NUM : NUM : #")}


def _sharing(name: str, parts: tuple[str, ...], example: tuple[str, int]) -> Frame:
    """So many equal shares to each party. A clause that names one party tells that one's part."""
    marks = dict(zip(parts, PARTIES, strict=False))
    everyone, terms = " … ".join(marks.values()), " + ".join(f"{part}_term" for part in parts)
    whole = (
        f"^ … GIVEN … $ ; ^ … GIVEN … 按 ; {everyone} … 共|和|总 … # ; # … {everyone}"
        f" ; {everyone} ~ #"
    )
    slots = {
        "whole": Slot(
            "总量",
            "any",
            f"{whole} ; ^ … 共|全|总|这种|这批|这本|这条|这段|配成|调成 … ASK … $"
            " ; # 盐水|糖水|药水",
            of="shared",
        ),
        "terms": Slot("总份数", "份"),
        "share": Slot("每份的量", "any", of="shared"),
    }
    laws = [
        Formula(f"terms = {terms}", "总份数＝各部分的份数之和"),
        Formula("whole = share × terms", "总量＝每份的量×总份数"),
    ]
    for (part, mark), term in zip(marks.items(), _TERMS[len(parts)], strict=True):
        own = f"{mark} ~ # ; ^ … {mark} … # … $ ; ^ … # … {mark} … $"
        slots[f"{part}_term"] = Slot(f"{mark}的份数", "ratio", term, idle=True)
        slots[part] = Slot(f"{mark}的量", "any", own, of="shared")
        slots[f"{part}_fraction"] = Slot("分率", "share", f"^ … {mark} … 占|是 … 的 ASK")
        laws += [
            Formula(f"{part} = share × {part}_term", "部分的量＝每份的量×份数"),
            Formula(f"{part}_fraction = {part}_term ÷ terms", "分率＝份数÷总份数"),
        ]
    for more, less in permutations(parts, 2):
        gap = f"{marks[more]} … 比 … {marks[less]} … 多|贵|长|重|快|大|高 … #"
        gap += f" ; {marks[less]} … 比 … {marks[more]} … 少|便宜|短|轻|慢|小|矮 … #"
        slots[f"{more}_over_{less}"] = Slot("相差的量", "any", gap, of="shared")
        law = f"{more}_over_{less} = share × ({more}_term − {less}_term)"
        laws.append(Formula(law, "相差的量＝每份的量×相差的份数"))
    return Frame(
        name,
        cues=f"比|比例|按|按照 ~ {'NUM ' * (len(parts) - 1)}!NUM",
        attributes=slots,
        laws=tuple(laws),
        example=example,
        wary=f"{_ANY}|{_NO_SHARING}|比 ; 给|调 … {_ANY}? … NUM ,",
        explains=f"{everyone} ; 相遇 后 ; 后 相遇 ; 还 有|剩 NUM … {_ANY}",
        whole=True,
        wording="两|三|2|3 个班|个车间|人|队|车|种|个数|数|地|个年级|段|个小组|支|列|辆",
        about=everyone,
        parties=True,
    )


SHARINGS = (
    _sharing(
        "ratio", ("first", "second"), ("合唱队有45人，男生与女生的比是4:5，女生有多少人？", 25)
    ),
    _sharing(
        "ratio of three",
        ("first", "second", "third"),
        ("把120本书按3:4:5分给甲、乙、丙三个班，丙班比甲班多分多少本？", 20),
    ),
)

_SOLUTE = "盐|糖|药|药粉|纯盐|食盐|白糖|纯酒精|药液"
_LIQUID = "盐水|糖水|药水|溶液|酒精溶液|海水|农药|酒精|消毒液|生理盐水"
_CUES = "浓度|含盐|含糖|含药|盐水|糖水"
_STRENGTH = Slot("浓度", "share", "GIVEN ; 浓度|含盐率|含糖率|含盐|含糖|含药率 … ASK")
_AMOUNT = "mass volume"


def _amount(name: str, nouns: str) -> Slot:
    return Slot(name, _AMOUNT, f"# 的|这样的|这种? {nouns} ; {nouns} 重|共|的质量? ~ #")


_SOLUTION = Slot(
    "溶液的质量",
    _AMOUNT,
    f"{_amount('', _LIQUID).patterns} ; # 浓度|含盐|含糖|含药 … NUM 的? {_LIQUID}",
)
_SOLUTE_SLOT = Slot("溶质的质量", _AMOUNT, f"# 的? {_SOLUTE} !水 ; {_SOLUTE} ~ #")
_WATER = "# 的? 水|清水|开水 ; <!盐|糖|药|海 水|水分 ~ #"
_IS_STRENGTH = "溶质的质量＝溶液的质量×浓度"
SOLUTION = Frame(
    "solution",
    cues=_CUES,
    attributes={
        "solute": _SOLUTE_SLOT,
        "water": Slot("水的质量", _AMOUNT, _WATER),
        "solution": _SOLUTION,
        "strength": Slot(
            "浓度",
            "share",
            f"{_STRENGTH.patterns} ; {_SOLUTE} 的质量|的重量? 占|是 {_LIQUID} … ASK",
        ),
    },
    laws=(
        Formula("solution = solute + water", "溶液的质量＝溶质的质量＋水的质量"),
        Formula("solute = solution × strength", _IS_STRENGTH),
    ),
    example=("把15克盐溶解在60克水中，盐水的含盐率是百分之几？", "0.2"),
    wary=f"比|再|又|蒸发|倒出|喝|剩|原来 ; 占|是 水 ; {_LIQUID} …… 加入|放入|加",
    explains=f"配 …… {_LIQUID} …… 加入|放入|加",
    about=_LIQUID,
)
_ADD = "加|加入|加上|放入|倒入|兑入|添加"
DILUTION = Frame(
    "dilution",
    cues=_CUES,
    attributes={
        "solution": _SOLUTION,
        "strength": _STRENGTH,
        "solute": Slot("溶质的质量", _AMOUNT),
        "water_added": Slot("加入的水", _AMOUNT, f"{_ADD} 了? # 的? 水|清水 ; {_ADD} 水|清水 #"),
        "water_lost": Slot("蒸发的水", _AMOUNT, "蒸发|蒸去 掉|了? 水|水分? #"),
        "added": Slot(
            "加入的溶质", _AMOUNT, f"{_ADD} 了? # 的? {_SOLUTE} !水 ; {_ADD} {_SOLUTE} #"
        ),
        "solution2": Slot("后来溶液的质量", _AMOUNT),
        "strength2": Slot("后来的浓度", "share"),
    },
    laws=(
        Formula("solute = solution × strength", _IS_STRENGTH),
        Formula(
            "solution2 = solution + water_added",
            "后来的溶液＝原来的溶液＋加入的水",
            needs="water_added",
        ),
        Formula(
            "solution2 = solution − water_lost",
            "后来的溶液＝原来的溶液－蒸发的水",
            needs="water_lost",
        ),
        Formula(
            "solution2 = solution + added", "后来的溶液＝原来的溶液＋加入的溶质", needs="added"
        ),
        Formula(
            "strength2 = (solute + added) ÷ solution2", "浓度＝溶质的质量÷溶液的质量", needs="added"
        ),
        Formula("strength2 = solute ÷ solution2", "浓度＝溶质的质量÷溶液的质量", "水|蒸发|稀释"),
    ),
    example=("有含盐20%的盐水60克，要变成含盐15%的盐水，需要加水多少克？", 20),
    wary="比|倒出|喝|混合|原来|一半|一定|一些",
    unless=f"{_ADD} …… {_LIQUID} 中|里 ; 配制|配成|得到|制成 …… {_LIQUID} NUM",
    about=_LIQUID,
)
MIXTURE = Frame(
    "mixture",
    cues=f"{_CUES} …… 混合|倒在一起|再加入",
    attributes={
        "solution": Slot("第一种溶液的质量", _AMOUNT, "#"),
        "strength": Slot("第一种的浓度", "share", _STRENGTH.patterns),
        "solution2": Slot("第二种溶液的质量", _AMOUNT),
        "strength2": Slot("第二种的浓度", "share"),
        "solute": Slot("第一种里的溶质", _AMOUNT),
        "solute2": Slot("第二种里的溶质", _AMOUNT),
        "solute3": Slot("混合后的溶质", _AMOUNT),
        "mixture": Slot("混合后的溶液", _AMOUNT),
        "strength3": Slot("混合后的浓度", "share"),
    },
    laws=(
        Formula("solute = solution × strength", _IS_STRENGTH),
        Formula("solute2 = solution2 × strength2", _IS_STRENGTH),
        Formula("solute3 = solute + solute2", "混合后的溶质＝两份溶质的和"),
        Formula("mixture = solution + solution2", "混合后的溶液＝两份溶液的和"),
        Formula("solute3 = mixture × strength3", _IS_STRENGTH),
    ),
    example=("含糖10%的糖水300克和含糖30%的糖水100克混合后，浓度是百分之几？", "0.15"),
    wary="比|倒出|取出|蒸发|共 ; 配|得到|制成 …… NUM …… NUM ; NUM 的? 水|盐|糖 !水",
    about=_LIQUID,
)
CONVERSION = Frame(
    "conversion",
    cues="^ NUM 约? IS|合 NUM $$",
    attributes={
        "measure": Slot("已知的量", _MEASURES, "GIVEN", of="measure"),
        "converted": Slot("换算后的量", _MEASURES, "ASK", explicit=True, of="measure"),
    },
    laws=(Formula("converted = measure", "换算单位，量不变"),),
    example=("2.5小时是多少分钟？", 150),
)
RATIOS = (CONVERSION, MAP, *SHARINGS, SOLUTION, DILUTION, MIXTURE)
