"""Starting the app and Chromium, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
TREEBANKS = Path(os.environ.get("AGREEVIZ_TREEBANKS") or Path(__file__).parents[2] / "shared" / "treebanks")
SCREEN: ViewportSize = {"width": 1366, "height": 768}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def app_command(port: int) -> list[str]:
    return [sys.executable, "-m", "agreeviz", "--port", str(port), "--no-browser"]


def room_command(port: int) -> list[str]:
    return [*app_command(port), "--host", "0.0.0.0"]


@contextmanager
def serving(
    home: Path, command: Callable[[int], list[str]] = app_command, env: dict[str, str] | None = None
) -> Iterator[tuple[str, "subprocess.Popen[bytes]"]]:
    """Yields the address and the process. What the server prints goes to server.log in `home`."""
    port = free_port()
    home.mkdir(parents=True, exist_ok=True)
    with (home / "server.log").open("a") as log:
        variables = os.environ | {"AGREEVIZ_HOME": str(home)} | (env or {})
        process = subprocess.Popen(command(port), env=variables, cwd=home, stdout=log, stderr=log)
    try:
        for _ in range(3000):
            with socket.socket() as knock:
                if knock.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert process.poll() is None, (home / "server.log").read_text()
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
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


def settle(page: Page) -> None:
    """Wait until the app has stopped running."""
    for _ in range(2):
        page.wait_for_timeout(150)
        page.wait_for_selector('[data-testid="stApp"][data-test-script-state="notRunning"]', timeout=120_000)


def upload(page: Page, path: Path) -> None:
    page.get_by_role("button", name="Upload or paste").click()
    page.locator("input[type=file]").set_input_files(path)
    page.get_by_test_id("stFileUploader").wait_for(state="hidden", timeout=120_000)
    settle(page)
