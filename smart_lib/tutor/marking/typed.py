"""A pupil's working as pupils type it, read into steps, with its first slip of arithmetic.

A run of tokens with no words in it is a chain: sides joined by = or ≈, perhaps over several
lines (递等式). Its first side says what the pupil meant, and each later side must equal it.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple

from smart_lib.situation.equations import NoSolution
from smart_lib.tutor.marking.sums import Unparsed, parse, root_of, size_of
from smart_lib.tutor.marking.tokens import Token, plain, tokens_of
from smart_lib.tutor.values import Value, operate

MAX_CHARACTERS = 2000
MAX_STEPS = 40
_JOINTS = ("=", "≈", "……", "<", ">")
_CLOCK = re.compile(r"(?<![0-9])([0-9]{1,2})(?::([0-5][0-9])(?![0-9])|点(?:([0-9]{1,2})分?)?)")
_LETTING = re.compile("设[^,;]*|[则那][^,;=]*(?=[,;]|$)")  # 解：设每段长x米，则…
_CHECKING = re.compile("检验|验算|验证")


class Illegible(ValueError):
    """A line that cannot be read for certain."""

    def __init__(self, line: int | None) -> None:
        super().__init__(f"line {line} cannot be read")
        self.line = line


@dataclass(frozen=True, slots=True)
class Step:
    """What one chain calculates, and the result that the pupil wrote for it."""

    line: int
    meant: Value  # a calculation, a lone measure to convert, or an equation with the operator =
    result: Value | None = None
    remainder: Value | None = None


class Slip(NamedTuple):
    """A line that is false whatever the problem is."""

    line: int
    of_units: bool = False


@dataclass
class Script:
    """All that a pupil wrote."""

    steps: list[Step] = field(default_factory=list)
    slip: Slip | None = None  # the first
    reply: str = ""  # the 答, or a bare answer
    reply_line: int | None = None


class _Side(NamedTuple):
    joint: str  # the sign before it
    tokens: list[Token]
    line: int


def read_working(working: str, *, fractions: bool = True, clocks: bool = False) -> Script:
    """Read a working. With `clocks`, 3:20 is a time and no ratio. Raises `Illegible`.

    >>> script = read_working("剩下：180－60=120（米）  120÷4=31\\n答：每段31米")
    >>> len(script.steps), script.slip, script.reply_line
    (2, Slip(line=1, of_units=False), 2)
    """
    if len(working) > MAX_CHARACTERS:
        raise Illegible(None)
    script, lines = Script(), [plain(line) for line in working.replace("\\n", "\n").splitlines()]
    unknowns = "".join(re.findall("[a-z]", "".join(_LETTING.findall(";".join(lines).lower()))))
    chains: list[list[_Side]] = []
    checked = len(lines) + 1
    for number, line in enumerate(lines, 1):
        line = _CLOCK.sub(lambda t: f"{t[1]}时{int(t[2] or t[3] or 0)}分", line) if clocks else line
        checked = min(checked, number) if _CHECKING.search(line) else checked
        sums, said, reply = line.partition("答")
        count = sum(map(len, chains))
        for text in (sums, reply * ("=" in reply)) if number < checked else ():
            _add_chains(chains, tokens_of(_LETTING.sub(";", text), unknowns), number)
        if said:
            script.reply += ";" + reply.rpartition("=")[2]
            script.reply_line = script.reply_line or number
        elif count < sum(map(len, chains)):
            if script.reply_line and "答" not in lines[script.reply_line - 1]:
                script.reply, script.reply_line = "", None  # those words were only a heading
        elif line.strip() and number < checked and not re.match(r"\s*(?:解|设|已知)", line):
            script.reply, script.reply_line = f"{script.reply};{line}", script.reply_line or number
    _Reader(script, unknowns + "xy", fractions).read(chains)
    return script


def _add_chains(chains: list[list[_Side]], tokens: Sequence[Token], line: int) -> None:
    first = True
    for words, group in groupby(tokens, lambda token: token.kind == "words"):
        for run in () if words else _runs(list(group)):
            continues = first and chains and (run[0].text in _JOINTS or not chains[-1][-1].tokens)
            sides = _sides(run, line)
            if continues:
                chains[-1] = [side for side in chains[-1] if side.tokens]
                chains[-1] += [side._replace(joint=side.joint or "=") for side in sides]
            elif sides[1:] or any(_operates(side.tokens) for side in sides):
                chains.append(sides)
            first = False
        first = False


def _operates(tokens: Sequence[Token]) -> bool:
    signs = {token.text for token in tokens[1:-1]} & {"+", "−", "×", "÷", "^"}
    return bool(signs) or sum(token.text == "/" for token in tokens) > 1


def _runs(tokens: list[Token]) -> Iterator[list[Token]]:
    """Part the sums that only a space parts: 180-60=120 120÷4=30."""
    while tokens and (tokens[0].text == ":" or tokens[0].kind == "unit"):
        tokens = tokens[1:]  # what ends a label
    start = 0
    for place, (before, token) in enumerate(pairwise(tokens), 1):
        ended = before.kind in ("number", "unit") or before.text == ")"
        joined = any(earlier.text in _JOINTS for earlier in tokens[start:place])
        lettered = any(earlier.kind == "letter" for earlier in tokens[start:place])
        starts = (
            token.kind == "number" and token.text != "π" and not _is_smaller_part(tokens, place)
        )
        if (ended and (starts or (token.text == "(" and joined and not lettered))) or (
            token.text == ":" and before.kind == "unit" and not joined and place < 3
        ):
            yield tokens[start:place]
            start = place + (token.text == ":")
    if tokens[start:]:
        yield tokens[start : -1 if tokens[-1].text == ":" else None]


def _is_smaller_part(tokens: Sequence[Token], place: int) -> bool:
    """Whether this number is the 20 of 1小时20分."""
    units = [token for token in tokens[place - 1 : place + 2 : 2] if token.kind == "unit"]
    if len(units) < 2:
        return False
    (kind, large), (other, small) = (size_of(unit.text) for unit in units)
    return kind == other != "count" and large > small


def _sides(run: Sequence[Token], line: int) -> list[_Side]:
    sides = [_Side("", [], line)]
    for token in run:
        if token.text in _JOINTS:
            sides.append(_Side(token.text, [], line))
        else:
            sides[-1].tokens.append(token)
    return sides if sides[0].tokens else sides[1:]


class _Reader:
    """Turns chains into the steps of a script, and checks their arithmetic."""

    def __init__(self, script: Script, unknowns: str, fractions: bool) -> None:
        self._script, self._unknowns, self._fractions = script, unknowns, fractions
        self._solving: Value | None = None  # the root of the equation in hand
        self._solved: set[str] = set()

    def read(self, chains: Sequence[Sequence[_Side]]) -> None:
        for chain in chains:
            sides = [side for side in chain if side.tokens and not self._is_formula(side, chain)]
            try:
                if sides:
                    self._chain(sides, [parse(side.tokens, self._fractions) for side in sides])
            except NoSolution:  # a division by zero
                self._slip(chain[0].line)
            except Unparsed:
                raise Illegible(chain[0].line) from None
            if len(self._script.steps) > MAX_STEPS:
                raise Illegible(None)

    def _is_formula(self, side: _Side, chain: Sequence[_Side]) -> bool:
        """S=ab before its numbers, or 3x before 3×20 once x is known, only names a value."""
        letters = {token.text for token in side.tokens if token.kind == "letter"}
        return bool(letters - {*self._unknowns}) or bool(letters & self._solved and chain[2:])

    def _slip(self, line: int, of_units: bool = False) -> None:
        self._script.slip = self._script.slip or Slip(line, of_units)

    def _chain(self, sides: Sequence[_Side], values: Sequence[Value]) -> None:
        letters = {inner.words for value in values for inner in value.walk() if inner.variable}
        if len(letters) > 1:
            raise Unparsed
        if letters:
            self._equation(sides, values, letters.pop())
        else:
            self._arithmetic(sides, values)

    def _equation(self, sides: Sequence[_Side], values: Sequence[Value], letter: str) -> None:
        if not values[1:]:
            return
        steps, root = self._script.steps, root_of(*values[:2])
        alone = [value for value in values[:2] if value.variable]
        known = [
            (side, value)
            for side, value in zip(sides, values, strict=True)
            if value.number is not None
        ]
        if self._solving is None:
            steps.append(Step(sides[0].line, Value(None, "=", tuple(values[:2]))))
        elif not _agree(self._solving, root, sides[1].joint):
            self._slip(sides[0].line)
        self._solving = root
        for (_, before), (side, after) in pairwise(known):
            if not _agree(before, after, side.joint):
                self._slip(side.line)
        if alone and known and is_literal(known[-1][1]):
            place = max(place for place, step in enumerate(steps) if step.meant.operator == "=")
            steps[place] = replace(steps[place], result=known[-1][1])
            self._solving = None
            self._solved.add(letter)

    def _arithmetic(self, sides: Sequence[_Side], values: Sequence[Value]) -> None:
        step, last = Step(sides[0].line, values[0]), values[0]
        for place, (side, value) in enumerate(zip(sides[1:], values[1:], strict=True), 1):
            if side.joint == "……":
                step = replace(step, remainder=value)
                if not _divides(values[max(place - 2, 0)], last, value):
                    self._slip(side.line)
            elif side.joint in "<>":
                if not _is_ordered(last, value, side.joint):
                    self._slip(side.line)
                step = self._next(step, Step(side.line, value))
            elif sides[place + 1 :] and sides[place + 1].joint == "……":
                step = replace(step, result=value)
            elif _converts(last, value):
                step = self._next(
                    step, Step(side.line, _in_unit(last, value.unit), value), is_literal(last)
                )
                if not _agree(step.meant, value, side.joint):
                    self._slip(side.line, of_units=is_literal(last))
            elif _agree(last, value, side.joint):
                step = replace(step, result=value if is_literal(value) else None)
            elif not is_literal(value) and (first := _first(value)).number == last.number:
                step = self._next(
                    replace(step, result=first), Step(side.line, value)
                )  # 180-60=120÷4=30
            else:
                self._slip(side.line)
                step = replace(step, result=value if is_literal(value) else None)
            last = value
        self._next(step, step)

    def _next(self, done: Step, following: Step, keep: bool = True) -> Step:
        """Put a step in the script unless it only names a number, and go on to the `following`."""
        if keep and (not is_literal(done.meant) or (done.result and done.meant.operands)):
            self._script.steps.append(done)
        return following


def is_literal(value: Value) -> bool:
    """Whether a pupil wrote this as one number: 120, 3/4 or 1又1/2."""
    return bool(value.words) or not value.operands


def _first(value: Value) -> Value:
    return value if is_literal(value) else _first(value.operands[0])


def is_rounding(exact: Fraction, shown: Value, loosely: bool) -> bool:
    """Whether `shown` is `exact` cut short. `loosely`, as after ≈, it may be a whole number."""
    digits = shown.words.rstrip("%").partition(".")[2]
    if shown.operands or shown.number is None or not (loosely or digits):
        return False
    step = Fraction(1, 10 ** (len(digits) + 2 * (shown.style == "percent")))
    if loosely and not digits:
        step *= 10 ** (len(shown.words) - len(shown.words.rstrip("0")))
    endless = (exact * 10**4).denominator > 1
    return (loosely or endless) and abs(exact - shown.number) < step


def _agree(exact: Value, shown: Value, joint: str) -> bool:
    assert exact.number is not None and shown.number is not None
    if exact.number == shown.number:
        return True
    if joint == "≈" and not is_literal(shown):  # an estimate: 298×4≈300×4
        return math.isclose(exact.number, shown.number, rel_tol=0.2)
    return is_rounding(exact.number, shown, joint == "≈")


def _is_ordered(left: Value, right: Value, sign: str) -> bool:
    left = _in_unit(left, right.unit) if _converts(left, right) else left
    gap = (left.number or 0) - (right.number or 0)
    return gap <= 0 if sign == "<" else gap >= 0


def _divides(division: Value, quotient: Value, rest: Value) -> bool:
    if division.operator != "÷":
        raise Unparsed
    dividend, divisor = (operand.number or Fraction(0) for operand in division.operands)
    return dividend // divisor == quotient.number and dividend % divisor == rest.number


def _converts(left: Value, right: Value) -> bool:
    """Whether `right` is in another unit than some of `left`, and the numbers allow for that."""
    kind, size = size_of(right.unit)
    sizes = (size_of(inner.unit) for inner in left.walk() if inner.unit)
    differs = any(its == kind and other != size for its, other in sizes)
    if is_literal(left):
        return (
            differs
            and (kind != "count" or left.unit[:1] in "万亿")
            and bool(right.unit or kind == "count")
        )
    return differs and bool(right.unit) and _in_unit(left, right.unit).number == right.number


def _in_unit(value: Value, unit: str) -> Value:
    """The calculation with each measure of the same kind as `unit` changed into it."""
    (kind, size), (its, other) = size_of(unit), size_of(value.unit)
    if value.unit and its == kind and other != size:
        return operate("×", value, Value(other / size, converts=True), converts=is_literal(value))
    if is_literal(value):
        return value
    return operate(value.operator, *(_in_unit(operand, unit) for operand in value.operands))
