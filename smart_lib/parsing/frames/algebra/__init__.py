"""Problems that are equations in words: those in bare numbers, and those about ages. Ours.

Their sentences nest (the sum of thrice this and half that), so they have a grammar where other
frames have patterns. It must account for every character, or it proposes nothing.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import groupby

from smart_lib.parsing.frames.algebra.ages import AGES
from smart_lib.parsing.frames.algebra.chart import Item, parse
from smart_lib.parsing.frames.algebra.graphing import graph_of
from smart_lib.parsing.frames.algebra.meaning import Senseless, meaning_of
from smart_lib.parsing.frames.algebra.numbers import NUMBERS
from smart_lib.parsing.frames.algebra.tokens import MARK, Tokens, tokens_of
from smart_lib.situation.equations import NoSolution
from smart_lib.situation.graph import Graph
from smart_lib.situation.solving import solve_graph
from smart_lib.text.passage import Passage

MAX_TOKENS = 90  # a longer text is left to the grammar of stories
_ABOUT_AGES = re.compile("(?<!压)岁|年龄")


def solve(passage: Passage) -> tuple[Graph, str, Fraction] | None:
    """The graph, its frame and its answer, if the likeliest parses that make sense agree.

    >>> from smart_lib.text.reader import read
    >>> _, frame, answer = solve(read("一个数的3倍比15多6，这个数是多少？"))
    >>> frame, str(answer)
    ('numbers', '7')
    """
    tokens = tokens_of(passage) if passage.questions else None
    if not tokens or len(tokens.text) > MAX_TOKENS:
        return None
    people = bool(_ABOUT_AGES.search(passage.text))
    if not (people or set(tokens.text) - {MARK} <= NUMBERS.alphabet):
        return None
    grammar, frame = (AGES, "ages") if people else (NUMBERS, "numbers")
    parses = sorted(parse(grammar, tokens.text, tokens.seeds(people)), key=lambda item: item.cost)
    for _, equals in groupby(parses, key=lambda item: item.cost):
        if found := dict(_solved(passage, tokens, [*equals][::-1], frame)):
            (answer, graph), *others = found.items()
            return None if others else (graph, frame, answer)
    return None


def _solved(
    passage: Passage, tokens: Tokens, parses: list[Item], frame: str
) -> Iterator[tuple[Fraction, Graph]]:
    for item in parses:
        with suppress(Senseless, NoSolution):
            graph = graph_of(passage, tokens, meaning_of(item.phrase), frame)
            answer = solve_graph(graph).answer
            if graph.laws:
                yield answer, graph
