"""Something to try a grammar on, where no sentence of its language is at hand."""

from collections import Counter, defaultdict

from agreeviz.rr.census import Census
from agreeviz.rr.phrases import OBJ, PRD, ROOT, SBJ, Label
from agreeviz.rr.rules import CLAUSAL
from agreeviz.rr.summary import summarise

_RELATIONS = {"S": SBJ, "V": PRD, "O": OBJ}
_FUNCTION_WORDS = ("DET-def", "ADP")


def _as_typed(word: Label) -> str:
    return f"{word.category}.{word.case}" if word.case else word.category


def _commonest(counts: Counter[str]) -> str:
    return max(sorted(counts), key=counts.__getitem__, default="")


def _bare_phrases(census: Census) -> dict[Label, str]:
    """The tags that each kind of phrase most often has, leaving out all but its head, article and adposition."""
    found = defaultdict[Label, Counter[str]](Counter)
    for local, count in census.locals.items():
        words = [
            _as_typed(child)
            for relation, child in local.children
            if not child.head and (relation == PRD or child.category.startswith(_FUNCTION_WORDS))
        ]
        found[local.label][" ".join(words)] += count
    return {label: _commonest(counts) for label, counts in found.items()}


def typical_clause(census: Census) -> str:
    """Tags, as they are typed: a transitive clause's commonest subject, verb and object, in the commonest order."""
    phrases, stops = _bare_phrases(census), Counter[str]()
    fillers = {relation: Counter[str]() for relation in _RELATIONS.values()}
    for local, count in census.locals.items():
        if local.parent == ROOT:
            _, last = local.children[-1]
            stops[last.category if last.category.startswith("PUNCT") else ""] += count
        if OBJ not in dict(local.children) or not local.label.category.startswith(CLAUSAL):
            continue
        for relation, child in local.children:
            is_full = "PRON" not in (child.category, child.head) and not child.category.startswith(CLAUSAL)
            if relation in fillers and is_full:
                fillers[relation][phrases[child] if child.head else _as_typed(child)] += count
    summary = summarise(census)
    order = next(iter(summary.noun_order or summary.word_order), "SVO")
    return " ".join(
        filter(None, map(_commonest, [*(fillers[_RELATIONS[letter]] for letter in order), stops]))
    )
