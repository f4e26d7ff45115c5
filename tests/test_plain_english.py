"""Plain English as input, and what `english` makes of it. The judgements are model-labelled."""

import json

import pytest

import agreeviz
from agreeviz.errors import InputError
from agreeviz.formats.examples.typed import typed_sentence
from agreeviz.formats.reader import parse_treebank
from agreeviz.problems.problem_set import EMPTY_SET

# The good form, the bad one, and the goal of both.
PAIRS = [
    ("The dog {barks/bark}", "dog"),
    ("The key to the cabinets {is/are} rusty.", "key"),
    ("She {doesn't/don't} like cats.", "She"),
    ("They{'re/'s} late.", "They"),
    ("{Do/Does} the dogs bark?", "dogs"),
    ("Which books {does/do} the teacher like?", "teacher"),
    ("{Are/Is} John and Mary coming?", "John"),
    ("There {is/are} a dog in the garden.", "dog"),
    ("There {seem/seems} to be dogs in the garden.", "dogs"),
    ("The dog likes the cats and {is/are} happy.", "dog"),
    ("The dog and the cat {are/is} hungry.", "dog"),
    ("The dog or the cats {are/is} hungry.", "dog"),
    ("The dog that chases the cats {is/are} hungry.", "dog"),
    ("I like the dogs that {bark/barks}.", "that"),
    ("The dog that the boys like {is/are} hungry.", "dog"),
    ("The books the teacher likes {are/is} long.", "books"),
    ("Kim is a doctor and her sisters {work/works} here.", "sisters"),
    ("The dogs {seem/seems} to like the cat.", "dogs"),
    ("The boy {wants/want} to feed the dogs.", "boy"),
    ("The cats {were/was} chased by the dog.", "cats"),
    ("You {are/is} late.", "You"),
    ("The team and the coach {are/is} here.", "team"),
    ("I {was/were} late.", "I"),
    ("I {like/likes} dogs.", "I"),
    ("A lot of dogs {are/is} hungry.", "lot"),
    ("A number of students {are/is} late.", "number"),
    ("The number of students {is/are} small.", "number"),
]


def spelt(pair):
    before, rest = pair.split("{")
    forms, after = rest.split("}")
    return [before + form + after for form in forms.split("/")]


@pytest.mark.parametrize(("pair", "goal"), PAIRS)
def test_the_good_form_is_derived_and_the_bad_one_ruled_out_by_the_same_goal(pair, goal):
    for text, outcome in zip(spelt(pair), ["derived", "ruled out"], strict=True):
        (report,), (search,) = agreeviz.check(text), agreeviz.find_goals(text)
        assert (report.model, report.outcome) == ("english", outcome), report.why
        assert goal in [search.sentence[probe.goal].form for probe in search.probes if probe.goal]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("The dog barked.", "nothing to check"),
        ("The dog will bark.", "nothing to check"),
        ("Close the door!", "nothing to check"),
        ("The committee have decided.", "British English"),
        ("There is a dog and a cat in the garden.", "does not cover"),
        ("Ten dollars is enough.", "the meaning"),
        ("Every boy and girl is here.", "does not cover"),
        ("The boy and the girl who live here are nice.", "does not cover"),
        ("The dog can barks.", "does not cover"),
    ],
)
def test_where_it_cannot_tell_it_says_so(text, reason):
    (report,) = agreeviz.check(text)
    assert report.outcome == "undecided" and reason in report.why


def test_a_verb_without_agreement_still_finds_its_subject():
    assert [probe.goal for probe in agreeviz.find_goals("The dog barked")[0].probes] == [2]


@pytest.mark.parametrize("pair", ["The sheep {is/are} hungry.", "You {are/is} late.", "I {like/likes} dogs."])
def test_the_search_cannot_read_the_verbs_form(pair):
    one, other = (agreeviz.find_goals(text)[0].probes[0] for text in spelt(pair))
    assert (one.attention == other.attention).all() and one.predicted == other.predicted


def test_a_form_with_two_readings_is_scored_right_with_either():
    assert agreeviz.evaluate("I like dogs.\nYou are late.\nThe dogs bark.\nI was late.").overall == 1
    assert agreeviz.evaluate("The dog bark.\nI likes dogs.").overall == 0


def test_a_file_gives_one_verdict_a_line(cli, tmp_path):
    lines = [
        "The dogs bark",
        "*The dogs barks",
        "(3) The cat sleeps.",
        "The U.S. wins.",
        "5. *The cats sleeps.",
        "6\tI am here.",
    ]
    (path := tmp_path / "class.txt").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    outcome = cli("check", path, "--json")
    found = [(each["judgement"], each["outcome"], each["tree"]) for each in json.loads(outcome.out)]
    good, bad = ("", "derived", "proposed"), ("*", "ruled out", "proposed")
    assert (outcome.code, found) == (0, [good, bad, good, good, bad, good])


def test_an_odd_line_does_not_turn_a_list_into_a_handout():
    treebank = parse_treebank("The dog barks.\n" * 8 + "Thanks,\nKay\n\nPlease help.\n5233-NT\n")
    assert len(treebank) + len(treebank.problems) == 12


def test_a_command_takes_a_sentence_for_a_file(cli):
    assert json.loads(cli("check", "The dog barks.", "--json").out)[0]["outcome"] == "derived"
    assert cli("check", "the dog barks.txt").code == 2


def test_another_language_gets_no_tree():
    treebank = parse_treebank("The dog barks.\nLe chien aboie.\nThe dogs bark.")
    assert len(treebank) == 2 and "Stanza or UDPipe" in treebank.problems[0].cause
    with pytest.raises(InputError, match="line of glosses"):
        agreeviz.check("Der Hund bellt")
    assert len(typed_sentence("Der Hund bellt").roots) == 3


PAPER = """Agreement looks past the nearest noun, as (1) shows.

(1) Attraction
  a. The key to the cabinets is/*are rusty.
  b. *The keys to the cabinet that stands in the
     hall is rusty. (Bock and Miller 1991)

The verb is not always so simple.
"""
GLOSSED = "\n(2) laRkii aa-ii\n girl.F.SG come-PFV.F.SG\n ‘The girl came.’\n"


@pytest.mark.parametrize("more", ["", GLOSSED])
def test_a_papers_english_examples_are_read_and_its_prose_is_not(more):
    treebank = parse_treebank(PAPER + more)
    assert [(each.sent_id, each.judgement + each.text) for each in treebank][:3] == [
        ("1a-i", "The key to the cabinets is rusty."),
        ("1a-ii", "*The key to the cabinets are rusty."),
        ("1b", "*The keys to the cabinet that stands in the hall is rusty."),
    ]
    assert (len(treebank), treebank.problems) == (4 if more else 3, ())


def test_prose_that_begins_with_a_number_is_no_example():
    treebank = parse_treebank(
        GLOSSED + "\n(2) shows that the verb agrees with its subject in gender and in\nnumber."
    )
    assert len(treebank) == 1


def test_so_are_those_in_latex():
    treebank = parse_treebank("\\begin{exe}\n\\ex The dog barks.\n\\ex[*]{The dog bark.}\n\\end{exe}")
    assert [report.outcome for report in agreeviz.check(treebank)] == ["derived", "ruled out"]


def test_build_and_problem_sets_take_it():
    assert typed_sentence("*The dog bark")[2].deprel == "nsubj"
    assert EMPTY_SET.with_examples(parse_treebank("The dog barks\n*The dog bark")).theories == ("english",)
