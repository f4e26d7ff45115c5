"""The textbook's rule for which argument a verb agrees with. It is a yardstick: no search reads it."""

from agreeviz.syntax.structure import CORE_ROLES, Role, Syntax
from agreeviz.trees.labels import Layer
from agreeviz.trees.sentence import Word

ROLE_OF_LAYER = {
    "subj": Role.SUBJECT, "obj": Role.OBJECT, "acc": Role.OBJECT,
    "io": Role.INDIRECT_OBJECT, "iobj": Role.INDIRECT_OBJECT,
}  # fmt: skip
_CASE_OF_LAYER = {"abs": "Abs", "erg": "Erg", "dat": "Dat"}


def controller(syntax: Syntax, probe: Word, layer: Layer, rule: str) -> Word | None:
    """The subject or, by the rule “unmarked”, the highest argument with no Case marker."""
    clause = syntax.clause_of(probe)
    subject = syntax.subject(clause)
    if layer in ROLE_OF_LAYER and layer != "subj":
        return next(iter(clause.filling(ROLE_OF_LAYER[layer])), None)
    if layer in _CASE_OF_LAYER:
        arguments = filter(None, [*clause.filling(*CORE_ROLES), subject])
        return next((word for word in arguments if syntax.case(word) == _CASE_OF_LAYER[layer]), None)
    if layer or (rule == "subject" and not (subject and syntax.adpositions(subject))):
        return subject
    # A light verb's host stands in for an object only where there is none.
    hosts = clause.filling(Role.HOST)
    objects = clause.filling(Role.OBJECT)
    objects += [word for host in hosts for word in syntax.clause_of(host).filling(Role.OBJECT)]
    for word in [subject, *(objects or hosts)]:
        if word and word.upos not in ("ADJ", "VERB") and syntax.is_unmarked(word):
            return word
    return None
