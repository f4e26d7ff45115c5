"""What training does for a learned profile: it adds silent arguments, and afterwards reads off the exceptions."""

from collections.abc import Sequence

from torch import Tensor

from agreeviz.search.engine.walk import Walk
from agreeviz.search.learn.profiles.assuming import learn_assumed
from agreeviz.search.learn.profiles.exemptions import learn_exemptions
from agreeviz.search.learn.profiles.found import found_goals
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.analyses import analyses
from agreeviz.syntax.features import UNMARKED, Match, features_that
from agreeviz.trees.sentence import Sentence

_MOST_COPIES, _SHORT = 40, 25  # sentences, and words in each


def with_silent_arguments(sentences: Sequence[Sentence], model: Model) -> list[Sentence]:
    """Copies of a few, with the pronouns that their verbs' forms imply, so that the search learns to find those.

    A Breton verb agrees with no spoken subject at all.
    """
    if not model.encoding.learned_profile:
        return []
    encoding, copies = model.encoding, list[Sentence]()
    for sentence in sentences:
        if len(sentence) > _SHORT or sentence.bracketed:
            continue
        plainest = analyses(sentence, encoding)[0]
        added = plainest.sentence.words[len(sentence) :]
        if not plainest.doubt and any(features_that(Match.CLASHES, pro.features, UNMARKED) for pro in added):
            copies.append(plainest.sentence)
        if len(copies) >= _MOST_COPIES:
            break
    return copies


def with_exemptions(model: Model, walk: Walk, among: Tensor) -> Model:
    """`model` has just been trained on the trees of `walk`. `among` marks the probes of the real ones."""
    if not (profile := model.encoding.learned_profile):
        return model
    probes = list(found_goals(walk, model.weights, among))
    learned = {"exemption": learn_exemptions(probes, model.default), "assumed": learn_assumed(probes)}
    return model.model_copy(update={"profile": profile.model_copy(update=learned)})
