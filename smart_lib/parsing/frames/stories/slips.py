"""A careless pupil misreads one number of a sum: what should the result have been?"""

from smart_lib.parsing.frames.frame import Formula, Frame, Slot

_MISREAD = "错? 看|写|抄|当|算|按|读 错? 成|作|做|为 了?"
_RIGHT = "正确|原来|实际|应该|应得 … ASK"
_RESULT = "结果|得|得到|得数|和|差|积|商|算出 … GIVEN"
_DIGITS = "个位|十位|百位|末尾|小数点|颠倒|多写|少写|漏|比|相差|多了|少了|恰"
_WITH_REMAINDER = Formula(
    "wrong = (other − left) ÷ taken", "商＝（被除数－余数）÷除数", needs="left"
)


def _slip(
    name: str, cues: str, other: str, law: str, statement: str, example: tuple[str, int]
) -> Frame:
    """`law` gives the result from the `{}` that was misread and the `other` number."""
    return Frame(
        name,
        cues=" ; ".join(f"{cue} NUM {_MISREAD} NUM" for cue in cues.split(" ; ")),
        attributes={
            "meant": Slot("正确的数", "bare", f"# {_MISREAD}", idle=True),
            "taken": Slot("看错的数", "bare", f"{_MISREAD} #"),
            "other": Slot(other, "bare"),
            "wrong": Slot("错误的结果", "bare", _RESULT),
            "left": Slot("余数", "bare", "余 GIVEN"),
            "right": Slot("正确的结果", "bare", _RIGHT),
        },
        laws=(
            Formula(
                f"right = floor({law.format('meant')})",
                f"{statement}，余下的不够再商1",
                needs="left",
            ),
            Formula(f"right = {law.format('meant')}", statement),
            *[_WITH_REMAINDER] * (other == "被除数"),
            Formula(f"wrong = {law.format('taken')}", statement),
        ),
        example=example,
        unless=_DIGITS,
    )


def _digit(place: str) -> dict[str, Slot]:
    name = {"ones": "个位", "tens": "十位"}[place]
    return {
        f"{place}_meant": Slot(f"{name}上正确的数", "bare", f"{name} 上? 的? 数字? #"),
        f"{place}_taken": Slot(
            f"{name}上看错的数", "bare", f"{name} 上? 的? 数字? NUM {_MISREAD} #"
        ),
    }


_ONES, _TENS = "(ones_taken − ones_meant)", "(tens_taken − tens_meant) × 10"
DIGIT_SLIP = Frame(
    "misread digit",
    cues=f"个位|十位 上? 的? 数字? NUM {_MISREAD} NUM",
    attributes={
        **_digit("ones"),
        **_digit("tens"),
        "excess": Slot("看多的数", "bare"),
        "wrong": Slot("错误的结果", "bare", _RESULT),
        "right": Slot("正确的结果", "bare", _RIGHT),
    },
    laws=(
        Formula(
            f"excess = {_ONES} + {_TENS}",
            "个位上是几个一，十位上是几个十",
            "个位 …… 十位 ; 十位 …… 个位",
        ),
        Formula(f"excess = {_TENS}", "十位上是几个十", "十位"),
        Formula(f"excess = {_ONES}", "个位上是几个一"),
        Formula("right = wrong + excess", "减数看多了，差就少了同样多", "<!被 减数"),
        Formula(
            "right = wrong − excess", "加数或被减数看多了，结果就多了同样多", "加数|加法|被减数"
        ),
    ),
    example=("做加法时，把一个加数十位上的2看成了5，得到的和是91，正确的和是多少？", 61),
    signs="any",
    unless="乘|除|因数|百位|比 ; 被减数 …… <!被 减数 ; <!被 减数 …… 被减数",
)
# fmt: off
SLIPS = (
    DIGIT_SLIP,
    _slip("misread addend", "加法 …… 把|将 … ; 加数|加上|加",
          "另一个加数", "other + {}", "和＝加数＋加数",
          ("做加法时，把一个加数36看成了63，结果得100，正确的和是多少？", 73)),
    _slip("misread subtrahend", "<!被 减数|减去|减", "被减数", "other − {}", "差＝被减数－减数",
          ("做减法时，把减数25看成了52，得到的差是18，正确的差是多少？", 45)),
    _slip("misread minuend", "被减数", "减数", "{} − other", "差＝被减数－减数",
          ("做减法时，把被减数86看成了68，得到的差是30，正确的差是多少？", 48)),
    _slip("misread factor", "乘法 …… 把|将 … ; 因数|乘数|乘|乘以",
          "另一个因数", "other × {}", "积＝因数×因数",
          ("做乘法时，把一个因数12看成了21，得到的积是105，正确的积是多少？", 60)),
    _slip("misread divisor", "<!被 除数|除以", "被除数", "other ÷ {}", "商＝被除数÷除数",
          ("做除法时，把除数6看成了9，得到的商是8，正确的商是多少？", 12)),
    _slip("misread dividend", "被除数", "除数", "{} ÷ other", "商＝被除数÷除数",
          ("做除法时，把被除数72看成了27，得到的商是3，正确的商是多少？", 8)),
)
# fmt: on
