"""A line of a pupil's working."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Line:
    """One operation, with what it finds and why. In `line`, a/b is a fraction and ÷ divides."""

    line: str  # 180-60=120（米）
    finds: str  # 剩下的长度 (the length left)
    why: str  # 总量－用去的＝剩下的 (whole − used = left)
