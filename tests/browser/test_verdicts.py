"""The verdict in the page, and the analysis that its picture shows."""

from playwright.sync_api import expect

from tests.browser.actions import choose, download, expect_attention, go, press, reload, sees, set_weight

FOUR = "Vivek ne kitaab paRh-nii chaah-ii\nVivek.M ERG book.F read-INF.F want-PFV.F.SG"


def start(page, text):
    if page.get_by_role("button", name="New tree").count():
        press(page, "New tree")
    page.get_by_role("textbox", name="The sentence").fill(text)
    press(page, "Start the tree")


def outcome(page, wanted, mark):
    verdict = page.locator(".av-judgement")
    expect(verdict).to_have_attribute("data-outcome", wanted)
    expect(verdict.locator("b")).to_have_text(mark)


def test_a_typed_example_earns_its_tick_and_the_picture_shows_why(visit, address):
    page = visit(f"{address}/build")
    start(page, FOUR)
    outcome(page, "derived", "✓")
    go(page, "Explore")
    sees(page, "with long-distance agreement")
    expect_attention(page, 3)
    press(page, "Share")
    assert "LDA" in download(page, "SVG").path().read_text("utf-8")
    page.keyboard.press("Escape")
    set_weight(page, "lda:Yes", -5)
    outcome(page, "ruled out", "✗")
    # The picture keeps its analysis, and shows how that one now fails.
    expect(page.locator(".av-picture")).to_contain_text("LDA")
    expect_attention(page, 0)


def test_each_tree_opens_under_a_model_that_can_read_it(visit, address):
    page = visit(f"{address}/build")
    start(page, "The dog barks\nthe dog.SG bark.PRS.3SG")
    choose(page, "Model", "english")
    expect_attention(page, 2)
    start(page, "[TP [DP{Number=Plur} dogs] [T' [T{Number=Plur} are] [VP [V barking]]]]")
    sees(page, "Model: phrase-structure")
    outcome(page, "derived", "✓")
    reload(page)
    choose(page, "My trees", "The dog barks")
    sees(page, "Model: english")
