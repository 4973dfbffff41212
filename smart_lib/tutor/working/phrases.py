"""From a clause of the story to the words that name its quantity: who, and what they do.

    第二天又看了24页 → 第二天 看    苹果比梨多5个 → 苹果

Clauses come with # in place of each number. The word lists only trim a name, so a word that
they lack makes it clumsy and never changes a number.
"""

import re
from typing import NamedTuple

from smart_lib.text.lexicon import CLASSES, CONTRASTS
from smart_lib.text.units import UNITS


def _any(*lists: str) -> str:
    return "|".join(
        sorted({word for words in lists for word in words.split()}, key=lambda w: (-len(w), w))
    )


_MEASURE_WORDS = _any(*(word for word, unit in UNITS.items() if unit.dimension == "count"))
_UNITS = _any(*UNITS, "个月 个小时 个星期 个人")
# What a text may call the measure itself: age, speed, price, ...
TRAITS = _any(
    CLASSES["TRAIT"],
    "棵树 速度 时速 单价 售价 进价 原价 现价 定价 标价 成本 价格 价钱 总价 票价 重量 质量 数量 "
    "面积 体积 容积 周长 全长 全程 路程 距离 时间 总数 成绩 工资 收入 利息 利润 产值 营业额 "
    "销售额 存款 水费 电费 运费 费用 奖金 稿费 人口 含量 销量 本金和利息 本息 温差 温度 气温 "
    "寿命 用电量 用水量 税款 体长",
)
_VERBS = _any(
    *(CLASSES[name] for name in ("VERB", "GAIN", "LOSS")),
    "完成 装订 浪费 节约 用掉 吃掉 花掉 花去 剪去 剪下 截去 烧掉 燃烧 借走 借给 拿出 拿走 分到 "
    "分得 分给 分成 剪成 获得 捐款 植树 铺设 修建 播种 收割 收获 制造 录入 折 画 搬 攒 挣 交 缴 "
    "缴纳 编 洗 浇 榨 磨 产出 耗油 载 容纳 租 钓 印 扎 滑行 摆 骑行 前进 剩 剩下 找回 倒出 晒出 "
    "买回 买回来 用电 用水 造林 原有 现有 收到 付出 清理 投资 销 送给 采集 开凿 整理出 "
    "带 带领 阅读 编织 修好 修补 修理 检修 用布 倒入 存粮 扣除 得到 捡 打字 打印 截下 截取 切成 "
    "交纳 拔 踢 拍 订购 购置 运送 领 领走 插秧 抄 割 开垦 投入 派出 捐献 捐赠 消费 投中 答对 答错 "
    "批改 租用 印刷 饲养 积攒 安装 包装 酿 孵 筑 烧去 搬走 榨出 去掉 取回 停放 回收 支付 开支",
)
_CHANGES = _any(CLASSES["RISE"], CLASSES["FALL"])
_AUXILIARIES = _any(
    "已 已经 又 还 也 就 才 只 正好 刚好 恰好 可 可以 能 能够 应 应该 将 要 需 需要 必须 大约 "
    "约 大概 共 一共 总共 平均 再 先 都 各 则 却 至少 最多 最少 实际上 仅 共计 同时"
)
_OPENERS = _any(
    "已知 如果 若 但 但是 而 而且 并且 且 其中 这时 此时 结果 后来 然后 接着 最后 同时 照这样 "
    "这样 于是 因为 由于 所以 据统计 预计 估计 他们 她们 它们 它的 当 又知 假如 和 与 、 在 的 "
    "相遇时 到期时 到期后 到期"
)
_WHEN = _any(
    *CONTRASTS["time"], *CONTRASTS["way"], "原计划 计划 实际 原来 现在 去年 今年 昨天 今天"
)

_OPENING = re.compile(rf"^(?:{_OPENERS}|[他她它](?!家)|时(?![间速针钟])|[(\")]|..里(?=一))+")
_ARTICLE = re.compile(
    rf"^有?一(?![班组队层期]|车间)(?:{_MEASURE_WORDS})(?![#每的数]|月|星期|小时|$)"
)
_COMPARING = re.compile("(?<!之)比(?![赛例值是为#]|$)|相当于|等于|(?<![作因认成])为|[是=]|占(?!地)")
_EACH = re.compile(rf"(?:平均)?每一?(?P<per>{_UNITS})?")
_CHANGE = re.compile(rf"(?P<change>{_CHANGES}|打|按[照原定标售价]*)[了的到]*$")
_ENDING = re.compile(
    rf"(?:(?<![价先])(?:{_AUXILIARIES})(?<!只)|(?<!现)在|[了着过的以按从把和与,、(]|(?<![原现])有){{1,6}}$"
)
_SOME = rf"(?:{_AUXILIARIES}){{0,3}}"  # bounded, since 需要 is also 需 and 要
_MODAL = rf"(?P<modal>已经?|还[要需]要?|还应)?{_SOME}"
_LAST_VERB = re.compile(
    rf"{_MODAL}(?!(?<=[红黄蓝绿白紫鲜棉菊])花)(?P<verb>{_VERBS})(?P<done>了)?[着过得]?的?$"
)
_FIRST_VERB = re.compile(
    rf"[内后的]?{_MODAL}(?P<verb>{_VERBS})(?![生品客棋绳领船]|.?机)(?P<done>了)?[着过]?"
)
# A verb with its object: 运进水果 (brought in fruit), and the 看了全书的 of "read a third of it".
_VERB_OBJECT = re.compile(
    rf"(?P<head>.*?(?:(?={_any(*(v for v in _VERBS.split('|') if len(v) > 1))})(?:{_VERBS})了?"
    rf"|(?:{_VERBS})(?:了|(?=[它这全总余剩].*的$))))(?P<thing>[^的]{{1,5}})(?P<share>的)?"
)
_TRAIT = re.compile(
    rf"的?(?P<trait>总?(?:{TRAITS}|(?<![一这那两某工零])(?:{_UNITS})数))(?:{_AUXILIARIES}|[有达到是为的]){{0,4}}$"
)
_SIZE = re.compile(rf"的?{_SOME}(?P<size>[长重高宽深厚])$")
SIZES = {"长": "长度", "重": "质量", "高": "高度", "宽": "宽度", "深": "深度", "厚": "厚度"}
_TELLING = re.compile(rf"第[一二三四五六七八九十0-9]|{_WHEN}")
_NOT_A_NOUN = re.compile(
    rf"[#了的后时着完才就到比是吗呢()]|^(?:{_AUXILIARIES}|多|左右|以|相)|带领|或|优惠|.一.$|^价$"
)
_NO_SUBJECT = re.compile(
    "^又?[把按以].*|^又从.*|^(?!.*开往).*(?<![自理])由|(?<=.{2})(?:同时|分别)?从.+|相遇|单独|独$|由.+开往.+"
)
# Better no subject than a scrap of one: 改, 看一本, 球拍原.
_GARBLED = re.compile(
    rf"^[^甲乙丙丁我你他她它前后A-Za-z猫狗鸡鸭鹅兔牛羊马猪鱼梨桃煤油盐糖水米书笔]$|^的"
    r"|^[甲乙AB]地$|[公速铁]路$|相距|距离|家离"
    rf"|(?:一(?:{_MEASURE_WORDS})|[原可能再])$(?<!第一.)(?<!一[班组队])|^(?:{_CHANGES})$"
)
_SCALED = re.compile("(?:比(?!赛)|是|相当于|等于|占)(?![它他她的])([^#比是]+?)的?#")
_MORE_OR_LESS = _any(*(CLASSES[n] for n in ("MORE", "LESS", "BIGGER", "SMALLER", "RISE", "FALL")))
_CHANGED = re.compile(
    rf"(?P<own>[^#]*?)[要还又则仍]?比(?!赛)(?P<base>[^#]+?)[还要约]?"
    rf"(?:{_MORE_OR_LESS})(?:{_VERBS})?了?#"
)
_COMPARED_VERB = re.compile(rf"比.*[多少]({_VERBS})了?#")
_LONGEST = 6  # characters in a subject, beyond which only its telling part is kept


class Phrase(NamedTuple):
    """The parts of a clause that a name is made of. Any may be empty."""

    subject: str = ""
    verb: str = ""
    thing: str = ""  # the noun beside the number
    trait: str = ""  # the measure, if the clause names it: 年龄 (age)
    per: str = ""  # 每小时 (each hour)
    change: str = ""  # 降价 (the price falls), if the clause tells of a change


def parse(clause: str) -> Phrase:
    """The phrase of a clause.

    >>> parse("小华今天又写了#字")[:3], parse("儿子的年龄比爸爸少#")[:4]
    (('小华今天', '已写', '字'), ('儿子', '', '', '年龄'))
    """
    compared = _COMPARED_VERB.search(clause)
    clause = _own_side(_ARTICLE.sub("", _OPENING.sub("", clause)))
    each = _EACH.search(clause)
    head, *later = _EACH.sub("#", clause, count=1).split("#")
    phrase = _head(head)._replace(per=each[0] if each and each["per"] else "")
    for words in later[:-1]:
        found = _between(words)
        keeps = phrase.verb and "剩" in words  # what is left is another event's
        phrase = phrase._replace(verb="") if phrase.verb == "用" and not each else phrase
        phrase = _filled(phrase._replace(verb=phrase.verb if keeps else found.verb), found, phrase)
    return _filled(phrase, *map(_tail, later[-1:]), Phrase(verb=compared[1] if compared else ""))


def _filled(*phrases: Phrase) -> Phrase:
    """Each part from the first phrase that has it."""
    return Phrase(*(next(filter(None, parts), "") for parts in zip(*phrases, strict=True)))


def _between(words: str) -> Phrase:
    """The phrase of the words between two numbers, which have no subject of their own."""
    head, tail = _head(words), _tail(words)
    thing = tail.thing if tail.verb else _noun(head.thing or head.subject)
    return head._replace(subject="", verb=tail.verb or head.verb, thing=thing)


def _tail(words: str) -> Phrase:
    """The phrase of the words after a number."""
    if verb := _FIRST_VERB.match(words):
        return Phrase(verb=_verb(verb), thing=_noun(words[verb.end() :]))
    return Phrase(thing=_noun(words))


def _noun(words: str) -> str:
    words = re.sub("[各贵]$|便宜$", "", words)
    return words if len(words) < _LONGEST and not _NOT_A_NOUN.search(words) else ""


def is_discount(words: str) -> bool:
    """Whether the words give a price as tenths of another: 八折, which some texts write 0.8."""
    return bool(re.search(r"折|打了?0|0\.\d+(?:出售|销售|优惠)", words))


def base_of(clause: str) -> str:
    """What a clause takes a multiple or a share of: the 面粉 of 大米比面粉的#还多#."""
    return found[1] if (found := _SCALED.search(clause)) else ""


def sides_of(clause: str) -> tuple[str, str] | None:
    """The two things that a clause compares: 今年比去年增加了# gives 今年 and 去年.

    The first is empty where an earlier clause has named it.
    """
    found = _CHANGED.match(_OPENING.sub("", clause))
    return (found["own"], found["base"].removesuffix("的")) if found else None


def _own_side(clause: str) -> str:
    """The side of a comparison that is its subject: 其中的#是男生 (# of them are boys)."""
    if ratio := re.match("(.+?)[和与].+[的之]比", clause):
        return ratio[1]
    if not (comparing := _COMPARING.search(clause)):
        return clause
    before, after = clause[: comparing.start()], clause[comparing.end() :]
    return before if "#" not in before else clause if "#" in after else after


def _head(words: str) -> Phrase:
    """The phrase of the words before a number."""
    change = trait = thing = verb = ""
    if found := _CHANGE.search(words):
        words, change = words[: found.start()], found["change"]
    if (found := _VERB_OBJECT.fullmatch(words)) and found["share"]:
        words = found["head"]
    if found := _TRAIT.search(words):
        words, trait = words[: found.start()], found["trait"].replace("棵树", "棵数")
    elif found := _SIZE.search(words):
        words, trait = words[: found.start()], SIZES[found["size"]]
    if not _LAST_VERB.search(words) and (found := _VERB_OBJECT.fullmatch(words)):
        words, thing = found["head"], found["thing"]
    if found := _LAST_VERB.search(words):
        words, verb = re.sub("(?<![最至])[多少]$", "", words[: found.start()]), _verb(found)
    if verb in ("需要", "用") and (found := _LAST_VERB.search(words)) and found.start():
        words = words[: found.start()]  # 甲队单独修需要 (to mend it alone, team A needs)
    subject = re.sub(r'"|\($|(?<![原现所没])[一共]*有', "", _ENDING.sub("", words))
    if len(subject) > _LONGEST and (telling := _TELLING.search(subject)):
        subject = subject[telling.start() :]
    subject = _NO_SUBJECT.sub("", subject)
    if found := re.search("(..)率$", subject):  # 合格率 (the pass rate) counts those that pass
        subject = found[1]
    subject, thing = (part * (not _GARBLED.search(part)) for part in (subject, thing))
    return Phrase(subject, verb, thing, trait, change=change)


def _verb(found: re.Match[str]) -> str:
    verb, modal = found["verb"], found["modal"] or "已" * bool(found["done"])
    if verb in ("要", "需", "需要"):
        return "还需要" if "还" in found[0] else "需要"
    return {"有": "", "带领": "", "剩": "剩下"}.get(verb, modal + verb)
