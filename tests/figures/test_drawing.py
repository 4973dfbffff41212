"""The drawing of a result, on graphs built by hand."""

import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from smart_lib.figures.drawing import result_html
from smart_lib.figures.markup import shorten
from smart_lib.result import Answer, Result
from smart_lib.situation.graph import Given, Goal, Graph, Node, Relation, Step, Term, spell
from smart_lib.situation.solving import solve_graph

# A crew digs 3 days at 40 m a day, then 20 m less than twice as much, and is done. How long?
TEXT = "工程队挖水渠，先挖3天，每天40米，后来挖的比先挖的2倍少20米，正好挖完。水渠长多少米？"
HOSTILE = "<script>alert(1)</script><img src=x onerror='a'>&amp;\""


def at(words):
    return TEXT.index(words), TEXT.index(words) + len(words)


def total(*nodes, function=None):
    return Term("total", nodes, function)


FACTS = (
    Given("amount", Fraction(3), "天", at("3天")),
    Given("rate", Fraction(40), "米/天", at("40米")),
)
GRAPH = Graph(
    TEXT,
    (
        Node("w", "world", at("水渠"), None),
        Node("a1", "agent", at("工程队"), "w"),
        Node("e1", "event", at("先挖3天，每天40米"), "a1", FACTS),
        Node("e2", "event", at("后来挖的"), "a1"),
    ),
    (
        Relation(total("w"), total("e1", "e2", function="Sum"), source="nothing left"),
        Relation(
            total("e2"), total("e1"), Fraction(2), Fraction(-20), span=at("比先挖的2倍少20米")
        ),
    ),
    Goal(total("w"), unit="米", span=at("多少米")),
)


def solved(graph=GRAPH):
    solution = solve_graph(graph)
    answer = {"answer": solution.answer, "display": spell(solution.answer), "unit": "米"}
    return Result(graph.text, "rules", "solved", steps=solution.steps, graph=graph, **answer)


class Page(HTMLParser):
    """Each run of text with the classes of the elements around it."""

    def __init__(self, html):
        super().__init__()
        self.open, self.runs, self.tags = [], [], set()
        self.feed(re.sub("<style>.*?</style>", "", html, flags=re.DOTALL))
        assert self.open == []

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag not in ("meta", "path"):
            self.open.append(dict(attributes).get("class", "").split())

    def handle_endtag(self, tag):
        if tag != "path":
            self.open.pop()

    def handle_data(self, data):
        self.runs.append((data, {name.removeprefix("sm-") for c in self.open for name in c}))

    def text(self, *inside, but="tag"):
        return "".join(run for run, names in self.runs if names >= {*inside} and but not in names)


def test_the_working_leads_with_its_glosses_and_its_picture():
    html = result_html(solved())
    page = Page(html)
    assert page.text("sum").startswith("40×3=120（米）")
    assert "×" in page.text("gloss") and re.search("[a-z]", page.text("gloss"))
    assert "340米" in page.text("sentence")
    body = html.partition("</style>")[2]
    assert body.index("sm-working") < body.index("<svg") < body.index("sm-graph")


def test_every_answer_is_shown_with_the_reason_for_one_that_is_missing():
    answers = Answer(at("先挖"), reason="Missing fact."), Answer(None, Fraction(340), "340", "米")
    verdict = Page(result_html(replace(solved(), answers=answers))).text("verdict")
    assert "—；340 米" in verdict
    assert "先挖: Missing fact." in verdict


def test_the_voters_graph_has_a_caution_and_no_picture():
    page = Page(result_html(solved(replace(GRAPH, source="voter"))))
    assert "voter" in page.text("caution")
    assert "svg" not in page.tags


@pytest.mark.parametrize(
    "number", ["50", "1,250.75", "(12/13)", "三百二十五", "百分之十五", "37.5%"]
)
def test_a_name_is_never_cut_inside_a_number(number):
    words = f"每小时行{number}米的那辆客车"
    assert all(number in shorten(words, length) for length in range(5, 20))


def test_a_name_keeps_the_unit_of_its_number():
    assert "先挖3天，每天40米" not in (names := Page(result_html(solved())).text("name"))
    assert not re.search(r"\d…", names)


def test_drawing_needs_no_native_package():
    """The page that runs in a browser draws results too."""
    program = "import sys, smart_lib.figures.drawing; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"matplotlib", "torch", "docx", "openpyxl", "lxml"} & set(loaded)


def test_the_text_is_marked_where_the_graph_came_from():
    page = Page(result_html(solved()))
    assert page.text("text") == TEXT
    assert page.text("text", "agent") == "工程队"
    assert page.text("text", "event", "rate") == "40米"
    assert page.text("text", "relation") == "比先挖的2倍少20米"
    assert page.text("text", "goal") == "多少米"


def test_the_tree_tells_given_values_from_found_ones_and_marks_the_goal():
    page = Page(result_html(solved()))
    assert page.text("tree", "rate") == "40 米/天"
    assert [run for run, names in page.runs if "found" in names] == ["340", "120", "220"]
    assert page.text("tree", "goal") == "340"


def test_stated_relations_come_apart_from_common_sense():
    stated, unsaid = Page(result_html(solved())).text().split("Relations from common sense")
    assert "Less_than(Total(e2), 2 × Total(e1), 20)" in stated
    assert re.search("total of 后来挖的 = 2 × total of 先挖.* − 20", stated)
    assert "nothing left" in unsaid
    assert "nothing left" not in stated


def test_a_goal_of_two_terms_shows_both():
    graph = replace(GRAPH, goal=Goal(total("e2"), minus=total("e1"), over=total("w")))
    page = Page(result_html(solved(graph)))
    assert page.text("tree").count("for the goal") == 3
    assert "(Total(e2) − Total(e1)) ÷ Total(w)" in page.text("formal")


def test_other_readings_are_folded_away():
    other = solved(replace(GRAPH, goal=Goal(total("e2"))))
    page = Page(result_html(replace(solved(), alternatives=(other,))))
    assert "details" in page.tags
    assert "Reading 2: 220 米" in page.text()


@pytest.mark.parametrize("graph", [None, replace(GRAPH, relations=())])
def test_an_unsolved_problem_shows_its_text_and_the_reason(graph):
    result = Result(TEXT, "rules", "unsolved", reason="A fact is missing.", graph=graph)
    page = Page(result_html(result))
    assert page.text("problem") == TEXT
    assert "Not solved. A fact is missing." in page.text("verdict")


def test_a_row_over_the_limit_is_cut_short():
    assert len(result_html(Result("米" * 10**6, "rules", "error", reason="Too long."))) < 3 * 10**4


def test_whatever_came_from_a_user_stays_text():
    facts = tuple(replace(fact, unit=HOSTILE) for fact in FACTS)
    graph = replace(
        GRAPH,
        text=HOSTILE,
        nodes=tuple(replace(node, given=node.given and facts) for node in GRAPH.nodes),
        relations=tuple(replace(relation, source=HOSTILE) for relation in GRAPH.relations),
    )
    fields = dict.fromkeys(("id", "model", "display", "unit", "reason"), HOSTILE)
    result = replace(solved(graph), steps=(Step(HOSTILE, HOSTILE, None, HOSTILE),), **fields)
    for variant in (result, replace(result, status="error", graph=None)):
        page = Page(result_html(variant))
        assert page.tags <= {"div", "span", "b", "details", "summary", "svg", "path", "text"}
        assert page.text("problem", but="number") == HOSTILE


SPANS = st.lists(st.integers(0, len(TEXT)), min_size=2, max_size=2, unique=True).map(sorted)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(SPANS, SPANS)
def test_spans_may_overlap_in_any_way(agent, goal):
    world, crew, *events = GRAPH.nodes
    nodes = (world, replace(crew, span=tuple(agent)), *events)
    graph = replace(GRAPH, nodes=nodes, goal=replace(GRAPH.goal, span=tuple(goal)))
    page = Page(result_html(solved(graph)))
    assert page.text("text") == TEXT
    assert page.text("text", "agent") == TEXT[slice(*agent)]
    assert page.text("text", "goal") == TEXT[slice(*goal)]


@pytest.fixture
def drawn(page):
    page.set_content(result_html(solved()))
    return page


LIT = "e => getComputedStyle(e).outlineWidth == '2px' || getComputedStyle(e).boxShadow != 'none'"


def is_lit(element):
    return element.evaluate(LIT)


def wait_until(element, *, lit):
    """A browser moves its hover some time after a tap. This fails if it never does."""
    check = f"([e, lit]) => ({LIT})(e) == lit"
    element.page.wait_for_function(check, arg=[element.element_handle(), lit], timeout=20_000)


@pytest.mark.parametrize("way", ["hover", "tap", "focus"])
def test_a_part_and_its_words_light_each_other(drawn, way):
    pairs = [
        (drawn.locator(".sm-text .sm-agent").first, drawn.locator(".sm-agent-card")),
        (drawn.locator(".sm-text .sm-goal").first, drawn.locator(".sm-cell:has(.sm-goal)")),
        (drawn.locator(".sm-text .sm-relation").first, drawn.locator(".sm-row:has(.sm-relation)")),
    ]
    for pair in pairs:
        for touched, other in (pair, pair[::-1]):
            (drawn.touchscreen.tap if way == "tap" else drawn.mouse.move)(0, 0)
            drawn.evaluate("document.activeElement.blur()")
            wait_until(other, lit=False)
            getattr(touched, way)()
            wait_until(other, lit=True)
            assert is_lit(other)


def test_the_tab_key_reaches_words_and_parts(drawn):
    drawn.focus("summary")
    drawn.keyboard.press("Tab")
    assert drawn.evaluate("document.activeElement.textContent") == "工程队"
    assert drawn.locator(".sm-card[tabindex='0']").count() == len(GRAPH.nodes)


def test_the_drawing_fits_a_phone_and_takes_the_colours_of_a_dark_page(drawn):
    assert drawn.locator(".smart").evaluate("box => box.scrollWidth <= box.clientWidth")
    drawn.evaluate("document.body.style.cssText = 'background: black; color: rgb(240, 240, 240)'")
    expect(drawn.locator("svg text:not(.sm-asked)").first).to_have_css("fill", "rgb(240, 240, 240)")
    expect(drawn.locator(".smart")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
