"""What can be done in a step once it is answered."""

from playwright.sync_api import expect

from tests.browser.actions import expect_attention, press, sees, set_weight


def test_sliders_and_cells(visit, address):
    page = visit(f"{address}/lessons")
    press(page, "Datives in the way: Icelandic")
    press(page, "Next")
    sees(page, "Step 2 of 6")
    expect(page.locator(".av-text")).to_have_text("Henni leiddumst við")
    press(page, "Next")
    press(page, "Just show the answer")
    set_weight(page, "between:Dat", 0)
    expect_attention(page, 5)
    sees(page, "The analysis has changed.")

    press(page, "Next")
    press(page, "Next")
    press(page, "Just show the answer")
    page.locator(".av-sheet tbody tr").nth(6).locator("button").nth(1).click()
    sees(page, "Starred, but the model accepts it")

    press(page, "All lessons")
    press(page, "From Hindi to Nepali and Gujarati")
    press(page, "Next")
    press(page, "Just show the answer")
    expect(page.get_by_role("button", name="Reset all")).to_be_disabled()
    set_weight(page, "case:Erg", -8)
    expect_attention(page, 3)
    press(page, "Reset all (1)")
    expect_attention(page, 1)
    press(page, "Undo the reset")
    expect_attention(page, 3)
