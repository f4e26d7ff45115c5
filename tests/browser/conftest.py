import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.driver import CHROMIUM, SCREEN, as_owner, chromium, loaded, serving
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


HOMES = {}  # of the servers that are running, by port


def streamlit_run(*options):
    script = str(Path(__file__).parents[2] / "app.py")
    command = [sys.executable, "-m", "streamlit", "run", script, "--server.headless=true", *options]
    return lambda port: [*command, f"--server.port={port}"]


@contextmanager
def app(home, *arguments, **options):
    """Yields the address of a running app. Its pages open as the owner, unless a test says otherwise."""
    with serving(home, *arguments, **options) as (url, _):
        HOMES[urlsplit(url).port] = home
        yield url
    assert "Traceback" not in (home / "server.log").read_text()


@pytest.fixture(scope="module")
def address(browser, app_home):
    with app(app_home) as url:
        yield url


@pytest.fixture
def visit(browser):
    """Opens an address in a new profile. A script error or a request to another machine fails the test."""
    contexts, faults = [], []

    def check(url):
        if urlsplit(url).scheme not in ("data", "blob", "file") and urlsplit(url).hostname != "127.0.0.1":
            faults.append(f"request to {url}")

    def watch(page):
        page.on("websocket", lambda socket: check(socket.url))
        page.on("pageerror", lambda error: faults.append(str(error)))

    def open_page(url, owner=True, home=None, **options):
        contexts.append(browser.new_context(**{"viewport": SCREEN} | options))
        contexts[-1].on("request", lambda request: check(request.url))
        contexts[-1].on("page", watch)
        page = contexts[-1].new_page()
        if not url.startswith("http"):
            page.goto(url)
            return page
        page.goto(as_owner(url, home or HOMES[urlsplit(url).port]) if owner else url)
        loaded(page)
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
