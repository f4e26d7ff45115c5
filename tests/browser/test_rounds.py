"""A probe that meets several goals, on Explore."""

from playwright.sync_api import expect

from agreeviz.formats.reader import read_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.ui.state.links import PARAMETER, Link, written
from tests.browser.actions import OVERLAPS, download, press, sees, set_weight, tab
from tests.samples import CASES


def test_one_slider_turns_the_weak_pcc_into_the_strong(visit, address, tmp_path):
    you_to_me = read_treebank(CASES / "invented/pcc-weak.txt")[0]
    page = visit(f"{address}/?{PARAMETER}={written(Link(tree=to_conllu([you_to_me]), model='pcc-weak'))}")
    picture, verdict = page.locator(".av-stage"), page.locator(".av-judgement")
    expect(picture).to_contain_text("2. met, passed")
    expect(verdict).to_have_attribute("data-outcome", "derived")
    expect(page.locator(".av-slider").first).to_contain_text("[clitics] stop at a first or second person")
    assert "unspoken" not in page.inner_text("body") and not page.evaluate(OVERLAPS)
    tab(page, "Transition matrix")
    sees(page, "Round 2")

    page.get_by_role("slider", name="Step", exact=True).fill("5")
    expect(page.locator(".av-caption")).to_contain_text("Step 5 of 7. Round 2")
    press(page, "Share")
    drawn = download(page, "SVG").path().read_text()
    assert "1. met, passed" in drawn and "2. met" not in drawn
    page.keyboard.press("Escape")

    set_weight(page, "unspoken/stop:participant", 16)
    expect(verdict).to_have_attribute("data-outcome", "ruled out")
    expect(picture).to_contain_text("1. met, stops it")
    expect(picture).to_contain_text("never reached")
    assert not page.evaluate(OVERLAPS)

    press(page, "Share")
    download(page, "HTML").save_as(saved := tmp_path / "rounds.html")
    expect(visit(saved.as_uri()).locator(".av-stage")).to_contain_text("never reached")
