"""What the search works from, and the three protocols by which models differ.

Each number, and then the question, is one `Statement`. A statement has two `Mention`s, the
phrases that name its nodes: in 梨比桃多5个 (5 more pears than peaches) they are 梨 and 桃.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from smart_lib.situation.graph import Span
from smart_lib.text.lexicon import Word, words_of
from smart_lib.text.passage import Passage, Quantity, Question

Label = Literal["RATE", "AMOUNT", "TOTAL", "WORLD", "AGENT", "EVENT", "REL"]
Feature = tuple[
    str, int, int
]  # a name from features.FEATURES, and the two mentions that it is about


@dataclass(frozen=True, slots=True)
class Tag:
    """A labelled span of the passage, as in the paper's two NER tasks."""

    label: Label
    span: Span


@dataclass(frozen=True, slots=True)
class Mention:
    """A phrase that names a node. Where the text leaves the name out, it has no words."""

    span: Span
    words: tuple[Word, ...]
    implies: str = ""  # what goes without saying: "before", "after" or "whole"

    def has(self, *classes: str) -> bool:
        """Whether one of the words is of one of these classes of the lexicon."""
        return any(not word.classes.isdisjoint(classes) for word in self.words)


@dataclass(frozen=True, slots=True)
class Statement:
    """One number or the question, with what the keyword rules make of the words around it."""

    number: Quantity | Question
    clause: Mention  # the part of the clause that belongs to this number
    subject: Mention
    reference: Mention  # what the subject is compared with, if the statement is a relation
    rule: str
    shapes: Mapping[str, float]  # the shapes that the rule suggests, and how strongly


@dataclass(frozen=True, slots=True)
class Outline:
    """A passage ready for the search.

    Mentions are numbered: statement i has subject 2i and reference 2i + 1. One more number,
    `world`, stands for the problem as a whole.
    """

    passage: Passage
    clauses: tuple[Mention, ...]
    statements: tuple[Statement, ...]  # the question comes last
    tags: tuple[Tag, ...]

    @property
    def world(self) -> int:
        return 2 * len(self.statements)

    def mention(self, index: int) -> Mention:
        """The mention with this number."""
        if index == self.world:
            return Mention((0, len(self.passage.text)), ())
        statement = self.statements[index // 2]
        return statement.reference if index % 2 else statement.subject

    def has(self, *classes: str) -> bool:
        """Whether the passage has a word of one of these classes."""
        return any(clause.has(*classes) for clause in self.clauses)


class Tagger(Protocol):
    """Finds the spans of attributes and nodes."""

    def __call__(self, passage: Passage, clauses: Sequence[Mention], /) -> Sequence[Tag]: ...


class RelationProposer(Protocol):
    """Says what relations a number may state, and which phrases they connect."""

    def __call__(self, number: Quantity | Question, clause: Mention, /) -> Statement: ...


Scores = Callable[[Feature], float]


class Scorer(Protocol):
    """Weighs the features of the search's options. Above zero speaks for an option."""

    def __call__(self, outline: Outline, /) -> Scores: ...


def outline_of(passage: Passage, tagger: Tagger, proposer: RelationProposer) -> Outline:
    """Tag `passage`, which must have a question, and make a statement of each of its numbers."""
    clauses = tuple(Mention(span, words_of(passage, span)) for span in passage.clauses)

    def clause_of(span: Span) -> Mention:
        return next((c for c in reversed(clauses) if c.span[0] <= span[0]), clauses[0])

    numbers: tuple[Quantity | Question, ...] = (*passage.quantities, passage.questions[-1])
    statements = tuple(proposer(number, clause_of(number.span)) for number in numbers)
    return Outline(passage, clauses, statements, tuple(tagger(passage, clauses)))
