"""What keeps a model from judging a sentence at all."""

from functools import lru_cache

from agreeviz.errors import quoted
from agreeviz.search.engine.trace import Trace
from agreeviz.search.model.choosing import NO_GRAMMAR, is_made_for
from agreeviz.search.model.model import Encoding
from agreeviz.search.verdicts.analyses import clauses_of
from agreeviz.search.verdicts.checks import Check
from agreeviz.search.verdicts.unseen import strange_labels
from agreeviz.search.weights import weight_key
from agreeviz.trees.arguments import SUBJECTS
from agreeviz.trees.edits import UNSPECIFIED
from agreeviz.trees.glossed.understanding import UNCLEAR, gloss_of, holds_verdict
from agreeviz.trees.labels import NOMINAL, UPOS, overlap
from agreeviz.trees.profile import matches
from agreeviz.trees.sentence import EMPTY, UNREAD, Sentence, Word
from agreeviz.trees.sud import in_sud

_ARGUMENTS = ("nsubj", "obj", "iobj")


def has_tree(sentence: Sentence) -> bool:
    return sum(word.upos != "PUNCT" for word in sentence.roots) <= 1


def obstacle_to(trace: Trace) -> str:
    """In words, or empty."""
    sentence, model = trace.sentence, trace.model
    if model.name == NO_GRAMMAR:
        return (
            "No grammar is chosen for this language. Choose a model or add a theory in the app, or name one "
            "with --model, or model= in Python. subject-only suits many languages."
        )
    if not has_tree(sentence):
        return _why_no_tree(sentence)
    if not trace.probes:
        if sentence.bracketed:
            return "Nothing searches here. Add a T, or write {Probe=Yes} on the word that agrees."
        tags = model.probe_tags(False)
        return f"Nothing searches here: no word is tagged {tags} or marked as a probe."
    if model.weights and not is_made_for(model, sentence):
        kind = "constituency" if sentence.bracketed else "dependency"
        return f"This is a {kind} tree, which {model.name} was not made for."
    if model.for_sud or in_sud([sentence]):
        return (
            model.scheme_clash([sentence])
            or "A verdict needs a UD tree: its open choices are not stated for SUD."
        )
    words = _that_matter(trace)
    if strange := strange_labels(words, model, sentence.bracketed):
        return f"The model has never seen {', '.join(strange)}, so it cannot read this tree."
    for word in words:
        if unread := _not_understood(word):
            return unread
        if word.upos == EMPTY:
            return f"The tree is unfinished: {quoted(word.form)} needs a part of speech."
        if (
            word.upos not in UPOS
            and not sentence.bracketed
            and weight_key("upos", word.upos) not in model.weights
        ):
            return f"The model has never seen the part of speech {quoted(word.upos)}."
        if _may_be_the_subject(sentence, word):
            return f"The tree is unfinished: {quoted(word.form)} needs a relation."
    return _unknown_coordination(trace)


def _why_no_tree(sentence: Sentence) -> str:
    loose = [word for word in sentence.roots if word.deprel == EMPTY]
    if not (loose and any(map(gloss_of, sentence))):
        return "There is no tree yet: all words but one need a head."
    forms = ", ".join(quoted(word.form) for word in loose[:4]) + " and more" * (len(loose) > 4)
    return next(
        filter(None, map(_not_understood, loose)), f"The glosses do not tell where to attach {forms}."
    )


def _not_understood(word: Word) -> str:
    if holds_verdict(word):
        label = word.misc_value(UNREAD)
        return f"The label {label} on {quoted(word.form)} was not understood. Say what it means, or set its features."
    if word.misc_value(UNCLEAR):
        return (
            f"The gloss of {quoted(word.form)} has a pronoun, or a feature twice. Say whose, as in 1SG.SBJ."
        )
    return ""


def _unknown_coordination(trace: Trace) -> str:
    """A grammar that has never met a conjunct has no view on one."""
    sentence, model = trace.sentence, trace.model
    conjuncts = [word for word in sentence if word.relation == "conj" and not sentence.bracketed]
    if not conjuncts:
        return ""
    clauses, goals = clauses_of(sentence, model.encoding), {probe.goal for probe in trace.probes}
    knows_goals = model.theory["conjuncts"] != "first" or weight_key("down", "conj") in model.weights
    if not knows_goals and any(goals & {word.id, word.head} for word in conjuncts):
        return (
            f"{model.name} has no rule for conjoined goals. Try the switch Conjoined goals (conjuncts=mixed)."
        )
    verbs = {clauses.predicate(sentence[probe.id]) for probe in trace.probes}
    sharing = [word for word in conjuncts if word in verbs and not clauses.dependents(word, *SUBJECTS)]
    if sharing and weight_key("up", "conj") not in model.weights:
        return f"{model.name} has no rule for conjoined verbs that share a subject."
    return ""


def concord_clash(trace: Trace, checks: list[Check]) -> str:
    """A sentence is not derived on its verbs alone if an adjective or an article is plainly wrong."""
    sentence, probes = trace.sentence, {probe.id for probe in trace.probes}
    pairs = [
        (word, sentence[word.head].features)
        for word in sentence
        if word.head and word.relation in ("det", "amod")
    ]
    for check in checks:
        word = sentence[check.probe.id]
        if word.relation == "cop" and word.head and check.probe.goal and not check.probe.layer:
            pairs.append((sentence[word.head], check.gets))
    for word, theirs in pairs:
        if word.upos not in ("ADJ", "DET") or word.id in probes or word.features.keys() & {"Person", "Poss"}:
            continue  # a possessive has its owner's features
        for name in ("Gender", "Number"):
            if name in word.features and not overlap(
                word.features[name], theirs.get(name, word.features[name])
            ):
                return (
                    f"The verbs agree, but {quoted(word.form)}, which is no probe, lacks its noun's {name}."
                )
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
        word
        for word in sentence
        if word.id in visited
        or (word.head in visited and (word.upos in NOMINAL or word.relation in _ARGUMENTS))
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


@lru_cache(maxsize=1 << 12)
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
