"""The frames of solids, open or closed, and of the water in them."""

from smart_lib.parsing.frames.frame import Formula, Frame, Slot
from smart_lib.parsing.frames.shapes.geometry import COVER, HARMLESS, OF_WIRE, WARY, listed, size

_OPEN = "无盖|没有盖|没盖|不带盖|不加盖|无上盖|没有底|无底|鱼缸|池|水槽|水桶|笔筒|抽屉|厨师帽"
_LID = "<!没|不 有盖|带盖|加盖|密封|封闭"
_TUBE = "管|烟囱|烟筒|商标|柱子|立柱|花柱|压路|轧路|滚筒|侧面 !积|展开"
_WALLS = "四周|四壁|四面|4周|4壁|4面|墙壁|内壁|内侧|周围|周边|池壁|前后左右"
_ONE_END = "底面|下底|底|地面|池底|底部|顶面|天花板|顶棚|屋顶|房顶|顶部|天棚"
_WALLS_AND_END = (
    f"{_WALLS}|侧面 … 和|与|及|、 下? {_ONE_END} ; {_ONE_END} 和|与|及|、 … {_WALLS}|侧面"
    " ; 地面 除外|不"
)
_FLOOR = "池底|底面|地面|底部 … 铺|贴|抹 ; 铺 地|地砖 ; 地板"
_SIZES = ("长", "宽", "高|深|厚")
_PIPE = "管|烟囱|烟筒"
_HARMLESS = (
    f"{HARMLESS} ; 底面 是 圆形 ; 放入 NUM 的? 水 ; 水 放入 ; 上下|上、下 底? 面? 不"
    " ; 圆形 … 池|桶|井|筒|杯|坑"
)
_SECTION = "横截面|截面|横断面"

_VOLUME = Slot(
    "体积|容积|容量", "volume", "# ; 空间 … ASK ; 装|盛|蓄|容纳|有 ASK 水|油 ; 装|盛|蓄 水|油 ASK"
)
_BASE_AREA = Slot(
    "底面积|占地面积|占地",
    "area",
    "底面|底|占地 的|是? 面积 ~ # ; 占 … ASK ; 占 … 面积 ~ ASK ; 底面 ~ #",
)
_CROSS = f"{_SECTION} 的|是? 面积? ~ #"
_SIDE_AREA = Slot("侧面积", "area", "侧面 的? 面积 ~ #")
_AREA = Slot("表面积", "area", f"# ; 面积 ~ # ; ASK 大? 的? {COVER}|面积|路面 ; {COVER} ~ ASK")
_EDGES = Slot("棱长总和|棱长之和|棱长和|棱长的和|棱长的总和|总棱长", "length", OF_WIRE)
_LIQUID = "水|油|水面|水位|液面"
_WATER = {
    "depth": Slot(
        "水深",
        "length",
        f"{_LIQUID} 的? 深|高|深度|高度 ~ # ; # 深|高 的? {_LIQUID} ; {_LIQUID} ~ ASK 深|高"
        f" ; 深|高 ~ # 的 {_LIQUID} !池|箱|缸|桶|槽|泥 ; 从|由 原来的? # 上升|升高|升|下降|降"
        f" ; {_LIQUID} 的? 深度|高度 从|由 原来的? #",
        idle=True,
    ),
    "gap": Slot("水面到口的距离", "length", f"{_LIQUID} 离|距|距离 … 口|沿|顶|地面 … #"),
}
_FILLING = (
    Formula("depth = height − gap", "水深＝高－水面到口的距离", needs="gap"),
    Formula("volume = base_area × depth", "水的体积＝底面积×水深", needs="depth"),
    Formula("volume = base_area × depth", "水的体积＝底面积×水深", needs="gap"),
)

CUBOID = Frame(
    "cuboid",
    cues="长方体",
    hints="宽|边长 …… 高|深|厚|体积|容积|水面 ; 高|深|厚 …… 宽|边长 ; 底面积",
    attributes={
        "length": size("长|长度", f"{listed(_SIZES, 0)} ; {listed('长宽', 0)} ; 铺|垫 ASK 长?"),
        "width": size("宽|宽度", f"{listed(_SIZES, 1)} ; {listed('长宽', 1)}", idle=True),
        "height": size("高|深|厚|高度|深度|厚度", listed(_SIZES, 2), idle=True),
        "side": Slot("底面边长", "length", "底面|底 … ,? … 边长 ~ # 的? 正方形?"),
        "girth": Slot("底面周长", "length", "底面 … 周长 ~ #"),
        "edges": _EDGES,
        "base_area": _BASE_AREA,
        "side_area": _SIDE_AREA,
        "area": _AREA,
        "volume": _VOLUME,
        **_WATER,
    },
    laws=(
        Formula("length = side", "底面是正方形", needs="side"),
        Formula("width = length", "底面是正方形", "底面|底 ~ … NUM? … 正方形 ; 底面 的? 边长"),
        Formula("base_area = length × width", "底面积＝长×宽"),
        *_FILLING,
        Formula("volume = base_area × height", "体积＝底面积×高"),
        Formula("girth = (length + width) × 2", "底面周长＝（长＋宽）×2"),
        Formula("side_area = (length × height + width × height) × 2", "侧面积＝（长×高＋宽×高）×2"),
        Formula("area = length × height", "前面的面积＝长×高", "前面|正面 的? 玻璃 !和|与|、"),
        Formula("area = base_area + side_area", "五个面的面积＝底面积＋侧面积", _WALLS_AND_END),
        Formula(
            "area = (width + height) × 2 × length",
            "侧面积＝管口的周长×长",
            _PIPE,
            provided="length ≥ height",
        ),
        Formula("area = side_area", "只算四周的面", f"{_TUBE} ; {_WALLS} ; 上 、? 下 面? 不"),
        Formula("area = base_area", "只算底面", _FLOOR),
        Formula("area = base_area + side_area", "五个面的面积＝底面积＋侧面积", f"{_OPEN}|粉刷"),
        Formula(
            "area = (length × width + length × height + width × height) × 2",
            "表面积＝（长×宽＋长×高＋宽×高）×2",
        ),
        Formula("edges = (length + width + height) × 4", "棱长总和＝（长＋宽＋高）×4"),
    ),
    example=("一个无盖的长方体木盒长5分米，宽4分米，高3分米，至少要用多少平方分米木板？", 74),
    wary=WARY,
    explains=_HARMLESS,
    unless="水深 NUM …… 容积|容量 ~ ASK",
    sizes=("length", "width", "height"),
)
CUBE = Frame(
    "cube",
    cues="正方体|立方体",
    hints="棱长",
    attributes={
        "edge": Slot("棱长|边长|每条棱|每条棱长|每条棱的长度", "length"),
        "edges": _EDGES,
        "girth": Slot("底面周长", "length", "面 的? 周长 ~ #"),
        "base_area": Slot(_BASE_AREA.names, "area", f"{_BASE_AREA.patterns} ; 个面 的? 面积 ~ #"),
        "area": _AREA,
        "volume": _VOLUME,
        **_WATER,
    },
    laws=(
        Formula("base_area = edge²", "底面积＝棱长×棱长"),
        Formula("depth = edge − gap", "水深＝棱长－水面到口的距离", needs="gap"),
        *_FILLING[1:],
        Formula("volume = edge² × edge", "体积＝棱长×棱长×棱长"),
        Formula(
            "area = base_area × 5", "五个面的面积＝一个面的面积×5", f"{_WALLS_AND_END} ; {_OPEN}"
        ),
        Formula(
            "area = base_area × 4",
            "四周的面积＝一个面的面积×4",
            f"{_WALLS}|商标 ; 上 、? 下 面? 不",
        ),
        Formula("area = base_area × 6", "表面积＝一个面的面积×6"),
        Formula("edges = edge × 12", "棱长总和＝棱长×12"),
        Formula("girth = edge × 4", "底面周长＝棱长×4"),
    ),
    example=("一个正方体的棱长总和是48厘米，它的体积是多少立方厘米？", 64),
    wary=WARY,
    explains=f"{_HARMLESS} ; 正方形 钢坯|铁块|木块|纸盒|盒",
    sizes=("edge",),
)

_ROUND_BASE = {
    "radius": Slot("底面半径|半径|内半径|底面的半径", "length"),
    "diameter": Slot("底面直径|直径|直径长|内直径|底面的直径", "length"),
    "perimeter": Slot(
        "底面周长|周长|底面的周长", "length", "一圈|一周 … 长 ~ # ; 一圈|一周 ,? … 前进|走 ASK"
    ),
    "base_area": Slot(f"{_BASE_AREA.names}|横截面积", "area", f"{_BASE_AREA.patterns} ; {_CROSS}"),
    "volume": _VOLUME,
}
_BASE_LAWS = (
    Formula("radius = diameter ÷ 2", "半径＝直径÷2"),
    Formula("perimeter = π × diameter", "底面周长＝π×直径"),
    Formula("base_area = π × radius²", "底面积＝π×半径×半径"),
    Formula("height = diameter", "高＝底面直径", "高 AND 底面? 直径 相等 ; 直径 AND 高 相等"),
)
CYLINDER = Frame(
    "cylinder",
    cues="圆柱|圆木|圆钢",
    hints=(
        "半径|直径|底面周长 …… 高|深|长|宽|厚|水面 ; 高|深|长|宽 …… 半径|直径|底面周长"
        " ; 底面 直径|半径"
    ),
    attributes={
        **_ROUND_BASE,
        "height": size(
            "高|长|深|厚|高度|长度|深度|轮宽",
            "压路机|轧路机 …… 宽|宽度 ~ # ; 截下|截取 #",
            idle=True,
        ),
        "side_area": _SIDE_AREA,
        "area": _AREA,
        **_WATER,
    },
    laws=(
        *_BASE_LAWS,
        *_FILLING,
        Formula("volume = base_area × height", "体积＝底面积×高"),
        Formula("height = perimeter", "侧面展开是正方形：高＝底面周长", "展开 …… 正方形"),
        Formula("side_area = perimeter × height", "侧面积＝底面周长×高"),
        Formula("area = side_area + base_area", "表面积＝侧面积＋一个底面积", _WALLS_AND_END),
        Formula("area = side_area", "只算侧面", f"{_TUBE} ; {_WALLS}"),
        Formula("area = side_area + base_area × 2", "表面积＝侧面积＋底面积×2", _LID),
        Formula("area = side_area + base_area", "表面积＝侧面积＋一个底面积", _OPEN),
        Formula("area = side_area + base_area × 2", "表面积＝侧面积＋底面积×2"),
    ),
    example=("一节圆柱形通风管长2米，底面直径是20厘米，至少要用多少平方米铁皮？", "1.256"),
    wary=WARY,
    explains=_HARMLESS,
    sizes=("radius", "height"),
)
CONE = Frame(
    "cone",
    cues="圆锥|铅锤|铅锥",
    attributes={**_ROUND_BASE, "height": size("高|高度", idle=True)},
    laws=(*_BASE_LAWS, Formula("volume = base_area × height ÷ 3", "体积＝底面积×高÷3")),
    example=("一个圆锥的底面直径是6厘米，高是5厘米，体积是多少立方厘米？", "47.1"),
    wary=WARY,
    sizes=("radius", "height"),
)
BODY = Frame(
    "body",
    cues="",
    attributes={"volume": Slot("体积|容积", "volume", "#")},
    laws=(),
    example=("一个长方体水槽长5分米，宽4分米，放入6立方分米的石块，水面上升多少分米？", "0.3"),
    wary=WARY,
)
BAR = Frame(
    "bar",
    cues="方钢|方木",
    hints=f"{_SECTION}|横截面积|截面积 ; 底面积 …… 长 ; 长方体 …… 截成|锯成",
    attributes={
        "length": size("长|长度|高"),
        "side": Slot("横截面的边长", "length", f"{_SECTION}|口 …… 边长 ~ # 的? 正方形?"),
        "girth": Slot("横截面的周长", "length", f"{_SECTION}|口 …… 周长 ~ #"),
        "base_area": Slot("横截面积|截面积|底面积", "area", _CROSS),
        "area": _AREA,
        "volume": _VOLUME,
    },
    laws=(
        Formula("base_area = side²", "横截面积＝边长×边长"),
        Formula("girth = side × 4", "横截面的周长＝边长×4"),
        Formula("volume = base_area × length", "体积＝横截面积×长"),
        Formula("area = girth × length", "侧面积＝横截面的周长×长", _TUBE),
        Formula("area = girth × length + base_area × 2", "表面积＝侧面积＋横截面积×2"),
    ),
    example=("一根方木长3米，横截面是边长2分米的正方形，体积是多少立方分米？", 120),
    wary=f"圆 ; {WARY}",
    explains="正方形",
    sizes=("length", "side"),
)
TO_CUBE = Frame(
    "cuboid to cube",
    cues="长方体 …… 高 …… 成|成为|是 了? 一个? 正方体",
    attributes={
        "change": Slot("高变化的长度", "length", "高 … GROW|SHRINK 了? GIVEN"),
        "band": Slot("变化的表面积", "area", "表面积 … GROW|SHRINK 了? GIVEN"),
        "edge": Slot("棱长", "length"),
        "height": Slot("原来的高", "length", "原 … 高 ~ ASK"),
        "volume": Slot("原来的体积", "volume", "原 … 体积 ~ ASK ; 长方体 的 体积 ~ ASK"),
        "cube_volume": Slot("正方体的体积", "volume"),
    },
    laws=(
        Formula("band = edge × 4 × change", "变化的表面积＝棱长×4×高变化的长度"),
        Formula("height = edge − change", "原来的高＝棱长－增加的高", "高 GROW"),
        Formula("height = edge + change", "原来的高＝棱长＋减少的高"),
        Formula("volume = edge² × height", "体积＝长×宽×高"),
        Formula("cube_volume = edge² × edge", "体积＝棱长×棱长×棱长"),
    ),
    example=("长方体的高减少2厘米就成为正方体，表面积减少了40平方厘米，原来的体积是多少？", 175),
)
SOLIDS = (BODY, CUBOID, BAR, CUBE, TO_CUBE, CYLINDER, CONE)
