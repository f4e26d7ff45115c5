"""The Case that a word has for the search, which is often not the one in its FEATS."""

from collections import defaultdict
from typing import Literal, NamedTuple

from agreeviz.syntax.profile import Profile, normal_form
from agreeviz.trees.labels import NO_CASE
from agreeviz.trees.sentence import Sentence, Word


class Case(NamedTuple):
    value: str | None
    source: Literal["edit", "adposition", "pronoun", "phrase", "treebank"] = "treebank"
    evidence: str = ""  # the word that shows it, or what FEATS says if the profile reads it otherwise


class CaseReader:
    """Case from the first of: an edit in MISC, an adposition, a fused pronoun, FEATS, the phrase's last word."""

    def __init__(self, profile: Profile | None) -> None:
        markers = profile.marker if profile else ()
        self._known: dict[tuple[str, str], Case] = {}
        self._final = profile.phrase_final if profile else ()
        self._other = profile.other_adposition if profile else None
        self._adpositions = {form: marker for marker in markers for form in marker.adpositions}
        self._pronouns = {form: marker for marker in markers for form in marker.pronouns}
        self._feats = {value: marker for marker in markers for value in marker.feats}

    def __call__(self, sentence: Sentence) -> list[Case]:
        adpositions = defaultdict(list)
        for word in sentence:
            relation = word.relation
            if relation == "case":
                adpositions[word.head].append(word)
            elif relation == "fixed" and word.head and sentence[word.head].relation == "case":
                adpositions[sentence[word.head].head].append(word)  # the second half of "ke liye"
        cases = [
            self._case(word, adpositions.get(word.id, []))
            if word.id in adpositions or word.upos == "PRON" or "Case" in word.misc
            else self._from_feats(word)
            for word in sentence
        ]
        for word in reversed(sentence.words) if self._final else ():
            last = cases[word.id - 1]
            if (
                last.value
                and word.relation in self._final
                and 0 < word.head < word.id
                and cases[word.head - 1] == Case(None)
            ):
                cases[word.head - 1] = Case(last.value, "phrase", word.form)
        return cases

    def values(self, sentence: Sentence) -> list[str | None]:
        return [case.value for case in self(sentence)]

    def _case(self, word: Word, adpositions: list[Word]) -> Case:
        if edit := word.misc_value("Case"):
            return Case(None if edit == NO_CASE else edit, "edit")
        if adpositions and (case := self._from_adpositions(word, adpositions)):
            return Case(case, "adposition", " ".join(adposition.form for adposition in adpositions))
        if word.upos == "PRON" and (marker := self._pronouns.get(normal_form(word.form))):
            return Case(marker.case_of(word), "pronoun")
        return self._from_feats(word)

    def _from_feats(self, word: Word) -> Case:
        if (key := (word.feats, word.deprel)) not in self._known:
            self._known[key] = self._read_feats(word)
        return self._known[key]

    def _read_feats(self, word: Word) -> Case:
        written = word.features.get("Case")
        if written and (marker := self._feats.get(",".join(sorted(written.split(","))))):
            case = marker.case_of(word)
            return Case(case, "pronoun" if "," in written else "treebank", "" if case == written else written)
        return Case(written)

    def _from_adpositions(self, word: Word, adpositions: list[Word]) -> str | None:
        if len(adpositions) == 1:
            for spelling in (adpositions[0].form, adpositions[0].lemma):
                if marker := self._adpositions.get(normal_form(spelling)):
                    return marker.case_of(word)
        return self._other
