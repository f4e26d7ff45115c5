"""A grammar in plain sentences, one for each probe."""

from collections.abc import Iterator, Sequence

from agreeviz.search.grammar import Grammar, ProbeRule
from agreeviz.trees.labels import value_name

_FEATURES = {"NounClass": "noun class", "Case": "Case", "Definite": "definiteness"}
_GOALS = {
    "noun": "its own noun",
    "infinitive": "a noun in the infinitive below",
    "clause": "a noun in the clause below",
}
_FILTERS = {
    "pronoun": "a pronoun", "clitic": "a clitic", "participant": "first or second person",
    "preceding": "before the verb", "preceding or pronoun": "before the verb or a pronoun",
}  # fmt: skip
_STOPS = {"participant": "first or second person", "speaker": "first person", "addressee": "second person"}
_SHOWN = {"last": "the last that it met", "first": "the first that it met", "default": "the default"}
_CONJUNCTS = {
    "resolved": "resolved features", "highest": "the first conjunct's", "closest": "the closest conjunct's",
    "default": "the default",
}  # fmt: skip


def listed(words: Sequence[str], link: str = "and") -> str:
    return f" {link} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def describe(grammar: Grammar) -> str:
    said = [describe_probe(rule) for rule in grammar.probe]
    if grammar.must_reach:
        needy = "clitic" if grammar.must_reach == "clitics" else "first or second person"
        said.append(f"Each {needy} must be reached by a probe.")
    if grammar.clauses_are_phases:
        said.append("No probe enters a finite clause.")
    return " ".join(said)


def describe_probe(rule: ProbeRule) -> str:
    bearer = f"The {listed(rule.on, 'or')}"
    if rule.where or rule.unless:
        bearer = f"In some clauses, the {listed(rule.on, 'or')}"
    if rule.marker not in ("plain", "none"):
        bearer += f"'s {rule.marker} marker"
    if rule.yields:
        bearer = f"Failing that, {bearer[0].lower()}{bearer[1:]}"
    return " ".join([f"{bearer} {_what_it_does(rule)}.", *_further(rule)])


def _what_it_does(rule: ProbeRule) -> str:
    goals = [_GOALS.get(goal, f"the {goal}") for goal in rule.meets]
    features = listed([_FEATURES.get(name, name.lower()) for name in rule.copies])
    seen, stop = _conditions(rule), _STOPS.get(rule.stops_at, rule.stops_at)
    if not rule.goes_on:
        verb = f"agrees in {features} with" if rule.copies else "probes"
        if len(goals) > 1 and seen:
            return f"{verb} {goals[0]} if that is {seen}, or else with {listed(goals[1:], 'or')} if that is"
        return f"{verb} {', or else '.join(goals)}" + (f", if that is {seen}" if seen else "")
    is_plain_cycle = rule.copies and len(goals) == 2 and rule.shows == "last" and rule.stops_at != "nothing"
    if is_plain_cycle and not (seen or rule.narrows_to):
        return f"agrees in {features} with {goals[0]} if that is {stop}, and otherwise with {goals[1]}"
    said = [f"meets {' and then '.join(goals)}" + (f", each if it is {seen}" if seen else "")]
    if rule.stops_at != "nothing":
        said.append(f"It stops at a {stop}")
    if rule.narrows_to:
        narrow = _STOPS.get(rule.narrows_to, rule.narrows_to)
        said.append(f"Once it has met a {narrow}, it sees no other kind")
    if rule.shows == "all" and rule.copies:
        said.append(f"It shows the {features} of all that it met")
    elif rule.copies:
        unstopped = "" if rule.stops_at == "nothing" else "what stopped it, or else "
        said.append(f"It shows the {features} of {unstopped}{_SHOWN[rule.shows]}")
    return ". ".join(said)


def _conditions(rule: ProbeRule) -> str:
    cases = (
        []
        if rule.cases is None
        else [listed([value_name("Case", case) for case in rule.cases], "or") or "caseless"]
    )
    return listed([*cases, *(_FILTERS.get(each, each) for each in rule.only if each != "topic")])


def _further(rule: ProbeRule) -> Iterator[str]:
    if "topic" in rule.only:
        yield "In a clause below, it sees only a topic."
    blockers = [f"a {value_name('Case', case)}" for case in rule.blocked_by]
    if rule.blocked_by_complementizer:
        blockers.append("a complementizer")
    if blockers:
        yield f"It cannot reach into a lower clause past {listed(blockers, 'or')}."
    if cases := [value_name("Case", case) for case in rule.participants_blocked_by]:
        yield f"It cannot reach a first or second person under a {listed(cases, 'or')}."
    if rule.conjuncts != ("resolved",) or rule.conjuncts_after:
        before, after = (
            listed([_CONJUNCTS[way] for way in ways], "or") for ways in (rule.conjuncts, rule.conjuncts_after)
        )
        yield f"From conjuncts it takes {before}" + (f", but after the verb {after}." if after else ".")
    for holds, words in (
        (rule.optional, "It may always take the default."),
        (rule.optional_long_distance, "Agreement into an infinitive is optional."),
        (rule.obligatory, "A goal that it finds must show."),
        (rule.crashes, "It must find a goal."),
    ):
        if holds:
            yield words
