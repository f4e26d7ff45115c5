"""The unseen component on every page. It keeps the address, saves downloads, and stores a visitor's trees."""

import secrets
import time

from agreeviz.trees.treebank import LOOSE
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.users import User
from agreeviz.ui.widgets.actions import offered_file, repeat_receiver
from agreeviz.ui.widgets.components import Event, mount


def browser_bridge(state: AppState) -> None:
    repeat = repeat_receiver()

    def handle(event: Event) -> None:
        if event["type"] == "restore" and not state.user.is_owner:
            _restore(state, event["trees"])
        elif event["type"] == "click":
            repeat(event["button"])
        elif event["type"] == "stop presenting":
            state.presented = None

    file = offered_file()
    data = {
        "trees": None if state.user.is_owner else _browser_copies(state.user),
        "file": file and {"name": file.name, "address": file.address},
    }
    mount("browser_bridge", "browser_bridge", data, handle)


def _browser_copies(user: User) -> dict[str, str | None]:
    """The text of each file by its key, and None for one that was deleted."""
    copies = user.browser_copies
    with user.trees.lock:
        files = user.workspace.names("trees")
        copies.deleted |= {copies.keys.pop(file) for file in copies.keys.keys() - set(files)}
        for file in files:
            copies.keys.setdefault(file, f"{time.time_ns()}-{secrets.token_hex(4)}")
        texts = {key: user.workspace.read("trees", file).decode() for file, key in copies.keys.items()}
    return {**dict.fromkeys(copies.deleted), **texts}


def _restore(state: AppState, texts: dict[str, str]) -> None:
    """After the app was restarted, a visitor's browser has the only copies."""
    trees, copies = state.user.trees, state.user.browser_copies
    with trees.lock:
        for key in sorted(texts.keys() - copies.deleted - set(copies.keys.values())):
            copies.keys[trees.restore_file(str(texts[key]))] = key
    name = trees.name_of(state.sentence)
    if name and state.source == LOOSE:
        view, editing = state.view, state.editing
        state.open_tree(name)
        state.view, state.editing = view, editing
    state.arrive_at(state.page)
