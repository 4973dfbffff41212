"""The answering sentence (答): the question, with the answer in place of the word that asks."""

import re
from collections.abc import Sequence

from smart_lib.situation.graph import Goal
from smart_lib.tutor.phrases import without_opening
from smart_lib.tutor.story import Story
from smart_lib.tutor.values import Name

_TAIL = re.compile(r"[呢吗呀啊]+$|\(.*|(?<=[0-9一-鿿])\)$")
_SIZE = re.compile("多([长重高宽深厚])$")


def sentence(story: Story, replies: Sequence[tuple[Goal, str, Name]]) -> str:
    """One sentence for all the goals, each given with its answer's display and its name."""
    places = [goal.span for goal, _, _ in replies]
    said = [
        _reply(story, goal, display, name, shared=places.count(goal.span) > 1)
        for goal, display, name in replies
    ]
    return f"答：{'，'.join(said)}。"


def _reply(story: Story, goal: Goal, display: str, name: Name, shared: bool) -> str:
    numeric = display[-1:] in "0123456789" and ":" not in display
    answer = display.replace("≈", "约") + (goal.unit if numeric else "")
    if goal.span is None or shared:
        return f"{name}是{answer}"
    place = story.place(goal.span)
    start, end = story.clause((place[0], max(place[0], place[1] - 1)))
    before, words = without_opening(story.text[start : place[0]]), story.text[slice(*place)]
    after = _TAIL.sub("", story.text[place[1] : end])
    if not any(character.isdigit() for character in display):
        return display
    if re.fullmatch("求|计算|算一算|算出|问", words):
        return f"{without_opening(after) or name}是{answer}"
    if not re.search(r"[多几(_]|什么|何时", words):  # the text ends at 是, = or ?
        before, words = before + words.strip("?"), ""
        before += "" if before.endswith(("是", "为", "有", "=")) else "是"
    if not before and not after:
        return f"{name}是{answer}"
    if (size := _SIZE.fullmatch(words)) and not before.endswith(("有", "是", "了", "=")):
        answer = size[1] + answer
    answer += "倍" if words.endswith("倍") and not answer.endswith("倍") else ""
    clause = before.replace("=", "是") + answer + after
    return re.sub(r"\(\(?([0-9]+)\)?/\(?([0-9]+)\)?\)", r"\1/\2", clause).replace('"', "")
