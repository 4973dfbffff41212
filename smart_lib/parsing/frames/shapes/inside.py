"""One shape inside another: the largest that fits, a stone in a tank, corners cut from a sheet."""

from smart_lib.parsing.frames.frame import Formula, Frame, Slot
from smart_lib.parsing.frames.shapes.geometry import SOLID

_LEVEL = "水面|水位|液面|水深|水|油 的? 高度|深度? 就|会|将|比原来|比放入前?"
_CUT = "剪|截下|截去|截成|切|削|锯|裁|割|挖去|可能"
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
INSIDE = (*LARGEST, IMMERSION, TRAY)
