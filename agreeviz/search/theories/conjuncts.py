"""What a conjoined goal can offer: features resolved from all its conjuncts, or those of the closest one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from agreeviz.search.encode.nodes import Node
from agreeviz.search.model.model import Encoding
from agreeviz.search.weights import RESOLVE_OBJECTS, RESOLVE_SUBJECTS
from agreeviz.trees.labels import NOMINAL
from agreeviz.trees.profile import Resolution, normal_form
from agreeviz.trees.projections import first_word, head_daughter
from agreeviz.trees.sentence import Sentence


class Coordination(NamedTuple):
    whole: int  # the node that stands for it: the first conjunct, or in a bracketing their mother
    conjuncts: dict[int, int]  # each with its place in the string
    resolved: Mapping[str, str] | None  # None for a disjunction, which does not add up
    weight: str  # its logit is for resolving

    def closest(self, probe: int) -> int:
        return min(self.conjuncts, key=lambda conjunct: abs(self.conjuncts[conjunct] - probe))


def coordinations(sentence: Sentence, nodes: Sequence[Node], encoding: Encoding) -> Iterator[Coordination]:
    """`nodes` is by word ID."""
    rule = encoding.profile.resolution if encoding.profile else Resolution()
    later = defaultdict(list)
    for word in sentence:
        if word.relation == "conj" and word.head and _nominal(sentence, nodes, word.id):
            later[word.head].append(word.id)
    for whole in later:
        if _nominal(sentence, nodes, whole):
            groups = [whole]
            for group in groups:  # it grows: a conjunct may have conjuncts of its own
                groups += later.get(group, [])
            conjuncts = [
                ((group in later and head_daughter(sentence, group)) or sentence[group]).id
                for group in groups
            ]
            links = {normal_form(word.form) for word in sentence if word.head in groups}
            subject = sentence[whole].relation in ("nsubj", "csubj", *(["dep"] if sentence.bracketed else []))
            offers = [nodes[conjunct].offers for conjunct in conjuncts]
            yield Coordination(
                whole,
                {conjunct: first_word(sentence, conjunct) for conjunct in conjuncts},
                None if links & set(rule.disjunctions) else _resolved(offers, encoding, rule),
                RESOLVE_SUBJECTS if subject else RESOLVE_OBJECTS,
            )


def _nominal(sentence: Sentence, nodes: Sequence[Node], node: int) -> bool:
    return sentence[node].upos in NOMINAL or (sentence.bracketed and bool(nodes[node].offers))


def _resolved(offers: list[Mapping[str, str]], encoding: Encoding, rule: Resolution) -> dict[str, str]:
    resolved = {}
    for feature, default in encoding.default:
        values = {offer[feature] for offer in offers if feature in offer}
        if feature == "Number":
            resolved[feature] = "Plur"
        elif values and (feature == "Person" or len(values) == 1):
            resolved[feature] = min(values)
        elif values:
            resolved[feature] = rule.mixed.get(feature, default)
    return resolved
