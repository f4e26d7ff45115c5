"""The whole app's memory with a treebank the size of HDTB open in Explore, What if and the RR tables."""

import gzip
import tempfile
from pathlib import Path

from benchmarks.driver import SCREEN, as_owner, chromium, serving, settle, upload
from benchmarks.machine import TREEBANKS


def main() -> None:
    home = Path(tempfile.mkdtemp())
    large = home / "hi_large.conllu"
    large.write_bytes(gzip.decompress((TREEBANKS / "hi_hdtb_small-test.conllu.gz").read_bytes()) * 10)
    with serving(home) as (address, server), chromium() as browser:
        page = browser.new_page(viewport=SCREEN)
        page.goto(as_owner(address, home))
        page.wait_for_selector("[data-word]", timeout=60_000)
        upload(page, large)
        link = page.url.partition("?")[2]
        for path, shown in (("whatif", "[data-counts]"), ("tables", ".av-table")):
            page.goto(f"{address}/{path}?{link}")
            page.wait_for_selector(shown, timeout=300_000)
            settle(page)
            peak = Path(f"/proc/{server.pid}/status").read_text().partition("VmHWM:")[2].split()[0]
            print(f"16,840 sentences, after {path}: {int(peak) / 1000:,.0f} MB at the peak")


if __name__ == "__main__":
    main()
