import json

import pytest

import agreeviz
from agreeviz.errors import InputError
from agreeviz.search.model.files import bundled_names, load_model, parse_model
from agreeviz.search.model.provenance import Origin
from agreeviz.search.weights import WeightKey

SMALL = {
    "format": 1,
    "name": "mine",
    "steps": 3,
    "default": {"Gender": "Masc"},
    "weights": {"case:Nom": 7.96},
}


def parsed(**changes):
    return parse_model(json.dumps(SMALL | changes).encode(), "mine.json")


@pytest.mark.parametrize("name", bundled_names())
def test_a_model_survives_writing_and_reading(name):
    assert parse_model(load_model(name).to_json().encode(), name) == load_model(name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_model_saved_by_notepad(encoding):
    assert parse_model(json.dumps(SMALL, indent=1).replace("\n", "\r\n").encode(encoding), "m") == parsed()


def test_names_in_another_letter_case_mean_the_same():
    assert parsed(weights={"Case:NOM": 7.96}, default={"gender": "masc"}) == parsed()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 99}, "not 99"),
        ({"weights": {"case:Nom": "high"}}, "case:Nom"),
        ({"weights": {"case:Nom": 1e9}}, "1000"),
        ({"weights": {"case:Nom": float("nan")}}, "finite"),
        ({"weights": {"Nom": 1}}, "not a weight name"),
        ({"weights": {"case:Nom": 1, "case:nom": 2}}, "twice"),
        ({"weights": {"case:Nomm": 1}}, "Did you mean Nom"),
        ({"weights": {"down:object": 1}}, "Did you mean obj"),
        ({"weights": {"down:obj+case:Nom": 1}}, "extended"),
        ({"weights": {"abs/case:Nom": 1}}, "layers"),
        ({"theory": {"blockers": ["xcmop"]}}, "Did you mean xcomp"),
        ({"default": {"Gendr": "Masc"}}, "Did you mean Gender"),
        ({"probes": "VERB"}, "a list in square brackets"),
        ({"step": 3}, "Did you mean steps"),
        ({"steps": 500}, "50"),
        ({"default": {}}, "at least one"),
        ({"language": "klingon"}, "no language profile"),
    ],
)
def test_a_bad_model_is_refused_with_the_cause(changes, message):
    with pytest.raises(InputError, match=message):
        parsed(**changes)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("dwon:nsubj", "down:nsubj"),
        ("dn:obj", "down:obj"),
        ("down:nsbuj", "down:nsubj"),
        ("csae:Nom", "case:Nom"),
        ("case:Ergg", "case:Erg"),
        ("upso:NOUN", "upos:NOUN"),
        ("upos:NOUNS", "upos:NOUN"),
        ("resolve:subj", "resolve:nsubj"),
        ("case:Nom+down:obj", "down:obj+case:Nom"),
        ("down:nsubj:pass+case:Nom", "down:nsubj+case:Nom"),
    ],
)
def test_a_stored_model_opens_and_a_weight_that_can_never_apply_is_named(written, meant):
    (note,) = parsed(description="Mine.", extended=True, weights={written: 1, "down:obj": 1}).notes()
    assert WeightKey.parse(written) in note and note.endswith(f"Did you mean {meant}?")


def test_names_that_a_treebank_may_have_are_not_called_slips():
    own = ["hebbinyan:PAAL", "down:obl:lmod", "number[psor]:Sing", "upos:DEGP", "upos:vP", "prontype:Prs"]
    assert parsed(description="Mine.", weights=dict.fromkeys(own, 1)).notes() == []
    assert [note for name in bundled_names() for note in load_model(name).notes()] == []


def test_commands_and_python_pass_the_slip_on(cli, tmp_path):
    (path := tmp_path / "m.json").write_text(json.dumps(SMALL | {"weights": {"dwon:nsubj": 1}}))
    assert "Did you mean down:nsubj" in cli("search", "gallery", "--model", path).err
    with pytest.warns(UserWarning, match="Did you mean down:nsubj"):
        agreeviz.evaluate(agreeviz.example("1"), path)


def test_a_script_may_add_a_weight_under_a_plain_name():
    model = agreeviz.load_model("table2")
    model.weights["SELF"] = 40
    assert agreeviz.find_goals(agreeviz.example("2"), model)[0].probes[0].goal == 4


def test_provenance_is_read_from_the_record_and_not_from_the_description():
    trained = load_model("hindi")
    assert parsed(description="Trained on nothing at all.").provenance.origin is Origin.SET
    assert trained.provenance == (Origin.TRAINED, ("the synthetic grammar",))
    assert trained.with_changes(trained.edited({"self": 0}), "hindi", 1).provenance.origin is Origin.EDITED
