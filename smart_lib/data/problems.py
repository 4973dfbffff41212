"""A story problem with whatever its data set says about it."""

from dataclasses import dataclass
from fractions import Fraction

from smart_lib.data.arithmetic import read_number
from smart_lib.files.rows import Row

TYPES = ("motion", "task", "relation", "price")  # as the paper's tables name them
_RELEASED_TYPES = {"journey": "motion", "task_completion": "task"}


@dataclass(frozen=True, slots=True)
class Problem:
    """A solver sees `text` alone. The rest is for training and scoring."""

    id: str
    text: str
    answer: Fraction | None = None
    equation: str | None = None
    type: str | None = None
    segmented: str | None = None  # the text with spaces between its words

    @classmethod
    def from_row(cls, row: Row) -> "Problem":
        """The problem in a row of a data set. An answer that cannot be read becomes None."""
        try:
            answer = read_number(row.get("answer") or "")
        except ValueError:
            answer = None
        kind = row.get("type")
        return cls(
            id=row.get("id") or "",
            text=row.get("text") or "",
            answer=answer,
            equation=row.get("equation"),
            type=kind and _RELEASED_TYPES.get(kind, kind),
            segmented=row.get("segmented"),
        )
