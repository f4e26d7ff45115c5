"""What to train: the agreeing features, their defaults and the probes, from a profile or from the data."""

from collections import Counter
from collections.abc import Sequence

from agreeviz.errors import InputError, suggestion
from agreeviz.schema import validate
from agreeviz.search.model import FORMAT, VERBAL, Model
from agreeviz.search.nodes import is_probe
from agreeviz.trees.labels import PHI_FEATURES, standard_feature
from agreeviz.trees.profile import Profile, bundled_profile, profile_codes
from agreeviz.trees.sentence import Sentence

_COMMON = 0.05  # a feature on fewer probes than this is taken for stray annotation


def probe_features(
    sentences: Sequence[Sentence], probes: tuple[str, ...]
) -> tuple[int, dict[str, Counter[str]]]:
    """How many probes there are, and how often they have each value of each feature."""
    words = [word for sentence in sentences for word in sentence if is_probe(word, probes)]
    counts: dict[str, Counter[str]] = {}
    for word in words:
        for feature, value in word.features.items():
            counts.setdefault(feature, Counter()).update(value.split(","))
    return len(words), counts


def agreeing_features(sentences: Sequence[Sentence], probes: tuple[str, ...]) -> list[str]:
    """The phi-features that the probes commonly show, leaving out those that never vary if others do."""
    total, counts = probe_features(sentences, probes)
    common = [name for name in PHI_FEATURES if name in counts and counts[name].total() >= _COMMON * total]
    return [name for name in common if len(counts[name]) > 1] or common


def blank_model(
    sentences: Sequence[Sentence],
    name: str,
    language: str | None = None,
    profile: Profile | None = None,
    features: Sequence[str] = (),
    probes: Sequence[str] = VERBAL,
    steps: int = 3,
) -> tuple[Model, list[str]]:
    """A model without weights, and notes on what was chosen for the user."""
    notes = []
    language = (language or "").strip().lower() or None
    if language and language not in profile_codes():
        notes.append(f"There is no profile for “{language}”, only for {', '.join(profile_codes())}.")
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
    chosen = asked or (list(given.default) if given else agreeing_features(sentences, tags))
    if not any(feature in counts for feature in chosen):
        others = f" They have {', '.join(sorted(counts))}, which you can choose instead." if counts else ""
        raise InputError(
            f"The data has no agreement features to learn from: its probes ({', '.join(tags)}) do not show "
            f"{' or '.join(chosen or PHI_FEATURES)} in FEATS.{others}"
        )

    known = given.default if given else {}
    default = {feature: known.get(feature) or counts[feature].most_common(1)[0][0] for feature in chosen}
    pairs = ", ".join(f"{feature} (default {value})" for feature, value in default.items())
    if given:
        notes.append(f"Agreeing features: {pairs}. Case is read by the {given.name} profile.")
    else:
        notes.append(
            f"Agreeing features, with the probes' commonest values as defaults: {pairs}. "
            "With no language profile, Case is read from FEATS as written."
        )
    content = {"format": FORMAT, "name": name, "language": language, "profile": profile, "probes": tags}
    blank = validate(Model, content | {"default": default, "weights": {}}, "The model")
    return blank.edited({}, steps), notes
