"""Each download button gives what is on screen, also when it is clicked before the last change is answered."""

import csv
import io
import json
import re
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from agreeviz.formats.reader import parse_treebank
from agreeviz.lessons.lesson import bundled_lessons
from benchmarks.driver import settle
from tests.browser.actions import choose, download, go, press, sees, set_weight, tab
from tests.proxy import proxy


@pytest.fixture
def slowly(visit, address):
    with proxy(address) as slow:

        def opened(path):
            page = visit(f"{slow.address}/{path}", owner=False)
            slow.round_trip = 0.3
            return page

        yield opened


def text(page, button, nth=0):
    return download(page, button, nth).path().read_text("utf-8-sig")


def rows(page, button, nth=0):
    return list(csv.reader(io.StringIO(text(page, button, nth))))[1:]


def shown_rows(table):
    return [row.locator("td").all_inner_texts() for row in table.locator("tbody tr").all()]


def numbers(cells):
    """As the screen rounds them."""
    found = (cell.replace(",", "") for cell in cells)
    return {round(float(cell), 3) for cell in found if re.fullmatch(r"[+-]?[\d.]+(e-\d+)?", cell)}


def test_every_figure_has_the_step_and_weights_on_screen(slowly):
    page = slowly("")
    press(page, "Share")
    last = download(page, "PNG").path().read_bytes()
    set_weight(page, "case:Erg", 1)  # the subject and the infinitive share the attention
    page.keyboard.press("ArrowLeft")
    svg = ElementTree.fromstring(text(page, "SVG"))
    expect(page.locator(".av-player")).to_have_attribute("data-step", "2")
    on_screen = page.locator("[data-word]").evaluate_all(
        "words => words.map((word) => +word.dataset.attention)"
    )
    assert [float(g.get("data-attention")) for g in svg.iter() if g.get("data-word")] == on_screen
    shares = set(re.findall(r"[\d.]+%", " ".join(page.locator(".share").all_text_contents())))
    assert shares - {"100%"}
    assert set(re.findall(r"[\d.]+%", text(page, "DOT"))) == shares
    assert set(re.findall(r"[\d.]+%", text(page, "LaTeX").replace("\\%", "%"))) == shares
    assert '"step": 2' in text(page, "HTML")
    png = download(page, "PNG").path()
    assert png.read_bytes() != last and Image.open(png).width == 3 * int(svg.get("width"))


def test_what_if_files_follow_a_filter_that_was_only_just_typed(slowly):
    page = slowly("whatif")
    set_weight(page, "case:Erg", 11)
    settle(page)
    page.get_by_role("textbox", name="Word in the sentence").fill("kitaab")
    probes = rows(page, "These probes as CSV")
    sees(page, f"of which {len(probes):,} pass the filters")
    sentences = parse_treebank(text(page, "These sentences as CoNLL-U"))
    assert {sentence.sent_id for sentence in sentences} == {row[0] for row in probes}
    assert all("kitaab" in {word.form for word in s} | {word.lemma for word in s} for s in sentences)
    flows = shown_rows(page.locator(".av-table").first)
    assert [row[:3] for row in rows(page, "Flows as CSV")][: len(flows)] == flows
    sees(page, f"{text(page, 'Treebank as CoNLL-U').count('Goal='):,} probes in all")


def test_a_theorys_sentences_are_those_that_its_row_counts(visit, address):
    page = visit(f"{address}/whatif")
    set_weight(page, "case:Erg", 11)
    settle(page)
    after = page.locator('[data-pick="wrong after"] b').inner_text()
    tab(page, "Theories")
    sees(page, f"to 11) is right for {after}")
    row = next(row for row in shown_rows(page.locator(".av-table")) if row[0] == "Upward only")
    in_file = next(line for line in rows(page, "Download as CSV") if line[0] == "upward only")
    assert in_file[1:4] == [count.replace(",", "") for count in row[4:7]]
    press(page, "See the sentences: upward only")
    sees(page, f"{row[4]} probes that changed goal")
    sees(page, f"{after} right before")


def test_a_models_files_have_the_edit(slowly):
    page = slowly("")
    set_weight(page, "case:Erg", 12.5)
    go(page, "Checkpoints")
    assert next(row for row in rows(page, "Download as CSV") if row[0] == "case:Erg")[3] == "12.5"
    tab(page, "Accuracy and errors")
    accuracy, errors = (page.locator(".av-table").nth(index) for index in (0, 1))
    assert [row[2] for row in rows(page, "Download as CSV")] == [
        r[2].replace(",", "") for r in shown_rows(accuracy)
    ]
    sees(page, f"1 to {len(shown_rows(errors))} of {len(rows(page, 'Download as CSV', 1)):,}")
    tab(page, "Save and share")
    page.get_by_role("textbox", name="Save this model").fill("just typed")
    model = json.loads(text(page, "Download"))
    assert (model["name"], model["weights"]["case:Erg"]) == ("just typed", 12.5)


@pytest.mark.parametrize("title", ["Word order", "Object marking", "All parameters", "Two treebanks"])
def test_the_rr_tables_files_have_the_figures_on_screen(visit, address, title):
    page = visit(f"{address}/tables")
    choose(page, "Grammar from", "German")
    tab(page, title)
    tables = page.locator(".av-table:has([data-pick])").all()
    assert len(tables) == page.get_by_role("button", name="CSV").count() > 0
    for index, table in enumerate(tables):
        on_screen = numbers(table.locator("[data-pick]").all_inner_texts())
        assert on_screen <= numbers(cell for row in rows(page, "CSV", index) for cell in row)
        assert on_screen <= numbers(re.findall(r"[\d.,]+\d|\d", text(page, "LaTeX", index)))


def test_a_derivations_files_are_unfolded_as_far_as_the_screen(slowly):
    page = slowly("parse")
    tab(page, "Derivations")
    page.get_by_role("slider").press("Home")
    settle(page)
    nodes = page.locator("[data-testid=stGraphVizChart] .node")
    expect(nodes).to_have_count(2)
    assert len(re.findall(r"\d \[label", text(page, "DOT"))) == text(page, "LaTeX (forest)").count("[{") == 2


def test_the_results_and_a_lessons_file(visit, address):
    page = visit(f"{address}/table1")
    page.get_by_text("The paper's own figures").click()
    assert rows(page, "Download as CSV") == shown_rows(page.locator(".av-table"))
    go(page, "Parse")
    tab(page, "RR against SP")
    page.get_by_role("radiogroup", name="Data").get_by_text("Icelandic").click()
    settle(page)
    cells = rows(page, "Download as CSV")
    assert cells and all(row[0].startswith("Icelandic") for row in cells)
    assert all(row[-3:-1] == ["Icelandic", "GreynirCorpus"] for row in cells)
    for row in cells:
        for f1 in row[4:6]:
            expect(page.locator(".st-key-our-grid")).to_contain_text(f"{float(f1):.1f}")
    go(page, "Lessons")
    press(page, "Probes and goals")
    press(page, "Share")
    assert download(page, "File").path().read_bytes() == bundled_lessons()["probes-and-goals"]
