"""A search's outcome in plain words, computed from the trace."""

from agreeviz.search.engine.results import ProbeResult, move_in_words
from agreeviz.search.engine.trace import Trace
from agreeviz.trees.labels import relation_name, value_name
from agreeviz.trees.movement import movements
from agreeviz.trees.sentence import Sentence


def percent(share: float) -> str:
    """A share of attention, wherever it is written. Whole numbers fit on the narrowest word."""
    return f"{share:.0%}"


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


def search_name(probe: ProbeResult) -> str:
    """What tells it from the same word's other searches."""
    return probe.lane.label or "agreement"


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
    if mix.way != "closest":
        taken = f"the features of its first conjunct ({closest})" if mix.closest else "only the default"
        return f"The goal is conjoined, and offers {taken}."
    if not mix.resolved:
        return f"The goal is a disjunction, so it offers the features of its closest conjunct ({closest})."
    return (
        f"The goal is conjoined: it offers {percent(mix.share)} resolved features ({' '.join(mix.resolved.values())}) "
        f"and {percent(1 - mix.share)} those of its closest conjunct ({closest})."
    )


def intervention(trace: Trace, probe: ProbeResult) -> str:
    """Empty unless a closer word stopped the search."""
    if not (found := trace.intervener(probe)):
        return ""
    name, missed = node_name(trace.sentence, found.word), node_name(trace.sentence, found.missed)
    if found.weight.value == "Comp":
        return f"The complementizer {name} intervenes, so the search does not enter the clause of {missed}."
    if found.weight.kind == "above":
        missed = f"the first or second person {missed}"
    case = value_name("Case", found.weight.value)
    return f"The {case} {name} intervenes: it is closer than {missed}, but cannot give its features."


def round_outcome(trace: Trace, made: ProbeResult) -> str:
    """What came of one round, as the end of a sentence about the probe."""
    turn, goal = made.lane.turn, node_name(trace.sentence, made.goal)
    assert turn
    if made.is_satisfied:
        return f"meets {goal}, which satisfies it"
    if made.goal:
        return f"meets {goal} and goes on"
    moves = (move for node in dict.fromkeys(made.path) if node for move in trace.moves_from(node, made.lane))
    narrowed = (term for move in moves for term in move.terms if term.share < 0)
    if trait := next((term.key.value for term in narrowed if term.weight > 0), None):
        kind = "first and second persons" if trait == "participant" else "plurals"
        return f"sees only {kind}, and finds none"
    return "finds nothing more" if turn.closed else "finds nothing"


def rounds(trace: Trace, probe: ProbeResult) -> str:
    """Empty unless the probe can meet several goals."""
    if not probe.rounds:
        return ""
    name = node_name(trace.sentence, probe.id)
    return f"The probe on {name} {', then '.join(round_outcome(trace, made) for made in probe.rounds)}."


def round_caption(trace: Trace, made: ProbeResult, step: int) -> str:
    assert made.lane.turn
    opening = f"Round {made.lane.turn.number}"
    if step == trace.model.steps:
        return f"{opening}: {probe_name(trace.sentence, made)} {round_outcome(trace, made)}."
    if closed := [node_name(trace.sentence, node) for node in sorted(made.lane.turn.closed) if step == 1]:
        opening += (
            f" starts again from {node_name(trace.sentence, made.id)}, with {' and '.join(closed)} closed"
        )
    return f"{opening}. {step_caption(trace, made, step)}"


def _sought(trace: Trace, probe: ProbeResult) -> str:
    rule = trace.model.encoding.rule_of(probe.lane)
    return (
        " and ".join(f"a {each}" for each in rule.only) if rule and rule.only else "a participant or a plural"
    )


def mechanisms(trace: Trace, probe: ProbeResult) -> str:
    """What the switches did in this search, where they decided a move."""
    said, name = [intervention(trace, probe), rounds(trace, probe)], probe_name(trace.sentence, probe)
    for node in dict.fromkeys(probe.path[:-1]) if trace.encoded.effects.down_weights else ():
        moves = trace.moves_from(node, probe.lane)
        for group in ("Word order", "What is sought"):
            without = max(
                moves, key=lambda move: sum(t.share * t.weight for t in move.terms if t.key.group != group)
            )
            if without is moves[0]:
                continue
            taken, passed = (node_name(trace.sentence, move.target) for move in (moves[0], without))
            if group == "What is sought":
                said.append(
                    f"{name} looks for {_sought(trace, probe)}, so it passes over {passed} and takes {taken}."
                )
                continue
            placed = moves[0].target or without.target
            side = f"stands {'before' if placed < node else 'after'} {node_name(trace.sentence, node)}"
            said.append(
                f"Word order decides: {node_name(trace.sentence, placed)} {side}, so {name} takes {taken}."
            )
    antecedent = movements(trace.sentence).get(probe.goal)
    if antecedent:
        said.append(
            f"The goal is the trace of {node_name(trace.sentence, antecedent)}, and has its features."
        )
    return " ".join(filter(None, said))
