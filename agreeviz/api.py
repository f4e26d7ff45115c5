"""The Python API: the work of the commands, with results that draw themselves in a notebook."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from agreeviz.draw.figures import Look, figure
from agreeviz.draw.tables import frame_html
from agreeviz.draw.verdict import ALL_PROBES
from agreeviz.errors import InputError
from agreeviz.files import write_text
from agreeviz.rr import tables
from agreeviz.rr.census import take_census
from agreeviz.rr.grammar import Grammar
from agreeviz.rr.rules import Design
from agreeviz.search.analysis import scoring
from agreeviz.search.analysis.treebank_search import search_treebank
from agreeviz.search.analysis.whatif import WhatIf
from agreeviz.search.encode.named_edits import with_edits
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.learn import training
from agreeviz.search.learn.plan import Settings, plan_training
from agreeviz.search.model import files as models
from agreeviz.search.model.choosing import lacking_model, one_suited_model, pair_with_models
from agreeviz.search.model.model import DEFAULT_MODEL, Model
from agreeviz.search.verdicts.unseen import LabelCounts
from agreeviz.search.verdicts.verdict import judge
from agreeviz.search.weights import parse_weights
from agreeviz.search.wording.verdicts import Report, report_on, why
from agreeviz.trees import gallery
from agreeviz.trees.language import suited_profile
from agreeviz.trees.profile import bundled_profile
from agreeviz.trees.reader import parse_treebank, read_treebank
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

Trees = str | Path | Sentence | Iterable[Sentence | Treebank | str | Path]
AnyModel = str | Path | Model
NamedWeights = Mapping[str, float] | None
_ROWS_SHOWN = 20


def example(name: str | int) -> Sentence:
    """A sentence of the gallery, by its ID."""
    return gallery.example(str(name))


def load_model(source: str | Path = DEFAULT_MODEL) -> Model:
    """A copy, so that changing it changes no later call."""
    return models.load_model(source).model_copy(deep=True)


def read(source: Trees) -> Treebank:
    """From a path, CoNLL-U or bracketed text, or sentences. Whatever is left out or odd raises a warning."""
    if isinstance(source, Treebank):
        return source
    if not isinstance(source, str | Path):
        parts = _parts(source)
        name = ", ".join(dict.fromkeys(part.name for part in parts))
        return Treebank(name, tuple(sentence for part in parts for sentence in part))
    is_text = isinstance(source, str) and ("\n" in source or source.lstrip()[:1] in ("(", "["))
    treebank = parse_treebank(str(source)) if is_text else read_treebank(Path(source))
    for problem in treebank.problems:
        warnings.warn(f"Left out of {treebank.name}: {problem}", stacklevel=2)
    _warn(*(f"{treebank.name}: {remark}" for remark in treebank.notes()))
    return treebank


def _parts(source: Trees) -> list[Treebank]:
    """Each file of a list, since each may suit another model."""
    if isinstance(source, Treebank | str | Path):
        return [read(source)]
    given = [source] if isinstance(source, Sentence) else source
    if not (
        parts := [
            Treebank("sentences", (part,)) if isinstance(part, Sentence) else read(part) for part in given
        ]
    ):
        raise InputError("There are no sentences.")
    return parts


def _with_model(
    trees: Trees,
    model: AnyModel | None,
    weights: NamedWeights = None,
    steps: int | None = None,
    theory: Mapping[str, object] | None = None,
) -> tuple[Treebank, Model]:
    parts = _parts(trees)
    treebank = parts[0] if len(parts) == 1 else read(parts)
    if model is None:
        model = one_suited_model((part.name, part[0]) for part in parts)
        _warn(*dict.fromkeys(lacking_model(part.name) for part in parts))
    return treebank, _model(model, treebank, weights, steps, theory)


def _warn(*remarks: str) -> None:
    for remark in filter(None, remarks):
        warnings.warn(remark, stacklevel=4)


def _model(
    model: AnyModel,
    treebank: Treebank,
    weights: NamedWeights = None,
    steps: int | None = None,
    theory: Mapping[str, object] | None = None,
) -> Model:
    loaded = model if isinstance(model, Model) else models.load_model(model)
    loaded = loaded.model_copy(
        update={"weights": parse_weights(loaded.weights)}
    )  # a script may have added some
    edited = with_edits(loaded, treebank.sentences, weights or {}, steps, theory or {})
    _warn(*(f"{loaded.name}: {remark}" for remark in loaded.notes()), LabelCounts(treebank).note(edited))
    if edited.weights and treebank[0].bracketed and not edited.knows_phrases:
        _warn(f"These are constituency trees, which {edited.name} was not made for.")
    return edited


class Search:
    """One sentence's search."""

    def __init__(self, sentence: Sentence, model: Model) -> None:
        self.sentence, self._trace = sentence, trace_search(sentence, model)
        self.probes: list[ProbeResult] = self._trace.probes
        self.model: str = model.name
        self.verdict: str = why(judge(self._trace))

    def save(
        self,
        path: str | Path,
        probe: int | str | None = None,
        step: int | None = None,
        *,
        for_print: bool = False,
        overwrite: bool = False,
    ) -> None:
        """As .svg, .tex, .html or .dot. `step=-1` draws every step."""
        shown = ALL_PROBES if probe == "all" else self._trace.probe_called(str(probe)).id if probe else None
        write_text(
            Path(path),
            figure(self._trace, Path(path).suffix, Look(shown, step, for_print)),
            overwrite=overwrite,
        )

    def _repr_svg_(self) -> str:
        return figure(self._trace, ".svg", Look())

    def __repr__(self) -> str:
        return f"<Search of {self.sentence.text!r} by {self.model}: {self.verdict}>"


class Searches:
    """A Search for each sentence. A notebook shows the picture if there is one, and otherwise a table."""

    def __init__(self, treebank: Treebank, model: Model) -> None:
        self._treebank, self._model, self.model = treebank, model, model.name

    def __len__(self) -> int:
        return len(self._treebank)

    def __getitem__(self, key: int | str) -> Search:
        """By position, or by sent_id."""
        return Search(
            self._treebank[key],
            self._model,
        )

    def __iter__(self) -> Iterator[Search]:
        return (self[position] for position in range(len(self)))

    def to_pandas(self) -> pd.DataFrame:
        """A row for each probe."""
        searched = search_treebank(self._treebank, self._model)
        return searched.table(searched.outcome(self._model)).assign(model=self.model)

    def _repr_svg_(self) -> str | None:
        return self[0]._repr_svg_() if len(self) == 1 else None

    def _repr_html_(self) -> str | None:
        return None if len(self) == 1 else frame_html(self.to_pandas().head(_ROWS_SHOWN))


def find_goals(
    trees: Trees,
    model: AnyModel | None = None,
    weights: NamedWeights = None,
    steps: int | None = None,
    **theory: object,
) -> Searches:
    """`theory` takes the switches, as in `dialect="bhatt"` or `blockers=["xcomp"]`."""
    return Searches(*_with_model(trees, model, weights, steps, theory))


class Verdicts(list[Report]):
    """One for each sentence and model, in the sentences' order."""

    def to_pandas(self) -> pd.DataFrame:
        return pd.DataFrame([report.to_dict() for report in self])

    def _repr_html_(self) -> str:
        return frame_html(self.to_pandas().drop(columns=["analysis", "probes"]).head(_ROWS_SHOWN))


def check(
    trees: Trees,
    model: AnyModel | list[AnyModel] | None = None,
    weights: NamedWeights = None,
    steps: int | None = None,
    **theory: object,
) -> Verdicts:
    """Whether each model derives each sentence, rules it out, or cannot tell."""
    parts = _parts(trees)
    given = list(model) if isinstance(model, list | tuple) else [] if model is None else [model]
    sources = {str(place): each for place, each in enumerate(given)}
    pairs = pair_with_models(parts, list(sources))
    _warn(*dict.fromkeys(lacking_model(part.name) for part in parts if not given))
    edited = {}
    for name in dict.fromkeys(name for _, name in pairs):
        own = Treebank("sentences", tuple(sentence for sentence, other in pairs if other == name))
        edited[name] = _model(sources.get(name, name), own, weights, steps, theory)
    return Verdicts(report_on(sentence, edited[name]) for sentence, name in pairs)


def evaluate(
    trees: Trees,
    model: AnyModel | None = None,
    weights: NamedWeights = None,
    steps: int | None = None,
    **theory: object,
) -> scoring.Scores:
    return scoring.evaluate(*_with_model(trees, model, weights, steps, theory))


class Change:
    """What an edit does to a treebank."""

    def __init__(self, change: WhatIf, model: str) -> None:
        self._change, self.counts, self.model = change, change.counts, model

    def to_pandas(self) -> pd.DataFrame:
        """A row for each probe, before and after."""
        return self._change.table.assign(model=self.model)

    def _repr_html_(self) -> str:
        return frame_html(pd.DataFrame([{"model": self.model} | asdict(self.counts)])) + frame_html(
            self._change.flows()
        )


def what_if(
    trees: Trees,
    model: AnyModel | None = None,
    weights: NamedWeights = None,
    steps: int | None = None,
    **theory: object,
) -> Change:
    treebank, before = _with_model(trees, model)
    return Change(
        WhatIf(treebank, before, with_edits(before, treebank, weights or {}, steps, theory)), before.name
    )


def train(
    trees: Trees,
    dev: Trees | None = None,
    language: str | None = None,
    seed: int = 0,
    extended: bool = False,
    features: Sequence[str] = (),
    paper: bool = False,
) -> Model:
    """Without `dev`, the last 15% of the sentences choose the best checkpoint."""
    if language:
        bundled_profile(language.strip().lower())  # there is no terminal here to say that it was ignored
    held_out = read(dev) if dev else None
    plan = plan_training(
        read(trees),
        held_out,
        Settings(seed),
        language=language,
        features=features,
        extended=extended,
        paper=paper,
    )
    return training.train(plan)


def rr_tables(trees: Trees, language: str | None = None) -> pd.DataFrame:
    """Every RR parameter, with its count, probability and interval."""
    treebank = read(trees)
    profile = bundled_profile(language) if language else suited_profile(treebank.name, treebank.sentences)
    return tables.parameters(Grammar(take_census(treebank.sentences, profile), Design())).rows
