"""The arguments that a clause may have dropped. Such an argument takes the probe's features, so it must be earned."""

from collections.abc import Iterator
from typing import NamedTuple

from agreeviz.search.encode.whitelist import is_probe
from agreeviz.search.model.model import Encoding
from agreeviz.syntax.dependencies import RELATION_OF_ROLE, role_of
from agreeviz.syntax.features import IMPLIED, Features, Match, all_fit, compare, is_infinitive, shown_by
from agreeviz.syntax.patterns import matches
from agreeviz.syntax.profile import Silent
from agreeviz.syntax.structure import COMPLEMENTS, CORE_ROLES, Clause, Link, Role, Syntax
from agreeviz.syntax.textbook import ROLE_OF_LAYER
from agreeviz.trees.controllers import stated_controller
from agreeviz.trees.labels import VERBAL, Layer, relation_name, value_name
from agreeviz.trees.sentence import EMPTY, Sentence, Word, format_pairs, parse_pairs

_FEW = ("Dual", "Tri", "Pauc")


class Option(NamedTuple):
    words: str
    word: Word  # as this option has it; a new silent argument has the ID 0
    doubt: str = ""  # why it cannot earn “derived”


def is_silent(sentence: Sentence, node: int) -> bool:
    return node > 0 and sentence[node].is_silent


def silent_arguments(syntax: Syntax, encoding: Encoding) -> Iterator[list[Option | None]]:
    """For each marker that lacks its argument, the options. None leaves the clause as it is."""
    written = [word for word in syntax.sentence if word.is_silent]
    for (clause, layer), features in markers_shown(syntax, encoding).items():
        if not (features and (entry := _droppable(syntax, clause, layer, encoding))):
            continue
        present = _in_its_place(syntax, clause, layer, entry)
        if present and not present.is_silent:
            continue
        if not present and any(stated_controller(syntax.sentence, verb, layer) for verb in clause.verbs):
            continue  # the tree's own goal is what explains the form
        pro = _pro(clause, entry, features, present)
        said = f"{value_name('Case', entry.case or '')} {relation_name(entry.relation)}".strip()
        if clause.predicate.upos == "VERB":
            said += f" of {clause.predicate.form}"
        if present:
            written = [word for word in written if word != present]
            yield [Option(f"a silent {said}", pro, _seldom(clause, entry))]
            continue
        option = Option(f"a silent {said}", pro, _doubt_about(pro, entry, syntax, clause, encoding))
        yield [None, option] if entry.rare or may_do_without(syntax, clause, entry) else [option]
    for word in written:
        yield _unmarked(word, syntax, encoding)


def missing_argument(syntax: Syntax, clause: Clause, layer: Layer, encoding: Encoding) -> Silent | None:
    """The profile's entry for it, if the clause lacks the argument that this marker stands for."""
    entry = _droppable(syntax, clause, layer, encoding)
    if not entry or clause.link is Link.ATTRIBUTIVE or _in_its_place(syntax, clause, layer, entry):
        return None
    return entry


def may_do_without(syntax: Syntax, clause: Clause, entry: Silent) -> bool:
    """Whether something else may explain the verb's form: another clause's noun, or an expletive."""
    # An auxiliary over an infinitive, as in Hindi's “has to read”, may do without a subject.
    if clause.link is Link.RELATIVE or is_infinitive(clause.predicate):
        return True
    if not any(map(syntax.is_finite, clause.verbs)):
        return True
    is_subject = role_of(entry.relation) is Role.SUBJECT
    return is_subject and (clause.may_share_subject or bool(clause.filling(Role.EXPLETIVE)))


def _unmarked(pro: Word, syntax: Syntax, encoding: Encoding) -> list[Option | None]:
    """For an argument that is known from the translation, and that no marker of this grammar stands for."""
    role, profile = syntax.role(pro), encoding.profile
    for adposition in syntax.adpositions(pro):
        if shown := shown_by(adposition, None, (None,)):  # it settles what the translation leaves open
            told = pro._replace(feats=format_pairs({**shown, **pro.features}))
            return [Option(f"a silent object of {adposition.form}", told)]
    if role is Role.OBJECT and not syntax.case(pro):  # had it been spoken, it might have been marked
        cases = ("Nom", "Acc")
        return [
            Option(f"a silent {value_name('Case', case)} object", pro.with_misc(Case=case)) for case in cases
        ]
    clause = syntax.clause_around(pro)
    if role is Role.SUBJECT and clause and profile and profile.silent:
        entries = (_droppable(syntax, clause, layer, encoding) for layer in encoding.layers)
        drops = any(entry and not entry.rare for entry in entries)
        if not (drops or clause.may_share_subject):
            doubt = f"{clause.predicate.form} needs a silent subject, and this language drops none here."
            return [Option("a silent subject", pro, doubt)]
    return [None]


def markers_shown(syntax: Syntax, encoding: Encoding) -> dict[tuple[Clause, Layer], dict[str, str]]:
    """What each clause's verbs show together."""
    shown: dict[tuple[Clause, Layer], dict[str, str]] = {}
    for word in syntax.sentence:
        if word.upos not in VERBAL or is_infinitive(word) or not is_probe(word, encoding.probes):
            continue
        if (clause := syntax.clause_of(word)).link is not Link.ATTRIBUTIVE:
            for layer in encoding.layers:
                shown[clause, layer] = shown_by(word, layer, encoding.layers) | shown.get((clause, layer), {})
    return shown


def as_one_verb(clause: Clause) -> Word:
    """Its predicate, with its auxiliaries' features too."""
    verbs = (*clause.helpers, clause.predicate)
    features = {name: value for verb in verbs for name, value in verb.features.items()}
    return clause.predicate._replace(feats=format_pairs(features))


def _droppable(syntax: Syntax, clause: Clause, layer: Layer, encoding: Encoding) -> Silent | None:
    """The profile's first entry that fits."""
    usual = Silent(relation=RELATION_OF_ROLE[ROLE_OF_LAYER.get(layer or "", Role.SUBJECT)], layer=layer or "")
    entries = (encoding.profile and encoding.profile.silent) or (usual,)
    verb = as_one_verb(clause)
    return next(
        (each for each in entries if each.layer == (layer or "") and matches(each.verb, verb, syntax)), None
    )


def _in_its_place(syntax: Syntax, clause: Clause, layer: Layer, entry: Silent) -> Word | None:
    role = role_of(entry.relation)
    if role is Role.SUBJECT:
        # Where subjects are freely dropped, what a treebank calls an expletive is mostly a clitic.
        is_free = entry.seen is not None and not entry.rare
        words = clause.filling(Role.SUBJECT) if is_free else clause.filling(Role.SUBJECT, Role.EXPLETIVE)
    else:
        words = [word for word in syntax.children(clause.predicate) if word.relation == entry.relation]
    if layer == (entry.case or "").lower():  # such a marker goes by Case, and not by role
        words += [
            word for word in clause.filling(*CORE_ROLES, Role.OBLIQUE) if syntax.case(word) == entry.case
        ]
    return min(words, key=lambda word: word.is_silent, default=None)


def _pro(clause: Clause, entry: Silent, shown: Features, written: Word | None) -> Word:
    """One that is written in the tree, from the translation, keeps what is known of it."""
    case = {"Case": entry.case} if entry.case else {}
    pro = written or Word(0, "pro", EMPTY, "PRON", head=clause.predicate.id, deprel=entry.relation)
    known = dict(pro.features)
    # English has no dual, and no plural of respect.
    if (
        known.get("Number") == "Plur" and shown.get("Number") in _FEW
    ) or "Polite" in clause.predicate.features:
        known.pop("Number", None)
    feats = format_pairs({**shown, **parse_pairs(entry.feats), **case, **known})
    if "Case" in pro.features:
        return pro._replace(feats=feats)
    return pro._replace(feats=feats).with_misc(
        Gloss=pro.misc_value("Gloss") or "(silent)", **case, Silent="Yes"
    )


def _seldom(clause: Clause, entry: Silent) -> str:
    verb, argument = clause.predicate.form, relation_name(entry.relation)
    return f"{verb} needs a silent {argument}, which this language seldom has here." if entry.rare else ""


def _doubt_about(pro: Word, entry: Silent, syntax: Syntax, clause: Clause, encoding: Encoding) -> str:
    verb = clause.predicate.form
    if not (encoding.profile and encoding.profile.silent):
        return "It needs a silent argument, and no profile says whether this language drops any."
    if entry.rare:
        return _seldom(clause, entry)
    if rival := _could_be_the_argument(syntax, clause):
        return f"{verb} needs a silent argument, but {rival.form} could be that argument."
    if compare("Person", pro.features.get("Person", "3"), "3") is Match.CLASHES:
        return ""
    if clause.link is Link.RELATIVE:
        return f"The clause of {verb} needs a silent argument, which may be the noun that it modifies."
    if role_of(pro.deprel) is not Role.SUBJECT:
        return ""
    if (shared := syntax.subject(clause)) and not shared.is_silent:
        return f"{verb} needs a silent subject, but it may share {shared.form} with another verb."
    if goal := _long_distance_goal(syntax, clause, pro, encoding):
        return f"{verb} needs a silent subject with just the features of {goal.form}, which may be its goal."
    return ""


def _could_be_the_argument(syntax: Syntax, clause: Clause) -> Word | None:
    """A bare nominal whose role nobody has settled."""
    roles = [Role.UNSETTLED]
    if syntax.sentence.is_proposed and not syntax.sentence.translation:
        roles += [Role.OBLIQUE]
    return next(
        (word for word in clause.filling(*roles) if syntax.is_noun(word) and syntax.is_unmarked(word)), None
    )


def _long_distance_goal(syntax: Syntax, clause: Clause, pro: Word, encoding: Encoding) -> Word | None:
    """The bare object of an infinitive that shows the same features as the verb above it."""
    shown = shown_by(pro, None, (None,))
    is_telling = not all_fit(shown, IMPLIED | dict(encoding.default))
    below = clause.filling(*COMPLEMENTS, Role.OBJECT) if is_telling else []
    for infinitive in filter(is_infinitive, [clause.predicate, *below]):
        own = shown_by(infinitive, None, (None,))
        for word in syntax.clause_of(infinitive).filling(Role.OBJECT, Role.HOST):
            features = {**IMPLIED, **word.features}
            if own and syntax.is_unmarked(word) and all_fit(shown | own, features):
                return word
    return None
