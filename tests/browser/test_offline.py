"""Lessons and problem sets as files for a course site. `visit` fails a test on any request to the network."""

import pytest
from playwright.sync_api import expect

from agreeviz.lessons.lesson import bundled_lessons
from tests.browser.actions import choose, download, expect_attention, press

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "offline": True}


def saved(file, tmp_path):
    file.save_as(path := tmp_path / "page.html")
    assert path.stat().st_size < 2_000_000
    return path.as_uri()


def test_a_lesson_on_a_phone(visit, address, tmp_path):
    row = list(bundled_lessons()).index("icelandic-datives")
    page = visit(saved(download(visit(f"{address}/lessons"), "Web page", nth=row), tmp_path), **PHONE)
    expect(page.get_by_text("Only a Nominative is visible")).to_have_count(0)
    page.get_by_role("button", name="strákarnir").tap()
    expect(page.get_by_text("You are right")).to_be_visible()
    expect_attention(page, 3)
    page.get_by_role("slider", name="Dative").fill("12")
    expect_attention(page, 1)
    page.get_by_role("button", name="Play").tap()
    expect(page.locator(".av-player")).to_have_attribute("data-step", "1")
    for _ in range(4):
        page.get_by_role("button", name="Next", exact=True).tap()
    page.get_by_role("button", name="Just show").tap()
    expect(page.get_by_text("7 of 7 right")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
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
