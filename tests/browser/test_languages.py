"""The Languages page, from a search to a file."""

import csv
import gzip
import io

from playwright.sync_api import expect

from benchmarks.driver import settle
from tests.browser.actions import choose, download, fill, press, reload, screen, sees, tab
from tests.browser.test_everyone import AXE, faults
from tests.conftest import need, real_path


def names(page):
    return page.locator(".av-atlas tbody button").all_inner_texts()


def test_a_choice_made_by_keyboard_survives_a_link_and_is_what_the_files_hold(visit, address):
    need(AXE.exists(), "needs axe-core: npm install --no-save --prefix tests axe-core")
    page = visit(f"{address}/languages", color_scheme="dark")
    fill(page, "Search", "semitic")
    press(page, "Order freedom")
    first, second, *_ = names(page)
    page.get_by_role("checkbox", name=f"Choose {first}", exact=True).focus()
    for key in ("Space", "ArrowDown", "Space", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name=second, exact=True)).to_be_visible()
    sees(page, "the 2 chosen")
    table = download(page, "CSV").path().read_text("utf-8-sig")
    assert [row["language"] for row in csv.DictReader(io.StringIO(table))] == [first, second]
    found = faults(page, "table")

    tab(page, "Chart")
    choose(page, "Up", "Up: Object before verb")
    page.get_by_role("button", name=f"{first}: Order freedom").press("Enter")
    expect(page.get_by_role("heading", name=first, exact=True)).to_be_visible()
    svg = download(page, "SVG").path().read_text()
    assert all(name in svg for name in page.locator(".av-languages .name").all_text_contents())
    assert ">Object before verb<" in svg and not found + faults(page, "chart")
    assert screen(visit(page.evaluate("location.href"))) == screen(page)


def test_uploads_stand_together_and_a_language_leads_on(visit, address, tmp_path):
    page = visit(f"{address}/languages", owner=False)
    press(page, "Add your own")
    for name in ("Marathi", "mine"):
        (path := tmp_path / f"{name}.conllu").write_bytes(
            gzip.decompress(real_path("mr_ufal-ud-train").read_bytes())
        )
        page.locator("input[type=file]").set_input_files(path)
        expect(page.get_by_role("heading", name=f"{name} (yours)")).to_be_visible()
    reload(page)
    assert names(page)[:2] == ["Marathi (yours)", "mine (yours)"]
    press(page, "Marathi")
    sees(page, "Visitors cannot start downloads")
    press(page, "Open its tables")
    sees(page, "UD_Marathi-UFAL")
    page.go_back()
    settle(page)
    press(page, "Explore its checkpoint")
    expect(page.get_by_role("heading", name="Checkpoints")).to_be_visible()
    assert "Model = marathi" in "".join(screen(page)).replace("Selected marathi. ", "")
