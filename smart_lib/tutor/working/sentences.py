"""The answering sentence (答): the question, with the answer in place of the word that asks."""

import re

from smart_lib.situation.graph import Goal
from smart_lib.tutor.values import Value
from smart_lib.tutor.working.facts import Facts

_ASKS = re.compile(r"[多几(_]|什么|何时")
_IMPERATIVE = re.compile("求|计算|算一算|算出|问")
_TAIL = re.compile(r"[呢吗呀啊的]+$|\(.*|\)$")
_SIZE = re.compile("多([长重高宽深厚])")
_HAS_ITS_VERB = ("是", "为", "有", "了", "=")


def reply(facts: Facts, goal: Goal, answer: Value, display: str) -> str:
    """The part of the 答 for one goal, whose answer reads `display`."""
    before, words, after = facts.story.question(goal.span)
    after = _TAIL.sub("", after)
    if goal.words:
        return _verdict(before + words + after, goal.words[1], display)
    unit = goal.unit or answer.unit * (goal.over is None)
    unit = unit.partition("/")[0] if "每" in before + after else unit
    said = display.replace("≈", "约") + unit * (display[-1].isdigit() and goal.style != "clock")
    said += "倍" * (words.endswith("倍") and not said.endswith("倍"))
    shared = [other.span for other in facts.graph.goals].count(goal.span) > 1
    if _IMPERATIVE.fullmatch(words) and after and not shared:
        return f"{after}是{said}"
    if shared or not before + after or re.search("各|分别", before):
        return f"{answer.name}是{said}"
    if not _ASKS.search(words):  # the text ends at 是, = or ?
        before += words.strip("?")
        before += "" if before.endswith(_HAS_ITS_VERB) else "是"
    if (size := _SIZE.fullmatch(words)) and not before.endswith(_HAS_ITS_VERB):
        said = size[1] + said
    return before.replace("=", "是") + said + after


def _verdict(question: str, yes: str, display: str) -> str:
    """剩下的钱够买蛋糕吗 (is it enough for the cake) gives 剩下的钱不够买蛋糕."""
    asking = re.compile(rf"(?:是否|是不是)?(?:{yes[0]}不)?{yes}否?")
    sentence, count = asking.subn(display, question.rstrip("吗呢么"), count=1)
    return sentence if count else display
