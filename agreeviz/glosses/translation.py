"""What an English translation tells of who does what."""

import re

from agreeviz.glosses import english
from agreeviz.trees.sentence import Word

_SUBJECT_PRONOUNS = ("i", "we", "you", "he", "she", "they")
_QUESTION_WORDS = ("what", "which", "whom", "who", "whose", "how")
_SKIPPED = re.compile(
    r"^\W*(intended|int|lit)\w*[.:]+|\((?!(?:I|we|you|s?he|s/he|they)\))[^()]*\)", re.IGNORECASE
)


class Translation:
    def __init__(self, text: str) -> None:
        self.words = re.findall(r"[a-z]+", _SKIPPED.sub("", text).lower())
        if self.words[:2] in (["it", "was"], ["it", "is"]) and {"who", "that"} & {*self.words}:
            self.words = self.words[2:]  # a cleft
        self._owners = re.findall(r"([a-z]+)(?:['’]s\b|(?<=s)['’] )", text.lower())
        if "by" in self.words and {"is", "are", "was", "were", "been"} & {*self.words}:
            self.words = []  # a passive may translate an active

    def place(self, stem: str) -> int | None:
        return next((at for at, word in enumerate(self.words) if english.same_word(stem, word)), None)

    def place_of(self, word: Word, stem: str) -> int | None:
        """A pronoun is found by its Person and Number."""
        if word.upos != "PRON" or "Person" not in word.features:
            return self.place(stem)
        for at, other in enumerate(self.words):
            features = english.pronoun_features(other)
            shared = [name for name in ("Person", "Number") if name in features and name in word.features]
            if "Person" in shared and all(features[name] == word.features[name] for name in shared):
                return at
        return None

    @property
    def start(self) -> int:
        """Where the subject may be. In “Which book did he read?”, that is after the auxiliary."""
        if self.words[:1] and self.words[0] in _QUESTION_WORDS:
            return next(
                (at + 1 for at, word in enumerate(self.words[:5]) if word in ("do", "does", "did")), 0
            )
        return 0

    def pronoun_subject(self) -> int | None:
        """Its place, if the translation has one."""
        opening = enumerate(self.words[self.start : self.start + 3], self.start)
        return next((at for at, word in opening if word in _SUBJECT_PRONOUNS), None)

    def object_of(self, adposition: str, stems: dict[int, str]) -> int | None:
        """Which of these nouns comes first after the adposition."""
        start = self.place(adposition)
        if start is None and adposition == "of":
            owners = (
                at
                for at, stem in stems.items()
                if any(english.same_word(stem, owner) for owner in self._owners)
            )
            return next(owners, None)
        places = {at: place for at, stem in stems.items() if (place := self.place(stem)) is not None}
        after = [at for at in places if start is not None and places[at] > start]
        return min(after, key=places.__getitem__, default=None)
