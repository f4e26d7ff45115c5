"""From glosses to features and trees. The examples here are model-labelled."""

import csv
from dataclasses import replace

import pytest

from agreeviz.editing import edits
from agreeviz.errors import InputError
from agreeviz.formats.examples.typed import typed_sentence
from agreeviz.formats.gallery import example
from agreeviz.formats.reader import parse_treebank, read_treebank
from agreeviz.glosses.understanding import in_words, unknown_labels
from agreeviz.search.model.files import load_model
from agreeviz.search.verdicts.report import report_on
from agreeviz.trees.controllers import stated_controller
from tests.conftest import real
from tests.samples import CASES

with (CASES / "glosses.tsv").open(encoding="utf-8") as file:
    SHARED = [list(row.values()) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


def glossed(glosses, translation=""):
    words = " ".join(
        "[" * g.startswith("[") + f"w{at}" + "]" * g.endswith("]]") for at, g in enumerate(glosses.split())
    )
    return typed_sentence(f"{words}\n{glosses.replace(']]', ']')}\n{translation and f'‘{translation}’'}")


def arcs(sentence):
    return " ".join(f"{word.head}{word.deprel}" for word in sentence)


def held(word):
    return {f"UPOS={word.upos}", *word.feats.split("|")}


@pytest.mark.parametrize(("words", "glosses", "word", "has", "lacks"), SHARED)
def test_the_shared_glosses(words, glosses, word, has, lacks):
    found = held(parse_treebank(f"{words}\n{glosses}")[0][int(word)])
    assert set(has.split("|")) <= found and not set((lacks or "").split("|")) & found


@pytest.mark.parametrize(
    ("gloss", "has", "lacks"),
    [
        ("be.Pst.MSg", "UPOS=AUX Tense=Past Gender=Masc Number=Sing", ""),
        ("book.ꜰ.ᴘʟ", "Gender=Fem Number=Plur", ""),
        ("3SG.F=ERG", "UPOS=PRON Person=3 Gender=Fem Case=Erg", ""),
        ("pass-inf", "UPOS=VERB VerbForm=Inf", "Voice=Pass"),
        ("Ben.M", "UPOS=PROPN Gender=Masc", "Case=Ben"),
        ("house-POSS.1SG-LOC", "Person[psor]=1 Case=Loc Number=Sing", "Person=1"),
        ("house-3PL", "Number[psor]=Plur Number=Sing", ""),
        ("1sPOSS-house-PL", "Person[psor]=1 Number=Plur", ""),
        ("kill-PST-PlO-1sgS", "Number[obj]=Plur Person[subj]=1 Number[subj]=Sing", ""),
        ("see-PST-1sgOsg", "Person[subj]=1 Number[obj]=Sing", ""),
        ("A3PL-O1SG-see", "Number[subj]=Plur Person[obj]=1", ""),
        ("see-3SG-OBJ", "Person[obj]=3", "Person=3"),
        ("1SG.SUBJ", "UPOS=PRON Case=Nom", "Mood=Sub"),
        ("go-SUBJ.3SG", "Mood=Sub Person=3", ""),
        ("write.PFV.3SM", "Person=3 Gender=Masc Number=Sing", ""),
        ("SM2-PST-OM1-see", "NounClass[subj]=Bantu2 NounClass[obj]=Bantu1", ""),
        ("1SG.SM-PST-7OM-see", "Person[subj]=1 NounClass[obj]=Bantu7", ""),
        ("tree(G4)", "NounClass=IV", ""),
        ("I-go-PST", "UPOS=VERB NounClass=I", "Person=1"),
        ("I.ERG", "UPOS=PRON Person=1 Case=Erg", "NounClass=I"),
        ("they-OBL-GEN", "Case=Gen Number=Plur", ""),
        ("come.out-PST.F/M", "UPOS=VERB Gender=Fem,Masc", ""),
        ("children", "UPOS=NOUN Number=Plur", ""),
        ("it", "UPOS=PRON Person=3", "Gender=Neut"),
    ],
)
def test_more_glosses(gloss, has, lacks):
    found = held(glossed(gloss)[1])
    assert set(has.split()) <= found and not set(lacks.split()) & found


@pytest.mark.parametrize("file", sorted((CASES / "textbook").glob("*.txt")), ids=lambda file: file.stem)
@pytest.mark.parametrize("translated", [True, False])
def test_a_proposed_tree_gets_the_verdict_of_the_given_one(file, translated):
    text = "\n".join(
        line for line in file.read_text(encoding="utf-8").split("\n") if translated or "‘" not in line
    )
    model = load_model(file.stem)
    for ours, given in zip(parse_treebank(text), read_treebank(file.with_suffix(".conllu")), strict=True):
        proposed, wanted = report_on(ours, model), report_on(given, model)
        if (
            translated
            or len([word for word in given if word.upos == "VERB"]) < 2
            or proposed.outcome != "undecided"
        ):
            assert (proposed.outcome, proposed.tree) == (wanted.outcome, "proposed")
            assert all(probe in proposed.probes for probe in wanted.probes if probe["goal"])


@pytest.mark.parametrize(
    ("glosses", "translation", "expected"),
    [
        ("book.F girl.F read-HAB.F", "The girl reads a book.", "3obj 3nsubj 0root"),
        ("her.DAT liked.3PL the.horses.NOM", "", "2nsubj 0root 2obj"),
        ("boy-DAT girl book give-PST", "The girl gave the boy a book.", "4iobj 4nsubj 4obj 0root"),
        ("bread.F eat-HAB.M be.1SG", "I eat bread.", "2obj 0root 2aux 2nsubj"),
        ("which deer kill-PST.3SG", "Which deer did he kill?", "2det 3obj 0root 3nsubj"),
        ("Dani give.PST ACC DEF-gift", "", "2nsubj 0root 4case 2obj"),
        ("Ram GEN sister.F tall.F be.3SG", "", "3nmod 1case 4nsubj 0root 4cop"),
        ("Ram and Sita ERG book read-PFV", "", "6nsubj 3cc 1conj 1case 6obj 0root"),
        ("mother-DAT [boy-ERG bread.ABS eat-PST]] know-PRS", "", "5nsubj 4nsubj 4obj 5ccomp 0root"),
        (
            "mother boy bread ate IV-know",
            "Mother knows that the boy ate bread.",
            "5nsubj 4nsubj 4obj 5ccomp 0root",
        ),
        ("I think.1SG that you come.2SG", "", "2nsubj 0root 5mark 5nsubj 2ccomp"),
        ("boy XYZ come-PST", "", "3nsubj 0_ 0root"),
    ],
)
def test_proposals(glosses, translation, expected):
    assert arcs(glossed(glosses, translation)) == expected


@pytest.mark.parametrize(
    "clause", ["boy.M.SG girl.F.PL see-PRS.{}", "girl.F.PL see-PRS.{} boy.M.SG", "book.F.PL read-PST.{}"]
)
def test_the_proposal_is_blind_to_the_verbs_features(clause):
    assert len({arcs(glossed(clause.format(shown))) for shown in ("M.SG", "F.PL", "1SG", "3PL")}) == 1


@pytest.mark.parametrize(
    ("model", "glosses", "outcome"),
    [
        ("english", "the dog.SG chase.PRS.PL cat.PL", "ruled out"),
        ("english", "the dogs chase.PRS.3SG the cat", "ruled out"),
        ("french", "the.PL cat.M.PL eat.PRS.3SG the.F.SG apple.F.SG", "ruled out"),
        ("hebrew", "DEF-girl.F.PL write.PRS.M.SG letter.M.SG", "ruled out"),
        ("english", "we 1PL.SBJ-sing", "derived"),
        ("hindi", "boy.M-ERG book.F.ABS read-PFV.F.SG", "derived"),
        ("hindi", "girl.F come-XYZ.F.SG", "derived"),
        ("hindi", "girl.F-XYZ come-PFV.F.SG", "undecided"),
        ("french", "the dog of.the.PL neighbour.PL sleep.3SG", "derived"),
        ("french", "the.PL horse gallop.3PL", "derived"),
        ("french", "the trousers fall.3SG", "undecided"),
        ("french", "sleep.3PL-they", "undecided"),
        ("french", "the book.PL that Marie read.3SG", "derived"),
        ("french", "which.PL book.PL read.3SG Marie", "undecided"),
        ("hebrew", "boy.M of teacher.F.PL slept.3PL", "undecided"),
        ("hebrew", "be.PST.3PL to-Dani book.M.PL", "derived"),
        ("basque", "house big-ABS.PL fall AUX.3PL.ABS", "derived"),
        ("hindi", "two girl.F come-PFV.F.PL", "undecided"),
        ("hindi", "Sita.F-of brother.M come-PFV.M.SG", "derived"),
        ("hindi", "one day.M girl.F come-PFV.F.SG", "derived"),
        ("marathi", "boy-ERG book-N.SG read-PFV-3NSG", "derived"),
        ("english", "we 1PL-3SG-see-PST", "undecided"),
    ],
)
def test_verdicts_from_glosses(model, glosses, outcome):
    assert report_on(glossed(glosses), load_model(model)).outcome == outcome


@pytest.mark.parametrize("sent_id", ["1", "2", "3", "7", "8b", "9a", "9b", "9c"])
def test_the_papers_examples_typed_with_their_glosses_find_their_goals(sent_id):
    given = example(sent_id)
    sentence = typed_sentence(
        f"({sent_id}) {given.text}.\n" + "  ".join(word.misc_value("Gloss") for word in given)
    )
    for word in given:  # what glosses cannot say
        if word.upos == "ADJ":
            sentence = edits.set_column(sentence, word.id, "upos", "ADJ")
        if word.form == "yaad":
            sentence = edits.set_feature(sentence, word.id, "Case", "None")
    probes = report_on(sentence, load_model()).probes
    assert [probe["goal"] for probe in probes] == [
        stated_controller(given, given[probe["id"]]) for probe in probes
    ]


def test_what_was_assumed_or_not_understood_is_said():
    sentence = glossed("Dani.M give.PST ACC DEF-gift.F.XYZ")
    said = [in_words(sentence, word) for word in sentence]
    assert "Case=Nom (assumed)" in said[0] and "marks the Case" in said[2] and "XYZ not understood" in said[3]
    assert unknown_labels([sentence, sentence]) == {"XYZ": 2}


def test_glosses_that_do_not_line_up_are_refused():
    with pytest.raises(InputError, match="3 words but 2 glosses"):
        typed_sentence("Rahul ne so-yaa\nRahul.M slept")


def test_editing_a_gloss_updates_the_features_and_a_proposed_tree():
    sentence = glossed("boy.M girl.F see-PFV.M.SG")
    changed = edits.set_feature(sentence, 2, "Gloss", "girl.F.PL-ERG")
    assert (changed[2].feats, arcs(changed), changed.is_proposed) == (
        "Case=Erg|Gender=Fem|Number=Plur",
        "3obj 3nsubj 0root",
        True,
    )
    assert arcs(edits.set_feature(edits.confirm(sentence), 2, "Gloss", "girl.F-ERG")) == arcs(sentence)
    assert edits.set_feature(changed, 2, "Gloss", "girl.F").words == sentence.words
    marked = edits.set_feature(edits.confirm(glossed("boy ERG come-PST")), 2, "Gloss", "DAT")
    assert marked[1].misc_value("Case") == "Dat"


def test_a_feature_updates_its_own_label_in_the_gloss():
    sentence = edits.set_feature(glossed("read-Pfv.FSg"), 1, "Number", "Plur")
    assert sentence[1].misc_value("Gloss") == "read-Pfv.FPl"
    sentence = edits.set_feature(glossed("1SG.POSS-house.SG"), 1, "Number", "Plur")
    assert sentence[1].misc_value("Gloss") == "1SG.POSS-house.PL"


def test_correcting_an_arc_makes_the_tree_the_users():
    assert not edits.set_column(glossed("boy girl see-PST"), 1, "deprel", "obl").is_proposed


def test_a_bare_root_can_be_made_a_probe():
    sentence = edits.set_feature(typed_sentence("laRkii V"), 2, "Probe", "Yes")
    sentence = edits.guess_arcs(edits.set_feature(sentence, 2, "Gender", "Fem"))
    assert report_on(edits.set_feature(sentence, 1, "Gloss", "girl.F"), load_model()).outcome == "derived"


def test_a_user_adds_abbreviations(home):
    home.mkdir()
    (home / "abbreviations.toml").write_text('"NARR xyz" = "case=erg"\n')
    assert glossed("boy-XYZ")[1].features["Case"] == "Erg"
    (home / "abbreviations.toml").write_text('XYZ = "Case=Ergg"\n')
    with pytest.raises(InputError, match=r"abbreviations.toml, at XYZ: .* Did you mean Erg"):
        glossed("boy-XYZ")


def test_ruuli_glosses_give_their_annotators_features():
    from agreeviz.reproduce import glosses

    sentences = real(glosses.FILE).sentences[glosses.HELD_OUT]
    precision = glosses.against_treebank(sentences).set_index("What")["Precision"]
    assert precision["NounClass of verbs"] > 0.95 and precision["Head, one verb"] > 0.7
    blank = [replace(s, words=tuple(w._replace(misc="_") for w in s)) for s in sentences[:50]]
    assert glosses.against_treebank(blank).set_index("What")["Given"]["NounClass of verbs"] == 0
