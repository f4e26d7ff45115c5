"""The systems that a theory can give, against enumerations that use no weights and no engine."""

import json
from itertools import permutations, product

import pytest

from agreeviz.hindi.attested import excluded_by, languages_with
from agreeviz.hindi.systems import paradigm, pattern_of
from agreeviz.hindi.typology import FREE, Restriction, Source, typology
from agreeviz.lessons.lesson import bundled_lessons, parse_lesson
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.grammar import Grammar
from agreeviz.search.model.compiling import compiled
from agreeviz.search.model.files import load_model

CLAUSES = [
    [("S", subject), *objects]
    for subject in ("Nom", "Erg")
    for objects in ([], [("O", "Nom")], [("O", "Acc")])
]
GOALS = [("S", "Nom"), ("S", "Erg"), ("O", "Nom"), ("O", "Acc")]


def first_present(wanted):
    return "".join(next((goal[0] for goal in wanted if goal in clause), "D") for clause in CLAUSES)


def by_ranking(restriction):
    above = [(("S", "Nom"), ("S", "Erg")), (("O", "Nom"), ("O", "Acc")), (("S", "Nom"), ("O", "Nom"))]
    return {
        first_present(order[: order.index("default")])
        for order in permutations([*GOALS, "default"])
        if all(order.index(high) < order.index(low) for high, low in above[: (0, 2, 3)[restriction]])
    }


def by_rule(restriction):
    orders = ["S", "SO"] if restriction == Restriction.HIGHEST_FIRST else ["S", "SO", "O", "OS"]
    probes = [
        [
            (role, case)
            for role in order
            for case, seen in zip(("Nom", "Erg", "Acc"), sees, strict=True)
            if seen
        ]
        for order in orders
        for sees in product((True, False), repeat=3)
        if not restriction or sees[0] or not any(sees)
    ]
    return {first_present(one + other) for one, other in product(probes, repeat=2)}


def listed(source, restriction):
    return {system.pattern for system in typology(source, restriction)}


@pytest.mark.parametrize("restriction", Restriction)
def test_the_grammars_give_exactly_what_their_rules_say(restriction):
    assert listed(Source.GRAMMARS, restriction) == by_rule(restriction)


@pytest.mark.parametrize(("restriction", "rankings"), [*zip(Restriction, (36, 15, 7), strict=True)])
def test_the_search_finds_every_ranking_of_goals_and_more(restriction, rankings):
    assert len(by_ranking(restriction)) == rankings
    assert listed(Source.WEIGHTS, restriction) > by_ranking(restriction)


def controller(sentence, model):
    for probe in trace_search(sentence, model).probes:
        if probe.goal:
            return {"nsubj": "S", "obj": "O"}[sentence.words[probe.goal - 1].deprel]
    return "D"


@pytest.mark.parametrize(("source", "restriction"), [*product(Source, Restriction)])
def test_each_system_is_what_its_own_model_gives_clause_by_clause(source, restriction):
    for pattern, model in typology(source, restriction):
        assert "".join(controller(sentence, model) for sentence in paradigm()) == pattern == pattern_of(model)


def test_weights_change_only_the_free_ones_and_obey_their_restriction():
    hindi = load_model("hindi")
    for restriction in Restriction:
        for _, model in typology(Source.WEIGHTS, restriction):
            weights = model.weights
            assert {key for key, _ in weights.items() ^ hindi.weights.items()} <= set(FREE)
            if restriction >= Restriction.CASE_HIERARCHY:
                assert weights["case:Nom"] >= max(weights["case:Erg"], weights["case:Acc"])
            if restriction == Restriction.HIGHEST_FIRST:
                assert weights["down:nsubj"] > weights["down:obj"]


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("DDDSSS", ["Moravcsik, by Case"]),  # the Ergative alone
        ("DOODOO", ["Moravcsik, by function"]),
        ("DDODDO", ["Moravcsik, by function", "Moravcsik, by Case"]),
        ("SOOSOO", ["Bobaljik's gap"]),
        ("DSSDSS", ["Bobaljik's gap"]),  # transitive subjects alone
        ("SOSDOD", []),  # ergative agreement, but not beside an Accusative
        ("SSSSSS", []),  # the gap's mirror image
        ("DDDDDD", []),
    ],
)
def test_which_generalisation_excludes_which(pattern, names):
    assert [each.name for each in excluded_by(pattern)] == names


def test_the_gap_needs_both_restrictions_and_no_language_is_lost():
    def objections(restriction):
        return {
            each.name for pattern in listed(Source.GRAMMARS, restriction) for each in excluded_by(pattern)
        }

    assert objections(Restriction.CASE_HIERARCHY) == {"Moravcsik, by function", "Bobaljik's gap"}
    assert not objections(Restriction.HIGHEST_FIRST)
    for source in Source:
        first = [languages_with(pattern) for pattern, _ in typology(source, Restriction.HIGHEST_FIRST)[:4]]
        assert first == [["Hindi", "Urdu", "Marathi"], ["Nepali"], ["Gujarati"], []]


def test_a_probe_kept_to_some_clauses_goes_beyond_the_list():
    probe = {"copies": "Number", "meets": ["object", "subject"], "unless": {"dependent": {"case": ["Erg"]}}}
    blind = {
        "name": "ergative",
        "copies": "Number",
        "meets": "subject",
        "cases": [],
        "where": probe["unless"],
    }
    assert pattern_of(compiled(Grammar(probe=[probe, blind]))) == "SOODDD"
    assert "SOODDD" not in listed(Source.GRAMMARS, Restriction.NONE)


def test_the_docs_have_the_counts_of_the_command(cli, request):
    [rows] = json.loads(cli("reproduce", "typology", "--json").out).values()
    docs = (request.config.rootpath / "docs" / "typology.md").read_text(encoding="utf-8")
    assert len(rows) == 6
    for row in rows:
        assert f"| {' | '.join(map(str, row.values()))} |" in docs


def test_each_step_of_the_lesson_has_the_system_that_it_describes():
    steps = parse_lesson(bundled_lessons()["possible-systems"], "lesson").step
    shown = [pattern_of(load_model(step.model).edited(step.weights)) for step in steps]
    assert shown == ["SSSSSS", "SSSSOS", "DDDSSS", "SSSSSS", "SOODOO", "SSSDOO"]
