"""The pages, run by Streamlit's AppTest: all that needs no JavaScript, in a fraction of a browser's time."""

import pytest
from streamlit.testing.v1 import AppTest

from agreeviz.paths import ROOT
from agreeviz.search.theories.switch import Setting, Switch
from agreeviz.search.theory import SWITCHES
from agreeviz.ui.widgets import components
from tests.samples import CASES

# Parse compiles its parser, which takes longer than all the rest, and has its tests in the browser.
PAGES = sorted(path.stem for path in (ROOT / "pages").glob("*.py") if path.stem != "parse")


def opened(page="explore"):
    components._component.clear()  # each AppTest has a registry of its own
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60).run()
    return app if page == "explore" else app.switch_page(f"pages/{page}.py").run()


def called(widgets, label):
    return next(widget for widget in widgets if widget.label.startswith(label))


@pytest.mark.parametrize("page", PAGES)
def test_every_tab_of_every_page_draws(page):
    app = opened(page)
    state = app.session_state.app_state
    assert (state.page, state.user.is_owner) == (page, False)
    for name in [name for name in app.session_state.widgets if name.endswith(" tab")] or [None]:
        for title in app.session_state.widgets[name].label.split("\n") if name else [None]:
            state.tabs = {name: title} if name else {}
            app.run()
            assert not (app.exception or app.error), title


def test_a_typed_sentence_becomes_a_tree_that_is_deleted_and_brought_back():
    app = opened("build")
    called(app.text_area, "The sentence").set_value("dogs bark\ndog.PL bark.PRS")
    called(app.button, "Start the tree").click().run()
    trees = app.session_state.app_state.user.trees
    assert [tree.text for tree in trees.treebank] == ["dogs bark"]
    called(app.button, "Delete tree").click().run()
    assert not trees.by_name
    called(app.button, "Undo").click().run()
    assert app.session_state.app_state.sentence.text == "dogs bark"


def test_a_new_switch_needs_no_other_change(monkeypatch, cli):
    def no_objects(_, tree, effects):
        effects.barriers.update(word.id for word in tree.sentence if word.relation == "obj")

    settings = (
        Setting("open", "Open", "objects in reach"),
        Setting("closed", "Closed", "objects out of reach"),
    )
    switch = Switch(name="objects", title="Objects", help="", place=60, settings=settings, on_tree=no_objects)
    monkeypatch.setitem(SWITCHES, "objects", switch)
    assert "roTii" in cli("search", CASES / "search" / "trees.conllu").out
    assert "roTii" not in cli("search", CASES / "search" / "trees.conllu", "--theory", "objects=closed").out
    assert "objects out of reach" in cli("whatif", CASES / "search" / "trees.conllu", "--theories").out
    app = opened()
    app.session_state["theory menu"] = True
    assert called(app.run().segmented_control, "Objects").options == ["Open", "Closed"]
