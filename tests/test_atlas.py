"""The atlas: its command, its files, its chart, and the comparison with WALS."""

import csv
import io
import json
import random
import shutil
import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import pytest

from agreeviz import against_wals, atlas
from agreeviz.draw.atlas.card import card_html
from agreeviz.draw.atlas.chart import Chart
from agreeviz.draw.atlas.labels import Box, Spot, place_names
from agreeviz.draw.atlas.tables import Sorting, table_html, table_latex
from agreeviz.draw.tables import rows_to_csv
from agreeviz.results.atlas import Agreement
from agreeviz.rr.census import shipped_census, shipped_index
from agreeviz.search.model.files import bundled_names
from agreeviz.survey.measures import MEASURES
from agreeviz.survey.records import short_credit, spreadsheet
from agreeviz.survey.rows import language_rows, matching, named_rows, own_row
from agreeviz.survey.wals import compare, report
from tests.conftest import need, real_path
from tests.test_pages import called, opened

ODD = "=1+1 <b>&_\\x{"


def upload(name):
    return own_row(name, shipped_census("Basque"))


def learned(code, **findings):
    agreement = Agreement(trained_on="dev", tested_on="test", credit="Made up.", **findings)
    return named_rows([code])[0]._replace(agreement=agreement)


def test_the_command_has_every_language_and_the_figures_of_rr_tables(cli):
    rows = {row["code"]: row for row in json.loads(cli("atlas", "--json").out)}
    assert len(rows) == 193 and {row["model"] for row in rows.values()} <= {None, *bundled_names()}
    assert all(bool(row["model"]) != bool(row["why_no_model"]) for row in rows.values())
    assert [rows["abq"][field] for field in ("language", "model", "word_order", "object_marking")] == [
        "Abaza", None, None, None
    ]  # fmt: skip
    counted = json.loads(cli("rr", "tables", real_path(shipped_index()["Marathi"]["file"]), "--json").out)
    assert (rows["mr"]["family"], rows["mr"]["model"]) == ("Indo-European", "marathi")
    assert all(rows["mr"][field] == counted[field] for field in ("word_order", "object_marking"))
    assert atlas().to_dict("records") == list(rows.values())


def test_the_csv_has_the_same_columns_for_any_choice_and_replaces_nothing(cli, tmp_path):
    assert cli("atlas", "Basque", "abq", "--csv", tmp_path / "two.csv").code == 0
    assert cli("atlas", "abq", "--csv", tmp_path / "two.csv").code == 2
    table = csv.DictReader(io.StringIO((tmp_path / "two.csv").read_text("utf-8-sig")))
    basque, abaza = table
    assert table.fieldnames == spreadsheet(named_rows(["abq"]))[0]
    assert int(basque["word_order SOV"]) == atlas("eu").word_order[0]["SOV"]
    assert "UD_Basque-BDT" in basque["credit"] and "WALS" in basque["credit"] and not abaza["word_order SOV"]
    assert "Did you mean Basque?" in cli("atlas", "Bask").err


def test_no_model_is_explained_without_a_claim_about_the_language():
    unannotated = learned("abq", why_no_model="This treebank does not annotate agreement.")
    assert "does not annotate" in card_html(unannotated._replace(treebanks=()), {}, True)
    assert "says nothing about its agreement" in named_rows(["abq"])[0].why_no_model


def test_wals_is_compared_where_both_have_a_value_and_beside_its_commonest():
    rows = [
        learned("en", silent_subjects=False, person_marking="Only the A argument"),
        learned("es", silent_subjects=True),
        learned(
            "eu", silent_subjects=False, person_marking="Only the A argument", hierarchy_break="Made up."
        ),
        learned("fi", silent_subjects=True),  # WALS: Mixed
        learned("tr"),
    ]
    pronouns = compare(rows, "101A")
    assert (pronouns.compared, pronouns.agreeing, pronouns.baseline) == (3, 2, 2)
    found = report(rows).as_dict()
    assert found["wals"][2]["disagreements"] == [
        {
            "code": "eu",
            "language": "Basque",
            "ours": "Only the A argument",
            "wals": "Both the A and P arguments",
        }
    ]
    assert found["hierarchy"]["breaks"] == [{"code": "eu", "model": "basque", "how": "Made up."}]


def test_the_command_lists_every_disagreement_with_wals(cli):
    found, printed = json.loads(cli("atlas", "--wals", "--json").out), cli("atlas", "--wals").out
    order = found["wals"][0]
    assert found == against_wals() and order["same"] > order["baseline"]["same"]
    assert all(each["language"] in printed for feature in found["wals"] for each in feature["disagreements"])


@pytest.mark.parametrize(
    ("typed", "code"), [("K'iche'", "quc"), ("sámi north", "sme"), ("celtic vso", "ga"), ("syntagrus", "ru")]
)
def test_a_language_is_found_by_what_a_linguist_would_type(typed, code):
    found = [row.key for row in matching(language_rows(), typed)]
    assert code in found and len(found) < 8


@pytest.mark.parametrize("descending", [False, True])
def test_languages_without_a_figure_are_sorted_last(descending):
    values = [
        MEASURES["freedom"].value(row) for row in Sorting("freedom", descending).applied(language_rows())
    ]
    known = [value for value in values if value is not None]
    assert values[: len(known)] == sorted(known, reverse=descending) and len(values) == 193


def test_no_name_covers_another_or_a_point_and_those_that_insist_have_one():
    chance, frame = random.Random(0), Box(0, 0, 700, 400)
    spots = [
        Spot(20 + 660 * chance.random() ** 2, 20 + 360 * chance.random() ** 2, "Language", index < 8)
        for index in range(90)
    ]
    places = place_names(spots, frame)
    names = [box for box in places if box]
    assert all(places[:8]) and len(names) > 45 and all(map(frame.holds, names))
    assert not any(one.meets(other) for one, other in combinations(names, 2))
    assert not any(name.meets(spot.box) for name in names for spot in spots)


def test_uploads_stand_beside_the_language_that_they_are_named_like_and_stay_text():
    rows = [*named_rows(["eu"]), upload("Basque"), upload("eu"), upload(ODD)]
    chart = Chart(rows, MEASURES["freedom"], MEASURES["marked"])
    svg = ElementTree.fromstring(chart.as_file(short_credit(chart.rows)))
    names = {text.text for text in svg.iter() if text.get("class") == "name"}
    assert names == {"Basque", "Basque (yours)", "eu (yours)", f"{ODD} (yours)"}
    assert "Basque-BDT" in "".join(svg.itertext()) and "creativecommons.org" in "".join(svg.itertext())
    assert "<b>" not in table_html(rows, Sorting(), (), "") + chart.on_screen("")
    assert f"\"'{ODD}".encode() in rows_to_csv(spreadsheet(rows)) and not upload("eu").model


@pytest.mark.slow
@pytest.mark.parametrize("count", [2, 193])
def test_the_latex_table_compiles_and_fits_the_page(tmp_path, count):
    need(shutil.which("lualatex"), "needs LuaLaTeX")
    lines = table_latex([upload(ODD), *language_rows()[-count:]]).splitlines()
    preamble = [line.removeprefix("% ") for line in lines if line.startswith("% ")]
    start = [r"\documentclass{article}", *preamble, r"\begin{document}"]
    (tmp_path / "t.tex").write_text("\n".join([*start, *lines, r"\end{document}"]), encoding="utf-8")
    run = subprocess.run(
        ["lualatex", "-halt-on-error", "t.tex"], cwd=tmp_path, check=True, capture_output=True
    )
    assert b"Overfull" not in run.stdout


def test_the_other_commands_do_not_load_the_atlas():
    script = "import sys, agreeviz.cli; sys.exit('agreeviz.survey' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_search_opens_the_language_of_that_name():
    app = opened("languages")
    called(app.text_input, "Search").set_value("greek").run()
    assert [header.value for header in app.header] == ["Greek"]
    called(app.button, "Choose these").click().run()
    assert app.session_state.app_state.settings["languages"]["chosen"] == ["cpg", "el", "grc", "xpg"]
