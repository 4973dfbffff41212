"""Why a problem gets no answer, in words that a pupil understands, in English and Chinese."""

from smart_lib.parsing.draft import agreement
from smart_lib.text.lexicon import words_of
from smart_lib.text.passage import Passage

NO_QUESTION = "No question: the text does not ask for a number. 题目里没有要求的问题。"
MISSING_FACT = "Missing fact: what the problem tells is not enough to answer it. 已知条件不够。"
CONTRADICTION = "Contradiction: the facts in the problem cannot all be true. 题目的条件互相矛盾。"
OUT_OF_SCOPE = "Out of scope: this is about shapes, and SMART solves story problems. 不能解几何题。"
UNSURE = "Unsure: no way of reading the problem is convincing enough. 没有把握读懂这道题。"
_SPACES = ("area", "volume")


def screen(passage: Passage) -> str | None:
    """The reason to refuse a passage without searching it, if there is one."""
    if not passage.questions:
        return NO_QUESTION
    words = words_of(passage, (0, len(passage.text)))
    if any("GEOMETRY" in word.classes for word in words):
        return OUT_OF_SCOPE
    asked, numbers = passage.questions[-1].unit, passage.quantities
    if asked and asked.dimension != "count" and numbers and all(q.unit for q in numbers):
        told = [unit for q in numbers for unit in (q.unit, q.per) if unit]
        if not any(agreement(asked, unit) for unit in told):
            # Lengths give an area only by geometry. Sheep and hens never give the captain's age.
            shape = asked.dimension in _SPACES and any(u.dimension == "length" for u in told)
            return OUT_OF_SCOPE if shape else MISSING_FACT
    return None if passage.quantities else MISSING_FACT
