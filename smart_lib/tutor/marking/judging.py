"""A pupil's script against a trusted graph: does it reach each answer, and if not, why not."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Literal, NamedTuple

from smart_lib.situation.graph import Goal, Graph
from smart_lib.tutor.marking import remarks
from smart_lib.tutor.marking.faults import Diagnosis, Fault, Kind
from smart_lib.tutor.marking.meanings import Worlds, combine, same
from smart_lib.tutor.marking.replies import is_answer, numbers_in, says, scales
from smart_lib.tutor.marking.routes import FOREIGN, Routes, Sense
from smart_lib.tutor.marking.typed import Script, Step
from smart_lib.tutor.values import ROUNDINGS, Value, numeral
from smart_lib.tutor.working.blackboard import Blackboard
from smart_lib.tutor.working.derivation import Derivation
from smart_lib.tutor.working.facts import Facts

_GRAVITY = ("wrong", "unsure", "incomplete", "right")


class Finding(NamedTuple):
    """What the route of a script comes to, with its slips carried on as if they were right."""

    verdict: Literal["right", "wrong", "incomplete", "unsure"]
    fault: Fault | None = None
    remark: str = ""  # the hint, or why the verdict is unsure
    rounded: int | None = None  # a line that writes = where it rounds, as the problem asks

    def excuses(self, line: int) -> bool:
        """Whether a slip in `line` is not the first fault."""
        return line == self.rounded or bool(self.fault and self.fault.line < line)


class _Attempt(NamedTuple):
    """A script, and the senses of each of its steps."""

    script: Script
    senses: list[list[Sense]]


class Judge:
    """Follows scripts through one graph."""

    def __init__(self, graph: Graph) -> None:
        derivation = Derivation(Facts(graph))
        self._graph, self._answers = graph, derivation.answers
        self._worlds = Worlds(derivation)
        self._routes = Routes(self._worlds)
        self._goals = list(zip(graph.goals, self._answers, strict=True))

    def finding(self, script: Script) -> Finding:
        """The gravest of the findings for each goal."""
        attempt = _Attempt(script, [senses for senses, _ in self._routes.follow(script.steps)])
        findings = [self._finding(attempt, goal, answer) for goal, answer in self._goals]
        found = min(findings, key=lambda f: (_GRAVITY.index(f.verdict), f.fault or ()))
        return found._replace(rounded=next(filter(None, map(self._rounds, script.steps)), None))

    def _rounds(self, step: Step) -> int | None:
        """26÷6=5（条） is loosely written, but no slip where the problem wants whole boats."""
        rounded = [
            (a.operands[0].number, a.number) for a in self._answers if a.operator in ROUNDINGS
        ]
        written = step.meant.number, step.result and step.result.number
        return step.line if written in rounded and not step.remainder else None

    def _arrives(self, goal: Goal, answer: Value, senses: Sequence[Sense]) -> bool:
        """Whether one of the senses is the answer, before or after it is rounded."""
        values = [answer, *answer.operands[: answer.operator in ROUNDINGS]]
        factors = [self._worlds.constant(factor) for factor in scales(goal)]
        targets = [combine("×", self._worlds.of(v), factor) for v in values for factor in factors]
        return not goal.words and any(same(s.meaning, t) for s in senses for t in targets)

    def _finding(self, attempt: _Attempt, goal: Goal, answer: Value) -> Finding:
        script, arrives = attempt.script, partial(self._arrives, goal, answer)
        said = says(script.reply, goal, answer)
        results = [
            value for step in script.steps for value in (step.result, step.remainder) if value
        ]
        shown = not goal.words and any(is_answer(value, goal, answer) for value in results)
        reached = any(map(arrives, attempt.senses))
        overshot = reached and not said and not self._goals[1:] and self._goes_on(attempt, arrives)
        if self._worlds.blind and (said or (shown and said is None)):
            return Finding("right")
        if overshot or not reached:
            fault = Diagnosis(self._routes, script.steps, answer, arrives).fault()
            lucky = (said or shown) and not overshot and _uses_every_number(script, answer)
            if fault and (lucky or (self._worlds.blind and said is None)):
                return Finding("unsure", remark=remarks.OTHER_ROUTE)
            if fault:
                return self._wrong(attempt, fault)
        if said or (reached and shown and said is None):
            return Finding("right")
        if fault := self._fault_of_answer(attempt, goal, answer, said):
            return self._wrong(attempt, fault)
        return Finding("incomplete", remark=self._hint(attempt, None))

    def _goes_on(self, attempt: _Attempt, arrives: "partial[bool]") -> bool:
        """Whether the last step leaves the answer behind, and is no check of it."""
        last = attempt.senses[-1]
        checks = any(same(sense.meaning, m) for sense in last for _, m in self._worlds.ours)
        return not (arrives(last) or checks)

    def _fault_of_answer(
        self, attempt: _Attempt, goal: Goal, answer: Value, said: bool | None
    ) -> Fault | None:
        """What is wrong with the answer that ends sound working, if one is given at all."""
        script = attempt.script
        reached = [
            step
            for step, senses in zip(script.steps, attempt.senses, strict=True)
            if self._arrives(goal, answer, senses)
        ]
        given, line = numbers_in(script.reply), script.reply_line
        if said is None or line is None:
            last = reached[-1] if reached else None
            if last is None or last.result is None or last.remainder:
                return None
            given, line = [last.result], last.line
        elif 0 < sum(bool(says(script.reply, *each)) for each in self._goals) >= len(given):
            return None  # it answers the other questions
        numbers = [value.number or Fraction(0) for value in given]
        near = [n for n in numbers if n.denominator == 1 and abs(n - (answer.number or 0)) <= 1]
        if answer.operator in ROUNDINGS and near and script.steps:
            return Fault(line, "wrong rounding")
        if any(
            n * k == answer.number for n in numbers for k in (Fraction(1), *self._worlds.factors)
        ):
            return Fault(line, "wrong conversion")
        if said is None:
            return None
        if goal.words or not script.steps:
            return Fault(line, "wrong answer")
        return Fault(line, "miscopied number" if reached else "wrong operation")

    def _wrong(self, attempt: _Attempt, fault: Fault) -> Finding:
        sound = sum(step.line < fault.line for step in attempt.script.steps)
        before = attempt._replace(senses=attempt.senses[:sound])
        return Finding("wrong", fault, self._hint(before, fault.kind))

    def _hint(self, attempt: _Attempt, kind: Kind | None) -> str:
        """Point to the first line of our working that the pupil's steps have not covered."""
        meanings = [s.meaning for senses in attempt.senses for s in senses if s.doubt < FOREIGN]
        found = [v for v, meaning in self._worlds.ours if any(same(meaning, m) for m in meanings)]
        lines = Blackboard([*found, *self._answers]).lines[len(Blackboard(found).lines) :]
        answers = [numeral(answer) for answer in self._answers]
        return remarks.hint(lines[0] if lines else None, kind, answers, self._graph)


def _uses_every_number(script: Script, answer: Value) -> bool:
    """Whether the pupil used each number that we did, so that the fault may be in our graph."""
    theirs = {value.number for step in script.steps for value in step.meant.walk()}
    return all(v.number in (*theirs, 1) for v in answer.walk() if v.span and not v.operands)
