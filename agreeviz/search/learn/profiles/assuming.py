"""What goals have where the treebank does not say: a name is singular, and Dutch “wij” is plural."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from agreeviz.search.learn.profiles.found import Found
from agreeviz.syntax.features import UNMARKED
from agreeviz.syntax.profile import Assumed, Pattern, Seen, normal_form

_NEARLY_ALL = 0.8
_LEAST_SEEN = 2


def learn_assumed(probes: Sequence[Found]) -> tuple[Assumed, ...]:
    """By part of speech, and then for each pronoun that differs from the others."""
    by_class = defaultdict[tuple[str, str], Counter[str]](Counter)
    by_pronoun = defaultdict[tuple[str, str], Counter[str]](Counter)
    for found in probes:
        if not found.goal:
            continue
        for feature in sorted(found.shows.keys() - found.gets.keys()):
            if found.syntax.is_nominal(found.goal):
                by_class[found.goal.upos, feature][found.shows[feature]] += 1
            if found.goal.upos == "PRON" and "," not in found.goal.form:
                by_pronoun[normal_form(found.goal.form), feature][found.shows[feature]] += 1
    usual = {}
    for (upos, feature), values in sorted(by_class.items()):
        # A noun's Gender is its own, however common one of them is.
        if feature in UNMARKED and (seen := _seen(values, UNMARKED[feature])):
            usual[upos, feature] = Assumed(
                word=Pattern(upos=(upos,)), feats=f"{feature}={UNMARKED[feature]}", seen=seen
            )
    pronouns = defaultdict[str, dict[str, Seen]](dict)
    for (form, feature), values in sorted(by_pronoun.items()):
        value = values.most_common(1)[0][0]
        is_news = ("PRON", feature) not in usual or value != UNMARKED[feature]
        if is_news and feature != "Gender" and (seen := _seen(values, value)):
            pronouns[f"{feature}={value}"][form] = seen
    listed = [
        Assumed(
            word=Pattern(upos=("PRON",), form=tuple(forms)),
            feats=feats,
            seen=Seen(*map(sum, zip(*forms.values(), strict=True))),
        )
        for feats, forms in pronouns.items()
    ]
    return (*listed, *usual.values())


def _seen(values: Counter[str], value: str) -> Seen | None:
    seen = Seen(values[value], values.total())
    return seen if seen.times >= _LEAST_SEEN and seen.share >= _NEARLY_ALL else None
