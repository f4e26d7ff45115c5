"""The analyses that a grammar permits for a sentence: its open choices, and its silent arguments.

This looks at the probes' own features, so only verdicts use it. Searches and scores keep to the tree as annotated.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from agreeviz.search.encode.concealing import is_probe
from agreeviz.search.model.model import Encoding
from agreeviz.trees.arguments import RELATION_OF_LAYER, SUBJECTS, Clauses
from agreeviz.trees.case import CaseReader
from agreeviz.trees.labels import (
    AGREEMENT_FEATURES,
    VERBAL,
    Layer,
    in_layer,
    relation_name,
    value_name,
)
from agreeviz.trees.profile import Choice, Silent, matches
from agreeviz.trees.sentence import EMPTY, Sentence, Word, format_pairs, parse_pairs

_MOST_ANALYSES, _MOST_WORDS = 32, 2000  # for one sentence, so that a slider stays quick
_FILLS = {"nsubj": (*SUBJECTS, "expl")}  # what takes an argument's place
_SHARING = ("conj", "xcomp")  # such a clause may have its subject from the one above


class Option(NamedTuple):
    words: str
    word: Word  # as this option has it; a silent argument has the ID 0
    doubt: str = ""  # why it cannot earn a verdict


class Analysis(NamedTuple):
    sentence: Sentence  # silent arguments follow its words, which so keep their IDs
    choices: tuple[str, ...] = ()
    doubt: str = ""


def shown_by(word: Word, layer: Layer, encoding: Encoding) -> dict[str, str]:
    """A probe's agreement features in one layer, whether or not a model was trained on them."""
    return in_layer(word.features, AGREEMENT_FEATURES, layer, encoding.layers)


def is_silent(sentence: Sentence, node: int) -> bool:
    return node > 0 and sentence[node].is_silent


def clauses_of(sentence: Sentence, encoding: Encoding) -> Clauses:
    return Clauses(sentence, CaseReader(encoding.profile).values(sentence))


def most_analyses(sentence: Sentence) -> int:
    return min(_MOST_ANALYSES, max(_MOST_WORDS // len(sentence), 1))


@lru_cache(maxsize=1 << 12)
def analyses(sentence: Sentence, encoding: Encoding) -> tuple[Analysis, ...]:
    """The plainest first. There is one more than `most_analyses` if some were left out."""
    if sentence.bracketed:
        return (Analysis(sentence),)  # its author writes pro, and the Case of each phrase
    clauses, profile = clauses_of(sentence, encoding), encoding.profile
    slots = [
        *_open_choices(clauses, profile.choice if profile else ()),
        *_silent_arguments(clauses, encoding),
    ]
    return tuple(
        _analysis(sentence, [option for option in taken if option])
        for taken in islice(product(*slots), most_analyses(sentence) + 1)
    )


def _analysis(sentence: Sentence, options: list[Option]) -> Analysis:
    words = list(sentence)
    for _, word, _ in options:
        if word.id:
            words[word.id - 1] = word
        else:
            words.append(word._replace(id=len(words) + 1))
    doubt = next((option.doubt for option in options if option.doubt), "")
    return Analysis(replace(sentence, words=tuple(words)), tuple(option.words for option in options), doubt)


def _open_choices(clauses: Clauses, choices: tuple[Choice, ...]) -> Iterator[list[Option | None]]:
    """For each word, the options of the first choice that fits it. None leaves the word as it is."""
    for word in clauses.sentence:
        choice = next((each for each in choices if each.options and matches(each.word, word, clauses)), None)
        if not choice:
            continue
        settings = [parse_pairs(option) for option in choice.options]
        names = {name for setting in settings for name in setting}
        # FEATS calls any bare noun Nominative, so a user chooses a Case in MISC.
        if not any(word.misc_value(name) if name == "Case" else name in word.features for name in names):
            said = f"{choice.name} ({word.form})"
            yield [Option(said, _with(word, setting)) if setting else None for setting in settings]


def _with(word: Word, setting: Mapping[str, str]) -> Word:
    if "Case" in setting:
        return word.with_misc(**setting)
    return word._replace(feats=format_pairs({**word.features, **setting}))


def _silent_arguments(clauses: Clauses, encoding: Encoding) -> Iterator[list[Option | None]]:
    shown: dict[tuple[Word, Layer], dict[str, str]] = {}
    for word in clauses.sentence:
        has_arguments = (
            word.upos in VERBAL and word.relation != "amod" and word.features.get("VerbForm") != "Inf"
        )
        if has_arguments and is_probe(word, encoding.probes):
            for layer in encoding.layers:
                key = clauses.predicate(word), layer
                shown[key] = shown_by(word, layer, encoding) | shown.get(key, {})
    for (predicate, layer), features in shown.items():
        if features and (silent := _missing(clauses, predicate, layer, encoding)):
            case = {"Case": silent.case} if silent.case else {}
            feats = format_pairs({**features, **parse_pairs(silent.feats), **case})
            pro = Word(0, "pro", EMPTY, "PRON", feats=feats, head=predicate.id, deprel=silent.relation)
            role = f"{value_name('Case', silent.case or '')} {relation_name(silent.relation)}".strip()
            pro = pro.with_misc(Gloss="(silent)", **case, Silent="Yes")
            clause = f" of {predicate.form}" if predicate.upos == "VERB" else ""
            doubt = _doubt_about(pro, predicate, encoding)
            option = Option(f"a silent {role}{clause}", pro, doubt)
            may_share = predicate.relation == "acl" or (
                silent.relation == "nsubj" and predicate.relation in _SHARING
            )
            yield [None, option] if may_share else [option]


def _doubt_about(pro: Word, predicate: Word, encoding: Encoding) -> str:
    if not (encoding.profile and encoding.profile.silent):
        return "It needs a silent argument, and no profile says whether this language drops any."
    if predicate.relation == "acl" and pro.features.get("Person", "3") == "3":
        return (
            f"The clause of {predicate.form} needs a silent argument, which may be the noun that it modifies."
        )
    return ""


def _missing(clauses: Clauses, predicate: Word, layer: Layer, encoding: Encoding) -> Silent | None:
    """The argument that this clause lacks and the grammar lets it drop."""
    usual = Silent(relation=RELATION_OF_LAYER.get(layer or "", "nsubj"), layer=layer or "")
    entries = (encoding.profile and encoding.profile.silent) or (usual,)
    helpers = [word.features for word in clauses.dependents(predicate, "aux", "cop")]
    features = {name: value for each in (*helpers, predicate.features) for name, value in each.items()}
    verb = predicate._replace(feats=format_pairs(features))
    fitting = (each for each in entries if each.layer == (layer or "") and matches(each.verb, verb, clauses))
    if not (silent := next(fitting, None)):
        return None
    if clauses.dependents(predicate, *_FILLS.get(silent.relation, (silent.relation,))):
        return None
    arguments = clauses.dependents(predicate, "nsubj", "obj", "iobj", "obl")
    has_its_case = layer == (silent.case or "").lower() and silent.case in map(clauses.case, arguments)
    return None if has_its_case else silent
