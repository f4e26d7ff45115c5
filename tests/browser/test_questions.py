"""A tree in doubt, settled by one click."""

from playwright.sync_api import expect

from tests.browser.actions import press, sees
from tests.browser.test_problems import cell, start

HANDOUT = """(1) kitaab laRkii paRh-tii hai
book.M.SG girl.F.SG read-HAB.F.SG be.PRS.3SG

(2) *kitaab laRkii paRh-taa hai
book.M.SG girl.F.SG read-HAB.M.SG be.PRS.3SG
"""


def test_an_answer_settles_an_example_and_its_twin(visit, address, app_home):
    for path in app_home.glob("sets/*"):
        path.unlink()
    page = start(visit(f"{address}/problems"), HANDOUT)
    expect(cell(page, 1, 0)).to_have_text("undecided")
    sees(page, "Which word is the subject of “paRh-tii”?")
    press(page, "laRkii")
    expect(cell(page, 0, 0)).to_have_text("✓ derived")
    expect(cell(page, 1, 0)).to_have_text("✓ ruled out")
    press(page, "Undo settling example 1")
    expect(cell(page, 1, 0)).to_have_text("undecided")
