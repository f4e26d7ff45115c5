"""The editor of grammars, and grammar files as people write them."""

import random

import pytest

from agreeviz import classics
from agreeviz.errors import InputError
from agreeviz.formats.reader import read_treebank
from agreeviz.problems.grid import verdict_grid
from agreeviz.problems.problem_set import EMPTY_SET
from agreeviz.search import grammar as words
from agreeviz.search.grammar import DraftGrammar, DraftProbe, Grammar
from agreeviz.search.model.compiling import compiled
from agreeviz.search.model.files import bundled_model, parse_grammar
from agreeviz.search.model.grammar_words import describe
from agreeviz.ui.grammars.draft import Draft
from agreeviz.ui.problems.grammar import add_grammar, open_in_editor, save_over
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.linking import follow_link, link_of
from agreeviz.ui.state.open_set import current_set, open_set, theories
from agreeviz.ui.state.users import new_visitor
from tests.samples import CASES

EXAMPLES = read_treebank(CASES / "invented/pcc-strong.txt")
CLEAN = """must_reach = "clitics"
[[probe]]
copies = ["Number", "Person"]
meets = ["object", "indirect object"]
cases = ["Nom", "Dat"]
stops_at = "participant"
"""


def editing(name):
    state = AppState(new_visitor(), page="problems")
    open_set(state, state.user.sets.add("week 2", EMPTY_SET.with_examples(EXAMPLES)))
    open_in_editor(state, bundled_model(name))
    return state, Draft(state, EXAMPLES.sentences)


@pytest.mark.parametrize("name", classics.systems())
def test_a_bundled_grammar_goes_through_the_editor_a_link_and_toml_unchanged(name):
    (state, draft), original = editing(name), bundled_model(name).grammar
    follow_link(reader := AppState(new_visitor(), page="problems"), link_of(state), "problems")
    assert draft.finished() == Draft(reader, ()).finished() == original
    assert parse_grammar(draft.finished().to_toml().encode(), "other.toml") == original
    for place, rule in enumerate(original.probe):
        draft.change_probe(place, "optional", not rule.optional)
        draft.change_probe(place, "optional", rule.optional)
    assert compiled(draft.finished()).weights == bundled_model(name).weights
    assert draft.finished().probe == original.probe


def test_a_changed_classic_loses_its_description_and_ones_own_is_kept():
    _, draft = editing("pcc-strong")
    draft.change_probe(1, "stops_at", "speaker")
    assert "A first person stops it" in compiled(draft.finished()).description and not draft.now.credit
    draft.change("description", "Romanian")
    draft.move_up(1)
    assert draft.finished().description == "Romanian"


def test_saving_over_a_grammar_changes_its_column_and_can_be_undone():
    state, draft = editing("pcc-weak")
    draft.change("name", "mine")
    add_grammar(state, draft)
    state.set_weights({"default": 5.0})
    before = theories(state, current_set(state))["mine"]
    draft.change_probe(1, "stops_at", "participant")
    save_over(state, draft, "mine")
    assert theories(state, current_set(state))["mine"].weights == compiled(draft.finished()).weights
    state.notice.undo()
    assert theories(state, current_set(state))["mine"] == before


def test_an_unfinished_grammar_names_its_probe_and_is_not_saved():
    state, draft = editing("pcc-weak")
    draft.add_probe()
    assert [fault.place for fault in draft.now.faults()] == [2]
    with pytest.raises(InputError, match="3: say what it copies"):
        add_grammar(state, draft)
    assert not state.store.saved()


def random_probe(rng):
    def some(options, most=2):
        return rng.sample(list(options), rng.randint(1, most))

    rare = {
        "on": some(words.BEARERS), "marker": rng.choice(list(words.MARKERS)), "only": some(words.FILTERS),
        "cases": some(["Nom", "Dat"])[1:], "stops_at": rng.choice(words.STOPS), "shows": rng.choice(words.SHOWINGS),
        "narrows_to": rng.choice(words.NARROWINGS), "conjuncts": some(words.CONJUNCTS), "blocked_by": "Dat",
        "conjuncts_after": some(words.CONJUNCTS), "name": rng.choice(["obj", "person", "self"]),
    } | {name: True for name, field in DraftProbe.model_fields.items() if field.annotation is bool}  # fmt: skip
    chosen = {entry: value for entry, value in rare.items() if rng.random() < 0.3}
    copies = [] if chosen.get("marker") == "none" else some(words.COPIED, 3)
    return {"copies": copies, "meets": some(words.GOALS, 3), **chosen}


def test_whatever_the_editor_finds_no_fault_in_gives_verdicts():
    rng, sound = random.Random(0), 0
    while sound < 40:
        probes = [random_probe(rng) for _ in range(rng.randint(1, 3))]
        draft = DraftGrammar(probe=probes, default={"NounClass": "I"})
        if not any(draft.faults()):
            sound += 1
            assert len(verdict_grid(EXAMPLES, {"": compiled(Grammar(**draft.as_written()))})[""]) == len(
                EXAMPLES
            )


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.upper().encode(),
        CLEAN.title().encode(),
        CLEAN.replace("_", "-").replace("indirect object", "indirect_object").encode(),
        CLEAN.replace('["Nom", "Dat"]', '"nominative, dative"').encode(),
        CLEAN.replace('"object"', '"direct object"').replace("clitics", "clitic").encode(),
    ],
)
def test_a_file_as_people_write_it_is_the_same_grammar(typed):
    assert parse_grammar(typed, "mine.toml") == parse_grammar(CLEAN.encode(), "mine.toml")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"Number"', "“Number”", "line 3.*straight quotes"),
        ('"participant"', '"participant”', "line 6.*straight quotes"),
        ('"participant"', "participant", "line 6.*in straight double quotes"),
        ('["Nom", "Dat"]', '"Nom", "Dat"', "line 5.*square brackets"),
        ("must_reach", "```toml\nmust_reach", "line 1.*backticks"),
        ("\n", "\r", "line ends"),
        ("stops_at", "stops at", "line 6.*underscore"),
        ("cases =", "cases:", "line 5.*not a colon"),
        ("cases =", "cases\u00a0=", "line 5.*no-break space"),
        ("cases =", "optional = True\ncases =", "line 5.*small letters"),
        ("cases =", "dual = true\ncases =", "probe → 1 → dual.*above the first heading"),
        ("cases =", 'Cases = "Erg"\ncases =', "probe → 1 → Cases"),
        ("cases =", 'name = "my probe"\ncases =', "probe → 1 → name.*one word"),
        ("[[probe]]", "[probe]", r"\[\[probe\]\]"),
        ("[[probe]]", "[[probes]]", "Did you mean probe"),
        ('"Dat"', '"Dativ"', "probe → 1 → cases → 2.*Dat"),
    ],
)
def test_a_slip_is_named_with_its_place(old, new, said):
    with pytest.raises(InputError, match=said):
        parse_grammar(CLEAN.replace(old, new).encode(), "mine.toml")


def test_a_description_leaves_out_what_a_later_probe_takes_over():
    subject = {"copies": ["Definite", "Number", "Person"], "meets": "subject"}
    definite = {"copies": "Definite", "meets": "object", "only": "third person"}
    assert describe(Grammar(probe=[subject, definite])) == (
        "The verb agrees in person and number with the subject. "
        "The verb agrees in definiteness with the object only if that is third person."
    )
