"""The grammar of some examples, what it predicts, and what is left to ask."""

import json
import random
from dataclasses import replace

import pytest

import agreeviz
from agreeviz.draw.paradigm import paradigm_csv, paradigm_html, paradigm_latex, questions_page
from agreeviz.errors import InputError
from agreeviz.formats.reader import parse_treebank, read_treebank
from agreeviz.grammars.asking import open_questions
from agreeviz.grammars.finding import find_grammar
from agreeviz.grammars.paradigm import paradigm_of
from agreeviz.problems.grid import verdict_grid
from agreeviz.problems.problem_set import EMPTY_SET, FOUND
from agreeviz.search.model.files import load_model
from agreeviz.search.wording.naming import name_result
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.state.open_set import change_set, current_set, self_contained
from tests.samples import CASES
from tests.test_set_page import showing

NONE = Treebank("", ())


def handout(name):
    return read_treebank(CASES / f"{name}.txt")


def predicted(entries):
    return {entry.clause.sent_id: entry.predicted.gloss for entry in entries}


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_an_invented_language_is_found(number):
    model = find_grammar(handout(f"invented/language-{number}")).best.model
    assert all(
        cell.fits for cell in verdict_grid(handout(f"invented/language-{number}-more"), {"": model})[""]
    )


@pytest.mark.parametrize(
    ("name", "stops_at", "narrows_to"),
    [
        ("invented/pcc-strong", "participant", None),
        ("invented/pcc-weak", "nothing", "participant"),
        ("invented/pcc-me-first", "speaker", None),
        ("invented/pcc-descending", "speaker", "participant"),
        ("languages/greek", "participant", None),
        ("languages/italian", "nothing", "participant"),
    ],
)
def test_a_ban_on_clitics_is_not_agreement_with_them(name, stops_at, narrows_to):
    best = find_grammar(handout(name)).best
    verb, clitics, *_ = best.model.grammar.probe
    assert (verb.meets, clitics.stops_at, clitics.narrows_to) == (("subject",), stops_at, narrows_to)
    assert not best.wrong


def test_one_exception_is_listed_and_contorts_nothing():
    found = find_grammar(handout("languages/spanish"))
    assert found.best.wrong == ["8"] and found.best.model.grammar.probe[0].meets == ("subject",)
    assert "does not explain (8)" in found.scores and not found.warning


def test_good_examples_alone_are_enough():
    examples = handout("invented/language-1")
    good = Treebank("", tuple(each for each in examples if not each.starred))
    assert all(cell.fits for cell in verdict_grid(examples, {"": find_grammar(good).best.model})[""])


def test_what_one_pair_alone_shows_is_lost_when_it_is_left_out():
    found = find_grammar(handout("invented/pcc-weak"))
    assert found.best.right == 7 and found.held_out == (5, 7)


def shuffled(seed):
    examples = handout("invented/language-1")
    marks = random.Random(seed).sample([each.judgement or None for each in examples], len(examples))
    return Treebank(
        "", tuple(each.with_meta(judgement=mark) for each, mark in zip(examples, marks, strict=True))
    )


def test_shuffled_judgements_fit_no_simple_grammar():
    found = [find_grammar(shuffled(seed)) for seed in range(4)]
    assert all(each.warning for each in found)
    assert sum(each.held_out.right for each in found) < 0.62 * sum(each.held_out.of for each in found)


def test_the_page_says_that_no_simple_grammar_fits():
    app, _ = showing(EMPTY_SET.with_examples(shuffled(0)), FOUND)
    assert app.warning[0].value.startswith("No simple grammar fits")


def test_with_nothing_glossed_for_agreement_there_is_no_grammar_and_no_verdict():
    examples = parse_treebank("(1) ta kan shu\n3SG read book\n‘He reads books.’")
    with pytest.raises(InputError, match="glossed for agreement"):
        find_grammar(examples)
    with pytest.warns(UserWarning, match="no verdict"):
        assert agreeviz.check(examples)[0].outcome == "undecided"


def test_a_grammar_that_judges_nothing_is_not_said_to_fit():
    examples = parse_treebank("(1) a b\nboy.SG-XYZ come-3SG\n\n(2) c d\ngirl.PL-XYZ come-3PL")
    assert find_grammar(examples).warning.startswith("Most of these examples get no verdict")


def test_each_question_tells_some_grammars_apart_and_its_answer_settles_it():
    examples = handout("languages/gujarati")
    opened = open_questions(find_grammar(examples))
    assert all(each.right == 12 for each in opened.grammars)
    assert all(len({said.gloss for said in each.predictions}) > 1 for each in opened.questions)
    first = opened.questions[0]
    for said in first.predictions:
        again = open_questions(find_grammar(replace(examples, sentences=(*examples, said.clause))))
        assert again.found.best.right == 13 and again.settled > opened.settled
        assert first.cell not in [each.cell for each in again.questions]


def test_the_paradigm_of_hindi_follows_its_weights():
    hindi = load_model("hindi")
    before, after = (predicted(paradigm_of(NONE, each)) for each in (hindi, hindi.edited({"case:Erg": 8})))
    assert (before["3SG.F.ERG>3PL.M.NOM"], before["3SG.F.ERG>3PL.F.ACC"]) == ("PL.M", "SG.M")
    assert after["3SG.F.ERG>3PL.M.NOM"] == after["3SG.F.ERG>3PL.F.ACC"] == "SG.F"


def test_the_paradigm_of_a_person_case_constraint_has_gaps():
    def gaps(name):
        entries = paradigm_of(NONE, load_model(name))
        return {
            each.cell.recipient.person + each.cell.object.person
            for each in entries
            if each.predicted.gloss == "*"
        }

    assert gaps("pcc-weak") == {"31", "32"} and gaps("pcc-strong") == {"12", "21", "31", "32"}


def test_a_cell_is_attested_contradicted_or_lacking():
    examples = handout("languages/italian")
    evidence = {
        name: {
            each.clause.sent_id[-15:]: each.attested
            for each in paradigm_of(examples, load_model(name))
            if each.cell.recipient
        }
        for name in ("pcc-weak", "pcc-strong")
    }
    assert evidence["pcc-weak"]["3SG.DAT>1SG.ACC"] and False not in evidence["pcc-weak"].values()
    assert evidence["pcc-strong"]["1SG.DAT>2SG.ACC"] is False
    assert {each.attested for each in paradigm_of(NONE, load_model("pcc-weak"))} == {None}


def test_exports_keep_users_text_as_text():
    model = load_model("hindi").named("=<b>_&")
    entries, name = paradigm_of(NONE, model), name_result(model)
    assert "<b>_" not in paradigm_html(entries, name) and r"\_\&" in paradigm_latex(entries, name)
    assert '"\'=<b>_&"' in paradigm_csv(entries, name).decode("utf-8-sig")
    assert "<i>" not in questions_page("<i>", [], [("<i>", "<i>")])


@pytest.mark.filterwarnings("error::UserWarning")
def test_infer_writes_a_model_that_reads_more_examples_in_the_same_notation(cli, tmp_path):
    out, more = tmp_path / "chechen.json", tmp_path / "more.txt"
    found = json.loads(cli("infer", CASES / "languages/chechen.txt", "--out", out, "--json").out)
    assert (found["grammars"][0]["wrong"], found["held_out"]["of"]) == (["5a"], 10)
    more.write_text(
        "(1) *k’ant-a joʕ d-ita-na\nboy(V)-ERG girl(J).ABS D-leave-PRF\n‘The boy left the girl.’",
        encoding="utf-8",
    )
    (report,) = json.loads(cli("check", more, "--model", out, "--json").out)
    assert (report["model"], report["outcome"], report["probes"][0]["goal"]) == ("chechen", "ruled out", 2)
    assert agreeviz.check(more, out)[0].fits
    cells = json.loads(cli("paradigm", CASES / "languages/chechen.txt", "--model", out, "--json").out)
    assert {"subject": "3.V.ERG", "object": "3.D.ABS", "predicted": "D", "attested": True}.items() <= next(
        each for each in cells if "3a" in each["examples"]
    ).items()


def test_each_language_of_a_document_is_judged_by_its_own_grammar():
    names = ["gujarati", "spanish"]
    chapter = Treebank(
        "", tuple(each.with_meta(language=name) for name in names for each in handout(f"languages/{name}"))
    )
    with pytest.warns(UserWarning, match="was found from the examples of"):
        reports = agreeviz.check(chapter)
    assert {each.model for each in reports} == {FOUND, f"{FOUND} 2"} and sum(
        each.fits for each in reports
    ) == 26
    assert agreeviz.infer(chapter, "Gujarati").held_out == (12, 12)


def test_a_link_keeps_its_grammar_until_the_examples_change():
    _, state = showing(EMPTY_SET.with_examples(handout("languages/gujarati")), FOUND)
    linked = self_contained(state, current_set(state))
    assert linked.models[FOUND] == state.base_model
    assert FOUND not in linked.with_example(linked.sentences[0], None).models


def test_moved_sliders_stay_with_the_grammar_that_they_were_moved_in():
    gujarati = EMPTY_SET.with_examples(handout("languages/gujarati"))
    app, state = showing(gujarati, FOUND)
    state.set_weights({"case:Erg": 8.0})
    for problems, moved in ((EMPTY_SET.with_examples(handout("languages/ojibwe")), 0), (gujarati, 1)):
        change_set(state, lambda _, problems=problems: problems)
        assert not app.run().exception and len(state.edits) == moved
