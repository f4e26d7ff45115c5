"""On every page: what is on screen survives a reload, Back and Forward, a second tab and a new browser.

All of it runs in the dark theme, with 300 ms of latency, and with every button clicked twice.
"""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.driver import loaded, settle
from tests.browser.actions import (
    choose,
    fill,
    go,
    go_back,
    reload,
    screen,
    second_tab,
    sees,
    set_weight,
    tab,
)
from tests.browser.test_install import PAGES
from tests.proxy import proxy


def twice(page, name):
    page.get_by_role("button", name=name, exact=True).first.dblclick(delay=30)
    settle(page)


def explore(page):
    choose(page, "Sentence", "(2) Agreement")
    tab(page, "Tipping points")
    choose(page, "Vary", "Nominative")
    twice(page, "Try")
    sees(page, "Reset all (1)")
    twice(page, "paRh-ii")
    page.keyboard.press("ArrowLeft")


def build(page):
    page.get_by_role("textbox", name="The sentence").fill(
        "*Ram ne roTii khaa-yaa\nRam.M ERG bread.F eat-PFV.M.SG"
    )
    twice(page, "Start the tree")
    twice(page, "Confirm the tree")
    sees(page, "*Ram ne roTii")
    tab(page, "CoNLL-U")


def problems(page):
    twice(page, "Try a sample")
    page.locator(".av-sheet tbody button").nth(5).dblclick(delay=30)
    settle(page)
    twice(page, "Confirm the tree")
    set_weight(page, "case:Erg", -9)
    tab(page, "Change the grammar")


def whatif(page):
    set_weight(page, "case:Erg", 11)
    settle(page)
    page.get_by_text("Error", exact=True).click()
    settle(page)
    twice(page, "Compare")
    expect(page.get_by_role("dialog").locator(".av-picture")).to_have_count(2)


def lessons(page):
    twice(page, "Split ergativity and the default")
    twice(page, "the default")
    sees(page, "You said the default")
    set_weight(page, page.locator("[data-weight]").first.get_attribute("data-weight"), -9)


def languages(page):
    fill(page, "Search", "slavic")
    twice(page, "Choose these")
    twice(page, "Russian")
    tab(page, "Chart")


def checkpoints(page):
    choose(page, "Model", "hindi-hdtb")
    tab(page, "Through training")
    page.get_by_role("slider", name="Checkpoint").press("Home")


def train(page):
    page.get_by_text("Extended model").click()
    settle(page)
    fill(page, "Name", "my own name")
    page.get_by_role("textbox", name="Name").blur()


def corpus(page):
    page.get_by_role("button", name="prove the point").click()


def tables(page):
    choose(page, "Grammar from", "Finnish")
    tab(page, "All parameters")
    page.get_by_text("realization", exact=True).click()
    settle(page)
    fill(page, "Containing", "NP")


def derivations(page):
    tab(page, "Derivations")
    twice(page, "Hold this sentence")
    choose(page, "Sentence", "Hebrew (4b)")
    page.get_by_text("Parent", exact=True).click()


def parse(page):
    page.get_by_text("Typed", exact=True).click()
    settle(page)
    fill(page, "Tags, or word/TAG", "dina/PROPN raata/VERB et/ADP-acc dani/PROPN")


def treebanks(page):
    """It has nothing to set, and test_deleting.py covers its list."""


WORK = {
    work.__name__: work
    for work in (
        explore,
        build,
        problems,
        whatif,
        lessons,
        languages,
        checkpoints,
        train,
        corpus,
        tables,
        parse,
        treebanks,
    )
}
# Shapes that would be invisible on a dark page: a node with no fill, under its dark text.
UNFILLED = """() => [...document.querySelectorAll('[data-testid=stGraphVizChart] .node')].filter((node) =>
  ['none', 'transparent', undefined].includes(node.querySelector('path, polygon')?.getAttribute('fill'))).length"""


def test_no_page_is_left_out():
    assert {name or "explore" for name in PAGES} == set(WORK)


@pytest.mark.parametrize(
    ("name", "work"), [*WORK.items(), ("parse", derivations)], ids=[*WORK, "derivations"]
)
def test_the_screen_comes_back(visit, address, name, work):
    with proxy(address) as slow:
        page = visit(f"{slow.address}/{name.removeprefix('explore')}", owner=False, color_scheme="dark")
        slow.round_trip = 0.3
        work(page)
        wanted, link = screen(page), page.url
        assert ("link=" in link) == (name != "treebanks")
        assert not page.evaluate(UNFILLED)

        reload(page)
        assert screen(page) == wanted
        assert page.url == link
        slow.round_trip = 0
        # A set's Undo names a change that its own tab made.
        assert screen(second_tab(page)) == [re.sub("^Undo confirming .*", "Undo", line) for line in wanted]

        reader = visit(link.replace(slow.address, address), owner=False, color_scheme="dark")
        # The reader has no list of trees or sets.
        part = {"build": ".av-editor, .av-player", "problems": ".av-sheet, .av-player"}.get(name)
        assert screen(reader, part) == screen(page, part)

        if name == "whatif":
            page.keyboard.press("Escape")  # the dialog covers the navigation
            wanted = screen(page)
        slow.round_trip = 0.3
        go(page, "Train" if name == "treebanks" else "Treebanks")
        away = screen(page)
        go_back(page)
        assert screen(page) == wanted
        page.go_forward()
        assert screen(page) == away


def test_a_reload_before_the_answer_keeps_the_change(visit, address):
    with proxy(address) as slow:
        page = visit(slow.address, owner=False)
        slow.round_trip = 0.3
        set_weight(page, "case:Erg", 14)
        set_weight(page, "case:Nom", 3)  # waits in the page, behind the first
        page.get_by_role("button", name="Previous step").click()
        reload(page)
        sees(page, "Reset all (2)")
        expect(page.locator(".av-player")).to_have_attribute("data-step", "2")

        link = page.url
        page.locator("a", has_text="Build").first.click()
        page.wait_for_url(re.compile("/build"))
        assert page.url.partition("?")[2] == link.partition("?")[2]
        loaded(page)
        page.get_by_role("textbox", name="The sentence").press_sequentially("half a sen")
        reload(page)
        expect(page.get_by_role("textbox", name="The sentence")).to_have_value("half a sen")


def test_clicks_before_the_first_answer(visit, address):
    with proxy(address) as slow:
        page = visit(slow.address, owner=False)
        slow.round_trip = 0.3
        page.reload(wait_until="commit")
        for _ in range(3):
            page.get_by_role("button", name="Next", exact=True).click()
        page.get_by_role("radio", name="nepali").click()
        page.get_by_role("radio", name="gujarati").click()
        settle(page)
        expect(page.get_by_role("radio", name="gujarati")).to_be_checked()
        expect(page.get_by_role("combobox", name="Sentence")).to_have_value(re.compile(r"· \(3\)"))
