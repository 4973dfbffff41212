"""Whole numbers: common multiples, common divisors, and numbers in a run."""

from smart_lib.parsing.frames.frame import Formula, Frame, Slot

_LEAST, _MOST = "至少|最少|最小|最短", "最多|最大|最长"
_EXACT = "正好|刚好|恰好|没有剩余|无剩余|不剩|整除"
_LEFT = "多|剩|余|剩下|多出|剩余|余下|少|差|缺 了? NUM"


def _numbers(unit: str, patterns: str, of: str = "") -> dict[str, Slot]:
    """Two to four numbers of one kind."""
    later = {f"number{n}": Slot(f"第{name}个数", unit, of=of) for n, name in ((2, "二"), (3, "三"))}
    return {"number": Slot("第一个数", unit, patterns, of=of), **later}


def _common(result: str, function: str, statement: str) -> tuple[Formula, ...]:
    return (
        Formula(f"{result} = {function}(number, number2, number3)", statement, needs="number3"),
        Formula(f"{result} = {function}(number, number2)", statement),
    )


_LCM = _common("multiple", "lcm", "求最小公倍数")
GROUPINGS = Frame(
    "common multiple",
    cues=f"都|也|均|无论|不论 …… {_LEAST} … NUM … $$",
    attributes={
        **_numbers("count", f"GIVEN …… {_LEAST}"),
        "multiple": Slot("最小公倍数", "count"),
        "over": Slot("多的数量", "count", f"多|剩|余|剩下|多出|剩余|余下 了? GIVEN …… {_LEAST}"),
        "short": Slot("少的数量", "count", f"少|差|缺 了? GIVEN …… {_LEAST}"),
        "least": Slot("最少的总数", "count", f"{_LEAST} ~ ASK"),
    },
    laws=(
        *_LCM,
        Formula("least = multiple + over", "总数＝最小公倍数＋多的", needs="over"),
        Formula("least = multiple − short", "总数＝最小公倍数－少的", needs="short"),
        Formula("least = multiple", "正好分完，总数是公倍数", f"{_EXACT} ; 都 能|可以 平均? 分"),
    ),
    example=("一盒棋子，6个6个地数多2个，8个8个地数也多2个，这盒棋子至少有多少个？", 26),
    wary="比|保证|位数|之间|以上|超过|大于|再|增加|拿 ; 多|剩|余|剩下|多出|少|差|缺 了? 一",
    unless=(
        f"{_EXACT} …… {_LEFT} ; {_LEFT} …… {_EXACT} ; 多|剩|余 NUM …… 少|差|缺 NUM"
        " ; 少|差|缺 NUM …… 多|剩|余 NUM"
    ),
    wording="两|2 个? 班",
)
BOUNDED = Frame(
    "common multiple in a range",
    cues=f"NUM 到|至|~|-|和|与 NUM 之间 …… {_EXACT} ; {_EXACT} …… NUM 到|至|~|-|和|与 NUM 之间",
    attributes={
        **_numbers("count", f"GIVEN …… {_EXACT}"),
        "low": Slot("下限", "count", f"GIVEN 到|至|~|-|和|与 NUM 之间 …… {_EXACT}?", idle=True),
        "high": Slot("上限", "count", f"到|至|~|-|和|与 GIVEN 之间 …… {_EXACT}?"),
        "multiple": Slot("最小公倍数", "count"),
        "everyone": Slot("总数", "count", "有|是|共 ASK"),
    },
    laws=(
        *_LCM,
        Formula(
            "everyone = multiple × floor(high ÷ multiple)",
            "总数是范围内的公倍数",
            provided="min(everyone − low, low + multiple − everyone) ≥ 0",
        ),
    ),
    example=("参加的人数在30到40之间，4人一组或6人一组都正好分完，一共有多少人？", 36),
    unless=_LEFT,
)
_PERIOD = "time days"
RECURRENCES = Frame(
    "together again",
    cues="同时|一起|同一天 …… 再|又|下一次|下次|第二次 … 同时|一起|相遇|同一天|都",
    attributes={
        **_numbers(_PERIOD, "每|每隔|一圈 … GIVEN ; GIVEN … 一次|一圈|一班"),
        "multiple": Slot("经过的时间", _PERIOD, "ASK"),
    },
    laws=_LCM,
    example=(
        "甲路车每6分钟发一班，乙路车每10分钟发一班，同时发车后，至少再过几分钟又同时发车？",
        30,
    ),
    wary="相向|相背|反向|背向|追|第三次|相遇 ; 每隔 NUM …… 天",
    explains="起点 … 相遇",
    wording="两|三|3|2 路|人|车|种 ; 1 次|圈|班 ; 在|早上|上午|早晨 NUMERAL 时|点",
)
PAVING = Frame(
    "smallest square",
    cues=f"拼|铺|摆 … 正方形 …… {_LEAST}",
    attributes={
        "number": Slot("长", "length"),
        "number2": Slot("宽", "length"),
        "multiple": Slot("正方形的边长", "length", f"边长 {_LEAST}? ~ ASK"),
        "pieces": Slot("块数", "count", "ASK"),
    },
    laws=(
        _LCM[1],
        Formula("pieces = (multiple ÷ number) × (multiple ÷ number2)", "块数＝每行的块数×行数"),
    ),
    example=("用长6厘米、宽4厘米的卡片拼成一个正方形，至少要用多少张？", 6),
    wary="剪|裁",
    about="卡片|纸片|地砖|墙砖|砖|木板",
)
_GCD = _common("divisor", "gcd", "求最大公因数")
_NOTHING_LEFT = (
    "没有剩余|无剩余|不许剩余|不能有剩余|没有剩|不剩|不许有剩余|不浪费|整块|整厘米|整分米"
)
SQUARES = Frame(
    "largest squares",
    cues=(
        f"正方形|方砖 …… {_NOTHING_LEFT} ; {_NOTHING_LEFT} …… 正方形|方砖"
        f" ; 同样大|相同|相等 … 正方形 …… 边长 {_MOST}"
    ),
    attributes={
        "number": Slot("长", "length"),
        "number2": Slot("宽", "length"),
        "divisor": Slot("正方形的边长", "length", f"边长 {_MOST}? 可以? ~ ASK"),
        "pieces": Slot("个数", "count", f"{_LEAST}|{_MOST}|尽可能大 …… ASK"),
    },
    laws=(
        _GCD[1],
        Formula("pieces = (number ÷ divisor) × (number2 ÷ divisor)", "个数＝每行的个数×行数"),
    ),
    example=("把长18厘米、宽12厘米的纸剪成同样大的正方形，没有剩余，边长最大是几厘米？", 6),
    wary="拼|几种",
    about="长方形纸|纸|木板|布|地面",
)
EQUAL_SHARES = Frame(
    "common divisor",
    cues=(
        f"同样长|相等|一样长|相同|同样多|平均分|正好分完|{_NOTHING_LEFT} …… {_MOST}|{_LEAST} … NUM"
        " … $$"
    ),
    attributes={
        **_numbers("count length", "GIVEN"),
        "divisor": Slot("最大公因数", "count length", f"{_MOST} … ASK"),
        "pieces": Slot("段数", "段 根", f"{_LEAST}|一共 … ASK"),
    },
    laws=(
        *_GCD,
        Formula(
            "pieces = (number + number2 + number3) ÷ divisor",
            "段数＝总长÷每段的长",
            needs="number3",
        ),
        Formula("pieces = (number + number2) ÷ divisor", "段数＝总长÷每段的长"),
    ),
    example=("两根彩带分别长24米和40米，剪成同样长的小段且没有剩余，每段最长是几米？", 8),
    wary=(
        "保证|摸|正方|剩|余|比|倍|宽|至少|最少|其中|不同|共有|每人|还 ; 每 … NUM , ; 给 NUM"
        f" ; 成 NUM …… {_MOST} ; {_LEFT}"
    ),
    explains=_NOTHING_LEFT,
    wording="两|三|2|3 根|跟|条|个班|种|堆",
    about="彩带|铁丝|绳子|木棒|小棒|钢筋|钢管",
)
_EVERY_OTHER = "奇数|偶数|单数|双数"
_PARITY = "remainder(middle + reach, 2)"
CONSECUTIVE = Frame(
    "consecutive numbers",
    cues=f"连续|相邻 的? 自然数|整数|{_EVERY_OTHER}",
    attributes={
        "members": Slot("个数", "个", "GIVEN 连续|相邻"),
        "sum": Slot("和", "bare"),
        "middle": Slot("平均数", "bare", "中间 … ASK"),
        "reach": Slot("两端与平均数的差", "bare"),
        "largest": Slot("最大的数", "bare", "最大|较大 … ASK"),
        "smallest": Slot("最小的数", "bare", "最小|较小 … ASK"),
    },
    laws=(
        Formula("middle = sum ÷ members", "平均数＝和÷个数"),
        Formula("reach = members − 1", "相邻的偶数相差2", "偶数|双数", provided=f"0 ≥ {_PARITY}"),
        Formula("reach = members − 1", "相邻的奇数相差2", "奇数|单数", provided=f"{_PARITY} ≥ 1"),
        Formula(
            "reach = (members − 1) ÷ 2",
            "相邻两数相差1",
            provided="0 ≥ remainder(middle + reach, 1)",
        ),
        Formula("largest = middle + reach", "最大的数＝平均数＋两端与平均数的差"),
        Formula("smallest = middle − reach", "最小的数＝平均数－两端与平均数的差"),
    ),
    example=("三个连续偶数的和是48，最大的数是多少？", 18),
    wary="倒数|积|倍|比|平方|因数",
    wording="这|中 NUMERAL 个",
    about=f"自然数|整数|{_EVERY_OTHER}",
)
MULTIPLES = (GROUPINGS, BOUNDED, CONSECUTIVE, RECURRENCES, PAVING, SQUARES, EQUAL_SHARES)
