"""Whether a noun phrase is definite, and whether a treebank shows that at all."""

from collections import Counter
from collections.abc import Iterable, Sequence

from agreeviz.trees.sentence import Sentence, Word, parse_pairs

_USUAL = 0.1  # of the nouns. Where articles are obligatory, a fifth or more have a definite one.
_SAMPLE = 2_000


def is_marked_definite(upos: str, feats: str) -> bool:
    features = parse_pairs(feats)
    article = upos == "DET" and features.get("PronType") == "Art" and "Definite" not in features
    return features.get("Definite") == "Def" or article


def shows_definiteness(sentences: Sequence[Sentence]) -> bool:
    """Only then is a noun with no sign of it indefinite. Some Turkish and Hindi treebanks mark demonstratives."""
    kinds = Counter((word.upos, word.feats) for sentence in sentences[:_SAMPLE] for word in sentence.tokens)
    nouns = sum(count for (upos, _), count in kinds.items() if upos == "NOUN")
    marked = sum(
        count for kind, count in kinds.items() if kind[0] in ("NOUN", "DET") and is_marked_definite(*kind)
    )
    return marked > _USUAL * nouns


def makes_definite(word: Word, is_definite: bool, below: Iterable[Word], head: Word) -> bool:
    """Whether a dependent makes its head's phrase definite: an article, a demonstrative, or a definite possessor."""
    relation, features = word.relation, word.features
    if relation in ("det", "amod", "nummod"):
        if is_marked_definite(word.upos, word.feats):  # in Basque, the article is on the phrase's last word
            return word.upos == "DET" or "Definite" not in head.features
        return (
            relation == "det"
            and word.id < head.id
            and (features.get("PronType") == "Dem" or "Poss" in features)
        )
    if relation not in ("compound", "nmod") or not is_definite:
        return False
    possesses = word.deprel in ("compound:smixut", "nmod:poss") or head.features.get("Definite") == "Cons"
    # After a preposition, as with “of” or Hebrew shel, the possessed noun has its own article or none.
    return possesses and not any(other.relation == "case" and other.id < word.id for other in below)
