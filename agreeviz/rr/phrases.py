"""Constituents with a category, features, a head and grammatical relations, from either kind of tree.

In a dependency tree, each word with dependents heads one flat constituent, in which it is PRD.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from agreeviz.rr.definiteness import is_marked_definite, makes_definite
from agreeviz.syntax.case import Case, CaseReader
from agreeviz.syntax.dependencies import role_of
from agreeviz.syntax.profile import Profile, normal_form
from agreeviz.syntax.structure import Role
from agreeviz.trees.labels import NOMINAL
from agreeviz.trees.phrase_labels import HEAD, category_of
from agreeviz.trees.sentence import Sentence, Word, base_relation, parse_pairs

PRD, SBJ, OBJ, ROOT = "PRD", "SBJ", "OBJ", "ROOT"
SLOT = ""  # the relation of whatever fills a realizational slot
_OF_ROLES = {
    Role.SUBJECT: SBJ, Role.OBJECT: OBJ, Role.INDIRECT_OBJECT: "COM", Role.CLAUSAL_COMPLEMENT: "COM",
    Role.OPEN_COMPLEMENT: "I-COM",
}  # fmt: skip
RELATIONS = {"obl:arg": "COM", "conj": "CNJ", HEAD: PRD}  # beside those of the roles
_CATEGORIES = {"ADJ": "ADJP", "ADV": "ADVP", **dict.fromkeys([*NOMINAL, "NUM", "DET", "SYM", "X"], "NP")}
_CORE_CASES = ("Acc", "Erg", "Nom")  # their adpositions leave a noun phrase one
_PUNCTUATION = {
    ",": "comma",
    "،": "comma",
    **dict.fromkeys(".!?।۔。", "stop"),
    **dict.fromkeys("\"'", "quote"),
}
_PUNCTUATION_CLASSES = {"Pd": "dash", "Ps": "open", "Pe": "close", "Pi": "quote", "Pf": "quote"}


class Label(NamedTuple):
    """All that any split can add to a category."""

    category: str
    head: str = ""  # the tag of a phrase's head word; empty for a word
    definite: bool = False
    accusative: bool = False
    gender: str = ""
    case: str = ""


label = cache(Label)  # a treebank has few, so they are shared


class Phrase(NamedTuple):
    label: Label
    relation: str  # to its mother
    word: int  # the ID of its head word
    children: tuple["Phrase", ...] = ()
    is_definite_pp: bool = False  # its label does not say, but Spanish “a la mujer” is a definite object

    @property
    def is_definite(self) -> bool:
        return self.label.definite or self.is_definite_pp

    def walk(self) -> Iterator["Phrase"]:
        """Itself and everything in it, mothers first."""
        stack = [self]
        while stack:
            yield (phrase := stack.pop())
            stack += phrase.children[::-1]

    def leaves(self) -> list["Phrase"]:
        return [phrase for phrase in self.walk() if not phrase.children]

    def flattened(self) -> list["Phrase"]:
        """Its children, with those of the chain of heads below it: a VP does not part an object from its subject."""
        parts = []
        for child in self.children:
            parts += child.flattened() if child.relation == PRD and child.children else [child]
        return parts


def bracketing(phrase: Phrase, forms: Sequence[str]) -> str:
    """Penn style, with relations as function tags."""
    name = phrase.label.category + (f"-{phrase.relation}" if phrase.relation not in (PRD, SLOT) else "")
    if phrase.children:
        return f"({name} {' '.join(bracketing(child, forms) for child in phrase.children)})"
    return f"({name} {forms[phrase.word - 1].replace('(', '-LRB-').replace(')', '-RRB-')})"


@lru_cache(maxsize=1 << 16)
def _word_label(category: str, upos: str, feats: str, mark: str) -> Label:
    features = parse_pairs(feats)
    definite = is_marked_definite(upos, feats)
    if upos == "DET" and definite:
        mark = "def"
    elif upos == "NOUN" and features.get("Definite") == "Cons":
        mark = "cons"
    elif upos == "VERB" and features.get("VerbForm") == "Inf":
        mark = "inf"
    gender, case = features.get("Gender", ""), "" if upos == "ADP" else features.get("Case", "")
    return label(
        f"{category}-{mark}" if mark else category,
        "",
        (definite and upos != "DET") or upos in ("PROPN", "PRON"),
        case == "Acc",
        "" if "," in gender or upos == "ADP" else gender,
        case,
    )


class Constituency:
    """Reads sentences into phrases, with a language's profile or without."""

    def __init__(self, profile: Profile | None) -> None:
        self._cases = CaseReader(profile)
        self._relations = RELATIONS | (profile.relations if profile else {})
        markers = profile.marker if profile else ()
        self._adpositions = {
            form: marker.on.get("obj", marker.case).lower()
            for marker in markers
            for form in marker.adpositions
        }

    def tag(self, word: Word, bracketed: bool = False) -> Label:
        """From the word alone, so that a parser which is given it learns nothing about the tree."""
        mark = ""
        if word.upos == "ADP":
            mark = self._adpositions.get(normal_form(word.lemma)) or self._adpositions.get(
                normal_form(word.form), ""
            )
            mark = mark or ("acc" if word.feats == "Case=Acc" and not self._adpositions else "")
        elif word.upos == "PUNCT":
            mark = _PUNCTUATION.get(word.form) or _PUNCTUATION_CLASSES.get(
                unicodedata.category(word.form[0]), ""
            )
        return _word_label(category_of(word.xpos) if bracketed else word.upos, word.upos, word.feats, mark)

    def __call__(self, sentence: Sentence) -> tuple[Phrase, list[Case]]:
        """The tree under a ROOT, and each word's Case."""
        build = self._from_brackets if sentence.bracketed else self._from_dependencies
        tops, cases = build(sentence.as_spoken())
        tops = [top._replace(relation=SLOT if at else PRD) for at, top in enumerate(tops)]
        return Phrase(label(ROOT, ROOT), PRD, tops[0].word, tuple(tops)), cases

    def _relation(self, deprel: str) -> str:
        if listed := self._relations.get(deprel) or self._relations.get(base_relation(deprel)):
            return listed
        return _OF_ROLES.get(role, SLOT) if (role := role_of(deprel)) else SLOT

    def _from_dependencies(self, sentence: Sentence) -> tuple[list[Phrase], list[Case]]:
        words, cases, tags = sentence.words, self._cases(sentence), list(map(self.tag, sentence.words))
        heads, order = projective([word.head for word in words])
        built: list[list[Phrase]] = [[] for _ in range(len(words) + 1)]
        definite = [tag.definite for tag in tags]
        for node in order:  # dependents first
            word, tag, head = words[node - 1], tags[node - 1], heads[node - 1]
            relation = SLOT  # a lifted word must not become an argument of the clause that it lands in
            if head == word.head:
                case = cases[node - 1].value or ""
                by_case = head and words[head - 1].upos == "VERB" and f"{word.deprel}/{case}".lower()
                relation = (by_case and self._relations.get(by_case)) or self._relation(word.deprel)
            if dependents := built[node]:
                own = [words[child.word - 1] for child in dependents]
                tag = _phrase_label(word, tag, cases[node - 1], own, definite[node - 1])
                children = sorted([*dependents, Phrase(tags[node - 1], PRD, node)], key=_head_word)
                is_definite_pp = tag.category == "PP" and definite[node - 1]
                built[head].append(Phrase(tag, relation, node, tuple(children), is_definite_pp))
            else:
                built[head].append(Phrase(tag, relation, node))
            below = (words[child.word - 1] for child in dependents)
            if word.head and makes_definite(word, definite[node - 1], below, words[word.head - 1]):
                definite[word.head - 1] = True
        return sorted(built[0], key=_head_word), cases

    def _from_brackets(self, sentence: Sentence) -> tuple[list[Phrase], list[Case]]:
        built: list[list[Phrase]] = [[] for _ in range(len(sentence) + 1)]
        tags = [self.tag(word, bracketed=True) for word in sentence.tokens]
        for word, tag in zip(sentence.tokens, tags, strict=True):
            built[word.head].append(Phrase(tag, self._relation(word.deprel), word.id))
        for node in sentence.words[: len(tags) - 1 : -1]:  # daughters first
            children = sorted(built[node.id], key=_head_word)
            head = next((child for child in children if child.relation == PRD), children[0])
            own, category, written = head.label, category_of(node.xpos), node.features
            case = written.get("Case") or own.case
            nominal = category.startswith(("NP", "DP"))
            definite = (
                own.definite
                or written.get("Definite") == "Def"
                or any(child.label.category.endswith("-def") for child in children)
            )
            gender = written.get("Gender") or own.gender
            made = label(
                category,
                own.head or own.category,
                nominal and definite,
                nominal and case == "Acc",
                gender,
                case if nominal else "",
            )
            children = [child._replace(relation=PRD) if child is head else child for child in children]
            built[node.head].append(Phrase(made, self._relation(node.deprel), head.word, tuple(children)))
        return sorted(built[0], key=_head_word), [Case(tag.case or None) for tag in tags]


def _head_word(phrase: Phrase) -> int:
    return phrase.word


def _phrase_label(word: Word, tag: Label, case: Case, dependents: list[Word], definite: bool) -> Label:
    relations = {dependent.relation for dependent in dependents}
    marked = "case" in relations and any(dependent.deprel == "case:acc" for dependent in dependents)
    if word.upos in ("VERB", "AUX") or not relations.isdisjoint(("nsubj", "csubj", "cop")):
        category = "VP" if tag.category == "VERB-inf" else "SBAR" if "mark" in relations else "S"
        return label(category, tag.category, gender="" if category == "VP" else tag.gender)
    accusative = case.value == "Acc" or marked
    core = marked or (case.source == "adposition" and case.value in _CORE_CASES)
    if "case" in relations and not core:
        return label("PP", tag.category, case=case.value or "")
    category = _CATEGORIES.get(word.upos, "XP")
    nominal = category == "NP"
    return label(
        category,
        tag.category,
        nominal and definite,
        nominal and accusative,
        tag.gender,
        "Acc" if accusative else case.value or "",
    )


def projective(heads: list[int]) -> tuple[list[int], list[int]]:
    """The heads with crossing arcs lifted, shortest first, and the words in an order with dependents first."""
    while True:
        children: list[list[int]] = [[] for _ in range(len(heads) + 1)]
        for node, head in enumerate(heads, 1):
            children[head].append(node)
        order = [0]
        for node in order:
            order += children[node]
        low, high, size = list(range(len(children))), list(range(len(children))), [1] * len(children)
        for node in order[:0:-1]:
            head = heads[node - 1]
            low[head], high[head] = min(low[head], low[node]), max(high[head], high[node])
            size[head] += size[node]
        if not (gapped := [node for node in order if high[node] - low[node] >= size[node]]):
            return heads, order[:0:-1]
        heads = list(heads)
        head = gapped[-1]  # one of the deepest, so its dependents have no gaps of their own
        for side in (-1, 1):
            edge = head
            for child in [child for child in children[head][::side] if (child - head) * side > 0]:
                near, far = (low[child], high[child])[::side]
                if near == edge + side:
                    edge = far
                else:
                    heads[child - 1] = heads[head - 1]


Bracket = tuple[str, int, int]  # a category, and its first and last word


def bracket(phrase: Phrase) -> Bracket:
    first = last = phrase
    while first.children:
        first = first.children[0]
    while last.children:
        last = last.children[-1]
    return phrase.label.category, first.word, last.word
