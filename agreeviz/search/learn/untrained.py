"""What to train: the agreeing features, their defaults and the probes, from a profile or from the data."""

from collections import Counter
from collections.abc import Sequence

from agreeviz.errors import InputError, suggestion
from agreeviz.schema import validate
from agreeviz.search.encode.concealing import is_probe
from agreeviz.search.model.model import FORMAT, VERBAL, Model
from agreeviz.trees.labels import PHI_FEATURES, layered, standard_feature, unlayered
from agreeviz.trees.profile import Profile, bundled_profile, profile_codes
from agreeviz.trees.sentence import Sentence

EXTENDED_STEPS = 4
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
    often = [name for name in counts if counts[name].total() >= _COMMON * total]
    common = [name for name in PHI_FEATURES if name in often]
    common = common or sorted(name for name in often if unlayered(name) in PHI_FEATURES)
    return [name for name in common if len(counts[name]) > 1] or common


def suggested_features(
    sentences: Sequence[Sentence], probes: tuple[str, ...], profile: Profile | None
) -> list[str]:
    if not profile:
        return agreeing_features(sentences, probes)
    return [layered(name, layer) for layer in profile.layers or (None,) for name in profile.default]


def untrained_model(
    sentences: Sequence[Sentence],
    name: str,
    language: str | None = None,
    profile: Profile | None = None,
    features: Sequence[str] = (),
    probes: Sequence[str] = VERBAL,
    steps: int | None = None,
    extended: bool = False,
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
    chosen = asked or suggested_features(sentences, tags, given)
    if not any(feature in counts for feature in chosen):
        others = f" They have {', '.join(sorted(counts))}, which you can choose instead." if counts else ""
        raise InputError(
            f"The data has no agreement features to learn from: its probes ({', '.join(tags)}) do not show "
            f"{' or '.join(chosen or PHI_FEATURES)} in FEATS.{others}"
        )

    layers = list(dict.fromkeys(feature.partition("[")[2].rstrip("]") for feature in chosen))
    if "" in layers and layers[1:]:
        raise InputError("Choose either layered features, such as Number[abs], or plain ones, not both.")
    known = given.default if given else {}
    default = {
        name: known.get(name)
        or sum((counts[f] for f in chosen if unlayered(f) == name), Counter()).most_common(1)[0][0]
        for name in map(unlayered, chosen)
    }
    pairs = ", ".join(f"{feature} (default {value})" for feature, value in default.items())
    if any(layers):
        pairs += f", with a probe each for {', '.join(f'[{layer}]' for layer in layers)}"
    if given:
        notes.append(f"Agreeing features: {pairs}. Case is read by the {given.name} profile.")
    else:
        notes.append(
            f"Agreeing features, with the probes' commonest values as defaults: {pairs}. "
            "With no language profile, Case is read from FEATS as written."
        )
    content = {"format": FORMAT, "name": name, "language": language, "profile": profile, "probes": tags}
    content |= {"layers": [*filter(None, layers)], "extended": extended, "default": default, "weights": {}}
    content["theory"] = {"conjuncts": "mixed" if extended or any(layers) else "first"}
    usual_steps = EXTENDED_STEPS if extended else 3
    return validate(Model, content, "The model").edited({}, usual_steps if steps is None else steps), notes
