"""“Derived” must be earned. These constraints each doubt a sentence whose every search agrees."""

from collections.abc import Callable, Iterator

from agreeviz.errors import quoted
from agreeviz.search.verdicts.derivation import Searched
from agreeviz.syntax.features import Features, Match, features_that, has_finite_form, in_any_layer, shown_by
from agreeviz.syntax.profile import IN_CONCORD
from agreeviz.syntax.structure import COMPLEMENTS, Role
from agreeviz.trees.labels import AGREEMENT_FEATURES, VERBAL
from agreeviz.trees.sentence import EMPTY, Word

_LAYERS = (None, "subj", "obj")


def _something_checked(searched: Searched) -> str:
    if any(check.shows or (check.is_unspoken and check.met) for check in searched.checks):
        return ""
    valued = " or ".join(searched.encoding.valued)
    if not searched.sentence.is_proposed or any(word.misc_value("Gloss") for word in searched.sentence):
        return f"No probe here is marked for {valued}, so there is nothing to check."
    forms = " and ".join(dict.fromkeys(quoted(check.word.form) for check in searched.checks[-2:]))
    return f"No verb here shows {valued}, so there is nothing to check: {forms} would look the same with any goal."


def _unprobed(searched: Searched) -> list[Word]:
    probes = {check.word.id for check in searched.checks}
    return [word for word in searched.sentence if word.id not in probes]


def _modifiers(searched: Searched) -> Iterator[tuple[Word, Features]]:
    """Each with the features of its noun. A predicate has those that its copula found."""
    syntax, unprobed = searched.syntax, _unprobed(searched)
    for word in unprobed:
        # A treebank may give a numeral the Number of its own form.
        is_telling = word.upos in ("ADJ", "DET") or (word.upos == "NUM" and word.misc_value("Gloss"))
        if is_telling and (noun := syntax.modified_noun(word)):
            yield word, noun.features
    for check in searched.checks:
        predicate = syntax.clause_of(check.word).predicate
        if check.goal and not check.layer and predicate.upos == "ADJ" and predicate in unprobed:
            yield predicate, check.gets


def _concord(searched: Searched) -> str:
    """A sentence is not derived on its verbs alone if an adjective or an article is plainly wrong."""
    features = searched.encoding.profile.concord if searched.encoding.profile else IN_CONCORD
    for word, noun in _modifiers(searched):
        if "Person" in word.features or "Poss" in word.features:
            continue  # a possessive has its owner's features
        shown = {name: value for name, value in shown_by(word, None, (None,)).items() if name in features}
        if clashing := features_that(Match.CLASHES, shown, noun):
            return f"The verbs agree, but {quoted(word.form)}, which is no probe, lacks its noun's {clashing[0]}."
    return ""


def _nothing_unchecked(searched: Searched) -> str:
    """The gloss says that something agrees, and no search has looked at it."""
    probes = {check.word.id for check in searched.checks}
    for word in filter(_is_meant, searched.sentence):
        shown = _unchecked_on_a_probe(searched, word) if word.id in probes else _unchecked(searched, word)
        if shown:
            model = searched.trace.model.name
            return f"{quoted(word.form)} shows {' and '.join(shown)}, which no probe of {model} checks."
    return ""


def _unchecked_on_a_probe(searched: Searched, word: Word) -> list[str]:
    """A Hungarian verb shows whether its object is definite. A Basque verbal noun only has an article."""
    is_finite = "Person" in word.features or (word.misc_value("Gloss") and has_finite_form(word.features))
    profile, clause = searched.encoding.learned_profile, searched.syntax.clause_of(word)
    is_intransitive = not (clause.filling(Role.OBJECT, *COMPLEMENTS) or word.misc_value("Gloss"))
    if profile and is_intransitive and word.features.get("Definite") == "Ind":
        return []  # a treebank writes this on every verb that has no object
    agrees = word.upos in VERBAL and "Definite" in word.features and is_finite
    return ["definiteness"] if agrees and "Definite" not in searched.encoding.features else []


def _unchecked(searched: Searched, word: Word) -> list[str]:
    syntax, has_rules = searched.syntax, searched.encoding.grammar is not None
    if word.upos in VERBAL and word.misc_value("Probe") != "No" and has_rules:
        return list(in_any_layer(word.features, AGREEMENT_FEATURES))  # the grammar gives such a verb no probe
    if word.upos not in ("ADP", "SCONJ") or syntax.role(word):
        return []
    shown = {name: value for layer in _LAYERS for name, value in shown_by(word, layer, _LAYERS).items()}
    if word.upos == "SCONJ" or "Person" in shown or not (noun := syntax.parent(word)):
        return list(shown)
    # It holds an article, as French “des” does, or links an owner to what is owned. A place has a class of its own.
    owned = syntax.modified_noun(word)
    clashes = [features_that(Match.CLASHES, shown, each.features) for each in filter(None, (noun, owned))]
    return [name for name in min(clashes, key=len) if owned or name != "NounClass"]


def _is_meant(word: Word) -> bool:
    """A linguist glosses what matters. A treebank lists all, and may copy a noun's features to its postposition."""
    return "AdpType" not in word.features and (word.xpos == EMPTY or word.misc_value("Gloss") is not None)


EARNING: dict[str, Callable[[Searched], str]] = {
    "Something is checked": _something_checked,
    "Concord": _concord,
    "Nothing is left unchecked": _nothing_unchecked,
}
