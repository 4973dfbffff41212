"""`try.html`, built without the rest of the book, and used in Chromium under a sub-path."""

import gzip
import os
import shutil
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import smart_lib
from smart_lib.book import browser_packages
from smart_lib.book.browser import write_page
from smart_lib.data import splits
from smart_lib.data.downloads import Damaged
from smart_lib.figures.drawing import unstyled_html
from tests.browser import chromium, served

SOURCES = Path(__file__).parents[2] / "book" / "try"
WIRE = "一卷电线长180米，已经用去60米，剩下的平均剪成4段，每段长多少米？"
MARKUP = '</textarea><img src=x onerror="throw 1">'
AWKWARD = [
    "一輛貨車每小時行６０千米，３小時行多少千米？",  # traditional characters, and wide digits
    "一个正方形花坛的面积是49平方米，它的边长是多少米？",  # needs SymPy
    "食堂买来30袋米，每袋25千克。（1）一共有多少千克？（2）每天吃50千克，可以吃几天？",
    "What is the capital of France?",
]
SHOWN = """root => [...root.querySelectorAll(".sm-solution, .sm-verdict b, details")]
    .map(part => part.textContent)"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    page = write_page(SOURCES, tmp_path_factory.mktemp("site") / "project" / "book")
    if not (page.parent / "try" / "library.zip").exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("its packages could not be fetched")
    return page


@pytest.fixture(scope="module")
def site(built):
    with served(built.parents[2]) as address:
        yield f"{address}/project/book/"


@pytest.fixture(scope="module")
def browser():
    with chromium(width=375, height=700) as page:
        yield page


@pytest.fixture
def page(browser, site):
    """The page stays open from one test to the next, so that the solver loads only once."""
    if browser.url.partition("#")[0] != f"{site}try.html":
        browser.goto(f"{site}try.html")
    return browser


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    return answered(page)


def answered(page):
    page.locator("#result[aria-busy=false]").wait_for(state="attached", timeout=600_000)
    expect(page.get_by_role("status")).to_contain_text("Done")
    return page.locator("#result")


def test_a_page_without_its_packages_says_what_is_missing(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("SMART_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    browser.goto(write_page(SOURCES, tmp_path).as_uri())
    expect(browser.get_by_role("status")).to_contain_text("npm is not installed")
    expect(browser.get_by_role("button", name="Solve")).to_be_disabled()


def test_a_page_opened_as_a_file_says_how_to_serve_it(browser, built):
    browser.goto(built.as_uri())
    expect(browser.get_by_role("status")).to_contain_text("http.server")


def test_a_file_that_does_not_arrive_is_reported(browser, built, tmp_path):
    lost = shutil.ignore_patterns("pyodide.asm.wasm")
    with served(shutil.copytree(built.parent, tmp_path / "book", ignore=lost)) as address:
        browser.goto(f"{address}/try.html#problem=1")
        browser.get_by_role("button", name="Solve").click()
        expect(browser.get_by_role("status")).to_contain_text("wasm gave 404", timeout=100_000)


def test_it_loads_when_asked_and_only_from_its_own_folder(browser, site):
    asked = []
    browser.on("request", lambda request: asked.append(request.url.removeprefix(site)))
    browser.goto(f"{site}try.html#{urlencode({'problem': WIRE})}", wait_until="networkidle")
    assert sorted(asked) == ["try.html", "try/drawing.css", "try/page.css", "try/page.js"]
    browser.get_by_role("button", name="Solve").click()
    expect(browser.get_by_role("progressbar")).to_be_visible()
    result = answered(browser)
    expect(result.locator(".sm-verdict b")).to_have_text("30 米")
    expect(result.locator(".sm-picture svg")).to_be_visible()
    assert {"try/model.onnx", "try/pyodide.asm.wasm"} <= set(asked)
    assert all(name.startswith("try") for name in asked)
    assert browser.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_thirty_problems_come_out_as_in_python(page):
    examples = page.locator("#examples span").all_text_contents()
    texts = list(dict.fromkeys([*examples, *AWKWARD, *(p.text for p in splits.load("own")[::90])]))
    results = [smart_lib.solve(text, "small") for text in texts[:30]]
    assert 20 <= sum(result.status == "solved" for result in results) < len(results) == 30
    parsed = f"html => ({SHOWN})(new DOMParser().parseFromString(html, 'text/html'))"
    for result in results:
        page.get_by_label("Problem").fill(result.text)
        assert press(page, "Solve").evaluate(SHOWN) == page.evaluate(parsed, unstyled_html(result))


def test_a_working_is_marked(page):
    page.get_by_role("button", name="One to mark").click()
    expect(answered(page).locator("mark")).to_have_text("120×4=480（米）")
    page.get_by_label("Working").fill("(180-60)÷4=30（米）")
    expect(press(page, "Mark").get_by_role("heading")).to_contain_text("Right")


def test_a_link_holds_the_problem_and_its_text_stays_text(page, site):
    fields = {"problem": f"{MARKUP}&#%+{WIRE}", "working": MARKUP}
    page.goto(f"{site}try.html#{urlencode(fields)}")
    expect(page.get_by_label("Problem")).to_have_value(fields["problem"])
    for button in ("Solve", "Mark"):
        expect(press(page, button)).to_contain_text(MARKUP)
        assert not page.locator("img").count()
    page.get_by_label("Problem").fill(WIRE)
    page.get_by_label("Working").clear()
    page.get_by_role("button", name="Copy link").click()
    expect(page).to_have_url(f"{site}try.html#{urlencode({'problem': WIRE})}")


def test_it_is_at_most_35_megabytes_gzipped(built):
    files = [built, *(built.parent / "try").iterdir()]
    assert sum(len(gzip.compress(file.read_bytes(), 1)) for file in files) <= 35e6


def test_a_package_with_another_checksum_is_not_kept(tmp_path, monkeypatch):
    npm = tmp_path / "npm"
    npm.write_text("#!/bin/sh\necho other > pyodide.tgz\n")
    npm.chmod(0o755)
    monkeypatch.setenv("SMART_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Damaged, match="checksum"):
        browser_packages.fetch(browser_packages.PYODIDE)
    assert not list((tmp_path / "cache" / "browser").iterdir())
