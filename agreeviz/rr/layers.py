"""Between a tree of phrases and the same tree with a grammar's own layers in it, as in the paper's Figure 5."""

from collections import defaultdict, deque
from collections.abc import Mapping
from typing import NamedTuple

from agreeviz.rr.phrases import PRD, ROOT, SLOT, Label, Phrase
from agreeviz.rr.rules import HEAD_MARK, Design, Rule, local_of, rules_of, symbol


class Node(NamedTuple):
    symbol: str
    start: int  # how many words precede it
    children: tuple["Node", ...]  # none for a word's tag


def layered(phrase: Phrase, design: Design, parent: str = "") -> Node:
    if not phrase.children:
        return Node(symbol(phrase.label, parent, design.splits), phrase.word - 1, ())
    rules: defaultdict[str, deque[Rule]] = defaultdict(deque)
    for rule in rules_of(local_of(phrase, parent), design):
        rules[rule.given].append(rule)
    children = iter(phrase.children)

    def expand(name: str) -> Node:
        if not rules[name]:
            return layered(next(children), design, phrase.label.category)
        below = tuple(map(expand, rules[name].popleft().outcome))
        return Node(name, below[0].start, below)

    return expand(next(iter(rules)))


def stripped(node: Node, labels: Mapping[str, Label], relation: str = PRD) -> Phrase:
    """`labels` has the symbols that stand for phrases and words. Every other symbol is a layer."""
    if not node.children:
        return Phrase(labels[node.symbol], relation, node.start + 1)
    children: list[Phrase] = []
    stack = [
        (child, PRD if node.symbol == ROOT and len(node.children) == 1 else SLOT)
        for child in node.children[::-1]
    ]
    while stack:
        inner, role = stack.pop()
        if inner.symbol in labels:
            children.append(stripped(inner, labels, role))
        else:
            slot = inner.symbol.partition("@")[0]
            role = (
                PRD if slot.startswith(HEAD_MARK) else SLOT if ":" in slot or slot.startswith("{") else slot
            )
            stack += [(child, role) for child in inner.children[::-1]]
    head = next(child for child in children if child.relation == PRD)
    return Phrase(labels[node.symbol], relation, head.word, tuple(children))
