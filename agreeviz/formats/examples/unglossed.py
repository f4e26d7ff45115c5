"""Examples without glosses. English ones get their tree from the parser, and others get none."""

import re

from agreeviz.english.parsing import parse
from agreeviz.english.recognising import is_english
from agreeviz.formats.examples.aligning import variants
from agreeviz.formats.examples.example import MARKS, STARS, Example, has_label
from agreeviz.trees.sentence import Sentence

ENGLISH = "english"  # the model that such a sentence names
NOT_ENGLISH = (
    "it has no line of glosses, and does not look like English, the only language that is parsed here. Put a "
    "line of glosses under it, as in “dog.PL bark.PL”, or bring its tree as CoNLL-U from Stanza or UDPipe"
)
MOST_WORDS = 30
STATEMENT = "it seems to be a statement about grammar; if it is an example, type it on its own"
# Papers number their definitions and findings too. Those have symbols, abbreviations or terms of grammar.
ABOUT_GRAMMAR = re.compile(
    r"[:=<>→⇒□∈α-ω]|(?<![\[{.])\b(?:[A-Z]{2,}s?|[XYZ])\b|\((?:\w+ ){3}|(?i:\b(?:verb|noun|pronoun|clause|"
    r"object|subject|probe|feature|construction|singular|plural|agreement|intervene|barrier|minimality)s?\b)"
)
_MARK = re.compile(rf"(?:[{MARKS}✓✔√\s]|\([{MARKS}]+\))*")
# A linguist's is/*are, (*that), *(to), brackets and indices.
_NOTATION = re.compile(
    rf"[/(]\s?[{MARKS}]|[{STARS}]\S*[(/]|[{STARS}]$|\[|_[{{ijk\d_]|[ᵢⱼₖ]|\(ungrammatical\)"
)


def is_statement(text: str) -> bool:
    """An example may well have one word such as “object”. It seldom has two, or a gloss's label, or goes on and on."""
    if re.search(f"[{STARS}]", text) or text[0] in MARKS:
        return False
    terms = {found[0].lower().removesuffix("s"): found[0] for found in ABOUT_GRAMMAR.finditer(text)}
    is_labelled = any(has_label(term.removesuffix("s")) for term in terms.values())
    return len(terms) + is_labelled + (len(text.split()) > MOST_WORDS) > 1


def in_plain_english(example: Example) -> list[tuple[str, str]]:
    """Each alternative's text and judgement, or none if it has glosses or is in another language."""
    if any(example.glosses) or not is_english(" ".join(example.words)):
        return []
    written, found = " ".join(example.words), variants(example)
    if not _NOTATION.search(written):  # plain text keeps its punctuation, which helps the parser
        return [(_MARK.sub("", written, count=1), found[0].judgement)]
    end = written[-1] if written[-1] in ".?!" else ""
    return [(" ".join(token.form for token in each.tokens) + end, each.judgement) for each in found]


def english_sentences(example: Example) -> list[Sentence]:
    return [
        parse(text).with_meta(
            text=text, text_en=example.translation, judgement=judgement, source=example.source, model=ENGLISH
        )
        for text, judgement in in_plain_english(example)
    ]


def is_plain_english(sentence: Sentence) -> bool:
    return sentence.meta("model") == ENGLISH
