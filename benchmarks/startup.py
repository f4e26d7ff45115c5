"""From the command to the first picture, against a bare Streamlit app that imports Torch."""

import compileall
import tempfile
import time
from pathlib import Path
from statistics import median

from agreeviz.paths import ROOT
from benchmarks.driver import SCREEN, app_command, chromium, serving, streamlit_command

ROUNDS = 7


def main() -> None:
    compileall.compile_dir(
        ROOT / "agreeviz", quiet=1
    )  # as installing does, and has done for Streamlit and Torch
    commands = {"bare": streamlit_command(Path(__file__).with_name("bare_app.py")), "agreeviz": app_command}
    times: dict[str, list[float]] = {name: [] for name in commands}
    with chromium() as browser:
        for _round in range(ROUNDS):
            for name, command in commands.items():
                page, start = browser.new_page(viewport=SCREEN), time.perf_counter()
                with serving(Path(tempfile.mkdtemp()), command) as (address, _):
                    page.goto(address)
                    # Looked for at every frame: waiting for a selector looks only twice a second.
                    page.wait_for_function("""document.querySelector('[data-word="1"]')""", timeout=120_000)
                    times[name].append(time.perf_counter() - start)
                    page.close()
    for name, taken in times.items():
        print(f"{name:10} {median(taken):.2f} s  {median(taken) / median(times['bare']):.2f}×")


if __name__ == "__main__":
    main()
