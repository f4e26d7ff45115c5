"""Every kind of question has one right choice, and nothing gives it away."""

import re
from dataclasses import replace

import pytest

from agreeviz.classics import systems
from agreeviz.formats.gallery import gallery
from agreeviz.lessons.answers import set_scene
from agreeviz.lessons.checking import idle_sliders
from agreeviz.lessons.lesson import ON_SEARCH, Step
from agreeviz.problems.classics import classic_set
from agreeviz.problems.problem_set import FOUND
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import load_model
from agreeviz.search.verdicts.verdict import judge
from agreeviz.search.weights import WeightKey
from agreeviz.trees.labels import value_name

SPANISH = "Nosotros compr-amos el libro\n1PL.NOM buy-1PL the.M.SG book.M.SG\n‘We buy the book.’"


def scene(**entries):
    return set_scene(
        Step(title="", question="", **entries), load_model, {"mine": classic_set("tsez-topics")}.get
    )


def has_one_right_choice(quiz):
    right = [choice for choice in quiz.choices if quiz.accepts(choice)]
    return right == [quiz.answer] and len(set(quiz.choices)) == len(quiz.choices) > 1


def shape(choice):
    return re.findall(r"\w+:|;| person\b", choice)


def test_every_question_on_every_example():
    for sentence in gallery():
        goal, features, grammatical = (scene(sentence=sentence.sent_id, ask=ask) for ask in ON_SEARCH)
        assert goal.model.name == (sentence.meta("model") or "hindi")
        for quiz in (goal.quiz, features.quiz, grammatical.quiz):
            assert has_one_right_choice(quiz), (sentence.sent_id, quiz)
            assert all(shape(choice) == shape(quiz.answer) for choice in quiz.choices), sentence.sent_id
        assert grammatical.quiz.choices == ["yes", "no", "undecided"]
        assert not grammatical.before_the_answer()[0].judgement
        assert "Number" not in features.before_the_answer()[0][goal.probe].feats

        verdict = judge(trace_search(sentence, goal.model))
        marked = [check for check in verdict.checks if check.probe.id == goal.probe and check.shows]
        assert len(goal.quiz.answer.split(";")) == max(len(marked), 1), sentence.sent_id
        for check in marked if verdict.outcome == "derived" else ():
            for name in check.shows.keys() - {*check.left_open, "Definite"}:
                assert value_name(name, check.shows[name]).replace(" or ", "/") in features.quiz.answer


@pytest.mark.parametrize(
    ("entries", "answer"),
    [
        ({"sentence": "arabic-3", "ask": "features"}, "Third person Feminine Singular"),
        ({"tree": SPANISH, "ask": "features"}, "First person Plural"),
        ({"sentence": "swahili-3", "ask": "features"}, "subject: class 2; object: class 7"),
        ({"sentence": "basque-1"}, "abs: etxea; erg: Zuk; dat: niri"),
        ({"sentence": "ojibwe-3"}, "a silent subject"),
        ({"sentence": "slovenian-6", "probe": "sta"}, "Bik + konj"),
        ({"tree": "1\tcalo\t_\tVERB\t_\t_\t0\troot\t_\t_"}, "the default"),
        ({"problem_set": "mine", "sentence": "tsez-4", "ask": "grammatical"}, "yes"),
        (
            {"problem_set": "mine", "sentence": "tsez-4", "ask": "grammatical", "theories": ["tsez, clauses are phases"]},
            "no",
        ),
        ({"sentence": "hebrew-5a", "beside": "hebrew-5a", "ask": "difference"}, "nothing"),
        ({"sentence": "hebrew-5a", "beside": "hebrew-6b", "ask": "difference"}, "more than one"),
        ({"sentence": "hebrew-5a", "ask": "word order"}, "SVO"),
        ({"sentence": "hebrew-5a", "ask": "object marking"}, "definite"),
        ({"sentence": "hebrew-5b", "ask": "reading", "parameters": {"VSO": 1}}, "a tie"),
    ],
)  # fmt: skip
def test_an_answer(entries, answer):
    quiz = scene(**entries).quiz
    assert quiz.answer == answer and has_one_right_choice(quiz)


def test_among_many_combinations_no_value_is_commoner_than_another():
    choices = scene(sentence="basque-1", ask="features").quiz.choices
    counts = {sum(f"erg: {person}" in each for each in choices) for person in ("First", "Second", "Third")}
    assert len(counts) == 1


def test_a_theory_is_not_given_away_by_its_name_or_place():
    quizzes = {name: scene(problem_set=name, ask="theory").quiz for name in systems()}
    for name, quiz in quizzes.items():
        assert has_one_right_choice(quiz) and quiz.accepts(name) and quiz.choices[-1] == "a tie"
        assert not any(name.partition("-")[0] in choice or "," in choice for choice in quiz.choices)
    assert len({quiz.choices.index(quiz.answer) for quiz in quizzes.values()}) > 1


def test_a_tie_adds_no_choice():
    quiz = scene(problem_set="pcc-me-first", theories=["english", "french"], ask="theory").quiz
    assert (sorted(quiz.choices), quiz.answer) == (["a tie", "english", "french"], "a tie")
    assert quiz.accepts("english and french")


def test_a_saved_sets_found_grammar_answers():
    found = classic_set("french-participles").model_copy(update={"theories": (FOUND,), "models": {}})
    step = Step(title="", question="", problem_set="mine", sentence="french-5")
    asked = set_scene(step, load_model, {"mine": found}.get)
    assert (asked.model.name, asked.quiz.answer) == (FOUND, "les")


def test_a_slider_can_be_tried_before_a_step_has_it():
    tried = replace(scene(sentence="2"), sliders=[WeightKey.parse(key) for key in ("case:Erg", "case:Dat")])
    assert idle_sliders(tried) == ["Moving “Dative” alone never changes the answer."]


def test_a_typed_star_is_hidden_until_the_answer():
    asked = scene(tree="*The dogs barks.", ask="grammatical")
    (before,) = asked.before_the_answer()
    assert asked.sentence.starred and "*" not in before.judgement + before.text
