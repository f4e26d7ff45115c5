"""A model from a few statements about a language, with round weights and no training.

>>> Grammar({"NounClass": "IV"}, visible=("Abs",)).model("tsez")
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from agreeviz.errors import InputError
from agreeviz.schema import validate
from agreeviz.search.model.model import FORMAT, Model
from agreeviz.syntax import profile
from agreeviz.trees.labels import CASES, NOMINAL, VERBAL, value_name

Preference = Literal["subject", "object", "subject alone"]
Markers = Literal["one", "subject and object", "absolutive and ergative", "absolutive, ergative and dative"]
# A move scores its relation's weight and its target's. Each rank is 4 above the next, which wins 55 to 1.
_FIRST, _SECOND, _DEFAULT, _STAY, _BARRED = 12, 8, 4, 8, -12
_MODIFIERS = {"ADJ": "amod", "DET": "det", "NUM": "nummod"}
_SILENT: dict[str, list[dict[str, object]]] = {
    "": [{}],
    "subj": [{}],
    "obj": [{"relation": "obj"}],
    "erg": [{"case": "Erg"}],
    "dat": [{"case": "Dat", "relation": "iobj"}],
    "abs": [{"case": "Abs", "relation": "obj", "verb": {"feats": "Person[erg]=1,2,3"}}, {"case": "Abs"}],
}


@dataclass(frozen=True)
class Grammar:
    default: dict[str, str]  # the features that agree
    probes: tuple[str, ...] = VERBAL
    visible: tuple[str, ...] = ("Nom", "Abs")  # Cases; a noun with none is always visible
    preferred: Preference = "subject"
    markers: Markers = "one"
    drops_arguments: bool = True
    # The further mechanisms.
    enters: tuple[str, ...] = ()  # xcomp or ccomp, where the clause itself has no goal
    seeks: tuple[str, ...] = ()  # participant or plural
    interveners: tuple[str, ...] = ()  # Cases that block what they stand in front of
    person_interveners: tuple[str, ...] = ()  # Cases that block a lower first or second person
    only_from_before: tuple[str, ...] = ()  # features that a noun after the verb does not give
    participles_take_objects: bool = False  # and only those before them
    licensing: bool = False
    obligatory_markers: bool = False

    def model(self, name: str, **in_profile: Any) -> Model:
        if not (self.default and self.probes):
            raise InputError("Choose at least one feature that agrees, and one kind of word that probes.")
        searches = self._searches()
        silent = [entry | {"layer": layer} for layer in searches for entry in _SILENT[layer]]
        if not self.drops_arguments:
            silent = [{"verb": {"feats": "Mood=Imp"}, "layer": next(iter(searches))}]
        weights = {
            f"{layer}/{key}" if layer else key: value
            for layer, search in searches.items()
            for key, value in self._weights(*search).items()
        } | self._own_weights()
        own = {"format": profile.FORMAT, "name": name, "default": self.default, "other_adposition": "Obl"}
        content = {
            "format": FORMAT,
            "name": name,
            "description": self._in_words(),
            "profile": own | {"silent": silent} | in_profile,
            "steps": 5 if self.enters else 3,
            "probes": self.probes,
            "layers": list(filter(None, searches)),
            "theory": self._switches(),
            "extended": any("+" in key for key in weights),
            "infers": True,
            "default": self.default,
            "weights": {key: float(value) for key, value in weights.items()},
        }
        return validate(Model, content, "The grammar")

    @property
    def _modifiers(self) -> list[str]:
        return [relation for tag, relation in _MODIFIERS.items() if tag in self.probes]

    def _switches(self) -> dict[str, str]:
        wanted: Mapping[tuple[str, str], object] = {
            ("conjuncts", "mixed"): True,
            ("order", "on"): self.only_from_before or self.participles_take_objects,
            ("probes", "apart"): self._modifiers or self.participles_take_objects,
            ("features", "split"): self.only_from_before,
            ("seeks", "marked"): self.seeks,
            ("intervention", "on"): self.interveners or self.person_interveners,
            ("licensing", "on"): self.licensing,
            ("markers", "obligatory"): self.obligatory_markers,
        }
        return dict(setting for setting, needed in wanted.items() if needed)

    def _searches(self) -> dict[str, tuple[list[str], tuple[str, ...]]]:
        """By layer, the relations from the most preferred, and the visible Cases."""
        if self.markers == "subject and object":
            return {"subj": (["nsubj"], self.visible), "obj": (["iobj", "obj"], (*self.visible, "Acc"))}
        if self.markers != "one":
            dative = {"dat": (["iobj", "nsubj"], ("Dat",))} if "dative" in self.markers else {}
            return {"abs": (["nsubj", "obj"], ("Abs", "Nom")), "erg": (["nsubj"], ("Erg",)), **dative}
        ranked = {"subject": ["nsubj", "obj"], "object": ["obj", "nsubj"], "subject alone": ["nsubj"]}
        return {"": (ranked[self.preferred], self.visible)}

    def _weights(self, ranked: list[str], visible: tuple[str, ...]) -> dict[str, int]:
        weights = {
            f"down:{relation}": rank for relation, rank in zip(ranked, (_FIRST, _SECOND), strict=False)
        }
        weights |= {"default": _DEFAULT, "self": _STAY, "resolve:nsubj": _DEFAULT, "resolve:obj": _DEFAULT}
        weights |= {f"case:{case}": 0 if case in visible else _BARRED for case in CASES}
        weights |= {f"upos:{tag}": _BARRED for tag in (*VERBAL, "ADJ", *self.probes)}
        weights |= {f"up:{relation}": _FIRST - _BARRED for relation in ("aux", "cop", *self._modifiers)}
        for relation in self.enters:  # whatever the clause's predicate is
            weights[f"down:{relation}"] = _SECOND - _BARRED
            weights |= {f"down:{relation}+upos:{tag}": _BARRED for tag in (*NOMINAL, "ADV", "NUM")}
        if self.seeks:
            sought = {"participant": 16, "plural": 8, "other": 0}
            weights |= {
                f"seek:{value}": gain if value in self.seeks else _BARRED for value, gain in sought.items()
            }
        weights |= {f"between:{case}": _BARRED for case in self.interveners}
        return weights | {f"above:{case}": _BARRED for case in self.person_interveners}

    def _own_weights(self) -> dict[str, int]:
        """What one feature, or one kind of probe, adds."""
        weights: dict[str, int] = {}
        for feature in map(str.lower, self.only_from_before):  # a pronoun gives it from anywhere
            weights |= {f"{feature}/right:nsubj": _BARRED, f"{feature}/down:nsubj+upos:PRON": -_BARRED}
        if self.participles_take_objects:
            weights |= {
                "participle/down:nsubj": _BARRED,
                "participle/case:Acc": -_BARRED * ("Acc" not in self.visible),
            }
            weights |= {"participle/left:obj": _FIRST, "participle/right:obj": _BARRED}
        if self._modifiers:  # they agree with their own noun, whatever its Case
            weights |= {f"modifier/case:{case}": -_BARRED for case in CASES if case not in self.visible}
            weights |= {f"modifier/self+upos:{tag}": -_BARRED for tag in NOMINAL}
        return weights

    def _in_words(self) -> str:
        features = " and ".join(", ".join(self.default).rsplit(", ", 1))
        if self.markers != "one":
            return f"Agreement in {features} with the {self.markers}."
        goal = {"subject": "the subject or else the object", "object": "the object or else the subject"}
        cases = " or ".join(value_name("Case", case) for case in self.visible) or "without Case"
        return f"Agreement in {features} with {goal.get(self.preferred, 'the subject')}, if it is {cases}."
