"""FLEx's interlinear texts (.flextext)."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from agreeviz.formats.documents.phrases import Glossed, Phrase, tidy, word_of
from agreeviz.formats.examples.example import MARKS, leading_mark


def flex_phrases(root: Element) -> Iterator[Phrase]:
    for text in root.findall("interlinear-text"):
        title = _item(text, "title")
        # Some versions call a phrase a word.
        for phrase in text.iterfind("paragraphs/paragraph/phrases/*"):
            tokens = phrase.findall("words/word")
            words = [_word(token) for token in tokens]
            if not any(word.form for word in words):
                words = [Glossed(form, "") for form in _item(phrase, "txt").split()]
            # FLEx takes a star for punctuation.
            opening = _item(tokens[0], "punct") if tokens else ""
            mark = leading_mark(_item(phrase, "txt")) or "".join(sign for sign in opening if sign in MARKS)
            translation = _item(phrase, "gls") or _item(phrase, "lit")
            yield Phrase(_item(phrase, "segnum"), words, translation, mark, title[:200])


def _word(word: Element) -> Glossed:
    morphemes = [
        Glossed(_item(morph, "txt") or _item(morph, "cf"), _item(morph, "gls") + _item(morph, "glsAppend"))
        for morph in word.iterfind("morphemes/morph")
    ]
    analysed = word_of(morphemes)
    return analysed if analysed.gloss else Glossed(_item(word, "txt") or analysed.form, _item(word, "gls"))


def _item(parent: Element, kind: str) -> str:
    """Of several languages or scripts, glosses are taken in English, and anything else in the first."""
    items = [item for item in parent.findall("item") if item.get("type") == kind and tidy(item.text)]
    english = [item for item in items if item.get("lang") == "en" and kind.startswith(("gls", "lit"))]
    return tidy((english or items)[0].text) if items else ""
