"""Finding a tab's desk again. A reload starts a new Streamlit session, so desks are kept by browser."""

import secrets
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field

from cachetools import LRUCache, TTLCache

from agreeviz.errors import InputError
from agreeviz.ui.access import BROWSER_COOKIE, is_owner
from agreeviz.ui.desk import Desk, Notice
from agreeviz.ui.linking import follow_link
from agreeviz.ui.links import for_address
from agreeviz.ui.users import User, new_visitor, owner

# As a page closes, keeper.js sets this cookie, with the desk's ID after it, to the end of its address.
_LEFT = "agreeviz-left-"
_ADDRESS_END = 12
_MOST_DESKS = 30
_MOST_BROWSERS = 500
_SECONDS_KEPT = 86_400  # after a browser was last heard from


@dataclass
class Browser:
    key: tuple[str, bool]
    user: User
    desks: LRUCache[str, Desk] = field(default_factory=lambda: LRUCache(_MOST_DESKS))


_browsers: TTLCache[tuple[str, bool], Browser] = TTLCache(_MOST_BROWSERS, _SECONDS_KEPT)
_lock = threading.Lock()


def browser_of(cookies: Mapping[str, str]) -> Browser:
    key = cookies.get(BROWSER_COOKIE) or secrets.token_urlsafe(), is_owner(cookies)
    with _lock:
        if key not in _browsers:
            _browsers[key] = Browser(key, owner() if key[1] else new_visitor())
        return _browsers[key]


def note_use(browser: Browser, desk: Desk) -> None:
    with _lock:
        _browsers[browser.key], browser.desks[desk.id] = browser, desk


def find_desk(browser: Browser, cookies: Mapping[str, str], page: str, link: str) -> Desk:
    """After a reload, the very desk that was left. Otherwise a new one that shows what the link shows."""
    with _lock:
        desks = list(browser.desks.values())
        for left in desks:
            if cookies.get(_LEFT + left.id) == f".{link[-_ADDRESS_END:]}":
                del browser.desks[left.id]  # so that a second tab cannot take it too
                left.id = secrets.token_hex(6)
                return left
    desk = Desk(browser.user)
    desk.arrive_at(page)
    if not link:
        return desk
    # A duplicated tab, or one that was closed and opened again.
    if twins := [other for other in desks if for_address(other.link) == link]:
        desk.inherit(twins[-1])
        link = twins[-1].link
    try:
        follow_link(desk, link, page)
    except InputError as error:
        desk.notice = Notice("error", str(error))
    return desk
