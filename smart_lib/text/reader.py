"""Read a problem as it was typed into its clauses, quantities and questions."""

import re
from itertools import accumulate

from smart_lib.text import limits
from smart_lib.text.doubts.bounds import check_bounds
from smart_lib.text.doubts.flaws import check_numerals
from smart_lib.text.doubts.vagueness import without_scenery
from smart_lib.text.limits import OverLimit, Unreadable, check_limit
from smart_lib.text.normalising import normalise
from smart_lib.text.passage import Passage, Quantity, Question
from smart_lib.text.quantities import find_quantities, without_names
from smart_lib.text.quantities.conversion import in_common_units
from smart_lib.text.quantities.weighing import is_article
from smart_lib.text.questions import find_questions
from smart_lib.text.rates import Mention, mark_rate
from smart_lib.text.wording import hide

__all__ = ["OverLimit", "Unreadable", "read", "skim"]

_CLAUSE = re.compile(r"(?:[^,.?;!:]|(?<=[0-9]):(?=[0-9])|(?<=[=(])\?)+")
_DIGITS = re.compile(r"[0-9]+(?:\.[0-9]+|(?:,[0-9]{3})+)?|[零一二两三四五六七八九十百千万亿点]+")


def read(text: str) -> Passage:
    """Read one problem. Raises `Unreadable` or `OverLimit`, each with a one-line reason.

    >>> passage = read("小悦每分钟走75米，走1.5千米要多少分钟？")
    >>> [(str(q.value), q.unit.name, q.each) for q in passage.quantities]
    [('75', '米', True), ('1500', '米', False)]
    """
    check_limit("characters", len(text), limits.MAX_CHARACTERS)
    plain, offsets = normalise(text)
    _check(_part_numbers(text, plain, offsets))
    passage, visible = without_scenery(*_passage(text, plain, offsets))
    check_numerals(passage, visible)
    check_bounds(passage, visible)
    return passage


def skim(words: str) -> Passage:
    """Read some words of a problem that `read` has passed. Alone, they might not pass."""
    return _passage(words, *normalise(words))[0]


def _passage(text: str, plain: str, offsets: tuple[int, ...]) -> tuple[Passage, str]:
    """The passage, and its text with the questions and the names blanked out."""
    parted = _part_numbers(text, plain, offsets)
    questions = find_questions(plain)
    told = hide(parted, [q.span for q in questions])
    quantities = find_quantities(told)
    check_limit("numbers", len(quantities), limits.MAX_NUMBERS)
    mentions: list[Quantity | Question] = [*quantities, *questions]
    unbroken = hide(plain, [m.span for m in mentions if m.span[1] - m.span[0] > 1])
    clauses = tuple(clause.span() for clause in _CLAUSE.finditer(unbroken))

    def rated(mention: Mention) -> Mention:
        clause = next((c for c in reversed(clauses) if c[0] <= mention.span[0]), mention.span)
        return mark_rate(plain, mention, clause, mentions)

    quantities, questions = in_common_units(
        plain, [rated(q) for q in quantities], [rated(q) for q in questions]
    )
    data = tuple(q for q in quantities if not is_article(plain, q))
    passage = Passage(text, plain, offsets, clauses, data, tuple(questions))
    return passage, without_names(told)


def _check(plain: str) -> None:
    if not plain:
        raise Unreadable("The text is empty. Type a story problem in Chinese.")
    longest = max(map(len, _DIGITS.findall(plain)), default=0)
    check_limit("digits in one number", longest, limits.MAX_DIGITS)
    depths = accumulate(1 if bracket == "(" else -1 for bracket in re.findall("[()]", plain))
    check_limit("nested brackets", max(depths, default=0), limits.MAX_NESTING)
    japanese = len(re.findall("[ぁ-ヺ]", plain)) > 2
    if japanese or not re.search("[一-鿿]", plain):
        raise Unreadable("The text is not in Chinese, and only Chinese problems can be read.")


def _part_numbers(original: str, plain: str, offsets: tuple[int, ...]) -> str:
    """3,200 and 3.5 are one numeral each, but a Chinese comma or stop, or a space, parts two."""

    def mark(match: re.Match[str]) -> str:
        typed = original[offsets[match.start()] : offsets[match.end()]]
        if match[0] == "、":
            return "、" if "、" in typed or "､" in typed else " "
        return ";" if typed[0] in "，。" or typed.startswith(", ") else match[0]

    return re.sub("(?<=[0-9])[.,、](?=[0-9])", mark, plain)
