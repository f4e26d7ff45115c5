"""Whose result it is. Every screen, figure, table and web page names a result with `name_result`.

>>> str(name_result(hindi.edited({"case:Erg": 8}, steps=5), sentence))
'Model: hindi (edited: 5 steps instead of 3; Ergative from -8.94 to 8). The tree is proposed.'
"""

from typing import Any, NamedTuple

from agreeviz.search.model.model import Model
from agreeviz.search.theory import SWITCHES
from agreeviz.search.weights import weight_of
from agreeviz.search.wording.weight_names import plain_name
from agreeviz.trees.sentence import Sentence

MODEL_LABELLED = "model-labelled"


class ResultName(NamedTuple):
    """All of it is plain text with users' words in it, to be escaped where it is shown."""

    model: str
    changes: tuple[str, ...] = ()
    proposed: int = 0  # how many of the trees
    trees: int = 0

    @property
    def short(self) -> str:
        """For a column's heading or a legend."""
        return f"{self.model} (edited)" if self.changes else self.model

    @property
    def full(self) -> str:
        return f"{self.model} (edited: {'; '.join(self.changes)})" if self.changes else self.model

    @property
    def tree_note(self) -> str:
        return tree_note(self.proposed, self.trees)

    def to_dict(self) -> dict[str, Any]:
        """For JSON."""
        return {"model": self.model, "edited": list(self.changes), "proposed_trees": self.proposed}

    def columns(self) -> dict[str, str]:
        """For every row of a data frame or a CSV file."""
        said = {"edited": "; ".join(self.changes), "trees": self.tree_note}
        return {"model": self.model} | {column: text for column, text in said.items() if text}

    def brief(self, most: int = 3) -> "ResultName":
        """With only the first few changes, for a screen."""
        if len(self.changes) <= most + 1:
            return self
        return self._replace(changes=(*self.changes[:most], f"{len(self.changes) - most:,} more changes"))

    def __str__(self) -> str:
        return f"Model: {self.full}. {self.tree_note}".rstrip()


def name_result(model: Model, *sentences: Sentence) -> ResultName:
    """The name of what `model` gives for these sentences. Without any, it names the model alone."""
    before = model.unedited
    changes = () if before is model else (*_switches(before, model), *_weights(before, model))
    proposed = sum(sentence.is_proposed for sentence in sentences)
    return ResultName(model.name, changes, proposed, len(sentences))


def tree_note(proposed: int, trees: int) -> str:
    if not proposed:
        return ""
    if trees == 1:
        return "The tree is proposed."
    return f"{proposed:,} of the {trees:,} trees {'is' if proposed == 1 else 'are'} proposed."


def unchecked_note(*sentences: Sentence) -> str:
    """Empty unless the source of one of them says that it is model-labelled."""
    count = sum(MODEL_LABELLED in (sentence.meta("source") or "") for sentence in sentences)
    if not count:
        return ""
    if len(sentences) == 1:
        return f"The tree is {MODEL_LABELLED}: no speaker has checked it."
    some = "The examples" if count == len(sentences) else "Some examples"
    return f"{some} are {MODEL_LABELLED}: no speaker has checked them."


def _switches(before: Model, after: Model) -> list[str]:
    changes = []
    for name, switch in SWITCHES.items():
        was, now = before.theory[name], after.theory[name]
        if was != now:
            changes.append(switch.in_words(now) if now else f"not {switch.in_words(was)}")
    if before.steps != after.steps:
        changes.append(f"{after.steps} step{'' if after.steps == 1 else 's'} instead of {before.steps}")
    return changes


def _weights(before: Model, after: Model) -> list[str]:
    """The largest change comes first."""
    keys = {key for key, _ in before.weights.items() ^ after.weights.items()}
    values = {
        key: (weight_of(key, before.weights), weight_of(key, after.weights)) for key in sorted(keys, key=str)
    }
    distance = {key: abs(now - was) for key, (was, now) in values.items() if now != was}
    return [
        f"{plain_name(key, after.grammar)} {_from_to(*values[key])}"
        for key in sorted(distance, key=distance.__getitem__, reverse=True)
    ]


def _from_to(was: float, now: float) -> str:
    if round(was, 2) != round(now, 2):
        was, now = round(was, 2), round(now, 2)
    return f"from {was:zg} to {now:zg}"
