"""The problem sets that ship with agreeviz: each classic system's examples, against its rivals."""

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
