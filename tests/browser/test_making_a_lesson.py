"""A teacher makes a lesson without writing a file, and a class does it."""

from playwright.sync_api import expect

from benchmarks.driver import settle
from tests.browser.actions import download, fill, go, press, reload, sees
from tests.browser.test_everyone import AXE, faults, tab_to
from tests.conftest import need

TITLE = 'Week 1: "who" <b>*agrees*</b>'
WHY = "The head noun, not <i>the nearest</i> \\ שלום"
# Model-labelled. No bundled model is for Spanish, so its grammar is found, and must travel.
HANDOUT = """(1) a. Las niñas compr-an el libro.
       the.F.PL girl.F.PL buy-3PL the.M.SG book.M.SG
    b. *Las niñas compr-a el libro.
       the.F.PL girl.F.PL buy-3SG the.M.SG book.M.SG

(2) La niña compr-a los libros.
    the.F.SG girl.F.SG buy-3SG the.M.PL book.M.PL
"""
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "offline": True}


def write(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)


def test_from_a_typed_sentence_and_a_handout_to_a_phone(visit, address, tmp_path):
    need(AXE.exists(), "needs axe-core: npm install --no-save --prefix tests axe-core")
    page = visit(address, owner=False)
    fill(page, "Type an English sentence", "The key to the cabinets is rusty.")
    press(page, "Add to a lesson")
    sees(page, "The engine's answer: key")
    write(page, "Title of the new lesson", TITLE)
    write(page, "Explanation", WHY)
    tab_to(page, page.get_by_role("button", name="Add the step"), "Enter")

    go(page, "Problem set")
    write(page, "Paste glossed", HANDOUT)
    press(page, "Test the theories")
    press(page, "Add to a lesson")
    page.get_by_text("What it agrees with").click()
    sees(page, "The engine's answer: niñas")
    press(page, "Add the step")
    page.get_by_role("row", name="1b").get_by_role("button").first.click()
    settle(page)
    press(page, "Add to a lesson")
    page.get_by_text("Whether it is grammatical").click()
    sees(page, "The engine's answer: no")
    press(page, "Add it and open the lesson")

    page.get_by_role("textbox", name="Question", exact=True).fill("May one say this?")
    page.get_by_role("button", name="Up", exact=True).last.click()  # straight from the box
    sees(page, "2. Judge the sentence")
    press(page, "Edit step 1")
    sees(page, "Just show the answer")
    settle(page)
    assert not faults(page, "the editor")
    press(page, "Delete step")
    sees(page, "1. Judge the sentence")
    reload(page)
    press(page, "Undo")
    sees(page, "2. Judge the sentence")

    press(page, "Share")
    student = visit(page.get_by_role("textbox", name="The link").input_value(), owner=False)
    sees(student, "Step 1 of 3")
    press(student, "Next")
    press(student, "no")
    sees(student, "You are right")
    press(student, "All lessons")
    sees(student, "From links, and not saved")

    download(page, "Web page").save_as(path := tmp_path / "lesson.html")
    phone = visit(path.as_uri(), **PHONE)
    sees(phone, TITLE)
    for number, (answer, text) in enumerate(
        [("key", WHY), ("no", "May one say this?"), ("niñas", "compr-an")]
    ):
        if number:
            phone.get_by_role("button", name="Next", exact=True).first.tap()
        phone.get_by_role("button", name=answer, exact=True).tap()
        sees(phone, "You are right")
        sees(phone, text)
        assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_copy_is_corrected_in_its_file_and_replaced(visit, address):
    page = visit(f"{address}/lessons", owner=False)
    press(page, "Probes and goals")
    press(page, "Copy and change")
    press(page, "Share")
    text = download(page, "File").path().read_text("utf-8").replace('expect = "Rahul"', 'expect = "kitaab"')
    page.keyboard.press("Escape")
    press(page, "All lessons")
    file = {"name": "corrected.toml", "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)
    press(page, "Replace it")
    press(page, "Just show the answer")
    sees(page, "The answer: Rahul.")
    warning = page.get_by_text("but the engine gives")
    expect(warning).to_be_visible()
    press(page, "Undo")
    expect(warning).to_have_count(0)
    press(page, "All lessons")
    expect(page.get_by_role("button", name="(my copy)")).to_have_count(1)
