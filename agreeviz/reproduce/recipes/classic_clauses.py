"""Sentences of the nine classic systems, without real words, each judged by a symbolic statement of its rule.

The rules here share no code with the search, so they can test it.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from agreeviz.trees.sentence import Sentence, Word, format_pairs

Phi = Mapping[str, str]
_PERSONS: list[Phi] = [{"Person": p, "Number": n} for p, n in product("123", ("Sing", "Plur"))]
_THIRD, _DEFAULT = _PERSONS[4:], _PERSONS[4]
_GENDERED: list[Phi] = [{"Gender": g, "Number": n} for g, n in product(("Masc", "Fem"), ("Sing", "Plur"))]


class Case(NamedTuple):
    pattern: str
    sentence: Sentence  # starred if the rule forbids it
    goals: dict[tuple[int, str | None], int]  # by probe and its layer or feature, where the rule names one


class _Word(NamedTuple):
    name: str
    upos: str
    head: str
    relation: str
    features: Phi
    goals: Mapping[str | None, str]


def _noun(name: str, head: str, relation: str, phi: Phi, case: str = "") -> _Word:
    is_pronoun = phi.get("Person", "3") != "3"
    features = {key: value for key, value in phi.items() if key != "Person" or is_pronoun}
    return _Word(
        name,
        "PRON" if is_pronoun else "NOUN",
        head,
        relation,
        features | ({"Case": case} if case else {}),
        {},
    )


def _verb(
    shows: Phi, goal: str | Mapping[str | None, str], name: str = "v", head: str = "", relation: str = "root"
) -> _Word:
    goals: Mapping[str | None, str] = {None: goal} if isinstance(goal, str) else goal
    return _Word(name, "AUX" if relation == "aux" else "VERB", head, relation, shows, goals)


def _other(name: str, upos: str, head: str, relation: str, **features: str) -> _Word:
    return _Word(name, upos, head, relation, features, {})


def _case(pattern: str, good: bool, *words: _Word) -> Case:
    ids = {"": 0} | {word.name: at for at, word in enumerate(words, 1)}
    rows = (
        Word(
            ids[w.name],
            w.name,
            upos=w.upos,
            feats=format_pairs(w.features),
            head=ids[w.head],
            deprel=w.relation,
        )
        for w in words
    )
    goals = {(ids[word.name], search): ids[goal] for word in words for search, goal in word.goals.items()}
    return Case(pattern, Sentence(tuple(rows)).with_meta(judgement=None if good else "*"), goals)


def _in_layer(layer: str, phi: Phi) -> dict[str, str]:
    return {f"{name}[{layer}]": value for name, value in phi.items()}


def _icelandic() -> Iterator[Case]:
    for subject, other, shown in product(_PERSONS, repeat=3):
        yield _case(
            "Nominative subject",
            shown == subject,
            _noun("s", "v", "nsubj", subject, "Nom"),
            _verb(shown, "s"),
            _noun("o", "v", "obj", other, "Acc"),
        )
        dative, third = _noun("d", "v", "nsubj", subject, "Dat"), other in _THIRD
        pattern = "Nominative object" if third else "first- or second-person object"
        yield _case(
            pattern, third and shown == other, dative, _verb(shown, "o"), _noun("o", "v", "obj", other, "Nom")
        )
        if other == _DEFAULT:
            yield _case("Dative alone", shown == _DEFAULT, dative, _verb(shown, ""))
        if third:
            lower = _noun("n", "i", "nsubj", other, "Nom"), _other("i", "VERB", "v", "xcomp", VerbForm="Inf")
            yield _case(
                "raised Dative",
                shown in (other, _DEFAULT),
                dative,
                _verb(shown, "n" if shown == other else ""),
                *lower,
            )
            yield _case(
                "Dative between",
                shown == _DEFAULT,
                _other("it", "PRON", "v", "expl"),
                _verb(shown, ""),
                dative,
                *lower,
            )


def _tsez() -> Iterator[Case]:
    classes = [{"NounClass": name} for name in ("I", "II", "III", "IV")]
    for agent, theme, shown in product(classes, repeat=3):
        yield _case(
            "transitive",
            shown == theme,
            _noun("a", "v", "nsubj", agent, "Erg"),
            _noun("o", "v", "obj", theme, "Abs"),
            _verb(shown, "o"),
        )
        yield _case("intransitive", shown == theme, _noun("o", "v", "nsubj", theme, "Abs"), _verb(shown, "o"))
        clause = (
            _noun("d", "v", "nsubj", classes[1], "Dat"),
            _noun("a", "e", "nsubj", agent, "Erg"),
            _noun("o", "e", "obj", theme, "Abs"),
            _verb(theme, "o", "e", "v", "ccomp"),
        )
        local = shown == classes[3]
        yield _case("long-distance", local or shown == theme, *clause, _verb(shown, "" if local else "o"))
        yield _case("complementizer", local, *clause, _other("c", "SCONJ", "e", "mark"), _verb(shown, ""))


def _kaqchikel() -> Iterator[Case]:
    for subject, theme, shown in product(_PERSONS, repeat=3):
        arguments = {"s": subject, "o": theme}
        participants = [name for name, phi in arguments.items() if phi not in _THIRD]
        plurals = [name for name, phi in arguments.items() if phi["Number"] == "Plur"]
        goal = [*participants, *plurals, ""][0]
        pattern = ("third persons", "one participant", "two participants")[len(participants)]
        good = len(participants) < 2 and shown == arguments.get(goal, _DEFAULT)
        yield _case(
            pattern,
            good,
            _noun("s", "v", "nsubj", subject),
            _verb(shown, goal),
            _noun("o", "v", "obj", theme),
        )


def _french() -> Iterator[Case]:
    for subject, theme, shown in product(_GENDERED, repeat=3):
        agent, participle = _noun("s", "v", "nsubj", subject), {**shown, "VerbForm": "Part"}
        plural, finite = subject["Number"] == "Plur", {"Number": subject["Number"], "Person": "3"}
        have, be = (
            _verb(finite, "s", forms[plural], "v", "aux") for forms in (("a", "ont"), ("est", "sont"))
        )
        unmarked, noun = shown == _GENDERED[0], _noun("o", "v", "obj", theme)
        clitic = _Word("o", "PRON", "v", "obj", {**theme, "Case": "Acc", "Person": "3"}, {})
        yield _case("être", shown == subject, agent, be, _verb(participle, "s"))
        yield _case("avoir alone", unmarked, agent, have, _verb(participle, ""))
        yield _case("object after", unmarked, agent, have, _verb(participle, ""), noun)
        yield _case("object before", shown == theme, agent, clitic, have, _verb(participle, "o"))
        yield _case("object before", shown == theme, noun, agent, have, _verb(participle, "o"))


def _arabic() -> Iterator[Case]:
    phis = [{"Gender": g, "Number": n} for g, n in product(("Masc", "Fem"), ("Sing", "Dual", "Plur"))]
    for subject, theme, shown in product(phis, repeat=3):
        agent, noun, verb = (
            _noun("s", "v", "nsubj", subject, "Nom"),
            _noun("o", "v", "obj", theme, "Acc"),
            {**shown, "Person": "3"},
        )
        yield _case(
            "subject first", shown == subject, agent, _verb(verb, {"Gender": "s", "Number": "s"}), noun
        )
        yield _case(
            "verb first",
            shown == {**subject, "Number": "Sing"},
            _verb(verb, {"Gender": "s", "Number": ""}),
            agent,
            noun,
        )


def _swahili() -> Iterator[Case]:
    classes = [{"NounClass": f"Bantu{number}"} for number in (1, 2, 7, 8)]
    for subject, theme, first, second in product(classes, repeat=4):
        agent, noun, marker = (
            _noun("s", "v", "nsubj", subject),
            _noun("o", "v", "obj", theme),
            _in_layer("subj", first),
        )
        both = _verb(marker | _in_layer("obj", second), {"subj": "s", "obj": "o"})
        yield _case("both markers", (first, second) == (subject, theme), agent, both, noun)
        yield _case("no object marker", first == subject, agent, _verb(marker, {"subj": "s"}), noun)


def _basque() -> Iterator[Case]:
    for dative, theme, shown in product(_PERSONS, repeat=3):
        agent, verb, right = (
            _noun("e", "v", "nsubj", _PERSONS[5], "Erg"),
            _other("v", "VERB", "", "root"),
            shown == theme,
        )
        absolutive, ergative, dat = (
            _in_layer("abs", shown),
            _in_layer("erg", _PERSONS[5]),
            _in_layer("dat", dative),
        )
        recipient, noun = _noun("d", "v", "iobj", dative, "Dat"), _noun("o", "v", "obj", theme, "Abs")
        third = theme in _THIRD
        auxiliary = _verb(absolutive | ergative | dat, {"abs": "o", "erg": "e", "dat": "d"}, "x", "v", "aux")
        yield _case(
            "Dative over third person" if third else "Dative over participant",
            right and third,
            agent,
            recipient,
            noun,
            verb,
            auxiliary,
        )
        yield _case(
            "no Dative",
            right,
            agent,
            noun,
            verb,
            _verb(absolutive | ergative, {"abs": "o", "erg": "e"}, "x", "v", "aux"),
        )
        auxiliary = _verb(absolutive | dat, {"abs": "o", "dat": "d"}, "x", "v", "aux")
        yield _case(
            "Absolutive over Dative", right, noun._replace(relation="nsubj"), recipient, verb, auxiliary
        )


def _english() -> Iterator[Case]:
    for subject, other, shown in product(_PERSONS, _THIRD, _PERSONS):
        expletive, infinitive = (
            _other("there", "PRON", "v", "expl"),
            _other("i", "VERB", "v", "xcomp", VerbForm="Inf"),
        )
        yield _case(
            "subject",
            shown == subject,
            _noun("s", "v", "nsubj", subject),
            _verb(shown, "s"),
            infinitive,
            _noun("o", "i", "obj", other),
        )
        yield _case(
            "associate", shown == other, expletive, _verb(shown, "n"), _noun("n", "v", "nsubj", other)
        )
        yield _case(
            "into an infinitive",
            shown == other,
            expletive,
            _verb(shown, "n"),
            infinitive,
            _noun("n", "i", "nsubj", other),
        )
        clause = (
            _other("c", "SCONJ", "e", "mark"),
            _noun("n", "e", "nsubj", subject),
            _verb(subject, "n", "e", "v", "ccomp"),
        )
        yield _case("into a finite clause", shown == _DEFAULT, expletive, _verb(shown, ""), *clause)


def _german() -> Iterator[Case]:
    for subject, theme, shown, (case, relation), shown_case in product(
        _GENDERED[1:3], _GENDERED, _GENDERED, (("Acc", "obj"), ("Dat", "iobj")), ("Nom", "Acc", "Dat")
    ):
        own, other = {**theme, "Case": case}, {**shown, "Case": shown_case}
        start = (
            _Word("d0", "DET", "s", "det", {**subject, "Case": "Nom"}, {None: "s"}),
            _noun("s", "v", "nsubj", subject, "Nom"),
            _verb({"Number": subject["Number"], "Person": "3"}, "s"),
        )
        for pattern, article, adjective in (("article", other, own), ("adjective", own, other)):
            modifiers = (
                _Word("d", "DET", "o", "det", article, {None: "o"}),
                _Word("a", "ADJ", "o", "amod", adjective, {None: "o"}),
            )
            yield _case(pattern, other == own, *start, *modifiers, _noun("o", "v", relation, theme, case))


SYSTEMS: dict[str, Callable[[], Iterator[Case]]] = {
    "icelandic-datives": _icelandic, "tsez-topics": _tsez, "kaqchikel-omnivorous": _kaqchikel,
    "french-participles": _french, "arabic-order": _arabic, "swahili-classes": _swahili,
    "basque-person-case": _basque, "english-clauses": _english, "german-concord": _german,
}  # fmt: skip


def classic_cases(name: str) -> list[Case]:
    """Each sentence once."""
    return list({case.sentence: case for case in SYSTEMS[name]()}.values())
