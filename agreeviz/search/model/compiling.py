"""From a grammar to a model with round weights, for the one engine. Nothing is trained.

>>> compiled(grammar).weights["down:nsubj"]
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from agreeviz.schema import validate
from agreeviz.search.grammar import ARGUMENTS, CLAUSES, NARROWINGS, STOPS, USUAL_DEFAULTS, Grammar, ProbeRule
from agreeviz.search.model.grammar_words import describe
from agreeviz.search.model.model import NEWEST_FORMAT, Model
from agreeviz.search.weights import RESOLVING
from agreeviz.syntax import profile
from agreeviz.trees.labels import CASES, NOMINAL, VERBAL

# A move scores its relation's weight and its target's. Each rank is 4 above the next, which wins 55 to 1.
_RANK, _DEFAULT, _STAY = 4, 4, 8
_SURE = 8  # in log odds: what stops a probe adds twice this to its opposite
_DOWN = {
    "subject": "nsubj",
    "object": "obj",
    "indirect object": "iobj",
    "infinitive": "xcomp",
    "clause": "ccomp",
}
_TO_ITS_NOUN = {"ADJ": "amod", "DET": "det", "NUM": "nummod", "ADP": "case", "VERB": "acl"}
_TO_ITS_CLAUSE = {"AUX": ("aux", "cop"), "SCONJ": ("mark",)}
_UNSEEN = {"participant": "third", "third person": "participant", "plural": "singular", "clitic": "full"}
_LAST_WORDS = ("amod", "det", "flat", "nummod", "conj")

Weights = Counter[str]


def compiled(grammar: Grammar) -> Model:
    default = {name: (USUAL_DEFAULTS | grammar.default)[name] for name in grammar.features}
    tags = tuple(dict.fromkeys([*VERBAL, *(tag for rule in grammar.probe for tag in rule.tags)]))
    weights = _all_weights(grammar, tags)
    enters_clauses = any(goal in CLAUSES for rule in grammar.probe for goal in rule.meets)
    content = {
        "format": NEWEST_FORMAT,
        "name": grammar.name,
        "description": grammar.description or describe(grammar),
        "credit": grammar.credit,
        "grammar": grammar,
        "profile": _profile(grammar, default),
        "steps": 5 if enters_clauses else 3,
        "probes": tags,
        "layers": [layer or "" for layer in grammar.layers] if any(grammar.layers) else [],
        "theory": _switches(grammar, weights),
        "extended": any("+" in key for key in weights),
        "infers": True,
        "default": default,
        "weights": weights,
    }
    return validate(Model, content, "The grammar")


def _all_weights(grammar: Grammar, tags: tuple[str, ...]) -> dict[str, float]:
    """A marker's first probe has its weights. Any other adds the difference, under its own name."""
    weights, shared = dict[str, float](), dict[str, Weights]()
    for rule, prefix in zip(grammar.probe, grammar.prefixes, strict=True):
        own = _weights(rule, tags)
        if first := shared.get(rule.marker):
            own = _difference(own, first)
        else:
            shared[rule.marker], prefix = own, rule.layer
        weights |= {f"{prefix}/{key}" if prefix else key: float(value) for key, value in own.items()}
    return weights


def _difference(own: Weights, first: Weights) -> Weights:
    added = {key: own[key] - first[key] for key in {**first, **own}}
    listed = {key: value for key, value in added.items() if value or key.startswith(("stop", "narrow"))}
    return Counter(listed | {key: own[key] for key in RESOLVING})  # those stand alone


def _weights(rule: ProbeRule, tags: tuple[str, ...]) -> Weights:
    best = _DEFAULT + _RANK * max(len(rule.meets), 2)
    ranks = {goal: best - _RANK * place for place, goal in enumerate(rule.meets)}
    barred = -best
    weights = Counter({"default": _DEFAULT, "self": _STAY})
    weights.update({f"upos:{tag}": barred for tag in (*VERBAL, "ADJ", *tags)})
    for part in (_moves, _filters, _blockers, _rounds, _conjuncts):
        weights.update(part(rule, ranks, barred))
    return weights


def _moves(rule: ProbeRule, ranks: dict[str, int], barred: int) -> dict[str, int]:
    # An auxiliary reaches its clause's predicate, even one that no search would stay on.
    climbing = -3 * barred if "pronoun" in rule.only else -2 * barred
    weights = {f"up:{relation}": climbing for tag in rule.tags for relation in _TO_ITS_CLAUSE.get(tag, ())}
    for goal, rank in ranks.items():
        if goal == "noun":
            weights |= {f"up:{_TO_ITS_NOUN[tag]}": rank for tag in rule.tags if tag in _TO_ITS_NOUN}
            if len(ranks) > 1:  # its noun may be a predicate, with a subject of its own
                weights |= {f"self+upos:{tag}": -barred for tag in NOMINAL}
        elif goal in CLAUSES:  # whatever the clause's predicate is
            weights[f"down:{_DOWN[goal]}"] = rank - barred
            weights |= {f"down:{_DOWN[goal]}+upos:{tag}": barred for tag in (*NOMINAL, "ADV", "NUM")}
        else:
            weights[f"down:{_DOWN[goal]}"] = rank
    return weights


def _filters(rule: ProbeRule, ranks: dict[str, int], barred: int) -> Weights:
    weights = Counter(
        {f"case:{case}": 0 if rule.cases is None or case in rule.cases else barred for case in CASES}
    )
    relations = [_DOWN[goal] for goal in ranks if goal in _DOWN and goal not in CLAUSES]
    for wanted in rule.only:
        if wanted in _UNSEEN:
            weights[f"seek:{_UNSEEN[wanted]}"] += barred
        elif wanted == "pronoun":
            weights.update({"upos:NOUN": barred, "upos:PROPN": barred})
        elif wanted == "topic" and "clause" in ranks:
            weights.update({"down:ccomp": -ranks["clause"], "topic:Yes": ranks["clause"]})
        elif wanted.startswith("preceding"):
            weights.update({f"right:{relation}": barred for relation in relations})
        if wanted == "preceding":  # its rank comes from its place, so a probe blind to order passes it over
            for goal in (goal for goal in ranks if goal in ARGUMENTS):
                weights.update({f"down:{_DOWN[goal]}": -ranks[goal], f"left:{_DOWN[goal]}": ranks[goal]})
        elif wanted == "preceding or pronoun":
            weights.update({f"down:{relation}+upos:PRON": -barred for relation in relations})
    return weights


def _blockers(rule: ProbeRule, _: dict[str, int], barred: int) -> dict[str, int]:
    weights = {f"between:{case}": barred for case in rule.blocked_by}
    weights |= {f"above:{case}": barred for case in rule.participants_blocked_by}
    if rule.blocked_by_complementizer:
        weights["between:Comp"] = barred
    if rule.optional_long_distance:
        weights["lda:No"] = barred
    return weights


def _rounds(rule: ProbeRule, _: dict[str, int], barred: int) -> dict[str, int]:
    if not rule.goes_on:
        return {}
    weights = {f"stop:{value}": 2 * _SURE if value == rule.stops_at else 0 for value in STOPS[1:-1]}
    weights |= {f"narrow:{value}": -barred if value == rule.narrows_to else 0 for value in NARROWINGS}
    return {"stop:any": -_SURE, **weights}


def _conjuncts(rule: ProbeRule, *_: object) -> dict[str, int]:
    before, after = rule.conjuncts, rule.conjuncts_after or rule.conjuncts
    return {
        key: _RANK if ways[0] == "resolved" else -_RANK
        for key, ways in (("resolve:nsubj", before), ("resolve:obj", after))
    }


def _switches(grammar: Grammar, weights: dict[str, float]) -> dict[str, object]:
    """Each is a short form for part of a grammar, and turning it off gives a rival."""
    kinds = {key.rpartition("/")[2].partition(":")[0] for key in weights}
    by_order = any(rule.conjuncts_after for rule in grammar.probe)
    switches: dict[str, object] = {"conjuncts": "ordered" if by_order else "mixed"}
    if "right" in kinds:
        switches["order"] = "on"
    if "seek" in kinds:
        switches["seeks"] = "marked"
    if kinds & {"between", "above"}:
        switches["intervention"] = "on"
    if grammar.splits:
        switches["features"] = "split"
    if any(
        prefix and not rule.yields and not grammar.shares_its_words(rule)
        for rule, prefix in zip(grammar.probe, grammar.prefixes, strict=True)
    ):
        switches["probes"] = "apart"
    if grammar.must_reach:
        switches["licensing"] = "on" if grammar.must_reach == "participants" else "clitics"
    if grammar.clauses_are_phases:
        switches["blockers"] = ["ccomp"]
    return switches


def _profile(grammar: Grammar, default: dict[str, str]) -> dict[str, Any]:
    imperative = {"verb": {"feats": "Mood=Imp"}, "layer": grammar.layers[0] or ""}
    own: dict[str, Any] = {
        "silent": [*_silent_arguments(grammar)] or [imperative],
        "choice": [*_open_choices(grammar)],
        "phrase_final": _LAST_WORDS if grammar.case_on_last_word else (),
        "resolution": {"mixed": grammar.mixed, "dual": grammar.dual},
    }
    return {
        "format": profile.FORMAT,
        "name": grammar.name,
        "default": default,
        "other_adposition": "Obl",
        **own,
    }


def _silent_arguments(grammar: Grammar) -> Iterator[dict[str, object]]:
    """For each marker on verbs, the argument that it may stand for."""
    subject, obj, recipient = (role in grammar.silent for role in ("subject", "object", "indirect object"))
    on_verbs = {rule.layer: rule for rule in reversed(grammar.probe) if "VERB" in rule.tags and rule.copies}
    for layer, rule in reversed(on_verbs.items()):
        entries: list[tuple[bool, dict[str, Any]]] = []
        if layer in ("obj", "io"):
            entries = [
                (obj if layer == "obj" else recipient, {"relation": "obj" if layer == "obj" else "iobj"})
            ]
        elif layer == "dat":
            entries = [(recipient, {"case": "Dat", "relation": "iobj"})]
        elif layer == "erg":
            entries = [(subject, {"case": "Erg"})]
        elif layer == "abs":
            transitive = {"case": "Abs", "relation": "obj", "verb": {"feats": "Person[erg]=1,2,3"}}
            entries = [(obj, transitive), (subject, {"case": "Abs"})]
        else:
            passes_ergatives = rule.cases is not None and "Erg" not in rule.cases and "object" in rule.meets
            beside_an_ergative = {"case": "Abs", "relation": "obj", "verb": {"dependent": {"case": ["Erg"]}}}
            if passes_ergatives and rule.cases:
                entries = [(obj, beside_an_ergative | {"case": rule.cases[0]})]
            entries.append((subject, {}))
        yield from (entry | {"layer": layer or ""} for is_allowed, entry in entries if is_allowed)


def _open_choices(grammar: Grammar) -> Iterator[dict[str, object]]:
    if any(rule.optional_long_distance for rule in grammar.probe):
        infinitive = {"relation": ["xcomp"]}
        yield {"name": "no agreement into the clause of {}", "word": infinitive, "options": ["", "LDA=No"]}
    if any("topic" in rule.only for rule in grammar.probe):
        yield {
            "name": "a topic inside the clause of {}",
            "word": {"relation": ["ccomp"]},
            "options": ["", "Topic=Yes"],
        }
