import re

import pytest
from playwright.sync_api import expect

from agreeviz.rr.transitive import ORDERS
from benchmarks.driver import settle, upload
from tests.browser.actions import choose, fill, go, paste, press, screen, sees, set_weight, slider, tab
from tests.conftest import real_path
from tests.samples import conllu


def test_the_built_in_tables_work_with_no_download(visit, address):
    page = visit(f"{address}/tables")
    sees(page, "1,031")
    for name, text in [
        ("Object marking", "NP.Def.Acc⟨NOUN⟩"),
        ("Word order", "{SBJ,PRD,OBJ,COM}"),
        ("Object marking", "Feminine SBJ"),
        ("Two treebanks", "Difference"),
    ]:
        tab(page, name)
        sees(page, text)
    tab(page, "All parameters")
    fill(page, "Containing", "OBJ PRD SBJ")
    with page.expect_download() as download:
        press(page, "LaTeX")
    assert r"OBJ PRD SBJ $\square$" in download.value.path().read_text()
    assert download.value.suggested_filename == "Hebrew UD_Hebrew-HTB configuration.tex"
    assert "Tsarfaty, Reut" in download.value.path().read_text()
    page.get_by_role("button", name="Examples of OBJ PRD SBJ […]").first.click()
    sees(page, "hold no sentences")


def test_from_a_table_row_to_an_examples_derivation(visit, address):
    page = visit(f"{address}/tables")
    upload(page, real_path("he_htb_r25-dev"))
    page.get_by_role("button", name="Examples of VSO").click()
    press(page, "Derivation")
    expect(page.get_by_test_id("stGraphVizChart")).to_contain_text("OBJ")
    expect(page.locator(".av-table")).to_contain_text("PRD SBJ")
    sees(page, "Their product is 10 to the power")
    page.get_by_role("slider").press("Home")
    expect(page.locator(".av-table tbody tr")).to_have_count(1)


def test_two_word_orders_differ_in_configuration_only(visit, address):
    page = visit(f"{address}/parse")
    tab(page, "Derivations")
    choose(page, "Side by side with", "Hebrew (4b)")
    sees(page, "They differ in configuration only")
    expect(page.locator("mark")).to_have_count(2)
    page.get_by_role("slider").press("Home")
    expect(page.locator(".av-table tbody tr")).to_have_count(2)


def test_a_condition_stays_chosen_across_splits_and_languages(visit, address):
    page = visit(f"{address}/tables")
    tab(page, "All parameters")
    choose(page, "Conditioned on", "{PRD,SBJ}@S")
    page.get_by_text("Head", exact=True).click()
    choose(page, "Grammar from", "Finnish")
    expect(page.get_by_role("combobox", name="Conditioned on")).to_have_value(
        re.compile("^{PRD,SBJ}@S⟨VERB⟩")
    )


def test_parameters_move_sum_to_one_change_the_reading_and_travel(visit, address):
    page = visit(f"{address}/tables")
    tab(page, "What if")
    first = page.locator("[data-readings] tbody tr").first
    expect(first).to_contain_text("OVS")
    for name, percent in [("subject like an object", 50), ("definite object", 50), ("VSO", 40)]:
        set_weight(page, name, percent)
    expect(first).to_contain_text("SVO")
    settle(page)
    assert sum(float(slider(page, order).input_value()) for order in ORDERS) == pytest.approx(100, abs=0.05)
    for name in ("definite object", "subject like an object"):
        slider(page, name).locator("..").get_by_title("Reset").click()
        settle(page)
    set_weight(page, "SOV", 20)
    for name in ("SOV", "VSO"):
        settle(page)
        slider(page, name).locator("..").get_by_title("Reset").click()
    expect(page.locator(".av-slider.av-edited")).to_have_count(0)
    set_weight(page, "VSO", 40)
    choose(page, "Realization from", "Japanese")
    expect(first).to_contain_text("OVS")
    expect(slider(page, "VSO")).to_have_value("40")
    assert screen(visit(page.url)) == screen(page)


def test_what_is_pasted_is_counted_and_its_markers_are_its_own(visit, address):
    page = visit(f"{address}/tables")
    paste(
        page,
        conllu(
            "neko NOUN _ 5 obj",
            "o ADP _ 1 case",
            "inu NOUN _ 5 nsubj",
            "ga ADP _ 3 case",
            "mita VERB _ 0 root",
        ),
    )
    sees(page, "1 sentence. Computed from Pasted")
    choose(page, "Grammar from", "Hebrew (built in)")
    tab(page, "What if")
    choose(page, "Realization from", "Japanese")
    expect(page.locator("[data-readings] tbody tr td").first).to_have_text("inu ga")


def test_parse_on_first_start_and_open_the_parse_in_build(visit, address):
    page = visit(f"{address}/parse")
    sees(page, "3 of 3 brackets right")
    choose(page, "Grammar from", "Russian")
    sees(page, "a typical clause of Russian")
    choose(page, "Grammar from", "Hebrew")
    page.get_by_text("Typed", exact=True).click()
    fill(page, "Tags, or word/TAG", "dina/PROPN.Fem raata/VERB et/ADP-acc dani/PROPN")
    press(page, "Open the SP parse in Build")
    sees(page, "The tree is proposed.")
    sees(page, "nsubj")
    go(page, "Parse")
    page.get_by_text("A sentence's tags").click()
    sees(page, "The parses are not scored")
    tab(page, "RR against SP")
    sees(page, "do not compare directly")
    expect(page.get_by_test_id("stPlotlyChart")).to_have_count(4)


def test_parse_says_when_the_grammar_may_be_of_another_language(page):
    upload(page, real_path("mr_ufal-ud-test"))
    go(page, "Parse")
    sees(page, "read off this very treebank")
    choose(page, "Source", "Gallery")
    sees(page, "For a sentence in another language")
