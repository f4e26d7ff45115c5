"""Whose features the labels of a gloss are: the word's own, its subject's, its possessor's."""

from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from agreeviz.glosses.abbreviations import CATEGORY, LAYER
from agreeviz.glosses.elements import AGREEING, STEM, Label
from agreeviz.syntax.features import Match, compare
from agreeviz.trees.labels import Layer, layered

PLACES = frozenset({"Bantu16", "Bantu17", "Bantu18", "Bantu23"})
_CASE_AS_LAYER = {"Nom": "subj", "Acc": "obj", "Erg": "erg", "Abs": "abs", "Dat": "dat", "Gen": "psor"}
_CASE_OF_PRONOUN = {"subj": "Nom", "obj": "Acc"}
_NO_ROLE = "agr"  # further markers that name no role are in the layers agr2, agr3 and so on
_INNER = "stem"  # the layer of a noun's own class, under a second prefix


@dataclass
class Marker:
    """The features of one argument."""

    layer: Layer = None
    labels: dict[str, Label] = field(default_factory=dict)


class Placed(NamedTuple):
    features: dict[str, Label]  # each by its name and layer
    unclear: bool  # two markers lay claim to one layer, and the gloss does not say whose each is


def on_a_probe(morphemes: list[list[Label]], has_clitic: bool) -> Placed:
    """On a verb or a complementizer, a Case beside features says whose they are: 2SG.ERG."""
    features, markers = dict[str, Label](), list[Marker]()
    for morpheme in morphemes:
        agrees = any(label.name in AGREEING for label in morpheme)
        labels = list(map(_as_layer, morpheme)) if agrees else morpheme
        _add_inflection(features, labels)
        own = _markers(labels)
        if markers and own and not agrees and not markers[-1].layer:  # 3SG-OBJ
            markers[-1].layer = own[0].layer
        markers += own
    return _placed(features, markers, has_clitic)


def on_a_nominal(morphemes: list[list[Label]], has_clitic: bool, is_noun: bool) -> Placed:
    """A Person on a noun is its possessor's, unless it is the third and glosses the stem itself."""
    features, markers = dict[str, Label](), list[Marker]()
    for morpheme in morphemes:
        _add_inflection(features, morpheme)
        with_stem = any(label.name == STEM for label in morpheme)
        for marker in _markers(morpheme):
            person = marker.labels.get("Person")
            if marker.layer == "psor" and not marker.labels:
                features.setdefault("Case", Label("Case", "Gen"))
            elif marker.layer in _CASE_OF_PRONOUN and not is_noun:
                features.setdefault("Case", Label("Case", _CASE_OF_PRONOUN[marker.layer]))
                marker.layer = None
            elif is_noun and person and not marker.layer and not (with_stem and person.value == "3"):
                marker.layer = "psor"
            markers.append(marker)
    if is_noun:
        _stack_classes(markers)
    return _placed(features, markers, has_clitic)


def _add_inflection(features: dict[str, Label], morpheme: list[Label]) -> None:
    for label in morpheme:
        is_oblique_stem = (label.name, label.value) == ("Case", "Obl") and "Case" in features
        if label.name not in (*AGREEING, LAYER, CATEGORY, STEM) and not is_oblique_stem:
            features[label.name] = label


def _as_layer(label: Label) -> Label:
    is_role = label.name == "Case" and label.value in _CASE_AS_LAYER
    return label._replace(name=LAYER, value=_CASE_AS_LAYER[label.value]) if is_role else label


def _markers(morpheme: list[Label]) -> list[Marker]:
    """A role names the features before it, as in 2DU.A.3SG.P, or all roles name those after, as in POSS.1SG."""
    labels = [label for label in morpheme if label.name in (*AGREEING, LAYER)]
    role_first, markers = bool(labels) and labels[0].name == LAYER, [Marker()]
    for label in labels:
        last = markers[-1]
        if label.name != LAYER:
            if label.name in last.labels or (last.layer and not role_first and label.name == "Person"):
                markers.append(Marker())
            markers[-1].labels[label.name] = label
        elif role_first:
            markers.append(Marker(label.value))
        elif not last.layer:
            last.layer = label.value
            markers.append(Marker())
    return [marker for marker in markers if marker.labels or marker.layer]


def _stack_classes(markers: list[Marker]) -> None:
    """In 18.LOC-3.village a place's class, or else the outer prefix, is what others agree with."""
    classes = {
        marker.labels["NounClass"].value: marker
        for marker in markers
        if not marker.layer and "NounClass" in marker.labels
    }
    if len(classes) == 2 and all(name.startswith("Bantu") for name in classes):
        _, inner = sorted(classes, key=lambda name: name not in PLACES)
        classes[inner].layer = _INNER


def _placed(features: dict[str, Label], markers: list[Marker], has_clitic: bool) -> Placed:
    """A marker whose layer is taken gets the next: obj, obj2, obj3."""
    unclear = False
    for marker in markers:
        layer, further = marker.layer, count(2)
        while _is_taken(layer, marker, features, has_clitic):
            layer, unclear = f"{marker.layer or _NO_ROLE}{next(further)}", True
        for name, label in marker.labels.items():
            features.setdefault(layered(name, layer), label)
    return Placed(features, unclear)


def _is_taken(layer: Layer, marker: Marker, features: dict[str, Label], has_clitic: bool) -> bool:
    """Markers that fit each other are parts of one, as in 1-see-PL."""
    rivals = (None, "subj") if layer in (None, "subj") else (layer,)
    for rival in rivals:
        held = {name: features[full].value for name in AGREEING if (full := layered(name, rival)) in features}
        for name, label in marker.labels.items():
            if compare(name, held.get(name), label.value) is Match.CLASHES:
                return True
        if has_clitic and "Person" in held and "Person" in marker.labels:
            return True
        own = {name: label.value for name, label in marker.labels.items()}
        if _are_person_and_class(held, own) or _are_person_and_class(own, held):
            return True
    return False


def _are_person_and_class(one: dict[str, str], other: dict[str, str]) -> bool:
    """OM1SG-OM7 has two objects, though no feature clashes."""
    is_class = other.get("NounClass", "").startswith("Bantu") and "Person" not in other
    return is_class and "Person" in one and "NounClass" not in one
