"""The main flows by keyboard, and axe-core on every page."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.driver import loaded, settle
from tests.browser.actions import expect_attention, press, sees, slider
from tests.browser.test_install import PAGES
from tests.conftest import need

AXE = Path(__file__).parents[1] / "node_modules" / "axe-core" / "axe.min.js"
HANDOUT = "(1) Ram ne roTii khaa-yii\nRam.M ERG bread.F eat-PFV.F.SG\n‘Ram ate bread.’"
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 160)} ${node.any[0]?.message}`))"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, address, theme):
    need(AXE.exists(), "needs axe-core: npm install --no-save --prefix tests axe-core")
    page, found = visit(address, owner=False, color_scheme=theme), []
    for path, text in PAGES.items():
        page.goto(f"{address}/{path}")
        loaded(page)
        sees(page, text)
        if path == "problems":
            press(page, "Try a sample")
        page.add_script_tag(path=AXE)
        found += [f"/{path} {fault}" for fault in page.evaluate(SERIOUS)]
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
    sees(page, "probes in all")
    tab_to(page, page.get_by_role("tab", selected=True), "End")
    sees(page, "Find the errors")
