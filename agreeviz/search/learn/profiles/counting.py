"""The part of a profile that can be counted before training."""

from collections.abc import Sequence

from agreeviz.search.learn.profiles.adpositions import learn_markers
from agreeviz.search.learn.profiles.clauses import Marked, learn_default, learn_mixed_gender, marked_clauses
from agreeviz.search.learn.profiles.concord import learn_concord
from agreeviz.search.learn.profiles.dropping import learn_silent
from agreeviz.search.model.model import NEWEST_FORMAT, Model
from agreeviz.syntax import profile as profiles
from agreeviz.syntax.analysing import analyse, analyse_with
from agreeviz.syntax.features import IMPLIED, Match, features_that
from agreeviz.syntax.profile import Profile, Resolution
from agreeviz.syntax.textbook import controller
from agreeviz.trees.sentence import Sentence

LEAST_CLAUSES = 20
_CLEAR_LEAD = 5  # clauses


def with_counted_profile(model: Model, sentences: Sequence[Sentence]) -> Model:
    """As it is, if there are too few finite clauses in dependency trees to count."""
    sentences = [sentence for sentence in sentences if not sentence.bracketed]
    trees = list(map(analyse, sentences))
    profile = Profile(
        format=profiles.FORMAT,
        name=model.name,
        learned=True,
        default=model.default,
        other_adposition="Obl",
        marker=learn_markers(trees),
        concord=learn_concord(trees),
    )
    clauses = list(marked_clauses([analyse_with(each, profile) for each in sentences], model.encoding))
    if len(clauses) < LEAST_CLAUSES:
        return model
    default = learn_default(clauses, model.default)
    learned = {
        "default": default,
        "silent": learn_silent(clauses),
        "resolution": Resolution(mixed=learn_mixed_gender(clauses) if "Gender" in default else {}),
        "controller": _textbook_rule(clauses, default),
    }
    update = {"format": NEWEST_FORMAT, "default": default, "profile": profile.model_copy(update=learned)}
    return model.model_copy(update=update)


def _textbook_rule(clauses: Sequence[Marked], default: dict[str, str]) -> str:
    """The baseline, which no search reads. It is the subject, unless Hindi's rule is plainly better."""
    by_subject, by_case = (_misses(clauses, rule, default) for rule in ("subject", "unmarked"))
    return "unmarked" if by_subject - by_case >= max(_CLEAR_LEAD, by_subject / 4) else "subject"


def _misses(clauses: Sequence[Marked], rule: str, default: dict[str, str]) -> int:
    missed = 0
    for syntax, clause, _, layer, shows in clauses:
        word = controller(syntax, clause.predicate, layer, rule)
        if syntax.subject(clause):
            missed += bool(
                features_that(Match.CLASHES, shows, {**IMPLIED, **word.features} if word else default)
            )
    return missed
