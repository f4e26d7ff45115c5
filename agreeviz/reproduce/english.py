"""How well typed English is parsed and judged."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from agreeviz.english import lexicon
from agreeviz.english.parsing import parse_all
from agreeviz.english.predicting import predict
from agreeviz.reproduce.recipes.parser import has_finite_verb
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import bundled_model
from agreeviz.search.verdicts.verdict import Outcome, judge
from agreeviz.trees.sentence import Sentence, Word

BLIMP = "blimp-subject-verb.tsv.gz"  # with the columns paradigm, pair, good and bad
FIRST_HELD_OUT = 250  # the earlier pairs of each paradigm were there to choose on
TREEBANKS = ("en_ewt-ud-dev", "en_ewt-ud-test")
_RANKS = {Outcome.RULED_OUT: 0, Outcome.UNDECIDED: 1, Outcome.DERIVED: 2}
_OTHER_FORMS = {"is": "are", "are": "is", "am": "is", "was": "were", "were": "was"}


def find_pairs(folders: Sequence[Path]) -> Path | None:
    """It is no treebank, so it may also be in a folder beside theirs."""
    places = (path for folder in folders for path in (folder / BLIMP, *folder.parent.glob(f"*/{BLIMP}")))
    return next((path for path in places if path.exists()), None)


def held_out_pairs(path: Path) -> pd.DataFrame:
    pairs = pd.read_csv(path, sep="\t")
    return pairs[pairs["pair"] >= FIRST_HELD_OUT]


def _ranks(texts: Sequence[str]) -> list[int]:
    model = bundled_model("english")
    return [_RANKS[judge(trace_search(sentence, model)).outcome] for sentence in parse_all(texts)]


def on_minimal_pairs(pairs: pd.DataFrame) -> pd.DataFrame:
    """Each sentence is judged alone. Derived beats undecided, which beats ruled out, and a tie counts half."""
    good, bad = (pd.Series(_ranks(pairs[column].tolist()), pairs.index) for column in ("good", "bad"))
    ruled_out, undecided, derived = _RANKS.values()
    scores = pd.DataFrame(
        {
            "Forced choice": (good > bad) + (good == bad) / 2,
            "Verdicts wrong": (good == ruled_out) / 2 + (bad == derived) / 2,
            "Undecided": (good == undecided) / 2 + (bad == undecided) / 2,
        }
    )
    table = scores.groupby(pairs["paradigm"]).mean()
    table.loc["All"] = scores.mean()
    return table.rename_axis("Paradigm").reset_index()


def _flipped(verb: Word) -> str | None:
    """The form that would agree with another subject."""
    form = verb.form.lower()
    other = _OTHER_FORMS.get(form)
    if verb.lemma != "be" and verb.xpos in ("VBZ", "VBP") and verb.xpos in lexicon.readings(form):
        other = (
            verb.lemma
            if verb.xpos == "VBZ"
            else lexicon.inflections(verb.lemma, "VERB").get("VBZ", [None])[0]
        )
    return other.capitalize() if other and verb.form.istitle() else other


def _arcs(tree: Sentence) -> list[tuple[int, str]]:
    return [(word.head, word.relation) for word in tree]


def against_treebank(treebank: Sequence[Sentence]) -> dict[str, float]:
    """On the sentences with a finite verb, given their words. As in the CoNLL 2018 task, subtypes do not count."""
    sentences = [sentence for sentence in treebank if has_finite_verb(sentence)]
    trees = predict([[word.form for word in sentence] for sentence in sentences])
    words = pd.DataFrame(
        {
            "Part of speech": gold.upos == found.upos,
            "Heads": gold.head == found.head,
            "With relations": (gold.head, gold.relation) == (found.head, found.relation),
        }
        for sentence, tree in zip(sentences, trees, strict=True)
        for gold, found in zip(sentence, tree, strict=True)
    )
    shares = {str(name): float(share) for name, share in words.mean().items()}
    return {"Sentences": len(sentences), **shares, "Same tree after a flip": _unmoved(sentences, trees)}


def _unmoved(sentences: Sequence[Sentence], trees: Sequence[Sentence]) -> float:
    """Each agreeing verb in turn gets its other form."""
    twins, before = [], []
    for sentence, tree in zip(sentences, trees, strict=True):
        for verb in sentence:
            if other := _flipped(verb):
                twins.append([other if word is verb else word.form for word in sentence])
                before.append(tree)
    return sum(_arcs(one) == _arcs(other) for one, other in zip(before, predict(twins), strict=True)) / len(
        twins
    )
