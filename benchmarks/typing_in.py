"""From Enter in Explore's box to the sentence's picture, against the slider's floor."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from agreeviz.ui.explore.typed import LABEL
from benchmarks.driver import SCREEN, chromium, loaded, serving, settle, streamlit_command
from benchmarks.slider import ROUNDS, measure

_NOUNS = ("key", "letter", "door", "path", "label", "lock")
_WATCH = """(text) => {
  window.drawn = new Promise((resolve, reject) => {
    let start;
    addEventListener("keydown", () => (start = performance.now()), { once: true, capture: true });
    setTimeout(() => reject(new Error("the picture did not change")), 30000);
    const shows = () => text.every((word) => document.querySelector(".av-picture")?.textContent.includes(word));
    const watcher = new MutationObserver(() => shows() && (watcher.disconnect(), resolve(performance.now() - start)));
    watcher.observe(document.body, { subtree: true, childList: true });
  });
}"""


def _type(page: Page, subject: str, distractor: str) -> float:
    page.bring_to_front()
    page.get_by_role("textbox", name=LABEL).fill(f"The {subject} to the {distractor} is rusty.")
    page.evaluate(_WATCH, [subject, distractor])
    page.keyboard.press("Enter")
    taken: float = page.evaluate("window.drawn")
    settle(page)
    return taken


def main() -> None:
    home = Path(tempfile.mkdtemp())
    floor_app = streamlit_command(Path(__file__).with_name("floor_app.py"))
    with serving(home / "floor", floor_app) as (bare, _), serving(home) as (app, _), chromium() as browser:
        floor, explore = browser.new_page(viewport=SCREEN), browser.new_page(viewport=SCREEN)
        floor.goto(bare)
        floor.wait_for_selector("input[data-weight]", timeout=60_000)
        explore.goto(app)
        loaded(explore)
        floors, typed = list[float](), list[float]()
        for distractor in ("cabinets", "cellars", "gardens", "towers", "stables")[:ROUNDS]:
            floors += measure(floor)  # in turns, so that a busy moment slows both
            typed += [_type(explore, noun, distractor) for noun in _NOUNS]  # never a cached sentence
    rows = {"bare fragment": median(floors), "Enter to picture": median(typed), "the first time": typed[0]}
    for name, taken in rows.items():
        print(f"{name:20} {taken:6.1f} ms  {taken / median(floors):.2f}×")


if __name__ == "__main__":
    main()
