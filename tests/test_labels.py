"""What a document's labels mean, and how that travels. The examples here are model-labelled."""

import pytest

from agreeviz.draw.examples import examples_csv, to_expex, to_gb4e
from agreeviz.editing import edits
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.glosses.notation import Notation, in_notation, notation_of
from agreeviz.glosses.understanding import gloss_of, labels_of, unknown_labels
from agreeviz.problems.problem_set import EMPTY_SET, parse_problem_set
from agreeviz.search.model.files import load_model
from agreeviz.search.verdicts.report import report_on


def handout(*lines):
    return "\n".join(
        f"({number}) {' '.join(f'w{letter}' for letter, _ in zip('aeiou', line.split(), strict=False))}\n"
        f"    {line}\n    ‘So it is.’\n"
        for number, line in enumerate(lines, 1)
    )


def held(sentences, gloss):
    word = next(word for sentence in sentences for word in sentence if gloss_of(word) == gloss)
    return {f"UPOS={word.upos}", *word.feats.split("|"), *word.misc.split("|")}


def check(sentences, gloss, wanted):
    """A name after ! must be missing."""
    found = held(sentences, gloss)
    for each in wanted.split():
        if each.startswith("!"):
            assert not [pair for pair in found if pair.startswith(each[1:])]
        else:
            assert each in found


@pytest.mark.parametrize(
    ("gloss", "others", "wanted"),
    [
        ("2SA-PST-7OM-read", "7-book", "NounClass[subj]=Bantu2 !Person"),
        ("2SA-PST-read", "book.PL", "Person[subj]=2 Number[subj]=Sing"),
        ("NPL-sleep.AOR", "N-sleep.AOR HPL-sleep.AOR", "Gender=Neut Number=Plur"),
        ("sleep.PST-NPL", "sleep.PST-DU cat.N", "Number=Dual,Sing !Gender"),
        ("HPL-sleep.AOR", "man-PL", "Number=Plur Animacy=Hum !NounClass !Unread"),
        ("HPL-sleep.AOR", "man(HPL)", "NounClass=Hpl Number=Plur"),
        ("J-come-PRF", "girl(J).ABS", "NounClass=J !Unread"),
        ("B-come-PRF", "girl(J).ABS J-go-PRF", "NounClass=B"),
        ("girl=ZA", "come-PST=ZA", "Unread=ZA !NounClass"),
        ("2.SBJ-N.PST-go-FV", "AUG-2-child", "Tense=Past !Gender"),
        ("come-F.PST", "girl.F come-M.PST", "Gender=Fem"),
        ("2-see-DIR", "", "Person=2 Voice=Dir !Unread"),
        ("boy.DIR", "boy.OBL", "UPOS=NOUN Case=Nom !Unread"),
        ("house-DIR", "", "Unread=DIR"),
        ("man.PROX", "dog-OBV", "Obviation=Prx !PronType"),
        ("CL.1SG.DAT", "", "UPOS=PRON Clitic=Yes Case=Dat"),
        ("3sg.hf-see-3pl.hm", "woman-erg", "UPOS=VERB Gender=Fem Gender[agr2]=Masc !Unread"),
        ("boy-narr", "girl-narr see-pst", "Unread=NARR"),
        ("boy-nmz", "see-pst", "Unread=NMZ"),
        ("ugali-pl", "ugali-sg see-pst", "UPOS=NOUN !Unread"),
        ("1Lucy", "7book", "UPOS=PROPN NounClass=Bantu1"),
        ("bookII.ABS", "", "UPOS=NOUN NounClass=II Case=Abs"),
        ("18.LOC-3.village", "", "NounClass=Bantu18 NounClass[stem]=Bantu3 !Unclear"),
        ("DEM10", "10-house", "UPOS=DET NounClass=Bantu10"),
        ("COMP.3SG", "", "UPOS=SCONJ Person=3 !Case"),
        ("C-2-1", "see-PST", "UPOS=SCONJ Person=2 Person[agr2]=1 !Unclear"),
        ("PREP-3PL", "see-PST", "UPOS=ADP Person=3"),
        ("SM1SG-OM2-OM7-give", "", "Person[subj]=1 NounClass[obj]=Bantu2 NounClass[obj2]=Bantu7 Unclear=Yes"),
        ("SM1-OM1SG-OM7-give", "", "Person[obj]=1 NounClass[obj2]=Bantu7 !NounClass[obj]"),
        ("SM1SG-OM1-see-OM1", "", "NounClass[obj]=Bantu1 !Unclear"),
        ("hit-PAST-3SGS.DLO", "", "Person[subj]=3 Number[obj]=Dual"),
        ("hit->1-3", "", "Person[obj]=1 Person=3 !Unclear"),
        ("hit-1>2.FUT", "", "Person[subj]=1 Person[obj]=2"),
        ("come-2HON", "", "Person=2 Polite=Form"),
        ("bark.N3SG", "", "UPOS=VERB Number=Plur OrPerson=1,2 !Gender"),
        ("bark.non-3sg", "dog.pl", "UPOS=VERB Number=Plur OrPerson=1,2"),
        ("please-3PL", "1SG.DAT book.PL", "UPOS=VERB Person=3"),
        ("please", "come.IMP", "UPOS=INTJ"),
    ],
)
def test_a_gloss_among_others(gloss, others, wanted):
    check(parse_treebank(handout(f"{others} {gloss}")), gloss, wanted)


EXAMPLES = handout("man-NARR letter.COM M-write-AOR.PLUR")
TEX = r"\ea \gll wa we wi\\ man-\textsc{narr} letter.\textsc{com} \textsc{m}-write-\textsc{aor.plur}\\ \z"
ENTRIES = {
    "NARR": "narrative case (ergative)",
    "COM": "absolutive",
    "M": "middle voice",
    "PLUR": "pluractional",
}


def entries(form, between="\n"):
    return between.join(form.format(label, name, low=label.lower()) for label, name in ENTRIES.items())


@pytest.mark.parametrize(
    "text",
    [
        f"Abbreviations\n{entries('{} {}')}\n\n{EXAMPLES}",
        f"{EXAMPLES}\nList of abbreviations\n\n" + entries("{}\t{}"),
        f"Abbreviations: {entries('{} = {}', ', ')}.\n\n{EXAMPLES}",
        f"Abbreviations: {entries('{} {}', '; ')}.\n\n{EXAMPLES}",
        f"{EXAMPLES}\n1 I use these abbreviations: {entries('{0} ‘{1}’', ', ')}.",
        f"Abbreviations\n{entries('{low} – {1}')}\n{EXAMPLES}",
        f"Abbreviations\n{entries('{}: {}')}\n{EXAMPLES}",
        f"{entries('{} = {}')}\n\n{EXAMPLES}",
        TEX + "\n\\section*{Abbreviations}\n\\begin{tabbing}\n" + entries(r"\textsc{{{low}}} \> {1}\\"),
        TEX
        + "\n\\section*{Abbreviations}\n\\begin{tabularx}{.5\\textwidth}{@{}lQ@{}}\n"
        + entries(r"{} & {}\\"),
        TEX + "\n\\section{Abbreviations}\n\\begin{description}\n" + entries(r"\item[{}] {}"),
        "\\footnote{Abbreviations: " + entries(r"\textsc{{{low}}}~=~{1}", ", ") + ".}\n" + TEX,
        entries(r"\newleipzig{{{low}}}{{{low}}}{{{1}}}") + TEX,
    ],
)
def test_the_documents_list_is_read_first(text):
    treebank = parse_treebank(text)
    assert len(treebank.sentences) == 1 and not treebank.problems
    check(treebank, "man-NARR", "Case=Erg")
    check(treebank, "letter.COM", "Case=Abs")
    check(treebank, "M-write-AOR.PLUR", "Voice=Mid !Gender !Number")
    assert labels_of(treebank)["NARR"] == "Case=Erg|Source=List"


@pytest.mark.parametrize(
    ("entry", "gloss", "wanted"),
    [
        ("PAD = plural addressee", "come-PAD", "Unread=PAD !Number"),
        ("M = mirative", "come-PST-M", "Unread=M !Gender"),
        ("ERG = Ergativ", "man-ERG", "Case=Erg"),
        ("REM = remote past", "come-REM", "Tense=Past"),
        ("V, J = noun classes", "J-come-PST", "NounClass=J"),
        ("NPL = non-plural", "N-come-NPL", "Number=Dual,Sing"),
        ("1, 2, 3 etc. = noun class number", "3-tree", "NounClass=Bantu3"),
        ("1 = first person", "come-1SG", "Person=1"),
    ],
)
def test_a_definition_gives_no_more_than_it_says(entry, gloss, wanted):
    text = f"Abbreviations\nSG = singular\n{entry}\n\n{handout(f'dog.SG {gloss}')}"
    check(parse_treebank(text), gloss, wanted)


CLASSES = handout("girl(J).ABS J-come-PRF", "letter(D).ABS D-come-PRF")
LATER = handout("1SG.ABS J-go-PRF")


def test_what_was_decided_holds_for_later_examples_and_edits():
    assert unknown_labels(parse_treebank(LATER)) == {"J": 1}
    stored = EMPTY_SET.with_examples(parse_treebank(CLASSES)).to_json().encode()
    problems = parse_problem_set(stored, "set").with_examples(parse_treebank(LATER))
    check(problems.sentences, "J-go-PRF", "NounClass=J !Unread")
    alone = parse_treebank(to_conllu(problems.sentences[:1]))[0]
    check([edits.set_feature(alone, 2, "Gloss", "D-come-PRF")], "D-come-PRF", "NounClass=D")


def test_a_user_overrules_the_document_and_takes_that_back():
    problems = EMPTY_SET.with_examples(parse_treebank(CLASSES))
    overruled = problems.with_label("J", "Gender=Fem")
    check(overruled.sentences, "J-come-PRF", "Gender=Fem !NounClass")
    assert overruled.notation.labels["J"] == "Gender=Fem"
    assert overruled.with_label("J", None) == problems


def test_a_notation_is_data_that_applies_to_other_examples():
    kept = notation_of(parse_treebank(CLASSES).sentences).model_dump_json()
    later = in_notation(parse_treebank(LATER).sentences, Notation.model_validate_json(kept))
    check(later, "J-go-PRF", "NounClass=J !Unread")


@pytest.mark.parametrize("export", [to_gb4e, to_expex, lambda each: examples_csv(each).decode()])
def test_the_list_travels_with_an_export(export):
    listed = parse_treebank(f"Abbreviations\n{entries('{} {}')}\n\n{EXAMPLES}").sentences
    edited = parse_treebank(export(listed).replace("letter", "book"))
    check(edited, "book.COM", "Case=Abs")
    assert labels_of(edited) == labels_of(listed)


def test_swahili_agreement_glossed_sa_is_derived():
    text = "Wa-toto wa-li-ki-soma ki-tabu\n2-child 2SA-PST-7OM-read 7-book\n‘The children read the book.’"
    assert report_on(parse_treebank(text)[0], load_model("swahili-classes")).outcome == "derived"


@pytest.mark.parametrize(
    ("glosses", "text"),
    [("Ana 2SG.ACC see.3SG", "Ana ti vede"), ("Ana see.3SG", "Ana vede"), ("Ana ti see.3SG", "Ana vede")],
)
def test_a_word_with_a_gloss_is_no_trace(glosses, text):
    assert parse_treebank(f"(1) Ana ti vede\n{glosses}\n‘Ana sees.’")[0].text == text
