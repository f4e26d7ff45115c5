"""After any sequence of actions, a reload and a new browser give the same picture."""

import random

import pytest
from playwright.sync_api import expect

from benchmarks.driver import settle
from tests.browser.actions import go, go_back, reload, screen

PAGES = [
    "Explore",
    "Explore",
    "Build",
    "Problem set",
    "What if",
    "Find and audit",
    "Lessons",
    "Checkpoints",
    "Parameter tables",
    "Parse",
    "Languages",
]
# Not what leaves the page, opens a menu or a file, takes seconds, or is a passing state of the screen.
SKIPPED = (
    "Share|Theory|Upload|Choose|Rename|Recently|Save|Download|CSV|CoNLL-U$|LaTeX|DOT|File|Play|Fit$|Theories|"
    "Export|This set|Add examples|Keep as|Present|Change a word|Whole sentence|Load a file|Accuracy"
)
CLICKABLE = f"""() => [...document.querySelectorAll(
  '[data-testid=stMain] :is([data-testid=stButton] button, .av-panel button, .av-player button, [role=tab], ' +
  '[data-testid=stButtonGroup] button)')].filter((control) => !control.disabled && control.innerText.trim() &&
  control.checkVisibility({{ visibilityProperty: true }}) && !/{SKIPPED}/.test(control.innerText))"""
PICTURE = (
    ".av-heading, .av-player, .av-table, .av-tiles, .av-slider, [data-testid=stGraphVizChart], [role=tablist]"
)


def pick(page, rng, controls):
    found = list(controls.get_properties().values())
    return rng.choice(found).as_element() if found else None


def click(page, rng):
    if control := pick(page, rng, page.evaluate_handle(CLICKABLE)):
        said = control.inner_text()
        control.click()
        return said
    return None


def slide(page, rng):
    if sliders := page.locator("input[type=range]:visible").all():
        rng.choice(sliders).evaluate(
            """(input, share) => { input.value = +input.min + share * (input.max - input.min);
            input.dispatchEvent(new Event('input')) }""",
            rng.random(),
        )


def select(page, rng):
    if lists := page.locator("[data-testid=stSelectbox] [role=combobox]:enabled:visible").all():
        rng.choice(lists).focus()
        settle(page)  # focusing may scroll the page, and a scroll that comes late closes the list
        page.keyboard.press("ArrowDown")
        options = page.get_by_role("listbox").get_by_role("option")
        expect(options.first, page.evaluate("document.activeElement.ariaLabel")).to_be_visible()
        options.nth(rng.randrange(min(options.count(), 5))).click()


def navigate(page, rng):
    go(page, title := rng.choice(PAGES))
    return title


def back(page, _):
    if page.evaluate("navigation.canGoBack"):
        go_back(page)


@pytest.mark.parametrize("seed", [1, 2])  # 0 wanders into a grid of the whole Gallery, which takes a minute
def test_random_walk(visit, address, seed):
    rng, page, trail = random.Random(seed), visit(address), []
    for step in range(1, 25):
        if page.get_by_role("dialog").count():
            page.keyboard.press("Escape")
            settle(page)
        action = rng.choice([click] * 5 + [slide, slide, select, select, navigate, navigate, back])
        trail.append((action.__name__, action(page, rng)))
        settle(page)
        if step % 6 == 0:
            wanted = screen(page, PICTURE)
            if not page.get_by_text("too large for a link").count():  # test_keeping.py has that case
                reader = visit(page.url)
                assert screen(reader, PICTURE) == wanted, trail
                reader.close()
            reload(page)
            assert screen(page, PICTURE) == wanted, trail
