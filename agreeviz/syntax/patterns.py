"""Whether a word is one that a profile's pattern means."""

from agreeviz.syntax.features import all_fit
from agreeviz.syntax.profile import Pattern, normal_form
from agreeviz.syntax.structure import Syntax
from agreeviz.trees.labels import NO_CASE
from agreeviz.trees.sentence import Word, parse_pairs


def matches(pattern: Pattern, word: Word, syntax: Syntax) -> bool:
    if not _matches_alone(pattern, word):
        return False
    if pattern.case and (syntax.case(word) or NO_CASE) not in pattern.case:
        return False
    if pattern.head and not ((head := syntax.parent(word)) and matches(pattern.head, head, syntax)):
        return False
    wanted = pattern.dependent
    return not wanted or any(matches(wanted, dependent, syntax) for dependent in syntax.children(word))


def _matches_alone(pattern: Pattern, word: Word) -> bool:
    return (
        (not pattern.relation or word.deprel in pattern.relation or word.relation in pattern.relation)
        and (not pattern.upos or word.upos in pattern.upos)
        and (not pattern.form or any(normal_form(text) in pattern.form for text in (word.form, word.lemma)))
        and (not pattern.ending or normal_form(word.form).endswith(pattern.ending))
        and all_fit(parse_pairs(pattern.feats), word.features)
    )
