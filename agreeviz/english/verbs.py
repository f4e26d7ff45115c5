"""A verb's lemma and features."""

from agreeviz.english import lexicon
from agreeviz.english.blinding import plain
from agreeviz.syntax.features import OR_PERSON
from agreeviz.trees.sentence import Sentence, Word, format_pairs

_IN_FULL = {"'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "ca": "can", "wo": "will", "sha": "shall"}
_MODALS = ("can", "could", "may", "might", "must", "ought", "shall", "should", "will", "would")
_TAGS_OF_BE = {"am": "VBP", "are": "VBP", "ai": "VBP", "is": "VBZ", "was": "VBD", "were": "VBD", "be": "VB"}
_NONFINITE = {
    "VB": {"VerbForm": "Inf"},
    "VBG": {"Tense": "Pres", "VerbForm": "Part"},
    "VBN": {"Tense": "Past", "VerbForm": "Part"},
}
# “I insist that he leave” and “It is vital that he leave” show no agreement.
_MANDATIVE = (
    *("ask", "demand", "insist", "propose", "recommend", "request", "require", "suggest", "urge"),
    *("crucial", "essential", "imperative", "important", "necessary", "vital"),
)


def analysed(verb: Word, tree: Sentence) -> Word:
    form = _in_full(verb, tree)
    if form in _MODALS and (verb.upos == "AUX" or not _tags(form)):
        return verb._replace(lemma=form, xpos="MD", feats="VerbForm=Fin")
    tag = _tag(verb, form, tree)
    verb = verb._replace(lemma=_lemma(form, tag), xpos=tag)
    if tag == "VB" and _is_imperative(verb, tree):
        return verb._replace(feats="Mood=Imp|VerbForm=Fin")
    if tag in _NONFINITE:
        return verb._replace(feats=format_pairs(_NONFINITE[tag]))
    features = {"Mood": "Ind", "Tense": "Past" if tag == "VBD" else "Pres", "VerbForm": "Fin"}
    if _is_subjunctive(verb, form, tree):
        return verb._replace(feats=format_pairs(features | {"Mood": "Sub"}))
    agreement, or_person = _agreement(form, tag)
    return verb._replace(feats=format_pairs(features | agreement)).with_misc(**{OR_PERSON: or_person})


def _agreement(form: str, tag: str) -> tuple[dict[str, str], str | None]:
    """What the form shows, and the persons that it also serves in the singular."""
    if form == "am":
        return {"Number": "Sing", "Person": "1"}, None
    if form == "was":
        return {"Number": "Sing", "Person": "1,3"}, None
    if form in ("are", "were"):
        return {"Number": "Plur"}, "2"
    if tag == "VBZ":
        return {"Number": "Sing", "Person": "3"}, None
    if tag == "VBP" and form not in ("ai", "be"):
        return {"Number": "Plur"}, "1,2"
    return {}, None


def _in_full(verb: Word, tree: Sentence) -> str:
    form = plain(verb.form)
    perfect = verb.deprel == "aux" and tree[verb.head].xpos in ("VBN", "VBD")
    if form == "'s":
        return "has" if perfect else "is"
    if form == "'d":
        return "had" if perfect else "would"
    if form == "are" and [plain(word.form) for word in tree.words[verb.id : verb.id + 2]] == ["n't", "i"]:
        return "am"  # “Aren't I?”
    return _IN_FULL.get(form, form)


def _tags(form: str) -> set[str]:
    if form in _TAGS_OF_BE:
        return {_TAGS_OF_BE[form]}
    return {tag for tag in lexicon.readings(form) if tag.startswith("VB")}


def _guessed_tags(form: str) -> set[str]:
    if lexicon.without_s(form) != form:
        return {"VBZ"}
    if form.endswith("ing"):
        return {"VBG"}
    return {"VBD", "VBN"} if form.endswith("ed") else {"VB", "VBP"}


def _tag(verb: Word, form: str, tree: Sentence) -> str:
    """The form says which tags are possible, and the tree whether the verb is finite."""
    possible = _tags(form) or _guessed_tags(form)
    if _is_finite(verb, tree):
        # “The dog hit me” may be past, so it is not ruled out.
        preferred = ["VBZ", "VBD", "VBP", "VB", "VBN", "VBG"]
        if verb.xpos == "VBP" and lexicon.readings(form).get("VBD", form) != form and "VBP" in possible:
            preferred.remove("VBD")  # but “lay” and “found” are the pasts of other verbs
    else:
        preferred = [
            verb.xpos.replace("VBP", "VB").replace("VBD", "VBN"),
            "VB",
            "VBN",
            "VBG",
            "VBZ",
            "VBD",
            "VBP",
        ]
    return next(tag for tag in preferred if tag in possible)


def _clause(verb: Word, tree: Sentence) -> Word:
    return tree[verb.head] if verb.relation in ("aux", "cop") else verb


def _follows_auxiliary(verb: Word, tree: Sentence) -> bool:
    return any(
        word.id < verb.id and (word.relation in ("aux", "cop") or word.xpos == "TO")
        for word in tree.children(_clause(verb, tree).id)
        if not word.deprel.endswith(":outer") and (word.relation != "cop" or verb.upos == "AUX")
    )


def _has_subject(verb: Word, tree: Sentence) -> bool:
    return any(word.relation in ("nsubj", "csubj", "expl") for word in tree.children(_clause(verb, tree).id))


def _is_finite(verb: Word, tree: Sentence) -> bool:
    if _follows_auxiliary(verb, tree):
        return False
    if verb.xpos in ("VBP", "VBD"):
        return True
    return _has_subject(verb, tree) and (verb.xpos == "VB" or _clause(verb, tree).relation == "root")


def _is_imperative(verb: Word, tree: Sentence) -> bool:
    clause = _clause(verb, tree)
    if _follows_auxiliary(verb, tree) or _has_subject(verb, tree):
        return False
    if clause.relation == "conj":
        return tree[clause.head].xpos == "VB" and _is_imperative(tree[clause.head], tree)
    return clause.relation in ("root", "parataxis")


def _is_subjunctive(verb: Word, form: str, tree: Sentence) -> bool:
    clause = _clause(verb, tree)
    above = lexicon.lemmas(tree[clause.head].form) if clause.head else {}
    governors = {lemma for lemmas in above.values() for lemma in lemmas}
    marks = {plain(word.form) for word in tree.children(clause.id) if word.relation == "mark"}
    if form == "were":
        return "if" in marks or "wish" in governors
    return (
        verb.xpos == "VBP"
        and form not in _TAGS_OF_BE
        and "that" in marks
        and not governors.isdisjoint(_MANDATIVE)
    )


def _lemma(form: str, tag: str) -> str:
    if form in _TAGS_OF_BE:
        return "be"
    return lexicon.readings(form).get(tag) or lexicon.without_s(form)
