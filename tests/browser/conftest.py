import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import PATIENCE_MS, Visitor, find_chromium, launch_chromium, serving


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        give_up = pytest.fail if "SEGMENTATION_REQUIRE_ALL" in os.environ else pytest.skip
        give_up("put Chromium or Chrome on the PATH, or name it in CHROMIUM")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="package")
def url(browser, tmp_path_factory):
    """The app, run from another folder. It must log no traceback during any test."""
    folder = tmp_path_factory.mktemp("server")
    with (folder / "log").open("w") as log, serving(cwd=folder, stderr=log) as (address, _):
        yield address
    assert "Traceback" not in (folder / "log").read_text()


@pytest.fixture
def visit(browser, url):
    visitors = []

    def arrive(path="", **options):
        visitors.append(Visitor(browser, f"{url}/{path}", **options))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.context.close()
        assert not visitor.errors
        assert all(each.startswith((url, "data:", "blob:")) for each in visitor.requests)
