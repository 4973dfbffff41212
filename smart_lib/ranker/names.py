"""What the networks' inputs and outputs stand for.

Weights keep the names that they were trained with, and are matched by them. So a new rule, word
class or feature is simply unknown to an older model.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from smart_lib.parsing.features import FEATURES
from smart_lib.parsing.relations import RULES
from smart_lib.ranker.operands import KINDS
from smart_lib.ranker.operations import ENDINGS, OPERATORS, Arithmetic
from smart_lib.text.lexicon import CLASSES
from smart_lib.text.passage import Form

MARKS = (
    *("subject", "reference", "world", "question", "each", "per", "optional", "unnamed", "no unit"),
    *("rate", "amount", "total", "count", "money", "length", "time", "days"),
    *("area", "volume", "mass", "age", "months"),
    *get_args(Form),
    *(f"rule {rule.name}" for rule in RULES),
    *CLASSES,
    "WHEN",
)
PAIR_MARKS = (
    *("larger", "smaller", "clause before", "same mention", "same statement"),
    *("statement before", "earlier", "same clause", "next clause"),
    *("my name shared", "their name shared", "my name within", "their name within"),
    *("same contrast", "other contrast", "same unit", "clashing units"),
    *("per their unit", "per my unit", "same per"),
    *("shared characters", "my bigrams shared", "their bigrams shared"),
    *("same pole", "opposite poles"),
)  # in the order in which `evidence` works them out


@dataclass(frozen=True)
class Names:
    """One name for each input and output of a ranker. The defaults are those of a new one."""

    marks: tuple[str, ...] = MARKS  # of a mention
    pair_marks: tuple[str, ...] = PAIR_MARKS
    features: tuple[str, ...] = FEATURES
    kinds: tuple[str, ...] = KINDS  # of the voter's operands
    operators: tuple[str, ...] = OPERATORS
    endings: tuple[str, ...] = ENDINGS

    @classmethod
    def from_json(cls, lists: dict[str, list[str]]) -> "Names":
        """Read the `names` of a manifest."""
        return cls(**{part: tuple(names) for part, names in lists.items()})

    def fit(self, working: Arithmetic) -> bool:
        """Whether a voter with these names has all that a working needs."""
        operators = {step.operator for step in working.steps}
        return working.ending in self.endings and operators.issubset(self.operators)

    @cached_property
    def mark_index(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.marks)}

    @cached_property
    def feature_index(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.features)}
