"""The trees and models that a script passes in, and warnings about them."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from agreeviz.errors import InputError
from agreeviz.formats.reader import is_sentence, parse_treebank, read_treebank
from agreeviz.grammars.unchosen import Judges
from agreeviz.problems.languages import of_one_language
from agreeviz.search.encode.named_edits import with_edits
from agreeviz.search.model import files as models
from agreeviz.search.model.choosing import model_for_files, pair_with_models, read_for
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.unseen import LabelCounts
from agreeviz.search.weights import parse_weights
from agreeviz.search.wording.model_notes import no_grammar_note, openings_of, tree_kind_note, unasked_note
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

Trees = str | Path | Sentence | Iterable[Sentence | Treebank | str | Path]
AnyModel = str | Path | Model
NamedWeights = Mapping[str, float] | None


def read(source: Trees) -> Treebank:
    """From a path, text in any format, or sentences. Whatever is left out or odd raises a warning."""
    return read_as_for(source, ())


def read_as_for(source: Trees, chosen: Sequence[Model]) -> Treebank:
    """In the notation of those models."""
    if isinstance(source, Treebank):
        return read_for(chosen, source)
    if not isinstance(source, str | Path):
        parts = read_each(source, chosen)
        name = ", ".join(dict.fromkeys(part.name for part in parts))
        return Treebank(name, tuple(sentence for part in parts for sentence in part))
    is_text = isinstance(source, str) and (
        "\n" in source or source.lstrip()[:1] in ("(", "[") or is_sentence(source)
    )
    treebank = read_for(chosen, parse_treebank(str(source)) if is_text else read_treebank(Path(source)))
    for problem in treebank.problems:
        warnings.warn(f"Left out of {treebank.name}: {problem}", stacklevel=2)
    warn(*(f"{treebank.name}: {remark}" for remark in treebank.notes()))
    return treebank


def read_each(source: Trees, chosen: Sequence[AnyModel] = ()) -> list[Treebank]:
    """Each file of a list, since each may suit another model."""
    loaded = list(map(loaded_model, chosen))
    if isinstance(source, Treebank | str | Path):
        return [read_as_for(source, loaded)]
    given, parts = [source] if isinstance(source, Sentence) else source, list[Treebank]()
    for _, run in groupby(given, lambda part: isinstance(part, Sentence)):
        items = list(run)
        # Loose sentences in a row are one document, which vouches for the language of a short one.
        loose = tuple(item for item in items if isinstance(item, Sentence))
        parts += [read_as_for(each, loaded) for each in ([Treebank("sentences", loose)] if loose else items)]
    if not parts:
        raise InputError("There are no sentences.")
    return parts


def with_model(
    trees: Trees,
    model: AnyModel | None,
    weights: NamedWeights = None,
    steps: int | None = None,
    theory: Mapping[str, object] | None = None,
) -> tuple[Treebank, Model]:
    parts = read_each(trees, [] if model is None else [model])
    treebank = parts[0] if len(parts) == 1 else read(parts)
    if model is None:
        model = model_for_files(openings := openings_of(parts))
        warn(unasked_note(model, openings, "model="))
    return treebank, edited_model(model, treebank, weights, steps, theory)


def with_models(
    parts: Sequence[Treebank],
    chosen: Sequence[AnyModel],
    weights: NamedWeights,
    steps: int | None,
    theory: Mapping[str, object],
    for_verdicts: bool = False,
) -> list[tuple[Sentence, Model]]:
    """Each sentence with each chosen model, or else with the one that suits it."""
    sources = {str(place): each for place, each in enumerate(chosen)}
    pairs, edited = pair_with_models(parts, list(sources)), {}
    if for_verdicts and not chosen:
        judges = Judges(parts)
        pairs, sources = judges.pairs, dict(judges.found)
        warn(*judges.notes)
    warn(no_grammar_note((name for _, name in pairs), "model="))
    for name in dict.fromkeys(name for _, name in pairs):
        own = Treebank("sentences", tuple(sentence for sentence, other in pairs if other == name))
        edited[name] = edited_model(sources.get(name, name), own, weights, steps, theory)
    return [(sentence, edited[name]) for sentence, name in pairs]


def loaded_model(model: AnyModel) -> Model:
    return model if isinstance(model, Model) else models.load_model(model)


def in_one_language(trees: Treebank, language: str | None) -> Treebank:
    examples, remark = of_one_language(trees, language)
    warn(remark and f"{remark} Choose another with language=.")
    return examples


def warn(*remarks: str) -> None:
    for remark in filter(None, remarks):
        warnings.warn(remark, stacklevel=2)


def edited_model(
    model: AnyModel,
    treebank: Treebank,
    weights: NamedWeights = None,
    steps: int | None = None,
    theory: Mapping[str, object] | None = None,
) -> Model:
    loaded = loaded_model(model)
    # A script may have added weights under plain names.
    loaded = loaded.model_copy(update={"weights": parse_weights(loaded.weights)})
    edited = with_edits(loaded, treebank.sentences, weights or {}, steps, theory or {})
    warn(*(f"{loaded.name}: {remark}" for remark in loaded.notes()), LabelCounts(treebank).note(edited))
    warn(tree_kind_note(edited, treebank[0]))
    return edited
