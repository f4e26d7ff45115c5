"""From a word's gloss to its part of speech and features."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from agreeviz.glosses.abbreviations import CATEGORY, LAYER, Conventions
from agreeviz.glosses.leipzig import Gloss, read_gloss
from agreeviz.glosses.markers import PLACES
from agreeviz.glosses.proposals import english
from agreeviz.syntax.features import OR_PERSON
from agreeviz.trees.labels import AGREEMENT_FEATURES, NOMINAL, VERBAL
from agreeviz.trees.sentence import EMPTY, UNREAD, Sentence, Word, format_pairs, parse_pairs

UNCLEAR = "Unclear"  # in MISC: the gloss gives a feature twice, and does not say whose each is
# The comment of a sentence whose 1, 2 and 3 are no Persons.
NUMBERS, CLASSES = "gloss_numbers", "noun classes"
LABELS = "gloss_labels"  # the comment of a sentence that brings settled labels, as in NARR:Case=Erg ZA:
_OF_VERBS = ("Tense", "Aspect", "Mood", "VerbForm", "Voice")
_ALWAYS_PLURAL = ("people", "trousers", "pants", "scissors", "glasses", "clothes", "news")  # in English alone
_CASE_OF_ADPOSITION = {"of": "Gen", "to": "Dat"}
_AGREE_WITH_OTHERS = (*VERBAL, "SCONJ")
_OF_DETERMINERS = {
    "the": "Definite=Def", "a": "Definite=Ind", "an": "Definite=Ind", "this": "PronType=Dem", "that": "PronType=Dem",
    "these": "Number=Plur|PronType=Dem", "those": "Number=Plur|PronType=Dem",
}  # fmt: skip


def gloss_of(word: Word) -> str:
    return word.misc_value("Gloss") or ""


def conventions_of(sentence: Sentence) -> Conventions:
    """For a sentence that has left its document."""
    cases = {word.features.get("Case") for word in sentence}
    own = Conventions(classes=sentence.meta(NUMBERS) == CLASSES, unmarked="Abs" if "Abs" in cases else "Nom")
    return own.settled(labels_of([sentence]))


def labels_of(sentences: Iterable[Sentence]) -> dict[str, str]:
    """The meanings that their documents decided, or that were settled in a set that they were exported from."""
    pairs = (pair.rpartition(":") for each in sentences for pair in (each.meta(LABELS) or "").split())
    return {label: meant for label, _, meant in pairs if label}


def with_labels(sentence: Sentence, labels: Mapping[str, str]) -> Sentence:
    return sentence.with_meta(**{LABELS: " ".join(f"{label}:{meant}" for label, meant in labels.items())})


def unknown_labels(sentences: Iterable[Sentence]) -> dict[str, int]:
    """The commonest first."""
    unread = (word.misc_value(UNREAD) for sentence in sentences for word in sentence)
    return dict(Counter(label for labels in unread if labels for label in labels.split(",")).most_common())


def stems_of(glosses: Iterable[str], conventions: Conventions) -> tuple[str, ...]:
    """What two examples share if they differ only in their inflection."""
    read = (read_gloss(gloss, conventions) for gloss in glosses)
    return tuple(gloss.stem or "".join(gloss.values("Person")[:1]) for gloss in read)


def blocks_verdict(word: Word) -> bool:
    """On a verb, a label that is not known is a tense or the like. On a noun, it may be a Case."""
    unread = word.misc_value(UNREAD) or ""
    return bool(unread) and (
        word.upos not in VERBAL or unread[0].isdigit() or word.misc_value(UNCLEAR) is not None
    )


def understood(words: Sequence[Word], conventions: Conventions, translation: str = "") -> list[Word]:
    """Words that have only their forms and glosses, with what those tell."""
    glosses = [read_gloss(gloss_of(word), conventions) for word in words]
    tags = [category(gloss) if gloss_of(word) else EMPTY for word, gloss in zip(words, glosses, strict=True)]
    _in_context(tags, glosses, translation)
    return [with_gloss(w._replace(upos=t), g) for w, t, g in zip(words, tags, glosses, strict=True)]


def with_gloss(word: Word, gloss: Gloss) -> Word:
    """With the features that the gloss gives a word of its kind."""
    placed = gloss.placed(word.upos in _AGREE_WITH_OTHERS)
    features = {name: label.value for name, label in placed.features.items()}
    or_person = features.pop(OR_PERSON, None)
    others = [stem for stem in gloss.stems if stem != gloss.stem]
    for stem in others if word.upos in NOMINAL else ():
        if english.closed_class(stem) == "ADP":  # to-Dani
            features.setdefault("Case", _CASE_OF_ADPOSITION.get(stem, "Obl"))
    has_pronoun = word.upos in VERBAL and "PRON" in map(english.closed_class, others)
    unclear = has_pronoun or (placed.unclear and word.upos != "SCONJ")  # which shows all that it has met
    # A glossed Case holds however the marker is spelt. Absolutive is left for a profile to read as Nominative.
    case = features.get("Case") if word.upos in NOMINAL and features.get("Case") != "Abs" else None
    if word.upos == "PRON":
        features = {**english.pronoun_features(gloss.stem), **features}
        if not gloss.stem and "psor" in gloss.values(LAYER) and "Case" not in features:
            features["Poss"] = "Yes"
    elif word.upos in NOMINAL:
        may_be_either = (
            "Bantu" in features.get("NounClass", "") or "Polite" in features or gloss.stem in _ALWAYS_PLURAL
        )
        if not may_be_either:
            features.setdefault(
                "Number", "Plur" if word.upos == "NOUN" and english.is_plural(gloss.stem) else "Sing"
            )
    elif word.upos == "DET":
        features = {**parse_pairs(_OF_DETERMINERS.get(gloss.stem, EMPTY)), **features}
    notes = {
        "Case": case,
        OR_PERSON: or_person,
        UNREAD: ",".join(gloss.unknown) or None,
        UNCLEAR: "Yes" if unclear else None,
    }
    return word._replace(feats=format_pairs(features)).with_misc(**notes)


def category(gloss: Gloss) -> str:
    stem, said = gloss.stem, gloss.values(CATEGORY)
    closed, layers = english.closed_class(stem), set(gloss.values(LAYER)) - {"psor"}
    persons = gloss.values("Person")
    tensed = any(gloss.values(name) for name in _OF_VERBS) or bool({*said} & {*VERBAL})
    agrees = any(gloss.values(name) for name in AGREEMENT_FEATURES)
    if not stem and agrees and said[:1] in (["SCONJ"], ["ADP"]):  # COMP.3SG is no pronoun
        return said[0]
    if not stem:
        return "AUX" if tensed or len(persons) > 1 else _of_labels(gloss)
    if closed == "AUX":
        return closed
    if tensed or (layers and not closed):
        return "VERB"
    if closed == "INTJ" and agrees and "VERB" in english.lemmas(stem):  # please-3PL
        return "VERB"
    if gloss.values(OR_PERSON):
        return "VERB"
    if closed:
        return closed
    found, kind = english.lemmas(stem), english.usual_kind(stem)
    if stem[0].isupper() and not (persons and "VERB" in found and kind != "animate" and "NOUN" not in found):
        return "PROPN"
    is_verb = (
        kind in ("transitive", "intransitive") or english.is_inflected_verb(stem) or {*found} == {"VERB"}
    )
    if "psor" in gloss.values(LAYER) or (gloss.values("Case") and not (persons and is_verb)):
        return "ADJ" if kind == "adjective" or ("ADJ" in found and "NOUN" not in found) else "NOUN"
    if kind == "adjective" and not persons:
        return "ADJ"
    if is_verb:
        return "VERB"
    fallback = "ADV" if stem.endswith("ly") else "NOUN"
    return next((upos for upos in (*said, "NOUN", "ADJ", "ADV") if upos in found or upos in said), fallback)


def _of_labels(gloss: Gloss) -> str:
    """For a word that is glossed without an English stem."""
    said = next(iter(gloss.values(CATEGORY)), None)
    if gloss.values("Person") or gloss.values("Reflex") or "Rel" in gloss.values("PronType"):
        return "PRON"
    if said:
        return said
    if gloss.values("PronType") and {*gloss.values("NounClass")} & PLACES:  # “here” and “there”
        return "ADV"
    if gloss.values("PronType") or gloss.values("Definite"):
        return "DET"
    if gloss.values("Case"):
        return "ADP"
    if gloss.values(LAYER) or any(gloss.values(name) for name in AGREEMENT_FEATURES):
        return "PRON" if gloss.values("NounClass") or gloss.values("Gender") else "PART"
    return "PART"


def _in_context(tags: list[str], glosses: list[Gloss], translation: str) -> None:
    """Settle the words that are nouns and verbs alike, such as “love” and “book”, and “have” and “do”."""
    for place, gloss in enumerate(glosses):
        bare = not any(gloss.values(name) for name in (*_OF_VERBS, "Person", LAYER, CATEGORY))
        after_article = place and glosses[place - 1].stem in ("the", "a", "an", "my", "your", "his", "our")
        is_host = any(
            each.stem in ("do", "make") for each in glosses[place + 1 : place + 2]
        )  # of a light verb
        if (
            tags[place] == "VERB"
            and bare
            and (after_article or is_host)
            and "NOUN" in english.lemmas(gloss.stem)
        ):
            tags[place] = "ADJ" if is_host and "ADJ" in english.lemmas(gloss.stem) else "NOUN"
    for place, gloss in enumerate(glosses):
        lemma = english.lemmas(gloss.stem).get("VERB")
        others = [g for g, tag in zip(glosses, tags, strict=True) if tag == "VERB" and g is not gloss]
        forms = ["Inf" in other.values("VerbForm") for other in others if not other.values("Person")]
        if tags[place] == "VERB" and (
            (lemma == "have" and False in forms)
            or (lemma == "do" and forms == [True] and gloss.values("Person"))
        ):
            tags[place] = "AUX"
        if gloss.stem == "to" and any(
            "Inf" in other.values("VerbForm") for other in glosses[place + 1 : place + 2]
        ):
            tags[place] = "PART"
    if "VERB" in tags or len(tags) == 1:
        return
    told = [word for word in translation.replace(".", " ").split() if english.is_inflected_verb(word)]
    possible = [
        place
        for place, gloss in enumerate(glosses)
        if tags[place] == "NOUN"
        and "VERB" in english.lemmas(gloss.stem)
        and english.usual_kind(gloss.stem) != "animate"
        and not (gloss.values("Case") or gloss.values(LAYER))
        and (
            any(english.same_word(gloss.stem, word) for word in told)
            or ("AUX" not in tags and (gloss.values("Person") or gloss.unknown))
        )
    ]
    if len(possible) == 1:
        tags[possible[0]] = "VERB"


def in_words(sentence: Sentence, word: Word) -> str:
    """What was made of a word's gloss, and what was only assumed."""
    gloss = read_gloss(gloss_of(word), conventions_of(sentence))
    given = {*gloss.features(word.upos in _AGREE_WITH_OTHERS), *english.pronoun_features(gloss.stem)}
    if word.misc_value("Case"):
        given.add("Case")
    said = [
        f"{name}={value}" if name in given else f"{name}={value} (assumed)"
        for name, value in word.features.items()
    ]
    if persons := word.misc_value(OR_PERSON):
        said.append(f"or else Person={persons}")
    if word.relation == "case" and word.head:
        said = [f"marks the Case of {sentence[word.head].form}"]
    unread = filter(None, (word.misc_value(UNREAD) or "").split(","))
    return ", ".join([*said, *(f"{label} not understood" for label in unread)])
