"""The main flows in the system's Firefox, which Playwright cannot drive and Mozilla's Marionette can."""

import shutil

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from benchmarks.machine import free_port
from tests.browser.test_finding import GUJARATI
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

    def paste(self, selector, text):
        """Typing it key by key would take seconds."""
        self.find("[data-test-script-state=notRunning]")
        self.find(selector).click()
        self.client.execute_script("document.execCommand('insertText', false, arguments[0])", [text])

    def click(self, text):
        path = f"//*[self::button or self::a or @role='tab'][normalize-space()='{text}' or .//p='{text}'][not(@aria-hidden='true')]"
        self.find("[data-test-script-state=notRunning]")
        self.until(lambda client: self._click(client.find_element(By.XPATH, path)))

    def _click(self, element):
        """Away from the foot of the window, where a notice may float."""
        self.client.execute_script("arguments[0].scrollIntoView({ block: 'center' })", [element])
        element.click()
        return True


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

    fox.find(".av-typed").send_keys("*The key to the cabinets are rusty." + Keys.ENTER)
    fox.sees("Starred, and the model rules it out too")

    fox.click("Add to a lesson")
    fox.click("Add it and open the lesson")
    fox.sees("as a student sees it")
    fox.click("All lessons")

    fox.click("Build")
    fox.click("New tree")
    fox.find("textarea").send_keys(HANDOUT + Keys.TAB)
    fox.click("Start the tree")
    fox.click("Confirm the tree")
    fox.find('.av-verdict [data-goal="3"]')

    fox.click("Problem set")
    fox.sees("Paste glossed")
    fox.paste("textarea", GUJARATI)
    fox.click("Test the theories")
    fox.sees("The simplest grammar that fits.")
    fox.click("Predictions")
    fox.find('[data-pick="3SG.M.ERG>3SG.F.ACC"]').click()
    fox.sees("The boy saw the queen.")
    fox.click("Change the grammar")
    fox.click("Start again")
    fox.click("Add the grammar")
    fox.find(".av-sheet tbody td:nth-child(4) button").click()
    fox.sees("Model: my grammar")

    fox.click("Lessons")
    fox.click("Split ergativity and the default")
    fox.click("the default")
    fox.sees("You said the default")

    fox.click("Languages")
    fox.find("input[aria-label=Search]").send_keys("slavic" + Keys.ENTER)
    fox.click("Russian")
    fox.sees("UD_Russian")
    fox.click("Chart")
    fox.sees("Slovenian")
    fox.find(".av-languages .name")

    fox.client.navigate(f"{address}/corpus")
    fox.sees("prove the point")
    fox.client.navigate(f"{address}/tables")
    fox.click("What if")
    fox.find('input[data-weight="OVS"]').send_keys(Keys.END)
    fox.sees("OVS 1.000")
