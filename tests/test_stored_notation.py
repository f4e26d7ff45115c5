"""Whatever takes a model reads its input with the labels that the model was found from."""

import json

import pytest

import agreeviz
from tests.samples import CASES

# Without the handout's other examples, nothing says that D is a noun class.
MORE = "(1) *k’ant-a joʕ d-ita-na\nboy(V)-ERG girl(J).ABS D-leave-PRF\n‘The boy left the girl.’"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notation")
    more, model = folder / "more.txt", folder / "chechen.json"
    more.write_text(MORE, encoding="utf-8")
    model.write_text(agreeviz.infer(CASES / "languages/chechen.txt").model.to_json(), encoding="utf-8")
    return more, "--model", model


def test_evaluate(cli, files):
    scores = json.loads(cli("evaluate", *files, "--json").out)
    assert (scores["probes"], scores["overall"]) == (1, 1)


def test_whatif(cli, files):
    assert json.loads(cli("whatif", *files, "--steps", "2", "--json").out)["scored"] == 1


def test_export(cli, files, tmp_path):
    cli("export", *files, "--out", tmp_path / "figure.html")
    assert "rules it out too" in (tmp_path / "figure.html").read_text(encoding="utf-8")


def test_audit(cli, files):
    assert "not understood" not in cli("audit", *files).err
