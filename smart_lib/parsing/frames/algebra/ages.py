"""The grammar of problems about ages: bare numbers whose names are people, at some time."""

from smart_lib.parsing.frames.algebra.chart import Grammar, Topic
from smart_lib.parsing.frames.algebra.numbers import CLASSES, SHARED

PEOPLE = Topic(
    "people",
    ("妈妈比小芸大26岁，今年妈妈的年龄是小芸的3倍，小芸今年多少岁？", 13),
    """
    WHO    → PERSON
    WHO    → 他|她                                ⇒ it
    WHO    → 他|她 的? PERSON
    WHO    → PERSON 的 PERSON                     ⇒ b
    NAME   → WHO 的? AGE?                         ⇒ age(a)
    NAME   → WHO TIME 的? AGE?                    ⇒ b, age(a)
    FOLK   → WHO AND WHO                          ⇒ both(a, b)
    FOLK   → FOLK AND WHO                         ⇒ both(a, b)
    FOLK   → FOLK 两人|二人|两个人|俩|三人|三个人
    FOLK   → 他们|她们                            ⇒ them
    FOLK   → 两人|二人|两个人|他俩|她俩|父子|父女|母子|母女|爷孙|祖孙|兄弟|姐妹|兄妹|姐弟  ⇒ them(2)
    FOLK   → 三人|三个人|一家三口                 ⇒ them(3)
    GROUP  → FOLK 的? AGE?                        ⇒ age(a)
    GROUP  → FOLK TIME 的? AGE?                   ⇒ b, age(a)
    NOUN   → FOLK 的? 平均年龄                    ⇒ mean(age(a))
    SAID   → NAME JUST* 有|满? NUM 了?            ⇒ a = b
    SAID   → NAME JUST* 有? ASK 了?               ⇒ a = b
    SAID   → GROUP 一共|共|加起来 JUST* IS|有? NOUN  ⇒ sum(a) = b
    SAID   → WHO 的? AGE? JUST* 比 WHO 的? AGE? 大 NUM   ⇒ more(a, b, c)
    SAID   → WHO 的? AGE? JUST* 比 WHO 的? AGE? 小 NUM   ⇒ less(a, b, c)
    SAID   → WHO 的? AGE? JUST* 比 WHO 的? AGE? 大 ASK   ⇒ more(a, b, c)
    SAID   → WHO 的? AGE? JUST* 比 WHO 的? AGE? 小 ASK   ⇒ less(a, b, c)
    SAID   → WHO 出生 时|那年 WHO IS? ASK         ⇒ age(b) − age(a) = c
    ASK    → 多大                                 ⇒ asked
    """
    + "".join(f"\nWHO → {stem} ⇒ {stem}" for stem in "甲乙丙"),
)
TIMES = Topic(
    "times",
    ("小舟今年6岁，爸爸34岁，几年后爸爸的年龄是小舟的3倍？", 8),
    """
    TIME   → 今年|现在|目前                       ⇒ now
    TIME   → 那时|这时|那年|当时                  ⇒ again
    TIME   → 明年                                 ⇒ later(1)
    TIME   → 后年                                 ⇒ later(2)
    TIME   → 去年                                 ⇒ ago(1)
    TIME   → 前年                                 ⇒ ago(2)
    NAME   → ↑ TIME                               ⇒ a, age(it)  [1]
    SPAN   → YEARS
    SPAN   → ASK 年
    TIME   → SPAN 后|以后|之后                    ⇒ later(a)
    TIME   → 再过|过|经过|过了 SPAN 后|以后?      ⇒ later(a)
    TIME   → SPAN 前|以前|之前                    ⇒ ago(a)
    CLAUSE → , ↑ OPENER* TIME                     ⇒ clause(hold(a))
    CLAUSE → , ↑ OPENER* TIME SAID                ⇒ clause((a, b))
    WHEN   → 在|等|到|等到? SAID 时|的时候|那年
    WHEN   → 在|等|到|等到? NAME 长? 到 NUM 时|的时候|那年  ⇒ a = b
    CLAUSE → , ↑ OPENER* WHEN                     ⇒ clause(hold((later(经过的年数), a)))
    CLAUSE → , ↑ OPENER* WHEN                     ⇒ clause(hold((ago(经过的年数), a)))
    CLAUSE → , ↑ OPENER* WHEN SAID                ⇒ clause((later(经过的年数), a, b))
    CLAUSE → , ↑ OPENER* WHEN SAID                ⇒ clause((ago(经过的年数), a, b))
    """,
)
AGES = Grammar((*SHARED, PEOPLE, TIMES), CLASSES | {"AGE": "年龄 年龄数 岁数 年纪"})
