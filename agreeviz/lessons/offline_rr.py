"""An RR derivation as nested lists, for a web page, which has no Graphviz."""

from collections.abc import Collection

from agreeviz.draw.rr.trees import node_text, probability_text, top_of
from agreeviz.draw.text import clipped, escape
from agreeviz.rr.derivation import Derivation
from agreeviz.rr.layers import Node
from agreeviz.rr.rules import Rule

DERIVATION_KEY = (
    "≠ marks what differs. A figure is the probability of the step below it; #:PRD is a slot before a head."
)


def derivation_html(derivation: Derivation, differing: Collection[Rule]) -> str:
    by_rule = {(step.rule.given, step.rule.outcome): step for step in derivation.steps}

    def item(node: Node) -> str:
        form = "" if node.children else derivation.forms[node.start]
        step = by_rule[node.symbol, tuple(child.symbol for child in node.children) or (form,)]
        tag, sign = ("mark", "≠ ") if step.rule in differing else ("span", "")
        label = (
            f"<{tag} dir=ltr>{escape(node_text(node))}<small>{sign}{probability_text(step.p)}</small></{tag}>"
        )
        below = "".join(map(item, node.children)) or f"<li><b>{escape(clipped(form))}</b></li>"
        return f"<li>{label}<ul>{below}</ul></li>"

    direction = "rtl" if derivation.mirrored else "ltr"
    return f'<div class="derivation" tabindex="0"><ul dir="{direction}">{item(top_of(derivation.tree))}</ul></div>'
