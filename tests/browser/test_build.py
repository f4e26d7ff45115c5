import re

import pytest
from playwright.sync_api import expect

from agreeviz.formats.reader import read_treebank
from benchmarks.driver import settle, upload
from tests.browser.actions import (
    choose,
    download,
    expect_attention,
    fill,
    go,
    press,
    reload,
    second_tab,
    sees,
    tab,
)
from tests.proxy import proxy

EXAMPLE_2 = """(2) Rahul ne kitaab paRh-ii thii
Rahul.M ERG book.F.SG read-PFV.F.SG be.PST.F.SG
‘Rahul had read the book.’"""


@pytest.fixture
def page(visit, address, app_home):
    for path in app_home.glob("trees/*"):
        path.unlink()
    page = visit(f"{address}/build")
    page.get_by_role("textbox", name="The sentence").fill(EXAMPLE_2)
    press(page, "Start the tree")
    return page


def node(page, word):
    return page.locator(f'[data-node="{word}"]')


def link(page, head, dependent):
    node(page, head).click()
    node(page, dependent).click()
    settle(page)


def test_build_example_2_change_its_object_undo_and_reload(page):
    tab(page, "What the glosses gave")
    sees(page, "marks the Case of Rahul")
    sees(page, "The tree is proposed from the glosses")
    link(page, 1, 5)
    link(page, 1, 3)
    link(page, 4, 5)
    node(page, 4).drag_to(node(page, 3))
    expect_attention(page, 3)
    sees(page, "The model derives this sentence")
    page.get_by_label("Case", exact=True).select_option("Acc")
    expect_attention(page, 0)
    press(page, "Undo")
    expect_attention(page, 3)
    page.reload()
    expect_attention(page, 3)
    sees(page, "Rahul had read the book")


def test_a_cycle_is_refused_on_the_spot(page):
    link(page, 2, 1)
    sees(page, "That would make a cycle")


def test_the_keyboard_attaches_moves_deletes_and_undoes(page):
    node(page, 1).focus()
    for key in ["ArrowRight"] * 3 + ["Enter", "ArrowLeft", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".av-editor svg")).to_contain_text("obj")
    page.keyboard.press("Shift+ArrowRight")
    expect(node(page, 4)).to_contain_text("kitaab")
    page.keyboard.press("Delete")
    expect(page.locator("[data-node]")).to_have_count(4)
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    expect(node(page, 3)).to_contain_text("kitaab")


def test_picture_table_and_text_are_one_tree_and_broken_text_is_kept(page):
    press(page, "Confirm the tree")
    page.get_by_label("Relation", exact=True).select_option(label="other…")
    page.keyboard.type("nsubj:agent\n")
    tab(page, "Table")
    expect(page.get_by_label("DEPREL of word 1")).to_have_value("nsubj:agent")
    fill(page, "FORM of word 3", "chiTThii")
    tab(page, "CoNLL-U")
    text = page.get_by_role("textbox", name="CoNLL-U")
    good = text.input_value()
    assert "3\tchiTThii" in good
    fill(page, "CoNLL-U", good.replace("\t4\tobj", "\t9\tobj"), "Control+Enter")
    go(page, "Explore")
    sees(page, "chiTThii")
    go(page, "Build")
    tab(page, "CoNLL-U")
    sees(page, "Your text is kept here")
    assert "\t9\tobj" in text.input_value()
    fill(page, "CoNLL-U", good.replace("chiTThii", "kahaanii"), "Control+Enter")
    expect(node(page, 3)).to_contain_text("kahaanii")


def test_the_kit_builds_a_sentence_with_a_note(page):
    press(page, "New tree")
    tab(page, "Construction kit")
    choose(page, "Infinitival", "without the flag")
    sees(page, "Speakers differ")
    press(page, "Keep and edit this tree")
    expect(node(page, 4)).to_contain_text("dekh-nii")
    with page.expect_download() as download:
        press(page, "Download all")
    assert download.value.path().read_text().count("# sent_id") == 2


def test_a_minimal_pair_in_explore_goes_on_to_build(visit, address):
    page = visit(address)
    page.locator('[data-word="3"]').click()
    page.get_by_label("Case", exact=True).select_option("Acc")
    expect_attention(page, 0)
    press(page, "Next")
    press(page, "Previous")
    expect_attention(page, 0)
    press(page, "Edit in Build")
    expect(node(page, 3)).to_contain_text("Acc")


def test_typing_goes_on_while_an_answer_redraws_the_fields(visit, address, page, app_home):
    with proxy(address, round_trip=0.3) as slow:
        page = visit(f"{slow.address}/build", home=app_home)
        page.get_by_label("Word", exact=True).fill("Mohan")
        page.keyboard.press("Tab")
        page.keyboard.type("a.long.gloss.M", delay=80)
        page.keyboard.press("Home")
        page.keyboard.type("x.")
        page.get_by_role("button", name="Add a word").click()
        expect(page.locator("[data-node]")).to_have_count(6)
    saved = read_treebank(next(app_home.glob("trees/*")))[0]
    assert (saved[1].form, saved[1].misc_value("Gloss"), saved[2].form) == (
        "Mohan",
        "x.a.long.gloss.M",
        "new",
    )


def test_two_tabs_keep_both_edits_and_undo_outlasts_a_reload(page):
    other = second_tab(page)
    fill(page, "Word", "Mohan")
    fill(other, "Translation", "Mohan read.")
    expect(node(other, 1)).to_contain_text("Mohan")
    fill(page, "Translation", "Something else.")
    sees(page, "so your version is saved as")
    reload(other)
    expect(other.get_by_label("Translation")).to_have_value("Mohan read.")
    press(other, "Undo")
    press(other, "Undo")
    expect(node(other, 1)).to_contain_text("Rahul")


def test_the_text_follows_the_tree_even_after_broken_text(page):
    tab(page, "CoNLL-U")
    text = page.get_by_role("textbox", name="CoNLL-U")
    fill(page, "CoNLL-U", "[TP [DP broken", "Control+Enter")
    for form in ("Mohan", "Sita"):
        fill(page, "Word", form)
        assert f"1\t{form}" in text.input_value()
    sees(page, "Text that you typed earlier")


def test_a_renamed_tree_is_downloaded_and_loads_back_into_my_trees(visit, address, page, tmp_path):
    press(page, "Rename")
    fill(page, "Name of the tree", "Object agreement")
    page.get_by_label("Word", exact=True).fill("Mohan")  # and not left before the click
    download(page, "Download all").save_as(tmp_path / "backup.conllu")
    reader = visit(address, owner=False)
    upload(reader, tmp_path / "backup.conllu")
    sees(reader, "Added 1 tree to My trees")
    go(reader, "Build")
    expect(reader.get_by_role("combobox", name="My trees")).to_have_value(
        re.compile("Object agreement: Mohan")
    )
