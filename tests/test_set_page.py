"""What the Problem set page says of its theories is what they do."""

from agreeviz.draw.grid import example_rows, grid_data, grid_latex
from agreeviz.formats.reader import parse_treebank, read_treebank
from agreeviz.problems.classics import classic_set
from agreeviz.problems.grid import verdict_grid
from agreeviz.problems.problem_set import EMPTY_SET
from agreeviz.search.model.files import load_model
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.open_set import current_set, open_set
from tests.samples import CASES
from tests.test_pages import called, opened

SET = EMPTY_SET.with_examples(read_treebank(CASES / "handouts/plain.txt"))


def showing(problems, theory):
    app = opened("problems")
    state = app.session_state.app_state
    open_set(state, "set", problems)
    app.run()
    state.choose_model(theory)
    return app.run(), state


def fitted(problems, theory):
    app, state = showing(problems, theory)
    state.tabs = {"problem tab": "Change the grammar"}
    called(app.run().button, "Fit").click().run()
    assert not app.exception
    return [" ".join(box.value for box in kind).replace("\\", "") for kind in (app.success, app.warning)]


def test_fit_claims_nothing_that_the_grid_denies():
    success, warning = fitted(classic_set("swahili-classes"), "swahili, obligatory markers")
    assert success == "The weights already give the other judgements."
    assert "still gets (swahili-4) wrong" in warning


def test_fit_does_not_count_an_undecided_example_as_given():
    unclear = parse_treebank("(3) kitaab laRkaa paRhii\nbook.F boy.M-XYZ read-PFV.F")
    success, warning = fitted(SET.with_examples(unclear), "subject-only")
    assert "These changes give the other judgements" in success and "(3)" in warning


def test_fit_says_so_when_every_judgement_is_given():
    assert fitted(SET, "hindi") == ["The weights already give all your judgements.", ""]


def test_a_kept_theory_is_in_every_menu_and_undo_gives_the_sliders_back():
    app, state = showing(SET, "hindi")
    state.set_weights({"case:Erg": 8.0})
    called(app.run().button, "Keep it").click().run()
    assert (state.model_name, current_set(state).theories[-1]) == ("hindi, edited", "hindi, edited")
    assert AppState(state.user).store.load("hindi, edited").weights["case:Erg"] == 8
    assert not state.edits_by_model.get("hindi")
    called(app.button, "Undo adding hindi").click().run()
    assert current_set(state).is_same(SET)
    assert state.edits_by_model["hindi"].weights == {"case:Erg": 8}


def test_a_theory_chosen_here_stays_here():
    app, state = showing(SET, "subject-only")
    app.switch_page("pages/build.py").run()
    assert (state.model_name, state.chosen_model) == ("hindi", None)


def test_open_in_explore_takes_the_theory_along():
    app, state = showing(SET, "subject-only")
    called(app.button, "Open in Explore").click().run()
    assert (state.page, state.model_name, state.sentence) == ("explore", "subject-only", SET.sentences[0])


def test_an_edited_column_says_so_and_the_table_says_how():
    models = {"hindi": load_model("hindi").edited({"case:Erg": 8}), "nepali": load_model("nepali")}
    grid = verdict_grid(SET.treebank, models)
    table, data = grid_latex(SET.sentences, grid), grid_data(SET.sentences, grid, "hindi")
    assert "Example & hindi (edited) & nepali" in table
    assert "hindi (edited: Ergative from -8.94 to 8)" in table and "nepali (" not in table
    assert [title["short"] for title in data["titles"]] == ["hindi (edited)", "nepali"]
    assert "hindi (edited)" in data["telling"]


def test_a_sentence_that_is_cut_has_a_mark():
    long = parse_treebank(f"(1) {'w ' * 43}\n{'x.F ' * 43}")[0]
    ((_, cut), (_, whole)) = example_rows([long, SET.sentences[0]])
    assert "…</b><small>3 more" in cut and "…" not in whole


SPANISH = """(1) María ha comido las manzanas
Maria.F.SG have.3SG eat.PTCP.M.SG the.F.PL apple.F.PL
(2) *María han comido las manzanas
Maria.F.SG have.3PL eat.PTCP.M.SG the.F.PL apple.F.PL
"""


def test_hindi_is_no_column_over_another_language():
    handout = (CASES / "handouts/plain.txt").read_text(encoding="utf-8")
    assert SET.theories == ("hindi", "subject-only")
    for text in (SPANISH, f"{handout}\n\n{SPANISH}"):
        assert EMPTY_SET.with_examples(parse_treebank(text)).theories == ("found grammar",)
