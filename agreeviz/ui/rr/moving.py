"""What if, for RR: sliders on the transitive clause's parameters."""

import json
from collections.abc import Callable, Collection, Mapping
from math import isclose

import streamlit as st
from pydantic import NonNegativeFloat

from agreeviz.draw.rr.naming import name_reading, proposed_notes
from agreeviz.draw.rr.whatif import language_html, languages_svg, readings_html
from agreeviz.errors import InputError
from agreeviz.rr.summary import Summary, shipped_summaries, summarise
from agreeviz.rr.tables import factors_shown
from agreeviz.rr.transitive import (
    OBJECTS,
    ORDER,
    ORDERS,
    PARAMETERS,
    ClauseGrammar,
    Distribution,
    arguments_of,
)
from agreeviz.rr.typology import LEAST_CLAUSES
from agreeviz.ui.rr.source import Source, language_sources, load_rr, rr_names
from agreeviz.ui.state.app_state import AppState, current_state
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.components import Event, mount
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.panels import panel
from agreeviz.ui.widgets.pickers.sentence import sentence_heading, sentence_picker
from agreeviz.ui.widgets.steps.adding import add_rr_to_lesson

_BEFORE_RESET = ", before the reset"
_GROUPS = {
    ("Configuration", "how often each order occurs, in %"): {order: order for order in ORDERS},
    ("Realization", "how often an argument is marked, in %"): {
        **{name: f"{name} has the object's marker" for name in OBJECTS.values()},
        "marked subject": "subject has its own marker",
        "subject like an object": "subject has the object's marker",
    },
}


def _summary(source: Source) -> Summary:
    return summarise(source.census)._replace(name=source.name)


def what_if_tab(source: Source) -> None:
    state = current_state()
    main, side = st.columns([7, 3], gap="medium")
    with side:
        others = [name for name in rr_names(state) if name != source.choice]
        chosen = controls.select(
            "Realization from", [source.name, *others], kept("realization from", source.name)
        )
        marking = source if chosen == source.name else load_rr(state, chosen)
    ordered, marked = _summary(source), _summary(marking)
    enough = f"{LEAST_CLAUSES} verbs with a subject and an object"
    if ordered.transitive_clauses < LEAST_CLAUSES:
        raise InputError(f"{source.name} has fewer than {enough}.")
    if not marked.position:
        raise InputError(
            f"{marking.name} has fewer than {enough} whose marking is annotated. Take the realization from another."
        )
    with main:
        sentence_picker(state, uploads=False)
        sentence_heading(state.sentence, notes=False)
        profile, censuses = language_sources(state)
        try:
            arguments, fault = arguments_of(state.sentence, profile, *censuses), ""
        except InputError as error:
            arguments, fault = None, str(error)

    chart = languages_svg(
        list(shipped_summaries().values()), [ordered] if marking is source else [ordered, marked]
    )
    counted = ClauseGrammar.of(source.census, marking.census)
    languages = " and ".join(dict.fromkeys([source.name, marking.name]))

    def html(grammar: ClauseGrammar) -> str:
        name = name_reading(languages, counted, grammar, state.sentence)
        ranked = readings_html(grammar, arguments, name) if arguments else f"<p>{fault}</p>"
        return ranked + language_html(grammar, chart)

    with side:
        grammar = parameter_sliders(state, counted, PARAMETERS, html, (source.name, marking.name))
    with main:
        panel(html(grammar), "readings")
        said = f"The configuration is that of {source.name}, and the realization that of {marking.name}."
        if "definiteness" not in factors_shown(marking.census):
            said += " That treebank does not show definiteness, so both kinds of object start alike."
        if marking is not source:
            said += f" {proposed_notes(marking.census)}"
        st.caption(md(said))
        if arguments and marking is source:
            add_rr_to_lesson(state, "reading", source.name, grammars=(counted, grammar))


class _Moves:
    """How far the user has moved a grammar's distributions, as kept in the settings."""

    def __init__(self, state: AppState, start: ClauseGrammar, owners: tuple[str, str]) -> None:
        self._state, self._start = state, start
        self._keys = {name: f"{name} in {owners[name != ORDER]}" for name in start.distributions}

    def kept_as(self, suffix: str = "") -> dict[str, Distribution]:
        """A link may hold anything, so only distributions count."""
        usual = self._start.distributions
        found = {
            name: self._state.setting(key + suffix, dict[str, float](), dict[str, NonNegativeFloat])
            for name, key in self._keys.items()
        }
        return {
            name: {outcome: shares[outcome] for outcome in usual[name]}
            for name, shares in found.items()
            if shares.keys() == usual[name].keys() and isclose(sum(shares.values()), 1)
        }

    def _keep(self, distributions: Mapping[str, Distribution], suffix: str = "") -> None:
        for name, key in self._keys.items():
            usual = self._start.distributions[name]
            shares = distributions.get(name, usual)
            is_moved = any(abs(shares[outcome] - p) > 1e-9 for outcome, p in usual.items())
            self._state.set(key + suffix, dict(shares) if is_moved else None)

    def current(self) -> ClauseGrammar:
        return self._start._replace(distributions={**self._start.distributions, **self.kept_as()})

    def apply(self, event: Event) -> None:
        if event["type"] == "set" and (name := event["name"]) in PARAMETERS:
            before, p = self.current(), float(event["value"]) / 100
            if before.p(name) == 1:  # the others have lost their proportions
                lost = PARAMETERS[name][0]
                before = before._replace(
                    distributions={**before.distributions, lost: self._start.distributions[lost]}
                )
            is_reset = isclose(p, self._start.p(name))
            after = before.restored(name, self._start) if is_reset else before.moved(name, p)
            self._keep(after.distributions)
        elif event["type"] == "reset" and self.kept_as():
            self._keep(self.kept_as(), _BEFORE_RESET)
            self._keep({})
        elif event["type"] == "undo reset":
            self._keep(self.kept_as(_BEFORE_RESET))


def parameter_sliders(
    state: AppState,
    start: ClauseGrammar,
    shown: Collection[str],
    html: Callable[[ClauseGrammar], str],
    owners: tuple[str, str],
) -> ClauseGrammar:
    """The panel “readings” follows a drag with `html`. A move stays with the configuration's or realization's owner."""
    moves = _Moves(state, start, owners)

    def apply(event: Event) -> None:
        if event.get("model") == repr(owners):
            moves.apply(event)

    def values() -> dict[str, object]:
        now = moves.current()
        changed = {name: 100 * now.p(name) for name in shown if abs(now.p(name) - start.p(name)) > 1e-9}
        return {"edits": changed, "canUndoReset": bool(moves.kept_as(_BEFORE_RESET))}

    def follow() -> dict[str, dict[str, object]]:
        return {"readings": {"html": html(moves.current())}, "sliders": values()}

    def slider(name: str, label: str) -> dict[str, object]:
        return {
            "name": name,
            "label": label,
            "learned": 100 * start.p(name),
            "origin": "was",
            "isShare": True,
        }

    groups = [
        {"title": title, "help": about, "sliders": sliders}
        for (title, about), labels in _GROUPS.items()
        if (sliders := [slider(name, label) for name, label in labels.items() if name in shown])
    ]
    layout = json.dumps({"first": groups, "rest": [], "restTitle": ""})
    mount(
        "sliders",
        "sliders",
        {"model": repr(owners), "layout": layout, "inherited": {}} | values(),
        apply,
        live=follow,
    )
    return moves.current()
