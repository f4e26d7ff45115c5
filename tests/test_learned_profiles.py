"""A profile learned from invented treebanks whose rules are known, and the bundled languages' models."""

import json
import random

import pytest

import agreeviz
from agreeviz.formats.reader import parse_treebank
from agreeviz.reproduce.atlas import findings
from agreeviz.reproduce.atlas.files import atlas_files
from agreeviz.reproduce.atlas.real_sentences import flipped, verdict_scores
from agreeviz.results.atlas import learned_agreement, read_agreement
from agreeviz.search.learn.plan import Settings, plan_training
from agreeviz.search.learn.training import train
from agreeviz.search.model.choosing import BY_LANGUAGE, model_for_language, suited_model
from agreeviz.search.model.files import learned_names, load_model, parse_model
from agreeviz.search.wording.preferences import describe_preferences
from agreeviz.search.wording.profile_words import learned_profile
from agreeviz.syntax.profile import parse_profile
from tests.conftest import real_path
from tests.samples import conllu, tree

NUMBERS, GENDERS = ("Sing", "Plur"), ("Masc", "Fem")


def invented(clause, count=160):
    chance = random.Random(0)
    return parse_treebank("\n".join(conllu(*clause(chance)) + "\n" for _ in range(count)))


def learned(clause):
    return train(plan_training(invented(clause), settings=Settings(epochs=80)))


def transitive(subject, verb, obj="Number=Sing"):
    """Without `subject`, it is silent."""
    rows = [f"v VERB {verb} 0 root", f"o NOUN {obj} 1 obj"]
    return [*rows, f"s {subject} 1 nsubj"] if subject else rows


def outcome(model, *rows):
    (report,) = agreeviz.check(tree(*rows), model)
    return report.outcome


def dropping(persons):
    def clause(chance):
        number, person = chance.choice(NUMBERS), chance.choice("1233")
        feats = f"Number={number}|Person={person}"
        subject = f"{'NOUN' if person == '3' else 'PRON'} {feats}"
        is_silent = person in persons and chance.random() < 0.5
        return transitive("" if is_silent else subject, feats, f"Number={chance.choice(NUMBERS)}")

    return clause


@pytest.mark.parametrize(
    ("persons", "first", "third"),
    [("123", "derived", "derived"), ("12", "derived", "undecided"), ("", "undecided", "undecided")],
)
def test_which_subjects_may_be_silent(persons, first, third):
    model = learned(dropping(persons))
    assert outcome(model, *transitive("", "Number=Plur|Person=1")) == first
    assert outcome(model, *transitive("", "Number=Plur|Person=3")) == third
    assert (
        outcome(model, *transitive("NOUN Number=Sing", "Number=Plur|Person=3", "Number=Plur")) == "ruled out"
    )
    assert findings.drops_subjects(model.profile) is bool(persons)


def split_ergative(chance):
    """The verb agrees with the highest bare argument, and is otherwise neuter."""
    subject, obj = chance.choice(GENDERS), chance.choice(GENDERS)
    is_perfective, is_marked = chance.random() < 0.5, chance.random() < 0.4
    gender = subject if not is_perfective else "Neut" if is_marked else obj
    rows = [
        f"v VERB Aspect={'Perf' if is_perfective else 'Imp'}|Gender={gender} 0 root",
        f"s NOUN Gender={subject} 1 nsubj",
        f"o NOUN Gender={obj} 1 obj",
        f"house NOUN Gender={chance.choice(GENDERS)} 1 obl",
        "in ADP _ 4 case",
    ]
    if chance.random() < 0.1:
        return ["seems VERB Gender=Neut 0 root", "that VERB VerbForm=Inf 1 csubj"]
    return rows + ["ga ADP _ 2 case"] * is_perfective + ["ra ADP _ 3 case"] * is_marked


def test_case_markers_and_the_default_of_an_impersonal_clause():
    model = learned(split_ergative)
    assert model.default == {"Gender": "Neut"}
    said = learned_profile(model)
    assert "“ga” marks the Ergative." in said and "“ra” marks the Accusative on an object." in said
    assert not any("“in”" in sentence for sentence in said)
    rows = ["s NOUN Gender=Masc 1 nsubj", "o NOUN Gender=Fem 1 obj", "ga ADP _ 2 case"]
    (report,) = agreeviz.check(tree("v VERB Aspect=Perf|Gender=Fem 0 root", *rows), model)
    assert (report.outcome, report.probes[0]["goal"]) == ("derived", 3)
    assert outcome(model, "v VERB Aspect=Perf|Gender=Masc 0 root", *rows) == "ruled out"
    assert findings.hierarchy_break(findings.finite_probes(invented(split_ergative), model)) == ""


def test_a_language_that_agrees_only_with_datives_breaks_the_hierarchy():
    def clause(chance):
        case, number = chance.choice(("Nom", "Dat")), chance.choice(NUMBERS)
        return transitive(
            f"NOUN Case={case}|Number={number}", f"Number={number if case == 'Dat' else 'Sing'}"
        )

    probes = findings.finite_probes(invented(clause), learned(clause))
    assert (
        findings.hierarchy_break(probes)
        == "It agrees with Dative subjects, but not with Nominative subjects."
    )


def inanimates_may_lapse(chance):
    number, animacy = chance.choice(NUMBERS), chance.choice(("Anim", "Inan"))
    if chance.random() < 0.1:
        return transitive("PROPN _", "Number=Sing", f"Number={number}")
    lapses = animacy == "Inan" and chance.random() < 0.6
    return transitive(f"NOUN Animacy={animacy}|Number={number}", f"Number={'Sing' if lapses else number}")


def test_agreement_is_optional_only_where_the_treebank_shows_it():
    model = learned(inanimates_may_lapse)
    outcomes = {
        (subject, verb): outcome(model, *transitive(subject, f"Number={verb}"))
        for subject in ("NOUN Animacy=Inan|Number=Plur", "NOUN Animacy=Anim|Number=Plur", "PROPN _")
        for verb in NUMBERS
    }
    assert list(outcomes.values()) == ["derived", "derived", "ruled out", "derived", "derived", "undecided"]
    assert outcome(model, *transitive("NOUN Animacy=Inan|Number=Sing", "Number=Plur")) == "ruled out"
    assert any(
        said.startswith("A verb may be Singular in spite of its goal where its goal has Animacy=Inan")
        for said in learned_profile(model)
    )
    assert parse_model(model.to_json().encode(), "saved.json") == model and model.format == 3


def test_a_written_exemption_can_be_obligatory_or_only_a_doubt():
    written = b"""format = 3
name = "Mine"
default = { Number = "Sing", Person = 3 }
exemption = [
    { feature = "number", value = "sg", always = true, goal_follows = true },
    { feature = "Person", verb = { feats = "Mood=Sub" } },
]"""
    model = load_model("spanish").model_copy(update={"profile": parse_profile(written, "mine.toml")})
    assert outcome(model, *transitive("NOUN Number=Plur", "Number=Sing")) == "derived"
    assert outcome(model, *transitive("NOUN Number=Plur", "Number=Plur")) == "undecided"
    assert outcome(model, "s NOUN Number=Plur 2 nsubj", "v VERB Number=Sing 0 root") == "ruled out"
    assert outcome(model, *transitive("NOUN Number=Sing", "Mood=Sub|Person=1")) == "undecided"
    assert outcome(model, *transitive("NOUN Number=Sing", "Mood=Ind|Person=1")) == "ruled out"


def test_train_says_what_it_learned(cli, tmp_path):
    chance, data = random.Random(0), tmp_path / "mine.conllu"
    data.write_text("\n".join(conllu(*dropping("123")(chance)) + "\n" for _ in range(60)), "utf-8")
    done = cli("train", data, "--out", tmp_path / "mine.json", "--epochs", 30)
    assert "A subject may be silent (" in done.err
    assert json.loads((tmp_path / "mine.json").read_text("utf-8"))["profile"]["learned"]


def test_only_a_verb_with_a_spoken_subject_is_flipped():
    assert flipped(tree(*transitive("", "Number=Plur")), random.Random(0)) is None
    changed = flipped(tree(*transitive("NOUN Number=Plur", "Number=Plur")), random.Random(0))
    assert [word.feats for word in changed] == ["Number=Sing", "Number=Sing", "Number=Plur"]


# Model-labelled examples. Each names the goal of its first verb, or the default with 0.
HANDOUTS = {
    "spanish": [
        ("Me gust-an l-os libro-s.", "1SG.DAT please-3PL the-M.PL book-PL", "I like the books.", "libro-s"),
        ("Com-emos manzana-s.", "eat-1PL apple-PL", "We eat apples.", "pro"),
        ("*L-os niñ-os com-e pan.", "the-M.PL boy-M.PL eat-3SG bread", "The boys eat bread.", "niñ-os"),
    ],
    "russian": [
        ("Mne byl-o xolodno.", "1SG.DAT be.PST-N.SG cold", "I was cold.", 0),
        ("Mne nravj-atsja knig-i.", "1SG.DAT please-3PL book-NOM.PL", "I like the books.", "knig-i"),
        ("*Deti spit.", "child.PL sleep.3SG", "The children sleep.", "Deti"),
    ],
    "german": [
        ("Uns frier-t.", "1PL.ACC freeze-3SG", "We are cold.", 0),
        ("*Die Kinder schläf-t.", "the.PL child.PL sleep-3SG", "The children sleep.", "Kinder"),
    ],
    "welsh": [
        ("Cerdd-odd y plant.", "walk-PST.3SG the child.PL", "The children walked.", 0),
        ("*Cerdd-on y plant.", "walk-PST.3PL the child.PL", "The children walked.", 0),
        ("Cerdd-on nhw.", "walk-PST.3PL 3PL", "They walked.", "nhw"),
        ("*Cerdd-odd nhw.", "walk-PST.3SG 3PL", "They walked.", "nhw"),
    ],
    "turkish": [
        ("Çocuk-lar gel-di.", "child-PL come-PST.3SG", "The children came.", "Çocuk-lar"),
        ("*Ben gel-di.", "1SG come-PST.3SG", "I came.", "Ben"),
    ],
}


@pytest.mark.parametrize("name", HANDOUTS)
def test_a_language_s_model_fits_a_handout_by_the_right_goals(name):
    text = "\n".join(
        f"({n}) {words}\n{gloss}\n'{english}'\n"
        for n, (words, gloss, english, _) in enumerate(HANDOUTS[name], 1)
    )
    handout = parse_treebank(text)
    for sentence, report, (*_, goal) in zip(
        handout, agreeviz.check(handout, name), HANDOUTS[name], strict=True
    ):
        probe = report.probes[0]
        found = "pro" if probe["silent"] else probe["goal"] and sentence[probe["goal"]].form
        assert (report.fits, found) == (True, goal)


def test_the_default_earns_no_tick_where_the_language_agrees_with_its_subject():
    (report,) = agreeviz.check(
        tree(*transitive("NOUN Number=Sing", "Number=Sing|Person=3")),
        load_model("spanish").edited({"default": 60}),
    )
    assert (report.outcome, report.fits) == ("derived", None)


def test_every_language_at_hand_has_a_model_or_a_reason():
    found = learned_agreement()
    assert {code: each.model for code, each in found.items() if each.model} == BY_LANGUAGE
    assert len(learned_names()) >= 50 and all(
        bool(each.model) != bool(each.why_no_model) for each in found.values()
    )
    assert "does not annotate agreement" in found["am"].why_no_model and found["am"].person_marking is None
    assert (
        suited_model("es_ancora-ud-test", tree("a VERB _ 0 root"))
        == model_for_language("Spanish")
        == "spanish"
    )


@pytest.mark.slow
def test_the_recipe_rebuilds_a_language_and_resumes(cli, tmp_path):
    atlas, folder, out = real_path("he_htb-ud-dev").parents[1] / "atlas", tmp_path / "files", tmp_path / "out"
    folder.mkdir()
    for path in [*atlas.glob("sa_ufal*"), *atlas.glob("tl_trg*")]:
        (folder / path.name).write_bytes(path.read_bytes())
    assert "Sanskrit" in cli("rebuild", "atlas", "--treebanks", folder, "--out", out).err
    assert "Sanskrit" not in cli("rebuild", "atlas", "--treebanks", folder, "--out", out).err
    rebuilt, shipped = load_model(out / "languages" / "sanskrit.json"), load_model("sanskrit")
    assert rebuilt.weights == pytest.approx(shipped.weights, abs=0.05) and rebuilt.profile == shipped.profile
    assert read_agreement(out / "atlas" / "agreement.json")["tl"] == learned_agreement()["tl"]
    test = atlas_files([folder])["sa"].read_test([folder])
    assert verdict_scores(test.sentences, shipped) == learned_agreement()["sa"].verdicts
    (_, means) = json.loads(cli("reproduce", "languages", "--treebanks", folder, "--json").out).values()
    assert means[0]["Derived"] == learned_agreement()["sa"].verdicts.derived != means[1]["Derived"]


def test_hungarian_definiteness_is_a_doubt_only_where_there_is_an_object():
    rows = transitive(
        "NOUN Case=Nom|Number=Sing", "Definite=Ind|Number=Sing|Person=3", "Case=Acc|Number=Sing"
    )
    assert outcome("hungarian", *rows) == "undecided"
    assert outcome("hungarian", rows[0], rows[2]) == "derived"


def test_the_baseline_is_the_subject_unless_case_plainly_decides():
    rules = {name: load_model(name).profile.controller for name in ("spanish", "turkish", "northern-kurdish")}
    assert rules == {"spanish": "subject", "turkish": "subject", "northern-kurdish": "unmarked"}


def test_welsh_is_said_to_agree_with_pronouns_alone():
    said = describe_preferences(load_model("welsh"))
    assert (
        "goes for: pronoun subject, then default" in said
        and "noun subject" in said.partition("passes over")[2]
    )
    assert "pronoun" not in describe_preferences(load_model("spanish"))
