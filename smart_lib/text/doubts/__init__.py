"""Numbers that could be misread. Each is refused by name, and never guessed."""

from smart_lib.situation.graph import Span
from smart_lib.text.limits import Unreadable
from smart_lib.text.passage import Passage

REASONS = {
    "garbled": "is not a number that can be read for certain. 这个数看不清，请重新输入。",
    "split": "may be one number or two. 分不清是一个数还是两个数。",
    "notation": "is in a notation that cannot be read. 读不懂这种写法。",
    "sign": "may begin with a minus sign or a dash. 分不清是负号还是连接号。",
    "vague": "is not an exact number. 这不是一个确定的数。",
    "bound": "is a bound, where a value is needed. 这只是一个范围，不是确定的数。",
}


class Uncertain(Unreadable):
    """The text has a number that could be misread."""


def uncertain(passage: Passage, reason: str, span: Span) -> Uncertain:
    """The refusal of a span of `passage.text`, which it quotes as it was typed."""
    words = " ".join(passage.original[slice(*passage.locate(span))].split())
    return Uncertain(f"Uncertain number: “{words}” {REASONS[reason]}")
