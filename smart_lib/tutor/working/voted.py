"""Names, units and reasons for the voter's steps, which come with no story.

Each step is told from what its two numbers are: a measure, a rate, a share, and so on. Where
they make no relation that a textbook knows, the line says only what its operation is.
"""

import re
from itertools import chain
from typing import Literal, NamedTuple

from smart_lib.situation.graph import Given, Goal, Term
from smart_lib.situation.laws import PRECEDENCE
from smart_lib.tutor import reasons
from smart_lib.tutor.values import PORTIONS, Name, Value, numeral, operate
from smart_lib.tutor.working.facts import Facts
from smart_lib.tutor.working.joining import described, together
from smart_lib.tutor.working.phrases import Phrase, sides_of
from smart_lib.tutor.working.topics import is_counted, is_time, measure_of, topic_of, unit_of

# A gap is the 5 of "5 more than", and a pace is the share of a job that a unit of time does.
Kind = Literal["measure", "gap", "share", "pace", "one", "number"]
_BRIEF = 4  # characters in a subject that can be trusted without a story
_COMPARES = re.compile("比|相差|增[加长]|减少|降低|提[高前]|节[约省]|便宜|少[花用]")
_SMALL = 10  # a constant below this is a multiple, and one above it may change the unit


class _Told(NamedTuple):
    """What is said of one number. With no name, it is called after its reason."""

    kind: Kind
    unit: str = ""
    why: str = ""
    name: Name | None = None
    per: str = ""  # if it may be a rate
    phrase: Phrase = Phrase()
    sides: tuple[str, str] = ("", "")  # those that a gap lies between


def retold(answer: Value, goal: Goal, facts: Facts) -> Value:
    """The same calculation, with nothing said of it that its numbers do not bear out."""
    question = "".join(facts.story.question(goal.span))
    value = _Teller(facts, question).tell(answer)
    compares = goal.style != "number" or "倍" in question
    if compares and value.operator == "÷":
        why = reasons.TIMES if "倍" in question else reasons.SHARE
        value = value.but(why=reasons.turned(why, 1))
    unit = goal.unit or value.unit * (not compares and value.unit in facts.story.text)
    return value.but(name=facts.names.asked(goal, value.name), unit=unit)


class _Teller:
    def __init__(self, facts: Facts, question: str) -> None:
        self._facts, self._text, self._asked = facts, facts.story.text, question
        self._values: dict[Value, Value] = {}
        self._told: dict[Value, _Told] = {}
        for node in facts.graph.nodes:
            for given in node.given:
                value = facts.given[facts.unknown(Term(given.attribute, (node.id,))).variable]
                self._keep(value, value, self._given(node.id, given, value))

    def tell(self, value: Value) -> Value:
        if value in self._values:
            return self._values[value]
        operands = tuple(map(self.tell, value.operands))
        if not operands:
            return self._keep(value, value, self._bare(value))
        if value.operator not in PRECEDENCE or len(operands) != 2:
            return self._keep(value, value.but(operands=operands), _Told("number", value.unit))
        sign, (left, right) = value.operator, operands
        step = {"×": self._multiplied, "÷": self._divided}.get(sign, self._added)
        told = step(sign, left, right) or (step(sign, right, left) if sign in "+×" else None)
        told = told or _plainly(sign, left, right)
        if told.why == reasons.PARTS:  # all the parts of one sum share a line
            inner = (each.operands if each.why == told.why else [each] for each in operands)
            operands, measure = tuple(chain(*inner)), measure_of(told.unit, self._text)
            names = [operand.name._replace(measure=measure) for operand in operands]
            told = told._replace(name=together(names))
        fractional = told.kind == "pace" or (told.kind == "share" and left.unit == "份")
        style = {"style": "fraction"} if fractional else {}
        return self._keep(value, operate(sign, *operands, unit=told.unit, **style), told)

    def _keep(self, old: Value, new: Value, told: _Told) -> Value:
        name = told.name or Name(told.why.rpartition("＝")[2] or numeral(new))
        new = self._values[old] = new.but(name=name, unit=told.unit, why=told.why or new.why)
        self._told[new] = told
        return new

    def _given(self, node: str, given: Given, value: Value) -> _Told:
        if not given.unit:
            return self._bare(value)
        story, phrase = self._facts.story, self._facts.names.phrases[node]
        phrase = phrase._replace(subject=phrase.subject * (len(phrase.subject) <= _BRIEF))
        unit, _, per = given.unit.partition("/")
        sides = sides_of(story.masked(story.clause(story.place(given.span)[0])))
        name = Name(measure_of(unit, self._text), phrase.subject)
        return _Told("gap" if sides else "measure", unit, "", name, per, phrase, sides or ("", ""))

    def _bare(self, value: Value) -> _Told:
        forms = {quantity.form for quantity in self._facts.story.numbers(value.span)}
        if "ratio" in forms and (value.number or 0) % 1 == 0:
            return _Told("measure", "份", name=PORTIONS)
        share = "multiple" in forms or value.style in ("fraction", "percent")
        return _Told("share" if share else "one" if value.number == 1 else "number")

    def _added(self, sign: str, left: Value, right: Value) -> _Told | None:
        one, other, adds = self._told[left], self._told[right], sign == "+"
        unit, measure = left.unit, measure_of(left.unit, self._text)
        if right.unit and measure != measure_of(right.unit, self._text):
            return None
        rates = one.kind == "pace" or (one.phrase.per and other.phrase.per)
        match one.kind, other.kind:
            case "one", "share" if right.style == "number":
                return _Told("share", why=reasons.PORTIONS_ADD) if adds else None
            case "one", "share":
                return _Told("share", why=reasons.CHANGES["+"] if adds else reasons.SHARES_LEFT)
            case "measure", "one" if adds and is_counted(unit):
                return _Told("measure", unit, reasons.PARTS)
            case "share", "share":
                return _Told("share", why=reasons.SHARES_ADD if adds else reasons.SHARES_GAP)
            case "measure" | "gap", "gap":
                own, base = other.sides
                side = (base if own in left.name.subject else own).partition("每")[0]
                name = Name(measure, side + f"每{one.per}" * bool(one.phrase.per))
                return _Told("measure", unit, reasons.MORE if adds else reasons.LESS, name, one.per)
            case _ if rates and one.per == other.per:
                why = reasons.of_rates(sign, topic_of(unit, one.per, self._text))
                return _Told(one.kind, unit, why, per=one.per)
            case "measure", "measure" if adds:
                return _Told("measure", unit, reasons.PARTS)
            case "measure", "measure" if unit == "份":
                return _Told("measure", unit, reasons.PORTIONS_GAP)
            case "measure", "measure" if _COMPARES.search(self._asked):
                return _Told("measure", unit, reasons.GAP, Name(measure, verb="相差"))
            case "measure", "measure":
                why = reasons.turned(reasons.PARTS, 1)
                return _Told(
                    "measure", unit, why, Name(measure, f"除去{numeral(right)}{right.unit}后")
                )
        return None

    def _multiplied(self, _: str, left: Value, right: Value) -> _Told | None:
        one, other, unit, per = self._told[left], self._told[right], left.unit, right.unit
        measure, topic = measure_of(unit, self._text), topic_of(unit, per, self._text)
        count, small = numeral(right) + per, (right.number or 0) < _SMALL and not is_counted(unit)
        counts = one.per and is_counted(one.per) and is_counted(per)  # 每班 and 3个 (classes)
        priced = topic == "price" and measure_of(per, "") != measure
        match one.kind, other.kind:
            case "measure" | "gap", "share" | "number" if other.kind == "share" or small:
                times = right.style == "number"
                name = Name(f"{numeral(left)}{unit}的{count}" + "倍" * times)
                why = reasons.TIMES if times else reasons.SHARE
                return _Told("measure", unit, why, name, one.per)
            case "measure", "measure" | "gap" if priced or per == one.per or counts:
                thing = other.phrase.thing * (count + other.phrase.thing in self._text)
                owner = count + thing if thing or per != "个" else ""
                verb = one.phrase.verb * is_time(per)
                name = Name(measure if verb else "总价" if priced else f"总{measure}", owner, verb)
                return _Told("measure", unit, reasons.PRODUCTS[topic], name)
            case "pace", "measure" if is_time(per):
                return _Told("share", "", reasons.PRODUCTS[topic], Name("分率", count, "完成"))
        return None

    def _divided(self, _: str, left: Value, right: Value) -> _Told | None:
        one, other, unit = self._told[left], self._told[right], left.unit
        per = other.per if unit == right.unit else right.unit
        topic = topic_of(unit, per, self._text)
        by_amount, by_rate = (reasons.turned(reasons.PRODUCTS[topic], place) for place in (0, 1))
        match one.kind, other.kind:
            case "measure" | "gap", "share":
                why = reasons.TIMES if right.style == "number" else reasons.SHARE
                return _Told("measure", unit, reasons.turned(why, 0), per=one.per)
            case "measure" | "gap", "measure" if unit == right.unit:
                if (left.number or 0) < (right.number or 0) and not per:
                    return _Told("share", why=reasons.turned(reasons.SHARE, 1))
                name = Name(measure_of(per or "份", self._text))
                return _Told("measure" if per else "number", per, by_rate, name)
            case "measure" | "gap", "measure" if not unit_of("÷", unit, per):
                name = Name(measure_of(unit, self._text), f"平均每{per}")
                name = Name("速度") if topic == "journey" else name
                return _Told("measure", unit, by_amount, name, per)
            case "one", "measure" if is_time(per):
                name = Name(by_amount.rpartition("＝")[2], other.phrase.subject)
                return _Told("pace", "", by_amount, name, per)
            case "one" | "share", "pace":
                return _Told("measure", per, by_rate)
        return None


def _plainly(sign: str, left: Value, right: Value) -> _Told:
    """A small constant keeps the unit, unless it multiplies a count: 5 sheep × 4 are no sheep."""
    bare = [value for value in (left, right) if not value.unit]
    keeps = sign in "+−" or all((value.number or 0) < _SMALL for value in bare)
    unit = unit_of(sign, left.unit, right.unit) if keeps else None
    name = described(sign, *(v.but(name=Name(numeral(v) + v.unit)) for v in (left, right)))
    return _Told("measure" if unit else "number", unit or "", reasons.OPERATIONS[sign], name)
