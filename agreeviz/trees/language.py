"""A guess at a treebank's language, which the user is told of and can overrule."""

import re
import unicodedata
from collections import Counter

from agreeviz.trees.profile import Profile, bundled_profile, profile_codes

_UD_NAME = re.compile(r"([a-z]{2,3})_[a-z]")
_BY_SCRIPT = {"DEVANAGARI": "hi", "HEBREW": "he"}
_URDU_LETTERS = frozenset("ےںہھٹڈڑ")


def guess_language(name: str, text: str = "") -> str | None:
    """From a name such as hi_hdtb-ud-dev, or else from the script."""
    if match := _UD_NAME.match(name):
        return match[1]
    if _URDU_LETTERS & set(text):
        return "ur"
    scripts = Counter(unicodedata.name(letter, " ").partition(" ")[0] for letter in text if letter.isalpha())
    return _BY_SCRIPT.get(scripts.most_common(1)[0][0]) if scripts else None


def suited_profile(name: str, text: str = "") -> Profile | None:
    code = guess_language(name, text)
    return bundled_profile(code) if code and code in profile_codes() else None
