"""A sentence's derivation: its RR tree, and the parameters that make it."""

from collections.abc import Sequence
from typing import NamedTuple

from agreeviz.errors import InputError
from agreeviz.rr.grammar import Grammar, Step
from agreeviz.rr.layers import Node, layered
from agreeviz.rr.phrases import Constituency, Phrase
from agreeviz.rr.rules import PHASES, Rule
from agreeviz.syntax.profile import Profile
from agreeviz.trees.sentence import Sentence

MOST_WORDS_DRAWN = 120


class Derivation(NamedTuple):
    tree: Node
    steps: list[Step]
    forms: list[str]
    mirrored: bool
    spelt: Sequence[str] = ()  # transliterations


def derive(grammar: Grammar, root: Phrase, forms: Sequence[str], mirrored: bool) -> Derivation:
    return Derivation(layered(root, grammar.design), grammar.derivation(root, forms), list(forms), mirrored)


def derivation_of(grammar: Grammar, profile: Profile | None, sentence: Sentence) -> Derivation:
    if len(sentence.tokens) > MOST_WORDS_DRAWN:
        raise InputError(f"Derivations are drawn for up to {MOST_WORDS_DRAWN} words.")
    root = Constituency(profile)(sentence)[0]
    spelt = [word.misc_value("Translit") or "" for word in sentence.tokens]
    return derive(grammar, root, [word.form for word in sentence.tokens], sentence.right_to_left)._replace(
        spelt=spelt
    )


def differing_rules(one: Derivation, other: Derivation) -> set[Rule]:
    return {step.rule for step in one.steps} ^ {step.rule for step in other.steps}


def differing_phases(one: Derivation, other: Derivation) -> list[str]:
    phases = {rule.phase for rule in differing_rules(one, other)}
    return [phase for phase in PHASES if phase in phases]
