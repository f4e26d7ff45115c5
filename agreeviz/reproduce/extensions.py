"""What each extension of the paper's model is worth on real treebanks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import torch
from torch import Tensor

from agreeviz.reproduce.corpora import SPLITS, read_named
from agreeviz.results.ledger import Ledger, Results
from agreeviz.search.analysis import scoring
from agreeviz.search.analysis.treebank_search import search_treebank
from agreeviz.search.encode.graph import Graph
from agreeviz.search.learn.plan import Settings, plan_training
from agreeviz.search.learn.training import train
from agreeviz.search.model.files import bundled_model
from agreeviz.search.model.model import Model
from agreeviz.trees.labels import Layer
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

FILES = (*(f"hi_hdtb_small-{split}" for split in SPLITS), "hi_pud-first500", "eu_bdt-ud-test")


class Variant(NamedTuple):
    left_out: str  # a pattern for the weights held at zero
    steps: int = 3
    paper: bool = False


_JOINT, _MOVES, _NODES = r"\+", r"(up|down):.*\+", r"(self|default)\+"
# Each has all that the one before it has.
VARIANTS = {
    "The paper's model": Variant(_JOINT, paper=True),
    "+ nominal goals and conjuncts (hindi-hdtb)": Variant(_JOINT),
    "+ relation × Case": Variant(rf"{_NODES}|{_MOVES}upos"),
    "+ relation × category": Variant(_NODES),
    "+ stay and default by Case and category": Variant(rf"{_NODES}(?!upos|case)"),
    "+ by the word's relation, dependents and verb form": Variant("^$"),
    "+ a fourth step (hindi-extended)": Variant("^$", steps=4),
}


def reproduce(
    path: Path, folders: Sequence[Path], seeds: int, restart: bool, progress: Callable[[float], None]
) -> Results:
    ledger = Ledger(path, {"seeds": seeds, "variants": VARIANTS}, restart)
    training, dev, test, pud, basque = (Treebank(name, tuple(read_named(folders, name))) for name in FILES)
    # One set of probes for every variant: those that hindi-hdtb leads to a conjoined goal.
    bundled = bundled_model("hindi-hdtb")
    searched = search_treebank(test, bundled)
    conjoined = torch.from_numpy(searched.conjoined[searched.outcome(bundled).goal.numpy()]) & searched.marked

    # HDTB copies a postposition's features to its infinitive, which a search can find again.
    graph = searched.graph
    infinitive = torch.tensor([kind.is_infinitive for kind in graph.kinds])[graph.node_kind[graph.probe_node]]
    subsets = {"Test, conjoined goals": conjoined, "Test, no infinitives": searched.marked & ~infinitive}

    def run(variant: Variant, seed: int) -> dict[str, Any]:
        plan = plan_training(
            training,
            dev,
            Settings(seed),
            language="hi",
            steps=variant.steps,
            extended=variant.left_out != _JOINT,
            paper=variant.paper,
        )
        model = train(replace(plan, held_at_zero=re.compile(variant.left_out).search))
        scores = {
            name: scoring.evaluate(part, model).overall
            for name, part in (("Dev", dev), ("Test", test), ("PUD", pud))
        }
        on_test = search_treebank(test, model)
        outcome = on_test.outcome(model)
        parts = {
            f"{name} ({int(among.sum()):,})": scoring.share(outcome.right, among)
            for name, among in subsets.items()
        }
        return {
            "Weights": len(model.weights),
            **scores,
            "Test, goal rate": on_test.goal_rate(outcome),
            **parts,
        }

    runs = [(name, seed) for name in VARIANTS for seed in range(seeds)]
    for done, (name, seed) in enumerate(runs):
        progress(done / len(runs))
        ledger.run(f"{name}/{seed}", partial(run, VARIANTS[name], seed))
    ledger.run("Basque", lambda: layer_scores(basque, bundled_model("basque")))
    return ledger.results


def overt_arguments(graph: Graph) -> Tensor:
    """[probes]: the probe's clause has a subject or object with its layer's Case and a Number in FEATS."""

    def overt(sentence: Sentence, probe: int, layer: Layer) -> bool:
        verb = sentence[probe].head if sentence[probe].relation in ("aux", "cop") else probe
        arguments = (
            word.features for word in sentence.children(verb) if word.relation in ("nsubj", "obj", "iobj")
        )
        return any(
            features.get("Case") == (layer or "").capitalize() and "Number" in features
            for features in arguments
        )

    probes = torch.stack([graph.probe_sentence, graph.probe_node - graph.probe_origin, graph.probe_layer], 1)
    return torch.tensor(
        [overt(graph.sentences[s], word, graph.encoding.layers[at]) for s, word, at in probes.tolist()]
    )


def layer_scores(treebank: Treebank, model: Model) -> list[dict[str, Any]]:
    searched = search_treebank(treebank, model)
    graph, valued = searched.graph, searched.outcome(model).valued
    rows = []
    for among, chosen in (("overt, with Number", overt_arguments(graph)), ("all", searched.marked)):
        for number, layer in enumerate(model.layers):
            scores = scoring.score(graph, valued, chosen & (graph.probe_layer == number))
            on_number = scores.features[f"Number[{layer}]"]
            rows.append(
                {"Argument": among, "Layer": layer, "Probes": scores.probes}
                | {"Number": on_number.accuracy, "Number, default": on_number.default_baseline}
                | {"With Person": scores.overall, "With Person, default": scores.default_baseline}
            )
    return rows


def tables(results: Results) -> dict[str, pd.DataFrame]:
    runs = dict(results["runs"])
    basque = pd.DataFrame(runs.pop("Basque"))
    hindi = pd.DataFrame([{"Model": key.rpartition("/")[0]} | run for key, run in runs.items()])
    means = hindi.groupby("Model", sort=False, as_index=False).mean().astype({"Weights": int})
    return {f"Real Hindi, the mean of {results['settings']['seeds']} seeds": means, "Basque, on test": basque}
