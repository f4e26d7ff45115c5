"""Retakes the pictures in docs/images: `python -m docs.screenshots`."""

import io
import tempfile
from pathlib import Path
from typing import Any, Literal

from PIL import Image
from playwright.sync_api import Page

from agreeviz.ui.state.links import Link, written
from benchmarks.driver import SCREEN, chromium, loaded, serving, settle

IMAGES = Path(__file__).with_name("images")
HANDOUT = Path(__file__).parents[1] / "tests/cases/languages/gujarati.txt"  # it gets a found grammar


def _click(page: Page, role: Literal["button", "tab"], name: str) -> None:
    page.get_by_role(role, name=name, exact=True).first.click()
    settle(page)


def main() -> None:
    with serving(Path(tempfile.mkdtemp())) as (address, _), chromium() as browser:
        page = browser.new_page(viewport=SCREEN)

        def show(path: str, sentence: str = "long-distance", model: str = "hindi", **more: Any) -> None:
            page.goto(
                f"{address}/{path}?link={written(Link(source='Gallery', sentence=sentence, model=model, **more))}"
            )
            loaded(page)

        def take(name: str) -> None:
            page.wait_for_timeout(1000)
            image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            image.quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)

        show("")
        take("explore")
        show("", "basque-three", "basque")
        take("basque")
        show("whatif", weights={"case:Erg": 11})
        take("whatif")
        show("lessons", lesson=("split-ergativity", 1, True))
        take("lesson")
        show("problems")
        page.get_by_role("textbox", name="Paste glossed").fill(HANDOUT.read_text(encoding="utf-8"))
        _click(page, "button", "Test the theories")
        take("problems")
        show("whatif", tabs={"what-if tab": "Find cases"}, surveyed="Synthetic Hindi")
        take("find")
        show("tables")
        take("tables")
        show("tables", "hebrew-5b", "hebrew", tabs={"tables tab": "What if"})
        take("moving")
        show("build", "2")
        _click(page, "tab", "Copy an example")
        _click(page, "button", "Edit a copy")
        take("build")
        show("checkpoints", model="hindi-hdtb")
        _click(page, "tab", "Through training")
        take("checkpoints")


if __name__ == "__main__":
    main()
