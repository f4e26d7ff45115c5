from playwright.sync_api import expect

from benchmarks.driver import settle, upload
from tests.browser.actions import fill, press, sees, set_weight, slider, tab
from tests.conftest import real_path
from tests.test_whatif import difference_of_two_searches


def test_raising_ergative_breaks_hundreds_of_real_probes(visit, address, cli):
    path = real_path("hi_hdtb_small-test")
    counts = difference_of_two_searches(cli, path, "hindi-hdtb", "case:Erg=8")
    assert counts["broken"] > 200
    page = visit(f"{address}/whatif")
    upload(page, path)
    expect(page.get_by_role("radio", name="hindi-hdtb")).to_be_checked()
    sees(page, "Goal rate: 96.8% before")
    set_weight(page, "case:Erg", 8)
    sees(page, f"{counts['goal_changed']:,} changed goal")
    sees(page, f"{counts['fixed']} became right")
    press(page, f"{counts['broken']} became wrong")
    sees(page, f"{counts['broken']} probes that became wrong")

    fill(page, "Word in the sentence", "nosuchword")
    sees(page, "None here.")
    fill(page, "Word in the sentence", "")
    press(page, "Compare")
    expect(page.get_by_role("dialog").locator(".av-picture")).to_have_count(2)
    expect(page.get_by_role("dialog").locator(".av-verdict").last).to_contain_text("Ergative subject")
    press(page, "Open in Explore")
    sees(page, "does not derive")
    expect(slider(page, "case:Erg")).to_have_value("8")


def test_a_click_on_the_map_sets_the_weights(visit, address):
    page = visit(f"{address}/whatif")
    tab(page, "Map of agreement systems")
    sees(page, "Now: Hindi-Urdu")
    box = page.locator(".nsewdrag").bounding_box()
    page.mouse.move(box["x"] + 0.95 * box["width"], box["y"] + 0.8 * box["height"], steps=5)
    page.locator(".hoverlayer .hovertext").wait_for()
    page.wait_for_timeout(300)  # Plotly throttles hovering, and a click takes the point last hovered
    page.mouse.down()
    page.mouse.up()
    sees(page, "Now: Nepali")
    press(page, "Gujarati")
    sees(page, "Now: Gujarati")


def test_a_tipping_point_can_be_tried(page):
    tab(page, "Tipping points")
    sees(page, "Agreement moves to the Ergative subject Vivek when Ergative passes")
    press(page, "Try")
    settle(page)
    sees(page, "does not derive")
