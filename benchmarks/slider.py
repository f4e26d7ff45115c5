"""From a slider's move to the new data in the page, against a bare fragment with one component."""

import tempfile
from collections.abc import Callable
from itertools import islice, product
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.search.model.files import bundled_model
from agreeviz.search.model.store import ModelStore
from agreeviz.storage.workspace import FolderWorkspace
from agreeviz.ui.state.links import PARAMETER, Link, written
from benchmarks.driver import (
    SCREEN,
    as_owner,
    chromium,
    find_grammar,
    serving,
    settle,
    streamlit_command,
    upload,
)
from benchmarks.machine import TREEBANKS

ROUNDS, MOVES = 3, 14
_RANKING = "unspoken/down:iobj"  # the probe makes two rounds at either end of it
# A weight swings between two values that give different pictures, and each change is timed in the page.
_MEASURE = """async ([selector, attribute, moves, weight]) => {
  const slider = document.querySelector(`input[data-weight="${weight}"]`);
  const read = () => [...document.querySelectorAll(selector)].map((e) => e.getAttribute(attribute)).join();
  const times = [];
  for (let move = 0; move < moves; move++) {
    const before = read();
    const changed = new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error("the page did not change")), 10000);
      const watcher = new MutationObserver(() => read() !== before && (watcher.disconnect(), resolve()));
      watcher.observe(document.body, { subtree: true, attributes: true, childList: true });
    });
    const start = performance.now();
    slider.value = (slider.value > 5 ? Math.max(slider.min, -8) : 15) + Math.random();  // never a cached message
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await changed;
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return times;
}"""


def measure(
    page: Page, selector: str = "[data-word]", attribute: str = "data-attention", weight: str = "case:Erg"
) -> list[float]:
    page.bring_to_front()
    times: list[float] = page.evaluate(_MEASURE, [selector, attribute, MOVES, weight])
    page.wait_for_timeout(600)
    return times[2:]


def _choose(page: Page, menu: str, option: str) -> None:
    settle(page)
    page.get_by_role("combobox", name=menu).click()
    page.keyboard.type(option)
    page.get_by_role("option", name=option).first.click()
    settle(page)


def _start_problem_set(page: Page) -> None:
    """Two hundred different clauses, half of them with an Ergative subject."""
    phi = ("M.SG", "F.SG", "M.PL", "F.PL")
    clauses = product(("boy", "cat"), phi, ("", "-ERG"), phi, phi)
    handout = "\n".join(
        f"({number}) s{number} o v aux\n{noun}.{subject}{case} book.{obj} see-PFV.{verb} be.PST.{verb}"
        for number, (noun, subject, case, obj, verb) in enumerate(islice(clauses, 200), 1)
    )
    find_grammar(page, handout)
    for name in ("subject-only", "nepali", "gujarati", "hindi-hdtb"):
        _choose(page, "Add a theory", name)
    page.locator(".av-sheet th button", has_text="nepali").first.click()


def _start_paradigm(page: Page) -> None:
    handout = Path(__file__).parents[1] / "tests/cases/languages/gujarati.txt"
    find_grammar(page, handout.read_text(encoding="utf-8"))
    page.get_by_role("tab", name="Predictions").click()
    page.wait_for_selector("[data-evidence]")


def _with_every_mechanism(home: Path) -> None:
    """Saves `icelandic-datives` with all the switches that add to a search or a verdict."""
    model = bundled_model("icelandic-datives")
    on = {"order": "on", "probes": "apart", "features": "split", "seeks": "marked", "markers": "obligatory"}
    every = model.edited({}, theory=model.theory.switched(**on, failure="crash", traces="copies"))
    ModelStore(FolderWorkspace(home)).save(every, "everything")


def _with_two_rounds(app: str) -> str:
    """The address of a clause in which the weak PCC's probe meets both clitics."""
    clause = parse_treebank(
        "(1) beka mi to mos-un\ngirl.SG.NOM CL.1SG.DAT CL.2SG.ACC show.PST-3SG\n‘The girl showed you to me.’"
    )
    return f"{app}/?{PARAMETER}={written(Link(tree=to_conllu(clause), model='pcc-weak'))}"


def main() -> None:
    home = Path(tempfile.mkdtemp())
    floor_app = streamlit_command(Path(__file__).with_name("floor_app.py"))
    with serving(home / "floor", floor_app) as (bare, _), serving(home) as (app, _), chromium() as browser:

        def opened(
            address: str, start: Callable[[Page], None] = lambda _: None, weight: str = "case:Erg"
        ) -> Page:
            page = browser.new_page(viewport=SCREEN)
            page.goto(address)
            start(page)
            page.wait_for_selector(f'input[data-weight="{weight}"]', state="attached", timeout=60_000)
            settle(page)
            return page

        floor, gallery, real = opened(bare), opened(app), opened(app)
        upload(real, TREEBANKS / "hi_hdtb_small-test.conllu.gz")
        real.get_by_label("Search the treebank").fill("Case=Erg obj aux")
        real.keyboard.press("Enter")
        settle(real)
        while real.locator("[data-word]").count() < 25:
            real.get_by_role("button", name="Next", exact=True).click()
            settle(real)
        words = real.locator("[data-word]").count() - 1
        whole = opened(f"{app}/whatif")
        upload(whole, TREEBANKS / "hi_hdtb_small-test.conllu.gz")
        problems = opened(f"{app}/problems", _start_problem_set)
        paradigm = opened(f"{app}/problems", _start_paradigm)
        _with_every_mechanism(home)
        classic = opened(as_owner(app, home))
        _choose(classic, "Sentence", "Icelandic (6)")
        _choose(classic, "Other models", "Yours: everything")
        clause = opened(f"{app}/tables", lambda page: page.get_by_role("tab", name="What if").click(), "OVS")
        _choose(clause, "Sentence", "Hebrew (6b)")
        two_rounds = opened(_with_two_rounds(app), weight=_RANKING)
        cases: dict[str, Callable[[], list[float]]] = {
            "bare fragment": lambda: measure(floor),
            "Explore, the opening sentence": lambda: measure(gallery),
            f"Explore, a real sentence of {words} words": lambda: measure(real),
            "Explore, with every mechanism on": lambda: measure(classic, weight="case:Dat"),
            "Explore, a probe with two rounds": lambda: measure(two_rounds, weight=_RANKING),
            "What if, the counts for 1,684 sentences": lambda: measure(whole, "[data-counts]", "data-counts"),
            "RR, the readings of a clause": lambda: measure(
                clause, "[data-readings]", "data-readings", "OVS"
            ),
            "Problem set, 200 examples under 5 theories": lambda: measure(
                problems, "[data-verdicts]", "data-verdicts"
            ),
            "Problem set, a found grammar and its paradigm": lambda: measure(
                paradigm, "[data-evidence]", "title"
            ),
        }
        times: dict[str, list[float]] = {name: [] for name in cases}
        for _round in range(ROUNDS):  # in turns, so that a busy moment slows them all
            for name, run in cases.items():
                times[name] += run()
    for name, taken in times.items():
        print(f"{name:48} {median(taken):6.1f} ms  {median(taken) / median(times['bare fragment']):.2f}×")


if __name__ == "__main__":
    main()
