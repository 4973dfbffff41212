"""What a solver returns for one problem, and its JSON form."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from smart_lib.situation.graph import Graph, Span, Step
from smart_lib.situation.serial import JSON, from_json
from smart_lib.tutor.lines import Line

FORMAT = 2
_ALWAYS = ("answer", "display", "unit", "reason", "equations", "steps", "graph")  # null or not


@dataclass(frozen=True, slots=True)
class Answer:
    """The answer to one of the things that a problem asks, or the reason why it has none."""

    span: Span | None  # the words that ask
    answer: Fraction | None = None
    display: str | None = None
    unit: str | None = None
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class Result:
    """An answer with its situation model, or the reason why there is none."""

    text: str
    model: str
    status: Literal["solved", "unsolved", "error"]
    id: str | int | None = None
    answer: Fraction | None = None
    display: str | None = None  # the answer as a pupil would write it: "15%"
    unit: str | None = None
    confidence: float | None = None
    reason: str | None = None
    equations: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    graph: Graph | None = None
    alternatives: "tuple[Result, ...]" = ()  # other readings, best first, when asked for
    answers: tuple[Answer, ...] = ()  # one for each thing asked; the fields above are the last's
    working: tuple[Line, ...] = ()  # as a pupil would write it, for all the questions
    expression: str | None = None  # 综合算式: the last answer as one expression
    sentence: str | None = None  # 答：…

    def to_json(self) -> dict[str, Any]:
        """The result as plain data, with every number exact."""
        others = [other.to_json() for other in self.alternatives]
        own = JSON.unstructure(replace(self, alternatives=()))
        return {"id": self.id, **own, "alternatives": others, "format": FORMAT}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Result":
        """Read what `to_json` wrote. Raises `ValueError` for anything else."""
        if not isinstance(data, dict):
            raise ValueError(f"A result is a JSON object, not {data!r:.40}.")
        if data.get("format") not in range(1, FORMAT + 1):
            raise ValueError(
                f"This result has format {data.get('format')!r}, and this version of smart_lib "
                f"reads up to format {FORMAT}. If it is newer, upgrade smart_lib."
            )
        if missing := [name for name in _ALWAYS if name not in data]:
            raise ValueError(f"This is not a whole result: it has no {missing[0]!r}.")
        others = tuple(map(cls.from_json, data.get("alternatives") or ()))
        own = {key: value for key, value in data.items() if key != "alternatives"}
        return replace(from_json(own, cls), alternatives=others)

    def _repr_html_(self) -> str:
        from smart_lib.figures.drawing import result_html

        return result_html(self)
