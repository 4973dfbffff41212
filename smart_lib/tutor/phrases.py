"""From a clause of the story to the words that name its quantity: who, and what they do.

    第二天又看了24页 → 第二天 看    苹果比梨多5个 → 苹果    其中的1/5种梨树 → 种梨树

Clauses come with # in place of each number.
"""

import re
from typing import NamedTuple

from smart_lib.text.lexicon import CLASSES, CONTRASTS
from smart_lib.text.units import UNITS


def _any(words: str) -> str:
    return "|".join(sorted(set(words.split()), key=len, reverse=True))


# What a text may call the measure itself.
TRAITS = _any(
    f"{CLASSES['TRAIT']} 速度 时速 单价 售价 进价 原价 现价 定价 标价 成本 价格 价钱 总价 票价 重量 "
    "质量 数量 面积 体积 容积 周长 全长 全程 路程 距离 时间 人数 只数 棵数 本数 页数 个数 天数 总数 "
    "成绩 工资 收入 利息 利润 产值 营业额 销售额 存款 水费 电费 运费 费用 奖金 稿费 人口 含量 销量"
)
_VERBS = _any(
    " ".join(CLASSES[name] for name in ("VERB", "GAIN", "LOSS"))
    + " 完成 装订 浪费 节约 用掉 吃掉 花掉 花去 剪去 剪下 截去 烧掉 借走 借给 拿出 拿走 分到 分得 分给 "
    "分成 剪成 获得 捐款 植树 铺设 修建 播种 收割 收获 制造 录入 排 折 画 搬 攒 赚 挣 交 缴 缴纳 编 洗 "
    "浇 榨 磨 产 产出 耗 耗油 载 容纳 租 练 投 钓 包 印 扎 滑 摆 站 骑行 前进 下降 上升 剩 剩下 找回"
)
_AUXILIARIES = _any(
    "已 已经 又 还 也 就 才 只 正好 刚好 恰好 可 可以 能 能够 应 应该 将 要 需 需要 必须 大约 约 大概 "
    "共 一共 总共 平均 再 先 都 各 则 却 只需 只要 至少 最多 最少 实际上 就能 就可以 才能 就要 仅 共计"
)
_OPENERS = _any(
    "已知 如果 若 那么 那 则 但 但是 而 而且 并且 且 问 请问 求 试求 其中 其中的 这时 此时 结果 后来 然后 "
    "接着 最后 同时 照这样计算 照这样 这样 于是 因为 由于 所以 某 你知道 请你 算一算 计算一下 算一下 "
    "算算 计算 据统计 预计 估计 他们 她们 它们 他 她 它的 它 我们 当 又知 假如 和 与 、 在 的"
)
_MEASURE_WORDS = _any(" ".join(word for word, unit in UNITS.items() if unit.dimension == "count"))
_ALL_UNITS = _any(" ".join(UNITS) + " 个月 个小时 个星期 个人")
_WHEN = _any(
    " ".join(" ".join(CONTRASTS[table]) for table in ("time", "way"))
    + " 原计划 计划 实际 原来 现在 去年 今年 昨天 今天 剩下 余下 其余"
)

_OPENING = re.compile(rf"^(?:{_OPENERS}|[(\")])+")
_ARTICLE = re.compile(rf"^(?:有?一|某|该|这)(?:{_MEASURE_WORDS})(?=[^#每的]{{1}})")
_COMPARING = re.compile("(?<![之的])比(?![赛例])|相当于|等于|(?<![作因认成])为|[是=]|占(?!地)")
EACH = re.compile(rf"(?:平均)?每一?(?P<per>{_ALL_UNITS})?")
_ENDING = re.compile(rf"(?:{_AUXILIARIES}|[了着过的在以按用从把有,、(])+$")
_LAST_VERB = re.compile(rf"(?P<done>已经?)?(?:{_AUXILIARIES})*(?P<verb>{_VERBS})[了着过得]?的?$")
_FIRST_VERB = re.compile(rf"[内后的]?(?:{_AUXILIARIES})*(?P<verb>{_VERBS})[了着过]?")
_TRAIT = re.compile(rf"的?(?P<trait>总?(?:{TRAITS}))(?:{_AUXILIARIES}|[有达到是为])*$")
_SIZE = re.compile(rf"的?(?:{_AUXILIARIES})*(?P<size>[长重高宽深厚])$")
_SIZES = {"长": "长度", "重": "质量", "高": "高度", "宽": "宽度", "深": "深度", "厚": "厚度"}
_TELLING = re.compile(rf"第[一二三四五六七八九十0-9]|{_WHEN}")
_NOT_A_NOUN = re.compile(rf"[#了的后时着完才就到比是吗呢()]|^(?:{_AUXILIARIES}|多|左右|以)")
_LONGEST = 8  # characters in a subject, beyond which only its telling part is kept


class Phrase(NamedTuple):
    """The parts of a clause that a name is made of. Any may be empty."""

    subject: str = ""
    verb: str = ""
    thing: str = ""  # the noun after the number
    trait: str = ""  # the measure, if the clause names it: 年龄 (age)
    per: str = ""  # 每小时 (each hour)


def without_opening(clause: str) -> str:
    """The clause less what only joins it to the last, or turns to the reader: 那么, 请问."""
    return _OPENING.sub("", clause)


def parse(clause: str) -> Phrase:
    """The phrase of a clause.

    >>> parse("小华今天又写了#字")[:3], parse("儿子的年龄比爸爸少#")[:4]
    (('小华今天', '写', '字'), ('儿子', '', '', '年龄'))
    """
    clause = _ARTICLE.sub("", without_opening(clause))
    if (comparing := _COMPARING.search(clause)) and "#" not in clause[: comparing.start()]:
        clause = clause[: comparing.start()]
    elif comparing and "#" not in clause[comparing.end() :]:  # 其中的1/4是男生 (a quarter are boys)
        clause = clause[comparing.end() :]
    each = EACH.search(clause)
    per = each[0] if each and each["per"] else ""
    head, *later = EACH.sub("#", clause, count=1).split("#")
    head, trait = _trait(head)
    subject, verb = _verb(re.sub(rf"((?:{_VERBS})了).+的$", r"\1", head))
    thing = ""
    for place, words in enumerate(later):
        if each and place == 0:
            words, trait = _trait(words) if not trait else (words, trait)
        words, its_verb = (
            _verb(words) if place < len(later) - 1 or (each and not place) else (words, "")
        )
        if not (verb or its_verb) and (first := _FIRST_VERB.match(words)):
            words, its_verb = words[first.end() :], first["verb"]
        verb = its_verb or verb
        if not thing and 0 < len(words) <= 5 and not _NOT_A_NOUN.search(words):
            thing = words
    return Phrase(_shortened(subject), "" if verb == "有" else verb, thing, trait, per)


def _trait(words: str) -> tuple[str, str]:
    if trait := _TRAIT.search(words):
        return words[: trait.start()], trait["trait"]
    if size := _SIZE.search(words):
        return words[: size.start()], _SIZES[size["size"]]
    return words, ""


def _verb(words: str) -> tuple[str, str]:
    if verb := _LAST_VERB.search(words):
        before = _ENDING.sub("", words[: verb.start()])
        done = verb["done"] if verb["done"] and verb["verb"] != "有" else ""
        if verb["verb"] in ("要", "需", "需要"):
            return before, "需要"
        return before, done + verb["verb"]
    return _ENDING.sub("", words), ""


def _shortened(subject: str) -> str:
    subject = re.sub(r'["()]', "", subject)
    if len(subject) > _LONGEST and (telling := _TELLING.search(subject)):
        return subject[telling.start() :]
    return subject
