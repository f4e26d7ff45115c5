"""The main flows by keyboard, and axe-core on every page."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from agreeviz.ui.explore.typed import LABEL
from agreeviz.ui.frame.navigation import SECTIONS
from benchmarks.driver import settle
from tests.browser.actions import choose, expect_attention, fill, go, press, screen, sees, slider, tab
from tests.browser.test_finding import GUJARATI
from tests.browser.test_install import PAGES
from tests.browser.test_problems import start
from tests.conftest import need

AXE = Path(__file__).parents[1] / "node_modules" / "axe-core" / "axe.min.js"
HANDOUT = "(1) Ram ne roTii khaa-yii\nRam.M ERG bread.F eat-PFV.F.SG\n‘Ram ate bread.’"
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 160)} ${node.any[0]?.message}`))"""


_THEME = "(scheme) => getComputedStyle(document.querySelector('[data-testid=stApp]')).colorScheme === scheme"


def faults(page, where):
    """In both themes. The app follows the system's at once, which saves doing everything twice."""
    need(AXE.exists(), "needs axe-core: npm install --no-save --prefix tests axe-core")
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)
        page.add_style_tag(content="* { transition: none !important }")  # or colours are read half-way
    found = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        page.wait_for_function(_THEME, arg=scheme)
        screen(page)
        found += [f"{where}, {scheme}: {fault}" for fault in page.evaluate(SERIOUS)]
    return found


def test_axe_finds_nothing_serious_and_the_menu_is_one_row(visit, address):
    page, found = visit(address, owner=False), []
    tops = page.locator("[data-testid=stTopNavLink], [data-testid=stTopNavSection]").evaluate_all(
        "entries => entries.map((entry) => [entry.innerText.split('\\n')[0], entry.getBoundingClientRect().top])"
    )
    assert [title for title, top in tops if 0 < top < 30] == [*SECTIONS[""].values(), *list(SECTIONS)[1:]]
    for pages in SECTIONS.values():
        for name, title in pages.items():
            go(page, title)
            sees(page, PAGES[name.removeprefix("explore")])
            if name == "problems":
                press(page, "Try a sample")
            found += faults(page, title)
    assert not found, "\n".join(found)


def test_axe_finds_nothing_serious_in_a_typed_sentence_and_a_found_grammar(visit, address):
    page = visit(address, owner=False)
    fill(page, LABEL, "*The key to the cabinets are rusty.")
    sees(page, "rules it out too")
    press(page, "Add to a lesson")
    sees(page, "The engine's answer")
    found = faults(page, "typed, and a new step")
    page.keyboard.press("Escape")

    go(page, "Problem set")
    found += faults(page, "pasting")
    tab(start(page, GUJARATI), "Predictions")
    page.locator('[data-pick="3SG.M.ERG>3SG.F.ACC"]').click()
    sees(page, "The boy saw the queen.")
    sees(page, "Add as a column")
    found += faults(page, "predictions")

    tab(page, "Change the grammar")
    page.locator(".st-key-probe-1").get_by_role("button", name="More").click()
    sees(page, "It stops at")
    found += faults(page, "editor")

    go(page, "What if")
    tab(page, "Map of agreement systems")
    page.get_by_text("Every possible system").click()
    choose(page, "Theory", "Grammars")
    sees(page, "Exactly 34 systems")
    found += faults(page, "typology")
    assert not found, "\n".join(found)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tab_to(page, target, keys=None):
    """By the Tab key alone."""
    settle(page)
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

    tab_to(page, slider(page, "case:Erg"), "End")
    expect_attention(page, 1)
    tab_to(page, page.get_by_role("group", name="The tree"), "ArrowLeft")
    expect(page.locator(".av-player")).to_have_attribute("data-step", "2")

    tab_to(page, page.get_by_role("link", name="Problem set"), "Enter")
    tab_to(page, page.get_by_role("textbox", name="Paste glossed"))
    page.keyboard.insert_text(HANDOUT)
    tab_to(page, button(page, "Test the theories"), "Enter")
    tab_to(page, page.locator(".av-sheet tbody tr button").first, "ArrowRight")
    page.keyboard.press("Enter")
    sees(page, "Model: subject-only")

    tab_to(page, page.get_by_role("link", name="Lessons"), "Enter")
    tab_to(page, button(page, "Split ergativity and the default"), "Enter")
    tab_to(page, button(page, "the default"), "Enter")
    sees(page, "You said the default")

    tab_to(page, button(page, "Corpora"), "Enter")
    expect(page.get_by_role("menuitem", name="Treebanks")).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    sees(page, "prove the point")
    tab_to(page, page.get_by_role("tab", selected=True), "End")
    sees(page, "Find the errors")


def test_from_a_sentence_to_a_grammar_by_keyboard_alone(visit, address):
    page = visit(address, owner=False)
    tab_to(page, page.get_by_role("textbox", name=LABEL))
    page.keyboard.insert_text("*The key to the cabinets are rusty.")
    page.keyboard.press("Enter")
    sees(page, "rules it out too")
    tab_to(page, page.get_by_text("All other weights"), "Enter")
    expect(slider(page, "case:Erg")).to_be_visible()
    button(page, "Add to a lesson").press("Enter")
    tab_to(page, button(page, "Add it and open the lesson"), "Enter")
    tab_to(page, page.get_by_role("textbox", name="Title of the step"))
    page.keyboard.insert_text("My own title")
    tab_to(page, button(page, "Just show the answer"))
    sees(page, "1. My own title")

    page.get_by_role("link", name="Problem set").press("Enter")
    tab_to(page, page.get_by_role("textbox", name="Paste glossed"))
    page.keyboard.insert_text(GUJARATI)
    tab_to(page, button(page, "Test the theories"), "Enter")
    sees(page, "The simplest grammar that fits.")
    tab_to(page, page.get_by_role("tab", selected=True), "ArrowRight")
    tab_to(page, cell := page.locator('[data-pick="3SG.M.ERG>3SG.F.ACC"]'), "Enter")
    sees(page, "The boy saw the queen.")
    expect(cell).to_be_focused()

    page.get_by_role("tab", selected=True).press("End")
    tab_to(page, button(page, "More"), "Enter")
    expect(button(page, "Less")).to_be_focused()
    tab_to(page, page.get_by_role("checkbox", name="Agreement is optional"), "Space")
    tab_to(page, button(page, "Add the grammar"), "Enter")
    expect(page.locator(".av-sheet thead button")).to_have_count(2)
    expect(page.locator(".av-sheet thead button").last).not_to_contain_text("12 of 12")
