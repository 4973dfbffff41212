"""The frames of plane shapes and their angles."""

from dataclasses import replace

from smart_lib.parsing.frames.frame import Formula, Frame, Slot
from smart_lib.parsing.frames.shapes.geometry import (
    AREA,
    BASE,
    HARMLESS,
    HEIGHT,
    PERIMETER,
    WARY,
    listed,
    size,
)

_WALL = "靠墙|靠着|一面墙|靠一面|利用 ; 靠 … 墙|河"
_SIDES = "两条|两|两个|两组 相邻的|邻? 边 的? 长|长度? 分别|各? 长? ~"
_HAND = "分针|时针|秒针"

RECTANGLE = Frame(
    "rectangle",
    cues="长方形|矩形",
    hints="长 …… 宽 ; 宽 …… 长|面积 ; 面积 …… 宽",
    attributes={
        "length": size(
            "长|长度|长边", f"{listed('长宽', 0)} ; 长方形 …… 一条边|一边 长? ~ #", idle=True
        ),
        "width": size(
            "宽|宽度",
            f"{listed('长宽', 1)} ; 长 ~ NUM ,? 高 ~ # 的 长方形"
            " ; 长方形 …… 相邻的边|另一条边|邻边 长? ~ #",
            idle=True,
        ),
        "perimeter": PERIMETER,
        "area": AREA,
    },
    laws=(
        Formula("area = length × width", "面积＝长×宽"),
        Formula(
            "perimeter = length × 2 + width",
            "篱笆长＝长×2＋宽",
            "宽|短 边? 的? 一边|一面? 靠墙 ; 墙 …… 最多|最长",
        ),
        Formula("perimeter = length + width × 2", "篱笆长＝长＋宽×2", _WALL),
        Formula("perimeter = (length + width) × 2", "周长＝（长＋宽）×2"),
    ),
    example=("一块长方形菜地长12米，宽5米，面积是多少平方米？", 60),
    wary=WARY,
    explains=HARMLESS,
    sizes=("length", "width"),
)
SQUARE = Frame(
    "square",
    cues="正方形|方砖",
    hints="边长|见方",
    attributes={
        "side": Slot("边长|每条边|每边|每边长|一条边|每条边的长|每条边的长度", "length", "# 见方"),
        "perimeter": PERIMETER,
        "area": AREA,
    },
    laws=(
        Formula("area = side²", "面积＝边长×边长"),
        Formula("perimeter = side × 3", "篱笆长＝边长×3", _WALL),
        Formula("perimeter = side × 4", "周长＝边长×4"),
    ),
    example=("一个正方形花坛的周长是36米，它的面积是多少平方米？", 81),
    wary=WARY,
    explains=HARMLESS,
    sizes=("side",),
)
PARALLELOGRAM = Frame(
    "parallelogram",
    cues="平行四边形",
    attributes={
        "base": BASE,
        "height": HEIGHT,
        "side": Slot("一条边|一条边长", "length", f"{_SIDES} # AND NUM"),
        "neighbour": Slot(
            "邻边|另一条边|邻边长|另一条边长|相邻的边长", "length", f"{_SIDES} NUM AND #"
        ),
        "perimeter": PERIMETER,
        "area": AREA,
    },
    laws=(
        Formula(
            "base = min(side, neighbour)",
            "高比邻边短，所以底是较短的边",
            needs="neighbour",
            provided="height ≥ base",
        ),
        Formula("area = base × height", "面积＝底×高"),
        Formula("perimeter = (side + neighbour) × 2", "周长＝相邻两边的和×2"),
    ),
    example=("一块平行四边形铁板的面积是42平方分米，底是7分米，高是多少分米？", 6),
    wary=WARY,
    explains=HARMLESS,
    sizes=("base", "height"),
)
TRAPEZOID = Frame(
    "trapezoid",
    cues="梯形",
    attributes={
        "top": Slot("上底|上底长|上口宽|渠口宽", "length", "上底 AND 下底 分别 ~ #"),
        "bottom": Slot("下底|下底长|渠底宽|底宽", "length", "上底 AND 下底 分别 ~ NUM AND #"),
        "bases": Slot("上下底的和", "length", "上底|上|两 AND? 下底|底 的? 长度? 的|之? 和 ~ #"),
        "height": size("高|深|渠深"),
        "arm": Slot("腰|腰长", "length"),
        "perimeter": PERIMETER,
        "area": AREA,
    },
    laws=(
        Formula("bases = top + bottom", "上下底的和＝上底＋下底"),
        Formula("area = bases × height ÷ 2", "面积＝（上底＋下底）×高÷2"),
        Formula("perimeter = bases + height", "篱笆长＝上底＋下底＋高", _WALL),
        Formula("perimeter = bases + arm × 2", "周长＝上底＋下底＋腰×2", "等腰"),
    ),
    example=("一个梯形的上底是4厘米，下底是8厘米，高是5厘米，面积是多少平方厘米？", 30),
    wary=WARY,
    explains=HARMLESS,
    sizes=("top", "bottom", "height"),
)
CIRCLE = Frame(
    "circle",
    cues="<!桂|汤|团|大|小 圆形|圆 !木|钢|桶|筒",
    hints=f"圆形|半径|直径|外直径|外半径|圆规|车轮|轮胎|射程|树干|大树|{_HAND}|拴",
    attributes={
        "radius": Slot(
            "半径|射程|半径长|外半径",
            "length",
            f"两脚|两个脚 … 距离 ~ # ; {_HAND} 的? 长|长度 ~ # ; 长? # 长? 的? 绳子|绳 … 拴"
            " ; 拴|栓 …… 绳子|绳 的? 长|长度? ~ # ; 喷射|喷洒 … #",
        ),
        "diameter": Slot("直径|直径长|外直径", "length"),
        "perimeter": PERIMETER,
        "area": replace(AREA, names=f"{AREA.names}|底面积"),
    },
    laws=(
        Formula("radius = diameter ÷ 2", "半径＝直径÷2"),
        Formula("perimeter = π × diameter", "周长＝π×直径"),
        Formula("area = π × radius²", "面积＝π×半径×半径"),
    ),
    example=("一个圆形水池的周长是18.84米，它的面积是多少平方米？", "28.26"),
    wary=f"{_HAND} ; {WARY}",
    explains=HARMLESS,
    sizes=("radius",),
)
# Two circles in one problem go by these names, and have all that any circle has.
_TWO_CIRCLES = "小圆的周长是6.28米，大圆的直径是小圆的2倍，大圆的面积是多少平方米？", "12.56"
LARGE_CIRCLE = replace(CIRCLE, name="large-circle", cues="大圆", hints="", example=_TWO_CIRCLES)
SMALL_CIRCLE = replace(LARGE_CIRCLE, name="small-circle", cues="小圆")
SEMICIRCLE = Frame(
    "semicircle",
    cues="半圆",
    attributes=CIRCLE.attributes,
    laws=(
        Formula("radius = diameter ÷ 2", "半径＝直径÷2"),
        Formula("perimeter = π × radius", "篱笆长＝π×半径", _WALL),
        Formula("perimeter = (π + 2) × radius", "周长＝（π＋2）×半径"),
        Formula("area = π × radius² ÷ 2", "面积＝π×半径×半径÷2"),
    ),
    example=("一个半圆的直径是10厘米，它的周长是多少厘米？", "25.7"),
    wary=WARY,
    explains=HARMLESS,
    sizes=("radius",),
)
SECTOR = Frame(
    "sector",
    cues="扇形",
    attributes={
        "radius": Slot("半径", "length"),
        "angle": Slot("圆心角", "度"),
        "arc": Slot("弧长", "length"),
        "perimeter": Slot("周长", "length"),
        "area": AREA,
    },
    laws=(
        Formula("area = π × radius² × angle ÷ 360", "面积＝π×半径×半径×圆心角÷360"),
        Formula("arc = 2 × π × radius × angle ÷ 360", "弧长＝2×π×半径×圆心角÷360"),
        Formula("perimeter = arc + radius × 2", "周长＝弧长＋半径×2"),
    ),
    example=("一个扇形的半径是6厘米，圆心角是60度，面积是多少平方厘米？", "18.84"),
    wary=WARY,
    explains=HARMLESS,
    sizes=("radius", "angle"),
)


def _rim(side: str, name: str, names: str) -> Slot:
    return Slot(f"{side}圆{name}|{side}{name}", "length", f"{names} 的? {name} ~ #")


RING = Frame(
    "ring",
    cues="圆环|环形",
    hints="内圆|内半径|内直径",
    attributes={
        "outer_radius": _rim("外", "半径", "外圆|大圆"),
        "inner_radius": _rim("内", "半径", "内圆|小圆"),
        "outer_diameter": _rim("外", "直径", "外圆|大圆"),
        "inner_diameter": _rim("内", "直径", "内圆|小圆"),
        "outer_perimeter": _rim("外", "周长", "外圆|大圆"),
        "inner_perimeter": _rim("内", "周长", "内圆|小圆"),
        "width": Slot("环宽|宽|宽度", "length"),
        "area": AREA,
    },
    laws=(
        Formula("outer_radius = outer_diameter ÷ 2", "半径＝直径÷2"),
        Formula("inner_radius = inner_diameter ÷ 2", "半径＝直径÷2"),
        Formula("outer_perimeter = π × outer_diameter", "周长＝π×直径"),
        Formula("inner_perimeter = π × inner_diameter", "周长＝π×直径"),
        Formula("outer_radius = inner_radius + width", "外圆半径＝内圆半径＋环宽"),
        Formula("area = π × (outer_radius² − inner_radius²)", "圆环面积＝外圆面积－内圆面积"),
    ),
    example=("一个圆环的外圆半径是5厘米，内圆直径是6厘米，面积是多少平方厘米？", "50.24"),
    wary=WARY,
    explains=HARMLESS,
    sizes=("outer_radius", "inner_radius"),
)
REGION = Frame(
    "region",
    cues="",
    attributes={"area": Slot("面积", "area", "GIVEN")},
    laws=(),
    example=("一间房的地面是18平方米，用边长3分米的方砖铺地，需要多少块？", 200),
    wary=WARY,
)
PLANE = (
    *(REGION, RECTANGLE, SQUARE, PARALLELOGRAM, TRAPEZOID),
    *(CIRCLE, LARGE_CIRCLE, SMALL_CIRCLE, SEMICIRCLE, SECTOR, RING),
)
