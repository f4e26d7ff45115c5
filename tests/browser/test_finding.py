"""From a handout to its grammar, its paradigm and the next question."""

from playwright.sync_api import expect

from tests.browser.actions import download, reload, second_tab, sees, set_weight, tab
from tests.browser.test_problems import cell, start
from tests.samples import CASES

GUJARATI = (CASES / "languages/gujarati.txt").read_text(encoding="utf-8")


def test_a_handout_gets_its_grammar_and_an_answer_finds_it_again(visit, address):
    page = start(visit(f"{address}/problems"), GUJARATI)
    sees(page, "The simplest grammar that fits. The verb agrees in number and gender")
    sees(page, "It gets 12 of the 12 examples that it came from")
    tab(page, "Predictions")
    entry = page.locator('[data-pick="3SG.M.ERG>3SG.F.ACC"]')
    expect(entry).to_contain_text("✓ SG.F")
    entry.click()
    sees(page, "The boy saw the queen.")
    set_weight(page, "case:Erg", 8)
    expect(entry).to_contain_text("✗ SG.M")
    expect(page.locator(".av-picture")).to_contain_text("see.PST-SG.M")
    assert "edited" in download(page, "Paradigm as CSV").path().read_text(encoding="utf-8-sig")
    page.get_by_role("button", name="Add as a column").first.click()
    expect(cell(page, 0, 1)).to_have_text("✓ derived")
    page.get_by_role("button", name="PL.M: ").first.click()
    sees(page, "It gets 13 of the 13 examples")
    sees(page, "The simplest grammar that fits. The verb meets")
    reload(page)
    sees(second_tab(page), "It gets 13 of the 13 examples")
