"""Where a model's weights came from."""

from enum import Enum, auto
from typing import Annotated, NamedTuple

from pydantic import Field

from agreeviz.errors import MAX_WEIGHT
from agreeviz.schema import Record
from agreeviz.search.weights import WeightKey

Weight = Annotated[float, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT, strict=True)]
_LATER_CHANGES = "later_changes"


class Checkpoint(Record):
    """The state of training after `epoch` passes over the data."""

    epoch: int
    loss: float
    accuracy: float
    dev_loss: float
    dev_accuracy: float
    dev_goal_rate: float | None = None
    weights: dict[WeightKey, Weight]


class Training(Record):
    data: tuple[str, ...]
    sentences: int
    seed: int
    settings: dict[str, float]
    best_epoch: int
    scores: dict[str, dict[str, float]]  # by split, then by measure
    seen: dict[WeightKey, int]  # for each weight, the words of the training data that it applies to
    history: tuple[Checkpoint, ...]
    lapses: dict[str, float] | None = (
        None  # by feature, how often a probe kept the default in spite of its goal
    )

    @property
    def later_changes(self) -> int:
        """How many changes a user saved over the trained model. The scores are from before them."""
        return int(self.settings.get(_LATER_CHANGES, 0))

    def with_changes(self, changes: int, weights: dict[WeightKey, float]) -> "Training":
        settings = self.settings | {_LATER_CHANGES: self.later_changes + changes}
        return self.model_copy(update={"settings": settings, "seen": dict.fromkeys(weights, 0) | self.seen})


class Origin(Enum):
    SET = auto()  # by a person, or by a rule
    TRAINED = auto()
    EDITED = auto()  # trained, and then changed


class Provenance(NamedTuple):
    origin: Origin
    data: tuple[str, ...] = ()

    @classmethod
    def of(cls, training: Training | None) -> "Provenance":
        if not training:
            return cls(Origin.SET)
        return cls(Origin.EDITED if training.later_changes else Origin.TRAINED, training.data)
