from playwright.sync_api import expect

from benchmarks.driver import upload
from tests.browser.actions import choose, fill, go, press, sees, tab
from tests.conftest import real_path


def test_the_built_in_tables_work_with_no_download(visit, address):
    page = visit(f"{address}/tables")
    sees(page, "1,058")
    for name, text in [
        ("Object marking", "NP.Def.Acc⟨NOUN⟩"),
        ("Paradigm", "{SBJ,PRD,OBJ,COM}"),
        ("Agreement", "Feminine SBJ"),
        ("Two treebanks", "Difference"),
        ("Typology", "Japanese"),
    ]:
        tab(page, name)
        sees(page, text)
    tab(page, "All parameters")
    fill(page, "Containing", "OBJ PRD SBJ")
    with page.expect_download() as download:
        press(page, "LaTeX")
    assert r"OBJ PRD SBJ $\square$" in download.value.path().read_text()
    press(page, "Examples of OBJ PRD SBJ □")
    sees(page, "hold no sentences")


def test_from_a_table_row_to_an_examples_derivation(visit, address):
    page = visit(f"{address}/tables")
    upload(page, real_path("he_htb_r25-dev"))
    press(page, "Examples of VSO")
    press(page, "Derivation")
    expect(page.get_by_test_id("stGraphVizChart")).to_contain_text("OBJ")
    expect(page.locator(".av-table")).to_contain_text("PRD SBJ")
    sees(page, "Their product is 10 to the power")
    page.get_by_role("slider").press("Home")
    expect(page.locator(".av-table tbody tr")).to_have_count(1)


def test_two_word_orders_differ_in_configuration_only(visit, address):
    page = visit(f"{address}/derivations")
    choose(page, "Side by side with", "Hebrew (4b)")
    sees(page, "They differ in configuration only")
    expect(page.locator("mark")).to_have_count(2)


def test_parse_on_first_start_and_open_the_parse_in_build(visit, address):
    page = visit(f"{address}/parse")
    sees(page, "3 of 3 brackets right")
    page.get_by_text("Typed", exact=True).click()
    fill(page, "Tags, or word/TAG", "dina/PROPN.Fem raata/VERB et/ADP-acc dani/PROPN")
    press(page, "Open the RR parse in Build")
    sees(page, "It still needs a relation for “et”")
    go(page, "Parse")
    tab(page, "RR against SP")
    sees(page, "do not compare directly")
    expect(page.get_by_test_id("stPlotlyChart")).to_have_count(2)


def test_parse_says_when_the_grammar_may_be_of_another_language(page):
    upload(page, real_path("mr_ufal-ud-test"))
    go(page, "Parse")
    sees(page, "read off this very treebank")
    choose(page, "Source", "Gallery")
    sees(page, "For a sentence in another language")
