"""The heaviest things that a visitor may do. Each gets ready, and returns what to repeat."""

import gzip
from collections.abc import Callable
from functools import partial
from itertools import count

from playwright.sync_api import Page

from agreeviz.formats.documents.pdf.reading import MOST_PAGES
from agreeviz.ui.state.users import VISITOR_BYTES
from benchmarks import inputs
from benchmarks.driver import find_grammar, loaded, settle, upload
from benchmarks.machine import TREEBANKS

Work = Callable[[], object]
_EXAMPLES = 400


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


def _largest_treebank() -> bytes:
    text = gzip.decompress((TREEBANKS / "he_htb_r25-train.conllu.gz").read_bytes())
    return gzip.compress(text[: VISITOR_BYTES - 1000].rpartition(b"\n\n")[0], 1)


def _uploading(ending: str, make: Callable[[], bytes], page: Page, address: str) -> Work:
    """Under a new name each time. It is then kept, stopped, or refused for want of room."""
    page.goto(f"{address}/treebanks")
    loaded(page)
    content, numbers = make(), count()

    def send() -> None:
        page.locator("input[type=file]").set_input_files(
            {"name": f"{next(numbers)}.{ending}", "mimeType": "application/octet-stream", "buffer": content}
        )
        page.wait_for_timeout(500)
        settle(page)

    return send


def _finding_grammars(page: Page, address: str) -> Work:
    """Of other examples each time, so that none is remembered."""
    numbers = count()

    def send() -> None:
        page.context.clear_cookies()
        page.goto(f"{address}/problems")
        loaded(page)
        find_grammar(page, inputs.glossed(_EXAMPLES, next(numbers)).decode())

    return send


HEAVY: dict[str, Callable[[Page, str], Work]] = {
    "nothing": _nothing,
    "training": _training,
    "reading": partial(_uploading, "conllu.gz", _largest_treebank),
    "PDF": partial(_uploading, "pdf", partial(inputs.pdf, MOST_PAGES)),
    "Word": partial(_uploading, "docx", partial(inputs.word_file, 2_000)),
    "English": partial(_uploading, "txt", partial(inputs.english, 6_000)),
    "infer": _finding_grammars,
}
