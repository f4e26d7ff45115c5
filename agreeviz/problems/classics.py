"""The problem sets that ship with agreeviz: the gallery's examples of each classic system, against its rivals."""

from functools import cache

from agreeviz.formats.gallery import gallery
from agreeviz.problems.problem_set import EMPTY_SET, ProblemSet
from agreeviz.search.model.files import bundled_model
from agreeviz.trees.treebank import Treebank

# Each rival is one switch away.
RIVALS: dict[str, dict[str, dict[str, object]]] = {
    "icelandic-datives": {
        "no intervention": {"intervention": "off"},
        "failure crashes": {"failure": "crash"},
    },
    "tsez-topics": {
        "clauses are phases": {"blockers": ["ccomp"]},
        "no intervention": {"intervention": "off"},
    },
    "kaqchikel-omnivorous": {
        "any noun will do": {"seeks": "any"},
        "no licensing": {"licensing": "off"},
        "failure crashes": {"failure": "crash"},
    },
    "french-participles": {"blind to order": {"order": "off"}, "all probes alike": {"probes": "alike"}},
    "arabic-order": {"one search": {"features": "together"}, "blind to order": {"order": "off"}},
    "swahili-classes": {"obligatory markers": {"markers": "obligatory"}},
    "basque-person-case": {"no intervention": {"intervention": "off"}},
    "english-clauses": {"no phases": {"blockers": []}, "upward only": {"direction": "up"}},
    "german-concord": {"all probes alike": {"probes": "alike"}},
}


@cache
def classic_set(name: str) -> ProblemSet:
    examples = Treebank(name, tuple(sentence for sentence in gallery() if sentence.meta("model") == name))
    problems, model = EMPTY_SET.with_examples(examples), bundled_model(name)
    for words, switch in RIVALS[name].items():
        rival = model.edited({}, theory=model.theory.switched(**switch))
        # The language is in its name, as each set lends its own models.
        full = f"{name.partition('-')[0]}, {words}"
        problems = problems.with_theory(
            full,
            rival.model_copy(update={"name": full, "description": f"{name}, but for one switch: {words}."}),
        )
    return problems
