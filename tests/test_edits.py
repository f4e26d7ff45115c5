from dataclasses import fields
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agreeviz.editing import edits
from agreeviz.errors import InputError
from agreeviz.formats.gallery import example
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.hindi.kit import Choices, construct
from agreeviz.hindi.lexicon import Phi
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import load_model
from agreeviz.search.verdicts.report import report_on
from agreeviz.storage.collection import Collection
from agreeviz.storage.workspace import FolderWorkspace
from agreeviz.trees.sentence import Word, find_cycle
from agreeviz.ui.build.edit_events import handle, start_tree
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.users import new_visitor
from tests.samples import trees

WORD = st.integers(0, 7)
TEXT = st.one_of(
    st.sampled_from(["", "_", "0", "2", "obj", "root", "Erg", "Case=Nom", "a|b", "#", '"a,b"']),
    st.text(max_size=6),
)
EVENTS = st.one_of(
    st.fixed_dictionaries({"type": st.just("attach"), "word": WORD, "head": WORD}),
    st.fixed_dictionaries(
        {"type": st.just("column"), "word": WORD, "name": st.sampled_from(Word._fields), "value": TEXT}
    ),
    st.fixed_dictionaries(
        {
            "type": st.just("feature"),
            "word": WORD,
            "name": st.sampled_from(["Case", "Gender", "Probe", "Gloss"]),
            "value": TEXT,
        }
    ),
    st.fixed_dictionaries(
        {
            "type": st.sampled_from(["insert", "delete", "guess", "move", "comment", "text"]),
            "name": st.just("text_en"),
            "word": WORD,
            "by": st.integers(-2, 2),
            "value": TEXT,
        }
    ),
)


@given(trees(), st.lists(EVENTS, min_size=3, max_size=15))
def test_any_edits_leave_a_valid_or_clearly_unfinished_tree_and_undo_exactly(sentence, events):
    state = AppState(new_visitor())
    start_tree(state, sentence)
    states = [state.sentence]

    def after(event):
        handle(state, event | {"drawing": state.drafts.draw(state.tree, state.sentence)})
        return Collection(state.user.workspace).by_name[state.tree]

    for event in events:
        now = after(event)
        assert now == states[-1] or not state.drafts.refusal
        assert [word.id for word in now] == list(range(1, len(now) + 1))
        assert not find_cycle([word.head for word in now])
        assert len(now.roots) == 1 or edits.still_needs(now)
        trace_search(now, load_model())
        states += [now] * (now != states[-1])
    assert [after({"type": "undo"}) for _ in states[1:]] == states[-2::-1]
    assert [after({"type": "redo"}) for _ in states[1:]] == states[1:]


def test_a_cycle_is_refused_with_the_reason():
    with pytest.raises(InputError, match="“ne” already hangs under “paRh-ii”"):
        edits.attach(example("2"), 4, 2)


def test_heads_ranges_empty_nodes_and_deps_follow_their_words():
    rows = [
        "1 a _ NOUN _ _ 4 nsubj 4:nsubj|3.1:nsubj _",
        "2-3 du _ _ _ _ _ _ _ _",
        "2 de _ ADP _ _ 3 case 3:case _",
        "3 le _ PRON _ _ 4 obl 4:obl _",
        "3.1 e _ VERB _ _ _ _ 4:conj _",
        "4 v _ VERB _ _ 0 root 0:root _",
    ]
    sentence = parse_treebank("\n".join(row.replace(" ", "\t") for row in rows)).sentences[0]
    moved = [line.split("\t") for line in to_conllu([edits.move_word(sentence, 4, 1)]).splitlines()[1:-1]]
    assert [(c[0], c[6], c[8]) for c in moved] == [
        ("1", "0", "0:root"), ("2", "1", "1:nsubj|4.1:nsubj"), ("3-4", "_", "_"), ("3", "4", "4:case"),
        ("4", "1", "1:obl"), ("4.1", "_", "1:conj"),
    ]  # fmt: skip
    assert "du" not in to_conllu([edits.insert_word(sentence, 2, "x")])


def test_an_edit_updates_the_gloss_and_keeps_the_star():
    changed = edits.set_feature(example("6a"), 3, "Gender", "Masc")
    assert changed[3].misc_value("Gloss") == "branch.M"
    assert changed.meta("judgement") == "*" and changed.meta("source").startswith("Edited from: Bhatt")


def test_the_kit_inflects_its_verbs():
    assert construct(Choices()).text == "laRke ne kitaab dekh-ii thii"
    plural = Choices("progressive", True, "Nom", Phi("Fem", "Plur"), "Acc", Phi("Masc", "Plur"), "inert")
    assert construct(plural).text == "laRkiyaaM pankhoM ko pasand kar rah-ii thiiM"
    assert "(6a)" in construct(Choices(infinitival=True)).meta("note")
    assert construct(Choices("habitual")).meta("judgement") == "*"


def test_the_kit_marks_only_what_speakers_would():
    assert construct(Choices(infinitival=True)).judgement == "%"
    inaudible = construct(Choices(infinitival=True, object=Phi("Masc", "Sing")))
    assert (inaudible.judgement, inaudible.meta("note")) == ("", None)
    assert construct(Choices(infinitival=True, long_distance=True)).judgement == ""
    assert construct(Choices("progressive", subject_case="Nom", host="verb")).judgement == "??"
    assert construct(Choices(host="verb")).judgement == ""


def test_the_kit_glosses_an_oblique_form():
    assert [word.misc_value("Gloss") for word in construct(Choices())][:3] == [
        "boy.M.SG.OBL",
        "ERG",
        "book.F.SG",
    ]


def test_the_default_model_derives_every_unstarred_sentence_of_the_kit():
    options = {
        "aspect": ["perfective", "progressive"], "subject_case": ["Erg", "Nom"], "subject": [Phi("Masc", "Plur")],
        "object_case": ["Nom", "Acc", "caseless", None], "host": [None, "verb", "adjective", "inert", "agreeing"],
        "infinitival": [False, True], "long_distance": [False, True], "relative": [None, "subject", "object"],
    }  # fmt: skip
    assert set(options) < {field.name for field in fields(Choices)}
    built = (
        construct(Choices(**dict(zip(options, chosen, strict=True)))) for chosen in product(*options.values())
    )
    missed = [
        s.text for s in built if not s.meta("judgement") and report_on(s, load_model()).fits is not True
    ]
    assert missed == []


def test_trees_survive_a_restart_and_a_damaged_one_spoils_no_other(home):
    first = Collection(FolderWorkspace())
    names = [first.add(example(sent_id)) for sent_id in ("1", "2", "3")]
    (home / "trees" / f"{names[1]}.conllu").write_text("oops")
    again = Collection(FolderWorkspace())
    assert [tree.words for tree in again.treebank] == [example("1").words, example("3").words]
    assert len(again.treebank.problems) == 1
    assert again.add(example("4")) == "tree-4"
    assert "# agreeviz_format = 1" in (home / "trees" / "tree-4.conllu").read_text()
