"""The frames of triangles: their area, their sides and their angles."""

from smart_lib.parsing.frames.frame import Formula, Frame, Slot
from smart_lib.parsing.frames.shapes.geometry import (
    AREA,
    BASE,
    HARMLESS,
    HEIGHT,
    PERIMETER,
    WARY,
    size,
)

_CUES = "三角形|三角板|红领巾"
_ARE = "的? 长|长度|度数? 分别|各|依次? 长? ~"
_LEGS = f"两条|两个|两? 直角边 {_ARE}"
_RATIO = "的? 长|长度|度数? 的|之? 比 ~"
_SIDES, _ANGLES = "三条|三|3条|3 边|边长", "三个|3个|三? 内角|角"

TRIANGLE = Frame(
    "triangle",
    cues=_CUES,
    attributes={
        "base": size(BASE.names, f"{_LEGS} # AND NUM ; 一条 直角边 的? 长? ~ #"),
        "height": size(HEIGHT.names, f"{_LEGS} NUM AND # ; 另一条 直角边? 的? 长? ~ #"),
        "leg": Slot("直角边|直角边长", "length", "直角边 的? 长? 都|均 ~ #"),
        "hypotenuse": Slot("斜边|斜边长", "length", idle=True),
        "altitude": Slot("斜边上的高|斜边的高", "length"),
        "arm": Slot("腰|腰长|腰的长|腰的长度", "length"),
        "side": Slot("边长|每条边|每边长|一条边|每条边长|每条边的长", "length"),
        "perimeter": PERIMETER,
        "area": AREA,
    },
    laws=(
        Formula("area = leg² ÷ 2", "面积＝直角边×直角边÷2", "等腰直角 ; 直角边 … 都|均", "leg"),
        Formula("area = arm² ÷ 2", "面积＝腰×腰÷2", "等腰直角", "arm"),
        Formula("area = hypotenuse² ÷ 4", "面积＝斜边×斜边÷4", "等腰直角", "hypotenuse"),
        Formula("area = base × height ÷ 2", "面积＝底×高÷2"),
        Formula("altitude = area × 2 ÷ hypotenuse", "斜边上的高＝面积×2÷斜边"),
        Formula("perimeter = side × 3", "周长＝边长×3", "等边|正三角形"),
        Formula("perimeter = arm × 2 + base", "周长＝腰×2＋底", "等腰"),
        Formula("perimeter = base + height + hypotenuse", "周长＝三条边的和", "直角边"),
    ),
    example=("一面三角形小旗的底是30厘米，高是2分米，面积是多少平方厘米？", 300),
    wary=WARY,
    explains=HARMLESS,
    sizes=("base", "height"),
)
SIDES = Frame(
    "three sides",
    cues="三角形",
    explains=HARMLESS,
    attributes={
        "first": Slot("第一条边", "length", f"{_SIDES} {_ARE} # ; 两条|两 边 {_ARE} # AND NUM"),
        "second": Slot("第二条边", "length", f"{_SIDES}|两条 边? {_ARE} NUM AND? #"),
        "third": Slot("第三条边|第三条边长", "length", f"{_SIDES} {_ARE} NUM AND? NUM AND? #"),
        "first_ratio": Slot("前两条边的比", "ratio", f"边|边长 {_RATIO} # NUM"),
        "second_ratio": Slot("后两条边的比", "ratio", f"边|边长 {_RATIO} NUM #"),
        "longest": Slot("最长的边|斜边|最长边", "length", "最长 的? 一条? 边 的? 长? ~ #"),
        "shortest": Slot("最短的边|最短边", "length", "最短 的? 一条? 边 的? 长? ~ #"),
        "middle": Slot("较长的直角边", "length"),
        "altitude": Slot("斜边上的高|最长边上的高", "length"),
        "perimeter": PERIMETER,
        "area": AREA,
    },
    laws=(
        Formula("first = second × first_ratio", "第一条边＝第二条边×比"),
        Formula("second = third × second_ratio", "第二条边＝第三条边×比"),
        Formula("perimeter = first + second + third", "周长＝三条边的和"),
        Formula("longest = max(first, second, third)", "取最长的边"),
        Formula("shortest = min(first, second, third)", "取最短的边"),
        Formula("middle = perimeter − longest − shortest", "另一条边＝周长－已知的两条边"),
        Formula("area = shortest × middle ÷ 2", "面积＝两条直角边的积÷2", "直角"),
        Formula("altitude = area × 2 ÷ longest", "斜边上的高＝面积×2÷斜边"),
    ),
    example=("一个直角三角形的三条边分别是6厘米、8厘米和10厘米，面积是多少平方厘米？", 24),
    wary=WARY,
)
ISOSCELES = Frame(
    "isosceles",
    cues="等腰三角形",
    attributes={
        "one": Slot("一条边|一边|一边长|一条边长", "length", f"两条|两 边|边长 {_ARE} # AND NUM"),
        "other": Slot(
            "另一条边|另一边|另一边长|另一条边长",
            "length",
            f"两条|两 边|边长 {_ARE} NUM AND # ; NUM , 一边|一条边 长? ~ #",
        ),
        "arm": Slot("腰", "length"),
        "base": Slot("底", "length"),
        "perimeter": PERIMETER,
    },
    laws=(
        Formula("arm = max(one, other)", "两边之和大于第三边，所以腰是较长的边"),
        Formula("base = min(one, other)", "底是较短的边", provided="arm ≥ base × 2"),
        Formula("perimeter = arm × 2 + base", "周长＝腰×2＋底", needs="other"),
    ),
    example=("一个等腰三角形的两条边分别是4厘米和10厘米，它的周长是多少厘米？", 24),
    wary=WARY,
    explains="三角形",
)

_ANGLE_WARY = "外角|平分|剪|折|拼|四边形|梯形|如图|可能|增加|减少|比|倍|和是|之和|x|高"
_SUM = "三角形的内角和是180°"
ANGLES = Frame(
    "angles",
    cues="三角形",
    attributes={
        "first": Slot("一个角|一个内角", "度", f"两个|两 内角|角 {_ARE} # ; ∠1|∠A ~ #"),
        "second": Slot(
            "另一个角|另一个内角", "度", f"两个|两 内角|角 {_ARE} NUM AND # ; ∠2|∠B ~ #"
        ),
        "third": Slot("第三个角|第三个内角", "度", "∠3|∠C 的度数? ~ # ; 另一个 内角|角 ~ ASK"),
        "first_ratio": Slot("前两个角的比", "ratio", f"{_ANGLES} {_RATIO} # NUM"),
        "second_ratio": Slot("后两个角的比", "ratio", f"{_ANGLES} {_RATIO} NUM #"),
        "largest": Slot("最大的角", "度", "最大 的? 一个? 内角|角 的度数? ~ #"),
        "smallest": Slot("最小的角", "度", "最小 的? 一个? 内角|角 的度数? ~ #"),
    },
    laws=(
        Formula("third = 180 − first − second", _SUM),
        Formula("first = second × first_ratio", "第一个角＝第二个角×比"),
        Formula("second = third × second_ratio", "第二个角＝第三个角×比"),
        Formula("largest = max(first, second, third)", "取最大的角"),
        Formula("smallest = min(first, second, third)", "取最小的角"),
    ),
    example=("一个三角形三个内角的度数比是2:3:4，最大的角是多少度？", 80),
    wary=f"{_ANGLE_WARY}|等腰",
)
APEX = Frame(
    "isosceles angles",
    cues="等腰|顶角",
    attributes={
        "apex": Slot("顶角|顶角的度数|顶角度数", "度"),
        "base_angle": Slot("底角|底角的度数|底角度数|一个底角|一个底角的度数", "度"),
    },
    laws=(Formula("apex = 180 − base_angle × 2", "顶角＝180°－底角×2"),),
    example=("一个等腰三角形的一个底角是50度，顶角是多少度？", 80),
    wary=_ANGLE_WARY,
    sizes=("base_angle",),
)
ACUTE = Frame(
    "acute angles",
    cues="直角三角形",
    attributes={
        "one": Slot("一个锐角|一个锐角的度数|一个角|锐角", "度", "∠1|∠A ~ #"),
        "other": Slot("另一个锐角|另一个锐角的度数|另一个角", "度", "∠2|∠B 的度数? ~ #"),
        "ratio": Slot(
            "两个锐角的比", "ratio share", f"锐角 {_RATIO} # ; 另一个 锐角? 的? 度数? 的 #"
        ),
        "larger": Slot("较大的锐角", "度", "较大|最大|大 的? 一个? 锐角|角 的度数? ~ #"),
        "smaller": Slot("较小的锐角", "度", "较小|最小|小 的? 一个? 锐角|角 的度数? ~ #"),
    },
    laws=(
        Formula("other = 90 − one", "直角三角形两个锐角的和是90°"),
        Formula("one = other × ratio", "一个锐角＝另一个锐角×比"),
        Formula("larger = max(one, other)", "取较大的角"),
        Formula("smaller = min(one, other)", "取较小的角"),
    ),
    example=("一个直角三角形的一个锐角是35度，另一个锐角是多少度？", 55),
    wary=_ANGLE_WARY,
    sizes=("one",),
)
TWO_HEIGHTS = Frame(
    "two heights",
    cues="平行四边形|三角形 …… 高 …… 另一条",
    attributes={
        "base": Slot("底|底边|底边长|边|边长", "length"),
        "height": Slot("高", "length"),
        "base2": Slot("另一条底", "length"),
        "height2": Slot("另一条底上的高", "length"),
    },
    laws=(Formula("height2 = base × height ÷ base2", "面积不变：两组底与高的积相等"),),
    example=("一个平行四边形的底是9厘米，高是4厘米，另一条边长6厘米，这条边上的高是多少厘米？", 6),
    wary="直角|周长|比",
)
TRIANGLES = (TRIANGLE, SIDES, ISOSCELES, ANGLES, APEX, ACUTE)
