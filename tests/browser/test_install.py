"""The wheel, in a new environment outside the checkout. It borrows this one's dependencies, to save time."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from agreeviz.lessons.lesson import bundled_lessons
from agreeviz.search.model.files import bundled_names
from tests.browser.actions import sees
from tests.browser.conftest import app

ROOT = Path(__file__).parents[2]
# As on Windows, files are not UTF-8 unless the program asks for it.
NOT_UTF_8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": ""}
PAGES = {
    "": "The model derives this sentence.",
    "build": "Build a tree",
    "problems": "Which theory gets which example?",
    "whatif": "probes in all",
    "lessons": "Split ergativity",
    "treebanks": "Hindi-HDTB",
    "checkpoints": "A verb goes for",
    "train": "Train a model",
    "table1": "Cloze",
    "tables": "SVO",
    "derivations": "projection",
    "parse": "brackets right",
}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel") / "with space"
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    venv.create(folder / "env")
    places = sysconfig.get_paths("venv", vars={"base": folder / "env", "platbase": folder / "env"})
    wheel, scripts = next(folder.glob("*.whl")), Path(places["scripts"])
    subprocess.run([*pip, "--python", folder / "env", "install", "--no-deps", wheel], check=True)
    (Path(places["purelib"]) / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return wheel, scripts / "agreeviz"


def test_the_wheel_has_every_file_of_the_app(installed):
    inside = {name.replace("agreeviz/bundled/", "") for name in zipfile.ZipFile(installed[0]).namelist()}
    wanted = [
        path
        for folder in ("agreeviz", "pages", "assets", "checkpoints")
        for path in (ROOT / folder).rglob("*.*")
    ]
    names = {path.relative_to(ROOT).as_posix() for path in wanted if "__pycache__" not in path.parts}
    assert len(names) > 200 and names <= inside


def test_commands_run_from_it(installed, tmp_path):
    def run(*arguments):
        return subprocess.check_output([installed[1], *arguments], cwd=tmp_path, env=os.environ | NOT_UTF_8)

    found = json.loads(run("search", "gallery", "--model", bundled_names()[0], "--json"))
    assert "थी" in {probe["form"] for sentence in found for probe in sentence["probes"]}
    assert json.loads(run("lesson", list(bundled_lessons())[-1], "--json"))[0]["agrees"]


def test_every_page_opens_from_it(installed, visit, tmp_path):
    assert len(PAGES) == len(list((ROOT / "pages").glob("*.py")))
    with app(tmp_path, lambda port: [installed[1], "--port", str(port), "--no-browser"], NOT_UTF_8) as url:
        page = visit(url)
        for path, text in PAGES.items():
            page.goto(f"{url}/{path}")
            page.wait_for_selector(".st-key-browser_bridge", state="attached", timeout=120_000)
            sees(page, text)
