"""Frames that tie one shape to another: recast, rebent, alike or compared."""

from itertools import permutations, product

from smart_lib.parsing.frames.frame import Formula, Frame, Slot
from smart_lib.parsing.frames.shapes.geometry import FLAT, SOLID

_SAME = "都|也|分别|正好|均? 相等|相同|一样|不变"
_ABOUT_LENGTH, _ABOUT_WIDTH = "以 … 长 … 为轴", "以 … 宽|短边 … 为轴"
_TWO_MELTED = "和|与 …… 熔|铸|锻"

PRISM = Frame(
    "prism",
    cues="横截面|横断面|截面|底面 … 梯形|环形|半圆|三角形 ; 钢管|空心",
    parts={"face": "trapezoid ring semicircle triangle"},
    attributes={
        "length": Slot("长|全长", "length", "# 长"),
        "volume": Slot("体积|容积", "volume", "# ; 空间 … ASK"),
    },
    laws=(Formula("volume = face.area × length", "体积＝横截面积×长"),),
    example=("一条水渠长50米，横截面是梯形，上底3米，下底1米，高1米，要挖土多少立方米？", 100),
    explains="空心",
)
RECAST = Frame(
    "recast",
    cues=(
        "熔|溶铸|铸|锻|煅|轧成|压成|倒入|倒进|倒到|倒在|注入|捏成|装入|装进|装在|装到|铺|垫|填"
        "|堆成|改成"
    ),
    parts={"old": f"{SOLID} prism", "new": SOLID},
    attributes={},
    laws=(Formula("new.volume = old.volume", "体积不变"),),
    example=("把棱长6厘米的正方体铁块熔铸成长9厘米、宽8厘米的长方体，高是多少厘米？", 3),
    wary="部分|一些|一样|水面上升|水面升高|浸",
    unless=_TWO_MELTED,
    explains="再|体积不变",
)
MERGED = Frame(
    "merged",
    cues=_TWO_MELTED,
    parts={"first": SOLID, "second": SOLID, "new": SOLID},
    attributes={},
    laws=(Formula("new.volume = first.volume + second.volume", "熔成的体积＝两块的体积之和"),),
    example=("把棱长2厘米和棱长4厘米的正方体熔铸成底面积9平方厘米的圆柱，高是多少厘米？", 8),
)
REBENT = Frame(
    "rebent",
    cues="围成|改围|折成|弯成|改成|做成|焊成|焊接成|围一个|拉成",
    parts={"old": f"{FLAT} cuboid cube", "new": f"{FLAT} cuboid cube"},
    attributes={},
    laws=(
        Formula("new.perimeter = old.perimeter", "周长不变", "丝|绳|线|篱笆|条|带|拉成|栏|周长"),
        Formula("new.edges = old.edges", "棱长总和不变", "丝|框架"),
    ),
    example=("一根铁丝能围成长7分米、宽3分米的长方形，改围成正方形，边长是多少分米？", 5),
    unless="里面|地上|内",
    explains="再|周长不变",
)
SHEARED = Frame(
    "sheared",
    cues="拉成",
    parts={"old": "rectangle", "new": "parallelogram"},
    attributes={},
    laws=(
        Formula(
            "new.base = min(old.length, old.width)",
            "高比邻边短，所以底是较短的边",
            provided="new.height ≥ new.base",
        ),
    ),
    example=("把长9厘米、宽5厘米的长方形框架拉成高7厘米的平行四边形，面积是多少平方厘米？", 35),
)
ROLLED = Frame(
    "rolled",
    cues="卷|围成|展开|制成|做成",
    parts={"sheet": "rectangle square", "tube": "cylinder"},
    attributes={},
    laws=(Formula("tube.side_area = sheet.area", "圆柱的侧面积＝纸的面积"),),
    example=("把长12厘米、宽7厘米的长方形纸卷成一个圆柱，圆柱的侧面积是多少平方厘米？", 84),
    explains="最大",
)
TURNED = Frame(
    "turned",
    cues="为轴 …… 旋转",
    parts={"sheet": "rectangle", "solid": "cylinder"},
    attributes={},
    laws=(
        Formula("solid.height = sheet.length", "高＝作轴的长", _ABOUT_LENGTH),
        Formula("solid.radius = sheet.width", "底面半径＝宽", _ABOUT_LENGTH),
        Formula("solid.height = sheet.width", "高＝作轴的宽", _ABOUT_WIDTH),
        Formula("solid.radius = sheet.length", "底面半径＝长", _ABOUT_WIDTH),
    ),
    example=("一个长方形长3厘米，宽2厘米，以长为轴旋转一周，得到的圆柱的体积是多少？", "37.68"),
)


def _same(attribute: str, name: str, words: str, also: str = "") -> Formula:
    both = f"{words} {_SAME} ; {words} 和|与|、 … {_SAME} ; {also}"
    return Formula(f"second.{attribute} = first.{attribute}", f"{name}相等", both)


ALIKE = Frame(
    "alike",
    cues="相等|相同|一样|等底|等高|等体积|不变",
    parts={"first": f"{FLAT} {SOLID}", "second": f"{FLAT} {SOLID}"},
    attributes={},
    laws=(
        _same("area", "面积", "面积"),
        _same("volume", "体积", "体积|容积", "等体积"),
        _same("perimeter", "周长", "周长"),
        _same("edges", "棱长总和", "棱长总和|棱长和|棱长之和"),
        _same("base", "底", "底", "等底"),
        _same("base_area", "底面积", "底面积|底|底面|底面半径|底面直径", "等底"),
        _same("height", "高", "高", "等高"),
        _same("length", "长", "长"),
        _same("width", "宽", "宽"),
    ),
    example=("一个圆柱和一个圆锥等底等高，圆锥的体积是7立方分米，圆柱的体积是多少立方分米？", 21),
    wary="倒入 … 两个",
)


def _in_proportion(
    name: str, nouns: dict[str, str], sizes: dict[str, str], example: tuple[str, int]
) -> Frame:
    """Each size of either shape as a multiple of the other's: 圆锥的高是圆柱的3倍."""
    parts = {frame.replace("-", "_"): frame for frame in nouns}
    slots, laws = {}, []
    for (one, other), (attribute, word) in product(permutations(parts), sizes.items()):
        this, that, times = nouns[parts[one]], nouns[parts[other]], f"{one}_{attribute}_times"
        patterns = (
            f"{this} 体? 的? 底面? {word} 就|也|恰好? IS {that} 体? 的? 底面? {word}? 的? #"
            f" ; {this} 体? 和|与 一个? {that} 体? 的? 底面? {word} 的|之? 比 ~ #"
            f" ; {this} 的? 底面? {word} 和|与 {that} 的? 底面? {word} 的|之? 比 ~ #"
        )
        slots[times] = Slot("倍数", "share ratio", patterns)
        law = f"{one}.{attribute} = {other}.{attribute} × {times}"
        laws.append(Formula(law, f"{this}的{word}＝{that}的{word}×倍数"))
    return Frame(name, "|".join(nouns.values()), slots, tuple(laws), example, parts=parts)


_ROUND = {"radius": "半径", "diameter": "直径", "perimeter": "周长"}
PROPORTIONS = (
    _in_proportion(
        "two circles",
        {"large-circle": "大圆", "small-circle": "小圆"},
        {**_ROUND, "area": "面积"},
        ("大圆的半径是小圆的3倍，大圆的面积是小圆面积的几倍？", 9),
    ),
    _in_proportion(
        "cylinder and cone",
        {"cylinder": "圆柱", "cone": "圆锥"},
        {**_ROUND, "base_area": "底面积", "height": "高", "volume": "体积"},
        ("圆柱和圆锥的底面积相等，圆柱的高是圆锥的2倍，圆柱的体积是圆锥的几倍？", 6),
    ),
)
JOINED = Frame(
    "two joined",
    cues="两个 完全? 一样|相同|同样 …… 拼",
    parts={"half": "triangle trapezoid", "whole": "parallelogram"},
    attributes={},
    laws=(Formula("whole.area = half.area × 2", "拼成的面积＝一个的面积×2"),),
    example=("两个完全一样的梯形拼成平行四边形，梯形的面积是9平方米，平行四边形的面积是多少？", 18),
    explains="拼",
)
REARRANGED = Frame(
    "rearranged",
    cues="剪拼|割补",
    parts={"old": "parallelogram triangle trapezoid", "new": "rectangle parallelogram"},
    attributes={},
    laws=(Formula("new.area = old.area", "剪拼后面积不变"),),
    example=("把底8厘米、高5厘米的平行四边形剪拼成长方形，长方形的面积是多少平方厘米？", 40),
)
_BECOMES = "…… 成|成为|变为|是 了? 一个? 正方形|平行四边形"
EVENED = Frame(
    "evened",
    cues=f"长|宽|上底|下底 … GROW|SHRINK {_BECOMES}",
    parts={"shape": "rectangle trapezoid"},
    attributes={
        "gap": Slot(
            "相差的长度",
            "length",
            f"宽|上底 再? GROW 了? GIVEN {_BECOMES} ; 长|下底 SHRINK 了? GIVEN {_BECOMES}",
        ),
        "strip": Slot("变化的面积", "area", "面积 就|比原来? GROW|SHRINK 了? GIVEN"),
    },
    laws=(
        Formula("shape.length = shape.width + gap", "长＝宽＋相差的长度", "正方形"),
        Formula("strip = shape.length × gap", "增加的面积＝长×增加的宽", "宽 再? GROW"),
        Formula("strip = shape.width × gap", "减少的面积＝宽×减少的长"),
        Formula("shape.bottom = shape.top + gap", "下底＝上底＋相差的长度"),
        Formula("strip = shape.height × gap ÷ 2", "变化的面积＝相差的长度×高÷2"),
        Formula(
            "shape.height = shape.bottom", "正方形的边长相等：高＝下底", "上底 再? GROW …… 正方形"
        ),
        Formula("shape.height = shape.top", "正方形的边长相等：高＝上底", "下底 SHRINK …… 正方形"),
    ),
    example=(
        "一个长方形的宽增加3米，面积就增加24平方米，正好变成正方形，原来的面积是多少平方米？",
        40,
    ),
    explains="转变",
    wary="正方形|平行四边形 的 面积|周长",
)
UNROLLED = Frame(
    "circle unrolled",
    cues="拼 … 近似 的? 长方形",
    parts={"circle": "circle", "strip": "rectangle"},
    attributes={},
    laws=(
        Formula("strip.length = circle.perimeter ÷ 2", "长方形的长＝圆周长的一半"),
        Formula("strip.width = circle.radius", "长方形的宽＝圆的半径"),
    ),
    example=("把一个圆剪拼成近似的长方形，长方形的长是6.28厘米，圆的面积是多少平方厘米？", "12.56"),
    explains="剪|切|割|分成|拼|扇形",
)
_GAP = "比 … 多|大|少|小 了? # ; 相差|之差|的差|面积差 ~ #"
_TOTAL = "之和|的和|积和|一共|共 ~ #"
COMPARED = Frame(
    "compared",
    cues="比|差|和",
    parts={"larger": f"{FLAT} {SOLID}", "smaller": f"{FLAT} {SOLID}"},
    attributes={
        "area_gap": Slot("面积之差", "area", _GAP),
        "volume_gap": Slot("体积之差", "volume", _GAP),
        "perimeter_gap": Slot("周长之差", "length", "周长 相差 ~ # ; 周长 比 … 周长 多|少|长|短 #"),
        "area_sum": Slot("面积之和", "area", _TOTAL),
        "volume_sum": Slot("体积之和", "volume", _TOTAL),
    },
    laws=(
        Formula("area_gap = larger.area − smaller.area", "面积之差＝大的面积－小的面积"),
        Formula("volume_gap = larger.volume − smaller.volume", "体积之差＝大的体积－小的体积"),
        Formula("perimeter_gap = larger.perimeter − smaller.perimeter", "周长之差＝长的－短的"),
        Formula("area_sum = larger.area + smaller.area", "面积之和＝两个面积相加"),
        Formula("volume_sum = larger.volume + smaller.volume", "体积之和＝两个体积相加"),
    ),
    example=("等底等高的圆柱和圆锥，体积相差16立方厘米，圆锥的体积是多少立方厘米？", 8),
    wary="原来",
)

COMPOSITE = Frame(
    "composite",
    cues="由 …… 组成|组合",
    parts={"first": f"{FLAT} {SOLID}", "second": f"{FLAT} {SOLID}"},
    attributes={
        "area": Slot("总面积", "area", "ASK ; 面积 ~ ASK"),
        "volume": Slot("总体积", "volume", "ASK ; 体积|容积|空间 ~ ASK"),
    },
    laws=(
        Formula(
            "area = first.area + second.area", "总面积＝两部分的面积之和", "长方形|正方形|梯形"
        ),
        Formula("volume = first.volume + second.volume", "总体积＝两部分的体积之和"),
    ),
    example=(
        "一块牌子由长方形和三角形组成，长方形长6分米，宽4分米，三角形底6分米，高2分米，"
        "牌子的面积是多少？",
        30,
    ),
    unless="表面积|占地 ; 方形|角形|梯形|柱|锥|部分 的? 面积|体积 ~ NUM $$",
)
PAIRS = (
    PRISM,
    RECAST,
    MERGED,
    REBENT,
    SHEARED,
    ROLLED,
    TURNED,
    ALIKE,
    *PROPORTIONS,
    JOINED,
    REARRANGED,
    EVENED,
    COMPOSITE,
    UNROLLED,
    COMPARED,
)
