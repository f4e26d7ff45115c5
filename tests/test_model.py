import json

import pytest

from agreeviz.errors import InputError
from agreeviz.search.model.model import bundled_names, load_model, parse_model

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
