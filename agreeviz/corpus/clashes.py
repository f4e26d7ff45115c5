"""Each feature of each probe beside that of its goal, by a given model or by ones that have not seen the sentence."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from agreeviz.errors import InputError
from agreeviz.search.encode.graph import encode
from agreeviz.search.engine import batched, moving
from agreeviz.search.engine.walk import reach
from agreeviz.search.learn.plan import Settings, TrainingPlan, plan_training
from agreeviz.search.learn.training import train
from agreeviz.search.model.model import Model
from agreeviz.search.segments import reduce_by
from agreeviz.syntax.features import Match, compare, names_in_layer
from agreeviz.syntax.profile import Profile
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

FOLDS, EPOCHS = 3, 200
_FEWEST_SENTENCES = 30
_MOST_WORDS_TRAINED_ON, _SENTENCES_AT_ONCE = 40_000, 2_000
_CONFIDENT = 0.3  # of the attention


class Pair(NamedTuple):
    """A probe and its goal, in one feature that both have. The goal 0 is the default."""

    position: int  # of the sentence
    probe: int
    goal: int
    feature: str  # as the probe has it, such as Number[erg]
    has: str
    expected: str
    attention: float
    conjoined: bool

    @property
    def clashes(self) -> bool:
        return compare(self.feature, self.has, self.expected) is Match.CLASHES


def by_model(treebank: Treebank, model: Model, positions: Sequence[int]) -> Iterator[Pair]:
    if clash := model.scheme_clash(treebank):
        raise InputError(clash)
    encoding = model.encoding
    for start in range(0, len(positions), _SENTENCES_AT_ONCE):
        batch = positions[start : start + _SENTENCES_AT_ONCE]
        graph = encode((treebank[at] for at in batch), encoding)
        walk, weights = reach(graph, model.steps), graph.vector(model.weights)
        attention = batched.attend(walk, weights)
        goals = moving.goals(walk, attention)
        shares = reduce_by(walk.probe, attention, walk.probes, "amax", 0).tolist()
        predicted = batched.predictions(graph, batched.valuation(walk, attention, weights)).tolist()
        parts = graph.probe_sentence, graph.probe_origin, graph.probe_node, graph.probe_layer, goals
        columns = zip(*(part.tolist() for part in (*parts, graph.node_kind[goals])), strict=True)
        for row, (number, origin, probe, layer, goal, kind) in enumerate(columns):
            word, node = graph.sentences[number][probe - origin], graph.kinds[kind]
            if shares[row] < _CONFIDENT or not (node.nominal or goal == origin):
                continue
            conjoined = goal in graph.conjoined
            offers = dict(graph.values[value] for value in predicted[row]) if conjoined else node.offers
            shown = list(graph.answers.own[row])
            for name, written in names_in_layer(
                word.features, shown, encoding.layers[layer], encoding.layers
            ).items():
                if name in offers:
                    values = word.features[written], offers[name]
                    yield Pair(
                        batch[number], word.id, goal - origin, written, *values, shares[row], conjoined
                    )


def good_positions(treebank: Treebank) -> list[int]:
    """A starred sentence clashes on purpose."""
    return [at for at, sentence in enumerate(treebank) if not sentence.judgement]


def fold_of(sentence: Sentence) -> int:
    """By its words, so that a sentence that occurs twice is never on both sides."""
    return zlib.crc32(" ".join(word.form for word in sentence).encode()) % FOLDS


def by_held_out_models(
    treebank: Treebank, profile: Profile | None, progress: Callable[[float], None]
) -> tuple[list[Model], list[Pair]]:
    """The model for each fold, and what they find."""
    positions = good_positions(treebank)
    fold = {at: fold_of(treebank[at]) for at in positions}
    if len(positions) < _FEWEST_SENTENCES or len(set(fold.values())) < FOLDS:
        raise InputError(
            f"An audit needs {_FEWEST_SENTENCES} different sentences to learn from. Or choose a model."
        )
    untrained = plan_training(treebank, profile=profile).model
    stride = max(round(sum(map(len, treebank)) / _MOST_WORDS_TRAINED_ON), 1)

    def report(done: int, share: float) -> None:
        progress((done + share) / FOLDS)

    models, pairs = list[Model](), list[Pair]()
    for held_out in range(FOLDS):
        seen = [treebank[at] for at in positions if fold[at] != held_out][::stride]
        plan = TrainingPlan(untrained, seen, seen[::5], Settings(epochs=EPOCHS))
        models.append(train(plan, partial(report, held_out)))
        pairs += by_model(treebank, models[-1], [at for at in positions if fold[at] == held_out])
    return models, sorted(pairs)
