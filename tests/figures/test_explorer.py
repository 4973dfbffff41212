"""The explorer of predictions, as files and in a browser that opens it from file://."""

from dataclasses import replace
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from smart_lib.data.problems import Problem
from smart_lib.figures.explorer import save_predictions, write_explorer
from smart_lib.result import Result
from tests.browser import chromium
from tests.figures.test_drawing import HOSTILE, TEXT, solved

RIGHT = Problem("canal", TEXT, Fraction(340), type="task")


def refusal(problem, model="plus"):
    return Result(problem.text, model, "unsolved", reason=f"Cannot place {problem.text}")


def everything_in(folder):
    return "".join(path.read_text(encoding="utf-8") for path in folder.iterdir())


def test_a_test_set_keeps_its_words_only_when_asked(tmp_path):
    result = replace(solved(), alternatives=(solved(),))
    save_predictions(tmp_path, "iid-test", [RIGHT] * 60, [result, refusal(RIGHT)] * 30)
    site = write_explorer(tmp_path, tmp_path / "site", test_text=True).parent
    assert TEXT in everything_in(site)

    save_predictions(tmp_path, "iid-test", [RIGHT] * 2, [result, refusal(RIGHT)])
    write_explorer(tmp_path, site)
    assert set(everything_in(site)) & set(TEXT) <= set("0234米天")  # numbers and units
    assert "Less_than" in everything_in(site)


def test_results_must_match_their_problems(tmp_path):
    with pytest.raises(ValueError, match="shorter"):
        save_predictions(tmp_path, "sample", [RIGHT], [])
    with pytest.raises(ValueError, match="no predictions"):
        save_predictions(tmp_path, "sample", [], [])


@pytest.fixture(scope="module")
def browser_page():
    with chromium(width=390) as page:
        yield page


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("predictions")
    wrong = replace(RIGHT, id="ditch", answer=Fraction(7, 2))
    save_predictions(folder, "sample", [RIGHT, wrong], [solved()] * 2)
    many = [Problem(f"n{i}", f"第{i}题{HOSTILE}", Fraction(1), type="price") for i in range(3000)]
    save_predictions(folder, "sample", many, map(refusal, many))
    save_predictions(folder, "ood-test", [RIGHT], [solved()])
    return write_explorer(folder, folder / "site")


@pytest.fixture
def page(browser_page, site):
    browser_page.goto(site.as_uri())
    return browser_page


def test_rows_come_a_hundred_at_a_time(page):
    expect(page.locator("#count")).to_contain_text("3,003 of 3,003")
    expect(page.locator("#rows > details")).to_have_count(100)
    page.click("#more")
    expect(page.locator("#rows > details")).to_have_count(200)


@pytest.mark.parametrize(
    ("choices", "count"),
    [
        ({"set": "ood-test"}, "1 of"),
        ({"type": "price"}, "3,000 of"),
        ({"model": "rules"}, "3 of 3,003 predictions, 66.7%"),
        ({"outcome": "right"}, "2 of"),
        ({"outcome": "refused"}, "3,000 of"),
        ({"outcome": "wrong", "type": "task"}, "1 of"),
    ],
)
def test_filters(page, choices, count):
    for name, value in choices.items():
        page.select_option(f"[name={name}]", value)
    assert page.inner_text("#count").startswith(count)


def test_a_search_finds_a_row_that_opens_its_graph(page):
    page.fill("[name=query]", "水渠 DITCH")
    expect(page.locator("summary")).to_contain_text("340, should be 3.5")
    page.click("summary")
    expect(page.locator(".smart")).to_contain_text("Problem ditch")
    expect(page.locator(".sm-card")).to_have_count(4)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_text_is_never_markup(page):
    page.fill("[name=query]", "第２９９９题")
    page.click("summary")
    expect(page.locator(".sm-text")).to_have_text(f"第2999题{HOSTILE}")
    expect(page.locator("#rows img, #rows script")).to_have_count(0)


def test_a_row_without_its_words_still_opens(page):
    expect(page.locator("#withheld")).to_be_visible()
    page.select_option("[name=set]", "ood-test")
    page.click("summary")
    expect(page.locator(".smart")).to_contain_text("Answer: 340")


def test_with_no_predictions_the_page_says_so(browser_page, tmp_path):
    browser_page.goto(write_explorer(tmp_path / "missing", tmp_path).as_uri())
    expect(browser_page.locator("#count")).to_contain_text("no predictions yet")
    expect(browser_page.locator("#more")).to_be_hidden()
