"""Scoring a treebank with the engine, against the paper's dense equations. Neither's encoding is timed."""

import torch

from agreeviz.formats.reader import read_treebank
from agreeviz.search import paper
from agreeviz.search.encode.concealing import TreeViewer
from agreeviz.search.encode.graph import encode
from agreeviz.search.engine import batched
from agreeviz.search.engine.walk import reach
from agreeviz.search.model.files import load_model
from agreeviz.search.model.model import Model
from agreeviz.search.theory import Theory
from benchmarks.machine import TREEBANKS
from benchmarks.timing import best_of, cpu_seconds


def as_in_the_paper(model: Model) -> Model:
    """The same weights, without what the dense equations cannot do."""
    return model.model_copy(update={"infers": False, "theory": Theory()})


def main() -> None:
    torch.set_num_threads(1)
    sentences = read_treebank(TREEBANKS / "hi_hdtb_small-test.conllu.gz").sentences
    model = as_in_the_paper(load_model("hindi-hdtb"))
    walk = reach(encode(sentences, model.encoding), model.steps)
    trees = list(map(TreeViewer(model.encoding).view, sentences))
    vocabulary = paper.vocabulary_of(trees)
    matrices = [paper.matrices_of(tree, vocabulary) for tree in trees]

    def dense() -> torch.Tensor:
        weights = paper.parameters_of(model.weights, vocabulary)
        return torch.cat([paper.valuation(each, weights, model.steps) for each in matrices])

    def flat() -> torch.Tensor:
        return batched.search(walk, walk.graph.vector(model.weights))

    columns = [walk.graph.values.index(value) for value in vocabulary.values]
    torch.testing.assert_close(flat()[:, columns], dense())
    turns = [(cpu_seconds(dense), best_of(10, flat)) for _ in range(9)]  # so that a busy moment slows both
    slow, fast = map(min, zip(*turns, strict=True))
    print(f"{len(sentences):,} sentences, {walk.probes:,} probes, equal results")
    print(f"dense {slow * 1000:.1f} ms, edge lists {fast * 1000:.1f} ms: {slow / fast:.1f}× faster")


if __name__ == "__main__":
    main()
