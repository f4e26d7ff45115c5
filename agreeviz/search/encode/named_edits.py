"""Edits that a user has written out, in a command, a script or a lesson. A misspelt name is refused."""

from collections.abc import Iterable, Mapping, Sequence

from agreeviz.errors import InputError, quoted, suggestion
from agreeviz.search.encode.nodes import weight_names
from agreeviz.search.model.model import Model
from agreeviz.search.theories.locality import blocker_names
from agreeviz.search.weights import RESOLVING, standard_name, standard_names
from agreeviz.trees.labels import RELATIONS, UPOS
from agreeviz.trees.sentence import Sentence


def with_edits(
    model: Model,
    sentences: Sequence[Sentence],
    weights: Mapping[str, float],
    steps: int | None,
    switches: Mapping[str, object],
) -> Model:
    """Names must be standard, the model's own, or found in `sentences`."""
    theory = model.theory.switched(**switches)
    if added := set(theory.blockers) - {*model.theory.blockers, *RELATIONS, *UPOS}:
        labels = sorted({*RELATIONS, *UPOS, *blocker_names(sentences)})
        for unknown in added - set(labels):
            raise InputError(
                f"No relation or category is called {quoted(unknown)}.{suggestion(unknown, labels)}"
            )
    model = model.edited({}, steps, theory)
    return model.edited(dict(zip(checked_names(weights, model, sentences), weights.values(), strict=True)))


def checked_names(names: Iterable[str], model: Model, sentences: Sequence[Sentence]) -> list[str]:
    """As the engine spells them."""
    if not (written := list(names)):
        return []
    known = sorted(
        {*model.weights, *standard_names(model.encoding.layers), *weight_names(sentences, model.encoding)}
    )
    checked = []
    for name in written:
        try:
            checked.append(standard_name(name))
        except InputError as error:
            raise InputError(f"{error}{suggestion(name, known)}") from None
        if checked[-1] not in known:
            needs = (
                " It needs the switch conjuncts=mixed."
                if checked[-1] in RESOLVING
                else suggestion(checked[-1], known)
            )
            raise InputError(f"There is no weight {quoted(checked[-1])}.{needs}")
    return checked
