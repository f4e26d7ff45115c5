"""What each clause shows of word order, object marking and agreement.

A clause is a phrase with the chain of heads below it, so that a subject and an object count together even
where the tree puts a VP between them.
"""

from collections.abc import Iterator
from typing import NamedTuple

from agreeviz.rr.phrases import OBJ, PRD, ROOT, SBJ, SLOT, Label, Phrase
from agreeviz.rr.rules import CLAUSAL, slots
from agreeviz.trees.labels import NOMINAL
from agreeviz.trees.sentence import Sentence

BOX = "□"
MOODS = ("affirmative", "interrogative", "imperative")
_NOT_ASKING = ("acl", "advcl")


class Object(NamedTuple):
    label: Label  # of its phrase, with a word's own tag as the head
    noun: bool  # headed by a noun or a name


class Clause(NamedTuple):
    mood: str
    configuration: tuple[str, ...]  # relations, and BOX for each realizational slot
    verbal: bool
    nominal_subject: bool
    objects: tuple[Object, ...]
    subject_gender: str
    predicate_gender: str
    subject_mark: str
    object_mark: str

    @property
    def relations(self) -> frozenset[str]:
        return frozenset(self.configuration) - {BOX, "CNJ"}

    @property
    def word_order(self) -> str | None:
        """For a verb with a nominal subject and an object."""
        if not (self.verbal and self.nominal_subject and self.objects):
            return None
        letters = {SBJ: "S", PRD: "V", OBJ: "O"}
        return "".join(
            dict.fromkeys(letters[relation] for relation in self.configuration if relation in letters)
        )


def _flattened(phrase: Phrase) -> list[Phrase]:
    parts = []
    for child in phrase.children:
        parts += _flattened(child) if child.relation == PRD and child.children else [child]
    return parts


def clauses_of(root: Phrase, marks: list[str], sentence: Sentence) -> Iterator[tuple[int, Clause]]:
    """Each with the ID of its head word."""
    tops = list(root.children)
    while tops:
        top = tops.pop()
        if not top.children:
            continue
        parts = _flattened(top)
        tops += [part for part in parts if part.children]
        relations = [part.relation for part in parts]
        verbal = sentence[top.word].upos == "VERB"
        if top.label.category == ROOT or not (verbal or SBJ in relations or OBJ in relations):
            continue
        subject = parts[relations.index(SBJ)] if SBJ in relations else None
        objects = [part for part in parts if part.relation == OBJ]
        yield (
            top.word,
            Clause(
                _mood(sentence, top.word, parts),
                tuple([BOX if ":" in name else name for name, _, _ in slots(relations)]),
                verbal,
                subject is not None
                and (
                    sentence[subject.word].upos in NOMINAL or not subject.label.category.startswith(CLAUSAL)
                ),
                tuple([_object(part, marks, sentence) for part in objects]),
                subject.label.gender if subject else "",
                parts[relations.index(PRD)].label.gender,
                marks[subject.word - 1] if subject else "",
                marks[objects[0].word - 1] if objects else "",
            ),
        )


def _object(phrase: Phrase, marks: list[str], sentence: Sentence) -> Object:
    label, upos = phrase.label, sentence[phrase.word].upos
    if not phrase.children:
        label = Label(
            "NP" if upos in NOMINAL else label.category,
            label.category,
            label.definite,
            marks[phrase.word - 1] == "Acc",
        )
    return Object(label._replace(gender="", case=""), upos in ("NOUN", "PROPN"))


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
