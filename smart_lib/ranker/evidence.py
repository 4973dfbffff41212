"""What the ranker sees of an outline besides BERT's states: spans, and what the rules noticed.

Nothing here says where in the story a mention stands, so a fifth event looks like a second.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smart_lib.parsing.draft import agreement
from smart_lib.parsing.outline import Mention, Outline
from smart_lib.parsing.scoring import RuleScorer
from smart_lib.ranker.names import PAIR_MARKS, Names
from smart_lib.ranker.operands import Operand, operands_of
from smart_lib.text.passage import Quantity, Question

SPANS = 3
# Pairs of characters that tell two like things apart: upper and lower, big and small, ...
_OPPOSITES = "上下 大小 前后 长短 快慢 高低 东西 南北 左右 新旧 黑白 师徒 哥弟 姐妹 父子 客货 桌椅"
_OPPOSITE = {pair[i]: pair[1 - i] for pair in _OPPOSITES.split() for i in (0, 1)}


@dataclass(frozen=True, slots=True)
class Evidence:
    """Arrays over the mentions of one outline, the world last."""

    text: str
    spans: NDArray[np.int64]  # (mentions, SPANS, 2): the number, the mention and the clause
    marks: NDArray[np.float32]  # (mentions, marks)
    pairs: NDArray[np.float32]  # (mentions, mentions, pair marks)
    operands: tuple[Operand, ...]


def evidence_of(outline: Outline, names: Names) -> Evidence:
    """Describe each mention, and each pair of them, by the marks that `names` has."""
    rules, count, index = RuleScorer(outline), outline.world + 1, names.mark_index
    spans = np.tile(np.array(outline.mention(outline.world).span), (count, SPANS, 1))
    marks = np.zeros((count, len(index)), np.float32)
    pairs = np.zeros((count, count, len(PAIR_MARKS)), np.float32)
    marks[outline.world, index["world"]] = 1
    phrases = [_phrase(outline.mention(i)) for i in range(outline.world)]
    for i in range(outline.world):
        statement = outline.statements[i // 2]
        spans[i] = statement.number.span, outline.mention(i).span, statement.clause.span
        marks[i, [index[name] for name in _marks(rules, i) if name in index]] = 1
        pairs[i, : outline.world] = [
            (*_pair(rules, i, j), *_likeness(phrases[i], phrases[j])) for j in range(outline.world)
        ]
    known = pairs[..., list(map(PAIR_MARKS.index, names.pair_marks))]
    return Evidence(outline.passage.text, spans, marks, known, operands_of(outline, names.kinds))


def _marks(rules: RuleScorer, i: int) -> list[str]:
    statement = rules.outline.statements[i // 2]
    number = statement.number
    flags = {
        "question": isinstance(number, Question),
        "each": number.each,
        "per": number.per,
        "optional": number.optional,
        "unnamed": not rules.names[i],
    }
    return [
        "reference" if i % 2 else "subject",
        number.form,
        number.unit.dimension if number.unit else "no unit",
        rules.tags.get(number.span, ""),
        f"rule {statement.rule}",
        *rules.classes[i],
        *(name for name, holds in flags.items() if holds),
    ]


def _pair(rules: RuleScorer, i: int, j: int) -> tuple[float, ...]:
    one, other = (rules.outline.statements[k // 2].number for k in (i, j))
    gap = rules.clause[i // 2] - rules.clause[j // 2]
    mine, theirs = rules.names[i], rules.names[j]
    shared, contrast, units = (
        len(mine & theirs),
        rules.contrast(i, j),
        agreement(one.unit, other.unit),
    )
    values = [number.value for number in (one, other) if isinstance(number, Quantity)]
    return (
        len(values) == 2 and values[0] > values[1],
        len(values) == 2 and values[0] < values[1],
        gap == 1,
        i == j,
        i // 2 == j // 2,
        i // 2 == j // 2 + 1,
        i > j,
        gap == 0,
        abs(gap) == 1,
        shared / len(mine) if mine else 0,
        shared / len(theirs) if theirs else 0,
        bool(mine) and mine <= theirs,
        bool(theirs) and theirs <= mine,
        contrast > 0,
        contrast < 0,
        units == "same",
        units is None,
        agreement(one.per, other.unit) == "same",
        agreement(one.unit, other.per) == "same",
        agreement(one.per, other.per) == "same",
    )


class _Phrase(NamedTuple):
    """A mention as it is spelt, since the lexicon takes the 上 of 上层 (upper shelf) for filler."""

    characters: frozenset[str]
    bigrams: frozenset[tuple[str, str]]
    poles: frozenset[str]  # its characters among the opposites, and what they are opposite to
    antipoles: frozenset[str]


def _phrase(mention: Mention) -> _Phrase:
    text = "".join(word.text for word in mention.words if "NUM" not in word.classes)
    poles = [c for c in text if c in _OPPOSITE and _OPPOSITE[c] not in text]
    antipoles = frozenset(_OPPOSITE[pole] for pole in poles)
    return _Phrase(frozenset(text), frozenset(pairwise(text)), frozenset(poles), antipoles)


def _likeness(one: _Phrase, other: _Phrase) -> tuple[float, ...]:
    shared = len(one.bigrams & other.bigrams)
    return (
        len(one.characters & other.characters) / max(len(one.characters | other.characters), 1),
        shared / max(len(one.bigrams), 1),
        shared / max(len(other.bigrams), 1),
        not one.poles.isdisjoint(other.poles),
        not one.poles.isdisjoint(other.antipoles),
    )
