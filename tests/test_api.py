import doctest
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import agreeviz
from tests.samples import CASES, hostile_text

ROOT = Path(__file__).parents[1]


def test_the_documented_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8")
    assert results.attempted > 5 and not results.failed and (tmp_path / "figure.svg").exists()


def test_results_draw_themselves_in_a_notebook():
    assert ElementTree.fromstring(agreeviz.find_goals(agreeviz.example("4"))._repr_svg_()).tag.endswith("svg")
    several = agreeviz.find_goals(hostile_text() * 2)
    assert several._repr_svg_() is None and "&lt;img" in several._repr_html_()
    assert "Overall" in agreeviz.evaluate(agreeviz.example("4"))._repr_html_()
    assert (
        "Ergative subject" in agreeviz.what_if(agreeviz.example("4"), weights={"case:Erg": 15})._repr_html_()
    )


def test_training_and_tables_from_a_path():
    path = CASES / "search" / "trees.conllu"
    scores = agreeviz.evaluate(path, agreeviz.train(path))
    assert scores.overall == 1 > scores.default_baseline
    assert agreeviz.rr_tables(path).groupby(["phase", "given"])["p"].sum().round(9).eq(1).all()


def test_slips_are_not_silent():
    agreeviz.load_model().weights["case:Erg"] = 50
    assert agreeviz.load_model().weights["case:Erg"] < 0
    with pytest.raises(agreeviz.InputError, match="Did you mean case:Erg"):
        agreeviz.find_goals(agreeviz.example("1"), weights={"case:Ergg": 1})
    with pytest.warns(UserWarning, match="Left out"):
        agreeviz.read(hostile_text() + "1\ta\t_\tNOUN\t_\t_\t9\tobj\t_\t_\n")


def test_the_command_starts_without_torch():
    code = "import sys, agreeviz.cli; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_manuals_links_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            linked = page.parent / target if target else page
            assert linked.exists(), (page, target)
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE) if anchor else []
            assert not anchor or anchor in [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            ]
