"""A constituent as the parameters that generate it, under an RR or a state-split (SP) grammar.

Either grammar is a PCFG over the rules made here, so a parameter's probability is its count over that of
its left side. The notation follows the paper: `{PRD,SBJ}@S` is a set of relations in an S, `SBJ@S` a
relational slot and `SBJ:PRD@S` the realizational slot between two relations, with # for an edge.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from agreeviz.errors import InputError, suggestion
from agreeviz.rr.phrases import PRD, ROOT, SLOT, Label, Phrase

SPLITS = {
    "parent": "the category of the phrase above",
    "head": "the tag of the head word",
    "def": "definiteness",
    "acc": "accusative marking",
    "gen": "gender, for agreement",
    "case": "Case",
}
PHASES = ("projection", "configuration", "realization", "spell-out")
START = "start"
EDGE = "#"
BOX = "□"  # the paper's sign for a realizational slot
HEAD_MARK = "↑"
CLAUSAL = ("S", "VP", "CP", "IP")  # how the categories of clauses begin
_AGREEING = ("SBJ", PRD, "CNJ")

Splits = frozenset[str]


class Design(NamedTuple):
    kind: Literal["rr", "sp"] = "rr"
    splits: Splits = frozenset()
    # Sequences are generated whole, as in the paper, or outwards from the head given this many neighbours.
    markov: int | None = None

    def __str__(self) -> str:
        return f"{self.kind.upper()} with {', '.join(name for name in SPLITS if name in self.splits) or 'no splits'}"


class Local(NamedTuple):
    """A constituent without its words."""

    label: Label
    parent: str
    children: tuple[tuple[str, Label], ...]  # each with its relation


class Rule(NamedTuple):
    phase: str
    given: str
    outcome: tuple[str, ...]


def outcome_text(rule: Rule) -> str:
    """As the paper writes it: a configuration has □ for each realizational slot."""
    if rule.phase not in ("projection", "configuration"):
        return " ".join(rule.outcome)
    names = [name.partition("@")[0] for name in rule.outcome]
    return " ".join(BOX if ":" in name else name for name in names)


def parse_splits(names: Iterable[str]) -> Splits:
    splits = frozenset(name.strip().lower() for name in names) - {"", "none"}
    if name := min(splits - SPLITS.keys(), default=""):
        raise InputError(
            f"There is no split “{name}”; there are {', '.join(SPLITS)}.{suggestion(name, SPLITS)}"
        )
    return splits


def local_of(phrase: Phrase, parent: str) -> Local:
    return Local(phrase.label, parent, tuple([(child.relation, child.label) for child in phrase.children]))


def locals_of(root: Phrase) -> Iterator[tuple[Phrase, Local]]:
    stack = [(root, "")]
    while stack:
        phrase, parent = stack.pop()
        yield phrase, local_of(phrase, parent)
        stack += [(child, phrase.label.category) for child in phrase.children[::-1] if child.children]


@cache
def symbol(label: Label, parent: str, splits: Splits) -> str:
    """As in NP.Def.Acc⟨NOUN⟩^S. Words take the morphological splits only."""
    features = [
        ("Def" if label.definite and "def" in splits else ""),
        label.case if "case" in splits else ("Acc" if label.accusative and "acc" in splits else ""),
        label.gender if "gen" in splits else "",
    ]
    name = ".".join([label.category, *filter(None, features)])
    if label.head and label.category != ROOT:
        name += (f"⟨{label.head}⟩" if "head" in splits else "") + (f"^{parent}" if "parent" in splits else "")
    return name


MORPHOSYNTAX = Design("rr", frozenset({"def", "acc"}))  # as in the paper's Figures 6 and 7


def slots(relations: Sequence[str]) -> list[tuple[str, int, int]]:
    """The configuration: each slot's name, and the range of children that fill it."""
    found, last, start = [], EDGE, 0
    for at, relation in enumerate([*relations, EDGE]):
        if relation != SLOT:
            if start < at:
                found.append((f"{last}:{relation}", start, at))
            if relation != EDGE:
                found.append((relation, at, at + 1))
            last, start = relation, at + 1
    return found


def rules_of(local: Local, design: Design, context: Design | None = None) -> list[Rule]:
    """For smoothing, a coarser `context` generates the same children from a vaguer mother."""
    mother = symbol(local.label, local.parent, design.splits)
    children = [symbol(child, local.label.category, design.splits) for _, child in local.children]
    if mother == ROOT and len(children) == 1:
        return [Rule(START, ROOT, (children[0],))]
    relations = [relation for relation, _ in local.children]
    if context:  # with a colon, it is taken for a layer and no phrase
        mother, design = f"{context.markov}:{local.label.category}", context
    if design.kind == "sp":
        return _state_split(mother, relations, children, design.markov)
    clausal = local.label.category.startswith(CLAUSAL) and not context
    genderless = symbol(local.label, local.parent, design.splits - {"gen"}) if clausal else mother
    return _relational(mother, genderless, relations, children, design.markov)


def _relational(
    mother: str, genderless: str, relations: list[str], children: list[str], markov: int | None
) -> list[Rule]:
    network = f"{{{','.join(sorted({*relations} - {SLOT}))}}}@{mother}"
    configuration, head = slots(relations), relations.index(PRD)
    # A clause's gender bears only on what agrees with it.
    names = [f"{name}@{mother if name in _AGREEING else genderless}" for name, _, _ in configuration]
    rules = [Rule("projection", mother, (network,)), Rule("configuration", network, tuple(names))]
    for name, (_, start, end) in zip(names, configuration, strict=True):
        rules += _sequence("realization", name, children[start:end], markov, leftwards=end <= head)
    return rules


def _state_split(mother: str, relations: list[str], children: list[str], markov: int | None) -> list[Rule]:
    at = relations.index(PRD)
    head, left, right = HEAD_MARK + children[at], children[:at], children[at + 1 :]
    marking = Rule("head", head, (children[at],))  # certain; it lets a parse say which child is the head
    if markov is None:
        return [Rule("rule", mother, (*left, head, *right)), marking]
    before, after = f"{EDGE}:{children[at]}@{mother}", f"{children[at]}:{EDGE}@{mother}"
    rules = [Rule("rule", mother, (*[before][: len(left)], head, *[after][: len(right)])), marking]
    return (
        rules + _sequence("rule", before, left, markov, True) + _sequence("rule", after, right, markov, False)
    )


def _sequence(phase: str, slot: str, items: list[str], markov: int | None, leftwards: bool) -> list[Rule]:
    if markov is None or len(items) < 2:
        return [Rule(phase, slot, tuple(items))] if items else []
    outwards = items[::-1] if leftwards else items
    rules, state = [], slot
    for done, item in enumerate(outwards[:-1], 1):
        # Neighbours are remembered by category alone: the splits would scatter what is known of them.
        seen = " ".join(map(category_in, outwards[max(done - markov, 0) : done]))
        following = f"{slot}|{seen}"
        rules.append(Rule(phase, state, (following, item) if leftwards else (item, following)))
        state = following
    return [*rules, Rule(phase, state, (outwards[-1],))]


@cache
def category_in(name: str) -> str:
    """The category of a symbol that stands for a phrase or a word."""
    return name[0] + name[1:].partition("^")[0].partition("⟨")[0].partition(".")[0]
