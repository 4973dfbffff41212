"""The initial parser, from text to graph."""

import json
import math
from fractions import Fraction
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import smart_lib
from smart_lib.parsing import refusals
from smart_lib.parsing.initial import InitialParser, outline
from smart_lib.parsing.relations import RULES
from smart_lib.text.reader import read


def cases(name):
    lines = (Path(__file__).parents[1] / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def each(some, failing=None):
    """A test for each case. `failing` gives, by id, why a case is known to fail: it then must."""
    marks = {id: pytest.mark.xfail(reason=why, strict=True) for id, why in (failing or {}).items()}
    assert marks.keys() <= {case["id"] for case in some}
    params = [pytest.param(case, id=case["id"], marks=marks.get(case["id"], ())) for case in some]
    return pytest.mark.parametrize("case", params)


def solve(text, **options):
    return smart_lib.solve(text, "rules", **options)


def described(graph):
    """Each node's kind, words and given attributes, and the predicates."""
    nodes = {
        node.id: (node.parent, graph.words(node.span), {g.attribute: g.value for g in node.given})
        for node in graph.nodes
    }
    return nodes, [str(relation) for relation in graph.relations], str(graph.goal)


@pytest.mark.parametrize("rule", RULES, ids=[rule.name for rule in RULES])
def test_each_rule_reads_its_example(rule):
    *stated, _ = outline(read(f"{rule.example}，是多少？")).statements
    assert rule.name in [statement.rule for statement in stated]


@each(cases("paper"))
def test_the_papers_problems(case):
    assert solve(case["text"]).answer == Fraction(case["answer"])


def test_the_graph_of_table_s2():
    assert described(solve(cases("paper")[0]["text"]).graph) == (
        {
            "w": (None, "全书", {}),
            "a1": ("w", "小明", {}),
            "e1": ("a1", "第一天看了全书的(1/6)", {}),
            "e2": ("a1", "第二天看了24页", {"total": 24}),
            "e3": ("a1", "第三天看的页数是前两天看的总页数的150%", {}),
        },
        [
            "Times_of(Total(e1), Total(w), 1/6)",
            "Times_of(Total(e3), Sum(Total(e1), Total(e2)), 150%)",
            "Times_of(Left(Total(w), Total(e1), Total(e2), Total(e3)), Total(w), 1/4)",
        ],
        "Total(w)",
    )


def test_the_graph_of_table_s3():
    assert described(solve(cases("paper")[1]["text"]).graph) == (
        {
            "w": (None, "A、B两城相距", {}),
            "a1": ("w", "汽车", {}),
            "e1": ("a1", "上午3.5小时行了217千米", {"amount": 3.5, "total": 217}),
            "e2": ("a1", "再行4.5小时就到达B城", {"amount": 4.5}),
        },
        ["Equal(Rate(e1), Rate(e2))", "Equal(Total(w), Sum(Total(e1), Total(e2)))"],
        "Total(w)",
    )


def test_the_graph_of_a_share_of_an_earlier_event():
    assert described(solve(cases("paper")[2]["text"]).graph) == (
        {
            "w": (None, "营地离冰川", {}),
            "a1": ("w", "科考队", {}),
            "e1": ("a1", "第一天走了7小时，每小时走4千米", {"amount": 7, "rate": 4}),
            "e2": ("a1", "第二天走的路程是第一天的(3/4)", {}),
        },
        ["Times_of(Total(e2), Total(e1), 3/4)", "Equal(Total(w), Sum(Total(e1), Total(e2)))"],
        "Total(w)",
    )


@each(cases("wording"))
def test_a_right_reading_is_among_the_first(case):
    readings = islice(InitialParser().search(read(case["text"])), 20)
    assert any(math.isclose(r.answer, Fraction(case["answer"])) for r in readings)


@each(cases("unsolvable"))
def test_unsolvable_problems_are_refused_for_their_reason(case):
    reason = {
        "no question": refusals.NO_QUESTION,
        "not a problem": refusals.NO_QUESTION,
        "contradiction": refusals.CONTRADICTION,
        "zero rate": refusals.CONTRADICTION,
        "needs a picture": refusals.NEEDS_PICTURE,
        "not chinese": "not in Chinese",
    }.get(case["kind"], refusals.MISSING_FACT)
    result = solve(case["text"])
    assert (result.status, result.answer) == ("unsolved", None)
    assert (refusals.OUT_OF_SCOPE if "体积" in case["text"] else reason) in result.reason


def test_readings_come_best_first_and_repeat():
    passage = read("甲队修了30米，乙队比甲队多修8米，两队一共修了多少米？")
    first, again = (list(islice(InitialParser().search(passage), 15)) for _ in range(2))
    scores = [reading.log_probability for reading in first]
    assert first == again
    assert len(scores) == 15
    assert scores == sorted(scores, reverse=True)


def test_a_floor_cuts_the_readings_short_and_changes_none():
    search = InitialParser().search(
        read("一本书120页，第一天看了1/4，第二天看了36页，还剩多少页？")
    )
    readings = list(islice(search, 6))
    search.floor = readings[3].log_probability
    assert list(search) == [r for r in readings if r.log_probability >= search.floor]


def test_effort_bounds_the_search():
    passage = read(cases("paper")[0]["text"])
    counts = [len(list(InitialParser().search(passage, effort))) for effort in (5, 100, 1000)]
    assert 0 == counts[0] < counts[1] < counts[2]


def test_an_implausible_reading_gives_way():
    """相差 (differ by) does not say which is larger, but 5 − 8 is no number of pears."""
    assert solve("桃有5个，梨和桃相差8个，梨有多少个？").answer == 13


def test_spans_point_into_the_text_as_typed():
    result = solve("１. 每箱 蘋果 ４５ 元，買 ６ 箱要多少元？")
    assert [step.words for step in result.steps if step.why == "given"] == ["４５ 元", "６ 箱"]


def test_eight_events():
    days = "，".join(f"第{day}天运走{n}吨" for n, day in enumerate("一二三四五六七八", 2))
    result = solve(f"仓库原有煤100吨，{days}，还剩多少吨？")
    assert result.answer == 100 - sum(range(2, 10))
    assert sum(node.kind == "event" for node in result.graph.nodes) == 8


@pytest.mark.parametrize(
    ("text", "display", "unit"),
    [
        ("一个台灯原价80元，现价60元，降价了百分之几？", "25%", None),
        ("一个台灯原价90元，现价60元，降价了百分之几？", "≈33.3%", None),
        ("一个台灯原价80元，现价60元，现价是原价的几分之几？", "3/4", None),
        ("一个台灯原价80元，现价60元，这是打几折？", "7.5", "折"),
    ],
)
def test_answers_take_the_form_that_is_asked_for(text, display, unit):
    result = solve(text)
    assert (result.display, result.unit) == (display, unit)


def test_other_readings_and_the_threshold():
    text = cases("paper")[2]["text"]
    plain, more = solve(text), solve(text, top=3)
    assert (more.answer, more.confidence) == (plain.answer, plain.confidence)
    assert len({result.answer for result in (more, *more.alternatives)}) == 3
    doubted = solve(text, min_confidence=1)
    assert (doubted.status, doubted.reason) == ("unsolved", refusals.UNSURE)


@pytest.mark.parametrize(
    ("text", "status"),
    [("", "unsolved"), ("How far?", "unsolved"), ("走" * 10**6, "error")],
    ids=["empty", "English", "too long"],
)
def test_text_that_cannot_be_read_gets_one_line(text, status):
    result = solve(text)
    assert result.status == status
    assert len(result.reason.splitlines()) == 1


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: smart_lib.load("best"), ValueError, "no model 'best'"),
        (lambda: solve("几？", top=0), ValueError, "at least 1"),
        (lambda: solve("几？", min_confidence=80), ValueError, "between 0 and 1"),
        (lambda: solve(None), TypeError, "must be a string"),
        (lambda: smart_lib.load("rules").solve_many("几？"), TypeError, "use solve"),
    ],
)
def test_misuse_names_the_remedy(call, error, message):
    with pytest.raises(error, match=message):
        call()


PIECES = "3 0 1/2 25% 3:4 八折 2倍 两 一 每 个 元 千米 小时 "
PIECES += "比 多 少 是 的 和 还剩 一共 同样多 甲 多少 几 ， 。 ？ ( )"


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=14).map("".join))
def test_any_jumble_of_words_gets_a_result(jumble):
    result = solve(f"{jumble}多少")
    assert (result.status == "solved") == (result.reason is None)
    assert any(each.reason is None for each in result.answers) == (result.graph is not None)
    assert smart_lib.Result.from_json(result.to_json()) == result


@pytest.mark.parametrize(
    ("text", "answer", "sign"),
    [
        ("前2小时行了90千米，后3小时行了160千米，平均每小时行多少千米？", 50, "Sum(Amount"),
        ("计划10天装900册，前4天每天装75册，余下的平均每天要装多少册？", 100, "Sum(Amount"),
        ("每小时骑14千米，骑了3小时，是余下路程的2/5，照这样还要几小时？", 7.5, "Rate"),
        ("有6个班，每班订12份，每份每月交4元，一共交多少元？", 288, "Equal(Total(e1), Amount"),
        ("起步3千米收8元，以后每千米2元，共付了20元，一共行了多少千米？", 9, "Sum(Amount"),
        ("一张桌子90元，相当于3把椅子的价格，一把椅子多少元？", 30, "Times_of"),
        ("小佳8岁，再过3年，她是多少岁？", 11, "Sum(Total"),
    ],
    ids=["average", "rest", "cancels", "two units", "last stage", "worth", "years and ages"],
)
def test_the_grammar_reaches(text, answer, sign):
    readings = islice(InitialParser().search(read(text), 30_000), 300)
    drafts = (r.draft for r in readings if math.isclose(r.answer, answer))
    assert any(sign in " ".join(map(str, (*d.relations, d.goal))) for d in drafts)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("存入7000元，年利率2.8%，得到利息588元，这笔钱存了几年？", None),
        ("爸爸38岁，儿子6岁，再过几年，爸爸是40岁？", None),
        ("地毯长3米，宽2米，能盖住多少平方米？", refusals.OUT_OF_SCOPE),
        ("桌子重6千克，椅子重4千克，教室有多少平方米？", refusals.MISSING_FACT),
    ],
)
def test_a_question_in_a_unit_that_no_number_has(text, reason):
    assert refusals.screen(read(text)) == reason


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("工地运进75吨沙子，上午用了20吨，下午用了35吨，还剩多少吨？", ["工地"]),
        ("一列火车，每小时行65千米，3小时行多少千米？", ["火车"]),
        ("食堂运进面粉150千克，运进的大米比面粉多30千克，运进多少千克大米？", ["面粉", "食堂"]),
    ],
)
def test_each_event_belongs_to_whoever_acts(text, names):
    graph = solve(text).graph
    assert [graph.words(agent.span) for agent in graph.children("w")] == names
