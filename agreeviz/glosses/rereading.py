"""A sentence after one of its glosses has changed, or what a label means."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from agreeviz.glosses.abbreviations import Conventions
from agreeviz.glosses.leipzig import read_gloss
from agreeviz.glosses.proposals.proposing import propose
from agreeviz.glosses.proposals.rivals import RIVALS
from agreeviz.glosses.understanding import CLASSES, NUMBERS, category, gloss_of, stems_of, with_gloss
from agreeviz.trees.sentence import EMPTY, UNREAD, Sentence, Word, format_pairs


def reread(
    sentence: Sentence,
    labels: Collection[str] | None,
    before: Conventions,
    after: Conventions,
    others: Iterable[Sentence],
) -> Sentence:
    """The words that have one of these labels, or with None every word that the change affects."""
    glosses = {
        word.id: gloss
        for word in sentence.tokens
        if (gloss := gloss_of(word))
        and (labels is None or any(label in gloss.upper() for label in labels))
        and read_gloss(gloss, before) != read_gloss(gloss, after)
    }
    sentence = sentence.with_meta(**{NUMBERS: CLASSES if after.classes else None})
    if not glosses:
        return sentence
    stems = stems_of(map(gloss_of, sentence.tokens), after)
    twins = (other for other in others if len(other.tokens) == len(sentence.tokens) and other.translation)
    twin = next((each for each in twins if stems_of(map(gloss_of, each.tokens), after) == stems), sentence)
    return with_glosses(sentence, glosses, before, after, twin.translation or "")


def with_glosses(
    sentence: Sentence,
    glosses: Mapping[int, str],
    before: Conventions,
    after: Conventions,
    translation: str = "",
) -> Sentence:
    """`glosses` has the new ones by word ID. Features that the old gloss did not give are kept."""
    words = {word.id: word for word in sentence}
    for at, gloss in glosses.items():
        old, words[at] = words[at], _reglossed(words[at], gloss, before, after)
        case = words[at].features.get("Case")
        if old.relation == "case" and old.head and case and case != old.features.get("Case"):
            noun = words[old.head].with_misc(Case=case)
            words[old.head] = noun._replace(feats=format_pairs({**noun.features, "Case": case}))
    changed = replace(sentence, words=tuple(words.values()))
    # A tree with few glosses or none is the parser's.
    if not (sentence.is_proposed and 2 * sum(map(bool, map(gloss_of, sentence))) >= len(sentence)):
        return changed
    if [_cues(word, before) for word in sentence] == [_cues(word, after) for word in changed]:
        return changed
    loose = tuple(_loosened(word, after) for word in changed.tokens)
    return propose(replace(changed, words=loose).with_meta(tree=None, **{RIVALS: None}), after, translation)


def _cues(word: Word, conventions: Conventions) -> tuple[str | None, ...]:
    """What a proposal rests on."""
    names = ("Case", "Person", "Number") if word.upos == "PRON" else ("Case", "VerbForm")
    stem = read_gloss(gloss_of(word), conventions).stem
    return word.upos, stem, word.misc_value(UNREAD), *map(word.features.get, names)


def _loosened(word: Word, conventions: Conventions) -> Word:
    """Without its arc, and without a Case that was only assumed."""
    glossed = read_gloss(gloss_of(word), conventions).values("Case") or word.misc_value("Case")
    features = {
        name: value
        for name, value in word.features.items()
        if glossed or (name, value) != ("Case", conventions.unmarked)
    }
    return word._replace(head=0, deprel=EMPTY, feats=format_pairs(features))


def _reglossed(word: Word, gloss: str, before: Conventions, after: Conventions) -> Word:
    old, new = read_gloss(gloss_of(word), before), read_gloss(gloss, after)
    if not gloss or word.is_phrase:
        return word.with_misc(Gloss=gloss or None)
    # The part of speech may be the user's own, and a constituency tree has its labels.
    follows = word.upos == EMPTY or (word.xpos == EMPTY and gloss_of(word) and category(old) == word.upos)
    given, read = (
        with_gloss(word, old),
        with_gloss(word._replace(upos=category(new) if follows else word.upos).with_misc(Gloss=gloss), new),
    )
    kept = {
        name: value
        for name, value in word.features.items()
        if name not in given.features or not gloss_of(word)
    }
    if "Case" not in read.features and "Case" not in given.features:
        read = read.with_misc(Case=word.misc_value("Case"))
    elif "Case" not in read.features and word.relation in ("nsubj", "obj"):
        kept["Case"] = after.unmarked
    assumed = {
        name: word.features[name]
        for name in ("Number",)
        if name in word.features and not (old.values(name) or new.values(name) or old.stem != new.stem)
    }
    return read._replace(feats=format_pairs({**kept, **read.features, **assumed}))
