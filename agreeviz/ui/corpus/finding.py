"""The cases of a construction, counted and listed beside what the model makes of each."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from agreeviz.corpus.columns import Mask
from agreeviz.corpus.constructions import constructions
from agreeviz.corpus.finding import GOAL, PROBE, Matches
from agreeviz.draw.tables import Html, bar, pick, to_csv
from agreeviz.draw.text import escape
from agreeviz.formats.writer import to_ud
from agreeviz.problems.problem_set import EMPTY_SET
from agreeviz.search.engine.trace import Trace
from agreeviz.search.wording.explain import isolated
from agreeviz.search.wording.naming import name_result
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.open_set import open_set
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, download
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import counted, md
from agreeviz.ui.widgets.panels import csv_button, marked_sentence, paged_table, panel
from agreeviz.ui.widgets.pickers.model import offer_model
from agreeviz.ui.widgets.pickers.pattern import pattern_box, pattern_menu
from agreeviz.ui.widgets.pickers.treebank import show_problems, treebank_picker
from agreeviz.ui.widgets.sliders import SliderScope
from agreeviz.ui.widgets.uploading import open_menu

_GROUP, _KIND = "group of matches", "kind of matches"
_KINDS = {"all": "matches", "telling": "prove the point", "plain": "the default would give too"}


def find_tab(state: AppState) -> SliderScope:
    with st.container(horizontal=True, vertical_alignment="center"):
        treebank = treebank_picker(state)
        typed = pattern_menu(state)
        open_menu(state)
        offer_model(state, treebank.name, treebank.sentences[0])
    with st.container():
        show_problems(treebank)
        found = pattern_box(state, treebank, typed)
    if not found:
        st.info(md(f"No match in the {counted(len(treebank), 'sentence')} of {treebank.name}."))
        return SliderScope((), dict)
    among = _by_kind(state, found)
    keys = controls.several_of(
        st.multiselect,
        "Group by",
        found.keys(),
        kept("group by", list[str](), list[str]),
        placeholder="Group by a feature of a matched word",
        label_visibility="collapsed",
        max_selections=3,
    )
    with st.container():
        rows = (_by_group(state, found, keys, among) if keys and among.any() else among).nonzero()[0].tolist()
    if rows:
        _list(state, found, rows)
        _exports(
            state, found, rows, keys, constructions()[typed].title if typed in constructions() else "Matches"
        )
    return SliderScope(state.trace(found.sentence(rows[0] if rows else 0)).weights_that_matter(), dict)


def _by_kind(state: AppState, found: Matches) -> Mask:
    masks = {"all": np.ones(len(found), dtype=bool)}
    if (telling := found.telling(state.model.default)) is not None:
        masks |= {"telling": telling, "plain": ~telling}
    chosen = kind if (kind := state.setting(_KIND, "all")) in masks else "all"
    tiles = (
        pick(Html(f"<b>{int(mask.sum()):,}</b> {_KINDS[kind]}"), kind, kind == chosen)
        for kind, mask in masks.items()
    )
    said = f"In {len(set(found.positions)):,} of {counted(len(found.treebank), 'sentence')}."
    said = f"{said} {found.tree_note}".rstrip()
    if telling is not None:
        default = " ".join(state.model.default.values())
        said += f" A case proves the point if its probe or goal is not the default, {default}."
    html = f'<div class="av-tiles">{"".join(tiles)}</div><p><small>{escape(said)}</small></p>'
    panel(html, "kinds", lambda kind: state.set(_KIND, None if kind == "all" else kind))
    return masks[chosen]


def _by_group(state: AppState, found: Matches, keys: list[str], among: Mask) -> Mask:
    counts = found.counts(keys, among)
    groups = counts[keys].to_numpy().tolist()
    chosen = state.setting(_GROUP, list[str](), list[str])

    def row(index: int) -> list[object]:
        count, p, low, high = (counts[name].iloc[index].item() for name in ("count", "p", "low", "high"))
        opener = pick(count, index, groups[index] == chosen, " ".join(groups[index]))
        return [*groups[index], opener, bar(p, f"{p:.1%}"), f"{low:.1%} to {high:.1%}"]

    def choose(index: str) -> None:
        state.set(_GROUP, None if groups[int(index)] == chosen else groups[int(index)])

    header = [*keys, "Matches", f"Share of {int(among.sum()):,}", "95% interval"]
    paged_table("groups", header, len(counts), row, choose, (found.text, keys), 6, "")
    csv_button(
        counts.assign(note=note) if (note := found.tree_note) else counts, "counts", "These counts as CSV"
    )
    for key, value in zip(keys, chosen, strict=True) if chosen in groups else ():
        among = among & (found.values(key) == value)
    return among


def _searches(trace: Trace, words: Sequence[int]) -> str:
    """Where the model's search ends for these words, and by which moves."""
    said = []
    for probe in (probe for probe in trace.probes if probe.id in words and (probe.gold or not probe.layer)):
        moves = ", ".join(trace.result.moves(probe))
        end = (
            f"finds {isolated(trace.sentence.name_of(probe.goal))}: {moves}"
            if probe.goal
            else "takes the default"
        )
        said.append(f"{probe.named(isolated(probe.form))} {end}")
    return "; ".join(said)


def _list(state: AppState, found: Matches, rows: list[int]) -> None:
    clash = state.model.scheme_clash(found.treebank)

    def row(index: int) -> list[object]:
        sentence, words = found.sentence(rows[index]), found.words(rows[index])
        probe = [words[PROBE]] if PROBE in words else []
        marked = marked_sentence(sentence, probe, set(words.values()) - set(probe), words)
        if clash:
            return [pick("Explore", rows[index]), marked, ""]
        trace = state.trace(sentence)
        goals = {each.goal for each in trace.probes if [each.id] == probe}
        same = (
            ""
            if not goals or GOAL not in words
            else "Same goal. "
            if words[GOAL] in goals
            else "Another goal. "
        )
        said = same + _searches(trace, found.candidates(rows[index]))
        proposed = name_result(trace.model, sentence).tree_note
        return [pick("Explore", rows[index]), marked, f"{proposed} {said}".lstrip()]

    def explore(value: str) -> None:
        state.open(found.treebank, int(found.positions[int(value)]), found.words(int(value)).get(PROBE))
        state.go_to("explore")

    if clash:
        st.caption(md(clash))
    header = [
        "",
        "Sentence, with the matched words marked",
        f"The search of {name_result(state.model).brief().full}",
    ]
    paged_table("matches", header, len(rows), row, explore, (found.treebank.name, found.text, rows[:50]))


def _exports(state: AppState, found: Matches, rows: list[int], keys: list[str], title: str) -> None:
    def as_problem_set() -> None:
        examples = Treebank(found.treebank.name, tuple(found.marked_sentences(rows)))
        problems = EMPTY_SET.with_theory(state.model_name, state.store.lent.get(state.model_name))
        open_set(state, state.user.sets.add(title, problems.with_examples(examples)))
        state.go_to("problems")

    with st.container(horizontal=True):
        download("These matches as CSV", lambda: to_csv(found.table(keys).iloc[rows]), "matches.csv")
        download("These sentences as CoNLL-U", lambda: to_ud(found.marked_sentences(rows)), "matches.conllu")
        button("Make a problem set", as_problem_set)
