"""A line of a pupil's working."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Line:
    """One operation, with what it finds and why. In `line`, a/b is a fraction and ÷ divides."""

    line: str  # 180-60=120（米）
    finds: str  # 剩下的长度 (the length left)
    why: str  # 总量－用去的＝剩下的 (whole − used = left)


@dataclass(frozen=True, slots=True)
class Working:
    """A solution as a textbook sets it out."""

    lines: tuple[Line, ...]
    expression: str | None  # (180-60)÷4; None where the working sets up an equation
    sentence: str  # 答：每段长30米。
    summary: str | None  # (180-60)÷4=30（米）; None where it would only repeat a line
