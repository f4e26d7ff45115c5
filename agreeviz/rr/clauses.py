"""What each clause shows of word order, object marking and agreement.

A clause is a phrase with the chain of heads below it, so that a subject and an object count together even
where the tree puts a VP between them.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from agreeviz.rr.marking import ADPOSITION, UNKNOWN, Marks
from agreeviz.rr.phrases import OBJ, PRD, ROOT, SBJ, SLOT, Label, Phrase
from agreeviz.rr.rules import BOX, CLAUSAL, slots
from agreeviz.trees.labels import NOMINAL, UPOS, VERBAL
from agreeviz.trees.sentence import Sentence

ON_SCREEN = "[…]"  # in place of the paper's sign, which on a screen looks like a missing glyph
MOODS = ("affirmative", "interrogative", "imperative")
_NOT_ASKING = ("acl", "advcl")
_NO_NOMINALS = (
    *VERBAL,
    "PART",
    "ADV",
    "ADP",
    "SCONJ",
    "CCONJ",
    "INTJ",
)  # an Irish relative particle is no subject
_LETTERS = {SBJ: "S", PRD: "V", OBJ: "O"}


class Object(NamedTuple):
    label: Label  # of its phrase, with a word's own tag as the head
    kind: str  # noun, name or pronoun; empty for any other, such as a clause
    marker: str  # a Case that shows, “adposition”, “unknown”, or empty
    definiteness: str
    animacy: str
    aspect: str  # of its verb
    polarity: str


class Clause(NamedTuple):
    mood: str
    configuration: tuple[str, ...]  # relations, and BOX for each realizational slot
    word_order: str  # for a verb with a nominal subject and a nominal object; otherwise empty
    subject_gender: str
    predicate_gender: str
    subject_mark: str
    object_mark: str
    subject_definiteness: str
    object_definiteness: str
    between_nouns: bool  # its subject and object are both nouns or names

    @property
    def relations(self) -> frozenset[str]:
        return frozenset(self.configuration) - {BOX, "CNJ"}


def on_screen(text: str) -> str:
    return text.replace(BOX, ON_SCREEN)


def _is_nominal(phrase: Phrase, sentence: Sentence) -> bool:
    """Hindi and Urdu treebanks give a complement clause the relation obj too."""
    is_clause = bool(phrase.children) and phrase.label.category.startswith(CLAUSAL)
    return not is_clause and sentence[phrase.word].upos not in _NO_NOMINALS


def _arguments(parts: list[Phrase], sentence: Sentence) -> list[Phrase | None]:
    """The nominal subject and object."""
    nominals = [part for part in parts if part.relation in (SBJ, OBJ) and _is_nominal(part, sentence)]
    return [next((part for part in nominals if part.relation == name), None) for name in (SBJ, OBJ)]


def _definiteness(phrase: Phrase, is_shown: bool) -> str:
    return UNKNOWN if not is_shown else "definite" if phrase.is_definite else "indefinite"


def transitive_clause(root: Phrase, sentence: Sentence) -> tuple[Phrase, Phrase, Phrase] | None:
    """The verb, subject and object of the highest clause that has them."""
    for parts in (phrase.flattened() for phrase in root.walk() if phrase.children):
        subject, obj = _arguments(parts, sentence)
        if subject and obj:
            return next(part for part in parts if part.relation == PRD), subject, obj
    return None


def clauses_of(
    root: Phrase, marks: Marks, sentence: Sentence, shows_definiteness: bool
) -> Iterator[tuple[int, Clause | Object]]:
    """Each clause and each of its objects, with the ID of its head word."""
    tops = list(root.children)
    while tops:
        top = tops.pop()
        if not top.children:
            continue
        parts = top.flattened()
        tops += [part for part in parts if part.children]
        relations = [part.relation for part in parts]
        verbal = sentence[top.word].upos == "VERB"
        if top.label.category == ROOT or not (verbal or SBJ in relations or OBJ in relations):
            continue
        objects = {
            part.word: _object(part, parts, marks, sentence, shows_definiteness)
            for part in parts
            if part.relation == OBJ
        }
        yield from objects.items()
        subject, obj = _arguments(parts, sentence)
        predicate = parts[relations.index(PRD)]
        order = [_LETTERS[part.relation] for part in parts if part in (subject, obj, predicate)]
        yield (
            top.word,
            Clause(
                _mood(sentence, top.word, parts),
                tuple([BOX if ":" in name else name for name, _, _ in slots(relations)]),
                "".join(order) if verbal and subject and obj else "",
                parts[relations.index(SBJ)].label.gender if SBJ in relations else "",
                predicate.label.gender,
                marks.of(subject) if subject else "",
                marks.of(obj) if obj else "",
                _definiteness(subject, shows_definiteness) if subject else "",
                _definiteness(obj, shows_definiteness) if obj else "",
                all(each and sentence[each.word].upos in ("NOUN", "PROPN") for each in (subject, obj)),
            ),
        )


def _object(phrase: Phrase, clause: list[Phrase], marks: Marks, sentence: Sentence, knows: bool) -> Object:
    label, word, mark = phrase.label, sentence[phrase.word], marks.of(phrase)
    if not phrase.children:
        category = "NP" if word.upos in NOMINAL else label.category
        label = Label(category, label.category, label.definite, marks.cases[phrase.word - 1].value == "Acc")
    heads = (sentence[part.word] for part in clause if not part.children and part.relation in (PRD, SLOT))
    verbs = [each.features for each in heads if each.upos in (*VERBAL, "PART", "ADV")]
    polarities = {features["Polarity"] for features in verbs if "Polarity" in features}
    return Object(
        label._replace(gender="", case=""),
        UPOS[word.upos] if word.upos in NOMINAL and _is_nominal(phrase, sentence) else "",
        ADPOSITION if mark.startswith(ADPOSITION) else mark,
        _definiteness(phrase, knows),
        word.features.get("Animacy", ""),
        next((features["Aspect"] for features in verbs if "Aspect" in features), ""),
        min(polarities, default=""),
    )


def _mood(sentence: Sentence, head: int, parts: list[Phrase]) -> str:
    word = sentence[head]
    if word.features.get("Mood") == "Imp":
        return "imperative"
    for part in parts:
        other = sentence[part.word]
        asks = "PronType=Int" in other.feats and word.relation not in _NOT_ASKING and part.relation != PRD
        if asks or other.deprel == "mark:q" or (part.relation == SLOT and other.form in ("?", "؟", "？")):
            return "interrogative"
    return "affirmative"


def words_in(root: Phrase, head: int, wanted: Collection[str]) -> set[int]:
    """The head words of what fills these slots, such as OBJ or SBJ:PRD, in the phrases that a word heads."""
    return {
        child.word
        for phrase in root.walk()
        if phrase.word == head
        for name, start, end in slots([child.relation for child in phrase.children])
        if name in wanted
        for child in phrase.children[start:end]
    }
