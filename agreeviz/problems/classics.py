"""The problem sets that ship with agreeviz: the gallery's examples of each classic system, against its rivals."""

from functools import cache

from agreeviz.classics import systems
from agreeviz.formats.gallery import gallery
from agreeviz.problems.problem_set import EMPTY_SET, ProblemSet
from agreeviz.search.model.files import bundled_model
from agreeviz.trees.treebank import Treebank


@cache
def classic_set(name: str) -> ProblemSet:
    examples = Treebank(name, tuple(sentence for sentence in gallery() if sentence.meta("model") == name))
    problems, model = EMPTY_SET.with_examples(examples), bundled_model(name)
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
