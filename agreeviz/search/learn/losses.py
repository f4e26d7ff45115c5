"""What training minimises. Both losses read only the probes' own features: neither is told a goal."""

from collections.abc import Callable

import torch
from torch import Tensor

from agreeviz.search.analysis import scoring
from agreeviz.search.encode.graph import REAL, Graph
from agreeviz.search.engine import batched
from agreeviz.search.engine.walk import Walk, offering
from agreeviz.search.learn.profiles.goalless import goalless
from agreeviz.search.segments import sum_by
from agreeviz.search.visible import Lane

# How likely a probe's value is, given its goal.
_MATCH, _CLASH = 0.98, 0.05
_LACKING_DEFAULT, _LACKING_OTHER = 0.9, 0.1  # where the goal lacks the feature
# Where a noun explains a probe as well as the default does, the noun is the likelier cause. A marker in a
# layer, such as [obj], is itself a sign that there is an argument.
_DEFAULT, _DEFAULT_IN_LAYER = 0.9, 0.3
_IDLE, _PAPER_IDLE = 0.6, 0.3  # the weight in the loss of probes that have no argument to find
_SHARED = 1.0  # and that of two markers with one goal
_FLOOR = 1e-6  # keeps the loss finite for a probe with no right goal in reach


def loss_on(walk: Walk) -> Callable[[Tensor, Tensor], Tensor]:
    """As a function of the weights [keys] and, for `goal_likelihood`, of the lapses [features]."""
    graph, idle = walk.graph, _idle(walk.graph)
    weight = goalless(graph).weight
    likelihood = goal_likelihood(walk) if graph.encoding.infers else None
    marked = scoring.marked(graph).any(1)
    idle_weight = _IDLE if likelihood else _PAPER_IDLE
    sharing = _sharing(walk, marked) if likelihood and graph.encoding.layers[1:] else None

    def loss(weights: Tensor, lapses: Tensor) -> Tensor:
        attention = batched.attend(walk, weights)
        if likelihood:
            surprise = -(likelihood(attention, weights, lapses) + _FLOOR).log()
            total = (surprise * weight)[marked].mean()
            total = total + _SHARED * sharing(attention) if sharing else total
        else:
            total = cross_entropy(graph, batched.valuation(walk, attention, weights))
        if idle.any():
            total = total - idle_weight * (attention[: walk.probes][idle] + _FLOOR).log().mean()
        return total

    return loss


def goal_likelihood(walk: Walk) -> Callable[[Tensor, Tensor, Tensor], Tensor]:
    """[probes]: the sum, over nodes, of attention × how well that one node explains all the probe's features.

    A word that is not a nominal explains nothing. A *lapse* is the chance that a probe keeps a feature's default
    though its goal has another value, as most Turkish verbs do with a plural subject. It is learned with the weights.
    """
    graph, without_goal = walk.graph, goalless(walk.graph)
    state, kind, key, sign = offering(graph, walk.probe, walk.node)
    is_goal = torch.tensor([number == 0 or node.nominal for number, node in enumerate(graph.kinds)])
    has = scoring.marked(graph)
    counts = is_goal[kind] & has.any(1)[walk.probe[state]]
    state, kind, key, sign = (part[counts] for part in (state, kind, key, sign))
    probe, fit, lapsed, agreed = walk.probe[state], torch.ones(len(state), dtype=REAL), [], []
    for index, feature in enumerate(graph.encoding.features):
        columns, shown = graph.columns(feature), has[probe, index]
        gold = graph.answers.gold[probe, columns]
        shared, is_default = (gold & (graph.kind_offers[kind, columns] > 0)).any(1), gold[:, 0]
        offered = torch.tensor([feature in node.offers for node in graph.kinds])[kind]
        if_lacking = torch.where(is_default, _LACKING_DEFAULT, _LACKING_OTHER)
        lapsed.append(shown & offered & ~shared & is_default)
        agreed.append(shown & offered & shared & ~is_default)
        explained = torch.where(offered, torch.where(shared, _MATCH, _CLASH), if_lacking)
        fit *= torch.where(shown & ~lapsed[-1], explained, 1)
    in_layer = torch.tensor([bool(layer) for layer in graph.encoding.layers])[graph.probe_layer[probe]]
    fit *= torch.where(
        kind == 0, torch.where(in_layer, _DEFAULT_IN_LAYER, _DEFAULT * without_goal.default[probe]), 1
    )
    events = torch.stack([*lapsed, *agreed], 1).to(REAL)
    silence = torch.where(kind == 0, without_goal.silence[probe], 0)

    def likelihood(attention: Tensor, weights: Tensor, lapses: Tensor) -> Tensor:
        chances = (events @ torch.cat([_CLASH + (1 - _CLASH) * lapses, 1 - lapses]).log()).exp()
        mix = torch.where(sign == 0, 1, (weights[key] * sign).sigmoid())  # of a conjoined goal's two offers
        return sum_by(probe, attention[state] * torch.maximum(fit * chances, silence) * mix, walk.probes)

    return likelihood


def cross_entropy(graph: Graph, valued: Tensor) -> Tensor:
    """The paper's: the mean over marked features of −log(attention on a right value).

    Attention on a word without the feature counts as an even guess. Counting it as wrong would drive
    the search off pronouns that lack Gender; ignoring it would let attention rest on the verb itself.
    """
    has = scoring.marked(graph)
    on_gold = []
    for feature in graph.encoding.features:
        columns = graph.columns(feature)
        part, gold = valued[:, columns], graph.answers.gold[:, columns]
        on_gold.append((part * gold).sum(1) + (1 - part.sum(1)) * gold.sum(1) / gold.shape[1])
    return -(torch.stack(on_gold, 1)[has] + _FLOOR).log().mean()


def _sharing(walk: Walk, marked: Tensor) -> Callable[[Tensor], Tensor]:
    """The chance, per probe, that two markers of one verb have the same goal. They index different arguments."""
    graph = walk.graph
    states = (marked[walk.probe] & (graph.node_kind[walk.node] > 0)).nonzero()[:, 0]
    pairs = graph.probe_node[walk.probe[states]] * len(graph.node_kind) + walk.node[states]
    distinct, pair = pairs.unique(return_inverse=True)

    def sharing(attention: Tensor) -> Tensor:
        shares = attention[states]
        return (sum_by(pair, shares, len(distinct)).square().sum() - shares.square().sum()) / 2 / marked.sum()

    return sharing


def _idle(graph: Graph) -> Tensor:
    """[probes]: those for a layer that an agreeing word lacks, such as [erg] on an intransitive.

    They have no features to learn from, so they are taught to take the default. But where a profile requires some
    markers, the others are optional, and a missing one says nothing of its argument.
    """
    encoding, profile = graph.encoding, graph.encoding.profile
    required = (profile.required if profile else ()) or encoding.layers

    def is_telling(lane: Lane) -> bool:
        rule = encoding.rule_of(lane)
        return not lane.feature and (rule.obligatory if rule else lane.layer in required)

    marked = scoring.marked(graph).any(1)
    agrees = torch.isin(graph.probe_node, graph.probe_node[marked])
    return agrees & ~marked & torch.tensor(list(map(is_telling, graph.lanes)))[graph.probe_lane]
