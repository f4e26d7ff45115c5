import json
import random
from dataclasses import asdict, replace

import pytest
import torch

from agreeviz.errors import InputError
from agreeviz.hindi.grammar import synthetic_set
from agreeviz.reproduce import table1
from agreeviz.reproduce.transformer import VARIANTS, Examples, Schedule, Transformer, Tuning, fit
from agreeviz.results import table1 as table1_report
from agreeviz.results.ledger import shipped_results
from agreeviz.search.analysis.scoring import score
from agreeviz.search.encode.graph import encode
from agreeviz.search.learn.plan import Settings
from agreeviz.search.model.files import load_model
from tests.samples import CASES, tree
from tests.test_engine import scrambled

ENCODING = load_model().encoding
TUNING = Tuning(1e-2, 0, 32, 0)
TINY = table1.Plan(1, (40, 20, 20), Schedule(3, 3), (TUNING,), Settings(epochs=3), Settings(epochs=3))
SENTENCES = synthetic_set(1, 0)
GRAPH = encode(SENTENCES, ENCODING)


def valuation(model, sentences):
    return model.valuation(Examples(encode(sentences, ENCODING), GRAPH))


@pytest.mark.parametrize("name", VARIANTS)
def test_a_transformer_sees_none_of_the_probes_features(name):
    model = Transformer(GRAPH, VARIANTS[name], TUNING)
    changed = [scrambled(sentence, random.Random(0)) for sentence in SENTENCES]
    torch.testing.assert_close(valuation(model, SENTENCES), valuation(model, changed))


@pytest.mark.parametrize("name", VARIANTS)
def test_only_cloze_sees_later_words_and_only_a_star_sees_parents(name):
    model = Transformer(GRAPH, VARIANTS[name], TUNING)

    def predicted(gender, head):
        rows = [
            f"a NOUN Gender=Fem|Number=Plur {head} obj",
            "v VERB _ 0 root",
            f"b NOUN Gender={gender} 2 nsubj",
        ]
        return valuation(model, [tree(*rows)])

    assert torch.allclose(predicted("Masc", 2), predicted("Fem", 2)) == name.startswith("LM")
    assert torch.allclose(predicted("Masc", 2), predicted("Masc", 3)) != name.endswith("*")


def test_a_transformer_learns():
    examples = Examples(GRAPH, GRAPH)
    scores = score(
        GRAPH,
        fit(examples, examples, VARIANTS["Cloze"], TUNING, Schedule(150, 150), 0).model.valuation(examples),
    )
    assert scores.overall > scores.default_baseline + 0.3


def test_a_tiny_run_resumes_where_it_stopped_and_prefers_the_official_treebank(tmp_path):
    for name in ("hi_hdtb-ud", "hi_hdtb_small"):
        for split in ("train", "dev", "test"):
            (tmp_path / f"{name}-{split}.conllu").write_bytes(
                (CASES / "search" / "trees.conllu").read_bytes()
            )

    def interrupt(share):
        if share > 0.5:
            raise KeyboardInterrupt

    path = tmp_path / "table1.json"
    with pytest.raises(KeyboardInterrupt):
        table1.reproduce(path, [tmp_path], TINY, False, interrupt)
    assert len(json.loads(path.read_text())["runs"]) == 8
    resumed = table1.reproduce(path, [tmp_path], TINY, False, lambda share: None)
    assert resumed == table1.reproduce(tmp_path / "whole.json", [tmp_path], TINY, False, lambda share: None)
    assert resumed["settings"]["hdtb"] == "hi_hdtb-ud-*"
    with pytest.raises(InputError, match="other settings"):
        table1.reproduce(path, [tmp_path], replace(TINY, seeds=2), False, lambda share: None)


def test_the_command_prints_both_ways_of_scoring(cli, monkeypatch):
    monkeypatch.setattr(table1, "QUICK", TINY)
    monkeypatch.delenv("AGREEVIZ_TREEBANKS", raising=False)
    outcome = cli("reproduce", "table1", "--quick")
    assert outcome.code == 0 and outcome.out.count("ReCl, all probes") == 10
    assert "HDTB task is left out" in outcome.err


def test_the_shipped_run_is_complete_and_has_the_current_settings(tmp_path):
    results = shipped_results("table1")
    assert results["settings"] == json.loads(json.dumps(asdict(table1.FULL) | {"hdtb": "hi_hdtb_small-*"}))
    summary = table1_report.summary(results)
    assert len(summary) == 5 * 5 * 2 * 7 and set(summary["seeds"]) == {10}
