"""In a constituency tree, a coindexed trace or copy offers its antecedent's features from its own place."""

from dataclasses import replace

from agreeviz.search.theories.switch import Setting, Switch
from agreeviz.syntax.constituents import Constituents
from agreeviz.trees.movement import movements
from agreeviz.trees.sentence import Sentence, format_pairs


def _fill_traces(_: str, sentence: Sentence) -> Sentence:
    if not (moved := movements(sentence)):
        return sentence
    features = {word.id: dict(word.features) for word in sentence}
    for phrase, daughter in Constituents(sentence).feature_sources():
        features[phrase] = features[daughter] | features[phrase]
    words = list(sentence)
    for trace, antecedent in moved.items():
        own, theirs = sentence[trace], sentence[antecedent]
        own = own._replace(upos=theirs.upos, xpos=theirs.xpos) if own.xpos == "X" else own
        words[trace - 1] = own._replace(feats=format_pairs(features[antecedent] | features[trace]))
    return replace(sentence, words=tuple(words))


SWITCH = Switch(
    name="traces",
    title="Traces",
    help="Write t_i, or a copy in ⟨ ⟩, with the index of the phrase that moved: [DP_i the cats] … [DP t_i].",
    place=190,
    settings=(
        Setting("empty", "Empty", "traces without features"),
        Setting("copies", "Copies", "traces as copies"),
    ),
    on_sentence=_fill_traces,
    for_brackets=True,
)
