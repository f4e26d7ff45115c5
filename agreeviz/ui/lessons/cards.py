"""Lessons as cards, under the headings of their units."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from agreeviz.classics import systems
from agreeviz.draw.tables import pick
from agreeviz.draw.text import clipped, escape
from agreeviz.errors import InputError
from agreeviz.formats.gallery import classic_examples, example
from agreeviz.formats.reader import parse_treebank
from agreeviz.lessons.lesson import Lesson, Step
from agreeviz.lessons.thumbnail import thumbnail
from agreeviz.trees.sentence import Sentence
from agreeviz.ui.widgets.display import counted


@lru_cache(maxsize=128)
def _written(text: str) -> tuple[Sentence, ...]:
    return parse_treebank(text).sentences


def sentences_of(step: Step) -> tuple[Sentence, ...]:
    """None if they are in a saved problem set, or cannot be read."""
    name = (step.problem_set or "").strip()
    with suppress(InputError):
        if step.tree:
            return _written(step.tree)
        if not name:
            return (example(step.sentence),) if step.sentence else ()
        if name in systems() or "\n" in name:
            found = classic_examples(name).sentences if name in systems() else _written(name)
            return tuple(each for each in found if step.sentence in (None, each.sent_id))
    return ()


def _picture(lesson: Lesson, drawn: set[str]) -> str:
    """Of a sentence that no earlier card has, if it can be."""
    # A tree from the gallery is ready, and plain English would have to wait for the parser.
    steps = [step for step in lesson.step if step.sentence] or lesson.step
    shown = [(sentence, step.probe) for step in steps for sentence in sentences_of(step)[:1]]
    if not shown:
        return '<svg aria-hidden="true"></svg>'
    sentence, probe = next(((each, probe) for each, probe in shown if each.text not in drawn), shown[0])
    drawn.add(sentence.text)
    return thumbnail(sentence, probe)


def _card(name: str, lesson: Lesson, title: str, picture: str, is_first: bool) -> str:
    summary = f"<p><bdi>{escape(clipped(lesson.summary, 200))}</bdi></p>" if lesson.summary else ""
    start, css = ("<b>Start here</b> · ", "av-first") if is_first else ("", "")
    return (
        f'<li class="{css}">{picture}{pick(title, name)}{summary}'
        f"<small>{start}{counted(len(lesson.step), 'step')}</small></li>"
    )


def cards_html(lessons: Mapping[str, Lesson], *, is_course: bool) -> str:
    """The course's units are numbered, and its first lesson is marked."""
    units: dict[str, list[str]] = {}
    titles, drawn = [lesson.title for lesson in lessons.values()], set[str]()
    for name, lesson in lessons.items():
        title = lesson.title if titles.count(lesson.title) == 1 else f"{lesson.title} ({name})"
        picture = _picture(lesson, drawn)
        card = _card(name, lesson, clipped(title.strip() or name, 120), picture, is_course and not units)
        units.setdefault(lesson.unit, []).append(card)
    sections = []
    for number, (unit, cards) in enumerate(units.items(), 1):
        heading = f"<h2>{number}. {escape(unit)}</h2>" if is_course else f"<h3>{escape(unit)}</h3>"
        sections.append(f"<section>{heading if unit else ''}<ul>{''.join(cards)}</ul></section>")
    return f'<div class="av-course">{"".join(sections)}</div>'
