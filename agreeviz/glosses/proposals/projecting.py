"""Carrying a translation's arguments across to the glossed words."""

from agreeviz.glosses.proposals import english
from agreeviz.glosses.proposals.draft import Draft
from agreeviz.glosses.proposals.rivals import Arc
from agreeviz.glosses.proposals.translation import CORE
from agreeviz.trees.labels import NOMINAL
from agreeviz.trees.sentence import Word

_PERSONAL = ("i", "me", "we", "us", "you", "he", "him", "she", "her", "it", "they", "them")
_ROLES_OF_CASE = {"Nom": "nsubj", "Erg": "nsubj", "Acc": "obj", "Dat": "iobj nsubj", "Gen": "nmod iobj"}


def align_stems(draft: Draft) -> None:
    """Each with the first free word that has its lemma."""
    for at, gloss in draft.glosses.items():
        stems = [gloss.stem, *(stem for stem in gloss.stems if not english.closed_class(stem))]
        same = (word for stem in stems for word in draft.told.free() if english.same_word(stem, word.form))
        if draft.stem(at) not in _PERSONAL and (word := next(same, None)):
            draft.told.align(at, word)


def align_nominals(draft: Draft) -> None:
    """Pronouns by their Person and Number, the best fit first. Then the nouns that a free translation leaves."""
    told = draft.told
    ours = [at for at in draft.loose(*NOMINAL) if draft.feature(at, "PronType") not in ("Exp", "Rel")]
    pronouns = [at for at in ours if draft.tag(at) == "PRON"]
    fits = {(at, word): _fit(draft, at, word) for at in pronouns for word in told.free()}
    for at, word in sorted(fits, key=fits.__getitem__, reverse=True):
        if fits[at, word] and at not in told.of and not told.source(word):
            told.align(at, word)
    nouns = [at for at in ours if at not in told.of and draft.case(at) in ("", "Nom", "Abs", "Erg", "Acc")]
    wanted = [word for word in told.free() if word.relation in CORE and word.upos in ("NOUN", "PROPN")]
    if len(nouns) == len(wanted) and {*nouns}.isdisjoint(pronouns):
        told.of.update(zip(nouns, wanted, strict=True))


def _fit(draft: Draft, at: int, word: Word) -> int:
    """0 if the English word cannot stand for this pronoun."""
    ours, known = {"Person": "3", **draft.words[at].features}, english.pronoun_features(word.form)
    theirs = {name.removesuffix("[psor]"): value for name, value in known.items()}
    if "Reflex" in ours or "Reflex" in theirs:
        return int(ours.get("Reflex") == theirs.get("Reflex"))
    are_singular = {each["Number"] == "Sing" for each in (ours, theirs) if "Number" in each}
    if ours["Person"] != theirs.get("Person") or len(are_singular) > 1 or word.relation == "expl":
        return 0
    role = "nmod" if "Poss" in theirs else draft.told.role(word)
    roles = _ROLES_OF_CASE.get(draft.case(at), "nsubj obj iobj" if draft.is_bare(at) else "obl").split()
    return (5 if role in roles else 3 if role in CORE else 1) + (ours.get("Gender") == theirs.get("Gender"))


def _told_arc(draft: Draft, at: int, word: Word) -> Arc | None:
    """The predicate and the role that an English word has, or the phrase that it is part of."""
    told, chain = draft.told, draft.told.upwards(word)
    clauses = [each for each in chain[1:] if each in told.predicates]
    hosts = map(told.source, [*clauses, *told.below(clauses[0], "xcomp")] if clauses else [])
    if not (verb := next((each for each in hosts if each in draft.predicates), 0)):
        return None
    phrase = chain[chain.index(clauses[0]) - 1]
    if phrase.relation == "dislocated" or told.markers(phrase)[:1] == ["as"]:
        return None  # a topic, whose role is that of some pronoun
    role = "obl" if phrase != word and told.source(phrase) and word.relation != "conj" else told.role(phrase)
    lacks_subject = not (clauses[0].head or told.below(clauses[0], "nsubj", "csubj", "expl"))
    if lacks_subject and at and phrase.id < clauses[0].id and draft.is_bare(at):
        role = "nsubj"  # English always has one, so the parser has missed it
    # English may put an active in the passive.
    agent = next((told.source(w) for w in told.below(clauses[0], "obl") if "by" in told.markers(w)), 0)
    is_active = agent and not draft.dependents(agent, "case") and not draft.feature(verb, "Voice")
    if is_active and draft.case(agent) != "Ins" and told.below(clauses[0], "aux"):
        role = "nsubj" if at == agent else "obj" if phrase.deprel == "nsubj:pass" else role
    return Arc(at, verb, role)


def expected_arcs(draft: Draft, nouns: list[int]) -> dict[int, Arc]:
    """What the translation says of each noun, corrected for what English cannot do with Datives."""
    told, datives = draft.told, [at for at in nouns if draft.case(at) == "Dat"]
    arcs = {at: arc for at in nouns if at in told.of and (arc := _told_arc(draft, at, told.of[at]))}
    for at, (_, verb, role) in list(arcs.items()):
        themes = [each for each in arcs if arcs[each] == Arc(each, verb, "obj") and draft.is_bare(each)]
        is_literal = any(english.same_word(draft.stem(verb), word.form) for word in told.tree)
        if role == "iobj" and draft.case(at) not in ("", "Nom", "Abs", "Acc", "Dat", "Gen"):
            arcs[at] = Arc(at, verb, "obl")
        elif at in datives and (role == "obl" or (role == "obj" and draft.conventions.unmarked == "Abs")):
            arcs[at] = Arc(at, verb, "iobj")
        elif at in datives and role == "nsubj" and themes and not is_literal:  # “please” as “like”
            arcs |= {at: Arc(at, verb, "iobj"), themes[0]: Arc(themes[0], verb, "nsubj")}
    for lower in (at for at in draft.predicates if draft.verb_form(at) == "Inf"):
        # An infinitive keeps its subject where the clause above has a Dative or an expletive.
        upper = draft.words[lower].head
        for at in [at for at in nouns if 0 < upper < at < lower and draft.is_bare(at)][:1]:
            above = {dative: Arc(dative, upper, "nsubj") for dative in datives[:1] if dative < at}
            if above or draft.dependents(upper, "expl"):
                arcs |= above | {at: Arc(at, lower, "nsubj")}
    return arcs


def dropped_pronouns(draft: Draft) -> dict[Arc, Word]:
    """Those that no word stands for, by their places in the glossed clauses."""
    told = draft.told
    free = (
        word for word in told.free() if word.form.lower() in _PERSONAL and word.relation in (*CORE, "obl")
    )
    whole = [word for word in free if not any(map(told.source, told.below(word, "conj", "case")))]
    return {arc: word for word in whole if (arc := _told_arc(draft, 0, word)) and arc.relation in CORE}
