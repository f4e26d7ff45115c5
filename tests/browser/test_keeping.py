"""Work that the address does not hold is kept too."""

import random
import time

from playwright.sync_api import expect

from agreeviz.formats.gallery import example
from agreeviz.formats.writer import to_conllu
from agreeviz.search.model.files import load_model
from benchmarks.driver import loaded, settle, upload
from tests.browser.actions import (
    choose,
    download,
    expect_attention,
    fill,
    go,
    go_back,
    paste,
    press,
    reload,
    screen,
    second_tab,
    sees,
    set_weight,
    slider,
    tab,
)
from tests.browser.conftest import app, streamlit_run
from tests.conftest import real
from tests.proxy import proxy
from tests.samples import CASES

THREE = to_conllu(map(example, "123"))


def scatter_work(page):
    paste(page, THREE)
    set_weight(page, "case:Erg", 6)
    page.get_by_role("radio", name="nepali").click()
    go(page, "Problem set")
    press(page, "Try a sample")
    tab(page, "Change the grammar")
    go(page, "Explore")


def check_work(page):
    press(page, "Next")
    sees(page, example("2").text)
    page.get_by_role("radio", name="hindi", exact=True).click()
    expect(slider(page, "case:Erg")).to_have_value("6")
    go(page, "Problem set")
    sees(page, "Weights that may change")


def test_a_reload_and_a_duplicated_tab_have_it_all(visit, address):
    page = visit(address, owner=False)
    scatter_work(page)
    reload(page)
    check_work(second_tab(page))
    assert example("1").text in str(screen(page))  # the other tab has moved on alone
    check_work(page)


def test_a_sleep_longer_than_streamlit_remembers(visit, tmp_path):
    with app(tmp_path, streamlit_run("--server.disconnectedSessionTTL=1")) as address, proxy(address) as line:
        page = visit(line.address, owner=False)
        scatter_work(page)
        wanted = screen(page)
        line.asleep = True
        line.cut()
        time.sleep(2)  # the session's time to live is what is under test
        with page.expect_event("load", timeout=60_000):
            line.asleep = False
        loaded(page)
        assert screen(page) == wanted
        check_work(page)


def test_a_visitors_model_keeps_its_training_and_outlasts_a_reload(visit, address):
    page = visit(address, owner=False)
    set_weight(page, "case:Erg", 15)
    go(page, "Checkpoints")
    sees(page, "Before it was edited")
    tab(page, "Save and share")
    page.get_by_role("textbox", name="Save this model").fill("ergative")
    press(page, "Save")
    sees(page, "Saved as ergative")
    page.goto(f"{address}/checkpoints")
    loaded(page)
    choose(page, "Model", "ergative")
    tab(page, "Through training")
    sees(page, f"After epoch {load_model().training.best_epoch}")
    assert "Not trained" not in str(screen(page))


def test_a_running_training_is_seen_after_a_reload(visit, address):
    page = visit(f"{address}/train")
    page.get_by_label("Epochs", exact=True).fill("10000")
    page.get_by_role("button", name="Train", exact=True).dblclick()
    sees(page, "of 10,000")
    page.reload()
    page.get_by_role("button", name="Cancel").click()
    sees(page, "Training was cancelled")


def test_back_from_build_returns_to_the_step_and_nothing_was_saved(visit, address):
    page = visit(address, owner=False)
    paste(page, THREE)
    press(page, "Next")
    press(page, "Previous step")
    wanted = screen(page)
    press(page, "Edit in Build")
    sees(page, "saved once you change it")
    assert not page.get_by_role("button", name="Download all").count()
    go_back(page)
    assert screen(page) == wanted
    page.go_forward()
    fill(page, "Word", "Mohan")
    go_back(page)
    assert screen(page) == wanted
    page.go_forward()
    expect(page.locator('[data-node="1"]')).to_contain_text("Mohan")


def test_a_lessons_weights_stay_in_the_lesson(visit, address):
    page = visit(address, owner=False)
    wanted = screen(page)
    go(page, "Lessons")
    press(page, "Split ergativity and the default")
    press(page, "Next")
    press(page, "Just show the answer")
    set_weight(page, "case:Erg", 15)
    expect_attention(page, 1)
    go(page, "Build")
    tab(page, "Construction kit")
    expect(page.get_by_role("combobox", name="Model")).to_have_value("hindi")
    expect_attention(page, 3)
    go(page, "Explore")
    assert screen(page) == wanted


def test_a_star_survives_changing_a_case_and_back(page):
    choose(page, "Sentence", "(6a) *Only")
    heading = page.locator(".av-heading").inner_text()
    page.locator('[data-word="3"]').click()
    page.get_by_label("Case", exact=True).select_option("Acc")
    sees(page, "Edited from")
    sees(page, "*Shahrukh")
    page.get_by_label("Case", exact=True).select_option("Nom")
    expect(page.locator(".av-heading")).to_have_text(heading, use_inner_text=True)


def test_an_rr_link_has_its_profile(visit, address):
    page = visit(f"{address}/tables")
    upload(page, CASES / "textbook" / "hebrew.conllu")
    choose(page, "Language profile", "Urdu")
    assert "Language profile = Urdu profile" in screen(page) == screen(visit(page.url))


def test_too_much_for_a_link_becomes_a_file(visit, address, tmp_path):
    page = visit(address, owner=False)
    rows = [word for sentence in real("hi_hdtb_small-test") for word in sentence][:990]
    flat = [
        w._replace(id=at, head=at - 1, deprel="dep", upos="X", lemma=random.Random(at).randbytes(16).hex())
        for at, w in enumerate(rows, 1)
    ]
    paste(page, "\n".join("\t".join(map(str, word)) for word in flat))
    sees(page, "too large for a link")
    reload(page)
    expect(page.locator("[data-word]")).to_have_count(991)
    press(page, "Share")
    press(page, "LaTeX")
    sees(page, "LaTeX cannot draw more than 150 words")
    download(page, "Save it as a file").save_as(tmp_path / "page.agreeviz")

    reader = visit(page.url, owner=False)
    sees(reader, "Ask for its file")
    upload(reader, tmp_path / "page.agreeviz")
    expect(reader.locator("[data-word]")).to_have_count(991)


def test_a_reset_can_be_undone_and_a_second_paste_keeps_the_first(page):
    set_weight(page, "case:Erg", 15)
    settle(page)
    press(page, "Reset all (1)")
    press(page, "Undo the reset")
    expect_attention(page, 1)
    paste(page, THREE)
    paste(page, to_conllu([example("7")]))
    choose(page, "Source", f"Pasted text, {' '.join(example('1').text.split()[:4])}")
    expect(page.get_by_role("combobox", name="Sentence")).to_have_value(f"1 of 3: {example('1').text}")
