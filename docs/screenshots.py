"""Retakes the pictures in docs/images: `python -m docs.screenshots [NAME...]`."""

import io
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from PIL import Image
from playwright.sync_api import Page

from agreeviz.ui.state.links import Link, written
from benchmarks.driver import SCREEN, as_owner, chromium, find_grammar, loaded, serving, settle

IMAGES = Path(__file__).with_name("images")
HANDOUT = Path(__file__).parents[1] / "tests/cases/languages/gujarati.txt"  # it gets a found grammar
ANIMATION = "search"
_AS_OWNER = ("languages",)  # for its downloads. Other pages would show the path of the data folder.
TYPED = "*The key to the cabinets are rusty"

# A screenshot takes longer than a frame lasts, so the page's animations are held at each moment in turn.
_NEXT_STEP = """() => {
  document.querySelector(".av-next").click();
  window.held = document.querySelector(".av-stage").getAnimations({ subtree: true });
  window.held.forEach((each) => each.pause());
}"""
_HOLD_AT = """(share) => window.held.forEach((each) => {
  each.currentTime = share * each.effect.getComputedTiming().endTime;
})"""
_FRAMES_OF_A_STEP = 8
_BRIEFLY, _A_MOMENT, _TO_READ = 80, 800, 2600  # milliseconds


class Frame(NamedTuple):
    image: Image.Image
    milliseconds: int


def _show(page: Page, path: str, sentence: str = "long-distance", model: str = "hindi", **more: Any) -> None:
    link = Link(source="Gallery", sentence=sentence, model=model, **more)
    page.goto(f"/{path}?link={written(link)}")
    loaded(page)


def _click(page: Page, role: Literal["button", "tab"], name: str) -> None:
    page.get_by_role(role, name=name, exact=True).first.click()
    settle(page)


def _screen(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def _problems(page: Page) -> None:
    _show(page, "problems")
    find_grammar(page, HANDOUT.read_text(encoding="utf-8"))


def _build(page: Page) -> None:
    _show(page, "build", "2")
    _click(page, "tab", "Copy an example")
    _click(page, "button", "Edit a copy")


def _checkpoints(page: Page) -> None:
    _show(page, "checkpoints", "2", "hindi-hdtb")
    _click(page, "tab", "Through training")


def _languages(page: Page) -> None:
    _show(page, "languages")
    page.get_by_role("textbox").first.fill("slavic")
    page.keyboard.press("Enter")
    settle(page)
    _click(page, "button", "Russian")


SCENES: dict[str, Callable[[Page], None]] = {
    "explore": lambda page: _show(page, ""),
    "basque": lambda page: _show(page, "", "basque-three", "basque"),
    "whatif": lambda page: _show(page, "whatif", weights={"case:Erg": 11}),
    "course": lambda page: _show(page, "lessons"),
    "lesson": lambda page: _show(page, "lessons", lesson=("split-ergativity", 1, True)),
    "problems": _problems,
    "find": lambda page: _show(page, "corpus", surveyed="Synthetic Hindi"),
    "tables": lambda page: _show(page, "tables"),
    "moving": lambda page: _show(page, "tables", "hebrew-5b", "hebrew", tabs={"tables tab": "What if"}),
    "build": _build,
    "checkpoints": _checkpoints,
    "languages": _languages,
}


def _playing(page: Page) -> Iterator[Frame]:
    """The search that is on screen, from its first step to its last."""
    scrub = page.locator(".av-scrub")
    scrub.fill("0")
    scrub.blur()
    settle(page)
    page.wait_for_timeout(_A_MOMENT)
    yield Frame(_screen(page), _A_MOMENT)
    for _ in range(int(scrub.get_attribute("max") or 0)):
        page.evaluate(_NEXT_STEP)
        for frame in range(1, _FRAMES_OF_A_STEP):
            page.evaluate(_HOLD_AT, frame / _FRAMES_OF_A_STEP)
            yield Frame(_screen(page), _BRIEFLY)
        page.evaluate("window.held.forEach((each) => each.finish())")
        settle(page)
        yield Frame(_screen(page), _A_MOMENT)


def _film(page: Page) -> Iterator[Frame]:
    """The opening search, then the Ergative slider, then a typed sentence."""
    _show(page, "")
    yield from _playing(page)
    yield Frame(_screen(page), _TO_READ - _A_MOMENT)
    ergative = page.locator('input[type=range][data-weight="case:Erg"]')
    for weight in range(-6, 13, 3):
        ergative.fill(str(weight))
        settle(page)
        yield Frame(_screen(page), 3 * _BRIEFLY)
    yield Frame(_screen(page), _TO_READ)
    _show(page, "")
    for word in TYPED.split():
        page.locator(".av-typed").press_sequentially(f"{word} ")
        yield Frame(_screen(page), 2 * _BRIEFLY)
    page.keyboard.press("Enter")
    page.locator(".av-stage", has_text="cabinets").wait_for()
    settle(page)
    yield from _playing(page)
    yield Frame(_screen(page), _TO_READ)


def _save_film(frames: list[Frame], path: Path) -> None:
    """With one palette, so that the file holds only what changes from frame to frame."""
    width, height = frames[0].image.size
    strip = Image.new("RGB", (width, height * len(frames)))
    for place, frame in enumerate(frames):
        strip.paste(frame.image, (0, height * place))
    strip = strip.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (strip.crop((0, top, width, top + height)) for top in range(0, strip.height, height))
    first.save(path, save_all=True, append_images=rest, duration=[f.milliseconds for f in frames], loop=0)


def main(names: list[str]) -> None:
    home = Path(tempfile.mkdtemp())
    with serving(home) as (address, _), chromium() as browser:
        for name in names or [ANIMATION, *SCENES]:
            page = browser.new_page(viewport=SCREEN, base_url=address)
            if name in _AS_OWNER:
                page.goto(as_owner(address, home))
                loaded(page)
            if name == ANIMATION:
                _save_film(list(_film(page)), IMAGES / f"{name}.gif")
            else:
                SCENES[name](page)
                page.mouse.move(0, 0)
                page.wait_for_timeout(1000)
                image = _screen(page).quantize(256, Image.Quantize.FASTOCTREE)
                image.save(IMAGES / f"{name}.png", optimize=True)
            page.close()


if __name__ == "__main__":
    main(sys.argv[1:])
