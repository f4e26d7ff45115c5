"""The problem sets that ship with agreeviz: each classic system's examples, against its rivals."""

from collections.abc import Sequence
from functools import cache

from agreeviz.classics import systems
from agreeviz.formats.gallery import classic_examples
from agreeviz.problems.problem_set import EMPTY_SET, ProblemSet
from agreeviz.search.model.files import bundled_model


@cache
def classic_set(name: str) -> ProblemSet:
    problems, model = EMPTY_SET.with_examples(classic_examples(name)), bundled_model(name)
    for words, rival in systems()[name].rivals.items():
        if rival.model:
            problems = problems.with_theory(rival.model)
            continue
        edited = model.edited(rival.weights, theory=model.theory.switched(**rival.theory))
        # The language is in its name, as each set lends its own models.
        full = f"{name.partition('-')[0]}, {words}"
        about = {"name": full, "description": f"{name}, but for one thing: {words}."}
        problems = problems.with_theory(full, edited.model_copy(update=about))
    return problems


def claims(name: str, theories: Sequence[str]) -> list[str]:
    """For theories of this set, names that do not show which is the language's own."""
    rivals = dict(zip(classic_set(name).theories[1:], systems()[name].rivals, strict=True))
    own = {other: system.claim for other, system in systems().items() if system.claim}
    found = [own.get(theory) or rivals.get(theory, theory) for theory in theories]
    return found if len(set(found)) == len(found) else list(theories)
