"""Trees from translations: clauses, silent arguments, rivals and their question. The trees are model-labelled."""

import re

import pytest

from agreeviz.draw.examples import examples_csv, to_expex, to_gb4e
from agreeviz.draw.grid import example_rows
from agreeviz.editing import edits
from agreeviz.errors import InputError
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.glosses.proposals.rivals import SETTLED, answered, arcs_of, question_about, rival_trees
from agreeviz.problems.grid import verdict_grid
from agreeviz.reproduce import glosses as measures
from agreeviz.rr.phrases import Constituency
from agreeviz.search.model.files import load_model
from agreeviz.search.verdicts.report import report_on
from tests.conftest import TREEBANKS, need
from tests.samples import CASES

HANDOUTS = sorted([*(CASES / "textbook").glob("*.txt"), *(CASES / "classics").glob("*.txt")])
LANGUAGES = sorted([*(CASES / "languages").glob("*.txt"), *(CASES / "invented").glob("*.txt")])


def handout(*examples):
    blocks = []
    for number, (glosses, translation) in enumerate(examples, 1):
        star, glosses = ("*", glosses[1:]) if glosses[0] == "*" else ("", glosses)
        words = " ".join(f"w{letter}" for letter, _ in zip("abcdefghijklmno", glosses.split(), strict=False))
        blocks.append(
            f"({number}) {star}{words}\n{glosses}\n" + (f"‘{translation}’\n" if translation else "")
        )
    return parse_treebank("\n".join(blocks))


def glossed(glosses, translation=""):
    return handout((glosses, translation))[0]


def arcs(sentence):
    return " ".join(f"{word.head}{word.deprel}" for word in sentence)


def outcome(model, glosses, translation=""):
    return report_on(glossed(glosses, translation), load_model(model)).outcome


@pytest.mark.parametrize(
    ("glosses", "translation", "expected"),
    [
        ("mother-DAT girl-ERG cake.ABS eat-INF want-NMLZ know-PRS", "The mother knows that the girl wants to eat the cake.", "6nsubj 5nsubj 4obj 5xcomp 6ccomp 0root"),
        ("1SG think-1SG COMP Mary say-3SG COMP dog-PL sleep-3PL", "I think that Mary says that the dogs sleep.", "2nsubj 0root 5mark 5nsubj 2ccomp 8mark 8nsubj 5ccomp"),
        ("the dog that the girl-PL feed-3PL sleep-3SG", "The dog that the girls feed sleeps.", "2det 7nsubj 6obj 5det 6nsubj 2acl:relcl 0root"),
        ("bread-ACC eat-PTCP boy come-PST.3SG", "The boy who ate the bread came.", "2obj 3acl:relcl 4nsubj 0root"),
        ("see-PST.1SG I and Megan horse", "Megan and I saw a horse.", "0root 1nsubj 4cc 2conj 1obj"),
        ("John see-PST Mary and 3PL leave-PST", "John saw Mary, and they left.", "2nsubj 0root 2obj 6cc 6nsubj 2conj"),
        ("father-DAT girl-ERG letter.ABS write-NMLZ know-PRS", "As for the letter, father knows that the girl wrote it.", "5nsubj 4nsubj 4obj 5ccomp 0root"),
        ("FUT 3SG.GEN 1SG.ACC send-3PL", "They will send me to him.", "4aux 4iobj 4obj 0root 4nsubj"),
        ("John 1SG.ACC introduce-3SG to him", "John introduces me to him.", "3nsubj 3obj 0root 5case 3obl"),
        ("1SG.DAT please-3PL the book-PL", "I like the books.", "2iobj 0root 4det 2nsubj"),
        ("3SG.DAT like.PST.3PL horse.NOM.PL", "She liked the horses.", "2nsubj 0root 2obj"),
        ("1SG think-1SG that-3PL man.PL go-3PL", "I think that the men go.", "2nsubj 0root 5mark 5nsubj 2ccomp"),
        ("talk-PST.3SG Gwyn about-3PL they", "Gwyn talked about them.", "0root 1nsubj 4case 1obl"),
        ("talk-PST.3SG Gwyn about-3PL", "Gwyn talked about them.", "0root 1nsubj 4case 1obl"),
        ("goat bear-ERG eat-PST", "The goat was eaten by the bear.", "3obj 3nsubj 0root"),
        ("boy.M-OBL bread.F eat-PFV.F", "The boy ate bread.", "3nsubj 3obj 0root"),
        ("girl-PL fish-3PL", "The girls are fishing.", "2nsubj 0root"),
        ("wow girl come-PST.3SG", "Wow, the girl came.", "3discourse 3nsubj 0root"),
        ("boy-ACC girl see-PST", "La niña vio al niño.", "3obj 3nsubj 0root"),
    ],
)  # fmt: skip
def test_trees(glosses, translation, expected):
    assert arcs(glossed(glosses, translation)) == expected


@pytest.mark.parametrize("file", HANDOUTS + LANGUAGES, ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_a_handout_gets_whole_trees_without_doubt_and_its_twins_the_same_one(file):
    trees = {}
    for sentence in parse_treebank(file.read_text(encoding="utf-8")):
        assert len(sentence.roots) == 1 and not rival_trees(sentence), sentence.sent_id
        nominals = tuple((word.id, word.form) for word in sentence if word.upos in ("NOUN", "PROPN", "PRON"))
        assert trees.setdefault((sentence.translation, len(sentence), nominals), arcs(sentence)) == arcs(
            sentence
        )


OTHER_WORDS = {
    "know": "notice", "knows": "notices", "eat": "steal", "eats": "steals", "ate": "stole", "bread": "cheese",
    "boy": "farmer", "boys": "farmers", "girl": "lamp", "girls": "lamps", "book": "goat", "books": "goats",
    "seem": "appear", "seems": "appears", "want": "hope", "wants": "hopes", "wanted": "hoped", "dog": "engine",
    "dogs": "engines", "sleep": "fish", "sleeps": "fishes", "slept": "fished", "see": "kick", "sees": "kicks",
    "saw": "kicked", "like": "admire", "liked": "admired", "cat": "stone", "cats": "stones",
}  # fmt: skip


@pytest.mark.parametrize("file", HANDOUTS, ids=lambda file: file.stem)
def test_the_verdicts_fit_whatever_the_content_words_are(file):
    text, model = file.read_text(encoding="utf-8"), load_model(file.stem)
    for version in (text, re.sub(r"\b[a-z]+\b", lambda word: OTHER_WORDS.get(word[0], word[0]), text)):
        assert not [each.sent_id for each in parse_treebank(version) if not report_on(each, model).fits]


def test_silent_arguments_have_the_translations_person_and_number_and_not_the_verbs():
    for verb in ("2-see-INV", "1-see-INV"):
        _, subject, theme = glossed(verb, "He sees us.")
        assert (subject.deprel, subject.feats, subject.is_silent) == ("nsubj", "Number=Sing|Person=3", True)
        assert (theme.deprel, theme.feats, theme.is_silent) == ("obj", "Number=Plur|Person=1", True)
    assert len(glossed("2-see-INV")) == 1


@pytest.mark.parametrize(
    ("model", "glosses", "translation", "expected"),
    [
        ("subject-only", "sing-1PL", "We sing.", "derived"),
        ("subject-only", "sing-1SG", "We sing.", "ruled out"),
        ("subject-only", "sing-3DU", "They sing.", "derived"),
        ("french", "sing-1PL", "We sing.", "undecided"),
        ("hindi", "bread.F eat-PFV.F.SG", "I ate bread.", "derived"),
        ("hindi", "Ram.M-ERG see-PFV.M.SG", "Ram saw them.", "derived"),
        ("hindi", "Ram.M-ERG see-PFV.M.PL", "Ram saw them.", "derived"),
    ],
)
def test_verdicts_with_silent_arguments(model, glosses, translation, expected):
    assert outcome(model, glosses, translation) == expected


def test_a_silent_argument_is_never_shown_as_spoken():
    sentence = glossed("buy-PST.1PL book.SG", "We bought the book.")
    assert sentence[3].is_silent and sentence.text == "wa wb"
    assert "# text = wa wb\n" in to_conllu([sentence]) and "pro<" not in example_rows([sentence])[0][1]
    for text in (to_gb4e([sentence]), to_expex([sentence]), examples_csv([sentence]).decode()):
        assert "silent" not in text.lower() and parse_treebank(text)[0].words == sentence.words


def test_a_silent_argument_has_no_place_in_the_word_order():
    sentences = handout(
        ("buy-PST.1PL book.SG", "We bought the book."), ("talk-3SG about-3PL", "He talks about them.")
    )
    for sentence in sentences:
        assert [leaf.word for leaf in Constituency(None)(sentence)[0].leaves()] == [1, 2]


def test_a_silent_argument_stays_last_and_gives_way_to_a_word():
    sentence = glossed("buy-PST.1PL book.SG", "We bought the book.")
    assert arcs(edits.set_column(sentence, 2, "deprel", "nsubj")) == "0root 1nsubj"
    assert edits.set_feature(sentence, 2, "Gloss", "book.SG-ACC").words[2:] == sentence.words[2:]
    with pytest.raises(InputError, match="stay after"):
        edits.move_word(sentence, 3, 1)


def test_a_doubt_that_decides_the_verdict_is_one_question_for_an_example_and_its_twins():
    examples = handout(("book.SG girl.PL read-PST.3PL", ""), ("*book.SG girl.PL read-PST.3SG", ""), ("letter.SG boy.PL read-PST.3PL", ""))  # fmt: skip
    model = load_model("subject-only")
    report, question = report_on(examples[0], model), question_about(examples[0])
    assert report.constraints == [{"name": SETTLED, "violated": False}] and question.text in report.why
    assert [cell.outcome for cell in verdict_grid(examples, {"mine": model})["mine"]] == ["undecided"] * 3
    assert "subject" in question.text and list(question.answers) == ["wa", "wb"]
    settled = answered(examples.sentences, examples[0], question.answers["wb"])
    assert [report_on(each, model).outcome for each in settled] == ["derived", "ruled out", "undecided"]
    assert arcs_of(settled[0]) == arcs_of(settled[1]) and not settled[1].is_proposed


def test_a_doubt_that_does_not_decide_the_verdict_is_no_obstacle():
    assert rival_trees(glossed("book.SG girl.SG read-PST.3SG"))
    assert outcome("subject-only", "book.SG girl.SG read-PST.3SG") == "derived"
    assert outcome("subject-only", "book.SG girl.SG read-PST.3PL") == "ruled out"


def test_rivals_are_stored_and_go_when_the_tree_is_the_users():
    sentence = glossed("book.SG girl.PL read-PST.3PL")
    assert rival_trees(parse_treebank(to_conllu([sentence]))[0]) == rival_trees(sentence) != []
    assert "rival" not in to_conllu([edits.confirm(sentence), edits.set_column(sentence, 1, "deprel", "obl")])
    assert not rival_trees(sentence.with_meta(rival_trees="9:3:obj; 3:1:acl; nonsense"))


def test_published_examples_get_their_subjects_and_objects():
    key = measures.find_key([TREEBANKS])
    need(key, f"needs {measures.KEY} in a folder named glossed beside {TREEBANKS}")
    found = measures.against_key(key).set_index("Chapters").loc["All"]
    assert found["Right"] >= 100 and found["Wrong"] <= 5
