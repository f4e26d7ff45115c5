"""What a training run will do. The command, the Train page and Python all make their plan here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from agreeviz.errors import InputError
from agreeviz.search.encode.named_edits import with_edits
from agreeviz.search.learn.untrained import untrained_model
from agreeviz.search.model.model import VERBAL, Model
from agreeviz.search.weights import WeightKey
from agreeviz.trees.profile import Profile
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

MAX_EPOCHS = 10_000
MAX_SEED = 2**32 - 1
_HELD_OUT = 0.15
_TOO_FEW_TO_HOLD_OUT = 20


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    epochs: int = 300
    learning_rate: float = 0.1
    l2: float = 1e-5

    def __post_init__(self) -> None:
        if not 1 <= self.epochs <= MAX_EPOCHS:
            raise InputError(f"The number of epochs must be from 1 to {MAX_EPOCHS:,}, not {self.epochs}.")
        if not (isinstance(self.seed, int) and 0 <= self.seed <= MAX_SEED):
            raise InputError(f"The seed must be from 0 to {MAX_SEED:,}, not {self.seed}.")


@dataclass(frozen=True)
class TrainingPlan:
    model: Model  # without weights: it says what agrees, what probes and for how many steps
    sentences: Sequence[Sentence]
    dev: Sequence[Sentence]  # these choose the checkpoint
    settings: Settings = Settings()
    data: tuple[str, ...] = ()  # names for the record
    notes: tuple[str, ...] = ()  # what was chosen for the user
    # The paper keeps the checkpoint with the lowest loss. With noisy annotation, that comes before attention
    # has settled anywhere, so the usual guide is accuracy.
    by_loss: bool = False
    held_at_zero: Callable[[WeightKey], object] = lambda _: False


def plan_training(
    treebank: Treebank,
    dev: Treebank | None = None,
    settings: Settings | None = None,
    *,
    name: str = "trained",
    language: str | None = None,
    profile: Profile | None = None,
    features: Sequence[str] = (),
    probes: Sequence[str] = VERBAL,
    steps: int | None = None,
    extended: bool = False,
    switches: Mapping[str, object] | None = None,
) -> TrainingPlan:
    """Without `dev`, the end of the treebank validates."""
    sentences = treebank.sentences
    model, notes = untrained_model(sentences, name, language, profile, features, probes, steps, extended)
    model = with_edits(model, sentences, {}, None, switches or {})
    if dev:
        held_out = dev.sentences
    elif len(sentences) < _TOO_FEW_TO_HOLD_OUT:
        held_out = sentences
        notes.append(
            "There are too few sentences to hold any out, so the validation score is the training score."
        )
    else:
        cut = round(len(sentences) * (1 - _HELD_OUT))
        sentences, held_out = sentences[:cut], sentences[cut:]
        notes.append(f"The last {_HELD_OUT:.0%} of the sentences are held out to choose the best checkpoint.")
    return TrainingPlan(model, sentences, held_out, settings or Settings(), (treebank.name,), tuple(notes))
