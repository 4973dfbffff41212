"""Holds a claim of the paper against the recorded runs. Each verdict follows from a rule."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import hypot

from smart_lib.book.page import recorded
from smart_lib.evaluation import records
from smart_lib.evaluation.comparing import Comparison, compare
from smart_lib.evaluation.scoring import Share

HOLDS, IN_PART, UNSETTLED, FAILS = "holds", "holds in part", "not settled", "not found here"


@dataclass(frozen=True, slots=True)
class Check:
    """One figure behind a claim. The quoted figure and ours never share a column."""

    what: str
    paper: str
    ours: object
    verdict: str


@dataclass(frozen=True, slots=True)
class Gap:
    """One accuracy less another, in points, with its 95% interval."""

    difference: float
    interval: tuple[float, float]


def accuracy(record: str, kind: str = "all") -> Share | None:
    """A recorded run's accuracy on one type of problem, or None if there is no such run."""
    run = recorded(record)
    return run.scores.by_type.get(kind) if run else None


def best_baseline(table: Mapping[str, Mapping[str, float]], kind: str = "all") -> float:
    """The highest figure that one of the paper's tables gives to another model than SMART."""
    return max(row[kind] for model, row in table.items() if model != "SMART")


def paired(record: str, other: str) -> dict[str, Gap]:
    """One recorded run less another on the same problems: on "all", then on each type."""
    scores = records.load(record).scores
    pairs = compare(scores, records.load(other).scores).pairs
    found = {
        kind: Comparison(tuple(pair for pair in pairs if kind in ("all", pair[0].type)))
        for kind in scores.by_type
    }
    return {kind: Gap(one.difference, one.interval) for kind, one in found.items()}


def unpaired(a: Share, b: Share) -> Gap:
    """The same where only the counts were kept: Newcombe's interval, which is then wider."""
    (a_low, a_high), (b_low, b_high), gap = a.interval, b.interval, a.percent - b.percent
    down = hypot(a.percent - a_low, b_high - b.percent)
    return Gap(gap, (gap - down, gap + hypot(a_high - a.percent, b.percent - b_low)))


def points(gap: Gap) -> str:
    """A gap in words.

    >>> points(unpaired(Share(56, 70), Share(48, 80)))
    '+20.0 points (+5.2 to +33.4)'
    """
    return "{:+.1f} points ({:+.1f} to {:+.1f})".format(gap.difference, *gap.interval)


def reaches(what: str, quoted: float, ours: Share) -> Check:
    """A quoted accuracy holds unless our whole interval lies below it."""
    return Check(what, f"{quoted:.1f}%", ours, HOLDS if ours.interval[1] >= quoted else FAILS)


def gains(what: str, quoted: float | None, ours: Gap) -> Check:
    """A gain holds if its interval is above zero. It fails if there is none, or not the paper's.

    >>> [gains("", 10, Gap(gap, (gap - 7, gap + 7))).verdict for gap in (8, 5, 2, -1)]
    ['holds', 'not settled', 'not found here', 'not found here']
    """
    low, high = ours.interval
    absent = ours.difference <= 0 or high < (quoted or 0)
    verdict = HOLDS if low > 0 else FAILS if absent else UNSETTLED
    return Check(what, "not given" if quoted is None else f"{quoted:+.1f}", points(ours), verdict)


def equals(what: str, quoted: float, ours: float, *, tolerance: float = 0) -> Check:
    """A count or a mean holds if it is within `tolerance` of ours."""
    verdict = HOLDS if abs(quoted - ours) <= tolerance else FAILS
    return Check(what, f"{quoted:,g}", f"{round(ours, 2):,g}", verdict)


def overall(checks: Iterable[Check]) -> str:
    """The verdict that a claim's checks share. If they differ, it holds in part or is unsettled."""
    found = {check.verdict for check in checks}
    if len(found) == 1:
        return found.pop()
    return IN_PART if HOLDS in found else UNSETTLED
