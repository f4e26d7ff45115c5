"""Finding sentences by what a user types: words, an ID, `Case=Erg` or a relation."""

from collections.abc import Sequence

from agreeviz.syntax.case import CaseReader
from agreeviz.syntax.profile import Profile, normal_form
from agreeviz.trees.sentence import Sentence


def word_keys(sentence: Sentence, cases: CaseReader) -> set[str]:
    """All that a search term can equal in a sentence."""
    keys = {sentence.sent_id}
    for word, case in zip(sentence, cases(sentence), strict=True):
        keys |= {word.form, word.lemma, word.deprel, word.relation, word.misc_value("Translit") or ""}
        features = {**word.features, "Case": case.value or ""}
        keys |= {f"{name}={one}" for name, value in features.items() for one in value.split(",")}
    return {normal_form(key) for key in keys}


def find_sentences(sentences: Sequence[Sentence], query: str, profile: Profile | None) -> list[int]:
    """The positions of sentences that have every term, or failing that, contain the query as text."""
    if not (terms := set(normal_form(query).split())):
        return list(range(len(sentences)))
    cases = CaseReader(profile)
    found = [index for index, sentence in enumerate(sentences) if terms <= word_keys(sentence, cases)]
    texts = (f"{sentence.sent_id} {sentence.text} {sentence.translation or ''}" for sentence in sentences)
    return found or [index for index, text in enumerate(texts) if normal_form(query) in text.casefold()]
