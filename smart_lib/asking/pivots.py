"""The number that a yes-or-no question turns on, and the number question that tests it.

带50元够吗 (is 50 yuan enough?) turns on the 50. Take it out, ask how much is needed, and compare.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from smart_lib.asking.excerpts import Excerpt
from smart_lib.asking.parts import Part
from smart_lib.text.passage import Quantity
from smart_lib.text.units import PERIODS

# A supply must be at least what is found, a demand at most that, and a claim just that.
Role = Literal["supply", "demand", "claim"]

MODAL = (  # can, enough, in time, will
    "(?:是否|是不是)?(?:能不能|能否|能够|能|可不可以|可以|可否|够不够|足够|够|来得及|会不会|"
    "会(?![议场员])|(?=[坐装放住]得下))"
)
_FINISH = "(?:完|[坐装放住容盛站][得纳]?下|[运送拉搬]走|到|赶[得上])"  # get it all done
_VERB = "[装坐乘运载住放看读写修行走跑打做铺挖搬织折吃喝烧浇发分种]"
# 限载: a load limit.
_LIMIT = "(?:限[载重乘坐定]|载重|准[载乘]|核载|承重|最多[能可]?以?[载装坐乘承]受?)量?[是为]?"
_READY = "(?:准备|带|租|预?订|[只仅现]有)了?"  # what someone has got ready
_ALLOWED = "(?:计划|要求|规定|限)用?"  # the time allowed
_PURSE = "(?:[带有付拿给攒存]|准备|预算)[了着出来]?[^买■]{0,2}"  # brings, has, pays
_REST = "剩|余下|找回"  # what is left
_ONE_VESSEL = "^(?!.*(?:[0-9两][辆次趟条]|每[辆次趟条]))"  # the load of each of five is only a rate
_ONE_RATE = "^[^0-9每]*■[^0-9]*每[^0-9]*[0-9.]+[^0-9，]*，"  # a pupil would multiply, not divide
_NOUN = "(?P<noun>[一-鿿]{0,3}?)"
_LATER = f"(?=[^0-9]*{MODAL})"
# What a question loses when its number is asked for in place, or when another is put instead.
_POLAR = "(?<!得)[完下](?=■)|(?<=■).?的[^0-9]*$|[吗么嘛呢]$|不[够能]|是?否"
_FRAME = f"{MODAL}|[吗么嘛呢了]$|按[时期]|一次|全部|^.*的钱|^钱|超[载重].*"
_SAYS = '[^，。？；！：]{0,5}(?:说|认为|算出|算得)：?"?|是不(?=是)|是否'
_ASKED_AS = {"number": "多少", "fraction": "几分之几", "percent": "百分之几", "multiple": "几倍"}


@dataclass(frozen=True, slots=True)
class Cue:
    """Words that make a number (■) the one that a question turns on."""

    example: str  # "a problem → what is asked in its place", which runs as a test
    kinds: str  # of number: money, time, people, or things
    words: str  # in its clause. They go with it
    role: Role
    question: str  # after what is left of the old one. With none, ■ is asked for in its place
    context: str = ""  # what the whole text must hold


CUES = (
    Cue(
        "每盒15元，100元能买7盒吗？ → 每盒15元，买7盒一共需要多少元？",
        "money", f"{_PURSE}■钱?(?![的/])|用?■钱?(?=.?{MODAL}|买(?!了))", "supply",
        "一共需要多少元", "^(?!.*(?:每[^，]*[存攒赚挣]|[带有给][^，买]{0,3}[0-9.]+元(?!的)))",
    ),
    Cue(
        "有90元，用了30元，剩下的钱够买70元的书吗？ → 有90元，用了30元，还剩多少元？",
        "money", f"{MODAL}再?买(?:[一1].)?[^0-9和两]?■[^0-9和]*$", "demand", "还剩多少元",
        f"{_REST}|买了|[花用][了去]",
    ),
    Cue(
        "每月存35元，存了8个月，够买一辆258元的车吗？ → 每月存35元，存了8个月，一共有多少元？",
        "money", f"{MODAL}买(?:[一1].)?[^0-9和两]?■[^0-9和]*$", "demand", "一共有多少元",
        "[存攒赚挣]|又给|[两二]人|合",
    ),
    Cue(
        "有45筐梨，每筐65千克，载重3000千克的车能运完吗？ → 有45筐梨，每筐65千克，一共有多少千克？",
        "things people", f"{_LIMIT}■|■的(?=.?[卡货]车|船|电梯)", "supply",
        "一共有多少{unit}", _ONE_VESSEL,
    ),
    Cue(
        "有400个座位，来了4个班，每班95人，坐得下吗？ → 来了4个班，每班95人，一共有多少人？",
        "things", "■座位", "supply", "一共有多少人", "^(?!.*每(?:[排行]|[^，]*座))",
    ),
    Cue(
        "书有95页，每天看12页，7天能看完吗？ → 每天看12页，7天能看多少页？",
        "things", "■", "demand", "能{verb}多少{unit}",
        f"{_ONE_RATE}[0-9.]+(?:天|小时|分钟|次){MODAL}.?[完到][^0-9]*$",
    ),
    Cue(
        "有260人，每辆车坐45人，6辆车够吗？ → 每辆车坐45人，6辆车能坐多少人？",
        "people", "■", "demand", "能{verb}多少人", f"{_ONE_RATE}[0-9]+[辆条艘间].?{MODAL}[^0-9]*$",
    ),
    Cue(
        "路长800米，每天修90米，能在9天内修完吗？ → 路长800米，每天修90米，修完需要多少天？",
        "time", f"[在用]?■(?:[以之]?内|的?时间)?(?=.*{_FINISH}(?!.*，))|{_ALLOWED}■内?",
        "supply", "需要多少{unit}",
    ),
    Cue(
        "每天吃40千克，有米300千克，够吃7天吗？ → 每天吃40千克，有米300千克，够吃多少天？",
        "time people things", f"{MODAL}[^用在]*用?■(?!.*{_FINISH})", "demand", "",
    ),
    Cue(
        "有18排座位，每排22个，400人坐得下吗？ → 有18排座位，每排22个，一共能坐多少人？",
        "people", f"■{_NOUN}{_LATER}|有■", "demand", "一共能{verb}多少人",
        "(?:[坐住乘]得?下|够[坐住分发])[^，。]*$",
    ),
    Cue(
        "有水500升，每棵浇20升，浇20棵够吗？ → 有水500升，每棵浇20升，一共能浇多少棵？",
        "time people things", f"{_VERB}■{_NOUN}(?=够)", "demand", "一共能{verb}多少{unit}",
    ),
    Cue(
        "每盒装8个，有12盒，90个蛋能装下吗？ → 每盒装8个，有12盒，一共能装多少个？",
        "things", f"■(?![盒箱袋瓶筐篮纸车船]){_NOUN}(?={MODAL}(?:一次|全部)*{_VERB}得?[完下走])",
        "demand", "一共能{verb}多少{unit}", "^(?!.*[吃喝烧发分]得?完)",
    ),
    Cue(
        "书有95页，每天看12页，8天够吗？ → 书有95页，每天看12页，需要多少天？",
        "time", "用?■(?:的?时间)?(?=够)", "supply", "需要多少{unit}", "^(?!.*(?:[吃喝烧]|每天用))",
    ),
    Cue(
        "每车坐45人，有260人，6辆车够吗？ → 每车坐45人，有260人，至少需要多少辆车？",
        "things vessels",
        f"(?:{_READY}|[用有买]了?)?■{_NOUN}(?=(?:一次)?{MODAL})|{_READY}[一-鿿]{{0,2}}■",
        "supply", "{least}需要多少{unit}{noun}", f"^(?!.*(?:{_REST}|[带有]了?[0-9.]+元))",
    ),
    Cue(
        "有100个梨，分给24人，每人4个，够分吗？ → 分给24人，每人4个，一共需要多少个梨？",
        "things", f"有■{_NOUN}(?=[，。])", "supply", "一共需要多少{unit}{noun}",
        "(?:■.*够[分发吃]|■(..).*\\1够)[^0-9]*$",
    ),
    Cue(
        "有100根，借出30根，三班需要50根，剩下的够吗？ → 有100根，借出30根，还剩多少根？",
        "things", "需?要用?■", "demand", "还剩多少{unit}", _REST,
    ),
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Pivot:
    """A number of the text, with its typed span, and the problem that asks what it stands for."""

    number: Quantity
    role: Role
    words: Excerpt


def pivots(part: Part) -> Iterator[Pivot]:
    """The ways to decide whether there is enough, or whether it can be done. Plainest first."""
    text = part.text
    numbers = {text.typed(q): _kind(text, q) for q in text.quantities() if _may_turn(q)}
    for cue in CUES:
        for number in [number for number, kind in numbers.items() if kind in cue.kinds]:
            if words := _turned(part, number, cue):
                del numbers[number]
                yield Pivot(number, cue.role, words)


def in_place(part: Part, role: Role, lead: str = "") -> Iterator[Pivot]:
    """Ask for the last number of the part where it stands. `lead` is the words that compare it."""
    text = part.text
    numbers = [q for q in text.quantities() if not q.optional]
    if not numbers or (number := numbers[-1]).form not in _ASKED_AS:
        return
    asked = _ASKED_AS[number.form] + (number.unit.name if number.unit else "")
    before = text[: number.span[0]].sub(_SAYS)
    if lead:
        before = before.sub(f"(?:{MODAL}|有没有)?(?:{lead})了?$", "是")
    rest = re.sub('["对正了吗].*', "", text.around(number.span)[1])
    yield Pivot(text.typed(number), role, before + asked + rest + "？")


def _may_turn(number: Quantity) -> bool:
    """A rate never does, nor the 一 of 一个蛋糕 (a cake)."""
    article = number.value == 1 and number.unit and number.unit.dimension not in PERIODS
    return bool(number.unit and number.form == "number" and not number.each and not article)


def _kind(text: Excerpt, number: Quantity) -> str:
    assert number.unit is not None
    name, dimension = number.unit.name, number.unit.dimension
    if dimension in ("money", *PERIODS):
        return "money" if dimension == "money" else "time"
    if name in "人名位" or re.match("小朋友|同学|学生|老师", text.around(number.span)[1]):
        return "people"
    return "vessels" if name in "辆艘间次趟" else "things"


def _turned(part: Part, number: Quantity, cue: Cue) -> Excerpt | None:
    """The problem that asks for `number`, if the cue's words stand around it."""
    clauses = [clause.hiding(number.span) for clause in (*part.conditions, part.question)]
    found = next((m for c in clauses if "■" in c.text and (m := c.search(cue.words))), None)
    if not found or not part.text.hiding(number.span).search(cue.context):
        return None
    assert number.unit is not None
    *conditions, question = clauses
    if not cue.question:
        asked = question.sub(_POLAR).sub("■", f"多少{number.unit.name}")
        return part.asking(asked) if "■" in question.text else None
    told = [c.sub(cue.words) for c in conditions if "■" not in c.text or c.search("[0-9]")]
    rest = question.sub(cue.words).sub(_FRAME)
    paced = "".join(re.findall("每[^0-9]*", part.text.text))  # the rate's verb, failing any other
    counted = number.unit.dimension == "count"
    doing = "需要" in cue.question and not counted and len(rest) > 1  # 看完: to finish it
    words = cue.question.format(
        unit=number.unit.name,
        noun=found.groupdict().get("noun") or "",
        verb=["坐", *re.findall(_VERB, paced + found[0] + rest.text)][-1],
        least="至少" if counted else "一共",
    )
    rest = rest.sub(f"{_VERB}?得?{_FINISH}[成达]?$") if cue.role == "demand" else rest
    kept = rest if doing or rest.search("[0-9]") else Excerpt()
    return replace(part, conditions=tuple(told)).asking(kept + words)
