"""Problem sets: the grid, grammars from the editor, fitting, exports, links and lessons."""

import random
import shutil
import subprocess

import pytest

from agreeviz.draw.examples import examples_csv, to_expex, to_gb4e
from agreeviz.draw.grid import grid_latex
from agreeviz.errors import InputError
from agreeviz.formats.gallery import gallery
from agreeviz.formats.reader import parse_treebank, read_treebank
from agreeviz.lessons.answers import scenes
from agreeviz.lessons.lesson import parse_lesson
from agreeviz.problems.grid import Score, telling_examples, verdict_grid
from agreeviz.problems.problem_set import EMPTY_SET, parse_problem_set
from agreeviz.search.analysis.fit import fit
from agreeviz.search.grammar import Grammar
from agreeviz.search.model.compiling import compiled
from agreeviz.search.model.files import load_model, parse_model
from agreeviz.search.verdicts.report import reports_on
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.grammars.draft import Draft
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.linking import follow_link, link_of
from agreeviz.ui.state.open_set import change_set, current_set, open_set, theories, travel
from agreeviz.ui.state.users import new_visitor
from tests.conftest import need
from tests.samples import CASES

HANDOUT = read_treebank(CASES / "handouts/plain.txt")
SET = EMPTY_SET.with_examples(HANDOUT)


def textbook(name):
    return read_treebank(CASES / f"textbook/{name}.txt")


def examples(*glosses):
    return parse_treebank(
        "\n".join(
            f"({at}) {'*' * g.startswith('*')}{' '.join('w' for _ in g.split())}\n{g.lstrip('*')}"
            for at, g in enumerate(glosses)
        )
    )


def fits(treebank, model):
    return [cell.fits for cell in verdict_grid(treebank, {"": model})[""]]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["hindi", "hindi-conjuncts", "basque", "phrase-structure"])
def test_the_grid_is_each_verdict_alone_however_the_weights_move(name):
    mixed = Treebank("", (*gallery(), *textbook("hindi"), *textbook("basque"), *textbook("english")))
    model, rng = load_model(name), random.Random(0)
    for _ in range(8):
        alone = list(reports_on([(sentence, model) for sentence in mixed], [mixed]))
        assert verdict_grid(mixed, {name: model})[name] == [(each.outcome, each.fits) for each in alone]
        moved = [
            *rng.sample(sorted(model.weights), 3),
            rng.choice(["resolve:nsubj", "resolve:obj", "down:conj"]),
        ]
        model = model.edited({key: rng.choice([0, rng.uniform(-8, 12)]) for key in moved})


def test_scores_and_telling_examples():
    grid = verdict_grid(SET.treebank, {name: load_model(name) for name in SET.theories})
    assert {name: Score.of(cells) for name, cells in grid.items()} == {
        "hindi": (4, 0, 0),
        "subject-only": (2, 2, 0),
    }
    assert telling_examples(grid) == {("hindi", "subject-only"): [2, 3]}


@pytest.mark.parametrize(
    ("treebank", "choices"),
    [
        (HANDOUT, {}),
        (textbook("marathi"), {}),
        (textbook("english"), {"meets": "subject"}),
        (textbook("french"), {"meets": "subject"}),
        (
            examples(
                "1SG.ERG book.ABS.PL see-PST-3PL.ABS-1SG.ERG", "*1SG.ERG book.ABS.PL see-PST-3SG.ABS-1SG.ERG"
            ),
            {},
        ),
        (
            examples(
                "boy.I-ERG bread.III.ABS III-eat-PST",
                "*boy.I-ERG bread.III.ABS I-eat-PST",
                "boy.I.ABS I-come-PST",
            ),
            {},
        ),
        (
            examples(
                "1-child 1SM-PST-7OM-read 7-book",
                "*1-child 7SM-PST-1OM-read 7-book",
                "1-child 1SM-PST-read 7-book",
            ),
            {},
        ),
        (
            examples("boy.M girl.F see-PST.F", "*boy.M girl.F see-PST.M", "boy.M come-PST.M"),
            {"meets": ["object", "subject"]},
        ),
        (
            examples(
                "big.F girl.F-ERG boy.M see-PST.M",
                "*big.M girl.F-ERG boy.M see-PST.M",
                "girl.F tall.F be.3SG",
            ),
            {"on": "adjective", "copies": "Gender", "meets": ["noun", "subject"]},
        ),
    ],
)
def test_the_editors_first_grammar_gets_its_language_with_few_choices(treebank, choices):
    draft = Draft(AppState(new_visitor(), page="problems"), treebank.sentences)
    if "on" in choices:  # other words get a probe of their own
        draft.add_probe()
    for entry, value in choices.items():
        draft.change_probe(len(draft.now.probe) - 1, entry, value)
    model = parse_model(compiled(draft.finished()).to_json().encode(), "mine.json")
    assert fits(treebank, model) == [True] * len(treebank)
    assert all(weight % 4 == 0 for weight in model.weights.values()) and not model.notes()


def test_a_fit_uses_the_stars():
    model = load_model("subject-only")
    assert fits(HANDOUT, model.edited(fit(HANDOUT.sentences, model).weights)) == [True] * 4
    starred = examples("*boy.M-ERG book.F read-PFV.M")
    assert fits(starred, model.edited(fit(starred.sentences, model).weights)) == [True]


def test_a_fit_of_many_examples():
    many = Treebank("", textbook("hindi").sentences * 5)
    model = load_model("hindi").edited({"case:Erg": 12, "case:Acc": 12})
    assert False in fits(many, model) and all(fits(many, model.edited(fit(many.sentences, model).weights)))


def test_a_label_is_settled_once_for_the_set_and_for_later_examples():
    unsettled = EMPTY_SET.with_examples(examples("book.F boy.M-XYZ read-PFV.F", "girl.F-XYZ come-PFV.M"))
    settled = unsettled.with_label("XYZ", "case=erg").with_examples(examples("cat.F-XYZ fish.M eat-PFV.M"))
    assert fits(unsettled.treebank, load_model()) == [None, None]
    assert fits(settled.treebank, load_model()) == [True] * 3
    assert settled.with_label("XYZ", None).sentences[:2] == unsettled.sentences
    assert fits(unsettled.with_label("XYZ", "").treebank, load_model()) == [None, False]


def test_settled_labels_come_back_with_an_export():
    settled = EMPTY_SET.with_examples(examples("girl.F-XYZ come-PFV.M")).with_label("XYZ", "case=erg")
    again = EMPTY_SET.with_examples(parse_treebank(to_gb4e(settled.sentences, settled.labels)))
    assert again.labels == settled.labels == {"XYZ": "Case=Erg"}


def test_whether_numbers_are_classes_can_be_overruled():
    problems = EMPTY_SET.with_examples(examples("2-child 2-come-PST"))
    assert problems.sentences[0][2].features["Person"] == "2"
    assert problems.with_numbers(True).sentences[0][2].features == {"NounClass": "Bantu2", "Tense": "Past"}


def test_examples_are_not_added_twice_and_keep_their_numbers_apart():
    assert SET.with_examples(HANDOUT) == SET
    added = SET.with_examples(parse_treebank("(1a) a\n x.F"))
    assert [each.sent_id for each in added.sentences] == ["1a", "1b", "2-i", "2-ii", "1a.2"]


def test_a_set_past_the_limit_is_refused():
    with pytest.raises(InputError, match="up to 1,000 examples"):
        EMPTY_SET.with_examples(Treebank("", HANDOUT.sentences * 251))


AWKWARD = parse_treebank(
    "(1) %=a&b [c_d e#]\n 1SG.POSS-x&y I.ERG father\\PL\n ‘50% of $5 {sic}.’\n(2) ??i\n I\n ‘I.’"
)


@pytest.mark.parametrize("export", [to_gb4e, to_expex, lambda sentences: examples_csv(sentences).decode()])
def test_exports_are_read_back(export):
    sentences = [*HANDOUT, *AWKWARD]
    read = parse_treebank(export(sentences))
    assert [(s.judgement, s.words, s.translation) for s in read] == [
        (s.judgement, s.words, s.translation) for s in sentences
    ]


@pytest.mark.parametrize(
    "export",
    [to_gb4e, to_expex, lambda s: grid_latex(s, verdict_grid(Treebank("", tuple(s)), {"a_b": load_model()}))],
)
def test_exports_compile(export, tmp_path):
    need(shutil.which("pdflatex"), "needs LaTeX")
    preamble, _, body = export([*HANDOUT, *AWKWARD]).partition("\n")
    (tmp_path / "a.tex").write_text(
        rf"\documentclass{{article}}{preamble[2:]}\begin{{document}}{body}\end{{document}}"
    )
    subprocess.run(["pdflatex", "-halt-on-error", "a.tex"], cwd=tmp_path, check=True, capture_output=True)
    text = subprocess.run(
        ["pdftotext", "a.pdf", "-"], cwd=tmp_path, check=True, capture_output=True, text=True
    ).stdout
    assert "paRh-tii" in text and "=a&b" in text


def opened():
    state = AppState(new_visitor(), page="problems")
    state.store.save(
        compiled(Grammar(probe=[{"copies": "Gender", "meets": ["subject", "object"], "cases": "Nom"}])),
        "mine",
    )
    open_set(state, state.user.sets.add("week 2", SET.with_theory("mine")))
    return state


def test_a_link_carries_the_set_its_models_and_all_their_sliders():
    state, reader = opened(), AppState(new_visitor())
    state.set_weights({"case:Erg": 3.0}, "mine")
    state.set_weights({"default": 1.0}, "subject-only")
    reader.store.save(load_model("basque"), "mine")
    follow_link(reader, link_of(state), "problems")
    ours, theirs = (list(theories(each, current_set(each)).values()) for each in (state, reader))
    assert [model.weights for model in theirs] == [model.weights for model in ours]
    assert current_set(reader).sentences == SET.sentences and not reader.user.sets.names()
    change_set(reader, lambda problems: problems.without_theory("hindi"))
    assert reader.user.sets.load("week 2").theories == ("subject-only", "mine")


def test_two_tabs_keep_each_others_changes_and_undo_only_their_own():
    one = opened()
    other = AppState(one.user)
    follow_link(other, link_of(one), "problems")
    change_set(one, lambda problems: problems.with_example(SET.sentences[0], None))
    change_set(other, lambda problems: problems.with_theory("nepali"))
    assert (len(current_set(one).sentences), current_set(one).theories[-1]) == (3, "nepali")
    travel(one, backwards=True)
    assert (current_set(other).sentences, current_set(other).theories[-1]) == (SET.sentences, "nepali")
    travel(other, backwards=True)
    assert current_set(one).is_same(SET.with_theory("mine"))


def test_a_set_is_renamed_without_replacing_another():
    sets = opened().user.sets
    sets.add("other", EMPTY_SET)
    assert sets.rename("week 2", "Week 2") == "Week 2"
    with pytest.raises(InputError, match="already have"):
        sets.rename("Week 2", "OTHER")
    assert sets.names() == ["Week 2", "other"]


def test_the_file_of_a_set_has_a_version():
    assert parse_problem_set(SET.to_json().encode(), "a.json") == SET
    with pytest.raises(InputError, match="needs an upgrade"):
        parse_problem_set(b'{"format": 2}', "a.json")


def test_a_lesson_uses_a_set_by_name_or_as_text():
    text = (CASES / "handouts/plain.txt").read_text(encoding="utf-8")
    lesson = f"""format = 2\ntitle = "t"
        [[step]]\ntitle = "a"\nquestion = "?"\nask = "theory"\nproblem_set = "week 2"\ntheories = ["subject-only", "hindi"]
        [[step]]\ntitle = "b"\nquestion = "?"\nsentence = "2-i"\nproblem_set = '''{text}'''
        [[step]]\ntitle = "c"\nquestion = "?"\ntree = '''laRkii aa-ii\ngirl.F come-PFV.F'''"""
    made = scenes(parse_lesson(lesson.encode(), "t.toml"), load_model, opened().user.sets.load)
    assert [scene.quiz.answer for scene in made] == ["hindi", "kitaab", "laRkii"]
