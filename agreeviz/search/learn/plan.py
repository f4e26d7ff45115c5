"""What a training run will do. The command, the Train page and Python all make their plan here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from agreeviz.errors import InputError
from agreeviz.search.encode.named_edits import with_edits
from agreeviz.search.learn.profiles.counting import with_counted_profile
from agreeviz.search.learn.untrained import note_on_features, shows_features, untrained_model
from agreeviz.search.model.model import Model
from agreeviz.search.weights import WeightKey
from agreeviz.search.wording.naming import tree_note
from agreeviz.syntax.profile import Profile
from agreeviz.trees.labels import VERBAL
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.sud import in_sud
from agreeviz.trees.treebank import Treebank

EXTENDED_STEPS = 4
MAX_EPOCHS = 10_000
MAX_SEED = 2**32 - 1
_HELD_OUT = 0.15
_TOO_FEW_TO_HOLD_OUT = 20


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    epochs: int = 300
    learning_rate: float = 0.1
    l2: float | None = None  # None suits it to the amount of data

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
    # On noisy annotation the paper's loss is lowest before attention has settled, so accuracy chooses
    # its checkpoint unless this is set.
    by_loss: bool = False
    held_at_zero: Callable[[WeightKey], object] = lambda _: False


def good(sentences: Sequence[Sentence]) -> list[Sentence]:
    return [sentence for sentence in sentences if not sentence.judgement]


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
    paper: bool = False,
    switches: Mapping[str, object] | None = None,
) -> TrainingPlan:
    """Without `dev`, the end of the treebank validates. `paper` trains with the paper's loss."""
    sentences: Sequence[Sentence] = treebank.sentences
    if not (examples := good(sentences)):
        raise InputError("Every sentence is marked *, ?, % or #, and only good ones are learnt from.")
    model, notes = untrained_model(examples, language, profile, features, probes)
    if marked := len(sentences) - len(examples):
        notes.append(f"Sentences marked *, ?, % or # are not learnt from ({marked:,} here).")
    if sud := bool(in_sud(examples)):
        notes.append("These trees are Surface-syntactic UD (SUD), so the model is for SUD.")
    usual_steps = EXTENDED_STEPS if extended or sud else model.steps  # in SUD, auxiliaries form a chain
    conjuncts = "ordered" if not paper else "mixed" if extended or model.layers else "first"
    model = with_edits(
        model.model_copy(update={"name": name, "extended": extended, "infers": not paper, "sud": sud}),
        sentences,
        {},
        usual_steps if steps is None else steps,
        {"conjuncts": conjuncts, **(switches or {})},
    )
    if remark := tree_note(sum(example.is_proposed for example in examples), len(examples)):
        notes.append(remark)
    if dev:
        held_out: Sequence[Sentence] = dev.sentences
        if not shows_features(good(held_out), model):
            wanted = " or ".join(model.encoding.valued)
            raise InputError(f"{dev.name} cannot validate: no probe in its good sentences has {wanted}.")
    else:
        sentences, held_out, remark = _hold_out(sentences, model)
        notes.append(remark)
    if model.infers and not (model.encoding.profile or sud):
        model = with_counted_profile(model, good(sentences))
    notes.insert(0, note_on_features(model))
    return TrainingPlan(model, sentences, held_out, settings or Settings(), (treebank.name,), tuple(notes))


def _hold_out(
    sentences: Sequence[Sentence], model: Model
) -> tuple[Sequence[Sentence], Sequence[Sentence], str]:
    """The sentences to learn from, those that validate, and a note that says which."""
    places = [at for at, sentence in enumerate(sentences) if not sentence.judgement]
    same = "so the validation score is the training score."
    if len(places) < _TOO_FEW_TO_HOLD_OUT:
        return sentences, sentences, f"There are too few sentences to hold any out, {same}"
    cut = places[round(len(places) * (1 - _HELD_OUT))]
    start, end = sentences[:cut], sentences[cut:]
    if not (shows_features(good(start), model) and shows_features(good(end), model)):
        return sentences, sentences, f"Too few probes show these features to hold any out, {same}"
    return (
        start,
        end,
        f"The last {_HELD_OUT:.0%} of the sentences are held out to choose the best checkpoint.",
    )
