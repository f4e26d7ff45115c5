"""The learner finds what a linguist would state, and its quick table of searches agrees with the engine."""

import random

import pytest

from agreeviz.formats.reader import parse_treebank, read_treebank
from agreeviz.grammars.clauses import clause_of
from agreeviz.grammars.finding import find_grammar
from agreeviz.grammars.hypotheses import searches
from agreeviz.grammars.sites import sites_of
from agreeviz.grammars.table import Table
from agreeviz.problems.grid import verdict_grid
from agreeviz.reproduce import finding
from agreeviz.reproduce.finding_languages import random_cell
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.grammar import Grammar
from agreeviz.search.model.compiling import compiled
from tests.samples import CASES

ROLES = {"nsubj": "subject", "obj": "object", "iobj": "indirect object"}


def model_of(handout):
    return find_grammar(read_treebank(CASES / f"{handout}.txt")).best.model


def gets_all(model, examples):
    return all(cell.fits for cell in verdict_grid(examples, {"found": model})["found"])


@pytest.mark.parametrize("seed", range(3))
def test_the_table_finds_the_goals_that_the_engine_does(seed):
    rng = random.Random(seed)
    orders = [tuple(rng.sample(["subject", "object", "verb"], 3)) for _ in range(15)]
    clauses = [clause_of(random_cell(rng), order) for order in orders]
    table = Table([sites_of(clause) for clause in clauses])
    every = list(searches(table.setting))
    for search in rng.sample(every[:300], 6) + rng.sample(every, 6):
        model = compiled(Grammar(silent=[], probe=search.as_rules(["Person", "Number"])))
        goals = table.run(search).goals
        for number, clause in enumerate(clauses):
            probes = trace_search(clause, model).probes
            engine = [ROLES[clause[probe.goal].deprel] for probe in probes if probe.goal and probe.agrees_in]
            ours = [place for place, sites in goals if sites >> number & 1]
            assert ours == engine[:1], (search, clause.sent_id)


@pytest.mark.parametrize(
    ("handout", "said"),
    [
        ("finding/spanish-perfect", "A participle with “have” does not agree."),
        ("finding/italian-perfect", "with the object only if that is before the verb."),
        ("finding/kiche", "ergative marker agrees in person and number with the subject."),
        ("finding/polish", "number, gender and Case with its own noun"),
        ("finding/punjabi", "with a Nominative: the subject, or else the object."),
        ("finding/turkish", "The verb agrees in person and number with the subject."),
        ("finding/zulu", "object marker agrees in noun class with the object."),
        ("classics/kaqchikel-omnivorous", "Failing that, the verb agrees in number with a plural"),
        ("languages/ojibwe", "meets the object and then the subject"),
        ("languages/russian", "with a Nominative: the subject, or else the object."),
    ],
)
def test_it_states_what_a_linguist_would(handout, said):
    assert said in model_of(handout).description


def test_the_rule_for_perfects_holds_for_other_forms_of_the_auxiliaries():
    assert gets_all(
        model_of("finding/italian-perfect"), read_treebank(CASES / "finding/italian-perfect-more.txt")
    )


def test_a_subject_may_be_dropped_unless_a_star_forbids_it():
    dropped = "(2) {}dormons\n    sleep.PRS.1PL\n    ‘We sleep.’\n"
    spoken = "(1) nous chantons\n    1PL.NOM sing.PRS.1PL\n    ‘We sing.’\n\n"
    assert gets_all(find_grammar(parse_treebank(spoken)).best.model, parse_treebank(dropped.format("")))
    assert not find_grammar(parse_treebank(spoken + dropped.format("*"))).best.model.grammar.silent


def test_person_and_number_with_probes_of_their_own_are_never_omnivorous():
    learner = find_grammar(read_treebank(CASES / "classics/kaqchikel-omnivorous.txt")).learner
    split = [choice for choice in learner.choices if choice.plan.slots[1:]]
    own = (learner.filling(choice.plan, slot).candidates for choice in split for slot in choice.plan.slots)
    assert split and not any(each.search.omnivorous for candidates in own for each in candidates)


def test_the_quick_figures(tmp_path):
    tables = finding.reproduce(tmp_path / "finding.json", None, True, False, lambda _: None)
    found, *baselines = tables["Random grammars, on unseen clauses"]["Sentences right"]
    assert found > max(baselines)
    (questions,) = tables["Questions until one system is left"].to_dict("records")
    assert 0 < questions["The most telling"] < questions["Any cell"]
    invented = tables["Invented languages"]
    assert list(invented["Right"]) == list(invented["Judged"])
    assert list(invented["Its constraint"]).count(True) == 4
