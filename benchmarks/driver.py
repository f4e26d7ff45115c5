"""Starting the app and Chromium, for the browser tests and the benchmarks."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from benchmarks.machine import free_port

# The headless shell is the same engine, and takes a quarter less CPU.
_BUILDS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, _BUILDS)), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
SCREEN: ViewportSize = {"width": 1366, "height": 768}


def app_command(port: int) -> list[str]:
    return [sys.executable, "-m", "agreeviz", "--port", str(port), "--no-browser"]


def room_command(port: int) -> list[str]:
    return [*app_command(port), "--host", "0.0.0.0"]


def _answers(port: int) -> bool:
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        try:
            connection.request("GET", "/_stcore/health")
            return connection.getresponse().status == 200
        except ConnectionError:
            return False


@contextmanager
def serving(
    home: Path, command: Callable[[int], list[str]] = app_command, env: dict[str, str] | None = None
) -> Iterator[tuple[str, "subprocess.Popen[bytes]"]]:
    """Yields the address and the process. What the server prints goes to server.log in `home`.

    Whoever opens the address is a visitor, unless they come by `as_owner`.
    """
    port = free_port()
    home.mkdir(parents=True, exist_ok=True)
    with (home / "server.log").open("a") as log:
        variables = os.environ | {"AGREEVIZ_HOME": str(home)} | (env or {})
        process = subprocess.Popen(command(port), env=variables, cwd=home, stdout=log, stderr=log)
    try:
        while not _answers(port):
            assert process.poll() is None, (home / "server.log").read_text()
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()


def as_owner(address: str, home: Path) -> str:
    """The address with the token that the server in `home` last printed."""
    token = re.findall(r"token=[\w-]+", (home / "server.log").read_text())[-1]
    return f"{address}{'&' if '?' in address else '?'}{token}"


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        # Without a GPU, Chromium would imitate one, which takes much of the CPU.
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, "--disable-gpu"])
        yield browser
        browser.close()


def streamlit_command(script: Path) -> Callable[[int], list[str]]:
    """A bare app, with the same settings as ours."""
    settings = [
        "--server.address=127.0.0.1", "--server.headless=true", "--browser.gatherUsageStats=false",
        "--server.fileWatcherType=none", "--runner.postScriptGC=false",
    ]  # fmt: skip
    return lambda port: [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        str(script),
        f"--server.port={port}",
        *settings,
    ]


# True once nothing has been running, or waiting for an answer, for a few frames together.
# It counts looks and not time, which on a busy machine passes while the page stands still.
_QUIET = """() => {
  const app = document.querySelector('[data-testid="stApp"]');
  const parts = [...(window.agreeviz?.mounted.values() ?? [])];
  const waiting =
    performance.now() < window.answerDue || parts.some(({ channel }) => !channel.idle || channel.settling);
  if (app?.dataset.testScriptState !== "notRunning" || waiting) window.quietLooks = 0;
  return ++window.quietLooks > 9;
}"""


# Streamlit does not show that it is running until the server says so, which on a slow line takes a while.
_LISTEN = """() => {
  window.quietLooks = 0;
  if (window.answerDue !== undefined) return;
  window.answerDue = 0;
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    window.answerDue = performance.now() + 2000; // a part that has left gets none
    this.addEventListener("message", () => (window.answerDue = 0), { once: true });
    send.call(this, message);
  };
}"""


def settle(page: Page) -> None:
    """Wait until the app has answered everything."""
    page.evaluate(_LISTEN)
    page.wait_for_function(_QUIET, timeout=120_000, polling=15)


def loaded(page: Page) -> None:
    """Wait until a page that was just opened or reloaded is drawn."""
    page.wait_for_function("window.agreeviz?.mounted.has('browser_bridge')", timeout=120_000)
    settle(page)


def upload(page: Page, path: Path) -> None:
    page.get_by_role("button", name="Upload or paste").click()
    page.locator("input[type=file]").set_input_files(path)
    page.get_by_test_id("stFileUploader").wait_for(state="hidden", timeout=120_000)
    settle(page)


def find_grammar(page: Page, handout: str) -> None:
    """On a new Problem set page."""
    page.get_by_role("textbox", name="Paste glossed").fill(handout)
    page.get_by_role("button", name="Test the theories").click()
    settle(page)
