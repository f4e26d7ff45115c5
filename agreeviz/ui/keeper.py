"""The unseen component on every page. It keeps the address, saves downloads, and stores a visitor's trees."""

import secrets
import time

from agreeviz.trees.shelf import LOOSE
from agreeviz.ui.actions import offered_file
from agreeviz.ui.components import Event, mount
from agreeviz.ui.desk import Desk
from agreeviz.ui.users import User


def keep(desk: Desk) -> None:
    def handle(event: Event) -> None:
        if event["type"] == "restore" and not desk.user.is_owner:
            _restore(desk, event["trees"])
        elif event["type"] == "stop presenting":
            desk.presented = None

    file = offered_file()
    data = {
        "trees": None if desk.user.is_owner else _browser_copies(desk.user),
        "file": file and {"name": file.name, "address": file.address},
    }
    mount("keeper", "keeper", data, handle)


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


def _restore(desk: Desk, texts: dict[str, str]) -> None:
    """After the app was restarted, a visitor's browser has the only copies."""
    trees, copies = desk.user.trees, desk.user.browser_copies
    with trees.lock:
        for key in sorted(texts.keys() - copies.deleted - set(copies.keys.values())):
            copies.keys[trees.restore_file(str(texts[key]))] = key
    name = next((name for name, tree in trees.by_name.items() if tree == desk.sentence), None)
    if name and desk.source == LOOSE:
        view, editing = desk.view, desk.editing
        desk.open_tree(name)
        desk.view, desk.editing = view, editing
    desk.arrive_at(desk.page)
