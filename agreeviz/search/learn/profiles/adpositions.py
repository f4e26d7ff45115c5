"""Which adpositions are Case markers: those that mark a good part of the subjects, objects or indirect objects."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from agreeviz.syntax.profile import Marker, normal_form
from agreeviz.syntax.structure import COMPLEMENTS, CORE_ROLES, Role, Syntax
from agreeviz.trees.sentence import EMPTY, Word

_LEAST_SEEN = 5
_OF_THE_ROLE = 0.04  # Spanish “a” marks few objects,
_OF_THE_MARKED = 1 / 3  # but most of those that have an adposition
_MOSTLY = 0.8


def lexeme(word: Word) -> str:
    return normal_form(word.form if word.lemma == EMPTY else word.lemma)


def learn_markers(trees: Sequence[Syntax]) -> tuple[Marker, ...]:
    nouns, marked = Counter[Role](), defaultdict[Role, Counter[str]](Counter)
    on_agents = Counter[str]()
    for syntax in trees:
        for word in filter(syntax.is_noun, syntax.sentence):
            if (role := syntax.role(word)) is None or role not in CORE_ROLES:
                continue
            if not ((clause := syntax.clause_around(word)) and any(map(syntax.is_finite, clause.verbs))):
                continue
            nouns[role] += 1
            if len(adpositions := syntax.adpositions(word)) == 1 and "," not in lexeme(adpositions[0]):
                marked[role][lexeme(adpositions[0])] += 1
                if role is Role.SUBJECT and clause.filling(Role.OBJECT, Role.HOST, *COMPLEMENTS):
                    on_agents[lexeme(adpositions[0])] += 1
    roles = defaultdict[str, list[Role]](list)
    for role, counts in marked.items():
        least = max(_LEAST_SEEN, _OF_THE_ROLE * nouns[role], _OF_THE_MARKED * counts.total())
        for adposition in (each for each, count in counts.items() if count >= least):
            roles[adposition].append(role)
    return tuple(
        _marker(adposition, own, on_agents[adposition] >= _MOSTLY * marked[Role.SUBJECT][adposition])
        for adposition, own in sorted(roles.items())
    )


def _marker(adposition: str, roles: list[Role], marks_agents: bool) -> Marker:
    """One that marks objects and others too, as Hindi “ko” does, is Accusative only on an object."""
    if roles == [Role.SUBJECT]:
        return Marker(case="Erg" if marks_agents else "Nom", adpositions=(adposition,))
    if Role.OBJECT not in roles:
        return Marker(case="Dat", adpositions=(adposition,))
    return Marker(case="Obl", on={"obj": "Acc", "iobj": "Dat", "nsubj": "Dat"}, adpositions=(adposition,))
