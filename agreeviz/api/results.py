"""Results that draw themselves in a notebook and convert to pandas."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import Any

import pandas as pd

from agreeviz.draw.search.captions import judged_text
from agreeviz.draw.search.figures import Look, figure
from agreeviz.draw.search.verdict import ALL_PROBES
from agreeviz.draw.tables import frame_html
from agreeviz.files import write_text
from agreeviz.grammars.asking import OpenQuestions
from agreeviz.search.analysis.treebank_search import search_treebank
from agreeviz.search.analysis.whatif import WhatIf
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.batch import judge_traces, traced_batches, with_own_models
from agreeviz.search.verdicts.report import Report, why
from agreeviz.search.verdicts.verdict import Verdict
from agreeviz.search.wording.naming import ResultName, name_result
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

_ROWS_SHOWN = 20


class _Named:
    def __init__(self, name: ResultName) -> None:
        self._name, self.model, self.edited = name, name.model, list(name.changes)


class Search(_Named):
    """One sentence's search."""

    def __init__(self, trace: Trace, verdict: Callable[[], Verdict]) -> None:
        super().__init__(name_result(trace.model, trace.sentence))
        self.sentence, self._trace, self._verdict = trace.sentence, trace, verdict
        self.probes: list[ProbeResult] = trace.probes

    @property
    def verdict(self) -> str:
        return f"{why(self._verdict())} {self._name.tree_note}".rstrip()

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
        return f"<Search of {judged_text(self.sentence)!r} by {self._name.full}: {self.verdict}>"


def _searches(sentences: Sequence[Sentence], model: Model) -> Iterator[Search]:
    """A batch is judged when the first of its verdicts is asked for."""
    for traces in traced_batches(sentences, model):
        verdicts = cache(partial(judge_traces, traces))
        for place, trace in enumerate(traces):
            yield Search(trace, partial(_verdict_at, place, verdicts))


def _verdict_at(place: int, verdicts: Callable[[], list[Verdict]]) -> Verdict:
    return verdicts()[place]


class Searches:
    """A Search for each sentence. A notebook shows the picture if there is one, and otherwise a table."""

    def __init__(self, treebank: Treebank, models: Sequence[Model]) -> None:
        """`models` has each sentence's."""
        self._treebank, self._models = treebank, models
        self._used = {model.name: model for model in models}
        self.model = ", ".join(self._used)
        changes = (change for model in self._used.values() for change in name_result(model).changes)
        self.edited = list(dict.fromkeys(changes))

    def __len__(self) -> int:
        return len(self._treebank)

    def __getitem__(self, key: int | str) -> Search:
        """By position, or by sent_id."""
        sentence = self._treebank[key]
        place = self._treebank.sentences.index(sentence) if isinstance(key, str) else key
        return next(_searches([sentence], self._models[place]))

    def __iter__(self) -> Iterator[Search]:
        return with_own_models(_searches, list(zip(self._treebank, self._models, strict=True)))

    def to_pandas(self) -> pd.DataFrame:
        """A row for each probe."""
        table = pd.concat(map(self._rows_of, self._used.values()))
        return table.sort_values("position", kind="stable", ignore_index=True)

    def _rows_of(self, model: Model) -> pd.DataFrame:
        places = [place for place, each in enumerate(self._models) if each is model]
        own = Treebank(self._treebank.name, tuple(self._treebank[place] for place in places))
        searched = search_treebank(own, model)
        table = searched.table(searched.outcome(model))
        return table.assign(
            position=table["position"].map(places.__getitem__), **name_result(model, *own).columns()
        )

    def _repr_svg_(self) -> str | None:
        return self[0]._repr_svg_() if len(self) == 1 else None

    def _repr_html_(self) -> str | None:
        return None if len(self) == 1 else frame_html(self.to_pandas().head(_ROWS_SHOWN))


class Verdicts(list[Report]):
    """One for each sentence and model, in the sentences' order."""

    def to_pandas(self) -> pd.DataFrame:
        return pd.DataFrame([report.to_dict() for report in self])

    def _repr_html_(self) -> str:
        return frame_html(self.to_pandas().drop(columns=["analysis", "probes"]).head(_ROWS_SHOWN))


class Inferred:
    """The grammar that was found, the others that fit as well, and the questions that would tell them apart."""

    def __init__(self, opened: OpenQuestions) -> None:
        self._opened, found = opened, opened.found
        self.model = found.best.model.model_copy(deep=True)
        self.wrong, self.undecided, self.held_out = found.best.wrong, found.best.undecided, found.held_out

    @property
    def others(self) -> list[Model]:
        return [each.model.model_copy(deep=True) for each in self._opened.grammars[1:]]

    @property
    def ask(self) -> pd.DataFrame:
        return pd.DataFrame([each.to_dict() for each in self._opened.questions])

    def to_dict(self) -> dict[str, Any]:
        return self._opened.to_dict()

    def __repr__(self) -> str:
        return f"{self.model.description} {self._opened.found.scores}"


class Change(_Named):
    """What an edit does to a treebank."""

    def __init__(self, change: WhatIf, after: Model) -> None:
        super().__init__(name_result(after, *change.treebank))
        self._change, self.counts = change, change.counts

    def to_pandas(self) -> pd.DataFrame:
        """A row for each probe, before and after."""
        return self._change.table.assign(**self._name.columns())

    def _repr_html_(self) -> str:
        return frame_html(pd.DataFrame([self._name.columns() | asdict(self.counts)])) + frame_html(
            self._change.flows()
        )
