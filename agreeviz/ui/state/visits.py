"""Finding a tab's state again. A reload starts a new Streamlit session, so states are kept by browser."""

import secrets
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field

from cachetools import LRUCache, TTLCache

from agreeviz.errors import InputError
from agreeviz.ui.server.access import BROWSER_COOKIE, is_owner
from agreeviz.ui.state.app_state import AppState, Notice
from agreeviz.ui.state.linking import follow_link
from agreeviz.ui.state.links import for_address
from agreeviz.ui.state.users import User, new_visitor, owner

# As a page closes, address.js sets this cookie, with the state's ID after it, to the end of its address.
_LEFT = "agreeviz-left-"
_ADDRESS_END = 12
_MOST_TABS = 30
_MOST_BROWSERS = 500
_SECONDS_KEPT = 86_400  # after a browser was last heard from


@dataclass
class Browser:
    key: tuple[str, bool]
    user: User
    states: LRUCache[str, AppState] = field(default_factory=lambda: LRUCache(_MOST_TABS))


_browsers: TTLCache[tuple[str, bool], Browser] = TTLCache(_MOST_BROWSERS, _SECONDS_KEPT)
_lock = threading.Lock()


def browser_of(cookies: Mapping[str, str]) -> Browser:
    key = cookies.get(BROWSER_COOKIE) or secrets.token_urlsafe(), is_owner(cookies)
    with _lock:
        if key not in _browsers:
            _browsers[key] = Browser(key, owner() if key[1] else new_visitor())
        return _browsers[key]


def note_use(browser: Browser, state: AppState) -> None:
    with _lock:
        _browsers[browser.key], browser.states[state.id] = browser, state


def find_state(browser: Browser, cookies: Mapping[str, str], page: str, link: str) -> AppState:
    """After a reload, the very state that was left. Otherwise a new one that shows what the link shows."""
    with _lock:
        states = list(browser.states.values())
        for left in states:
            if cookies.get(_LEFT + left.id) == f".{link[-_ADDRESS_END:]}":
                del browser.states[left.id]  # so that a second tab cannot take it too
                left.id = secrets.token_hex(6)
                return left
    state = AppState(browser.user)
    state.arrive_at(page)
    if not link:
        return state
    # A duplicated tab, or one that was closed and opened again.
    if twins := [other for other in states if for_address(other.link) == link]:
        state.inherit(twins[-1])
        link = twins[-1].link
    try:
        follow_link(state, link, page)
    except InputError as error:
        state.notice = Notice("error", str(error))
    return state
