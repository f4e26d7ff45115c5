"""Edits that a user has written out, in a command, a script or a lesson. A misspelt name is refused."""

from collections.abc import Iterable, Mapping
from itertools import islice

from agreeviz.errors import InputError, quoted, suggestion
from agreeviz.search.model.model import Model
from agreeviz.search.theories.switch import LabelSwitch
from agreeviz.search.theory import SWITCHES
from agreeviz.search.weights import WeightKey, standard_keys
from agreeviz.trees.labels import RELATIONS, UPOS
from agreeviz.trees.sentence import Sentence

_SENTENCES_AT_ONCE = 1000


def with_edits(
    model: Model,
    sentences: Iterable[Sentence],
    weights: Mapping[str, float],
    steps: int | None,
    switches: Mapping[str, object],
) -> Model:
    """Names must be standard, the model's own, or found in `sentences`, which may be read more than once."""
    theory = model.theory.switched(**switches)
    for switch, value in theory.active():
        if isinstance(switch, LabelSwitch):
            _check_labels(switch, set(value) - set(model.theory[switch.name]), sentences)
    model = model.edited({}, steps, theory)
    return model.edited(dict(zip(checked_keys(weights, model, sentences), weights.values(), strict=True)))


def _check_labels(switch: LabelSwitch, labels: set[str], sentences: Iterable[Sentence]) -> None:
    known = {*RELATIONS, *UPOS}
    if not labels <= known:
        known |= switch.labels_in(sentences)
    if unknown := sorted(labels - known):
        raise InputError(
            f"No relation or category is called {quoted(unknown[0])}.{suggestion(unknown[0], sorted(known))}"
        )


def _weights_in(sentences: Iterable[Sentence], model: Model) -> set[WeightKey]:
    from agreeviz.search.encode.graph import encode  # here, as it brings in Torch

    remaining, keys = iter(sentences), set[WeightKey]()
    while batch := list(islice(remaining, _SENTENCES_AT_ONCE)):
        keys.update(encode(batch, model.encoding).keys)
    return keys


def checked_keys(names: Iterable[str], model: Model, sentences: Iterable[Sentence]) -> list[WeightKey]:
    layers = model.encoding.layers
    of_switches = {
        key.in_layer(at) for switch, _ in model.theory.active() for key in switch.weights for at in layers
    }
    known = {*model.weights, *standard_keys(layers), *of_switches}
    keys = []
    for name in names:
        try:
            key = WeightKey.parse(name)
        except InputError as error:
            raise InputError(f"{error}{suggestion(name, sorted(known))}") from None
        if key not in known:
            known |= _weights_in(sentences, model)
        if key not in known:
            needed = [
                f" It needs the switch {switch.usage()}."
                for switch in SWITCHES.values()
                if switch.owns(key) and model.theory[switch.name] == switch.default
            ]
            advice = needed[0] if needed else suggestion(key, sorted(known))
            raise InputError(f"There is no weight {quoted(key)}.{advice}")
        keys.append(key)
    return keys
