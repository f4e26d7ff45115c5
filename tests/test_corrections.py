"""Marks and edits in Build each do what they say, and the download agrees with the page."""

import gzip
import json

import pytest

from agreeviz.corpus.audit import audit
from agreeviz.corpus.corrections import Corrections
from agreeviz.corpus.review import decide, fingerprint, load_review
from agreeviz.editing import edits
from agreeviz.errors import InputError
from agreeviz.formats.reader import parse_treebank
from agreeviz.search.model.files import load_model
from agreeviz.storage.treebanks import TreebankStore
from agreeviz.storage.workspace import FolderWorkspace
from tests.conftest import real
from tests.samples import CASES, conllu
from tests.test_audit import TEXT, clause

TWO_ERRORS = "# sent_id = two\n# text = cat sleeps when birds sing\n" + conllu(
    "cat NOUN Number=Sing 2 nsubj",
    "sleeps VERB Number=Plur|Person=3 0 root",
    "when SCONJ _ 5 mark",
    "birds NOUN Number=Plur 5 nsubj",
    "sing VERB Number=Sing|Person=3 2 advcl",
)


class Desk:
    def __init__(self, text=TWO_ERRORS + TEXT):
        self.text, self.workspace = text, FolderWorkspace()
        self.audit = audit(parse_treebank(text, "mine"), load_model("english"))
        self.sentence = self.audit.treebank[0]
        own = [each for each in self.audit.suspects if each.sentence == self.sentence]
        self.errors = sorted(own, key=lambda each: each.pair.probe)
        self.row = max((group.suspects for group in self.audit.groups), key=len)
        self.copy = self.sentence.with_meta(corrects=fingerprint(self.sentence))

    def press(self, row, decision):
        decide(self.workspace, "mine", row, decision, grouped=len(row) > 1)

    def corrections(self):
        return Corrections(self.audit, load_review(self.workspace, "mine"), [self.copy])

    def fixed(self):
        return list(map(self.corrections().is_fixed_in_build, self.errors))

    def decisions(self):
        return list(map(self.corrections().review.decision, self.row))

    def downloaded(self):
        corrections = self.corrections()
        treebank = parse_treebank(corrections.as_file(self.text.encode()).decode())
        differing = [old for old, new in zip(self.audit.treebank, treebank, strict=True) if old != new]
        assert differing == corrections.changed
        return treebank[0]

    def numbers(self):
        return {word.form: word.features["Number"] for word in self.downloaded() if word.upos == "VERB"}


@pytest.fixture
def desk():
    return Desk()


@pytest.mark.parametrize(
    ("edit", "fixed"),
    [
        (lambda tree: tree, [False, False]),
        (lambda tree: edits.set_column(tree, 1, "form", "kitten"), [False, False]),
        (lambda tree: edits.set_feature(tree, 2, "Tense", "Pres"), [False, False]),
        (lambda tree: edits.move_word(tree, 5, 1), [False, False]),
        (lambda tree: edits.set_feature(tree, 2, "Number", "Sing"), [True, False]),
        (lambda tree: edits.set_feature(tree, 4, "Number", "Sing"), [False, True]),
        (lambda tree: edits.set_feature(edits.delete_word(tree, 3), 4, "Number", ""), [False, True]),
    ],
)
def test_an_edit_fixes_only_the_clash_that_it_removes(desk, edit, fixed):
    desk.copy = edit(desk.copy)
    assert desk.fixed() == fixed
    assert desk.downloaded().words == desk.copy.words


def test_marks_and_edits_both_reach_the_download_and_each_is_taken_back_alone(desk):
    untouched = desk.copy
    desk.copy = edits.set_feature(edits.delete_word(desk.copy, 3), 2, "Number", "Sing")
    desk.press(desk.errors[1:], "probe")
    assert desk.numbers() == {"sleeps": "Sing", "sing": "Plur"}
    assert desk.downloaded().text == "cat sleeps birds sing"
    desk.press(desk.errors[1:], "probe")
    assert desk.numbers() == {"sleeps": "Sing", "sing": "Sing"}
    desk.press(desk.errors[1:], "probe")
    desk.copy = untouched
    assert desk.numbers() == {"sleeps": "Plur", "sing": "Plur"}


def test_a_clash_is_not_mended_at_both_ends(desk):
    desk.press(desk.errors[:1], "probe")
    desk.copy = edits.set_feature(desk.copy, 1, "Number", "Plur")
    assert desk.numbers()["sleeps"] == "Plur"


def test_a_row_leaves_alone_what_was_decided_inside_it(desk):
    desk.press(desk.row[:1], "probe")
    for decision, others in ("fine", "fine"), ("probe", "probe"), ("probe", None):
        desk.press(desk.row, decision)
        assert desk.decisions() == ["probe", *[others] * (len(desk.row) - 1)]
    for each in desk.row[1:]:
        desk.press([each], "probe")
    with pytest.raises(InputError, match="own decision"):
        desk.press(desk.row, "fine")
    assert desk.decisions() == ["probe"] * len(desk.row)


def test_a_review_in_format_1_keeps_its_marks_through_the_next_decision(desk):
    mark = {"decision": "probe", "word": 2, "feature": "Number", "value": "Sing"}
    old = {"format": 1, "marks": {fingerprint(desk.row[0].sentence): {"2 Number": mark}}}
    desk.workspace.write("reviews", "mine", json.dumps(old).encode(), overwrite=False)
    desk.press(desk.row, "fine")
    assert (
        desk.decisions() == ["probe", *["fine"] * (len(desk.row) - 1)]
        and desk.corrections().review.format == 2
    )


def test_a_mark_from_another_audit_is_counted(desk):
    desk.press(desk.errors[:1], "probe")
    desk.audit.suspects.clear()
    assert desk.numbers()["sleeps"] == "Sing" and len(desk.corrections().changed) == 1


@pytest.mark.parametrize("loosen", [lambda t: edits.detach(t, 1), lambda t: edits.insert_word(t, 1, "new")])
def test_an_unfinished_tree_is_held_back(desk, loosen):
    desk.copy = loosen(desk.copy)
    assert desk.corrections().unfinished == {desk.sentence: desk.copy}
    assert desk.downloaded() == desk.sentence and desk.fixed() == [False, False]


def test_a_translation_a_star_and_the_lines_between_words_follow_the_edit():
    blank = "\t_" * 8
    desk = Desk(
        TWO_ERRORS.replace("3\twhen", f"3-4\twhenbirds{blank}\n3\twhen").removesuffix("\n")
        + f"5.1\tgap{blank}\n\n"
        + clause("dog", "Sing", "barks", "Sing")
    )
    desk.copy = edits.move_word(desk.copy, 1, 5).with_meta(text_en="It sleeps.", judgement="?")
    got = desk.downloaded()
    assert (got.words, got.extras, got.translation) == (desk.copy.words, desk.copy.extras, "It sleeps.")
    assert (got.judgement, got.text) == ("?", desk.copy.text) and got.extras != desk.sentence.extras


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_download_keeps_a_byte_order_mark(desk, encoding, pack):
    TreebankStore(desk.workspace).add("mine.conllu", pack(desk.text.encode(encoding)))
    desk.press(desk.errors[:1], "probe")
    got = desk.corrections().as_file(desk.workspace.read("treebanks", "mine"))
    assert got == desk.text.replace("Number=Plur|Person", "Number=Sing|Person", 1).encode(encoding)


def test_an_audit_says_whose_it_is():
    treebank = parse_treebank("# tree = proposed\n" + TEXT, "mine")
    credit = audit(treebank, load_model("english").edited({}, steps=5)).credit
    assert credit.startswith("Model: english (edited: 5 steps") and "1 of the 69 trees is proposed" in credit


def test_respelling_a_word_keeps_the_stated_goal():
    tree = parse_treebank(conllu("a NOUN _ 2 nsubj", "v VERB _ 0 root Controller=1"))[0]
    assert edits.set_column(tree, 1, "form", "b")[2].misc == "Controller=1"
    assert edits.set_feature(tree, 1, "Case", "Erg")[2].misc == "_"


def test_the_stored_review_still_makes_each_of_its_corrections():
    stored = (CASES / "format-2" / "reviews" / "hi_hdtb_small-test.json").read_bytes()
    (workspace := FolderWorkspace()).write("reviews", "hi", stored, overwrite=False)
    treebank, marks = real("hi_hdtb_small-test"), json.loads(stored)["marks"]
    corrections = Corrections(audit(treebank, load_model("hindi-hdtb")), load_review(workspace, "hi"), [])
    downloaded = parse_treebank(corrections.as_file(None).decode())
    made = [
        new[mark["word"]].features[mark["feature"]] == mark["value"]
        for old, new in zip(treebank, downloaded, strict=True)
        for mark in marks.get(fingerprint(old), {}).values()
        if mark["decision"] != "fine"
    ]
    assert len(made) > 20 and all(made)
