"""How the English parser is trained."""

import io
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from agreeviz.english import lexicon
from agreeviz.english.blinding import Seen, seen
from agreeviz.english.network import UNKNOWN, Network, Vocabulary
from agreeviz.files import write_bytes
from agreeviz.reproduce.recipes.parser_clauses import Classroom, open_classes
from agreeviz.trees.sentence import Sentence, Word

FILE = "en_ewt-ud-train"
CREDIT = "Computed from UD_English-EWT r2.16, the work of the annotators named in its README. CC BY-SA 4.0."
EPOCHS = 22
_CLASSROOM_SENTENCES = 4000  # new ones in each epoch
_LONGEST, _BATCH_WORDS, _LEARNING_RATE = 50, 500, 3e-3
_PRESENT = ("VBP", "VBZ")


def has_finite_verb(sentence: Sentence) -> bool:
    return any(word.features.get("VerbForm") == "Fin" for word in sentence)


def _tag(word: Word) -> str:
    """The network is not asked for agreement either."""
    return f"{word.upos} {'VBP' if word.xpos in _PRESENT else word.xpos}"


def vocabulary_of(sentences: Sequence[Sentence]) -> Vocabulary:
    """Only dictionary words and common function words: nobody's name, address or number."""
    words = [word for sentence in sentences for word in sentence]
    counts = Counter(seen(word.form) for word in words if word.upos not in ("PROPN", "X"))
    inputs = {}
    for field in Seen._fields:
        values: Counter[str] = Counter()
        for each, count in counts.items():
            values[getattr(each, field)] += count
        inputs[field] = sorted(
            value
            for value, count in values.items()
            if count >= (2 if field == "stem" and lexicon.lemmas(value) else 6)
        )
    tags = Counter(map(_tag, words))
    return Vocabulary(
        inputs, sorted(tag for tag in tags if tags[tag] >= 5), sorted({word.deprel for word in words})
    )


def _as_typed(sentence: Sentence, random: Random) -> list[Word]:
    """With agreement at random, and now and then without its capitals or its full stop."""
    words = [_either_form(word, random) if word.xpos in _PRESENT else word for word in sentence]
    if words[-1].form in ".?" and not sentence.children(words[-1].id) and random.random() < 0.3:
        words.pop()
    if random.random() < 0.08:
        return [word._replace(form=word.form.lower()) for word in words]
    return words


def _either_form(verb: Word, random: Random) -> Word:
    stem = seen(verb.form).stem
    forms = lexicon.inflections(stem, "VERB")
    if verb.upos != "VERB" or "VBZ" not in forms:
        return verb
    form = random.choice([stem, forms["VBZ"][0]])
    return verb._replace(form=form.capitalize() if verb.form.istitle() else form)


def _batches(sentences: Sequence[Sentence], random: Random) -> list[list[list[Word]]]:
    by_length = defaultdict(list)
    for sentence in random.sample(sentences, len(sentences)):
        words = _as_typed(sentence, random)
        by_length[len(words)].append(words)
    batches = []
    for length, alike in by_length.items():
        count = max(1, round(len(alike) * length / _BATCH_WORDS))
        batches += [alike[start::count] for start in range(count)]
    return random.sample(batches, len(batches))


def _loss(network: Network, batch: list[list[Word]], forgetting: Tensor) -> Tensor:
    numbers = network.numbered([[word.form for word in words] for words in batch])
    stems = numbers[..., Seen._fields.index("stem")]
    stems[torch.rand(stems.shape) < forgetting[stems]] = UNKNOWN
    heads = torch.tensor([[word.head for word in words] for words in batch])
    states = network(numbers)
    flat = [word for words in batch for word in words]
    tags = _places(network.vocabulary.tags, map(_tag, flat))
    relations = _places(network.vocabulary.relations, (word.deprel for word in flat))
    tasks = (
        (network.tag_scores(states), tags),
        (network.head_scores(states), heads.flatten()),
        (network.relation_scores(states, heads), relations),
    )
    losses = [
        cross_entropy(scores.flatten(0, 1), gold, reduction="sum", ignore_index=-1) for scores, gold in tasks
    ]
    return torch.stack(losses).sum() / _BATCH_WORDS


def _places(known: Sequence[str], labels: Iterator[str]) -> Tensor:
    places = {label: place for place, label in enumerate(known)}
    return torch.tensor([places.get(label, -1) for label in labels])


def _forgetting(vocabulary: Vocabulary, sentences: Sequence[Sentence]) -> Tensor:
    """How often each stem is hidden. The rare ones teach the network what to do with a new word."""
    counts = Counter(seen(word.form).stem for sentence in sentences for word in sentence)
    return torch.tensor([1.0, *(0.03 + 1.5 / (1.5 + counts[stem]) for stem in vocabulary.inputs["stem"])])


def train(treebank: Sequence[Sentence], unfinished: Path, progress: Callable[[float], None]) -> Network:
    """A run that is interrupted resumes from the file `unfinished`."""
    sentences = [each for each in treebank if 1 < len(each) <= _LONGEST and has_finite_verb(each)]
    torch.manual_seed(0)
    network, words = Network(vocabulary_of(sentences)), open_classes(sentences)
    forgetting = _forgetting(network.vocabulary, sentences)
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.95), weight_decay=0.03, foreach=True)
    done = _resume(network, optimiser, unfinished)
    for epoch in range(done, EPOCHS):
        random = Random(epoch)
        torch.manual_seed(epoch)
        classroom = Classroom(words, random)
        batches = _batches([*sentences, *(classroom.sentence() for _ in range(_CLASSROOM_SENTENCES))], random)
        for step, batch in enumerate(batches):
            share = (epoch + step / len(batches)) / EPOCHS
            optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min(1, 0.01 + 200 * share, 1.4 * (1 - share))
            optimiser.zero_grad()
            _loss(network, batch, forgetting).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimiser.step()
        state = {"done": epoch + 1, "network": network.state_dict(), "optimiser": optimiser.state_dict()}
        saved = io.BytesIO()
        torch.save(state, saved)
        write_bytes(unfinished, saved.getvalue(), overwrite=True)
        progress((epoch + 1) / EPOCHS)
    return network.eval()


def _resume(network: Network, optimiser: torch.optim.Optimizer, unfinished: Path) -> int:
    """How many epochs are done."""
    if not unfinished.exists():
        return 0
    state = torch.load(unfinished, weights_only=True)
    network.load_state_dict(state["network"])
    optimiser.load_state_dict(state["optimiser"])
    return int(state["done"])
