from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.driver import CHROMIUM, SCREEN, chromium, serving, settle
from tests.conftest import need

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    need(CHROMIUM, "needs Chromium on the PATH")
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def app_home(tmp_path_factory):
    return tmp_path_factory.mktemp("app")


@pytest.fixture(scope="module")
def address(browser, app_home):
    with serving(app_home) as (url, _):
        yield url
    assert "Traceback" not in (app_home / "server.log").read_text()


@pytest.fixture
def visit(browser):
    """Opens an address in a new profile. A script error or a request to another machine fails the test."""
    contexts, faults = [], []

    def check(url):
        if urlsplit(url).scheme not in ("data", "blob", "file") and urlsplit(url).hostname != "127.0.0.1":
            faults.append(f"request to {url}")

    def open_page(url, **options):
        contexts.append(browser.new_context(**{"viewport": SCREEN} | options))
        contexts[-1].on("request", lambda request: check(request.url))
        page = contexts[-1].new_page()
        page.on("websocket", lambda socket: check(socket.url))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(url)
        if url.startswith("http"):
            page.wait_for_selector(
                '[data-testid="stMain"] [data-testid="stElementContainer"]', timeout=60_000
            )
            settle(page)
        return page

    yield open_page
    for context in contexts:
        faults += [
            found.inner_text() for page in context.pages for found in page.get_by_test_id("stException").all()
        ]
        context.close()
    assert not faults


@pytest.fixture
def page(visit, address):
    return visit(address)
