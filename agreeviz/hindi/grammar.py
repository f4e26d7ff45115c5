"""The synthetic grammar of Zhou and Wilson's Appendix A. docs/agreement.md states our reading of it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Literal, NamedTuple

from agreeviz.hindi import lexicon
from agreeviz.hindi.clauses import Aspect, Clause, NounPhrase, realize
from agreeviz.hindi.lexicon import Noun, Phi, Verb
from agreeviz.search.learn.plan import Settings
from agreeviz.trees.sentence import Sentence

# Synthetic data has no noise to overfit, so it is trained harder, for near one-hot attention.
SYNTHETIC_SETTINGS = Settings(epochs=600, learning_rate=0.3, l2=1e-6)
Host = Literal["adjective", "verb", "inert", "agreeing"]
CASELESS = "caseless"  # a non-specific object, as in our reading of example (5)
RELATIVE_SHARE = 0.25


class Frame(NamedTuple):
    """One structure. In an infinitival frame, `object` and `host` belong to the infinitive."""

    subject: str
    object: str | None = None
    dative: bool = False
    host: Host | None = None
    host_argument: str | None = None
    infinitival: bool = False
    long_distance: bool = False
    progressive: bool = False
    tense: bool = False


def _finite_rules(subject: str, progressive: bool) -> Iterator[tuple[Frame, float]]:
    """The appendix's rules for one subject Case, with their weights."""
    transitive, other, light = (1.2, 2.4, 0.34) if progressive else (1.35, 2.7, 0.385)
    frame = Frame(subject, progressive=progressive)
    yield frame, other
    yield frame._replace(object="Nom", dative=True), other
    for case in ("Nom", "Acc"):
        yield frame._replace(object=case), transitive
        for host in ("adjective", "verb", "inert"):
            yield frame._replace(object=case, host=host), light
    for argument in lexicon.AGREEING_HOSTS:
        yield frame._replace(host="agreeing", host_argument=argument), light / len(lexicon.AGREEING_HOSTS)


def _paper_frames() -> dict[Frame, float]:
    simple = dict([*_finite_rules("Nom", False), *_finite_rules("Erg", False)])
    for subject, case in product(("Nom", "Erg"), ("Nom", "Acc")):
        simple[Frame(subject, case, infinitival=True)] = 1.08
    flagged = Frame("Erg", infinitival=True, long_distance=True)
    simple[flagged._replace(object="Nom")] = simple[flagged._replace(host="agreeing")] = 1.08 / 2
    progressive = dict(_finite_rules("Nom", True))
    progressive[Frame("Nom", "Nom", infinitival=True, progressive=True)] = 2.4
    return {
        frame._replace(tense=tense): root * weight / sum(rules.values()) / 2
        for root, rules in ((2 / 3, simple), (1 / 3, progressive))
        for frame, weight in rules.items()
        for tense in (False, True)
    }


def _all_frames() -> list[Frame]:
    """The paper's frames, and others that users will try: any infinitival, and Dative subjects."""
    complements = [Frame("", case) for case in ("Nom", "Acc", CASELESS)]
    complements += [Frame("", host="agreeing", host_argument=case) for case in (None, "Gen")]
    subjects = (("Nom", False), ("Erg", False), ("Nom", True))
    extra = [
        frame._replace(
            subject=case, progressive=progressive, infinitival=True, long_distance=flag, tense=tense
        )
        for frame, (case, progressive), flag, tense in product(
            complements, subjects, (False, True), (False, True)
        )
    ]
    extra += [Frame("Dat", case, tense=tense) for case in ("Nom", None) for tense in (False, True)]
    return list(dict.fromkeys([*PAPER_FRAMES, *extra]))


PAPER_FRAMES = _paper_frames()  # each with its probability
ALL_FRAMES = _all_frames()
_RELATIVE_FRAMES = [frame for frame in PAPER_FRAMES if frame.object and not (frame.host or frame.infinitival)]


def noun_phrase(
    nouns: Sequence[Noun], case: str | None, rng: random.Random, phi: Phi | None = None
) -> NounPhrase:
    """Features are drawn before the noun, so that they are evenly spread where the nouns allow."""
    wanted = phi or rng.choice(lexicon.ALL_PHI)
    same_gender = [noun for noun in nouns if noun.gender == wanted.gender]
    if fitting := [noun for noun in same_gender if wanted.number in noun.numbers]:
        return NounPhrase(rng.choice(fitting), wanted.number, case)
    return NounPhrase(rng.choice(same_gender), "Sing", case)


def fill(frame: Frame, rng: random.Random) -> Clause:
    """Choose words and features for a frame."""
    subject = noun_phrase(lexicon.PEOPLE, frame.subject, rng)
    others = [noun for noun in lexicon.PEOPLE if noun != subject.noun]
    verb, host = _predicate(frame, others, rng)
    clause = Clause(verb, host=host, long_distance=frame.long_distance)
    if frame.object:
        # People are normally marked Accusative, and a name is never non-specific.
        people = [] if frame.object == CASELESS or frame.dative or frame.host == "adjective" else others
        nouns = (
            people if people and rng.random() < (0.5 if frame.object == "Acc" else 0.2) else lexicon.THINGS
        )
        clause = replace(
            clause, object=noun_phrase(nouns, None if frame.object == CASELESS else frame.object, rng)
        )
        if nouns is people:
            clause = _about_people(clause)
    if frame.dative:
        clause = replace(clause, dative=noun_phrase(others, "Dat", rng))
    if frame.infinitival:
        clause = Clause(lexicon.WANT, infinitival=clause)
    return replace(clause, subject=subject, aspect=_aspect(frame, rng), tense=frame.tense)


def _predicate(
    frame: Frame, people: list[Noun], rng: random.Random
) -> tuple[Verb, NounPhrase | Verb | tuple[str, str] | None]:
    match frame.host:
        case "adjective":
            return lexicon.DO, rng.choice(lexicon.ADJECTIVE_HOSTS)
        case "verb":
            return lexicon.TAKE, rng.choice(lexicon.TRANSITIVE)
        case "inert":
            return lexicon.DO, NounPhrase(rng.choice(lexicon.INERT_HOSTS), case=None)
        case "agreeing":
            host = noun_phrase(lexicon.AGREEING_HOSTS[frame.host_argument], "Nom", rng)
            argument = noun_phrase(people, frame.host_argument, rng) if frame.host_argument else None
            return lexicon.DO, replace(host, argument=argument)
    if frame.subject == "Dat":
        return (lexicon.GET if frame.object else lexicon.SEEM), None
    if frame.dative:
        return rng.choice(lexicon.DITRANSITIVE), None
    return rng.choice(lexicon.TRANSITIVE if frame.object else lexicon.INTRANSITIVE), None


def _about_people(clause: Clause) -> Clause:
    """People are seen, not bought and sold."""
    if isinstance(clause.host, Verb):
        return replace(clause, host=lexicon.TRANSITIVE[0])
    return (
        clause if clause.host or clause.verb == lexicon.GET else replace(clause, verb=lexicon.TRANSITIVE[0])
    )


def _aspect(frame: Frame, rng: random.Random) -> Aspect:
    """Split ergativity: the subject of a transitive verb is Ergative exactly in the perfective."""
    if frame.progressive:
        return "progressive"
    intransitive = not (frame.object or frame.host)
    return "perfective" if frame.subject == "Erg" or (intransitive and rng.random() < 0.5) else "habitual"


def relativized(phrase: NounPhrase, rng: random.Random) -> NounPhrase:
    """With a finite relative clause, whose pronoun is its subject for a person and its object for a thing."""
    clause = fill(rng.choice(_RELATIVE_FRAMES), rng)
    assert clause.subject and clause.object
    pronoun = NounPhrase(lexicon.RELATIVE[phrase.noun.gender], phrase.number)
    if phrase.noun in lexicon.THINGS:
        return replace(phrase, relative=replace(clause, object=replace(pronoun, case=clause.object.case)))
    return replace(phrase, relative=replace(clause, subject=replace(pronoun, case=clause.subject.case)))


def with_relatives(clause: Clause, rng: random.Random) -> Clause:
    """Each subject and object, the possible goals, gets a relative clause one time in four."""

    def maybe(phrase: NounPhrase | None) -> NounPhrase | None:
        return (
            relativized(phrase, rng) if phrase and phrase.case and rng.random() < RELATIVE_SHARE else phrase
        )

    infinitival = clause.infinitival and with_relatives(clause.infinitival, rng)
    return replace(
        clause, subject=maybe(clause.subject), object=maybe(clause.object), infinitival=infinitival
    )


def sample_paper(count: int, rng: random.Random) -> list[Clause]:
    return [
        fill(frame, rng) for frame in rng.choices(list(PAPER_FRAMES), list(PAPER_FRAMES.values()), k=count)
    ]


def sentences(clauses: Sequence[Clause], prefix: str = "synthetic") -> list[Sentence]:
    return [realize(clause, f"{prefix}-{number}") for number, clause in enumerate(clauses, 1)]


def synthetic_set(per_frame: int, seed: int | str) -> list[Sentence]:
    """Every frame of the extended grammar `per_frame` times, every other round with relative clauses."""
    rng = random.Random(seed)
    clauses = [
        with_relatives(fill(frame, rng), rng) if turn % 2 else fill(frame, rng)
        for turn in range(per_frame)
        for frame in ALL_FRAMES
    ]
    return sentences(clauses)
