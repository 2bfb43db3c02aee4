"""One studio and one Chromium for each file of browser tests. Each test has an empty folder and a new profile."""

import os
import shutil

import pytest

from browsing import CHROMIUM, chromium, studio

PATIENCE_MS = int(os.environ.get("TILEWRIGHT_BROWSER_TIMEOUT_MS", 60_000))


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM and not os.environ.get("TILEWRIGHT_NEEDS_BROWSER"):
        pytest.skip("no Chromium on PATH or in TILEWRIGHT_CHROMIUM")
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE_MS)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def served(tmp_path_factory, own_cache, browser):
    root = tmp_path_factory.mktemp("studio").resolve()
    with studio(root) as address:
        yield root, address


@pytest.fixture
def root(served):
    shutil.rmtree(served[0])
    served[0].mkdir()
    return served[0]


@pytest.fixture
def new_tab(browser, served, root):
    """The test fails on an error in a script, and on any request that is not to a studio on this machine."""
    faults = []

    def open_tab():
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())
        page.on(
            "request", lambda asked: asked.url.startswith(("http://127.0.0.1:", "data:")) or faults.append(asked.url)
        )
        return page

    with browser.new_context(viewport={"width": 1360, "height": 820}, base_url=served[1]) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield open_tab
    assert faults == []


@pytest.fixture
def page(new_tab):
    return new_tab()
