"""Tags and arcs from the network that ships with the app."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import torch
from torch import Tensor

from agreeviz.english.blinding import in_present
from agreeviz.english.network import Network, read_network
from agreeviz.english.spanning import best_heads
from agreeviz.paths import CHECKPOINTS
from agreeviz.trees.sentence import Sentence, Word

CHECKPOINT = CHECKPOINTS / "parser.npz"
_BATCH = 128


@cache
def bundled_network() -> Network:
    return read_network(CHECKPOINT)


def predict(sentences: Sequence[Sequence[str]]) -> list[Sentence]:
    """A tree over each list of forms, with no lemmas or features yet."""
    by_length = defaultdict(list)
    for place, forms in enumerate(sentences):
        by_length[len(forms)].append(place)
    trees: dict[int, Sentence] = {}
    for places in by_length.values():
        for start in range(0, len(places), _BATCH):
            batch = places[start : start + _BATCH]
            trees.update(zip(batch, _trees(bundled_network(), [sentences[at] for at in batch]), strict=True))
    return [trees[place] for place in range(len(sentences))]


def _blind_states(network: Network, batch: Sequence[Sequence[str]]) -> Tensor:
    """A first reading finds the present verbs. The second sees each both with and without its -s."""
    written = network.numbered(batch)
    states = network(written)
    found = network.tag_scores(states).argmax(dim=-1)
    present = torch.tensor([tag == "VERB VBP" for tag in network.vocabulary.tags])[found].tolist()
    readings = [
        [
            [in_present(form, tag) if is_verb else form for form, is_verb in zip(forms, verbs, strict=True)]
            for forms, verbs in zip(batch, present, strict=True)
        ]
        for tag in ("VBP", "VBZ")
    ]
    numbers, both = torch.stack(list(map(network.numbered, readings))), states.repeat(2, 1, 1, 1)
    # At least one reading is usually the sentence as written.
    if (is_new := (numbers != written).flatten(2).any(dim=2)).any():
        both[is_new] = network(numbers[is_new])
    return torch.mean(both, dim=0)


def _trees(network: Network, batch: Sequence[Sequence[str]]) -> list[Sentence]:
    states = _blind_states(network, batch)
    tags = network.tag_scores(states).argmax(dim=-1).tolist()
    heads = [best_heads(scores) for scores in network.head_scores(states).double().numpy()]
    relation_scores = network.relation_scores(states, torch.tensor(heads))
    relation_scores[..., network.vocabulary.relations.index("root")] = -torch.inf
    relations = relation_scores.argmax(dim=-1).tolist()
    trees = []
    for columns in zip(batch, tags, heads, relations, strict=True):
        words = []
        for number, (form, tag, head, relation) in enumerate(zip(*columns, strict=True), 1):
            upos, xpos = network.vocabulary.tags[tag].split()
            deprel = network.vocabulary.relations[relation] if head else "root"
            words.append(Word(number, form, upos=upos, xpos=xpos, head=head, deprel=deprel))
        trees.append(Sentence(tuple(words)))
    return trees
