"""What stories do with a shape: cut it, copy it, border it, take a part of it."""

from itertools import combinations

from smart_lib.parsing.frames.frame import Formula, Frame, Slot
from smart_lib.parsing.frames.shapes.geometry import BY_RATE, CUT, FLAT, OF_WIRE, SOLID

_WAY = "路|道|草地|草坪|花边|绿化带"
_MORE = "表面积 … 增加|多 了? ~ #"
_INTO_SQUARE = "长方形 … 拼成 一个? 大? 正方形"


def _faces(part: str) -> str:
    pairs = combinations(("length", "width", "height"), 2)
    return ", ".join(f"{part}.{one} × {part}.{other}" for one, other in pairs)


CUTS = Frame(
    "cuts",
    cues=f"{CUT}|劈 成|开",
    parts={"bar": "cylinder bar cube cuboid"},
    attributes={
        "pieces": Slot("段数", "count", "成 … GIVEN", idle=True),
        "face": Slot("一个切面的面积", "area"),
        "gain": Slot("增加的表面积", "area", _MORE),
        "area": Slot("表面积之和", "area", "表面积 之和|的和|总和 ~ ASK"),
    },
    laws=(
        Formula("gain = bar.diameter × bar.height × 2", "增加的表面积＝直径×高×2", "沿 … 直径"),
        Formula(f"face = max({_faces('bar')})", "切面是最大的面", "最多|最大"),
        Formula(f"face = min({_faces('bar')})", "切面是最小的面", "最少|至少|最小"),
        Formula("face = bar.width × bar.height", "切面的面积＝宽×高", "根|横截"),
        Formula(
            "face = bar.base_area", "切面的面积＝底面积", "圆柱|圆木|圆钢|正方体|根|横截|方木|方钢"
        ),
        Formula("gain = face × (pieces − 1) × 2", "增加的表面积＝切面的面积×（段数－1）×2"),
        Formula("area = bar.area + gain", "表面积之和＝原来的表面积＋增加的表面积"),
    ),
    example=("把长2米的圆柱形木料锯成3段，表面积增加了12平方分米，原来的体积是多少立方分米？", 60),
    wary="沿 … 高 ; 每 段|块|个|节",
    unless="长方体 … 成 NUMERAL … 正方体",
    explains="相等|比原来|之和|截成|可能|切割|垂直 ; 比 原",
)
ROW = Frame(
    "row",
    cues="拼|合成|粘 … 长方形|长方体|正方形",
    parts={"one": "square rectangle cube cuboid"},
    attributes={
        "copies": Slot("个数", "count", "GIVEN …… 拼|合成|粘", idle=True),
        "face": Slot("重合的面", "area"),
        "edges": Slot("拼成的棱长总和", "length", "拼 …… 棱长总和 ~ #"),
        "perimeter": Slot("拼成的周长", "length", "拼 …… 周长 ~ #"),
        "area": Slot("拼成的面积", "area", "拼|合成|粘 …… <!正方体的|正方形的|表 面积|表面积 ~ #"),
        "loss": Slot("减少的表面积", "area", "表面积 …… 减少|少 了? ~ #"),
        "volume": Slot("拼成的体积", "volume", "拼|合成|粘 …… <!正方体的 体积 ~ #"),
    },
    laws=(
        Formula(
            "perimeter = one.side × root(copies) × 4",
            "周长＝大正方形的边长×4",
            "正方形 … 成 一个? 大? 正方形",
        ),
        Formula(
            "perimeter = one.side × (copies + 1) × 2", "周长＝（长＋宽）×2", provided="5 ≥ copies"
        ),
        Formula("perimeter = one.length × 4", "周长＝边长×4", _INTO_SQUARE),
        Formula(
            "perimeter = (one.length × copies + one.width) × 2",
            "周长＝（长＋宽）×2",
            provided="0 ≥ (one.length − one.width × 2) × (one.length − one.width × 2)",
        ),
        Formula(
            "edges = one.edge × (copies + 2) × 4",
            "棱长总和＝（长＋宽＋高）×4",
            provided="3 ≥ copies",
        ),
        Formula(f"face = min({_faces('one')})", "最小的面重合", "表面积 … 最大 ; 最少|至少 减少"),
        Formula(f"face = max({_faces('one')})", "最大的面重合", "表面积 … 最小 ; 最多 减少"),
        Formula("face = one.edge²", "重合的面＝棱长×棱长"),
        Formula("loss = face × (copies − 1) × 2", "每拼一次，少两个面", provided="3 ≥ copies"),
        Formula(
            "area = one.area × copies − loss", "表面积＝原来的表面积之和－减少的", "正方体|长方体"
        ),
        Formula("area = one.area × copies", "面积＝每个的面积×个数"),
        Formula("volume = one.volume × copies", "体积＝每个的体积×个数"),
    ),
    example=("把3个棱长2厘米的正方体拼成一个长方体，长方体的表面积是多少平方厘米？", 56),
    explains="拼|比|之和|相等|正方形|涂色",
)
PATH = Frame(
    "path",
    cues=f"周围|四周|外围|外面|外侧|沿|绕|边|一周 …… {_WAY}|加宽|扩宽|拓宽 ; 路 围|环绕",
    parts={"inner": "circle rectangle square"},
    attributes={
        "width": Slot(
            "路宽",
            "length",
            f"条|有|铺|修|建 … GIVEN 宽? 的? … {_WAY} ; 加宽|扩宽|拓宽 GIVEN"
            " ; 小路|路面|道 的? 宽 ~ GIVEN",
        ),
        "outer_radius": Slot("外圆半径", "length"),
        "outer_side": Slot("外面的边长", "length"),
        "outer_area": Slot("总面积", "area"),
        "area": Slot(
            "路的面积", "area", f"ASK ; {_WAY} 面? 的? 面积|占地面积 ~ # ; 面积 … 增加 了? #"
        ),
    },
    laws=(
        Formula("outer_radius = inner.radius + width", "外圆半径＝内圆半径＋路宽"),
        Formula("outer_side = inner.side + width × 2", "外面的边长＝里面的边长＋路宽×2"),
        Formula("outer_area = π × outer_radius²", "面积＝π×半径×半径", "圆形|半径|直径|圆"),
        Formula("outer_area = outer_side²", "面积＝边长×边长", "边长|正方形"),
        Formula(
            "outer_area = (inner.length + width × 2) × (inner.width + width × 2)",
            "总面积＝（长＋路宽×2）×（宽＋路宽×2）",
        ),
        Formula("area = outer_area − inner.area", "路的面积＝总面积－里面的面积"),
    ),
    example=("一个圆形花坛的半径是4米，在它周围修一条宽1米的小路，小路的面积是多少？", "28.26"),
    wary="内侧|中间|中央|里面|内部",
    explains="环形|比原来|圆环",
)
_REST = (
    "剩|余下|余料|其余|空地|边角料 … # ; 削去|削掉|凿去|锯掉 的|部分? … #"
    " ; 成 …… 剪去|剪掉|去掉 … #"
    " ; # 的? 空地"
)
LEFTOVER = Frame(
    "leftover",
    cues="剩|余下|余料|其余|空地|削去|削掉|凿去|锯掉|剪去|剪掉|去掉|中间|中央|边角料 ; 体积 … 减少",
    parts={"whole": f"{FLAT} {SOLID} region", "piece": f"{FLAT} {SOLID} region"},
    attributes={
        "area": Slot(
            "剩下的面积",
            "area",
            f"{_REST} ; 剩|余下 … 面积 ~ # ; 中间|中央 …… 其他|其余|水域|铺 …… ASK",
        ),
        "volume": Slot(
            "剩下的体积", "volume", f"{_REST} ; 剩|余下|削去 … 体积 ~ # ; 体积 比原来? 减少 了? #"
        ),
        "strip": Slot("剩下的一边", "length"),
        "perimeter": Slot("剩下的周长", "length", "剩|余下 … 周长 ~ ASK"),
    },
    laws=(
        Formula("area = whole.area − piece.area", "剩下的面积＝原来的面积－去掉的面积"),
        Formula("volume = whole.volume − piece.volume", "体积之差＝原来的体积－另一部分的体积"),
        Formula("strip = whole.length − piece.side", "剩下的一边＝长－边长", "最大 的? 正方形"),
        Formula("perimeter = (strip + piece.side) × 2", "周长＝（长＋宽）×2"),
    ),
    example=("从长8分米、宽5分米的木板上锯下一个最大的正方形，剩下的面积是多少平方分米？", 15),
    wary="表面积|四个角|4个角|四角|又|再从",
    explains=f"{CUT}|挖去|挖掉|截去|截下 ; 除 … 外",
)
_CHANGES = "GROW|SHRINK 了? GIVEN"
STRETCHED = Frame(
    "stretched",
    cues="长|底 … GROW|SHRINK …… 面积 …… 宽|高 … GROW|SHRINK …… 面积",
    parts={"shape": "rectangle parallelogram"},
    attributes={
        "longer": Slot("长变化的长度", "length", f"长|底 就|只? {_CHANGES}"),
        "wider": Slot("宽变化的长度", "length", f"宽|高 就|只? {_CHANGES}"),
        "strip": Slot("第一次变化的面积", "area", f"面积 … {_CHANGES}"),
        "strip2": Slot("第二次变化的面积", "area"),
    },
    laws=(
        Formula("strip = shape.width × longer", "变化的面积＝宽×长变化的长度"),
        Formula("strip2 = shape.length × wider", "变化的面积＝长×宽变化的长度"),
        Formula("strip = shape.height × longer", "变化的面积＝高×底变化的长度"),
        Formula("strip2 = shape.base × wider", "变化的面积＝底×高变化的长度"),
    ),
    example=(
        "长方形的长增加2米，面积就增加10平方米；宽增加3米，面积就增加24平方米。原来的面积是多少？",
        40,
    ),
)
OPENINGS = Frame(
    "openings",
    cues="门窗|扣除|除去|窗|黑板",
    parts={"wall": "rectangle cuboid"},
    attributes={
        "openings": Slot(
            "门窗的面积",
            "area",
            "门|窗|黑板|扣除|除去 … GIVEN ; 门|窗|黑板 , 面积 ~ GIVEN ; GIVEN 的? … 门|窗",
        ),
        "area": Slot("要粉刷的面积", "area", "ASK ; 面积 ~ ASK ; ASK 大|的? 面积"),
    },
    laws=(Formula("area = wall.area − openings", "要粉刷的面积＝总面积－门窗的面积"),),
    example=("一面墙长8米，宽3米，扣除窗户4平方米，要粉刷多少平方米？", 20),
    explains="扣除|除去|去掉|除了",
)


def _asked(kind: str) -> dict[str, Slot]:
    """An area and a volume that a question may ask for."""
    area = "ASK ; 面积|占地 ~ ASK ; ASK 大? 面积? 的? 铁皮|纸|布|玻璃"
    volume = "ASK ; 体积|容积 ~ ASK"
    return {
        "area": Slot(f"{kind}面积", "area", area),
        "volume": Slot(f"{kind}体积", "volume", volume),
    }


COPIES = Frame(
    "copies",
    cues="这样|同样|这种|这些|做|制作|生产|柱子|立柱|砖|地板|安装 ; NUM 圆柱|底面",
    parts={"one": ""},
    attributes={
        "copies": Slot(
            "个数",
            "count",
            "GIVEN 底面|直径|高 ; GIVEN … , 每"
            " ; GIVEN … 这样|同样|这种|柱|圆柱|圆形|长方|正方|砖|地板|长|边长"
            " ; 做|制作|加工|生产|这样|铺设 … GIVEN ; 砖 …… 需|要|用 … GIVEN",
        ),
        **_asked("总"),
        "edges": Slot("总长", "length", OF_WIRE),
        "base_area": Slot("总占地面积", "area", "柱子|立柱 … 占地 面积? ~ ASK"),
    },
    laws=(
        Formula("edges = one.edges × copies", "总长＝每个的棱长总和×个数"),
        Formula("edges = one.perimeter × copies", "总长＝每个的周长×个数"),
        Formula("area = one.area × copies", "总面积＝每个的面积×个数"),
        Formula("base_area = one.base_area × copies", "总占地面积＝每个的底面积×个数"),
        Formula("volume = one.volume × copies", "总体积＝每个的体积×个数"),
    ),
    example=("做10个棱长2分米的正方体纸盒，至少要用多少平方分米纸板？", 240),
    wary="台阶",
    unless=f"同样多|{BY_RATE} ; 平均 … ASK ; 每 … 面积|占地 ~ ASK",
    explains="剪 NUM",
)
TWICE = Frame(
    "twice",
    cues="两面|双面|一对|一副 ; 正 、? 反 两? 面",
    parts={"one": ""},
    attributes={"area": _asked("总")["area"]},
    laws=(Formula("area = one.area × 2", "总面积＝一个的面积×2"),),
    example=("一块长方形木牌长5分米，宽3分米，两面都刷漆，刷漆的面积是多少平方分米？", 30),
    unless="上下|上、下|左右|前后|靠|墙|每块|每个|一个面",
    wording="两 面",
)
HALVED = Frame(
    "halved",
    cues="正方形 …… 分|剪|折|裁 成 两个|NUM … 长方形 ; 正方形 …… 对折",
    parts={"whole": "square"},
    attributes={
        "perimeter": Slot("长方形的周长", "length", "长方形 的? 周长 ~ #"),
        "area": Slot("长方形的面积", "area", "长方形 的? 面积 ~ #"),
    },
    laws=(
        Formula(
            "perimeter = (whole.side + whole.side ÷ 2) × 2", "周长＝（长＋宽）×2，宽是边长的一半"
        ),
        Formula("area = whole.area ÷ 2", "面积＝正方形的面积÷2"),
    ),
    example=("把边长6厘米的正方形分成两个相同的长方形，每个长方形的周长是多少厘米？", 18),
    unless="再|两次|周长和|之和|比|大小不",
    wording="成 两|2 个",
)
PORTION = Frame(
    "portion",
    cues="平均分|其中|留出 ; 的|装了 NUM",
    parts={"whole": f"{FLAT} {SOLID}"},
    attributes={
        "share": Slot("分率", "share", "其中|面积|地|容积|体积|它|用|留出|装了 的? GIVEN"),
        "shares": Slot("份数", "count", "平均 分成|分为 GIVEN"),
        **_asked("这部分的"),
    },
    laws=(
        Formula("area = whole.area ÷ shares", "每份的面积＝总面积÷份数", needs="shares"),
        Formula("area = whole.area × share", "部分的面积＝总面积×分率"),
        Formula("volume = whole.volume × share", "部分的体积＝总体积×分率"),
    ),
    example=("一块长方形菜地长20米，宽9米，其中2/3种白菜，白菜地有多少平方米？", 120),
    wary="其余|其他|其它|表面积|倒出|用去|占",
    explains="平均分成",
)
SCALED = Frame(
    "scaled",
    cues="比例尺|放大|缩小",
    parts={"drawn": FLAT},
    attributes={
        "scale": Slot("比例尺", "ratio share", "# 的? 比例尺"),
        "ratio": Slot("放大或缩小的比", "ratio", "按|按照 # 的比|的比例? 放大|缩小|扩大"),
        "area": Slot(
            "换算后的面积", "area", "实际 … ASK ; 后|得到 … ,? … 面积 ~ ASK", explicit=True
        ),
    },
    laws=(
        Formula("area = drawn.area × ratio²", "面积＝原来的面积×比×比", needs="ratio"),
        Formula("area = drawn.area ÷ scale ÷ scale", "实际面积＝图上面积÷比例尺÷比例尺", "实际"),
    ),
    example=("在比例尺是1:200的图上，一个长方形长4厘米，宽3厘米，实际面积是多少平方米？", 48),
    explains="图中|比",
)
USES = (CUTS, ROW, PATH, LEFTOVER, STRETCHED, OPENINGS, COPIES, TWICE, HALVED, PORTION, SCALED)
