"""Telling English from other languages, so that no tree is invented for them."""

from agreeviz.english import lexicon
from agreeviz.english.blinding import plain
from agreeviz.english.tokenising import spelt_out, tokenise

# What a word counts for. A slip or a made-up word is outweighed by enough that can only be English.
_TELLING, _KNOWN, _NAME, _UNKNOWN, _FOREIGN = 4, 1, 0, -2, -4
_FINITE = ("VBZ", "VBD")
_ENOUGH = 20_000  # characters, which is more than any sentence has. A file may be one line.


def is_english(text: str) -> bool:
    tokens = tokenise(text[:_ENOUGH])
    forms = [form for token in tokens for form in spelt_out(token) if any(map(str.isalpha, form))]
    weights = [
        _weight(form, first=place == 0, last=place == len(forms) - 1) for place, form in enumerate(forms)
    ]
    has_verb = any("VERB" in lexicon.lemmas(plain(form)) or plain(form) in ("'s", "'m") for form in forms)
    return (
        sum(weights) >= 0
        and weights.count(_UNKNOWN) <= 2 * len(forms) / 3
        and (has_verb or _TELLING in weights)
    )


def _weight(written: str, first: bool, last: bool) -> int:
    form, may_be_name = plain(written), written[0].isupper()
    kind = lexicon.listed("language").get(form)
    if kind == "foreign":
        return _NAME if may_be_name and not first else _FOREIGN
    if kind == "foreign opening" and first:
        return _FOREIGN
    if kind == "telling":
        return _UNKNOWN if form == "the" and last else _TELLING  # Hindi's “were”
    if kind or form in lexicon.listed("pronouns"):
        return _KNOWN
    if len(form) > 4 and (not lexicon.readings(form).keys().isdisjoint(_FINITE) or _is_new_past(form)):
        return _TELLING
    if lexicon.lemmas(form):
        return _KNOWN
    return _NAME if may_be_name else _UNKNOWN


def _is_new_past(form: str) -> bool:
    """Such as “texted”."""
    return form.endswith("ed") and len(form) > 5 and bool(lexicon.lemmas(form.removesuffix("ed")))
