"""The wheel and a git URL, each in a new environment outside the checkout. It borrows this one's dependencies, to save time."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import venv
import zipfile
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pytest

from agreeviz.lessons.lesson import bundled_lessons
from agreeviz.search.model.files import bundled_names
from agreeviz.ui.frame.navigation import SECTIONS
from tests.browser.actions import go, sees
from tests.browser.conftest import app
from tests.conftest import need
from tests.samples import CASES

ROOT = Path(__file__).parents[2]
# As on Windows, files are not UTF-8 unless the program asks for it.
NOT_UTF_8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": ""}
PAGES = {
    "": "The model derives this sentence.",
    "build": "Build a tree",
    "problems": "Which theory gets which example?",
    "whatif": "probes in all",
    "corpus": "prove the point",
    "lessons": "Split ergativity",
    "languages": "Russian",
    "treebanks": "None yet.",
    "checkpoints": "A verb goes for",
    "train": "Train a model",
    "tables": "SVO",
    "parse": "brackets right",
}


PIP = [sys.executable, "-m", "pip", "--quiet"]


def install(source, env):
    venv.create(env)
    places = sysconfig.get_paths("venv", vars={"base": env, "platbase": env})
    subprocess.run([*PIP, "--python", env, "install", "--no-deps", source], check=True)
    (Path(places["purelib"]) / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return Path(places["scripts"]) / "agreeviz"


def as_json(command, folder, *arguments):
    printed = subprocess.check_output([command, *arguments, "--json"], cwd=folder, env=os.environ | NOT_UTF_8)
    return json.loads(printed)


def check_english(command, folder):
    (folder / "english.txt").write_text("The dog barks.\n*The dogs barks.\n")
    outcomes = [each["outcome"] for each in as_json(command, folder, "check", "english.txt")]
    assert outcomes == ["derived", "ruled out"]


def test_the_app_and_check_run_from_a_git_url(visit, tmp_path):
    need((ROOT / ".git").exists(), "needs a git checkout")
    command = install(f"git+{ROOT.as_uri()}", tmp_path / "env")
    check_english(command, tmp_path)
    with app(tmp_path, lambda port: [command, "--port", str(port), "--no-browser"], NOT_UTF_8) as url:
        sees(visit(url), PAGES[""])


class Installed(NamedTuple):
    wheel: Path
    command: Path


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel") / "with space"
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    return Installed(wheel := next(folder.glob("*.whl")), install(wheel, folder / "env"))


def test_the_wheel_has_every_file_of_the_app(installed):
    inside = {name.replace("agreeviz/bundled/", "") for name in zipfile.ZipFile(installed.wheel).namelist()}
    wanted = [
        path
        for folder in ("agreeviz", "pages", "assets", "checkpoints")
        for path in (ROOT / folder).rglob("*.*")
    ]
    names = {path.relative_to(ROOT).as_posix() for path in wanted if "__pycache__" not in path.parts}
    assert len(names) > 200 and names <= inside


def test_the_wheel_has_the_text_or_address_of_every_datas_licence(installed):
    wheel = zipfile.ZipFile(installed.wheel)
    terms = {name.partition("/licenses/")[2]: wheel.read(name) for name in wheel.namelist()}
    data = "".join(wheel.read(name).decode() for name in wheel.namelist() if name.endswith(".json"))
    named = set(re.findall(r"CC (BY[-A-Z]*) (\d\.\d)", data))
    assert len(named) >= 5
    for kind, version in named:
        assert f"creativecommons.org/licenses/{kind.lower()}/{version}/" in terms["docs/credits.md"].decode()
    assert b"END OF TERMS AND CONDITIONS" in terms["licences/LGPL-LR.txt"]


def test_commands_run_from_it(installed, tmp_path):
    run = partial(as_json, installed.command, tmp_path)
    found = run("search", "gallery", "--model", bundled_names()[0])
    assert "थी" in {probe["form"] for sentence in found for probe in sentence["probes"]}
    assert run("lesson", list(bundled_lessons())[-1])[0]["agrees"]
    check_english(installed.command, tmp_path)
    assert run("infer", CASES / "languages/gujarati.txt")["grammars"][0]["right"] == 12
    russian = next(row for row in run("atlas") if row["code"] == "ru")
    assert (russian["language"], russian["dominant_order"]) == ("Russian", "SVO")


def test_every_page_opens_from_it(installed, visit, tmp_path):
    assert len(PAGES) == len(list((ROOT / "pages").glob("*.py")))
    with app(
        tmp_path, lambda port: [installed.command, "--port", str(port), "--no-browser"], NOT_UTF_8
    ) as url:
        page = visit(url)
        for pages in SECTIONS.values():
            for name, title in pages.items():
                go(page, title)
                sees(page, PAGES[name.removeprefix("explore")])
