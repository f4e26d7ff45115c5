"""The engine's gradient, checked against finite differences."""

import torch

from agreeviz.search.engine import batched


def checked_gradient(walk, weights):
    """By weight's name."""
    assert torch.autograd.gradcheck(lambda each: batched.search(walk, each), weights, fast_mode=True)
    (gradient,) = torch.autograd.grad(batched.search(walk, weights).square().sum(), weights)
    return dict(zip(walk.graph.keys, gradient, strict=True))
