import json
from dataclasses import replace

import pytest

import agreeviz
from agreeviz.corpus import clashes
from agreeviz.corpus.audit import audit
from agreeviz.corpus.corrections import Corrections
from agreeviz.corpus.review import decide, fingerprint, load_review
from agreeviz.editing.edits import delete_word
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.reproduce.planted_errors import count_found
from agreeviz.reproduce.surface import to_sud
from agreeviz.search.model.files import load_model
from agreeviz.storage.workspace import FolderWorkspace
from agreeviz.trees.sud import as_ud
from agreeviz.trees.treebank import Treebank
from tests.conftest import real
from tests.samples import conllu


def clause(noun, its_number, verb, verbs_number, mark=""):
    rows = f"{noun} NOUN Number={its_number} 2 nsubj", f"{verb} VERB Number={verbs_number}|Person=3 0 root"
    return mark + conllu(*rows)


# The first two have an error, in the verb and in the noun. Committees regularly take a plural.
TEXT = "".join(
    f"# sent_id = s{number}\n{each}"
    for number, each in enumerate(
        [
            clause("dog", "Sing", "barks", "Plur"),
            clause("dogs", "Sing", "bark", "Plur"),
            clause("dog", "Sing", "bark", "Plur", "# judgement = *\n"),
            *[clause("dog", "Sing", "barks", "Sing"), clause("dogs", "Plur", "bark", "Plur")] * 30,
            *[clause("committee", "Sing", "bark", "Plur")] * 6,
        ]
    )
)


@pytest.fixture
def result():
    return audit(parse_treebank(TEXT, "mine"), load_model("english"))


def test_the_wrong_word_is_named_and_a_systematic_clash_is_one_row(result):
    assert {(each.sentence.sent_id, each.culprit.form) for each in result.suspects[:2]} == {
        ("s0", "barks"),
        ("s1", "dogs"),
    }
    assert result.suspects[1].confidence > 0.5 > 0.05 > result.suspects[2].confidence
    assert [len(group.suspects) for group in result.groups] == [1, 1, 6] and "committee" in result.groups[
        2
    ].cause


def test_the_command_has_the_documented_shape(cli, tmp_path):
    (file := tmp_path / "t.conllu").write_text(TEXT)
    found = json.loads(cli("audit", file, "--model", "english", "--json").out)
    first = next(each for each in found if each["sent_id"] == "s0")
    assert (
        first.items() >= {"id": 2, "goal": 1, "feature": "Number", "has": "Plur", "expected": "Sing"}.items()
    )
    assert list(agreeviz.audit(file, "english")["confidence"]) == [each["confidence"] for each in found]
    file.write_text(clause("dog", "Sing", "barks", "Plur"))
    assert "30 different sentences" in cli("audit", file).err


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_only_the_corrected_lines_change(ending):
    text = (
        TEXT.replace("nsubj\t_\t_", "NSUBJ\t_\t_ ")
        .replace("s1\n", "s1\n1-2\tx" + "\t_" * 8 + "\n")
        .replace("\n", ending)
    )
    treebank, workspace = parse_treebank(text, "mine"), FolderWorkspace()
    result = audit(treebank, load_model("english"))
    by_id = {each.sentence.sent_id: each for each in result.suspects}
    for sent_id, decision in ("s0", "probe"), ("s63", "probe"), ("s1", "goal"), ("s63", "fine"):
        decide(workspace, "mine", [by_id[sent_id]], decision)
    review = load_review(FolderWorkspace(), "mine")
    pairs = zip(
        text.splitlines(True),
        Corrections(result, review, []).as_file(text.encode()).decode().splitlines(True),
        strict=True,
    )
    assert [new for old, new in pairs if old != new] == [
        f"2\tbarks\t_\tVERB\t_\tNumber=Sing|Person=3\t0\troot\t_\t_{ending}",
        f"1\tdogs\t_\tNOUN\t_\tNumber=Plur\t2\tNSUBJ\t_\t_ {ending}",
    ]
    shorter = delete_word(treebank["s63"], 1).with_meta(corrects=fingerprint(treebank["s63"]))
    rebuilt = parse_treebank(Corrections(result, review, [shorter]).as_file(text.encode()).decode())
    assert [word.form for word in rebuilt["s63"]] == ["bark"] and rebuilt.sentences[
        64:
    ] == treebank.sentences[64:]


def test_a_mark_does_not_reach_a_sentence_that_has_changed(result):
    decide(FolderWorkspace(), "mine", result.suspects, "probe")
    other = parse_treebank(TEXT.replace("dog", "cat"), "mine")
    assert Corrections(result, load_review(FolderWorkspace(), "mine"), []).corrected(other[0]) == other[0]


def test_no_sentence_is_scored_by_a_model_that_saw_it(monkeypatch):
    treebank, seen, scored = Treebank("", real("fr_sequoia-ud-dev").sentences[:60] * 2), [], []
    monkeypatch.setattr(clashes, "train", lambda plan, _: seen.append({*plan.sentences, *plan.dev}))
    monkeypatch.setattr(clashes, "by_model", lambda _, __, at: scored.append({treebank[n] for n in at}) or [])
    audit(treebank)
    assert set.union(*scored) == set(treebank) and not any(map(set.intersection, seen, scored))


@pytest.mark.parametrize(
    ("file", "sud"),
    [
        ("hi_hdtb_small-test", False),
        ("fr_sequoia-ud-test", False),
        ("de_pud-ud-test", False),
        ("fr_sequoia-ud-test", True),
    ],
)
def test_planted_errors_are_among_the_first_hundred(file, sud):
    assert count_found(real(file), 0, sud)["found"] >= 34


def test_sud_is_read_as_the_clauses_that_ud_has():
    kept = ("nsubj", "aux", "cop")
    arcs = [
        (word.head, word.relation) == (back.head, back.relation)
        for sentence in real("fr_sequoia-ud-dev")
        for word, back in zip(sentence, as_ud(to_sud(sentence)), strict=True)
        if word.relation in kept
    ]
    assert sum(arcs) > 0.97 * len(arcs) > 500


def test_a_model_trained_on_sud_finds_its_goals_and_neither_scheme_scores_the_other(cli, tmp_path):
    dev, test = (
        replace(real(name), sentences=tuple(map(to_sud, real(name))))
        for name in ("fr_sequoia-ud-dev", "fr_sequoia-ud-test")
    )
    model = agreeviz.train(dev)
    scores = agreeviz.evaluate(test, model)
    assert scores.plain_probes > 500 and scores.goal_rate > 0.93 and scores.overall > 0.85
    (file := tmp_path / "sud.conllu").write_text(to_conllu(test), encoding="utf-8")
    for command in (["evaluate"], ["search"], ["audit"], ["whatif", "--steps", "2"]):
        refused = cli(*command, file, "--model", "french")
        assert (refused.code, refused.out) == (2, "") and "SUD" in refused.err
    assert {report.outcome for report in agreeviz.check(test.sentences[:20], "french")} == {"undecided"}
    with pytest.raises(agreeviz.InputError, match="is for SUD"):
        agreeviz.evaluate(real("fr_sequoia-ud-test"), model)
