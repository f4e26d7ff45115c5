"""No click is lost, and none changes more than it says."""

import re

from playwright.sync_api import expect

from benchmarks.driver import settle
from tests.browser.actions import choose, download, fill, go, paste, press, sees, set_weight, slider, tab
from tests.browser.conftest import app
from tests.browser.test_extensions import switch
from tests.mirror import NAME, mirror
from tests.test_own_work import SPANISH


def test_clicks_on_next_that_wait_for_the_same_run_all_count(page):
    set_weight(page, "case:Erg", 3)  # the clicks must also wait for its answer
    for name, times in (("Next", 5), ("Previous", 2)):
        page.get_by_role("button", name=name, exact=True).evaluate(
            "(button, times) => { while (times--) button.click() }", times
        )
        settle(page)
    expect(page.get_by_role("combobox", name="Sentence")).to_have_value(re.compile(r"· \(3\)"))


def test_a_switchs_sentences_are_listed_and_it_is_only_tried(page):
    choose(page, "Sentence", "(2) Agreement")
    go(page, "What if")
    choose(page, "Treebank", "Gallery")
    tab(page, "Theories")
    buttons = page.get_by_role("button", name="See the sentences")
    sees(page, "None to see")
    for index in range(0, buttons.count(), 3):
        buttons.nth(index).click()
        sees(page, re.compile(r"^[1-9]\d* probes? that"))
        expect(page.get_by_text("Your switches")).to_have_count(0)
        tab(page, "Theories")
        sees(page, "hindi is right for")
    press(page, "See the sentences: upward only")
    sees(page, "after is hindi (edited: upward only)")
    for button in (
        "Flows as CSV",
        "These probes as CSV",
        "These sentences as CoNLL-U",
        "Treebank as CoNLL-U",
    ):
        assert "hindi (edited: upward only)" in download(page, button).path().read_text("utf-8")
    press(page, "Reset all (1)")
    sees(page, "hindi has no edits")
    tab(page, "Theories")
    press(page, "See the sentences: upward only")
    press(page, "Keep the switch")
    sees(page, "Your switches: upward only")


def test_reset_all_resets_the_switches_too_and_can_be_undone(page):
    switch(page, "Upward")
    set_weight(page, "case:Erg", 3)
    press(page, "Reset all (2)")
    expect(page.get_by_text("Your switches")).to_have_count(0)
    press(page, "Undo the reset")
    sees(page, "Your switches: upward only")
    expect(slider(page, "case:Erg")).to_have_value("3")


def test_pasted_sentences_outlast_a_restart(visit, tmp_path):
    with app(tmp_path) as address:
        page = visit(address)
        paste(page, SPANISH)
        page.close()
    with app(tmp_path) as address:
        page = visit(address)
        choose(page, "Source", "Pasted text, María")
        expect(page.locator(".av-picture")).to_contain_text("manzanas")


def test_hindis_sliders_do_not_make_it_the_judge_of_spanish(page):
    set_weight(page, "case:Erg", 12)
    press(page, "Next")
    paste(page, SPANISH)
    sees(page, "Model: no-grammar. The tree is proposed.")
    press(page, "Edit in Build")
    sees(page, "Model: no-grammar.")
    go(page, "Explore")
    choose(page, "Source", "Gallery")
    sees(page, re.compile(r"Model: hindi \(edited: Ergative from .* to 12\)"))


def test_a_pasted_link_offers_the_sliders_back(page):
    press(page, "Next")
    link = page.evaluate("location.href")
    set_weight(page, "case:Erg", 12)
    paste(page, link)
    expect(slider(page, "case:Erg")).not_to_have_value("12")
    press(page, "Undo")
    expect(slider(page, "case:Erg")).to_have_value("12")


def test_any_feature_that_agrees_can_be_changed(page):
    press(page, "Change a word")
    for label, value in (("Person", "1"), ("NounClass", "Bantu7")):
        page.get_by_label(label, exact=True).select_option(value)
        settle(page)
    page.reload()
    press(page, "Change a word")
    expect(page.get_by_label("Person", exact=True)).to_have_value("1")
    expect(page.get_by_label("NounClass", exact=True)).to_have_value("Bantu7")
    choose(page, "Sentence", "Extension: Basque, three")
    press(page, "Change a word")
    words = page.get_by_label("Word", exact=True)
    words.select_option(index=words.locator("option").count() - 1)
    expect(page.get_by_label("Number[erg]", exact=True)).to_be_visible()


def test_a_clicker_steps_through_the_search_while_a_slider_has_the_focus(page):
    press(page, "Present")
    ergative = slider(page, "case:Erg")
    ergative.focus()
    before = ergative.input_value()
    page.keyboard.press("PageUp")
    expect(page.locator(".av-player")).to_have_attribute("data-step", "2")
    expect(ergative).to_have_value(before)


def test_a_download_is_cancelled_at_once_and_a_failure_covers_nothing(visit, tmp_path):
    with mirror("hanging") as (source, _), app(tmp_path, env={"AGREEVIZ_MIRROR": source}) as address:
        fill(page := visit(f"{address}/languages"), "Search", "Marathi")
        page.get_by_role("button", name=f"Download {NAME}").click()
        sees(page, f"Downloading {NAME}")
        press(page, "Cancel")
        assert not page.get_by_text(re.compile("Downloading|sent nothing")).count()
        press(page, "↓ dev: Download mr_ufal-ud-dev")
        expect(page.get_by_text("To add it by hand")).to_be_in_viewport()
        parts = (".st-key-downloads", "[class*=st-key-card-of]")
        box, card = (page.locator(part).bounding_box() for part in parts)
        assert box["y"] + box["height"] <= card["y"]
        press(page, "Dismiss")
        expect(page.get_by_text("To add it by hand")).to_have_count(0)
        assert not list(tmp_path.glob("treebanks/*"))
