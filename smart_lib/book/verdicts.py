"""Holds a figure of the paper against ours, for the claims page. `None` is a run not made."""

from dataclasses import dataclass

from smart_lib.book.page import NOT_RUN, recorded
from smart_lib.evaluation.scoring import Share

REPRODUCED, DIFFERS, NOT_TESTABLE = "reproduced", "differs", "not testable here"


@dataclass(frozen=True, slots=True)
class Claim:
    """One row of the page. The quoted figure and ours never share a column."""

    what: str
    paper: str
    ours: str = ""
    verdict: str = NOT_RUN


def accuracy(record: str, kind: str = "all") -> Share | None:
    """A recorded run's accuracy on one type of problem."""
    run = recorded(record)
    return run.scores.by_type.get(kind) if run else None


def share(what: str, quoted: float, ours: Share | None, *, slack: float = 0) -> Claim:
    """A percentage is reproduced if it lies in our 95% interval, widened by `slack` points.

    >>> share("iid", 79.5, Share(1040, 1334)).verdict, share("iid", 79.5, Share(990, 1334)).verdict
    ('reproduced', 'differs: lower')
    """
    if ours is None:
        return Claim(what, f"{quoted:.1f}%")
    low, high = ours.interval
    return Claim(what, f"{quoted:.1f}%", str(ours), _verdict(quoted, low - slack, high + slack))


def value(what: str, quoted: float, ours: float | None, *, tolerance: float = 0) -> Claim:
    """A count or a mean is reproduced if it is within `tolerance` of ours.

    >>> value("motion problems", 1687, 1685).verdict, value("tokens", 31.1, None).verdict
    ('differs: lower', 'not run')
    """
    if ours is None:
        return Claim(what, f"{quoted:,g}")
    verdict = _verdict(quoted, ours - tolerance, ours + tolerance)
    return Claim(what, f"{quoted:,g}", f"{round(ours, 2):,g}", verdict)


def lead(what: str, quoted: str, ours: Share | None, rival: Share | float | None) -> Claim:
    """One model beats another if its whole interval is above the other's, or above a quoted figure.

    >>> [lead("", "", Share(80, 100), rival).verdict for rival in (70.0, 78.0, Share(99, 100))]
    ['reproduced', 'differs: no clear lead', 'differs: behind']
    """
    if ours is None or rival is None:
        return Claim(what, quoted)
    low, high = rival.interval if isinstance(rival, Share) else (rival, rival)
    shown = f"{ours} against {rival}" if isinstance(rival, Share) else str(ours)
    if ours.interval[0] > high:
        return Claim(what, quoted, shown, REPRODUCED)
    how = "behind" if ours.interval[1] < low else "no clear lead"
    return Claim(what, quoted, shown, f"{DIFFERS}: {how}")


def _verdict(quoted: float, low: float, high: float) -> str:
    if low <= quoted <= high:
        return REPRODUCED
    return f"{DIFFERS}: {'lower' if high < quoted else 'higher'}"
