"""Marking a pupil's working against a solved graph, by what each line means."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any, Literal, Protocol

from smart_lib.situation.graph import Goal, Graph, Term, spell
from smart_lib.text.clocks import find_clocks
from smart_lib.text.normalising import normalise
from smart_lib.tutor import remarks
from smart_lib.tutor.blackboard import Blackboard
from smart_lib.tutor.derivation import Derivation
from smart_lib.tutor.facts import Facts
from smart_lib.tutor.faults import Diagnosis, Fault, Kind
from smart_lib.tutor.meanings import Worlds, combine, same
from smart_lib.tutor.replies import is_answer, numbers_in, says, scales
from smart_lib.tutor.routes import FOREIGN, Routes, Sense
from smart_lib.tutor.typed import Illegible, Script, read_working
from smart_lib.tutor.values import ROUNDINGS, Value, numeral

Verdict = Literal["right", "wrong", "incomplete", "unsure"]


@dataclass(frozen=True, slots=True)
class Mark:
    """The verdict on one working. `reason` and `hint` are in Chinese, then in English."""

    verdict: Verdict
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
    def status(self) -> str: ...
    @property
    def answer(self) -> Fraction | None: ...
    @property
    def graph(self) -> Graph | None: ...


def mark(result: Solved, working: str, key: Fraction | None = None) -> Mark:
    """Mark a working of the problem in `result`. A teacher's `key` overrules the solver."""
    if not isinstance(working, str):
        raise TypeError(f"A working must be a string, not {type(working).__name__}.")
    doubt = _doubt(result, key)
    judge = (
        partial(_unaided, doubt, key) if doubt or not result.graph else _Marker(result.graph).mark
    )
    clocks = bool(find_clocks(normalise(result.text[:1000])[0]))
    try:
        first = judge(read_working(working, clocks=clocks))
        if first.verdict == "wrong" and "/" in working:  # 24÷6/2 may have meant 24÷6÷2
            second = judge(read_working(working, fractions=False, clocks=clocks))
            return second if second.verdict != "wrong" else first
    except Illegible as error:
        return Mark("unsure", reason=remarks.illegible(error.line))
    return first


def _doubt(result: Solved, key: Fraction | None) -> str:
    """Why the solver's graph cannot be marked against, if it cannot."""
    if result.status != "solved" or result.graph is None or result.answer is None:
        return remarks.UNSOLVED
    if key is not None and not is_answer(
        Value(key, words=spell(key)), result.graph.goal, Value(result.answer)
    ):
        return remarks.DISAGREES
    return remarks.VOTED if result.graph.source == "voter" else ""


def _unaided(doubt: str, key: Fraction | None, script: Script) -> Mark:
    """With no graph to trust, only arithmetic and the teacher's key can show a fault."""
    if script.slip:
        return _wrong(_slip(script), remarks.AGAIN)
    given = numbers_in(script.reply)
    if key is not None and given and script.reply_line:
        goal = Goal(Term("total", ()), style="percent" if key < 1 else "number")
        if any(is_answer(number, goal, Value(key)) for number in given):
            return (
                Mark("unsure", reason=doubt)
                if script.steps
                else Mark("right", reason=remarks.RIGHT)
            )
        if not script.steps:
            return _wrong(Fault(script.reply_line, "wrong answer"), remarks.REREAD)
    return Mark("unsure", reason=doubt)


def _slip(script: Script) -> Fault:
    assert script.slip is not None
    return Fault(script.slip.line, "wrong conversion" if script.slip.of_units else "slip")


def _wrong(fault: Fault, hint: str) -> Mark:
    return Mark("wrong", *fault, remarks.fault(*fault), hint)


class _Marker:
    """Marks workings against one graph."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._derivation = graph, Derivation(Facts(graph))
        self._worlds = Worlds(self._derivation)
        self._routes = Routes(self._worlds)
        self._goals = list(zip(graph.goals, self._derivation.answers, strict=True))

    def mark(self, script: Script) -> Mark:
        script = self._without_rounding_slip(script)
        followed = [senses for senses, _ in self._routes.follow(script.steps)]
        found = self._judge(script, followed)
        if script.slip and (found.line is None or script.slip.line <= found.line):
            fault = _slip(script)
            return _wrong(fault, remarks.AGAIN if fault.kind == "slip" else remarks.UNITS)
        return found

    def _without_rounding_slip(self, script: Script) -> Script:
        """26÷6=5（条） is loosely written, but no slip where the problem wants whole boats."""
        for step in script.steps if script.slip else ():
            exact = (a for _, a in self._goals if a.operator in ROUNDINGS and step.result)
            given = step.result and step.result.number, step.meant.number
            if any((a.number, a.operands[0].number) == given for a in exact) and not step.remainder:
                return replace(script, slip=None) if script.slip == (step.line, False) else script
        return script

    def _arrives(self, goal: Goal, answer: Value, senses: list[Sense]) -> bool:
        """Whether one of the senses is the answer, before or after it is rounded."""
        worlds = self._worlds
        values = [answer, *answer.operands[: answer.operator in ROUNDINGS]]
        targets = [
            combine("×", worlds.of(v), worlds.constant(k)) for v in values for k in scales(goal)
        ]
        return any(same(sense.meaning, target) for sense in senses for target in targets)

    def _judge(self, script: Script, followed: list[list[Sense]]) -> Mark:
        """The first goal that is not answered decides; a fault anywhere outweighs a gap."""
        marks = [self._judge_goal(script, followed, *goal) for goal in self._goals]
        order = {"wrong": 0, "unsure": 1, "incomplete": 2, "right": 3}
        return min(marks, key=lambda found: (order[found.verdict], found.line or 0))

    def _judge_goal(
        self, script: Script, followed: list[list[Sense]], goal: Goal, answer: Value
    ) -> Mark:
        arrives, said = partial(self._arrives, goal, answer), says(script.reply, goal, answer)
        results = [
            value for step in script.steps for value in (step.result, step.remainder) if value
        ]
        shown = not goal.words and any(is_answer(value, goal, answer) for value in results)
        reached = not goal.words and any(map(arrives, followed))
        overshot = reached and not said and len(self._goals) == 1 and not arrives(followed[-1])
        if self._worlds.blind and (said or (shown and said is None)):
            return Mark("right", reason=remarks.RIGHT)
        fault = None if reached and not overshot else self._fault(script, goal, answer)
        if fault and (said or shown) and not overshot and self._uses_everything(script, answer):
            return Mark("unsure", reason=remarks.OTHER_ROUTE)
        if fault and self._worlds.blind and said is None:
            return Mark("unsure", reason=remarks.OTHER_ROUTE)
        if fault:
            return _wrong(fault, self._hint(followed, fault.kind))
        if said or (reached and shown and said is None):
            return Mark("right", reason=remarks.RIGHT)
        unanswered = said is None or (len(self._goals) > 1 and self._answers_another(script))
        if unanswered or not script.reply_line:
            return Mark("incomplete", reason=remarks.UNFINISHED, hint=self._hint(followed, None))
        kind = self._kind_of_reply(script, answer, reached)
        return _wrong(Fault(script.reply_line, kind), self._hint(followed, kind))

    def _answers_another(self, script: Script) -> bool:
        right = sum(bool(says(script.reply, *goal)) for goal in self._goals)
        return 0 < right >= len(numbers_in(script.reply))

    def _fault(self, script: Script, goal: Goal, answer: Value) -> Fault | None:
        arrives = partial(self._arrives, goal, answer)
        return Diagnosis(self._routes, script.steps, answer, arrives).fault()

    def _uses_everything(self, script: Script, answer: Value) -> bool:
        """Whether the pupil used each number that we did, so that the fault may be in our graph."""
        theirs = {value.number for step in script.steps for value in step.meant.walk()}
        return all(v.number in (*theirs, 1) for v in answer.walk() if v.span and not v.operands)

    def _kind_of_reply(self, script: Script, answer: Value, reached: bool) -> Kind:
        """What is wrong with an answering sentence that follows sound working, or none."""
        given = [value.number or 0 for value in numbers_in(script.reply)]
        if answer.operator in ROUNDINGS and any(abs(n - (answer.number or 0)) <= 1 for n in given):
            return "wrong rounding"
        if not script.steps:
            return "wrong answer"
        if answer.number in given or any(
            n * k == answer.number for n in given for k in self._worlds.factors
        ):
            return "wrong conversion"
        return "miscopied number" if reached else "wrong operation"

    def _hint(self, followed: list[list[Sense]], kind: Kind | None) -> str:
        """The first line of our working that comes after all that the pupil has found."""
        meanings = [
            sense.meaning for senses in followed for sense in senses if sense.doubt < FOREIGN
        ]
        found = [
            value for value, meaning in self._worlds.ours if any(same(meaning, m) for m in meanings)
        ]
        answers = self._derivation.answers
        lines = Blackboard([*found, *answers]).lines[len(Blackboard(found).lines) :]
        return remarks.hint(
            lines[0] if lines else None, kind, [numeral(a) for a in answers], self._graph
        )
