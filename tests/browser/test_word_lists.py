from playwright.sync_api import expect

from benchmarks.driver import settle
from tests.browser.actions import press
from tests.browser.test_build import EXAMPLE_2, node


def test_arrow_keys_pass_over_choices_that_would_be_refused(visit, address):
    page = visit(f"{address}/build")
    page.get_by_role("textbox", name="The sentence").fill(EXAMPLE_2)
    press(page, "Start the tree")
    node(page, 1).click()
    settle(page)
    head = page.get_by_label("Head", exact=True)
    for key, value in ("ArrowUp", "3"), ("ArrowUp", "0"), ("ArrowDown", "3"):  # “ne”, word 2, is under word 1
        head.press(key)
        settle(page)
        expect(head).to_have_value(value)
    relation = page.get_by_label("Relation", exact=True)
    relation.select_option("reparandum")
    settle(page)
    relation.press("ArrowDown")
    settle(page)
    expect(relation).to_have_value("vocative")
    expect(head).to_have_value("3")
