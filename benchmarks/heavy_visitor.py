"""The heaviest things that a visitor may do. Each gets ready, and returns what to repeat."""

import gzip
from collections.abc import Callable
from itertools import count

from playwright.sync_api import Page

from agreeviz.ui.state.users import VISITOR_BYTES
from benchmarks.driver import loaded, settle, upload
from benchmarks.machine import TREEBANKS

Work = Callable[[], object]


def _nothing(page: Page, _: str) -> Work:
    return lambda: None


def _training(page: Page, address: str) -> Work:
    page.goto(address)
    loaded(page)
    upload(page, TREEBANKS / "hi_hdtb_small-train.conllu.gz")
    page.goto(f"{address}/train")
    loaded(page)
    train = page.get_by_role("button", name="Train", exact=True)
    return lambda: train.click() if train.is_enabled() else None


def _reading(page: Page, address: str) -> Work:
    """A new file of the largest size each time, which is then refused for want of room, or kept."""
    page.goto(f"{address}/treebanks")
    loaded(page)
    text = gzip.decompress((TREEBANKS / "he_htb_r25-train.conllu.gz").read_bytes())
    largest, numbers = gzip.compress(text[: VISITOR_BYTES - 1000].rpartition(b"\n\n")[0], 1), count()

    def send() -> None:
        page.locator("input[type=file]").set_input_files(
            {"name": f"{next(numbers)}.conllu.gz", "mimeType": "application/gzip", "buffer": largest}
        )
        page.wait_for_timeout(500)
        settle(page)

    return send


HEAVY: dict[str, Callable[[Page, str], Work]] = {
    "nothing": _nothing,
    "training": _training,
    "reading": _reading,
}
