"""What a lesson's web page holds. tests/browser/test_offline.py has how it behaves."""

import base64
import json
import re
import zlib

import pytest

from agreeviz.formats.gallery import example, gallery
from agreeviz.lessons.offline import problem_page
from agreeviz.lessons.sliding import weight_slider
from agreeviz.lessons.sweep import drawn, settings, sweep
from agreeviz.search.model.files import load_model
from agreeviz.search.weights import WeightKey
from agreeviz.trees.treebank import Treebank

FIVE_SLIDERS = """format = 3
title = "Mine"
[[step]]
title = "One"
sentence = 2
sliders = ["case:Erg", "case:Nom", "case:Acc", "default", "down:obj"]
question = "Who?"
expect = "Rahul"
"""


def unpacked(html):
    """All of its text, in one string."""
    packed = re.search(r'PACKED = "(.*?)"', html)[1]
    return json.dumps(json.loads(zlib.decompress(base64.b64decode(packed))), ensure_ascii=False)


def as_read(picture):
    """Its words and figures, but for the model's name, which the page puts in."""
    parts = [
        picture["svg"],
        picture["verdict"],
        *(frame["overlay"] + frame["caption"] for frame in picture["frames"]),
    ]
    return re.sub('<small class="av-whose".*?</small>|<[^>]*>', "|", "".join(parts))


@pytest.mark.parametrize(
    ("sent_id", "keys"),
    [
        ("2", "case:Erg case:Nom"),
        ("icelandic-6", "between:Dat case:Nom"),
        ("french-3", "participle/right:obj participle/default"),
        ("italian-4", "unspoken/stop:participant unspoken/narrow:participant"),
        ("slovenian-6", "resolve:nsubj"),
    ],
)
def test_settings_share_a_picture_only_if_they_read_the_same(sent_id, keys):
    sentence = example(sent_id)
    model = load_model(sentence.meta("model") or "hindi")
    sliders = [weight_slider(model, WeightKey.parse(key), len(keys.split())) for key in keys.split()]
    models = {name: model.edited(weights) for name, weights in settings(sliders)}
    swept = sweep(sentence, models)
    assert 1 < len(swept["pictures"]) < len(models) / 2
    for name, moved in models.items():
        shared = swept["pictures"][swept["bySetting"][name]]
        assert as_read(shared) == as_read(drawn(sentence, moved, None, verdict=True)), name


def test_the_command_and_the_page_both_warn(cli, tmp_path):
    (path := tmp_path / "mine.toml").write_text(FIVE_SLIDERS, "utf-8")
    outcome = cli("lesson", path, "--out", page := tmp_path / "mine.html")
    content = unpacked(page.read_text("utf-8"))
    for warning in (
        "expects “Rahul”, but the engine gives “kitaab”",
        "no room for the slider “down to object”",
    ):
        assert outcome.err.count(warning) == 1 and warning in content
    assert "data-probe" not in content


def test_a_large_set_says_which_sliders_it_lacks():
    examples, keys = (
        Treebank("Hindi", gallery().sentences[:13]),
        list(map(WeightKey.parse, ["case:Dat", "case:Acc"])),
    )
    content = unpacked(problem_page("Hindi", examples, {"hindi": load_model("hindi")}, "hindi", keys))
    assert "no room for the slider “Accusative”." in content
    assert "The examples are model-labelled: no speaker has checked them." in content


def test_a_step_that_speaks_of_rr_trees_has_them(cli, tmp_path):
    cli("lesson", "hebrew-rr", "--out", page := tmp_path / "rr.html")
    assert re.search('class=."derivation.*>OBJ<.*NP.Def.Acc', unpacked(page.read_text("utf-8")))
