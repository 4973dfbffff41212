"""What stories do with shapes. Each of these frames has shapes for its parts."""

from smart_lib.parsing.frames.frame import Formula, Frame, Slot
from smart_lib.parsing.frames.geometry import AREA, OF_WIRE, WARY

_FLAT = "rectangle square parallelogram triangle trapezoid circle semicircle"
_SOLID = "cuboid cube cylinder cone"
_LEVEL = "水面|水位|液面|水深|水 的? 高度? 就|会|将|比原来?"

RECAST = Frame(
    "recast",
    cues="熔|铸|锻|倒入|倒进|倒到|倒在|注入|捏成|装入|装进|装在|装到|铺在|铺到|铺成|垫|填|堆成 ; 铺 NUM|路",
    parts={"old": _SOLID, "new": _SOLID},
    attributes={},
    laws=(Formula("new.volume = old.volume", "体积不变"),),
    example=("把棱长6厘米的正方体铁块熔铸成长9厘米、宽8厘米的长方体，高是多少厘米？", 3),
    explains="再",
)
REBENT = Frame(
    "rebent",
    cues="围成|改围|折成|弯成|改成|做成|焊成|焊接成|围一个 ; 周长|棱长总和|棱长和 … 相等|相同|一样",
    parts={"old": f"{_FLAT} cuboid cube", "new": f"{_FLAT} cuboid cube"},
    attributes={},
    laws=(
        Formula("new.perimeter = old.perimeter", "周长不变"),
        Formula("new.edges = old.edges", "棱长总和不变"),
    ),
    example=("一根铁丝能围成长7分米、宽3分米的长方形，改围成正方形，边长是多少分米？", 5),
    explains="再",
)
IMMERSION = Frame(
    "immersion",
    cues="浸|放入|放进|沉入|投入|取出|拿出|捞出|没入",
    parts={"tank": "cuboid cube cylinder", "stone": f"{_SOLID} body"},
    attributes={
        "rise": Slot("水面变化的高度", "length", f"{_LEVEL} 上升|升高|下降|降低|增高|上涨 了? ~ #"),
        "level": Slot(
            "现在的水深",
            "length",
            f"{_LEVEL} 上升|升高|升 到|至|为 # ; 后|这时|此时|现在|时 ,? … {_LEVEL} 深|高|深度? 变? ~ #",
        ),
    },
    laws=(
        Formula(
            "level = tank.depth − rise", "现在的水深＝原来的水深－下降的高度", "取出|拿出|捞出"
        ),
        Formula("level = tank.depth + rise", "现在的水深＝原来的水深＋上升的高度"),
        Formula("stone.volume = tank.base_area × rise", "物体的体积＝底面积×水面变化的高度"),
    ),
    example=(
        "一个长方体水缸长6分米，宽5分米，放入一块石头后水面上升了0.2分米，石头的体积是多少？",
        6,
    ),
    explains="再",
)
COPIES = Frame(
    "copies",
    cues="这样|同样|做|制作|柱子|立柱",
    parts={"one": ""},
    attributes={
        "copies": Slot(
            "个数", "count", "# … 这样|同样|柱|圆|长方|正方 ; 做|制作|加工|生产|这样 … #"
        ),
        "area": Slot("总面积", "area", "#"),
        "volume": Slot("总体积", "volume", "#"),
    },
    laws=(
        Formula("area = one.area × copies", "总面积＝每个的面积×个数"),
        Formula("volume = one.volume × copies", "总体积＝每个的体积×个数"),
    ),
    example=("做10个棱长2分米的正方体纸盒，至少要用多少平方分米纸板？", 240),
)
OPENINGS = Frame(
    "openings",
    cues="门窗|扣除|除去|窗户|黑板",
    parts={"wall": "rectangle cuboid"},
    attributes={
        "openings": Slot("门窗的面积", "area", "门|窗|黑板|扣除|除去 … GIVEN ; GIVEN 的? 门|窗"),
        "area": Slot("要粉刷的面积", "area", "ASK ; 面积 ~ ASK"),
    },
    laws=(Formula("area = wall.area − openings", "要粉刷的面积＝总面积－门窗的面积"),),
    example=("一面墙长8米，宽3米，扣除窗户4平方米，要粉刷多少平方米？", 20),
    explains="扣除|除去|去掉|其中|一面墙",
)
TILES = Frame(
    "tiles",
    cues="砖|地板|草皮|铺",
    parts={"floor": "", "tile": "square rectangle region"},
    attributes={"count": Slot("块数", "块 片 张", "#")},
    laws=(Formula("count = floor.area ÷ tile.area", "块数＝总面积÷每块的面积"),),
    example=("一间教室长8米，宽6米，用边长4分米的方砖铺地，需要多少块？", 300),
)
LAPS = Frame(
    "laps",
    cues="跑|走|绕|围|滚|转|轮",
    parts={"track": f"{_FLAT} cylinder"},
    attributes={
        "laps": Slot("圈数", "圈 周 转", "#"),
        "distance": Slot(
            "总长", "length", f"ASK ; 跑|走|行|前进|行驶 了? # ; 桥|路 … 长 ~ # ; {OF_WIRE}"
        ),
        "area": Slot("压过的面积", AREA.unit, "压 …… # ; 面积 ~ ASK"),
    },
    laws=(
        Formula("distance = track.perimeter × laps", "总长＝周长×圈数"),
        Formula("area = track.side_area × laps", "压过的面积＝侧面积×圈数"),
    ),
    example=("一个长方形操场长60米，宽40米，沿着它跑3圈，一共跑了多少米？", 600),
    wary=WARY,
    explains="距|离",
)
USES = (RECAST, REBENT, IMMERSION, COPIES, OPENINGS, TILES, LAPS)
