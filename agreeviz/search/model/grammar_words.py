"""A grammar in plain sentences, as a linguist would say it."""

from collections.abc import Iterator, Sequence

from agreeviz.search.grammar import CLAUSES, DraftGrammar, DraftProbe
from agreeviz.syntax.profile import Pattern
from agreeviz.trees.labels import UPOS, relation_name, value_name

# In the order in which they are said.
FEATURE_NAMES = {
    "Person": "person", "Number": "number", "Gender": "gender", "NounClass": "noun class", "Case": "Case",
    "Definite": "definiteness",
}  # fmt: skip
_GOALS = {
    "noun": "its own noun",
    "infinitive": "a noun in the infinitive below",
    "clause": "a noun in the clause below",
}
_FILTERS = {
    "pronoun": "a pronoun", "clitic": "a clitic", "participant": "first or second person",
    "preceding": "before the verb", "preceding or pronoun": "either a pronoun or before the verb",
}  # fmt: skip
_KINDS = {
    "participant": "first or second person", "third person": "third person", "plural": "plural",
    "pronoun": "pronoun", "clitic": "clitic",
}  # fmt: skip
_PLACES = {"preceding": "before the verb", "preceding or pronoun": "that is before the verb or a pronoun"}
_STOPS = {"participant": "first or second person", "speaker": "first person", "addressee": "second person"}
_SHOWN = {"last": "the last one met", "first": "the first one met"}
_CONJUNCTS = {
    "resolved": "their resolved features", "highest": "the first", "closest": "the closest",
    "default": "none of them",
}  # fmt: skip
_RELATIONS = {"aux": "auxiliary", "cop": "copula", "obj": "object"}
_MOST_FORMS = 2


def listed(words: Sequence[str], link: str = "and") -> str:
    return f" {link} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def as_sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def _a(words: str) -> str:
    return f"an {words}" if words[:1].lower() in "aeiou" else f"a {words}"


def describe(grammar: DraftGrammar) -> str:
    said = [describe_probe(grammar, place) for place in range(len(grammar.probe))]
    if grammar.must_reach:
        needy = "clitic" if grammar.must_reach == "clitics" else "first or second person"
        said.append(f"Each {needy} must be reached by a probe.")
    if grammar.clauses_are_phases:
        said.append("A finite clause is a phase, which no probe enters.")
    return " ".join(said)


def describe_probe(grammar: DraftGrammar, place: int) -> str:
    """A later probe on the same words takes features from an earlier one: always, or as an exception."""
    rule = grammar.probe[place]
    later = [each for each in grammar.probe[place + 1 :] if _compete(rule, each)]
    lost = {name for each in later if not (each.where or each.unless) for name in each.copies}
    if rule.copies and lost >= set(rule.copies):
        return "This probe does nothing, as a later one copies the same features onto the same marker."
    rule = rule.model_copy(update={"copies": tuple(name for name in rule.copies if name not in lost)})
    main = f"{_bearer(rule)} {_in_rounds(rule) if rule.goes_on else _in_one_round(rule)}"
    if rule.yields:
        main = f"failing that, {main}"
    elif (rule.where or rule.unless) and any(_compete(rule, each) for each in grammar.probe[:place]):
        main = f"but {main}"
    return " ".join(map(as_sentence, [main, *_further(rule)]))


def _compete(one: DraftProbe, other: DraftProbe) -> bool:
    same_place = (set(one.on), one.marker) == (set(other.on), other.marker)
    return same_place and bool(set(one.copies) & set(other.copies)) and not (one.yields or other.yields)


def _bearer(rule: DraftProbe) -> str:
    words = listed(rule.on, "or")
    conditions = [listed([describe_pattern(each) for each in rule.where], "or")]
    if rule.unless:
        conditions.append(f"other than one {listed([describe_pattern(each) for each in rule.unless], 'or')}")
    if condition := ", ".join(filter(None, conditions)):
        words = f"{_a(words)} {condition}{',' if rule.where and rule.unless else ''}"
    elif rule.marker not in ("plain", "none"):
        return f"the {words}'s {rule.marker} marker"
    else:
        words = f"the {words}"
    if rule.marker == "none":
        return f"a silent probe on {words}"
    return words if rule.marker == "plain" else f"the {rule.marker} marker of {words}"


def describe_pattern(pattern: Pattern, most: int | None = _MOST_FORMS) -> str:
    """To follow a noun, as in “a participle with an auxiliary”. At `most` so many forms are named."""
    said = [f"that is {word}"] if (word := _the_word(pattern, most)) else []
    for link, other in (("under", pattern.head), ("with", pattern.dependent)):
        if other:
            around = Pattern(head=other.head, dependent=other.dependent)
            further = describe_pattern(around, most) if other.head or other.dependent else ""
            said.append(f"{link} {_the_word(other, most) or 'any word'} {further}".strip())
    return listed(said) or "of any kind"


def _the_word(pattern: Pattern, most: int | None) -> str:
    kinds = [_RELATIONS.get(each) or relation_name(each) for each in pattern.relation]
    tags = [UPOS.get(tag, tag).lower() for tag in pattern.upos]
    forms = listed(pattern.form[:most], "or")
    details = [
        f"({listed(tags, 'or')})" if tags and kinds else "",
        f"{'such as' if most and pattern.form[most:] else 'with the form'} {forms}" if forms else "",
        f"ending in {listed(pattern.ending, 'or')}" if pattern.ending else "",
        f"in the {_cases(pattern.case)}" if pattern.case else "",
        f"marked {pattern.feats}" if pattern.feats != "_" else "",
    ]
    if not (kinds or tags or any(details)):
        return ""
    return " ".join([_a(listed(kinds or tags, "or") or "word"), *filter(None, details)])


def _cases(cases: Sequence[str]) -> str:
    return listed([value_name("Case", case) for case in cases], "or")


def _features(rule: DraftProbe) -> str:
    return listed([words for name, words in FEATURE_NAMES.items() if name in rule.copies])


def _goals(rule: DraftProbe) -> list[str]:
    goals = _GOALS | ({"clause": "the topic of the clause below"} if "topic" in rule.only else {})
    return [goals.get(goal, f"the {goal}") for goal in rule.meets]


def _seen(rule: DraftProbe) -> str:
    cases = [] if rule.cases is None else [_cases(rule.cases) or "caseless"]
    filters = [_FILTERS.get(each, each) for each in rule.only if each != "topic"]
    conditions = [*cases, *filters]
    link = ", and " if any(" or " in each for each in conditions[:-1]) else " and "
    return link.join(conditions)


def _kind(rule: DraftProbe) -> str:
    """What it sees, as a noun, such as “Nominative pronoun before the verb”."""
    cases = [] if rule.cases is None else [_cases(rule.cases) or "caseless noun"]
    kinds = [words for wanted, words in _KINDS.items() if wanted in rule.only]
    places = [words for wanted, words in _PLACES.items() if wanted in rule.only]
    return " ".join([*([*cases, *kinds] or ["noun"]), *places])


def _in_one_round(rule: DraftProbe) -> str:
    verb = f"agrees in {_features(rule)} with" if rule.copies else "licenses"
    goals, seen = _goals(rule), _seen(rule)
    if not seen:
        return f"{verb} {', or else '.join(goals)}"
    if len(goals) == 1:
        return f"{verb} {goals[0]} {'only if' if rule.only else 'if'} that is {seen}"
    return f"{verb} {_a(_kind(rule))}: {', or else '.join(goals)}"


def _in_rounds(rule: DraftProbe) -> str:
    goals, stop = _goals(rule), _STOPS.get(rule.stops_at, rule.stops_at)
    if _is_plain_cycle(rule):
        first, second = goals
        return f"agrees in {_features(rule)} with {first} if that is {stop}, and otherwise with {second}"
    skipping = f", skipping whatever is not {_a(_kind(rule))}" if _seen(rule) else ""
    return f"meets {' and then '.join(goals)}{skipping}"


def _is_plain_cycle(rule: DraftProbe) -> bool:
    is_cycle = len(rule.meets) == 2 and rule.shows == "last" and rule.stops_at != "nothing"
    return is_cycle and bool(rule.copies) and not (_seen(rule) or rule.narrows_to)


def _stopping(rule: DraftProbe) -> Iterator[str]:
    can_stop = rule.stops_at != "nothing"
    yield f"a {_STOPS.get(rule.stops_at, rule.stops_at)} stops it" if can_stop else "nothing stops it"
    if rule.narrows_to:
        kind = _STOPS.get(rule.narrows_to, rule.narrows_to)
        yield f"once it has met a {kind}, it sees only {kind}s"
    if not rule.copies:
        return
    if rule.shows == "all":
        yield f"it shows the {_features(rule)} of every goal that it met"
    elif can_stop:
        otherwise = f"of {_SHOWN[rule.shows]}" if rule.shows in _SHOWN else "the default"
        yield f"it shows the {_features(rule)} of the goal that stopped it, or else {otherwise}"
    elif rule.shows in _SHOWN:
        yield f"it shows the {_features(rule)} of the {rule.shows} goal that it met"
    else:
        yield f"it always shows the default {_features(rule)}"


def _further(rule: DraftProbe) -> Iterator[str]:
    if rule.goes_on and not _is_plain_cycle(rule):
        yield from _stopping(rule)
    blockers = [f"an intervening {_cases(rule.blocked_by)}"] if rule.blocked_by else []
    if rule.blocked_by_complementizer:
        blockers.append("a complementizer")
    if blockers and set(rule.meets) & set(CLAUSES):
        yield f"{listed(blockers, 'or')} blocks agreement into a lower clause"
    if rule.participants_blocked_by:
        yield f"it cannot reach a first or second person across {_a(_cases(rule.participants_blocked_by))}"
    if rule.conjuncts != ("resolved",) or rule.conjuncts_after:
        before, after = (
            listed([_CONJUNCTS[way] for way in ways], "or") for ways in (rule.conjuncts, rule.conjuncts_after)
        )
        yield f"given conjuncts, it agrees with {before}" + (
            f", but with {after} if they follow the verb" if after else ""
        )
    if rule.optional:
        yield "this agreement is optional"
    elif rule.optional_long_distance:
        yield "agreement into an infinitive is optional"
    if rule.crashes:
        yield "it must find a goal, and show it" if rule.obligatory else "it must find a goal"
    elif rule.obligatory:
        yield "it must show what it finds"
