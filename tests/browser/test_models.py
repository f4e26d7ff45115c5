import json

import pytest
from playwright.sync_api import expect

from agreeviz.search.model.files import load_model
from benchmarks.driver import settle
from tests.browser.actions import choose, expect_attention, fill, go, press, sees, set_weight, tab
from tests.browser.conftest import app
from tests.mirror import NAME, mirror


def test_download_train_and_open_in_explore(visit, tmp_path):
    with mirror() as (source, _), app(tmp_path, env={"AGREEVIZ_MIRROR": source}) as address:
        fill(page := visit(f"{address}/languages"), "Search", "Marathi")
        press(page, "↓ dev: Download mr_ufal-ud-dev")
        sees(page, "To add it by hand")
        page.get_by_role("button", name=f"Download {NAME}").click()
        sees(page, f"Added {NAME}")
        go(page, "Train")
        choose(page, "Train on", NAME)
        sees(page, "Marathi profile")
        page.get_by_role("button", name="Train", exact=True).click()
        press(page, "Open in Explore")
        sees(page, f"Trained on {NAME}")
        expect(page.locator(".av-verdict")).to_be_visible()
        assert load_model(tmp_path / "models" / f"my {NAME}.json").language == "mr"


def test_the_app_stays_usable_while_training_which_can_be_cancelled(visit, address, app_home):
    page = visit(f"{address}/train")
    page.get_by_label("Epochs", exact=True).fill("10000")
    page.get_by_role("button", name="Train", exact=True).click()
    sees(page, "of 10,000")
    go(page, "Explore")
    set_weight(page, "case:Erg", 15)
    expect_attention(page, 1)
    go(page, "Train")
    page.get_by_role("button", name="Cancel").click()
    sees(page, "Training was cancelled")
    assert not list(app_home.glob("models/my synthetic*"))


def test_scrubbing_back_through_training_blurs_the_attention(visit, address):
    page = visit(f"{address}/checkpoints")
    sees(page, "A verb goes for: unmarked subject")
    tab(page, "Through training")
    expect_attention(page, 3)
    page.get_by_role("slider", name="Checkpoint").press("Home")
    page.wait_for_function("document.querySelector(\"[data-word='3']\").dataset.attention < 0.1")
    tab(page, "Compare")
    expect(page.locator(".av-picture")).to_have_count(2)


def test_an_error_opens_in_explore(visit, address):
    page = visit(f"{address}/checkpoints")
    choose(page, "Model", "table2")
    tab(page, "Accuracy and errors")
    press(page, "Explore")
    sees(page, "does not derive")


def test_edits_are_saved_downloaded_and_uploaded(page, app_home):
    set_weight(page, "case:Erg", 15)
    expect_attention(page, 1)
    go(page, "Checkpoints")
    tab(page, "Save and share")
    fill(page, "Save this model", "ergative")
    press(page, "Save")
    sees(page, "Saved as ergative")
    press(page, "Save")
    sees(page, "You already have a model")
    with page.expect_download() as download:
        press(page, "Download")
    assert json.loads(download.value.path().read_text())["weights"]["case:Erg"] == 15
    page.locator("input[type=file]").set_input_files(download.value.path())
    settle(page)
    sees(page, "Saved as ergative (2)")
    assert len(list(app_home.glob("models/ergative*.json"))) == 2


def test_table_1_stands_beside_the_papers(visit, address):
    page = visit(f"{address}/table1")  # its address while it was a page
    sees(page, "0.924 ± 0.011")
    assert "/checkpoints?link=" in page.url
    tab(page, "Where a transformer fails")
    sees(page, "Cloze* predicts")
    expect(page.locator(".av-picture")).to_contain_text("acl:relcl")


@pytest.mark.parametrize(
    ("fault", "said"), [("slow", f"Added {NAME}"), ("hanging", "sent nothing for"), ("cut", "is incomplete")]
)
def test_a_download_ends_in_a_message_whatever_is_clicked_meanwhile(visit, tmp_path, fault, said):
    with mirror(fault) as (source, asked), app(tmp_path, env={"AGREEVIZ_MIRROR": source}) as address:
        fill(page := visit(f"{address}/languages"), "Search", "Marathi")
        page.get_by_role("button", name=f"Download {NAME}").dblclick()
        sees(page, said if fault == "cut" else f"Downloading {NAME}")
        page.reload()
        expect(page.get_by_text(said)).to_be_visible(timeout=40_000)
        assert len(asked) == 1
        assert [path.stem for path in tmp_path.glob("treebanks/*")] == ([NAME] if fault == "slow" else [])
