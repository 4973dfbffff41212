"""Read a problem as it was typed into its clauses, quantities and questions."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from smart_lib.situation.graph import Span
from smart_lib.text import limits
from smart_lib.text.limits import OverLimit, Unreadable, check_limit
from smart_lib.text.normalising import normalise
from smart_lib.text.passage import Passage, Quantity
from smart_lib.text.quantities import find_quantities, hide
from smart_lib.text.questions import find_questions
from smart_lib.text.rates import Mention, common_units, convert, mark_rate, settle_units

__all__ = ["OverLimit", "Unreadable", "read"]


def read(text: str) -> Passage:
    """Read one problem. Raises `Unreadable` or `OverLimit`, each with a one-line reason.

    >>> passage = read("小悦每分钟走75米，走1.5千米要多少分钟？")
    >>> [(str(q.value), q.unit.name, q.each) for q in passage.quantities]
    [('75', '米', True), ('1500', '米', False)]
    """
    check_limit("characters", len(text), limits.MAX_CHARACTERS)
    plain, offsets = normalise(text)
    _check(plain)
    guarded = _guard_punctuation(text, plain, offsets)
    questions = find_questions(plain)
    quantities = find_quantities(hide(guarded, [q.span for q in questions]))
    check_limit("numbers", len(quantities), limits.MAX_NUMBERS)
    clauses = tuple(
        _clauses(
            hide(
                plain,
                [q.span for q in quantities] + [q.span for q in questions if q.form == "ratio"],
            )
        )
    )

    def rated(mention: Mention) -> Mention:
        clause = next((c for c in reversed(clauses) if c[0] <= mention.span[0]), mention.span)
        return mark_rate(plain, mention, clause, quantities)

    quantities, questions = settle_units(
        plain, [rated(q) for q in quantities], [rated(q) for q in questions]
    )
    common = common_units(quantities, questions)
    converted = [convert(q, common) for q in quantities]
    questions = [
        replace(q, unit=common.get("money")) if plain[q.span[1] - 1] == "钱" and not q.unit else q
        for q in questions
    ]
    kept = tuple(q for q in converted if not _is_article(plain, q))
    return Passage(text, plain, offsets, clauses, kept, tuple(questions))


def _check(plain: str) -> None:
    if not plain:
        raise Unreadable("The text is empty. Type a story problem in Chinese.")
    digits = re.findall("[0-9]+(?:[.,][0-9]+)*|[零一二两三四五六七八九十百千万亿点]+", plain)
    check_limit("digits in one number", max(map(len, digits), default=0), limits.MAX_DIGITS)
    depths = accumulate(1 if bracket == "(" else -1 for bracket in re.findall("[()]", plain))
    check_limit("nested brackets", max(depths, default=0), limits.MAX_NESTING)
    if not re.search("[一-鿿]", plain) or len(re.findall("[ぁ-ヺ]", plain)) > 2:
        raise Unreadable("The text is not in Chinese, and only Chinese problems can be read.")


def _guard_punctuation(original: str, plain: str, offsets: tuple[int, ...]) -> str:
    """Between digits, 3,200 and 3.5 are numerals, but a Chinese comma or stop parts two."""
    marks = [match.start() for match in re.finditer("(?<=[0-9])[.,](?=[0-9])", plain)]
    stops = [
        place
        for place in marks
        if original[offsets[place]] in "，。"
        or plain[place] == ","
        and offsets[place + 1] > offsets[place] + 1
    ]
    return hide(plain, [(place, place + 1) for place in stops])


def _clauses(text: str) -> Iterator[Span]:
    """Split at punctuation, but not inside a number, a clock time or a name such as 6.1节."""
    for clause in re.finditer(r"(?:[^,.?;!:]|(?<=[0-9])[.:](?=[0-9])|(?<=[=(])\?)+", text):
        yield clause.span()


def _is_article(plain: str, quantity: Quantity) -> bool:
    """一小时 (an hour) is wording unless it had to be converted, as to 60 minutes."""
    return plain[quantity.span[0]] == "一" and quantity.value == 1 and quantity.optional
