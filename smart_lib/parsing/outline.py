"""What the search works from.

Each number, and then the question, is one `Statement`. A statement has two `Mention`s, the
phrases that name its nodes: in 梨比桃多5个 (5 more pears than peaches) they are 梨 and 桃.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from smart_lib.parsing.scope import Grammar
from smart_lib.situation.graph import Signs, Span
from smart_lib.text.lexicon import Word
from smart_lib.text.passage import Passage, Quantity, Question

Label = Literal["RATE", "AMOUNT", "TOTAL", "WORLD", "AGENT", "EVENT", "REL"]
Feature = tuple[str, int, int]  # a name from features.FEATURES, and the two mentions it is about
Scorer = Callable[[Feature], float]  # above zero speaks for an option, and −∞ withholds it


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
    formulas: Mapping[str, float]  # the formulas that the rule suggests, and how strongly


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
    grammar: Grammar

    @property
    def question(self) -> Question:
        return self.passage.questions[-1]

    @property
    def signs(self) -> Signs:
        """Quantities go below zero only if the grammar allows it and the story suggests it."""
        quantities = self.passage.quantities
        signed = any(q.value < 0 or (q.unit and q.unit.name == "摄氏度") for q in quantities)
        return self.grammar.signs if signed or self.grammar.signs != "any" else "not negative"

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
