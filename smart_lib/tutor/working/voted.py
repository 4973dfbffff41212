"""Names, units and reasons for the voter's steps, which come with no story.

Each step is told from what its two numbers are: a measure, a rate, a share, and so on. Where
they make no relation that a textbook knows, the line says only what its operation is.
"""

import re
from typing import Literal, NamedTuple

from smart_lib.situation.graph import Given, Goal, Term
from smart_lib.situation.laws import PRECEDENCE
from smart_lib.tutor import reasons
from smart_lib.tutor.values import Name, Value, numeral, operate
from smart_lib.tutor.working.facts import Facts
from smart_lib.tutor.working.joining import described, together
from smart_lib.tutor.working.phrases import Phrase
from smart_lib.tutor.working.topics import is_time, measure_of, topic_of, unit_of

# A gap is the 5 of "5 more than", and a pace is the share of a job that a unit of time does.
Kind = Literal["measure", "rate", "gap", "share", "pace", "one", "number"]


class _Told(NamedTuple):
    """What is said of one number. With no name, it is called after its reason."""

    kind: Kind
    unit: str = ""
    why: str = ""
    name: Name | None = None
    per: str = ""
    phrase: Phrase = Phrase()


def retold(answer: Value, goal: Goal, facts: Facts) -> Value:
    """The same calculation, with nothing said of it that its numbers do not bear out."""
    teller = _Teller(facts)
    value = teller.tell(answer)
    if goal.style != "number" and value.operator == "÷":
        value = value.but(why=reasons.turned(reasons.SHARE, 1))
    unit = goal.unit or value.unit * (goal.style == "number" and value.unit in facts.story.text)
    return value.but(name=facts.names.asked(goal, value.name), unit=unit)


class _Teller:
    def __init__(self, facts: Facts) -> None:
        self._facts, self._text = facts, facts.story.text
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
        step = self._added if sign in "+−" else self._scaled
        told = step(sign, left, right) or (step(sign, right, left) if sign in "+×" else None)
        told = told or _plainly(sign, left, right)
        fractional = told.kind == "pace" or (told.kind == "share" and left.unit == "份")
        style = {"style": "fraction"} if fractional else {}
        return self._keep(value, operate(sign, left, right, unit=told.unit, **style), told)

    def _keep(self, old: Value, new: Value, told: _Told) -> Value:
        name = told.name or Name(told.why.rpartition("＝")[2] or numeral(new))
        new = self._values[old] = new.but(name=name, unit=told.unit, why=told.why or new.why)
        self._told[new] = told
        return new

    def _given(self, node: str, given: Given, value: Value) -> _Told:
        if not given.unit:
            return self._bare(value)
        story, phrase = self._facts.story, self._facts.names.phrases[node]
        place, (unit, _, per) = story.place(given.span)[0], given.unit.partition("/")
        compared = re.search("比(?![赛例])", story.text[story.clause(place)[0] : place])
        name = Name(measure_of(unit, self._text), phrase.subject, phrase.verb)
        kind: Kind = "gap" if compared else "rate" if per and phrase.per else "measure"
        return _Told(kind, unit, name=name, per=per, phrase=phrase)

    def _bare(self, value: Value) -> _Told:
        forms = {quantity.form for quantity in self._facts.story.numbers(value.span)}
        if "ratio" in forms and (value.number or 0) % 1 == 0:
            return _Told("measure", "份", name=Name("份数"))
        share = "multiple" in forms or value.style in ("fraction", "percent")
        return _Told("share" if share else "one" if value.number == 1 else "number")

    def _added(self, sign: str, left: Value, right: Value) -> _Told | None:
        one, other, adds = self._told[left], self._told[right], sign == "+"
        unit, measure = left.unit, measure_of(left.unit, self._text)
        if measure != measure_of(right.unit, self._text):
            return None
        match one.kind, other.kind:
            case "one", "share":
                return _Told("share", why=reasons.CHANGES["+"] if adds else reasons.SHARES_LEFT)
            case "share", "share":
                return _Told("share", why=reasons.SHARES_ADD if adds else reasons.SHARES_GAP)
            case ("rate", "rate") | ("pace", "pace") if one.per == other.per:
                why = reasons.of_rates(sign, topic_of(unit, one.per, self._text))
                return _Told(one.kind, unit, why, per=one.per)
            case "measure" | "rate" | "gap", "gap":
                why, each = reasons.MORE if adds else reasons.LESS, one.per and f"每{one.per}"
                name = Name(measure, other.phrase.subject + each) if other.phrase.subject else None
                return _Told(one.kind, unit, why, name, one.per)
            case "measure", "measure" | "rate" if adds:
                names = (Name(measure, each.name.subject, each.name.verb) for each in (left, right))
                return _Told("measure", unit, reasons.PARTS, together([*names]))
            case "measure", "measure" if re.search("剩|余下|其余|还[要需有]|找回", self._text):
                why = reasons.turned(reasons.PARTS, 1)
                return _Told("measure", unit, why, Name(measure, verb="其余"))
            case "measure", "measure":
                return _Told("measure", unit, reasons.GAP, Name(measure, verb="相差"))
        return None

    def _scaled(self, sign: str, left: Value, right: Value) -> _Told | None:
        one, other, count = self._told[left], self._told[right], numeral(right) + right.unit
        unit = left.unit
        per = other.per if sign == "÷" and other.per and unit == right.unit else right.unit
        measure, topic = measure_of(unit, self._text), topic_of(unit, per, self._text)
        product = reasons.PRODUCTS[topic]
        match sign, one.kind, other.kind:
            case _, "measure" | "rate" | "gap", "share":
                times = right.style == "number"
                why = reasons.TIMES if times else reasons.SHARE
                name = Name(f"{numeral(left)}{unit}的{count}" + "倍" * times)
                told = _Told("rate" if one.per else "measure", unit, why, name, one.per)
                return told if sign == "×" else told._replace(why=reasons.turned(why, 0), name=None)
            case "×", "rate" | "measure", "measure" | "gap" if one.per and per in (one.per, "个"):
                verb, thing = (
                    one.phrase.verb * is_time(per),
                    other.phrase.thing * (not is_time(per)),
                )
                name = Name(measure if verb else "总价" if topic == "price" else f"总{measure}")
                owner = (count + thing) * (per != "个" or bool(thing))
                return _Told("measure", unit, product, name._replace(subject=owner, verb=verb))
            case "÷", "measure" | "gap", "rate" | "measure" if other.per and unit == right.unit:
                name = Name(measure_of(per, self._text))
                return _Told("measure", per, reasons.turned(product, 1), name)
            case "÷", "measure" | "gap", "measure" if unit == right.unit:
                more = (left.number or 0) > (right.number or 0)
                return _Told(
                    "share", why=reasons.turned(reasons.TIMES if more else reasons.SHARE, 1)
                )
            case "÷", "measure" | "gap", "measure" if not unit_of("÷", unit, per):
                name = Name("速度") if topic == "journey" else Name(measure, f"每{per}")
                return _Told("rate", unit, reasons.turned(product, 0), name, per)
            case "÷", "one", "measure" if is_time(per):
                name = Name(product.partition("×")[0], other.phrase.subject)
                return _Told("pace", "", reasons.turned(product, 0), name, per)
            case "÷", "one" | "share", "pace":
                return _Told("measure", per, reasons.turned(product, 1))
        return None


def _plainly(sign: str, left: Value, right: Value) -> _Told:
    """A constant may count something else, such as legs, so it keeps only a length's unit."""
    lengths = measure_of(left.unit or right.unit, "") in ("长度", "面积", "体积")
    keeps = all(each.unit or (lengths and (each.number or 0) < 10) for each in (left, right))
    unit = unit_of(sign, left.unit, right.unit) if keeps else None
    name = described(sign, *(value.but(name=Name(numeral(value))) for value in (left, right)))
    return _Told("measure" if unit else "number", unit or "", reasons.OPERATIONS[sign], name)
