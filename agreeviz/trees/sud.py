"""Surface-syntactic UD (Gerdes, Guillaume, Kahane and Perrier 2018), where auxiliaries and adpositions are heads.

A search walks a SUD tree as it is. What is known of clauses, such as which noun is the subject, is read off `as_ud`.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from agreeviz.trees.labels import NOMINAL, VERBAL
from agreeviz.trees.sentence import Sentence, Word

ONLY_IN_SUD = frozenset({"subj", "comp", "mod", "udep"})
ONLY_IN_UD = frozenset(
    "nsubj csubj obj iobj obl xcomp ccomp amod nmod nummod advmod acl advcl aux cop case mark".split()  # noqa: SIM905
)
NOT_COORDINATION = {"conj:appos": "appos", "conj:dicto": "reparandum"}
_SAMPLE = 200  # sentences
# By its part of speech and its complement's relation, what a function word is in UD.
_FUNCTION_WORDS = {
    ("AUX", "comp:aux"): "aux", ("AUX", "comp:pred"): "cop",
    ("ADP", "comp:obj"): "case", ("ADP", "comp"): "case",
    ("SCONJ", "comp:obj"): "mark", ("SCONJ", "comp"): "mark", ("PART", "comp:obj"): "mark",
}  # fmt: skip


def sud_majority(relations: Iterable[str]) -> bool | None:
    """None if these base relations do not tell. One alone, such as subj, may be a slip of the pen."""
    counts = Counter(relations)
    sud, ud = (sum(counts[name] for name in names) for names in (ONLY_IN_SUD, ONLY_IN_UD))
    return True if sud > ud and len(ONLY_IN_SUD & counts.keys()) > 1 else False if ud else None


def in_sud(sentences: Iterable[Sentence]) -> bool | None:
    sample = (sentence for sentence in islice(sentences, _SAMPLE) if not sentence.bracketed)
    return sud_majority(word.relation for sentence in sample for word in sentence)


def as_ud(sentence: Sentence) -> Sentence:
    """The same words under content heads."""
    complements: dict[int, Word] = {}
    for word in sentence:
        if word.head and (sentence[word.head].upos, _surface(word)) in _FUNCTION_WORDS:
            complements.setdefault(word.head, word)

    def content(node: int) -> int:
        while node in complements:
            node = complements[node].id
        return node

    def converted(word: Word) -> Word:
        if word.id in complements:
            relation, head = _FUNCTION_WORDS[word.upos, _surface(complements[word.id])], content(word.id)
            marks_a_clause = relation == "case" and sentence[head].upos in VERBAL
            return word._replace(head=head, deprel="mark" if marks_a_clause else relation)
        chain = [word]
        while complements.get(chain[-1].head) == chain[-1]:
            chain.append(sentence[chain[-1].head])
        head = content(chain[-1].head)
        return word._replace(head=head, deprel=_relation(chain, sentence[head]) if head else "root")

    return replace(sentence, words=tuple(map(converted, sentence)))


def _surface(word: Word) -> str:
    """Its relation without the deep part, such as @tense."""
    return word.deprel.partition("@")[0]


def _relation(chain: list[Word], head: Word) -> str:
    """`chain` is a content word and then the function words above it."""
    word, top = chain[0], chain[-1]
    verbs = [each for each in chain if each.upos in VERBAL]
    if top.relation == "subj":
        return "csubj" if verbs else "nsubj"
    if top.relation == "comp" and verbs:
        return "xcomp" if verbs[-1].features.get("VerbForm") == "Inf" else "ccomp"
    if top.relation == "comp":
        oblique = "obl" if len(chain) > 1 else "iobj"
        return {"comp:obl": oblique, "comp:pred": "xcomp"}.get(_surface(top), "obj")
    if top.relation not in ONLY_IN_SUD:
        return NOT_COORDINATION.get(_surface(top), top.relation)
    if head.upos in NOMINAL:
        return "acl" if verbs else {"ADJ": "amod", "NUM": "nummod", "ADV": "advmod"}.get(word.upos, "nmod")
    return "advcl" if verbs else "obl" if word.upos in NOMINAL else "advmod"
