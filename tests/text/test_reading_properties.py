"""Seeded properties of the reader, its limits, and a bounded fuzz."""

import re
from fractions import Fraction

import cn2an
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from smart_lib.text import limits
from smart_lib.text.doubts import Uncertain
from smart_lib.text.quantities import without_names
from smart_lib.text.reader import OverLimit, Unreadable, read
from smart_lib.text.units import UNITS
from smart_lib.text.wording import hide

seeded = settings(derandomize=True, deadline=None, max_examples=80)
FULL_WIDTH = str.maketrans("0123456789.%/", "０１２３４５６７８９．％／")
small = st.integers(1, 999)


def only_value(text):
    (quantity,) = read(text).quantities
    return quantity.value


@seeded
@given(st.integers(2, 10**11))
@example(120_000_000)
def test_every_spelling_of_a_whole_number(n):
    in_words = cn2an.an2cn(n), cn2an.an2cn(n, "up")
    for spelling in (str(n), f"{n:,}", str(n).translate(FULL_WIDTH), *in_words):
        assert only_value(f"花了{spelling}元，是多少元？") == n


@seeded
@given(st.integers(0, 9999), small)
def test_decimals_are_exact(whole, part):
    decimal = f"{whole}.{part:03}"
    for spelling in (decimal, decimal.translate(FULL_WIDTH), cn2an.an2cn(decimal)):
        assert only_value(f"重{spelling}吨") == Fraction(decimal)


@seeded
@given(small, small, small)
def test_every_spelling_of_a_fraction(whole, a, b):
    words = f"{cn2an.an2cn(b)}分之{cn2an.an2cn(a)}"
    for spelling in (f"{a}/{b}", f"({a}/{b})", f"(({a})/({b}))", words):
        assert only_value(f"用去{spelling}") == Fraction(a, b)
        assert only_value(f"长{whole}又{spelling}米") == whole + Fraction(a, b)


@seeded
@given(small, st.sampled_from(sorted(UNITS)), st.data())
def test_conversion_keeps_the_amount(n, written, data):
    unit = UNITS[written]
    alike = [w for w, u in UNITS.items() if u.dimension == unit.dimension != "count"] or [written]
    passage = read(f"共{n}.5{written}，是多少{data.draw(st.sampled_from(alike))}？")
    (quantity,), (question,) = passage.quantities, passage.questions
    assert quantity.unit == question.unit
    assert quantity.value * quantity.unit.size == (n + Fraction(1, 2)) * unit.size


# What may come between two digits, unseen or by a slip, and the ways of wrapping a number.
UNSEEN = ["", "\u200b", "\u200d", "\u2060", "\ufeff", "\u00ad", "\ufe0f", "&#8203;", "<b></b>"]
SLIPS = [*" \n\t\u00a0\u3000，。、?'\\\\lIOo\ufffd\ue000", "..", ", "]
WRAPPINGS = ["{}", " {} ", "${}$", r"\({}\)", r"$\text{{{}}}$", "**{}**", "<i>{}</i>", "`{}`"]
FONTS = ["0123456789", "０１２３４５６７８９", "𝟎𝟏𝟐𝟑𝟒𝟓𝟔𝟕𝟖𝟗", "٠١٢٣٤٥٦٧٨٩"]


@settings(seeded, max_examples=400)
@given(
    st.integers(10, 10**6),
    st.sampled_from(UNSEEN + SLIPS),
    st.sampled_from(WRAPPINGS),
    st.sampled_from(FONTS),
    st.data(),
)
def test_no_digit_is_changed_in_silence(n, mark, wrapping, font, data):
    digits = str(n).translate(str.maketrans(FONTS[0], font))
    at = data.draw(st.integers(1, len(digits) - 1))
    text = f"每盒{wrapping.format(digits[:at] + mark + digits[at:])}元，要多少元？"
    try:
        assert only_value(text) == n
    except Uncertain:
        assert mark in SLIPS


@seeded
@given(small, small, st.sampled_from(["⁄", "/"]))
def test_raised_digits_never_join_the_number_before_them(whole, part, slash):
    raised = str(part).translate(str.maketrans(FONTS[0], "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    assert only_value(f"长{whole}{raised}{slash}₇米") == whole + Fraction(part, 7)
    assert only_value(f"长{whole}²米") == whole**2


PIECES = [
    *"0123456789零一二两三五八十百千万亿点半又成折倍比分之每个的第时元角块米天周年月班几求是",
    *"()/:.,，。?？%=_ ¥½²①㎞輛\n\u200b",
    *["分之", "百分之", "多少", "小时", "上午", "出发", "((1)/(2))", "km", "0.8", ":30", "000"],
    *[
        "-",
        "零下",
        "多",
        "不到",
        "^",
        "$",
        r"\frac{1}{2}",
        "°",
        "一本",
        "毛",
        "斤",
        "楼",
        "日",
        "叁",
        "e",
    ],
]


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=30))
def test_any_text_is_read_or_refused(text):
    try:
        passage = read(text)
    except (Unreadable, OverLimit) as refusal:
        assert "\n" not in str(refusal)
        return
    assert len(passage.offsets) == len(passage.text)
    assert list(passage.offsets) == sorted(passage.offsets)
    spans = [m.span for m in passage.quantities + passage.questions] + list(passage.clauses)
    for start, end in spans:
        assert 0 <= start < end <= len(passage.text)
        assert text[slice(*passage.locate((start, end)))]


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=15).map("".join))
def test_no_digit_is_dropped_in_silence(words):
    """Each typed digit is in a quantity, or else in a question, a clock time or a listed name."""
    try:
        passage = read(text := f"有{words}")
    except (Unreadable, OverLimit):
        return
    assert figures_in(passage.text) == figures_in(text)
    named = without_names(hide(passage.text, [q.span for q in passage.questions]))
    assert not re.search("[0-9]", hide(named, [q.span for q in passage.quantities]))


def figures_in(text):
    spellings = {"½": "12", "²": "2", "零": "0", "平": "2", "立": "3"}  # 米² becomes 平方米
    return re.sub("[^0-9]", "", text.translate(str.maketrans(spellings)))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("有" * 10_000_000, "characters"),
        ("有" + "9" * 5000 + "个", "characters"),
        ("有" + "9" * (limits.MAX_DIGITS + 1) + "个", "digits"),
        ("有" + "九千" * limits.MAX_DIGITS, "digits"),
        ("有" + "3个," * (limits.MAX_NUMBERS + 1), "numbers"),
        ("有" + "(" * 400 + ")" * 400, "brackets"),
    ],
    ids=lambda value: value[:10],
)
def test_limits(text, reason):
    with pytest.raises(OverLimit, match=reason):
        read(text)


def test_text_at_the_limits_is_read():
    text = "有" + "9" * limits.MAX_DIGITS + "个," + "3个," * (limits.MAX_NUMBERS - 1)
    assert len(read(text.ljust(limits.MAX_CHARACTERS, "啊")).quantities) == limits.MAX_NUMBERS


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "empty"),
        ("Tom has 3 apples.", "not in Chinese"),
        ("りんごが3個あります。", "not in Chinese"),
        ("用去3/0，剩多少？", "zero"),
    ],
)
def test_unreadable_text(text, reason):
    with pytest.raises(Unreadable, match=reason):
        read(text)
