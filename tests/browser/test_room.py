import pytest
from playwright.sync_api import expect

from agreeviz.formats.gallery import example
from agreeviz.search.model.files import load_model
from agreeviz.search.model.store import ModelStore
from agreeviz.storage.collection import Collection
from agreeviz.storage.treebanks import TreebankStore
from agreeviz.storage.workspace import FolderWorkspace
from agreeviz.ui.state.links import Link, written
from benchmarks.driver import room_command, settle, upload
from benchmarks.room import hold_class, mixed_up
from tests.browser.actions import choose, fill, go, press, sees, tab
from tests.browser.conftest import app
from tests.samples import CASES, conllu

CLEAN = CASES / "inputs" / "clean.conllu"


def files(folder):
    return {
        path: path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.name not in ("server.log", ".owner")
    }


@pytest.fixture(scope="module")
def room(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("room")
    workspace = FolderWorkspace(home)
    TreebankStore(workspace).add("secret-bank", CLEAN.read_bytes())
    ModelStore(workspace).save(load_model("nepali"), "secret-model")
    Collection(workspace).add(example("1").with_meta(text="secret-tree"))
    before = files(home)
    with app(home, room_command) as address:
        yield address
    assert files(home) == before


def test_a_visitor_cannot_reach_the_hosts_work_or_start_a_download(visit, room):
    page = visit(f"{room}/?link={written(Link(source='secret-bank', sentence='1'))}", owner=False)
    sees(page, "which is not here")
    for model in ("secret-model", "../models/secret-model"):
        sees(
            visit(f"{room}/?link={written(Link(source='Gallery', sentence='1', model=model))}", owner=False),
            "There is no model",
        )
    go(page, "Build")
    sees(page, "Build a tree")
    go(page, "Treebanks")
    sees(page, "None yet.")
    assert not page.get_by_role("button", name="Download").count()


def test_each_visitors_work_is_their_own_and_trees_survive_a_reload(visit, room):
    one = visit(room, owner=False)
    upload(one, CLEAN)
    go(one, "Checkpoints")
    tab(one, "Save and share")
    press(one, "Save")
    sees(one, "Saved as my hindi")
    go(one, "Build")
    fill(one, "The sentence", "only mine", "Tab")
    press(one, "Start the tree")

    other = visit(f"{room}/treebanks", owner=False)
    sees(other, "None yet.")
    go(other, "Build")
    sees(other, "Build a tree")

    for address in (one.url, f"{room}/build"):
        one.goto(address)
        expect(one.locator(".av-editor [data-node]")).to_have_count(2)
        settle(one)
    press(one, "Delete tree")
    one.goto(f"{room}/build")
    sees(one, "Build a tree")
    assert not [key for key in one.evaluate("Object.keys(localStorage)") if key.startswith("agreeviz")]


def test_visitors_sliders_do_not_mix(room):
    moves = hold_class(room, visitors=4, seconds=4)
    assert (len(moves), mixed_up(moves)) == (8, 0)
    assert mixed_up([moves[0]._replace(sentence="1")]) == 1


def test_one_visitor_cannot_start_a_search_that_would_stall_the_room(visit, room):
    verbs = conllu("v VERB _ 0 root", *["v VERB _ 1 conj"] * 999)
    page = visit(f"{room}/?link={written(Link(tree=verbs, steps=50))}", owner=False)
    sees(page, "That would keep the others waiting too long")
    choose(page, "Source", "Gallery")
    sees(page, "The model derives this sentence.")
