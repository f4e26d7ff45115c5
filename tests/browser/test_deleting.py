"""One click deletes one thing, and it can be brought back."""

import shutil

import pytest

from benchmarks.driver import loaded, settle
from tests.browser.actions import choose, fill, press, reload, second_tab, sees, tab
from tests.samples import CASES


@pytest.fixture(scope="module")
def app_home(tmp_path_factory):
    home = shutil.copytree(CASES / "format-1", tmp_path_factory.mktemp("app") / "home")
    shutil.copytree(CASES / "textbook", home / "treebanks")
    return home


def files(home, kind):
    return {path.name: path.read_bytes() for path in (home / kind).iterdir()}


def click_twice(page, name, pause):
    """On the same spot: as a double click, or as two clicks that are each answered."""
    button = page.get_by_role("button", name=name).first
    button.hover()
    for count in (1, 1 if pause else 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        if pause:
            settle(page)
    settle(page)


@pytest.mark.parametrize("pause", [False, True])
@pytest.mark.parametrize(
    ("kind", "path", "button"),
    [
        ("trees", "build", "Delete tree"),
        ("models", "checkpoints", "Delete"),
        ("treebanks", "treebanks", "Delete the copy"),
        ("lessons", "lessons", "Delete the lesson"),
    ],
)
def test_two_clicks_delete_one_thing_and_it_comes_back(visit, address, app_home, kind, path, button, pause):
    page, before = visit(f"{address}/{path}"), files(app_home, kind)
    if kind == "models":
        choose(page, "Model", "joint")
        tab(page, "Save and share")
    elif kind == "lessons":
        press(page, "Ergative subjects")
        press(page, "Edit")
    if kind in ("treebanks", "lessons"):
        press(page, "Remove")
    click_twice(page, button, pause)
    assert len(files(app_home, kind)) == len(before) - 1
    reload(page)
    if pause:
        press(page, "Recently deleted")
    press(page, "Restore" if pause else "Undo")
    sees(page, "is back")
    assert files(app_home, kind) == before


def test_a_tab_deletes_only_the_tree_that_it_shows_and_as_it_shows_it(visit, address, app_home):
    one = visit(f"{address}/build")
    choose(one, "My trees", "tree-1")
    sees(one.locator(".av-heading"), "Rahul ne kitaab")
    other = second_tab(one)
    sees(other.locator(".av-heading"), "Rahul ne kitaab")
    fill(other, "Word", "Mohan")
    sees(other.locator(".av-heading"), "Mohan")  # the server draws it, so the edit is saved
    press(one, "Delete tree")
    sees(one, "changed elsewhere, so it was not deleted")
    press(other, "Delete tree")
    press(one, "Delete tree")
    assert list(files(app_home, "trees")) == ["tree-2.conllu"]
    press(other, "Undo")


def test_a_replaced_model_can_be_brought_back(visit, address, app_home):
    page, before = visit(f"{address}/checkpoints"), files(app_home, "models")["layers.json"]
    tab(page, "Save and share")
    fill(page, "Save this model", "layers")
    page.get_by_text("Replace the layers").click()
    press(page, "Save")
    press(page, "Recently deleted")
    press(page, "Restore")
    assert files(app_home, "models")["layers (2).json"] == before != files(app_home, "models")["layers.json"]


def test_undo_outlives_a_reload_that_starts_before_the_deletion_is_answered(visit, address, app_home):
    page, before = visit(f"{address}/build"), files(app_home, "trees")
    reloads = []
    page.route("**/build?*", lambda route: reloads.append(route))  # held back until the address has changed
    page.get_by_role("button", name="Delete tree").evaluate(
        "(button) => { button.click(); setTimeout(() => location.reload(), 20) }"
    )
    page.wait_for_timeout(3000)  # nothing can be asked of a page that is reloading
    assert files(app_home, "trees") != before
    with page.expect_navigation():
        reloads[0].continue_()
    loaded(page)
    sees(page, "Deleted tree")
    press(page, "Undo")
    assert files(app_home, "trees") == before
