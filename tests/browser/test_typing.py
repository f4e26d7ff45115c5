from playwright.sync_api import expect

from agreeviz.ui.explore.typed import LABEL
from tests.browser.actions import expect_attention, fill, reload, sees


def test_a_typed_sentence_is_searched_and_survives_a_reload_and_a_link(page, visit):
    box, text = page.get_by_role("textbox", name=LABEL), "*The key to the cabinets are rusty."
    expect(box).to_be_in_viewport()
    fill(page, LABEL, "Le chien aboie")
    sees(page, "Stanza or UDPipe")
    expect(box).to_have_value("Le chien aboie")

    fill(page, LABEL, text)
    expect_attention(page, 2, 0.8)
    sees(page, "Starred, and the model rules it out too")
    expect(page.locator(".av-judgement")).to_be_in_viewport()
    reload(page)
    expect(box).to_have_value(text)

    reader = visit(page.evaluate("location.href"), owner=False)
    expect(reader.get_by_role("textbox", name=LABEL)).to_have_value(text)
    sees(reader, "Starred, and the model rules it out too")
