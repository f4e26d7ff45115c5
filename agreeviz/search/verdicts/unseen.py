"""Labels that a model has never seen. They weigh nothing, which gives results that only look sound."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from agreeviz.search.model.model import Model
from agreeviz.search.weights import DIRECTIONS
from agreeviz.trees import labels
from agreeviz.trees.sentence import EMPTY, Sentence, Word, base_relation, parse_pairs

_LISTED = 10


class LabelCounts:
    """It adds up sentence by sentence, so that a file need not be in memory."""

    def __init__(self, sentences: Iterable[Sentence] = ()) -> None:
        self._relations, self._feats = Counter[str](), Counter[str]()
        for sentence in sentences:
            self.add(sentence)

    def add(self, sentence: Sentence) -> None:
        if not sentence.bracketed:
            self._relations.update([word.deprel for word in sentence if word.head])
        self._feats.update([word.feats for word in sentence])
        self._feats.update(f"Case={case}" for word in sentence if (case := _own_case(word)))

    def unseen_by(self, model: Model) -> dict[str, int]:
        """First what is no standard label, then the commonest. A model that was not trained knows all of UD."""
        known, strange, standard = _known_to(model), Counter[str](), Counter[str]()
        for deprel, count in self._relations.items():
            if (relation := base_relation(deprel)) not in known:
                (standard if relation in labels.RELATIONS else strange)[relation] += count
        for feats, count in self._feats.items():
            odd = _odd_values(feats)
            cases = [f"Case={case}" for case in parse_pairs(feats).get("Case", "").split(",") if case]
            for label in {*odd, *cases} - known:
                (strange if label in odd else standard)[label] += count
        return dict([*strange.most_common(), *(standard.most_common() if model.training else [])])

    def note(self, model: Model) -> str:
        if not (unseen := self.unseen_by(model)):
            return ""
        listed = [f"{label} ({count:,})" for label, count in unseen.items()]
        more = f" and {len(listed) - _LISTED} more" if len(listed) > _LISTED else ""
        return f"The model {model.name} has never seen {', '.join(listed[:_LISTED])}{more}, and gives them no weight."


def _own_case(word: Word) -> str | None:
    """The one that a user gave it, in MISC."""
    case = word.misc_value("Case")
    return None if case == labels.NO_CASE else case


def strange_labels(words: Iterable[Word], model: Model, bracketed: bool) -> list[str]:
    """Those of these words that are neither standard nor the model's own."""
    found: list[str] = []
    for word in words:
        found += _odd_values(word.feats)
        if case := _own_case(word):
            found += _odd_values(f"Case={case}")
        if word.head and not bracketed and word.relation not in labels.RELATIONS:
            found.append(word.relation)
    return sorted(set(found) - _known_to(model)) if found else []


def _known_to(model: Model) -> set[str]:
    known, profile = {EMPTY}, model.encoding.profile
    for key in model.weights:
        if key.kind in DIRECTIONS:
            known.add(base_relation(key.value))
        else:
            known.add(f"{labels.standard_feature(key.kind)}={key.value}")
    reread = [value for marker in (profile.marker if profile else ()) for value in marker.feats]
    return known | {f"Case={case}" for value in reread for case in value.split(",")}


@lru_cache(maxsize=1 << 14)
def _odd_values(feats: str) -> tuple[str, ...]:
    return tuple(
        f"{name}={one}"
        for name, value in parse_pairs(feats).items()
        for one in value.split(",")
        if not labels.is_standard_value(labels.unlayered(name), one) or labels.misspelling(name)
    )
