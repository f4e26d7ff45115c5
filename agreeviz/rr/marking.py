"""What marks an argument, counting only what a reader could see.

Treebanks give a word its Case even where the form does not show it: Russian стол is Nominative as a subject and
Accusative as an object. So a Case counts where a word of the phrase differs from its unmarked form (the
Nominative or Absolutive), which is learned from the same treebank.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from agreeviz.rr.phrases import SLOT, Phrase
from agreeviz.syntax.case import Case
from agreeviz.syntax.profile import Profile, normal_form
from agreeviz.trees.sentence import EMPTY, Sentence, Word, parse_pairs

UNMARKED, UNKNOWN, ADPOSITION = "", "unknown", "adposition"
_UNMARKED_CASES = frozenset({"", "Nom", "Abs"})
_NOUNS, _MODIFIERS = ("NOUN", "PROPN"), ("DET", "ADJ", "NUM")
_ENOUGH = 3  # different words, to generalise from
_NEARLY_ALL = 0.85
_ALIKE = 1 / 4  # an ending is no sign of a Case if unmarked words have it at least this often, by comparison
_A_CORPUS = 100  # different nouns. A few examples may well have only bare ones.
_JOINERS = str.maketrans("", "", "#-_=")  # lemmas show the parts of a compound with these
Cell = tuple[str, ...]  # of a paradigm: a part of speech and features, without the Case


def _is_marked(case: str | None) -> bool:
    """Romanian's Case=Acc,Nom is the unmarked form too."""
    return _UNMARKED_CASES.isdisjoint((case or "").split(","))


class _Form(NamedTuple):
    form: str
    lemma: str  # empty if the treebank gives none
    case: str  # UNMARKED for any unmarked Case
    cell: Cell
    wider: Cell  # with only the gender and number
    widest: Cell  # with no features


@lru_cache(maxsize=1 << 14)
def _case_and_cells(upos: str, feats: str) -> tuple[str, Cell, Cell, Cell]:
    features = parse_pairs(feats)
    kind = "modifier" if upos in _MODIFIERS else "noun" if upos in _NOUNS else "pronoun"
    return (
        features["Case"] if _is_marked(features.get("Case")) else UNMARKED,
        (upos, *(f"{name}={value}" for name, value in features.items() if name != "Case")),
        (kind, features.get("Gender", ""), features.get("Number", "")),
        (kind,),
    )


def _read(form: str, lemma: str, upos: str, feats: str) -> _Form:
    form, lemma = (normal_form(text).translate(_JOINERS) for text in (form, lemma))
    return _Form(form, lemma, *_case_and_cells(upos, feats))


class Paradigms:
    """The forms that a treebank's words have in each Case."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        words = {(word.form, word.lemma, word.upos, word.feats) for each in sentences for word in each.tokens}
        # Some files copy each form into the lemma's column, which says nothing.
        self._has_lemmas = any(lemma not in (EMPTY, form, form.lower()) for form, lemma, _, _ in words)
        analysed = [lemma != EMPTY or feats != EMPTY for _, lemma, upos, feats in words if upos == "NOUN"]
        self.is_annotated = len(analysed) < _A_CORPUS or sum(analysed) > len(analysed) / _A_CORPUS
        forms = {
            _read(form, lemma, upos, feats)
            for form, lemma, upos, feats in words
            if upos in _NOUNS + _MODIFIERS or (upos == "PRON" and "Case=" in feats)
        }

        self._unmarked: defaultdict[tuple[Cell, str], set[str]] = defaultdict(set)  # by lemma
        self._endings: defaultdict[tuple[Cell, str], Counter[str]] = defaultdict(Counter)  # by Case
        self._is_lemma: defaultdict[Cell, list[bool]] = defaultdict(list)  # of each unmarked form
        self._differs: defaultdict[tuple[Cell, str], list[bool]] = defaultdict(list)  # of each pair, by Case
        for word in forms:
            for cell in (word.cell, word.wider, word.widest):
                self._endings[cell, word.case].update({"", word.form[-1:], word.form[-2:]})
                if word.case == UNMARKED:
                    self._unmarked[cell, word.lemma].add(word.form)
                    self._is_lemma[cell].append(word.form == word.lemma)
        for word in forms:
            if word.case != UNMARKED and (unmarked := self._unmarked_forms(word)):
                for cell in (word.cell, word.wider):
                    self._differs[cell, word.case].append(word.form not in unmarked)

    def shows_case(self, word: Word) -> bool:
        """From the best evidence there is: the word's own unmarked form, then like words', then its ending."""
        own = _read(word.form, word.lemma, word.upos, word.feats)
        if word.upos == "PRON":  # too irregular for analogy
            return own.form not in self._unmarked.get((own.widest, own.lemma), ())
        if own.form in self._unmarked.get((own.cell, own.lemma), ()):
            return False
        unmarked = self._unmarked_forms(own)
        # A German adjective has several Nominatives, so to differ from one of them is not enough.
        if unmarked and (own.form in unmarked or word.upos != "ADJ"):
            return own.form not in unmarked
        for cell in (own.cell, own.wider):
            pairs = self._differs.get((cell, own.case), [])
            if len(pairs) >= _ENOUGH and not 1 - _NEARLY_ALL < fmean(pairs) < _NEARLY_ALL:
                return fmean(pairs) >= _NEARLY_ALL
        return not self._ends_as_if_unmarked(own)

    def _unmarked_forms(self, word: _Form) -> set[str]:
        """Those that occur, and the lemma if like words' unmarked forms are their lemmas, as singulars often are."""
        if not (word.lemma and self._has_lemmas):
            return set()
        found = self._unmarked.get((word.cell, word.lemma), set())
        like = self._is_lemma.get(word.cell) or self._is_lemma.get(word.wider)
        is_cited = fmean(like) > 1 / 2 if like else word.form == word.lemma
        return found | {word.lemma} if is_cited else found

    def _ends_as_if_unmarked(self, word: _Form) -> bool:
        """Judged among the most alike words that are enough, by as much of the ending as they can bear."""
        for cell in (word.cell, word.wider, word.widest):
            unmarked, marked = (self._endings.get((cell, case), Counter()) for case in (UNMARKED, word.case))
            for ending in (word.form[-2:], word.form[-1:]):
                share = max(marked[ending] - 1, 0) / max(marked[""] - 1, 1)  # of the other words in its Case
                expected = share * unmarked[""]  # if the Case made no difference
                if expected >= _ENOUGH:
                    return unmarked[ending] > _ALIKE * expected
                if unmarked[ending] > expected and len(ending) == 2:
                    return True
        return unmarked[word.form[-1:]] > 0


class Marks(NamedTuple):
    """Of one sentence's phrases."""

    sentence: Sentence
    cases: Sequence[Case]
    paradigms: Paradigms
    profile: Profile | None

    def of(self, phrase: Phrase) -> str:
        """A Case, an adposition (as a number, since no word is shipped), UNMARKED or UNKNOWN."""
        case, head = self.cases[phrase.word - 1], self.sentence[phrase.word]
        others = [self.sentence[part.word] for part in phrase.flattened() if part.relation == SLOT]
        # A profile gives one Case to all the adpositions that it does not list, and they differ all the same.
        is_unlisted = (
            self.profile and case.source == "adposition" and case.value == self.profile.other_adposition
        )
        marked = case.value if _is_marked(case.value) else None
        if marked and case.source != "treebank" and not is_unlisted:  # the profile saw its marker
            return marked
        if adpositions := " ".join(normal_form(word.form) for word in others if word.relation == "case"):
            return f"{ADPOSITION} {zlib.crc32(adpositions.encode()) % 9973}"
        agreeing = (word for word in others if _agrees_in_case(word, head))
        if marked and any(map(self.paradigms.shows_case, [head, *agreeing])):
            return marked
        # Italian lo is Accusative, though its treebank does not say so. Telugu's annotates no word's form at all.
        is_unknown = not case.value and (head.upos == "PRON" or not self.paradigms.is_annotated)
        return UNKNOWN if is_unknown else UNMARKED


def _agrees_in_case(word: Word, head: Word) -> bool:
    return word.upos in _MODIFIERS and word.features.get("Case") == head.features.get("Case")
