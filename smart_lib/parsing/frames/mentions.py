"""A passage's numbers and last question as frames take them: in the units that the text wrote."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from smart_lib.parsing.frames.frame import PI, Frame
from smart_lib.parsing.frames.parties import Party, parties_to
from smart_lib.parsing.frames.patterns import ASK, GIVEN, NUM, PARTIES, View
from smart_lib.situation.graph import Span
from smart_lib.text.numerals import NUMBER, value_of
from smart_lib.text.passage import Form, Passage, Quantity, Question, Unit
from smart_lib.text.units import BARE, PERIODS, UNITS, family, unit_at

GEOMETRIC = ("length", "area", "volume")
_PI = re.compile("(?:π|圆周率|兀)的?值?[取=≈按约为是用]+$")  # π取3, π≈3.14
# Numerals that only describe a shape: "all round", "its three sides", "the four corners",
# and the 0.01 of "to the nearest 0.01".
_DESCRIBING = re.compile(
    "(?<![转滚动跑走绕了干])[4四]周|[4四](?:面墙|壁)|(?<=∠)[1-3]|[4四]个(?:面的|角|顶[点角])"
    "|[3三]个内?角|[2两]个[锐底]角"
    "|(?<=精确到).|[3三4四]条?边|[2两]条(?:直角|邻)?边"
)
_HOW = re.compile("多(?=[长大高深远重宽厚])")  # how long, how big, ...
_ONE_THING = re.compile("[^,.;?0-9]{1,3}一")  # 每5平方米种一棵: one tree to every 5 m²
_PER_AREA = re.compile("每1?(?=(?:平方|公顷)[^,.;?0-9]*$)")  # 每平方米每天: a day's, for each m²
_ORDERS = ("求", "计算", "算一算", "算出", "问")  # "find": what it asks for comes after it


@dataclass(frozen=True, slots=True)
class Mention:
    """A number, or the question, which has no value."""

    value: Fraction | None
    form: Form
    span: Span
    unit: Unit | None = None
    per: Unit | None = None  # `BARE` for a rate per something unnamed
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Problem:
    """All that frames need of a passage."""

    passage: Passage
    mentions: tuple[Mention, ...]  # in the order of the text
    pi: Fraction
    parties: tuple[Party, ...] = ()  # those who share in a ratio

    def view(self, target: Mention | None = None) -> View:
        """The text with `target` marked, or else the question. What may be mere wording stays."""
        text = self.passage.text
        marks = {m.span: NUM for m in self.mentions if not m.optional or text[m.span[0]].isdigit()}
        target = target or next(m for m in self.mentions if m.value is None)
        marks[target.span] = ASK if target.value is None else GIVEN
        for party, mark in zip(self.parties, PARTIES.values(), strict=False):
            marks |= dict.fromkeys(party.spans, mark)
        return View.of(text, marks)

    def as_told(self, frames: Sequence[Frame]) -> "Problem":
        """The problem without what these frames take for wording, and with their parties."""
        text, mentions = self.passage.text, self.mentions
        if patterns := [frame.wording for frame in frames if frame.wording]:
            found = (match for each in patterns for match in View.of(text, {}).find(each))
            words = set[int]().union(*(match.covered for match in found))
            mentions = tuple(m for m in mentions if not words.issuperset(_numeral(text, m)))
        if not any(frame.parties for frame in frames):
            return replace(self, mentions=mentions)
        terms = {term.span: term for mention in mentions for term in _terms(text, mention)}
        ratios = [mention.span for mention in mentions if mention.form == "ratio"]
        parties = parties_to(text, ratios, [*terms])
        return replace(self, mentions=tuple(terms.values()), parties=parties)

    def clause(self, mention: Mention) -> Span:
        """The clause in which `mention` stands."""
        return _clause(self.passage, mention.span[0])


def problem_of(passage: Passage) -> Problem:
    """Gather the mentions of a passage that has a question."""
    pi, mentions = PI.value, [_asked(passage, passage.questions[-1])]
    for quantity in passage.quantities:
        if _PI.search(passage.text, 0, quantity.span[0]):
            pi = quantity.value
        elif not _DESCRIBING.match(passage.text, quantity.span[0]) and not _echo(passage, quantity):
            mentions.append(_stated(passage, quantity))
    mentions.sort(key=lambda mention: mention.span)
    return Problem(passage, _with_unit_rates(passage, _without_idle_periods(mentions)), pi)


def _echo(passage: Passage, quantity: Quantity) -> bool:
    """4个4个地数 (counting in fours) has one number."""
    words = passage.text[slice(*quantity.span)]
    return quantity.unit is not None and passage.text.endswith(words, 0, quantity.span[0])


def _numeral(text: str, mention: Mention) -> range:
    numeral = NUMBER.match(text, mention.span[0]) if mention.value is not None else None
    return range(*numeral.span()) if numeral else range(len(text) + 1)


def _terms(text: str, mention: Mention) -> list[Mention]:
    """The terms of 3:4 are two numbers."""
    if mention.form != "ratio" or mention.value is None:
        return [mention]
    terms = NUMBER.finditer(text, *mention.span)
    return [Mention(value_of(term[0]), "ratio", term.span()) for term in terms]


def _without_idle_periods(mentions: list[Mention]) -> list[Mention]:
    """每天跑3圈 (three laps every day) is no rate, unless a number of days matters."""
    periods = {m.per for m in mentions if m.per and m.per.dimension in PERIODS}
    if len(periods) != 1:
        return mentions
    (period,) = periods
    units = [m.unit for m in mentions if m.unit and not m.optional]
    turning = any(unit.name in ("圈", "周") for unit in units)
    counted = any(unit.dimension == period.dimension and unit.name != "周" for unit in units)
    if counted or not (turning or period.name in ("天", "月")):
        return mentions
    return [replace(m, per=None) if m.per == period else m for m in mentions]


def _clause(passage: Passage, place: int) -> Span:
    return next((c for c in reversed(passage.clauses) if c[0] <= place), (place, place))


def _asked(passage: Passage, question: Question) -> Mention:
    (start, end), unit = question.span, question.unit
    words = passage.text[start:end]
    if words in _ORDERS:
        start, stop = _clause(passage, start)
        bracket = passage.text.find("(", end, stop)
        start = end = stop if bracket < 0 else bracket
    elif words == "?" and (how := _HOW.search(passage.text, _clause(passage, start)[0])):
        start, end = how.span()
    elif len(words) == 2 and _HOW.match(words):
        end -= 1  # 多高 (how high) reads like 5米高 (5 m high)
    elif words.endswith("钱") and unit and unit.size > 1:
        unit = UNITS["元"]  # 多少钱 (how much money) is in yuan, though the sums be in 万元
    per = (question.per or BARE) if question.each else None
    return Mention(None, question.form, (start, end), unit, per)


def _stated(passage: Passage, quantity: Quantity) -> Mention:
    """Undo the reader's conversion, so that a change of unit can be a step of its own."""
    text, (start, end) = passage.text, quantity.span
    value, unit, per = quantity.value, quantity.unit, quantity.per if quantity.each else None
    if unit and (numeral := NUMBER.match(text, start)):
        written = _unit_like(unit, text, numeral.end())
        value, unit = value * unit.size / written.size, written
    if per:
        cue = max(text.rfind(mark, 0, end) for mark in "每/")
        written = _unit_like(per, text, cue + 1 + text.startswith(("一", "1"), cue + 1))
        value, per = value * written.size / per.size, written
    if per and per.dimension in PERIODS and (twice := _PER_AREA.search(text, 0, start)):
        per = unit_at(text, twice.end())[0]
    if unit and unit.dimension == "area" and text.endswith("每", 0, start):
        one = _ONE_THING.match(text, end)
        per = unit_at(text, one.end())[0] if one else per
    measured = unit is not None and unit.dimension in GEOMETRIC
    optional = quantity.optional and not measured
    return Mention(
        value, quantity.form, (start, end), unit, per or (BARE if quantity.each else None), optional
    )


def _unit_like(unit: Unit, text: str, place: int) -> Unit:
    written, _ = unit_at(text, place)
    return written if written and family(written) == family(unit) else unit


def _with_unit_rates(passage: Passage, mentions: list[Mention]) -> tuple[Mention, ...]:
    """1立方米沙重1.5吨 (1 m³ of sand weighs 1.5 t) is one rate, not two numbers."""
    joined: list[Mention] = []
    for mention in mentions:
        one = joined[-1] if joined else mention
        if (
            one.value == 1
            and one.unit
            and mention.unit
            and one.unit.dimension in ("area", "volume", "mass")
            and mention.unit.dimension not in (one.unit.dimension, "length")
            and (one.per or BARE) == (mention.per or BARE) == BARE
            and _clause(passage, one.span[0]) == _clause(passage, mention.span[0])
            and not passage.text.endswith(("是", "为", "积"), 0, one.span[0])
        ):
            joined[-1] = replace(mention, per=one.unit)
        else:
            joined.append(mention)
    return tuple(joined)
