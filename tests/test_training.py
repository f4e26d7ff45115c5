import json

import pytest

import agreeviz
from agreeviz.errors import InputError
from agreeviz.hindi.grammar import synthetic_set
from agreeviz.search.analysis.scoring import evaluate
from agreeviz.search.analysis.treebank_search import accuracy_by, search_treebank
from agreeviz.search.engine.results import find_goals
from agreeviz.search.learn.plan import Settings, plan_training
from agreeviz.search.learn.training import train
from agreeviz.search.model.files import load_model
from agreeviz.search.model.store import ModelStore
from agreeviz.search.wording.preferences import describe_preferences, preferences
from agreeviz.storage.workspace import FolderWorkspace
from agreeviz.trees.treebank import Treebank
from tests.conftest import real, real_path
from tests.samples import CASES, conllu, tree

SMALL = Treebank("small", tuple(synthetic_set(1, 0)))


def trained(seed):
    return train(plan_training(SMALL, SMALL, Settings(seed, epochs=20), language="hi"))


def test_the_same_seed_gives_the_same_file_and_another_does_not():
    assert trained(1).to_json() == trained(1).to_json()
    assert trained(1).weights != trained(2).weights


def test_the_best_checkpoint_on_validation_data_is_kept():
    sentences, dev = real("mr_ufal-ud-train"), real("mr_ufal-ud-dev")
    model = train(plan_training(sentences, dev, language="mr", paper=True))
    history = model.training.history
    assert evaluate(dev, model).overall == pytest.approx(max(c.dev_accuracy for c in history), abs=1e-4)
    assert model.weights == next(c.weights for c in history if c.epoch == model.training.best_epoch)


def test_without_a_profile_features_and_defaults_come_from_the_data(cli, tmp_path):
    outcome = cli(
        "train", real_path("fi_pud-ud-test"), "--epochs", 5, "--out", tmp_path / "fi.json", "--json"
    )
    assert json.loads(outcome.out)["default"] == {"Number": "Sing", "Person": "3"}
    assert "Person (default 3)" in outcome.err


def test_data_without_agreement_gets_a_clear_message(cli, tmp_path):
    outcome = cli("train", real_path("ja_pud-ud-test"), "--out", tmp_path / "ja.json")
    assert outcome.code == 2 and "no agreement features" in outcome.err
    assert not (tmp_path / "ja.json").exists()


def test_other_words_can_probe_for_other_features(cli, tmp_path):
    data, out = tmp_path / "concord.conllu", tmp_path / "concord.json"
    data.write_text(
        "".join(conllu(f"a ADJ Case={c} 2 amod", f"n NOUN Case={c} 0 root") for c in ("Nom", "Dat"))
    )
    assert cli("train", data, "--probes", "adj", "--features", "case", "--epochs", 50, "--out", out).code == 0
    # The adjective takes its noun's Case whatever its own is, so it cannot be reading its own.
    clashing = [
        tree(f"a ADJ Case={own} 2 amod", f"n NOUN Case={c} 0 root")
        for own, c in (("Nom", "Dat"), ("Dat", "Nom"))
    ]
    found = [result.probes[0] for result in find_goals(clashing, load_model(out))]
    assert [probe.predicted["Case"] for probe in found] == ["Dat", "Nom"] and found[0].goal == 2
    assert (
        "Did you mean Case"
        in cli("train", data, "--probes", "adj", "--features", "cse", "--out", tmp_path / "x").err
    )


def test_the_reading_gives_the_hindi_rule_and_follows_an_edit():
    order = [entry.goal for entry in preferences(load_model())]
    wanted = ["unmarked subject", "unmarked object", "default", "Ergative subject"]
    assert [goal for goal in order if goal in wanted] == wanted
    assert "unmarked subject or about equally Ergative subject" in describe_preferences(load_model("nepali"))


def test_the_reading_follows_the_switches_and_tells_singular_nouns_apart():
    model = load_model()
    upward = model.edited({}, theory=model.theory.switched(direction="up"))
    assert describe_preferences(upward).startswith("A verb goes for: default.")
    blocked = model.edited({}, theory=model.theory.switched(blockers=["xcomp"]))
    assert "flagged infinitive" not in describe_preferences(blocked).partition("default")[0]
    reading = describe_preferences(model.edited({"number:Sing": -30}))
    assert (
        "singular nouns, goes for: default." in reading
        and "plural nouns, goes for: unmarked subject" in reading
    )


def test_adding_one_number_to_every_move_changes_no_reading():
    model = load_model()
    moves = {
        n: w + 7 for n, w in model.weights.items() if n.partition(":")[0] in ("up", "down", "self", "default")
    }
    assert describe_preferences(model.edited(moves)) == describe_preferences(model)


def test_the_accuracy_table_agrees_with_evaluate():
    treebank, model = real("hi_hdtb_small-dev"), load_model("hindi-hdtb")
    searched, scores = search_treebank(treebank, model), evaluate(treebank, model)
    table, wrong = accuracy_by(searched, searched.outcome(model))
    assert (
        table.set_index("Value")["Accuracy"]["Feminine"] == scores.features["Gender"].values["Fem"].accuracy
    )
    assert (
        table[table["By"] == "Goal"]["Errors"].sum()
        == wrong[0].sum()
        == round(scores.probes * (1 - scores.overall))
    )


def test_saving_never_overwrites_silently(home):
    store = ModelStore(FolderWorkspace())
    assert store.save(load_model("nepali"), "a/b: c") == "a-b- c"
    for taken in ("a/b: c", "A-B- C", "hindi"):
        with pytest.raises(InputError):
            store.save(load_model(), taken)
    assert store.load("a-b- c").weights == load_model("nepali").weights
    store.save(load_model(), "a-b- c", overwrite=True)
    assert store.load("a-b- c").weights == load_model().weights
    assert [path.name for path in (home / "models").iterdir()] == ["a-b- c.json"]


def test_the_command_and_python_train_the_same_model(cli, tmp_path):
    path = CASES / "textbook" / "hindi.conllu"
    assert cli("train", path, "--language", "hi", "--seed", 3, "--out", tmp_path / "trained.json").code == 0
    assert (tmp_path / "trained.json").read_text("utf-8") == agreeviz.train(
        path, language="hi", seed=3
    ).to_json()
