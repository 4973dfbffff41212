"""How many times one thing goes into a shape, or round it: tiles, pieces, wire, laps."""

from smart_lib.parsing.frames.frame import Formula, Frame, Slot
from smart_lib.parsing.frames.shapes.geometry import BY_RATE, CUT, FLAT, OF_WIRE, SOLID, WARY, WIRE

_LAPS = Slot("圈数", "圈 周 转", "#")

TILES = Frame(
    "tiles",
    cues="砖|地板|草皮|铺",
    parts={"floor": "", "tile": f"{FLAT} region"},
    attributes={"count": Slot("块数", "块 片 张", "ASK ; ASK 这样|这种? 的? 方砖|地砖|砖")},
    laws=(
        Formula("count = floor.area ÷ tile.area", "块数＝总面积÷每块的面积", provided="count ≥ 1"),
    ),
    example=("一间教室长8米，宽6米，用边长4分米的方砖铺地，需要多少块？", 300),
    unless=f"每行|{BY_RATE}",
)
_HOW_MANY = {"count": Slot("个数", "count", "ASK")}


def _fitting(*sizes: str, piece: str) -> str:
    return "count = " + " × ".join(f"floor(whole.{size} ÷ piece.{piece})" for size in sizes)


_EACH_WAY = "个数＝各边能分出的个数相乘"
PIECES = Frame(
    "pieces",
    cues=f"{CUT}|摆|画|放|装|做成",
    parts={"whole": "rectangle square cuboid cube", "piece": "square circle cube"},
    attributes=_HOW_MANY,
    laws=(
        Formula(_fitting("length", "width", "height", piece="edge"), _EACH_WAY),
        Formula(_fitting("edge", "edge", "edge", piece="edge"), _EACH_WAY),
        Formula(_fitting("length", "width", piece="side"), _EACH_WAY, "宽 …… 边长 ; 边长 …… 宽"),
        Formula(_fitting("length", "width", piece="diameter"), _EACH_WAY, "宽"),
        Formula(_fitting("side", "side", piece="diameter"), _EACH_WAY),
        Formula(_fitting("side", "side", piece="side"), _EACH_WAY, "边长 …… 边长"),
    ),
    example=("把长9厘米、宽6厘米、高5厘米的木块锯成棱长2厘米的正方体，最多能锯多少个？", 24),
    wary="涂|染|盒子|木盒|砖",
    explains="截成",
)
SHARED_OUT = Frame(
    "shared out",
    cues="剪|裁|做|瓶|杯|熔|铸",
    parts={
        "whole": "rectangle square cuboid cube cylinder",
        "piece": f"triangle rectangle region body {SOLID}",
    },
    attributes=_HOW_MANY,
    laws=(
        Formula(
            "count = whole.volume ÷ piece.volume",
            "个数＝总体积÷每个的体积",
            "瓶|杯|熔|铸",
            provided="count ≥ 1",
        ),
        Formula(
            "count = whole.area ÷ piece.area",
            "个数＝总面积÷每个的面积",
            "剪|裁|布|纸",
            provided="count ≥ 1",
        ),
    ),
    example=("一个长方体油箱长4分米，宽3分米，高2分米，油装进容积2升的瓶子，能装多少瓶？", 12),
)
WIRE_LEFT = Frame(
    "wire",
    cues=f"{WIRE} …… 剩|余|接头|接口|多出|多下|还多|用去 ; 接头|接口 …… {WIRE}",
    parts={"shape": f"{FLAT} cylinder cuboid cube"},
    attributes={
        "length": Slot("全长", "length", OF_WIRE),
        "laps": _LAPS,
        "spare": Slot(
            "多出的长度",
            "length",
            "剩 # 的? 铁丝 ; 还? 剩|余|多出|多下|多 下|了? # ; 接头|接口 … #"
            " ; 用去 了? GIVEN , 剩下",
        ),
    },
    laws=(
        Formula("length = shape.perimeter × laps + spare", "全长＝周长×圈数＋多出的", needs="laps"),
        Formula("length = shape.edges + spare", "全长＝棱长总和＋多出的"),
        Formula("length = shape.perimeter + spare", "全长＝周长＋多出的"),
    ),
    example=("用一根50厘米长的铁丝围一个边长11厘米的正方形，还剩多少厘米？", 6),
    explains="剪|多用|剩|还多",
)
HAND = Frame(
    "hand",
    cues="分针|时针|秒针",
    parts={"dial": "circle"},
    attributes={
        "minutes": Slot("经过的时间", "分钟 time", "GIVEN"),
        "turns": Slot("圈数", "圈 周", "GIVEN"),
        "distance": Slot("针尖走的路程", "length", "尖|端|走 …… ASK"),
        "area": Slot("扫过的面积", "area", "扫过 … ASK"),
    },
    laws=(
        Formula("turns = minutes ÷ 720", "时针720分钟转一圈", "时针"),
        Formula("turns = minutes ÷ 60", "分针60分钟转一圈", "分针"),
        Formula("distance = dial.perimeter × turns", "路程＝周长×圈数"),
        Formula("area = dial.area × turns", "扫过的面积＝圆的面积×圈数"),
    ),
    example=("一只钟的分针长10厘米，经过30分钟，针尖走了多少厘米？", "31.4"),
    explains="转",
)
LAPS = Frame(
    "laps",
    cues="跑|走|绕|围|滚|转|轮",
    parts={"track": f"{FLAT} cylinder"},
    attributes={
        "laps": _LAPS,
        "distance": Slot(
            "总长",
            "length",
            f"# ; 桥|路|路程 全? 长? ~ # ; 长|长度 ~ # 的 … 桥|路|街 ; ASK 远|长 ; {OF_WIRE}",
        ),
        "area": Slot("压过的面积", "area", "压 … # ; 面积 ~ ASK"),
    },
    laws=(
        Formula("distance = track.perimeter × laps", "总长＝周长×圈数"),
        Formula("area = track.side_area × laps", "压过的面积＝侧面积×圈数"),
    ),
    example=("一个长方形操场长60米，宽40米，沿着它跑3圈，一共跑了多少米？", 600),
    wary=f"{WARY} ; 余|多出|接头 处? !忽略|不计|处",
    explains="离|相距",
    unless="一圈|一周 ~ 前进? ASK",
)
WHEEL = Frame(
    "wheel",
    cues="绕|沿 …… 轮 … 转|滚",
    parts={"track": FLAT, "wheel": "circle"},
    attributes={"turns": _LAPS},
    laws=(
        Formula(
            "turns = track.perimeter ÷ wheel.perimeter",
            "圈数＝一周的长÷车轮的周长",
            provided="turns ≥ 1",
        ),
    ),
    example=("圆形花坛的直径是12米，车轮的直径是60厘米，绕花坛一周，车轮要转多少圈？", 20),
)
FITTING = (TILES, PIECES, SHARED_OUT, WIRE_LEFT, HAND, LAPS, WHEEL)
