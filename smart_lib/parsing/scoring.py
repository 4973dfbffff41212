"""The initial parser's scorer: word distance, shared words and cue words."""

import math
from collections.abc import Callable, Iterable
from functools import cache

from smart_lib.parsing.common_sense import TIES
from smart_lib.parsing.features import FAR_CUES, NEAR_CUES, PRIORS
from smart_lib.parsing.outline import Feature, Mention, Outline, Scorer, Statement
from smart_lib.situation.graph import Span
from smart_lib.text.passage import Question
from smart_lib.text.units import PERIODS

_UNSUGGESTED = -4.0  # a formula that the matching rule does not suggest
_AS_SHARE = {"up": "more", "down": "less"}
_PHASES = {"before": ("phase", 0), "after": ("phase", 1)}

Link = Callable[[Span, Span], float]  # further evidence that two spans belong to one event


def rule_scores(outline: Outline, link: Link | None = None) -> Scorer:
    """Score features by rule. `link` adds the evidence of a dependency tree."""
    return cache(RuleScorer(outline, link).score)


class RuleScorer:
    """The evidence in one outline, and the score that it gives each feature."""

    def __init__(self, outline: Outline, link: Link | None = None) -> None:
        self.outline, self.link = outline, link
        self.mentions = [outline.mention(i) for i in range(outline.world + 1)]
        self.classes = [_classes([mention]) for mention in self.mentions]
        self.references = range(1, outline.world, 2)
        self.anywhere = _classes(outline.clauses)
        self.names = [_name(mention) for mention in self.mentions]
        self.contrasts = [_contrasts(mention) for mention in self.mentions]
        self.tags = {tag.span: tag.label.lower() for tag in outline.tags}
        numbers = [statement.number for statement in outline.statements]
        self.clause = [sum(c.span[0] <= n.span[0] for c in outline.clauses) for n in numbers]

    def score(self, feature: Feature) -> float:
        name, i, j = feature
        if name not in self.outline.grammar.offered:
            return -math.inf
        family, *rest = name.split()
        if family == "formula":
            return self.formula(self.outline.statements[i // 2], rest[0])
        if family == "attribute":
            return self.attribute(self.outline.statements[i // 2], *rest)
        score = PRIORS[name]
        if name in NEAR_CUES:
            score += sum(w for cue, w in NEAR_CUES[name].items() if cue in self.classes[i])
        if name in FAR_CUES:
            score += sum(w for cue, w in FAR_CUES[name].items() if cue in self.anywhere)
        evidence = _EVIDENCE.get(name)
        return score + evidence(self, i, j) if evidence else score

    def formula(self, statement: Statement, formula: str) -> float:
        number = statement.number
        if formula == "unused":
            return self.unused(statement)
        if isinstance(number, Question) and number.form == "number" and number.unit is None:
            if formula == "times":  # with no unit, 多少 (how much) may ask for a share
                return 4.0 if statement.clause.has("OF") and statement.clause.has("IS") else 1.0
            if formula in _AS_SHARE:
                return statement.formulas.get(_AS_SHARE[formula], -2.0) - 2.0
        return statement.formulas.get(formula, _UNSUGGESTED)

    def unused(self, statement: Statement) -> float:
        """A number may be mere wording, or an age in a problem that asks for none."""
        number, asked = statement.number, self.outline.statements[-1].number.unit
        if number.optional:
            return 3.0 if number.form == "multiple" or statement.clause.has("ONWARD") else 7.0
        age = number.unit and number.unit.dimension == "age" and asked and asked != number.unit
        return 7.0 if age else -2.0

    def attribute(self, statement: Statement, subject: str, reference: str) -> float:
        """A size has the attribute that it was tagged with; a share's is guessed from its words."""
        clause, number = statement.clause, statement.number
        if subject != reference:
            return self.across(statement) if subject == "rate" else -6.0
        timed = number.unit and number.unit.dimension in PERIODS
        if subject == "rate" and timed and not number.each:
            return -6.0
        if tagged := self.tags.get(number.span):
            if subject == tagged:
                return 0.0
            soft = not number.each and {subject, tagged} == {"rate", "total"}
            return -2.0 if soft else -4.0
        if clause.has("EACH", "PACE"):
            return {"rate": 0.0, "amount": -4.0, "total": -2.0}[subject]
        if clause.has("TIME"):
            return 0.0 if subject == "amount" else -2.0
        return {
            "rate": -1.0 if "rate" in self.tags.values() else -4.0,
            "amount": -1.0 if "amount" in self.tags.values() or number.unit else -4.0,
            "total": 0.0,
        }[subject]

    def across(self, statement: Statement) -> float:
        """A rate may be a share of a total: interest, or a tenth of the road each day."""
        if statement.clause.has("YIELD"):
            return 1.0
        lone = statement.subject.has("EACH") and not statement.reference.has("EACH", "PACE")
        return -1.0 if lone else -6.0

    def overlap(self, i: int, j: int) -> float | None:
        """The share of the shorter name that the other has too, or None if one has no name."""
        one, other = self.names[i], self.names[j]
        return len(one & other) / min(len(one), len(other)) if one and other else None

    def contrast(self, i: int, j: int) -> float:
        """Words such as 甲 and 乙 (A and B) say outright whether two mentions are one node."""
        one, other = self.contrasts[i], self.contrasts[j]
        tables = one.keys() & other.keys()
        if any(one[table].isdisjoint(other[table]) for table in tables):
            return -4.0
        return 3.0 if any(one[table] == other[table] for table in tables) else 0.0

    def repeats(self, i: int, j: int) -> float:
        """Whether mention i names again what mention j named."""
        mine, theirs = self.mentions[i], self.mentions[j]
        if theirs.implies == "after" and mine.implies in _PHASES and self.is_second_change(i, j):
            return 4.5 if mine.implies == "before" else -2.0
        if self.is_one_ratio(i, j):  # 2:3:4 is read as 2:3 and 3:4, which share their middle
            return 5.0 if (i % 2, j) == (0, i - 1) else -5.0
        overlap = self.overlap(i, j)
        if overlap is not None:
            score = 5.0 * overlap**2 - 2.0
        else:  # a subject that is left out is usually the one just before
            score = 1.0 if not self.names[i] and i // 2 - j // 2 == 1 and j % 2 == 0 else -0.5
        return score + self.contrast(i, j)

    def is_one_ratio(self, i: int, j: int) -> bool:
        forms = {self.outline.statements[k // 2].number.form for k in (i, j)}
        return forms == {"ratio"} and self.clause[i // 2] == self.clause[j // 2]

    def is_second_change(self, i: int, j: int) -> bool:
        """Whether i's share changes a price again, and so starts where j's ended."""
        shares = all(self.outline.statements[k // 2].number.form != "number" for k in (i, j))
        return shares and i // 2 > j // 2 and not self.mentions[i | 1].words

    def extends(self, i: int, j: int) -> float:
        """Whether mention i gives another attribute of what mention j named: by word distance."""
        gap = abs(self.clause[i // 2] - self.clause[j // 2])
        overlap = self.overlap(i, j)
        score = (2.0, 0.7, 0.0)[min(gap, 2)] + self.contrast(i, j)
        if overlap is not None and gap:
            score += 3.0 * overlap**2 - 1.0
        if self.link:
            score += self.link(*(self.outline.statements[k // 2].number.span for k in (i, j)))
        return score

    def is_whole(self, i: int) -> bool:
        """Whether mention i is the base of a share, and names no other node."""
        if self.mentions[i].implies != "whole" or self.classes[i] & {"LEFT", "WHEN", "VERB"}:
            return False
        return not self.names[i] or bool(self.classes[i] & {"WHOLE", "THIS"})

    def world(self, i: int, _: int) -> float:
        """Where a story takes parts of a whole, the whole tends to come first or be asked for."""
        if self.is_whole(i):
            return 1.0 if "WHOLE" in self.classes[i] else 4.5
        if i % 2 == 0 and self.mentions[i + 1].words:
            return -3.0  # what is compared with something else is a part
        divided = self.anywhere & {"LEFT", "STILL"} or any(map(self.is_whole, self.references))
        if divided and i % 2 == 0 and self.clause[i // 2] == 1:
            return 4.0
        asked = i == self.outline.world - 2
        return 1.5 if asked and (divided or "FINISH" in self.anywhere) else 0.0

    def new(self, i: int, _: int) -> float:
        return -1.0 if i >= self.outline.world - 2 else 0.0

    def sum(self, i: int, _: int) -> float:
        """两天 (the two days) is a sum, but 两地 (the two places) bound the world."""
        return 7.5 if self.classes[i] & {"BOTH", "EXTENT", "SUM"} == {"BOTH"} else 0.0

    def superseded(self, _: int, j: int) -> float:
        """A price before its discount, or interest before its tax, is no part of a sum."""
        statement = self.outline.statements[j // 2]
        changed = self.mentions[j].implies == "before" or statement.clause.has("TAX")
        return 4.0 if j % 2 and changed and not self.mentions[j].words else 0.0

    def omits(self, i: int, j: int) -> float:
        """A sum leaves out whom it does not name, and a job that is only imagined done alone."""
        one, other = (self.contrasts[k].get("label") for k in (i, j))
        if one and other and one.isdisjoint(other):
            return 4.0
        return 3.5 if i == self.outline.world and "ALONE" in self.classes[j] else 0.0

    def same_rate(self, i: int, j: int) -> float:
        """One agent keeps its pace."""
        one, other = (self.contrasts[k].get("label") for k in (i, j))
        agent = (3.0 if one == other else -3.0) if one and other else 0.0
        return agent + self.multiplying()

    def same_total(self, i: int, j: int) -> float:
        """Whoever does a job alone does all of it."""
        whole = [
            k == self.outline.world or bool(self.classes[k] & {"ALONE", "FINISH"}) for k in (i, j)
        ]
        return 0.0 if "ALONE" not in self.anywhere else 1.0 if all(whole) else -2.0

    def multiplying(self, *_: int) -> float:
        """Rates and amounts are seldom tied where the text gives neither."""
        return 0.0 if {"rate", "amount"} & set(self.tags.values()) else -4.0


_EVIDENCE: dict[str, Callable[[RuleScorer, int, int], float]] = {
    "repeats mention": RuleScorer.repeats,
    "extends mention": RuleScorer.extends,
    "world": RuleScorer.world,
    "new": RuleScorer.new,
    "sum": RuleScorer.sum,
    "omits, later": RuleScorer.superseded,
    "omits": RuleScorer.omits,
    **dict.fromkeys(TIES.values(), RuleScorer.multiplying),
    "same rate": RuleScorer.same_rate,
    "same total": RuleScorer.same_total,
}


def _classes(mentions: Iterable[Mention]) -> frozenset[str]:
    return frozenset(
        name for mention in mentions for word in mention.words for name in word.classes
    )


def _name(mention: Mention) -> frozenset[str]:
    """The content characters of a mention."""
    return frozenset("".join(word.text for word in mention.words if "NOUN" in word.classes))


def _contrasts(mention: Mention) -> dict[str, set[int]]:
    found: dict[str, set[int]] = {}
    for table, row in filter(None, (word.contrast for word in mention.words)):
        found.setdefault(table, set()).add(row)
    if mention.implies in _PHASES:
        table, row = _PHASES[mention.implies]
        found.setdefault(table, {row})
    return found
