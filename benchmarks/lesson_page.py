"""Making the web page of a lesson of thirty steps."""

from functools import partial

from agreeviz.lessons.answers import scenes
from agreeviz.lessons.lesson import ON_SEARCH, Lesson, bundled_lessons, parse_lesson
from agreeviz.lessons.offline import lesson_page
from agreeviz.problems.classics import classic_set
from agreeviz.search.model.files import load_model
from benchmarks.timing import cpu_seconds


def main() -> None:
    steps = [step for name, data in bundled_lessons().items() for step in parse_lesson(data, name).step]
    for sliders in (1, 2):
        chosen = [step for step in steps if len(step.sliders) == sliders and step.ask in ON_SEARCH]
        lesson = Lesson(format=3, title="Thirty steps", step=tuple((chosen * 30)[:30]))
        seconds = cpu_seconds(partial(lesson_page, lesson, scenes(lesson, load_model, classic_set)))
        print(f"Steps whose sliders number {sliders}: {seconds:.1f} s of CPU for thirty")


if __name__ == "__main__":
    main()
