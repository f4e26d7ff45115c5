"""A model from a few statements about a language, with round weights and no training.

>>> Grammar({"NounClass": "IV"}, visible=("Abs",)).model("tsez")
"""

from dataclasses import dataclass
from typing import Literal

from agreeviz.errors import InputError
from agreeviz.schema import validate
from agreeviz.search.model.model import FORMAT, Model
from agreeviz.trees import profile
from agreeviz.trees.labels import CASES, VERBAL, value_name

Preference = Literal["subject", "object", "subject alone"]
Markers = Literal["one", "subject and object", "absolutive and ergative"]
# A move scores its relation's weight and its target's. Each rank is 4 above the next, which wins 55 to 1.
_FIRST, _SECOND, _DEFAULT, _STAY, _BARRED = 12, 8, 4, 8, -12
_MODIFIERS = {"ADJ": "amod", "DET": "det", "NUM": "nummod"}
_SILENT: dict[str, list[dict[str, object]]] = {
    "": [{}],
    "subj": [{}],
    "obj": [{"relation": "obj"}],
    "erg": [{"case": "Erg"}],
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

    def model(self, name: str) -> Model:
        if not (self.default and self.probes):
            raise InputError("Choose at least one feature that agrees, and one kind of word that probes.")
        searches = self._searches()
        # An entry that fits no verb but an imperative says that nothing else is dropped.
        silent = [entry | {"layer": layer} for layer in searches for entry in _SILENT[layer]]
        silent = (
            silent
            if self.drops_arguments
            else [{"verb": {"feats": "Mood=Imp"}, "layer": next(iter(searches))}]
        )
        content = {
            "format": FORMAT,
            "name": name,
            "description": self._in_words(),
            "profile": {
                "format": profile.FORMAT,
                "name": name,
                "default": self.default,
                "other_adposition": "Obl",
                "silent": silent,
            },
            "probes": self.probes,
            "layers": list(filter(None, searches)),
            "theory": {"conjuncts": "mixed"},
            "extended": self._has_modifiers,
            "infers": True,
            "default": self.default,
            "weights": {
                f"{layer}/{key}" if layer else key: float(value)
                for layer, search in searches.items()
                for key, value in self._weights(*search).items()
            },
        }
        return validate(Model, content, "The grammar")

    @property
    def _has_modifiers(self) -> bool:
        return not _MODIFIERS.keys().isdisjoint(self.probes)

    def _searches(self) -> dict[str, tuple[list[str], tuple[str, ...]]]:
        """By layer, the relations from the most preferred, and the visible Cases."""
        if self.markers == "subject and object":
            return {"subj": (["nsubj"], self.visible), "obj": (["obj"], (*self.visible, "Acc"))}
        if self.markers == "absolutive and ergative":
            return {"abs": (["nsubj", "obj"], ("Abs", "Nom")), "erg": (["nsubj"], ("Erg",))}
        ranked = {"subject": ["nsubj", "obj"], "object": ["obj", "nsubj"], "subject alone": ["nsubj"]}
        return {"": (ranked[self.preferred], self.visible)}

    def _weights(self, ranked: list[str], visible: tuple[str, ...]) -> dict[str, int]:
        hidden = [case for case in CASES if case not in visible]
        weights = {
            f"down:{relation}": rank for relation, rank in zip(ranked, (_FIRST, _SECOND), strict=False)
        }
        weights |= {"default": _DEFAULT, "self": _STAY, "resolve:nsubj": _DEFAULT, "resolve:obj": _DEFAULT}
        weights |= {f"case:{case}": 0 for case in visible} | {f"case:{case}": _BARRED for case in hidden}
        weights |= {f"upos:{tag}": _BARRED for tag in (*VERBAL, "ADJ", *self.probes)}
        weights |= {f"up:{relation}": _FIRST - _BARRED for relation in ("aux", "cop")}
        if self._has_modifiers:  # they agree with their noun, whatever its Case
            weights |= {
                f"up:{relation}": _FIRST - _BARRED
                for tag, relation in _MODIFIERS.items()
                if tag in self.probes
            }
            weights |= {f"self+case:{case}": -_BARRED for case in hidden}
        return weights

    def _in_words(self) -> str:
        features = " and ".join(", ".join(self.default).rsplit(", ", 1))
        if self.markers != "one":
            return f"Agreement in {features} with the {self.markers}."
        goal = {"subject": "the subject or else the object", "object": "the object or else the subject"}
        cases = " or ".join(value_name("Case", case) for case in self.visible) or "without Case"
        return f"Agreement in {features} with {goal.get(self.preferred, 'the subject')}, if it is {cases}."
