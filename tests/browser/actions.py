"""What a user does and sees."""

import re

from playwright.sync_api import expect

from benchmarks.driver import loaded, settle

# The pairs of labels in the first picture whose boxes overlap by more than a font's own leading.
OVERLAPS = """() => {
  const texts = [...document.querySelectorAll(".av-picture text")];
  const boxes = texts.map((text) => [text.textContent, text.getBoundingClientRect()]);
  const middle = (box) => (box.top + box.bottom) / 2;
  return boxes.flatMap(([a, one], i) => boxes.slice(0, i).filter(([, other]) =>
    one.left < other.right - 1 && other.left < one.right - 1 && Math.abs(middle(one) - middle(other)) < 10
  ).map(([b]) => [a, b]));
}"""


def expect_attention(page, word, least=0.9):
    page.wait_for_function(
        "([word, least]) => document.querySelector(`[data-word='${word}']`)?.dataset.attention >= least",
        arg=[word, least],
    )


def slider(page, name):
    return page.locator(f'input[type=range][data-weight="{name}"]')


def set_weight(page, name, value):
    slider(page, name).evaluate(
        "(input, value) => { input.value = value; input.dispatchEvent(new Event('input')) }", value
    )


def drag_to_top(page, name):
    """With the mouse, which is still down afterwards."""
    slider(page, name).scroll_into_view_if_needed()
    box = slider(page, name).bounding_box()
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 0.3 * box["width"], y)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], y, steps=25)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).first.click()
    page.keyboard.type(option[:24])
    page.get_by_role("option", name=option).first.click()
    settle(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()
    settle(page)


def fill(page, label, text, key="Enter"):
    page.get_by_role("textbox", name=label).first.fill(text)
    page.keyboard.press(key)
    settle(page)


def paste(page, text):
    press(page, "Upload or paste")
    page.get_by_role("textbox", name="Or paste").fill(text)
    press(page, "Open the pasted text")


def sees(page, text):
    expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def go(page, title):
    """By the navigation bar, so that the session goes on."""
    link = page.locator("a[href]").filter(has_text=re.compile(f"^{title}$")).locator("visible=true")
    for section in [*page.get_by_test_id("stTopNavSection").all(), None]:
        if link.count():
            break
        page.keyboard.press("Escape")
        section.click()
        page.get_by_test_id("stTopNavPopover").wait_for()
    link.first.click()
    settle(page)


def reload(page):
    page.reload()
    loaded(page)


def go_back(page):
    page.go_back()
    settle(page)


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.evaluate("location.href"))  # page.url can lag behind
    loaded(other)
    return other


def download(page, name, nth=0):
    with page.expect_download() as started:
        page.get_by_role("button", name=name, exact=True).nth(nth).click()
    settle(page)
    return started.value


# The text, the controls' values and the attention. Tooltips and the passing notice are left out.
_SCREEN = """(selector) => [...document.querySelectorAll(selector)].flatMap((part) => [
  ...part.innerText.split("\\n").filter((line) => line.trim() && !document.querySelector(".st-key-notice")
    ?.innerText.includes(line) && !/^(Undo the reset|Reset all)$/.test(line)),
  ...[...part.querySelectorAll("input:not([type=file]), textarea, select")].map((control) =>
    `${control.ariaLabel} = ${/radio|checkbox/.test(control.type) ? control.checked
      : control.type === "range" ? (+control.value).toFixed(1) : control.value}`),
  ...[...part.querySelectorAll("[aria-selected=true], [aria-checked=true], button[aria-pressed=true]")].map(
    (chosen) => `chosen: ${chosen.textContent}`),
  ...[...part.querySelectorAll("[data-word]")].map((word) => `attention ${word.dataset.attention}`),
])"""
_DRAWN = """() => !document.querySelector("[data-testid=stSkeleton]") &&
  [...document.querySelectorAll("[data-testid=stGraphVizChart], [data-testid=stPlotlyChart], " +
  "[data-testid^=stBidiComponent]")].every((part) =>
    part.querySelector("svg, .av-panel, .av-player, .av-typed, .av-warning"))"""


def screen(page, selector=None):
    """As a list of lines."""
    page.bring_to_front()
    settle(page)
    page.wait_for_function(_DRAWN)
    # A long grid lays out only the rows near those in view, so its text would depend on the scrolling.
    page.add_style_tag(content=".av-sheet tbody tr { content-visibility: visible !important }")
    return page.evaluate(_SCREEN, selector or "[data-testid=stMain], [role=dialog]")
