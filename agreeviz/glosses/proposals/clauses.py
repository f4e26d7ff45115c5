"""Proposing a sentence's predicates, their auxiliaries and complementizers, and how its clauses are joined."""

from itertools import groupby

from agreeviz.glosses.proposals import english
from agreeviz.glosses.proposals.draft import Draft
from agreeviz.glosses.proposals.translation import CLAUSAL, CORE, Translation
from agreeviz.glosses.understanding import gloss_of, with_gloss
from agreeviz.trees.labels import NOMINAL, VERBAL
from agreeviz.trees.sentence import EMPTY

_NONFINITE = {"Inf": "xcomp", "Ger": "xcomp", "Conv": "advcl", "Vnoun": "ccomp"}
_RELATIVES = ("that", "which", "who", "whom")


def retag(draft: Draft) -> None:
    """“Fish” is a verb or a noun as translated, if the glosses would otherwise have too few verbs or too many."""
    told = draft.told
    for at in draft.loose("VERB") if told.predicates and all(w.upos != "VERB" for w in told.tree) else ():
        is_tensed = not {"Tense", "Aspect", "Mood", "Person"}.isdisjoint(draft.words[at].features)
        if not is_tensed and draft.loose("AUX") and draft.tag(at + 1) in ("ADJ", "NOUN"):
            draft.give(at, "ADJ")  # a participle, as in “grown man”
    for at in [at for at in draft.loose() if at in told.of]:
        theirs, tag, may_be = told.of[at], draft.tag(at), english.lemmas(draft.stem(at)) or VERBAL
        surplus = len(draft.loose("VERB")) - sum(word.upos == "VERB" for word in told.predicates)
        is_bare = gloss_of(draft.words[at]) == draft.stem(at)
        is_verb = theirs in told.predicates and theirs.upos == "VERB" and surplus < 0 and tag not in VERBAL
        is_noun = theirs.upos == "NOUN" and surplus > 0 and tag == "VERB" and is_bare and told.predicates
        if theirs.upos == "INTJ" and is_bare:
            draft.words[at] = draft.words[at]._replace(upos="INTJ", feats=EMPTY)
        elif theirs.upos in may_be and (is_verb or is_noun or (tag == "VERB" and theirs.relation == "aux")):
            draft.words[at] = with_gloss(draft.words[at]._replace(upos=theirs.upos), draft.glosses[at])


def find_predicates(draft: Draft) -> None:
    """The verbs, and what stands for a predicate of the translation. A free one has another verb for ours."""
    told = draft.told
    for at in draft.loose("VERB"):
        is_root = at in told.of or english.lemmas(draft.stem(at)).get("VERB") == draft.stem(at)
        has_host = draft.tag(at + 1) == "VERB" and at + 1 not in told.of
        if is_root and has_host and gloss_of(draft.words[at]) == draft.stem(at):
            draft.attach(at, at + 1, "compound")  # as in Hindi khaa liyaa ‘eat took’
    verbs = [at for at, word in draft.words.items() if word.upos == "VERB" and word.relation != "compound"]
    spare = [at for at in verbs if told.of.get(at) not in told.predicates]
    draft.predicates = verbs
    for word in sorted(told.predicates, key=lambda each: each.upos != "VERB"):
        host, copulas = told.source(word), told.below(word, "cop")
        if host not in verbs and spare:
            host = spare.pop(0)
        elif draft.tag(host) not in (*VERBAL, "ADJ", "NOUN", "PROPN") or told.below(word, "case"):
            host = next(map(told.source, copulas), 0)  # then “be” is the verb
        if host and (copulas or draft.tag(host) in VERBAL):
            told.align(host, word)
            draft.predicates = sorted({*draft.predicates, host})
    if any(draft.told.relation(at) in CORE and not draft.verb_form(at) for at in spare):
        draft.told = Translation("")  # its parse takes a finite verb for an argument, so it cannot be trusted
    _find_markers(draft)
    for _, stretch in groupby(draft.words, lambda at: _stretch(draft, at)):
        if {*(span := list(stretch))}.isdisjoint(draft.predicates) and {*span} & {*draft.loose("AUX")}:
            draft.predicates = sorted([*draft.predicates, _nonverbal_predicate(draft, span)])


def _find_markers(draft: Draft) -> None:
    """“That” may open a relative clause or a complement. In “boy that book read” it is a demonstrative."""
    for at in draft.loose("DET", "PRON"):
        if not (verb := next((each for each in draft.predicates if each > at), 0)):
            continue
        link, own, has_two = draft.told.relation(verb), draft.told.relation(at), len(draft.predicates) > 1
        opens = draft.tag(at + 1) in ("PROPN", "PRON") or draft.stem(at + 1) == "the"
        is_likely = link == "acl" if link else opens or (has_two and draft.tag(at + 1) != "NOUN")
        is_relative = draft.feature(at, "PronType") == "Rel" or (is_likely and draft.stem(at) in _RELATIVES)
        nouns = [each for each in (at - 1, at - 2) if draft.tag(each) in ("NOUN", "PROPN")]
        follows_verb = has_two and own != "det" and draft.tag(at - 1) in VERBAL
        if is_relative and nouns and not draft.words[verb].head:
            draft.give(at, "PRON", PronType="Rel")
            draft.attach(verb, (link == "acl" and draft.told.head(verb)) or nouns[0], "acl:relcl")
        elif draft.stem(at) == "that" and (own == "mark" or follows_verb):
            draft.words[at] = with_gloss(draft.words[at]._replace(upos="SCONJ"), draft.glosses[at])


def _stretch(draft: Draft, at: int) -> tuple[int, range | None]:
    """Alike for the words from one bracket or subordinator to the next."""
    return sum(draft.tag(each) == "SCONJ" for each in range(at + 1)), draft.bracket(at)


def _nonverbal_predicate(draft: Draft, span: list[int]) -> int:
    adjectives = [at for at in draft.loose("ADJ") if at in span and draft.tag(at + 1) not in ("NOUN", "ADJ")]
    nouns = [at for at in draft.loose(*NOMINAL) if at in span and draft.feature(at, "PronType") != "Exp"]
    bare = [at for at in nouns if draft.is_bare(at) and "ADP" not in (draft.tag(at - 1), draft.tag(at + 1))]
    helpers = [at for at in draft.loose("AUX") if at in span]
    copula = max(helpers, key=lambda at: english.same_word(draft.stem(at), "be"))
    return [copula, *bare[1:], *adjectives][-1]


def predicate_of(draft: Draft, at: int, side: int) -> int:
    """That of a small word: in its brackets, as translated, in its stretch, on the given side, and nearest."""

    def distance(verb: int) -> tuple[int, ...]:
        is_apart = draft.bracket(verb) != draft.bracket(at), verb != draft.told.head(at)
        return *is_apart, _stretch(draft, verb) != _stretch(draft, at), (verb - at) * side < 0, abs(verb - at)

    return min(draft.predicates, key=distance)


def join_clauses(draft: Draft) -> int:
    """Returns the main predicate."""
    told, side = draft.told, 1 if draft.is_verb_final else -1
    for at in draft.loose("AUX"):
        head = predicate_of(draft, at, -side)
        draft.attach(at, head, "aux" if draft.tag(head) in VERBAL or draft.dependents(head, "cop") else "cop")
    for at in draft.loose("SCONJ", "CCONJ"):
        before, head = draft.beside(at, -1), predicate_of(draft, at, 1)
        # A complementizer closes its clause where only the main verb is left to follow.
        is_main = told.relation(head) == "root" or (head not in told.of and at > 3 and head == at + 1)
        closes = draft.tag(at) == "SCONJ" and before in draft.predicates and is_main
        draft.attach(at, before if closes else head, "mark" if draft.tag(at) == "SCONJ" else "cc")
    links = {at: _link(draft, at) for at in draft.predicates[::-side]}
    free = [at for at in links if not draft.words[at].head] or list(links)
    given = [at for at in free if draft.words[at].deprel == "root"]
    main = min(given or free, key=lambda at: (draft.verb_form(at) == "Conv", bool(links[at])))
    for at, link in links.items():
        above = list(map(told.source, told.upwards(told.of[at])[1:])) if at in told.of else []
        if link == "acl" and above and above[0]:
            draft.attach(at, above[0], "acl:relcl")
        above += [each for each in draft.predicates[::side] if (each - at) * side > 0 and at not in told.of]
        for head in (each for each in [*above, main] if each in links and at != main):
            draft.attach(at, head, "advcl" if link == "acl" else link or "ccomp")  # the first without a cycle
    return main


def _link(draft: Draft, at: int) -> str:
    """Its relation, if anything shows that it is not the main predicate."""
    form, told = draft.verb_form(at), draft.told.relation(at).replace("amod", "acl")
    markers = [draft.stem(each) for each in draft.dependents(at, "mark") if draft.tag(each) == "SCONJ"]
    if form == "Conv" or (form == "Inf" and not markers and told != "root"):
        return _NONFINITE[form]
    if told == "root" or told in CLAUSAL:
        return "" if told == "root" else told
    if markers or draft.bracket(at):
        return "ccomp" if {*markers} <= {"that", "whether", ""} else "advcl"
    return "conj" if draft.dependents(at, "cc") else _NONFINITE.get(form, "advcl" if draft.told.tree else "")
