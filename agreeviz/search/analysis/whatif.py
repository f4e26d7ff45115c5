"""What a change of weights does to every probe of a treebank."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import pandas as pd

from agreeviz.search.analysis import scoring
from agreeviz.search.analysis.treebank_search import DEFAULT_GOAL, Outcome, TreebankSearch, search_treebank
from agreeviz.search.model.model import Model
from agreeviz.syntax.profile import normal_form
from agreeviz.trees.labels import layered
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Selection, Treebank

Side = Literal["before", "after"]
_OF_THE_PROBE = ["position", "sentence", "probe", "form", "layer", "feature", "own", "marked"]


@dataclass(frozen=True)
class Counts:
    probes: int
    scored: int  # the probes that have features to be right about
    goal_changed: int
    fixed: int
    broken: int
    accuracy_before: float | None
    accuracy_after: float | None
    goal_rate_before: float | None
    goal_rate_after: float | None


class WhatIf:
    def __init__(
        self, treebank: Treebank, before: Model, after: Model, among: Selection | None = None
    ) -> None:
        self.treebank = treebank
        self._searches: dict[Side, TreebankSearch] = {
            "before": search_treebank(treebank, before, among=among),
            "after": search_treebank(treebank, after, among=among),
        }
        self._outcomes: dict[Side, Outcome] = {
            "before": self._searches["before"].remembered(before),
            "after": self._searches["after"].outcome(after),
        }

    @cached_property
    def counts(self) -> Counts:
        before, after, marked = (
            self._outcomes["before"],
            self._outcomes["after"],
            self._searches["before"].marked,
        )
        return Counts(
            probes=len(marked),
            scored=int(marked.sum()),
            goal_changed=int((before.goal != after.goal).sum()),
            fixed=int((after.right & ~before.right).sum()),
            broken=int((before.right & ~after.right).sum()),
            accuracy_before=scoring.share(before.right, marked),
            accuracy_after=scoring.share(after.right, marked),
            goal_rate_before=self._searches["before"].goal_rate(before),
            goal_rate_after=self._searches["after"].goal_rate(after),
        )

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each probe, with columns such as `goal_before` and `goal_after`."""
        sides = {side: self._searches[side].table(outcome) for side, outcome in self._outcomes.items()}
        own = [table.drop(columns=_OF_THE_PROBE).add_suffix(f"_{side}") for side, table in sides.items()]
        table = pd.concat([sides["before"][_OF_THE_PROBE], *own], axis=1)
        return table.assign(
            goal_changed=table["goal_before"] != table["goal_after"],
            fixed=table["right_after"] & ~table["right_before"],
            broken=table["right_before"] & ~table["right_after"],
        )

    def flows(self) -> pd.DataFrame:
        """From which kind of goal to which the probes that changed goal went, commonest first."""
        pairs = self.table[self.table["goal_changed"]].groupby(["role_before", "role_after"], as_index=False)
        flows = pairs.agg(probes=("probe", "size"), fixed=("fixed", "sum"), broken=("broken", "sum"))
        flows = flows.rename(columns={"role_before": "before", "role_after": "after"})
        return flows.sort_values("probes", ascending=False, kind="stable", ignore_index=True)

    def changes(self) -> list[dict[str, Any]]:
        table = self.table
        changed = table[table["goal_changed"] | (table["predicted_before"] != table["predicted_after"])]
        parts = ("goal", "role", "predicted", "right")
        return [
            {"sent_id": row["sentence"], "id": row["probe"], "form": row["form"]}
            | {part: row[part] for part in ("layer", "feature") if row[part]}
            | {
                side: {
                    part: row[f"{part}_{side}"] if row["marked"] or part != "right" else None
                    for part in parts
                }
                for side in self._outcomes
            }
            for row in changed.to_dict("records")
        ]

    def annotated(self) -> list[Sentence]:
        """The sentences, with each probe's goal and prediction after the change in its MISC."""
        graph, outcome = self._searches["after"].graph, self._outcomes["after"]
        words = [list(sentence.words) for sentence in self.treebank]
        rows = self.table[["position", "probe", "layer", "feature", "goal_after"]].to_numpy().tolist()
        for (position, probe, layer, split, goal), values in zip(
            rows, outcome.predicted.tolist(), strict=True
        ):
            predicted = map(graph.values.__getitem__, values)
            found = {f"Goal{split}": str(goal)}
            found |= {f"Predicted{name}": value for name, value in predicted if split in ("", name)}
            entries = {layered(name, layer): value for name, value in found.items()}
            words[position][probe - 1] = words[position][probe - 1].with_misc(**entries)
        return [
            replace(sentence, words=tuple(new)) for sentence, new in zip(self.treebank, words, strict=True)
        ]


@dataclass(frozen=True)
class Filters:
    side: Side = "after"
    cases: tuple[str, ...] = ()
    relations: tuple[str, ...] = ()
    moves: tuple[int, ...] = ()
    conjoined: bool = False
    default: bool = False
    error: bool = False
    word: str = ""

    def apply(self, table: pd.DataFrame, treebank: Treebank) -> pd.DataFrame:
        for column, wanted in (("case", self.cases), ("relation", self.relations), ("moves", self.moves)):
            if wanted:
                table = table[table[f"{column}_{self.side}"].isin(wanted)]
        if self.conjoined:
            table = table[table[f"conjoined_{self.side}"]]
        if self.default:
            table = table[table[f"relation_{self.side}"] == DEFAULT_GOAL]
        if self.error:
            table = table[table["marked"] & ~table[f"right_{self.side}"]]
        if terms := set(normal_form(self.word).split()):
            having = [at for at in table["position"].unique() if terms <= _spellings(treebank.sentences[at])]
            table = table[table["position"].isin(having)]
        return table


def _spellings(sentence: Sentence) -> set[str]:
    return {normal_form(text) for w in sentence for text in (w.form, w.lemma, w.misc_value("Translit") or "")}
