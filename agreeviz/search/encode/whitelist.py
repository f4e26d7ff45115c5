"""All that the search may see of a word. What is not copied here, no switch and no weight can read."""

import re
from collections.abc import Sequence
from functools import lru_cache

from agreeviz.syntax.profile import Pattern, normal_form
from agreeviz.trees.labels import NO_CASE, VERBAL, unlayered
from agreeviz.trees.movement import INDEX, is_trace
from agreeviz.trees.phrase_labels import category_of
from agreeviz.trees.sentence import EMPTY, Sentence, Word, format_pairs, parse_pairs, word_of

# A verb that does not probe still agrees, so a probe could copy the answer from it.
AGREEING_ANYWAY = (*VERBAL, "V", "v")
_IN_MISC = re.compile(f"Case|Probe|Silent|{INDEX}")


def is_probe(word: Word, tags: tuple[str, ...]) -> bool:
    mark = word.misc_value("Probe")
    return mark == "Yes" if mark else word.upos in tags


@lru_cache(maxsize=1 << 14)
def without(feats: str, hidden: frozenset[str]) -> str:
    kept = [f"{name}={value}" for name, value in parse_pairs(feats).items() if unlayered(name) not in hidden]
    return "|".join(kept) or EMPTY


@lru_cache(maxsize=1 << 14)
def _listed_misc(misc: str) -> str:
    return format_pairs(
        {name: value for name, value in parse_pairs(misc).items() if _IN_MISC.fullmatch(name)}
    )


class Whitelist:
    """`hidden` names the features that are answers. `patterns` are those by which probes are told apart."""

    def __init__(self, tags: tuple[str, ...], hidden: frozenset[str], patterns: Sequence[Pattern]) -> None:
        self._tags, self._hidden = tags, hidden
        self._lemmas = {form for pattern in patterns for each in _parts(pattern) for form in each.form}
        # A profile may know an auxiliary beside the probe by a list of its forms, which all count as the first.
        beside = [each for pattern in patterns for each in _parts(pattern)[1:]]
        self._auxiliaries = {form: each.form[0] for each in beside for form in each.form}
        self._agrees = lru_cache(1 << 10)(
            lambda upos, misc: self.agrees(Word(0, EMPTY, upos=upos, misc=misc))
        )

    def agrees(self, word: Word) -> bool:
        return word.upos in AGREEING_ANYWAY or is_probe(word, self._tags)

    def __call__(self, sentence: Sentence) -> Sentence:
        copy = self._of_a_node if sentence.bracketed else self._of_a_word
        return Sentence(tuple(map(copy, sentence.words)))

    def _of_a_word(self, word: Word) -> Word:
        number, form, lemma, upos, _, feats, head, deprel, _, misc = word
        misc = _listed_misc(misc) if misc != EMPTY and _IN_MISC.search(misc) else EMPTY
        if not self._agrees(upos, misc):
            return word_of((number, form, lemma, upos, EMPTY, feats, head, deprel, EMPTY, misc))
        # Its spelling shows its agreement as plainly as its features do.
        lemma, feats = self._lexeme(word), without(feats, self._hidden)
        seen = word_of((number, EMPTY, lemma, upos, EMPTY, feats, head, deprel, EMPTY, misc))
        # This also overrules an adposition, and a Case in MISC.
        return seen.with_misc(Case=NO_CASE) if "Case" in self._hidden else seen

    def _lexeme(self, word: Word) -> str:
        if not self._lemmas:
            return EMPTY
        if word.upos == "AUX" and (listed := self._auxiliaries.get(normal_form(word.form))):
            return listed
        lemma = normal_form(word.lemma)
        return self._auxiliaries.get(lemma, lemma) if lemma in self._lemmas else EMPTY

    def _of_a_node(self, node: Word) -> Word:
        """In brackets it keeps its label, but not a tag that spells out agreement, such as VBZ."""
        seen, label = self._of_a_word(node), node.xpos
        if self.agrees(node):
            label = category_of(label) if category_of(label).upper() == node.upos else node.upos
        return type(node)(*seen._replace(xpos=label, form=node.form if is_trace(node) else seen.form))


def _parts(pattern: Pattern) -> list[Pattern]:
    """Itself first, and then those for its head and its dependents."""
    nested = filter(None, (pattern.head, pattern.dependent))
    return [pattern, *(part for each in nested for part in _parts(each))]
