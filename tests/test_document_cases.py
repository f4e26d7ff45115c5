"""Every row of cases/documents/expected.tsv."""

import csv

import pytest

from agreeviz.errors import InputError
from agreeviz.formats.reader import read_treebank
from agreeviz.glosses.understanding import gloss_of, unknown_labels
from tests.samples import CASES

FOLDER = CASES / "documents"
with (FOLDER / "expected.tsv").open(encoding="utf-8", newline="") as table:
    ROWS = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
# What a refusal has to name.
CAUSES = {
    "space-token.conllu": "space",
    "toolbox-elan-markers.txt": "backslash markers",
    "typst-eggs.typ": "Typst",
    "typst-leipzig.typ": "Typst",
}


def word(examples, form):
    return next(each for sentence in examples for each in sentence if each.form == form)


def has(examples, form, **features):
    return features.items() <= word(examples, form).features.items()


# The `and` column, by its text.
CLAIMS = {
    "Mira-ne is Gender=Fem and Case=Erg": lambda found: has(found, "Mira-ne", Gender="Fem", Case="Erg"),
    "three words; roTii is glossed flat bread.F.SG": lambda found: (
        len(found[0].words) == 3 and gloss_of(word(found, "roTii")) == "flat.bread.F.SG"
    ),
    "both have their translations": lambda found: all(each.translation.startswith("Mira ") for each in found),
    "numbered 1 and 2": lambda found: [each.sent_id for each in found] == ["1", "2"],
    "roTii is Gender=Fem": lambda found: has(found, "roTii", Gender="Fem"),
    "hpl, hf and hm are labels; the last word of each is a verb": lambda found: (
        not unknown_labels(found)
        and all(each.words[-1].upos == "VERB" for each in found)
        and has(found, "b-usib", Number="Plur")
        and {"Fem", "Masc"} <= set(word(found, "mu-yeec-u").features.values())
    ),
    "N.PST and F.PST give no Gender": lambda found: (
        not any("Gender" in each.features for sentence in found for each in sentence)
    ),
    "beside N and HPL, NPL is neuter plural": lambda found: has(
        found, "d-usib", Gender="Neut", Number="Plur"
    ),
    "laRk-e is the subject, as the translation says": lambda found: word(found, "laRk-e").deprel == "nsubj",
    "a word with a gloss is no trace": lambda found: gloss_of(word(found, "ti")) == "2SG.NOM",
    ">1 is Person[obj]=1": lambda found: has(found, "maqa-ma-n", **{"Person[obj]": "1"}),
    "a refusal names the space as the cause": lambda found: not found.problems,
    "*kal over *** is a failed parse, and no star": lambda found: not gloss_of(word(found, "kal")),
}


def test_every_file_has_a_row():
    assert {row["file"] for row in ROWS} == {file.name for file in FOLDER.iterdir()} - {"expected.tsv"}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_a_document_gives_its_examples(row):
    if row["or"] == "refused" and row["file"] in CAUSES:
        with pytest.raises(InputError, match=CAUSES[row["file"]]):
            read_treebank(FOLDER / row["file"])
        return
    found = read_treebank(FOLDER / row["file"])
    read = [each.judgement + each.text for each in found]
    assert (read, found.problems) == (row["examples"].split(" ; "), ())
    assert not row["and"] or CLAIMS[row["and"]](found)
