"""What is written for other tools, against the UD validator."""

import gzip
import io
import json
import tarfile
import unicodedata
import zipfile
from pathlib import Path

import pytest
import udtools
from udtools.validator import Validator

from agreeviz.editing import edits
from agreeviz.formats.examples.typed import typed_sentence
from agreeviz.formats.gallery import gallery
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu, to_ud
from agreeviz.trees.labels import is_standard_value, misspelling, unlayered
from tests.conftest import real, real_path
from tests.samples import CASES, conllu


@pytest.fixture
def faults(tmp_path):
    def validate(text):
        (path := tmp_path / "validated.conllu").write_text(text, encoding="utf-8", newline="")
        state = Validator(lang="ud", level=2, output=(said := io.StringIO())).validate_files([str(path)])
        return "" if state.passed() else said.getvalue()

    return validate


ODD = """# sent_id = a b/c/d
# text = stale
1\tcafe\u0301\t_\tNN\t_\tNumber=Sing|Gender=Masc,Fem|Odd=a-b\t3\tsbj\t3:nsubj\t_
2-3\tdu\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No
2\tde\t_\tADP\t_\t_\t1\tcase\t_\t_
# between
3\tle\t_\tVERB\t_\t_\t0\troot\t0:root\t_
4\t!\t_\t_\t_\t_\t0\t_\t_\t_

"""


def test_odd_trees_become_valid_and_come_back_as_they_were(faults):
    odd = [
        *parse_treebank(ODD * 2),
        typed_sentence("a b c"),
        *(each for each in gallery() if not each.bracketed),
    ]
    assert faults(to_conllu(odd)) and not faults(text := to_ud(odd))
    assert "# text = café du!" in text

    def essentials(sentence):
        features = [
            {name: set(value.split(",")) for name, value in word.features.items()} for word in sentence
        ]
        return [
            (unicodedata.normalize("NFC", w.form), w.upos, w.head, w.deprel, w.misc) for w in sentence
        ], features

    assert list(map(essentials, parse_treebank(text))) == list(map(essentials, odd))
    assert to_ud(parse_treebank(text)) == text


def test_edited_real_sentences_are_valid(faults):
    edited = []
    for sentence in real("ruc_rdt-ud-test").sentences[:150]:
        last = len(sentence)
        edited += [
            edits.set_column(sentence, 1, "form", "x"),
            edits.move_word(sentence, 1, 3),
            edits.detach(sentence, last),
        ]
        edited += [
            edits.insert_word(sentence, 1, "y"),
            edits.delete_word(sentence, 1) if last > 1 else sentence,
        ]
    assert not faults(to_ud(edited))


def test_a_new_head_is_in_deps_too():
    sentence = parse_treebank(ODD)[0]
    assert edits.attach(sentence, 1, 4, "obj")[1].deps == "4:obj"


@pytest.mark.parametrize(
    "file",
    [*sorted((CASES / "handouts").iterdir()), CASES / "inputs/same-letter-case.conllu"],
    ids=lambda file: file.name,
)
def test_convert_writes_valid_ud_with_the_same_verdicts(cli, faults, file, tmp_path):
    outcome = cli("convert", file, "--out", out := tmp_path / "out.conllu", "--json")
    assert (outcome.code, json.loads(outcome.out)["left_out"]) == (0, [])
    assert not faults(out.read_text(encoding="utf-8"))
    assert cli("check", out, "--json").out == cli("check", file, "--json").out
    assert cli("convert", file, "--out", out).code == 2


def test_convert_accounts_for_everything(cli, tmp_path):
    (file := tmp_path / "in.txt").write_text("(1) *a b\n x-XYZ y.XYZ\n(2) a\n x.F y.M\n")
    outcome = cli("convert", file, "--out", out := tmp_path / "out.conllu", "--json")
    report = json.loads(outcome.out)
    assert (outcome.code, report["examples"], report["left_out"][0]["line"], report["unknown_labels"]) == (
        1,
        1,
        3,
        {"XYZ": 2},
    )
    assert "# judgement = *" in out.read_text() and "Gloss=x-XYZ" in out.read_text()


def test_a_file_that_is_only_read_and_written_is_the_same(cli, tmp_path):
    for file in (real_path("ruc_rdt-ud-test"), CASES / "inputs/clean.conllu"):
        cli("convert", file, "--out", out := tmp_path / "out.conllu", "--force")
        assert out.read_bytes() == (gzip.decompress if file.suffix == ".gz" else bytes)(file.read_bytes())


def test_constituency_trees_are_written_as_brackets(cli, tmp_path):
    (file := tmp_path / "in.txt").write_text("(S (NP (NNP Dani)) (VP (VBD slept)))")
    assert "not Universal Dependencies" in cli("convert", file, "--out", out := tmp_path / "out").err
    assert out.read_text().startswith("[S")


@pytest.mark.parametrize("command", ["check", "evaluate"])
def test_an_archive_is_refused_as_one(cli, tmp_path, command):
    with zipfile.ZipFile(tmp_path / "ud.zip", "w") as archive:
        archive.write(CASES / "inputs/clean.conllu", "a.conllu")
    with tarfile.open(tmp_path / "ud.tgz", "w:gz") as archive:
        archive.add(CASES / "inputs/clean.conllu", "a.conllu")
    for name in ("ud.zip", "ud.tgz"):
        outcome = cli(command, tmp_path / name)
        assert outcome.code == 2 and "is an archive" in outcome.err


def test_one_space_for_a_tab_is_named(cli):
    outcome = cli("search", CASES / "inputs/refused-one-space-for-a-tab.conllu")
    assert outcome.code == 1 and "line 3: there is a space in “_ NOUN” where a tab should" in outcome.err


def test_bare_feats_are_kept_with_a_note():
    treebank = parse_treebank(conllu("a NOUN m|sg 2 nsubj", "b VERB _ 0 root"))
    assert treebank[0][1].misc == "BareFeats=m,sg" and "CoNLL-X" in treebank.notes()[0]


def test_every_label_that_ud_permits_is_standard():
    permitted = json.loads((Path(udtools.__file__).parent / "data" / "feats.json").read_text("utf-8"))[
        "features"
    ]
    pairs = {
        (feature, value)
        for features in permitted.values()
        for feature, rule in features.items()
        if rule.get("permitted")
        for value in rule["uvalues"] + rule["lvalues"]
    }
    odd = {pair for pair in pairs if misspelling(*pair) or not is_standard_value(unlayered(pair[0]), pair[1])}
    assert len(pairs) > 1000 and not odd
