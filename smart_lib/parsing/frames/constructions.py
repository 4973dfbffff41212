"""Wordings that serve every shape: one size told by another, a size that changes, and a rate."""

from dataclasses import dataclass
from functools import cache

from smart_lib.parsing.frames.frame import Formula, Frame, Slot
from smart_lib.parsing.frames.shapes.geometry import ROUND_IT, WIRE
from smart_lib.text.passage import Unit

NEW = "new"  # in a formula, the shape as it is after a change
RATE = "rate"  # the name of the frames that stand for ordinary events
# The attributes that a rate can be a rate of: an area to paint, laps to run, another rate's total.
RATED = ("area", "volume", "perimeter", "distance", "laps", "count", "amount", "total")
ROUND_TRIP = f"{ROUND_IT}|{WIRE}|周长"  # without one of these, a length is no perimeter


@dataclass(frozen=True, slots=True)
class Construction:
    """A number `n` that ties the attributes A, B and C of one shape."""

    name: str
    noun: str  # what a pupil calls `n`
    patterns: str
    unit: str  # of `n`; "" for that of A
    laws: str  # parted by " ; ". Where there is no A, it is an area or a volume; m is a multiple.
    example: tuple[str, int | str]


_THAN = "{A} 比 {B} ; {A} ~ NUM , 它? 比 它的? {B}"
_OF = "{A} ~ NUM? ,? 比|是 {B} 的?"
_ALL = "{A} AND? {B} 都|各|分别|均|同时"
_BOTH = f"<!长|、 {_ALL}"
_AFTER = (
    "就|也就|应|只|都|各|比原来的面积|比原来就|可|将|则|会|也|要|便|比原来|比原来的|比以前"
    "|就比原来|就会|将会|一共|共?"
)
_SCALED = "扩大|放大|变 了|到|为|成? 原来? 的? #"
_SCALED += " ; 缩小|缩短|增加|减少 到|为 原来 的? # ; IS 原来|原 … 的 #"
_RATIO = "的? 长度|度数? 的|之? 比|比例 ~"


def _each(before: str, after: str) -> str:
    """Every pattern of `before` followed by every pattern of `after`."""
    return " ; ".join(f"{a} {b}" for a in before.split(" ; ") for b in after.split(" ; "))


def _oblong(facts: str, answer: int) -> tuple[str, int]:
    return f"一个长方形{facts}是多少？", answer


# fmt: off
CONSTRUCTIONS = (
    Construction("times", "倍数", "{A} ~ IS {B} 的? # ; {A} ~ NUM , ~ IS {B} 的? #", "share",
                 "{A} = {B} × {n}", _oblong("宽4米，长是宽的3倍，面积", 48)),
    Construction("more", "相差的数", _each(_THAN, "还? MORE 了? #"), "",
                 "{A} = {B} + {n}", _oblong("宽4米，长比宽多3米，面积", 28)),
    Construction("less", "相差的数", _each(_THAN, "还? LESS 了? #"), "",
                 "{A} = {B} − {n}", _oblong("长9米，宽比长短3米，面积", 54)),
    Construction("share_more", "分率", _each(_THAN, "MORE #"), "share",
                 "{A} = {B} × (1 + {n})", _oblong("宽4米，长比宽多25%，面积", 20)),
    Construction("share_less", "分率", _each(_THAN, "LESS #"), "share",
                 "{A} = {B} × (1 − {n})", _oblong("长8米，宽比长少1/4，面积", 48)),
    Construction("multiple", "倍数", f"{_OF} # 还? MORE|LESS NUM", "share",
                 "", _oblong("宽4米，长比宽的2倍少1米，面积", 28)),
    Construction("excess", "多的数", f"{_OF} NUM 还? MORE #", "",
                 "{A} = {B} × {m} + {n}", _oblong("宽4米，长比宽的3倍还多2米，面积", 56)),
    Construction("shortfall", "少的数", f"{_OF} NUM 还? LESS #", "",
                 "{A} = {B} × {m} − {n}", _oblong("宽5米，长是宽的2倍少3米，面积", 35)),
    Construction("both", "已知的长度", "{A} 和|与|、 {B} 都|均 ~ #", "",
                 "{A} = {n} ; {B} = {n}",
                 ("一个圆柱的底面直径和高都是2米，侧面积是多少？", "12.56")),
    Construction("sum", "和", "{A} AND 一条? {B} 的|之? 和|一共|共 ~ #", "",
                 "{n} = {A} + {B}", _oblong("的长与宽的和是9米，周长", 18)),
    Construction("ratio", "比", f"{{A}} AND? {{B}} {_RATIO} # ; {{A}} : {{B}} ~ # ; "
                 f"{{A}} AND? {{B}} AND? {{C}} {_RATIO} # NUM ; "
                 f"{{C}} AND? {{A}} AND? {{B}} {_RATIO} NUM #", "ratio",
                 "{A} = {B} × {n}", _oblong("周长20米，长与宽的比是3:2，面积", 24)),
    Construction("gain", "增加的部分", f"<!、 {{A}} {_AFTER} GROW|扩大 了? ~ #"
                 " ; 比原来? 增加 了? ASK ; 比 原来 … 增加 了? ASK ; 拓|扩|加 {A} 了? #", "",
                 "new.{A} = {A} + {n}", _oblong("长8米，宽5米，宽增加2米后，面积", 56)),
    Construction("loss", "减少的部分", f"<!、 {{A}} {_AFTER} SHRINK 了? ~ #"
                 " ; 比原来? 减少 了? ASK", "",
                 "new.{A} = {A} − {n}", _oblong("的长减少2米，面积就减少10平方米，原来的宽", 5)),
    Construction("share_gained", "分率", f"{{A}} {_AFTER} GROW 了? #", "share",
                 "new.{A} = {A} × (1 + {n})", _oblong("长8米，宽5米，长增加25%后，面积", 50)),
    Construction("share_lost", "分率", f"{{A}} {_AFTER} SHRINK 了? #", "share",
                 "new.{A} = {A} × (1 − {n})", _oblong("长8米，宽5米，长减少25%后，面积", 30)),
    Construction("target", "变化后的数",
                 "{A} 从|由? 原来的|原来? NUM? 要? GROW|SHRINK|扩大|变 到|为|成 了? # ; "
                 "拓|扩|加 {A} 到|为|成 #", "",
                 "new.{A} = {n}", _oblong("面积40平方米，宽5米，宽增加到15米后，面积", 120)),
    Construction("scale", "倍数", _each(f"{{A}} {_AFTER}", _SCALED), "share",
                 "new.{A} = {A} × {n}", _oblong("面积40平方米，宽扩大到原来的3倍后，面积", 120)),
    Construction("divisor", "倍数", f"{{A}} {_AFTER} 缩小 了? #", "share",
                 "new.{A} = {A} ÷ {n}", _oblong("面积40平方米，宽缩小2倍后，面积", 20)),
    Construction("gains", "增加的部分", f"{_BOTH} GROW 了? #", "",
                 "new.{A} = {A} + {n} ; new.{B} = {B} + {n}",
                 _oblong("长8米，宽5米，长和宽各增加2米后，面积", 70)),
    Construction("losses", "减少的部分", f"{_BOTH} SHRINK 了? #", "",
                 "new.{A} = {A} − {n} ; new.{B} = {B} − {n}",
                 _oblong("长8米，宽5米，长和宽都减少2米后，面积", 18)),
    Construction("scales", "倍数", _each(_BOTH, _SCALED), "share",
                 "new.{A} = {A} × {n} ; new.{B} = {B} × {n}",
                 _oblong("面积5平方米，长和宽都扩大到原来的2倍后，面积", 20)),
    Construction("all_scales", "倍数", _each(f"{{C}} AND? {_ALL}", _SCALED), "share",
                 "new.{A} = {A} × {n} ; new.{B} = {B} × {n} ; new.{C} = {C} × {n}",
                 ("一个长方体的长、宽、高都扩大到原来的2倍，体积扩大到原来的几倍？", 8)),
)
# fmt: on
# Without one of these words, no construction needs to be tried.
TRIGGERS = "比|和|与|:|都|均|GROW|SHRINK|扩大|放大|缩小|变"


_MEASURES = {
    "length": "长度", "area": "面积", "volume": "体积", "mass": "质量", "money": "总价",
    "time": "时间", "count": "数量",
}  # fmt: skip


@cache
def rate_frame(unit: Unit, per: Unit, place: int) -> Frame:
    """The paper's event, total = rate × amount. Each `place` in a text has a frame of its own."""
    amount, total = (
        "圈数" if side.name in ("圈", "周") else _MEASURES.get(side.dimension, "数量")
        for side in (per, unit)
    )
    attributes = {
        "rate": Slot(f"每{per.name or '份'}的{total.replace('总价', '价钱')}", "any"),
        "amount": Slot(amount, per.dimension, "#"),
        "total": Slot(total, unit.dimension, "#"),
    }
    law = Formula("total = rate × amount", "总量＝每份数×数量")
    return Frame(RATE, "", attributes, (law,), ("正方形草坪边长4米，每平方米5元，共多少元？", 80))
