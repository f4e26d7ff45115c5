"""A BiLSTM with a tagger, biaffine heads (Dozat and Manning 2017) and a classifier of relations."""

import io
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from agreeviz.english.blinding import Seen, seen

UNKNOWN = 0  # the number of whatever a vocabulary lacks
_WIDTHS = {"stem": 72, "ending": 16, "long_ending": 24, "shape": 8, "classes": 24, "plural": 8}
_HIDDEN, _ARC, _REACH = 160, 128, 8


class Vocabulary(NamedTuple):
    inputs: dict[str, list[str]]  # for each field of Seen
    tags: list[str]  # such as “NOUN NNS”
    relations: list[str]


class Network(nn.Module):
    """It takes batches of equally long sentences, so nothing is padded. Position 0 is the root."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self._numbers = [
            {value: number for number, value in enumerate(vocabulary.inputs[field], 1)}
            for field in Seen._fields
        ]
        self.embeddings = nn.ModuleList(
            nn.Embedding(len(vocabulary.inputs[field]) + 1, _WIDTHS[field]) for field in Seen._fields
        )
        for weights in self.embeddings.parameters():
            nn.init.normal_(weights, std=0.3)
        width, state = sum(_WIDTHS.values()), 2 * _HIDDEN
        self.root = nn.Parameter(torch.randn(1, 1, width))
        self.lower = nn.LSTM(width, _HIDDEN, batch_first=True, bidirectional=True)
        self.upper = nn.LSTM(state, _HIDDEN, batch_first=True, bidirectional=True)
        self.tagger = nn.Linear(state, len(vocabulary.tags))
        self.as_dependent, self.as_head = nn.Linear(state, _ARC), nn.Linear(state, _ARC)
        self.biaffine = nn.Linear(_ARC, _ARC)
        nn.init.zeros_(self.biaffine.weight)
        self.distances = nn.Linear(_ARC, 2 * _REACH + 1)
        self.labeller = nn.Sequential(
            nn.Linear(2 * state, _ARC), nn.ReLU(), nn.Linear(_ARC, len(vocabulary.relations))
        )

    def numbered(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        """By sentence, word and field of Seen."""
        return torch.tensor([[self._numbered(form) for form in forms] for forms in sentences])

    def _numbered(self, form: str) -> list[int]:
        return [known.get(value, UNKNOWN) for known, value in zip(self._numbers, seen(form), strict=True)]

    def forward(self, numbers: Tensor) -> Tensor:
        """Each word's state, after the root's."""
        words = torch.cat([table(numbers[..., at]) for at, table in enumerate(self.embeddings)], dim=-1)
        words = torch.cat([self.root.expand(len(words), -1, -1), words], dim=1)
        lower, _ = self.lower(self._dropped(words))
        upper, _ = self.upper(self._dropped(lower))
        return self._dropped(lower + upper)

    def _dropped(self, states: Tensor, rate: float = 0.25) -> Tensor:
        """Dropout with one mask for a whole sentence (Gal and Ghahramani 2016)."""
        if not self.training:
            return states
        mask: Tensor = nn.functional.dropout(torch.ones_like(states[:, :1]), rate)
        return states * mask

    def tag_scores(self, states: Tensor) -> Tensor:
        scores: Tensor = self.tagger(states[:, 1:])
        return scores

    def head_scores(self, states: Tensor) -> Tensor:
        """By sentence, word and candidate head."""
        dependents = nn.functional.leaky_relu(self.as_dependent(states), 0.1)
        heads = nn.functional.leaky_relu(self.as_head(states), 0.1)
        places = torch.arange(states.shape[1])
        offsets = (places[None] - places[:, None]).clamp(-_REACH, _REACH) + _REACH
        by_distance = self.distances(dependents).gather(2, offsets.expand(len(states), -1, -1))
        scores: Tensor = self.biaffine(dependents) @ heads.transpose(1, 2) + by_distance
        return scores.masked_fill(offsets == _REACH, -1e4)[:, 1:]  # no word is its own head

    def relation_scores(self, states: Tensor, heads: Tensor) -> Tensor:
        of_heads = states.gather(1, heads[..., None].expand(-1, -1, states.shape[-1]))
        scores: Tensor = self.labeller(torch.cat([states[:, 1:], of_heads], dim=-1))
        return scores

    def to_bytes(self, credit: str) -> bytes:
        """NumPy's archive of plain arrays, which holds no pickle. Half precision halves it."""
        arrays = {name: weights.half().numpy() for name, weights in self.state_dict().items()}
        arrays["vocabulary"] = np.array(json.dumps(self.vocabulary._asdict()))
        arrays["credit"] = np.array(credit)
        archive = io.BytesIO()
        np.savez_compressed(archive, **arrays)
        return archive.getvalue()


def read_network(path: Path) -> Network:
    with np.load(path, allow_pickle=False) as arrays, torch.random.fork_rng():
        network = Network(Vocabulary(**json.loads(arrays["vocabulary"].item())))
        network.load_state_dict({name: torch.from_numpy(arrays[name]) for name in network.state_dict()})
    return network.eval().requires_grad_(False)
