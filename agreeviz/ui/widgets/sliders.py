"""The weight sliders, which edit the open model on every page that shows them."""

import json
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from agreeviz.errors import MAX_STEPS, MAX_WEIGHT
from agreeviz.search import weights
from agreeviz.search.model.model import Encoding, Model
from agreeviz.search.model.provenance import Origin
from agreeviz.search.weights import WeightKey
from agreeviz.search.wording.weight_names import plain_name
from agreeviz.ui.state.app_state import AppState, Edits
from agreeviz.ui.widgets.components import Event, Follower, mount

_STEPS = "steps"
_ROUNDS = "Several goals"
_STANDARD = frozenset(weights.standard_keys())
_SUBTYPES = [key for key in _STANDARD if key.base != key]
_HELP = {
    _ROUNDS: "a goal stops the probe if its “stop” weights add up to more than 0",
    weights.CASE_GROUP: "higher draws more attention",
    "Conjoined goals": "above 0 resolved, below 0 the closest conjunct",
    "Word order": "added for an earlier or a later word",
    "Intervention": "below 0, a closer word is in the way",
    "What is sought": "added for a goal with these values",
    "Joint weights": "added when both parts hold",
    "Relations down": "from a head to its dependent",
    "Relations up": "from a dependent to its head",
    "Phi-features": "gender, number and person of a goal",
}


class SliderScope(NamedTuple):
    that_matter: Collection[WeightKey]  # the weights that come first
    live: Follower  # what follows a drag
    trial: str | None = None  # a setting of the page that changes the model there, which Reset all ends
    start: Edits | None = None  # a lesson's step, to which the sliders are reset in place of the model
    next_in_line: Collection[WeightKey] = ()  # those that head the rest


def weight_sliders(
    state: AppState,
    scope: SliderScope,
    rest_title: str | None = "Weights that do not matter here",
    when_settled: Sequence[str] | None = None,
) -> None:
    """Once a drag stops, the fragment or page reruns, or else the fragments in `when_settled`.

    Without `rest_title`, only the weights that matter are shown.
    """
    base, edits, start = state.base_model, state.edits, scope.start or Edits()
    origin = "preset" if base.provenance.origin is Origin.SET else "learned"
    # By the base model's names, so that a relation subtype stays in its place when it is first edited.
    first = {weights.governing_key(name, base.weights) if rest_title else name for name in scope.that_matter}
    first = {name for name in first if base.shows(name)}
    if rest_title:  # one probe's sliders for its rounds are enough, without those that it shares
        first = {
            name for name in first if name.group != _ROUNDS or name in base.weights or name in edits.weights
        }
    layout = _layout(
        frozenset(first),
        frozenset({weights.governing_key(name, base.weights) for name in scope.next_in_line} - first),
        frozenset(edits.weights.keys() - first - base.weights.keys() - _STANDARD),
        tuple((base.weights | start.weights).items()),
        base.steps,
        "in this step" if start.weights else origin,
        rest_title,
        base.encoding,
    )
    moved = _moved(base, edits, start)
    data = {
        "model": state.model_name,
        "layout": layout,
        "edits": moved | ({_STEPS: edits.steps} if edits.steps else {}),
        "resettable": len(moved)
        + sum([edits.steps != start.steps, edits.theory != start.theory, bool(scope.trial)]),
        "canUndoReset": edits.before_reset is not None,
        "inherited": _inherited(base, edits),
    }

    switched = bool(edits.theory)

    def apply(event: Event) -> None:
        if event["type"] == "reset" and scope.trial:
            state.set(scope.trial, None)
        _apply(state, event, start)

    def rerun(events: list[Event]) -> Sequence[str] | None:
        if switched != bool(state.edits.theory):
            return "app"  # the switches show outside any fragment
        return when_settled if any(event["type"] == "settled" for event in events) else None

    mount("sliders", "sliders", data, apply, rerun, scope.live)


def _moved(base: Model, edits: Edits, start: Edits) -> dict[WeightKey, float]:
    """One that was moved back to the model's own weight is no edit, but may differ from the start."""
    back = {name: weights.weight_of(name, base.weights) for name in start.weights}
    return {name: value for name, value in (back | edits.weights).items() if value != start.weights.get(name)}


def _inherited(base: Model, edits: Edits) -> dict[WeightKey, float]:
    """A subtype that the model does not list moves with its base relation."""
    governed = {name: weights.governing_key(name, base.weights) for name in _SUBTYPES}
    return {name: edits.weights[by] for name, by in governed.items() if by != name and by in edits.weights}


def _apply(state: AppState, event: Event, start: Edits) -> None:
    """To the model that the sliders showed, which may no longer be the open one."""
    if event["type"] == "settled":
        return
    name = event["model"]
    base, edits = state.store.load(name), state.edits_by_model.setdefault(name, Edits())
    if event["type"] == "reset":
        if edits != start:
            edits.before_reset = edits.copy()
            edits.weights, edits.steps, edits.theory = dict(start.weights), start.steps, start.theory
    elif event["type"] == "undo reset":
        if edits.before_reset is not None:
            edits.take_back(edits.before_reset, start)
            edits.before_reset = None
    elif event["name"] == _STEPS:
        steps = base.edited({}, int(event["value"])).steps
        edits.steps = None if steps == base.steps else steps
    else:
        state.set_weights({WeightKey.parse(event["name"]): float(event["value"])}, name)


@lru_cache(maxsize=256)
def _layout(
    first: frozenset[WeightKey],
    next_in_line: frozenset[WeightKey],
    others: frozenset[WeightKey],
    listed: tuple[tuple[WeightKey, float], ...],
    steps: int,
    origin: str,
    rest_title: str | None,
    encoding: Encoding,
) -> str:
    """As JSON text, which the browser compares to tell whether it must rebuild the list."""
    learned = dict(listed)

    def slider(name: WeightKey) -> dict[str, Any]:
        return {
            "name": name,
            "label": plain_name(name, encoding.grammar),
            "learned": weights.weight_of(name, learned),
            "origin": origin if weights.governing_key(name, learned) in learned else "unset",
            "limit": MAX_WEIGHT,
        }

    def groups(names: Collection[WeightKey]) -> list[dict[str, Any]]:
        grouped: dict[str, list[dict[str, Any]]] = {}
        for name in weights.in_group_order(names):
            grouped.setdefault(name.group, []).append(slider(name))
        return [
            {"title": title, "help": _HELP.get(title, ""), "sliders": rows} for title, rows in grouped.items()
        ]

    shown = groups(first)
    if not rest_title:
        together = {"title": "", "help": "", "sliders": [row for group in shown for row in group["sliders"]]}
        return json.dumps({"first": [together], "rest": [], "restTitle": ""})
    length = {
        "name": _STEPS,
        "label": "number of steps",
        "learned": steps,
        "origin": "the model has",
        "limit": MAX_STEPS,
    }
    after_case = next((at + 1 for at, group in enumerate(shown) if group["title"] == weights.CASE_GROUP), 0)
    shown.insert(after_case, {"title": "Search", "help": "one move a step", "sliders": [length]})
    rest = groups({*learned, *weights.standard_keys(encoding.layers), *others} - first - next_in_line)
    if next_in_line:
        rows = [slider(name) for name in weights.in_group_order(next_in_line)]
        rest.insert(0, {"title": "Also in this sentence", "help": "", "sliders": rows})
    return json.dumps({"first": shown, "rest": rest, "restTitle": rest_title})
