"""The grammars of nine classic agreement systems. None is trained, and none names a word but être."""

from collections.abc import Callable, Mapping
from typing import Any

from agreeviz.search.model.grammar import Grammar
from agreeviz.search.model.model import Model

_VERB = {"Number": "Sing", "Person": "3"}
_PHI = {"Gender": "Masc", **_VERB}
_ETRE = (
    "être été étant suis es est sommes êtes sont étais était étions étiez étaient fus fut fûmes fûtes furent serai "
    "seras sera serons serez seront serais serait serions seriez seraient sois soit soyons soyez soient"
)


def _classic(
    grammar: Grammar,
    description: str,
    after: str,
    weights: Mapping[str, float] | None = None,
    switches: Mapping[str, object] | None = None,
    **in_profile: Any,
) -> Callable[[str], Model]:
    def make(name: str) -> Model:
        model = grammar.model(name, **in_profile)
        model = model.edited(weights or {}, theory=model.theory.switched(**switches or {}))
        return model.model_copy(update={"description": description, "credit": f"The facts follow {after}."})

    return make


def _participle(**dependent: list[str]) -> dict[str, object]:
    return {"upos": ["VERB"], "feats": "VerbForm=Part", "dependent": dependent}


CLASSICS = {
    "icelandic-datives": _classic(
        Grammar(
            {"Gender": "Neut", **_VERB},
            visible=("Nom",),
            drops_arguments=False,
            enters=("xcomp",),
            interveners=("Dat",),
            person_interveners=("Dat",),
            licensing=True,
        ),
        "The verb skips a Dative subject for a Nominative object, if that is third person. A Dative between the "
        "verb and a lower Nominative blocks it.",
        "Sigurðsson 1996, and Holmberg and Hróarsdóttir 2003",
        {"lda:No": -12},
        choice=[
            {
                "name": "no agreement into the infinitive",
                "word": {"relation": ["xcomp"], "dependent": {"relation": ["nsubj"]}},
                "options": ["", "LDA=No"],
            }
        ],
    ),
    "tsez-topics": _classic(
        Grammar({"NounClass": "IV"}, visible=("Abs",), enters=("xcomp", "ccomp"), interveners=("Comp",)),
        "The verb agrees in class with its Absolutive. A clause is class IV, but its own Absolutive can be reached "
        "if that is a topic and there is no complementizer.",
        "Polinsky and Potsdam 2001",
        {"down:ccomp": 12, "topic:Yes": 8},
        choice=[
            {
                "name": "the embedded Absolutive as a topic",
                "word": {"relation": ["ccomp"]},
                "options": ["", "Topic=Yes"],
            }
        ],
        silent=[{"case": "Abs", "verb": {"dependent": {"case": ["Erg"]}}, "relation": "obj"}],
    ),
    "kaqchikel-omnivorous": _classic(
        Grammar(_VERB, drops_arguments=False, seeks=("participant", "plural"), licensing=True),
        "In Agent Focus, one slot takes a first or second person, or else a plural, from subject or object. Two "
        "such persons are out.",
        "Preminger 2014",
    ),
    "french-participles": _classic(
        Grammar(
            _PHI,
            visible=("Nom",),
            preferred="subject alone",
            drops_arguments=False,
            participles_take_objects=True,
        ),
        "A participle agrees with the subject under être, and with a preceding object under avoir. The auxiliary "
        "takes the subject.",
        "Kayne 1989",
        {"reduced/up:acl": 12},
        probe=[
            # With an object, even a reflexive verb under être follows the rule for avoir.
            {"name": "participle", "word": _participle(relation=["obj"])},
            {"name": "etre", "word": _participle(relation=["aux", "cop"], form=_ETRE.split())},
            {"name": "participle", "word": _participle(relation=["aux"])},
            {"name": "reduced", "word": {"upos": ["VERB"], "feats": "VerbForm=Part"}},
        ],
    ),
    "arabic-order": _classic(
        Grammar(_PHI, visible=("Nom",), preferred="subject alone", only_from_before=("Number",)),
        "In Standard Arabic, a subject before the verb gives Gender and Number, and one after it only Gender.",
        "Aoun, Benmamoun and Sportiche 1994",
        {"resolve:obj": -4},
        {"conjuncts": "ordered"},
        resolution={"dual": True},
    ),
    "swahili-classes": _classic(
        Grammar({"NounClass": "Bantu17"}, markers="subject and object"),
        "A verb has a subject marker and may have an object marker, each in its noun's class.",
        "Bresnan and Mchombo 1987, on Chichewa",
        required=["subj"],
    ),
    "basque-person-case": _classic(
        Grammar(_VERB, markers="absolutive, ergative and dative", licensing=True),
        "The auxiliary marks three arguments. A Dative above the Absolutive forces it to be third person.",
        "Béjar and Rezac 2003, and Rezac 2008",
        {"abs/above:Dat": -12},
        {"intervention": "on"},
        required=["abs", "erg", "dat"],
        phrase_final=["amod", "det", "flat", "nummod", "conj"],
    ),
    "english-clauses": _classic(
        Grammar(
            _VERB,
            visible=("Nom",),
            preferred="subject alone",
            drops_arguments=False,
            enters=("xcomp", "ccomp"),
        ),
        "A verb agrees with an expletive's associate, also inside an infinitive. A finite clause is a phase.",
        "Chomsky 2000 and 2001",
        switches={"blockers": ["ccomp"]},
    ),
    "german-concord": _classic(
        Grammar(
            {**_PHI, "Case": "Nom"},
            ("VERB", "AUX", "DET", "ADJ"),
            ("Nom",),
            "subject alone",
            drops_arguments=False,
        ),
        "Articles and adjectives take Gender, Number and Case from their noun, and verbs agree with the subject.",
        "Baker 2008",
    ),
}
