from playwright.sync_api import expect

from benchmarks.driver import settle
from tests.browser.actions import OVERLAPS, choose, expect_attention, fill, go, press, sees, set_weight, tab


def switch(page, setting):
    page.get_by_role("button", name="Theory").click()
    page.get_by_role("radio", name=setting).click()
    settle(page)
    expect(page.get_by_role("radio", name=setting)).to_be_checked()
    page.keyboard.press("Escape")
    settle(page)


def test_the_dialect_switch(page):
    choose(page, "Sentence", "(7) Two verbs")
    sees(page, "The model derives this sentence.")
    switch(page, "Bhatt: parasitic")
    sees(page, "finds no goal through khaa-nii")
    sees(page, "Extension of the paper's model: Bhatt's dialect")


def test_an_example_brings_its_model_and_gives_it_back(page):
    choose(page, "Sentence", "Extension: Basque, three")
    expect(page.locator("[data-verdict]")).to_have_count(3)
    assert page.evaluate(OVERLAPS) == []
    set_weight(page, "erg/default", 20)
    sees(page, "erg is on the default")
    choose(page, "Sentence", "Extension: a conjoined subject")
    sees(page, "resolved 98%")
    set_weight(page, "resolve:nsubj", -4)
    sees(page, "closest conjunct 98%")
    choose(page, "Sentence", "(2) Agreement")
    expect(page.get_by_role("radio", name="hindi", exact=True)).to_be_checked()


def test_a_constituency_tree_with_a_phase(page):
    choose(page, "Sentence", "Extension: *agreement into")
    expect(page.locator(".barrier")).to_have_count(1)
    assert page.evaluate(OVERLAPS) == []
    choose(page, "Sentence", "Extension: a subject in the")
    expect_attention(page, 6)
    switch(page, "Downward")
    expect_attention(page, 0)


def test_what_each_theory_costs(page):
    go(page, "What if")
    tab(page, "Theories")
    press(page, "See the sentences: upward only")
    sees(page, "probes that changed goal")


def test_a_constituency_tree_is_typed_and_edited_in_build(page):
    choose(page, "Other models", "phrase-structure")
    go(page, "Build")
    fill(page, "The sentence", "[TP [vP [DP{NOM.F.SG} laRkii] [V aa-ii]] [T{F.SG} thii]]", "Tab")
    press(page, "Start the tree")
    sees(page, "The model derives this sentence.")
    fill(
        page,
        "Brackets",
        page.get_by_role("textbox", name="Brackets").input_value().replace("Nom", "Erg"),
        "Tab",
    )
    expect_attention(page, 0)
    press(page, "Delete word")
    sees(page, "edit its brackets")
