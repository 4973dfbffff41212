"""Marking: the ways that pupils type, the routes that they take, and the faults that they make."""

import json
import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smart_lib.parsing.frames import propose
from smart_lib.result import Result
from smart_lib.situation.graph import spell
from smart_lib.situation.solving import solve_graph
from smart_lib.text.reader import read
from smart_lib.tutor.marking import mark
from tests.tutor.graphs import BOATS, BOOK, CUT, MEETING, MONEY, POLE, RIBBON, WIRE

LINES = (Path(__file__).parents[1] / "cases" / "working.jsonl").read_text("utf-8").splitlines()


@cache
def solved(graph):
    answer = solve_graph(graph).answer
    display = spell(answer, graph.goal.style)
    return Result(graph.text, "by hand", "solved", answer=answer, display=display, graph=graph)


def verdict(graph, working, key=None):
    found = mark(solved(graph), working, key)
    return found.verdict, found.line, found.kind


@pytest.mark.parametrize("case", [*map(json.loads, LINES)], ids=lambda case: case["kind"])
def test_cases(case):
    graph = next(graph for graph in (WIRE, MONEY, POLE, BOATS) if graph.text == case["text"])
    assert verdict(graph, case["working"])[:2] == (case["verdict"], case["line"])


@pytest.mark.parametrize(
    ("graph", "working"),
    [
        (WIRE, "１８０－６０＝１２０（米）\n１２０÷４＝３０（米）"),
        (WIRE, "180-60=120米 120/4=30米"),
        (WIRE, "180-60=120(m)，120÷4=30(m)。答：每段长30m。"),
        (WIRE, "180-60=120，120÷4=30"),
        (WIRE, "180-60=120,120÷4=30"),
        (WIRE, "剩下的：180—60=120（米）\r\n\r\n每段的长度=120÷4=30（米）"),
        (WIRE, "①180-60=120 ②120÷4=30"),
        (WIRE, "(1) 180-60=120\n(2) 120÷4=30"),
        (WIRE, "1. 180-60=120\n2. 120÷4=30"),
        (WIRE, "第1步：180-60=120\n第2步：120÷4=30"),
        (WIRE, "180-60=120÷4=30（米）"),
        (WIRE, "【180-60】÷4=120÷4=30"),
        (WIRE, "解：(180-60)÷4=\n120÷4=\n30"),
        (WIRE, "(180-60)÷4\n答：每段长三十米。"),
        (WIRE, "(180-60)x0.25=30"),
        (WIRE, "(180-60)*1/4=30"),
        (WIRE, "180减60等于120，120除以4等于30"),
        (WIRE, "120÷4=30（米）"),
        (WIRE, "180-60=120\\n120÷4=30"),
        (WIRE, "30"),
        (WIRE, "30米"),
        (WIRE, "答：剪成4段，每段长30米。"),
        (WIRE, "解答：\n180-60=120\n120÷4=30"),
        (WIRE, "答：(180-60)÷4=30（米）"),
        (WIRE, "180-60=120\n120÷4=30\n验算：30×4+60=180\n答：每段长30米。"),
        (WIRE, "180-60=120\n120÷4=30\n30×4+60=180"),
        (WIRE, "解：设每段长X米，180-4X=60，4X=180-60，X=120÷4，X=30"),
        (WIRE, "解：设剩下x米。\nx+60=180\nx+60-60=180-60\nx=120\n120÷4=30（米）"),
        (WIRE, "设每段长a米\n4a=180-60\na=30"),
        (WIRE, "x=(180-60)÷4=30"),
        (MONEY, "120÷(1-20%)=120÷80%=150（元）"),
        (MONEY, "120÷4/5=150"),
        (MONEY, "120÷4×5=150"),
        (MONEY, "120÷(100-20)×100=150"),
        (MONEY, "解：设小红有x元。\nx-20%x=120\n0.8x=120\nx=150"),
        (MONEY, "120:x=80:100\n80x=12000\nx=150"),
        (POLE, "3×100=300（厘米）\n300-80=220（厘米）"),
        (POLE, "300-80=220"),
        (POLE, "80厘米=0.8米\n3-0.8=2.2（米）\n2.2米=220厘米"),
        (POLE, "3-0.8=2.2（米）=220（厘米）"),
        (POLE, "3米-80厘米=220厘米"),
        (POLE, "3m=300cm 300cm-80cm=220cm"),
        (BOATS, "26÷6=4...2\n答：至少要5条船。"),
        (BOATS, "26÷6=4余2 4+1=5"),
        (BOATS, "26÷6=4（条）。。。2（人）\n4+1=5（条）"),
        (BOATS, "26÷6≈5（条）"),
        (BOATS, "26÷6=5（条）"),
        (BOATS, "26÷6≈4.33\n答：至少要5条船。"),
        (BOATS, "4×6=24\n26-24=2\n4+1=5"),
        (MEETING, "360÷（50＋40）＝4（小时）"),
        (MEETING, "t=s÷v=360÷90=4"),
        (MEETING, "解：设x小时后相遇。\n(50+40)x=360\n90x=360\nx=4\n答：4小时后相遇。"),
        (MEETING, "50x+40x=360\nx=4"),
        (BOOK, "150÷5×2=60\n150-60=90"),
        (BOOK, "150÷5×(5-2)=90"),
        (BOOK, "1-2/5=3/5\n150x3/5=90"),
        (BOOK, "150×(1-⅖)=90"),
        (BOOK, "150×(1-0.4)=90"),
        (CUT, "(80-60)÷80=0.25=25%"),
        (CUT, "1-60÷80=25%"),
        (CUT, "(80-60)÷80×100%=25%\n答：降低了百分之二十五。"),
        (RIBBON, "10÷3=10/3（米）"),
        (RIBBON, "10÷3=3又1/3（米）"),
        (RIBBON, "10÷3=3 1/3（米）"),
        (RIBBON, "10÷3≈3.33（米）\n答：每段约长3.33米。"),
    ],
)
def test_right_work_is_right(graph, working):
    assert verdict(graph, working) == ("right", None, None)


@pytest.mark.parametrize(
    ("graph", "working", "line", "kind"),
    [
        (WIRE, "(180-60)÷4\n=140÷4\n=35", 2, "slip"),
        (WIRE, "180-60=120\n120÷0=30", 2, "slip"),
        (WIRE, "180-60=120\n120÷4=31\n答：每段长30米。", 2, "slip"),
        (WIRE, "4x+60=180\n4x=240\nx=60", 2, "slip"),
        (WIRE, "180-50=130\n130÷4=32.5", 1, "miscopied number"),
        (WIRE, "180-60=120\n210÷4=52.5", 2, "miscopied number"),
        (WIRE, "180+60=240\n240÷4=60", 1, "wrong operation"),
        (WIRE, "180+60=240\n240÷4=50", 1, "wrong operation"),
        (WIRE, "解：设每段长x米。\n4x-60=180\nx=60", 2, "wrong operation"),
        (WIRE, "180-60=120\n答：每段长120米。", 2, "wrong operation"),
        (WIRE, "180-60=120\n120÷4=30\n30×4=120\n答：每段长120米。", 4, "miscopied number"),
        (WIRE, "180-60=120\n120÷4=30\n答：每段长30厘米。", 3, "wrong conversion"),
        (WIRE, "45", 1, "wrong answer"),
        (MONEY, "1-20%=80%\n120×80%=96", 2, "wrong base"),
        (MONEY, "120×20%=24\n120+24=144", 1, "wrong base"),
        (CUT, "80-60=20\n20÷60≈33.3%", 2, "wrong base"),
        (POLE, "3米=30厘米\n80-30=50", 1, "wrong conversion"),
        (POLE, "80-3=77（厘米）", 1, "wrong conversion"),
        (POLE, "3×1000=3000\n3000-80=2920", 1, "wrong conversion"),
        (BOATS, "26÷6=4……3\n4+1=5", 1, "slip"),
        (BOATS, "26÷6=4……2\n答：至少要4条船。", 2, "wrong rounding"),
        (BOATS, "26÷6≈4（条）", 1, "wrong rounding"),
        (MEETING, "50-40=10\n360÷10=36", 1, "wrong operation"),
    ],
)
def test_the_first_fault_is_found_and_named(graph, working, line, kind):
    assert verdict(graph, working) == ("wrong", line, kind)
    hint = mark(solved(graph), working).hint
    assert solved(graph).display not in re.findall("[0-9.%/]+", hint)


@pytest.mark.parametrize(
    ("graph", "working"),
    [
        (WIRE, ""),
        (WIRE, "不会"),
        (WIRE, "180÷4=45"),
        (WIRE, "180÷4=45\n60÷4=15"),
        (WIRE, "(180-60)÷4"),
        (WIRE, "4x+60=180\n4x=120"),
        (POLE, "3米=300厘米"),
        (POLE, "3-0.8=2.2（米）"),
        (BOATS, "26÷6=4……2"),
        (BOOK, "1-2/5=3/5"),
        (MEETING, "50+40=90"),
    ],
)
def test_a_sound_start_is_incomplete(graph, working):
    assert verdict(graph, working) == ("incomplete", None, None)


def test_steps_done_in_the_head_are_followed():
    circle = propose(read("一个圆的直径是10厘米，它的面积是多少平方厘米？"))[0].graph
    assert verdict(circle, "S=πr²=3.14×25=78.5") == ("right", None, None)


def test_the_hint_names_the_step_after_the_last_sound_one():
    assert "剩下的长度" in mark(solved(WIRE), "").hint
    assert "每段的长度" in mark(solved(WIRE), "180-60=120").hint


@pytest.mark.parametrize(
    "line", ["180-(60=120", "180--×=3", "x+y=180", "9^9^9=1", "1" * 30 + "+1=2", "(" * 50 + "1+1"]
)
def test_an_unreadable_line_is_named(line):
    found = mark(solved(WIRE), f"180-60=120\n{line}")
    assert (found.verdict, found.line) == ("unsure", None)
    assert "Line 2" in found.reason


@pytest.mark.parametrize("working", ["1+1=2\n" * 100, "1" * 10**6], ids=["steps", "characters"])
def test_a_working_past_the_limits_is_refused(working):
    assert "up to 2,000 characters" in mark(solved(WIRE), working).reason


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from([*"0461x()+-×÷/=≈:%^<\n 答设米.", "180", "……", "厘米", "又"]), max_size=14
    )
)
def test_any_typing_gets_a_verdict(pieces):
    assert verdict(WIRE, "".join(pieces))[0] in ("right", "wrong", "incomplete", "unsure")


@pytest.mark.parametrize("doubt", ["unsolved", "voter", "doubtful"])
def test_only_arithmetic_is_marked_without_a_trusted_graph(doubt):
    result = solved(WIRE)
    result = {
        "unsolved": replace(result, status="unsolved", graph=None, answer=None),
        "voter": replace(result, graph=replace(result.graph, source="voter")),
        "doubtful": replace(result, confidence=0.4),
    }[doubt]
    assert mark(result, "180+60=240\n240÷4=60").verdict == "unsure"
    assert mark(result, "180-60=120\n120÷4=40").line == 2


def test_a_key_that_disagrees_overrules_the_solver():
    assert verdict(WIRE, "180+60=240\n240÷4=60", Fraction(60))[0] == "unsure"
    assert verdict(WIRE, "60", Fraction(60))[0] == "right"
    assert verdict(WIRE, "30", Fraction(60)) == ("wrong", 1, "wrong answer")
    assert verdict(WIRE, "180+60=240\n240÷4=60", Fraction(30))[0] == "wrong"
