"""The main flows in the system's Firefox, which Playwright cannot drive and Mozilla's Marionette can."""

import shutil

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from benchmarks.machine import free_port
from tests.conftest import need

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
HANDOUT = "Ram ne roTii khaa-yii\nRam.M ERG bread.F eat-PFV.F.SG"


class Page:
    def __init__(self, client):
        self.client = client

    def until(self, condition):
        passing = (
            errors.NoSuchElementException,
            errors.StaleElementException,
            errors.ElementClickInterceptedException,
        )
        return Wait(self.client, 60, 0.2, passing).until(condition)

    def find(self, selector):
        return self.until(lambda client: client.find_element(By.CSS_SELECTOR, selector))

    def sees(self, text):
        self.until(lambda client: text in client.execute_script("return document.body.innerText"))

    def click(self, text):
        path = f"//*[self::button or self::a or @role='tab'][normalize-space()='{text}'][not(@aria-hidden='true')]"
        self.find("[data-test-script-state=notRunning]")
        self.until(lambda client: client.find_element(By.XPATH, path).click() or True)


@pytest.fixture
def fox(tmp_path):
    need(FIREFOX, "needs Firefox")
    client = Marionette(port=free_port(), bin=FIREFOX, headless=True, gecko_log=str(tmp_path / "firefox.log"))
    client.start_session()
    client.set_window_rect(width=1366, height=850)
    yield Page(client)
    client.cleanup()


def test_the_main_flows(fox, address):
    fox.client.navigate(address)
    fox.find('input[data-weight="case:Erg"]').send_keys(Keys.END)
    fox.sees("does not derive")
    fox.client.refresh()
    fox.sees("Reset all (1)")
    fox.click("Reset all (1)")
    fox.sees("The model derives")

    fox.click("Build")
    fox.find("textarea").send_keys(HANDOUT + Keys.TAB)
    fox.click("Start the tree")
    fox.click("Confirm the tree")
    fox.find('.av-verdict [data-goal="3"]')

    fox.click("Problem set")
    fox.click("Try a sample")
    fox.find(".av-sheet tbody td:last-child button").click()
    fox.sees("Model: subject-only")

    fox.click("Lessons")
    fox.click("Split ergativity and the default")
    fox.click("the default")
    fox.sees("You said the default")

    fox.client.navigate(f"{address}/corpus")
    fox.sees("prove the point")
    fox.client.navigate(f"{address}/tables")
    fox.click("What if")
    fox.find('input[data-weight="OVS"]').send_keys(Keys.END)
    fox.sees("OVS 1.000")
