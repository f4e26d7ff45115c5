"""The lemmas and features of nouns, pronouns, determiners and numerals."""

from agreeviz.english import lexicon
from agreeviz.english.blinding import plain
from agreeviz.english.lexicon import listed
from agreeviz.trees.sentence import Sentence, Word, format_pairs, parse_pairs

_EITHER = "Plur,Sing"
_LEMMAS = {
    **{"i": "I", "me": "I", "him": "he", "her": "she", "us": "we", "'s": "we", "them": "they"},
    **{"an": "a", "these": "this", "those": "that"},
}
_MODIFYING = ("det", "amod", "nummod", "advmod", "compound", "cc")
_RELATIVES = ("who", "whom", "whose", "which", "that", "what")


def analysed(word: Word, tree: Sentence) -> Word:
    form = plain(word.form)
    if form in _RELATIVES and word.xpos != "DT" and _opens_relative_clause(word, tree):
        return word._replace(lemma=form, feats="Poss=Yes|PronType=Rel" if form == "whose" else "PronType=Rel")
    features = dict(parse_pairs(_closed_features(word, tree)))
    if number := _number(word, tree):
        features["Number"] = number
    return word._replace(lemma=_lemma(word), feats=format_pairs(features))


def _lemma(word: Word) -> str:
    form = plain(word.form)
    if word.upos == "PROPN":
        return word.form
    if word.upos != "NOUN":
        return _LEMMAS.get(form, form)
    if form in listed("number"):
        return form
    readings = lexicon.readings(form)
    return readings.get("NNS") or readings.get("NN") or lexicon.without_s(form)


def _opens_relative_clause(word: Word, tree: Sentence) -> bool:
    above = word
    while above.head and above.deprel != "acl:relcl":
        above = tree[above.head]
    return above.deprel == "acl:relcl" and word.id < above.id


def _closed_features(word: Word, tree: Sentence) -> str:
    form = plain(word.form)
    if word.upos == "NUM":
        return "NumType=Card"
    if word.upos not in ("PRON", "DET"):
        return "_"
    if word.xpos in ("WDT", "WP") and word.relation == "det":
        return "PronType=Int"
    if form == "her" and word.deprel == "nmod:poss":
        return "Case=Gen|Gender=Fem|Number=Sing|Person=3|Poss=Yes|PronType=Prs"
    if form in ("you", "it"):
        case = "Nom" if word.relation in ("nsubj", "expl") else "Acc"
        return f"Case={case}|{listed('pronouns')[form]}"
    return listed("pronouns").get(form, "_")


def _partitive(word: Word, tree: Sentence) -> Word | None:
    """The “dogs” of “some of the dogs”."""
    for noun in tree.children(word.id):
        if noun.id > word.id and any(plain(each.form) == "of" for each in tree.children(noun.id)):
            return noun
    return None


def is_quantity(word: Word, tree: Sentence) -> bool:
    """Whether a word such as “many” or “a lot” heads its phrase."""
    form = plain(word.form)
    if form not in listed("quantities") or word.relation in _MODIFYING:
        return False
    if form == "number" and not any(plain(each.form) == "a" for each in tree.children(word.id)):
        return False  # “the number of dogs” is singular
    return word.upos != "NOUN" or _partitive(word, tree) is not None


def _number(word: Word, tree: Sentence) -> str | None:
    form = plain(word.form)
    if is_quantity(word, tree):
        number, whole = listed("quantities")[form], _partitive(word, tree)
        if number != "partitive":
            return number
        if whole and any(each.relation == "conj" for each in tree.children(whole.id)):
            return _EITHER
        return (whole and _number(whole, tree)) or _EITHER
    if word.upos == "NUM":
        return None if word.relation in ("nummod", "compound") else _number_of_numeral(form)
    if word.upos in ("PRON", "DET"):
        return parse_pairs(_closed_features(word, tree)).get("Number")
    number = _number_of_name(word, tree) if word.upos == "PROPN" else _number_of_noun(form)
    return _by_determiner(word, tree) if number == _EITHER else number


def _number_of_numeral(form: str) -> str:
    if form in ("one", "1"):
        return "Sing"
    return "Plur" if form.isalpha() else _EITHER  # 1984 is a year


def _number_of_noun(form: str) -> str:
    if form in listed("number"):
        return listed("number")[form]
    readings = lexicon.readings(form)
    if readings.get("NNS", form) != form:
        return "Plur"
    if "NN" in readings:
        return _EITHER if "NNS" in readings and lexicon.without_s(form) != form else "Sing"
    return "Plur" if lexicon.without_s(form) != form or form.endswith("men") else "Sing"


def _number_of_name(name: Word, tree: Sentence) -> str:
    """“James” is singular and “the Smiths” plural. “The United States” and “Great Expectations” may be either."""
    form = plain(name.form)
    if _number_of_noun(form) == "Sing":
        return "Sing"
    before = [word for word in tree.children(name.id) if word.id < name.id]
    if any(word.relation in ("compound", "amod") and word.form.istitle() and word.id > 1 for word in before):
        return _EITHER
    if any(word.relation in ("det", "nummod") for word in before) or (name.id == 1 and lexicon.lemmas(form)):
        return _number_of_noun(form)
    return _EITHER if name.xpos == "NNPS" or lexicon.lemmas(form) else "Sing"


def _by_determiner(noun: Word, tree: Sentence) -> str:
    """“This sheep” and “two sheep”."""
    for word in tree.children(noun.id):
        form = plain(word.form)
        if word.relation == "nummod":
            return "Sing" if form in ("one", "1") else "Plur"
        if word.relation in ("det", "amod") and form in listed("determiners"):
            return listed("determiners")[form]
    return _EITHER
