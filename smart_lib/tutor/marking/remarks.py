"""What a mark says to the pupil and the teacher: each remark in Chinese, and then in English."""

import re
from collections.abc import Sequence

from smart_lib.situation.graph import Graph
from smart_lib.tutor.lines import Line
from smart_lib.tutor.marking.faults import Kind
from smart_lib.tutor.marking.typed import MAX_CHARACTERS, MAX_STEPS
from smart_lib.tutor.reasons import gloss


def _referred(chinese: str, english: str) -> str:
    return f"{chinese}，请老师批改。 {english}, so a teacher must mark it."


RIGHT = "做对了。 The work is right."
UNFINISHED = "还没有做完，写出的部分没有错。 What is written is sound, but it stops short."
BLANK = "没有写出解答。 No working or answer is given."
DOUBTFUL = _referred("程序的解法与此不同，但没有把握", "The solver differs but is unsure")
UNSOLVED = _referred("程序没有解出这道题", "The problem was not solved")
VOTED = _referred("程序只猜出了这道题的算式", "Only the voter read this problem")
DISAGREES = _referred("程序的答案与参考答案不同", "The solver disagrees with the key")
OTHER_ROUTE = _referred("程序判断不了这种做法", "This route could not be followed")
AGAIN = "把这一行再算一遍，并验算。 Work this line out again, and check it."
UNITS = "想一想这两个单位之间的进率。 How many of the smaller unit make the larger?"
REREAD = "再读一遍题目，把每一步写出来。 Read the problem again, and write each step down."

_FAULTS: dict[Kind, tuple[str, str]] = {
    "slip": ("算错了", "has a slip in its arithmetic"),
    "miscopied number": ("有一个数抄错或用错了", "has a miscopied number"),
    "wrong operation": ("的算式不符合题意", "does not do what the problem calls for"),
    "wrong base": ("找错了单位“1”", "takes a share of the wrong base"),
    "wrong conversion": ("的单位换算不对", "has the units wrong"),
    "wrong rounding": ("取近似数的方法不对", "rounds the wrong way"),
    "wrong answer": ("的答案不对", "gives a wrong answer"),
}
_ADVICE: dict[Kind | None, tuple[str, str]] = {
    "miscopied number": ("把每个数和题目、上一步对一对。", "Check where each number came from."),
    "wrong base": ("先找准单位“1”。", "Decide which quantity is the base."),
    "wrong conversion": ("先统一单位。", "Bring the units into line."),
    "wrong rounding": ("想一想余下的部分该怎么办。", "Think what becomes of the part left over."),
}
_FINISH = "看清题目问的是什么，再写出答语。", "See what is asked, and then write the answer."


def fault(line: int, kind: Kind) -> str:
    """The reason for a wrong mark."""
    return f"第{line}行{_FAULTS[kind][0]}。 Line {line} {_FAULTS[kind][1]}."


def illegible(line: int | None) -> str:
    """The reason why a working was not read."""
    if line is None:
        limits = f"{MAX_CHARACTERS:,} characters and {MAX_STEPS} steps"
        return f"解答太长。 A working may have up to {limits}."
    return _referred(f"第{line}行看不懂", f"Line {line} could not be read")


def hint(step: Line | None, kind: Kind | None, answers: Sequence[str], graph: Graph) -> str:
    """Point to the next `step`, in words that hold none of the `answers`."""
    ways = [_FINISH]
    if step:
        think = f"Think: {gloss(step.why, graph)}."
        ways[:0] = (
            (f"想一想怎样求“{step.finds}”：{step.why}。", think),
            (f"想一想：{step.why}。", think),
        )
    way = next(way for way in ways if {*answers}.isdisjoint(re.findall("[0-9][0-9./]*%?", way[0])))
    chinese, english = _ADVICE.get(kind, ("", ""))
    return " ".join(filter(None, (chinese + way[0], english, way[1])))
