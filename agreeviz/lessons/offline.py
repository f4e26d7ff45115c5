"""A lesson or a problem set as one HTML file, which needs no install and no network.

Every position of every slider is searched here. The page only shows what it is given.
"""

import base64
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from agreeviz.draw.grid import CELL_KINDS, GRID_STYLE, example_rows, grid_data
from agreeviz.draw.rr.trees import parameters_html
from agreeviz.draw.search.captions import judged_text
from agreeviz.draw.search.picture import STYLE, Picture, editable_svg
from agreeviz.draw.search.player import PLAYER_SCRIPT, PLAYER_STYLE, player_data
from agreeviz.draw.search.verdict import changes_html
from agreeviz.draw.tables import bar, html_table
from agreeviz.draw.text import escape
from agreeviz.errors import InputError
from agreeviz.lessons.answers import Scene
from agreeviz.lessons.lesson import ON_RR, Lesson
from agreeviz.problems.grid import verdict_grid
from agreeviz.rr.derivation import differing_rules
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.twins import beside_its_twin, twins_in
from agreeviz.search.verdicts.verdict import judge
from agreeviz.search.weights import WeightKey, weight_of
from agreeviz.search.wording.naming import name_result, tree_note
from agreeviz.search.wording.weight_names import plain_name
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

Step = dict[str, Any]
_HERE = Path(__file__).parent
# By the number of sliders, the moves from the start that each allows: all their combinations are stored.
_OFFSETS = {1: range(-24, 25, 4), 2: range(-24, 25, 8), 3: range(-24, 25, 12), 4: range(-24, 25, 24)}
_MOST_SEARCHES, _MOST_WORDS = 2_500, 60
_LONG = 60  # characters, from which a text is stored only once


def lesson_page(lesson: Lesson, scenes: Sequence[Scene]) -> str:
    _check_size(sum(_searches(scene) for scene in scenes), [scene.sentence for scene in scenes])
    return _page(lesson.title, list(map(_step, scenes)), [scene.model for scene in scenes])


def problem_page(
    title: str, examples: Treebank, theories: Mapping[str, Model], chosen: str, sliders: Sequence[WeightKey]
) -> str:
    """The sliders are those of the `chosen` theory. A large set gets fewer."""
    while (
        sliders
        and len(examples) * (len(theories) + len(_OFFSETS[len(sliders)]) ** len(sliders)) > _MOST_SEARCHES / 4
    ):
        sliders = sliders[:-1]
    _check_size(len(examples) * len(theories), examples.sentences)
    return _page(title, [_grid(examples, theories, chosen, sliders)], theories.values())


def _searches(scene: Scene) -> int:
    count = min(len(scene.sliders), len(_OFFSETS))
    return len(scene.grid[0]) * len(scene.grid[1]) if scene.grid else len(_OFFSETS.get(count, [0])) ** count


def _check_size(searches: int, sentences: Sequence[Sentence]) -> None:
    if searches > _MOST_SEARCHES or any(len(sentence) > _MOST_WORDS for sentence in sentences):
        raise InputError(
            f"One page holds up to {_MOST_SEARCHES:,} searches, of sentences of up to {_MOST_WORDS} words."
        )


def _settings(model: Model, sliders: Sequence[WeightKey]) -> Iterator[tuple[str, Model]]:
    """Each is named by its sliders' positions, as the page names it."""
    offsets = _OFFSETS.get(len(sliders), range(0))
    for places in product(range(len(offsets)), repeat=len(sliders)):
        moved = {
            key: weight_of(key, model.weights) + offsets[at]
            for key, at in zip(sliders, places, strict=True)
            if offsets[at]
        }
        yield ",".join(map(str, places)), model.edited(moved)


def _sliders(model: Model, sliders: Sequence[WeightKey]) -> list[dict[str, object]]:
    return [
        {
            "label": plain_name(key, model.grammar),
            "values": [round(weight_of(key, model.weights) + offset, 1) for offset in _OFFSETS[len(sliders)]],
        }
        for key in sliders
    ]


def _search(
    sentence: Sentence,
    model: Model,
    probe: int | None = None,
    verdict: bool = True,
    twin: Sentence | None = None,
) -> dict[str, Any]:
    trace = trace_search(sentence, model)
    judged = beside_its_twin(judge(trace), twin)
    return player_data(trace, probe, analysed=True, verdict=verdict, why=False, judged=judged)


def _heading(sentence: Sentence) -> str:
    direction = "rtl" if sentence.right_to_left else "ltr"
    source = escape(f"{sentence.meta('source') or ''} {tree_note(sentence.is_proposed, 1)}".strip())
    translation = f" ‘<bdi>{escape(sentence.translation)}</bdi>’" if sentence.translation else ""
    text = escape(judged_text(sentence))
    return f'<p><b><bdi dir="{direction}">{text}</bdi></b>{translation}<br><small>{source}</small></p>'


def _grid(
    examples: Treebank, theories: Mapping[str, Model], chosen: str, sliders: Sequence[WeightKey]
) -> Step:
    grids, searches = {}, {}
    for setting, moved in _settings(theories[chosen], sliders):
        models = {**theories, chosen: moved}
        grids[setting] = grid_data(examples.sentences, verdict_grid(examples, models), None)
        for (row, sentence), (column, name) in product(enumerate(examples), enumerate(models)):
            key = f"{setting if name == chosen else 0} {row} {column}"
            if key not in searches:
                searches[key] = _search(sentence, models[name], twin=twins_in(examples).get(sentence))
    return {
        "sliders": _sliders(theories[chosen], sliders),
        "searches": searches,
        "grid": {
            "rows": example_rows(examples.sentences),
            "headings": list(map(_heading, examples)),
            "theories": list(theories),
            "moved": list(theories).index(chosen),
            "kinds": CELL_KINDS,
            "bySetting": grids,
        },
    }


def _step(scene: Scene) -> Step:
    step, sliders = scene.step, scene.sliders[: len(_OFFSETS)]
    words = {
        "title": step.title,
        "text": step.text,
        "question": step.question,
        "explanation": step.explanation,
    }
    shown = words | {"choices": scene.quiz.choices, "answer": scene.quiz.answer}
    if scene.grid:
        return shown | _grid(*scene.grid, next(iter(scene.grid[1])), ())
    sentences = [each for each, _ in scene.pair] or [scene.sentence]
    traces = [trace_search(sentence, scene.model) for sentence in sentences]
    stills = (
        editable_svg(trace) if step.ask in ON_RR else Picture(trace, []).still_svg() for trace in traces
    )
    before = "".join(
        f'{_heading(each)}<div class="av-stage">{svg}</div>'
        for each, svg in zip(sentences, stills, strict=True)
    )
    if scene.pair:
        differing = differing_rules(scene.pair[0][1], scene.pair[1][1])
        after = "".join(
            _heading(each) + parameters_html(derivation.steps, differing) for each, derivation in scene.pair
        )
        return shown | {"before": before, "after": after}
    if scene.clause:
        return shown | {
            "before": before,
            "after": _heading(scene.sentence) + scene.readings_html(scene.clause.grammar),
        }
    if scene.table:
        rows = scene.table.rows[["given", "outcome", "count", "p"]].astype(object).to_numpy()
        return shown | {
            "before": before,
            "after": html_table(
                ["Given", "Outcome", "Count", "Share"], [[*row[:3], bar(row[3])] for row in rows]
            ),
        }
    searches = {
        setting: _search(scene.sentence, model, scene.probe, not step.weights)
        for setting, model in _settings(scene.model, sliders)
    }
    return shown | {
        "before": before,
        "after": _heading(scene.sentence),
        "sliders": _sliders(scene.model, sliders),
        "searches": searches,
    }


def _packed(steps: list[Step]) -> str:
    texts: dict[str, int] = {}

    def once(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: once(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return list(map(once, value))
        return (
            {"$": texts.setdefault(value, len(texts))}
            if isinstance(value, str) and len(value) > _LONG
            else value
        )

    content = [once(steps), list(texts)]
    return base64.b64encode(zlib.compress(json.dumps(content, separators=(",", ":")).encode(), 9)).decode()


def _page(title: str, steps: list[Step], models: Iterable[Model]) -> str:
    style, script = ((_HERE / f"offline.{ending}").read_text(encoding="utf-8") for ending in ("css", "js"))
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>{STYLE}{PLAYER_STYLE}{GRID_STYLE}{style}</style>
<header><h1>{escape(title)}</h1><nav class="av-panel"></nav></header>
<main class="av-panel"><noscript>This page needs JavaScript.</noscript></main>
<footer><small>Made with agreeviz. The answers and pictures are those of its search.</small>
{changes_html(map(name_result, models), "Some steps use" if steps[1:] else "Model")}</footer>
<script>
const PACKED = "{_packed(steps)}";
{PLAYER_SCRIPT}
{script}
</script>
</html>
"""
