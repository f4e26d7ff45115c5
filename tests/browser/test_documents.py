from playwright.sync_api import expect

from benchmarks.driver import settle
from tests.browser.actions import sees
from tests.documents import chapter


def test_a_word_file_opens_as_a_set_for_each_language(visit, address, app_home):
    page = visit(f"{address}/problems")
    page.locator("input[type=file]").set_input_files(
        {"name": "chapter.docx", "mimeType": "application/octet-stream", "buffer": chapter()}
    )
    settle(page)
    sees(page, "Made a set for each language: Hindi (2), Swahili (1).")
    rows = page.locator(".av-sheet tbody tr")
    expect(rows.nth(1)).to_contain_text("khaa-yaa")
    assert sorted(path.stem for path in app_home.glob("sets/*")) == ["Hindi (chapter)", "Swahili (chapter)"]
