"""Edits to a tree. Each gives a new sentence, or refuses with the reason.

>>> sentence = attach(sentence, dependent=1, head=3)

A word that is not attached yet has HEAD 0 and no relation, so an unfinished tree is a forest: it can be
stored, drawn and searched like any other.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from agreeviz.errors import MAX_WORDS, InputError, quoted
from agreeviz.formats.conll import standard_misc
from agreeviz.formats.rows import check_cell
from agreeviz.formats.ud import sorted_deps, written_text
from agreeviz.glosses.abbreviations import Conventions
from agreeviz.glosses.leipzig import reglossed
from agreeviz.glosses.proposals.proposing import propose
from agreeviz.glosses.proposals.rivals import RIVALS, with_arcs
from agreeviz.glosses.rereading import with_glosses
from agreeviz.glosses.understanding import UNCLEAR, conventions_of, gloss_of
from agreeviz.trees.controllers import CONTROLLER
from agreeviz.trees.labels import NOMINAL, VERBAL, standard_feats, standard_relation, unlayered
from agreeviz.trees.sentence import (
    EMPTY,
    UNREAD,
    Extra,
    Sentence,
    Word,
    find_cycle,
    format_pairs,
    parse_pairs,
)

UNSPECIFIED = "dep"
_ARGUMENTS = ("nsubj", "obj")
_NODE_IN_DEPS = re.compile(r"(\d+)(\.\d+)?:(.*)")


def _changed(sentence: Sentence, words: Sequence[Word]) -> Sentence:
    """What a source said about the sentence may no longer be true. The star is the user's to remove."""
    if tuple(words) == sentence.words:
        return sentence
    if list(map(_unspelt, words)) != list(map(_unspelt, sentence)):
        words = list(map(_without_controllers, words))
    changed = replace(sentence, words=tuple(words)).with_meta(note=None)
    if (source := sentence.meta("source")) and not source.startswith("Edited"):
        changed = changed.with_meta(source=f"Edited from: {source}")
    if [(word.head, word.deprel) for word in words] != [(word.head, word.deprel) for word in sentence]:
        changed = confirm(changed)
    same_text = [word.form for word in words] == [word.form for word in sentence]
    return changed if same_text else changed.with_meta(text=written_text(changed))


def _unspelt(word: Word) -> Word:
    return word._replace(form="", lemma="")


def _without_controllers(word: Word) -> Word:
    stated = [name for name in parse_pairs(word.misc) if unlayered(name) == CONTROLLER]
    return word.with_misc(**dict.fromkeys(stated)) if stated else word


def _with(sentence: Sentence, word: Word) -> Sentence:
    old = sentence[word.id]
    if old.deps != EMPTY and old.deps == word.deps and (old.head, old.deprel) != (word.head, word.deprel):
        others = [arc for arc in old.deps.split("|") if not arc.startswith(f"{old.head}:")]
        own = [] if word.deprel == EMPTY else [f"{word.head}:{word.deprel}"]
        word = word._replace(deps=sorted_deps([*others, *own]))
    changed = _changed(sentence, [word if other.id == word.id else other for other in sentence])
    return with_arcs(changed, []) if changed.words[-1].is_silent and not word.is_silent else changed


def attach(sentence: Sentence, dependent: int, head: int, relation: str | None = None) -> Sentence:
    """With head 0, the word becomes a root. Without a relation, a likely one is chosen."""
    word = sentence[dependent]
    if not 0 <= head <= len(sentence):
        raise InputError(f"There is no word {head}: the sentence has {len(sentence)}.")
    if head == dependent:
        raise InputError(f"{quoted(word.form)} cannot be its own head.")
    if find_cycle([head if other.id == dependent else other.head for other in sentence]):
        raise InputError(
            f"That would make a cycle: {quoted(sentence[head].form)} already hangs under {quoted(word.form)}. "
            "Detach it first."
        )
    relation = "root" if not head else relation or likely_relation(sentence, word, sentence[head])
    return _with(sentence, _in_relation(sentence, word._replace(head=head), relation))


def _in_relation(sentence: Sentence, word: Word, relation: str) -> Word:
    """A bare argument is a Nominative noun."""
    word = word._replace(deprel=relation)
    if word.relation not in _ARGUMENTS or word.upos not in (*NOMINAL, EMPTY):
        return word
    marked = "Case" in word.features or any(child.relation == "case" for child in sentence.children(word.id))
    feats = word.feats if marked else format_pairs({**word.features, "Case": "Nom"})
    return word._replace(upos="NOUN" if word.upos == EMPTY else word.upos, feats=feats)


def detach(sentence: Sentence, word_id: int) -> Sentence:
    return _with(sentence, sentence[word_id]._replace(head=0, deprel=EMPTY))


def likely_relation(sentence: Sentence, word: Word, head: Word) -> str:
    case = word.misc_value("Case") or word.features.get("Case")
    if word.upos == "VERB":
        if head.upos in NOMINAL:
            return "acl:relcl"
        return "xcomp" if word.features.get("VerbForm") == "Inf" else "ccomp" if word.features else "compound"
    if word.upos not in (*NOMINAL, EMPTY):
        plain = {
            "ADP": "case",
            "AUX": "aux",
            "DET": "det",
            "PUNCT": "punct",
            "ADV": "advmod",
            "NUM": "nummod",
        }
        on_verb = {"ADJ": "compound" if head.upos == "VERB" else "amod", "SCONJ": "mark", "CCONJ": "cc"}
        return (plain | on_verb).get(word.upos, UNSPECIFIED)
    if head.upos in NOMINAL:
        return "nmod"
    if case not in (None, "Nom", "Abs", "Erg"):
        return {"Acc": "obj", "Dat": "iobj"}.get(case or "", "obl")
    taken = {child.relation for child in sentence.children(head.id) if child.id != word.id}
    # The first nominal that is still free is the subject, in whichever order the arcs are drawn.
    earlier = any(other.upos in NOMINAL and not other.head for other in sentence.words[: word.id - 1])
    if case == "Erg" or not ("nsubj" in taken or earlier or head.features.get("VerbForm") == "Inf"):
        return "nsubj"
    return "compound" if "obj" in taken else "obj"


def guess_arcs(sentence: Sentence) -> Sentence:
    """Attach the loose words, as far as their Case, order and translation tell."""
    if not any(word.upos in VERBAL or word.deprel == "root" for word in sentence):
        raise InputError(
            "Mark a word as the main verb first: give it the part of speech VERB, or make it the root."
        )
    if not any(word.upos in VERBAL for word in sentence):
        root = next(word for word in sentence if word.deprel == "root")
        sentence = _with(sentence, root._replace(upos="VERB")) if root.upos == EMPTY else sentence
    proposed = propose(sentence, conventions_of(sentence))
    if [word.deprel for word in proposed] == [word.deprel for word in sentence]:
        raise InputError("Nothing tells where the loose words belong. Drag each to its head.")
    return _as_proposed(sentence, proposed)


def _as_proposed(sentence: Sentence, new: Sentence) -> Sentence:
    return _changed(sentence, new.words).with_meta(tree=new.meta("tree"), **{RIVALS: new.meta(RIVALS)})


def confirm(sentence: Sentence) -> Sentence:
    return sentence.with_meta(tree=None, **{RIVALS: None})


def set_column(sentence: Sentence, word_id: int, column: str, typed: str) -> Sentence:
    """`column` is one of a Word's fields."""
    word, value = sentence[word_id], check_cell(typed)
    if column == "head":
        if value == EMPTY:
            return detach(sentence, word_id)
        if not (value.isdecimal() and len(value) < 6):
            raise InputError(f"A head is a word's number, or 0 for the root, not {quoted(value)}.")
        return attach(sentence, word_id, int(value), word.deprel if word.head else None)
    if column == "deprel":
        relation = standard_relation(value)
        if relation == "root":
            return attach(sentence, word_id, 0)
        if not word.head and relation != EMPTY:
            raise InputError(f"Attach {quoted(word.form)} to a head first.")
        return _with(
            sentence,
            _in_relation(sentence, word, UNSPECIFIED if word.head and relation == EMPTY else relation),
        )
    if column == "form" and not typed.strip():
        raise InputError("A word cannot be empty. Delete it instead.")
    tidy: dict[str, Callable[[str], Any]] = {
        "upos": str.upper,
        "feats": standard_feats,
        "misc": standard_misc,
    }
    word = _read(word) if column == "feats" else word
    return _with(sentence, word._replace(**{column: tidy.get(column, str)(value)}))


def set_feature(sentence: Sentence, word_id: int, name: str, typed: str) -> Sentence:
    """An empty value removes it. Case is kept in MISC, where it beats the adposition and FEATS."""
    word, value = sentence[word_id], _one_value(typed)
    if name == "Gloss":
        return set_gloss(sentence, word_id, typed, conventions_of(sentence))
    if name in ("Case", "Probe"):
        word = word.with_misc(**{name: value or None})
        word = word._replace(misc=standard_misc(word.misc))
        value = word.misc_value(name) or ""
        if (name, value) == ("Probe", "Yes") and word.upos == EMPTY:
            word = word._replace(upos="VERB")
    else:
        others = {other: held for other, held in word.features.items() if other != name}
        word = word._replace(feats=standard_feats(format_pairs(others | ({name: value} if value else {}))))
        value = word.features.get(name, "")
    if value and (gloss := gloss_of(word)):
        new = reglossed(gloss, name, value, word.upos in VERBAL, conventions_of(sentence))
        word = word.with_misc(Gloss=new) if new != gloss else word
    return _with(sentence, _read(word))


def set_gloss(sentence: Sentence, word_id: int, typed: str, conventions: Conventions) -> Sentence:
    """The features follow the gloss, and a proposed tree follows the features."""
    gloss = ".".join(_one_value(typed).split())
    if gloss == gloss_of(sentence[word_id]):
        return sentence
    return _as_proposed(sentence, with_glosses(sentence, {word_id: gloss}, conventions, conventions))


def _read(word: Word) -> Word:
    """Its features are now the user's, whatever was not understood of its gloss."""
    return (
        word.with_misc(**{UNREAD: None, UNCLEAR: None})
        if UNREAD in word.misc or UNCLEAR in word.misc
        else word
    )


def _one_value(typed: str) -> str:
    if "|" in typed:
        raise InputError("A value cannot hold the character |.")
    return "" if (value := check_cell(typed)) == EMPTY else value


def insert_word(sentence: Sentence, after: int, form: str) -> Sentence:
    if len(sentence) >= MAX_WORDS:
        raise InputError(f"A sentence can have up to {MAX_WORDS:,} words.")
    new = Word(len(sentence) + 1, check_cell(form))
    return _renumbered(sentence, [*sentence.words[:after], new, *sentence.words[after:]])


def delete_word(sentence: Sentence, word_id: int) -> Sentence:
    """Its dependents come loose."""
    if len(sentence) == 1:
        raise InputError("This is the only word. Delete the tree instead.")
    return _renumbered(sentence, [word for word in sentence if word.id != word_id])


def move_word(sentence: Sentence, word_id: int, place: int) -> Sentence:
    words = [word for word in sentence if word.id != word_id]
    words.insert(min(max(place, 1), len(sentence)) - 1, sentence[word_id])
    return _renumbered(sentence, words)


def _renumbered(sentence: Sentence, words: Sequence[Word]) -> Sentence:
    """`words` still have their old IDs. Multiword tokens and empty nodes go where their words went."""
    if any(one.is_silent and not other.is_silent for one, other in pairwise(words)):
        raise InputError("Silent arguments stay after the spoken words.")
    new = {0: 0} | {word.id: place for place, word in enumerate(words, 1)}

    def deps(column: str) -> str:
        matches = filter(None, map(_NODE_IN_DEPS.fullmatch, column.split("|")))
        moved = sorted((new[int(m[1])], m[2] or "", m[3]) for m in matches if int(m[1]) in new)
        return "|".join(f"{node}{empty}:{relation}" for node, empty, relation in moved) or EMPTY

    extras = []
    for extra in sentence.extras:
        cells = extra.line.split("\t")
        if extra.line.startswith("#"):
            extras.append(Extra(new.get(extra.after, len(words)) or 1, extra.line))
        elif "-" in cells[0]:
            first, last = map(int, cells[0].split("-"))
            start = new.get(first)
            if start and all(
                new.get(old) == start + old - first for old in range(first, min(last, MAX_WORDS) + 1)
            ):
                extras.append(Extra(start - 1, "\t".join([f"{start}-{start + last - first}", *cells[1:]])))
        elif (host := int(cells[0].partition(".")[0])) in new:
            cells[0], cells[8] = f"{new[host]}.{cells[0].partition('.')[2]}", deps(cells[8])
            extras.append(Extra(new[host], "\t".join(cells)))
    renumbered = [
        word._replace(
            id=new[word.id],
            head=new.get(word.head, 0),
            deprel=word.deprel if word.head in new else EMPTY,
            deps=deps(word.deps),
        )
        for word in words
    ]
    extras.sort(key=lambda extra: (extra.after, "-" in extra.line.partition("\t")[0]))
    return _changed(replace(sentence, extras=tuple(extras)), renumbered)


def still_needs(sentence: Sentence) -> list[str]:
    """What keeps a tree from being finished, in words."""

    def forms(words: list[Word]) -> str:
        return ", ".join(quoted(word.form) for word in words[:6]) + (" and more" if len(words) > 6 else "")

    needs = []
    if len(sentence.roots) > 1:
        loose = [word for word in sentence.roots if word.deprel == EMPTY]
        if len(loose) == len(sentence.roots):
            needs.append(f"a head for all but one of {forms(loose)}")
        else:
            needs.append(f"a head for {forms(loose)}" if loose else f"one root, not {len(sentence.roots)}")
    if vague := [word for word in sentence if word.deprel == UNSPECIFIED and not sentence.bracketed]:
        needs.append(f"a relation for {forms(vague)}")
    if untagged := [word for word in sentence if word.upos == EMPTY]:
        needs.append(f"a part of speech for {forms(untagged)}")
    return needs


def rooted(sentence: Sentence) -> Sentence:
    """The last word without a head is the root."""
    (only, *others) = sentence.roots
    return (
        attach(sentence, only.id, 0)
        if not others and only.deprel == EMPTY and len(sentence) > 1
        else sentence
    )
