"""What a solver returns for one problem, and its JSON form."""

from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any, Literal

from smart_lib.situation.graph import Graph, Step
from smart_lib.situation.serial import graph_from_json, graph_to_json, read_exact, read_span

FORMAT = 1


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
    alternatives: tuple["Result", ...] = ()  # other readings, best first, when asked for

    def to_json(self) -> dict[str, Any]:
        """The result as plain data, with every number exact."""
        return {
            "id": self.id,
            "text": self.text,
            "status": self.status,
            "answer": None if self.answer is None else str(self.answer),
            "display": self.display,
            "unit": self.unit,
            "confidence": self.confidence,
            "reason": self.reason,
            "equations": list(self.equations),
            "steps": [asdict(s) | {"span": s.span and list(s.span)} for s in self.steps],
            "graph": graph_to_json(self.graph) if self.graph else None,
            "alternatives": [other.to_json() for other in self.alternatives],
            "model": self.model,
            "format": FORMAT,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Result":
        """Read what `to_json` wrote. Raises `ValueError` for anything else."""
        if data.get("format") != FORMAT:
            raise ValueError(
                f"This result has format {data.get('format')!r}, and this version of smart_lib "
                f"reads format {FORMAT}. If it is newer, upgrade smart_lib."
            )
        plain = ("text", "model", "status", "id", "display", "unit", "confidence", "reason")
        try:
            return cls(
                **{name: data[name] for name in plain},
                answer=None if data["answer"] is None else read_exact(data["answer"]),
                equations=tuple(data["equations"]),
                steps=tuple(Step(**s | {"span": read_span(s["span"])}) for s in data["steps"]),
                graph=graph_from_json(data["graph"]) if data["graph"] else None,
                alternatives=tuple(map(cls.from_json, data["alternatives"])),
            )
        except (KeyError, TypeError) as error:
            raise ValueError(f"This is not a whole result: {error!r}") from error

    def _repr_html_(self) -> str:
        from smart_lib.figures.drawing import result_html

        return result_html(self)
