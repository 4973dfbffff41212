"""A problem once it has been read: its clauses, its numbers and its question.

Spans here count characters of `Passage.text`, the normalised text. `Passage.locate` turns
them into spans of the text as it was typed.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Literal

from smart_lib.situation.graph import Span

Form = Literal[
    "number",  # 24, 3.5, 一百零八, 2又1/3; also a fraction that has a unit: 1/3米
    "fraction",  # a share with no unit: 5/8, 五分之二, 一半
    "percent",  # 25%, 百分之十五, 二成五
    "discount",  # 八折, 打0.8: the share that is paid
    "multiple",  # 3倍
    "ratio",  # 3:4, whose value is 3/4
]


@dataclass(frozen=True, slots=True)
class Unit:
    """A unit or a measure word. Units of one `dimension` convert through their `size`."""

    name: str
    dimension: str  # "length", "time", "money", ..., or "count" for a measure word
    size: Fraction = Fraction(1)


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number in the text, converted to the units that the whole problem uses."""

    value: Fraction
    form: Form
    span: Span  # the numeral with its unit: 71千米
    unit: Unit | None = None
    per: Unit | None = None  # the 小时 of 每小时71千米 or 71千米/时 (71 km an hour)
    each: bool = False  # marked as a rate by 每 (each) or a slash, whether or not `per` is known
    optional: bool = False  # as likely wording as data: the 两 of 两车 (both cars)
    converted: bool = False  # `value` is not what the text wrote, but the same in `unit`


@dataclass(frozen=True, slots=True)
class Question:
    """The word or blank that stands for the goal, with the form of answer that it wants."""

    form: Form  # 多少 is a number, 几分之几 a fraction, 几折 a discount, 几倍 a multiple, ...
    span: Span  # the question word with its unit: 多少千米; for 求它的速度, the 求
    unit: Unit | None = None
    per: Unit | None = None
    each: bool = False
    optional: ClassVar[bool] = False  # unlike a quantity, it is never mere wording


@dataclass(frozen=True, slots=True)
class Passage:
    """The text of one problem, normalised, with the way back to the original."""

    original: str
    text: str
    offsets: tuple[int, ...]  # for each character of `text`, its place in `original`
    clauses: tuple[Span, ...]  # without their closing punctuation
    quantities: tuple[Quantity, ...]  # in the order of the text
    questions: tuple[Question, ...]  # likewise; usually one

    def locate(self, span: Span) -> Span:
        """The characters of the original that a non-empty span of `text` came from."""
        return self.offsets[span[0]], self.offsets[span[1] - 1] + 1
