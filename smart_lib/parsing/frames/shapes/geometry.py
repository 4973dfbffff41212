"""Words and attributes that the frames of geometry share."""

from collections.abc import Sequence

from smart_lib.parsing.frames.frame import Slot

# Each of these makes a problem more than its shape's plain formula.
WARY = (
    "增加|减少|增长|扩大|缩小|放大|延长|缩短|加宽|拓宽|扩宽|加长|增高|加高 !后|前"
    " ; 上升|下降|升高|降低|剪|切|锯|截成|截去|截下|削|挖去|挖掉|拼|割|裁|分成|折|叠|卷|拉成"
    "|去掉|除去|扣除|除了|剩|余下|最大|最小|半圆|扇形|圆环|环形|靠|阴影|涂色|如图|图中|右图"
    "|比例尺|溢出|露出|每隔|相距|等底|等高|相等|一半|之和|相差|面积不变|周长不变|体积不变|竖|垂直"
    "|倒放|倒置|两面|双面|三面|正反|来回|往返|中点|对角线|展开|还要|还需|还能|还可|还多|还余|离"
    "|空心|占总|一对|一副|x|内圆|外圆|两圈|两周|扫过|两侧|两边|两旁|浸|放入|取出|几种|多少种|可能"
    "|质数"
    "|左面|右面|左右|前后|上下|没有底|无底|桶口|捆|相遇|追|平放|横放"
    "|边角料|包成|包在|组成|余料|之间的面积|接触|只差|最少占|最多占"
    # A shape that the reading leaves out.
    "|五边形|六边形|八边形|菱形|圆形|正方形|三角形|梯形|平行四边形|正方体|圆柱|圆锥"
    " ; 正面|前面|后面 AND|的玻璃|玻璃|的面|被|打 ; ASK π ; 滚|转 !筒 ; <!剩 下图"
    " ; 再 放|注|倒|加|剪|用|挖|往|向 ; 除 … 外 ; 做|这样 两个|两只"
    " ; 去|掉 的|部分 ; 占|是 … 的 ASK $ ; 比 !例 ; <!至|最 多用|少用"
)
WIRE = (
    "铁丝|绳子|绳|铜丝|钢丝|铅丝|线|彩带|篱笆|木条|铁条|钢筋|角铁|角钢|栅栏|栏杆|围栏|花边|丝带"
    "|绸带|铁箍"
)
# A length of wire or fence, stated or asked for.
OF_WIRE = (
    f"# 长? 的? 细|粗|竹? {WIRE} ; {WIRE} 的? 全|总? 长|长度? ~ # ; {WIRE} ~ 长 ~ #"
    f" ; {WIRE} … ASK ; {WIRE} , 全? 长 ~ # ; 长 ~ # 的? 细|粗|竹? {WIRE}"
)
# Wary words that do no harm: a whole wire makes the largest shape, a wheel turns once, and a
# wall only matters to a law that mentions it.
HARMLESS = (
    f"{WIRE} …… 折成|最大|可能大 ; 没有|无 剩余 ; 转|滚 动? 一周|一圈 ; 靠 … 墙 ; 墙|靠 …… 三面"
    f" ; 靠 河 ; 扩大 … , 长|宽 GROW ; 再 用 …… {WIRE}"
)
ROUND_IT = "围|绕|沿|一圈|一周|四周|周围|镶|框|边缘"
CUT = "截|锯|切|分|割|剪|裁"
# So many tiles to so much floor is a rate, and tells nothing of one tile's shape.
BY_RATE = "照这样 ; <!米 铺 了? NUM ; 房|厅|室|地面 的? 面积 ~ NUM …… 用了 NUM"
COVER = "铁皮|玻璃|纸板|硬纸|木板|包装纸|彩纸|布|材料|钢板|铝皮"


def size(names: str, patterns: str = "", idle: bool = False) -> Slot:
    """A length whose name may also follow it: 高5米, or 5米高 (5 m high)."""
    short = "|".join(name for name in names.split("|") if len(name) == 1)
    return Slot(names, "length", f"# {short} !NUM|IS|约 ; {patterns}", idle)


def listed(names: Sequence[str], place: int) -> str:
    """The pattern for one size of 长、宽分别是8米、5米 (length and width are 8 m and 5 m)."""
    return f"{' AND? '.join(names)} 分别|依次|各 ~ {'NUM AND? ' * place}#"


PERIMETER = Slot(
    "周长",
    "length",
    f"{OF_WIRE} ; {ROUND_IT} …… ASK !宽|高|深|大 ; 一圈|一周 的? ~ 长|长度|全长? ~ #"
    " ; 一圈|一周 ,? … 了 #",
)
AREA = Slot("面积|占地面积|占地", "area", "# ; ASK 大|的面积")
BASE = size("底|底边|底边长|底长|底边的长|底边的长度")
HEIGHT = size("高|高度|高长", "高 才? ~ #")
# The frames that can be parts of others.
FLAT = "rectangle square parallelogram triangle trapezoid circle semicircle"
SOLID = "cuboid bar cube cylinder cone"
