"""A search's outcome in plain words, computed from the trace."""

from itertools import pairwise
from typing import Literal, NamedTuple

from agreeviz.search.engine.results import ProbeResult, move_in_words
from agreeviz.search.engine.trace import Trace
from agreeviz.trees.gallery import starred, stated_controller
from agreeviz.trees.labels import relation_name, unlayered, value_name
from agreeviz.trees.sentence import Sentence


class Verdict(NamedTuple):
    kind: Literal["good", "bad", "neutral"]  # whether the model sides with the sentence's source
    text: str


def percent(share: float) -> str:
    """Never 100% or 0% for a share that only rounds to it."""
    if 0.995 <= share < 0.9995:
        return f"{share:.1%}"
    return "<1%" if 0.0005 <= share < 0.005 else f"{share:.0%}"


def number(value: float, decimals: int = 2) -> str:
    return f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−")


def isolated(text: str) -> str:
    """Keeps a right-to-left word from dragging the numbers and punctuation beside it along."""
    return text if text.isascii() else f"\u2068{text}\u2069"


def node_name(sentence: Sentence, node: int) -> str:
    return isolated(sentence.name_of(node)) if node else "the default"


def role(trace: Trace, node: int) -> str:
    """`Ergative subject`, or `default`."""
    if not node:
        return "default"
    word, case = trace.sentence[node], trace.encoded.nodes[node].case
    kind = (
        word.xpos
        if trace.sentence.bracketed and word.deprel in ("dep", "head")
        else relation_name(word.deprel)
    )
    return f"{value_name('Case', case or '')} {kind}".strip()


def probe_name(sentence: Sentence, probe: ProbeResult) -> str:
    return probe.named(node_name(sentence, probe.id))


def step_caption(trace: Trace, probe: ProbeResult, step: int) -> str:
    sentence, node = trace.sentence, probe.path[step]
    name, host = probe_name(sentence, probe), node_name(sentence, probe.host or 0)
    if step == 0:
        if probe.host:
            return f"The infinitive {name} is parasitic: it waits for the search of {host}."
        return f"The probe {name} starts with all attention on itself."
    if step == trace.model.steps and probe.host:
        return parasitism(trace, probe)
    share, before = percent(probe.attention[step, node]), probe.path[step - 1]
    if before == node:
        return f"Attention stays on {node_name(sentence, node)} ({share})."
    words = move_in_words(sentence, before, node)
    way = f" {words.partition(' to ')[0]}" if node else ""
    return f"Attention moves{way} to {node_name(sentence, node)} ({share})."


def parasitism(trace: Trace, probe: ProbeResult) -> str:
    name, host = (node_name(trace.sentence, node) for node in (probe.id, probe.host or 0))
    if probe.goal:
        return f"The search of {host} passes through {name}, which shares its goal."
    return f"The search of {host} finds no goal through {name}, which takes the default."


def coordination(trace: Trace, probe: ProbeResult) -> str:
    """What a conjoined goal offers. Empty for any other goal."""
    if not (mix := trace.mix(probe)):
        return ""
    closest = f"{node_name(trace.sentence, mix.closest)}, {' '.join(trace.encoded.nodes[mix.closest].offers.values())}"
    if not mix.resolved:
        return f"The goal is a disjunction, so it offers the features of its closest conjunct ({closest})."
    return (
        f"The goal is conjoined: it offers {percent(mix.share)} resolved features ({' '.join(mix.resolved.values())}) "
        f"and {percent(1 - mix.share)} those of its closest conjunct ({closest})."
    )


def verdict_on(trace: Trace) -> Verdict:
    """Whether the model derives the sentence as written, and if not, why."""
    marked = [probe for probe in trace.probes if probe.gold]
    if not trace.probes:
        tags = trace.model.probe_tags(trace.sentence.bracketed)
        return Verdict("neutral", f"Nothing searches here: no word is tagged {tags} or marked as a probe.")
    if not marked:
        features = " or ".join(trace.model.encoding.valued)
        return Verdict("neutral", f"No probe here is marked for {features}, so there is nothing to check.")
    wrong = [probe for probe in marked if not probe.right]
    if starred(trace.sentence):
        if wrong:
            return Verdict("good", f"Starred, and the model rules it out too. {why_wrong(trace, wrong[-1])}")
        return Verdict("bad", "Starred, but the model accepts it: each probe finds the features that it has.")
    if wrong:
        return Verdict("bad", f"The model does not derive this sentence. {why_wrong(trace, wrong[-1])}")
    for probe in marked:
        stated = stated_controller(trace.sentence, trace.sentence[probe.id])
        if stated is not None and stated != probe.goal and not probe.layer:
            return Verdict(
                "neutral", f"The forms match, but by another route. {_missed(trace, probe, stated)}"
            )
    return Verdict("good", "The model derives this sentence.")


def why_wrong(trace: Trace, probe: ProbeResult) -> str:
    sentence = trace.sentence
    stated = stated_controller(sentence, sentence[probe.id])
    if stated is not None and stated != probe.goal and not probe.layer:
        return _missed(trace, probe, stated)
    differing = [name for name, value in probe.gold.items() if probe.predicted[name] not in value.split(",")]
    has = " ".join(value_name(name, probe.gold[name]) for name in differing)
    gets = " ".join(value_name(name, probe.predicted[name]) for name in differing)
    offers = trace.encoded.nodes[probe.goal].offers
    opening, goal = f"{probe_name(sentence, probe)} is {has}, but", node_name(sentence, probe.goal)
    if probe.host or trace.mix(probe):
        return f"{opening} comes out {gets}." + (f" {parasitism(trace, probe)}" if probe.host else "")
    if lacking := [name for name in differing if unlayered(name) not in offers]:
        return f"{opening} its goal, {goal}, shows no {' or '.join(lacking)}, and it comes out {gets}."
    if any(probe.predicted[name] not in offers[unlayered(name)].split(",") for name in differing):
        return f"{opening} its attention is split, and most of it is on words that are {gets}."
    return f"{opening} gets {gets} from {goal}."


def _missed(trace: Trace, probe: ProbeResult, wanted: int) -> str:
    """Where the search leaves the way to the goal that the source names."""
    sentence, way = trace.sentence, tree_path(trace.sentence, probe.id, wanted)
    aim = f"agree with {node_name(sentence, wanted)}" if wanted else "take the default"
    opening = f"{node_name(sentence, probe.id)} should {aim}"
    if probe.host:
        return f"{opening}. {parasitism(trace, probe)}"
    transition = trace.result.transitions[probe.layer]
    if closed := next((link for link in pairwise(way) if link not in transition), None):
        move, start = move_in_words(sentence, *closed), node_name(sentence, closed[0])
        return f"{opening}, but this theory has no move “{move}” from {start}."
    if not way or not wanted:
        return f"{opening}, but ends on {node_name(sentence, probe.goal)}."
    if len(way) - 1 > trace.model.steps:
        return (
            f"{opening}, which is {len(way) - 1} moves away, but the search stops after {trace.model.steps}."
        )
    # The weakest link, which is staying on the goal if it is reached early.
    links = list(pairwise(way))
    if len(links) < trace.model.steps:
        links.append((wanted, wanted))
    source, target = min(links, key=lambda link: transition[link])
    moves = trace.moves_from(source)
    needed = next(move for move in moves if move.target == target)
    rival = next(move for move in moves if move.target != target)
    return (
        f"{opening}, but at {node_name(sentence, source)} “{needed.words}” scores {number(needed.logit)} "
        f"against {number(rival.logit)} for “{rival.words}”, and the search ends on "
        f"{node_name(sentence, probe.goal)}."
    )


def tree_path(sentence: Sentence, start: int, end: int) -> list[int]:
    """The words from `start` to `end`, or nothing if they are in different trees."""

    def upwards(node: int) -> list[int]:
        chain = []
        while node:
            chain.append(node)
            node = sentence[node].head
        return chain

    up, down = upwards(start), upwards(end)
    top = next((node for node in up if node in down), None)
    return [] if top is None else up[: up.index(top)] + down[down.index(top) :: -1]
