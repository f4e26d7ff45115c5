"""What to train: the agreeing features, their defaults and the probes, from a profile or from the data."""

from collections import Counter
from collections.abc import Sequence

from agreeviz.errors import InputError, suggestion
from agreeviz.schema import validate
from agreeviz.search.encode.whitelist import is_probe
from agreeviz.search.model.model import FORMAT, Model
from agreeviz.syntax.features import has_finite_form
from agreeviz.syntax.profile import MOST_LAYERS, Profile, bundled_profile, profile_codes
from agreeviz.trees.labels import (
    AGREEMENT_FEATURES,
    PHI_FEATURES,
    VERBAL,
    layer_name,
    layer_of,
    layered,
    standard_feature,
    unlayered,
)
from agreeviz.trees.sentence import Sentence, Word

_POSSESSIVE = ("psor", "psed")
_COMMON = 0.05  # a feature on fewer probes than this is taken for stray annotation


def _probes(sentences: Sequence[Sentence], tags: tuple[str, ...]) -> list[Word]:
    return [word for sentence in sentences for word in sentence if is_probe(word, tags)]


def probe_features(
    sentences: Sequence[Sentence], probes: tuple[str, ...]
) -> tuple[int, dict[str, Counter[str]]]:
    """How many probes there are, and how often they have each value of each feature."""
    words = _probes(sentences, probes)
    counts: dict[str, Counter[str]] = {}
    for word in words:
        for feature, value in word.features.items():
            counts.setdefault(feature, Counter()).update(value.split(","))
    return len(words), counts


def agreeing_features(sentences: Sequence[Sentence], probes: tuple[str, ...]) -> list[str]:
    """Those that the probes commonly show, leaving out those that never vary if others do.

    The layers are the finite verbs': a Georgian verbal noun has a plain Number, which is no agreement.
    """
    words = _probes(sentences, probes)
    finite = [word for word in words if has_finite_form(word.features)]
    layers = [*dict.fromkeys(map(layer_of, _common(finite) or _common(words)))][:MOST_LAYERS]
    common = [name for name in dict.fromkeys([*_common(finite), *_common(words)]) if layer_of(name) in layers]
    counts = probe_features(sentences, probes)[1]
    varying = [name for name in common if len(counts[name]) > 1] or common
    return sorted(varying, key=lambda name: (layer_of(name) or "", AGREEMENT_FEATURES.index(unlayered(name))))


def _common(words: list[Word]) -> list[str]:
    """The commonest first."""
    counts = Counter(
        name for word in words for name in word.features if unlayered(name) in AGREEMENT_FEATURES
    )
    often = [name for name, count in counts.most_common() if count >= _COMMON * len(words)]
    return [name for name in often if layer_of(name) not in _POSSESSIVE]


def suggested_features(
    sentences: Sequence[Sentence], probes: tuple[str, ...], profile: Profile | None
) -> list[str]:
    if not profile:
        return agreeing_features(sentences, probes)
    return [layered(name, layer) for layer in profile.layers or (None,) for name in profile.default]


def shows_features(sentences: Sequence[Sentence], model: Model) -> bool:
    """Whether any probe has a feature that the model is to learn."""
    valued = model.encoding.valued
    return any(name in word.features for word in _probes(sentences, model.probes) for name in valued)


def _nothing_agrees(words: list[Word], tags: tuple[str, ...], wanted: Sequence[str]) -> str:
    showing = sum(any(name in word.features for name in wanted) for word in words)
    probes, features = f"probes ({', '.join(tags)})", " or ".join(wanted)
    cause = f"its {probes} do not show {features} in FEATS"
    if showing:
        cause = f"{features} is in the FEATS of only {showing:,} of its {len(words):,} {probes}"
    counts = Counter(name for word in words for name in word.features if name not in wanted)
    others = sorted(name for name, count in counts.items() if count >= _COMMON * len(words))
    instead = f" They have {', '.join(others)}, which you can choose instead." if others else ""
    return f"The data has no agreement features to learn from: {cause}.{instead}"


def _commonest(counts: dict[str, Counter[str]], chosen: Sequence[str], name: str) -> str:
    """Over all the layers that have the feature."""
    values = sum(
        (counts[each] for each in counts if each in chosen and unlayered(each) == name), Counter[str]()
    )
    return values.most_common(1)[0][0]


def untrained_model(
    sentences: Sequence[Sentence],
    language: str | None = None,
    profile: Profile | None = None,
    features: Sequence[str] = (),
    probes: Sequence[str] = VERBAL,
) -> tuple[Model, list[str]]:
    """A model without weights, and notes on what was asked for and not taken."""
    notes = []
    language = (language or "").strip().lower() or None
    if language and language not in profile_codes():
        notes.append(f"There is no written profile for “{language}”, only for {', '.join(profile_codes())}.")
        language = None
    given = profile or (bundled_profile(language) if language else None)
    tags = tuple(tag.strip().upper() for tag in probes)
    total, counts = probe_features(sentences, tags)
    if not total:
        raise InputError(
            f"The data has no probes: no word is tagged {' or '.join(tags)} or marked Probe=Yes."
        )

    asked = list(dict.fromkeys(map(standard_feature, features)))
    if missing := [feature for feature in asked if feature not in counts]:
        raise InputError(
            f"No probe in the data has the feature {missing[0]}.{suggestion(missing[0], counts)}"
        )
    chosen = asked or suggested_features(sentences, tags, given)
    if not any(feature in counts for feature in chosen):
        raise InputError(_nothing_agrees(_probes(sentences, tags), tags, chosen or PHI_FEATURES))
    if unused := [name for name in agreeing_features(sentences, tags) if name not in chosen]:
        notes.append(
            f"The probes also show {', '.join(unused)}, which you can add to the features that agree."
        )

    layers, known = list(dict.fromkeys(map(layer_of, chosen))), given.default if given else {}
    content = {
        "format": FORMAT,
        "language": language,
        "profile": profile,
        "probes": tags,
        "default": {
            name: known.get(name) or _commonest(counts, chosen, name) for name in map(unlayered, chosen)
        },
        "layers": [layer or "" for layer in layers] if any(layers) else [],
        "weights": {},
    }
    return validate(Model, content, "The model"), notes


def note_on_features(model: Model) -> str:
    pairs = ", ".join(f"{feature} (default {value})" for feature, value in model.default.items())
    if model.layers:
        pairs += f", with a probe each for {', '.join(map(layer_name, model.probe_layers))}"
    if not (profile := model.encoding.profile):
        return (
            f"Agreeing features, with the probes' commonest values as defaults: {pairs}. "
            "With no language profile, Case is read from FEATS as written."
        )
    if profile.learned:
        return f"Agreeing features: {pairs}. The language's profile is learned from the data too."
    return f"Agreeing features: {pairs}. Case is read by the {profile.name} profile."
