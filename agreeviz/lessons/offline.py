"""A lesson or a problem set as one HTML file, which needs no install and no network.

Every position of every slider is searched here. The page only shows what it is given.
"""

import base64
import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from math import prod
from pathlib import Path
from typing import Any

from agreeviz.draw.grid import CELL_KINDS, GRID_STYLE, example_rows, grid_data
from agreeviz.draw.search.captions import judged_text
from agreeviz.draw.search.picture import STYLE, Picture, editable_svg
from agreeviz.draw.search.player import PLAYER_SCRIPT, PLAYER_STYLE
from agreeviz.draw.search.verdict import changes_html, name_html
from agreeviz.draw.text import escape
from agreeviz.errors import InputError
from agreeviz.lessons.answers import Grid, Scene
from agreeviz.lessons.checking import unexpected
from agreeviz.lessons.lesson import ON_RR, Lesson
from agreeviz.lessons.offline_rr import DERIVATION_KEY, derivation_html
from agreeviz.lessons.sliding import MOST_SLIDERS, Slider, sliders_of, tasks_of, weight_slider
from agreeviz.lessons.sweep import settings, sweep
from agreeviz.problems.grid import verdict_grid
from agreeviz.rr.derivation import differing_rules
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.twins import twins_in
from agreeviz.search.weights import WeightKey
from agreeviz.search.wording.naming import name_result, tree_note, unchecked_note
from agreeviz.search.wording.weight_names import plain_name
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

Step = dict[str, Any]
_HERE = Path(__file__).parent
_MOST_SEARCHES, _MOST_WORDS = 2_500, 60
_MOST_IN_A_GRID = 2  # sliders
_NAMED = 4  # of the sliders that are left out
_LONG = 60  # characters, from which a text is stored only once


def lesson_page(lesson: Lesson, scenes: Sequence[Scene]) -> str:
    _check_size(sum(map(_searches, scenes)), [scene.sentence for scene in scenes])
    return _page(lesson.title, list(map(_step, scenes)), [scene.model for scene in scenes])


def page_warnings(scenes: Sequence[Scene]) -> list[str]:
    """For whoever makes the page. Its readers are told the same, step by step."""
    return [
        f"Step {number}: {warning}"
        for number, scene in enumerate(scenes, 1)
        for warning in (
            unexpected(scene),
            _left_out([each.label for each in sliders_of(scene)[MOST_SLIDERS:]]),
        )
        if warning
    ]


def problem_page(
    title: str, examples: Treebank, theories: Mapping[str, Model], chosen: str, sliders: Sequence[WeightKey]
) -> str:
    """The sliders are those of the `chosen` theory, the most wanted first. A large set gets fewer."""
    _check_size(len(examples) * len(theories), examples.sentences)
    model, kept = theories[chosen], list[Slider]()
    for count in range(1, min(len(sliders), _MOST_IN_A_GRID) + 1):
        more = [weight_slider(model, key, count) for key in sliders[:count]]
        if len(examples) * (len(theories) + _combinations(more)) <= _MOST_SEARCHES / 4:
            kept = more
    left_out = _left_out([plain_name(key, model.grammar) for key in sliders[len(kept) :]])
    step = _grid(Grid(examples, dict(theories)), chosen, kept) | {"leftOut": left_out}
    return _page(title, [step], theories.values())


def _left_out(labels: Sequence[str]) -> str:
    if not labels:
        return ""
    named = ", ".join(f"“{label}”" for label in labels[:_NAMED])
    more = f" and {len(labels) - _NAMED} more" if len(labels) > _NAMED else ""
    return f"A web page has no room for the slider{'s' if labels[1:] else ''} {named}{more}. The app has them all."


def _combinations(sliders: Sequence[Slider]) -> int:
    return prod(len(slider.positions) for slider in sliders)


def _searches(scene: Scene) -> int:
    if scene.grid:
        return len(scene.grid.examples) * len(scene.grid.theories)
    return 1 if scene.clause else _combinations(sliders_of(scene)[:MOST_SLIDERS])


def _check_size(searches: int, sentences: Sequence[Sentence]) -> None:
    if searches > _MOST_SEARCHES or any(len(sentence) > _MOST_WORDS for sentence in sentences):
        raise InputError(
            f"One page holds up to {_MOST_SEARCHES:,} searches, of sentences of up to {_MOST_WORDS} words."
        )


def _for_the_page(sliders: Sequence[Slider]) -> list[dict[str, object]]:
    return [
        {
            "label": slider.label,
            "values": [round(value, 1) for value in slider.positions],
            "start": slider.positions.index(slider.start),
        }
        for slider in sliders
    ]


def _moved(model: Model, sliders: Sequence[Slider]) -> dict[str, Model]:
    return {setting: model.edited(weights) for setting, weights in settings(sliders)}


def _heading(sentence: Sentence) -> str:
    direction = "rtl" if sentence.right_to_left else "ltr"
    source = escape(f"{sentence.meta('source') or ''} {tree_note(sentence.is_proposed, 1)}".strip())
    translation = f" ‘<bdi>{escape(sentence.translation)}</bdi>’" if sentence.translation else ""
    text = escape(judged_text(sentence))
    return f'<p><b><bdi dir="{direction}">{text}</bdi></b>{translation}<br><small>{source}</small></p>'


def _grid(grid: Grid, chosen: str, sliders: Sequence[Slider]) -> Step:
    examples, theories = grid
    moved, twins = _moved(theories[chosen], sliders), twins_in(examples)
    columns = [moved if name == chosen else {"": model} for name, model in theories.items()]
    return {
        "sliders": _for_the_page(sliders),
        "names": {setting: name_html(name_result(model)) for setting, model in moved.items() if sliders},
        "grid": {
            "rows": example_rows(examples.sentences),
            "headings": list(map(_heading, examples)),
            "theories": list(theories),
            "moved": list(theories).index(chosen),
            "kinds": CELL_KINDS,
            "note": unchecked_note(*examples),
            "bySetting": {
                setting: grid_data(
                    examples.sentences, verdict_grid(examples, theories | {chosen: model}), None
                )
                for setting, model in moved.items()
            },
            "sweeps": [
                [sweep(each, models, twin=twins.get(each)) for each in examples] for models in columns
            ],
        },
    }


def _step(scene: Scene) -> Step:
    offered = sliders_of(scene)
    step, sliders = scene.step, offered[:MOST_SLIDERS]
    words = {
        **step.model_dump(include={"title", "text", "question", "explanation"}),
        "choices": scene.quiz.choices,
        "answer": scene.quiz.answer,
        "warning": unexpected(scene),
        "tasks": list(map(str, tasks_of(scene, sliders))),
        "leftOut": _left_out([slider.label for slider in offered[MOST_SLIDERS:]]),
    }
    if scene.grid:
        return words | _grid(scene.grid, next(iter(scene.grid.theories)), ())
    before = "".join(_still(scene, sentence) for sentence in scene.before_the_answer())
    return words | {"before": before} | _answered(scene, sliders)


def _still(scene: Scene, sentence: Sentence) -> str:
    trace = trace_search(sentence, scene.model)
    svg = editable_svg(trace) if scene.step.ask in ON_RR else Picture(trace, []).still_svg()
    return f'{_heading(sentence)}<div class="av-stage still" tabindex="0">{svg}</div>'


def _answered(scene: Scene, sliders: Sequence[Slider]) -> Step:
    if scene.pair:
        differing = differing_rules(*(derivation for _, derivation in scene.pair))
        trees = (_heading(each) + derivation_html(derivation, differing) for each, derivation in scene.pair)
        return {"after": f"{''.join(trees)}<p><small>{DERIVATION_KEY}</small></p>"}
    if scene.table:
        source = escape(f"Counted in the built-in {scene.step.language} treebank.")
        return {"after": f"{scene.table_html()}<p><small>{source}</small></p>"}
    shown = {"after": _heading(scene.sentence), "sliders": _for_the_page(sliders)}
    if scene.clause:
        grammars = {setting: scene.clause.grammar.edited(moved) for setting, moved in settings(sliders)}
        # Probabilities sum to one, so a slider's figure may follow another slider.
        return shown | {
            "readings": {
                setting: {
                    "html": scene.readings_html(grammar),
                    "values": [f"{100 * grammar.p(slider.name):.3g}%" for slider in sliders],
                }
                for setting, grammar in grammars.items()
            }
        }
    models = _moved(scene.model, sliders)
    return shown | {
        "names": {
            setting: name_html(name_result(model, scene.sentence)) for setting, model in models.items()
        },
        "sweep": sweep(scene.sentence, models, scene.probe, scene.shows_verdict),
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
