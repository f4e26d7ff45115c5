"""For probes that can meet several goals: what each node is that may stop one, and the weights that say so."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from agreeviz.search.grammar import ARGUMENTS, CLAUSES, NARROWINGS, SHOWINGS, ProbeRule
from agreeviz.search.model.model import Encoding
from agreeviz.search.visible import TRAITS, Lane
from agreeviz.search.weights import WeightKey, weight_key

MOST_ROUNDS = 4


class Stops(NamedTuple):
    rounds: int
    traits: Tensor  # [nodes, traits]: the first is being a nominal at all
    stop: Tensor  # [lanes, traits, keys]: the weights that a trait adds to the log odds of stopping
    narrow: Tensor  # [lanes, traits, keys]: what a goal without the trait costs, once one with it was met
    goes_on: Tensor  # [lanes]
    shows: Tensor  # [lanes] into SHOWINGS


def stop_keys(lane: Lane, encoding: Encoding) -> dict[tuple[str, str], list[WeightKey]]:
    """By kind and trait. A probe that stops at anything has none."""
    if not ((rule := encoding.rule_of(lane)) and rule.goes_on):
        return {}
    pairs = [*(("stop", trait) for trait in TRAITS), *(("narrow", trait) for trait in NARROWINGS)]
    return {pair: [key for key, _ in lane.terms(((weight_key(*pair), 1.0),))] for pair in pairs}


def _most_goals(rule: ProbeRule) -> int:
    arguments = sum(goal in ARGUMENTS for goal in rule.meets)
    return len(rule.meets) + arguments * sum(goal in CLAUSES for goal in rule.meets)


def stops_of(
    encoding: Encoding, lanes: Sequence[Lane], traits: Iterable[Sequence[bool]], keys: list[WeightKey]
) -> Stops | None:
    rules = [encoding.rule_of(lane) for lane in lanes]
    if not (going_on := [rule for rule in rules if rule and rule.goes_on]):
        return None
    tables = {
        kind: torch.zeros(len(lanes), len(TRAITS), len(keys), dtype=torch.float64)
        for kind in ("stop", "narrow")
    }
    for number, lane in enumerate(lanes):
        for (kind, trait), own in stop_keys(lane, encoding).items():
            tables[kind][number, TRAITS.index(trait), list(map(keys.index, own))] = 1
    return Stops(
        rounds=min(max(map(_most_goals, going_on)), MOST_ROUNDS),
        traits=torch.tensor(list(traits), dtype=torch.float64),
        goes_on=torch.tensor([bool(rule and rule.goes_on) for rule in rules]),
        shows=torch.tensor([SHOWINGS.index(rule.shows) if rule else 0 for rule in rules]),
        **tables,
    )
