"""The relations that a textbook gives as reasons, and their English.

A reason such as 速度×时间＝路程 is kept in one direction, and turned round as a line needs.
"""

import re

from smart_lib.situation.graph import Graph

# total = rate × amount, by what the story is about.
PRODUCTS = {
    "journey": "速度×时间＝路程",
    "price": "单价×数量＝总价",
    "work": "工作效率×工作时间＝工作总量",
    "interest": "每期利息×存期＝利息",
    "groups": "每份数×份数＝总数",
}
PARTS = "一部分＋另一部分＝总量"
LEFT = "总量－用去的＝剩下的"
CHANGE = "付出的钱－用去的钱＝找回的钱"
MORE = "较小数＋相差数＝较大数"
LESS = "较大数－相差数＝较小数"
GAIN = "原有的＋增加的＝现有的"
LOSS = "原有的－减少的＝现有的"
GAP = "较大数－较小数＝相差数"
TIMES = "一倍数×倍数＝几倍数"
SHARE = "单位“1”的量×分率＝对应量"
DISCOUNT = "原价×折扣＝现价"
INTEREST = "本金×利率＝每期利息"
CHANGES = {"+": "单位“1”＋多的分率＝对应分率", "−": "单位“1”－少的分率＝对应分率"}
SHARES_ADD = "分率＋分率＝分率和"
SHARES_LEFT = "单位“1”－已知的分率＝对应分率"
SHARES_GAP = "较大的分率－较小的分率＝分率差"
SHARE_OF_SHARE = "分率×分率＝占单位“1”的分率"
RELATIVE = "相差数÷单位“1”的量＝相差的分率"
PORTIONS_ADD = "份数＋份数＝份数和"
PORTIONS_GAP = "较多的份数－较少的份数＝份数差"
RATES_ADD = {
    "journey": "速度＋速度＝速度和",
    "price": "单价＋单价＝单价和",
    "work": "工作效率＋工作效率＝效率和",
    "groups": "每份数＋每份数＝每份数的和",
}
RATES_GAP = {
    "journey": "较快的速度－较慢的速度＝速度差",
    "price": "较高的单价－较低的单价＝单价差",
    "work": "较高的效率－较低的效率＝效率差",
    "groups": "较大的每份数－较小的每份数＝每份数的差",
}
# The last step of an arithmetic method, by the reason for its divisor.
METHODS = {
    RATES_ADD["journey"]: "路程和÷速度和＝时间",
    RATES_GAP["journey"]: "路程差÷速度差＝时间",
    RATES_ADD["price"]: "总价÷单价和＝数量",
    RATES_GAP["price"]: "总价差÷单价差＝数量",
    RATES_ADD["work"]: "工作总量÷效率和＝合作时间",
    RATES_GAP["work"]: "工作量的差÷效率差＝工作时间",
    RATES_ADD["groups"]: "总数÷每份数的和＝份数",
    RATES_GAP["groups"]: "总数的差÷每份数的差＝份数",
    PORTIONS_ADD: "和÷份数和＝一份数",
    PORTIONS_GAP: "差÷份数差＝一份数",
}
# For a step that the story gives no meaning to.
OPERATIONS = {
    "+": "加数＋加数＝和",
    "−": "被减数－减数＝差",
    "×": "因数×因数＝积",
    "÷": "被除数÷除数＝商",
}
BARE_PRODUCT = "积＝因数×因数"  # the law of frames for a multiple, as for any product
BARE_DIFFERENCE = "差＝被减数－减数"
SUPPOSE = "假设法"
AS_ONE = "把总量看作单位“1”"
ANY_SIZE = "结果与它的大小无关"
STATED, FOUND = "题中已知", "前面已求出"
CONVERT = "单位换算"
ELAPSED = "结束时刻－开始时刻＝经过时间"
TENTHS = "十分之几就是几折或几成"
LET, EQUATE, SOLVE = "用字母表示未知数", "根据等量关系列方程", "等式的性质"
FUNCTIONS = {
    "floor": "去尾法",
    "ceil": "进一法",
    "round": "四舍五入",
    "remainder": "被除数÷除数＝商……余数",
    "compare": "比较大小",
    "min": "比较大小",
    "max": "比较大小",
    "gcd": "最大公因数",
    "lcm": "最小公倍数",
    "root": "乘法口诀",
}

_GLOSSARY = """
速度 speed; 时间 time; 路程 distance; 单价 unit price; 数量 quantity; 总价 cost; 工作效率 work rate;
工作时间 time worked; 工作总量 work; 每份数 size of a group; 份数 number of groups; 总数 total;
一部分 one part; 另一部分 the other part; 总量 whole; 用去的 used; 剩下的 left; 付出的钱 paid;
用去的钱 spent; 找回的钱 change; 较小数 smaller; 较大数 larger; 相差数 difference; 一倍数 base;
倍数 multiplier; 几倍数 multiple; 单位“1”的量 base; 分率 share; 对应量 part; 原价 full price;
折扣 share paid; 现价 price paid; 本金 principal; 利率 interest rate;
每期利息 interest for a period;
单位“1” one whole; 多的分率 share more; 少的分率 share less; 对应分率 matching share;
分率和 sum of shares; 已知的分率 known shares; 较大的分率 larger share; 较小的分率 smaller share;
分率差 difference of shares; 占单位“1”的分率 share of the whole; 相差的分率 relative difference;
份数和 groups in all; 较多的份数 more groups; 较少的份数 fewer groups; 份数差 difference in groups;
速度和 combined speed; 单价和 combined price; 效率和 combined rate; 每份数的和 combined size;
较快的速度 faster speed; 较慢的速度 slower speed; 速度差 closing speed; 较高的单价 higher price;
较低的单价 lower price; 单价差 difference in price; 较高的效率 higher rate; 较低的效率 lower rate;
效率差 difference in rate; 较大的每份数 larger size; 较小的每份数 smaller size;
每份数的差 difference in size; 路程和 combined distance; 路程差 gap; 总价差 difference in cost;
合作时间 time together; 工作量的差 difference in work; 总数的差 difference in total; 和 sum;
差 difference; 一份数 one group; 假设法 suppose that all are of one kind;
把总量看作单位“1” take the whole as 1; 题中已知 given; 单位换算 change of unit; 结束时刻 end;
开始时刻 start; 经过时间 time taken; 十分之几就是几折或几成 in tenths;
用字母表示未知数 name the unknown; 根据等量关系列方程 write the relation as an equation;
等式的性质 do the same to both sides; 去尾法 round down; 进一法 round up; 四舍五入 round to nearest;
结果与它的大小无关 the answer does not depend on it;
前面已求出 found above;
存期 term; 利息 interest; 原有的 before; 增加的 gained; 减少的 lost; 现有的 after; 加数 addend;
被减数 minuend; 减数 subtrahend; 因数 factor; 积 product;
被除数 dividend; 除数 divisor; 商 quotient; 余数 remainder; 比较大小 compare;
最大公因数 greatest common divisor; 最小公倍数 least common multiple; 乘法口诀 times tables;
千米 km; 米 m; 分米 dm; 厘米 cm; 毫米 mm; 里 li; 海里 nautical mile; 平方千米 km²; 公顷 ha; 亩 mu;
平方米 m²; 平方分米 dm²; 平方厘米 cm²; 平方毫米 mm²; 立方米 m³; 立方分米 dm³; 立方厘米 cm³; 升 L;
毫升 mL; 吨 t; 千克 kg; 斤 jin; 克 g; 毫克 mg; 元 yuan; 角 jiao; 分钱 fen; 小时 h; 刻钟 quarter;
分钟 min; 秒 s; 周 week; 天 days; 年 year; 季度 quarter; 个月 months;
万 ten thousand; 亿 hundred million
"""
ENGLISH = dict(entry.strip().split(" ", 1) for entry in _GLOSSARY.split(";"))
_SIGNS = {"＋": " + ", "－": " − ", "×": " × ", "÷": " ÷ ", "＝": " = ", "，": "; ", "……": " r. "}
_WORD = "[^＋－×÷＝（）()，]+"
_FORWARD = re.compile(rf"(?P<a>{_WORD})(?P<sign>[＋－×÷])(?P<b>{_WORD})＝(?P<c>{_WORD})")
_FORMULA = re.compile(rf"(?P<c>{_WORD})＝(?P<a>{_WORD})(?P<sign>[＋－×÷])(?P<b>{_WORD})")
# For each sign of a ∘ b = c: how to find a, and how to find b.
_TURNS = {
    "＋": ("{c}－{b}＝{a}", "{c}－{a}＝{b}"),
    "－": ("{c}＋{b}＝{a}", "{a}－{c}＝{b}"),
    "×": ("{c}÷{b}＝{a}", "{c}÷{a}＝{b}"),
    "÷": ("{c}×{b}＝{a}", "{a}÷{c}＝{b}"),
}


def of_rates(sign: str, topic: str) -> str:
    """The reason for adding two rates, or for taking one from the other."""
    table = RATES_ADD if sign == "+" else RATES_GAP
    return table.get(topic, table["groups"])


def turned(reason: str, place: int) -> str:
    """The reason for finding the operand at `place`. A longer formula is left as it is.

    >>> turned("速度×时间＝路程", 1)
    '路程÷速度＝时间'
    """
    if match := _FORWARD.fullmatch(reason) or _FORMULA.fullmatch(reason):
        return _TURNS[match["sign"]][place > 0 or reason == PARTS].format(**match.groupdict())
    return reason


def gloss(reason: str, graph: Graph | None = None) -> str:
    """The English of a line's `why`. Those of frames need the `graph` that holds their laws.

    >>> gloss("总量－用去的＝剩下的"), gloss("1米＝100厘米")
    ('whole − used = left', '1 m = 100 cm')
    """
    pieces = re.split(f"({'|'.join(_SIGNS)})", reason)
    english = "".join(_SIGNS.get(piece) or _english(piece) for piece in pieces)
    for law in graph.laws if graph and re.search("[一-鿿]", english) else ():
        for statement in (law.statement, *(turned(law.statement, place) for place in (0, 1))):
            if law.gloss and statement and statement in reason:
                method, _, rounding = reason.partition(statement)
                return gloss(method) + law.gloss + gloss(rounding)
    return english


def _english(word: str) -> str:
    """A word of the glossary, or a number with its unit. A measure word has no English."""
    if measure := re.fullmatch("([0-9./]+)([万亿]*)(.*)", word):
        number, scale, unit = measure.groups()
        parts = number, *(ENGLISH[each] for each in scale), ENGLISH.get(unit, "")
        return " ".join(parts).strip()
    return ENGLISH.get(word, word)
