import tomllib

from playwright.sync_api import expect

from benchmarks.driver import settle
from tests.browser.actions import choose, download, fill, press, reload, sees, tab
from tests.browser.test_problems import start
from tests.samples import CASES


def test_a_grammar_is_opened_changed_saved_over_and_uploaded(visit, address, tmp_path):
    page = start(visit(f"{address}/problems"), (CASES / "invented/pcc-strong.txt").read_text("utf-8"))
    tab(page, "Change the grammar")
    choose(page, "Open a grammar", "pcc-weak")
    sees(page, "Nothing stops it.")
    fill(page, "Name of the grammar", "mine")
    press(page, "Add the grammar")
    score = page.locator(".av-sheet thead button").filter(has_text="mine")
    weak = score.text_content()

    second = page.locator(".st-key-probe-2")
    second.get_by_role("button", name="More").click()
    choose(page, "It stops at", "the first goal that it sees")
    expect(second).to_contain_text("A probe that stops at anything cannot narrow")
    choose(page, "It stops at", "a first or second person")
    reload(page)
    sees(page, "A first or second person stops it.")
    press(page, "Save over mine")
    expect(score).not_to_have_text(weak)
    press(page, "Undo")
    expect(score).to_have_text(weak)

    second.get_by_role("button", name="Move up").click()
    sees(page, "Probe 1. A silent probe")
    download(page, "Download as TOML").save_as(file := tmp_path / "mine.toml")
    written = tomllib.loads(file.read_text("utf-8"))
    assert written["probe"][0]["stops_at"] == "participant" and "description" not in written
    press(page, "Start again")
    expect(second).to_have_count(0)
    press(page, "Open a file")
    page.locator("input[type=file]").last.set_input_files(file)
    settle(page)
    sees(page, "Probe 1. A silent probe")
