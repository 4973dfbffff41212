"""The closed word classes that the grammar's rules are written in.

Anything that is not listed is a content word, read one character at a time. That is enough to
tell whether two phrases name the same thing, and it needs no segmenter.
"""

from collections import defaultdict
from dataclasses import dataclass

from smart_lib.situation.graph import Span
from smart_lib.text.passage import Passage, Quantity, Question
from smart_lib.text.units import UNITS

CLASSES = {
    # Comparing
    "THAN": "比 较 比起",
    "IS": "是 占 相当于 为 等于 = 达到 降到 降低到 减少到 增加到 提高到 涨到 降至 扩大到 缩小到 "
    "缩短到 下降到",
    "OF": "的",
    "AND": "和 与 及 跟 、",
    "RATIO": "之比 的比 比是 比为 比例 比值",
    "MORE": "多 贵",  # more, dearer
    "LESS": "少 便宜",  # fewer, cheaper
    "BIGGER": "快 高 大 长 重 远 厚 宽 深 晚 迟",  # these compare only after 比
    "SMALLER": "慢 低 矮 小 短 轻 近 薄 窄 浅 早",
    "RISE": "增加 增产 增长 增 提高 提价 涨 涨价 上涨 上升 超 超过 超出 超产 超额 获利 盈利 赚 "
    "延长 迟到 推迟 加价 扩大 加快 提速 上调 利润 利润率 增收",
    "FALL": "减少 减 降低 降价 下降 降 节约 节省 省 减产 缩短 缩小 优惠 提前 赔 亏 亏损 亏本 下调 "
    "下跌 回落 让利 减价 减轻 减慢 精简 节水 节电",
    "GAIN": "进来 运回 上车 上来 运来 运进 加入 放入 转来 转入 调来 买来 买进 又买 收入 飞来 "
    "游来 又来 存入 加上",
    "LOSS": "出去 下车 下去 运走 运出 卖出 卖掉 用去 转走 转出 调走 调出 借出 支出 飞走 游走 "
    "取出 减去",
    "DIFFER": "相差 之差 的差",
    "SAME": "同样 一样 相同 相等 照这样 这样 这个速度 不变 原速 照此 同时 各 都",
    "GIVE": "给 放到 放入 倒入 调到 调入 调给 借给 送给 运到 拿到 移到",
    # Parts and wholes
    "WHOLE": "全 总 全长 全程 全书 全部 总数 总长 其中 整",
    "THIS": "这 该 此 它 这些",
    "EXTENT": "相距 原有 共有 带 付出 付了 付给 距离 之间 路程 计划 准备 任务 原长",
    "SUM": "一共 共 总共 合计 共计 总和 之和 的和 合起来 总价 总量 合 本息 取回 拿回",
    "LEFT": "剩 剩下 剩余 余下 还剩 还余 其余 找回 找 找给 找零 没 没有 未 还差 还相距 还有 余",
    "STILL": "还要 还需 还应 还能 还可 再",
    "AWAY": "离 距",
    "ONWARD": "看起 读起 开始看 开始读",  # read on from the next page
    "FINISH": "完 完成 到达 到 达 正好 刚好 恰好 相遇 完工",
    "TOGETHER": "相遇 相向 相对 对开 合作 合做 合修 合打 合运 共同 一起 套 顺水 顺流 顺风 相背 "
    "背向 相反 齐开",
    "AGAINST": "追 追上 同向 逆水 逆流 逆风",
    "ROUND": "往返 来回 返回 原路",  # there and back
    "ALONE": "一个人 单独 独 独做 单开 独修",
    # Attributes
    "EACH": "每 平均",
    "PACE": "速度 单价 时速 效率 工效 车速",
    "TIME": "时间 天数",
    "YIELD": "利率 年利率 月利率",
    "TAX": "税 利息税 税率 纳税 税款",
    "AVERAGE": "平均",
    "AT_LEAST": "至少 最少",
    "AT_MOST": "最多 至多",
    # What ends the name of a firm or a thing, even after a verb: 修路队 (the road-mending crew)
    "HEAD": "队 店 厂 场 组 站 机 员 工 师 户 商 园 室 馆 社",
    # Words that carry no name
    "VERB": "有 行 行驶 驶 行走 航行 飞行 飞 走 跑 开 开往 开出 出发 步行 骑 乘 坐 看 读 写 做 "
    "修 铺 挖 加工 生产 制作 打 用 用去 吃 喝 烧 截 剪 运 运来 运走 买 购 购买 购进 卖 卖出 售 "
    "售出 出售 销售 花 付 收 种 栽 植 养 装 捐 存 采 摘 收集 招收 招 捉 织 爬 回 捕 分 放 拿 借 "
    "需 需要 要 参加 经过 耕 得 取 添置 订 住 跳 游 送",
    "ASPECT": "了 着 过",
    "FILLER": "已 已经 又 还 也 就 才 只 正 可 可以 能 能够 应 应该 将 把 从 在 向 往 对 以 按 "
    "照 如果 若 那么 则 但 而 且 问 请问 求 已知 某 他 她 他们 她们 你 那 去 来 出 下 上 里 "
    "中 内 时 后 约 大约 大概 数 数量 个数 人数 只数 棵数 本数 页数 重量 质量 价格 价钱 钱 这时 "
    '结果 ( ) : " “ ” 前',
    "FROM": "从",
    "TRAIT": "年龄 体重 身高 产量 张数 吨数 件数 长度 高度 钱数 台数 册数",
    "LINK": "然后 后来 由于 因为 所以 由 先 另 同地 分别 连续",
    # Nouns that hold a listed word, which must not be read as that word
    "NOUN": "服装 商品 自行车 银行 运动 比赛 小学 大学 小麦 大米 大豆 小组 少年 少先队 长方形 "
    "正方形 面积 高速 快车 慢车 长江 省城 开水 用品 用电 用水 多媒体 公共 收音机 打字员 合唱 "
    "合格 安全 套餐 手套 外套 全自动 天然 种子",
    "GEOMETRY": "半径 直径 圆柱 圆锥 棱长 表面积 侧面积 底面 三角形 梯形 平行四边形 长方体 正方体 "
    "圆形 圆心角 内角 边长",
}

# Words that tell things of one kind apart. Phrases that take different rows of one table name
# different nodes; ordinals such as 第二天 (the second day) form one more table.
CONTRASTS = {
    "phase": (
        # before
        "原 原来 原价 原计划 计划 标价 定价 进价 成本 去年 以前 过去 上月 上个月 昨天 原定",
        # after
        "现 现在 现价 实际 今年 如今 本月 这个月 今天 售价 后",
    ),
    "time": ("上午 上半年 白天 上旬", "下午 下半年 晚上 下旬"),  # morning, afternoon
    "way": ("去时 上山 顺水 顺流", "返回 回来 回时 返程 下山 逆水 逆流"),  # there, back
    "savings": ("存入 本金 存款", "定期 存期 年利率 利率 利息"),  # the deposit, its interest
    "label": ("甲 A", "乙 B", "丙 C", "丁 D"),
    "sex": ("男", "女"),
}
# A determiner and the measure word after it are one word: 一辆 (a), 每小时 (each hour).
_DETERMINERS = {
    "一": "FILLER",
    "每": "EACH",
    "这": "THIS",
    "该": "THIS",
    "两": "BOTH",
    "三": "BOTH",
}
_NUMERALS = "一二三四五六七八九十123456789"
_NUMBERED = ("年级", "班", "月", "车间", "组", "队", "号")  # 五年级 (grade five) and its like


@dataclass(frozen=True, slots=True)
class Word:
    """A listed word, a number, or one character of anything else."""

    text: str
    span: Span
    classes: frozenset[str]
    contrast: tuple[str, int] | None = None  # a table of CONTRASTS and its row


def _index() -> tuple[dict[str, frozenset[str]], dict[str, tuple[str, int]]]:
    contrasts = {
        word: (table, row)
        for table, rows in CONTRASTS.items()
        for row, listed in enumerate(rows)
        for word in listed.split()
    }
    measures = ("", *UNITS, "个月", "个星期", "个小时")
    for place, numeral in enumerate(_NUMERALS):
        ordinals = (f"第{numeral}{measure}" for measure in measures)
        for word in (*ordinals, *(numeral + noun for noun in _NUMBERED)):
            contrasts[word] = ("ordinal", place % 10)
    classes: dict[str, set[str]] = defaultdict(set)
    for name, listed in CLASSES.items():
        for word in listed.split():
            classes[word].add(name)
    for word in CLASSES["HEAD"].split():
        classes[word].add("NOUN")
    for word, (table, _) in contrasts.items():
        classes[word].add("NOUN" if table in ("label", "sex") else "WHEN")
    for determiner, name in _DETERMINERS.items():
        for measure in measures:
            classes.setdefault(determiner + measure, {name})
    return {word: frozenset(names) for word, names in classes.items()}, contrasts


_CLASSES_OF, _CONTRAST_OF = _index()
_LONGEST = max(map(len, _CLASSES_OF))
_CONTENT = frozenset({"NOUN"})
_SIZE, _SHARE = frozenset({"NUM", "SIZE"}), frozenset({"NUM", "SHARE"})


def words_of(passage: Passage, span: Span) -> tuple[Word, ...]:
    """Split `span` into words, longest match first. A number is a SIZE (24页) or a SHARE (1/6)."""
    stated: list[Quantity | Question] = [q for q in passage.quantities if not q.optional]
    numbers = {
        number.span[0]: (number.span[1], _SIZE if number.form == "number" else _SHARE)
        for number in stated + list(passage.questions)
    }
    words = []
    start, end = span
    while start < end:
        if start in numbers:
            stop, classes = numbers[start]
        else:
            limit = next((i for i in range(start, end) if i in numbers), end)
            stops = range(min(start + _LONGEST, limit), start, -1)
            stop = next((i for i in stops if passage.text[start:i] in _CLASSES_OF), start + 1)
            classes = _CLASSES_OF.get(passage.text[start:stop], _CONTENT)
        text = passage.text[start:stop]
        words.append(Word(text, (start, stop), classes, _CONTRAST_OF.get(text)))
        start = stop
    return tuple(words)
