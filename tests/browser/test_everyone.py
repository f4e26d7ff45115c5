"""The main flows by keyboard, and axe-core on every page."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.driver import loaded, settle
from tests.browser.actions import choose, expect_attention, go, press, sees, slider, tab
from tests.browser.test_finding import GUJARATI
from tests.browser.test_install import PAGES
from tests.browser.test_problems import start
from tests.conftest import need

AXE = Path(__file__).parents[1] / "node_modules" / "axe-core" / "axe.min.js"
HANDOUT = "(1) Ram ne roTii khaa-yii\nRam.M ERG bread.F eat-PFV.F.SG\n‘Ram ate bread.’"
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 160)} ${node.any[0]?.message}`))"""


def faults(page, where):
    page.add_script_tag(path=AXE)
    return [f"{where}: {fault}" for fault in page.evaluate(SERIOUS)]


@pytest.fixture(params=["light", "dark"])
def themed(visit, address, request):
    need(AXE.exists(), "needs axe-core: npm install --no-save --prefix tests axe-core")
    return visit(address, owner=False, color_scheme=request.param)


def test_axe_finds_nothing_serious(themed, address):
    page, found = themed, []
    for path, text in PAGES.items():
        page.goto(f"{address}/{path}")
        loaded(page)
        sees(page, text)
        if path == "problems":
            press(page, "Try a sample")
        found += faults(page, f"/{path}")
    assert not found, "\n".join(found)


def test_axe_finds_nothing_serious_in_the_tabs_about_grammars(themed):
    go(page := themed, "Problem set")
    tab(start(page, GUJARATI), "Predictions")
    page.locator('[data-pick="3SG.M.ERG>3SG.F.ACC"]').click()
    sees(page, "The boy saw the queen.")
    sees(page, "Add as a column")
    settle(page)
    found = faults(page, "predictions")

    tab(page, "Change the grammar")
    page.locator(".st-key-probe-1").get_by_role("button", name="More").click()
    sees(page, "It stops at")
    settle(page)
    found += faults(page, "editor")
    page.keyboard.press("Escape")

    go(page, "What if")
    tab(page, "Map of agreement systems")
    page.get_by_text("Every possible system").click()
    choose(page, "Theory", "Grammars")
    sees(page, "Exactly 34 systems")
    found += faults(page, "typology")
    assert not found, "\n".join(found)


def tab_to(page, target, keys=None):
    """By the Tab key alone."""
    expect(target := target.first).to_be_visible()
    handle = target.element_handle()
    for _ in range(150):
        if handle.evaluate("(element) => element.contains(document.activeElement)"):
            page.keyboard.press(keys) if keys else None
            return settle(page)
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {target}")


def test_the_main_flows_by_keyboard_alone(visit, address):
    page = visit(address, owner=False)

    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    tab_to(page, slider(page, "case:Erg"), "End")
    expect_attention(page, 1)
    tab_to(page, page.get_by_role("group", name="The tree"), "ArrowLeft")
    expect(page.locator(".av-player")).to_have_attribute("data-step", "2")

    tab_to(page, page.get_by_role("link", name="Problem set"), "Enter")
    tab_to(page, page.get_by_role("textbox", name="Paste glossed"))
    page.keyboard.insert_text(HANDOUT)
    tab_to(page, button("Test the theories"), "Enter")
    tab_to(page, page.locator(".av-sheet tbody tr button").first, "ArrowRight")
    page.keyboard.press("Enter")
    sees(page, "Model: subject-only")

    tab_to(page, page.get_by_role("link", name="Lessons"), "Enter")
    tab_to(page, button("Split ergativity and the default"), "Enter")
    tab_to(page, button("the default"), "Enter")
    sees(page, "You said the default")

    tab_to(page, button("Corpora"), "Enter")
    expect(page.get_by_role("menuitem", name="Treebanks")).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    sees(page, "prove the point")
    tab_to(page, page.get_by_role("tab", selected=True), "End")
    sees(page, "Find the errors")
