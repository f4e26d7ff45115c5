"""Lessons and problem sets as files for a course site. `visit` fails a test on any request to the network."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import choose, download, expect_attention, press

PHONE = {"viewport": {"width": 390, "height": 667}, "has_touch": True, "offline": True}


def saved(file, tmp_path):
    file.save_as(path := tmp_path / "page.html")
    assert path.stat().st_size < 2_000_000
    return path.as_uri()


def is_within_the_screen(page, selector):
    return page.evaluate(
        """(selector) => [...document.querySelectorAll(selector)].every((part) => {
            const { left, right } = part.getBoundingClientRect();
            return left >= 0 && right <= innerWidth && part.scrollWidth <= part.clientWidth + 1;
        })""",
        selector,
    )


def test_a_lesson_on_a_phone(visit, address, tmp_path):
    app = visit(f"{address}/lessons")
    press(app, "Datives in the way: Icelandic")
    press(app, "Share")
    page = visit(saved(download(app, "Web page"), tmp_path), **PHONE)
    expect(page.get_by_text("Only a Nominative is visible")).to_have_count(0)
    page.get_by_role("button", name="strákarnir").tap()
    expect(page.get_by_text("You are right")).to_be_visible()
    expect_attention(page, 3)
    page.get_by_role("slider", name="Dative").fill("12")
    expect_attention(page, 1)
    expect(page.locator(".av-whose")).to_contain_text("Dative from -16 to 8")
    page.get_by_role("button", name="Reset").tap()
    expect_attention(page, 3)
    page.get_by_role("button", name="Play").tap()
    expect(page.locator(".av-player")).to_have_attribute("data-step", "1")
    assert is_within_the_screen(page, ".av-verdict td")

    page.get_by_role("button", name="On to the next step").tap()
    expect(page.get_by_text("Henni leiddumst við", exact=True)).to_be_visible()
    page.get_by_role("button", name="undecided").tap()
    expect(page.get_by_text("*Henni leiddumst við", exact=True)).to_be_visible()

    for _ in range(3):
        page.get_by_role("button", name="Next", exact=True).tap()
    page.get_by_role("button", name="Just show").tap()
    expect(page.get_by_text("7 of 7 right")).to_be_visible()
    expect(page.get_by_text("✓ fits the judgement")).to_be_visible()
    assert is_within_the_screen(page, "html, .av-sheet, .av-sheet td, .av-sheet button")
    page.reload()
    expect(page.get_by_text("Step 5 of 6")).to_be_visible()


@pytest.mark.parametrize("options", [PHONE, {}])
def test_a_classic_problem_set(visit, address, tmp_path, options):
    app = visit(f"{address}/problems")
    choose(app, "Classic problem sets", "Long distance: tsez-topics")
    press(app, "Export")
    page = visit(saved(download(app, "Web page"), tmp_path), **options)
    cell = page.locator("tbody tr").nth(4).locator("button").first
    cell.click()
    expect(page.locator(".av-picture")).to_contain_text("intervenes")
    page.get_by_role("slider", name="past a complementizer").fill("6")
    expect(cell).to_have_text("✗ derived")
