"""Counting without counting twice: a queue, two groups that overlap, pairs, pigeonholes."""

from smart_lib.parsing.frames.frame import Formula, Frame, Slot

_ALL = "共|总 … # ; # … 排成|站成|排队|站队|一排|一队|一列|一行 ; 排|队|列|行|队伍 有 #"
_FROM_BOTH_ENDS = (
    "前|左|排头 …… 从后|从右|右起|排尾|倒数 ; 从后|从右|右起|排尾|倒数 …… 从前|从左|左起|排头"
)
QUEUE = Frame(
    "queue",
    cues=(
        "前面|前边|后面|后边|左边|右边|左面|右面|倒数第|左起|右起"
        " ; 从 前|后|左|右|排头|排尾 … 数|起"
    ),
    attributes={
        "ahead": Slot("前面的数量", "count", "前面|前边|左边|左面 … #", idle=True),
        "behind": Slot("后面的数量", "count", "后面|后边|右边|右面 … #", idle=True),
        "place": Slot(
            "从前数的位置",
            "count",
            "从 前|左|排头|前面|左边|前边 … 第 # ; 左起|正数|顺数|顺着数 … 第 #"
            " ; 从 前|左|排头|前面|左边 … 数|起 , … 第 # ; 排 在? 第 # ; 队伍 第 #",
            idle=True,
        ),
        "back_place": Slot(
            "从后数的位置",
            "count",
            "从 后|右|排尾|后面|右边|后边 … 第 # ; 右起|倒数|倒着数 … 排? 在? 第 #"
            " ; 从 后|右|排尾|后面|右边 … 数|起 , … 排? 在? 第 # ; 从 后|右 … 数 … 排 在? 第 #",
            idle=True,
        ),
        "everyone": Slot("总数", "count", f"{_ALL} ; # ; 这 一? 排|队|列|行 … ASK", idle=True),
    },
    laws=(
        Formula("place = ahead + 1", "从前数的位置＝前面的数量＋1"),
        Formula("back_place = behind + 1", "从后数的位置＝后面的数量＋1"),
        Formula("everyone = place + behind", "总数＝从前数的位置＋后面的数量", needs="place"),
        Formula(
            "everyone = ahead + back_place", "总数＝前面的数量＋从后数的位置", needs="back_place"
        ),
        Formula("everyone = ahead + 1 + behind", "总数＝前面的数量＋自己＋后面的数量"),
    ),
    example=("小朋友排成一队，从前数小禾排第6，从后数她排第8，这一队有多少人？", 13),
    wary="中间|之间|比|每|走|又|原来|现在|编号|最后|领头|第一|倍",
    unless="前|后 …… 左|右 ; 左|右 …… 前|后 ; 在|跟 … 前面|后面|左边|右边 $",
    signs="not negative",
    whole=True,
)

BETWEEN = Frame(
    "between two places",
    cues="第 …… 第 …… 之间|中间 … NUM … $$",
    attributes={
        "place": Slot("前一个位置", "count", "第 #"),
        "place2": Slot("后一个位置", "count"),
        "everyone": Slot("总数", "count", "GIVEN", idle=True),
        "between": Slot("中间的数量", "count", "之间|中间 … ASK"),
    },
    laws=(
        Formula(
            "between = everyone − place − place2", "中间的数量＝总数－两头的数量", _FROM_BOTH_ENDS
        ),
        Formula("between = place2 − place − 1", "中间的数量＝两个位置的差－1"),
    ),
    example=("同学们排成一队，从前数小禾排第4，小舟排第11，他们之间有几人？", 6),
    wary="间隔|每|比|共有",
    signs="not negative",
    wording="两|2 人",
)

_NONE = "都|均|也 不|没|未"
_BOTH = "都 !不|没|未"
OVERLAP = Frame(
    "overlapping groups",
    cues=f"两 … {_BOTH} ; AND … 都 不|没 …… AND … {_BOTH} ; 既 !不|没 … 又|也 ; 语数 … 都",
    attributes={
        "group": Slot("第一类的数量", "count", "GIVEN"),
        "group2": Slot("第二类的数量", "count"),
        "both": Slot(
            "两类都有的数量",
            "count",
            f"两 … {_BOTH} … # ; # … 两 … {_BOTH} ; AND … {_BOTH} … #"
            " ; 既 !不|没 … ,? 又|也 … # ; # … 既 !不|没 … 又|也",
        ),
        "either": Slot("至少有一类的数量", "count", "至少 … 一 … ASK"),
        "neither": Slot(
            "两类都没有的数量",
            "count",
            f"{_NONE} … # ; # … {_NONE} ; 既 不|没 … ,? 又|也 不|没 … #",
        ),
        "everyone": Slot("总数", "count", "GIVEN ; 共|全班 … #"),
    },
    laws=(
        Formula(
            "either = group + group2 − both",
            "至少有一类的＝两类的和－重复的",
            provided="either ≥ max(group, group2)",
        ),
        Formula("everyone = either + neither", "总数＝至少有一类的＋两类都没有的", needs="neither"),
        Formula("everyone = either", "每个至少属于一类"),
    ),
    example=("全班42人，会下棋的有25人，会画画的有20人，两样都不会的有5人，两样都会的有几人？", 8),
    wary="相差|只|但|比|三种|三项|三门|三科|最多|至多|最少|至少|倍",
    explains="每 … 至少|最少",
    signs="not negative",
    whole=True,
    wording="两|2 种|项|样|科|门|题|道|个小组|个组|个项目|个都|队|组|个兴趣 ; 至少 … 1|一",
    about="全班|某班|学生|同学|运动员|班",
)
_EACH_TWO = "每两|每2|两两|相互|互相|单循环|任意两"
PAIRINGS = Frame(
    "pairs",
    cues=f"{_EACH_TWO} …… 赛|握|通|照|合影|下|碰 ; 赛 …… {_EACH_TWO}",
    attributes={
        "members": Slot("参加的数量", "人 个 名 位 支 队 班 只 所", "#"),
        "others": Slot("每个的对手数", "个"),
        "meetings": Slot("一共的次数", "场 次 局 盘 张", "#"),
    },
    laws=(
        Formula("others = members − 1", "对手数＝总数－1"),
        Formula("meetings = members × others ÷ 2", "每次都被数了两遍，所以除以2"),
    ),
    example=("6支球队比赛，每两队赛一场，一共要赛多少场？", 15),
    wary=(
        "冠军|淘汰|双循环|主客|两场|两次|已|还|其中|组|赠|送|寄|信|卡|他|她|每人|每队|每个队"
        " ; 和|与 NUM"
    ),
    whole=True,
    wording="每|任意 两|2 ; 1 场|次|局|盘|张",
    about="球队|同学|小朋友|选手|运动员|班|队",
)
PIGEONHOLES = Frame(
    "pigeonholes",
    cues="总有|必有|一定有 … 至少 ; 至少 有? NUM … 同一 ; 至少 有? NUM …… 同一",
    attributes={
        "things": Slot(
            "物体数", "count", "GIVEN … 放|飞|分|装|住|坐|插 ; GIVEN …… 同一 个? 月|属相"
        ),
        "holes": Slot("抽屉数", "count", "进|入|到|给|回|在 了? GIVEN"),
        "fullest": Slot("至少数", "count", "至少 … ASK"),
    },
    laws=(
        Formula("holes = 12", "一年有12个月，属相也有12种", "同一 个? 月|属相"),
        Formula("fullest = ceil(things ÷ holes)", "至少数＝商＋1，没有余数时就是商"),
    ),
    example=("把14本书放进4个抽屉，总有一个抽屉里至少有几本书？", 4),
    wary="保证|才能",
    wording="有|同 1 个",
    about="抽屉|鸽笼|鸽舍|笔筒|盒子|盘子",
)
ARRAY = Frame(
    "square array",
    cues="方阵|正方形 …… 每边|每条边|每一边 ; 方阵",
    attributes={
        "side": Slot("每边的数量", "count", "每边|每条边|每一边 … #"),
        "rim": Slot(
            "最外层的数量",
            "count",
            "最外层|最外圈|最外一层|最外面一层 ~ # ; 最外层|最外圈|最外一层 的? 人数? 一共|共 … #"
            " ; 四周|4周|边上|周围 …… 共|至少|最少 … ASK ; 顶点|角 …… 共|至少|最少 … ASK",
        ),
        "everyone": Slot("总数", "count", "方阵|整个 … 共|有 … ASK"),
    },
    laws=(
        Formula("rim = (side − 1) × 4", "最外层的数量＝（每边的数量－1）×4"),
        Formula("everyone = side²", "总数＝每边的数量×每边的数量"),
    ),
    example=("同学们排成一个方阵，最外层每边有9人，最外层一共有多少人？", 32),
    wary="空心|中空|不|增加|减少|去掉|最多|两层|第",
    whole=True,
    wording="4|四 周 ; 4|四 个? 角|顶点 ; 角|顶点 … 1|一",
    about="方阵|花坛|操场|草坪",
)
COUNTING = (QUEUE, BETWEEN, OVERLAP, PAIRINGS, PIGEONHOLES, ARRAY)
