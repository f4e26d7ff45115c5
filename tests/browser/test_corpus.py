from playwright.sync_api import expect

from benchmarks.driver import settle, upload
from tests.browser.actions import choose, download, fill, go, press, reload, sees, tab
from tests.conftest import real_path
from tests.test_audit import TEXT
from tests.test_corrections import TWO_ERRORS


def test_real_cases_are_found_grouped_scored_and_made_a_problem_set(visit, address):
    page = visit(f"{address}/corpus")
    upload(page, real_path("hi_hdtb_small-train"))
    page.get_by_role("button", name="prove the point").click()
    sees(page, "Same goal.")
    choose(page, "Group by", "Goal.Gender")
    page.keyboard.press("Escape")
    page.get_by_role("button", name=": Masc").click()
    reload(page)
    rows = download(page, "These matches as CSV").path().read_text(encoding="utf-8").splitlines()[1:]
    assert rows and all('"Masc"' in row for row in rows)
    expect(page.locator(".av-examples tbody tr")).to_have_count(len(rows))
    press(page, "Make a problem set")
    expect(page.locator(".av-sheet tbody tr")).to_have_count(len(rows))

    go(page, "What if")
    choose(page, "Construction", "My own pattern")
    fill(page, "The pattern", "pattern { V -[nsubj]-> S; S [lemma=re] ", "Control+Enter")
    sees(page, "line 1, column 39")
    fill(page, "The pattern", 'pattern { Probe [form="दी"] }', "Control+Enter")
    expect(page.locator(".av-examples u").first).to_have_text("दी")


def test_errors_are_marked_fixed_in_build_and_downloaded(visit, address, tmp_path):
    (file := tmp_path / "en_ewt_mine.conllu").write_text(TEXT)
    page = visit(f"{address}/corpus")
    upload(page, file)
    tab(page, "Annotation errors")
    choose(page, "Goals", "Use the model english")
    press(page, "Find the errors")
    row = page.get_by_role("row").filter
    row(has_text="barks has").get_by_role("button", name="Probe is wrong").click()
    sees(page, "1 sentence corrected")
    reload(page)
    row(has_text="dogs has").get_by_role("button", name="Fix in Build").click()
    page.get_by_label("Number", exact=True).first.select_option("Plur")
    settle(page)
    go(page, "Find and audit")
    sees(page, "Fixed in Build")
    corrected = download(page, "Download the corrected treebank").path().read_text()
    changed = [new for old, new in zip(TEXT.splitlines(), corrected.splitlines(), strict=True) if old != new]
    assert [line.split("\t")[1:6:4] for line in changed] == [
        ["barks", "Number=Sing|Person=3"],
        ["dogs", "Number=Plur"],
    ]
    press(page, "See all 6")
    expect(page.get_by_role("button", name="Fix in Build")).to_have_count(6)


def test_the_audit_follows_undo_and_warns_of_a_loose_word(visit, address, tmp_path):
    text = TWO_ERRORS + TEXT.replace("sent_id = s", "sent_id = other")
    (file := tmp_path / "en_ewt_two.conllu").write_text(text, encoding="utf-8-sig")
    page = visit(f"{address}/corpus")
    upload(page, file)
    tab(page, "Annotation errors")
    choose(page, "Goals", "Use the model english")
    press(page, "Find the errors")
    first = page.get_by_role("row").filter(has_text="cat sleeps").first
    fixed = page.get_by_role("row").filter(has_text="cat sleeps").get_by_role("button", name="Fixed in Build")
    first.get_by_role("button", name="Fix in Build").click()
    number = page.get_by_label("Number", exact=True).first
    number.select_option("Plur" if number.input_value() == "Sing" else "Sing")
    settle(page)
    go(page, "Find and audit")
    expect(fixed).to_have_count(1)
    fixed.click()
    press(page, "Undo")
    go(page, "Find and audit")
    expect(first.get_by_role("button", name="Fix in Build")).to_be_visible()
    expect(fixed).to_have_count(0)

    first.get_by_role("button", name="Fix in Build").click()
    press(page, "Add a word")
    go(page, "Find and audit")
    sees(page, "stay out of the download")
    assert download(page, "Download the corrected treebank").path().read_bytes() == file.read_bytes()
    press(page, "Finish it in Build")
    sees(page, "Kept, but unfinished")


def test_patterns_in_the_help_and_in_messages_can_be_copied(visit, address):
    page = visit(f"{address}/corpus")
    choose(page, "Construction", "My own pattern")
    copied = page.get_by_text("In Grew's language").inner_text()
    assert "V -[1=nsubj]-> N" in copied and "DEPS" in copied
    fill(page, "The pattern", "pattern { A -[obj]-> B; A << ", "Control+Enter")
    assert "A -[obj]-> B; A <<" in page.get_by_text("The pattern, line 1").inner_text()
