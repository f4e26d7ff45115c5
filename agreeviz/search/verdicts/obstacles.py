"""What keeps a model from judging a sentence at all."""

from functools import lru_cache

from agreeviz.errors import quoted
from agreeviz.search.engine.trace import Trace
from agreeviz.search.model.model import Encoding
from agreeviz.search.verdicts.analyses import clauses_of, matches
from agreeviz.search.verdicts.unseen import strange_labels
from agreeviz.trees.arguments import SUBJECTS
from agreeviz.trees.edits import UNSPECIFIED
from agreeviz.trees.glosses import UNREAD
from agreeviz.trees.labels import NOMINAL
from agreeviz.trees.sentence import EMPTY, Sentence, Word


def has_tree(sentence: Sentence) -> bool:
    return sum(word.upos != "PUNCT" for word in sentence.roots) <= 1


def obstacle_to(trace: Trace) -> str:
    """In words, or empty."""
    sentence, model = trace.sentence, trace.model
    if not has_tree(sentence):
        return "There is no tree yet: all words but one need a head."
    if not trace.probes:
        tags = model.probe_tags(sentence.bracketed)
        return f"Nothing searches here: no word is tagged {tags} or marked as a probe."
    if model.weights and sentence.bracketed != model.knows_phrases:
        kind = "constituency" if sentence.bracketed else "dependency"
        return f"This is a {kind} tree, which {model.name} was not made for."
    words = _that_matter(trace)
    if strange := strange_labels(words, model, sentence.bracketed):
        return f"The model has never seen {', '.join(strange)}, so it cannot read this tree."
    for word in words:
        if unread := word.misc_value(UNREAD):
            return f"The gloss {unread} on {quoted(word.form)} was not understood. Set its features yourself."
        if word.upos == EMPTY:
            return f"The tree is unfinished: {quoted(word.form)} needs a part of speech."
        if _may_be_the_subject(sentence, word):
            return f"The tree is unfinished: {quoted(word.form)} needs a relation."
    return ""


def _that_matter(trace: Trace) -> list[Word]:
    """The probes, the words on their paths, and the nominals beside those."""
    sentence = trace.sentence
    if sentence.bracketed:
        return list(sentence)
    visited = {node for probe in trace.probes for node in (probe.id, *probe.path)}
    visited |= {
        sentence[probe.id].head for probe in trace.probes if sentence[probe.id].relation in ("aux", "cop")
    }
    return [
        word for word in sentence if word.id in visited or (word.head in visited and word.upos in NOMINAL)
    ]


def _may_be_the_subject(sentence: Sentence, word: Word) -> bool:
    if (
        sentence.bracketed
        or not word.head
        or word.upos not in NOMINAL
        or word.deprel not in (EMPTY, UNSPECIFIED)
    ):
        return False
    sisters = sentence.children(word.head)
    return sentence[word.head].upos not in NOMINAL and not any(
        other.relation in SUBJECTS for other in sisters
    )


@lru_cache(maxsize=256)
def uncovered(sentence: Sentence, encoding: Encoding) -> dict[int, str]:
    """The words that the profile says its grammar does not cover, each with what it is."""
    choices = [
        choice for choice in (encoding.profile.choice if encoding.profile else ()) if not choice.options
    ]
    if not choices:
        return {}
    clauses = clauses_of(sentence, encoding)
    return {
        word.id: choice.name for word in sentence for choice in choices if matches(choice.word, word, clauses)
    }
