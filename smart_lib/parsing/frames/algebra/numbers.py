"""The grammar of problems in bare numbers: 一个数的3倍比15多6 (thrice a number is 6 over 15).

A NOUN binds tighter than a TERM, and that than an EXPR. 的和 (the sum of) closes a bracket.
"""

from smart_lib.parsing.frames.algebra.chart import Grammar, Topic

CLASSES = {
    "IS": "是 = 为 等于 得 得到 相当于 占 还剩 变为 变成 变成了 合 即",
    "JUST": "正好 恰好 刚好 就 应 应该 仍 还 也 又 既 则 会 将 恰 正 便 才 已经 已 刚 约",
    "AND": "与 和 及 、 跟 同",
    "MORE": "多 大 增加",
    "LESS": "少 小 减少",
    "ADD": "加 加上 添上 +",
    "TAKE": "减 减去 减掉 -",
    "BY": "乘 乘以 乘上 ×",
    "OVER": "除以 ÷",
    "EQUAL": "相等 相同 一样 一样多 一样大 同样多 同样大",
    "GCD": "最大公因数 最大公约数",
    "GOT": "所得的 所得 得到的 得出的 的",
    "NOW": "现在的 现在 这时 这时的 新的 那么",
    "OPENER": (
        "再 然后 最后 又 先 那么 则 求 如果 已知 若 且 并且 而 问 请问 用 把 将 有 其中 当"
        " 同时 此时 这时 列式计算 列式 文字题 计算 脱式计算 简便计算 口算 竖式计算 算一算"
        " 解方程 解比例 列方程 算式 你知道"
    ),
    "OPERATION": "加法 减法 乘法 除法 算式",
}
# The parts of each operation, the result first. Its law holds once a problem names all three.
PARTS = (
    (("和", "一个加数", "另一个加数"), "+"),
    (("差", "被减数", "减数"), "−"),
    (("积", "一个因数", "另一个因数"), "×"),
    (("商", "被除数", "除数"), "÷"),
    (("比值", "前项", "后项"), "÷"),
)
_KNOWN = {
    "最大的一位数": 9, "最小的两位数": 10, "最大的两位数": 99, "最小的三位数": 100,
    "最大的三位数": 999, "最小的四位数": 1000, "最大的四位数": 9999, "最小的五位数": 10000,
    "最小的质数": 2, "最小的合数": 4,
}  # fmt: skip
_PLACES = {"一": 10, "两|二": 100, "三": 1000}

SENTENCES = Topic(
    "sentences",
    ("48是6的多少倍？", 8),
    """
    TEXT   → CLAUSE
    TEXT   → TEXT CLAUSE                    ⇒ a, b
    TEXT   → , ↑ OPENER*                    ⇒ last
    CLAUSE → , ↑ OPENER* SAID 呢|吗?        ⇒ clause(a)
    CLAUSE → , SAID                         ⇒ clause(a)
    NOUN   → ↑ OPENER*                      ⇒ last
    SAID   → EXPR JUST* IS EXPR             ⇒ a = b
    SAID   → EXPR JUST* 就|AND EXPR JUST* EQUAL  ⇒ a = b
    SAID   → EXPR JUST* IS                  ⇒ a = asked
    SAID   → 求|求出 EXPR IS? 多少?         ⇒ a = asked
    ASK    → 多少|几|_|什么数|几何          ⇒ asked
    SURELY → 几分之几|百分之几|多少%|_%|几倍|多少倍|_倍  ⇒ asked
    SURELY → PERCENT 倍?
    SURELY → MULTIPLE
    SHARE  → SURELY
    SHARE  → FRACTION 倍?
    SIMPLE → NUM
    SIMPLE → NAME
    NOUN   → SIMPLE
    NOUN   → FRACTION
    NOUN   → ASK
    NOUN   → NOUN 的 SHARE                  ⇒ a × b
    NOUN   → NAME MULTIPLE                  ⇒ a × b
    NOUN   → NOUN 的 ASK                    ⇒ a × b
    EXPR   → TERM
    TERM   → NOUN
    """,
)
COMPARISONS = Topic(
    "comparisons",
    ("一个数的4倍比19多5，求这个数。", 6),
    """
    SAID   → EXPR JUST* 比 EXPR 还|要? MORE 了? NOUN       ⇒ more(a, b, c)  [1]
    SAID   → EXPR JUST* 比 EXPR 还|要? LESS 了? NOUN       ⇒ less(a, b, c)  [1]
    SAID   → EXPR JUST* IS NOUN 还? MORE NOUN              ⇒ more(a, b, c)
    SAID   → EXPR JUST* IS NOUN 还? LESS NOUN              ⇒ less(a, b, c)
    SAID   → WHOLE JUST* 比 WHOLE MORE SHARE               ⇒ a = b × (1 + c)
    SAID   → WHOLE JUST* 比 WHOLE LESS SHARE               ⇒ a = b × (1 − c)
    SAID   → EXPR JUST* 比 EXPR MORE 了? SURELY            ⇒ a = b × (1 + c)
    SAID   → EXPR JUST* 比 EXPR LESS 了? SURELY            ⇒ a = b × (1 − c)
    WHOLE  → SIMPLE
    WHOLE  → ASK
    WHOLE  → ↑ OPENER*                                     ⇒ last
    NOUN   → 比 EXPR 还? MORE NOUN 的数|的                 ⇒ a + b  [1]
    NOUN   → 比 EXPR 还? LESS NOUN 的数|的                 ⇒ a − b  [1]
    NOUN   → 比 SIMPLE MORE SHARE 的数|的?                 ⇒ a × (1 + b)
    NOUN   → 比 SIMPLE LESS SHARE 的数|的?                 ⇒ a × (1 − b)
    """,
)
OPERATIONS = Topic(
    "operations",
    ("计算(71-26)×12-80÷5", 524),
    """
    EXPR     → SUM 后|以后|之后?
    EXPR     → REST 后|以后|之后?
    TERM     → PRODUCT 后|以后|之后?
    TERM     → QUOTIENT 后|以后|之后?
    SUM      → EXPR 先? ADD TERM               ⇒ a + b
    REST     → EXPR 先? TAKE TERM              ⇒ a − b
    REST     → 从 EXPR 里|中|里面? 连续? TAKE TERM  ⇒ a − b
    PRODUCT  → TERM 先|去? BY NOUN             ⇒ a × b
    PRODUCT  → TERM 先|去? BY PERCENT          ⇒ a × b
    QUOTIENT → TERM 先? OVER NOUN              ⇒ a ÷ b
    QUOTIENT → TERM 先? OVER PERCENT           ⇒ a ÷ b
    QUOTIENT → NOUN 去? 除 NOUN                ⇒ into(a, b)
    QUOTIENT → NOUN 被 NOUN 除                 ⇒ a ÷ b
    NOUN     → ( EXPR )
    NOUN     → NOUN 的? 倒数                   ⇒ 1 ÷ a
    NOUN     → NOUN 的 平方                    ⇒ a × a
    FORM     → 化|写|改写|约 成 小数|分数|百分数|最简分数 后?  ⇒ asked
    SAID     → NOUN FORM JUST* IS 多少|几|_?   ⇒ rewritten(a) = b
    SAID     → 在计算? EXPR 时?
    SAID     → EXPR 的 计算? 结果|值|得数 IS 多少|几|_?  ⇒ a = asked
    """,
)
ALOUD = Topic(
    "operations read aloud",
    ("15与9的和除以它们的差，所得的商再乘7，积是多少？", 28),
    """
    NOUN     → NOUN ADD NOUN GOT 和            ⇒ a + b  [1]
    NOUN     → NOUN TAKE NOUN GOT 差           ⇒ a − b  [1]
    NOUN     → NOUN BY NOUN GOT 积             ⇒ a × b  [1]
    NOUN     → NOUN OVER NOUN GOT 商           ⇒ a ÷ b  [1]
    NOUN     → CLOSED                          [2]
    SAID     → CLOSED JUST* IS EXPR            ⇒ a = b
    SAID     → CLOSED JUST* IS                 ⇒ a = asked
    CLOSED   → SUM GOT 和|结果
    CLOSED   → REST GOT 差|结果
    CLOSED   → PRODUCT GOT 积|乘积|结果
    CLOSED   → QUOTIENT GOT 商|结果
    NOUN     → GOT|这个? 和                    ⇒ result(plus)
    NOUN     → GOT|这个? 差                    ⇒ result(minus)
    NOUN     → GOT|这个? 积|乘积               ⇒ result(times)
    NOUN     → GOT|这个? 商                    ⇒ result(over)
    NOUN     → GOT|计算|最后的? 结果|得数             ⇒ result
    NOUN     → 得到的|所得的|所得 新? 数       ⇒ result
    NOUN     → COUNT ASK                       ⇒ b × a
    SAID     → SUM 和 IS EXPR                  ⇒ a = b
    NOUN     → COUNT NUM 连加|相加? 的和?      ⇒ b × a
    NOUN     → COUNT FRACTION 连加|相加? 的和? ⇒ b × a
    NOUN     → ASK 个 NUM 连加|相加? 的和?     ⇒ b × a
    NOUN     → ASK 个 FRACTION 连加|相加? 的和?  ⇒ b × a
    NOUN     → COUNT NUM 连加|相加 , ↑ 和      ⇒ b × a
    SAID     → NOUN 里|里面|中 有|含有|包含|包含有 ASK 个 NOUN  ⇒ a ÷ c = b
    SAID     → NAME 里|里面|中 有|含有 COUNT NOUN  ⇒ a = c × b
    """
    + "\n".join(f"NOUN → {words} ⇒ known({value})" for words, value in _KNOWN.items()),
)
GROUPS = Topic(
    "groups",
    ("甲、乙两数的和是56，甲数与乙数的比是3:4，乙数是多少？", 32),
    """
    LIST  → NOUN AND NOUN                        ⇒ both(a, b)
    LIST  → LIST AND NOUN                        ⇒ both(a, b)
    LIST  → NAME NAME                            ⇒ both(a, b)
    LIST  → NAME NAME NAME                       ⇒ both(a, b, c)
    GROUP → LIST 这? 两数|两个数|三数|三个数|3个数|四个数?
    GROUP → 它们|他们 俩?                          ⇒ them
    GROUP → 这? 两数|两个数|两个自然数           ⇒ them(2)
    GROUP → 这? 三数|三个数|3个数                ⇒ them(3)
    NOUN  → GROUP 相加? GOT|之? 和|总和          ⇒ sum(a)
    NOUN  → LIST 组成的数                        ⇒ sum(a)
    NOUN  → GROUP 相加|合起来|一共|共            ⇒ sum(a)
    NOUN  → GROUP GOT|之? 差                     ⇒ pair(minus, a)
    NOUN  → GROUP GOT|之? 差                     ⇒ pair(back, a)  [1]
    NOUN  → GROUP 相乘? GOT|之? 积|乘积          ⇒ pair(times, a)
    NOUN  → GROUP 相乘                           ⇒ pair(times, a)
    NOUN  → GROUP 相除? GOT|之 商|比值           ⇒ pair(over, a)
    NOUN  → GROUP 的? 平均数|平均值              ⇒ mean(a)
    NOUN  → GROUP 的? GCD                        ⇒ gcd(a)
    NOUN  → GROUP 的? 最小公倍数                 ⇒ lcm(a)
    SAID  → GROUP 的 GCD IS NUM , ↑ 最小公倍数 IS NUM  ⇒ pair(times, a) = b × c
    SAID  → GROUP 相差 NOUN                      ⇒ pair(minus, a) = b
    SAID  → GROUP 相差 NOUN                      ⇒ pair(back, a) = b
    SAID  → GROUP 都|均 IS NOUN                  ⇒ a = b
    SAID  → GROUP 分别 IS LIST                   ⇒ a = b
    SAID  → GROUP 的|之? 比 IS RATIO             ⇒ shares(a, b)
    SAID  → RATIO IS RATIO                       ⇒ pair(over, a) = pair(over, b)
    RATIO → NOUN : NOUN                          ⇒ terms(a, b)
    RATIO → RATIO : NOUN                         ⇒ terms(a, b)
    """,
)
NAMES = Topic(
    "named numbers",
    ("甲数是42，比乙数的3倍少9，乙数是多少？", 17),
    """
    NAME   → 一个|某|某个|这个|这|该|此|一 不等于零的|非零|自然|小|两位|三位? 数 本身?  ⇒ 这个数
    NAME   → 另一个数                    ⇒ 另一个数
    NAME   → 大数|较大数|较大的数        ⇒ 大数
    NAME   → 小数|较小数|较小的数        ⇒ 小数
    SIMPLE → 它|它本身|它自己|原数|原来|这个数原来  ⇒ it
    SIMPLE → 原来|原来的|原来这个 小? 数      ⇒ it
    NAME   → LETTER
    NOUN   → NUM LETTER                  ⇒ b × a
    NOUN   → FRACTION LETTER             ⇒ b × a
    NOUN   → PERCENT LETTER              ⇒ b × a
    SAID   → NAME 多少                   ⇒ a = asked
    SAID   → NAME NUM                    ⇒ a = b
    """
    + "\n".join(f"NAME → {stem} 数? ⇒ {stem}数" for stem in "甲乙丙丁")
    + "".join(f"\nLETTER → {c}|{c.lower()} ⇒ {c}" for c in "ABCXY")
    + "".join(f"\nLETTER → {c} ⇒ '{c}'" for c in "○△☆"),
)
CHANGES = Topic(
    "changes",
    ("一个数的小数点向右移动一位后比原数大31.5，原数是多少？", "3.5"),
    """
    UP      → 扩大 了|到|为|成? 原来的|原数的|它的? MULTIPLE
    UP      → 缩小 到|为|成 原来的|原数的|它的 FRACTION
    DOWN    → 缩小 了? MULTIPLE
    PRODUCT → NOUN 先? UP                    ⇒ a × b
    QUOTIENT → NOUN 先? DOWN                 ⇒ a ÷ b
    SUM     → NOUN 增加 了? NOUN             ⇒ a + b  [1]
    REST    → NOUN 减少 了? NOUN             ⇒ a − b  [1]
    PRODUCT → WHOLE 增加 了? SHARE           ⇒ a × (1 + b)
    PRODUCT → WHOLE 减少 了? SHARE           ⇒ a × (1 − b)
    """
    + "\n".join(
        f"{head} → NOUN 的? 小数点? 先? 向|往? {way} 移动|移 了? {places} 位 ⇒ a {sign} {power}"
        for head, way, sign in (("PRODUCT", "右", "×"), ("QUOTIENT", "左", "÷"))
        for places, power in _PLACES.items()
    ),
)
ROLES = Topic(
    "the parts of an operation",
    ("一个数除以9，商是14，余数是5，这个数是多少？", 131),
    """
    TEXT  → , ↑ OPENER* 在? 一个|一道? 有余数的|小数? OPERATION 运? 算式|题|式? 里|中?  ⇒ last
    TEXT  → , ↑ OPENER* 两数|两个数|两个因数 相加|相减|相乘|相除  ⇒ last
    TEXT  → TEXT , ↑ OPENER* _|括号|方框 里|中 应|应该? 填|是 多少|几
    NAME  → 这? 两个加数|两数|两个数|它们? 相加? 的? NOW? 和         ⇒ 和
    TEXT  → TEXT , ↑ OPENER* 没有余数
    NAME  → 两数|两个数|它们? 相减? 的? NOW? 差                  ⇒ 差
    NAME  → 这? 两个因数|两个乘数|两数|两个数|它们|它? 相乘? 的? NOW? 积|乘积  ⇒ 积
    NAME  → 两数|两个数? 相除? GOT? NOW? 商                 ⇒ 商
    NAME  → 的? 一个加数|第一个加数                         ⇒ 一个加数
    NAME  → 另一个加数|第二个加数                           ⇒ 另一个加数
    NAME  → 的? 一个因数|一个乘数|第一个因数                ⇒ 一个因数
    NAME  → 另一个因数|另外一个因数|另一个乘数|第二个因数              ⇒ 另一个因数
    NOUN  → 平均数                                          ⇒ mean(them)
    GROUP → 两个加数                                        ⇒ both(一个加数, 另一个加数)
    GROUP → 两个因数|两个乘数                               ⇒ both(一个因数, 另一个因数)
    TEXT  → TEXT , ↑ 列式|算式 正确的? IS ASK
    TEXT  → TEXT , ↑ OPENER* 应|应该|要? 先|后? 算 多少|_ 法?
    NAME  → 还? 余                                          ⇒ 余数
    SAID  → NOUN OVER NOUN                                  ⇒ 被除数 = a, 除数 = b  [1]
    SAID  → NOUN 去? 除 NOUN                                ⇒ 除数 = a, 被除数 = b  [1]
    SAID  → NOUN OVER NOUN 的? 商? IS? NOUN 余 NOUN         ⇒ 被除数 = a, 除数 = b, 商 = c, 余数 = d
    SAID  → NOUN OVER NOUN 的? 商|得|等于|= 是? NOUN        ⇒ 被除数 = a, 除数 = b, 商 = c  [2]
    SAID  → 商|得 是? NOUN 还? 余|余数|余数是 NOUN          ⇒ 商 = a, 余数 = b
    SAID  → NOUN OVER NOUN 的 余数 IS ASK                   ⇒ remainder(a, b) = c
    SAID  → NAME 用|被 NOUN 去? 除                          ⇒ 被除数 = a, 除数 = b  [1]
    SAID  → 余数 IS ASK                                     ⇒ remainder(被除数, 除数) = a  [1]
    SAID  → 余数 是|为? 最大 的|时?                         ⇒ 余数 = 除数 − 1  [1]
    WHAT  → JUST* IS 多少|几|_?                             ⇒ asked
    SAID  → 余数 最大 WHAT                                  ⇒ 余数 = 除数 − 1, 余数 = a
    SAID  → 被除数|这个数 最大 WHAT                         ⇒ 余数 = 除数 − 1, 被除数 = a
    SAID  → 除数 最小 WHAT                                  ⇒ 除数 = 余数 + 1, 除数 = a
    SAID  → 被除数|这个数 最小 WHAT                         ⇒ 余数 = known(1), 被除数 = a
    SAID  → 被除数|这个数 最小 WHAT                         ⇒ 除数 = 余数 + 1, 被除数 = a  [1]
    """
    + "\n".join(f"NAME → {role} ⇒ {role}" for role in ("被减数", "减数", "被除数", "除数", "余数"))
    + "".join(f"\nNAME → 一个|这个|它们的? 比的? {r} ⇒ {r}" for r in ("前项", "后项", "比值")),
)
PATTERNS = Topic(
    "how a result changes with its parts",
    ("两个因数的积是45，一个因数不变，另一个因数扩大到原来的4倍，积是多少？", 180),
    """
    FACTOR → 的? 一个因数|另一个因数|一个乘数|另一个乘数|另一个  ⇒ 积
    ADDEND → 的? 一个加数|另一个加数                   ⇒ 和
    MOVED  → FACTOR
    MOVED  → 被除数                                    ⇒ 商
    RAISED → ADDEND
    RAISED → 被减数                                    ⇒ 差
    GROWS  → UP
    GROWS  → BY NUM
    FALLS  → DOWN
    FALLS  → OVER NUM
    SAID   → MOVED 也? GROWS                           ⇒ become(a, a × b)
    SAID   → MOVED 也? FALLS                           ⇒ become(a, a ÷ b)
    SAID   → 除数 也? GROWS                            ⇒ become(商, 商 ÷ a)
    SAID   → 除数 也? FALLS                            ⇒ become(商, 商 × a)
    SAID   → RAISED 也? 增加|加上 了? NUM              ⇒ become(a, a + b)
    SAID   → RAISED 也? 减少|减去 了? NUM              ⇒ become(a, a − b)
    SAID   → 减数 也? 增加|加上 了? NUM                ⇒ become(差, 差 − a)
    SAID   → 减数 也? 减少|减去 了? NUM                ⇒ become(差, 差 + a)
    SAID   → 被除数 AND? 除数 都|同时 GROWS            ⇒ become(商, 商 × a ÷ a)
    SAID   → 被除数 AND? 除数 都|同时 FALLS            ⇒ become(商, 商 ÷ a × a)
    SAID   → 这? 两个因数|两个乘数 都|同时 GROWS           ⇒ become(积, 积 × a × a)
    SAID   → 的? 一个因数|另一个因数|一个加数|另一个加数|被除数|除数|被减数|减数 不变  ⇒ last
    """,
)
SHARED = (SENTENCES, COMPARISONS, OPERATIONS, ALOUD, GROUPS)
NUMBERS = Grammar((*SHARED, NAMES, CHANGES, ROLES, PATTERNS), CLASSES)
