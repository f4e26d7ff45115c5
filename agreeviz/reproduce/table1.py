"""Zhou and Wilson's Table 1: the search against four transformers, on four tasks."""

import random
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from agreeviz.formats.writer import to_conllu
from agreeviz.hindi import grammar
from agreeviz.hindi.grammar import SYNTHETIC_SETTINGS
from agreeviz.reproduce.corpora import SPLITS, find_file, read_named
from agreeviz.reproduce.transformer import VARIANTS, Examples, Fitted, Schedule, Transformer, Tuning, fit
from agreeviz.results.ledger import Ledger, Results
from agreeviz.search.analysis import scoring
from agreeviz.search.encode.graph import Graph, encode
from agreeviz.search.engine import batched
from agreeviz.search.engine.walk import reach
from agreeviz.search.learn.plan import Settings, TrainingPlan
from agreeviz.search.learn.training import train
from agreeviz.search.model.model import FORMAT, Model
from agreeviz.trees.sentence import Sentence

_UNTRAINED = Model(format=FORMAT, language="hi", default={"Gender": "Masc", "Number": "Sing"}, weights={})
_RELATIVE_STEPS = 5
_HDTB_FILES = ("hi_hdtb-ud-{}", "hi_hdtb_small-{}")  # the official release, if the user has it


@dataclass(frozen=True)
class Plan:
    seeds: int = 10
    sizes: tuple[int, int, int] = (1000, 200, 500)  # of the synthetic splits, as in the paper
    schedule: Schedule = Schedule()  # noqa: RUF009 (it is frozen)
    # Each transformer takes, for each task, the one with the lowest validation loss on the first seed.
    tunings: tuple[Tuning, ...] = (
        Tuning(3e-3, 0.2, 64, 0.5),
        Tuning(1e-3, 0.1, 64, 0.01),
        Tuning(3e-3, 0.3, 32, 0.3),
    )
    synthetic: Settings = SYNTHETIC_SETTINGS
    real: Settings = Settings(l2=1e-5)  # noqa: RUF009


FULL = Plan()
QUICK = Plan(
    1,
    (300, 100, 200),
    Schedule(300, 300),
    FULL.tunings[:1],
    replace(SYNTHETIC_SETTINGS, epochs=200),
    Settings(epochs=60),
)


@dataclass(frozen=True)
class Data:
    """What a model trains and validates on, and the tasks that it is then tested on."""

    train: Sequence[Sentence]
    dev: Sequence[Sentence]
    tests: dict[str, Sequence[Sentence]]

    @cached_property
    def graphs(self) -> dict[str, Graph]:
        parts = {"train": self.train, "dev": self.dev, **self.tests}
        return {name: encode(sentences, _UNTRAINED.encoding) for name, sentences in parts.items()}

    @cached_property
    def examples(self) -> dict[str, Examples]:
        return {name: Examples(graph, self.graphs["train"]) for name, graph in self.graphs.items()}


def synthetic_data(seed: int, sizes: tuple[int, int, int]) -> dict[str, Data]:
    """Each seed draws its own sentences."""
    rng = random.Random(f"table 1 {seed}")
    full, dev, test = (grammar.sample_paper(size, rng) for size in sizes)
    minimal = [grammar.fill(frame, rng) for frame in grammar.PAPER_FRAMES]
    relative = [grammar.with_relatives(clause, rng) for clause in test]
    trees = grammar.sentences
    return {
        "Synth": Data(trees(full), trees(dev), {"Synth": trees(test), "ReCl": trees(relative)}),
        "Minimal": Data(trees(minimal), trees(dev), {"Minimal": trees(test)}),
    }


def hdtb_files(folders: Sequence[Path]) -> str | None:
    complete = (files for files in _HDTB_FILES if all(find_file(folders, files.format(s)) for s in SPLITS))
    return next(complete, None)


def reproduce(
    path: Path, folders: Sequence[Path], plan: Plan, restart: bool, progress: Callable[[float], None]
) -> Results:
    """Without HDTB in `folders`, only the synthetic tasks run."""
    files = hdtb_files(folders)
    ledger = Ledger(path, asdict(plan) | {"hdtb": files and files.format("*")}, restart)

    @cache
    def hdtb() -> Data:
        train_part, dev, test = (read_named(folders, str(files).format(split)) for split in SPLITS)
        return Data(train_part, dev, {"HDTB": test})

    sources = ["Synth", "Minimal", *(["HDTB"] if files else [])]
    jobs = [(source, name) for source in sources for name in ("Search", *VARIANTS)]
    for seed in range(plan.seeds):
        synthetic = synthetic_data(seed, plan.sizes)
        for index, (source, name) in enumerate(jobs):
            progress((seed + index / len(jobs)) / plan.seeds)
            data = hdtb() if source == "HDTB" else synthetic[source]
            if name == "Search":
                work = partial(
                    _run_search, data, replace(plan.real if source == "HDTB" else plan.synthetic, seed=seed)
                )
            else:
                first = ledger.results["runs"].get(f"{source} {name} 0")
                tunings = [Tuning(*first["tuning"])] if first else plan.tunings
                work = partial(_run_transformer, data, name, tunings, plan.schedule, seed)
            ledger.run(f"{source} {name} {seed}", work)
        if seed == 0:
            tuning = Tuning(*ledger.results["runs"]["Synth Cloze* 0"]["tuning"])
            ledger.run("example", partial(_example, synthetic["Synth"], plan, tuning))
    return ledger.results


def _search(data: Data, task: str, settings: Settings) -> tuple[Model, Tensor]:
    untrained = _UNTRAINED.edited({}, _RELATIVE_STEPS) if task == "ReCl" else _UNTRAINED
    model = train(TrainingPlan(untrained, data.train, data.dev, settings, by_loss=True))  # as in the paper
    walk = reach(data.graphs[task], model.steps)
    return model, batched.search(walk, walk.graph.vector(model.weights))


def _run_search(data: Data, settings: Settings) -> dict[str, Any]:
    return {"scores": _scores(data, {task: _search(data, task, settings)[1] for task in data.tests})}


def _fit(data: Data, name: str, tuning: Tuning, schedule: Schedule, seed: int) -> Fitted:
    return fit(data.examples["train"], data.examples["dev"], VARIANTS[name], tuning, schedule, seed)


def _run_transformer(
    data: Data, name: str, tunings: Sequence[Tuning], schedule: Schedule, seed: int
) -> dict[str, Any]:
    tried = {tuning: _fit(data, name, tuning, schedule, seed) for tuning in tunings}
    tuning, best = min(tried.items(), key=lambda item: item[1].dev_loss)
    valuations = {task: best.model.valuation(data.examples[task]) for task in data.tests}
    return {"tuning": tuning, "best_step": best.steps, "scores": _scores(data, valuations)}


def in_main_clause(graph: Graph) -> Tensor:
    """[probes]: not inside a relative clause."""

    def main(sentence: Sentence, node: int) -> bool:
        return not node or (sentence[node].deprel != "acl:relcl" and main(sentence, sentence[node].head))

    probes = zip(graph.probe_sentence.tolist(), (graph.probe_node - graph.probe_origin).tolist(), strict=True)
    return torch.tensor([main(graph.sentences[number], word) for number, word in probes])


def _scores(data: Data, valuations: dict[str, Tensor]) -> dict[str, dict[str, list[float | None]]]:
    rows = {}
    for task, valued in valuations.items():
        graph = data.graphs[task]
        subsets = (
            {task: in_main_clause(graph), f"{task}, all probes": None} if task == "ReCl" else {task: None}
        )
        for row, among in subsets.items():
            rows[row] = {
                way: _columns(scoring.score(graph, valued, among, without_null=way == "paper"))
                for way in ("ours", "paper")
            }
    return rows


def _columns(scores: scoring.Scores) -> list[float | None]:
    """In the order of table1_report.COLUMNS."""
    cells = []
    for feature, values in (("Gender", ("Masc", "Fem")), ("Number", ("Sing", "Plur"))):
        total = scores.features[feature]
        cells += [total.values[value].accuracy if value in total.values else None for value in values]
        cells.append(total.accuracy)
    return [cell if cell is None else round(cell, 4) for cell in [*cells, scores.overall]]


def _example(data: Data, plan: Plan, tuning: Tuning) -> dict[str, Any] | None:
    """The shortest sentence whose main verb the first seed's Cloze* gets wrong and its Search gets right."""
    graph = data.graphs["ReCl"]
    search, valued = _search(data, "ReCl", plan.synthetic)
    cloze: Transformer = _fit(data, "Cloze*", tuning, plan.schedule, 0).model
    predicted = batched.predictions(graph, cloze.valuation(data.examples["ReCl"]))
    wins = scoring.right(graph, batched.predictions(graph, valued)) & ~scoring.right(graph, predicted)
    lengths = graph.first_node.diff()[graph.probe_sentence].tolist()
    found = (wins & in_main_clause(graph)).nonzero()[:, 0].tolist()
    if not found:
        return None
    by_default = scoring.right(graph, scoring.default_predictions(graph)).tolist()  # these show less
    probe = min(found, key=lambda probe: (by_default[probe], lengths[probe]))
    sentence = graph.sentences[int(graph.probe_sentence[probe])]
    word = int(graph.probe_node[probe] - graph.probe_origin[probe])
    attention = cloze.attention(Examples(encode([sentence], graph.encoding), data.graphs["train"]), word)
    return {
        "sentence": to_conllu([sentence]),
        "probe": word,
        "transformer": "Cloze*",
        "predicted": dict(graph.values[value] for value in predicted[probe].tolist()),
        "attention": [round(share, 3) for share in attention],
        "search": search.model_dump(mode="json", exclude_none=True, exclude={"training"}),
    }
