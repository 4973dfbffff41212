"""What a working makes of the question: the heading of its last line, and the 答."""

import re

from smart_lib.situation.graph import Goal
from smart_lib.tutor.story import Story
from smart_lib.tutor.values import Name, Value
from smart_lib.tutor.working.phrases import SIZES, TRAITS
from smart_lib.tutor.working.topics import measure_of

_ASKS = re.compile(r"[多几(_]|什么|何时")
_IMPERATIVE = re.compile("求|计算|算一算|算出|问")
_TAIL = re.compile(r"[呢吗呀啊的]+$|\(.*|\)$")
_SIZE = re.compile("多([长重高宽深厚])")
_HAS_ITS_VERB = ("是", "为", "有", "了", "=")
# 毛衣的价格是 (the price of the jumper is)
_NAMES_IT = re.compile(rf"(.*(?:{TRAITS}|[数率费和])(?<!收入))(?:大?约|应)?(?:[是为]|(?<=重)有)?")
_HAS_IT = re.compile(
    "(?P<owner>[^比用要能共]{2,}?)(?<![原现少多约还程体总])的?(?P<all>一?共)?(?:有|(?P<size>[长重高宽深厚]))"
)
_LEFT = re.compile(".*(?:剩下?|余下)了?|还有")
_ASKING = {"fraction": "几分之几", "percent": "百分之几", "tenths": "几折"}


def heading(story: Story, goal: Goal, unit: str, otherwise: Name) -> Name:
    """The name of an answer if its question plainly has one, and else the question itself."""
    before, words, after = story.question(goal.span)
    after, measure = _TAIL.sub("", after), measure_of(unit, story.text)
    if _IMPERATIVE.fullmatch(words):
        before, words, after = after, "", ""
    before = before.replace("=", "是")
    if _is_one_of_several(words, before + after):
        return Name(measure, words)
    if not before + after or goal.words or re.search("各|分别", before):
        return otherwise
    plain = goal.style == "number" and not goal.over and "比" not in before
    if not words or ((named := _NAMES_IT.fullmatch(before)) and (plain or "率" in before)):
        return Name(named[1] if words and named else before)
    if plain and unit and _LEFT.fullmatch(before):
        return Name(measure, verb="剩下")
    plain = plain and not after and measure != "钱数"
    if plain and unit and unit in words and (owned := _HAS_IT.fullmatch(before)):
        return Name("总" * bool(owned["all"]) + SIZES.get(owned["size"], measure), owned["owner"])
    if not re.search("[多几]|什么", words):
        words = "是" * (not before.endswith(("是", "的"))) + _ASKING.get(goal.style, "多少")
    return otherwise._replace(asking=before + words + after)


def reply(story: Story, goal: Goal, answer: Value, display: str, shared: bool) -> str:
    """The part of the 答 for one goal: the question, with `display` in place of what asks.

    A question that is `shared` between several goals cannot be quoted for one of them.
    """
    before, words, after = story.question(goal.span)
    after = _TAIL.sub("", after)
    if goal.words:
        return _verdict(before + words + after, goal.words[1], display)
    unit = goal.unit or answer.unit * (goal.over is None)
    if "速度" in before + after and answer.unit.startswith(f"{unit}/"):
        unit = answer.unit
    unit = unit.partition("/")[0] if "每" in before + after or after[:1] == "/" else unit
    if unit == "人" and after and unit not in words:  # 47名乘客 (47 passengers)
        unit = "名"
    unit = f"个{unit}" if unit == "月" and "个" in words else unit
    said = display.replace("≈", "约") + unit * (display[-1].isdigit() and goal.style != "clock")
    said += "倍" * (words.endswith("倍") and not said.endswith("倍"))
    if _is_one_of_several(words, before + after):
        return f"{words}是{said}"
    if _IMPERATIVE.fullmatch(words) and after and not shared:
        return f"{after}是{said}"
    if shared or not before + after or re.search("各|分别", before):
        return f"{answer.name}是{said}"
    if not _ASKS.search(words):  # the text ends at 是, = or ?
        before += words.strip("?")
        before += "" if before.endswith(_HAS_ITS_VERB) else "是"
    elif before.endswith(("面积", "体积", "容积", "周长", "速度")):
        before += "是"
    if (size := _SIZE.fullmatch(words)) and not before.endswith(_HAS_ITS_VERB):
        said = size[1] + said
    return before.replace("=", "是") + said + after


def _is_one_of_several(words: str, around: str) -> bool:
    """Whether a goal's words are a name in a list: the 球拍 of 球拍和球各多少元."""
    return bool(re.search("各|分别", around) and words and not _ASKS.search(words))


def _verdict(question: str, yes: str, display: str) -> str:
    """剩下的钱够买蛋糕吗 (is it enough for the cake) gives 剩下的钱不够买蛋糕."""
    asking = re.compile(rf"(?:是否|是不是)?(?:{yes[0]}不)?{yes}否?")
    sentence, count = asking.subn(display, question.rstrip("吗呢么"), count=1)
    return sentence if count else display
