"""What keeps a model from judging a sentence at all. Each constraint gives its doubt in words, or nothing."""

from collections.abc import Callable

from agreeviz.errors import quoted
from agreeviz.glosses.understanding import UNCLEAR, blocks_verdict, gloss_of
from agreeviz.search.constraints import Finding, doubt
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace
from agreeviz.search.model.choosing import NO_GRAMMAR, is_made_for
from agreeviz.search.verdicts.unseen import strange_labels
from agreeviz.search.weights import weight_key
from agreeviz.syntax.features import OR_PERSON, UNMARKED, Match, features_that, resolved, shown_by
from agreeviz.syntax.structure import CORE_ROLES, Link, Role
from agreeviz.trees.labels import UPOS
from agreeviz.trees.sentence import EMPTY, UNREAD, Sentence, Word
from agreeviz.trees.sud import in_sud

_NAMED = 4


def has_tree(sentence: Sentence) -> bool:
    return sum(word.upos != "PUNCT" for word in sentence.roots) <= 1


def _no_grammar(trace: Trace) -> str:
    if trace.model.name != NO_GRAMMAR:
        return ""
    return (
        "No grammar is chosen for this language. Problem set and the command check find one from glossed "
        "examples. Or choose a model: --model, or model= in Python."
    )


def _no_tree(trace: Trace) -> str:
    sentence = trace.sentence
    if has_tree(sentence):
        return ""
    loose = [word for word in sentence.roots if word.deprel == EMPTY]
    if not (loose and any(map(gloss_of, sentence))):
        return "There is no tree yet: all words but one need a head."
    forms = ", ".join(quoted(word.form) for word in loose[:_NAMED])
    if len(loose) > _NAMED:
        forms += " and more"
    return next(
        filter(None, map(_not_understood, loose)), f"The glosses do not tell where to attach {forms}."
    )


def _no_probe(trace: Trace) -> str:
    if trace.probes:
        return ""
    if trace.sentence.bracketed:
        return "Nothing searches here. Add a T, or write {Probe=Yes} on the word that agrees."
    return f"Nothing searches here: no word is tagged {trace.model.probe_tags(False)} or marked as a probe."


def _other_kind_of_tree(trace: Trace) -> str:
    sentence, model = trace.sentence, trace.model
    if model.weights and not is_made_for(model, sentence):
        kind = "constituency" if sentence.bracketed else "dependency"
        return f"This is a {kind} tree, which {model.name} was not made for."
    if model.for_sud or in_sud([sentence]):
        return (
            model.scheme_clash([sentence])
            or "A verdict needs a UD tree: its open choices are not stated for SUD."
        )
    return ""


def _that_matter(trace: Trace) -> list[Word]:
    """The probes, the words on their paths, and the nominals beside those."""
    sentence, syntax = trace.sentence, trace.encoded.syntax
    if not syntax.names_every_role:
        return list(sentence)
    visited = {node for probe in trace.probes for node in (probe.id, *probe.path)}
    visited |= {syntax.clause_of(sentence[probe.id]).predicate.id for probe in trace.probes}
    return [
        word
        for word in sentence
        if word.id in visited
        or (word.head in visited and (syntax.is_noun(word) or syntax.role(word) in CORE_ROLES))
    ]


def _unreadable(trace: Trace) -> str:
    words, model, bracketed = _that_matter(trace), trace.model, trace.sentence.bracketed
    if strange := strange_labels(words, model, bracketed):
        return f"The model has never seen {', '.join(strange)}, so it cannot read this tree."
    for word in words:
        if unread := _not_understood(word):
            return unread
        if word.upos == EMPTY:
            return f"The tree is unfinished: {quoted(word.form)} needs a part of speech."
        if not (bracketed or word.upos in UPOS or weight_key("upos", word.upos) in model.weights):
            return f"The model has never seen the part of speech {quoted(word.upos)}."
        if _may_be_the_subject(trace, word):
            return f"The tree is unfinished: {quoted(word.form)} needs a relation."
    return ""


def _not_understood(word: Word) -> str:
    if blocks_verdict(word):
        label = word.misc_value(UNREAD)
        return f"The label {label} on {quoted(word.form)} was not understood. Say what it means, or set its features."
    if word.misc_value(UNCLEAR):
        return (
            f"The gloss of {quoted(word.form)} has a pronoun, or a feature twice. Say whose, as in 1SG.SBJ."
        )
    return ""


def _may_be_the_subject(trace: Trace, word: Word) -> bool:
    syntax = trace.encoded.syntax
    if not (
        syntax.is_noun(word)
        and syntax.role(word) is Role.UNSETTLED
        and (clause := syntax.clause_around(word))
    ):
        return False
    return not syntax.is_noun(clause.predicate) and not clause.filling(Role.SUBJECT)


def _no_rule_could_help(trace: Trace, probe: ProbeResult) -> bool:
    """Whether the probe's Person and Number are those of no conjunct, nor of their sum, nor the default."""
    wholes = trace.encoded.syntax.coordinations.values()
    whole = next((each for each in wholes if probe.goal in (word.id for word in each.conjuncts)), None)
    if not whole or trace.sentence[probe.id].misc_value(OR_PERSON):
        return False
    shown = shown_by(trace.sentence[probe.id], probe.layer, trace.model.encoding.layers)
    conjuncts = [{"Person": "3", **word.features} for word in whole.conjuncts]
    sums = (resolved(conjuncts, UNMARKED, {}, dual) for dual in (False, True))
    shown = {name: shown[name] for name in UNMARKED if name in shown}
    return all(features_that(Match.CLASHES, shown, each) for each in (*conjuncts, *sums, UNMARKED))


def _unknown_coordination(trace: Trace) -> str:
    """A grammar that has never met a conjunct has no view on one."""
    model, syntax = trace.model, trace.encoded.syntax
    conjuncts = list(filter(syntax.is_conjunct, trace.sentence))
    if not (conjuncts and syntax.names_every_role):
        return ""
    goals = {probe.goal for probe in trace.probes if not _no_rule_could_help(trace, probe)}
    known = {key.in_layer(None) for key in model.weights}
    knows_goals = model.theory["conjuncts"] != "first" or weight_key("down", "conj") in known
    if model.grammar and any("highest" in rule.conjuncts for rule in model.grammar.probe):
        knows_goals = True  # with the switch off, that way is the one left
    if not knows_goals and any(goals & {word.id, word.head} for word in conjuncts):
        return (
            f"{model.name} has no rule for conjoined goals. Try the switch Conjoined goals (conjuncts=mixed)."
        )
    clauses = (syntax.clause_of(trace.sentence[probe.id]) for probe in trace.probes)
    shares = any(clause.link is Link.CONJOINED and not clause.filling(Role.SUBJECT) for clause in clauses)
    if shares and weight_key("up", "conj") not in known:
        return f"{model.name} has no rule for conjoined verbs that share a subject."
    return ""


_OBSTACLES: dict[str, Callable[[Trace], str]] = {
    "A grammar": _no_grammar,
    "A tree": _no_tree,
    "A probe": _no_probe,
    "The model's kind of tree": _other_kind_of_tree,
    "Labels that can be read": _unreadable,
    "A rule for conjuncts": _unknown_coordination,
}


def obstacle_to(trace: Trace) -> Finding | None:
    for name, test in _OBSTACLES.items():
        if reason := test(trace):
            return doubt(reason)._replace(constraint=name)
    return None
