import pytest

from tests.browser import chromium


@pytest.fixture(scope="package")
def page():
    """One browser for all these tests, at a phone's width and with its touch screen."""
    with chromium(width=360) as page:
        touch = page.context.browser.new_page(viewport=page.viewport_size, has_touch=True)
        errors = []
        touch.on("pageerror", errors.append)
        yield touch
    assert not errors
