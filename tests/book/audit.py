"""Audits every page of the built site, on a phone, in both themes. Run it after `smart book`."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest

from smart_lib.book.browser_packages import Package, fetch
from tests.browser import chromium, served

SITE = Path(__file__).parents[2] / "_build" / "html"
PAGES = sorted(str(page.relative_to(SITE)) for page in SITE.glob("[!_]*/*.html"))
CHECKSUM = "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745"
AXE_CORE = Package("axe-core", "4.14.1", CHECKSUM, ("axe.min.js",))
# The theme's own furniture is left out. A page that does not use the theme is audited whole.
AXE = """async (options) => {
  const ours = document.querySelector("article.bd-article") ?? document.body;
  const { violations } = await axe.run(ours, { ...options, resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.slice(0, 5).map((n) => [id, n.html, n.failureSummary]));
}"""
UNFOLD = "document.querySelectorAll('details:not(.hide)').forEach((fold) => (fold.open = true))"
IS_DARK = "() => getComputedStyle(document.body).color.match(/[\\d.]+/)[0] > 127"
STILL = "* { transition: none !important }"  # or a colour would be measured halfway


@pytest.fixture(scope="module")
def axe():
    return (fetch(AXE_CORE) / "axe.min.js").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def phone():
    with chromium(width=375) as tab:
        # The theme's icons are a megabyte of script, which would be most of each page's time.
        tab.route("**/fontawesome.js*", lambda route: route.fulfill(body=""))
        yield tab


def faults(tab, axe, folder, name):
    """Yield what is wrong with one page."""
    errors = []
    tab.once("pageerror", lambda error: errors.append(f"script error: {error}"))
    tab.emulate_media(color_scheme="light")
    with served(folder) as address:
        tab.goto(f"{address}/{name}", wait_until="networkidle")
        tab.add_style_tag(content=STILL)
        tab.evaluate(UNFOLD)
        if tab.evaluate("document.documentElement.scrollWidth > innerWidth"):
            yield "scrolls sideways"
        links = tab.evaluate("[...document.links].map((link) => link.href)")
        paths = {urlsplit(link).path[1:] for link in links if link.startswith(address)}
        yield from (f"dead link: {path}" for path in paths if not (folder / path).exists())
        tab.evaluate(axe)
        yield from (f"light: {' '.join(fault)}" for fault in tab.evaluate(AXE, {}))
        tab.emulate_media(color_scheme="dark")
        tab.wait_for_function(IS_DARK)
        colours = {"runOnly": ["color-contrast", "link-in-text-block"]}
        yield from (f"dark: {' '.join(fault)}" for fault in tab.evaluate(AXE, colours))
    yield from errors


def test_the_site_has_been_built():
    assert {"book/index.html", "explorer/index.html"} <= set(PAGES), "run `smart book` first"


@pytest.mark.parametrize("name", PAGES)
def test_a_page_has_no_fault(phone, axe, name):
    assert not (found := list(faults(phone, axe, SITE, name))), "\n".join(found)


def test_planted_faults_are_found(phone, axe, tmp_path):
    (tmp_path / "page.html").write_text(
        "<style>@media (prefers-color-scheme: dark) { body { background: #222; color: white } }"
        "</style><p style='color: #333'>Caption</p><p style='width: 600px'>Wide</p>"
        "<a href='gone.html'>Gone</a><img src='data:,'>"
    )
    found = "\n".join(faults(phone, axe, tmp_path, "page.html"))
    for fault in ("sideways", "dead link: gone.html", "light: image-alt", "dark: color-contrast"):
        assert fault in found
    assert "light: color-contrast" not in found
