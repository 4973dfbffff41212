"""Marking a pupil's working: the verdict, and when to leave it to a teacher."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, Protocol

from smart_lib.situation.graph import Goal, Graph, Term, spell
from smart_lib.text.clocks import find_clocks
from smart_lib.text.limits import MAX_CHARACTERS
from smart_lib.text.normalising import normalise
from smart_lib.tutor.marking import remarks
from smart_lib.tutor.marking.faults import Fault, Kind
from smart_lib.tutor.marking.judging import Finding, Judge
from smart_lib.tutor.marking.replies import is_answer, numbers_in
from smart_lib.tutor.marking.typed import Illegible, Script, read_working
from smart_lib.tutor.values import Value

SURE = 0.6  # a solver that is less sure than this may agree with a pupil, but never overrule one


@dataclass(frozen=True, slots=True)
class Mark:
    """The verdict on one working. `reason` and `hint` are in Chinese, and then in English."""

    verdict: Literal["right", "wrong", "incomplete", "unsure"]
    line: int | None = None  # the first faulty one, counted from 1
    kind: Kind | None = None
    reason: str = ""
    hint: str | None = None  # points to the next step, and never gives the answer
    id: str | int | None = None

    def to_json(self) -> dict[str, Any]:
        """The mark as plain data."""
        names = ("id", "verdict", "line", "kind", "reason", "hint")
        return {name: getattr(self, name) for name in names}


class Solved(Protocol):
    """What marking needs of a solver's result."""

    @property
    def text(self) -> str: ...
    @property
    def answer(self) -> Fraction | None: ...
    @property
    def confidence(self) -> float | None: ...
    @property
    def reason(self) -> str | None: ...
    @property
    def graph(self) -> Graph | None: ...


class Marker:
    """Marks any number of workings of one problem. A teacher's `key` overrules the solver."""

    def __init__(self, result: Solved, key: Fraction | None = None) -> None:
        self._key, self._doubt = key, _doubt(result, key)
        self._judge = Judge(result.graph) if result.graph and not self._doubt else None
        self._sure = key is not None or result.confidence is None or result.confidence >= SURE
        self._clocks = bool(find_clocks(normalise(result.text[:MAX_CHARACTERS])[0]))

    def mark(self, working: str) -> Mark:
        """Mark one working. Whatever it holds, the result is a `Mark`."""
        if not isinstance(working, str):
            raise TypeError(f"A working must be a string, not {type(working).__name__}.")
        try:
            first = self._mark(read_working(working, clocks=self._clocks))
            if first.verdict != "wrong" or "/" not in working:
                return first
            second = self._mark(read_working(working, fractions=False, clocks=self._clocks))
            return second if second.verdict == "right" else first  # 24÷6/2 meant 24÷6÷2
        except Illegible as error:
            return Mark("unsure", reason=remarks.illegible(error.line))

    def _mark(self, script: Script) -> Mark:
        found = self._judge.finding(script) if self._judge else self._unaided(script)
        if found.verdict == "wrong" and not (self._sure or self._judge is None):
            found = Finding("unsure", remark=remarks.DOUBTFUL)
        slip = script.slip
        if slip and not found.excuses(slip.line):
            fault = Fault(slip.line, "wrong conversion" if slip.of_units else "slip")
            found = Finding("wrong", fault, remarks.UNITS if slip.of_units else remarks.AGAIN)
        if found.fault:
            return Mark("wrong", *found.fault, remarks.fault(*found.fault), found.remark)
        if found.verdict == "incomplete":
            reason = remarks.UNFINISHED if script.steps else remarks.BLANK
            return Mark("incomplete", reason=reason, hint=found.remark)
        return Mark(found.verdict, reason=found.remark or remarks.RIGHT)

    def _unaided(self, script: Script) -> Finding:
        """With no graph to trust, only a bare answer can be marked, and only against a key."""
        given = numbers_in(script.reply)
        if self._key is None or script.steps or not (given and script.reply_line):
            return Finding("unsure", remark=self._doubt)
        if any(is_answer(number, Goal(Term("total", ())), Value(self._key)) for number in given):
            return Finding("right")
        return Finding("wrong", Fault(script.reply_line, "wrong answer"), remarks.REREAD)


def mark(result: Solved, working: str, key: Fraction | None = None) -> Mark:
    """Mark one working of the problem that `result` is for."""
    return Marker(result, key).mark(working)


def _doubt(result: Solved, key: Fraction | None) -> str:
    """Why the solver's graph cannot be marked against, if it cannot."""
    if result.graph is None or result.answer is None:
        return f"{remarks.UNSOLVED} {result.reason or ''}".strip()
    keyed = key is None or is_answer(
        Value(key, words=spell(key)), result.graph.goal, Value(result.answer)
    )
    if not keyed:
        return remarks.DISAGREES
    return remarks.VOTED if result.graph.source == "voter" else ""
