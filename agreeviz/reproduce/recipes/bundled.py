"""The recipe of every model in checkpoints/. `agreeviz rebuild NAME` follows one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from agreeviz.hindi.grammar import SYNTHETIC_SETTINGS, synthetic_set
from agreeviz.reproduce.corpora import read_named
from agreeviz.reproduce.recipes.plain_clauses import LANGUAGES, RULES, plain_clauses
from agreeviz.search.analysis.scoring import evaluate
from agreeviz.search.learn.plan import TrainingPlan, plan_training
from agreeviz.search.learn.training import train
from agreeviz.search.model.choosing import NO_GRAMMAR
from agreeviz.search.model.files import bundled_model
from agreeviz.search.model.model import FORMAT, Model
from agreeviz.search.theory import Theory
from agreeviz.search.weights import parse_weights, weight_key
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

# Zhou and Wilson's Table 2. It prints one weight for nouns, which names and pronouns share here.
TABLE_2 = {
    "case:Nom": 7.96, "case:Erg": -6.58, "case:Acc": -4.55,
    "down:nsubj": 4.36, "down:obj": -4.79, "down:xcomp": 6.40, "down:compound": 0.61, "up:aux": 10.11,
    "upos:NOUN": 3.33, "upos:PROPN": 3.33, "upos:PRON": 3.33, "upos:VERB": 0.003, "upos:AUX": -1.74,
    "gender:Masc": 2.79, "gender:Fem": 3.04, "number:Sing": 2.77, "number:Plur": 2.85, "default": 3.49,
}  # fmt: skip
_SUBJECT_ONLY = {
    "down:nsubj": 16.0, "up:aux": 20.0, "up:cop": 20.0, "upos:VERB": -10.0, "upos:AUX": -10.0,
    "self": 11.0, "default": 6.0,
}  # fmt: skip
# The search stops on the first conjunct, which speaks for them all.
_CONJUNCTS = {"resolve:nsubj": 4.0, "resolve:obj": -4.0, "down:conj": -10.0}
# From best to worst: a Nominative phrase, one with that as its specifier or inside it, the default, anything else.
_PHRASE_STRUCTURE = {
    "case:Nom": 36.0, "case:Erg": 0.0, "case:Acc": 0.0, "specifier:Nom": 17.0, "contains:Nom": 16.0,
    "embedded:Yes": -40.0, "self": -20.0, "default": 10.0, "resolve:nsubj": 4.0, "resolve:obj": -4.0,
    # A search climbs only the projections of a head, and does not come back to T.
    **{f"up:{relation}": -40.0 for relation in ("dep", "nsubj", "obj", "iobj", "xcomp", "ccomp", "conj")},
    "up:head": -12.0, "upos:T": -6.0, "upos:I": -6.0, "upos:INFL": -6.0, "upos:VERB": -20.0,
    # A probe looks around before it gives up, which it does only from a whole phrase.
    "default+as:head": -30.0,
    **{f"default+upos:{label}": -30.0 for label in ("T", "I", "INFL", "VERB", "AUX", "v", "C")},
    # v and C may probe too. v looks for an Accusative, and below itself.
    "upos:v": -6.0, "upos:C": -6.0, "littlev/case:Nom": -36.0, "littlev/case:Acc": 36.0,
    "littlev/contains:Nom": -16.0, "littlev/contains:Acc": 16.0, "littlev/specifier:Nom": -17.0,
}  # fmt: skip


class Corpus(NamedTuple):
    language: str
    files: str  # with {} for the split
    description: str
    credit: str
    has_train: bool = True  # if not, the dev file is cut in two
    extended: bool = False
    plain_clauses: int = 0  # added where the treebank is too small to show its rule
    switches: Mapping[str, str] | None = None


def _credit(treebank: str, licence: str) -> str:
    return f"Computed from UD_{treebank}, the work of the annotators named in its README. {licence}."


_NON_COMMERCIAL = "CC BY-NC-SA 4.0: non-commercial use only"
CORPORA = {
    "hindi-hdtb": Corpus(
        "hi",
        "hi_hdtb_small-{}",
        "Trained on 1,400 real Hindi sentences, about a ninth of the paper's training data.",
        "Computed from part of UD_Hindi-HDTB (Bhat et al. 2017, Palmer et al. 2009), not its official "
        "release. CC BY-NC-SA 4.0: non-commercial use only.",
    ),
    "urdu": Corpus(
        "ur",
        "ur_udtb-ud-{}",
        "Trained on real Urdu.",
        _credit("Urdu-UDTB r2.15", _NON_COMMERCIAL),
        False,
        plain_clauses=400,
    ),
    "marathi": Corpus(
        "mr",
        "mr_ufal-ud-{}",
        "Trained on real Marathi.",
        _credit("Marathi-UFAL r2.18", "CC BY-SA 4.0"),
        plain_clauses=800,
    ),
    "hebrew": Corpus(
        "he",
        "he_htb_r25-{}",
        "Trained on real Hebrew.",
        _credit("Hebrew-HTB r2.5", _NON_COMMERCIAL),
        plain_clauses=400,
    ),
    "french": Corpus(
        "fr",
        "fr_sequoia-ud-{}",
        "Trained on real French.",
        _credit("French-Sequoia r2.16", "LGPL-LR"),
        False,
        plain_clauses=200,
    ),
    "english": Corpus(
        "en",
        "en_ewt-ud-{}",
        "Trained on real English.",
        _credit("English-EWT r2.16", "CC BY-SA 4.0"),
        plain_clauses=5000,
        switches={"conjuncts": "mixed"},  # “Are Kim and Lee here?” is plural, though its verb comes first
    ),
    "icelandic": Corpus(
        "is",
        "is_modern-ud-{}",
        "Trained on real Icelandic.",
        _credit("Icelandic-Modern r2.16", "CC BY-SA 4.0"),
        False,
        plain_clauses=200,
    ),
    "georgian": Corpus(
        "ka",
        "ka_glc-ud-{}",
        "Trained on real Georgian, with a probe each for the subject, the object and the indirect object.",
        _credit("Georgian-GLC r2.17", "CC BY-SA 4.0"),
        False,
    ),
    "basque": Corpus(
        "eu",
        "eu_bdt-ud-{}",
        "Trained on real Basque, with a probe each for the Absolutive, Ergative and Dative arguments.",
        _credit("Basque-BDT r2.17", "CC BY-NC-SA 3.0: non-commercial use only"),
        False,
        plain_clauses=400,
    ),
}
_HINDI_EXTENDED = CORPORA["hindi-hdtb"]._replace(
    description="Trained on the same 1,400 real Hindi sentences, with joint weights and a fourth step.",
    extended=True,
)


def _described(model: Model, test: Sequence[Sentence], description: str, credit: str) -> Model:
    assert model.training
    scores = model.training.scores | {"test": evaluate(test, model).summary()}
    training = model.training.model_copy(update={"scores": scores})
    return model.model_copy(update={"description": description, "credit": credit, "training": training})


def _hindi(_: Sequence[Path]) -> Model:
    # The paper's grammar has no copula, adverb or first person. Conjuncts need a switch.
    plain = [
        s for s in plain_clauses(LANGUAGES["hi"], 400, "train") if not any(w.deprel == "conj" for w in s)
    ]
    sentences = Treebank("the synthetic grammar", (*synthetic_set(10, "train"), *plain))
    dev = Treebank("dev", tuple(synthetic_set(2, "dev")))
    model = train(plan_training(sentences, dev, SYNTHETIC_SETTINGS, name="hindi", language="hi", paper=True))
    return _described(
        model,
        synthetic_set(4, "test"),
        "Hindi-Urdu, trained the paper's way on its synthetic grammar, with copular and other plain clauses added."
        " Its test sentences are synthetic too: on real text, hindi-hdtb does better.",
        "The grammar follows Appendix A of Zhou and Wilson.",
    )


def corpus_plan(name: str, corpus: Corpus, folders: Sequence[Path]) -> TrainingPlan:
    def read(split: str) -> Treebank:
        file = corpus.files.format(split)
        return Treebank(file, tuple(read_named(folders, file)))

    if corpus.has_train:
        treebank, dev = read("train"), read("dev")
    else:
        treebank, dev = replace(read("dev"), name=f"the first 85% of {corpus.files.format('dev')}"), None
    plan = plan_training(
        treebank, dev, name=name, language=corpus.language, extended=corpus.extended, switches=corpus.switches
    )
    if made := _synthetic_clauses(corpus):
        plan = replace(plan, sentences=[*plan.sentences, *made], data=(*plan.data, "synthetic clauses"))
    return plan


def _synthetic_clauses(corpus: Corpus) -> list[Sentence]:
    if not corpus.plain_clauses:
        return []
    made = plain_clauses(LANGUAGES[corpus.language], corpus.plain_clauses, "train")
    if corpus.language == "ur":  # for long-distance agreement
        made += [s for s in synthetic_set(4, "train") if any(word.deprel == "xcomp" for word in s)]
    return made


def _from_corpus(name: str, corpus: Corpus, folders: Sequence[Path]) -> Model:
    description, test = corpus.description, read_named(folders, corpus.files.format("test"))
    if made := _synthetic_clauses(corpus):
        rule = RULES[LANGUAGES[corpus.language].alignment]
        description += f" {len(made)} synthetic sentences are added, in which {rule}."
    return _described(train(corpus_plan(name, corpus, folders)), test, description, corpus.credit)


def _preset(name: str, description: str, weights: Mapping[Any, float], **switches: object) -> Model:
    keyed = parse_weights(weights)
    return Model(
        format=FORMAT,
        name=name,
        description=description,
        language="hi",
        default={"Gender": "Masc", "Number": "Sing"},
        weights=keyed,
        theory=Theory().switched(**switches),
        extended=any(key.is_joint for key in keyed),
    )


def _eligible(name: str, case: str, description: str) -> Model:
    """`hindi` with one Case raised to Nominative's weight."""
    weights = bundled_model("hindi").weights
    return _preset(
        name, description, weights | {weight_key("case", case): weights[weight_key("case", "Nom")]}
    )


def _no_grammar(_: Sequence[Path]) -> Model:
    description = "For a language with no model. It looks for the subject, and gives no verdict."
    neutral = {
        "language": None,
        "infers": True,
        "default": {"Gender": "Masc", "Number": "Sing", "Person": "3"},
    }
    return _preset(NO_GRAMMAR, description, _SUBJECT_ONLY).model_copy(update=neutral)


# In this order, since some are edits of `hindi`. Each takes the folders that hold the treebanks.
RECIPES: dict[str, Callable[[Sequence[Path]], Model]] = {
    "hindi": _hindi,
    "table2": lambda _: _preset(
        "table2",
        "The partial weights printed in the paper's Table 2, with all others at zero. They miss "
        "long-distance agreement.",
        TABLE_2,
    ),
    "nepali": lambda _: _eligible(
        "nepali",
        "Erg",
        "Hindi with Nepali's Case rule: Ergative subjects agree too. It is no grammar of Nepali.",
    ),
    "gujarati": lambda _: _eligible(
        "gujarati",
        "Acc",
        "Hindi with Gujarati's Case rule and neuter default: marked objects agree too. It is no whole grammar "
        "of Gujarati.",
    ).model_copy(update={"default": {"Gender": "Neut", "Number": "Sing"}}),
    "subject-only": lambda _: _preset(
        "subject-only", "Agreement with the subject whatever its Case, as in English.", _SUBJECT_ONLY
    ),
    NO_GRAMMAR: _no_grammar,
    "bhatt": lambda _: _preset(
        "bhatt",
        "The hindi weights in Bhatt's dialect: an infinitive agrees only if the main verb's search passes through it.",
        bundled_model("hindi").weights,
        dialect="bhatt",
    ),
    "hindi-conjuncts": lambda _: _preset(
        "hindi-conjuncts",
        "The hindi weights, with conjoined subjects resolved and conjoined objects agreeing by closest conjunct.",
        bundled_model("hindi").weights | parse_weights(_CONJUNCTS),
        conjuncts="mixed",
    ),
    "phrase-structure": lambda _: _preset(
        "phrase-structure",
        "For labelled brackets: T searches its specifier, and then what it c-commands, for a Nominative phrase. "
        "CP is a phase.",
        _PHRASE_STRUCTURE,
        conjuncts="mixed",
        blockers=["CP"],
        probes="apart",
        traces="copies",
    ).model_copy(update={"steps": 8, "infers": True}),
    **{name: partial(_from_corpus, name, corpus) for name, corpus in CORPORA.items()},
    "hindi-extended": partial(_from_corpus, "hindi-extended", _HINDI_EXTENDED),
}
