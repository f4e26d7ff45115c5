"""Pages and tabs that have moved, so that an address that someone kept opens at the new place."""

from typing import NamedTuple

from agreeviz.errors import InputError
from agreeviz.ui.state.links import Link, parse_link, written


class Place(NamedTuple):
    page: str
    tabs: str | None = None  # the name of a set of tabs; None is the whole page
    tab: str = ""
    uploads: str | None = (
        None  # a setting that lists the user's treebanks here, in place of a link's `grammar`
    )


class Address(NamedTuple):
    page: str
    link: str


_MARKING = Place("tables", "tables tab", "Object marking and agreement")
MOVES = {
    Place("whatif", "what-if tab", "Find cases"): Place("corpus", "corpus tab", "Find cases"),
    Place("whatif", "what-if tab", "Annotation errors"): Place("corpus", "corpus tab", "Annotation errors"),
    Place("table1"): Place("checkpoints", "checkpoints tab", "Search against transformers"),
    Place("derivations"): Place("parse", "parse tab", "Derivations"),
    Place("tables", "tables tab", "Paradigm"): Place("tables", "tables tab", "Word order and clause types"),
    Place("tables", "tables tab", "Object marking"): _MARKING,
    Place("tables", "tables tab", "Agreement"): _MARKING,
    Place("tables", "tables tab", "Typology"): Place("languages", "languages tab", "Chart", "own"),
}
FORMER_PAGES = [old.page for old in MOVES if not old.tabs]


def moved(address: Address) -> Address:
    """Where an address leads today. A link holds the open tabs of every page, so those of the others move too."""
    try:
        link = parse_link(address.link) if address.link else Link()
    except InputError:  # the page that follows it says what is wrong
        return Address(MOVES.get(Place(address.page), address).page, address.link)
    page, tabs, settings = address.page, dict(link.tabs), dict(link.settings)
    for old, new in MOVES.items():
        if old.tabs and tabs.get(old.tabs) == old.tab:
            del tabs[old.tabs]
        elif old != Place(address.page):
            continue
        if old.page == address.page:
            page = new.page
            if new.uploads and link.grammar and not link.grammar.endswith(" (built in)"):
                settings[new.uploads] = [link.grammar]
        if new.tabs:
            tabs[new.tabs] = new.tab
    if tabs == link.tabs:
        return Address(page, address.link)
    return Address(page, written(link.model_copy(update={"tabs": tabs, "settings": settings})))
