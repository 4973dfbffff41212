"""Things and the gaps between them: posts, saw cuts, storeys, the strokes of a clock."""

from smart_lib.parsing.frames.frame import Formula, Frame, Slot
from smart_lib.parsing.frames.shapes.geometry import FLAT

_APART = "每隔|间隔|间距|相隔|株距|棵距"
_SPACING = Slot(
    "间距",
    "length",
    f"{_APART}|隔 的距离? ~ # ; 每两|相邻|每2 … 距离|路程|相距|间隔 ~ # ; 两棵|两根 … 间的距离 ~ #"
    " ; 每 # 种|栽|插|放|摆|装",
)
_POSTS = Slot("总数", "count", "#")
_NO_POST = (
    "每|相邻 的? 两|2 ; 4|四 周 ; 4|四 个? 角|顶点 ; 两|2 座|栋|幢|头|端"
    " ; 种|栽|插|放|摆|装|坐|挂|立|有|做 上? 1|一"
)
_LOOP = "圆|环|周长|周围|四周|4周|一周|一圈|池塘|湖|项链|手链|围成"
_NEITHER_END = (
    "两端|两头|首尾|起点和终点 都|均? 不|没 ; 两座|两栋|两幢|两棵大树|两楼|它们 … 之间"
    " ; 楼|馆|树 相距 …… 之间|间的"
)
_ONE_END = "一端|一头 不 ; 只 在|有|栽|种? 一端|一头"
_TWO_SIDES = "两旁|两侧|两边"
_POSTS_WARY = (
    f"{_TWO_SIDES}|中间|每边|每行|每排|一行,|不需|不必|不用|移动|拔|再在|再每|又|重新|重种|比|还"
    "|多种|少种|剩|锯|剪"
    "|记号|速度|第|方形|三角形|边形 ; 之间|之问 再|又|等距离? 种|栽|插|放|摆|装|补 ; 每 NUM|人 一行"
)


def _rows(n: str) -> tuple[Formula, ...]:
    """The laws of one row of posts. A row that is planted afresh is told twice."""
    return (
        Formula(f"length = spacing{n} × gaps{n}", "总长＝间距×间隔数"),
        Formula(f"row{n} = gaps{n}", "封闭路线：棵数＝间隔数", _LOOP),
        Formula(f"row{n} = gaps{n} − 1", "两端都不栽：棵数＝间隔数－1", _NEITHER_END),
        Formula(f"row{n} = gaps{n}", "只栽一端：棵数＝间隔数", _ONE_END),
        Formula(f"row{n} = gaps{n} + 1", "两端都栽：棵数＝间隔数＋1"),
        Formula(f"count{n} = row{n} × 2", "总数＝一侧的数量×2", _TWO_SIDES),
        Formula(f"count{n} = row{n}", "只有一行"),
    )


POSTS = Frame(
    "posts",
    cues=f"{_APART} ; 每两|相邻 … 距离|路程|相距 ; 从头到尾|两端都",
    attributes={
        "length": Slot("总长", "length", "# ; 长|全长|周长 ~ # ; # 长 ; ASK 远"),
        "spacing": _SPACING,
        "gaps": Slot("间隔数", "个 段", "# 间隔 ; 分|分成 #"),
        "row": Slot("一侧的数量", "count"),
        "count": _POSTS,
        "spacing2": Slot("现在的间距", "length"),
        "gaps2": Slot("现在的间隔数", "个"),
        "row2": Slot("现在一侧的数量", "count"),
        "count2": Slot("现在的总数", "count"),
    },
    laws=(*_rows(""), *_rows("2")),
    example=("在长90米的小路两旁每隔6米栽一棵树，两端都栽，一共要栽多少棵？", 32),
    wary=f"宽|半径|直径|边长|纵队|两路|两排|两行|{_POSTS_WARY} ; {_TWO_SIDES} 都|各 … NUM",
    explains="第一 … 最后 ; 方形 …… 周长",
    whole=True,
    unless="发车|停靠|班车",
    wording=_NO_POST,
    about=(
        "小路|公路|马路|道路|大道|街道|跑道|走廊|河堤|河岸|花坛|池塘|水池|操场|项链|队伍|路|街|湖"
    ),
)
POSTS_ROUND = Frame(
    "posts round a shape",
    cues=_APART,
    parts={"shape": FLAT},
    attributes={"spacing": _SPACING, "count": _POSTS},
    laws=(Formula("count = shape.perimeter ÷ spacing", "封闭路线：棵数＝周长÷间距"),),
    example=("一个正方形花坛边长9米，沿四周每隔3米摆一盆花，一共要摆多少盆？", 12),
    wary="中间|之间|墙|每边|一边|不",
    whole=True,
    wording=_NO_POST,
)

_TIME = Slot("时间", "time", "#")
_SAW = "锯|剪|截|切|据"
SAWING = Frame(
    "sawing",
    cues=f"锯 ; {_SAW} 了? NUM $ ; {_SAW} …… 每次|一次",
    attributes={
        "pieces": Slot("段数", "段 节 截", "#"),
        "cuts": Slot("锯的次数", "次 刀", "#"),
        "each": Slot(
            "锯一次的时间",
            "time",
            f"每 … # ; {_SAW} 下|断|开? 一次|一段|一处|1次 … # ; 锯断 … #",
        ),
        "time": _TIME,
        "pieces2": Slot("后来的段数", "段"),
        "cuts2": Slot("后来锯的次数", "次"),
        "time2": Slot("后来的时间", "time"),
        "piece": Slot(
            "每段的长度", "length", "每段|每小段|每一段 … # ; # 长? 的? 一段|小|短 ; 成 GIVEN"
        ),
        "length": Slot("全长", "length", "#", idle=True),
    },
    laws=(
        Formula("cuts = pieces − 1", "锯的次数＝段数－1"),
        Formula("time = each × cuts", "时间＝锯一次的时间×次数"),
        Formula("cuts2 = pieces2 − 1", "锯的次数＝段数－1"),
        Formula("time2 = each × cuts2", "时间＝锯一次的时间×次数"),
        Formula("length = piece × pieces", "全长＝每段的长度×段数"),
    ),
    example=("把一根木料锯成3段用了8分钟，照这样，锯成7段要用多少分钟？", 24),
    wary="剩|余|休息|对折|比|损|还|又|再|去|掉|第 ; 的 ASK",
    whole=True,
    wording=f"{_SAW}|每 下|断|开? 1|一 次|段|处 ; 1 根",
    about="木头|木料|木条|木棒|圆木|钢管|钢筋|钢材|铁丝|电线|绳子",
)
_CLIMB = "time 级 个 阶 步"
_FLOOR = "楼|层"
STAIRS = Frame(
    "stairs",
    cues="台阶|楼梯|爬楼 ; 到 第? NUM|二|三|四|五|六|七|八|九|十 楼 ; 从 NUM … 层|楼",
    attributes={
        "start": Slot("起点的楼层", "层 bare", f"从 第? # {_FLOOR}?"),
        "floor": Slot("到达的楼层", "层 bare", f"到|住|住在|在|上|去|至 了? 第? # ; # {_FLOOR}"),
        "flights": Slot("走的层数", "层"),
        "each": Slot(
            "每层的数量", _CLIMB, "每 !天|次 … # ; 相邻两层 … # ; 上|爬|走 一层 … #", of="climb"
        ),
        "climb": Slot("一共的数量", _CLIMB, "#", of="climb"),
        "start2": Slot("后来起点的楼层", "层"),
        "floor2": Slot("后来到达的楼层", "层"),
        "flights2": Slot("后来走的层数", "层"),
        "climb2": Slot("后来的数量", _CLIMB, of="climb"),
    },
    laws=(
        Formula("flights = floor − start", "走的层数＝到达的楼层－起点的楼层", needs="start"),
        Formula("flights = floor − 1", "走的层数＝楼层－1"),
        Formula("flights2 = floor2 − start2", "走的层数＝到达的楼层－起点的楼层", needs="start2"),
        Formula(
            "flights2 = floor2 − floor",
            "还要走的层数＝两个楼层的差",
            "到 第? NUMERAL …… 到 第? NUMERAL …… 还",
        ),
        Formula("flights2 = floor2 − 1", "走的层数＝楼层－1"),
        Formula("climb = each × flights", "总数＝每层的数量×层数"),
        Formula("climb2 = each × flights2", "总数＝每层的数量×层数"),
    ),
    example=("小禾从1楼走到3楼用了40秒，照这样，她从1楼走到7楼要用多少秒？", 120),
    wary="还|比|往返|来回|上下|地下|休息|再|又",
    unless="住|住在|去 … NUMERAL …… 从 …… 到 第? NUMERAL"
    " ; 住|住在 第? NUMERAL …… 住|住在|到 第? NUMERAL …… NUM …… ASK",
    wording="每|相邻 上|爬|走? 两|2|1|一 层|个 ; 上|爬|走 1|一 层 ; 幢|栋 NUMERAL 层",
)
BELLS = Frame(
    "bells",
    cues="敲",
    attributes={
        "strokes": Slot("敲的下数", "下", "#"),
        "time": _TIME,
        "gap": Slot("每个间隔的时间", "time", "间隔|隔 ~ #"),
        "gaps": Slot("间隔数", "个"),
        "gaps2": Slot("后来的间隔数", "个"),
        "strokes2": Slot("后来敲的下数", "下"),
        "time2": Slot("后来的时间", "time"),
    },
    laws=(
        Formula("gaps = strokes − 1", "间隔数＝敲的下数－1"),
        Formula("time = gap × gaps", "时间＝每个间隔的时间×间隔数"),
        Formula("gaps2 = strokes2 − 1", "间隔数＝敲的下数－1"),
        Formula("time2 = gap × gaps2", "时间＝每个间隔的时间×间隔数"),
    ),
    example=("大钟4时敲4下，9秒敲完，8时敲8下，几秒敲完？", 21),
    wary="延|持续|每分",
    wording="NUMERAL 时|点",
    about="大钟|时钟|挂钟|钟",
)
PILE = Frame(
    "pile",
    cues="最上|顶层|上层 …… 最下|底层|下层 ; 最下|底层|下层 …… 最上|顶层|上层",
    attributes={
        "top": Slot("顶层的根数", "根", "最上|顶层|上层 … #"),
        "bottom": Slot("底层的根数", "根", "最下|底层|下层 … #"),
        "layers": Slot("层数", "层", "#"),
        "both": Slot("顶层与底层的和", "根"),
        "logs": Slot("总根数", "根", "#"),
    },
    laws=(
        Formula(
            "layers = bottom − top + 1", "层数＝底层的根数－顶层的根数＋1", "每|相邻 …… 1|一 根"
        ),
        Formula("both = top + bottom", "顶层与底层的和＝顶层的根数＋底层的根数"),
        Formula("logs = both × layers ÷ 2", "总根数＝（顶层的根数＋底层的根数）×层数÷2"),
    ),
    example=("一堆圆木，最上层有3根，最下层有8根，每相邻两层相差1根，这堆圆木共有多少根？", 33),
    whole=True,
    wording="差|多|少|增加|减少 1|一 根 ; 相邻 的? 两|2 层 ; 每 两|2 层",
    about="圆木|钢管|木头|木材|水泥管",
)
_MACHINES = "洒水车|收割机|压路机|播种机|插秧机|清扫车|扫地车|割草机|拖拉机"
SWATH = Frame(
    "swath",
    cues=f"{_MACHINES} …… 宽|割幅 ; 宽 …… {_MACHINES}",
    attributes={
        "width": Slot("作业宽度|宽|宽度|割幅", "length", "# 宽"),
        "distance": Slot("前进的路程", "length", "前进|行驶|行了|走了 了? #"),
        "area": Slot("作业面积", "area", "# ; ASK 大 ; 面积 ~ ASK"),
    },
    laws=(Formula("area = width × distance", "作业面积＝作业宽度×前进的路程"),),
    example=("洒水车每分钟行150米，洒水的宽度是6米，4分钟能洒多少平方米的路面？", 3600),
    unless="直径|半径|周长|长方形|梯形|往返|来回",
    about=_MACHINES,
)
INTERVALS = (POSTS, SAWING, STAIRS, BELLS, PILE, SWATH)
