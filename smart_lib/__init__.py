"""SMART: solve Chinese algebra story problems by parsing them into a situation model.

>>> result = solve("每盒彩笔15元，买4盒要多少元？", model="rules")  # 15 yuan a box; 4 boxes?
>>> result.display, result.unit
('60', '元')
"""

from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from smart_lib.result import Result

if TYPE_CHECKING:
    from smart_lib.models import Solver, load
    from smart_lib.tutor.marking import Mark

__all__ = ["Mark", "Result", "Solver", "check", "load", "solve"]


def solve(
    text: str, model: str | None = None, *, min_confidence: float | None = None, top: int = 1
) -> Result:
    """Solve one problem, with the default model unless another is named. See `Solver.solve`."""
    return _loaded(model).solve(text, min_confidence=min_confidence, top=top)


def check(text: str, working: str, model: str | None = None) -> "Mark":
    """Mark a pupil's working of one problem, typed as pupils type it.

    >>> found = check("每盒彩笔15元，买4盒要多少元？", "15+4=19（元）", model="rules")
    >>> found.verdict, found.line, found.kind
    ('wrong', 1, 'wrong operation')
    """
    from smart_lib.tutor.marking import mark

    return mark(solve(text, model), working)


@lru_cache(maxsize=2)
def _loaded(model: str | None) -> "Solver":
    from smart_lib.models import DEFAULT_MODEL, load

    return load(model or DEFAULT_MODEL)


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `smart --help` does not wait for SymPy.
    if name in ("Solver", "load"):
        return getattr(import_module("smart_lib.models"), name)
    if name == "Mark":
        return import_module("smart_lib.tutor.marking").Mark
    raise AttributeError(f"module 'smart_lib' has no attribute {name!r}")
