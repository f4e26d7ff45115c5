"""The small examples are model-labelled."""

import json

import pytest

from agreeviz.formats.writer import to_conllu
from agreeviz.rr import tables
from agreeviz.rr.census import shipped_census, take_census
from agreeviz.rr.summary import shipped_summaries, summarise
from agreeviz.trees.sentence import Sentence, Word


def clause(subject, *obj):
    """Each word is “form lemma UPOS feats”. The object's last word is its head."""
    rows = [(subject, 2, "nsubj"), ("sees see VERB _", 0, "root")]
    rows += [(word, len(obj) + 2, "case" if " ADP " in word else "det") for word in obj[:-1]]
    rows.append((obj[-1], 2, "obj"))
    words = []
    for at, (text, head, relation) in enumerate(rows, 1):
        form, lemma, upos, feats = text.split()
        words.append(Word(at, form, lemma, upos, "_", feats, head, relation))
    return Sentence(tuple(words))


def marker(*sentences):
    """Of the last sentence's object."""
    census = take_census(sentences, None)
    return next(each.marker for each in census.objects if census.places[each][-1][0] == len(sentences) - 1)


BOY = "мальчик мальчик NOUN Case=Nom|Gender=Masc|Number=Sing"
TABLES = "столы стол NOUN Case=Nom|Gender=Masc|Number=Plur"
NOMINATIVES = [
    clause(f"{stem}ы {stem} NOUN Case=Nom|Gender=Masc|Number=Plur", "x x X _")
    for stem in ("завод", "вопрос", "ответ", "сад")
]


@pytest.mark.parametrize(
    ("subject", "obj", "expected"),
    [
        (BOY, ["стол стол NOUN Case=Acc|Gender=Masc|Number=Sing"], ""),
        (BOY, ["брата брат NOUN Case=Acc|Gender=Masc|Number=Sing"], "Acc"),
        (TABLES, [TABLES.replace("Nom", "Acc")], ""),
        (BOY, ["шкафы шкаф NOUN Case=Acc|Gender=Masc|Number=Plur"], ""),  # by its ending
        (BOY, ["котов кот NOUN Case=Acc|Gender=Masc|Number=Plur"], "Acc"),
        (BOY, ["den der DET Case=Acc|Gender=Masc", "Mann Mann NOUN Case=Acc|Gender=Masc"], "Acc"),
        (
            "die der DET Case=Nom|Gender=Fem",
            ["die der DET Case=Acc|Gender=Fem", "Frau Frau NOUN Case=Acc"],
            "",
        ),
        (BOY, ["casa casă NOUN Case=Acc,Nom"], ""),
        (BOY, ["pe pe ADP _", "Ion Ion PROPN Case=Acc,Nom"], "adposition"),
        ("it it PRON Case=Nom", ["it it PRON Case=Acc"], ""),
        ("he he PRON Case=Nom", ["him he PRON Case=Acc"], "Acc"),
        (BOY, ["lo lo PRON Clitic=Yes"], "unknown"),
        (BOY, ["libro libro NOUN Number=Sing"], ""),
    ],
)
def test_a_case_counts_where_it_shows(subject, obj, expected):
    assert marker(*NOMINATIVES, clause(subject, *obj)) == expected


def test_forms_copied_as_lemmas_are_not_taken_for_nominatives():
    words = [("adam", "Nom", 3, "nsubj"), ("evi", "Acc", 3, "obj")]
    copied = [
        Word(at, form, form, "NOUN", "_", f"Case={case}", *arc)
        for at, (form, case, *arc) in enumerate(words, 1)
    ]
    assert marker(Sentence((*copied, Word(3, "gördü", "gördü", "VERB", deprel="root")))) == "Acc"


def marked_share(language, factor, value):
    rows = tables.object_marking(shipped_census(language), factor).rows
    return rows.loc[(rows["given"] == value) & (rows["outcome"] == "marked"), "p"].sum()


@pytest.mark.parametrize("language", ["Russian", "Ukrainian", "Belarusian", "Czech", "Polish"])
def test_slavic_animate_objects_are_marked_more_often(language):
    animate = max(marked_share(language, "animacy", value) for value in ("animate", "human"))
    assert animate > 0.7 > 0.5 > marked_share(language, "animacy", "inanimate")


def test_what_is_not_annotated_is_unknown():
    rows = tables.object_marking(shipped_census("Italian"), "pronoun, name or noun").rows
    assert set(rows.loc[rows["given"] == "pronoun", "outcome"]) <= {"unknown", "marked"}
    telugu = shipped_summaries()["te"]
    assert telugu.position is None and telugu.object_marking["unknown"] == {"marked": 0, "unmarked": 0}


def test_the_typology_and_the_command_count_only_what_shows(cli, tmp_path):
    sentences = [clause(BOY, "стол стол NOUN Case=Acc|Gender=Masc|Number=Sing")] * 30
    assert summarise(take_census(sentences, None)).position.marking.value == 0
    (file := tmp_path / "own.conllu").write_text(to_conllu(sentences), encoding="utf-8")
    printed = json.loads(cli("rr", "tables", file, "--json").out)
    assert printed["object_marking"]["unknown"] == {"marked": 0, "unmarked": 30}


def test_an_object_with_a_preposition_can_be_definite():
    article, woman = "la el DET Definite=Def|PronType=Art", "mujer mujer NOUN Number=Sing"
    sentences = [clause(woman, "a a ADP _", article, woman), clause(woman, "a a ADP _", woman)]
    marking = summarise(take_census(sentences, None)).object_marking
    assert marking["definite"] == marking["indefinite"] == {"marked": 1, "unmarked": 0}
