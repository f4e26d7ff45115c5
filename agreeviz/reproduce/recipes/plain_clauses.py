"""Plain clauses without real words, inflected by a stated rule, for treebanks too small to show that rule.

Training learns from their features, as from any other sentence. `Controller` is there for tests.
"""

import random
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from agreeviz.trees.controllers import CONTROLLER
from agreeviz.trees.labels import Layer, layered
from agreeviz.trees.sentence import Sentence, Word, format_pairs

Alignment = Literal["subject", "unmarked", "three"]
RULES: dict[Alignment, str] = {
    "subject": "a verb agrees with its subject, and takes the default if it has none",
    "unmarked": "a verb agrees with its highest argument that has no Case marker",
    "three": "a finite verb agrees with its Absolutive, Ergative and Dative arguments, and is third person singular "
    "for a missing one",
}


class Language(NamedTuple):
    alignment: Alignment
    genders: tuple[str, ...] = ()  # the default first, which mixed conjuncts resolve to
    verb_gender: bool = False
    case_on_nouns: bool = True
    expletives: bool = False  # as in “there seem to be dogs”
    conjoined_clauses: bool = False


@dataclass(eq=False)
class _Node:
    upos: str
    deprel: str
    features: dict[str, str] = field(default_factory=dict)
    before: list["_Node"] = field(default_factory=list)
    after: list["_Node"] = field(default_factory=list)
    offers: dict[str, str] = field(default_factory=dict)  # as a whole phrase
    goals: dict[Layer, "_Node | None"] = field(default_factory=dict)


class _Writer:
    def __init__(self, language: Language, rng: random.Random) -> None:
        self._language, self._rng = language, rng

    def _chance(self, share: float) -> bool:
        return self._rng.random() < share

    def _noun(
        self, deprel: str, case: str, tags: tuple[str, ...] = ("NOUN", "NOUN", "PROPN", "PRON")
    ) -> _Node:
        language, choose = self._language, self._rng.choice
        upos = choose(tags)
        features = {"Number": "Sing" if upos == "PROPN" else choose(["Sing", "Plur"])}
        features |= {"Gender": choose(language.genders)} if language.genders else {}
        features |= {"Person": choose("123")} if upos == "PRON" else {}
        offers = {"Person": "3"} | features
        # Linguists who type an example often call a bare noun Nominative, whatever the language.
        if language.case_on_nouns or (case in ("Nom", "Acc") and self._chance(0.3)):
            features["Case"] = case if language.case_on_nouns or upos == "PRON" else "Nom"
        return _Node(upos, deprel, features, offers=offers)

    def _phrase(self, deprel: str, case: str, depth: int) -> _Node:
        noun = self._noun(deprel, case)
        if noun.upos == "NOUN":
            noun.before += [
                _Node(tag, rel) for tag, rel in (("DET", "det"), ("ADJ", "amod")) if self._chance(0.3)
            ]
            if self._chance(0.3):
                noun.after.append(self._oblique("nmod", "Gen"))
            if not depth and self._chance(0.15):
                noun.after.append(self.clause("acl:relcl", depth + 1))
        if deprel == "nsubj" and self._chance(0.15):
            self._conjoin(noun, self._noun("conj", case))
        return noun

    def _conjoin(self, first: _Node, second: _Node) -> None:
        second.before.append(_Node("CCONJ", "cc"))
        first.after.append(second)
        first.offers |= {"Number": "Plur", "Person": min(first.offers["Person"], second.offers["Person"])}
        if first.offers.get("Gender") != second.offers.get("Gender"):
            first.offers["Gender"] = self._language.genders[0]

    def _oblique(self, deprel: str, case: str) -> _Node:
        noun = self._noun(deprel, case, ("NOUN",))
        if not self._language.case_on_nouns:
            noun.before.append(_Node("ADP", "case"))
        return noun

    def _cases(self, transitive: bool) -> tuple[str, str]:
        """Of the subject and the object."""
        if self._language.alignment == "three":
            return "Erg" if transitive else "Abs", "Abs"
        if self._language.alignment == "subject":
            return "Nom", "Acc"
        subject = self._rng.choice(["Nom", "Nom", "Erg", "Erg", "Dat"]) if transitive else "Nom"
        return subject, "Nom" if subject == "Dat" or self._chance(0.6) else "Acc"

    def _existential(self, deprel: str, depth: int) -> _Node:
        """The verb agrees with the expletive's associate, which may stand in an infinitive."""
        associate, head = self._phrase("nsubj", "Nom", depth), _Node("VERB", deprel)
        head.before, head.after = [_Node("PRON", "expl")], [associate]
        if self._chance(0.7):
            to = _Node("PART", "mark")
            head.after = [_Node("VERB", "xcomp", {"VerbForm": "Inf"}, [to], [associate])]
        head.after += [self._oblique("obl", "Loc")] if self._chance(0.25) else []
        probe = head
        if self._chance(0.3):
            head.before.append(probe := _Node("AUX", "aux"))
        self._inflect(probe, {"Nom": associate})
        return head

    def clause(self, deprel: str = "root", depth: int = 0) -> _Node:
        if self._language.expletives and deprel in ("root", "ccomp") and self._chance(0.2):
            return self._existential(deprel, depth)
        kind = self._rng.choice(["intransitive", "transitive", "transitive", "copular"])
        subject_case, object_case = self._cases(kind == "transitive")
        dependents = [self._phrase("nsubj", subject_case, depth)]
        arguments: dict[str, _Node | None] = {subject_case: dependents[0]}
        if kind == "transitive":
            dependents.append(self._phrase("obj", object_case, depth))
            arguments.setdefault(object_case, dependents[-1])
        if (
            kind != "copular"
            and "Dat" not in arguments
            and self._language.case_on_nouns
            and self._chance(0.25)
        ):
            dependents.append(self._phrase("iobj", "Dat", depth))
            arguments["Dat"] = dependents[-1]
        if self._language.alignment != "unmarked" and kind != "copular" and not depth and self._chance(0.15):
            missing = (
                self._rng.choice(list(arguments)) if self._language.alignment == "three" else subject_case
            )
            dependents = [each for each in dependents if each is not arguments[missing]]
            arguments[missing] = None
        dependents += [self._oblique("obl", "Loc")] if self._chance(0.25) else []
        dependents += [_Node("ADV", "advmod")] if self._chance(0.2) else []

        if kind == "copular":
            head = _Node("ADJ", deprel) if self._chance(0.5) else self._noun(deprel, subject_case, ("NOUN",))
            probes = [_Node("AUX", "cop")]
        else:
            head = _Node("VERB", deprel)
            probes = [_Node("AUX", "aux")] if self._chance(0.5) else []
        head.before, head.after = dependents, [*probes]
        if kind != "copular" and (not probes or self._language.alignment == "unmarked"):
            probes.append(head)
        if kind == "intransitive" and not depth and self._chance(0.2):
            head.after.append(self.clause("ccomp", depth + 1))
        for probe in probes:
            self._inflect(probe, arguments)
        conjoining = 0.9 if head.upos == "NOUN" else 0.4  # a predicate noun is what lures a search upwards
        if self._language.conjoined_clauses and not depth and self._chance(conjoining):
            head.after.append(self._second_clause(arguments))
        return head

    def _second_clause(self, shared: dict[str, _Node | None]) -> _Node:
        """With a subject of its own, or with the first clause's."""
        if not shared["Nom"] or self._chance(0.5):
            verb = self.clause("conj", 1)
        else:
            verb = _Node("VERB", "conj")
            verb.after += [self._noun(self._rng.choice(["obj", "xcomp", "xcomp"]), "Acc", ("NOUN",))]
            self._inflect(verb, shared)
        verb.before.insert(0, _Node("CCONJ", "cc"))
        return verb

    def _inflect(self, probe: _Node, arguments: dict[str, _Node | None]) -> None:
        language = self._language
        if language.alignment == "three":
            probe.goals = {case.lower(): argument for case, argument in arguments.items()}
        else:
            probe.goals = {None: arguments.get("Nom")}
        default = {"Gender": next(iter(language.genders), ""), "Number": "Sing", "Person": "3"}
        for layer, goal in probe.goals.items():
            for name in ("Gender", "Number", "Person")[not language.verb_gender :]:
                probe.features[layered(name, layer)] = (goal.offers if goal else default)[name]


def _in_order(node: _Node, head: _Node | None) -> list[tuple[_Node, _Node | None]]:
    before, after = (
        [pair for each in side for pair in _in_order(each, node)] for side in (node.before, node.after)
    )
    return [*before, (node, head), *after]


def plain_clauses(language: Language, count: int, seed: str) -> list[Sentence]:
    writer, sentences = _Writer(language, random.Random(seed)), []
    for number in range(1, count + 1):
        nodes = _in_order(writer.clause(), None)
        ids: dict[_Node | None, int] = {None: 0} | {node: place for place, (node, _) in enumerate(nodes, 1)}
        words = [
            Word(
                ids[node],
                node.upos.lower(),
                "_",
                node.upos,
                "_",
                format_pairs(node.features),
                ids[head],
                node.deprel,
            )
            .with_misc(Case=node.features.get("Case") if language.case_on_nouns else None)
            .with_misc(**{layered(CONTROLLER, layer): str(ids[goal]) for layer, goal in node.goals.items()})
            for node, head in nodes
        ]
        sentences.append(Sentence(tuple(words), (f"# sent_id = plain-{number}",)))
    return sentences


LANGUAGES = {
    "en": Language("subject", case_on_nouns=False, expletives=True, conjoined_clauses=True),
    "fr": Language("subject", ("Masc", "Fem"), case_on_nouns=False),
    "he": Language("subject", ("Masc", "Fem"), verb_gender=True, case_on_nouns=False),
    "is": Language("subject", ("Neut", "Masc", "Fem")),
    "hi": Language("unmarked", ("Masc", "Fem"), verb_gender=True),
    "ur": Language("unmarked", ("Masc", "Fem"), verb_gender=True),
    "mr": Language("unmarked", ("Neut", "Masc", "Fem"), verb_gender=True),
    "eu": Language("three"),
}
