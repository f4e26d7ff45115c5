"""Retakes the pictures in docs/images: `python -m docs.screenshots`."""

import tempfile
from pathlib import Path

from benchmarks.driver import SCREEN, chromium, serving, settle

IMAGES = Path(__file__).with_name("images")


def main() -> None:
    with serving(Path(tempfile.mkdtemp())) as (address, _), chromium() as browser:
        page = browser.new_page(viewport=SCREEN)
        page.goto(address)
        page.wait_for_selector("[data-word]", timeout=60_000)
        settle(page)
        page.screenshot(path=IMAGES / "explore.png")


if __name__ == "__main__":
    main()
