"""An address that names a page or a tab that has moved opens at the new place."""

import pytest

from agreeviz.ui.frame.navigation import SECTIONS
from agreeviz.ui.state.links import Link, parse_link, written
from agreeviz.ui.state.moves import FORMER_PAGES, MOVES, Address, moved
from tests.test_pages import called, opened

PAGES = {name for pages in SECTIONS.values() for name in pages}


@pytest.mark.parametrize(("old", "new"), MOVES.items(), ids=[old.tab or old.page for old in MOVES])
def test_a_pasted_address_opens_the_new_tab_with_its_edits_and_settings(old, new):
    link = Link(weights={"case:Erg": 11}, tabs={old.tabs: old.tab} if old.tabs else {}, settings={"kept": 1})
    app = opened()
    state = app.session_state.app_state
    state.pasted_text = f"http://127.0.0.1:8501/{old.page}?link={written(link)}"
    called(app.button, "Open the pasted text").click().run()
    assert not (app.exception or app.error)
    assert (state.page, state.edits_by_model["hindi"].weights) == (new.page, {"case:Erg": 11})
    assert state.settings[new.page]["kept"] == 1
    assert not new.tabs or app.session_state.widgets[new.tabs].value == new.tab


def test_another_pages_old_tab_moves_and_the_page_stays():
    link = written(Link(tabs={"what-if tab": "Annotation errors", "inside tab": "Tipping points"}))
    page, text = moved(Address("explore", link))
    assert page == "explore"
    assert parse_link(text).tabs == {"corpus tab": "Annotation errors", "inside tab": "Tipping points"}
    assert moved(Address("whatif", text)) == ("whatif", text)


@pytest.mark.parametrize(("counted", "own"), [("mine", ["mine"]), ("Finnish (built in)", None)])
def test_an_upload_stays_on_the_chart(counted, own):
    link = written(Link(tabs={"tables tab": "Typology"}, grammar=counted))
    assert parse_link(moved(Address("tables", link)).link).settings.get("own") == own


def test_a_former_page_is_left_even_if_its_link_is_damaged():
    assert moved(Address("table1", "2.eNq")) == ("checkpoints", "2.eNq")
    assert not PAGES & set(FORMER_PAGES)
