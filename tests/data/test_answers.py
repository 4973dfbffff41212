from contextlib import suppress
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smart_lib.data.answers import read_answer

FORMS = {
    F(58): [
        *(
            "答案：58",
            "答：一共要付58元。",
            "58cm",
            "58 cm²",
            "58km/h",
            "58（米）",
            "**58**",
            "$58$",
            "58.",
        ),
        *(
            "**答案**：58",
            "答案是 **58** 元",
            r"\boxed{58}",
            r"$\boxed{58\text{ cm}^2}$",
            "约58人",
            "58°",
        ),
        *(
            "60-2=58（页）",
            "先算3×4=12。\n答：还剩58页。",
            "The answer is 58.",
            "#### 58",
            "答：第二天看了58页",
        ),
    ],
    F("44.4"): ["¥44.40", "￥44.4", "44.4元。", "答：４４．４元"],
    F(3, 4): [
        r"\frac{3}{4}",
        r"\dfrac34",
        r"\boxed{\dfrac{3}{4}}",
        r"75\%",
        "答：长3/4米。",
        "3:4",
        "3∶4",
    ],
    F(7, 2): [r"3\frac{1}{2}", r"\(3\tfrac{1}{2}\) 米", "答：3又1/2米"],
    F(30_000): ["3万元", "3万", "答：共3万人。", "30,000元", r"30{,}000", "30千"],
    F(8): ["2**3", "8千米", "8折"],
    F(-5): ["零下5度", "-5℃", "答：是-5。"],
    F(-1, 2): [r"-\frac{1}{2}"],
    F(1030): ["17:10", "下午5:10", "答：17时10分到。", "17：10", "17:10:00"],
    F(1, 50_000): ["1:50000", "答：比例尺是1:50000。"],
    F(1): ["够", "答：能。"],
    F(0): ["不够", "否"],
}


@pytest.mark.parametrize(("value", "text"), [(v, t) for v, texts in FORMS.items() for t in texts])
def test_answer_forms(value, text):
    assert read_answer(text).value == value


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *[(text, "date") for text in ("2026-03-04 00:00:00", "3月4日", "4-Mar", "2026/3/4")],
        *[(text, "several") for text in ("12或13", "3元5角", "12,13", "答：买4盒要60元。", "6余2")],
        *[
            (text, "exact")
            for text in ("80多元", "3米半", "不是48", "小于50元", "2π", "3²", "3万五", "5k")
        ],
        ("1:2:3", "three terms"),
        ("不知道", "no number"),
    ],
)
def test_what_is_not_one_number_is_refused(text, why):
    with pytest.raises(ValueError, match=why):
        read_answer(text)


@pytest.mark.parametrize(
    ("text", "question", "value"),
    [
        ("答：买4盒要60元。", "每盒15元，买4盒要多少元？", 60),
        ("3万元", "一共多少万元？", 3),
        ("3万元", "一共多少元？", 30_000),
        ("4:15", "甲与乙的比是多少？", F(4, 15)),
        ("4:15", "几时到家？", 255),
    ],
)
def test_the_question_settles_what_is_open(text, question, value):
    assert read_answer(text, question).value == value


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from([*"019./:%-= 答：元万时分{}*$", r"\frac", r"\boxed"]), max_size=14))
def test_any_text_gives_an_exact_number_or_a_value_error(parts):
    with suppress(ValueError):
        assert isinstance(read_answer("".join(parts)).value, F)
