import re

import pytest
from playwright.sync_api import expect

from agreeviz.formats.writer import to_conllu
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import load_model
from benchmarks.driver import settle, upload
from tests.browser.actions import (
    OVERLAPS,
    choose,
    drag_to_top,
    expect_attention,
    fill,
    paste,
    press,
    sees,
    set_weight,
    slider,
)  # fmt: skip
from tests.conftest import real, real_path
from tests.samples import HOSTILE, conllu, hostile_text


def real_ne_sentence():
    """One whose main probe agrees with something other than its Ergative subject."""
    for sentence in real("hi_hdtb_small-test"):
        trace = trace_search(sentence, load_model("hindi-hdtb"))
        root = sentence.roots[0]
        subjects = [
            w.id for w in sentence.children(root.id) if any(c.form == "ने" for c in sentence.children(w.id))
        ]
        probe = trace.main_probe()
        if subjects and probe and probe.goal not in (0, *subjects) and probe.attention[-1].max() > 0.8:
            return sentence, probe.goal, subjects[0]
    raise AssertionError("no such sentence")


def test_play_and_drag_ergative_in_the_gallery_and_in_a_real_treebank(page):
    press(page, "Play")
    for word in (6, 5, 4, 3):  # thii, chaah-ii, paRh-nii, kitaab
        expect_attention(page, word)
    sees(page, "up aux, down xcomp, down obj")
    drag_to_top(page, "case:Erg")
    expect_attention(page, 1)  # before the mouse is released
    page.mouse.up()
    sees(page, "does not derive")

    sentence, goal, subject = real_ne_sentence()
    upload(page, real_path("hi_hdtb_small-test"))
    press(page, "Use hindi-hdtb, trained on a real treebank")
    fill(page, "Search the treebank", sentence.sent_id)
    expect_attention(page, goal, 0.8)
    drag_to_top(page, "case:Erg")
    page.mouse.up()
    expect_attention(page, subject)


def test_tree_verdict_and_leading_sliders_fit_the_first_screen(page):
    for part in (page.locator(".av-picture"), page.locator(".av-verdict"), slider(page, "default")):
        expect(part).to_be_in_viewport(ratio=1)


def test_the_picture_keeps_its_step_and_probe_when_a_weight_moves(page):
    press(page, "chaah-ii")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect_attention(page, 4)
    set_weight(page, "case:Erg", 15)
    expect_attention(page, 1)
    expect(page.locator(".av-player")).to_have_attribute("data-step", "1")
    expect(page.locator(".av-why")).to_contain_text("15.00 Ergative")
    expect(page.get_by_role("button", name="chaah-ii")).to_have_attribute("aria-pressed", "true")


def test_a_weight_is_typed_checked_and_reset(page):
    fill(page, "Type a value for Ergative", "12,5")
    expect_attention(page, 1)
    fill(page, "Type a value for Ergative", "lots")
    sees(page, "Type a number from")
    page.get_by_role("button", name="Reset Ergative").click()
    expect_attention(page, 3)


def test_other_weights_can_be_found(page):
    expect(slider(page, "case:Dat")).to_be_hidden()
    page.get_by_label("Find a weight").fill("dative")
    expect(slider(page, "case:Dat")).to_be_visible()


def test_a_preset_is_one_click_and_edits_wait_with_their_model(page):
    set_weight(page, "lda:Yes", -5)
    expect_attention(page, 0)
    page.get_by_text("nepali", exact=True).click()
    expect_attention(page, 1)
    sees(page, "Not trained")
    page.get_by_text("hindi", exact=True).click()
    expect_attention(page, 0)


def test_a_starred_example_is_marked_and_explained(page):
    choose(page, "Sentence", "(6a) *Only the infinitive agrees")
    sees(page, "*Shahrukh")
    sees(page, "Starred, but the model accepts it")


def test_the_heat_maps_and_the_hierarchy_follow_the_weights(page):
    set_weight(page, "case:Erg", 15)
    expect(page.get_by_test_id("stGraphVizChart")).to_contain_text(re.compile(r"PROPN Erg\s*goal"))
    page.get_by_role("tab", name="Transition matrix").click()
    expect(page.get_by_test_id("stPlotlyChart")).to_contain_text("3 kitaab")


def test_broken_pasted_text_is_explained_and_kept(page):
    text = conllu("a NOUN _ 2 nsubj", "b VERB _ 1 obj")
    paste(page, text)
    sees(page, "form a cycle")
    expect(page.get_by_role("textbox", name="Or paste")).to_have_value(text)


def test_words_stay_text(page):
    paste(page, hostile_text())
    for word in HOSTILE:
        expect(page.locator(".av-picture")).to_contain_text(word)
        expect(page.get_by_test_id("stGraphVizChart")).to_contain_text(word)
    page.get_by_role("tab", name="Attention by step").click()
    sees(page, f"Where the attention of {HOSTILE[0]}")
    expect(page.get_by_test_id("stPlotlyChart")).to_contain_text(HOSTILE[1])
    assert not page.locator('[data-testid="stMain"] img').count()


@pytest.mark.parametrize("name", ["hi_pud-first500", "ur_udtb-ud-dev", "he_htb-ud-dev", "ta_ttb-ud-dev"])
def test_labels_never_overlap_or_shrink_in_long_sentences(page, name):
    paste(page, to_conllu(sorted(real(name), key=len)[-2:]))
    for step in ("show all", "Next"):
        assert page.locator("[data-word]").count() > 40
        assert page.evaluate(OVERLAPS) == []
        assert page.locator(".av-picture .form").first.bounding_box()["height"] >= 16
        press(page, step)


def test_with_reduced_motion_it_rests_on_the_last_step(visit, address):
    page = visit(address, reduced_motion="reduce")
    expect_attention(page, 3)
    press(page, "Previous step")
    page.get_by_role("button", name="Next step").click()
    assert (
        page.locator(".av-player").evaluate(
            "player => player.querySelector('svg').getAnimations({subtree: true}).length"
        )
        == 0
    )
    settle(page)


def test_a_menu_opens_just_as_a_slider_comes_to_rest(page):
    page.get_by_role("button", name="Share").evaluate(
        """(button) => {
          button.click();
          window.agreeviz.mounted.get("sliders").channel.send({ type: "settled" }, "settled");
        }"""
    )
    expect(page.get_by_label("The link")).to_be_visible(timeout=8000)
