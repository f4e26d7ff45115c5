"""Telling English from other languages, so that no tree is invented for them."""

from agreeviz.english import lexicon
from agreeviz.english.blinding import plain
from agreeviz.english.nominals import listed
from agreeviz.english.tokenising import spelt_out, tokenise


def is_english(text: str) -> bool:
    """Names count for nothing. A slip or a made-up word is allowed beside enough that can only be English."""
    forms = [form for token in tokenise(text) for form in spelt_out(token) if any(map(str.isalpha, form))]
    known = [plain(form) for form in forms if _is_known(plain(form))]
    strange = [form for form in forms if not _is_known(plain(form)) and not _may_be_name(form)]
    if any(listed("foreign").get(plain(form)) for form in forms if form.islower() or form is forms[0]):
        strange += [form for form in forms if plain(form) in listed("foreign")]
    telling = [form for form in known if listed("function").get(form) == "telling"]
    if not strange and not telling:
        return any(tag.startswith("VB") for form in known for tag in lexicon.readings(form))
    return len(strange) <= 2 * len(telling) and len(strange) <= len(known) + len(telling)


def _is_known(form: str) -> bool:
    return form in listed("function") or form in listed("pronouns") or bool(lexicon.lemmas(form))


def _may_be_name(form: str) -> bool:
    return form[0].isupper()
