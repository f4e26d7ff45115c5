"""Each feature in the app, on a small input and on one ten times as large. Times are the server's CPU.

One server does them all, so a feature finds the parser's trees from an earlier one. Name features to run only those.
"""

import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page

from benchmarks.driver import SCREEN, chromium, find_grammar, loaded, serving, settle, upload
from benchmarks.inputs import ENGLISH, GLOSSED, PDF, TREES, WORD, Input
from benchmarks.timing import growth


class Flow(NamedTuple):
    page: str
    given: Input
    steps: Callable[[Page, Path], None] = upload


def _click(page: Page, name: str, role: str = "button") -> None:
    page.locator(f'role={role}[name="{name}"]').click()
    settle(page)


def _audit(page: Page, file: Path) -> None:
    upload(page, file)
    _click(page, "Annotation errors", "tab")
    _click(page, "Find the errors")
    page.get_by_text("suspect").first.wait_for(timeout=120_000)


def _train(page: Page, file: Path) -> None:
    upload(page, file)
    page.goto(page.url.partition("?")[0].rstrip("/") + "/train")
    loaded(page)
    _click(page, "Train")
    page.get_by_role("button", name="Look inside").wait_for(timeout=120_000)


def _infer(page: Page, file: Path) -> None:
    """With the paradigm, and the questions to ask next."""
    find_grammar(page, file.read_text(encoding="utf-8"))
    _click(page, "Predictions", "tab")


FLOWS = {
    "Explore": Flow("", TREES),
    "whatif": Flow("whatif", TREES),
    "find": Flow("corpus", TREES),
    "audit": Flow("corpus", TREES, _audit),
    "train": Flow("", TREES, _train),
    "infer": Flow("problems", GLOSSED, _infer),
    "English": Flow("", ENGLISH),
    "Word": Flow("", WORD),
    "PDF": Flow("", PDF),
}


def _cpu_seconds(process: int) -> float:
    user, system = Path(f"/proc/{process}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    home = Path(tempfile.mkdtemp())
    with serving(home) as (address, server), chromium() as browser:

        def seconds(flow: Flow, scale: int) -> float:
            with browser.new_page(viewport=SCREEN) as page:
                page.goto(f"{address}/{flow.page}")
                loaded(page)
                file, start = flow.given.saved(home, scale), _cpu_seconds(server.pid)
                flow.steps(page, file)
                assert not page.get_by_test_id("stException").count(), flow
                return _cpu_seconds(server.pid) - start

        for name in sys.argv[1:] or FLOWS:
            small, large = (seconds(FLOWS[name], scale) for scale in (1, 10))
            print(f"{name:9} {FLOWS[name].given.small * 10:5,}  {growth(small, large)}", flush=True)


if __name__ == "__main__":
    main()
