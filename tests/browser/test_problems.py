import pytest
from playwright.sync_api import expect

from agreeviz.formats.reader import read_treebank
from benchmarks.driver import settle
from tests.browser.actions import (
    choose,
    download,
    drag_to_top,
    expect_attention,
    fill,
    go,
    press,
    reload,
    screen,
    second_tab,
    sees,
    set_weight,
    tab,
)
from tests.samples import CASES

HANDOUT = (CASES / "handouts/plain.txt").read_text(encoding="utf-8")


def start(page, text=HANDOUT):
    page.get_by_role("textbox", name="Paste glossed").fill(text)
    press(page, "Test the theories")
    return page


@pytest.fixture
def page(visit, address, app_home):
    for path in app_home.glob("sets/*"):
        path.unlink()
    return visit(f"{address}/problems")


def cell(page, row, column):
    return page.locator(".av-sheet tbody tr").nth(row).locator("button").nth(column)


def test_from_a_handout_to_a_table_in_a_paper(page):
    sees(start(page), "hindi and subject-only differ on 2-i 2-ii")
    expect(cell(page, 3, 1)).to_have_text("✗ derived")
    cell(page, 2, 0).click()
    expect_attention(page, 2)
    press(page, "Correct the tree")
    page.get_by_label("Gloss", exact=True).fill("Rahul.M")
    page.keyboard.press("Enter")
    expect(cell(page, 2, 0)).to_have_text("✗ ruled out")
    press(page, "Undo correcting example 2-i")
    expect(cell(page, 2, 0)).to_have_text("✓ derived")
    press(page, "Confirm the tree")
    expect(page.locator(".av-sheet i")).to_have_count(3)
    press(page, "Export")
    assert "Right & 4 of 4 & 2 of 4" in download(page, "LaTeX table").path().read_text()
    for name in ("gb4e", "expex", "CSV", "CoNLL-U"):
        assert [each.judgement for each in read_treebank(download(page, name).path())] == ["", "*", "", "*"]


def test_the_grid_follows_a_drag_and_survives_a_reload_a_second_tab_and_a_link(page, visit):
    drag_to_top(start(page), "case:Erg")
    expect(cell(page, 2, 0)).to_have_text("✗ ruled out")
    page.mouse.up()
    sees(page, "hindi (edited)")
    cell(page, 1, 1).click()
    page.wait_for_timeout(400)
    before = screen(page)
    reload(page)
    assert screen(page) == before == screen(second_tab(page))
    assert screen(visit(page.url, owner=False), ".av-set, .av-player") == screen(page, ".av-set, .av-player")


def test_a_grammar_a_label_a_switch_and_a_fit(page):
    start(
        page,
        "(1) uzha magalu b-acsi\n boy.I-XYZ bread.III.ABS III-eat-PST\n(2) *uzha magalu acsi\n boy.I-XYZ bread.III.ABS I-eat-PST\n(3) a b c\n x.F y.M",
    )
    sees(page, "Not understood: XYZ (2)")
    sees(page, "Left out: 1 example")
    tab(page, "Change the grammar")
    press(page, "Start again")
    press(page, "Add the grammar")
    expect(cell(page, 0, 1)).to_have_text("undecided")  # beside the found grammar
    tab(page, "Labels")
    choose(page, "Meaning of XYZ", "Case: Ergative")
    sees(page, "2 of 2 right")
    set_weight(page, "case:Erg", 4)
    expect(cell(page, 1, 1)).to_have_text("✗ derived")
    tab(page, "Change the grammar")
    press(page, "Fit")
    expect(cell(page, 1, 1)).to_have_text("✓ ruled out")
    press(page, "Keep as a new theory")
    press(page, "Keep it")
    choose(page, "Add a theory", "my grammar, edited, downward")
    expect(cell(page, 1, 3)).to_have_text("✓ ruled out")


def test_a_set_is_renamed_deleted_brought_back_and_used_in_a_lesson(page, app_home):
    press(start(page), "This set")
    fill(page, "Name of the set", "week 2")
    press(page, "This set")
    press(page, "Delete set")
    press(page, "Undo")
    sees(page, "4 of 4 right")
    (app_home / "lessons").mkdir(exist_ok=True)
    step = '[[step]]\ntitle = "a"\nquestion = "Which?"\nask = "theory"\nproblem_set = "week 2"\n'
    (app_home / "lessons/mine.toml").write_text(f'format = 2\ntitle = "Mine"\n{step}')
    go(page, "Lessons")
    press(page, "Mine")
    sees(page, "read-HAB.M.SG")
    expect(page.get_by_text("4 of 4 right")).to_have_count(0)
    press(page, "hindi")
    sees(page, "You are right")
    sees(page, "4 of 4 right")


def test_users_text_stays_text_and_penn_brackets_start_a_tree(page):
    sees(start(page, "(1) <b>a</b>x <img>\n <i>.F go.PST\n(2) a<u>b c\n x.F go.PST"), "a<u>b")
    settle(page)
    expect(page.locator(".av-set :is(img, u)")).to_have_count(0)
    go(page, "Build")
    page.get_by_role("textbox", name="The sentence").fill("1 (S (NP (NNP Dani)) (VP (VBD slept)))")
    press(page, "Start the tree")
    sees(page, "Dani slept")
    expect(page.get_by_role("tab", name="Brackets")).to_be_visible()


def test_the_notice_undoes_the_removal_and_leaves_a_theory_kept_since(page):
    cell(start(page), 1, 0).click()
    press(page, "Correct the tree")
    press(page, "Remove example")
    set_weight(page, "case:Erg", 8)
    press(page, "Keep as a new theory")
    press(page, "Keep it")
    page.locator(".st-key-notice").get_by_role("button", name="Undo").click()
    sees(page, "Undid removing example 1b.")
    expect(page.locator(".av-sheet tbody th")).to_have_text(["1a", "1b", "2-i", "2-ii"])
    expect(page.locator(".av-sheet thead bdi")).to_have_text(["hindi", "subject-only", "hindi, edited"])


def test_a_named_goal_outlasts_a_respelling(page):
    tab(start(page), "Change the grammar")
    choose(page, "should agree with", "nothing: the default")
    tab(page, "The search")
    press(page, "Correct the tree")
    page.get_by_label("Word", exact=True).fill("respelt")
    page.keyboard.press("Enter")
    expect(page.locator(".av-sheet tbody tr").first).to_contain_text("respelt")
    tab(page, "Change the grammar")
    assert "nothing: the default" in str(screen(page))
