"""The teacher's page of solutions, on the screen and on paper."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from smart_lib.figures.solutions import page_parts
from smart_lib.files.rows import YOUR_ANSWER
from smart_lib.result import Result
from tests.figures.test_drawing import HOSTILE, solved
from tests.tutor.graphs import BOOK, MEETING, MONEY, WIRE

ROWS = [
    solved().to_json() | {YOUR_ANSWER: "340米", "agrees": True},
    replace(solved(), id="b2").to_json() | {YOUR_ANSWER: HOSTILE, "agrees": False},
    Result(HOSTILE, "rules", "unsolved", reason="Missing fact.").to_json(),
]
ORDINARY = [solved(graph).to_json() for graph in (WIRE, BOOK, MONEY, MEETING)] * 4


@pytest.fixture
def opened(page):
    def open_page(rows):
        page.set_content("".join(page_parts(rows)))
        return page

    return open_page


def sheets(page):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True)))


def test_it_opens_with_the_count_and_a_list_that_marks_the_unsolved_and_the_different(opened):
    page = opened(ROWS)
    expect(page.locator("header p")).to_contain_text(
        "3 problems: 2 solved, 1 not solved, 1 agree with yours, 1 differ from yours."
    )
    expect(page.locator("nav a")).to_contain_text(["340 米✓", "✗ 您的答案 <script>", "not solved"])
    expect(page.locator(page.get_attribute("nav li:nth-child(2) a", "href"))).to_contain_text("b2")
    expect(page.locator("body img, body script")).to_have_count(0)
    expect(page.locator(".sm-graph").first).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_four_solutions_fit_a_sheet_and_none_may_split(opened):
    page = opened(ORDINARY)
    assert sheets(page) <= len(ORDINARY) / 4
    page.emulate_media(media="print")
    expect(page.locator("article").first).to_have_css("break-inside", "avoid")
    page.emulate_media(media="null")


def test_one_solution_prints_alone_and_then_all_do_again(opened):
    page = opened(ORDINARY)
    page.evaluate("window.print = () => {}")
    page.click("#problem-6 button")
    assert sheets(page) == 1
    assert sheets(page) > 1
