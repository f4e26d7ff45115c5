"""What a switch is. A file in this folder that defines `SWITCH` adds one everywhere: to model files, the
commands, Python, lessons, links, the Theory menu and the table of what each theory costs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from agreeviz.errors import InputError, quoted
from agreeviz.search.constraints import Constraint
from agreeviz.search.visible import VisibleTree
from agreeviz.search.weights import WeightKey
from agreeviz.trees.sentence import Sentence

if TYPE_CHECKING:
    from torch import Tensor

Value = str | tuple[str, ...]  # one of a switch's settings, or a set of labels
_MOST_LABELS = 100


class Parasite(NamedTuple):
    host: int  # the probe whose search it follows
    gate: int  # the node that this search must pass through


class ConjoinedGoal(NamedTuple):
    whole: int  # the node that stands for it: the first conjunct, or in a bracketing their mother
    conjuncts: dict[int, int]  # each with its place in the string
    resolved: Mapping[str, str] | None  # None for a disjunction, which does not add up
    weight: WeightKey  # its logit is for resolving

    def taken(self, way: str, probe: int) -> int:
        """The node whose features count, where they are not resolved."""
        if way == "default":
            return 0
        if way == "highest":
            return next(iter(self.conjuncts))
        return min(self.conjuncts, key=lambda conjunct: abs(self.conjuncts[conjunct] - probe))


class Intervener(NamedTuple):
    word: int
    weight: WeightKey  # of the move past it
    missed: int  # the goal behind it


@dataclass
class Effects:
    """What the switches make of one tree, by word ID. With none, it is the paper's search."""

    no_up: set[int] = field(default_factory=set)  # no move goes up from these
    no_down: set[int] = field(default_factory=set)  # no move comes down to these
    barriers: set[int] = field(default_factory=set)  # neither, and the picture marks the edge
    parasites: dict[int, Parasite] = field(default_factory=dict)
    conjoined_goals: list[ConjoinedGoal] = field(default_factory=list)
    # More weights for the move down to a word, and for the move up from it.
    down_weights: defaultdict[int, tuple[WeightKey, ...]] = field(default_factory=lambda: defaultdict(tuple))
    up_weights: defaultdict[int, tuple[WeightKey, ...]] = field(default_factory=lambda: defaultdict(tuple))
    probe_kinds: dict[int, str] = field(default_factory=dict)  # of probes that add weights of their own
    interveners: dict[int, list[Intervener]] = field(default_factory=dict)  # by the word behind them


class Setting(NamedTuple):
    value: str  # in files and commands
    label: str  # on its button
    words: str  # in a sentence


@dataclass(frozen=True, kw_only=True)
class Switch:
    """The effects are called only when the switch is off the paper's setting."""

    name: str
    title: str
    help: str
    place: int  # in menus and lists
    settings: tuple[Setting, ...] = ()  # the paper's first
    weights: tuple[WeightKey, ...] = ()  # those that apply only with this switch
    kinds: tuple[str, ...] = ()  # and whole families of them, such as left:obj and left:nsubj
    prefixes: tuple[str, ...] = ()  # such as the participle of participle/down:obj
    splits: bool = False  # whether each feature searches apart
    constraints: Mapping[Value, Constraint] = field(
        default_factory=dict
    )  # what each setting adds to a verdict
    for_brackets: bool = False
    on_sentence: Callable[[Any, Sentence], Sentence] | None = None  # once the answers are taken out
    on_tree: Callable[[Any, VisibleTree, Effects], None] | None = None
    # Takes the value, the soft shares [moves, ...], and for each move the number of the choice that it is in.
    on_transitions: Callable[[Any, "Tensor", "Tensor"], "Tensor"] | None = None

    @property
    def default(self) -> Value:
        return self.settings[0].value

    def parse(self, written: object) -> Value:
        value = str(written).strip().lower()
        if value not in (values := [setting.value for setting in self.settings]):
            raise InputError(
                f"{self.name} should be {' or '.join(map(repr, values))}, not {quoted(str(written))}"
            )
        return value

    def in_words(self, value: Value) -> str:
        return next(setting.words for setting in self.settings if setting.value == value)

    def alternatives(self, value: Value, bracketed: bool) -> dict[str, Value]:
        """The values that are one step from `value`, each in words."""
        needs_weights = bool(self.kinds or self.prefixes) and value == self.default
        if needs_weights or (self.for_brackets and not bracketed):
            return {}
        return {setting.words: setting.value for setting in self.settings if setting.value != value}

    def owns(self, key: WeightKey) -> bool:
        return key in self.weights or key.kind in self.kinds or key.layer in self.prefixes

    def usage(self) -> str:
        return f"{self.name}={' or '.join(setting.value for setting in self.settings[1:])}"


@dataclass(frozen=True, kw_only=True)
class LabelSwitch(Switch):
    """Its value is a set of relations and categories."""

    words: str  # comes before the labels
    labels_in: Callable[[Iterable[Sentence]], set[str]]
    usual_relations: tuple[str, ...]
    usual_categories: tuple[str, ...]

    @property
    def default(self) -> Value:
        return ()

    def parse(self, written: object) -> Value:
        labels = written.replace(",", " ").split() if isinstance(written, str) else written
        if not (isinstance(labels, list | tuple | set) and all(isinstance(label, str) for label in labels)):
            raise InputError(f"{self.name} should be a list of relations and categories")
        if len(labels) > _MOST_LABELS:
            raise InputError(f"{self.name} can have up to {_MOST_LABELS} labels")
        return tuple(sorted({label.strip() for label in labels} - {""}))

    def in_words(self, value: Value) -> str:
        return f"{self.words} {', '.join(value)}"

    def alternatives(self, value: Value, bracketed: bool) -> dict[str, Value]:
        others: dict[str, Value] = {}
        for label in [*value, *(self.usual_categories if bracketed else self.usual_relations)]:
            words = f"not {self.words} {label}" if label in value else f"{self.words} {label}"
            others[words] = tuple({*value} ^ {label})
        return others

    def usage(self) -> str:
        return f"{self.name}={self.usual_relations[0]},{self.usual_categories[0]}"
