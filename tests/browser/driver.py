"""Starting the app and Chromium, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
SCREEN = {"width": 1366, "height": 768}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def app_command(port):
    return [sys.executable, "-m", "agreeviz", "--port", str(port), "--no-browser"]


@contextmanager
def serving(home, command=app_command, env=None, cwd=None):
    """Yields the address and the process. What the server prints goes to server.log in `home`."""
    port = free_port()
    home.mkdir(parents=True, exist_ok=True)
    with (home / "server.log").open("a") as log:
        variables = os.environ | {"AGREEVIZ_HOME": str(home)} | (env or {})
        process = subprocess.Popen(command(port), env=variables, cwd=cwd or home, stdout=log, stderr=log)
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
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()
