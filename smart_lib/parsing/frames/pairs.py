"""Frames that tie one shape to another: recast, alike, or the largest that fits inside."""

from itertools import permutations, product

from smart_lib.parsing.frames.frame import Formula, Frame, Slot
from smart_lib.parsing.frames.geometry import FLAT, SOLID

_LEVEL = "水面|水位|液面|水深|水|油 的? 高度|深度? 就|会|将|比原来|比放入前?"
_SAME = "都|也|分别|正好|均? 相等|相同|一样|不变"
_ABOUT_LENGTH, _ABOUT_WIDTH = "以 … 长 … 为轴", "以 … 宽|短边 … 为轴"
_TWO_MELTED = "和|与 …… 熔|铸|锻"
_CUT = "剪|截下|截去|截成|切|削|锯|裁|割|挖去|可能"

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


_NOUNS = {
    "square": "正方形", "circle": "圆", "semicircle": "半圆", "triangle": "三角形",
    "cube": "正方体", "cylinder": "圆柱", "cone": "圆锥",
}  # fmt: skip


def _largest(outer: str, inner: str, example: tuple[str, int | str], *laws: Formula) -> Frame:
    parts = {"outer": outer, "inner": inner}
    name = f"largest {inner.split()[0]} in {outer}"
    cues = f"最大|尽可能大 的? {'|'.join(_NOUNS[shape] for shape in inner.split())}"
    return Frame(name, cues, {}, laws, example, explains=f"{_CUT}|折", parts=parts)


# fmt: off
LARGEST = (
    _largest("rectangle", "square circle",
             ("从长9厘米、宽6厘米的长方形纸上剪下一个最大的正方形，它的周长是多少厘米？", 24),
             Formula("inner.side = min(outer.length, outer.width)", "最大正方形的边长＝较短的边"),
             Formula("inner.diameter = min(outer.length, outer.width)", "最大圆的直径＝较短的边")),
    _largest("rectangle", "semicircle",
             ("在长8厘米、宽5厘米的长方形里画一个最大的半圆，它的面积是多少平方厘米？", "25.12"),
             Formula("inner.radius = min(outer.length ÷ 2, outer.width)",
                     "最大半圆的半径＝长的一半与宽中较小的")),
    _largest("rectangle", "triangle",
             ("从长8厘米、宽5厘米的长方形纸上剪一个最大的三角形，它的面积是多少平方厘米？", 20),
             Formula("inner.area = outer.area ÷ 2", "最大三角形的面积＝长方形的面积÷2")),
    _largest("square", "circle",
             ("在边长4分米的正方形里画一个最大的圆，圆的周长是多少分米？", "12.56"),
             Formula("inner.diameter = outer.side", "最大圆的直径＝边长")),
    _largest("circle", "square",
             ("在半径3厘米的圆里画一个最大的正方形，正方形的面积是多少平方厘米？", 18),
             Formula("inner.area = outer.radius² × 2", "最大正方形的面积＝半径×半径×2")),
    _largest("cuboid", "cube",
             ("把长7厘米、宽5厘米、高3厘米的长方体削成最大的正方体，正方体的体积是多少？", 27),
             Formula("inner.edge = min(outer.length, outer.width, outer.height)",
                     "最大正方体的棱长＝最短的棱")),
    _largest("cube", "cylinder cone",
             ("把棱长2分米的正方体削成一个最大的圆柱，圆柱的体积是多少立方分米？", "6.28"),
             Formula("inner.diameter = outer.edge", "底面直径＝棱长"),
             Formula("inner.height = outer.edge", "高＝棱长")),
    _largest("cylinder", "cone",
             ("把体积是27立方分米的圆柱削成一个最大的圆锥，圆锥的体积是多少立方分米？", 9),
             Formula("inner.volume = outer.volume ÷ 3", "最大圆锥的体积＝圆柱的体积÷3")),
)
# fmt: on
IMMERSION = Frame(
    "immersion",
    cues="浸|放入|放进|沉入|投入|取出|拿出|捞出|没入 ; 水面|水位 上升|下降|降低|升高",
    parts={"tank": "cuboid cube cylinder", "stone": f"{SOLID} body"},
    attributes={
        "rise": Slot("水面变化的高度", "length", f"{_LEVEL} 上升|升高|下降|降低|增高|上涨 了? ~ #"),
        "spill": Slot("溢出的水", "volume", "溢出 … # ; # 的? 水? 溢出"),
        "level": Slot(
            "现在的水深",
            "length",
            "上升|升高|升|下降|降 到|至|为 # ; 放入|放进|浸|取出|拿出|沉入 …… "
            f"后|这时|此时|现在|时 ,? … {_LEVEL} 深|高|深度? 变? ~ #",
        ),
    },
    laws=(
        Formula(
            "level = tank.depth − rise", "现在的水深＝原来的水深－下降的高度", "取出|拿出|捞出"
        ),
        Formula("level = tank.depth + rise", "现在的水深＝原来的水深＋上升的高度"),
        Formula(
            "stone.volume = tank.base_area × (tank.height − tank.depth) + spill",
            "物体的体积＝空着的体积＋溢出的水",
            needs="spill",
        ),
        Formula("stone.volume = tank.base_area × rise", "物体的体积＝底面积×水面变化的高度"),
    ),
    example=("一个长方体水缸长6分米，宽5分米，放入石头后水面上升了0.2分米，石头的体积是多少？", 6),
    explains="再 放 ; 没有|未|不 溢出 ; 溢出 …… 取出|拿出",
    unless="放入|放进 …… 这时|此时 …… 取出|拿出",
)
TRAY = Frame(
    "tray",
    cues="四个角|4个角|四个顶角|四角 …… 减去|剪|切|截|割|挖去",
    parts={"sheet": "rectangle square"},
    attributes={
        "corner": Slot("剪去的边长", "length", "角 …… 边长 ~ #"),
        "length": Slot("盒子的长", "length"),
        "width": Slot("盒子的宽", "length"),
        "volume": Slot("容积|体积", "volume", "#"),
    },
    laws=(
        Formula("length = sheet.length − corner × 2", "盒子的长＝原来的长－剪去的边长×2"),
        Formula("width = sheet.width − corner × 2", "盒子的宽＝原来的宽－剪去的边长×2"),
        Formula("length = sheet.side − corner × 2", "盒子的长＝原来的边长－剪去的边长×2"),
        Formula("width = sheet.side − corner × 2", "盒子的宽＝原来的边长－剪去的边长×2"),
        Formula("volume = length × width × corner", "容积＝长×宽×高"),
    ),
    example=("长20厘米、宽14厘米的铁皮，四个角各剪去边长2厘米的正方形做成盒子，容积是多少？", 320),
    explains="折|再|剩|正方形",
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
    *LARGEST,
    IMMERSION,
    TRAY,
)
