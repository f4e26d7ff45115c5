from playwright.sync_api import expect

from tests.browser.actions import choose, sees, set_weight, tab


def show(page, words):
    """Clicks the first system with these words, and waits for the paradigm to show it."""
    row = page.locator(".av-table tr").filter(has_text=words).first
    letters = row.locator("td").all_inner_texts()[1:7]
    row.get_by_role("button").click()
    shown = page.locator("[data-pattern]")
    expect(shown).to_have_attribute("data-pattern", "".join(letters).replace("–", "D"))


def test_a_click_on_a_possible_system_shows_it(visit, address):
    page = visit(f"{address}/whatif")
    tab(page, "Map of agreement systems")
    set_weight(page, "self", 9)
    page.get_by_text("Every possible system").click()
    sees(page, "At least")
    show(page, "Moravcsik, by Case")
    sees(page, "Excluded by Moravcsik, by Case")
    sees(page, "Your other changes to hindi were reset")

    choose(page, "Theory", "Grammars")
    sees(page, "Exactly 34 systems")
    show(page, "Bobaljik's gap")
    page = visit(page.url)  # the link carries the grammar
    sees(page, "Excluded by Bobaljik's gap")
    choose(page, "Restricted by", "Case hierarchy, subject first")
    sees(page, "none are excluded")
    show(page, "Gujarati")
