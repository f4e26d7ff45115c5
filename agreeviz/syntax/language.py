"""A treebank's language, from its official name or from its words. The user is told, and can overrule it."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Sequence

from agreeviz.paths import ASSETS
from agreeviz.syntax.profile import Profile, bundled_profile, normal_form, profile_codes
from agreeviz.trees.catalogue import official_treebanks
from agreeviz.trees.sentence import Sentence

_RELEASED_NAME = re.compile(r"[a-z]{2,3}_[a-z0-9]+-ud-(train|dev|test)")
_TREEBANK = re.compile(r"[a-z]{2,3}_[a-z0-9]+")
_SCRIPTS = tomllib.loads((ASSETS / "scripts.toml").read_text(encoding="utf-8"))
_SAMPLE = 200  # sentences
_MOSTLY = 0.6


def official_language(name: str) -> str | None:
    """From hi_hdtb-ud-dev, or hi_hdtb_small for part of a catalogue treebank. A name like my_hindi says nothing."""
    treebank = _TREEBANK.match(name)
    listed = treebank and treebank[0] in official_treebanks()
    return name.partition("_")[0] if listed or _RELEASED_NAME.match(name) else None


def guess_language(name: str, sentences: Sequence[Sentence] = ()) -> str | None:
    if code := official_language(name):
        return code
    words = [word for sentence in sentences[:_SAMPLE] for word in sentence.tokens]
    letters = Counter(letter for word in words for letter in word.form if letter.isalpha())
    scripts = Counter[str]()
    for letter, count in letters.items():
        scripts[unicodedata.name(letter, " ").partition(" ")[0]] += count
    script = _SCRIPTS.get(scripts.most_common(1)[0][0]) if scripts else None
    if not script or ("letters" in script and letters.keys().isdisjoint(script["letters"])):
        return None
    code = str(script["language"])
    if not script.get("needs_its_markers"):
        return code
    listed = {form for marker in bundled_profile(code).marker for form in marker.adpositions}
    met = [normal_form(word.form) in listed for word in words if word.relation == "case"]
    return code if met and sum(met) >= _MOSTLY * len(met) else None


def suited_profile(name: str, sentences: Sequence[Sentence] = ()) -> Profile | None:
    code = guess_language(name, sentences)
    return bundled_profile(code) if code and code in profile_codes() else None
