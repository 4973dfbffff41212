"""Leaving out of a part the things that only the other parts ask about.

A model has learnt that a problem uses all its numbers, so an idle price may end up in the sum.
"""

from collections.abc import Sequence
from itertools import groupby

from smart_lib.asking.excerpts import Excerpt, joined
from smart_lib.asking.parts import Part, Problem
from smart_lib.text.lexicon import words_of
from smart_lib.text.reader import skim

_COMPARES = "比|[是占].*的|相当于"
_PRICE = "^[^带付有]*[0-9]元"
# Words by which a story ties all its things together, and by which a question asks of them all.
_TIED = "[两三四和与、].*(?:共|总|和是)|剩|余|相[遇向对等]|合[作做修]|平均(?!每)|正好|追"
_OF_ALL = (
    "剩|余|找|够|相遇|合[作做修]|全|总|平均(?!每)|[两三四][种样个人天次车队班]|[这他它][些们]|各|完"
)


def relevant(problem: Problem, story: Sequence[Excerpt], part: Part) -> list[Excerpt]:
    """The story, less each clause about a thing that `part` does not name or depend on."""
    kept, asked = list(story), part.text
    names = {clause: names_in(clause) for clause in story if problem.numbers_in(clause)}
    own = {c: names[c].difference(*(names[o] for o in names if o != c)) for c in names}
    named = [clause for clause in own if _mentions(asked, own[clause])]
    of_all = asked.search(_OF_ALL) or (
        asked.search("共") and len(named) < 2 and not asked.search("买")
    )
    if not named or not all(own.values()) or of_all or any(c.search(_TIED) for c in story):
        return kept
    elsewhere = joined(other.text for other in problem.parts)
    for clause in reversed(own):
        others = [other for other in kept if other != clause]
        priced = asked.search("买") and clause.search(_PRICE)
        apart = priced or clause.search(_COMPARES) or _mentions(elsewhere, own[clause])
        if apart and not _mentions(asked + joined(others), own[clause]):
            kept = others
    return kept


def names_in(*clauses: Excerpt) -> set[str]:
    """The pairs of characters in each clause's subject, or its one character."""
    names: set[str] = set()
    for clause in clauses:
        passage = skim(clause.sub(f"(?:{_COMPARES}).*").bare.text)
        words = words_of(passage, (0, len(passage.text)))
        naming = groupby(words, lambda word: bool(word.classes & {"NOUN", "WHEN"}))
        for run in ("".join(word.text for word in run) for is_name, run in naming if is_name):
            names |= {run[i : i + 2] for i in range(max(len(run) - 1, 1))} | set(run) & set(
                "甲乙丙丁"
            )
    return names


def _mentions(text: Excerpt, names: set[str]) -> bool:
    return any(name in text.text for name in names)
