"""What is on screen, and what is taken away from it, says that the model was edited."""

from xml.etree import ElementTree

from playwright.sync_api import expect

from agreeviz.formats.gallery import example
from agreeviz.formats.writer import to_conllu
from agreeviz.lessons.lesson import bundled_lessons, parse_lesson
from agreeviz.lessons.offline import problem_page
from agreeviz.search.weights import WeightKey
from agreeviz.trees.treebank import Treebank
from benchmarks.driver import settle
from tests.browser.actions import choose, download, expect_attention, press, sees, set_weight
from tests.browser.conftest import app
from tests.test_naming import HINDI

EDITED = "hindi (edited: Ergative from -8.94 to 15)"
TWO = example("2").meta("title")


def test_play_example_2_raise_ergative_export_and_read_that_the_model_was_edited(page):
    choose(page, "Sentence", TWO)
    press(page, "Play")
    expect_attention(page, 3)
    expect(page.locator(".av-whose")).to_have_text("Model: hindi.")
    expect(page.get_by_label("Type a value for Ergative")).to_have_value("−8.94")  # as in EDITED
    set_weight(page, "case:Erg", 15)
    expect_attention(page, 1)
    expect(page.locator(".av-whose")).to_have_text(f"Model: {EDITED}.")
    press(page, "Share")
    files = {name: download(page, name).path().read_text("utf-8") for name in ("SVG", "LaTeX", "HTML", "DOT")}
    assert all(EDITED in text for text in files.values())
    drawn = [each.text for each in ElementTree.fromstring(files["SVG"]).findall(".//{*}text")]
    assert f"Model: {EDITED}." in drawn


def test_a_lesson_names_its_rival_also_when_presenting(visit, address):
    page = visit(f"{address}/lessons")
    lessons = (parse_lesson(data, name) for name, data in bundled_lessons().items())
    lesson = next(each for each in lessons if each.step[-1].title == "A rival: one search")
    press(page, lesson.title)
    for _ in lesson.step[1:]:
        press(page, "Next")
    press(page, "Just show the answer")
    rival = "Model: arabic-order (edited: one search for all features)."
    expect(page.locator(".av-whose")).to_have_text(rival)
    press(page, "Present")
    expect(page.locator(".av-whose")).to_have_text(rival)
    expect(page.locator(".av-whose")).to_be_in_viewport()


def test_the_web_page_of_a_problem_set_heads_a_moved_theory_as_edited(browser, tmp_path):
    examples = Treebank("mine", (example("2"),))
    html = problem_page("mine", examples, {"hindi": HINDI}, "hindi", [WeightKey.parse("case:Erg")])
    (tmp_path / "set.html").write_text(html, encoding="utf-8")
    with browser.new_page() as page:
        page.goto((tmp_path / "set.html").as_uri())
        heading = page.locator(".av-sheet th span")
        expect(heading).to_have_text("hindi")
        page.get_by_role("slider", name="Ergative").press("End")
        expect(heading).to_have_text("hindi (edited)")
        sees(page, "Ergative from -8.94 to 15.0")


def test_rr_tables_and_their_files_say_that_they_count_proposed_trees(visit, tmp_path):
    (tmp_path / "treebanks").mkdir()
    trees = [example("1"), example("2").with_meta(tree="proposed")]
    (tmp_path / "treebanks" / "mine.conllu").write_text(to_conllu(trees), encoding="utf-8")
    with app(tmp_path) as address:
        page = visit(f"{address}/tables", home=tmp_path)
        choose(page, "Grammar from", "mine")
        said = "1 of the 2 trees is proposed. The counts include it."
        sees(page, said)
        for button in ("CSV", "LaTeX"):
            assert said in download(page, button).path().read_text("utf-8")


def test_train_does_not_start_while_a_field_shows_an_impossible_number(visit, address):
    page = visit(f"{address}/train")
    page.get_by_label("Epochs", exact=True).fill("0")
    page.get_by_role("button", name="Train", exact=True).click()
    sees(page, "The number of epochs must be from 1 to 10,000, not 0.")
    settle(page)
    sees(page, "Choose the data and press Train")
    page.get_by_label("Epochs", exact=True).fill("5")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Train", exact=True)).to_be_enabled()
    sees(page, "Choose the data and press Train")
