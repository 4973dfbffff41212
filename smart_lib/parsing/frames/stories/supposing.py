"""Problems that yield to supposing (假设法): two kinds in a cage, and a surplus or a shortfall."""

from smart_lib.parsing.frames.frame import Formula, Frame, Slot

_LEGS = "腿|脚|足|轮子|车轮"


def _supposed(total: str, unit: str, of: str = "") -> dict[str, Slot]:
    """What a pupil works out on supposing that all are of one kind."""
    names = {"supposed": f"假设的{total}", "gap": f"相差的{total}", "step": f"每个相差的{total}"}
    return {attribute: Slot(name, unit, of=of) for attribute, name in names.items()}


def _supposing(kind: str, each: str, gap: str, step: str, other: str) -> tuple[Formula, ...]:
    """Suppose that all are of one `kind`. The gap that this leaves tells how many are not."""
    return (
        Formula(
            f"supposed = heads × {each}",
            f"假设全是{kind}",
            english="suppose that all are of one kind",
        ),
        Formula(
            f"gap = {gap}", "与实际相比，求相差多少", english="the difference from the true total"
        ),
        Formula(f"step = {step}", "换一个，相差多少", english="the difference that one swap makes"),
        Formula(
            f"{other} = gap ÷ step",
            "要换的个数＝一共相差的÷每个相差的",
            english="number to swap = total difference ÷ difference for one",
        ),
    )


def _kind(names: str) -> Slot:
    patterns = f"{names} 的? 只数|数量? ~ ASK ; ASK {names}"
    return Slot(f"{names.partition('|')[0]}的数量", "count", patterns, of="kind")


def _cage(
    name: str, few: tuple[str, int], many: tuple[str, int], example: tuple[str, int]
) -> Frame:
    """Two kinds whose legs or wheels everybody knows."""
    (light, less), (heavy, more) = few, many
    one, other = (names.partition("|")[0] for names in (light, heavy))
    legs = "轮子数" if "车" in one else "脚数"
    return Frame(
        name,
        cues=f"{light} … {heavy} ; {heavy} … {light}",
        attributes={
            "heads": Slot("总数量", "count", "GIVEN 头 ; 头 … GIVEN ; 共|有|了|停着 GIVEN"),
            "legs": Slot(legs, "count", f"共|有? GIVEN {_LEGS} ; {_LEGS} 数? 共? ~ GIVEN"),
            **_supposed(legs, "个" if "车" in one else "只"),
            "light": _kind(light),
            "heavy": _kind(heavy),
            "excess": Slot(
                "多的数量", "count", f"{light} 比 {heavy} 多 GIVEN ; {heavy} 比 {light} 少 GIVEN"
            ),
            "lack": Slot(
                "少的数量", "count", f"{light} 比 {heavy} 少 GIVEN ; {heavy} 比 {light} 多 GIVEN"
            ),
        },
        laws=(
            *_supposing(one, str(less), "legs − supposed", f"{more} − {less}", "heavy"),
            Formula(
                "light = heads − heavy",
                f"{one}的数量＝总数量－{other}的数量",
                english="one kind = all − the other kind",
            ),
            Formula(
                "excess = light − heavy",
                "相差的数量＝多的－少的",
                english="difference = more − fewer",
            ),
            Formula(
                "lack = heavy − light",
                "相差的数量＝多的－少的",
                english="difference = more − fewer",
            ),
        ),
        example=example,
        about=f"{light} … {heavy} ; {heavy} … {light}",
        wary=f"比|换|倍 ; NUM {_LEGS} $$",
        whole=True,
        wording=f"每 … NUMERAL 条|只|个 {_LEGS} ; NUMERAL 轮",
    )


_CARS = "汽车|小汽车|轿车|小轿车|四轮车"
_BIKES = "自行车|两轮摩托车|两轮车"
# fmt: off
CAGES = (
    _cage("hens and rabbits", ("鸡|鸭|鹤|鹅", 2), ("兔|兔子|龟|乌龟|狗|羊", 4),
          ("笼里有鸡和兔共12只，一共有34条腿，兔有多少只？", 5)),
    _cage("bicycles and tricycles", (_BIKES, 2), ("三轮车|三轮摩托车", 3),
          ("院里停着三轮车和自行车共9辆，共有22个轮子，自行车有几辆？", 5)),
    _cage("bicycles and cars", (f"{_BIKES}|摩托车", 2), (_CARS, 4),
          ("停车场有汽车和自行车共10辆，共有32个轮子，汽车有几辆？", 6)),
    _cage("tricycles and cars", ("三轮车|三轮摩托车", 3), (_CARS, 4),
          ("停车场有三轮车和汽车共8辆，共有29个轮子，三轮车有几辆？", 3)),
)
# fmt: on
SIZES = Frame(
    "large and small",
    cues="大 …… 小 …… 大|小 … NUM … $$ ; 大 …… 小 …… NUM 大|小 … $$",
    attributes={
        "heads": Slot("总数量", "count", "GIVEN", of="holders"),
        "load": Slot("总量", "count mass", "GIVEN", of="held"),
        "large_each": Slot("大的容量", "count mass", "大 … 坐|乘|装|住|载|运 GIVEN", of="held"),
        "small_each": Slot("小的容量", "count mass", "小 … 坐|乘|装|住|载|运 GIVEN", of="held"),
        **_supposed("总量", "count mass", of="held"),
        "large": Slot("大的数量", "count", "大 … ASK ; ASK 大", of="holders"),
        "small": Slot("小的数量", "count", "小 … ASK ; ASK 小", of="holders"),
    },
    laws=(
        *_supposing("小的", "small_each", "load − supposed", "large_each − small_each", "large"),
        Formula(
            "small = heads − large",
            "小的数量＝总数量－大的数量",
            english="small ones = all − large ones",
        ),
    ),
    example=("34人去划船，租了7条船正好坐满，大船每条坐6人，小船每条坐4人，小船有几条？", 4),
    wary="比|剩|还|至少|最少|如果|若",
    whole=True,
    about="船|车|房间|箱|盒",
)
_NAMED = ("@ 每 … NUM", "每 个|只|条|本|支|辆|张|名|盒|千克 @ … NUM")
_ASKED = ("@ … ASK $$", "ASK @ $$")
_HELD = "count mass money"
NAMED_KINDS = Frame(
    "two named kinds",
    cues="共 …… 每 … NUM …… 每 … NUM ; 每 … NUM …… 每 … NUM …… 共 … NUM …… NUM",
    attributes={
        "heads": Slot(
            "总数量", "count", "AND … 共 GIVEN ; 两种 … GIVEN ; GIVEN 同学|学生", of="holders"
        ),
        "load": Slot("总量", _HELD, "GIVEN", of="held"),
        "each": Slot("第一种每份的量", _HELD, "每 … GIVEN", of="held"),
        "each2": Slot("第二种每份的量", _HELD, of="held"),
        "first": Slot(
            "第一种的数量",
            "count",
            " ; ".join(f"{named} …… 每 …… {asked}" for named in _NAMED for asked in _ASKED),
            of="holders",
        ),
        "second": Slot(
            "第二种的数量",
            "count",
            " ; ".join(f"每 … NUM …… {named} …… {asked}" for named in _NAMED for asked in _ASKED),
            of="holders",
        ),
    },
    laws=(
        Formula("load = each × first + each2 × second", "总量＝两种的量的和"),
        Formula(
            "second = heads − first",
            "第二种的数量＝总数量－第一种的数量",
            english="second kind = all − first kind",
        ),
    ),
    example=("买钢笔和毛笔共9支，花了57元，钢笔每支8元，毛笔每支5元，买了几支毛笔？", 5),
    wary="比|剩|还|至少|最少|最多|如果|若|找|倍|配|多 !少",
    whole=True,
    wording="两|2 种",
)
COINS = Frame(
    "coins",
    cues="NUM 的|一张|一枚? AND NUM 的|一张|一枚? 的? 两种? 硬币|人民币|纸币|邮票|钱币",
    attributes={
        "value": Slot("一种面值", "money", "GIVEN 的? 和|与|、 NUM ; NUM 的? 和|与|、 GIVEN"),
        "value2": Slot("另一种面值", "money"),
        "asked": Slot(
            "所求的面值", "money", "GIVEN 的? 硬币|人民币|纸币|邮票? ~ NUM $$ ; NUM GIVEN … $$"
        ),
        "other": Slot("其余的面值", "money"),
        "heads": Slot("总数量", "count", "GIVEN"),
        "worth": Slot("总钱数", "money", "GIVEN"),
        "others": Slot("另一种的数量", "count"),
        "coins": Slot("所求的数量", "count", "ASK"),
    },
    laws=(
        Formula("other = value + value2 − asked", "两种面值中的另一种"),
        Formula("worth = asked × coins + other × others", "总钱数＝两种的钱数的和"),
        Formula(
            "others = heads − coins",
            "另一种的数量＝总数量－这一种的数量",
            english="the other kind = all − this kind",
        ),
    ),
    example=("有2元和5元的人民币共10张，一共32元，5元的有几张？", 4),
    wary="比|倍",
    whole=True,
    wording="两|2 种",
    about="硬币|人民币|纸币|邮票|钱币",
)
_RIGHT = "答对|做对|猜对|对|算对"
_WRONG = "答错|做错|错|不答|不做|损坏|打破|打碎|破损|损|碰坏|丢失"
_WORTH = "money 分"
PENALTIES = Frame(
    "rewards and penalties",
    cues=f"{_WRONG} …… 扣|赔",
    attributes={
        "heads": Slot("总数量", "count", "GIVEN ; GIVEN 题|选择题|判断题"),
        "reward": Slot(
            "对一个得的数",
            _WORTH,
            f"{_RIGHT} … GIVEN ; 每|一个|一只|一块|一台|一件 … 运费|得 ~ GIVEN",
        ),
        "penalty": Slot("错一个扣的数", _WORTH, "倒? 扣|赔|赔偿 … GIVEN"),
        "score": Slot(
            "实际的得数",
            _WORTH,
            "得|考|拿到|得到|获得|成绩|付给|运费 … GIVEN ; 共|结果|实际 … 得 … GIVEN",
        ),
        **_supposed("得数", _WORTH),
        "wrong": Slot("错的数量", "count", f"{_WRONG} … ASK"),
        "right": Slot("对的数量", "count", f"{_RIGHT} … ASK"),
    },
    laws=(
        *_supposing("对的", "reward", "supposed − score", "reward + penalty", "wrong"),
        Formula(
            "right = heads − wrong",
            "对的数量＝总数量－错的数量",
            english="right ones = all − wrong ones",
        ),
    ),
    example=("竞赛共12道题，答对一题得5分，答错一题扣2分，小禾得了39分，她答对了几道题？", 9),
    wary="比|至少|不低于|不少于|超过|基础|倍",
    whole=True,
    wording=f"{_RIGHT}|{_WRONG}|运 1|一",
)

_OVER = "多|剩|余|剩下|剩余|多出|余下|多余|还有 了? #"
_SHORT = "少|缺|差|缺少|还需|还要 了? #"
_EXACT = "正好|刚好|恰好 … 完"


def _left(name: str, patterns: str) -> Slot:
    return Slot(name, "count", patterns.replace("#", "GIVEN"), of="things")


SURPLUS = Frame(
    "surplus and shortfall",
    cues="每 … NUM …… 多|剩|余|少|缺|差|正好|刚好|恰好 …… 每 … NUM",
    attributes={
        "each": _left("第一次每份的数量", "每 … #"),
        "over": _left("第一次多的", f"{_OVER} …… 每"),
        "short": _left("第一次少的", f"{_SHORT} …… 每"),
        "each2": _left("第二次每份的数量", ""),
        "over2": _left("第二次多的", f"每 … NUM …… 每 …… {_OVER}"),
        "short2": _left("第二次少的", f"每 … NUM …… 每 …… {_SHORT}"),
        "sharers": Slot(
            "份数",
            "count",
            "ASK ; ASK 学生|小朋友|同学 ; 人数 ~ ASK ; 每 个|只|名|位|辆|条|间? @ …… ASK @",
            of="sharers",
        ),
        "things": Slot("总数", "count", "ASK", of="things"),
    },
    laws=(
        Formula("over = things − each × sharers", "多的＝总数－每份的数量×份数"),
        Formula("short = each × sharers − things", "少的＝每份的数量×份数－总数"),
        Formula("over2 = things − each2 × sharers", "多的＝总数－每份的数量×份数"),
        Formula("short2 = each2 × sharers − things", "少的＝每份的数量×份数－总数"),
        Formula("sharers = things ÷ each", "正好分完：份数＝总数÷每份的数量", f"{_EXACT} …… 每"),
        Formula(
            "things = each2 × sharers",
            "正好分完：总数＝每份的数量×份数",
            f"每 … NUM …… 每 …… {_EXACT}",
        ),
    ),
    example=("分一袋糖，每人3颗还剩7颗，每人5颗就少9颗，这袋糖有多少颗？", 31),
    wary=(
        "比|至少|最少|最多|增加|减少|其余|最后|只有|其中|空|之间|以内|不到|提前"
        " ; 每 … 多|少 分|种|坐|做"
    ),
    whole=True,
)
SUPPOSING = (*CAGES, SIZES, NAMED_KINDS, COINS, PENALTIES, SURPLUS)
