"""Scores in plain words."""

from collections.abc import Mapping

GOAL_RATE = (
    "That is how often the search ends on the word that the textbook rule picks, counted only where that word has "
    "the verb's features."
)


def baselines(by_default: float | None, by_rule: float | None) -> str:
    rule = "" if by_rule is None else f", and the textbook rule for {by_rule:.1%}"
    return "" if by_default is None else f"Always taking the default is right for {by_default:.1%}{rule}."


def recorded(scores: Mapping[str, float], probes: str) -> str:
    """From a model file, as the end of a sentence that starts with “Right”."""
    goals = ""
    if "goal_rate" in scores:
        goals = f", and finds the textbook rule's word for {scores['goal_rate']:.1%} of those where that rule works"
    compared = baselines(scores.get("default_baseline"), scores.get("rule_baseline"))
    return f"for {scores.get('overall', 0):.1%} of {scores.get('probes', 0):,.0f} {probes}{goals}. {compared}"
