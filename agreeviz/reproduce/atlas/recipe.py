"""The recipe of the languages' models, and of what the Languages page says about their agreement."""

import json
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from agreeviz.files import write_text
from agreeviz.paths import ASSETS
from agreeviz.reproduce.atlas import findings
from agreeviz.reproduce.atlas.files import Files, atlas_files
from agreeviz.reproduce.atlas.real_sentences import agreeing_finite_verbs, verdict_scores
from agreeviz.results.atlas import Agreement, SearchScores, read_agreement
from agreeviz.rr.origin import origin_of
from agreeviz.search.analysis.scoring import evaluate
from agreeviz.search.learn.plan import TrainingPlan, plan_training
from agreeviz.search.learn.training import train
from agreeviz.search.model.choosing import WITH_WRITTEN_PROFILES, name_of_model
from agreeviz.search.model.files import bundled_model
from agreeviz.search.model.model import Model
from agreeviz.search.wording.profile_words import describe_profile
from agreeviz.syntax.features import is_impersonal
from agreeviz.trees.labels import VERBAL
from agreeviz.trees.languages import Language, languages
from agreeviz.trees.treebank import Treebank

_LEAST_VERBS, _LEAST_SHARE = 100, 0.05  # of agreeing finite verbs, and of those among all verbs
_STRAY = 0.01
_MOST_RULED_OUT = 0.2  # of the good sentences that were held out
_EVERY_THIRD = 3  # of the checkpoints along training, which are most of a file's size


def _remarks() -> dict[str, dict[str, str]]:
    """What was written after looking into a treebank."""
    return tomllib.loads((ASSETS / "atlas" / "remarks.toml").read_text(encoding="utf-8"))


def _too_little(treebank: Treebank) -> str:
    """Why there is nothing to train on, if so."""
    verbs = [word for sentence in treebank for word in sentence if word.upos in VERBAL]
    finite = (word for sentence in treebank for word in agreeing_finite_verbs(sentence))
    agreeing = sum(not is_impersonal(word.features) for word in finite)
    if agreeing >= max(_LEAST_VERBS, _LEAST_SHARE * len(verbs)):
        return ""
    counted = (
        f"{agreeing:,} of its {len(verbs):,} verbs for training are finite and have Person, Number or Gender"
    )
    if agreeing >= _STRAY * len(verbs):
        return f"This treebank has too few agreeing verbs to learn from: {counted}."
    return (
        f"This treebank does not annotate agreement: {counted}. "
        "That alone does not show whether the language has any."
    )


def _shipped(model: Model, language: Language, files: Files, test: Treebank) -> Model:
    assert model.training and model.profile
    history = model.training.history
    kept = [
        each for each in history if each in history[::_EVERY_THIRD] or each.epoch == model.training.best_epoch
    ]
    scores = model.training.scores | {"test": evaluate(test, model).summary()}
    update = {
        "description": f"Trained on real {language.name}, with a profile learned from the same trees.",
        "credit": origin_of(files.train).credit,
        "language": language.code,
        "profile": model.profile.model_copy(update={"name": language.name}),
        "training": model.training.model_copy(update={"scores": scores, "history": tuple(kept)}),
    }
    return model.model_copy(update=update)


def _unreliable(model: Model, plan: TrainingPlan) -> str:
    held_out = verdict_scores(plan.dev, model)
    if not held_out or held_out.ruled_out <= _MOST_RULED_OUT:
        return ""
    return (
        f"A model trained on this treebank rules out {held_out.ruled_out:.0%} of the good sentences that were "
        "held out, so it is not offered."
    )


def _measured(model: Model, treebank: Treebank, test: Treebank) -> dict[str, Any]:
    profile, scores = model.encoding.profile, evaluate(test, model)
    assert profile
    probes = findings.finite_probes(treebank.sentences, model)
    return {
        "description": (*findings.goals_in_words(probes), *describe_profile(profile)),
        "search": SearchScores(
            probes=scores.probes,
            goal_rate=scores.goal_rate and round(scores.goal_rate, 4),
            accuracy=round(scores.overall, 4),
            textbook_rule=round(scores.rule_baseline or 0, 4),
            always_default=round(scores.default_baseline, 4),
        ),
        "verdicts": verdict_scores(test.sentences, model),
        "silent_subjects": findings.drops_subjects(profile),
        "person_marking": findings.person_marking(probes),
        "hierarchy_break": findings.hierarchy_break(probes),
    }


def _language(language: Language, files: Files, folders: Sequence[Path], models: Path) -> Agreement:
    """Writes its model, if it gets one of its own."""
    treebank, test = files.read_train(folders), files.read_test(folders)
    known: dict[str, Any] = {"trained_on": files.train, "tested_on": files.test}
    if name := WITH_WRITTEN_PROFILES.get(language.code):
        model = bundled_model(name)
        return Agreement(**known, credit=model.credit or "", model=name, **_measured(model, treebank, test))
    known["credit"] = origin_of(files.train).credit
    if reason := _too_little(treebank):
        return Agreement(**known, why_no_model=reason)
    plan = plan_training(treebank, name=name_of_model(language))
    model = _shipped(train(plan), language, files, test)
    if reason := _remarks()["no_model"].get(language.code) or _unreliable(model, plan):
        return Agreement(**known, why_no_model=reason, **_measured(model, treebank, test))
    write_text(models / f"{model.name}.json", model.to_json(), overwrite=True)
    return Agreement(**known, model=model.name, **_measured(model, treebank, test))


def _write(path: Path, found: dict[str, Agreement]) -> None:
    remarks, lines = _remarks()["caution"], []
    for code, agreement in sorted(found.items()):
        agreement = agreement.model_copy(update={"caution": " ".join(remarks.get(code, "").split())})
        lines.append(f"{json.dumps(code)}: {agreement.model_dump_json(exclude_defaults=True)}")
    write_text(path, "{\n" + ",\n".join(lines) + "\n}\n", overwrite=True)


def rebuild_agreement(
    folders: Sequence[Path], models: Path, path: Path, restart: bool, on_language: Callable[[str], None]
) -> None:
    """One language at a time. One that `path` already has is left as it is, unless `restart` is set."""
    found = read_agreement(path) if path.exists() else {}
    at_hand = {code: files for code, files in atlas_files(folders).items() if code in languages()}
    for code in at_hand if restart else ():
        found.pop(code, None)
    _write(path, found)
    for code, files in at_hand.items():
        if code not in found:
            on_language(languages()[code].name)
            (models / f"{name_of_model(languages()[code])}.json").unlink(missing_ok=True)
            found[code] = _language(languages()[code], files, folders, models)
            _write(path, found)
