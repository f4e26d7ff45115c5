import pytest
from PIL import Image
from playwright.sync_api import expect

from agreeviz.formats.writer import to_conllu
from benchmarks.driver import settle
from tests.browser.actions import (
    choose,
    download,
    expect_attention,
    fill,
    go,
    paste,
    press,
    screen,
    sees,
    set_weight,
    slider,
    tab,
)
from tests.browser.conftest import app
from tests.conftest import real
from tests.samples import HOSTILE, hostile_text

SHARES = "[...document.querySelectorAll('[data-word]')].map((word) => word.dataset.attention)"
SHAPES = """[...document.querySelectorAll('[data-testid=stGraphVizChart] .node :is(path, polygon, text)')]
  .map((shape) =>
  [shape.textContent, ...[...shape.attributes].map(({ name, value }) => name + value).sort()].join()).sort()"""
PAGES = [
    "Build",
    "Problem set",
    "What if",
    "Find and audit",
    "Lessons",
    "Treebanks",
    "Checkpoints",
    "Train",
    "Parameter tables",
    "Parse",
    "Languages",
]


def edited(page):
    set_weight(page, "case:Erg", 6)
    page.wait_for_function("location.search.includes('link=')")
    settle(page)


def test_a_link_gives_the_same_picture_as_a_new_servers_first_request(page, visit, tmp_path):
    go(page, "Build")
    fill(
        page,
        "The sentence",
        "Ram ne roTii khaa-yii thii\nRam.M ERG bread.F.SG eat-PFV.F.SG be.PST.F.SG",
        "Tab",
    )
    press(page, "Start the tree")
    go(page, "Explore")
    page.get_by_role("radio", name="table2").click()
    settle(page)
    edited(page)
    page.locator('[data-probe="4"]').click()
    settle(page)
    press(page, "Previous step")
    wanted, query = page.evaluate(SHARES), page.url.partition("?")[2]
    with app(tmp_path) as fresh:
        other = visit(f"{fresh}/build?{query}")
        expect(other.locator(".av-player")).to_have_attribute("data-step", "2")
        assert other.evaluate(SHARES) == wanted and len(set(wanted)) > 2
        go(other, "Explore")
        expect(slider(other, "case:Erg")).to_have_value("6")
        assert other.evaluate(SHARES) == wanted


def test_a_damaged_link_says_so_and_the_page_still_works(visit, address):
    page = visit(f"{address}/whatif?link=1.eNqrVirOLy1KTlWy")
    sees(page, "This link is damaged")
    sees(page, "probes in all")


def test_the_sentence_and_edits_follow_through_every_page(page):
    edited(page)
    wanted, link = page.evaluate(SHARES), page.url
    for title in [*PAGES, "Explore"]:
        go(page, title)
    assert (page.evaluate(SHARES), page.url) == (wanted, link)


def test_png_and_svg_from_the_app(page):
    press(page, "Share")
    image = Image.open(download(page, "PNG").path()).convert("RGB")
    assert image.width > 1200 and (0xD5, 0x5E, 0x00) in {colour for _, colour in image.getcolors(1 << 20)}
    assert "kitaab" in download(page, "SVG").path().read_text("utf-8")


def test_the_html_figure_plays_offline_and_words_stay_text(page, visit, tmp_path):
    paste(page, hostile_text())
    press(page, "Share")
    download(page, "HTML").save_as(tmp_path / "slide.html")
    slide = visit((tmp_path / "slide.html").as_uri(), offline=True)
    slide.get_by_role("button", name="Play").click()
    expect_attention(slide, 6)
    expect(slide.locator(".av-player")).to_have_attribute("data-step", "3")
    assert slide.title() != "1" and slide.locator("img").count() == 0
    expect(slide.locator(".form").first).to_have_text(HOSTILE[0])


def test_presenting_shows_the_picture_and_the_chosen_sliders(page):
    small = page.locator(".av-picture").bounding_box()["width"]
    press(page, "Present")
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    expect(page.locator("input[data-weight]")).to_have_count(2)
    expect(slider(page, "case:Erg")).to_be_in_viewport()
    assert page.locator(".av-picture").bounding_box()["width"] > 1.4 * small
    set_weight(page, "case:Erg", 15)
    expect_attention(page, 1)
    press(page, "Stop presenting")
    expect(page.get_by_test_id("stHeader")).to_be_visible()


def test_a_lesson_asks_first_keeps_its_place_and_spares_the_users_edits(page):
    edited(page)
    go(page, "Lessons")
    press(page, "Split ergativity and the default")
    press(page, "Next")
    assert not page.locator(".goal").count()
    press(page, "kitaab")
    sees(page, "You are right. The answer: kitaab")
    go(page, "Explore")
    choose(page, "Sentence", "(3) Default")
    expect(slider(page, "case:Erg")).to_have_value("6")
    go(page, "Lessons")
    set_weight(page, "case:Erg", 15)
    settle(page)
    page.reload()
    sees(page, "Step 2 of 4")
    expect_attention(page, 1)


def test_the_hebrew_lesson(visit, address):
    page = visit(f"{address}/lessons")
    press(page, "Hebrew word order and object marking")
    press(page, "SOV")
    sees(page, "The answer: SVO. You said SOV.")
    press(page, "Next")
    press(page, "configuration")
    expect(page.get_by_test_id("stGraphVizChart")).to_have_count(2)


def test_controls_show_the_same_state_on_every_page_and_the_tab_is_in_the_link(page):
    choose(page, "Sentence", "Extension: Basque, three")
    go(page, "Parse")
    for title in ("Derivations", "Parse a sentence"):
        tab(page, title)
        expect(page.get_by_role("combobox", name="Sentence")).to_have_value(
            "Several markers · Extension: Basque, three goals"
        )
    go(page, "What if")
    expect(page.get_by_role("radio", name="basque")).to_be_checked()
    tab(page, "Theories")
    page.reload()
    sees(page, "Each row flips one")


def test_a_second_paste_and_a_menu_by_keyboard(page):
    paste(page, "[TP [VP [DP{F} she] [V came]] [T is]]")
    paste(page, "[TP [VP [DP{PL} they] [V came]] [T are]]")
    sees(page, "Model: phrase-structure")
    expect_attention(page, 1)
    page.get_by_role("button", name="Theory").focus()
    page.keyboard.press("Enter")
    sees(page, "Infinitives")
    page.keyboard.press("Tab")
    expect(page.get_by_test_id("stPopoverBody").locator(":focus")).to_have_count(1)


def test_presenting_names_the_model_keeps_a_long_tree_large_and_obeys_the_keys(page):
    paste(page, to_conllu([next(s for s in real("hi_hdtb_small-test") if 30 < len(s) < 35)]))
    small = page.locator(".av-picture .form").first.bounding_box()["height"]
    press(page, "Present")
    sees(page, "Model: hindi")
    press(page, "Use hindi-hdtb, trained on a real treebank")
    sees(page, "Model: hindi-hdtb")
    assert page.locator(".av-picture .form").first.bounding_box()["height"] > 1.3 * small
    slider(page, "case:Nom").click()
    for key, step in (("ArrowLeft", "2"), ("PageUp", "1"), ("PageDown", "2")):
        page.keyboard.press(key)
        expect(page.locator(".av-player")).to_have_attribute("data-step", step)
    press(page, "Choose")
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stHeader")).to_be_visible()


@pytest.mark.parametrize("path", ["", "derivations", "parse"])
def test_a_redrawn_graph_is_the_graph_drawn_afresh(visit, address, path):
    page = visit(f"{address}/{path}", color_scheme="dark")
    for title in ("Extension: *agreement into", "Hebrew (6a)", "(2) Agreement"):
        choose(page, "Sentence", title)
    drawn = []
    for each in (page, visit(page.url, color_scheme="dark")):
        screen(each)
        drawn.append(each.evaluate(SHAPES))
    assert drawn[0] == drawn[1] != []
