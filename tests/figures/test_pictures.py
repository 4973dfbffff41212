"""Bar models and sketches: what they show, and when they are withheld."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from smart_lib.figures.pictures import picture
from smart_lib.figures.pictures.bars import bar_model
from smart_lib.figures.pictures.sketches import DRAWERS
from smart_lib.parsing.frames import FRAMES, propose
from smart_lib.text.reader import read
from tests.tutor.graphs import BOOK, MEETING, MONEY, WIRE, Builder

SPEEDS = (
    Builder("两地相距360千米，甲车每小时行50千米，乙车每小时比甲车慢10千米，相向而行，几小时相遇？")
    .node("w", "两地相距360千米", total=("360千米", 360, "千米"))
    .node("e1", "甲车每小时行50千米", rate=("50千米", 50, "千米/小时"))
    .node("e2", "乙车每小时比甲车慢10千米")
    .relate("e2.rate", "e1.rate", offset=-10, words="乙车每小时比甲车慢10千米")
    .relate("w.rate", "e1+e2.rate")
    .ask("w.amount", "几小时", "小时")
)
WITHHELD = {
    "a change is no comparison": Builder("车上有40人，到站下去15人，现在有多少人？")
    .node("e1", "车上有40人", total=("40人", 40, "人"))
    .node("e2", "现在有多少人")
    .relate("e2.total", "e1.total", offset=-15, words="到站下去15人")
    .ask("e2.total", "多少人", "人"),
    "a part too thin to see": Builder("仓库有9000袋米，运走2袋，还剩多少袋？")
    .node("w", "仓库有9000袋米", total=("9000袋", 9000, "袋"))
    .node("e1", "运走2袋", total=("2袋", 2, "袋"))
    .ask("w-e1.total", "多少袋", "袋"),
    "the voter's steps": replace(BOOK, source="voter"),
    "no solution": replace(BOOK, relations=()),
}


def words_on(graph):
    return re.findall("<text[^>]*>(.*?)</text>", picture(graph))


def framed(text):
    (proposal,) = propose(read(text))
    return proposal.graph


def test_parts_are_to_scale_and_cut_into_their_groups():
    (bar,) = bar_model(WIRE).bars
    assert [(piece.start, piece.end) for piece in bar.pieces] == [(0, 60), (60, 180)]
    assert bar.cuts == [90, 120, 150]


def test_a_fraction_cuts_its_whole_into_shares():
    assert bar_model(BOOK).bars[0].cuts == [30, 60, 90, 120]
    assert "全书的2/5" in words_on(BOOK)


def test_a_comparison_puts_its_base_first_and_dashes_the_shortfall():
    base, other = bar_model(MONEY).bars
    assert "小红" in base.name
    assert [(p.end, p.shade) for p in other.pieces] == [(120, "first"), (150, "dashed")]


@pytest.mark.parametrize("graph", [MEETING, SPEEDS])
def test_travellers_head_for_each_other(graph):
    (bar,) = bar_model(graph).bars
    assert [(piece.end, piece.heading) for piece in bar.pieces] == [(200, 1), (360, -1)]


@pytest.mark.parametrize("graph", [WIRE, BOOK, MONEY, MEETING, SPEEDS])
def test_a_bar_model_has_the_numbers_of_the_text_and_no_other(graph):
    words = " ".join(words_on(graph))
    assert set(re.findall(r"\d+", words)) == set(re.findall(r"\d+", graph.text))
    assert "？" in words


@pytest.mark.parametrize("graph", WITHHELD.values(), ids=WITHHELD)
def test_nothing_is_drawn_sooner_than_something_misleading(graph):
    assert picture(graph) == ""


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("一个长方形长8米，宽50分米，面积是多少平方米？", "长8米 宽50分米 面积？平方米"),
        ("一个长方形宽6米，长是宽的3倍，周长是多少米？", "宽6米 长是宽的3倍 周长？米"),
        (
            "一个圆锥的底面积是12平方米，高是2米，体积是多少立方米？",
            "高2米 底面积12平方米 体积？立方米",
        ),
        (
            "圆形花坛的半径是4米，在它周围修一条宽1米的小路，小路的面积是多少平方米？",
            "路宽1米 里面的半径4米 路的面积？平方米",
        ),
    ],
)
def test_a_sketch_carries_what_is_given_and_asked(text, labels):
    assert words_on(framed(text)) == labels.split()


def test_a_sketch_is_in_proportion():
    svg = picture(framed("一个长方形长8米，宽4米，面积是多少平方米？"))
    width, height = map(Fraction, re.search(r'd="M\S+ \S+L\S+ \S+L(\S+) (\S+)L', svg).groups())
    assert width == 2 * height


def test_a_shape_that_is_cut_or_recast_is_not_drawn_whole():
    text = "把棱长6分米的正方体钢坯锻造成长9分米、宽6分米的长方体，高是多少分米？"
    assert picture(framed(text)) == ""


def test_every_drawer_has_a_frame_and_no_example_of_a_frame_breaks_one():
    assert DRAWERS.keys() <= {frame.name for frame in FRAMES}
    for frame in (frame for frame in FRAMES if frame.name in DRAWERS):
        graph = framed(frame.example[0])
        numbers = set(re.findall(r"[\d.]+", " ".join(words_on(graph))))
        assert numbers <= {*re.findall(r"[\d.]+", graph.text), "2"}, frame.name
