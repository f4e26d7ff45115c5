"""A construction kit: choices to a glossed Hindi sentence, inflected by the symbolic rule."""

from dataclasses import dataclass, replace

from agreeviz.hindi import lexicon
from agreeviz.hindi.clauses import Aspect, Clause, NounPhrase, controller, realize
from agreeviz.hindi.grammar import CASELESS, Host
from agreeviz.hindi.lexicon import DEFAULT_PHI, Noun, Phi, Verb
from agreeviz.trees.sentence import Sentence

_FEMININE = Phi("Fem", "Sing")


@dataclass(frozen=True)
class Choices:
    aspect: Aspect = "perfective"
    tense: bool = True
    subject_case: str = "Erg"
    subject: Phi = DEFAULT_PHI
    object_case: str | None = "Nom"  # or CASELESS; None for no object
    object: Phi = _FEMININE  # an agreeing host takes the object's place, and these features
    host: Host | None = None
    infinitival: bool = False
    long_distance: bool = False
    relative: str | None = None  # on the "subject" or the "object"


def _phrase(nouns: tuple[Noun, ...], phi: Phi, case: str | None) -> NounPhrase:
    noun = next(noun for noun in nouns if noun.gender == phi.gender and phi.number in noun.numbers)
    return NounPhrase(noun, phi.number, case)


def _with_relative(phrase: NounPhrase) -> NounPhrase:
    """Its clause agrees with a noun of the other gender and number, as a distractor should."""
    pronoun = NounPhrase(lexicon.RELATIVE[phrase.noun.gender], phrase.number)
    other = Phi(
        "Fem" if phrase.noun.gender == "Masc" else "Masc", "Plur" if phrase.number == "Sing" else "Sing"
    )
    if phrase.noun in lexicon.PEOPLE:
        clause = Clause(
            lexicon.TRANSITIVE[1],
            "perfective",
            replace(pronoun, case="Erg"),
            object=_phrase(lexicon.THINGS, other, "Nom"),
        )
    else:
        clause = Clause(
            lexicon.TRANSITIVE[2],
            "habitual",
            _phrase(lexicon.PEOPLE[2:], other, "Nom"),
            object=pronoun,
            tense=True,
        )
    return replace(phrase, relative=clause)


def _predicate(choices: Choices) -> Clause:
    if choices.host == "agreeing":
        return Clause(lexicon.DO, host=_phrase(lexicon.AGREEING_HOSTS[None], choices.object, "Nom"))
    if not choices.object_case:
        # Only a light verb that is a verb can do without an object.
        return (
            Clause(lexicon.GIVE, host=lexicon.INTRANSITIVE[0])
            if choices.host == "verb"
            else Clause(lexicon.INTRANSITIVE[0])
        )
    thing = _phrase(
        lexicon.THINGS[::-1], choices.object, None if choices.object_case == CASELESS else choices.object_case
    )
    predicates: dict[Host | None, tuple[Verb, NounPhrase | Verb | tuple[str, str] | None]] = {
        None: (lexicon.TRANSITIVE[0], None),
        "verb": (lexicon.TAKE, lexicon.TRANSITIVE[1]),
        "adjective": (lexicon.DO, lexicon.ADJECTIVE_HOSTS[0]),
        "inert": (lexicon.DO, NounPhrase(lexicon.INERT_HOSTS[0], case=None)),
    }
    verb, host = predicates[choices.host]
    return Clause(verb, object=_with_relative(thing) if choices.relative == "object" else thing, host=host)


def construct(choices: Choices) -> Sentence:
    """Where speakers differ, or the choices clash, the sentence's note says so."""
    clause, subject = _predicate(choices), _phrase(lexicon.PEOPLE, choices.subject, choices.subject_case)
    notes, judgement = _notes(choices, clause)
    if choices.infinitival:
        clause = Clause(lexicon.WANT, infinitival=replace(clause, long_distance=choices.long_distance))
    subject = _with_relative(subject) if choices.relative == "subject" else subject
    sentence = realize(replace(clause, subject=subject, aspect=choices.aspect, tense=choices.tense), "kit")
    source = "From the construction kit; model-labelled, so no speaker has checked it"
    return sentence.with_meta(source=source, note=" ".join(notes) or None, judgement=judgement)


def _notes(choices: Choices, predicate: Clause) -> tuple[list[str], str]:
    """With the judgement."""
    notes, ergative, perfective = [], choices.subject_case == "Erg", choices.aspect == "perfective"
    transitive = bool(choices.infinitival or predicate.object or isinstance(predicate.host, NounPhrase))
    if starred := (ergative and not perfective) or (perfective and transitive and not ergative):
        notes.append(
            "Hindi's ergativity is split: a transitive subject takes ne in the perfective, and only there."
        )
    if choices.host in ("adjective", "inert") and not choices.object_case:
        notes.append("That kind of light verb needs an object, so it is left out.")
    if choices.relative == "object" and not predicate.object:
        notes.append("There is no object to put a relative clause on.")
    if choices.object_case == CASELESS and predicate.object:
        notes.append(
            "An object without Case is our reading of example (5), not the paper's."
            if choices.infinitival
            else "Outside an infinitival, Hindi has no caseless objects: a bare one is Nominative."
        )
        starred |= not choices.infinitival
    if marginal := choices.host == "verb" and choices.aspect == "progressive":
        notes.append("A compound verb presents an event as complete, and resists the progressive.")
    # With a masculine singular object, agreement looks just like the default, on which all speakers agree.
    audible = choices.infinitival and (goal := controller(predicate)) is not None and goal.phi != DEFAULT_PHI
    disputed = audible and not (ergative and choices.long_distance)
    if audible and not ergative:
        notes.append(
            "Speakers differ: the infinitive agrees on its own, as in Butt's (7), but not for Bhatt."
        )
    elif disputed:
        notes.append(
            "Speakers differ: only the infinitive agrees, which is our reading of Butt's dialect. Bhatt stars "
            "this pattern, as in (6a), and has default agreement on both verbs, as in (5)."
        )
    elif audible:
        notes.append("Long-distance agreement, as in (4), is optional: compare (5).")
    return notes, "*" if starred else "??" if marginal else "%" if disputed else ""
